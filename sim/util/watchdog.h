/* Ends a process that is stuck inside a device, where no count of cycles can catch it. */
#ifndef UTIL_WATCHDOG_H
#define UTIL_WATCHDOG_H

enum {
    WATCHDOG_SECONDS = 5,
    WATCHDOG_EXIT_STATUS = 117,
};

/* From now on the process must feed the watchdog or let it rest. */
void watchdog_start(void);
void watchdog_feed(void);

/* Feeds it for longer than usual. */
void watchdog_allow(int seconds);

/* Until the next feed, for a wait that may rightly be long. */
void watchdog_rest(void);

#endif
