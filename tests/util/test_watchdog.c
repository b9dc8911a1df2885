/* Waiting is no fault of a device, unless it waits for nothing. */
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/cmocka.h"
#include "util/child.h"
#include "util/watchdog.h"

enum {
    ALLOWANCE = 1,
    MORE_THAN_A_PIPE_HOLDS = 1 << 20,
};

/* The child prints `bytes` to standard error, which is `output`, or sleeps if there are none. */
static pid_t start_child(int output, size_t bytes)
{
    const pid_t child = child_spawn();
    if (child == 0) {
        dup2(output, STDERR_FILENO);
        watchdog_allow(ALLOWANCE);
        if (bytes == 0) {
            for (;;) {
                pause();
            }
        }
        while (bytes > 0 && write(STDERR_FILENO, "12345678", 8) == 8) {
            bytes -= 8;
        }
        _exit(bytes == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    return child;
}

/* The pager reads nothing until the watchdog has ended two sleepers, one after the other. */
static void a_pager_ends_nobody_but_a_sleep_without_end_does(void **state)
{
    (void)state;
    int pager[2];
    assert_int_equal(pipe(pager), 0);
    const pid_t printer = start_child(pager[1], MORE_THAN_A_PIPE_HOLDS);
    close(pager[1]);
    for (int i = 0; i < 2; i++) {
        const int status = child_reap(start_child(STDERR_FILENO, 0));
        assert_int_equal(status, W_EXITCODE(WATCHDOG_EXIT_STATUS, 0));
    }
    for (char block[4096]; read(pager[0], block, sizeof block) > 0;) {
    }
    assert_int_equal(child_reap(printer), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pager_ends_nobody_but_a_sleep_without_end_does),
    };
    return cmocka_run_group_tests_name("watchdog", tests, NULL, NULL);
}
