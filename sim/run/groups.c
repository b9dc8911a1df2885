#include "run/groups.h"

#include <stdlib.h>

#include <blitref/regs.h>

#include "util/memory.h"
#include "run/summary.h"

enum {
    ENOUGH_TO_GENERALISE = 12, /* fewer failures share bits by chance */
    TYPICAL_PERCENT = 80,
    AREAS = SET_OF(FEATURE_AREA) | SET_OF(FEATURE_FILL),
    FILLS = SET_OF(FEATURE_FILL),
    LINES = SET_OF(FEATURE_LINE),
    FRAMES = SET_OF(FEATURE_COLLISIONS),
};

#define FIRST(bits) ((uint32_t)(bits) << 16)
#define SHIFT_BITS  (0xfU << BLITREF_SHIFT_POSITION)

/* The fields of Place.controls. */
static const struct {
    FeatureSet units;
    uint32_t bits;
    const char *name;
} fields[] = {
    {AREAS | LINES, FIRST(SHIFT_BITS), "ASH"},
    {AREAS | LINES, SHIFT_BITS, "BSH"},
    {AREAS | LINES, FIRST(BLITREF_USEA), "USEA"},
    {AREAS | LINES, FIRST(BLITREF_USEB), "USEB"},
    {AREAS | LINES, FIRST(BLITREF_USEC), "USEC"},
    {AREAS | LINES, FIRST(BLITREF_USED), "USED"},
    {AREAS | LINES, FIRST(BLITREF_MINTERM), "minterm"},
    {AREAS, BLITREF_DESC, "DESC"},
    {FILLS, BLITREF_EFE, "EFE"},
    {FILLS, BLITREF_IFE, "IFE"},
    {FILLS, BLITREF_FCI, "FCI"},
    {LINES, BLITREF_SUD, "SUD"},
    {LINES, BLITREF_SUL, "SUL"},
    {LINES, BLITREF_AUL, "AUL"},
    {LINES, BLITREF_SING, "SING"},
    {FRAMES, BLITREF_HIRES, "HIRES"},
    {FRAMES, BLITREF_DBLPF, "DBLPF"},
    {FRAMES, 7U << BLITREF_PLANES_POSITION, "planes"},
    {FRAMES, FIRST(UINT16_MAX), "CLXCON"},
};

Group *groups_add(Groups *groups, const Verdict *verdict)
{
    const Place *place = &verdict->failure.place;
    const Group fresh = {
        .kind = verdict->failure.kind,
        .levels_passed = verdict->levels_passed,
        .unit = place->features & UNIT_FEATURES,
        .controls = place->controls,
    };
    size_t i = 0;
    while (i < groups->count &&
           (groups->groups[i].kind != fresh.kind || groups->groups[i].unit != fresh.unit ||
            groups->groups[i].levels_passed != fresh.levels_passed)) {
        i++;
    }
    if (i == groups->count) {
        groups->groups = memory_reserve(groups->groups, &groups->capacity, i + 1, sizeof fresh);
        groups->groups[groups->count++] = fresh;
    }
    Group *group = &groups->groups[i];
    group->count++;
    for (Feature feature = 0; feature < FEATURES; feature++) {
        group->with_feature[feature] += (place->features & SET_OF(feature)) != 0;
    }
    group->varying_controls |= group->controls ^ place->controls;
    return group;
}

/* A group can mix two causes, and then the rarer should not hide the other's feature. */
static void append_features(Text *text, const Group *group)
{
    const char *separator = " in ";
    for (Feature feature = 0; feature < FEATURES; feature++) {
        const uint64_t with = group->with_feature[feature];
        const bool typical =
            group->count >= ENOUGH_TO_GENERALISE && 100 * with >= TYPICAL_PERCENT * group->count;
        if (typical || (group->unit & SET_OF(feature))) {
            text_printf(text, "%s%s%s", separator, with < group->count ? "mostly " : "",
                        feature_name(feature));
            separator = " + ";
        }
    }
}

static void append_common_fields(Text *text, const Group *group)
{
    const char *separator = "\n    all with ";
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        const uint32_t bits = fields[i].bits;
        const uint32_t lowest_bit = bits & -bits;
        if ((fields[i].units & group->unit) != 0 && (bits & group->varying_controls) == 0) {
            const uint32_t value = (group->controls & bits) / lowest_bit;
            text_printf(text, bits / lowest_bit > 0xf ? "%s%s = $%02x" : "%s%s = %u", separator,
                        fields[i].name, value);
            separator = ", ";
        }
    }
}

/* Wrong results come before wrong timing, and common failures before rare ones. */
static int compare_groups(const void *left_group, const void *right_group)
{
    const Group *left = left_group;
    const Group *right = right_group;
    if (left->levels_passed != right->levels_passed) {
        return left->levels_passed < right->levels_passed ? -1 : 1;
    }
    return (left->count < right->count) - (left->count > right->count);
}

void groups_append(Text *text, Groups *groups)
{
    qsort(groups->groups, groups->count, sizeof(Group), compare_groups);
    text_append(text, "Failures, grouped:\n");
    for (size_t i = 0; i < groups->count; i++) {
        const Group *group = &groups->groups[i];
        text_append(text, "  ");
        summary_append_count(text, group->count, "case");
        text_printf(text, ": %s", failure_kind_name(group->kind));
        append_features(text, group);
        text_printf(text, ", from level %s up", level_name(group->levels_passed));
        if (group->count >= ENOUGH_TO_GENERALISE) {
            append_common_fields(text, group);
        }
        text_printf(text, "\n    example: %s\n", text_string(&group->example));
    }
}

void groups_free(Groups *groups)
{
    for (size_t i = 0; i < groups->count; i++) {
        text_free(&groups->groups[i].example);
    }
    free(groups->groups);
    *groups = (Groups){0};
}
