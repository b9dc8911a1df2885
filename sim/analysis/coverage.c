/* Adding coverage up, and its file: a version, then "GROUP AXIS=VALUE... COUNT" for each point. */
#include "analysis/coverage.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "util/files.h"
#include "analysis/plan.h"
#include "util/text.h"

#define FILE_HEADER "blitsim functional coverage, version 1\n"

enum {
    LONGEST_LINE = 200
};

void coverage_merge(Coverage *into, const Coverage *coverage)
{
    for (const Group *group = plan_groups; group->name != NULL; group++) {
        uint64_t *sums = group_writable_counters(group, into);
        const uint64_t *counts = group_counters(group, coverage);
        for (size_t i = 0; i < group->points; i++) {
            sums[i] = counts[i] > UINT64_MAX - sums[i] ? UINT64_MAX : sums[i] + counts[i];
        }
    }
}

bool coverage_complete(const Coverage *coverage)
{
    for (const Group *group = plan_groups; group->name != NULL; group++) {
        if (group_points_hit(group, coverage) < group->points) {
            return false;
        }
    }
    return true;
}

void coverage_append_summary(Text *text, const Coverage *coverage)
{
    enum {
        GROUPS_NAMED = 5
    };
    size_t points = 0, hit = 0, open_groups = 0;
    Text holes = {0};
    for (const Group *group = plan_groups; group->name != NULL; group++) {
        const size_t group_hit = group_points_hit(group, coverage);
        points += group->points;
        hit += group_hit;
        if (group_hit < group->points && ++open_groups <= GROUPS_NAMED) {
            text_printf(&holes, "%s %s (%zu)", open_groups == 1 ? "  holes in" : ",", group->name,
                        group->points - group_hit);
        }
    }
    if (open_groups > GROUPS_NAMED) {
        text_printf(&holes, " and %zu more", open_groups - GROUPS_NAMED);
    }
    /* Rounded down, so that only all of them make 100%. */
    const size_t per_mille = hit * 1000 / (sizeof *coverage / sizeof(uint64_t));
    text_printf(text, "functional coverage: %zu of %zu points (%zu.%zu%%)\n%s%s", hit, points,
                per_mille / 10, per_mille % 10, text_string(&holes), open_groups > 0 ? "\n" : "");
    text_free(&holes);
}

static void append_name(Text *text, const Group *group, size_t point)
{
    text_printf(text, "%s ", group->name);
    group_append_point(text, group, point, group_axis_count(group));
    text_append(text, " ");
}

bool coverage_save(const Coverage *coverage, const char *path, Text *error)
{
    Text text = {0};
    text_append(&text, FILE_HEADER);
    for (const Group *group = plan_groups; group->name != NULL; group++) {
        for (size_t point = 0; point < group->points; point++) {
            append_name(&text, group, point);
            text_printf(&text, "%" PRIu64 "\n", group_counters(group, coverage)[point]);
        }
    }
    const bool saved = files_write(path, &text, error);
    text_free(&text);
    return saved;
}

typedef struct {
    FILE *file;
    char line[LONGEST_LINE];
    size_t line_number;
    Text wanted; /* what that line should have held */
} Loader;

static bool next_line(Loader *loader)
{
    loader->line_number++;
    text_clear(&loader->wanted);
    loader->line[0] = '\0';
    return fgets(loader->line, sizeof loader->line, loader->file) != NULL;
}

static bool load_point(Loader *loader, const Group *group, size_t point, uint64_t *count)
{
    next_line(loader);
    append_name(&loader->wanted, group, point);
    const size_t length = loader->wanted.len;
    const bool named = strncmp(loader->line, text_string(&loader->wanted), length) == 0;
    text_append(&loader->wanted, "and a count");
    if (!named || !isdigit((unsigned char)loader->line[length])) {
        return false;
    }
    char *end;
    errno = 0;
    *count = strtoull(&loader->line[length], &end, 10);
    return errno == 0 && *end == '\n';
}

static bool load_all(Loader *loader, Coverage *coverage)
{
    if (!next_line(loader) || strcmp(loader->line, FILE_HEADER) != 0) {
        text_append(&loader->wanted, "coverage saved by this version of blitsim");
        return false;
    }
    for (const Group *group = plan_groups; group->name != NULL; group++) {
        for (size_t point = 0; point < group->points; point++) {
            if (!load_point(loader, group, point,
                            &group_writable_counters(group, coverage)[point])) {
                return false;
            }
        }
    }
    const bool more = next_line(loader);
    text_append(&loader->wanted, "the end of the file");
    return !more;
}

bool coverage_load(Coverage *into, const char *path, Text *error)
{
    Loader loader = {.file = fopen(path, "r")};
    if (loader.file == NULL) {
        return files_fail("read", path, error);
    }
    Coverage coverage = {0};
    const bool loaded = load_all(&loader, &coverage);
    if (loaded) {
        coverage_merge(into, &coverage);
    } else if (ferror(loader.file)) {
        files_fail("read", path, error);
    } else {
        text_append_printable(error, path);
        text_printf(error, ":%zu: expected %s", loader.line_number, text_string(&loader.wanted));
    }
    fclose(loader.file);
    text_free(&loader.wanted);
    return loaded;
}
