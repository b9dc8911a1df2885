/* Functional coverage: how often each point of docs/test-plan.md was hit and checked. */
#ifndef ANALYSIS_COVERAGE_H
#define ANALYSIS_COVERAGE_H

#include <stdbool.h>
#include <stdint.h>

#include <glib.h>

#include <blitref/pixels.h>

#include "tb/subscriber.h"

typedef enum {
    MODE_AREA,
    MODE_FILL,
    MODE_LINE,
    BLIT_MODES
} BlitMode;

/* Which words or dots of a blit were not zero. */
typedef enum {
    BY_NONE,
    BY_FIRST,
    BY_MIDDLE,
    BY_LAST,
    BY_SEVERAL,
    NONZERO_CLASSES
} NonzeroWords;

typedef enum {
    MODULO_LOWEST,
    MODULO_NEGATIVE,
    MODULO_ZERO,
    MODULO_POSITIVE,
    MODULO_HIGHEST,
    MODULO_CLASSES,
} ModuloClass;

/* A write that a core might take for needless. */
typedef enum {
    REWRITE_ZERO,
    REWRITE_SAME, /* as the last to that register, and not 0 */
    REWRITES,
} RewriteKind;

enum {
    COVERED_REGISTERS = 23,  /* the blitter's, in the order of their addresses... */
    COVERED_SIZE_PLACE = 12, /* ...in which BLTSIZE and the three of ECS begin here */
    COVERED_SIZE_REGISTERS = 4,
    COVERED_POINTER_BITS = 20,
    COVERED_PHASES = 7,    /* of a blit: start-up, four stages, drain and last D */
    COVERED_TARGETS = 12,  /* the kinds of register that are written in mid-frame */
    COVERED_WIDTHS = 3,    /* of AGA's accesses: 1, 2 and 4 words */
    COVERED_CONTROLS = 15, /* the kinds of the display's registers that bear on collisions */
};

/* A counter for each point; plan.c names the axes. Starts as {0}, and holds no pointers. */
typedef struct {
    uint32_t versions; /* the set of those of the plan under which the counts were made */
    uint64_t channels[4][2][2][16];
    uint64_t shift_a[4][3][2][16];
    uint64_t shift_b[2][2][16];
    uint64_t minterm[BLIT_MODES][16][16];
    uint64_t octant[2][2][2][8];
    uint64_t line_channels[2][16];
    uint64_t line_shifts[16][16];
    uint64_t bltsize_rows[11];
    uint64_t bltsize_words[7];
    uint64_t ecs_rows[16];
    uint64_t ecs_words[12];
    uint64_t rectangle[3][3];
    uint64_t carry[BLITREF_CHANNELS][2][COVERED_POINTER_BITS];
    uint64_t modulo[BLITREF_CHANNELS][2][MODULO_CLASSES];
    uint64_t wrap[2][BLITREF_CHANNELS];
    uint64_t overlap[BLITREF_D][2][5];
    uint64_t bzero_word[BLIT_MODES][2][NONZERO_CLASSES];
    uint64_t bzero_pixel[BLIT_MODES][16];
    uint64_t bzero_shift[2][2][16];
    uint64_t stall[BLITREF_STAGES - 1][2];
    uint64_t chain[BLIT_MODES][BLIT_MODES];
    uint64_t leftover[COVERED_REGISTERS - COVERED_SIZE_REGISTERS][1 + BLIT_MODES];
    uint64_t write[COVERED_REGISTERS][2][2];
    uint64_t clxdat_alone[BLITREF_CLXDAT_BITS];
    uint64_t clxdat_bit[2][2][2][BLITREF_CLXDAT_BITS];
    uint64_t clxcon_plane[3][2][BLITREF_PLANES];
    uint64_t clxcon_sprite[2][2][BLITREF_SPRITES / 2];
    uint64_t planes[2][2][8];
    uint64_t scroll[16][16];
    uint64_t frame[2][2][2];
    uint64_t read[2][2];
    uint64_t unsettled[13]; /* only from files of version 1 */
    uint64_t live_write[COVERED_REGISTERS][COVERED_PHASES];
    uint64_t live_effect[BLITREF_WRITE_EFFECTS];
    uint64_t weak_rule[BLITREF_BLITTER_DOUBTS - 2]; /* all but the first and the last */
    uint64_t mid_frame[2][COVERED_TARGETS];
    uint64_t mid_frame_read[2];
    uint64_t aga_planes[COVERED_WIDTHS][BLITREF_AGA_PLANES];
    uint64_t aga_sprites[COVERED_WIDTHS][2];
    uint64_t clxcon2_plane[3][2][BLITREF_AGA_PLANES - BLITREF_PLANES];
    uint64_t edge_rows[2][28];
    uint64_t edge_words[16];
    uint64_t ecs_edge_rows[2][43];
    uint64_t ecs_edge_words[31];
    uint64_t long_line[2][2][8];
    uint64_t aga_blit[BLIT_MODES][2];
    uint64_t rewrite[REWRITES][COVERED_REGISTERS];
    uint64_t display_rewrite[REWRITES][COVERED_CONTROLS];
    uint64_t priority[2][2][2];
} Coverage;

/* What is remembered between the events of one case. All members are private. */
typedef struct {
    Coverage *coverage;
    BlitrefChipset chipset;
    bool ecs;
    bool blitted;
    BlitMode last_mode;
    uint32_t written; /* the blitter registers written since the last blit, as a set */
    uint16_t last_written[BLITREF_REGISTER_WORDS];

    /* Sets of points that count only if the blit or the frame that shows them is checked. */
    struct {
        uint32_t writes[2], live_writes[COVERED_PHASES], rewrites[REWRITES], effects, doubts;
    } blit;
    struct {
        uint32_t writes[2], rewrites[REWRITES];
    } frame;
} CoverageProbe;

/* Sets `probe` up for one case. The subscriber counts into `coverage` for as long as both live. */
Subscriber coverage_subscriber(CoverageProbe *probe, Coverage *coverage);

void coverage_merge(Coverage *into, const Coverage *coverage);
bool coverage_complete(const Coverage *coverage);

/* A line with the points hit and, if there are holes, a line with their groups. */
void coverage_append_summary(GString *text, const Coverage *coverage);

bool coverage_save(const Coverage *coverage, const char *path, GString *error);

/* Merges a saved file into `into`, which a failure leaves as it was. Counts that all come from
 * files of version 1 are held to the plan of that version. */
bool coverage_load(Coverage *into, const char *path, GString *error);

/* A page that shows every point, and lists the holes. */
bool coverage_save_html(const Coverage *coverage, const char *path, GString *error);

#endif
