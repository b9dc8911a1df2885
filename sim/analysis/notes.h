/* What the files of the commentary share. Only sim/analysis includes this. */
#ifndef ANALYSIS_NOTES_H
#define ANALYSIS_NOTES_H

#include "analysis/commentary.h"
#include "scenario/registers.h"

/* Sets of the blitter's registers, as register_bit() makes them. */
typedef struct {
    uint32_t line;      /* of the size write */
    uint32_t ever;      /* written since reset */
    uint32_t fresh;     /* written since the blit before began */
    uint16_t value[32]; /* as written, with the bits that the chip drops */
    bool running;
} BlitSetup;

/* The blit that last used a channel. */
typedef struct {
    uint32_t line;
    BlitrefBlitterRegs start;
    bool moved, fetched; /* its pointer and its data register are as that blit left them */
} ChannelHistory;

typedef struct {
    const char *format;
    unsigned topic;
    uint32_t line;
    uint64_t times, elsewhere;
    char *text;
} Note;

struct Notes {
    const Commentary *commentary;
    GArray *given;
    GString *place; /* see notes_place() */

    /* All the rest starts again at a reset. */
    struct {
        BlitSetup next, latest, previous;
        ChannelHistory history[BLITREF_CHANNELS];
        uint32_t line_of[REGISTER_WORDS]; /* the latest write to each register */
        uint16_t live_reg;                /* the blitter's that was written last... */
        uint32_t live_blit;               /* ...and the line of the blit before it */
        uint32_t live_effects;            /* what that write has done so far */
        uint64_t clxdat_reads;
        bool live_under_bbusy, frame_shown;
        bool adds_bytes; /* a shift has explained an odd pointer */
    } chip;
};

/* Takes back all that were given with this format. */
void notes_withdraw(Notes *notes, const char *format);

/* Looks for the classic mistakes in the set-up of a blit that has ended. */
void notes_check_blit(Notes *notes, const BlitSetup *setup, const BlitRecord *blit,
                      uint32_t ram_bytes);

/* "line 12" in a scenario, "game.s:12" in a program. */
void commentary_append_line(const Commentary *commentary, uint32_t line, GString *text);

static inline unsigned register_index(unsigned reg)
{
    return (reg - BLITREF_BLTCON0) / 2;
}

static inline uint32_t register_bit(unsigned reg)
{
    return SET_OF(register_index(reg));
}

static inline bool write_starts_blit(const Event *write)
{
    return blitref_starts_blit(write->reg, write->chipset != BLITREF_OCS);
}

/* Whether the result depends on a source. */
static inline bool minterm_reads(uint16_t bltcon0, BlitrefChannel source)
{
    static const uint8_t where_clear[BLITREF_D] = {0x0f, 0x33, 0x55};
    return ((bltcon0 ^ bltcon0 >> (4 >> source)) & where_clear[source]) != 0;
}

#endif
