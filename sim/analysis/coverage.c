/* Adding coverage up, its web page, and its file: a version, then "GROUP AXIS=VALUE... COUNT" for
 * each point. */
#include "analysis/coverage.h"

#include <inttypes.h>
#include <string.h>

#include "analysis/plan.h"
#include "util/files.h"
#include "util/strings.h"

#define FILE_HEADER "blitsim functional coverage, version "

enum {
    MAX_COVERAGE_BYTES = 8 << 20, /* a file takes under 300 KiB */
    GROUPS_NAMED = 5,             /* in the summary */
    HOLES_LISTED = 12,            /* of a group, on the page */
    FEW_HITS = 10,
};

static int version_of(const Coverage *coverage)
{
    return coverage->versions != 0 ? g_bit_nth_msf(coverage->versions, -1) : PLAN_VERSION;
}

void coverage_merge(Coverage *into, const Coverage *coverage)
{
    into->versions |= coverage->versions;
    FOR_EACH_GROUP(group, version_of(coverage))
    {
        uint64_t *sums = group_writable_counters(group, into);
        const uint64_t *counts = group_counters(group, coverage);
        for (size_t i = 0; i < group->points; i++) {
            sums[i] = counts[i] > UINT64_MAX - sums[i] ? UINT64_MAX : sums[i] + counts[i];
        }
    }
}

bool coverage_complete(const Coverage *coverage)
{
    FOR_EACH_GROUP(group, version_of(coverage))
    {
        if (group_points_hit(group, coverage) < group->points) {
            return false;
        }
    }
    return true;
}

void coverage_append_summary(GString *text, const Coverage *coverage)
{
    size_t points = 0, hit = 0, open_groups = 0;
    g_autoptr(GString) holes = g_string_new(NULL);
    FOR_EACH_GROUP(group, version_of(coverage))
    {
        const size_t group_hit = group_points_hit(group, coverage);
        points += group->points;
        hit += group_hit;
        if (group_hit < group->points && ++open_groups <= GROUPS_NAMED) {
            g_string_append_printf(holes, "%s %s (%zu)", open_groups == 1 ? "  holes in" : ",",
                                   group->name, group->points - group_hit);
        }
    }
    if (open_groups > GROUPS_NAMED) {
        g_string_append_printf(holes, " and %zu more", open_groups - GROUPS_NAMED);
    }
    /* Rounded down, so that only all of them make 100%. */
    const size_t per_mille = hit * 1000 / MAX(points, 1);
    g_string_append_printf(text, "functional coverage: %zu of %zu points (%zu.%zu%%)\n%s%s", hit,
                           points, per_mille / 10, per_mille % 10, holes->str,
                           open_groups > 0 ? "\n" : "");
    if ((coverage->versions & SET_OF(1)) != 0) {
        g_string_append(text, "  files of version 1 also count hits that were not checked\n");
    }
}

static void append_name(GString *text, const Group *group, size_t point)
{
    g_string_append_printf(text, "%s ", group->name);
    group_append_point(text, group, point, group_axis_count(group));
    g_string_append(text, " ");
}

bool coverage_save(const Coverage *coverage, const char *path, GString *error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_append_printf(text, FILE_HEADER "%d\n", version_of(coverage));
    FOR_EACH_GROUP(group, version_of(coverage))
    {
        for (size_t point = 0; point < group->points; point++) {
            append_name(text, group, point);
            g_string_append_printf(text, "%" PRIu64 "\n", group_counters(group, coverage)[point]);
        }
    }
    return files_write(path, text, error);
}

typedef struct {
    char *rest, *end; /* of the file's text */
    const char *line; /* without the space at its end */
    size_t line_number;
    GString *wanted; /* what that line should have held */
} Loader;

/* Skips blank lines. */
static bool next_line(Loader *loader)
{
    do {
        loader->line_number++;
        if (loader->rest >= loader->end) {
            loader->line = "";
            return false;
        }
        char *newline = memchr(loader->rest, '\n', (size_t)(loader->end - loader->rest));
        char *line_end = newline != NULL ? newline : loader->end;
        *line_end = '\0';
        loader->line = g_strchomp(loader->rest);
        loader->rest = line_end + 1;
    } while (*loader->line == '\0');
    return true;
}

static bool load_number(Loader *loader, const char *line, uint64_t max, uint64_t *number)
{
    guint64 value = 0;
    const bool loaded =
        g_str_has_prefix(line, loader->wanted->str) &&
        g_ascii_string_to_unsigned(line + loader->wanted->len, 10, 0, max, &value, NULL);
    *number = value;
    return loaded;
}

