#include "run/report.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "run/artifacts.h"
#include "run/causes.h"
#include "run/known.h"
#include "util/child.h"
#include "util/clock.h"
#include "util/files.h"

enum {
    FIRST_FAILURES_SAVED = 3,  /* the rest are left to their causes */
    MAX_FAILURES_PRINTED = 20, /* of those that have none */
    BAR_WIDTH = 30,
};

/* Each form takes in the whole file, so that a text which only begins like a report is not
 * replaced. The summaries of earlier releases have no end mark. */
#define SUMMARY_END "\n<!-- end of blitsim's summary -->\n"
#define SUMMARY_FORM                                                                               \
    "## blitsim [a-z]+: [^\\n]*\\n(?:(?>.*?" SUMMARY_END ")|\\n(?>### .*?</pre>\\n)?)\\z"
#define COVERAGE_FORM "blitsim functional coverage, version \\d+\\n.* \\d+\\n\\z"
#define LCOV_FORM     "TN:\\nSF:.*\\nend_of_record\\n\\z"

/* Whether these files have been claimed, and hold no more than that the run has not ended. */
static bool junit_is_pending, summary_is_pending;

struct Report {
    const Settings *settings;
    GString *error;
    Known *known;
    Baseline *baseline; /* or NULL */
    GString *new_baseline;
    Junit *junit; /* or NULL */
    Causes *causes;
    Totals totals;
    bool could_fail;  /* something of a unit under test */
    bool could_hang;  /* a blit that is not compared must still end, and keep the bus's rules */
    bool has_changes; /* that a new baseline would accept */
    uint64_t printed;
    double start, next_progress;
    bool bar_showing;
};

/* ---- Files that are never stale ---- */

bool run_write_summary(const Settings *settings, const char *headline, const char *body,
                       GString *error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "## blitsim %s: ", settings->command);
    append_markup(text, headline, MARKDOWN_SPECIALS);
    g_string_append_printf(text, "\n\n%s", body);
    g_string_replace(text, SUMMARY_END, "", 0); /* a proof's summary may quote a run's */
    return files_write(settings->summary_path, g_string_append(text, SUMMARY_END), error);
}

static bool claim(const char *path, const char *form, GString *error)
{
    g_autoptr(GString) later = g_string_new(NULL);
    return path != NULL && files_claim(path, form, error->len == 0 ? error : later);
}

bool run_claim_reports(const Settings *settings, GString *error)
{
    static const char news[] = "the run has not ended";
    junit_is_pending = claim(settings->junit_path, junit_form, error);
    summary_is_pending = claim(settings->summary_path, SUMMARY_FORM, error);
    claim(settings->new_baseline_path, baseline_form, error);
    claim(settings->coverage_path, COVERAGE_FORM, error);
    claim(settings->lcov_path, LCOV_FORM, error);
    return error->len == 0 &&
           (!junit_is_pending || files_is_stream(settings->junit_path) ||
            junit_write_problem(settings->junit_path, settings->command, news, error)) &&
           (!summary_is_pending || files_is_stream(settings->summary_path) ||
            run_write_summary(settings, news, "", error));
}

void run_abandon_reports(const Settings *settings, const char *cause)
{
    g_autoptr(GString) ignored = g_string_new(NULL);
    if (junit_is_pending &&
        !junit_write_problem(settings->junit_path, settings->command, cause, ignored)) {
        files_remove(
            settings->junit_path); /* on a full disk, no report is better than an old one */
    }
    if (summary_is_pending) {
        run_write_summary(settings, cause, "", ignored);
    }
}

/* ---- As the cases end ---- */

static void free_report(Report *report)
{
    g_clear_pointer(&report->known, known_free);
    g_clear_pointer(&report->baseline, baseline_free);
    g_string_free(report->new_baseline, true);
    causes_free(report->causes);
    g_free(report);
}

Report *report_open(const Settings *settings, GString *error)
{
    Report *report = g_new0(Report, 1);
    report->settings = settings;
    report->error = error;
    report->causes = causes_new(settings, error);
    report->new_baseline = g_string_new(NULL);
    report->start = report->next_progress = clock_seconds();
    report->known = known_read(settings->known_path, error);
    if (error->len == 0 && settings->baseline_path != NULL) {
        report->baseline = baseline_read(settings->baseline_path, error);
    }
    baseline_append_heading(report->new_baseline,
                            report->baseline != NULL &&
                                baseline_is_of_first_edition(report->baseline));
    if (error->len == 0 && settings->junit_path != NULL) {
        report->junit = junit_open(settings->command, error);
    }
    if (error->len > 0) {
        g_clear_pointer(&report, free_report);
    }
    return report;
}

