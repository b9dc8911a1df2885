/* Child processes, in which a device may crash or get stuck without taking the run with it. */
#ifndef UTIL_CHILD_H
#define UTIL_CHILD_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

/* Zeroed memory that later children share with this process. */
void *child_share_memory(size_t bytes);
void child_release_memory(void *memory, size_t bytes);

/* Whether what a child prints, such as a device's $display, goes to standard error or nowhere. */
void child_let_print(bool print);

/* As fork(), but the child has a watchdog, leaves interrupts to its parent, and dies with it. */
pid_t child_fork(void);

/* Returns the child's wait status. */
int child_wait(pid_t child);

/* Runs `job` in a child, which an interrupt kills. Returns its wait status: 0 if the job ended. */
int child_run(void (*job)(void *context), void *context);

#endif
