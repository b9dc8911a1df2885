#include "amiga/export/rehearsal.h"

#include <string.h>

#include "amiga/export/player/format.h"
#include "scenario/registers.h"

enum {
    DISPLAY_DMA = BLITREF_BPLEN | BLITREF_COPEN | BLITREF_SPREN,
    CHANNELS = BLITREF_AGA_PLANES + BLITREF_SPRITES,
    WRITE_SETTLES = 4, /* cycles after which a write has had all its effects on a pointer */
    BRIDGED_PAGES = 4, /* a gap that takes less to fill or check than another operation does */
    ADKCON = 0x09e,
    FIRST_BEAM_REGISTER = 0x1c0,
    SHOWN_CYCLES = BLITREF_SHOWN_LINES * BLITREF_CYCLES_PER_LINE,
};

Rehearsal *rehearsal_create(void)
{
    Rehearsal *rehearsal = g_new0(Rehearsal, 1);
    rehearsal->ram.words = g_malloc0(BLITREF_ECS_RAM_BYTES);
    return rehearsal;
}

void rehearsal_destroy(Rehearsal *rehearsal)
{
    g_free(rehearsal->ram.words);
    g_free(rehearsal);
}

/* Zeroes what the last run stored, and keeps only these flags. */
static void wipe(Rehearsal *rehearsal, uint8_t kept)
{
    for (uint32_t page = rehearsal->first_page; page < rehearsal->end_page; page++) {
        if (rehearsal->pages[page] != 0) {
            memset(&rehearsal->ram.words[page * PAGE_WORDS], 0, PAGE_BYTES);
            rehearsal->stored[page] = 0;
            rehearsal->pages[page] &= kept;
        }
    }
}

void rehearsal_forget_footprint(Rehearsal *rehearsal)
{
    wipe(rehearsal, 0);
    rehearsal->first_page = PAGES;
    rehearsal->end_page = 0;
    rehearsal->fixed = rehearsal->wrote_diwhigh = false;
}

void rehearsal_begin(Rehearsal *rehearsal, BlitrefChipset chipset, bool late)
{
    wipe(rehearsal, PAGE_USED | PAGE_ZEROED);
    rehearsal->ram.bytes = chipset_ram_bytes(chipset);
    rehearsal->beam.chipset = chipset;
    rehearsal->late = late;
    rehearsal->edge_used = rehearsal->contention = rehearsal->strayed = false;
    rehearsal_reset_chips(rehearsal);
}

void rehearsal_reset_chips(Rehearsal *rehearsal)
{
    const BlitrefChipset chipset = rehearsal->beam.chipset;
    blitref_blitter_reset(&rehearsal->blitter, chipset != BLITREF_OCS);
    blitref_beam_reset(&rehearsal->beam, chipset);
    blitref_pixels_reset(&rehearsal->pixels, chipset);
    blitref_beam_set(&rehearsal->beam, BLITREF_DMACON, BLITREF_SETCLR | BLITTER_DMA);
    rehearsal->interrupt = rehearsal->racing = false;
    rehearsal->blit_cycles = 0;
}

static void mark(Rehearsal *rehearsal, uint32_t page, uint8_t flags)
{
    const uint8_t lacking = flags & ~rehearsal->pages[page];
    if (lacking == 0) {
        return;
    }
    const bool strays = rehearsal->fixed && (lacking & (PAGE_USED | PAGE_ZEROED));
    rehearsal->strayed |= strays;
    rehearsal->pages[page] |= strays ? PAGE_STRAY : flags;
    rehearsal->first_page = MIN(rehearsal->first_page, page);
    rehearsal->end_page = MAX(rehearsal->end_page, page + 1);
}

/* A word that the blitter draws needs a known value too, or an old one could pass for it. */
static void use_word(Rehearsal *rehearsal, uint32_t address, uint8_t flags)
{
    const uint32_t word = (address & (rehearsal->ram.bytes - 1)) / 2, page = word / PAGE_WORDS;
    const bool is_stored = rehearsal->stored[page] >> word % PAGE_WORDS & 1;
    mark(rehearsal, page, flags | PAGE_USED | (is_stored ? 0 : PAGE_ZEROED));
}

void rehearsal_store(Rehearsal *rehearsal, uint32_t address, uint16_t word)
{
    rehearsal->stored[address / PAGE_BYTES] |= UINT32_C(1) << address / 2 % PAGE_WORDS;
    mark(rehearsal, address / PAGE_BYTES, PAGE_USED);
    *blitref_ram_word(&rehearsal->ram, address) = word;
}

uint16_t rehearsal_load(Rehearsal *rehearsal, uint32_t address)
{
    use_word(rehearsal, address, 0);
    return *blitref_ram_word(&rehearsal->ram, address);
}

bool rehearsal_next_run(const Rehearsal *rehearsal, uint8_t flag, uint32_t *first, uint32_t *end)
{
    uint32_t page = MAX(*end, rehearsal->first_page);
    while (page < rehearsal->end_page && !(rehearsal->pages[page] & flag)) {
        page++;
    }
    for (*first = *end = page; page < rehearsal->end_page && page <= *end + BRIDGED_PAGES; page++) {
        *end = rehearsal->pages[page] & flag ? page + 1 : *end;
    }
    return *end > *first;
}

