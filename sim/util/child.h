/* Child processes, in which a device may crash or get stuck without taking the run with it, and the
 * signals that end a run early but in good order. */
#ifndef UTIL_CHILD_H
#define UTIL_CHILD_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

#include <glib.h>

/* From now on Ctrl-C, a request to end, a hang-up and a closed pipe only break off a wait, and are
 * noted. */
void interrupt_catch(void);

/* Undoes one interrupt_catch(). After the last, a signal that came ends the process. */
void interrupt_release(void);

/* The signal that came, or 0. */
int interrupt_signal(void);

/* Zeroed memory that later children share with this process. */
void *child_share_memory(size_t bytes);
void child_release_memory(void *memory, size_t bytes);

/* Whether what a child prints, such as a device's $display, goes to standard error or nowhere. */
void child_let_print(bool print);

/* As fork(), but the child has a watchdog, leaves interrupts to its parent, and dies with it. */
pid_t child_spawn(void);

/* Returns the child's wait status. An interrupt kills the child. */
int child_reap(pid_t child);

/* Runs `job` in a child, and returns its wait status: 0 if the job ended. What it has put in the
 * `bytes` at `result` is copied back, also after a crash. */
int child_run(void (*job)(const void *context, void *result), const void *context, void *result,
              size_t bytes);

/* The same for a result of any length, which is appended to `reply` if the job ends. */
int child_ask(void (*job)(const void *context, GString *reply), const void *context,
              GString *reply);

#endif
