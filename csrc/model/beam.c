/* The beam's course through the frame, and who has the bus in each cycle. */
#include <string.h>

#include "agnus.h"

/* The end of a line is always an event, since the beam must wrap there. */
static void find_next_event(BlitrefBeam *beam)
{
    unsigned until = beam->cycle;
    if (beam->delayed == 0) {
        until = min_of(blitref_copper_next_work(beam, beam->line, beam->cycle), LAST_CYCLE);
    }
    if (until > beam->cycle) {
        until = min_of(blitref_plane_dma_next_work(beam), until);
    }
    beam->next_other_event = (uint16_t)until;
    beam->next_event = (uint16_t)min_of(blitref_sprite_dma_next_work(beam), until);
}

static void return_to_top(BlitrefBeam *beam)
{
    beam->line = beam->cycle = 0;
    beam->planes.window.lines_open = false;
    blitref_copper_restart(&beam->copper);
}

static void enter_line(BlitrefBeam *beam)
{
    blitref_plane_dma_follow_line(beam);
    blitref_sprite_dma_follow_line(beam);
}

static void advance(BlitrefBeam *beam)
{
    if (++beam->cycle == BLITREF_CYCLES_PER_LINE) {
        beam->cycle = 0;
        if (++beam->line == BLITREF_LINES_PER_FRAME) {
            return_to_top(beam);
        }
    }
    if (beam->delayed != 0) {
        blitref_beam_age_writes(beam);
    }
    if (beam->cycle == 0) {
        enter_line(beam);
    }
}

/* On OCS the fetch also takes the cycle before its start. */
static bool fetch_is_about_to_start(BlitrefBeam *beam, unsigned channels)
{
    if (beam->chipset != BLITREF_OCS) {
        return false;
    }
    const bool as_things_stand = blitref_plane_dma_starts_next(beam, &beam->planes);
    if (beam->delayed == 0) {
        return as_things_stand;
    }
    const BlitrefPlaneDma next = blitref_beam_next_plane_dma(beam);
    const bool starts = blitref_plane_dma_starts_next(beam, &next);
    if (starts != as_things_stand) {
        note_unsettled(beam, BLITREF_NOTE_SPRITE_EDGE, channels);
    }
    return starts;
}

static void sprite_cycle(BlitrefBeam *beam, const BlitrefRam *ram, bool fetch_was_running,
                         BlitrefAccess *access)
{
    const unsigned reg = blitref_sprite_dma_request(beam);
    if (reg == 0) {
        return;
    }
    const unsigned channels = 1U << (BLITREF_SPRITE_CHANNELS + sprite_of(reg));
    if (fetch_was_running && !plane_dma_enabled(&beam->planes)) {
        note_unsettled(beam, BLITREF_NOTE_SPRITE_EDGE, channels);
    }
    if (fetch_was_running || access->owner != BLITREF_OWNER_NOBODY ||
        fetch_is_about_to_start(beam, channels)) {
        blitref_sprite_dma_lose(beam, reg);
    } else {
        blitref_sprite_dma_read(beam, ram, reg, access);
    }
}

/* A write to a pointer is lost if that channel is read in the next cycle. */
static void lose_pointer_write(BlitrefBeam *beam, const BlitrefAccess *access)
{
    const unsigned channel = access->owner == BLITREF_OWNER_PLANES
                                 ? plane_of(access->reg)
                                 : BLITREF_SPRITE_CHANNELS + sprite_of(access->reg);
    const unsigned reg = beam->writes[beam->newest].reg;
    if ((reg & ~(unsigned)POINTER_LOW_WORD) == pointer_register(channel)) {
        beam->delayed ^= WRITTEN_LAST_CYCLE;
        note_in_cycle(beam, beam->cycle, BLITREF_NOTE_POINTER_LOST, reg);
    }
}

/* Notes what other implementations do otherwise in the last cycle before a delayed write counts. */
static void note_races(BlitrefBeam *beam, const BlitrefAccess *access)
{
    const BlitrefPlaneDma next = blitref_beam_next_plane_dma(beam), *dma = &beam->planes;
    if (dma->running && !dma_enabled(next.dmacon, BLITREF_BPLEN)) {
        /* Without its BPL1DAT, no plane's last word is shown. */
        const bool all = beam->chipset != BLITREF_OCS || access->reg == BLITREF_BPLDAT(1);
        const bool one = access->owner == BLITREF_OWNER_PLANES;
        const unsigned fetched = one ? 1U << plane_of(access->reg) : 0;
        note_unsettled(beam, BLITREF_NOTE_FETCH_CUT, all ? ALL_PLANES : fetched);
    }
    if (!plane_dma_enabled(dma) && plane_dma_enabled(&next) && !dma->window.lines_open &&
        in_range(next.ddfstrt + 1U, beam->cycle, beam->cycle + 3U)) {
        note_unsettled(beam, BLITREF_NOTE_LATE_TOP, ALL_PLANES);
    }
}

