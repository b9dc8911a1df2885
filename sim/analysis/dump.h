/* What a view needs to know of an FST: its signals, and when one of them first changes. */
#ifndef ANALYSIS_DUMP_H
#define ANALYSIS_DUMP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "util/text.h"

/* Where every signal is. The paths below leave it out. */
#define DUMP_ROOT "TOP.blitsim_bench."

typedef struct {
    char *path;  /* "chipset.blitter.mem_addr" */
    char *range; /* as GTKWave appends it to the path: "[20:1]", or "" */
    char *code;  /* what stands for it among the changes */
    uint32_t width;
} DumpSignal;

typedef struct {
    const char *path;
    /* Scope by scope. There are no parameters, and no names that GTKWave would misread. */
    DumpSignal *signals;
    size_t count, capacity;
} Dump;

/* Where GTKWave is not installed, the dump has no signals. */
bool dump_open(Dump *dump, const char *path, Text *error);
void dump_close(Dump *dump);

/* NULL if there is none. */
const DumpSignal *dump_find(const Dump *dump, const char *path);

/* In ns, or 0 if the signal never changes. */
uint64_t dump_first_change(const Dump *dump, const DumpSignal *signal);

#endif
