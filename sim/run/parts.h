/* Which parts of a whole Denise are at fault. A generated scene uses them all at once, so each is
 * tried here in scenes of one raster line. */
#ifndef RUN_PARTS_H
#define RUN_PARTS_H

#include "run/conditions.h"
#include "run/run.h"

typedef enum {
    PART_READ,
    PART_COMPARISON,
    PART_SPRITE_POSITION,
    PART_SCROLL,
    PART_HIRES,
    PART_WINDOW,
    PARTS,
} Part;

/* A scene that fails counts only if it passes with the part put out of use. */
typedef struct {
    uint32_t counted, failed;
    uint32_t example; /* the first scene that failed */
} PartTally;

/* Starts as {0}, for parts that have not been tried. */
typedef struct {
    PartTally of[PARTS];
    char *examples[PARTS]; /* their paths, printable */
} Parts;

/* Does nothing unless the collision unit makes its own pixels. Saves the examples. */
void parts_try(Parts *parts, const Settings *settings, GString *error);
void parts_clear(Parts *parts);

/* Their rows of the report card. */
void parts_append(GString *text, const Parts *parts, bool markdown);

/* Appends a line with the failing parts that can explain a cause, if there are any. */
void parts_append_suspects(GString *text, const Parts *parts, Conditions conditions);

#endif
