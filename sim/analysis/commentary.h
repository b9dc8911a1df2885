/* What blitsim says about a case: the explanations of `-v`, and notes on likely mistakes. Both are
 * subscribers, and docs/notes.md describes what they print. */
#ifndef ANALYSIS_COMMENTARY_H
#define ANALYSIS_COMMENTARY_H

#include <stdint.h>

#include <glib.h>

#include "scenario/case.h"
#include "tb/subscriber.h"

/* For one case. It must outlive the subscribers. */
typedef struct {
    const Case *test; /* of a live case, only the name, the file and the chipset count */
    GString *out;     /* gets whole lines */

    /* Optional: appends the place that an event's line stands for, such as "game.s:12". */
    void (*append_place)(void *context, uint32_t line, GString *text);
    void *context;
} Commentary;

/* The caller frees each subscriber's context with commentary_free(). */
Subscriber explain_subscriber(const Commentary *commentary);

/* It appends the notes at EVENT_END, each as "PLACE: note: ...", and counts those that repeat. */
Subscriber notes_subscriber(const Commentary *commentary);

void commentary_free(Subscriber subscriber);

/* The sum of products with the fewest terms, then the fewest letters: $CA is "AB + ~AC". */
void append_minterm(GString *text, uint8_t minterm);

#endif
