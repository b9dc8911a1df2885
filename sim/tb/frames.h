/* Follows the frames as the golden model shows them, and says what each read of CLXDAT may give. It
 * also spares the devices the raster lines that can show nothing new. */
#ifndef TB_FRAMES_H
#define TB_FRAMES_H

#include "tb/prediction.h"

enum {
    LAST_PIXEL = 3, /* of the four hires pixels of a cycle */
    LAST_CYCLE = BLITREF_CYCLES_PER_LINE - 1,
};

typedef struct {
    Prediction *prediction;

    /* Set by the driver before a frame. */
    bool raw;               /* the stimulus has chosen the lines itself */
    uint32_t poll_interval; /* in hires pixels, or 0 */

    bool showing;   /* this line */
    bool show_next; /* as this one had a write */
    uint16_t line;
    uint64_t line_start[BLITREF_LINES_PER_FRAME];

    uint32_t until_poll, noise;
    bool poll_is_due;
    uint16_t last_register;

    bool prepared;         /* the devices' registers are what a scenario takes them for */
    bool unmodelled;       /* a mode has been asked for, since reset */
    int32_t controls_from; /* the first pixel after the latest write to the comparer's controls */

    /* The frame so far, up to its latest read. */
    uint16_t hits;
    uint32_t doubts;
    bool busy, lost_read;
    uint8_t border_reads; /* in which the window decided a bit; the latest is bit 0 */

    ClxdatRead read; /* the next one, as far as it is known */

    /* A read in a frame and its `expect`, held back until the device has answered. */
    Mark held[2];
    uint8_t held_count, answer_in;
} Frames;

/* After each reset. */
void frames_begin(Frames *frames, Prediction *prediction);

/* Call these round each cycle that has a write, a read or the beam. The first may take CYCLE_BEAM
 * away, or add a poll or a decoy. */
void frames_before_cycle(Frames *frames, Cycle *cycle, bool in_burst);
void frames_after_cycle(Frames *frames, const Cycle *cycle, bool had_beam);

/* Reads the golden model's CLXDAT, for frames_after_cycle(). `asked`: the stimulus does. */
uint16_t frames_read(Frames *frames, const Cycle *cycle, bool asked);

/* A whole read by the testbench, without the beam. It takes none of the case's time. */
void frames_read_at_rest(Frames *frames);

/* For the latest read, and for what looks at it. The mark is played once the read is answered. */
Mark *frames_mark_read(Frames *frames, MarkKind kind);

/* Ends the frame under way, if there is one. */
void frames_end(Frames *frames);

/* Whether those calls would do nothing in this cycle of the line, if at most DMA writes in it, but
 * set `show_next`. */
static inline bool frames_only_show(const Frames *frames, uint32_t beam_cycle)
{
    return frames->showing && frames->poll_interval == 0 && frames->answer_in == 0 &&
           beam_cycle > 0 && beam_cycle < LAST_CYCLE;
}

#endif