static uint16_t dmacon_of(const Rehearsal *rehearsal)
{
    return blitref_beam_peek(&rehearsal->beam, BLITREF_DMACON);
}

uint16_t rehearsal_display_dma(const Rehearsal *rehearsal)
{
    return dmacon_of(rehearsal) & DISPLAY_DMA;
}

static bool blitter_has_dma(const Rehearsal *rehearsal)
{
    return (dmacon_of(rehearsal) & BLITTER_DMA) == BLITTER_DMA;
}

static bool blitter_has_work(const BlitrefBlitter *blitter)
{
    return !blitref_blitter_idle(blitter) && !(blitref_blitter_stuck(blitter) && !blitter->owed);
}

static void tick_blitter(Rehearsal *rehearsal, bool free)
{
    const BlitrefCycle cycle = blitref_blitter_tick(&rehearsal->blitter, &rehearsal->ram, free);
    if (cycle.flags & BLITREF_CYCLE_ACCESS) {
        const bool draws = (cycle.flags & BLITREF_CYCLE_CHANNEL) == BLITREF_D;
        use_word(rehearsal, cycle.address, draws ? PAGE_DRAWN : 0);
    }
    rehearsal->interrupt |= (cycle.flags & BLITREF_CYCLE_IRQ) != 0;
}

/* For all but the beam and the pixels. */
static void take_write(Rehearsal *rehearsal, uint16_t reg, uint16_t value)
{
    blitref_blitter_write(&rehearsal->blitter, reg, value);
    if (reg == REGISTER_INTREQ && (value & INTREQ_BLIT)) {
        rehearsal->interrupt = value & BLITREF_SETCLR;
    }
    rehearsal->wrote_diwhigh |= reg == BLITREF_DIWHIGH && rehearsal->beam.chipset != BLITREF_OCS;
}

void rehearsal_write(Rehearsal *rehearsal, uint16_t reg, uint16_t value)
{
    take_write(rehearsal, reg, value);
    blitref_beam_set(&rehearsal->beam, reg, value);
    blitref_pixels_set(&rehearsal->pixels, reg, value);
    for (int i = 0; i < WRITE_SETTLES && !rehearsal->racing; i++) {
        tick_blitter(rehearsal, false);
    }
    rehearsal->racing |= blitter_has_dma(rehearsal) && blitter_has_work(&rehearsal->blitter);
}

void rehearsal_run_blit(Rehearsal *rehearsal, uint64_t cycles)
{
    if (!blitter_has_dma(rehearsal)) {
        return;
    }
    for (uint64_t i = 0; i < cycles && rehearsal->racing; i++) {
        tick_blitter(rehearsal, true);
        rehearsal->blit_cycles++;
        rehearsal->racing = blitter_has_work(&rehearsal->blitter);
    }
}

typedef struct {
    Rehearsal *rehearsal;
    uint32_t pointers[CHANNELS]; /* before this cycle: an access does not tell its address */
    unsigned since_write;
    bool blitter_dma[2]; /* in this cycle and the next */
    bool has_copper, is_wide;
    Omission omission;
} Frame;

static void follow_pointer(Frame *frame, unsigned channel)
{
    const BlitrefBeam *beam = &frame->rehearsal->beam;
    const unsigned reg = channel < BLITREF_AGA_PLANES
                             ? BLITREF_BPLPTH(channel + 1)
                             : BLITREF_SPRPTH(channel - BLITREF_AGA_PLANES);
    frame->pointers[channel] = (uint32_t)blitref_beam_peek(beam, (uint16_t)reg) << 16 |
                               blitref_beam_peek(beam, (uint16_t)(reg + 2));
}

static void note_fetch(Frame *frame, const BlitrefAccess *access)
{
    const unsigned channel = access->owner == BLITREF_OWNER_PLANES
                                 ? (access->reg - BLITREF_BPLDAT(1)) / 2U
                                 : BLITREF_AGA_PLANES + (access->reg - BLITREF_SPRPOS(0)) / 8U;
    use_word(frame->rehearsal, frame->pointers[channel], 0);
    if (frame->is_wide) {
        for (uint32_t i = 1; i < 4; i++) {
            use_word(frame->rehearsal, frame->pointers[channel] + 2 * i, 0);
        }
    }
    follow_pointer(frame, channel);
}

/* The player could not undo these, and some could harm a disk or a monitor. */
static bool is_out_of_bounds(uint16_t reg, uint16_t value)
{
    return (reg < BLITREF_BLTCON0 && reg != BLITREF_COPCON) || reg == ADKCON ||
           (reg == BLITREF_BPLCON0 && (value & BPLCON0_BEAM_BITS)) ||
           (reg >= FIRST_BEAM_REGISTER && reg < BLITREF_DIWHIGH);
}

