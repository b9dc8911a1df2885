#include <blitref/chips.h>

#include "registers.h"

enum {
    LAST_CYCLE = BLITREF_CYCLES_PER_LINE - 1,
};

void blitref_chips_reset(BlitrefChips *chips, BlitrefRam ram, BlitrefChipset chipset)
{
    const uint16_t dmacon = BLITREF_DMAEN | BLITREF_BLTEN;
    chips->ram = ram;
    blitref_beam_reset(&chips->beam, chipset);
    blitref_beam_set(&chips->beam, BLITREF_DMACON, BLITREF_SETCLR | dmacon);
    blitref_blitter_reset(&chips->blitter, chipset != BLITREF_OCS);
    blitref_pixels_reset(&chips->pixels, chipset);
    chips->dmacon = chips->blitter_dmacon = dmacon;
    chips->intreq = chips->line = chips->cycle = chips->interrupts = 0;
    chips->beam_runs = chips->was_busy = false;
}

void blitref_chips_show_pixels(BlitrefChips *chips)
{
    blitref_pixels_run(&chips->pixels, chips->line, chips->cycle);
}

/* The pixels tell one frame from the next only if they are run often enough. */
static void follow_beam(BlitrefChips *chips, const BlitrefAccess *access)
{
    if (access->line != chips->line) {
        blitref_chips_show_pixels(chips);
    }
    chips->line = access->line;
    chips->cycle = access->cycle + 1;
}

/* The caller's write, as far as the beam is concerned. */
static void write_to_beam(BlitrefChips *chips, const BlitrefRequest *request, BlitrefAccess *access)
{
    if (chips->beam_runs) {
        *access = blitref_beam_write(&chips->beam, request->reg, request->value);
        return;
    }
    blitref_beam_set(&chips->beam, request->reg, request->value);
    access->reg = request->reg;
    access->data = (uint64_t)request->value << BLITREF_FIRST_WORD;
}

static void deliver_write(BlitrefChips *chips, const BlitrefAccess *access, bool has_place)
{
    const uint16_t value = (uint16_t)(access->data >> BLITREF_FIRST_WORD);
    if (blitref_is_blitter_register(access->reg, true)) {
        blitref_blitter_write(&chips->blitter, access->reg, value);
    } else if (access->reg == BLITREF_DMACON) {
        dmacon_write(&chips->dmacon, value);
    } else if (access->reg == BLITREF_INTREQ) {
        const bool is_set_now = chips->interrupts >> (BLITREF_INTREQ_DELAY - 1);
        chips->intreq =
            blitref_set_clear(chips->intreq, value) | (is_set_now ? BLITREF_INTREQ_BLIT : 0);
    } else if (has_place) {
        blitref_pixels_write(&chips->pixels, access);
    } else {
        blitref_chips_show_pixels(chips);
        blitref_pixels_set(&chips->pixels, access->reg, value);
    }
}

BlitrefAccess blitref_chips_move_beam(BlitrefChips *chips)
{
    return blitref_beam_tick(&chips->beam, &chips->ram, chips->blitter.busy || chips->was_busy);
}

void blitref_chips_show(BlitrefChips *chips, const BlitrefAccess *access)
{
    follow_beam(chips, access);
    if (access->reg != BLITREF_NO_WRITE) {
        blitref_pixels_write(&chips->pixels, access);
    }
}

BlitrefBusCycle blitref_chips_tick(BlitrefChips *chips, const BlitrefRequest *request)
{
    BlitrefBusCycle cycle = {.access.reg = BLITREF_NO_WRITE};
    const bool has_place = chips->beam_runs || request->replayed;
    if (has_place) {
        cycle.access = request->replayed ? *request->replayed : blitref_chips_move_beam(chips);
        follow_beam(chips, &cycle.access);
    }
    const bool unowned = cycle.access.owner == BLITREF_OWNER_NOBODY;
    cycle.free = unowned && !request->takes;
    cycle.dma_on = blitref_chips_dma_on(chips);
    cycle.blitter = blitref_chips_step_blitter(chips, cycle.free);

    if (unowned && request->writes) {
        write_to_beam(chips, request, &cycle.access);
    }
    if (cycle.access.reg != BLITREF_NO_WRITE) {
        deliver_write(chips, &cycle.access, has_place);
    }
    return cycle;
}

uint32_t blitref_chips_idle_cycles(const BlitrefChips *chips)
{
    const BlitrefBeam *beam = &chips->beam;
    if (!chips->beam_runs || !blitref_blitter_idle(&chips->blitter) || chips->was_busy ||
        chips->interrupts != 0 || chips->blitter_dmacon != chips->dmacon ||
        beam->line != chips->line) {
        return 0;
    }
    return blitref_beam_idle_cycles(beam, (uint32_t)LAST_CYCLE - beam->cycle);
}

void blitref_chips_pass(BlitrefChips *chips, uint32_t cycles)
{
    if (cycles > 0) {
        blitref_beam_skip(&chips->beam, cycles);
        chips->cycle = chips->beam.cycle;
    }
}

uint32_t blitref_chips_skip(BlitrefChips *chips, uint32_t limit)
{
    const uint32_t idle = blitref_chips_idle_cycles(chips), cycles = idle < limit ? idle : limit;
    blitref_chips_pass(chips, cycles);
    return cycles;
}

void blitref_chips_begin_frame(BlitrefChips *chips)
{
    blitref_beam_begin_frame(&chips->beam);
    blitref_pixels_begin_frame(&chips->pixels);
    chips->line = chips->cycle = 0;
    chips->beam_runs = true;
}

void blitref_chips_end_frame(BlitrefChips *chips)
{
    blitref_beam_end_frame(&chips->beam);
    chips->beam_runs = false;
}

uint16_t blitref_chips_dmaconr(const BlitrefChips *chips)
{
    return (uint16_t)(chips->dmacon | (chips->blitter.busy ? BLITREF_BBUSY : 0) |
                      (chips->blitter.bzero_read ? BLITREF_BZERO : 0));
}
