/* Chip RAM, owned by the caller. */
#ifndef BLITREF_RAM_H
#define BLITREF_RAM_H

#include <stdint.h>

enum {
    BLITREF_OCS_RAM_BYTES = 512 * 1024,
    BLITREF_ECS_RAM_BYTES = 2048 * 1024,
};

typedef struct {
    uint16_t *words; /* in host byte order; the leftmost pixel is bit 15 */
    uint32_t bytes;  /* a power of two: addresses wrap at it */
} BlitrefRam;

/* The word at a byte address, which is wrapped and whose bit 0 is ignored. */
static inline uint16_t *blitref_ram_word(const BlitrefRam *ram, uint32_t address)
{
    return &ram->words[(address & (ram->bytes - 1)) >> 1];
}

#endif
