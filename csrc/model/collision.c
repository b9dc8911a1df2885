/* The beam and the pixels joined, with nobody else on the bus. */
#include <blitref/collision.h>

#include "display.h"

void blitref_collision_reset_chipset(BlitrefCollision *unit, BlitrefChipset chipset)
{
    blitref_beam_reset(&unit->beam, chipset);
    blitref_pixels_reset(&unit->pixels, chipset);
    unit->in_frame = false;
    unit->earlier_hits = 0;
}

void blitref_collision_reset(BlitrefCollision *unit)
{
    blitref_collision_reset_chipset(unit, BLITREF_OCS);
}

void blitref_collision_write(BlitrefCollision *unit, uint16_t reg, uint16_t value)
{
    blitref_beam_set(&unit->beam, reg, value);
    blitref_pixels_set(&unit->pixels, reg, value);
}

uint16_t blitref_collision_peek(const BlitrefCollision *unit)
{
    return blitref_pixels_peek(&unit->pixels) | unit->earlier_hits;
}

uint16_t blitref_collision_read(BlitrefCollision *unit)
{
    const uint16_t clxdat = blitref_pixels_read(&unit->pixels) | unit->earlier_hits;
    unit->earlier_hits = 0;
    return clxdat;
}

void blitref_collision_begin_frame(BlitrefCollision *unit)
{
    blitref_beam_begin_frame(&unit->beam);
    blitref_pixels_begin_frame(&unit->pixels);
    unit->in_frame = true;
    unit->earlier_hits = 0;
}

void blitref_collision_run(BlitrefCollision *unit, const BlitrefRam *ram, unsigned line,
                           unsigned cycle)
{
    BlitrefBeam *beam = &unit->beam;
    if (!unit->in_frame) {
        return;
    }
    const unsigned now = beam->line * (unsigned)BLITREF_CYCLES_PER_LINE + beam->cycle;
    const unsigned end = line < BLITREF_SHOWN_LINES ? line * BLITREF_CYCLES_PER_LINE +
                                                          min_of(cycle, BLITREF_CYCLES_PER_LINE)
                                                    : BLITREF_SHOWN_LINES * BLITREF_CYCLES_PER_LINE;
    for (unsigned done = now; done < end; done += BLITREF_CYCLES_PER_LINE) {
        BlitrefAccess writes[BLITREF_CYCLES_PER_LINE];
        const unsigned cycles = min_of(end - done, BLITREF_CYCLES_PER_LINE);
        const size_t count = blitref_beam_run(beam, ram, false, cycles, writes);
        blitref_pixels_write_all(&unit->pixels, writes, count);
    }
    blitref_pixels_run(&unit->pixels, beam->line, beam->cycle);
    if (beam->line == BLITREF_SHOWN_LINES) {
        blitref_beam_end_frame(beam);
        unit->in_frame = false;
    }
}

void blitref_collision_frame(BlitrefCollision *unit, const BlitrefRam *ram)
{
    blitref_collision_begin_frame(unit);
    blitref_collision_run(unit, ram, BLITREF_SHOWN_LINES, 0);
}

BlitrefLineHits blitref_collision_next_line(BlitrefCollision *unit, const BlitrefRam *ram)
{
    unit->earlier_hits |= blitref_pixels_read(&unit->pixels);
    blitref_collision_run(unit, ram, unit->beam.line + 1U, 0);
    return blitref_pixels_hits(&unit->pixels);
}
