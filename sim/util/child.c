#include "util/child.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "util/status.h"
#include "util/watchdog.h"

/* A job that calls exit(0) itself, as a device's C code might, has not ended well. */
enum {
    JOB_ENDED_STATUS = 116,
};

static volatile sig_atomic_t caught;
static bool children_print;

static const int interrupts[] = {SIGINT, SIGTERM, SIGQUIT, SIGPIPE, SIGHUP};
static struct sigaction before_catching[G_N_ELEMENTS(interrupts)];
static unsigned catchers;

static void note_signal(int signal_number)
{
    caught = signal_number;
}

void interrupt_catch(void)
{
    for (size_t i = 0; catchers == 0 && i < G_N_ELEMENTS(interrupts); i++) {
        sigaction(interrupts[i], NULL, &before_catching[i]);
        const bool under_nohup =
            interrupts[i] == SIGHUP && before_catching[i].sa_handler == SIG_IGN;
        if (!under_nohup) {
            sigaction(interrupts[i], &(struct sigaction){.sa_handler = note_signal}, NULL);
        }
    }
    catchers++;
}

void interrupt_release(void)
{
    catchers--;
    for (size_t i = 0; catchers == 0 && i < G_N_ELEMENTS(interrupts); i++) {
        sigaction(interrupts[i], &before_catching[i], NULL);
    }
    if (catchers == 0 && caught != 0) {
        signal(caught, SIG_DFL);
        raise(caught);
    }
}

int interrupt_signal(void)
{
    return caught;
}

static _Noreturn void give_up(const char *what)
{
    perror(what);
    exit(STATUS_ERROR);
}

void *child_share_memory(size_t bytes)
{
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) {
        give_up("blitsim: cannot share memory with a worker");
    }
    return memory;
}

void child_release_memory(void *memory, size_t bytes)
{
    munmap(memory, bytes);
}

void child_let_print(bool print)
{
    children_print = print;
}

static void redirect_standard_output(void)
{
    const int sink = children_print ? dup(STDERR_FILENO) : open("/dev/null", O_WRONLY);
    if (sink >= 0) {
        dup2(sink, STDOUT_FILENO);
        close(sink);
    }
}

pid_t child_spawn(void)
{
    fflush(NULL); /* or the child would write the same buffers again */
    const pid_t child = fork();
    if (child < 0) {
        give_up("blitsim: cannot start a worker");
    }
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        for (size_t i = 0; i < G_N_ELEMENTS(interrupts); i++) {
            signal(interrupts[i], SIG_IGN);
        }
        redirect_standard_output();
        watchdog_start();
    }
    return child;
}

int child_reap(pid_t child)
{
    int status = 0;
    watchdog_rest();
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
        if (interrupt_signal() != 0) {
            kill(child, SIGKILL);
        }
    }
    return status;
}

static _Noreturn void end_job(void)
{
    fflush(stdout);
    _exit(JOB_ENDED_STATUS);
}

static int reap_job(pid_t child)
{
    const int status = child_reap(child);
    if (WIFEXITED(status) && WEXITSTATUS(status) == JOB_ENDED_STATUS) {
        return 0;
    }
    return status != 0 ? status : W_EXITCODE(EXIT_FAILURE, 0);
}

int child_run(void (*job)(const void *context, void *result), const void *context, void *result,
              size_t bytes)
{
    void *shared = memcpy(child_share_memory(bytes), result, bytes);
    const pid_t child = child_spawn();
    if (child == 0) {
        job(context, shared);
        end_job();
    }
    const int status = reap_job(child);
    memcpy(result, shared, bytes);
    child_release_memory(shared, bytes);
    return status;
}

int child_ask(void (*job)(const void *context, GString *reply), const void *context, GString *reply)
{
    const size_t length = reply->len;
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        give_up("blitsim: cannot connect to a worker");
    }
    const pid_t child = child_spawn();
    if (child == 0) {
        FILE *pipe = fdopen(ends[1], "w");
        job(context, reply);
        watchdog_rest();
        fwrite(reply->str + length, 1, reply->len - length, pipe);
        fclose(pipe);
        end_job();
    }
    close(ends[1]);
    watchdog_rest();
    char block[BUFSIZ];
    for (ssize_t count; (count = read(ends[0], block, sizeof block)) != 0;) {
        if (count > 0) {
            g_string_append_len(reply, block, count);
        } else if (errno != EINTR || interrupt_signal() != 0) {
            kill(child, SIGKILL);
        }
    }
    close(ends[0]);
    const int status = reap_job(child);
    if (status != 0) {
        g_string_truncate(reply, length);
    }
    return status;
}
