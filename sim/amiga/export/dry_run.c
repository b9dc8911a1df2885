#include "amiga/export/dry_run.h"

#include <string.h>

#include "amiga/export/player/format.h"
#include "amiga/registers.h"
#include "scenario/registers.h"

enum {
    CHANNELS = BLITREF_AGA_PLANES + BLITREF_SPRITES,
    SETTLING_CYCLES = 4, /* after which a write or an interrupt has had all its effects */
    BRIDGED_PAGES = 4,   /* a gap that takes less to fill or check than another operation does */
    SHOWN_CYCLES = BLITREF_SHOWN_LINES * BLITREF_CYCLES_PER_LINE,
};

DryRun *dry_run_create(void)
{
    DryRun *dry_run = g_new0(DryRun, 1);
    dry_run->chips.ram.words = g_malloc0(BLITREF_ECS_RAM_BYTES);
    return dry_run;
}

void dry_run_destroy(DryRun *dry_run)
{
    g_free(dry_run->chips.ram.words);
    g_free(dry_run);
}

/* Zeroes what the last run stored, and keeps only these flags. */
static void clear_pages(DryRun *dry_run, uint8_t kept)
{
    for (uint32_t page = dry_run->first_page; page < dry_run->end_page; page++) {
        if (dry_run->pages[page] != 0) {
            memset(&dry_run->chips.ram.words[page * PAGE_WORDS], 0, PAGE_BYTES);
            dry_run->stored[page] = 0;
            dry_run->pages[page] &= kept;
        }
    }
}

void dry_run_forget_footprint(DryRun *dry_run)
{
    clear_pages(dry_run, 0);
    dry_run->first_page = PAGES;
    dry_run->end_page = 0;
    dry_run->is_fixed = dry_run->wrote_diwhigh = false;
}

void dry_run_begin(DryRun *dry_run, Target target)
{
    clear_pages(dry_run, PAGE_USED | PAGE_ZEROED);
    dry_run->target = target;
    dry_run->edge_used = dry_run->contention = dry_run->outgrew = false;
    dry_run_reset_chips(dry_run);
}

void dry_run_reset_chips(DryRun *dry_run)
{
    const BlitrefRam ram = {dry_run->chips.ram.words, dry_run->target.ram_bytes};
    blitref_chips_reset(&dry_run->chips, ram, dry_run->target.chipset);
    dry_run->blit_in_flight = false;
    dry_run->blit_cycles = 0;
}

static void mark(DryRun *dry_run, uint32_t page, uint8_t flags)
{
    const uint8_t lacking = flags & ~dry_run->pages[page];
    if (lacking == 0) {
        return;
    }
    const bool outgrows = dry_run->is_fixed && (lacking & (PAGE_USED | PAGE_ZEROED));
    dry_run->outgrew |= outgrows;
    dry_run->pages[page] |= outgrows ? PAGE_OUTSIDE : flags;
    dry_run->first_page = MIN(dry_run->first_page, page);
    dry_run->end_page = MAX(dry_run->end_page, page + 1);
}

/* A word that the blitter draws needs a known value too, or an old one could pass for it. */
static void use_word(DryRun *dry_run, uint32_t address, uint8_t flags)
{
    const uint32_t word = (address & (dry_run->chips.ram.bytes - 1)) / 2, page = word / PAGE_WORDS;
    const bool is_stored = dry_run->stored[page] >> word % PAGE_WORDS & 1;
    mark(dry_run, page, flags | PAGE_USED | (is_stored ? 0 : PAGE_ZEROED));
}

void dry_run_store(DryRun *dry_run, uint32_t address, uint16_t word)
{
    dry_run->stored[address / PAGE_BYTES] |= UINT32_C(1) << address / 2 % PAGE_WORDS;
    mark(dry_run, address / PAGE_BYTES, PAGE_USED);
    *blitref_ram_word(&dry_run->chips.ram, address) = word;
}

uint16_t dry_run_load(DryRun *dry_run, uint32_t address)
{
    use_word(dry_run, address, 0);
    return *blitref_ram_word(&dry_run->chips.ram, address);
}

bool dry_run_next_run(const DryRun *dry_run, uint8_t flag, uint32_t *first, uint32_t *end)
{
    uint32_t page = MAX(*end, dry_run->first_page);
    while (page < dry_run->end_page && !(dry_run->pages[page] & flag)) {
        page++;
    }
    for (*first = *end = page; page < dry_run->end_page && page <= *end + BRIDGED_PAGES; page++) {
        *end = dry_run->pages[page] & flag ? page + 1 : *end;
    }
    return *end > *first;
}

uint16_t dry_run_display_dma(const DryRun *dry_run)
{
    return dry_run->chips.dmacon & DISPLAY_DMA;
}

