#include "util/child.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "util/status.h"
#include "util/watchdog.h"
#include "util/interrupt.h"

/* A job that calls exit(0) itself, as a device's C code might, has not ended well. */
enum {
    JOB_ENDED_STATUS = 116,
};

static bool children_print;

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

pid_t child_fork(void)
{
    fflush(NULL); /* or the child would write the same buffers again */
    const pid_t child = fork();
    if (child < 0) {
        give_up("blitsim: cannot start a worker");
    }
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        interrupt_ignore();
        redirect_standard_output();
        watchdog_start();
    }
    return child;
}

int child_wait(pid_t child)
{
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
        if (interrupt_signal() != 0) {
            kill(child, SIGKILL);
        }
    }
    return status;
}

int child_run(void (*job)(void *context), void *context)
{
    const pid_t child = child_fork();
    if (child == 0) {
        job(context);
        fflush(stdout);
        _exit(JOB_ENDED_STATUS);
    }
    const int status = child_wait(child);
    if (WIFEXITED(status) && WEXITSTATUS(status) == JOB_ENDED_STATUS) {
        return 0;
    }
    return status != 0 ? status : W_EXITCODE(EXIT_FAILURE, 0);
}
