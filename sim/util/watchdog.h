/* Ends a process that is stuck inside a device, where no count of cycles can catch it. It counts
 * processor time, so a busy host, a pager or a suspended job fails nothing. A process that sleeps
 * for twice its allowance, while its output is free to flow, is stuck too. */
#ifndef UTIL_WATCHDOG_H
#define UTIL_WATCHDOG_H

enum {
    WATCHDOG_SECONDS = 5,
    WATCHDOG_EXIT_STATUS = 117,
};

/* From now on the process must feed the watchdog or let it rest. */
void watchdog_start(void);
void watchdog_feed(void);

/* Feeds it for longer than usual, before more work than usual. */
void watchdog_allow(int seconds);

/* Until the next feed, for a wait that may rightly be long. */
void watchdog_rest(void);

#endif
