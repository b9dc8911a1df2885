/* The command line of `blitsim build`. */
#ifndef BUILD_REQUEST_H
#define BUILD_REQUEST_H

#include <stdbool.h>

#include "util/text.h"
#include "build/words.h"

/* The parts of the chip that a user can replace. */
typedef enum {
    UNIT_BLITTER,
    UNIT_COLLISION,
    UNITS,
} Unit;

typedef struct {
    bool answered;             /* --help or --version was given, so there is nothing to build */
    const char *module[UNITS]; /* NULL for ours */
    unsigned clocks_per_slot;
    const char *output;
    Words sources;
    Words folders;    /* of -I and -y, which are the same to Verilator */
    Words file_lists; /* of -f */
    Words flags;      /* for Verilator as they stand */
} BuildRequest;

bool request_parse(int argc, char **argv, BuildRequest *request, Text *error);
void request_free(BuildRequest *request);

#endif
