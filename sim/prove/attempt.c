/* One attempt at a proof. A register that differs is only a lead: the simulator goes on from there,
 * to see if the ports come to differ, and then the solver tries again without sharing it. */
#include "prove/proof.h"

#include <sys/resource.h>

#include "prove/replay.h"
#include "prove/solver.h"
#include "scenario/writer.h"
#include "stimulus/stimulus.h"
#include "tb/env.h"
#include "util/watchdog.h"

enum {
    /* For each second that is allowed. Counts make every run alike. */
    BLIT_CASES_PER_SECOND = 1000,
    SCENES_PER_SECOND = 20,
    LEAD_CYCLES_PER_SECOND = 500000, /* of the blit that is running at the first lead */

    MAX_LEAD_CYCLES = MAX_CASE_CYCLES / 2,
    MAX_ZERO_CLOCKS = 100,
    PLAYS_PER_LEAD = 50,
    SHORT_END_CYCLES = 100,
};

typedef struct {
    const Problem *problem;
    double seconds, start;
    const char *folder;
    Env *env;
    Case test;
    unsigned leads;
    ProofResult result;
    GString *error;
} Search;

/* Of this process and of the solvers that it has run. */
static double processor_seconds(void)
{
    double sum = 0;
    for (int who = RUSAGE_CHILDREN; who <= RUSAGE_SELF; who++) {
        struct rusage usage = {0};
        getrusage(who, &usage);
        sum += (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
               (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / G_USEC_PER_SEC;
    }
    return sum;
}

static double seconds_left(const Search *search)
{
    return search->seconds - (processor_seconds() - search->start);
}

static bool goes_on(const Search *search)
{
    return search->result.verdict == VERDICT_OPEN && search->error->len == 0 &&
           seconds_left(search) > 0;
}

static void keep_counterexample(Search *search, GString *text)
{
    search->result.verdict = VERDICT_DIFFERS;
    search->result.counterexample = g_string_free(text, false);
}

static void play(Search *search)
{
    const Problem *problem = search->problem;
    if (search->env == NULL) {
        search->env = env_create(problem->dut, problem->ref);
    }
    Outcome outcome;
    watchdog_feed();
    env_play(search->env, &(EnvSetup){.policy = problem->policy}, &search->test, &outcome);
    watchdog_rest();
    if (outcome.failure.kind != FAILURE_NONE && outcome.failure.kind != FAILURE_ERROR) {
        GString *text = g_string_new(NULL);
        writer_append_case(text, &search->test);
        keep_counterexample(search, text);
    }
}

static void play_generated_cases(Search *search)
{
    const Problem *problem = search->problem;
    const bool is_blitter = problem->kind == CIRCUIT_BLITTER;
    const GeneratorOptions options =
        generator_options(&problem->policy, problem->dut, 1,
                          is_blitter ? BLITTER_FEATURES : SET_OF(FEATURE_COLLISIONS));
    const double count = search->seconds * (is_blitter ? BLIT_CASES_PER_SECOND : SCENES_PER_SECOND);
    for (uint64_t i = 0; (double)i < count && goes_on(search); i++) {
        if (!generator_is_marathon(i)) {
            generator_make_case(&search->test, &options, i);
            play(search);
        }
    }
}

/* Goes on from the trace by itself, and then with one random blit after another. */
static void play_lead(Search *search, const Case *lead, Random *random)
{
    for (unsigned i = 0; i < PLAYS_PER_LEAD && search->result.verdict == VERDICT_OPEN; i++) {
        case_copy(&search->test, lead);
        if (i > 0) {
            blitter_add_blit(&search->test, random);
        }
        blitter_add_end(&search->test, SHORT_END_CYCLES);
        play(search);
    }
}

/* The solver's own sizes come last, since a case with a huge blit takes minutes to shrink. */
static void follow_lead(Search *search, const Miter *miter, char **trace)
{
    Random random = {search->leads++};
    Case lead = {0};
    const bool has_blit = blitter_make_case(&lead, miter, trace, true);
    play_lead(search, &lead, &random);
    blitter_make_case(&lead, miter, trace, false);
    play_lead(search, &lead, &random);
    if (has_blit && search->result.verdict == VERDICT_OPEN) {
        const double cycles = search->seconds * LEAD_CYCLES_PER_SECOND / search->leads;
        case_copy(&search->test, &lead);
        blitter_add_end(&search->test, (uint32_t)MIN(cycles, MAX_LEAD_CYCLES));
        play(search);
    }
    case_free(&lead);
}

static void replay_on_comparers(Search *search, const Miter *miter, char **trace)
{
    GString *clocks = g_string_new(NULL);
    comparer_append_clocks(clocks, miter, trace);
    const DeviceType *sides[] = {search->problem->dut, search->problem->ref};
    bool confirmed = true;
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        if (sides[i] != NULL && (sides[i]->users_units & UNIT_COLLISION)) {
            watchdog_feed();
            confirmed &=
                comparer_replay(sides[i], i == 1, clocks->str, NULL, &(int64_t){0}, search->error);
        }
    }
    if (confirmed) {
        keep_counterexample(search, clocks);
    } else {
        g_string_free(clocks, true);
    }
}

static void confirm(Search *search, const Miter *miter, char **trace)
{
    const Problem *problem = search->problem;
    if (problem->dut == NULL) {
        keep_counterexample(search, g_string_new(NULL));
    } else if (problem->kind == CIRCUIT_COMPARER) {
        replay_on_comparers(search, miter, trace);
    } else if (problem->kind == CIRCUIT_BLITTER) {
        follow_lead(search, miter, trace);
    }
    search->result.unconfirmed = search->result.verdict == VERDICT_OPEN;
}

/* Adds to `unshared` the registers that differ first in the trace. Returns whether there are any,
 * and the ports do not differ. */
static bool examine(Search *search, const Miter *miter, char **trace, GHashTable *unshared)
{
    ProofResult *result = &search->result;
    g_autofree Literal *values = circuit_new_nodes(miter->circuit);
    bool has_lead = false;
    for (guint clock = 0; trace[clock] != NULL && !has_lead; clock++) {
        miter_apply(miter, values, trace[clock]);
        for (guint i = 0; i < miter->outputs->len; i++) {
            if (!literal_in(values, g_array_index(miter->outputs, Literal, i))) {
                continue;
            }
            if (i == 0) {
                confirm(search, miter, trace);
                return false;
            }
            has_lead = true;
            g_hash_table_add(unshared, miter->registers->pdata[i]);
            if (*result->first_register == '\0') {
                g_strlcpy(result->first_register, miter->registers->pdata[i],
                          sizeof result->first_register);
                result->first_register_clock = clock;
            }
        }
        circuit_clock(miter->circuit, values);
    }
    if (has_lead && search->problem->dut != NULL && search->problem->kind == CIRCUIT_BLITTER) {
        follow_lead(search, miter, trace);
    }
    return has_lead;
}

static Answer ask(const Search *search, const Miter *miter, const char *script)
{
    return solver_run(miter, script, MAX(seconds_left(search), 0.5), search->folder, search->error);
}

/* The trace in which every input is 0, if the ports differ in it. They do if they differ whatever
 * the inputs, and then the search of Debian 12's ABC gives up without a word. */
static char **try_zeros(const Miter *miter)
{
    g_autofree Literal *values = circuit_new_nodes(miter->circuit);
    g_autofree char *zeros = g_strnfill(miter->circuit->inputs->len, '0');
    g_autoptr(GStrvBuilder) trace = g_strv_builder_new();
    for (unsigned i = 0; i < MAX_ZERO_CLOCKS; i++, circuit_clock(miter->circuit, values)) {
        g_strv_builder_add(trace, zeros);
        miter_apply(miter, values, zeros);
        if (literal_in(values, g_array_index(miter->outputs, Literal, 0))) {
            return g_strv_builder_end(trace);
        }
    }
    return NULL;
}

static void solve(Search *search, const Attempt *attempt)
{
    g_autofree char *settings = g_strjoin(" ", search->problem->settings, attempt->settings, NULL);
    g_autoptr(GHashTable) unshared = g_hash_table_new(g_str_hash, g_str_equal);
    for (bool again = true; again && goes_on(search);) {
        g_autoptr(Miter) miter = miter_new(&search->problem->parts, settings,
                                           attempt->shares_registers ? unshared : NULL);
        Answer answer = ask(search, miter, attempt->script);
        if (answer.refuted && answer.trace == NULL) { /* not every engine says how */
            answer.trace = try_zeros(miter);
            answer = answer.trace != NULL ? answer : ask(search, miter, BMC);
        }
        if (!attempt->is_partial) {
            search->result.verdict = answer.proved ? VERDICT_PROVED : VERDICT_OPEN;
            search->result.depth = MAX(search->result.depth, answer.depth);
        }
        again = answer.trace != NULL && examine(search, miter, answer.trace, unshared);
        g_strfreev(answer.trace);
    }
}

ProofResult attempt_run(const Problem *problem, const Attempt *attempt, double seconds,
                        const char *folder, GString *error)
{
    Search search = {problem, seconds, processor_seconds(), folder, .error = error};
    watchdog_rest();
    if (attempt->script != NULL) {
        solve(&search, attempt);
    } else if (problem->dut != NULL) {
        play_generated_cases(&search);
    }
    g_clear_pointer(&search.env, env_destroy);
    case_free(&search.test);
    search.result.seconds = processor_seconds() - search.start;
    return search.result;
}
