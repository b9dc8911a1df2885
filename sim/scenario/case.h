/* A case: the statements that every source of stimulus speaks, held compactly.
 * docs/scenario.md gives their meaning. */
#ifndef SCENARIO_CASE_H
#define SCENARIO_CASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <glib.h>

#include <blitref/regs.h>

#include "util/noise.h"

enum {
    WRITE_CYCLES = 2,  /* of a word: its own, and one without a write */
    NOTICE_CYCLES = 2, /* by which a write is announced */
};

/* The stated limits of a scenario, all well above real use. docs/scenario.md lists them. */
enum {
    MAX_FILE_BYTES = 64 << 20,
    MAX_LINE_BYTES = 2 << 20,
    MAX_CASES = 1000000,          /* in a file */
    MAX_CONSTANTS = 1000000,      /* likewise */
    MAX_NAME_BYTES = 64 << 10,    /* of a case or a file */
    MAX_SLOTS = 1 << 20,          /* characters in one pattern of slots or cycles */
    MAX_EXPRESSION_DEPTH = 100,   /* parentheses and operators open at once */
    MAX_LOADED_BYTES = 256 << 20, /* by all the `incbin`s and `incpng`s of a file */
    MAX_CASE_CYCLES = 1000000000, /* the largest blit on a bus half taken needs 537 million */
    MAX_CASE_WORDS = 1000000000,  /* drawn, stored, checked or pictured by statements */
};

typedef enum {
    STATEMENT_POKE,       /* memory: address, count, payload (words); `incbin` and `incpng` too */
    STATEMENT_FILL,       /* memory: address, count, value */
    STATEMENT_NOISE,      /* memory: address, count, value (the seed), draws */
    STATEMENT_WRITE,      /* write */
    STATEMENT_WAIT,       /* no operands */
    STATEMENT_IDLE,       /* scalar: cycles */
    STATEMENT_FRAME,      /* scalar: pixel clocks between reads of CLXDAT, or 0 for no polling */
    STATEMENT_BEAM,       /* beam */
    STATEMENT_CONTENTION, /* contention */
    STATEMENT_RESET,      /* no operands */
    STATEMENT_CYCLES,     /* cycles */
    STATEMENT_PICTURE,    /* picture */
    STATEMENT_SCREENSHOT, /* picture: name */
    /* Observations. Each is an `expect`, or with `show` set a `show`, which has no value. */
    STATEMENT_BZERO,  /* scalar */
    STATEMENT_BBUSY,  /* scalar */
    STATEMENT_CLXDAT, /* scalar */
    STATEMENT_MEM,    /* memory: address, count, payload (words) */
    STATEMENT_CRC,    /* memory: address, count, value */
    STATEMENT_BUS,    /* scalar */
    STATEMENT_SLOTS,  /* scalar: a payload (string), in upper case, empty for `none` */
    STATEMENT_TIMING, /* timing */
    STATEMENT_TRACE,  /* scalar: a payload (string) of "ABCDw.-", empty for `none` */
    STATEMENT_IRQ,    /* scalar: a payload (string) such as "9 21", empty for `none` */
    STATEMENT_INTREQ, /* scalar: the blitter's bit, as 0 or 1 */
} StatementKind;

typedef enum {
    CONTENTION_NONE,
    CONTENTION_DISPLAY,
    CONTENTION_RANDOM,
} ContentionKind;

