/* The parent puts a batch of tasks in a worker's mailbox and sends a byte. The worker puts its
 * results there, and sends a byte when the mailbox is full or the batch is done. So a quick task
 * costs no system call, and a crash loses no finished result. */
#include "util/pool.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "util/child.h"
#include "util/clock.h"
#include "util/status.h"
#include "util/watchdog.h"

enum {
    MESSAGE_GO = 'g',
    MESSAGE_FULL = 'f',
    MESSAGE_DONE = 'd',
};

enum {
    BATCHES_PER_WORKER = 16, /* by which the workers may be ahead of a slow task */
    MAX_BATCH = 512,
    SUPERVISE_MS = 100,
};

static const double batch_seconds = 0.05;

typedef struct {
    uint64_t next_task, end_task;
    atomic_bool wind_down;
    size_t used;
    char results[POOL_MAILBOX_BYTES]; /* each is a ResultHeader, then its bytes */
    alignas(max_align_t) char shared[];
} Mailbox;

typedef struct {
    uint64_t task;
    size_t length;
} ResultHeader;

typedef struct {
    GString *results;
    bool done;
} Batch;

typedef struct {
    pid_t process; /* 0 if none is running */
    int socket;
    Mailbox *mailbox;
    Batch *batch; /* NULL if it has none */
    double batch_start;
} Worker;

typedef struct {
    const PoolJob *job;
    PoolOrder order;
    Worker *workers;
    Batch *batches; /* a ring */
    size_t batch_capacity;
    uint64_t batches_begun, batches_delivered;
    uint64_t next_task, batch_size;
} Pool;

static bool send_message(int socket, char message)
{
    return send(socket, &message, 1, MSG_NOSIGNAL) == 1;
}

/* The next message, or 0 if the other side is gone. */
static char receive_message(int socket)
{
    char message = 0;
    while (recv(socket, &message, 1, 0) < 0 && errno == EINTR) {
    }
    return message;
}

static void post(Mailbox *mailbox, int socket, const void *bytes, size_t length)
{
    for (size_t done = 0; done < length;) {
        if (mailbox->used == POOL_MAILBOX_BYTES &&
            (!send_message(socket, MESSAGE_FULL) || receive_message(socket) != MESSAGE_GO)) {
            exit(EXIT_FAILURE);
        }
        const size_t room = POOL_MAILBOX_BYTES - mailbox->used;
        const size_t part = length - done < room ? length - done : room;
        memcpy(&mailbox->results[mailbox->used], (const char *)bytes + done, part);
        mailbox->used += part;
        done += part;
    }
}

/* Serves batches until the parent closes the socket. */
static _Noreturn void serve(const PoolJob *job, Mailbox *mailbox, int socket)
{
    GString *result = g_string_new(NULL);
    watchdog_rest();
    while (receive_message(socket) == MESSAGE_GO) {
        for (; mailbox->next_task < mailbox->end_task && !mailbox->wind_down;
             mailbox->next_task++) {
            g_string_truncate(result, 0);
            job->work(job->context, mailbox->next_task, mailbox->shared, result);
            watchdog_rest();
            const ResultHeader header = {mailbox->next_task, result->len};
            post(mailbox, socket, &header, sizeof header);
            post(mailbox, socket, result->str, result->len);
        }
        send_message(socket, MESSAGE_DONE);
    }
    g_string_free(result, true);
    watchdog_feed();
    if (job->finish != NULL) {
        job->finish(job->context);
    }
    exit(EXIT_SUCCESS);
}

static void spawn(Pool *pool, Worker *worker)
{
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, sockets) != 0) {
        perror("blitsim: cannot connect to a worker");
        exit(STATUS_ERROR);
    }
    worker->socket = sockets[0];
    worker->process = child_spawn();
    if (worker->process == 0) {
        close(sockets[0]);
        for (uint32_t i = 0; i < pool->job->workers; i++) {
            if (pool->workers[i].process != 0) {
                close(pool->workers[i].socket);
            }
        }
        serve(pool->job, worker->mailbox, sockets[1]);
    }
    close(sockets[1]);
}

static int reap(Worker *worker)
{
    close(worker->socket);
    const int status = child_reap(worker->process);
    worker->process = 0;
    return status;
}

static void set_to_work(Pool *pool, Worker *worker)
{
    if (worker->process == 0) {
        spawn(pool, worker);
    }
    send_message(worker->socket, MESSAGE_GO);
}

static void hand_out_batch(Pool *pool, Worker *worker)
{
    const uint64_t left = pool->job->tasks - pool->next_task;
    if (left == 0 || pool->batches_begun - pool->batches_delivered == pool->batch_capacity) {
        return;
    }
    /* Batches shrink towards the end, so that the workers finish together. */
    const uint64_t share = left / (2 * (uint64_t)pool->job->workers) + 1;
    worker->batch = &pool->batches[pool->batches_begun++ % pool->batch_capacity];
    *worker->batch = (Batch){.results = g_string_new(NULL)};
    worker->batch_start = clock_seconds();
    worker->mailbox->next_task = pool->next_task;
    pool->next_task += share < pool->batch_size ? share : pool->batch_size;
    worker->mailbox->end_task = pool->next_task;
    set_to_work(pool, worker);
}

static void empty_mailbox(Worker *worker)
{
    g_string_append_len(worker->batch->results, worker->mailbox->results,
                        (gssize)worker->mailbox->used);
    worker->mailbox->used = 0;
}

