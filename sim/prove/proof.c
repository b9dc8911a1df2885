#include "prove/proof.h"

#include <stdio.h>
#include <string.h>

#include "prove/solver.h"
#include "util/child.h"
#include "util/pool.h"
#include "util/tool.h"

/* No verdict counts until the first OPENING_ATTEMPTS have ended. They are a check on the circuits,
 * and give the plainest counterexamples. The shares add up to more than 1, for few attempts use all
 * of theirs. */
// clang-format off
static const Attempt blitter_attempts[] = {
    {"a few generated cases",          NULL,            "", false, true, 0.01},
    {"a short search on OCS",          "scleanup; " BMC, "playable=1 idle_writes=1 ocs=1", true, true, 0.03},
    {"a quick induction",              "scleanup; pdr", "", true, false, 0.015},
    {"induction",                      "scorr; pdr",    "", false, false, 0.25},
    {"a short search",                 BMC,             "", true, false, 0.05},
    {"a search with idle writes",      "scorr; " BMC,   "playable=1 idle_writes=1", true, true, 0.15},
    {"a search after a whole set-up",  BMC,             "playable=1 idle_writes=1 scripted=1", true, true, 0.15},
    {"induction on shared registers",  "scorr; pdr",    "", true, false, 0.2},
    {"generated cases",                NULL,            "", false, true, 0.1},
    {"a search with any writes",       "scorr; " BMC,   "playable=1", true, true, 0.1},
    {"retiming and induction",         "orpos; dprove", "", false, false, 1},
};
static const Attempt collision_attempts[] = {
    {"a few generated cases",          NULL,            "", false, true, 0.01},
    {"a quick induction",              "scleanup; pdr", "", true, false, 0.03},
    {"induction",                      "scorr; pdr",    "", false, false, 0.15},
    {"a short search",                 BMC,             "", true, false, 0.05},
    {"induction on shared registers",  "scleanup; pdr", "", true, false, 0.2},
    {"retiming and induction",         "orpos; dprove", "", false, false, 0.4},
    {"generated cases",                NULL,            "", false, true, 0.1},
    {"a long search",                  "scorr; " BMC,   "", true, false, 1},
};
// clang-format on

enum {
    OPENING_ATTEMPTS = 2,
    MAX_ATTEMPTS = BLIT_CLASSES,
    MAX_COUNTEREXAMPLE_BYTES = 4 << 20,
};

/* In memory that the workers share, so that a verdict need not wait for the attempts before it. */
typedef struct {
    int milliseconds; /* that the ended attempts have used */
    struct {
        int has_ended;
        ProofResult result;
        char error[256];
        char counterexample[MAX_COUNTEREXAMPLE_BYTES];
    } attempts[MAX_ATTEMPTS];
} Board;

typedef struct {
    const Problem *problem;
    const Attempt *attempts;
    size_t count;
    bool ends_at_verdict;
    GString *error;
    char *folder;
    Board *board;
    bool told[MAX_ATTEMPTS];
} Portfolio;

const char *proof_verdict_name(ProofVerdict verdict)
{
    return (const char *[]){"open", "proved", "differs"}[verdict];
}

static bool has_ended(const Portfolio *portfolio, size_t index)
{
    return g_atomic_int_get(&portfolio->board->attempts[index].has_ended);
}

/* Whether the attempt's result could still change the outcome. */
static bool is_needed(const Portfolio *portfolio, size_t index)
{
    for (size_t i = 0; portfolio->ends_at_verdict && i < portfolio->count; i++) {
        const ProofVerdict verdict =
            has_ended(portfolio, i) ? portfolio->board->attempts[i].result.verdict : VERDICT_OPEN;
        if (verdict != VERDICT_OPEN && (i < index || index >= OPENING_ATTEMPTS)) {
            return false;
        }
    }
    return !has_ended(portfolio, index);
}

static void work(void *context, uint64_t task, void *shared, GString *unused)
{
    (void)shared, (void)unused;
    const Portfolio *portfolio = context;
    Board *board = portfolio->board;
    const Attempt *attempt = &portfolio->attempts[task];
    const double all = portfolio->problem->seconds;
    const double seconds =
        MIN(all * attempt->share, all - g_atomic_int_get(&board->milliseconds) / 1000.0);
    if (seconds <= 0 || !is_needed(portfolio, task)) {
        return;
    }
    g_autoptr(GString) error = g_string_new(NULL);
    const ProofResult result =
        attempt_run(portfolio->problem, attempt, seconds, portfolio->folder, error);
    g_autofree char *counterexample = result.counterexample;
    board->attempts[task].result = result;
    g_strlcpy(board->attempts[task].error, error->str, sizeof board->attempts[task].error);
    g_strlcpy(board->attempts[task].counterexample, counterexample != NULL ? counterexample : "",
              MAX_COUNTEREXAMPLE_BYTES);
    g_atomic_int_add(&board->milliseconds, (int)(1000 * result.seconds));
    g_atomic_int_set(&board->attempts[task].has_ended, true);
}

static void recover(void *context, uint64_t task, void *shared, int wait_status, GString *unused)
{
    (void)task, (void)shared, (void)wait_status, (void)unused;
    g_string_assign(((Portfolio *)context)->error,
                    "a device has crashed or stuck in simulation; `blitsim fuzz` can say where");
}

