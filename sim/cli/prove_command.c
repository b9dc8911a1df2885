/* blitsim prove: proves each unit that the two devices have, and words the verdict. */
#include "cli/cli.h"

#include <stdio.h>
#include <string.h>

#include "analysis/view.h"
#include "prove/proof.h"
#include "prove/replay.h"
#include "prove/solver.h"
#include "run/causes.h"
#include "run/offsets.h"
#include "run/report.h"
#include "util/files.h"
#include "util/strings.h"

enum {
    DEFAULT_SECONDS = 60,
};

/* What has come of one unit. */
typedef struct {
    const Settings *settings;
    const char *name;
    Problem problem;
    ProofVerdict verdict;
    double seconds;
    GString *claim;   /* the verdict in words */
    GString *details; /* the counterexample's files */
} Unit;

/* ---- Counterexamples ---- */

static const Case *load_counterexample(void *context, uint64_t index, Case *room)
{
    (void)room;
    return &((const CaseList *)context)->cases[index];
}

/* It becomes a failure like any other. The run's summary is kept for the unit's details. */
static void report_scenario(Unit *unit, const char *scenario, GString *error)
{
    CaseList list = {0};
    if (reader_read_text(&list, "the counterexample", scenario, strlen(scenario), error)) {
        Settings settings = *unit->settings;
        g_autoptr(GString) path = g_string_new(settings.out);
        files_choose_stem(g_string_append(path, "/prove-summary"), (const char *[]){".md", NULL});
        settings.summary_path = g_string_append(path, ".md")->str;
        settings.junit_path = NULL;
        settings.seconds = 0;
        list.cases[0].file = NULL;
        const Source source = {.count = 1, .context = &list, .load = load_counterexample};
        if (run_cases(&settings, &source, error) == STATUS_PASSED) {
            g_string_append(error, "the counterexample has failed once, and passed once");
        }
        if (error->len == 0 && files_read(path->str, unit->details, error)) {
            g_string_erase(unit->details, 0, (gssize)strcspn(unit->details->str, "\n") + 1);
        }
        files_remove(path->str);
    }
    case_list_free(&list);
}

static void report_clocks(Unit *unit, const char *clocks, GString *error)
{
    const Problem *problem = &unit->problem;
    const bool shows_ref = !(problem->dut->users_units & UNIT_COLLISION);
    g_autoptr(GString) stem = g_string_new(unit->settings->out);
    files_choose_stem(g_string_append(stem, "/prove-comparer"),
                      (const char *[]){".fst", ".gtkw", NULL});
    g_autofree char *waves = g_strconcat(stem->str, ".fst", NULL);
    View view = {.kind = VIEW_COLLISION, .users_collision = true};
    FILE *draft = files_create(waves, error);
    if (draft == NULL) {
        return;
    }
    g_autofree char *draft_path = files_draft_path(draft);
    comparer_replay(shows_ref ? problem->ref : problem->dut, shows_ref, clocks, draft_path,
                    &view.marker_ns, error);
    if (error->len > 0) {
        fclose(draft);
        return;
    }
    if (files_close(draft, waves, error) && view_save(stem->str, &view, error)) {
        g_autoptr(GString) text = g_string_new("FAIL the comparers answer differently after these "
                                               "inputs, in hex; each holds until the next row\n");
        comparer_append_table(text, clocks);
        g_string_append(text, "  waves:   gtkwave ");
        append_shell_word(text, g_string_append(stem, ".gtkw")->str);
        puts(text->str);
        g_string_append_printf(unit->details, "\n````text\n%s\n````\n", text->str);
    }
}

static void report_counterexample(Unit *unit, const ProofResult *result, GString *error)
{
    if (result->counterexample != NULL && error->len == 0 && unit->details->len == 0) {
        const bool is_scenario = g_str_has_prefix(result->counterexample, "case ");
        (is_scenario ? report_scenario : report_clocks)(unit, result->counterexample, error);
    }
}

