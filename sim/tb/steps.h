/* Steps are all that passes from predicting to checking. A step is one cycle: its inputs, and the
 * pins that the golden model showed. Marks between the steps say what else happens there.
 *
 * A blitter is told two cycles ahead whether the bus will be free, so its last two steps are always
 * held back, with whatever follows them. The rest is played in batches. */
#ifndef TB_STEPS_H
#define TB_STEPS_H

#include <glib.h>

#include <blitref/blitter.h>
#include <blitref/pixels.h>

#include "scenario/case.h"
#include "tb/policy.h"

enum {
    MAX_BATCH = 256,
    ALL_FREE = 7, /* as `slot_free` */
};

#define ALWAYS_INLINE inline __attribute__((always_inline)) /* for the work of every cycle */

/* A set of the blitter's registers has a bit for each word from BLTCON0 on. */
#define REGISTER_SET_OF(reg) SET_OF((uint32_t)((reg)-BLITREF_BLTCON0) / 2)

/* Pins.insight, in the golden model's pins. */
enum {
    INSIGHT_STAGE = 0x0f,         /* a BlitrefStage */
    INSIGHT_ZERO_IN_DOUBT = 0x80, /* implementations differ on BZERO in this cycle */
};

/* The blits from a size write until the golden blitter is idle, which are judged as one. */
typedef struct {
    uint64_t blits, words, zero_blits;
    FeatureSet features;
} Burst;

/* A read of CLXDAT, as the golden model saw it. */
typedef struct {
    uint16_t value;
    uint16_t doubtful; /* the bits that an unsettled rule decides */
    uint16_t young;    /* first hit so near the read that they may be left for the next */
    uint16_t recent;   /* last hit so near it that they may come in the next as well */
    uint16_t late;     /* hit after the read's pixel, so they must come in the next */
    bool new_controls; /* since the last read, which a hit on its way may have met */

    bool asked, polled; /* by the stimulus; by `frame poll`; or else by the testbench */
    bool in_frame;
    uint16_t beam_line;
    uint64_t line_start;                     /* the cycle in which that line began */
    uint64_t first_hit[BLITREF_CLXDAT_BITS]; /* of each bit that is set, in half cycles */

    Place place;
    uint32_t frames, partial_frames, colliding_frames; /* that have ended since the last read */
    bool compared, checked; /* on the DUT at all; and that on a unit under test */
} ClxdatRead;

typedef enum {
    MARK_RESET,     /* its cycles come next */
    MARK_PLACE,     /* place: it holds from here on */
    MARK_BURST,     /* a size write comes next, and the golden blitter is idle */
    MARK_REGISTERS, /* registers: what that blitter holds before a write which uses them */
    MARK_WAIVER,    /* waiver: something happens for which the policy may switch checks off */
    MARK_IDLE,      /* end: the burst is over */
    MARK_WAITED,    /* a `wait` has ended */
    MARK_POKE,      /* poke, with the words as payload */
    MARK_LINE_END,  /* line.start */
    MARK_FRAME_END, /* line.clxdat: the golden model's */
    MARK_READ,      /* read: it was in the step before */
    MARK_OBSERVE,   /* observation, with its statement's payload */
    MARK_END,       /* of the case */
} MarkKind;

typedef struct {
    MarkKind kind;
    uint32_t position; /* the steps before it */
    Moment moment;
    uint32_t written; /* the blitter's registers since the last mark */
    void *payload;    /* or NULL */
    union {
        Place place;
        struct {
            uint16_t coming;
            BlitrefBlitter blitter;
        } registers;
        struct {
            Reason reason;
            uint32_t doubts;
            int64_t timeout; /* in slots from the latest size write */
            bool zero;       /* what BZERO comes to, if BBUSY has fallen */
        } waiver;
        struct {
            Burst burst;
            int64_t timeout;
            uint64_t accesses;
            bool zero, cut_off;
        } end;
        struct {
            uint32_t address, count;
        } poke;
        struct {
            uint64_t start; /* its first cycle */
            uint16_t clxdat;
        } line;
        ClxdatRead read;
        struct {
            Statement statement;
            bool intreq, zero_in_doubt;
        } observation;
    };
} Mark;

/* Whether an observation's payload is text. */
static inline bool statement_has_text(const Statement *statement)
{
    return !statement->show &&
           (statement->kind == STATEMENT_SLOTS || statement->kind == STATEMENT_TRACE ||
            statement->kind == STATEMENT_IRQ);
}

/* What only the waves show of the golden model. */
typedef struct {
    uint8_t tokens, start; /* as the cycle begins */
    bool owed;
    uint16_t clxdat;
    uint64_t cycle;
} Insight;

typedef struct Steps Steps;
struct Steps {
    /* Plays the first `count` steps, and the marks up to and including that position. */
    void (*play)(void *player, const Steps *steps, uint32_t count);
    void *player;

    Cycle cycles[MAX_BATCH];
    Pins expected[MAX_BATCH];
    Moment moments[MAX_BATCH];
    Insight insights[MAX_BATCH]; /* only with waves, and only of the steps that take time */
    GArray *marks;

    uint32_t count, limit;
    uint32_t held[NOTICE_CYCLES]; /* the blitter's latest step and the one before, or MAX_BATCH */
    uint32_t written;             /* for the next mark */
    size_t payload_bytes;
};

void steps_create(Steps *steps, void (*play)(void *, const Steps *, uint32_t), void *player);
void steps_destroy(Steps *steps);

/* Returns the mark, for the caller to fill in. It copies `bytes` of `payload`. */
Mark *steps_mark(Steps *steps, MarkKind kind, Moment moment, const void *payload, size_t bytes);

/* Plays all that is not held back. */
void steps_play(Steps *steps);

/* Promises the blitter that its next two cycles are free, so that nothing is held back. */
void steps_release(Steps *steps);

/* Has the latest mark played as soon as it can be, so that its output keeps its place. */
static inline void steps_hurry(Steps *steps)
{
    steps->limit = MIN(steps->limit, steps->count + NOTICE_CYCLES);
}

/* A cycle that is not free takes back what the blitter's last two steps were promised. */
void steps_note_taken(Steps *steps);

/* Of `slot_free`, the cycle has only bit 0. */
static ALWAYS_INLINE void steps_add(Steps *steps, Cycle cycle, Pins expected, Moment moment)
{
    const uint32_t i = steps->count++;
    if (cycle.flags & CYCLE_BLITTER) {
        if (!cycle.slot_free) {
            steps_note_taken(steps);
        }
        cycle.slot_free |= ALL_FREE - 1;
        steps->held[1] = steps->held[0];
        steps->held[0] = i;
    }
    steps->cycles[i] = cycle;
    steps->expected[i] = expected;
    steps->moments[i] = moment;
    if (i + 1 >= steps->limit) {
        steps_play(steps);
    }
}

#endif
