/* The Host: what every source of stimulus calls. The testbench is one, and so are the recorder and
 * the exporter. docs/scenario.md gives the meaning of each call, under the statement of its name.
 */
#ifndef SCENARIO_HOST_H
#define SCENARIO_HOST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include <blitref/chip.h>

#include "scenario/case.h"

/* An implementation has this as its first member. */
typedef struct Host Host;
struct Host {
    uint32_t ram_bytes;
    bool halted; /* the case has failed or is cut short, and further calls do nothing */

    /* Says that a statement begins, on this line of the case's file, or 0. */
    void (*begin_statement)(Host *host, uint32_t line);

    void (*write)(Host *host, uint16_t reg, uint16_t value);
    uint16_t (*read)(Host *host, uint16_t reg); /* DMACONR or CLXDAT */
    void (*idle)(Host *host, uint32_t cycles);
    void (*wait)(Host *host);
    void (*beam)(Host *host, uint32_t line, uint32_t cycle);
    void (*frame)(Host *host, uint32_t poll_interval);
    void (*contention)(Host *host, ContentionKind kind, uint32_t percent, uint32_t seed);
    void (*reset)(Host *host);
    void (*cycles)(Host *host, const RawCycle *cycles, size_t count);
    void (*poke)(Host *host, uint32_t address, const uint16_t *words, uint32_t count);
    void (*peek)(Host *host, uint32_t address, uint16_t *words, uint32_t count);

    /* An `expect`, a `show`, a `picture` or a `screenshot`. */
    void (*observe)(Host *host, const Case *test, const Statement *statement);
};

/* The player: makes the calls that a case's statements stand for, until the host halts. */
void host_play(Host *host, const Case *test);

/* The host as the chip that libblitref's collision techniques and the games run on. Each call but
 * `peek` begins a statement, as it would in a recording. */
BlitrefChip host_chip(Host *host);

/* The recorder: a host that passes each call on to another, and adds it to a case. A register read
 * becomes an `expect` of the value that it gave. */
typedef struct {
    Host host;
    Host *inner;
    Case *test;
    uint32_t line;

    /* These may be set after recorder_start(). */
    uint64_t steps; /* the statements that may still begin; the next one halts the host */
    FILE *file;     /* if not NULL, the statements go on to it, and the case stays short */
} Recorder;

Host *recorder_start(Recorder *recorder, Host *inner, Case *test);

/* Adds a `wait` and an `expect crc` of all RAM, and moves what is left to the file, if any. */
void recorder_finish(Recorder *recorder);

#endif
