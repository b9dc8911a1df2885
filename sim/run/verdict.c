#include "run/verdict.h"

#include <inttypes.h>

void verdict_append_failure(Text *text, const char *file, const char *name, const Failure *failure)
{
    if (file != NULL) {
        text_append_printable(text, file);
        text_printf(text, ":%u: ", failure->place.line);
    }
    text_append(text, "case ");
    text_append_printable(text, name);
    if (failure->kind != FAILURE_OFFSET) {
        text_printf(text, ", cycle %" PRIu64, failure->place.cycle);
    }
    text_append(text, ": ");
    text_append_printable(text, failure->message);
}
