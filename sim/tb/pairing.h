/* Pairs each transaction of the DUT with the reference's next of its kind, and compares the two. */
#ifndef TB_PAIRING_H
#define TB_PAIRING_H

#include "tb/monitor.h"
#include "tb/result.h"

typedef enum {
    SIDE_DUT,
    SIDE_REF,
    SIDES,
} Side;

enum {
    PAIRED_STREAMS = STREAM_IRQ + 1, /* BZERO is compared cycle by cycle */
};

/* The transactions of one side for which the other's have not come yet. */
typedef struct {
    GArray *transactions;
    guint head;
    Side side;
    bool overdue;   /* the other's should have come before their times were waived */
    bool abandoned; /* the two sides can no longer be paired in this blit */
} Backlog;

typedef struct {
    Result *result;
    bool aga;
    Backlog backlog[PAIRED_STREAMS];
    int64_t least_shift, most_shift; /* the slots by which an offset may have moved this blit */
} Pairing;

void pairing_create(Pairing *pairing, Result *result);
void pairing_destroy(Pairing *pairing);

/* Forgets all that is waiting. */
void pairing_clear(Pairing *pairing);

/* Both sides have had a size write. */
void pairing_begin_blit(Pairing *pairing);

/* Takes the transactions of a cycle, as monitor_cycle() has just returned them. */
void pairing_take(Pairing *pairing, Side side, const Monitor *monitor, Pins pins, uint32_t streams);

/* Call it before the checks of timing go off, so that a side which is behind by then still fails.
 * `either_side` says that the DUT cannot rightly have been ahead. */
void pairing_note_overdue(Pairing *pairing, bool either_side);

/* Both sides are done with this stream, so what is still waiting has no partner. */
void pairing_finish(Pairing *pairing, Stream stream);

static inline bool pairing_is_waiting(const Pairing *pairing, Stream stream)
{
    return pairing->backlog[stream].transactions->len > 0;
}

static inline bool pairing_is_even(const Pairing *pairing)
{
    for (int stream = 0; stream < PAIRED_STREAMS; stream++) {
        if (pairing_is_waiting(pairing, stream)) {
            return false;
        }
    }
    return true;
}

#endif
