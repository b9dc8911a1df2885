/* The scoreboard of the collision unit: it gives each read of CLXDAT its result. */
#ifndef TB_COLLISIONS_H
#define TB_COLLISIONS_H

#include "tb/result.h"

typedef struct {
    ResultSink sink;
    Result result;
    uint64_t polls; /* in the open result */

    uint16_t required_next, allowed_next; /* the bits that the next read must have, and may have */
    bool fully_compared;                  /* the latest read */

    /* For the origin of a failure. Of each bit since the last read: the start of the line in which
     * the DUT first had it, and the step in which a frame first ended with it on either side. */
    uint16_t seen_bits, held_bits;
    uint64_t seen_in[BLITREF_CLXDAT_BITS + 1];
    uint32_t held_in[BLITREF_CLXDAT_BITS + 1];
} CollisionBoard;

void collisions_begin(CollisionBoard *board, const Policy *policy, ResultSink sink,
                      Outcome *outcome);
void collisions_reset(CollisionBoard *board);

/* `dut` is what a read would give at the end of the line that began in the cycle `start`. */
void collisions_end_line(CollisionBoard *board, uint16_t dut, uint64_t start);
void collisions_end_frame(CollisionBoard *board, uint16_t golden);

/* `ref` is what the reference has read, which with another device is not the model's value. */
void collisions_read(CollisionBoard *board, const ClxdatRead *read, uint16_t dut, uint16_t ref);

/* Hands on the result of any polls that no read has followed. */
void collisions_end(CollisionBoard *board);

#endif