const Baseline *report_baseline(const Report *report)
{
    return report->baseline;
}

uint64_t report_cases(const Report *report)
{
    return report->totals.passed + report->totals.failed;
}

static bool has_stopped(const Report *report)
{
    return report->error->len > 0 || (report->settings->fail_fast && report->totals.failed > 0);
}

bool report_wants_no_more(const Report *report)
{
    return has_stopped(report) || interrupt_signal() != 0;
}

void report_progress(Report *report, double share)
{
    const bool terminal = isatty(STDERR_FILENO);
    const double now = clock_seconds();
    if (now < report->next_progress + (terminal ? 0.1 : 5)) {
        return;
    }
    report->next_progress = now;
    share = MIN(share, 1);
    fflush(stdout);
    if (terminal) {
        g_autofree char *bar = g_strnfill(BAR_WIDTH, '.');
        memset(bar, '#', (size_t)(share * BAR_WIDTH));
        fprintf(stderr, "\r[%s] ", bar);
        report->bar_showing = true;
    }
    fprintf(stderr, "%3d%% after %.0f s: %" PRIu64 " done, %" PRIu64 " failing%s",
            (int)(share * 100), now - report->start, report_cases(report), report->totals.failed,
            terminal ? "\033[K" : "\n");
}

static void print(Report *report, const char *text)
{
    if (*text != '\0' && report->bar_showing) {
        fputs("\r\033[K", stderr);
        report->bar_showing = false;
    }
    fputs(text, stdout);
}

/* `findings` are those that count, and the first tells most. */
static void add_failure(Report *report, const CaseResult *result, const GPtrArray *findings,
                        const Source *source, GString *details)
{
    const Verdict *verdict = result->verdict;
    const Finding *chief = findings->pdata[0];
    const bool saves = report->totals.failed < FIRST_FAILURES_SAVED;
    failure_append(g_string_append(details, "FAIL "), source, result->file, result->name,
                   &chief->failure);
    if (chief == &verdict->first_change && verdict->change == CHANGE_WORSE) {
        g_string_append(details, "  worse:   the baseline does not have this failure\n");
    }
    if (verdict->agreement != AGREEMENT_UNKNOWN) {
        g_string_append_printf(details, "  side:    %s\n", agreement_words(verdict->agreement));
    }
    for (guint i = 0; i < findings->len; i++) {
        const FailedCase failed = {source, result->name, result->index, i,
                                   *(const Finding *)findings->pdata[i]};
        causes_add_failure(report->causes, &failed, saves && i == 0 ? details : NULL);
    }
    if (saves || (!finding_has_cause(chief) && report->printed < MAX_FAILURES_PRINTED)) {
        report->printed++;
        print(report, details->str);
        fflush(stdout);
    }
}

/* Adds those that fail the run to `findings`. Returns the line of a known deviation that accepts
 * one, or 0. A baseline with digests decides alone. */
static uint32_t filter_findings(Report *report, const CaseResult *result, GPtrArray *findings)
{
    const Verdict *verdict = result->verdict;
    const Finding *finding = NULL;
    uint32_t line = 0;
    for (guint i = 0; (finding = verdict_finding(verdict, i)) != NULL; i++) {
        const uint32_t accepting = known_accepts(report->known, result->name, finding);
        line = line != 0 ? line : accepting;
        if (accepting == 0 &&
            (report->baseline == NULL || failure_is_the_cases(finding->failure.kind))) {
            g_ptr_array_add(findings, (void *)finding);
        }
    }
    if (verdict->change > CHANGE_MENDED &&
        (baseline_has_digests(report->baseline) ||
         known_accepts(report->known, result->name, &verdict->first_change) == 0)) {
        g_ptr_array_add(findings, (void *)&verdict->first_change);
        report->has_changes = true;
    }
    return line;
}

