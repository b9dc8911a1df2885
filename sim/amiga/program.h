/* A 68000 program, ready to be put in memory: assembled source, a hunk executable, a raw binary or
 * a ROM. docs/programs.md describes each kind. */
#ifndef AMIGA_PROGRAM_H
#define AMIGA_PROGRAM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <glib.h>

enum {
    PROGRAM_ADDRESS = 0x1000, /* of the first byte, unless a source has `org` */
    MAX_PROGRAM_BYTES = 2 << 20,
    MAX_PROGRAM_FILE_BYTES = 16 << 20,
    ROM_END = 0x1000000,
    HUNK_HEADER = 0x3f3, /* the first long of an executable */
    MEMF_CHIP = 0x2,
};

typedef struct {
    const char *file; /* interned */
    uint32_t line;
    uint32_t address; /* of the first byte that it makes */
} SourceLine;

typedef struct {
    uint32_t start, end; /* the first byte, and the one after the last */
} Block;

/* Starts as {.path = ...}. */
typedef struct {
    const char *path;
    bool is_rom;
    GByteArray *image; /* as it lies in memory, zeros for BSS included */
    uint32_t address, entry;
    GArray *lines;      /* of SourceLine, by address; NULL without a source */
    GArray *any_memory; /* of Block: the sections or hunks that do not ask for chip RAM */
} Program;

/* Reads the program's file. A source may include files from its own folder and from `folders`,
 * which end with a NULL. Free the program after a failure too. */
bool program_load(Program *program, const char *const *folders, GString *error);
void program_free(Program *program);

/* Appends where an instruction is: "game.s:120", or without a source "game:$001234". */
void program_locate(const Program *program, uint32_t address, GString *text);

/* The two loaders that program_load() chooses between. Each needs program_begin() first. */
void program_begin(Program *program);
bool hunk_load(Program *program, const uint8_t *bytes, size_t count, GString *error);
bool assemble(Program *program, const GString *source, const char *const *folders, GString *error);

static inline uint32_t big_endian_long(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

#endif
