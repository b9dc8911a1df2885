/* The golden model of the OCS/ECS blitter, exact to the bus cycle, on a busy bus and with registers
 * written during a blit. docs/hardware.md has its rules. Where the evidence for a rule is weak, the
 * model says so as it applies that rule: see BlitrefBlitterDoubt.
 *
 * Not modelled: the rest of Agnus. The caller says which cycles are free, so BLTPRI, DMACON, INTREQ
 * and the copper's wait for the blitter are outside; machine.h adds DMACON. */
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

/* Where the blitter is in a cycle: the step that passes in it, or that waits for a free one. With
 * several tokens it is that of the one furthest on. */
typedef enum {
    BLITREF_STAGE_IDLE,    /* or stuck */
    BLITREF_STAGE_START_1, /* the cycle after the size write */
    BLITREF_STAGE_START_2, /* the two start-up slots */
    BLITREF_STAGE_START_3,
    BLITREF_STAGE_AREA_A,    /* stage 1 */
    BLITREF_STAGE_AREA_B,    /* stage 2 */
    BLITREF_STAGE_AREA_C,    /* stage 3, whatever it does */
    BLITREF_STAGE_AREA_D,    /* stage 4, whatever it does */
    BLITREF_STAGE_LINE_OPEN, /* a dot's first empty slot */
    BLITREF_STAGE_LINE_B,
    BLITREF_STAGE_LINE_C,
    BLITREF_STAGE_LINE_GAP,   /* the empty slot after C */
    BLITREF_STAGE_LINE_D,     /* a dot's last slot, without USEB */
    BLITREF_STAGE_LINE_CLOSE, /* and with USEB, when it is the sixth */
    BLITREF_STAGE_DRAIN,      /* the cycle after BBUSY first reads 0 */
    BLITREF_STAGE_LAST_D,     /* the next one; it waits for the bus only if there is a D to write */
    BLITREF_STAGES,
} BlitrefStage;

/* BlitrefBlitter.tokens: one bit for each stage of the sequencer. */
enum {
    BLITREF_TOKEN_1 = 1 << 0,
    BLITREF_TOKEN_2 = 1 << 1,
    BLITREF_TOKEN_3 = 1 << 2,
    BLITREF_TOKEN_4 = 1 << 3,
};

/* The rules that no two implementations are known to share: see "Unsettled" in
 * docs/hardware.md. Each is raised in the tick or write in which the model comes to rely on it.
 * One that only leaves a register in doubt is raised whenever that register is used. */
typedef enum {
    BLITREF_DOUBT_LIVE_LINE = 1 << 0,      /* a write during a line, or LINE changed under a blit */
    BLITREF_DOUBT_TOKENS = 1 << 1,         /* a change of channels lost or doubled a token */
    BLITREF_DOUBT_RESTART = 1 << 2,        /* the size was written while there was a token */
    BLITREF_DOUBT_D_IN_START_UP = 1 << 3,  /* the last D was stored in the next blit's start-up */
    BLITREF_DOUBT_LINE_DROPS_D = 1 << 4,   /* LINE was set while the last D was owed */
    BLITREF_DOUBT_LOST_POINTER = 1 << 5,   /* a pointer was written just before its access */
    BLITREF_DOUBT_OLD_MODULO = 1 << 6,     /* an access depends on a modulo that came late */
    BLITREF_DOUBT_EARLY_MODULO = 1 << 7,   /* a modulo was written 2 cycles after the size */
    BLITREF_DOUBT_LIVE_BLTSIZV = 1 << 8,   /* BLTSIZV was written during a blit */
    BLITREF_DOUBT_FILL_CARRY = 1 << 9,     /* BLTCON0, 1 or the size came in a filled row */
    BLITREF_DOUBT_LEAST_MODULO = 1 << 10,  /* a modulo of -32768 was subtracted */
    BLITREF_DOUBT_DOFF = 1 << 11,          /* D made an access with DOFF */
    BLITREF_DOUBT_HELD_B = 1 << 12,        /* an area blit used a B that was shifted in line mode */
    BLITREF_DOUBT_LINE_WIDTH = 1 << 13,    /* a line's width is not 2 */
    BLITREF_DOUBT_LINE_SECOND_B = 1 << 14, /* a dot fetched B again */
    BLITREF_DOUBT_LINE_SING_B = 1 << 15,   /* BLTBPT moved in a line with SING */
    BLITREF_DOUBT_LINE_BIT_5 = 1 << 16,    /* a line has bit 5 of BLTCON1 set */
    BLITREF_DOUBT_LINE_ROW = 1 << 17,      /* BLTSIZH began a new row for SING */
    BLITREF_DOUBT_LINE_WITHOUT_C = 1 << 18, /* a blit used the ASH, BLTCPT or BLTDPT it left */
    BLITREF_DOUBT_LINE_BZERO = 1 << 19,     /* BZERO depends on which results a line makes */
    BLITREF_DOUBT_DOFF_FETCHED = 1 << 20,   /* a source fetched from where D stored with DOFF */
} BlitrefBlitterDoubt;

