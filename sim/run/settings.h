/* What a run plays, and how. */
#ifndef RUN_SETTINGS_H
#define RUN_SETTINGS_H

#include <stddef.h>

#include "util/text.h"
#include "cosim/bench.h"
#include "scenario/case.h"

typedef struct {
    const char *program, *command; /* as typed, for the commands that a failure prints */
    const DeviceApi *device;
    const char *device_path; /* NULL for our own RTL */
    Standard standard;
    bool accept_offsets;

    uint32_t jobs;
    uint32_t shard, shards; /* from 1 */
    double seconds;         /* after which no more cases start, or 0 */
    bool fail_fast;

    const char *out;
    const char *junit_path, *known_path, *coverage_path; /* each may be NULL */
    bool waves, verbose;
    bool speaks;   /* notes and `show` lines are printed */
    bool coverage; /* functional coverage is measured */

    char *const *inputs; /* files that no output may replace */
    size_t input_count;
} Settings;

/* Numbered cases: from files, the generator or a demo. */
typedef struct {
    uint64_t count;
    void *context;

    /* Returns the case, which it may build in `room`. Only the first `steps` statements are needed.
     */
    const Case *(*load)(void *context, uint64_t index, uint32_t steps, Case *room);

    /* Optional: the name of the case's files, where its own name would not do. */
    const char *(*stem)(void *context, uint64_t index);

    /* Optional: plays the case live, in place of its statements. */
    void (*play)(void *context, Bench *bench, Outcome *outcome, Text *output);
} Source;

/* Fails if a report at `path`, which may be NULL, would replace a scenario. */
bool settings_allow_report(const Settings *settings, const char *path, Text *error);

/* Appends the path of a case's files, without their extension. */
void source_append_stem(Text *path, const Source *source, uint64_t index, const Case *test,
                        const Settings *settings);

#endif
