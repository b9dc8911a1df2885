/* What a view needs to know of an FST: its signals, and when one of them first changes. It is read
 * through GTKWave's fst2vcd, as Debian has no library that reads FST. */
#ifndef ANALYSIS_DUMP_H
#define ANALYSIS_DUMP_H

#include <stdbool.h>
#include <stdint.h>

#include <glib.h>

/* Where every signal is. The paths below leave it out. */
#define DUMP_ROOT "TOP.blitsim_bench."

typedef struct {
    char *path;  /* "blitter.mem_addr" */
    char *range; /* as GTKWave appends it to the path: "[20:1]", or "" */
    char *code;  /* what stands for it among the changes */
    uint32_t width;
} DumpSignal;

/* An array of DumpSignal, scope by scope, without parameters or names that GTKWave would misread.
 * It is empty where GTKWave is not installed, and NULL if the file is no FST. */
GArray *dump_read_signals(const char *path, GString *error);

/* In ns, or 0 if the signal never changes. */
uint64_t dump_first_change(const char *path, const DumpSignal *signal);

#endif
