/* The golden model of Agnus's side of the display: the beam, refresh, plane DMA, sprite DMA and the
 * copper. It says who has the bus in each cycle, and which register that writes. pixels.h turns
 * the writes into collisions, and docs/display.md has the rules. A beam may be copied by
 * assignment.
 *
 *     BlitrefAccess access = blitref_beam_tick(&beam, &ram, bbusy);
 *     if (access.owner == BLITREF_OWNER_NOBODY && processor_writes) {
 *         access = blitref_beam_write(&beam, reg, value);
 *     }
 *     blitref_pixels_write(&pixels, &access);
 *
 * Not modelled: NTSC, interlace, superhires, scan doubling, and the DMA of disk and audio. */
#ifndef BLITREF_BEAM_H
#define BLITREF_BEAM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <blitref/ram.h>
#include <blitref/regs.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    BLITREF_OWNER_NOBODY, /* the cycle is left to the blitter and the processor */
    BLITREF_OWNER_PLANES,
    BLITREF_OWNER_REFRESH,
    BLITREF_OWNER_SPRITE,
    BLITREF_OWNER_COPPER,
} BlitrefOwner;

enum {
    BLITREF_NO_WRITE = 0xffff,    /* in place of a register */
    BLITREF_FIRST_WORD = 48,      /* the position of the first word in an access's data */
    BLITREF_SPRITE_CHANNELS = 8,  /* a set of channels has plane 1 in bit 0, and sprite 0 here */
    BLITREF_REGISTER_WORDS = 256, /* from offset $000 to $1FE */
};

/* One cycle of the bus. */
typedef struct {
    uint64_t data; /* 1, 2 or 4 words, the first in the top 16 bits, and zeros after the last */
    uint16_t reg;  /* the offset that is written, or BLITREF_NO_WRITE */
    uint16_t line;
    uint8_t cycle;
    uint8_t owner;    /* a BlitrefOwner; NOBODY in the processor's own write */
    uint16_t doubted; /* the set of channels whose DMA has met an unsettled rule */
} BlitrefAccess;

/* What deserves a note. */
typedef enum {
    BLITREF_NOTE_SPRITE_LOST,    /* the plane fetch took a cycle; detail: the sprite */
    BLITREF_NOTE_POINTER_LOST,   /* written just before its channel's fetch; detail: the register */
    BLITREF_NOTE_COPPER_STOPPED, /* by a MOVE that COPCON forbids; detail: the register */
    BLITREF_NOTE_NOT_MODELLED,   /* a write asked for a mode that is not; detail: the register */

    /* Unsettled rules. The first changes only who has the bus. After the second, a write by the
     * copper puts all channels in doubt until reset. The rest put some in doubt, until their
     * pointers are loaded. */
    BLITREF_NOTE_JUMP_TURN,       /* the copper held the bus between a COPJMP and its jump */
    BLITREF_NOTE_SKIPPED_STOP,    /* a skipped MOVE would have stopped the copper */
    BLITREF_NOTE_FETCH_CUT,       /* BPLEN was cleared during the fetch */
    BLITREF_NOTE_LATE_TOP,        /* the window's top was written just before DDFSTRT */
    BLITREF_NOTE_HALF_WINDOW,     /* only one of DIWSTRT and DIWSTOP was written after DIWHIGH */
    BLITREF_NOTE_FETCH_WRAPS,     /* the fetch ran into refresh */
    BLITREF_NOTE_FETCH_CARRIED,   /* a start depended on what an abort or the last frame left */
    BLITREF_NOTE_SPRITE_EDGE,     /* a write moved an end of the fetch at a sprite's cycle */
    BLITREF_NOTE_WIDTH_CHANGED,   /* AGA: an access or a unit changed its size while in use */
    BLITREF_NOTE_WIDE_START,      /* AGA: wide planes, from a cycle that is no multiple of 8 */
    BLITREF_NOTE_TOO_MANY_PLANES, /* AGA */
    BLITREF_NOTE_FMODE_2,         /* AGA: a field of FMODE is %10 */
    BLITREF_NOTES,
    BLITREF_FIRST_UNSETTLED_NOTE = BLITREF_NOTE_JUMP_TURN,
} BlitrefNote;

/* Notes gather until the caller zeroes this. */
typedef struct {
    uint32_t seen; /* 1 << note */
    struct {
        uint16_t line, cycle, detail;
    } first[BLITREF_NOTES];
    uint16_t sprite_lost_on[BLITREF_SPRITES]; /* the first such line of each sprite, or 0 */
} BlitrefNotes;

/* Private: DIWSTRT, DIWSTOP and DIWHIGH, and the edges that they make. */
typedef struct {
    uint16_t left, right, top, bottom;
} BlitrefEdges;

typedef struct {
    uint16_t diwstrt, diwstop, diwhigh;
    uint8_t under_diwhigh; /* which of the other two have not been written since */
    BlitrefEdges edges;
    BlitrefEdges alternative; /* the edges if it takes both of them to end DIWHIGH */
    bool lines_open;
} BlitrefWindow;

