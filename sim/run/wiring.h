/* Getting to know a user's device before a run, by small blits and frames. */
#ifndef RUN_WIRING_H
#define RUN_WIRING_H

#include "run/bench.h"

typedef struct {
    uint16_t bltcon0, bltcon1, bltsize, bltadat;
    uint32_t delay;
    bool junk; /* on the register bus, between writes */
    bool twice;
} ProbeBlit;

typedef struct {
    BlitTimes dut, ref;
    AspectSet failed;
    bool busy_at_rest;
    uint16_t stored;  /* the first word at D's pointer */
    FailureKind kind; /* at the bench's level */
} Probe;

void probe_make_case(Case *test, const char *name, const ProbeBlit *blit);
Probe probe_blit(const Bench *bench, const ProbeBlit *blit);

typedef struct {
    bool dies;           /* it crashes or stops on the simplest case */
    uint8_t inert_units; /* that do nothing at all: no store, no hit */
} Health;

/* Appends a line of advice for each slip in the wrapper. */
Health wiring_check(const Settings *settings, GString *advice);

#endif