static inline BlitrefAccess unowned_cycle(const BlitrefBeam *beam)
{
    return (BlitrefAccess){
        .reg = BLITREF_NO_WRITE,
        .line = beam->line,
        .cycle = (uint8_t)beam->cycle,
        .doubted = beam->doubted,
    };
}

static ALWAYS_INLINE void planes_or_refresh(BlitrefBeam *beam, const BlitrefRam *ram,
                                            BlitrefAccess *access)
{
    if (!(beam->planes.running && plane_dma_step(beam, ram, access)) &&
        blitref_refresh_cycle(beam->cycle)) {
        access->owner = BLITREF_OWNER_REFRESH;
    }
}

/* A cycle by all the rules. */
NEVER_INLINE static BlitrefAccess any_cycle(BlitrefBeam *beam, const BlitrefRam *ram, bool bbusy)
{
    BlitrefAccess access = unowned_cycle(beam);
    const bool fetch_was_running = beam->planes.running;
    blitref_plane_dma_sequence(beam);
    planes_or_refresh(beam, ram, &access);
    if (beam->cycle % 2 == 1 && in_range(beam->cycle, FIRST_SPRITE_CYCLE, SPRITE_CYCLES_END)) {
        sprite_cycle(beam, ram, fetch_was_running, &access);
    }
    if ((beam->delayed & WRITTEN_LAST_CYCLE) && access.reg != BLITREF_NO_WRITE) {
        lose_pointer_write(beam, &access);
    }
    blitref_copper_cycle(beam, ram, bbusy, &access);
    if (beam->delayed & REACHES_FETCH_NEXT) {
        note_races(beam, &access);
    }
    access.doubted = beam->doubted;

    advance(beam);
    if (access.reg != BLITREF_NO_WRITE && access.owner != BLITREF_OWNER_PLANES) {
        blitref_beam_take_write(beam, access.reg, (uint16_t)(access.data >> BLITREF_FIRST_WORD));
    }
    find_next_event(beam);
    return access;
}

/* A sprite's cycle, with no fetch running or about to start. */
NEVER_INLINE static BlitrefAccess lone_sprite_cycle(BlitrefBeam *beam, const BlitrefRam *ram)
{
    const unsigned reg = blitref_sprite_dma_request(beam);
    BlitrefAccess access = unowned_cycle(beam);
    if (reg != 0) {
        blitref_sprite_dma_read(beam, ram, reg, &access);
        access.doubted = beam->doubted;
    }
    beam->cycle++;
    const uint16_t word = (uint16_t)(access.data >> BLITREF_FIRST_WORD);
    if (reg != 0 && is_sprite_data(reg)) {
        beam->registers[reg / WORD_BYTES] = word;
    } else if (reg != 0) {
        blitref_beam_take_write(beam, reg, word);
        beam->next_other_event = 0; /* it is delayed */
    }
    beam->next_event = (uint16_t)min_of(blitref_sprite_dma_next_work(beam), beam->next_other_event);
    return access;
}

static inline BlitrefAccess eventful_cycle(BlitrefBeam *beam, const BlitrefRam *ram, bool bbusy)
{
    const bool lone_sprite = beam->cycle + 1 < beam->next_other_event && !beam->planes.running;
    return lone_sprite ? lone_sprite_cycle(beam, ram) : any_cycle(beam, ram, bbusy);
}

static ALWAYS_INLINE BlitrefAccess uneventful_cycle(BlitrefBeam *beam, const BlitrefRam *ram)
{
    BlitrefAccess access = unowned_cycle(beam);
    planes_or_refresh(beam, ram, &access);
    beam->cycle++;
    return access;
}

/* Most of a fetch reads single words and adds no modulo. */
static bool fetch_is_plain(const BlitrefPlaneDma *dma)
{
    return dma->words == 1 && !dma->stopping && !dma->last_unit;
}

NEVER_INLINE static BlitrefAccess any_uneventful_cycle(BlitrefBeam *beam, const BlitrefRam *ram)
{
    return uneventful_cycle(beam, ram);
}

BlitrefAccess blitref_beam_tick(BlitrefBeam *beam, const BlitrefRam *ram, bool bbusy)
{
    if (beam->cycle >= beam->next_event) {
        return eventful_cycle(beam, ram, bbusy);
    }
    if (beam->planes.running && !fetch_is_plain(&beam->planes)) {
        return any_uneventful_cycle(beam, ram);
    }
    return uneventful_cycle(beam, ram);
}

/* Runs a plain fetch until the cycle `end`, with no event. Its units all have eight cycles. */
static BlitrefAccess *run_plain_fetch(BlitrefBeam *beam, BlitrefRam ram, unsigned end,
                                      BlitrefAccess *restrict next)
{
    BlitrefPlaneDma *dma = &beam->planes;
    const BlitrefAccess unowned = unowned_cycle(beam);
    const unsigned phase = dma->phase < FETCH_CYCLES ? dma->phase : 0;
    /* It is rotated, so that its lowest nibble is always this cycle's. */
    uint32_t order = (uint32_t)(((uint64_t)dma->order << 32 | dma->order) >> 4 * phase);
    for (unsigned cycle = unowned.cycle; cycle < end; cycle++, order = order >> 4 | order << 28) {
        if (order & 0xf) {
            *next = unowned;
            next->cycle = (uint8_t)cycle;
            plane_read(beam, &ram, order & 0xf, 1, 0, next++);
        }
    }
    dma->phase = (uint8_t)((phase + end - unowned.cycle - 1) % FETCH_CYCLES + 1);
    beam->cycle = (uint16_t)end;
    return next;
}

