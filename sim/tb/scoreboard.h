/* The scoreboard takes the pins of the DUT's blitter and of the reference's, cycle by cycle, and
 * gives each blit its result. It touches no device. */
#ifndef TB_SCOREBOARD_H
#define TB_SCOREBOARD_H

#include <string.h>

#include "tb/pairing.h"

typedef struct {
    const Policy *policy;
    ResultSink sink;
    bool ecs;

    Result result;
    Pairing pairing;
    Monitor monitors[SIDES];
    bool identical; /* the two sides do the same, and the reference's monitor serves for both */
    bool in_burst;
    bool device_gone;

    bool zero_is_stale; /* it has differed at rest, and may until a start-up sets it */
    struct {
        bool differs, dut;
        int64_t slots;
        DeviceTime since;
    } zero;
} Scoreboard;

void scoreboard_create(Scoreboard *board);
void scoreboard_destroy(Scoreboard *board);
void scoreboard_begin(Scoreboard *board, const Policy *policy, BlitrefChipset chipset,
                      ResultSink sink, Outcome *outcome);

/* Closes the open result. One of the next two follows, unless the case is over. */
void scoreboard_close(Scoreboard *board);
void scoreboard_reset(Scoreboard *board);
void scoreboard_begin_burst(Scoreboard *board);

/* Asks the policy, and switches off what it says. Returns what the DUT may do first. */
Wait scoreboard_waive(Scoreboard *board, Reason reason, uint32_t doubts);

/* A cycle that only the DUT runs, while the golden model stands still. */
void scoreboard_detour(Scoreboard *board, const Cycle *cycle, Pins dut);

/* The reference is done with a blit. Whether the DUT has done as much, and need not be watched. */
bool scoreboard_has_caught_up(const Scoreboard *board);

/* Both sides have ended a blit. `zero` is what BZERO comes to in the golden model. */
void scoreboard_end_blit(Scoreboard *board, bool zero);

/* `cut_off` says that the golden model has not ended it. */
void scoreboard_end_burst(Scoreboard *board, Burst burst, bool cut_off);

/* The memories differ: see rams_compare(). */
void scoreboard_memory(Scoreboard *board, uint64_t digest, uint32_t address, uint16_t dut,
                       uint16_t ref, DeviceTime stored);

/* The DUT has hung, stopped or crashed, and is not compared again in this case. */
void scoreboard_lose_device(Scoreboard *board, const Failure *failure);

/* A cycle that both sides run. */
void scoreboard_step(Scoreboard *board, const Cycle *cycle, Moment moment, const Pins *dut,
                     const Pins *ref);

/* Takes such a cycle if it can tell nothing new, as nearly all do, and returns whether it has. */
static ALWAYS_INLINE bool scoreboard_pass(Scoreboard *board, const Cycle *cycle, const Pins *dut,
                                          const Pins *ref)
{
    const bool is_news = !board->identical || memcmp(dut, ref, offsetof(Pins, insight)) != 0 ||
                         cycle_starts_blit(cycle, true);
    if (!is_news) {
        monitor_cycle(&board->monitors[SIDE_REF], cycle, *ref);
    }
    return !is_news;
}

static inline const Monitor *scoreboard_monitor(const Scoreboard *board, Side side)
{
    return &board->monitors[board->identical ? SIDE_REF : side];
}

#endif