static void note_copper_write(Frame *frame, const BlitrefAccess *access)
{
    const uint16_t value = (uint16_t)(access->data >> BLITREF_FIRST_WORD);
    take_write(frame->rehearsal, access->reg, value);
    frame->since_write = 0;
    frame->is_wide |= access->reg == BLITREF_FMODE;
    if (is_out_of_bounds(access->reg, value)) {
        frame->omission = OMIT_NOT_MODELLED;
    }
}

/* With BLTPRI and no `contention`, the blitter has the same cycles as in the scenario. */
static void blit_in_frame(Frame *frame, bool free)
{
    Rehearsal *rehearsal = frame->rehearsal;
    tick_blitter(rehearsal, free && frame->blitter_dma[0]);
    if (rehearsal->contention || !(dmacon_of(rehearsal) & BLITREF_BLTPRI)) {
        frame->omission = OMIT_BLIT_AND_FRAME;
    }
}

static BlitrefOwner run_cycle(Frame *frame)
{
    Rehearsal *rehearsal = frame->rehearsal;
    const uint32_t copper_address =
        frame->has_copper ? blitref_beam_copper_address(&rehearsal->beam) : 0;
    const BlitrefAccess access =
        blitref_beam_tick(&rehearsal->beam, &rehearsal->ram, rehearsal->blitter.busy);
    if (!blitref_blitter_idle(&rehearsal->blitter)) {
        blit_in_frame(frame, access.owner == BLITREF_OWNER_NOBODY);
    }
    if (access.owner == BLITREF_OWNER_COPPER) {
        use_word(rehearsal, copper_address, 0);
    }
    if (access.reg != BLITREF_NO_WRITE) {
        blitref_pixels_write(&rehearsal->pixels, &access);
        (access.owner == BLITREF_OWNER_COPPER ? note_copper_write : note_fetch)(frame, &access);
    }
    if (frame->since_write < WRITE_SETTLES) {
        frame->since_write++;
        frame->blitter_dma[0] = frame->blitter_dma[1];
        frame->blitter_dma[1] = blitter_has_dma(rehearsal);
        for (unsigned channel = 0; channel < CHANNELS; channel++) {
            follow_pointer(frame, channel);
        }
    }
    return access.owner;
}

/* Returns whether anything but refresh had the bus. */
static bool run_cycles(Frame *frame, uint32_t cycles)
{
    Rehearsal *rehearsal = frame->rehearsal;
    bool used = false;
    for (uint32_t done = 0; done < cycles; done++) {
        if (rehearsal->beam.cycle == 0 && frame->since_write == WRITE_SETTLES &&
            blitref_blitter_idle(&rehearsal->blitter)) {
            const uint32_t idle = blitref_beam_idle_cycles(&rehearsal->beam, cycles - done - 1);
            blitref_beam_skip(&rehearsal->beam, idle);
            done += idle;
        }
        const BlitrefOwner owner = run_cycle(frame);
        used |= owner != BLITREF_OWNER_NOBODY && owner != BLITREF_OWNER_REFRESH;
    }
    return used;
}

static bool is_used_after_frame(const Rehearsal *rehearsal)
{
    BlitrefBeam beam = rehearsal->beam;
    BlitrefAccess writes[MAX_POLL_CYCLES];
    return blitref_beam_run(&beam, &rehearsal->ram, false, MAX_POLL_CYCLES, writes) != 0;
}

Omission rehearsal_frame(Rehearsal *rehearsal)
{
    BlitrefBeam *beam = &rehearsal->beam;
    const uint16_t dma = rehearsal_display_dma(rehearsal);
    const bool blitter_dma = blitter_has_dma(rehearsal);
    blitref_beam_set(beam, BLITREF_DMACON, BLITREF_SETCLR | BLITREF_BLTPRI);
    blitref_beam_set(beam, BLITREF_DMACON, rehearsal->late ? dma : 0);
    blitref_beam_begin_frame(beam);
    blitref_pixels_begin_frame(&rehearsal->pixels);

    Frame frame = {
        .rehearsal = rehearsal,
        .blitter_dma = {blitter_dma, blitter_dma},
        .has_copper = dma & BLITREF_COPEN,
        .is_wide = blitref_beam_peek(beam, BLITREF_FMODE) != 0,
    };
    for (unsigned channel = 0; channel < CHANNELS; channel++) {
        follow_pointer(&frame, channel);
    }
    rehearsal->edge_used |= run_cycles(&frame, MAX_POLL_CYCLES);
    if (rehearsal->late) {
        blitref_beam_write(beam, BLITREF_DMACON, BLITREF_SETCLR | dma);
    }
    run_cycles(&frame, SHOWN_CYCLES - MAX_POLL_CYCLES);
    rehearsal->edge_used |= is_used_after_frame(rehearsal);
    run_cycles(&frame, rehearsal->late ? MAX_POLL_CYCLES : 0);
    blitref_pixels_run(&rehearsal->pixels, beam->line, beam->cycle);
    blitref_beam_end_frame(beam);

    if (beam->notes.seen & 1U << BLITREF_NOTE_NOT_MODELLED) {
        return OMIT_NOT_MODELLED;
    }
    return blitter_has_work(&rehearsal->blitter) ? OMIT_BLIT_AND_FRAME : frame.omission;
}
