/* Finds out whether a program tests one bit of something that it has read, however much later and
 * wherever it keeps the value. A copy of the CPU repeats each instruction with that bit flipped, on
 * the accesses of the real one. The bit is tested once the two differ in Z, in an Scc, or in an
 * address. */
#ifndef AMIGA_TAINT_H
#define AMIGA_TAINT_H

#include <stddef.h>

#include "amiga/m68k/m68k.h"

enum {
    MAX_TAINTS = 8,         /* a further one replaces the oldest */
    MAX_TAINTED_BYTES = 32, /* of RAM, for each; further ones are not followed */
    MAX_STEP_ACCESSES = 48, /* more than MOVEM's */
};

typedef struct {
    uint32_t instruction; /* that made the read */
    unsigned kind;        /* the caller's */
} TaintSource;

typedef struct {
    uint32_t address;
    uint16_t value;
    bool in_ram;
    uint16_t flipped; /* the bit to follow, or 0... */
    unsigned kind;    /* ...and what it is */
} TaintAccess;

/* Private: the bits in which a copy differs from the real CPU and its memory. */
typedef struct {
    TaintSource source;
    uint32_t d[8], a[8];
    uint16_t sr;
    bool in_cpu; /* any of those is set */
    size_t byte_count;
    struct {
        uint32_t address;
        uint8_t bits;
    } bytes[MAX_TAINTED_BYTES];
} Taint;

/* Starts as zeros. */
typedef struct {
    size_t count, access_count;
    Taint taints[MAX_TAINTS];
    TaintAccess accesses[MAX_STEP_ACCESSES];
    M68k before;
} TaintTracker;

/* These three surround each m68k_step(). The last stores the sources that the step has tested,
 * which are then forgotten, and returns how many. */
void taint_begin_step(TaintTracker *tracker, const M68k *cpu);
void taint_add_access(TaintTracker *tracker, TaintAccess access);
size_t taint_end_step(TaintTracker *tracker, const M68k *cpu, unsigned level,
                      TaintSource tested[MAX_TAINTS]);

/* A library call has put its result in D0. */
void taint_clear_d0(TaintTracker *tracker);

#endif