/* ---- Claims ---- */

static void append_reference(const Unit *unit)
{
    const char *path = unit->settings->ref_path;
    append_printable(unit->claim, path != NULL ? path : "blitsim's");
}

static void append_what_is_known(const Unit *unit, const ProofResult *result)
{
    const CircuitKind kind = unit->problem.kind;
    const char *clock = kind == CIRCUIT_BLITTER || kind == CIRCUIT_DENISE ? "bus cycle" : "clock";
    g_string_append_printf(unit->claim, " after %.0f s: the ports agree for the first ",
                           result->seconds);
    append_count(unit->claim, result->depth, clock);
    if (*result->first_register != '\0') {
        g_string_append(unit->claim, ", and the first register to differ is ");
        append_printable(unit->claim, result->first_register);
        g_string_append_printf(unit->claim, ", in %s %u", clock, result->first_register_clock);
    } else {
        g_string_append(unit->claim, ", and no register was seen to differ from its namesake");
    }
    if (result->unconfirmed) {
        g_string_append(unit->claim, " (the solver has inputs for which the ports differ, but no "
                                     "case fails on them in the simulator)");
    }
}

static void prove_for_all_inputs(Unit *unit, const char *inputs, GString *error)
{
    static const char *const verbs[] = {"is not shown to equal", "equals", "differs from"};
    const ProofResult result = proof_run(&unit->problem, error);
    unit->verdict = result.verdict;
    unit->seconds += result.seconds;
    g_string_printf(unit->claim, "the %s %s ", unit->name, verbs[result.verdict]);
    append_reference(unit);
    if (result.verdict == VERDICT_PROVED) {
        g_string_append_printf(unit->claim, " for all legal inputs%s, with no bound", inputs);
    } else if (result.verdict == VERDICT_OPEN) {
        append_what_is_known(unit, &result);
    }
    report_counterexample(unit, &result, error);
    g_free(result.counterexample);
}

static void append_classes(Unit *unit, const ProofResult *results, ProofVerdict verdict,
                           const char *words)
{
    unsigned count = 0;
    for (unsigned i = 0; i < BLIT_CLASSES; i++) {
        if (results[i].verdict == verdict) {
            g_string_append_printf(unit->claim, "%s%s", count++ == 0 ? words : ", ",
                                   proof_class_name(i));
        }
    }
    unit->verdict = count > 0 && unit->verdict == VERDICT_PROVED ? verdict : unit->verdict;
}

static void prove_for_classes(Unit *unit, GString *error)
{
    const bool any_edges = unit->settings->accept_offsets;
    if (any_edges) {
        unit->problem.policy.offsets = offsets_measure(unit->settings);
    }
    g_autofree char *so_far = g_strdup(unit->claim->str);
    ProofResult results[BLIT_CLASSES];
    proof_run_classes(&unit->problem, results, error);
    unit->verdict = VERDICT_PROVED;
    g_string_assign(unit->claim, "in classes of small blits only, the blitter");
    append_classes(unit, results, VERDICT_DIFFERS, " differs from blitsim's for ");
    append_classes(unit, results, VERDICT_OPEN,
                   unit->verdict == VERDICT_PROVED ? " is open for " : "; it is open for ");
    append_classes(unit, results, VERDICT_PROVED,
                   unit->verdict == VERDICT_PROVED ? " equals blitsim's for "
                                                   : "; it is equal for ");
    g_string_append_printf(unit->claim,
                           " (rows x words, and channels, of the first blit after reset, in area "
                           "mode without fill, on a free bus%s)",
                           any_edges ? "; BBUSY and the interrupt are not compared" : "");
    g_string_append_printf(unit->claim, "%s%s", *so_far != '\0' ? "; beyond those, " : "", so_far);
    for (unsigned i = 0; i < BLIT_CLASSES; i++) {
        unit->seconds += results[i].seconds;
        report_counterexample(unit, &results[i], error);
        g_free(results[i].counterexample);
    }
}