static PoolOrder supervise(void *context)
{
    static const char *const words[] = {"no answer", "a proof", "a counterexample"};
    Portfolio *portfolio = context;
    bool goes_on = false;
    for (size_t i = 0; i < portfolio->count; i++) {
        goes_on |= is_needed(portfolio, i);
        if (!portfolio->told[i] && has_ended(portfolio, i) && portfolio->error->len == 0) {
            const ProofResult *result = &portfolio->board->attempts[i].result;
            g_string_append(portfolio->error, portfolio->board->attempts[i].error);
            fprintf(stderr, "  %s: %s in %.1f s\n", portfolio->attempts[i].name,
                    words[result->verdict], result->seconds);
            portfolio->told[i] = true;
        }
    }
    return goes_on && portfolio->error->len == 0 && interrupt_signal() == 0 ? POOL_GO_ON
                                                                            : POOL_ABORT;
}

/* `results` gets one for each attempt. */
static void run_attempts(Portfolio *portfolio, ProofResult *results)
{
    portfolio->folder = temporary_folder_make(portfolio->error);
    portfolio->board = child_share_memory(sizeof(Board));
    pool_run(&(PoolJob){.tasks = portfolio->count,
                        .workers = portfolio->problem->jobs,
                        .context = portfolio,
                        .work = work,
                        .recover = recover,
                        .supervise = supervise});
    supervise(portfolio);
    for (size_t i = 0; i < portfolio->count; i++) {
        results[i] =
            has_ended(portfolio, i) ? portfolio->board->attempts[i].result : (ProofResult){0};
        results[i].counterexample = results[i].verdict == VERDICT_DIFFERS
                                        ? g_strdup(portfolio->board->attempts[i].counterexample)
                                        : NULL;
    }
    child_release_memory(portfolio->board, sizeof(Board));
    temporary_folder_remove(portfolio->folder);
}

ProofResult proof_run(const Problem *problem, GString *error)
{
    Portfolio portfolio = {problem, collision_attempts, G_N_ELEMENTS(collision_attempts), true,
                           .error = error};
    if (problem->kind == CIRCUIT_BLITTER) {
        portfolio.attempts = blitter_attempts;
        portfolio.count = G_N_ELEMENTS(blitter_attempts);
    }
    ProofResult results[MAX_ATTEMPTS];
    run_attempts(&portfolio, results);
    ProofResult sum = {0};
    for (const ProofResult *result = results; result < results + portfolio.count; result++) {
        sum.verdict = MAX(sum.verdict, result->verdict);
        sum.seconds += result->seconds;
        sum.depth = MAX(sum.depth, result->depth);
        sum.unconfirmed |= result->unconfirmed;
        if (*sum.first_register == '\0') {
            memcpy(sum.first_register, result->first_register, sizeof sum.first_register);
            sum.first_register_clock = result->first_register_clock;
        }
        if (sum.counterexample == NULL) {
            sum.counterexample = result->counterexample;
        } else {
            g_free(result->counterexample);
        }
    }
    return sum;
}

/* Classes */

typedef struct {
    unsigned rows, words, channels;
} BlitClass;

static BlitClass class_at(unsigned index)
{
    return index < 16 ? (BlitClass){2, 2, 15 - index} : (BlitClass){3, 3, 15};
}

const char *proof_class_name(unsigned index)
{
    const BlitClass blits = class_at(index);
    g_autoptr(GString) name = g_string_new(NULL);
    g_string_printf(name, "%ux%u ", blits.rows, blits.words);
    for (unsigned i = 0; i < 4; i++) {
        g_string_append_c(name, blits.channels & (8U >> i) ? "ABCD"[i] : '-');
    }
    return g_intern_string(name->str);
}

/* The clocks after which the miter of a class compares no more. They depend on our blitter's timing
 * alone, and that on nothing that the class leaves free. */
static unsigned measure_class(const Problem *problem, const char *settings)
{
    g_autoptr(Miter) miter = miter_new(&problem->parts, settings, NULL);
    g_autofree Literal *values = circuit_new_nodes(miter->circuit);
    unsigned clocks = 0;
    for (; !circuit_get_port(miter->circuit, values, "over"); clocks++) {
        circuit_settle(miter->circuit, values);
        circuit_clock(miter->circuit, values);
    }
    return clocks;
}

void proof_run_classes(const Problem *problem, ProofResult results[BLIT_CLASSES], GString *error)
{
    Attempt attempts[BLIT_CLASSES];
    for (unsigned i = 0; i < BLIT_CLASSES; i++) {
        const BlitClass blits = class_at(i);
        g_autofree char *settings =
            g_strdup_printf("playable=1 scripted=1 class=1 channels=%u rows=%u words=%u",
                            blits.channels, blits.rows, blits.words);
        g_autofree char *script = g_strdup_printf("frames -i -F %u; orpos; &get; &cec -m",
                                                  measure_class(problem, settings));
        attempts[i] = (Attempt){proof_class_name(i), g_intern_string(script),
                                g_intern_string(settings), .share = 0.25};
    }
    run_attempts(&(Portfolio){problem, attempts, BLIT_CLASSES, false, .error = error}, results);
}
