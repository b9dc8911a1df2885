/* The rules of docs/display.md, followed to the letter: every step in every cycle, and one pixel at
 * a time. It shares no code with the model, whose short cuts it is there to check. */
#ifndef MODEL_DEFINITION_H
#define MODEL_DEFINITION_H

#include <blitref/pixels.h>

/* One unsettled rule, read the other way. */
typedef enum {
    RIVAL_NONE,
    RIVAL_LEFT_EDGE,     /* compares the pixel left of the window */
    RIVAL_BORDER,        /* compares the right border */
    RIVAL_HIRES,         /* misses every second hires pixel */
    RIVAL_TOP_LINES,     /* compares on lines 0 to 25 */
    RIVAL_FIRST_WORD,    /* compares in the cycle that writes BPL1DAT */
    RIVAL_EARLY_CONTROL, /* CLXCON counts in its own cycle */
    RIVAL_EARLY_MATCH,   /* a sprite matches in the cycle that arms it */
    RIVAL_HAM_7,         /* plane 7 of seven is 0 in HAM */
    RIVAL_WINDOW_CLOSES, /* at the end of each line */
    RIVAL_FETCH_CUT,     /* the fetch sees BPLEN cleared a cycle sooner */
    RIVAL_SKIPPED_STOP,  /* a skipped MOVE stops the copper */
    RIVALS,
} Rival;

/* The registers, as one user of them sees them. */
typedef struct {
    uint16_t words[BLITREF_REGISTER_WORDS];
    bool diwhigh_counts;
} View;

typedef struct {
    BlitrefChipset chipset;
    Rival rival;
    BlitrefRam ram;
    unsigned line, cycle;
    BlitrefAccess recent[7]; /* the write of n cycles ago */
    View now, fetch, sprite_dma;
    uint32_t pointer[16], given_pointer[16];

    bool lines_open, running, stop_seen, last_unit, was_enabled, permit, flag, was_ready;
    unsigned phase, sprite_job;
    bool active[BLITREF_SPRITES];

    const char *turns; /* those left of the copper's instruction, a letter each */
    uint32_t copper_address;
    unsigned first, second, jump_from;
    bool skipped;

    bool columns_open, past_right, started, waiting[2], armed[BLITREF_SPRITES],
        matched[BLITREF_SPRITES];
    uint64_t wide[BLITREF_REGISTER_WORDS], held[BLITREF_AGA_PLANES], planes[BLITREF_AGA_PLANES];
    uint64_t sprites[2 * BLITREF_SPRITES];
    uint16_t hits;
    BlitrefPlace first_hit[BLITREF_CLXDAT_BITS], last_hit[BLITREF_CLXDAT_BITS];
    BlitrefDot dots[4]; /* of the last cycle, without BLITREF_DOT_WINDOW */
} Definition;

void definition_reset(Definition *display, BlitrefChipset chipset, Rival rival, BlitrefRam ram);
void definition_set(Definition *display, uint16_t reg, uint16_t value);
void definition_begin_frame(Definition *display);

/* A cycle is these two in turn. Between them, the caller may put a write into a free access. */
BlitrefAccess definition_share_bus(Definition *display, bool bbusy);
void definition_end_cycle(Definition *display, const BlitrefAccess *access);

#endif
