/* The display DMA, which the RTL leaves to the bench: which word is fetched in which cycle. */
#ifndef COSIM_DISPLAY_DMA_H
#define COSIM_DISPLAY_DMA_H

#include <stdbool.h>
#include <stdint.h>

#include <blitref/ram.h>
#include <blitref/regs.h>

#include "scenario/registers.h"

enum {
    VERTICAL_BLANK_LINES = 25,
    MOST_FETCHES = 33 * 8 + 2 * BLITREF_SPRITES, /* the widest hires line */
};

/* The registers as last written, DMACON as it stands. */
typedef struct {
    uint16_t words[REGISTER_WORDS];
} Registers;

typedef struct {
    uint16_t cycle; /* beyond the line's last if DDFSTOP is */
    uint16_t reg, value;
} Fetch;

typedef struct {
    uint32_t count;
    Fetch fetches[MOST_FETCHES];
} FetchList;

/* How far a frame has got. Starts as {0}. */
typedef struct {
    uint32_t plane_pointer[BLITREF_PLANES];
    struct {
        uint32_t pointer;
        uint32_t first_line, stop_line;
        bool listed; /* its list has not ended */
    } sprite[BLITREF_SPRITES];
} DisplayScan;

typedef struct {
    uint32_t top, bottom; /* the first line, and the one after the last */
    uint32_t right;       /* the first lores pixel beyond it */
} Window;

void registers_write(Registers *registers, uint16_t reg, uint16_t value);

static inline uint16_t registers_get(const Registers *registers, uint32_t reg)
{
    return registers->words[reg / 2];
}

/* Whether DMAEN and that channel's bit of DMACON are set. */
static inline bool registers_dma_on(const Registers *registers, uint16_t channel)
{
    const uint32_t both = BLITREF_DMAEN | channel;
    return (registers_get(registers, BLITREF_DMACON) & both) == both;
}

Window display_window(const Registers *registers);

/* Lists the fetches of a line. Call it for each line in turn, from 0. */
void display_scan_line(DisplayScan *scan, const Registers *registers, const BlitrefRam *ram,
                       uint32_t line, FetchList *list);

/* Adds a word for each plane, as a copper could write it where the first fetch would be. */
void display_add_border_planes(const Registers *registers, uint16_t pattern, FetchList *list);

#endif