static void end_batch(Pool *pool, Worker *worker)
{
    const bool quick = clock_seconds() - worker->batch_start < batch_seconds;
    if (quick && pool->batch_size < MAX_BATCH) {
        pool->batch_size *= 2;
    } else if (!quick && pool->batch_size > 1) {
        pool->batch_size /= 2;
    }
    worker->batch->done = true;
    worker->batch = NULL;
}

/* Steps to the next whole result. */
static bool next_result(const GString *results, size_t *position, ResultHeader *header)
{
    if (results->len - *position < sizeof *header) {
        return false;
    }
    memcpy(header, &results->str[*position], sizeof *header);
    if (results->len - *position - sizeof *header < header->length) {
        return false;
    }
    *position += sizeof *header + header->length;
    return true;
}

/* Fails the task that a dead worker was on, and lets a new worker do the rest of its batch. */
static void replace_dead_worker(Pool *pool, Worker *worker)
{
    const int status = reap(worker);
    Mailbox *mailbox = worker->mailbox;
    GString *results = worker->batch->results;
    empty_mailbox(worker);

    size_t whole = 0;
    for (ResultHeader header; next_result(results, &whole, &header);) {
        mailbox->next_task = header.task + 1;
    }
    g_string_truncate(results, whole);
    if (mailbox->next_task < mailbox->end_task) {
        g_autoptr(GString) result = g_string_new(NULL);
        pool->job->recover(pool->job->context, mailbox->next_task, mailbox->shared, status, result);
        const ResultHeader header = {mailbox->next_task++, result->len};
        g_string_append_len(results, (const char *)&header, sizeof header);
        g_string_append_len(results, result->str, (gssize)result->len);
    }
    set_to_work(pool, worker);
}

static void listen_to(Pool *pool, Worker *worker)
{
    const char message = receive_message(worker->socket);
    if (message == MESSAGE_FULL) {
        empty_mailbox(worker);
        send_message(worker->socket, MESSAGE_GO);
    } else if (message == MESSAGE_DONE) {
        empty_mailbox(worker);
        end_batch(pool, worker);
    } else {
        replace_dead_worker(pool, worker);
    }
}

static void deliver_done_batches(Pool *pool)
{
    for (; pool->batches_delivered < pool->batches_begun; pool->batches_delivered++) {
        Batch *batch = &pool->batches[pool->batches_delivered % pool->batch_capacity];
        if (!batch->done) {
            return;
        }
        size_t end = 0;
        for (ResultHeader header; next_result(batch->results, &end, &header);) {
            if (pool->job->deliver != NULL) {
                pool->job->deliver(pool->job->context, header.task,
                                   &batch->results->str[end - header.length]);
            }
        }
        g_string_free(batch->results, true);
    }
}

static void give_orders(Pool *pool)
{
    const PoolOrder order = pool->job->supervise(pool->job->context);
    pool->order = order > pool->order ? order : pool->order;
    for (uint32_t i = 0; i < pool->job->workers; i++) {
        Worker *worker = &pool->workers[i];
        worker->mailbox->wind_down = pool->order != POOL_GO_ON;
        if (pool->order == POOL_GO_ON && worker->batch == NULL) {
            hand_out_batch(pool, worker);
        } else if (pool->order == POOL_ABORT && worker->batch != NULL) {
            kill(worker->process, SIGKILL);
            reap(worker);
            empty_mailbox(worker);
            end_batch(pool, worker);
        }
    }
}

/* Waits a while for messages. Returns false if no worker has anything to do. */
static bool listen_to_all(Pool *pool, struct pollfd *sockets)
{
    bool anyone = false;
    for (uint32_t i = 0; i < pool->job->workers; i++) {
        const Worker *worker = &pool->workers[i];
        sockets[i] = (struct pollfd){worker->batch != NULL ? worker->socket : -1, POLLIN, 0};
        anyone |= worker->batch != NULL;
    }
    if (anyone && poll(sockets, pool->job->workers, SUPERVISE_MS) > 0) {
        for (uint32_t i = 0; i < pool->job->workers; i++) {
            if (pool->workers[i].batch != NULL && sockets[i].revents != 0) {
                listen_to(pool, &pool->workers[i]);
            }
        }
    }
    return anyone;
}

void pool_run(const PoolJob *job)
{
    const size_t mailbox_bytes = sizeof(Mailbox) + job->shared_bytes;
    Pool pool = {.job = job, .batch_size = 1, .batch_capacity = BATCHES_PER_WORKER * job->workers};
    pool.workers = g_new0(Worker, job->workers);
    pool.batches = g_new0(Batch, pool.batch_capacity);
    struct pollfd *sockets = g_new0(struct pollfd, job->workers);
    for (uint32_t i = 0; i < job->workers; i++) {
        pool.workers[i].mailbox = child_share_memory(mailbox_bytes);
    }

    /* Orders come before delivery, so that the workers are busy while results are reported. */
    for (bool working = true; working;) {
        give_orders(&pool);
        deliver_done_batches(&pool);
        working = listen_to_all(&pool, sockets) ||
                  (pool.order == POOL_GO_ON && pool.next_task < job->tasks);
    }

    for (uint32_t i = 0; i < job->workers; i++) {
        if (pool.workers[i].process != 0) {
            reap(&pool.workers[i]);
        }
        if (job->collect != NULL) {
            job->collect(job->context, pool.workers[i].mailbox->shared);
        }
        child_release_memory(pool.workers[i].mailbox, mailbox_bytes);
    }
    g_free(sockets);
    g_free(pool.batches);
    g_free(pool.workers);
}
