/* The parts of the beam. beam.c runs the cycle, and calls the others:
 *
 *     beam.c -> beam_write.c -> plane_dma.c, sprite_dma.c, copper.c
 *
 * Each user of the bus can name the next cycle of the line in which it has work, or NO_CYCLE. The
 * cycles before the earliest of those are *uneventful*, and cost next to nothing. */
#ifndef MODEL_AGNUS_H
#define MODEL_AGNUS_H

#include "display.h"

enum {
    NO_CYCLE = BLITREF_CYCLES_PER_LINE,
    LAST_CYCLE = BLITREF_CYCLES_PER_LINE - 1,
    FETCH_CYCLES = 8, /* only the first eight cycles of a unit read */
    POINTER_BYTES = 4,
    FIRST_SPRITE_CYCLE = 0x15,
    CYCLES_PER_SPRITE = 4,
    SPRITE_CYCLES_END = FIRST_SPRITE_CYCLE + CYCLES_PER_SPRITE * BLITREF_SPRITES,
    WRITTEN_LAST_CYCLE = 1 << 1, /* in `delayed`, like the next */
    REACHES_FETCH_NEXT = 1 << 3, /* if it is DMACON or the window */
};

static inline uint16_t register_of(const BlitrefBeam *beam, unsigned reg)
{
    return beam->registers[reg / WORD_BYTES];
}

/* For the caller's write. Cycle 226 is refresh's, so the line is the same. */
static inline unsigned cycle_just_run(const BlitrefBeam *beam)
{
    return beam->cycle > 0 ? beam->cycle - 1U : 0;
}

static inline void note_in_cycle(BlitrefBeam *beam, unsigned cycle, BlitrefNote note,
                                 unsigned detail)
{
    if (!(beam->notes.seen >> note & 1)) {
        beam->notes.seen |= 1U << note;
        beam->notes.first[note].line = beam->line;
        beam->notes.first[note].cycle = (uint16_t)cycle;
        beam->notes.first[note].detail = (uint16_t)detail;
    }
}

/* Notes an unsettled rule, and puts a set of channels in doubt. */
static inline void note_unsettled(BlitrefBeam *beam, BlitrefNote note, unsigned channels)
{
    note_in_cycle(beam, beam->cycle, note, 0);
    beam->doubted |= (uint16_t)channels;
}

static inline unsigned pointer_register(unsigned channel)
{
    return channel < BLITREF_SPRITE_CHANNELS ? BLITREF_BPLPTH(channel + 1)
                                             : BLITREF_SPRPTH(channel - BLITREF_SPRITE_CHANNELS);
}

/* One access of a plane or a sprite. The pointer moves past the words, and by `modulo`. */
static ALWAYS_INLINE uint64_t channel_read(BlitrefBeam *beam, const BlitrefRam *ram,
                                           unsigned channel, unsigned words, int modulo)
{
    const uint32_t address = beam->pointer[channel];
    uint64_t data = (uint64_t)*blitref_ram_word(ram, address) << BLITREF_FIRST_WORD;
    if (words > 1) {
        for (unsigned i = 1; i < words; i++) {
            const uint64_t word = *blitref_ram_word(ram, address + WORD_BYTES * i);
            data |= word << (BLITREF_FIRST_WORD - WORD_BITS * i);
        }
        if (address & (WORD_BYTES * words - 1)) {
            note_in_cycle(beam, beam->cycle, BLITREF_NOTE_NOT_MODELLED, pointer_register(channel));
        }
    }
    pointer_move(&beam->pointer[channel], (int)(WORD_BYTES * words) + modulo);
    return data;
}

/* plane_dma.c */

static inline bool plane_dma_enabled(const BlitrefPlaneDma *dma)
{
    return dma->window.lines_open && dma_enabled(dma->dmacon, BLITREF_BPLEN);
}

static ALWAYS_INLINE void plane_read(BlitrefBeam *beam, const BlitrefRam *ram, unsigned plane,
                                     unsigned words, int modulo, BlitrefAccess *access)
{
    const uint64_t data = channel_read(beam, ram, plane - 1, words, modulo);
    beam->registers[BLITREF_BPLDAT(0) / WORD_BYTES + plane] =
        (uint16_t)(data >> BLITREF_FIRST_WORD);
    access->owner = BLITREF_OWNER_PLANES;
    access->reg = (uint16_t)BLITREF_BPLDAT(plane);
    access->data = data;
}

