/* The golden model of the OCS/ECS blitter, exact to the bus cycle.
 *
 * Not modelled:
 * - The rest of Agnus. The caller says which cycles are free, so BLTPRI, DMACON, INTREQ and the
 *   copper's wait for the blitter are outside; machine.h adds DMACON.
 * - What the real sequencer does when a register is written during a blit. Here the new value is
 *   used from the next slot that needs it, and a size write starts afresh.
 * - The exact cycle in which BZERO falls. It is right once the blitter is idle.
 * - Line widths other than 2, which are taken as 2. */
#ifndef BLITREF_BLITTER_H
#define BLITREF_BLITTER_H

#include <stdbool.h>
#include <stdint.h>

#include <blitref/ram.h>
#include <blitref/regs.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    BLITREF_A,
    BLITREF_B,
    BLITREF_C,
    BLITREF_D,
    BLITREF_CHANNELS,
} BlitrefChannel;

/* Where the blitter is in a cycle: the step that passes in it, or that waits for a free one. */
typedef enum {
    BLITREF_STAGE_IDLE,
    BLITREF_STAGE_START_1,
    BLITREF_STAGE_START_2,
    BLITREF_STAGE_START_3,
    BLITREF_STAGE_AREA_A,    /* slot 1 */
    BLITREF_STAGE_AREA_B,    /* slot 2 */
    BLITREF_STAGE_AREA_C,    /* slot 3, whatever it does */
    BLITREF_STAGE_AREA_D,    /* slot 4, whatever it does */
    BLITREF_STAGE_LINE_OPEN, /* a dot's first empty slot */
    BLITREF_STAGE_LINE_B,
    BLITREF_STAGE_LINE_C,
    BLITREF_STAGE_LINE_GAP, /* the empty slot between C and D */
    BLITREF_STAGE_LINE_D,
    BLITREF_STAGE_LINE_CLOSE, /* the sixth slot, with USEB */
    BLITREF_STAGE_DRAIN,      /* the cycle after BBUSY first reads 0 */
    BLITREF_STAGE_LAST_D,     /* the next one; it waits for the bus only if there is a D to write */
    BLITREF_STAGES,
} BlitrefStage;

/* BlitrefCycle.flags */
enum {
    BLITREF_CYCLE_CHANNEL = 0x03, /* a BlitrefChannel; 0 without an access */
    BLITREF_CYCLE_ACCESS = 0x04,
    BLITREF_CYCLE_BBUSY = 0x08,
    BLITREF_CYCLE_IRQ = 0x10,
};

/* What the pins show in one cycle. Without an access, address and data are 0. */
typedef struct {
    uint32_t address; /* in bytes, wrapped */
    uint16_t data;    /* read or written */
    uint8_t flags;
    uint8_t stage; /* a BlitrefStage */
} BlitrefCycle;

/* The registers as they stand, pointers and line state moved on by the blits so far. */
typedef struct {
    uint16_t bltcon0, bltcon1;
    uint16_t bltafwm, bltalwm;
    uint32_t pointer[BLITREF_CHANNELS]; /* bits 20-1 of a byte address */
    int16_t modulo[BLITREF_CHANNELS];   /* bytes, even */
    uint16_t data[BLITREF_D];           /* BLTADAT, BLTBDAT, BLTCDAT */
    uint32_t rows, words;               /* of the blit last started, a field of 0 decoded */
} BlitrefBlitterRegs;

/* The results, of words or dots, that decided BZERO in the latest blit. Only ticks keep them. */
typedef struct {
    uint32_t count;        /* results so far */
    uint32_t nonzero;      /* how many were not zero */
    uint32_t last_nonzero; /* the index of the last such */
    uint16_t bits;         /* all of them, ORed */
} BlitrefResults;

typedef struct {
    BlitrefBlitterRegs regs; /* for reading */
    BlitrefResults results;  /* for reading; the other members are private */
    BlitrefStage stage;
    uint64_t terms[2];               /* the minterm, laid out for quick evaluation */
    uint32_t latched_rows;           /* for the next write to BLTSIZH */
    uint32_t rows_left, words_left;  /* the present one included */
    uint16_t previous_a, previous_b; /* what the shifters shift in */
    uint16_t held_b;                 /* B after its shifter */
    uint16_t held_d;                 /* a result that waits for the next D slot... */
    bool d_waits, d_ends_row;        /* ...if there is one, and whether its modulo follows */
    bool fill_carry, row_has_dot;
    bool ecs, zero;
} BlitrefBlitter;

void blitref_blitter_reset(BlitrefBlitter *blitter, bool ecs);

/* Writes a register; other chips' registers are ignored. A write takes a bus cycle: to keep time,
 * first tick with `free` false. */
void blitref_blitter_write(BlitrefBlitter *blitter, uint16_t reg, uint16_t value);

/* Runs one cycle. It is `free` if DMAEN and BLTEN are set and nobody else has the bus. */
BlitrefCycle blitref_blitter_tick(BlitrefBlitter *blitter, const BlitrefRam *ram, bool free);

/* Runs until idle on a free bus, as ticking would but much faster. Returns the cycles taken. */
uint64_t blitref_blitter_finish(BlitrefBlitter *blitter, const BlitrefRam *ram);

/* Whether the last D is written and two cycles have passed since BBUSY first read 0. */
static inline bool blitref_blitter_idle(const BlitrefBlitter *blitter)
{
    return blitter->stage == BLITREF_STAGE_IDLE;
}

/* BZERO. It is final once the blitter is idle. */
static inline bool blitref_blitter_zero(const BlitrefBlitter *blitter)
{
    return blitter->zero;
}

#ifdef __cplusplus
}
#endif

#endif
