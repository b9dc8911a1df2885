/* What the parts of the predictor share: the golden chipset, and the steps that it has given. */
#ifndef TB_PREDICTION_H
#define TB_PREDICTION_H

#include "tb/rams.h"
#include "tb/setup.h"

typedef struct {
    const EnvSetup *setup;
    Outcome *outcome;
    BlitrefChips chips;
    Rams memory; /* its own, as it runs ahead of the devices */
    Steps steps;
    Insight insight; /* of the cycle under way */
    bool in_frame;
} Prediction;

static inline Moment prediction_moment(const Prediction *prediction)
{
    const Place *now = &prediction->outcome->now;
    return (Moment){now->cycle, now->line, now->step};
}

static inline Mark *prediction_mark(Prediction *prediction, MarkKind kind)
{
    return steps_mark(&prediction->steps, kind, prediction_moment(prediction), NULL, 0);
}

/* A step that takes none of the case's time. */
static inline void prediction_insert(Prediction *prediction, Cycle cycle, Pins pins)
{
    steps_add(&prediction->steps, cycle, pins, prediction_moment(prediction));
}

static inline void prediction_classify(const Prediction *prediction, Place *place)
{
    const Classifier *classifier = &prediction->setup->classifier;
    if (classifier->classify != NULL) {
        place->traits = classifier->classify(classifier->context, place, prediction->in_frame);
    }
}

/* Tells the checking side what the present place now is. */
static inline void prediction_mark_place(Prediction *prediction)
{
    prediction_classify(prediction, &prediction->outcome->now);
    prediction_mark(prediction, MARK_PLACE)->place = prediction->outcome->now;
}

/* Fills in what all events have. */
static inline void prediction_notify(const Prediction *prediction, Event *event)
{
    event->line = event->line != 0 ? event->line : prediction->outcome->now.line;
    event->chips = &prediction->chips;
    event->chipset = (int)prediction->chips.beam.chipset;
    event->in_frame = prediction->in_frame;
    setup_notify(prediction->setup, event);
}

#endif
