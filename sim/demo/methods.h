/* Asks "which enemy did this hit?" in four ways, and scores each against the per-pixel truth. */
#ifndef DEMO_METHODS_H
#define DEMO_METHODS_H

#include "demo/layer.h"

enum {
    METHODS_ENEMIES = 12,
    METHODS_NOBODY = -1,
};

typedef enum {
    METHOD_ONE_SIZE,
    METHOD_OWN_BOXES,
    METHOD_BZERO_THEN_BOXES,
    METHOD_EXACT,
    METHOD_COUNT,
} Method;

typedef struct {
    Cost cost;
    uint64_t box_tests;
    uint64_t false_hits;  /* it named an enemy that was not touched */
    uint64_t missed_hits; /* it named nobody, though an enemy was touched */
} Score;

typedef struct {
    Stage *stage;
    const Layer *drawn; /* its solid plane holds the enemies */
    BlitrefBox one_size;
    Score scores[METHOD_COUNT];

    size_t probes, most_probes, most_enemies; /* between two settings of the enemies */

    size_t count;
    Body enemies[METHODS_ENEMIES];
    BlitrefObject table[METHODS_ENEMIES]; /* each with its own box */
    BlitrefObject list[METHODS_ENEMIES];  /* each with the one size */
} Methods;

typedef struct {
    Body body;
    BlitrefBox tip;                /* from the body's corner: what the two box methods test */
    const BlitrefScratch *scratch; /* holds the body's mask */
    Question *against_plane, *against_masks;
} Probe;

typedef struct {
    int32_t enemy[METHOD_COUNT]; /* an index, or METHODS_NOBODY */
    Contact contact;             /* with the first enemy really touched */
} Answers;

void methods_open(Methods *methods, Stage *stage, const Layer *drawn, int32_t one_width,
                  int32_t one_height);
void methods_set_enemies(Methods *methods, const Body *enemies, size_t count);

/* Fails the game if BZERO is wrong. What the boxes get wrong is only counted. */
Answers methods_judge(Methods *methods, const Probe *probe);

void methods_report(const Methods *methods, Text *report);

/* A scratch plane for bobs of any size that a layer takes. */
BlitrefScratch methods_new_scratch(Stage *stage);

#endif
