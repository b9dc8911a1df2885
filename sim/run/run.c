#include "run/run.h"

#include <stdlib.h>
#include <string.h>

#include "util/clock.h"
#include "util/memory.h"
#include "util/child.h"
#include "util/interrupt.h"
#include "util/pool.h"
#include "run/judge.h"
#include "run/ledger.h"
#include "run/offsets.h"
#include "run/trial.h"
#include "run/wiring.h"

typedef struct {
    const Settings *settings;
    const Source *source;
    uint64_t tasks; /* the cases of this shard */
    double start;
    Judge judge;
    Text output;
    Ledger ledger;
} Run;

static uint64_t case_index(const Run *run, uint64_t task)
{
    return task * run->settings->shards + run->settings->shard - 1;
}

/* The result, then its name and output. Its `file` is as good in the parent: workers are forks. */
static void pack(Text *packed, const CaseResult *result, const Text *output)
{
    text_append_bytes(packed, result, sizeof *result);
    text_append_bytes(packed, result->name, strlen(result->name) + 1);
    text_append_bytes(packed, text_string(output), output->len + 1);
}

static void work(void *context, uint64_t task, void *desk, Text *packed)
{
    Run *run = context;
    text_clear(&run->output);
    const CaseResult result = judge_case(&run->judge, case_index(run, task), desk, &run->output);
    pack(packed, &result, &run->output);
}

static void leave(void *context)
{
    Run *run = context;
    judge_free(&run->judge);
    text_free(&run->output);
}

static void mourn(void *context, uint64_t task, void *desk, int wait_status, Text *packed)
{
    const Run *run = context;
    Outcome *outcome = &((Desk *)desk)->outcome;
    Case room = {0};
    const Case *test = run->source->load(run->source->context, case_index(run, task), 0, &room);
    trial_note_death(outcome, wait_status);
    const CaseResult result = judge_outcome(test, outcome, run->settings->standard.level, 0);
    pack(packed, &result, &(Text){0});
    case_free(&room);
}

static void deliver(void *context, uint64_t task, const char *packed)
{
    Run *run = context;
    CaseResult result;
    memcpy(&result, packed, sizeof result);
    result.name = packed + sizeof result;
    const char *output = result.name + strlen(result.name) + 1;
    ledger_add(&run->ledger, &result, output, run->source, case_index(run, task));
}

static PoolOrder supervise(void *context)
{
    Run *run = context;
    Ledger *ledger = &run->ledger;
    const double seconds = run->settings->seconds;
    const uint64_t done = ledger->passed + ledger->failed;
    const double time_share = seconds > 0 ? (clock_seconds() - run->start) / seconds : 0;
    const double case_share = (double)done / (double)(run->tasks > 0 ? run->tasks : 1);
    if (run->tasks > 1) {
        progress_update(&ledger->progress, time_share > case_share ? time_share : case_share, done,
                        ledger->failed);
    }
    if (interrupt_signal() != 0 || ledger->error.len > 0 ||
        (run->settings->fail_fast && ledger->failed > 0)) {
        return POOL_ABORT;
    }
    /* However short the time, a run is never empty. */
    return time_share >= 1 && done > 0 ? POOL_WIND_DOWN : POOL_GO_ON;
}

static void clear_desk(void *context, const void *desk)
{
    Run *run = context;
    coverage_merge(&run->ledger.coverage, &((const Desk *)desk)->coverage);
}

static const Case *load_offset_example(void *context, uint64_t index, uint32_t steps, Case *room)
{
    (void)context, (void)index, (void)steps;
    offsets_make_example(room);
    return room;
}

/* One failed case stands for all the blits that are off by the same cycles. */
static void fail_offsets(Run *run, const char *description)
{
    Case test = {0};
    Outcome outcome = {0};
    Text message = {0};
    offsets_make_example(&test);
    text_printf(&message, "in every blit %s (--accept-offsets accepts this)", description);
    outcome.features = outcome.now.features = SET_OF(FEATURE_AREA);
    outcome_fail(&outcome, FAILURE_OFFSET, text_string(&message));
    const CaseResult result = judge_outcome(&test, &outcome, LEVEL_CYCLES, LEVEL_CYCLES);
    ledger_add(&run->ledger, &result, "", &(Source){.load = load_offset_example}, 0);
    text_free(&message);
    case_free(&test);
}

static void allow_for_offsets(Run *run, Settings *settings)
{
    Offsets offsets = offsets_measure(settings->device);
    if (!offsets_any(&offsets)) {
        return;
    }
    Text description = {0};
    offsets_append(&description, &offsets);
    offsets.irq = settings->standard.unsettled ? offsets.irq : 0;
    settings->standard.offsets = offsets;
    if (!offsets_any(&offsets)) {
        printf("offset: %s; its cycle is unsettled, and is not compared.\n",
               text_string(&description));
    } else if (settings->accept_offsets || settings->shard > 1) {
        printf("offset: %s; the cases are compared with that allowed for.\n",
               text_string(&description));
    } else {
        fail_offsets(run, text_string(&description));
    }
    text_free(&description);
}

static void get_to_know_device(Run *run, Settings *settings)
{
    Text advice = {0};
    const bool alive = wiring_check(settings->device, &advice);
    fputs(text_string(&advice), stdout);
    text_free(&advice);
    if (alive && settings->device->users_blitter && settings->standard.level == LEVEL_CYCLES) {
        allow_for_offsets(run, settings);
    }
}

Status run_cases(Settings *settings, const Source *source)
{
    Run *run = memory_allocate(1, sizeof *run);
    run->settings = run->judge.settings = run->ledger.settings = settings;
    run->source = run->judge.source = source;
    run->tasks =
        source->count / settings->shards + (source->count % settings->shards >= settings->shard);
    interrupt_catch();
    if (ledger_open(&run->ledger)) {
        get_to_know_device(run, settings);
        child_let_print(settings->verbose);
        run->start = clock_seconds();
        pool_run(&(PoolJob){
            .tasks = run->tasks,
            .workers = settings->jobs,
            .context = run,
            .desk_bytes = sizeof(Desk),
            .work = work,
            .leave = leave,
            .mourn = mourn,
            .deliver = deliver,
            .supervise = supervise,
            .clear_desk = clear_desk,
        });
    }
    const Status status = ledger_close(&run->ledger);
    free(run);
    return status;
}
