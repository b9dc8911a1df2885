/* The inside of a Bench, shared by the files of this folder:
 *
 *   bench.c        cases, register accesses and waiting
 *   cycle.c        one bus cycle, on the device and the model
 *   blit.c         a blit, from its size write to its end
 *   scoreboard.c   the comparisons of the two blitters, and their messages
 *   blit_traits.c  a blit's features and unsettled situations
 *   frame.c        a frame, and the comparison of CLXDAT
 *   trace.c        the model's values in the waves
 */
#ifndef COSIM_BENCH_STATE_H
#define COSIM_BENCH_STATE_H

#include <blitref/collision.h>

#include "util/text.h"
#include "cosim/bench.h"
#include "cosim/bus.h"

/* Which of this slot and the next two the bench itself takes. */
enum {
    OWN_NONE = 0,
    OWN_THIS = 1,
    OWN_NEXT = 2,
    OWN_AFTER_NEXT = 4,
};

enum {
    ACCESS_FLAGS = BLITREF_CYCLE_ACCESS | BLITREF_CYCLE_CHANNEL,
    STORE_FLAGS = BLITREF_CYCLE_ACCESS | BLITREF_D,
};

typedef enum {
    PACE_LOCKSTEP, /* the model runs a cycle when the RTL does */
    PACE_FOLLOW,   /* the model runs on to its next access when the RTL makes one */
} Pace;

/* The blit last started. */
typedef struct {
    bool open;    /* from its size write until it has been compared */
    bool started; /* it has had its first free cycle */
    bool had_dma; /* in any cycle since its size write */
    bool timed;   /* its cycles are held against the device */
    Pace pace;
    int64_t patience; /* in free cycles */
    int64_t model_cycles;
    BlitTimes model_times;
    BlitRecord record;
} Blit;

struct Bench {
    const DeviceApi *api;
    DeviceInstance *device;
    Outcome *outcome;
    BenchSetup setup;
    bool strict_blitter, strict_collision; /* unsettled rules count */
    bool exact;                            /* blits start in lock-step */
    bool comparing;                        /* false after a write during a blit */
    bool halted;
    UnsettledSet unsettled;

    Bus bus;
    bool blitter_dma;
    uint16_t read_data; /* for the slot under way */
    uint8_t pin_flags;  /* of that slot */
    Blit blit;
    bool bzero_is_known; /* before its first blit, another core's BZERO may be anything */
    bool b_is_from_line;
    BlitrefBlitter blitter;

    /* A write is held back until it is known whether another follows, which the device is told. */
    struct {
        bool waiting;
        uint16_t reg, value;
        uint32_t line;
    } held_write;
    uint32_t owed_cycles; /* the end of an `idle`, in which a write can be announced */

    DeviceNotes notes;
    Registers registers;
    BlitrefCollision collision;
    uint16_t doubtful_clxdat; /* bits of the register that a user's unit is not judged by */
    BlitLog log;
    Rams rams;
};

/* bench.c */
void bench_fail(Bench *bench, FailureKind kind, const char *format, ...) PRINTF_LIKE(3);
void bench_notify(const Bench *bench, Event event);
void bench_relies_on(Bench *bench, Unsettled situation, uint32_t line);
void bench_catch_up(Bench *bench); /* plays what has been held back */
bool bench_check_running(Bench *bench);

/* cycle.c */
void cycle_run(Bench *bench, uint32_t access, uint32_t own_slots);
uint64_t cycle_run_blit(Bench *bench, uint64_t most_cycles); /* returns those left */

/* blit.c */
void blit_before_write(Bench *bench, uint16_t reg);
void blit_after_write(Bench *bench, uint16_t reg, uint16_t value);
void blit_await_start(Bench *bench, bool free);
void blit_note_stall(Bench *bench);
BlitrefCycle blit_run_model_to_access(Bench *bench);
void blit_watch_for_end(Bench *bench); /* in lock-step, only once the model is idle */

/* scoreboard.c */
void scoreboard_fail_access(Bench *bench, BlitrefCycle rtl, BlitrefCycle model);
void scoreboard_fail_lockstep(Bench *bench, BlitrefCycle rtl, BlitrefCycle model);
void scoreboard_fail_direction(Bench *bench, BlitrefCycle rtl, bool stores);
void scoreboard_compare_bzero(Bench *bench);
void scoreboard_compare_memory(Bench *bench);
void scoreboard_compare_followed_access(Bench *bench, BlitrefCycle rtl, BlitrefCycle model);
void scoreboard_compare_followed_times(Bench *bench);
void scoreboard_stop_comparing(Bench *bench);

/* blit_traits.c */
void blit_traits_note_write(Bench *bench, uint16_t reg);
void blit_traits_note_size(Bench *bench);
void blit_traits_note_start(Bench *bench);
void blit_traits_add_feature(Bench *bench, Feature feature);

/* frame.c */
void frame_settle_pixels(Bench *bench);
void frame_compare_clxdat(Bench *bench, uint16_t rtl, uint16_t model, const char *when);

/* trace.c: each does nothing without waves. */
bool trace_before_cycle(Bench *bench); /* false if the case is cut short here */
void trace_model(Bench *bench, BlitrefCycle model);
void trace_clxdat(Bench *bench, uint16_t model, uint16_t allowed);
void trace_mismatch(Bench *bench);

static inline bool same_access(BlitrefCycle rtl, BlitrefCycle model)
{
    return ((rtl.address ^ model.address) | (uint32_t)(rtl.data ^ model.data) |
            ((rtl.flags ^ model.flags) & ACCESS_FLAGS)) == 0;
}

static inline BlitrefCycle tick_model(Bench *bench, bool free)
{
    const BlitrefCycle model = blitref_blitter_tick(&bench->blitter, &bench->rams.model, free);
    if ((model.flags & ACCESS_FLAGS) == STORE_FLAGS) {
        rams_mark_blitted(&bench->rams, model.address);
    }
    return model;
}

/* Whether a blit is past its first free cycle, and may not have ended. */
static inline bool blit_under_way(const Bench *bench)
{
    const Blit *blit = &bench->blit;
    return blit->open && blit->started &&
           (blit->pace == PACE_FOLLOW || !blitref_blitter_idle(&bench->blitter));
}

/* What a register bus's address and data lines carry in a clock without an access. */
static inline uint32_t junk_lines(uint64_t clock)
{
    return ((uint32_t)clock + 1) * UINT32_C(0x9e3779b1) >> 8;
}

/* What mem_rdata carries in a cycle without a read. */
static inline uint16_t junk_word(uint64_t cycle)
{
    return (uint16_t)(junk_lines(cycle) >> 8);
}

static inline bool starts_blit(uint16_t reg, bool ecs)
{
    return reg == BLITREF_BLTSIZE || (ecs && reg == BLITREF_BLTSIZH);
}

#endif