/* One cycle of a running fetch. Returns whether it takes the bus. */
static ALWAYS_INLINE bool plane_dma_step(BlitrefBeam *beam, const BlitrefRam *ram,
                                         BlitrefAccess *access)
{
    BlitrefPlaneDma *dma = &beam->planes;
    unsigned phase = dma->phase;
    if (phase >= dma->unit_cycles) {
        phase = 0;
        dma->last_unit = dma->stopping;
    }
    dma->phase = (uint8_t)(phase + 1);
    if (phase >= FETCH_CYCLES) {
        return false;
    }

    const unsigned plane = dma->order >> 4 * phase & 0xf;
    int modulo = 0;
    if (dma->last_unit) {
        const bool read_again = phase < 4 && (dma->order >> 4 * (phase + 4) & 0xf) == plane;
        modulo = read_again ? 0 : dma->modulo[plane % 2 == 0];
        if (phase == FETCH_CYCLES - 1) {
            dma->running = dma->permit = false;
        }
    }
    if (plane == 0) {
        return false;
    }
    plane_read(beam, ram, plane, dma->words, modulo, access);
    return true;
}

/* Takes a register at the moment that it counts for the fetch. */
void blitref_plane_dma_write(BlitrefPlaneDma *dma, BlitrefChipset chipset, unsigned reg,
                             uint16_t value);
/* Brings lines open up to date, after the line or the window has changed. */
void blitref_plane_dma_follow_line(BlitrefBeam *beam);
void blitref_plane_dma_begin_frame(BlitrefBeam *beam);
/* Stops, starts or aborts the fetch in this cycle. */
void blitref_plane_dma_sequence(BlitrefBeam *beam);
/* OCS: whether the fetch starts in the next cycle, for which it will have the registers of `next`.
 */
bool blitref_plane_dma_starts_next(const BlitrefBeam *beam, const BlitrefPlaneDma *next);
unsigned blitref_plane_dma_next_work(const BlitrefBeam *beam);
/* The first cycle of the line in which a fetch that is not running may start. */
unsigned blitref_plane_dma_next_start(const BlitrefBeam *beam);
bool blitref_plane_dma_may_use(const BlitrefBeam *beam, unsigned later_line);

/* sprite_dma.c */

/* Takes a POS or a CTL at the moment that it counts for the DMA. */
void blitref_sprite_dma_write(BlitrefBeam *beam, unsigned reg, uint16_t value);
void blitref_sprite_dma_follow_line(BlitrefBeam *beam);
/* In one of the sprites' cycles: the register that is due, or 0. */
unsigned blitref_sprite_dma_request(BlitrefBeam *beam);
void blitref_sprite_dma_read(BlitrefBeam *beam, const BlitrefRam *ram, unsigned reg,
                             BlitrefAccess *access);
void blitref_sprite_dma_lose(BlitrefBeam *beam, unsigned reg);
unsigned blitref_sprite_dma_next_work(const BlitrefBeam *beam);
bool blitref_sprite_dma_may_use(const BlitrefBeam *beam, unsigned later_line);

/* copper.c */

void blitref_copper_restart(BlitrefCopper *copper);
void blitref_copper_jump(BlitrefCopper *copper, unsigned copjmp);
/* Fills in the access if it has no owner yet, and the copper wants it. */
void blitref_copper_cycle(BlitrefBeam *beam, const BlitrefRam *ram, bool bbusy,
                          BlitrefAccess *access);
unsigned blitref_copper_next_work(const BlitrefBeam *beam, unsigned line, unsigned cycle);

/* beam_write.c */

/* Takes a write of the cycle just run, from the copper, a sprite's DMA or the caller. */
void blitref_beam_take_write(BlitrefBeam *beam, unsigned reg, uint16_t value);
/* Lets the delayed writes grow a cycle older, and applies those that count from now. */
void blitref_beam_age_writes(BlitrefBeam *beam);
/* Remembers a pointer for the beginning of the next frame. */
void blitref_beam_give_pointer(BlitrefBeam *beam, unsigned reg, uint16_t value);
/* The plane fetch with the registers that it will have in the next cycle. */
BlitrefPlaneDma blitref_beam_next_plane_dma(const BlitrefBeam *beam);

#endif