/* Private: the plane fetch, with the registers as it sees them. */
typedef struct {
    BlitrefWindow window;
    uint16_t dmacon, bplcon0, fmode, ddfstrt, ddfstop;
    int16_t modulo[2];
    uint8_t words, unit_cycles;
    uint32_t order; /* a nibble for each of a unit's first eight cycles: its plane, or 0 */
    uint8_t phase;  /* the cycles of this unit that have passed */
    bool running, stopping, last_unit;
    bool was_enabled, permit, permit_kept; /* OCS */
    bool between, was_ready;               /* ECS: between DDFSTRT and DDFSTOP; able to start */
} BlitrefPlaneDma;

/* Private: sprite DMA, with the registers as it sees them. */
typedef struct {
    uint16_t dmacon;
    uint16_t first_line[BLITREF_SPRITES], stop_line[BLITREF_SPRITES];
    uint8_t active, reloading; /* sets of sprites: those due DATA and DATB, and POS and CTL */
    uint16_t second_reg;       /* what the second cycle of this sprite writes, or 0 */
} BlitrefSpriteDma;

/* Private. */
typedef struct {
    uint32_t address;
    uint16_t first, second; /* the instruction's words */
    uint8_t step, jump_delay;
    uint16_t jump_from; /* COP1LCH or COP2LCH */
    bool skipping;
    bool may_have_stopped; /* in other implementations */
    bool in_doubt;         /* it has written a register even so, which could be any */
} BlitrefCopper;

typedef struct {
    uint16_t line, cycle;   /* for reading: the cycle that is run next */
    BlitrefChipset chipset; /* for reading */
    BlitrefNotes notes;

    /* The rest is private. */
    uint16_t next_event;       /* before this cycle, only refresh and a running fetch have work */
    uint16_t next_other_event; /* before this one, only they and the sprites */
    uint16_t doubted;
    uint8_t delayed, newest; /* bit n: a write of n cycles ago is still on its way */
    struct {
        uint16_t reg, value;
    } writes[8];
    uint32_t pointer[BLITREF_AGA_PLANES + BLITREF_SPRITES];
    uint32_t given_pointer[BLITREF_AGA_PLANES + BLITREF_SPRITES]; /* by the caller */
    BlitrefPlaneDma planes;
    BlitrefSpriteDma sprites;
    BlitrefCopper copper;
    uint16_t registers[BLITREF_REGISTER_WORDS];
} BlitrefBeam;

/* Zeroes every register, DMACON too, and puts the beam at line 0, cycle 0. */
void blitref_beam_reset(BlitrefBeam *beam, BlitrefChipset chipset);

/* Runs one cycle, and applies its write to the beam itself. The caller passes the write on to the
 * pixels, and the copper's also to the blitter. After line 312 comes line 0, where the copper
 * restarts and the window closes. No pointer is reloaded there. */
BlitrefAccess blitref_beam_tick(BlitrefBeam *beam, const BlitrefRam *ram, bool bbusy);

/* Puts the caller's write into the cycle just run, which nobody must have had. It counts after the
 * register's delay. Returns the access, for the pixels. */
BlitrefAccess blitref_beam_write(BlitrefBeam *beam, uint16_t reg, uint16_t value);

/* A write outside time, as between frames. It has its full effect at once, and so have any that
 * were still delayed. */
void blitref_beam_set(BlitrefBeam *beam, uint16_t reg, uint16_t value);

/* The same as `cycles` ticks, but faster. Stores the accesses that write a register, and returns
 * how many. There must be room for `cycles` of them. */
size_t blitref_beam_run(BlitrefBeam *beam, const BlitrefRam *ram, bool bbusy, uint32_t cycles,
                        BlitrefAccess *writes);

/* How many of the coming cycles, up to `limit`, certainly have no owner but refresh, unless the
 * caller writes. It may say too few, and never counts past the end of line 309 or 312. */
uint32_t blitref_beam_idle_cycles(const BlitrefBeam *beam, uint32_t limit);

/* Passes cycles that blitref_beam_idle_cycles has counted. */
void blitref_beam_skip(BlitrefBeam *beam, uint32_t cycles);

/* Whether refresh wants a cycle of each line: 226, 1, 3 and 5. */
static inline bool blitref_refresh_cycle(unsigned cycle)
{
    return cycle == BLITREF_CYCLES_PER_LINE - 1 || (cycle <= 5 && cycle % 2 == 1);
}

/* Begins a frame as a scenario does. The beam goes to line 0, cycle 0, the window closes, the
 * copper restarts, and each plane and sprite pointer gets the value that the caller last wrote. */
void blitref_beam_begin_frame(BlitrefBeam *beam);

/* Completes the delayed writes. A scenario's frame ends so, on reaching line 310. */
void blitref_beam_end_frame(BlitrefBeam *beam);

/* A register as it stands: the last word that anyone wrote to it, whether or not that counts yet.
 * DMACON gives its bits 10-0, and a plane or sprite pointer is where the DMA has moved it to. A
 * display register that the chipset lacks gives 0. */
uint16_t blitref_beam_peek(const BlitrefBeam *beam, uint16_t reg);

/* The address of the word that the copper reads next. */
uint32_t blitref_beam_copper_address(const BlitrefBeam *beam);

#ifdef __cplusplus
}
#endif

#endif
