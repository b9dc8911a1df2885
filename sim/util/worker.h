/* One worker of a pool, and how it talks to its parent.
 *
 * The parent puts a batch of tasks in the mailbox and sends a byte. The worker puts its results
 * there, and sends a byte when the mailbox is full or the batch is done. So a quick task costs no
 * system call, and a crash loses no finished result. */
#ifndef UTIL_WORKER_H
#define UTIL_WORKER_H

#include <stdalign.h>
#include <stdatomic.h>

#include "util/pool.h"

enum {
    MAILBOX_BYTES = 256 * 1024,
    MESSAGE_GO = 'g',
    MESSAGE_FULL = 'f',
    MESSAGE_DONE = 'd',
};

typedef struct {
    uint64_t next_task, end_task;
    atomic_bool wind_down;
    size_t used;
    char results[MAILBOX_BYTES]; /* each is a ResultHeader, then its bytes */
    alignas(max_align_t) char desk[];
} Mailbox;

typedef struct {
    uint64_t task;
    size_t length;
} ResultHeader;

/* Serves batches until the parent closes the socket. */
_Noreturn void worker_serve(const PoolJob *job, Mailbox *mailbox, int socket);

bool worker_send(int socket, char message);

/* The next message, or 0 if the other side is gone. */
char worker_receive(int socket);

#endif
