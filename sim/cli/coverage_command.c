/* blitsim coverage: merges the functional coverage of several runs, and fails on a hole. */
#include "cli/cli.h"

#include <stdio.h>

#include "analysis/coverage.h"
#include "util/files.h"

#define PAGE_FORM "<!DOCTYPE html>.{0,200}<title>blitsim functional coverage</title>"

Status command_coverage(Options *options, GString *error)
{
    Coverage *coverage = &(Coverage){0};
    char **paths = (char **)options->operands->pdata;
    if (options->operands->len == 0) {
        g_string_append(error, "give the files that `blitsim fuzz --coverage` saved");
        return STATUS_ERROR;
    }
    for (guint i = 0; i < options->operands->len; i++) {
        if (!coverage_load(coverage, paths[i], error)) {
            return STATUS_ERROR;
        }
    }
    const char *page = options->html_path;
    if (page != NULL &&
        !(files_claim(page, PAGE_FORM, error) && coverage_save_html(coverage, page, error))) {
        return STATUS_ERROR;
    }
    g_autoptr(GString) summary = g_string_new(NULL);
    coverage_append_summary(summary, coverage);
    fputs(summary->str, stdout);
    return coverage_complete(coverage) ? STATUS_PASSED : STATUS_FAILED;
}
