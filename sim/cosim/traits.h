/* What a case can be said to exercise: features, and situations in which the rules are unsettled.
 */
#ifndef COSIM_TRAITS_H
#define COSIM_TRAITS_H

#include <stdbool.h>
#include <stdint.h>

/* The rows of the report card. */
typedef enum {
    FEATURE_AREA,       /* an area blit without fill */
    FEATURE_FILL,       /* an area blit with IFE or EFE */
    FEATURE_LINE,       /* a line blit */
    FEATURE_ECS,        /* a write to an ECS register, or a blit on the ECS chipset */
    FEATURE_BZERO,      /* a blit made for BZERO alone: area mode with D off */
    FEATURE_CONTENTION, /* a blit on a busy bus, or paused */
    FEATURE_COLLISIONS, /* a frame */
    FEATURES,
} Feature;

/* The table "Unsettled" of docs/hardware.md, row by row. */
typedef enum {
    UNSETTLED_WRITE_DURING_BLIT,
    UNSETTLED_BUSY_BUS_TIMING,
    UNSETTLED_LINE_WITHOUT_A,
    UNSETTLED_LINE_WITH_B,
    UNSETTLED_LINE_WIDTH,
    UNSETTLED_B_AFTER_LINE,
    UNSETTLED_DOFF,
    UNSETTLED_LOWEST_MODULO,
    UNSETTLED_BLTSIZH_START,
    UNSETTLED_LEFT_EDGE, /* this and the rest are in the order of BlitrefDoubt */
    UNSETTLED_BORDER,
    UNSETTLED_HIRES_PIXEL,
    UNSETTLED_SPRITE_SLOT,
    UNSETTLED_KINDS,
} Unsettled;

/* Sets of the above, with bit n for member n. */
typedef uint32_t FeatureSet;
typedef uint32_t UnsettledSet;

#define SET_OF(member) (UINT32_C(1) << (member))
#define ALL_FEATURES   (SET_OF(FEATURES) - 1)

/* Each blit or frame has exactly one of these. */
#define UNIT_FEATURES                                                                              \
    (SET_OF(FEATURE_AREA) | SET_OF(FEATURE_FILL) | SET_OF(FEATURE_LINE) |                          \
     SET_OF(FEATURE_COLLISIONS))

/* As users type it: "area", "ecs", "bzero". */
const char *feature_name(Feature feature);

/* Finds a feature by name, in any letter case. */
bool feature_find(const char *name, Feature *feature);

#endif
