#include "cosim/traits.h"

#include <strings.h>

const char *feature_name(Feature feature)
{
    static const char *const names[FEATURES] = {
        [FEATURE_AREA] = "area",
        [FEATURE_FILL] = "fill",
        [FEATURE_LINE] = "line",
        [FEATURE_ECS] = "ecs",
        [FEATURE_BZERO] = "bzero",
        [FEATURE_CONTENTION] = "contention",
        [FEATURE_COLLISIONS] = "collisions",
    };
    return names[feature];
}

bool feature_find(const char *name, Feature *feature)
{
    for (*feature = 0; *feature < FEATURES; (*feature)++) {
        if (strcasecmp(name, feature_name(*feature)) == 0) {
            return true;
        }
    }
    return false;
}

const char *unsettled_name(Unsettled situation)
{
    static const char *const names[UNSETTLED_KINDS] = {
        [UNSETTLED_WRITE_DURING_BLIT] = "a register written during a blit",
        [UNSETTLED_BUSY_BUS_TIMING] = "the timing of a blit on a busy bus",
        [UNSETTLED_LINE_WITHOUT_A] = "a line with USEA off",
        [UNSETTLED_LINE_WITH_B] = "a line with USEB on",
        [UNSETTLED_LINE_WIDTH] = "a line with a width other than 2",
        [UNSETTLED_B_AFTER_LINE] = "an area blit that uses the B left by a line",
        [UNSETTLED_DOFF] = "a blit with DOFF set",
        [UNSETTLED_LOWEST_MODULO] = "a modulo of -32768 with DESC",
        [UNSETTLED_BLTSIZH_START] = "the start-up time after BLTSIZH",
        [UNSETTLED_LEFT_EDGE] = "a collision in the pixel just left of the window",
        [UNSETTLED_BORDER] = "a collision in the right border, or where no planes are shown yet",
        [UNSETTLED_HIRES_PIXEL] = "a collision in only the second hires pixel of a pair",
        [UNSETTLED_SPRITE_SLOT] = "a sprite whose fetch just meets DDFSTRT",
    };
    return names[situation];
}
