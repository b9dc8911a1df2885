/* The exit status of every command. */
#ifndef UTIL_STATUS_H
#define UTIL_STATUS_H

typedef enum {
    STATUS_PASSED = 0,
    STATUS_FAILED = 1,
    STATUS_ERROR = 2, /* bad usage or input, or output that could not be written */
} Status;

#endif
