/* Follows the blits as the golden model runs them. It marks where a burst begins and ends, and
 * what happens in it for which the policy may switch a check off. */
#ifndef TB_BLITS_H
#define TB_BLITS_H

#include "device/model.h"
#include "tb/prediction.h"

typedef struct {
    Prediction *prediction;

    bool in_burst;
    Burst burst;
    uint64_t accesses;   /* of the burst's earlier blits */
    int64_t timeout;     /* in slots from the latest size write */
    AspectSet off;       /* for a DUT that keeps step just if its level demands it */
    uint64_t idle_since; /* the cycle after the latest burst */
    uint32_t write_line;

    /* The latest blit. */
    BlitRecord record;
    bool chained; /* it was begun before the one before had ended */
    bool enabled; /* it has had a cycle with DMA on, in which a faster core may get ahead */
    bool started; /* it has had a slot */
    bool fallen;  /* BBUSY has */
} Blits;

/* After each reset. */
void blits_begin(Blits *blits, Prediction *prediction);

/* Call it before the cycle of a write to one of the blitter's registers. */
void blits_before_write(Blits *blits, uint16_t reg, uint16_t value);

/* And this after that of a size write. `before` is the blitter before that cycle, in a burst. */
void blits_after_size(Blits *blits, uint16_t reg, const BlitrefBlitter *before);

void blits_before_poke(Blits *blits, uint32_t address, uint32_t count);

/* The stimulus has read BZERO in the latest cycle. */
void blits_read_zero(const Blits *blits);

/* The golden blitter is idle, or is about to be cut off. */
void blits_end_burst(Blits *blits);

/* What is rare in a cycle: the first slot, a stall, a doubt, or what a write has done. */
void blits_take_news(Blits *blits, Cycle cycle, Pins pins);

/* Call it in a burst for each cycle that the golden model has run, before its step is added. */
static ALWAYS_INLINE void blits_follow(Blits *blits, Cycle cycle, Pins pins)
{
    const BlitrefBlitter *blitter = &blits->prediction->chips.blitter;
    if (!blits->started || !cycle_is_slot(&cycle) || (blitter->doubts | blitter->effects) != 0) {
        blits_take_news(blits, cycle, pins);
    }
    if (!blits->fallen) {
        blits->record.cycles++;
        blits->fallen = !(pins.flags & PIN_BUSY) && blits->started;
    }
    if (pins.flags & PIN_ACCESS) {
        ChannelRecord *channel = &blits->record.channel[pins.flags & PIN_CHANNEL];
        channel->lowest =
            channel->accesses++ > 0 ? MIN(channel->lowest, pins.address) : pins.address;
        channel->highest = MAX(channel->highest, pins.address);
    }
}

/* Past its first slot, and not idle. */
static inline bool blits_under_way(const Blits *blits)
{
    return blits->in_burst && (blits->started || blits->prediction->chips.blitter.tokens != 0);
}

static inline bool blits_are_checked(const Blits *blits)
{
    return (blits->prediction->setup->policy.units & UNIT_BLITTER) &&
           !(blits->off & ASPECT(MEMORY));
}

#endif
