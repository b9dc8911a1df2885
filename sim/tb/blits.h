/* Follows the blits as the golden model runs them, and tells the scoreboard what to compare when.
 *
 * A burst lasts from a size write until the golden blitter is idle, and may hold several blits. A
 * waiver lasts no longer than its burst. After each one the followers finish too, and memory
 * and BZERO are compared. */
#ifndef TB_BLITS_H
#define TB_BLITS_H

#include "tb/record.h"

typedef struct {
    Harness *harness;

    bool in_burst;
    int64_t timeout;   /* in slots from the latest size write */
    bool drained;      /* the followers have finished the latest blit, ahead of the golden model */
    Tally tally;       /* of the burst's blits so far */
    FeatureSet passed; /* likewise */

    Blit latest;
    uint32_t write_line;

    uint32_t last_waived; /* the aspects waived in the latest burst that has ended */
    bool ever_waived;

    /* Where the DUT may rightly differ from the reference between bursts. */
    uint32_t stale_registers; /* a set, by their place from BLTCON0 on */
    bool zero_differs, memory_differs;

    bool zero_in_doubt; /* in the latest cycle */
    bool intreq;
    uint64_t intreq_due; /* the cycle in which the latest interrupt sets it, or 0 */
} Blits;

void blits_begin(Blits *blits, Harness *harness);

/* Runs a cycle on all devices. */
void blits_cycle(Blits *blits, const Cycle *cycle);

/* The same, for one without a write to the blitter. */
void blits_plain_cycle(Blits *blits, const Cycle *cycle);

/* Runs such cycles with DMA on and a free bus for as long as blits_go_on(), and returns how many.
 */
uint32_t blits_run_free(Blits *blits, uint32_t cycles, bool while_busy);

/* Makes the DUT's RAM the reference's again, if a waived blit has parted them. */
void blits_reconcile(Blits *blits);

/* Call this before words of RAM are changed. */
void blits_before_poke(Blits *blits, uint32_t address, uint32_t count);

/* The stimulus has read DMACONR in the latest cycle. */
void blits_read_status(Blits *blits, bool for_bzero);

/* The blitter's bit of INTREQ. `written` is a write to the register, or 0. */
bool blits_intreq(Blits *blits, uint16_t written);

/* Makes the last comparisons before a reset or the end of the case. */
void blits_end(Blits *blits);

static inline bool blits_go_on(const Blits *blits, uint32_t cycles_left, bool while_busy)
{
    return cycles_left > 0 && (blits->in_burst || !while_busy) && !harness_halted(blits->harness);
}

/* Past its first slot, and not idle. */
static inline bool blits_under_way(const Blits *blits)
{
    return blits->in_burst && (blits->latest.started || blits->harness->golden.blitter.tokens != 0);
}

/* Whether a difference in the blitter's results would now fail a unit under test. */
static inline bool blits_are_checked(const Blits *blits)
{
    const Harness *harness = blits->harness;
    return (harness->setup.policy.units & UNIT_BLITTER) && !(harness->board.waived & ASPECT_MEMORY);
}

#endif
