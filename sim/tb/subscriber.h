/* What the testbench tells its subscribers: explanations, notes, coverage and pictures. */
#ifndef TB_SUBSCRIBER_H
#define TB_SUBSCRIBER_H

#include <stdbool.h>
#include <stdint.h>

#include <blitref/chips.h>

#include "scenario/case.h"
#include "tb/outcome.h"

typedef struct {
    uint32_t accesses;
    uint32_t lowest, highest; /* wrapped byte addresses, if there were accesses */
} ChannelRecord;

/* One finished blit, as the model ran it. */
typedef struct {
    uint32_t line; /* of the size write */
    bool by_bltsizh;
    BlitrefBlitterRegs start; /* at its first free cycle */
    BlitrefBlitterRegs end;
    uint64_t cycles;         /* from the size write until BBUSY read 0, taken ones too */
    uint32_t stalled_stages; /* a set of the BlitrefStages that met a cycle that was not free */
    bool paused;             /* blitter DMA was off in some of those */
    bool zero;
    ChannelRecord channel[BLITREF_CHANNELS];
    BlitrefResults results;
} BlitRecord;

typedef enum {
    EVENT_CASE,      /* a case begins: chipset, and test unless a program drives it */
    EVENT_RESET,     /* the chips are reset in mid-case */
    EVENT_WRITE,     /* one word is about to be written, not by display DMA: reg, value, copper */
    EVENT_EFFECTS,   /* what the write of `line` has done to a blit: set, of BlitrefWriteEffect */
    EVENT_UNSETTLED, /* the blitter relies on unsettled rules: set, of BlitrefBlitterDoubt */
    EVENT_BLIT,      /* a blit has ended, or a size write has cut it short: blit */
    EVENT_BZERO,     /* BZERO is read: value, busy */
    EVENT_FRAME,     /* a frame has ended: value (all its hits), set (its doubts), polled */
    EVENT_CLXDAT,    /* the stimulus has read CLXDAT: value, hits */
    EVENT_PICTURE,   /* a `picture` or a `screenshot`: test, statement */
    EVENT_END,       /* the case has ended */
} EventKind;

typedef struct {
    EventKind kind;
    uint32_t line;             /* of the statement concerned */
    const BlitrefChips *chips; /* the golden model's */
    bool checked; /* a difference here would fail a unit under test, if that keeps step */
    bool busy;    /* a blit is under way: past its first free cycle, and not idle */
    bool polled, in_frame, copper;
    int chipset;
    uint16_t reg, value;
    uint32_t set;
    const BlitRecord *blit;
    const BlitrefLineHits *hits;
    const Case *test;
    const Statement *statement;
} Event;

typedef struct {
    void (*notify)(void *context, const Event *event);
    void *context;
} Subscriber;

#endif