static uint64_t count_failed_blits(const Verdict *verdict)
{
    uint64_t count = 0;
    for (guint i = 0; i < verdict->samples->len; i++) {
        const Sample *sample = &g_array_index(verdict->samples, Sample, i);
        count += sample->fails_from < LEVELS ? sample->count : 0;
    }
    return count;
}

static bool is_pinned(const Report *report)
{
    return report->baseline != NULL && baseline_has_digests(report->baseline);
}

void report_note_checks(Report *report, const CaseResult *result)
{
    const Settings *settings = report->settings;
    const Verdict *verdict = result->verdict;
    report->could_fail |=
        (is_pinned(report) ? verdict->checked : known_leaves(report->known, result)) != 0;
    report->could_hang |= verdict->tally.unchecked_blits + verdict->tally.partial_blits > 0 &&
                          settings->policy.timed && settings->known_path == NULL;
}

void report_add(Report *report, const CaseResult *result, const char *output, const Source *source)
{
    const Settings *settings = report->settings;
    const Verdict *verdict = result->verdict;
    const Finding *chief = verdict_finding(verdict, 0);
    Totals *totals = &report->totals;
    if (has_stopped(report)) {
        return;
    }
    print(report, output);
    if (chief != NULL && chief->failure.kind == FAILURE_ERROR) {
        g_string_append(report->error, chief->failure.message);
        totals->failed++;
        return;
    }
    totals_add(totals, verdict, settings->policy.level);
    causes_add_samples(report->causes, verdict);
    g_string_append(report->new_baseline, verdict->record->str);
    known_note_case(report->known, result);
    report_note_checks(report, result);
    if (report->baseline != NULL) {
        baseline_note_case(report->baseline, verdict);
    }

    g_autoptr(GPtrArray) findings = g_ptr_array_new();
    g_autoptr(GString) message = g_string_new(NULL);
    g_autoptr(GString) details = g_string_new(NULL);
    const uint32_t line = filter_findings(report, result, findings);
    if (findings->len > 0) {
        add_failure(report, result, findings, source, details);
        g_string_assign(message, ((const Finding *)findings->pdata[0])->failure.message);
    } else if (chief != NULL && line != 0 && !is_pinned(report)) {
        totals->known++;
        totals->known_blits += count_failed_blits(verdict);
        g_string_printf(message, "a known deviation (%s:%u): %s", settings->known_path, line,
                        chief->failure.message);
    } else if (chief != NULL) {
        totals->recorded++;
        g_string_printf(message, "as in the baseline: %s", chief->failure.message);
    } else if (verdict->waiver[0] != '\0') {
        g_string_assign(message, verdict->waiver);
    } else if (verdict->checked == 0 && (settings->dut_path != NULL || settings->ref != NULL)) {
        totals->unchecked++;
        g_string_assign(message, "nothing was compared on a unit under test");
    }
    *(findings->len > 0 ? &totals->failed : &totals->passed) += 1;
    if (report->junit != NULL) {
        const JunitState fine = message->len > 0 ? JUNIT_SKIPPED : JUNIT_PASSED;
        junit_add(report->junit, result, findings->len > 0 ? JUNIT_FAILED : fine, message->str,
                  details->str);
    }
}

/* ---- At the end ---- */

bool report_is_vacuous(const Report *report, uint8_t inert_units)
{
    const Settings *settings = report->settings;
    return !report_wants_no_more(report) && report->totals.failed == 0 &&
           report->totals.passed > 0 && (settings->dut_path != NULL || settings->ref != NULL) &&
           !report->could_fail && (!report->could_hang || (inert_units & UNIT_BLITTER));
}

static void refuse_empty_pass(const Report *report, uint8_t inert_units)
{
    const Totals *totals = &report->totals;
    if (report_wants_no_more(report) || totals->failed > 0 || totals->passed == 0) {
        return;
    }
    if (inert_units != 0 && totals->known + totals->recorded > 0) {
        g_string_append_printf(report->error,
                               "the %s does nothing at all, which is no deviation to accept; "
                               "check its wrapper",
                               inert_units & UNIT_BLITTER ? "blitter" : "collision unit");
    } else if (report_is_vacuous(report, inert_units)) {
        g_string_append_printf(report->error, "nothing in this run could have failed: %s",
                               totals->unchecked == totals->passed
                                   ? "no case was compared on a unit under test"
                                   : "all that it compared is accepted or waived");
    }
}

