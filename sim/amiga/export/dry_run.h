/* A dry run: the golden chipset, driven as the player will drive a machine. It gives the model's
 * answers and the memory that a case uses, and it knows when an answer would depend on the speed of
 * the CPU. Unlike the testbench, it spends no cycles on the stimulus itself. */
#ifndef AMIGA_EXPORT_DRY_RUN_H
#define AMIGA_EXPORT_DRY_RUN_H

#include <blitref/chips.h>

#include "amiga/export/export.h"

enum {
    PAGE_WORDS = 32,
    PAGE_BYTES = 2 * PAGE_WORDS,
    PAGES = BLITREF_ECS_RAM_BYTES / PAGE_BYTES,

    /* LPEN, LACE and ERSY, which stop or change the beam that the player polls. */
    BPLCON0_BEAM_BITS = 0x000e,
};

/* DryRun.pages */
enum {
    PAGE_USED = 1,
    PAGE_ZEROED = 2,  /* it is read, drawn in or checked before the CPU has stored there */
    PAGE_DRAWN = 4,   /* by the blitter, since the caller last cleared this */
    PAGE_OUTSIDE = 8, /* used only while the footprint was fixed */
};

/* The machine that a run stands for. */
typedef struct {
    BlitrefChipset chipset;
    uint32_t ram_bytes;
    bool late; /* frames begin and end as late as the player's can */
} Target;

typedef struct {
    BlitrefChips chips;
    Target target;
    bool blit_in_flight;  /* a blit has had DMA and was not waited for: the CPU cannot know where */
    uint64_t blit_cycles; /* since the caller last zeroed this */

    bool edge_used;  /* the bus was in use where a frame can begin or end late */
    bool is_probe;   /* the caller's: the answer may depend on the cycles that the CPU takes */
    bool contention; /* the scenario asks for it, so cycles cannot be counted */
    bool wrote_diwhigh;

    /* The footprint. It lasts from one run of a case to the next. */
    bool is_fixed, outgrew; /* it may not grow; it would have had to */
    uint32_t first_page, end_page;
    uint8_t pages[PAGES];
    uint32_t stored[PAGES]; /* a bit for each word that the CPU has stored in this run */
} DryRun;

DryRun *dry_run_create(void);
void dry_run_destroy(DryRun *dry_run);

void dry_run_forget_footprint(DryRun *dry_run);

/* Begins a run, with all RAM zero. */
void dry_run_begin(DryRun *dry_run, Target target);
void dry_run_reset_chips(DryRun *dry_run);

void dry_run_store(DryRun *dry_run, uint32_t address, uint16_t word);
uint16_t dry_run_load(DryRun *dry_run, uint32_t address);
void dry_run_write(DryRun *dry_run, uint16_t reg, uint16_t value);

/* Runs a blit_in_flight blit for at most so many cycles. */
void dry_run_blit(DryRun *dry_run, uint64_t cycles);

/* Shows a frame, and says why the player could not. */
Omission dry_run_frame(DryRun *dry_run);

/* The bits of DMACON that the player sets during a frame only. */
uint16_t dry_run_display_dma(const DryRun *dry_run);

/* Finds the next run of pages with this flag, from `*end` on. A run includes small gaps. */
bool dry_run_next_run(const DryRun *dry_run, uint8_t flag, uint32_t *first, uint32_t *end);

#endif