static void prove_unit(Unit *unit, GString *error)
{
    Problem *problem = &unit->problem;
    const bool has_ref = problem->ref != NULL;
    g_autoptr(GString) settings = g_string_new(NULL);
    const char *inputs = "";
    bool settled = !has_ref;
    if (problem->kind == CIRCUIT_COMPARER) {
        settled |= !comparer_append_lags(settings, &problem->parts);
        g_string_append_printf(settings, " in_step=%d aga=%d", !settled, problem->policy.takes_aga);
        inputs = settled ? " that keep writes apart from pixels" : "";
    } else if (problem->kind == CIRCUIT_BLITTER) {
        inputs = settled ? " that disturb no line" : "";
    } else if (problem->kind == CIRCUIT_DENISE && has_ref) {
        g_string_append_printf(settings, " ecs=%d aga=%d",
                               !problem->dut->ocs_only && !problem->ref->ocs_only,
                               problem->policy.takes_aga);
    }
    g_string_append_printf(settings, " settled=%d", settled);
    problem->settings = settings->str;

    if (has_ref || problem->kind != CIRCUIT_BLITTER) {
        prove_for_all_inputs(unit, inputs, error);
        return;
    }
    /* A blitter of another design has its own deviations, and no solver proves it whole. */
    if (miter_sides_are_related(&problem->parts)) {
        problem->seconds /= 2;
        prove_for_all_inputs(unit, inputs, error);
    }
    if (unit->verdict == VERDICT_OPEN && error->len == 0) {
        problem->settings =
            g_string_append(settings, unit->settings->accept_offsets ? " any_edges=1" : "")->str;
        prove_for_classes(unit, error);
    }
}

/* ---- The units ---- */

static Side load_side(const char *path, CircuitKind kind, GString *error)
{
    g_autoptr(GString) aiger = g_string_new(NULL);
    Side side = {.clocks = 1};
    const bool found = path != NULL ? formal_find_circuit(path, kind, aiger, &side.clocks, error)
                                    : formal_make_ours(kind, aiger, error);
    side.circuit = found ? circuit_parse(aiger->str) : NULL;
    return side;
}

/* Returns whether the unit is one to prove. A unit of the user's is never passed over. */
static bool load_unit(Unit *unit, GString *error)
{
    const Settings *settings = unit->settings;
    MiterParts *parts = &unit->problem.parts;
    const CircuitKind kind = unit->problem.kind;
    const uint8_t ref_units = settings->ref != NULL ? settings->ref->users_units : 0;
    const uint8_t users = settings->dut->users_units;
    if (kind == CIRCUIT_COMPARER && !((users | ref_units) & UNIT_COLLISION)) {
        return false; /* it is a part of the collision unit */
    }
    parts->dut = load_side(settings->dut_path, kind, error);
    if (parts->dut.circuit == NULL) {
        return false;
    }
    parts->ref = load_side(settings->ref_path, kind, error);
    if (parts->ref.circuit == NULL && users != 0 && error->len == 0) {
        g_string_append_printf(error, "give --ref a device with a %s, to compare the DUT's with",
                               unit->name);
    }
    g_autoptr(GString) frame = g_string_new(NULL);
    if (parts->ref.circuit != NULL && formal_make_miter(kind, frame, error)) {
        parts->frame = circuit_parse(frame->str);
    }
    return parts->frame != NULL;
}

static void free_unit(Unit *unit)
{
    g_clear_pointer(&unit->problem.parts.frame, circuit_free);
    g_clear_pointer(&unit->problem.parts.dut.circuit, circuit_free);
    g_clear_pointer(&unit->problem.parts.ref.circuit, circuit_free);
    g_string_free(unit->claim, true);
    g_string_free(unit->details, true);
}

/* ---- The verdict ---- */