static void append_accept_command(GString *text, const Report *report)
{
    const Settings *settings = report->settings;
    if (!report->has_changes || settings->arguments == NULL || settings->new_baseline_path) {
        return;
    }
    g_string_append(text, settings->shards > 1
                              ? "To accept the changes, run this without --shard:\n "
                              : "To accept the changes, run:\n ");
    artifacts_append_command(text, settings);
    g_string_append(text, " --write-baseline ");
    append_shell_word(text, settings->baseline_path);
    g_string_append_c(text, '\n');
}

static void append_checks(GString *text, const Report *report, const char *remarks)
{
    known_append_stale(text, report->known);
    if (report->baseline != NULL) {
        baseline_append_changes(text, report->baseline, report->settings->shards > 1);
        append_accept_command(text, report);
    }
    summary_append_checks(text, &report->totals, report->settings->policy.level);
    g_string_append(text, remarks);
    if (interrupt_signal() != 0) {
        g_string_append(text, "Interrupted: the remaining cases were not played.\n");
    }
}

static void save_baseline(const Report *report, GString *remarks)
{
    const char *path = report->settings->new_baseline_path;
    if (path != NULL) {
        const bool saved =
            !report_wants_no_more(report) && files_write(path, report->new_baseline, report->error);
        g_string_append(remarks, saved ? "Wrote the baseline "
                                       : "As the run is not whole, it wrote no baseline ");
        append_printable(remarks, path);
        g_string_append_c(remarks, '\n');
    }
}

/* Why the run has no verdict, or NULL. */
static const char *problem_of(const Report *report)
{
    return report->error->len > 0    ? report->error->str
           : interrupt_signal() != 0 ? "interrupted"
                                     : NULL;
}

static void save_summary(const Report *report, const char *counts, const char *checks)
{
    const Settings *settings = report->settings;
    const char *problem = problem_of(report);
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(GString) later = g_string_new(NULL);
    summary_append_card(body, &report->totals, &settings->policy, true);
    causes_append(body, report->causes, true);
    g_string_append(body, "\n<pre>\n");
    append_markup(body, checks, "<>&\n");
    g_string_replace(body, "&#10;", "\n", 0);
    g_string_append(body, "</pre>\n");
    summary_is_pending = !run_write_summary(settings, problem != NULL ? problem : counts, body->str,
                                            report->error->len == 0 ? report->error : later);
}

static void save_junit(const Report *report)
{
    g_autoptr(GString) later = g_string_new(NULL);
    junit_is_pending = !junit_close(report->junit, report->settings->junit_path, problem_of(report),
                                    report->error->len == 0 ? report->error : later);
}

Status report_close(Report *report, const char *remarks, uint8_t inert_units)
{
    const Settings *settings = report->settings;
    const Totals *totals = &report->totals;
    const bool has_card = settings->dut_path != NULL || settings->ref != NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) checks = g_string_new(NULL);
    g_autofree char *headline =
        g_strdup_printf("%" PRIu64 " passed, %" PRIu64 " failed", totals->passed, totals->failed);
    causes_find(report->causes);
    refuse_empty_pass(report, inert_units);
    append_checks(checks, report, remarks);
    save_baseline(report, checks);

    if (totals->failed > report->printed && report->error->len == 0) {
        g_string_append(text, "... and ");
        append_count(text, totals->failed - report->printed, "more failure");
        g_string_append_c(text, '\n');
    }
    if (has_card) {
        summary_append_card(text, totals, &settings->policy, false);
    }
    if (has_card || totals->failed > 1) {
        causes_append(text, report->causes, false);
    }
    g_string_append_printf(text, "%s%s\n", checks->str,
                           report->error->len == 0 ? headline
                                                   : "No verdict: the run has an error.");
    print(report, text->str);
    if ((fflush(stdout) != 0 || ferror(stdout)) && report->error->len == 0) {
        files_fail("write", "standard output", report->error);
    }
    if (settings->summary_path != NULL) {
        save_summary(report, headline, checks->str);
    }
    if (report->junit != NULL) {
        save_junit(report);
    }

    const Status status = report->error->len > 0                          ? STATUS_ERROR
                          : totals->failed > 0 || interrupt_signal() != 0 ? STATUS_FAILED
                                                                          : STATUS_PASSED;
    free_report(report);
    return status;
}