static bool load_all(Loader *loader, Coverage *coverage)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    uint64_t version;
    next_line(loader);
    g_string_assign(loader->wanted, FILE_HEADER);
    const size_t skip =
        g_str_has_prefix(loader->line, byte_order_mark) ? strlen(byte_order_mark) : 0;
    if (!load_number(loader, loader->line + skip, PLAN_VERSION, &version) || version == 0) {
        g_string_assign(loader->wanted, "coverage saved by this or an earlier version of blitsim");
        return false;
    }
    coverage->versions = SET_OF(version);
    FOR_EACH_GROUP(group, (int)version)
    {
        for (size_t point = 0; point < group->points; point++) {
            next_line(loader);
            append_name(g_string_truncate(loader->wanted, 0), group, point);
            if (!load_number(loader, loader->line, UINT64_MAX,
                             &group_writable_counters(group, coverage)[point])) {
                g_string_append(loader->wanted, "and a count");
                return false;
            }
        }
    }
    g_string_assign(loader->wanted, "the end of the file");
    return !next_line(loader);
}

bool coverage_load(Coverage *into, const char *path, GString *error)
{
    g_autoptr(GString) wanted = g_string_new(NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    if (!files_read_up_to(path, MAX_COVERAGE_BYTES, text, error)) {
        return false;
    }
    Coverage coverage = {0};
    Loader loader = {.rest = text->str, .end = text->str + text->len, .wanted = wanted};
    if (!load_all(&loader, &coverage)) {
        append_printable(error, path);
        g_string_append_printf(error, ":%zu: expected %s", loader.line_number, wanted->str);
        return false;
    }
    coverage_merge(into, &coverage);
    return true;
}

static const char page_start[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<title>blitsim functional coverage</title>\n<style>\n"
    "body { font: 14px sans-serif; margin: 2em }\n"
    "table { border-collapse: collapse }\n"
    "th, td { border: 1px solid #ccc; padding: 2px 8px; text-align: left; white-space: nowrap }\n"
    "th { background: #f3f3f3; font-weight: normal }\n"
    ".hit, .few, .hole { text-align: right }\n"
    ".hit { background: #d9f2d9 }\n.few { background: #fff1bf }\n"
    ".hole { background: #c62828; color: white }\n"
    "</style>\n<h1>Functional coverage</h1>\n";

static void append_index(GString *page, const Coverage *coverage)
{
    g_string_append(page, "<table>\n<tr><th>Group<th>Hit<th>Purpose\n");
    FOR_EACH_GROUP(group, version_of(coverage))
    {
        const size_t hit = group_points_hit(group, coverage);
        g_string_append_printf(
            page, "<tr><td><a href=\"#%s\">%s</a><td class=\"%s\">%zu of %zu<td>%s\n", group->name,
            group->name, hit == group->points ? "hit" : "hole", hit, group->points, group->purpose);
    }
    g_string_append(page, "</table>\n");
}

static void append_holes(GString *page, const Group *group, const uint64_t *counts)
{
    size_t holes = 0;
    for (size_t point = 0; point < group->points; point++) {
        if (counts[point] == 0 && ++holes <= HOLES_LISTED) {
            g_string_append(page, holes == 1 ? "<ul>\n<li>Never hit: " : "<li>Never hit: ");
            group_append_point(page, group, point, group_axis_count(group));
            g_string_append(page, "\n");
        }
    }
    if (holes > HOLES_LISTED) {
        g_string_append_printf(page, "<li>and %zu more\n", holes - HOLES_LISTED);
    }
    g_string_append(page, holes > 0 ? "</ul>\n" : "");
}

/* The last axis runs across, and the others down. */
static void append_grid(GString *page, const Group *group, const uint64_t *counts)
{
    const size_t row_axes = group_axis_count(group) - 1;
    const Axis *across = group->axes[row_axes];
    g_string_append_printf(page, "<table>\n<tr><th>%s", across->name);
    for (size_t column = 0; column < across->count; column++) {
        g_string_append(page, "<th>");
        axis_append_label(page, across, column);
    }
    for (size_t first = 0; first < group->points; first += across->count) {
        g_string_append(page, "\n<tr><th>");
        group_append_point(page, group, first, row_axes);
        for (size_t column = 0; column < across->count; column++) {
            const uint64_t count = counts[first + column];
            const char *look = count == 0 ? "hole" : count < FEW_HITS ? "few" : "hit";
            g_string_append_printf(page, "<td class=\"%s\">%" PRIu64, look, count);
        }
    }
    g_string_append(page, "\n</table>\n");
}

bool coverage_save_html(const Coverage *coverage, const char *path, GString *error)
{
    g_autoptr(GString) page = g_string_new(NULL);
    g_string_append_printf(page, "%s<pre>", page_start);
    coverage_append_summary(page, coverage);
    g_string_append(page, "</pre>\n");
    append_index(page, coverage);
    FOR_EACH_GROUP(group, version_of(coverage))
    {
        g_string_append_printf(page, "<h2 id=\"%s\">%s</h2>\n<p>%s.</p>\n", group->name,
                               group->name, group->purpose);
        append_holes(page, group, group_counters(group, coverage));
        append_grid(page, group, group_counters(group, coverage));
    }
    g_string_append(page, "</html>\n");
    return files_write(path, page, error);
}