static bool blitter_has_dma(const DryRun *dry_run)
{
    return (dry_run->chips.dmacon & BLITTER_DMA) == BLITTER_DMA;
}

static bool blitter_has_work(const BlitrefBlitter *blitter)
{
    return !blitref_blitter_idle(blitter) && !(blitref_blitter_stuck(blitter) && !blitter->owed);
}

static BlitrefAccess tick(DryRun *dry_run, BlitrefRequest request)
{
    const BlitrefBusCycle cycle = blitref_chips_tick(&dry_run->chips, &request);
    if (cycle.blitter.flags & BLITREF_CYCLE_ACCESS) {
        const bool draws = (cycle.blitter.flags & BLITREF_CYCLE_CHANNEL) == BLITREF_D;
        use_word(dry_run, cycle.blitter.address, draws ? PAGE_DRAWN : 0);
    }
    dry_run->wrote_diwhigh |=
        cycle.access.reg == BLITREF_DIWHIGH && dry_run->target.chipset != BLITREF_OCS;
    return cycle.access;
}

static void settle(DryRun *dry_run)
{
    for (int i = 0; i < SETTLING_CYCLES; i++) {
        tick(dry_run, (BlitrefRequest){.takes = true});
    }
}

void dry_run_write(DryRun *dry_run, uint16_t reg, uint16_t value)
{
    tick(dry_run, (BlitrefRequest){.takes = true, .writes = true, .reg = reg, .value = value});
    settle(dry_run);
    dry_run->blit_in_flight |=
        blitter_has_dma(dry_run) && blitter_has_work(&dry_run->chips.blitter);
}

void dry_run_blit(DryRun *dry_run, uint64_t cycles)
{
    if (!blitter_has_dma(dry_run)) {
        return;
    }
    for (uint64_t i = 0; i < cycles && dry_run->blit_in_flight; i++) {
        tick(dry_run, (BlitrefRequest){0});
        dry_run->blit_cycles++;
        dry_run->blit_in_flight = blitter_has_work(&dry_run->chips.blitter);
    }
    settle(dry_run);
}

typedef struct {
    DryRun *dry_run;
    uint32_t pointers[CHANNELS]; /* before this cycle: an access does not tell its address */
    unsigned since_write;
    bool is_wide;
    bool bus_was_used; /* by more than refresh */
    Omission omission;
} Frame;

static void follow_pointer(Frame *frame, unsigned channel)
{
    const BlitrefBeam *beam = &frame->dry_run->chips.beam;
    const unsigned reg = channel < BLITREF_AGA_PLANES
                             ? BLITREF_BPLPTH(channel + 1)
                             : BLITREF_SPRPTH(channel - BLITREF_AGA_PLANES);
    frame->pointers[channel] = (uint32_t)blitref_beam_peek(beam, (uint16_t)reg) << 16 |
                               blitref_beam_peek(beam, (uint16_t)(reg + 2));
}

static void follow_pointers(Frame *frame)
{
    for (unsigned channel = 0; channel < CHANNELS; channel++) {
        follow_pointer(frame, channel);
    }
}

static void note_fetch(Frame *frame, const BlitrefAccess *access)
{
    const unsigned channel = access->owner == BLITREF_OWNER_PLANES
                                 ? (access->reg - BLITREF_BPLDAT(1)) / 2U
                                 : BLITREF_AGA_PLANES + (access->reg - BLITREF_SPRPOS(0)) / 8U;
    use_word(frame->dry_run, frame->pointers[channel], 0);
    if (frame->is_wide) {
        for (uint32_t i = 1; i < 4; i++) {
            use_word(frame->dry_run, frame->pointers[channel] + 2 * i, 0);
        }
    }
    follow_pointer(frame, channel);
}

/* The player could not undo these, and some could harm a disk or a monitor. */
static bool is_unsafe_write(uint16_t reg, uint16_t value)
{
    return (reg < BLITREF_BLTCON0 && reg != BLITREF_COPCON) || reg == ADKCON ||
           (reg == BLITREF_BPLCON0 && (value & BPLCON0_BEAM_BITS)) ||
           (reg >= HTOTAL && reg < BLITREF_DIWHIGH);
}

static void note_copper_write(Frame *frame, const BlitrefAccess *access)
{
    frame->since_write = 0;
    frame->is_wide |= access->reg == BLITREF_FMODE;
    if (is_unsafe_write(access->reg, (uint16_t)(access->data >> BLITREF_FIRST_WORD))) {
        frame->omission = OMIT_NOT_MODELLED;
    }
}

