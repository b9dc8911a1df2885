/* The golden chipset in time: the beam, the copper, the blitter and the pixels on one bus, with the
 * delays of DMACON and INTREQ. It may be copied by assignment; the copy shares the RAM.
 *
 *     BlitrefBusCycle cycle = blitref_chips_tick(&chips, &(BlitrefRequest){0});
 *
 * Not modelled: the processor, which the caller plays, and so BLTPRI. */
#ifndef BLITREF_CHIPS_H
#define BLITREF_CHIPS_H

#include <stdbool.h>
#include <stdint.h>

#include <blitref/beam.h>
#include <blitref/blitter.h>
#include <blitref/pixels.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    BLITREF_INTREQ_DELAY = 3, /* cycles from the blitter's request */
};

/* What the caller wants of a cycle. The display and the copper come first: it has the cycle only if
 * the access's owner is then BLITREF_OWNER_NOBODY. */
typedef struct {
    bool takes;  /* the blitter may not have it */
    bool writes; /* `value` to `reg`, after the blitter's step */
    uint16_t reg, value;

    /* Optional: the cycle as another beam has shared it out, in place of this one's. */
    const BlitrefAccess *replayed;
} BlitrefRequest;

typedef struct {
    BlitrefAccess access; /* with the caller's write, if that was made */
    BlitrefCycle blitter;
    bool free;   /* nobody but the blitter wanted the bus */
    bool dma_on; /* DMAEN and BLTEN, as the blitter saw them */
} BlitrefBusCycle;

typedef struct {
    bool beam_runs; /* the caller's. While it is false, a write to the display counts at once. */

    /* For reading. */
    BlitrefRam ram;
    BlitrefBeam beam;
    BlitrefBlitter blitter;
    BlitrefPixels pixels;    /* they lag by up to a line: see blitref_chips_show_pixels */
    uint16_t dmacon;         /* as last written */
    uint16_t blitter_dmacon; /* as the blitter sees it in the next cycle */
    uint16_t intreq;         /* in the next cycle; only the blitter and writes set it */
    uint16_t line, cycle;    /* the pixels have had all writes before this place */

    /* The rest is private. */
    uint8_t interrupts; /* bit n: the blitter requested one n cycles ago */
    bool was_busy;      /* BBUSY a cycle earlier, which the copper still sees */
} BlitrefChips;

/* Zeroes every register but DMACON, which becomes DMAEN + BLTEN, and stops the beam at line 0,
 * cycle 0. RAM keeps its contents. Set `pixels.canvas` afterwards. */
void blitref_chips_reset(BlitrefChips *chips, BlitrefRam ram, BlitrefChipset chipset);

/* Runs one bus cycle. */
BlitrefBusCycle blitref_chips_tick(BlitrefChips *chips, const BlitrefRequest *request);

/* The first half of a tick with the beam running, for a caller that must know who has the cycle
 * before the blitter steps. Give the answer to that tick as `replayed`. */
BlitrefAccess blitref_chips_move_beam(BlitrefChips *chips);

/* The display's half of a tick in which only DMA writes, for an access from the above. It is all of
 * that tick once the blitter has been idle for some cycles. */
void blitref_chips_show(BlitrefChips *chips, const BlitrefAccess *access);

/* DMAEN and BLTEN, as the blitter sees them in the next cycle. */
static inline bool blitref_chips_dma_on(const BlitrefChips *chips)
{
    return (~chips->blitter_dmacon & (BLITREF_DMAEN | BLITREF_BLTEN)) == 0;
}

/* The blitter's half. It is all of a tick without a write while the beam stands still. */
static inline BlitrefCycle blitref_chips_step_blitter(BlitrefChips *chips, bool free)
{
    const bool is_slot = free && blitref_chips_dma_on(chips);
    chips->blitter_dmacon = chips->dmacon;
    chips->was_busy = chips->blitter.busy;
    const BlitrefCycle cycle = blitref_blitter_tick(&chips->blitter, &chips->ram, is_slot);
    const bool requests = cycle.flags & BLITREF_CYCLE_IRQ;
    if (requests || chips->interrupts != 0) {
        chips->interrupts =
            (uint8_t)((chips->interrupts << 1 | requests) % (1 << BLITREF_INTREQ_DELAY));
        chips->intreq |= chips->interrupts >> (BLITREF_INTREQ_DELAY - 1) ? BLITREF_INTREQ_BLIT : 0;
    }
    return cycle;
}

/* Passes up to `limit` cycles of this line in which only refresh wants the bus and nothing is on
 * its way, but never the line's last. Returns how many. */
uint32_t blitref_chips_skip(BlitrefChips *chips, uint32_t limit);

/* The two halves of that, for a caller that may yet want one of those cycles. */
uint32_t blitref_chips_idle_cycles(const BlitrefChips *chips);
void blitref_chips_pass(BlitrefChips *chips, uint32_t cycles);

/* Starts the beam at line 0 as a scenario's frame does, and stops it: see beam.h. */
void blitref_chips_begin_frame(BlitrefChips *chips);
void blitref_chips_end_frame(BlitrefChips *chips);

/* Brings `pixels` up to the beam, so that CLXDAT can be read from them. */
void blitref_chips_show_pixels(BlitrefChips *chips);

/* DMACONR, as read in the cycle last ticked. */
uint16_t blitref_chips_dmaconr(const BlitrefChips *chips);

#ifdef __cplusplus
}
#endif

#endif
