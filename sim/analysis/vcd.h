/* An FST as lines of VCD, from GTKWave's fst2vcd. Debian has no library that reads FST, and newer
 * Verilators only write it. */
#ifndef ANALYSIS_VCD_H
#define ANALYSIS_VCD_H

#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>

typedef struct {
    pid_t converter;
    FILE *stream;
    char *line;
    size_t capacity;
} Vcd;

/* False if fst2vcd cannot be started. */
bool vcd_open(Vcd *vcd, const char *fst_path);

/* The next line without its end, valid until the next call; or NULL. */
char *vcd_next_line(Vcd *vcd);

/* The rest need not have been read. */
void vcd_close(Vcd *vcd);

#endif
