/* How a case is to be played, and who hears of it. Only the policy is needed. */
#ifndef TB_SETUP_H
#define TB_SETUP_H

#include "tb/result.h"
#include "tb/subscriber.h"

/* Gives the traits of the blit or frame of a place, from the events so far. */
typedef struct {
    TraitSet (*classify)(void *context, const Place *place, bool in_frame);
    void *context;
} Classifier;

typedef struct {
    Policy policy;
    ResultSink results;
    Classifier classifier;
    const Subscriber *subscribers;
    size_t subscriber_count;
    GString *shown;        /* gets the lines of `show` */
    BlitrefCanvas *canvas; /* for the golden model's pixels */
    bool logs;             /* keep the times of the accesses; it costs time */
    bool sums_bus;         /* keep the CRC of the accesses, which costs much less */

    /* A failure that the case is known to have. The waves mark its origin. If it kills the process,
     * it is reported without running the devices into it. */
    const Failure *known;

    const char *waves; /* an FST for the DUT to write */
    bool waves_around; /* only of the raster lines round the known failure */
} EnvSetup;

static inline void setup_notify(const EnvSetup *setup, const Event *event)
{
    for (size_t i = 0; i < setup->subscriber_count; i++) {
        setup->subscribers[i].notify(setup->subscribers[i].context, event);
    }
}

#endif
