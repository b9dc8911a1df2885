/* An Amiga as a game sees it: registers, chip RAM, and waiting for the blitter or a frame.
 * Code written against it runs on the golden models or on a simulation alike. */
#ifndef BLITREF_CHIP_H
#define BLITREF_CHIP_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    void *context; /* the first argument of each call */
    uint32_t ram_bytes;

    void (*write)(void *context, uint16_t reg, uint16_t value);
    uint16_t (*read)(void *context, uint16_t reg); /* DMACONR or CLXDAT */
    void (*wait)(void *context);                   /* until the blitter is idle */
    void (*frame)(void *context);                  /* clears CLXDAT and shows one frame */
    void (*poke)(void *context, uint32_t address, const uint16_t *words, uint32_t count);
    void (*peek)(void *context, uint32_t address, uint16_t *words, uint32_t count);
} BlitrefChip;

#ifdef __cplusplus
}
#endif

#endif
