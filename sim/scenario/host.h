/* The Host: what every source of stimulus calls. The testbench is one, and so are the recorder and
 * the exporter. docs/scenario.md gives the meaning of each call, under the statement of its name. */
#ifndef SCENARIO_HOST_H
#define SCENARIO_HOST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <blitref/chip.h>

#include "scenario/case.h"

/* RawCycle.flags */
enum {
    RAW_TAKEN = 0x01, /* the blitter may not have the bus; RAW_WRITE implies it */
    RAW_WRITE = 0x02, /* `data` is written to `reg` */
    RAW_READ = 0x04,  /* `reg` is read: DMACONR or CLXDAT */
    RAW_STORE = 0x08, /* the first word of `data` is stored in chip RAM at `address` */
    RAW_BEAM = 0x10,  /* the display shows this cycle, which is `beam_cycle` of `beam_line` */
};

/* One bus cycle, spelt out by a stimulus that shares out the bus by itself. */
typedef struct {
    uint64_t data; /* the first word is in the top 16 bits; only AGA's DMA has more */
    uint32_t address;
    uint32_t line; /* of the source that made the write or the read, or 0 to keep the last */
    uint16_t reg;
    uint16_t beam_line;
    uint8_t beam_cycle;
    uint8_t flags;
} RawCycle;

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

#endif
