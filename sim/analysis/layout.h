/* Turning the views in waves/ into the list of traces of a GTKWave save file.
 * docs/waves.md describes their format. */
#ifndef ANALYSIS_LAYOUT_H
#define ANALYSIS_LAYOUT_H

#include <stdbool.h>
#include <stdint.h>

#include "util/text.h"
#include "analysis/dump.h"

enum {
    LAYOUT_MAX_USERS_SIGNALS = 300
};

typedef struct {
    /* given */
    const Dump *dump;
    bool users_blitter, users_collision;
    const char *filter_folder; /* as the save file is to name it */

    /* made */
    Text traces;
    uint64_t focus_ns; /* where the action starts */

    /* private */
    Text heading, group; /* the group under way, which is written only if it gets a signal */
} Layout;

/* Adds waves/NAME.view. A signal that the dump lacks is left out: a view is most needed just
 * after the RTL has been changed. */
bool layout_read(Layout *layout, const char *name, Text *error);

void layout_free(Layout *layout);

#endif
