/* Saving a GTKWave view of an FST: which signals, in what form, and where in time. */
#ifndef ANALYSIS_VIEW_H
#define ANALYSIS_VIEW_H

#include <stdbool.h>
#include <stdint.h>

#include <glib.h>

typedef enum {
    VIEW_AREA,
    VIEW_LINE,
    VIEW_COLLISION,
    VIEW_DENISE,
} ViewKind;

typedef struct {
    ViewKind kind;
    bool users_blitter, users_collision; /* show that unit's own signals in place of ours */
    int64_t marker_ns;                   /* -1: none */
} View;

/* Writes STEM.gtkw for STEM.fst, which must exist, and the translate filters that it needs in
 * filters/ beside it. Several processes may save into one folder at once. */
bool view_save(const char *stem, const View *view, GString *error);

#endif