/* What another blitter may do differently: see blitref_doubt_reach. */
typedef enum {
    BLITREF_REACH_MEMORY = 1 << 0,
    BLITREF_REACH_BZERO = 1 << 1,    /* its final value */
    BLITREF_REACH_ACCESSES = 1 << 2, /* which are made, and their order */
    BLITREF_REACH_ADDRESSES = 1 << 3,
    BLITREF_REACH_DATA = 1 << 4,
    BLITREF_REACH_TIMES = 1 << 5, /* of the accesses that both blitters make */
    BLITREF_REACH_BBUSY = 1 << 6,
    BLITREF_REACH_IRQ = 1 << 7,
    BLITREF_REACH_RUNNING_BZERO = 1 << 8,
    BLITREF_REACH_REGISTERS = 1 << 9, /* as the blit leaves them */
    BLITREF_REACH_ALL = (1 << 10) - 1,
} BlitrefReach;

/* Sets of doubts. */
enum {
    BLITREF_BLITTER_DOUBTS = 21, /* how many there are */
    /* There is no rule at all: blitsim's own RTL may differ from the model. */
    BLITREF_DOUBTS_OPEN = BLITREF_DOUBT_LIVE_LINE,
    /* Only the accesses: not memory, BZERO or the registers left behind. */
    BLITREF_DOUBTS_ACCESSES = BLITREF_DOUBT_LINE_SECOND_B,
    /* Only BZERO, until the next blit sets it. */
    BLITREF_DOUBTS_BZERO = BLITREF_DOUBT_LINE_BZERO,
};

/* What writes during a blit did. Each is raised by the write or in the next cycle, but those of the
 * tokens in the next slot, and LAST_D_AFTER_SIZE when that D is stored. */
typedef enum {
    BLITREF_EFFECT_LIVE = 1 << 0,              /* any write between first slot and idle */
    BLITREF_EFFECT_WRITE_LOST = 1 << 1,        /* half a pointer, to that channel's access */
    BLITREF_EFFECT_OLD_MODULO = 1 << 2,        /* the next access still added the old modulo */
    BLITREF_EFFECT_OLD_DIRECTION = 1 << 3,     /* or still moved in the old direction */
    BLITREF_EFFECT_D_DROPPED = 1 << 4,         /* a result before the last is never stored */
    BLITREF_EFFECT_LAST_D_DROPPED = 1 << 5,    /* the last result is never stored */
    BLITREF_EFFECT_LAST_D_MOVED = 1 << 6,      /* it goes to the new BLTDPT */
    BLITREF_EFFECT_LAST_D_AFTER_SIZE = 1 << 7, /* it is stored after the next size write */
    BLITREF_EFFECT_TOKEN_LOST = 1 << 8,
    BLITREF_EFFECT_TOKEN_DOUBLED = 1 << 9,
    BLITREF_EFFECT_STUCK = 1 << 10,     /* the token that was lost was the only one */
    BLITREF_EFFECT_RESTARTED = 1 << 11, /* a size write cut an unfinished blit short */
} BlitrefWriteEffect;

