/* The pool delivers every task once and in order, whatever happens to its workers. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "support/cmocka.h"
#include "util/pool.h"

typedef struct {
    uint64_t deadly_every; /* task kills its worker; 0 for none */
    size_t padding;
    uint64_t stop_after;
    PoolOrder stop_order;

    uint64_t delivered, last_task, deaths, shared_total;
} Plan;

static bool is_deadly(const Plan *plan, uint64_t task)
{
    return plan->deadly_every != 0 && task % plan->deadly_every == 0;
}

static void work(void *context, uint64_t task, void *shared, GString *result)
{
    const Plan *plan = context;
    (*(uint64_t *)shared)++;
    if (is_deadly(plan, task)) {
        raise(SIGKILL);
    }
    g_string_append_printf(result, "%*llu", (int)plan->padding, (unsigned long long)task);
    g_string_append_c(result, '\0');
}

static void finish(void *context)
{
    (void)context;
}

static void recover(void *context, uint64_t task, void *shared, int wait_status, GString *result)
{
    (void)task, (void)shared;
    assert_true(WIFSIGNALED(wait_status));
    ((Plan *)context)->deaths++;
    g_string_append_len(result, "dead", sizeof "dead");
}

static void deliver(void *context, uint64_t task, const char *result)
{
    Plan *plan = context;
    assert_true(plan->delivered == 0 || task > plan->last_task);
    if (is_deadly(plan, task)) {
        assert_string_equal(result, "dead");
    } else {
        assert_true(strlen(result) >= plan->padding);
        assert_int_equal(strtoull(result, NULL, 10), task);
    }
    plan->last_task = task;
    plan->delivered++;
}

static PoolOrder supervise(void *context)
{
    const Plan *plan = context;
    return plan->delivered >= plan->stop_after ? plan->stop_order : POOL_GO_ON;
}

static void collect(void *context, const void *shared)
{
    ((Plan *)context)->shared_total += *(const uint64_t *)shared;
}

static Plan run(Plan plan, uint64_t tasks, uint32_t workers)
{
    pool_run(&(PoolJob){tasks, workers, &plan, sizeof(uint64_t), work, finish, recover, deliver,
                        supervise, collect});
    return plan;
}

static void every_task_is_done_once(void **state)
{
    (void)state;
    for (uint32_t workers = 1; workers <= 5; workers += 2) {
        for (uint64_t tasks = 0; tasks < 50000; tasks = 7 * tasks + 1) {
            const Plan plan = run((Plan){0}, tasks, workers);
            assert_int_equal(plan.delivered, tasks);
            assert_int_equal(plan.shared_total, tasks);
        }
    }
}

static void a_result_may_be_larger_than_the_mailbox(void **state)
{
    (void)state;
    assert_int_equal(run((Plan){.padding = 2 * POOL_MAILBOX_BYTES + 5}, 9, 2).delivered, 9);
}

static void a_death_costs_only_its_own_task(void **state)
{
    (void)state;
    const Plan plan = run((Plan){.deadly_every = 37}, 1000, 3);
    assert_int_equal(plan.delivered, 1000);
    assert_int_equal(plan.deaths, 28);
    assert_int_equal(run((Plan){.deadly_every = 1}, 10, 2).deaths, 10);
}

static void an_endless_job_can_be_stopped(void **state)
{
    (void)state;
    const Plan gentle = run((Plan){.stop_after = 100, .stop_order = POOL_WIND_DOWN}, INT64_MAX, 2);
    assert_true(gentle.delivered >= 100);
    assert_int_equal(gentle.delivered, gentle.shared_total);
    const Plan abrupt = run((Plan){.stop_after = 100, .stop_order = POOL_ABORT}, INT64_MAX, 2);
    assert_true(abrupt.delivered >= 100);
    assert_int_equal(abrupt.deaths, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_task_is_done_once),
        cmocka_unit_test(a_result_may_be_larger_than_the_mailbox),
        cmocka_unit_test(a_death_costs_only_its_own_task),
        cmocka_unit_test(an_endless_job_can_be_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
