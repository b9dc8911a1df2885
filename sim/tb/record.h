/* What is known of the latest blit: its record for the subscribers, and its features. */
#ifndef TB_RECORD_H
#define TB_RECORD_H

#include "tb/harness.h"

typedef struct {
    BlitRecord record;
    bool chained; /* it was begun before the one before had ended */
    bool started; /* it has had a slot */
    bool fallen;  /* BBUSY has */
} Blit;

/* After its size write. */
void blit_open(Blit *blit, Harness *harness, uint16_t size_register, bool chained);

/* Before its first slot. */
void blit_start(Blit *blit, Harness *harness);

/* `blitter` is the golden model's, as the blit left it. */
void blit_close(Blit *blit, Harness *harness, const BlitrefBlitter *blitter, bool checked);

void blit_add_feature(const Blit *blit, Harness *harness, Feature feature);
void blit_note_stall(Blit *blit, Harness *harness, const Cycle *cycle, Pins pins);

/* Whether it may come to any of these words. It errs on the side of yes. */
bool blit_may_reach(const Blit *blit, const BlitrefRam *ram, uint32_t address, uint32_t count);

static inline void blit_note_cycle(Blit *blit, Harness *harness, const Cycle *cycle, Pins pins)
{
    blit->record.cycles += !blit->fallen;
    blit->fallen |= blit->started && !(pins.flags & PIN_BUSY);
    if (pins.flags & PIN_ACCESS) {
        ChannelRecord *channel = &blit->record.channel[pins.flags & PIN_CHANNEL];
        channel->lowest =
            channel->accesses++ > 0 ? MIN(channel->lowest, pins.address) : pins.address;
        channel->highest = MAX(channel->highest, pins.address);
    } else if (!cycle_is_slot(cycle)) {
        blit_note_stall(blit, harness, cycle, pins);
    }
}

#endif
