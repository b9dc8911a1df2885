#include "run/ledger.h"

#include <inttypes.h>

#include "util/clock.h"
#include "util/interrupt.h"
#include "run/summary.h"
#include "run/evidence.h"

enum {
    FIRST_FAILURES_SAVED = 3, /* and the first of each group */
    MOST_FAILURES_SAVED = 24,
    MOST_FAILURES_PRINTED = 20,
};

/* In seconds. Once the run's share is spent, each further failure still gets the least. */
static const double most_shrinking = 10;
static const double least_shrinking = 0.5;
static const double shrinking_in_a_run = 20;

bool ledger_open(Ledger *ledger)
{
    const Settings *settings = ledger->settings;
    progress_start(&ledger->progress);
    return settings_allow_report(settings, settings->junit_path, &ledger->error) &&
           settings_allow_report(settings, settings->coverage_path, &ledger->error) &&
           (settings->known_path == NULL ||
            known_read(&ledger->known, settings->known_path, &ledger->error)) &&
           (settings->junit_path == NULL ||
            junit_open(&ledger->junit, settings->junit_path, settings->command, &ledger->error));
}

static void print(Ledger *ledger, const char *text)
{
    if (*text != '\0') {
        progress_hide(&ledger->progress);
        fputs(text, stdout);
    }
}

static void save_evidence(Ledger *ledger, const CaseResult *result, const Source *source,
                          uint64_t index, Text *stem, Text *report)
{
    const double start = clock_seconds();
    const double left = shrinking_in_a_run - ledger->shrinking_seconds;
    Case room = {0};
    const Case *test =
        source->load(source->context, index, result->verdict.failure.place.step, &room);
    source_append_stem(stem, source, index, test, ledger->settings);
    const Evidence evidence = {
        .settings = ledger->settings,
        .test = test,
        .verdict = &result->verdict,
        .stem = text_string(stem),
        .shrink_seconds = left > most_shrinking    ? most_shrinking
                          : left > least_shrinking ? left
                                                   : least_shrinking,
    };
    evidence_save(&evidence, report, &ledger->error);
    case_free(&room);
    ledger->saved++;
    ledger->shrinking_seconds += clock_seconds() - start;
}

static void add_failure(Ledger *ledger, const CaseResult *result, const Source *source,
                        uint64_t index)
{
    Group *group = groups_add(&ledger->groups, &result->verdict);
    const bool saves = !ledger->settings->fail_fast && ledger->saved < MOST_FAILURES_SAVED &&
                       (ledger->failed < FIRST_FAILURES_SAVED || group->count == 1);
    ledger->failed++;

    Text details = {0};
    Text stem = {0};
    text_append(&details, "FAIL ");
    verdict_append_failure(&details, result->file, result->name, &result->verdict.failure);
    text_append(&details, "\n");
    if (saves || ledger->printed < MOST_FAILURES_PRINTED) {
        ledger->printed++;
        print(ledger, text_string(&details));
    }
    if (saves) {
        const size_t printed = details.len;
        save_evidence(ledger, result, source, index, &stem, &details);
        print(ledger, &details.str[printed]);
        fflush(stdout);
    }
    if (group->count == 1) {
        text_append_printable(&group->example, saves ? text_string(&stem) : result->name);
        text_append(&group->example, saves ? ".blit" : "");
    }
    junit_add(&ledger->junit, result, JUNIT_FAILED, text_string(&details));
    text_free(&details);
    text_free(&stem);
}

void ledger_add(Ledger *ledger, const CaseResult *result, const char *output, const Source *source,
                uint64_t index)
{
    const Verdict *verdict = &result->verdict;
    if (ledger->error.len > 0 || (ledger->settings->fail_fast && ledger->failed > 0)) {
        return;
    }
    print(ledger, output);
    if (verdict->failure.kind == FAILURE_OUTPUT) {
        text_append(&ledger->error, verdict->failure.message);
        ledger->failed++;
        return;
    }
    tally_add(&ledger->tally, &verdict->tally);
    card_add(&ledger->card, verdict, ledger->settings->standard.level);
    if (known_accepts(&ledger->known, result, ledger->settings->standard.level)) {
        ledger->passed++;
        ledger->accepted++;
        junit_add(&ledger->junit, result, JUNIT_SKIPPED, "a known deviation");
    } else if (verdict->failure.kind == FAILURE_NONE) {
        ledger->passed++;
        junit_add(&ledger->junit, result, JUNIT_PASSED, "");
    } else {
        add_failure(ledger, result, source, index);
    }
}

static void append_report(Ledger *ledger, Text *report)
{
    const Settings *settings = ledger->settings;
    if (ledger->failed > ledger->printed && ledger->error.len == 0) {
        text_append(report, "... and ");
        summary_append_count(report, ledger->failed - ledger->printed, "more failure");
        text_append(report, "\n");
    }
    if (settings->device_path != NULL) {
        card_append(report, &ledger->card, settings->standard.level);
    }
    if (ledger->groups.count > 0 && (ledger->failed > 1 || settings->device_path != NULL)) {
        groups_append(report, &ledger->groups);
    }
    known_append_stale(report, &ledger->known);
    summary_append(report, &ledger->tally, settings->standard.level);
    if (ledger->accepted > 0) {
        text_append(report, "  counted as passed: ");
        summary_append_count(report, ledger->accepted, "known deviation");
        text_append(report, "\n");
    }
    if (settings->coverage) {
        coverage_append_summary(report, &ledger->coverage);
    }
    if (interrupt_signal() != 0) {
        text_append(report, "Interrupted: the remaining cases were not played.\n");
    }
    text_printf(report, "%" PRIu64 " passed, %" PRIu64 " failed\n", ledger->passed, ledger->failed);
}

/* So that a report of part of a run cannot be taken for a pass. */
static void note_early_end(Ledger *ledger, const char *cause)
{
    CaseResult result = {.name = "the run as a whole"};
    snprintf(result.verdict.failure.message, sizeof result.verdict.failure.message, "%s", cause);
    junit_add(&ledger->junit, &result, JUNIT_ERROR, cause);
}

static void close_files(Ledger *ledger)
{
    Text error = {0};
    if (ledger->error.len > 0) {
        note_early_end(ledger, text_string(&ledger->error));
    } else if (interrupt_signal() != 0) {
        note_early_end(ledger, "interrupted");
    }
    const char *coverage_path = ledger->settings->coverage_path;
    if (junit_close(&ledger->junit, &error) && coverage_path != NULL && ledger->error.len == 0) {
        coverage_save(&ledger->coverage, coverage_path, &error);
    }
    if (ledger->error.len == 0) {
        text_append(&ledger->error, text_string(&error));
    }
    text_free(&error);
}

Status ledger_close(Ledger *ledger)
{
    const bool began = ledger->error.len == 0 || ledger->passed + ledger->failed > 0;
    close_files(ledger);
    progress_hide(&ledger->progress);
    Status status = ledger->failed > 0 || interrupt_signal() != 0 ? STATUS_FAILED : STATUS_PASSED;
    if (ledger->error.len > 0) {
        fflush(stdout);
        fprintf(stderr, "blitsim: %s\n", text_string(&ledger->error));
        status = STATUS_ERROR;
    }
    if (began) {
        Text report = {0};
        append_report(ledger, &report);
        print(ledger, text_string(&report));
        text_free(&report);
    }
    groups_free(&ledger->groups);
    known_free(&ledger->known);
    text_free(&ledger->error);
    return status;
}
