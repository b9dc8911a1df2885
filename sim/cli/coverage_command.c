/* blitsim coverage: merges the functional coverage of several runs, and fails on a hole. */
#include "cli/commands.h"

#include <stdio.h>
#include <stdlib.h>

#include "util/memory.h"
#include "analysis/coverage.h"

static Status report(Coverage *coverage, const Options *options, Text *error)
{
    for (size_t i = 0; i < options->operand_count; i++) {
        if (!coverage_load(coverage, options->operands[i], error)) {
            return STATUS_ERROR;
        }
    }
    if (options->html_path != NULL && !coverage_save_html(coverage, options->html_path, error)) {
        return STATUS_ERROR;
    }
    Text summary = {0};
    coverage_append_summary(&summary, coverage);
    fputs(text_string(&summary), stdout);
    text_free(&summary);
    return coverage_complete(coverage) ? STATUS_PASSED : STATUS_FAILED;
}

Status command_coverage(Options *options, Text *error)
{
    if (options->operand_count == 0) {
        text_append(error, "give the files that `blitsim fuzz --coverage` saved");
        return STATUS_ERROR;
    }
    Coverage *coverage = memory_allocate(1, sizeof *coverage);
    const Status status = report(coverage, options, error);
    free(coverage);
    return status;
}