/* RawCycle.flags */
enum {
    RAW_TAKEN = 0x01, /* the blitter may not have the bus, as when its own register is written */
    RAW_WRITE = 0x02, /* `data` is written to `reg` */
    RAW_READ = 0x04,  /* `reg` is read: DMACONR or CLXDAT */
    RAW_STORE = 0x08, /* the first word of `data` is stored in chip RAM at `address` */
    RAW_BEAM = 0x10,  /* the display shows this cycle, which is `beam_cycle` of `beam_line` */
    RAW_ACCESS = RAW_WRITE | RAW_READ | RAW_STORE,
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

/* A payload is an offset into the case's words or strings. */
typedef struct {
    uint8_t kind; /* a StatementKind */
    bool show;
    uint32_t line; /* in the case's file; 0 if it was generated */
    union {
        uint32_t scalar;
        struct {
            uint32_t address, count;
            union {
                uint32_t value, payload;
            };
            uint32_t draws;
        } memory;
        struct {
            uint16_t reg;
            bool is_long; /* the high word goes to `reg`, then the low word to the next */
            uint32_t value;
        } write;
        struct {
            uint32_t line, cycle;
        } beam;
        struct {
            uint32_t pattern;   /* a payload (string): `-` for a free cycle, `.` for a taken one */
            uint32_t target;    /* the register or address of the last cycle's access, if any */
            uint32_t data;      /* a payload (4 words), for a write or a store */
            uint16_t beam_line; /* of the first cycle */
            uint8_t beam_cycle;
            uint8_t flags; /* RAW_BEAM for every cycle; RAW_WRITE, _READ or _STORE for the last */
        } cycles;
        struct {
            ContentionKind kind;
            uint32_t percent, seed;
        } contention;
        struct {
            uint32_t name; /* a payload (string) */
            uint32_t address;
            uint16_t width, height;
            uint8_t planes;
            bool interleaved;
        } picture;
        struct {
            uint32_t lead, busy;
        } timing;
    };
} Statement;

/* Starts as {0}. */
typedef struct {
    char *name;
    const char *file; /* not owned; NULL if the case was generated */
    uint32_t line;
    BlitrefChipset chipset;
    struct {
        uint32_t line; /* 0 if there is none */
        uint16_t reg;
    } assignment; /* the first constant that looks like a register write: `BLTSIZE = 65` */

    Statement *statements;
    size_t count, capacity;
    uint16_t *words;
    size_t word_count, word_capacity;
    char *strings;
    size_t string_length, string_capacity;
} Case;

/* Empties the case, keeping its memory, and names it. */
void case_start(Case *test, const char *name, BlitrefChipset chipset);
void case_free(Case *test);

/* Makes `copy` the same as `original`, reusing its memory. */
void case_copy(Case *copy, const Case *original);

void case_add(Case *test, Statement statement);

/* Each returns the payload that refers to what it stored. */
uint32_t case_store_words(Case *test, const uint16_t *words, size_t count);
uint32_t case_store_string(Case *test, const char *string);

/* Short forms of case_add() for generated cases. */
void case_write(Case *test, uint16_t reg, uint16_t value);
void case_write_long(Case *test, uint16_t reg, uint32_t value);
void case_poke(Case *test, uint32_t address, const uint16_t *words, uint32_t count);
void case_add_scalar(Case *test, StatementKind kind, uint32_t scalar);

/* Adds `cycles` statements, or extends the last one. A cycle makes at most one access. */
void case_add_cycles(Case *test, const RawCycle *cycles, size_t count);

/* Finds, without playing the case, a `wait` that could never end and more cycles or work than the
 * limits allow. On failure it gives the line of the statement at fault and appends the cause. */
bool case_check(const Case *test, uint32_t *line, GString *cause);

uint32_t chipset_ram_bytes(BlitrefChipset chipset);
uint32_t case_ram_bytes(const Case *test);

/* The CRC of `expect crc`: zlib's CRC-32 of big-endian words. It goes on from `crc`, at first 0. */
uint32_t words_crc(uint32_t crc, const uint16_t *words, size_t count);

/* "ocs", "ecs" and "aga", then NULL. */
extern const char *const chipset_names[];

/* The word after `expect` or `show` for each kind from STATEMENT_BZERO on, then NULL. */
extern const char *const observation_names[];

/* The bytes in one row of one plane of a `picture`: whole words. */
static inline uint32_t picture_row_bytes(const Statement *picture)
{
    return (picture->picture.width + 15U) / 16 * 2;
}

/* Where the beam is in cycle `i` of a `cycles` statement, counted from the start of the frame. */
static inline uint32_t statement_beam_position(const Statement *statement, size_t i)
{
    const size_t first = (size_t)statement->cycles.beam_line * BLITREF_CYCLES_PER_LINE +
                         statement->cycles.beam_cycle;
    return (uint32_t)((first + i) % ((size_t)BLITREF_LINES_PER_FRAME * BLITREF_CYCLES_PER_LINE));
}

typedef struct {
    uint16_t reg, value;
} WordWrite;

/* Splits a statement into the words that it writes to registers, and returns how many. */
static inline size_t statement_word_writes(const Statement *statement, WordWrite writes[2])
{
    if (statement->kind != STATEMENT_WRITE) {
        return 0;
    }
    const uint32_t value = statement->write.value;
    writes[0].reg = statement->write.reg;
    writes[0].value = (uint16_t)(statement->write.is_long ? value >> 16 : value);
    writes[1] = (WordWrite){statement->write.reg + 2, (uint16_t)value};
    return statement->write.is_long ? 2 : 1;
}

/* Word `i` of a poke, fill or noise. Take them in order, with `*noise` starting as its value. */
static inline uint16_t statement_stored_word(const Case *test, const Statement *statement,
                                             uint32_t i, uint32_t *noise)
{
    if (statement->kind == STATEMENT_POKE) {
        return test->words[statement->memory.payload + i];
    }
    return statement->kind == STATEMENT_NOISE ? noise_word(noise, statement->memory.draws)
                                              : (uint16_t)statement->memory.value;
}

static inline bool statement_is_observation(const Statement *statement)
{
    return statement->kind >= STATEMENT_BZERO;
}

#endif
