#include "run/progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "util/clock.h"

enum {
    BAR_WIDTH = 30,
};

static double interval(const Progress *progress)
{
    return progress->terminal ? 0.1 : 5.0;
}

void progress_start(Progress *progress)
{
    *progress = (Progress){.terminal = isatty(STDERR_FILENO), .start = clock_seconds()};
    progress->next_update = progress->start + interval(progress);
}

void progress_update(Progress *progress, double share, uint64_t cases, uint64_t failed)
{
    const double now = clock_seconds();
    if (now < progress->next_update) {
        return;
    }
    progress->next_update = now + interval(progress);
    share = share < 1 ? share : 1;
    fflush(stdout);
    if (progress->terminal) {
        char bar[BAR_WIDTH + 1] = "";
        for (int i = 0; i < BAR_WIDTH; i++) {
            bar[i] = i < (int)(share * BAR_WIDTH) ? '#' : '.';
        }
        fprintf(stderr, "\r[%s] ", bar);
        progress->bar_showing = true;
    }
    fprintf(stderr, "%3d%% after %.0f s: %" PRIu64 " done, %" PRIu64 " failing%s",
            (int)(share * 100), now - progress->start, cases, failed,
            progress->terminal ? "\033[K" : "\n");
}

void progress_hide(Progress *progress)
{
    if (progress->bar_showing) {
        fputs("\r\033[K", stderr);
        progress->bar_showing = false;
    }
}
