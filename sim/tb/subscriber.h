/* What the testbench tells its subscribers: explanations, notes, coverage and pictures. */
#ifndef TB_SUBSCRIBER_H
#define TB_SUBSCRIBER_H

#include <stdbool.h>
#include <stdint.h>

#include <blitref/blitter.h>

#include "scenario/case.h"
#include "tb/outcome.h"

/* One finished blit, as the model ran it. */
typedef struct {
    uint32_t line;            /* of the size write */
    bool ecs, by_bltsizh;     /* the chipset, and which register started it */
    BlitrefBlitterRegs start; /* at its first free cycle */
    BlitrefBlitterRegs end;
    uint64_t cycles;         /* from the size write until BBUSY read 0, taken ones too */
    uint32_t stalled_stages; /* a set of the BlitrefStages that met a cycle that was not free */
    bool paused;             /* blitter DMA was off in some of those */
    bool zero;
    struct {
        uint32_t accesses;
        uint32_t lowest, highest; /* wrapped byte addresses, if there were accesses */
    } channel[BLITREF_CHANNELS];
    BlitrefResults results;
} BlitRecord;

/* Goes when the notes take the models' own doubts. */
typedef enum {
    UNSETTLED_WRITE_DURING_BLIT, UNSETTLED_BUSY_BUS_TIMING, UNSETTLED_LINE_WITHOUT_A,
    UNSETTLED_LINE_WITH_B, UNSETTLED_LINE_WIDTH, UNSETTLED_B_AFTER_LINE, UNSETTLED_DOFF,
    UNSETTLED_LOWEST_MODULO, UNSETTLED_BLTSIZH_START, UNSETTLED_LEFT_EDGE, UNSETTLED_BORDER,
    UNSETTLED_HIRES_PIXEL, UNSETTLED_SPRITE_SLOT, UNSETTLED_KINDS,
} Unsettled;
typedef uint32_t UnsettledSet;

typedef enum {
    EVENT_CASE,      /* a case begins: chipset */
    EVENT_RESET,     /* the chips are reset in mid-case */
    EVENT_WRITE,     /* one word is about to be written, not by the display DMA: reg, value, busy */
    EVENT_EFFECTS,   /* what the write of `line` has done to a blit: set, of BlitrefWriteEffect */
    EVENT_UNSETTLED, /* the blitter relies on unsettled rules: set, of BlitrefBlitterDoubt */
    EVENT_BLIT,      /* a blit has ended, or failed, or a size write has cut it short: blit */
    EVENT_BZERO,     /* BZERO is read: value, busy */
    EVENT_FRAME,     /* a frame has ended: value (all its hits, as CLXDAT), polled, busy */
    EVENT_CLXDAT,    /* the stimulus is about to read CLXDAT: value */
    EVENT_PICTURE,   /* a `picture` or a `screenshot`: test, statement */
    EVENT_END,       /* the case has ended */
} EventKind;

/* The golden model, which a subscriber may read at any event. */
typedef struct Golden Golden;

typedef struct {
    EventKind kind;
    uint32_t line; /* of the statement concerned */
    const Golden *golden;
    bool checked; /* a difference here would fail a unit under test */
    bool busy;    /* a blit is under way: past its first free cycle, and not idle */
    bool ecs, polled;
    int chipset;
    uint16_t reg, value;
    uint32_t set;
    const BlitRecord *blit;
    const Case *test;
    const Statement *statement;
    Unsettled situation;
} Event;

typedef struct {
    void (*notify)(void *context, const Event *event);
    void *context;
} Subscriber;

#endif
