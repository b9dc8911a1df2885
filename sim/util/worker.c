#include "util/worker.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

#include "util/watchdog.h"

bool worker_send(int socket, char message)
{
    return send(socket, &message, 1, MSG_NOSIGNAL) == 1;
}

char worker_receive(int socket)
{
    char message = 0;
    while (recv(socket, &message, 1, 0) < 0 && errno == EINTR) {
    }
    return message;
}

static void post(Mailbox *mailbox, int socket, const void *bytes, size_t length)
{
    for (size_t done = 0; done < length;) {
        if (mailbox->used == MAILBOX_BYTES &&
            (!worker_send(socket, MESSAGE_FULL) || worker_receive(socket) != MESSAGE_GO)) {
            exit(EXIT_FAILURE);
        }
        const size_t room = MAILBOX_BYTES - mailbox->used;
        const size_t part = length - done < room ? length - done : room;
        memcpy(&mailbox->results[mailbox->used], (const char *)bytes + done, part);
        mailbox->used += part;
        done += part;
    }
}

_Noreturn void worker_serve(const PoolJob *job, Mailbox *mailbox, int socket)
{
    Text result = {0};
    watchdog_rest();
    while (worker_receive(socket) == MESSAGE_GO) {
        for (; mailbox->next_task < mailbox->end_task && !mailbox->wind_down;
             mailbox->next_task++) {
            text_clear(&result);
            job->work(job->context, mailbox->next_task, mailbox->desk, &result);
            watchdog_rest();
            const ResultHeader header = {mailbox->next_task, result.len};
            post(mailbox, socket, &header, sizeof header);
            post(mailbox, socket, result.str, result.len);
        }
        worker_send(socket, MESSAGE_DONE);
    }
    text_free(&result);
    watchdog_feed();
    job->leave(job->context);
    exit(EXIT_SUCCESS);
}