size_t blitref_beam_run(BlitrefBeam *beam, const BlitrefRam *ram, bool bbusy, uint32_t cycles,
                        BlitrefAccess *restrict writes)
{
    BlitrefAccess *next = writes;
    while (cycles > 0) {
        if (beam->cycle >= beam->next_event) {
            *next = eventful_cycle(beam, ram, bbusy);
            next += next->reg != BLITREF_NO_WRITE;
            cycles--;
            continue;
        }
        const unsigned passed = min_of(cycles, (unsigned)(beam->next_event - beam->cycle));
        const unsigned end = beam->cycle + passed;
        while (beam->planes.running && beam->cycle < end) {
            if (fetch_is_plain(&beam->planes)) {
                next = run_plain_fetch(beam, *ram, end, next);
            } else {
                *next = any_uneventful_cycle(beam, ram);
                next += next->reg != BLITREF_NO_WRITE;
            }
        }
        beam->cycle = (uint16_t)end;
        cycles -= passed;
    }
    return (size_t)(next - writes);
}

static bool line_is_idle(const BlitrefBeam *beam, unsigned later_line)
{
    return later_line != BLITREF_SHOWN_LINES && later_line != BLITREF_LINES_PER_FRAME &&
           !blitref_plane_dma_may_use(beam, later_line) &&
           !blitref_sprite_dma_may_use(beam, later_line) &&
           blitref_copper_next_work(beam, later_line, 0) == NO_CYCLE;
}

uint32_t blitref_beam_idle_cycles(const BlitrefBeam *beam, uint32_t limit)
{
    if (beam->delayed != 0 || beam->planes.running) {
        return 0;
    }
    unsigned until = min_of(blitref_plane_dma_next_start(beam), blitref_sprite_dma_next_work(beam));
    until = min_of(until, blitref_copper_next_work(beam, beam->line, beam->cycle));
    uint32_t idle = until - beam->cycle;
    if (until == NO_CYCLE) {
        for (unsigned line = beam->line + 1U; idle < limit && line_is_idle(beam, line); line++) {
            idle += BLITREF_CYCLES_PER_LINE;
        }
    }
    return min_of(idle, limit);
}

void blitref_beam_skip(BlitrefBeam *beam, uint32_t cycles)
{
    uint16_t unread = 0;
    const BlitrefRam no_ram = {&unread, sizeof unread};
    while (cycles > 0) {
        if (beam->cycle >= beam->next_event) {
            eventful_cycle(beam, &no_ram, true);
            cycles--;
        } else {
            const unsigned passed = min_of(cycles, (unsigned)(beam->next_event - beam->cycle));
            beam->cycle = (uint16_t)(beam->cycle + passed);
            cycles -= passed;
        }
    }
}

BlitrefAccess blitref_beam_write(BlitrefBeam *beam, uint16_t reg, uint16_t value)
{
    blitref_beam_give_pointer(beam, reg, value);
    blitref_beam_take_write(beam, reg, value);
    beam->next_event = beam->next_other_event = 0;

    BlitrefAccess access = unowned_cycle(beam);
    access.reg = reg;
    access.data = (uint64_t)value << BLITREF_FIRST_WORD;
    access.cycle = (uint8_t)cycle_just_run(beam);
    return access;
}

void blitref_beam_end_frame(BlitrefBeam *beam)
{
    while (beam->delayed != 0) {
        blitref_beam_age_writes(beam);
    }
    beam->copper.jump_delay = 0;
    beam->next_event = beam->next_other_event = 0;
}

void blitref_beam_set(BlitrefBeam *beam, uint16_t reg, uint16_t value)
{
    blitref_beam_end_frame(beam);
    blitref_beam_write(beam, reg, value);
    blitref_beam_end_frame(beam);
}

void blitref_beam_begin_frame(BlitrefBeam *beam)
{
    blitref_beam_end_frame(beam);
    memcpy(beam->pointer, beam->given_pointer, sizeof beam->pointer);
    beam->doubted = beam->copper.in_doubt ? ALL_CHANNELS : 0;
    beam->sprites.second_reg = 0;
    return_to_top(beam);
    enter_line(beam);
    blitref_plane_dma_begin_frame(beam);
}

void blitref_beam_reset(BlitrefBeam *beam, BlitrefChipset chipset)
{
    *beam = (BlitrefBeam){.chipset = chipset};
    blitref_plane_dma_write(&beam->planes, chipset, BLITREF_BPLCON0, 0);
    blitref_plane_dma_write(&beam->planes, chipset, BLITREF_DIWSTRT, 0);
    blitref_beam_begin_frame(beam);
}
