/* Shares numbered tasks among worker processes, and delivers their results in order. A worker that
 * dies loses only the task that it was on. Memory does not grow with the number of tasks. */
#ifndef UTIL_POOL_H
#define UTIL_POOL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <glib.h>

enum {
    POOL_MAILBOX_BYTES = 256 * 1024, /* a longer result passes in pieces */
};

typedef enum {
    POOL_GO_ON,
    POOL_WIND_DOWN, /* finish the tasks under way, and start no more */
    POOL_ABORT,     /* kill the workers; what they have finished is still delivered */
} PoolOrder;

/* `finish`, `deliver` and `collect` may be NULL. */
typedef struct {
    uint64_t tasks;
    uint32_t workers;
    void *context;

    /* Each worker has this much memory that the parent can read, also after the worker's death. */
    size_t shared_bytes;

    /* In a worker. `work` appends the task's result. */
    void (*work)(void *context, uint64_t task, void *shared, GString *result);
    void (*finish)(void *context);

    /* In the parent. `recover` makes the result of a task whose worker died, and `collect` gets
     * each worker's shared memory at the end. */
    void (*recover)(void *context, uint64_t task, void *shared, int wait_status, GString *result);
    void (*deliver)(void *context, uint64_t task, const char *result);
    PoolOrder (*supervise)(void *context); /* several times a second */
    void (*collect)(void *context, const void *shared);
} PoolJob;

void pool_run(const PoolJob *job);

#endif
