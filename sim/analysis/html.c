/* The coverage as a web page: an index of the groups, then each group as a grid. */
#include <inttypes.h>

#include "util/files.h"
#include "analysis/coverage.h"
#include "analysis/plan.h"
#include "util/text.h"

enum {
    HOLES_LISTED = 12,
    FEW_HITS = 10,
};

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

static void append_index(Text *page, const Coverage *coverage)
{
    text_append(page, "<table>\n<tr><th>Group<th>Hit<th>Purpose\n");
    for (const Group *group = plan_groups; group->name != NULL; group++) {
        const size_t hit = group_points_hit(group, coverage);
        text_printf(page, "<tr><td><a href=\"#%s\">%s</a><td class=\"%s\">%zu of %zu<td>%s\n",
                    group->name, group->name, hit == group->points ? "hit" : "hole", hit,
                    group->points, group->purpose);
    }
    text_append(page, "</table>\n");
}

static void append_holes(Text *page, const Group *group, const uint64_t *counts)
{
    size_t holes = 0;
    for (size_t point = 0; point < group->points; point++) {
        if (counts[point] == 0 && ++holes <= HOLES_LISTED) {
            text_append(page, holes == 1 ? "<ul>\n<li>Never hit: " : "<li>Never hit: ");
            group_append_point(page, group, point, group_axis_count(group));
            text_append(page, "\n");
        }
    }
    if (holes > HOLES_LISTED) {
        text_printf(page, "<li>and %zu more\n", holes - HOLES_LISTED);
    }
    text_append(page, holes > 0 ? "</ul>\n" : "");
}

/* The last axis runs across, and the others down. */
static void append_grid(Text *page, const Group *group, const uint64_t *counts)
{
    const size_t row_axes = group_axis_count(group) - 1;
    const Axis *across = group->axes[row_axes];
    text_printf(page, "<table>\n<tr><th>%s", across->name);
    for (size_t column = 0; column < across->count; column++) {
        text_append(page, "<th>");
        axis_append_label(page, across, column);
    }
    for (size_t first = 0; first < group->points; first += across->count) {
        text_append(page, "\n<tr><th>");
        group_append_point(page, group, first, row_axes);
        for (size_t column = 0; column < across->count; column++) {
            const uint64_t count = counts[first + column];
            const char *look = count == 0 ? "hole" : count < FEW_HITS ? "few" : "hit";
            text_printf(page, "<td class=\"%s\">%" PRIu64, look, count);
        }
    }
    text_append(page, "\n</table>\n");
}

bool coverage_save_html(const Coverage *coverage, const char *path, Text *error)
{
    Text page = {0};
    text_printf(&page, "%s<pre>", page_start);
    coverage_append_summary(&page, coverage);
    text_append(&page, "</pre>\n");
    append_index(&page, coverage);
    for (const Group *group = plan_groups; group->name != NULL; group++) {
        text_printf(&page, "<h2 id=\"%s\">%s</h2>\n<p>%s.</p>\n", group->name, group->name,
                    group->purpose);
        append_holes(&page, group, group_counters(group, coverage));
        append_grid(&page, group, group_counters(group, coverage));
    }
    text_append(&page, "</html>\n");
    const bool saved = files_write(path, &page, error);
    text_free(&page);
    return saved;
}