/* With BLTPRI and no `contention`, a blit has the same cycles as in the scenario. */
static bool blit_keeps_time(const DryRun *dry_run)
{
    return dry_run->is_probe || (!dry_run->contention && (dry_run->chips.dmacon & BLITREF_BLTPRI));
}

static BlitrefOwner run_cycle(Frame *frame, BlitrefRequest request)
{
    DryRun *dry_run = frame->dry_run;
    const uint32_t copper_address = blitref_beam_copper_address(&dry_run->chips.beam);
    if (!blitref_blitter_idle(&dry_run->chips.blitter) && !blit_keeps_time(dry_run)) {
        frame->omission = OMIT_BLIT_AND_FRAME;
    }
    const BlitrefAccess access = tick(dry_run, request);
    const bool by_dma =
        access.owner != BLITREF_OWNER_NOBODY && access.owner != BLITREF_OWNER_REFRESH;
    frame->bus_was_used |= by_dma;
    if (access.owner == BLITREF_OWNER_COPPER) {
        use_word(dry_run, copper_address, 0);
    }
    if (by_dma && access.reg != BLITREF_NO_WRITE) {
        (access.owner == BLITREF_OWNER_COPPER ? note_copper_write : note_fetch)(frame, &access);
    }
    if (frame->since_write < SETTLING_CYCLES) {
        frame->since_write++;
        follow_pointers(frame);
    }
    return access.owner;
}

/* `place` counts cycles from the start of the frame. */
static void run_to(Frame *frame, uint32_t place)
{
    BlitrefChips *chips = &frame->dry_run->chips;
    const BlitrefBeam *beam = &chips->beam;
    for (uint32_t now = (uint32_t)beam->line * BLITREF_CYCLES_PER_LINE + beam->cycle; now < place;
         now++) {
        if (beam->cycle == 1 && frame->since_write == SETTLING_CYCLES) {
            now += blitref_chips_skip(chips, place - now - 1);
        }
        run_cycle(frame, (BlitrefRequest){0});
    }
}

/* As late as the player can: after it has polled for this line, and a blit has let it have the bus.
 */
static void set_dma_late(Frame *frame, uint32_t line, uint16_t bits)
{
    const BlitrefChips *chips = &frame->dry_run->chips;
    run_to(frame, line * BLITREF_CYCLES_PER_LINE + MAX_POLL_CYCLES - 1);
    BlitrefRequest request = {.reg = BLITREF_DMACON, .value = BLITREF_SETCLR | bits};
    for (bool is_set = false; !is_set && chips->beam.line < BLITREF_SHOWN_LINES;) {
        request.writes = blitref_blitter_idle(&chips->blitter);
        is_set = run_cycle(frame, request) == BLITREF_OWNER_NOBODY && request.writes;
    }
}

static bool is_used_after_frame(const BlitrefChips *chips)
{
    BlitrefBeam beam = chips->beam;
    BlitrefAccess writes[MAX_POLL_CYCLES];
    return blitref_beam_run(&beam, &chips->ram, false, MAX_POLL_CYCLES, writes) != 0;
}

/* See display_frame() in player/chips.c. */
Omission dry_run_frame(DryRun *dry_run)
{
    BlitrefChips *chips = &dry_run->chips;
    const uint16_t dma = dry_run_display_dma(dry_run);
    const bool late = dry_run->target.late;
    dry_run_write(dry_run, BLITREF_DMACON, BLITREF_SETCLR | BLITREF_BLTPRI);
    dry_run_write(dry_run, BLITREF_DMACON, late ? dma : 0);
    blitref_chips_begin_frame(chips);

    Frame frame = {.dry_run = dry_run,
                   .is_wide = blitref_beam_peek(&chips->beam, BLITREF_FMODE) != 0};
    follow_pointers(&frame);
    if (late) {
        set_dma_late(&frame, 0, dma & (uint16_t)~BLITREF_SPREN);
        set_dma_late(&frame, SPRITE_DMA_LINE, dma & BLITREF_SPREN);
    }
    run_to(&frame, SPRITE_DMA_LINE * BLITREF_CYCLES_PER_LINE + MAX_POLL_CYCLES);
    dry_run->edge_used |= frame.bus_was_used;
    run_to(&frame, SHOWN_CYCLES);
    dry_run->edge_used |= is_used_after_frame(chips);
    run_to(&frame, SHOWN_CYCLES + (late ? MAX_POLL_CYCLES : 0));
    blitref_chips_show_pixels(chips);
    blitref_chips_end_frame(chips);
    settle(dry_run);

    if (chips->beam.notes.seen & 1U << BLITREF_NOTE_NOT_MODELLED) {
        return OMIT_NOT_MODELLED;
    }
    return blitter_has_work(&chips->blitter) ? OMIT_BLIT_AND_FRAME : frame.omission;
}
