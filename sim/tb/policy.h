/* What a device is held to, and when a check is off. The policy is made once from the options, and
 * nothing else in the testbench asks whose device it is. */
#ifndef TB_POLICY_H
#define TB_POLICY_H

#include <blitref/regs.h>

#include "tb/outcome.h"

/* What is judged by itself in a blit or a read. A difference in one tends to cause those below. */
typedef enum {
    ASPECT_ACCESSES, /* their channels and addresses, in order */
    ASPECT_WORDS,    /* that they carry */
    ASPECT_TIMES,    /* at which they come */
    ASPECT_BBUSY,
    ASPECT_IRQ,
    ASPECT_MEMORY,
    ASPECT_BZERO,         /* once the blit has ended */
    ASPECT_RUNNING_BZERO, /* until then */
    ASPECT_CLXDAT,
    ASPECT_RULES,     /* of the bus, but for... */
    ASPECT_END_RULES, /* ...those on when BBUSY falls */
    ASPECT_FINISH,    /* that the blit ends, and the device lives */
    ASPECTS,
    ASPECT_REGISTERS = ASPECTS, /* as the blit leaves them; only the next blit shows them */
} Aspect;

typedef uint32_t AspectSet;

#define ASPECT(name)   SET_OF(ASPECT_##name)
#define BLIT_ASPECTS   (ASPECT(CLXDAT) - 1)
#define EDGE_ASPECTS   (ASPECT(BBUSY) | ASPECT(IRQ))
#define TIMING_ASPECTS (ASPECT(TIMES) | EDGE_ASPECTS | ASPECT(RUNNING_BZERO))

/* "the times of the accesses" */
const char *aspect_name(Aspect aspect);

/* The lowest level at which it fails the run. */
Level aspect_level(Aspect aspect);

/* Those that fail the run at a level. */
AspectSet level_aspects(Level level);

/* The cycles by which a core is later than the model in most blits on a free bus. */
typedef struct {
    int32_t of[STREAMS];
} Offsets;

typedef struct {
    Level level;
    Offsets offsets;
    uint8_t units;          /* under test: only these earn a pass */
    uint8_t compared_units; /* those, and any of blitsim's own beside them */
    uint8_t users_units;
    uint8_t strict_units; /* held to the unsettled rules too, such as zeros after reset */
    bool takes_aga;       /* CLXDAT is compared on AGA too */
    bool takes_ecs;       /* and on ECS */
    bool timed;           /* the pins show accesses, and so must keep the rules of the bus */
    bool hidden_stores;   /* a store need not show on the pins */
    bool no_channels;     /* nor which channel reads */
    bool equivalence;     /* the reference is another device */
    bool quiet_bus;       /* no junk on the register bus between accesses */
    bool pixel_clocked;   /* as RTL is: polled frames get decoys, and reads within a cycle */
    bool one_access;      /* CLXDAT is not polled in a cycle with a write */
    bool real_bus;        /* nor where a CPU could not read it: the unit makes its own pixels */
    bool whole_denise;    /* which answers a read CLXDAT_ANSWER_CYCLES later */
    uint8_t clxdat_lag;   /* the lores pixels by which a hit may be too late for a read */
    const char *dut_name, *ref_name; /* in messages */
} Policy;

/* `ref` is NULL for the golden model. The level is lowered to what both devices can show. */
Policy policy_make(const DeviceType *dut, const DeviceType *ref, Level level, bool unsettled);

/* The newest on which CLXDAT is compared. */
static inline BlitrefChipset policy_last_chipset(const Policy *policy)
{
    return policy->takes_aga ? BLITREF_AGA : policy->takes_ecs ? BLITREF_ECS : BLITREF_OCS;
}

static inline bool offsets_any(const Offsets *offsets)
{
    int32_t any = 0;
    for (Stream stream = 0; stream < STREAMS; stream++) {
        any |= offsets->of[stream];
    }
    return any != 0;
}

/* Whether the device can be at the same step of a blit as the reference at all. */
static inline bool policy_allows_step(const Policy *policy)
{
    return policy->timed && policy->offsets.of[STREAM_ACCESS] == 0;
}

/* Whether it must be. */
static inline bool policy_keeps_step(const Policy *policy)
{
    return policy->level == LEVEL_CYCLES && policy_allows_step(policy);
}

/* ---- When checks are off ---- */

typedef enum {
    REASON_WRITE_AFTER_BBUSY,
    REASON_SIZE_AFTER_BBUSY,
    REASON_WRITE_TO_LAST_D,
    REASON_LIVE_WRITE,
    REASON_LIVE_STAGES,
    REASON_LIVE_SIZE,
    REASON_LIVE_POKE,
    REASON_CUT_OFF,
    REASON_AFTER_LIVE,
    REASON_MOVED_EDGE,
    REASON_LOST_B,
    REASON_SPARE_TOKEN,
    REASON_NO_RULE,
    REASON_UNSETTLED,
    REASON_RESET,
    REASON_UNTIMED,
    REASON_DEVICE_GONE,
    REASONS,
} Reason;

/* What a device that has lost step may do first, on a detour. */
typedef enum {
    WAIT_NOT,
    WAIT_FOR_BBUSY, /* as a program would, which may leave the last D owed */
    WAIT_FOR_END,
} Wait;

/* It holds until the blitter is next idle. */
typedef struct {
    AspectSet off;
    AspectSet raised; /* these count only at the level `cycles` */
    Wait wait;
} Waiver;

/* `in_step` says that the device has made each access of the blit in the reference's cycle.
 * `doubts` is the set of BlitrefBlitterDoubt, for REASON_UNSETTLED. */
Waiver policy_waiver(const Policy *policy, Reason reason, bool in_step, uint32_t doubts);

/* It completes "waived, as ...". */
const char *reason_words(Reason reason);

#endif
