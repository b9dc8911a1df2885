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

/* The notes of a case, as they gather. */
typedef struct Notes Notes;

Notes *notes_new(const Commentary *commentary);
void notes_free(Notes *notes);

/* A note is known by its format and its topic, such as a channel: one that comes again on the same
 * line is counted. */
void notes_give(Notes *notes, uint32_t line, unsigned topic, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Appends them all to the commentary, and forgets them. */
void notes_print(Notes *notes);

/* "line 12" in a scenario, "game.s:12" in a program. The text lasts until the next call. */
const char *notes_place(Notes *notes, uint32_t line);

/* Those that the testbench gives for a scenario, and the machine for a program. */
#define EARLY_BZERO_NOTE                                                                           \
    "BZERO is read before the end of the blit, so it is not the result yet; wait first"
#define SPRITE_LOST_NOTE                                                                           \
    "sprite %u loses its DMA cycles to the plane fetch, first on raster line %d; start the fetch " \
    "later or use a lower sprite"
#define POINTER_LOST_NOTE                                                                          \
    "this write is lost: on raster line %d, %s is written just before its channel's fetch"
#define COPPER_STOPPED_NOTE                                                                        \
    "the copper stops on raster line %d, at a MOVE to $%03x that COPCON forbids"

/* The sum of products with the fewest terms, then the fewest letters: $CA is "AB + ~AC". */
void append_minterm(GString *text, uint8_t minterm);

#endif
