#include "run/junit.h"

#include <inttypes.h>

#include "util/files.h"

bool junit_open(Junit *junit, const char *path, const char *suite, Text *error)
{
    FILE *cases = tmpfile();
    if (cases == NULL) {
        return files_fail("make", "a temporary file", error);
    }
    FILE *file = files_create(path, error);
    if (file == NULL) {
        fclose(cases);
        return false;
    }
    *junit = (Junit){.path = path, .suite = suite, .file = file, .cases = cases};
    return true;
}

static void append_attribute(Text *text, const char *name, const char *value)
{
    text_printf(text, " %s=\"", name);
    text_append_xml(text, value);
    text_append(text, "\"");
}

void junit_add(Junit *junit, const CaseResult *result, JunitState state, const char *details)
{
    static const char *const elements[JUNIT_STATES] = {NULL, "failure", "skipped", "error"};
    if (junit->file == NULL) {
        return;
    }
    Text *line = &junit->line;
    text_clear(line);
    text_append(line, "    <testcase");
    append_attribute(line, "classname", result->file != NULL ? result->file : junit->suite);
    append_attribute(line, "name", result->name);
    text_printf(line, " time=\"%.3f\"", result->seconds);
    if (state == JUNIT_PASSED) {
        text_append(line, "/>\n");
    } else {
        text_printf(line, ">\n      <%s", elements[state]);
        append_attribute(line, "message", result->verdict.failure.message);
        text_append(line, ">");
        text_append_xml(line, details);
        text_printf(line, "</%s>\n    </testcase>\n", elements[state]);
    }
    fputs(text_string(line), junit->cases);
    junit->counts[state]++;
    junit->seconds += result->seconds;
}

static void write_totals(const Junit *junit, const char *opening)
{
    const uint64_t *counts = junit->counts;
    fprintf(junit->file,
            "%s name=\"%s\" tests=\"%" PRIu64 "\" failures=\"%" PRIu64 "\" errors=\"%" PRIu64
            "\" skipped=\"%" PRIu64 "\" time=\"%.3f\">\n",
            opening, junit->suite,
            counts[JUNIT_PASSED] + counts[JUNIT_FAILED] + counts[JUNIT_SKIPPED] +
                counts[JUNIT_ERROR],
            counts[JUNIT_FAILED], counts[JUNIT_ERROR], counts[JUNIT_SKIPPED], junit->seconds);
}

static bool copy_cases(const Junit *junit, Text *error)
{
    char block[BUFSIZ];
    if (ferror(junit->cases) == 0 && fseek(junit->cases, 0, SEEK_SET) == 0) {
        for (size_t length; (length = fread(block, 1, sizeof block, junit->cases)) > 0;) {
            fwrite(block, 1, length, junit->file);
        }
    }
    return (feof(junit->cases) && ferror(junit->cases) == 0) ||
           files_fail("write", "a temporary file for the JUnit report", error);
}

bool junit_close(Junit *junit, Text *error)
{
    if (junit->file == NULL) {
        return true;
    }
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n", junit->file);
    write_totals(junit, "<testsuites");
    write_totals(junit, "  <testsuite");
    const bool copied = copy_cases(junit, error);
    fputs("  </testsuite>\n</testsuites>\n", junit->file);
    const bool closed = files_close(junit->file, junit->path, error);
    fclose(junit->cases);
    text_free(&junit->line);
    *junit = (Junit){0};
    return copied && closed;
}
