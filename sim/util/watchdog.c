#include "util/watchdog.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

#include "util/clock.h"

enum {
    RESTING = -1,
};

/* A process that has waited for something, and run for less than this in a second, is asleep. */
static const double stirring_seconds = 0.05;

static volatile sig_atomic_t allowance = RESTING, was_fed;

static bool output_is_blocked(void)
{
    struct pollfd output = {STDERR_FILENO, POLLOUT, 0};
    return poll(&output, 1, 0) == 0;
}

/* Counting ticks, not reading the time of day, spares a process that was only suspended. */
static void on_tick(int signal_number)
{
    static double time_at_feed, time_at_tick;
    static long waits_at_tick, ticks_asleep;
    (void)signal_number;
    const int saved_errno = errno;
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    const double time = clock_processor_seconds();
    const bool asleep = !was_fed && usage.ru_nvcsw > waits_at_tick &&
                        time - time_at_tick < stirring_seconds && !output_is_blocked();
    ticks_asleep = asleep ? ticks_asleep + 1 : 0;
    time_at_feed = was_fed ? time : time_at_feed;
    time_at_tick = time;
    waits_at_tick = usage.ru_nvcsw;
    was_fed = false;
    if (allowance != RESTING &&
        (time - time_at_feed > allowance || ticks_asleep > 2L * allowance)) {
        _exit(WATCHDOG_EXIT_STATUS);
    }
    errno = saved_errno;
}

void watchdog_start(void)
{
    const struct sigaction action = {.sa_handler = on_tick, .sa_flags = SA_RESTART};
    const struct itimerval each_second = {.it_interval.tv_sec = 1, .it_value.tv_sec = 1};
    watchdog_feed();
    sigaction(SIGALRM, &action, NULL);
    setitimer(ITIMER_REAL, &each_second, NULL);
}

void watchdog_feed(void)
{
    watchdog_allow(WATCHDOG_SECONDS);
}

void watchdog_allow(int seconds)
{
    was_fed = true;
    allowance = seconds;
}

void watchdog_rest(void)
{
    allowance = RESTING;
}
