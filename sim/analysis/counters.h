/* One counter for each point of the test plan. plan.c names the axes of each array. */
#ifndef ANALYSIS_COUNTERS_H
#define ANALYSIS_COUNTERS_H

#include <stdint.h>

#include <blitref/blitter.h>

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
    DECIDERS
} Decider;

typedef enum {
    MODULO_LOWEST,
    MODULO_NEGATIVE,
    MODULO_ZERO,
    MODULO_POSITIVE,
    MODULO_HIGHEST,
    MODULO_CLASSES,
} ModuloClass;

enum {
    COVERED_REGISTERS = 23,  /* the blitter's, in the order of their addresses... */
    COVERED_SIZE_PLACE = 12, /* ...in which BLTSIZE and the three of ECS begin here */
    COVERED_SIZE_REGISTERS = 4,
    COVERED_POINTER_BITS = 20,
    COVERED_CLXDAT_BITS = 15,
};

/* Starts as {0}, and holds no pointers. */
typedef struct {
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
    uint64_t bzero_word[BLIT_MODES][2][DECIDERS];
    uint64_t bzero_pixel[BLIT_MODES][16];
    uint64_t bzero_shift[2][2][16];
    uint64_t stall[BLITREF_STAGES - 1][2];
    uint64_t chain[BLIT_MODES][BLIT_MODES];
    uint64_t leftover[COVERED_REGISTERS - COVERED_SIZE_REGISTERS][1 + BLIT_MODES];
    uint64_t write[COVERED_REGISTERS][2][2];
    uint64_t clxdat_alone[COVERED_CLXDAT_BITS];
    uint64_t clxdat_bit[2][2][2][COVERED_CLXDAT_BITS];
    uint64_t clxcon_plane[3][2][BLITREF_PLANES];
    uint64_t clxcon_sprite[2][2][BLITREF_SPRITES / 2];
    uint64_t planes[2][2][8];
    uint64_t scroll[16][16];
    uint64_t frame[2][2][2];
    uint64_t read[2][2];
    uint64_t unsettled[UNSETTLED_KINDS];
} Coverage;

#endif
