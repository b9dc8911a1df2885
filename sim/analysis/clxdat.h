/* CLXDAT and CLXCON in words. */
#ifndef ANALYSIS_CLXDAT_H
#define ANALYSIS_CLXDAT_H

#include <stdbool.h>
#include <stdint.h>

#include "util/text.h"

/* What gives CLXDAT's bits their meaning. */
typedef struct {
    uint16_t clxcon;
    bool dual_playfield;
} CollisionSetup;

/* "sprite 0 or 1 hit the odd planes; sprite 2 hit sprite 4" */
void clxdat_append_hits(Text *text, uint16_t clxdat, CollisionSetup setup);

bool clxdat_involves_planes(uint16_t clxdat);

/* Where the odd planes, and where the even ones, count as hit. */
void clxdat_append_matching(Text *text, CollisionSetup setup);

#endif
