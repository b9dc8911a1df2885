/* The player: the 68000 program that plays exported cases on an Amiga. It has no operating system,
 * no interrupts and no C library. It must not divide, or multiply longs, since the compiler's
 * helpers for that need a 68020; and a table of pointers would not be position-independent. */
#ifndef AMIGA_EXPORT_PLAYER_PLAYER_H
#define AMIGA_EXPORT_PLAYER_PLAYER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "amiga/registers.h"
#include "format.h"

enum {
    CUSTOM = 0xdff000,
    ALL_OFF = 0x7fff,

    MIN_CHIP_BYTES = 0x80000,
    MAX_CHIP_BYTES = 0x200000,
    COLUMNS = 80, /* of text, each a byte of the plane */
    STRIP_ROWS = 2,
    POINTER_WORDS = 2 * BLITREF_SPRITES, /* of the sprites, and as many of the planes */
    MIN_STACK_BYTES = 1024,
};

typedef struct {
    BlitrefChipset chipset; /* by Agnus */
    bool has_ecs_denise, is_pal;
    uint32_t chip_bytes;
    uint32_t spare; /* the address of a slot outside chip RAM, or 0 */
} Machine;

/* From best to worst. */
typedef enum {
    RESULT_SKIPPED, /* nothing was checked */
    RESULT_PASSED,
    RESULT_UNSETTLED, /* the only differences rest on unsettled rules */
    RESULT_FAILED,
    RESULTS,
} Result;

typedef struct {
    uint8_t flags;
    uint32_t slots, workspace_slot, line;
    const char *name;
    const uint8_t *operations, *end;
} Record;

typedef struct {
    char characters[2 * MAX_STRING_BYTES + COLUMNS];
    uint16_t length;
} Text;

/* What lasts from one case to the next. */
typedef struct {
    Machine machine;
    const uint8_t *next; /* record */
    uint16_t played, counts[RESULTS];
    uint8_t failed[MAX_IMAGE_CASES / 8];
    struct {
        uint32_t value;
        const char *meaning; /* NULL if the probe was skipped */
    } answers[MAX_IMAGE_PROBES];
} Progress;

/* The stack has the rest of the slot. */
typedef struct {
    Progress progress;
    bool strip_is_on;
    uint16_t copper_list[6];
    uint8_t strip[STRIP_ROWS * GLYPH_ROWS * COLUMNS];
    Text text;
} Workspace;

/* What came of one case. */
typedef struct {
    Result result;
    Text difference;     /* the first of the worst kind */
    uint32_t shown;      /* the value of the last `show`; of memory, its last two words */
    const char *meaning; /* of that value, if a probe knows it */
} Verdict;

/* start.S and player.ld */
extern const Directory directory;
_Noreturn void continue_in(Workspace *workspace, void (*function)(Workspace *));
_Noreturn void halt(uint32_t status);

/* main.c */
_Noreturn void player_start(Workspace *workspace, uint32_t spare);

/* play.c */
Record record_read(const uint8_t *bytes);
void play_case(Workspace *workspace, const Record *record, Verdict *verdict);

/* chips.c */
Machine machine_probe(uint32_t spare);
void blitter_reset(void);
bool blitter_wait(uint32_t frames); /* false if the blit outlasts them */
void display_reset(const Machine *machine);
void display_frame(uint16_t dma);

/* text.c */
void text_add(Text *text, const char *string);
void text_add_decimal(Text *text, uint32_t value);
void text_add_hex(Text *text, uint32_t value, int digits);
void text_add_count(Text *text, uint32_t count, const char *words);
void text_add_totals(Text *text, const Progress *progress);
void text_add_title(Text *text, const Machine *machine);
void serial_open(void);
void serial_send(Text *text);      /* and empties it */
void serial_send_line(Text *text); /* the same, with a newline */

/* screen.c */
void screen_show_progress(Workspace *workspace, const char *name);
void screen_show_results(Workspace *workspace); /* the workspace must be in slot 1 */

static inline void *at_address(uintptr_t address)
{
    return (void *)address; /* NOLINT(performance-no-int-to-ptr): hardware has fixed addresses */
}

static inline uint16_t custom_read(unsigned reg)
{
    return *(volatile uint16_t *)at_address(CUSTOM + reg);
}

static inline void custom_write(unsigned reg, unsigned value)
{
    *(volatile uint16_t *)at_address(CUSTOM + reg) = (uint16_t)value;
}

static inline const uint8_t *first_record(void)
{
    return (const uint8_t *)(&directory + 1);
}

/* Whether the run shows a machine that is right in all that it was asked. */
static inline bool all_is_well(const Progress *progress)
{
    return progress->counts[RESULT_FAILED] == 0 && progress->counts[RESULT_PASSED] != 0;
}

#endif
