/* A rehearsal: the golden models, driven as the player will drive a machine. It gives the model's
 * answers and the memory that a case uses, and it knows when an answer would depend on the speed of
 * the CPU. Unlike the testbench, it spends no cycles on the stimulus itself. */
#ifndef AMIGA_EXPORT_REHEARSAL_H
#define AMIGA_EXPORT_REHEARSAL_H

#include <blitref/blitter.h>
#include <blitref/pixels.h>

#include "amiga/export/export.h"

enum {
    PAGE_WORDS = 32,
    PAGE_BYTES = 2 * PAGE_WORDS,
    PAGES = BLITREF_ECS_RAM_BYTES / PAGE_BYTES,

    /* LPEN, LACE and ERSY, which stop or change the beam that the player polls. */
    BPLCON0_BEAM_BITS = 0x000e,
};

/* Rehearsal.pages */
enum {
    PAGE_USED = 1,
    PAGE_ZEROED = 2, /* it is read, drawn in or checked before the CPU has stored there */
    PAGE_DRAWN = 4,  /* by the blitter, since the caller last cleared this */
    PAGE_STRAY = 8,  /* used only while the footprint was fixed */
};

typedef struct {
    BlitrefRam ram;
    BlitrefBlitter blitter;
    BlitrefBeam beam;
    BlitrefPixels pixels;
    bool interrupt;       /* the blitter's bit of INTREQ */
    bool racing;          /* a blit has had DMA and was not waited for: the CPU cannot know where */
    uint64_t blit_cycles; /* since the caller last zeroed this */

    bool late;       /* frames begin and end as late as the player's can */
    bool edge_used;  /* that could make a difference */
    bool contention; /* the scenario asks for it, so cycles cannot be counted */
    bool wrote_diwhigh;

    /* The footprint. It lasts from one run of a case to the next. */
    bool fixed, strayed; /* it may not grow; it would have had to */
    uint32_t first_page, end_page;
    uint8_t pages[PAGES];
    uint32_t stored[PAGES]; /* a bit for each word that the CPU has stored in this run */
} Rehearsal;

Rehearsal *rehearsal_create(void);
void rehearsal_destroy(Rehearsal *rehearsal);

void rehearsal_forget_footprint(Rehearsal *rehearsal);

/* Begins a run, with all RAM zero. */
void rehearsal_begin(Rehearsal *rehearsal, BlitrefChipset chipset, bool late);
void rehearsal_reset_chips(Rehearsal *rehearsal);

void rehearsal_store(Rehearsal *rehearsal, uint32_t address, uint16_t word);
uint16_t rehearsal_load(Rehearsal *rehearsal, uint32_t address);
void rehearsal_write(Rehearsal *rehearsal, uint16_t reg, uint16_t value);

/* Runs a racing blit for at most so many cycles. */
void rehearsal_run_blit(Rehearsal *rehearsal, uint64_t cycles);

/* Shows a frame, and says why the player could not. */
Omission rehearsal_frame(Rehearsal *rehearsal);

/* The bits of DMACON that the player sets during a frame only. */
uint16_t rehearsal_display_dma(const Rehearsal *rehearsal);

/* Finds the next run of pages with this flag, from `*end` on. A run includes small gaps. */
bool rehearsal_next_run(const Rehearsal *rehearsal, uint8_t flag, uint32_t *first, uint32_t *end);

#endif
