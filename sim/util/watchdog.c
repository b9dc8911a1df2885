#include "util/watchdog.h"

#include <signal.h>
#include <stddef.h>
#include <sys/time.h>
#include <unistd.h>

enum {
    RESTING = -1,
};

/* Counting ticks, not reading a clock, spares a process that was only suspended. */
static volatile sig_atomic_t ticks_left = RESTING;

static void on_tick(int signal_number)
{
    (void)signal_number;
    if (ticks_left != RESTING && ticks_left-- == 0) {
        _exit(WATCHDOG_EXIT_STATUS);
    }
}

void watchdog_start(void)
{
    const struct sigaction action = {.sa_handler = on_tick, .sa_flags = SA_RESTART};
    const struct itimerval each_second = {.it_interval.tv_sec = 1, .it_value.tv_sec = 1};
    sigaction(SIGALRM, &action, NULL);
    setitimer(ITIMER_REAL, &each_second, NULL);
    watchdog_feed();
}

void watchdog_feed(void)
{
    watchdog_allow(WATCHDOG_SECONDS);
}

void watchdog_allow(int seconds)
{
    ticks_left = seconds;
}

void watchdog_rest(void)
{
    ticks_left = RESTING;
}
