/* `blitsim build`, which verilates a user's RTL into a device, and the line coverage of one. */
#ifndef DEVICE_BUILD_H
#define DEVICE_BUILD_H

#include <glib.h>
#include <stdbool.h>

#include "device/device.h"
#include "util/status.h"

/* As on the command line; device_build checks it. Each list is NULL, or ends with a NULL. */
typedef struct {
    const char *blitter, *collision, *denise; /* the names of modules, or NULL for ours */
    int strobe_cycle;                         /* or STROBE_UNKNOWN */
    unsigned clocks_per_slot;
    bool coverage, formal;
    const char *output;
    char **operands;   /* the sources, and Verilator's words that begin with + */
    char **folders;    /* of -I and -y, in their order */
    char **defines;    /* of -D: NAME or NAME=VALUE */
    char **file_lists; /* of -f */
    char **flags;      /* after `--` */
} BuildRequest;

/* Returns STATUS_PASSED or STATUS_ERROR. */
Status device_build(const BuildRequest *request, GString *error);

/* The lines that a run reaches in a device with `counts_lines`. Only the processes that ask are
 * counted. End when all have destroyed their devices. The end writes the lcov file `path`, appends
 * a few lines for the user to `summary`, and frees the coverage; with a NULL path it only frees. */
typedef struct LineCoverage LineCoverage;
LineCoverage *line_coverage_begin(GString *error);
void line_coverage_count_here(const LineCoverage *coverage);
bool line_coverage_end(LineCoverage *coverage, const char *path, GString *summary, GString *error);

#endif