enum {
    BLITREF_WRITE_EFFECTS = 12, /* how many there are */
};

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
    /* For reading. */
    BlitrefBlitterRegs regs;
    BlitrefResults results;
    BlitrefStage stage;  /* of the next cycle */
    uint8_t tokens;      /* normally one during a blit */
    uint8_t start;       /* the start-up slots still to come: 2, 1 or 0 */
    bool busy;           /* words are being counted: BBUSY in the cycle last ticked */
    bool owed;           /* a result waits for a slot in which D can store it */
    bool bzero_read;     /* what BZERO read in the cycle last ticked... */
    bool bzero_in_doubt; /* ...and whether implementations differ on that */

    /* Sets that only grow, until the caller clears them. */
    uint32_t doubts;  /* of BlitrefBlitterDoubt */
    uint32_t effects; /* of BlitrefWriteEffect */

    /* The rest is private. */
    uint64_t terms[2];               /* the minterm, laid out for quick evaluation */
    uint32_t latched_rows;           /* for the next write to BLTSIZH */
    uint32_t rows_left, width, x;    /* the present row included; x counts its words from 0 */
    uint16_t previous_a, previous_b; /* what the shifters shift in */
    uint16_t held_b;                 /* B after its shifter */
    uint16_t result;                 /* of the latest word or dot */
    uint16_t last_fetched;           /* what D stores with DOFF */
    uint8_t has, had;                /* stages 2 and 4, as tokens: now, and in the previous slot */
    uint8_t word_ends;               /* bit n: a word ended n cycles ago */
    bool descending;                 /* DESC, as the pointers see it */
    bool ecs, zero, fill_carry;
    struct {
        uint32_t address;
        uint8_t next_ash;
        bool shown, y_step_due, row_has_dot;
    } dot;
    struct {
        bool pending; /* a write came after the last tick, with a blit under way */
        uint16_t reg; /* which, or 0 if there were several */
        uint16_t old_value, value;
    } write;

    /* No rule reads these: they serve the doubts and the effects. */
    bool steady; /* the next cycle is an ordinary one */
    struct {
        uint32_t pointer[BLITREF_CHANNELS][2]; /* the doubts about its high and its low word */
        uint32_t doff_first, doff_end;         /* the addresses that D has stored with DOFF */
        bool ash, previous_a, held_b, fill_carry, row_has_dot;
    } in_doubt; /* state that raises a doubt only if it is used before it is replaced */
    struct {
        uint32_t bltdpt;           /* before the pending write */
        bool stored_words;         /* likewise: USED was set and LINE clear */
        uint16_t slot_bltcon0;     /* as the previous slot had it */
        uint8_t cycles_since_size; /* right only until start-up ends */
    } history;
} BlitrefBlitter;

void blitref_blitter_reset(BlitrefBlitter *blitter, bool ecs);

/* Writes a register; other chips' registers are ignored. A write takes a bus cycle: to keep time,
 * first tick with `free` false. `regs` shows the value at once, although an access in the next
 * cycle still uses the old pointer, modulo and direction. Several writes without a tick between all
 * hold from the next cycle. */
void blitref_blitter_write(BlitrefBlitter *blitter, uint16_t reg, uint16_t value);

/* Runs one cycle. It is `free` if DMAEN and BLTEN are set and nobody else has the bus. A write to
 * DMACON in cycle w counts from cycle w + 2. */
BlitrefCycle blitref_blitter_tick(BlitrefBlitter *blitter, const BlitrefRam *ram, bool free);

/* Runs on a free bus until idle, or until a stuck blit has nothing left to store, as ticking would
 * but much faster. Returns the cycles taken. */
uint64_t blitref_blitter_finish(BlitrefBlitter *blitter, const BlitrefRam *ram);

/* Whether BBUSY is 0, no token is left, no D is owed, and two cycles have passed since the last
 * word ended. */
static inline bool blitref_blitter_idle(const BlitrefBlitter *blitter)
{
    return blitter->stage == BLITREF_STAGE_IDLE && !blitter->busy;
}

/* Whether the blit has lost its token, so that BBUSY stays 1 until the next size write. */
static inline bool blitref_blitter_stuck(const BlitrefBlitter *blitter)
{
    return blitter->tokens == 0 && blitter->busy && blitter->start == 0 &&
           blitter->stage != BLITREF_STAGE_START_1;
}

/* The set of BlitrefReach that a set of BlitrefBlitterDoubt puts in doubt, until the blitter is
 * next idle. The rest holds for every correct blitter. */
uint32_t blitref_doubt_reach(uint32_t doubts);

/* The words still to be counted. BBUSY cannot fall in fewer cycles, unless the size is written. */
uint32_t blitref_blitter_words_left(const BlitrefBlitter *blitter);

/* BZERO. It is final once the blitter is idle. */
static inline bool blitref_blitter_zero(const BlitrefBlitter *blitter)
{
    return blitter->zero;
}

#ifdef __cplusplus
}
#endif

#endif
