#include "run/report.h"

#include <inttypes.h>
#include <string.h>

#include "util/files.h"
#include "util/resources.h"

enum {
    HEAD_BYTES = 512, /* kept free for the totals, which are known last */
};

const char junit_form[] = "<\\?xml[^>]*>\\s*<testsuites name=\"(run|fuzz|demo|exec|prove)\""
                          ".*</testsuites>\\s*\\z";

static const char tail[] = "  </testsuite>\n</testsuites>\n";
static const CaseResult whole_run = {.name = "the run as a whole"};

struct Junit {
    const char *suite;
    FILE *spool; /* so that memory does not grow with the run */
    GHashTable *names;
    GString *stored; /* where the conformance cases are installed, which is left out */
    uint64_t counts[JUNIT_STATES];
    double seconds;
};

static void append_text(GString *xml, const Junit *junit, const char *string)
{
    g_autoptr(GString) text = g_string_new(string);
    if (junit->stored != NULL && junit->stored->len > 0) {
        g_string_replace(text, junit->stored->str, "conformance", 0);
    }
    append_markup(xml, text->str, "<>&\"\n");
}

static void append_case(GString *xml, Junit *junit, const CaseResult *result, JunitState state,
                        const char *message, const char *details)
{
    static const char *const elements[JUNIT_STATES] = {NULL, "failure", "skipped", "error"};
    g_string_append(xml, "    <testcase classname=\"");
    append_text(xml, junit, result->file != NULL ? result->file : junit->suite);
    g_string_append(xml, "\" name=\"");
    append_text(xml, junit, result->name);
    g_string_append_printf(xml, "\" time=\"%.3f\"", result->seconds);
    if (state == JUNIT_PASSED) {
        g_string_append(xml, "/>\n");
    } else {
        g_string_append_printf(xml, ">\n      <%s message=\"", elements[state]);
        append_text(xml, junit, message);
        g_string_append(xml, "\">");
        append_text(xml, junit, details);
        g_string_append_printf(xml, "</%s>\n    </testcase>\n", elements[state]);
    }
    junit->counts[state]++;
    junit->seconds += result->seconds;
}

static GString *make_head(const Junit *junit)
{
    const uint64_t *counts = junit->counts;
    g_autofree char *totals = g_strdup_printf(
        "name=\"%s\" tests=\"%" PRIu64 "\" failures=\"%" PRIu64 "\" errors=\"%" PRIu64
        "\" skipped=\"%" PRIu64 "\" time=\"%.3f\"",
        junit->suite,
        counts[JUNIT_PASSED] + counts[JUNIT_FAILED] + counts[JUNIT_SKIPPED] + counts[JUNIT_ERROR],
        counts[JUNIT_FAILED], counts[JUNIT_ERROR], counts[JUNIT_SKIPPED], junit->seconds);
    GString *head = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    g_string_append_printf(head, "<testsuites %s>\n  <testsuite %s>", totals, totals);
    return head;
}

Junit *junit_open(const char *suite, GString *error)
{
    FILE *spool = tmpfile();
    if (spool == NULL) {
        files_fail("make", "a temporary file for the JUnit report", error);
        return NULL;
    }
    g_autoptr(GString) ignored = g_string_new(NULL);
    Junit *junit = g_new(Junit, 1);
    *junit = (Junit){.suite = suite,
                     .spool = spool,
                     .names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                     .stored = g_string_new(NULL)};
    if (!resources_find(CONFORMANCE_FOLDER, junit->stored, ignored)) {
        g_string_truncate(junit->stored, 0);
    }
    fprintf(spool, "%*s\n", HEAD_BYTES, "");
    return junit;
}

/* Some viewers show only the first of two cases with one name. Generated names never repeat. */
static char *make_unique(Junit *junit, const CaseResult *result)
{
    char *name = g_strdup(result->name);
    if (result->file == NULL) {
        return name;
    }
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(junit->names, name));
    while (g_hash_table_contains(junit->names, name)) {
        g_free(name);
        name = g_strdup_printf("%s (%u)", result->name, ++count);
    }
    g_hash_table_insert(junit->names, g_strdup(name), GUINT_TO_POINTER(1));
    g_hash_table_insert(junit->names, g_strdup(result->name), GUINT_TO_POINTER(MAX(count, 1)));
    return name;
}

void junit_add(Junit *junit, const CaseResult *result, JunitState state, const char *message,
               const char *details)
{
    g_autoptr(GString) xml = g_string_new(NULL);
    g_autofree char *name = make_unique(junit, result);
    const CaseResult named = {.name = name, .file = result->file, .seconds = result->seconds};
    append_case(xml, junit, &named, state, message, details);
    fputs(xml->str, junit->spool);
}

bool junit_close(Junit *junit, const char *path, const char *problem, GString *error)
{
    if (problem != NULL) {
        junit_add(junit, &whole_run, JUNIT_ERROR, problem, problem);
    }
    g_autoptr(GString) head = make_head(junit);
    FILE *spool = junit->spool;
    const bool spooled = fputs(tail, spool) >= 0 && fseek(spool, 0, SEEK_SET) == 0 &&
                         fputs(head->str, spool) >= 0 && fflush(spool) == 0 && ferror(spool) == 0;
    g_autoptr(GMappedFile) map =
        spooled ? g_mapped_file_new_from_fd(fileno(spool), false, NULL) : NULL;
    const bool written = map == NULL
                             ? files_fail("write", "a temporary file for the JUnit report", error)
                             : files_write(path,
                                           &(GString){.str = g_mapped_file_get_contents(map),
                                                      .len = g_mapped_file_get_length(map)},
                                           error);
    fclose(spool);
    g_hash_table_unref(junit->names);
    g_string_free(junit->stored, true);
    g_free(junit);
    return written;
}

bool junit_write_problem(const char *path, const char *suite, const char *problem, GString *error)
{
    Junit junit = {.suite = suite};
    g_autoptr(GString) body = g_string_new(NULL);
    append_case(body, &junit, &whole_run, JUNIT_ERROR, problem, problem);
    g_autoptr(GString) xml = make_head(&junit);
    g_string_append_printf(xml, "\n%s%s", body->str, tail);
    return files_write(path, xml, error);
}