static void write_junit(const Settings *settings, const Unit *units, GString *error)
{
    Junit *junit = junit_open(settings->command, error);
    for (const Unit *unit = units; junit != NULL && unit < units + CIRCUIT_KINDS; unit++) {
        if (unit->claim->len > 0) {
            const bool proved = unit->verdict == VERDICT_PROVED;
            g_autofree char *line =
                g_strdup_printf("%s: %s", proof_verdict_name(unit->verdict), unit->claim->str);
            /* A pass has no message, and must not read as more than it is. */
            const CaseResult result = {.name = proved ? line : unit->name,
                                       .seconds = unit->seconds};
            junit_add(junit, &result, proved ? JUNIT_PASSED : JUNIT_FAILED, line,
                      unit->details->str);
        }
    }
    if (junit != NULL) {
        junit_close(junit, settings->junit_path, NULL, error);
    }
}

static Status report_verdict(const Settings *settings, const Unit *units, GString *error)
{
    ProofVerdict verdict = VERDICT_PROVED;
    g_autoptr(GString) claims = g_string_new(NULL);
    g_autoptr(GString) body = g_string_new(NULL);
    for (const Unit *unit = units; unit < units + CIRCUIT_KINDS; unit++) {
        if (unit->claim->len > 0) {
            verdict = verdict == VERDICT_PROVED || unit->verdict == VERDICT_DIFFERS ? unit->verdict
                                                                                    : verdict;
            g_string_append_printf(claims, "%s%s", claims->len > 0 ? "; " : "", unit->claim->str);
            g_string_append_printf(body, "\n**%s**: ", proof_verdict_name(unit->verdict));
            append_markup(body, unit->claim->str, MARKDOWN_SPECIALS);
            g_string_append_printf(body, "\n%s", unit->details->str);
        }
    }
    if (claims->len == 0) {
        g_string_append(error, "the two devices have no unit in common to compare");
        return STATUS_ERROR;
    }
    printf("%s: %s\n", proof_verdict_name(verdict), claims->str);
    if (settings->summary_path != NULL) {
        run_write_summary(settings, proof_verdict_name(verdict), body->str, error);
    }
    if (settings->junit_path != NULL && error->len == 0) {
        write_junit(settings, units, error);
    }
    return error->len > 0              ? STATUS_ERROR
           : verdict == VERDICT_PROVED ? STATUS_PASSED
                                       : STATUS_FAILED;
}

Status command_prove(Options *options, GString *error)
{
    Settings *settings = &options->settings;
    if (settings->dut_path == NULL) {
        g_string_append(error, "name a device from `blitsim build --formal` with --dut");
        return STATUS_ERROR;
    }
    if (settings->accept_offsets && settings->ref != NULL) {
        g_string_append(error, "--accept-offsets is for a proof without --ref");
        return STATUS_ERROR;
    }
    g_free(solver_find(error));
    Unit units[CIRCUIT_KINDS];
    for (CircuitKind kind = 0; kind < CIRCUIT_KINDS; kind++) {
        Unit *unit = &units[kind];
        *unit = (Unit){
            settings, formal_kind_name(kind),
            .problem = {kind,
                        .seconds = settings->seconds > 0 ? settings->seconds : DEFAULT_SECONDS,
                        settings->jobs, settings->dut, settings->ref, settings->policy},
            .claim = g_string_new(NULL), .details = g_string_new(NULL)};
        if (error->len == 0 && load_unit(unit, error)) {
            fprintf(stderr, "Proving the %s, in up to %g s of processor time\n", unit->name,
                    unit->problem.seconds);
            prove_unit(unit, error);
        }
    }
    const Status status = error->len == 0 ? report_verdict(settings, units, error) : STATUS_ERROR;
    for (CircuitKind kind = 0; kind < CIRCUIT_KINDS; kind++) {
        free_unit(&units[kind]);
    }
    return status;
}
