/* Follows the frames, and has every read of CLXDAT compared. It also spares the followers the
 * raster lines that can show nothing new. */
#ifndef TB_FRAMES_H
#define TB_FRAMES_H

#include "tb/harness.h"

enum {
    LAST_PIXEL = 3, /* of the four hires pixels of a cycle */
};

typedef struct {
    Harness *harness;

    /* Set by the driver before a frame. */
    bool raw;               /* the stimulus has chosen the lines itself */
    uint32_t poll_interval; /* in hires pixels, or 0 */

    bool showing;   /* this line */
    bool show_next; /* as this one had a write */
    uint16_t line;
    uint32_t until_poll, noise;
    uint16_t last_register;
    int32_t
        controls_from; /* the first pixel after the latest write to CLXCON, CLXCON2 or BPLCON0 */

    /* The frame so far, up to its latest read. */
    uint16_t hits;
    uint32_t doubts;
    bool busy;

    Tally unread; /* frames that have ended, and count once CLXDAT has been compared */

    /* The followers' collision units have been brought to what a reset promises in a scenario. */
    bool prepared;
    bool clxcon_written;
    uint16_t clxcon2;

    uint16_t dut_clxdat, ref_clxdat; /* of the latest read */
    bool read_was_firm;              /* all of its bits were compared */

    /* For the origin of a failure: the tick at which each line began, and that of the line in which
     * the DUT first had each bit. */
    uint64_t line_tick[BLITREF_LINES_PER_FRAME];
    uint64_t bit_tick[BLITREF_CLXDAT_BITS + 1];
    uint16_t seen_bits;

    /* The step in which a frame first ended with each of `held_bits` set, in the DUT or the model.
     */
    uint32_t bit_step[BLITREF_CLXDAT_BITS + 1];
    uint16_t held_bits;
} Frames;

void frames_begin(Frames *frames, Harness *harness);

/* Call these round each cycle that has a write, a read or the beam. The first may take CYCLE_BEAM
 * away, or add a poll or a decoy. `asked` says that the read is the stimulus's. */
void frames_before_cycle(Frames *frames, Cycle *cycle, bool in_burst);
void frames_after_cycle(Frames *frames, const Cycle *cycle, bool had_beam, bool asked);

/* Whether those two would do nothing about a cycle of the beam in which at most DMA writes, other
 * than to set `show_next`. */
static inline bool frames_take_as_it_is(const Frames *frames, const Cycle *cycle)
{
    return frames->showing && frames->poll_interval == 0 && frames->harness->in_frame &&
           cycle->beam_line == frames->line && cycle->beam_cycle > 0 &&
           cycle->beam_cycle < BLITREF_CYCLES_PER_LINE - 1;
}

/* Ends the frame under way, if there is one. */
void frames_end(Frames *frames);

#endif
