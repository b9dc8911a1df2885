#include "util/pool.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "util/clock.h"
#include "util/memory.h"
#include "util/status.h"
#include "util/child.h"
#include "util/worker.h"

enum {
    BATCHES_PER_WORKER = 16, /* by which the workers may be ahead of a slow task */
    LARGEST_BATCH = 512,
    SUPERVISE_MS = 100,
};

static const double batch_seconds = 0.05;

typedef struct {
    Text results;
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

static void hire(Pool *pool, Worker *worker)
{
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, sockets) != 0) {
        perror("blitsim: cannot connect to a worker");
        exit(STATUS_ERROR);
    }
    worker->socket = sockets[0];
    worker->process = child_fork();
    if (worker->process == 0) {
        close(sockets[0]);
        for (uint32_t i = 0; i < pool->job->workers; i++) {
            if (pool->workers[i].process != 0) {
                close(pool->workers[i].socket);
            }
        }
        worker_serve(pool->job, worker->mailbox, sockets[1]);
    }
    close(sockets[1]);
}

static int dismiss(Worker *worker)
{
    close(worker->socket);
    const int status = child_wait(worker->process);
    worker->process = 0;
    return status;
}

static void set_to_work(Pool *pool, Worker *worker)
{
    if (worker->process == 0) {
        hire(pool, worker);
    }
    worker_send(worker->socket, MESSAGE_GO);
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
    worker->batch->done = false;
    worker->batch_start = clock_seconds();
    worker->mailbox->next_task = pool->next_task;
    pool->next_task += share < pool->batch_size ? share : pool->batch_size;
    worker->mailbox->end_task = pool->next_task;
    set_to_work(pool, worker);
}

static void empty_mailbox(Worker *worker)
{
    text_append_bytes(&worker->batch->results, worker->mailbox->results, worker->mailbox->used);
    worker->mailbox->used = 0;
}

static void end_batch(Pool *pool, Worker *worker)
{
    const bool quick = clock_seconds() - worker->batch_start < batch_seconds;
    if (quick && pool->batch_size < LARGEST_BATCH) {
        pool->batch_size *= 2;
    } else if (!quick && pool->batch_size > 1) {
        pool->batch_size /= 2;
    }
    worker->batch->done = true;
    worker->batch = NULL;
}

/* Steps to the next whole result. */
static bool next_result(const Text *results, size_t *position, ResultHeader *header)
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
    const int status = dismiss(worker);
    Mailbox *mailbox = worker->mailbox;
    Text *results = &worker->batch->results;
    empty_mailbox(worker);

    size_t whole = 0;
    for (ResultHeader header; next_result(results, &whole, &header);) {
        mailbox->next_task = header.task + 1;
    }
    results->len = whole;
    if (mailbox->next_task < mailbox->end_task) {
        Text result = {0};
        pool->job->mourn(pool->job->context, mailbox->next_task, mailbox->desk, status, &result);
        const ResultHeader header = {mailbox->next_task++, result.len};
        text_append_bytes(results, &header, sizeof header);
        text_append_bytes(results, text_string(&result), result.len);
        text_free(&result);
    }
    set_to_work(pool, worker);
}

static void listen_to(Pool *pool, Worker *worker)
{
    const char message = worker_receive(worker->socket);
    if (message == MESSAGE_FULL) {
        empty_mailbox(worker);
        worker_send(worker->socket, MESSAGE_GO);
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
        for (ResultHeader header; next_result(&batch->results, &end, &header);) {
            pool->job->deliver(pool->job->context, header.task,
                               &batch->results.str[end - header.length]);
        }
        text_free(&batch->results);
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
            dismiss(worker);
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
    const size_t mailbox_bytes = sizeof(Mailbox) + job->desk_bytes;
    Pool pool = {.job = job, .batch_size = 1, .batch_capacity = BATCHES_PER_WORKER * job->workers};
    pool.workers = memory_allocate(job->workers, sizeof *pool.workers);
    pool.batches = memory_allocate(pool.batch_capacity, sizeof *pool.batches);
    struct pollfd *sockets = memory_allocate(job->workers, sizeof *sockets);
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
            dismiss(&pool.workers[i]);
        }
        job->clear_desk(job->context, pool.workers[i].mailbox->desk);
        child_release_memory(pool.workers[i].mailbox, mailbox_bytes);
    }
    free(sockets);
    free(pool.batches);
    free(pool.workers);
}
