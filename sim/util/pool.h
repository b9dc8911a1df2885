/* Shares numbered tasks among worker processes, and delivers their results in order. A worker that
 * dies loses only the task that it was on. Memory does not grow with the number of tasks. */
#ifndef UTIL_POOL_H
#define UTIL_POOL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "util/text.h"

typedef enum {
    POOL_GO_ON,
    POOL_WIND_DOWN, /* finish the tasks under way, and start no more */
    POOL_ABORT,     /* kill the workers; what they have finished is still delivered */
} PoolOrder;

typedef struct {
    uint64_t tasks;
    uint32_t workers;
    void *context;

    /* Each worker has a desk of this size, which the parent can read, also after its death. */
    size_t desk_bytes;

    /* In a worker. `work` appends the task's result. */
    void (*work)(void *context, uint64_t task, void *desk, Text *result);
    void (*leave)(void *context);

    /* In the parent. `mourn` makes the result of a task whose worker died. */
    void (*mourn)(void *context, uint64_t task, void *desk, int wait_status, Text *result);
    void (*deliver)(void *context, uint64_t task, const char *result);
    PoolOrder (*supervise)(void *context); /* several times a second */
    void (*clear_desk)(void *context, const void *desk);
} PoolJob;

void pool_run(const PoolJob *job);

#endif
