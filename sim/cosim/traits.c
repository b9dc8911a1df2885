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
