/* When the plane fetch runs, and which plane each of its cycles reads. The reading itself is
 * plane_dma_step in agnus.h. */
#include "agnus.h"

enum {
    EARLIEST_START = 0x18,
    LATEST_STOP = 0xd8,
    SEVEN_PLANES_FETCHED = 4, /* before AGA */
};

static void lay_out_unit(BlitrefPlaneDma *dma, BlitrefChipset chipset)
{
    static const uint8_t ONCE[FETCH_CYCLES] = {8, 4, 6, 2, 7, 3, 5, 1};
    static const uint8_t TWICE[FETCH_CYCLES] = {4, 2, 3, 1, 4, 2, 3, 1};

    const bool hires = dma->bplcon0 & BLITREF_HIRES;
    const unsigned words = fmode_words(dma->fmode);
    const bool twice = hires && words == 1;
    dma->words = (uint8_t)words;
    dma->unit_cycles = (uint8_t)(FETCH_CYCLES * (hires && !twice ? words / 2 : words));

    unsigned count = planes_asked(chipset, dma->bplcon0);
    if (too_many_planes(chipset, dma->bplcon0, dma->fmode)) {
        count = 0;
    } else if (count > BLITREF_PLANES && chipset != BLITREF_AGA) {
        count = SEVEN_PLANES_FETCHED;
    }
    dma->order = 0;
    for (unsigned phase = 0; phase < FETCH_CYCLES; phase++) {
        const uint32_t plane = twice ? TWICE[phase] : ONCE[phase];
        dma->order |= plane <= count ? plane << 4 * phase : 0;
    }
}

void blitref_plane_dma_write(BlitrefPlaneDma *dma, BlitrefChipset chipset, unsigned reg,
                             uint16_t value)
{
    const uint16_t ddf_bits = chipset == BLITREF_OCS ? 0x00fc : 0x00fe;
    switch (reg) {
    case BLITREF_DMACON:
        dmacon_write(&dma->dmacon, value);
        break;
    case BLITREF_DDFSTRT:
        dma->ddfstrt = value & ddf_bits;
        break;
    case BLITREF_DDFSTOP:
        dma->ddfstop = value & ddf_bits;
        break;
    case BLITREF_BPL1MOD:
    case BLITREF_BPL2MOD:
        dma->modulo[reg == BLITREF_BPL2MOD] = modulo_from(value);
        break;
    case BLITREF_BPLCON0:
    case BLITREF_FMODE:
        *(reg == BLITREF_FMODE ? &dma->fmode : &dma->bplcon0) = value;
        lay_out_unit(dma, chipset);
        break;
    default:
        window_write(&dma->window, reg, value);
    }
}

void blitref_plane_dma_follow_line(BlitrefBeam *beam)
{
    BlitrefWindow *window = &beam->planes.window;
    const bool open = lines_open_after(&window->edges, window->lines_open, beam->line);
    if (open != lines_open_after(&window->alternative, window->lines_open, beam->line) &&
        beam->line < BLITREF_SHOWN_LINES) {
        note_unsettled(beam, BLITREF_NOTE_HALF_WINDOW, ALL_PLANES);
    }
    window->lines_open = open;
}

void blitref_plane_dma_begin_frame(BlitrefBeam *beam)
{
    const BlitrefPlaneDma *dma = &beam->planes;
    const bool looks_back =
        beam->chipset == BLITREF_OCS
            ? dma->ddfstrt < EARLIEST_START
            : dma->between || !in_range(dma->ddfstop, dma->ddfstrt + 1U, NO_CYCLE);
    if (plane_dma_enabled(dma) && looks_back) {
        note_unsettled(beam, BLITREF_NOTE_FETCH_CARRIED, ALL_PLANES);
    }
}

static bool ocs_starts(BlitrefPlaneDma *dma, unsigned cycle, bool enabled)
{
    if (cycle == EARLIEST_START) {
        dma->permit = true;
        dma->permit_kept = false;
    }
    return cycle == dma->ddfstrt && enabled && dma->was_enabled && dma->permit;
}

static bool ecs_starts(BlitrefPlaneDma *dma, unsigned cycle, bool enabled)
{
    dma->between = cycle == dma->ddfstrt || (dma->between && cycle != dma->ddfstop);
    const bool was_ready = dma->was_ready;
    dma->was_ready = enabled && dma->between && in_range(cycle, EARLIEST_START, LATEST_STOP);
    return dma->was_ready && !was_ready;
}

bool blitref_plane_dma_starts_next(const BlitrefBeam *beam, const BlitrefPlaneDma *next)
{
    const unsigned cycle = beam->cycle + 1U;
    return cycle == next->ddfstrt && plane_dma_enabled(next) && plane_dma_enabled(&beam->planes) &&
           (beam->planes.permit || cycle == EARLIEST_START);
}

static void note_aga_modes(BlitrefBeam *beam)
{
    const BlitrefPlaneDma *dma = &beam->planes;
    if (too_many_planes(BLITREF_AGA, dma->bplcon0, dma->fmode)) {
        note_unsettled(beam, BLITREF_NOTE_TOO_MANY_PLANES, ALL_PLANES);
    }
    if ((dma->fmode & BLITREF_FMODE_PLANES) == FMODE_UNSETTLED && dma->order != 0) {
        note_unsettled(beam, BLITREF_NOTE_FMODE_2, ALL_PLANES);
    }
}

static void start(BlitrefBeam *beam)
{
    BlitrefPlaneDma *dma = &beam->planes;
    dma->running = true;
    dma->stopping = dma->last_unit = false;
    dma->phase = 0;
    if (dma->permit_kept) {
        note_unsettled(beam, BLITREF_NOTE_FETCH_CARRIED, ALL_PLANES);
    }
    if (dma->words > 1 && dma->order != 0 && beam->cycle % FETCH_CYCLES != 0) {
        note_unsettled(beam, BLITREF_NOTE_WIDE_START, ALL_PLANES);
    }
}

void blitref_plane_dma_sequence(BlitrefBeam *beam)
{
    BlitrefPlaneDma *dma = &beam->planes;
    const unsigned cycle = beam->cycle;
    const bool enabled = plane_dma_enabled(dma);
    const bool starts = beam->chipset == BLITREF_OCS ? ocs_starts(dma, cycle, enabled)
                                                     : ecs_starts(dma, cycle, enabled);
    dma->was_enabled = enabled;

    if (!dma->running) {
        if (starts) {
            start(beam);
        }
    } else if (!enabled) {
        dma->running = false;
        dma->permit_kept = dma->permit;
    } else if (cycle == dma->ddfstop || cycle == LATEST_STOP) {
        dma->stopping = true;
    } else if (cycle == LAST_CYCLE) {
        note_unsettled(beam, BLITREF_NOTE_FETCH_WRAPS, ALL_PLANES);
    }
    if (dma->running && beam->chipset == BLITREF_AGA) {
        note_aga_modes(beam);
    }
}

/* The sooner of `next` and a cycle that matters and has not passed. */
static unsigned sooner(const BlitrefBeam *beam, unsigned next, bool matters, unsigned cycle)
{
    return matters && in_range(cycle, beam->cycle, next) ? cycle : next;
}

unsigned blitref_plane_dma_next_work(const BlitrefBeam *beam)
{
    const BlitrefPlaneDma *dma = &beam->planes;
    const bool enabled = plane_dma_enabled(dma);
    if (enabled != dma->was_enabled) {
        return beam->cycle;
    }
    unsigned next = sooner(beam, NO_CYCLE, dma->running || dma->was_ready, LATEST_STOP);
    next = sooner(beam, next, dma->running || dma->between, dma->ddfstop);
    if (beam->chipset == BLITREF_OCS) {
        next = sooner(beam, next, !dma->permit || dma->permit_kept || dma->running, EARLIEST_START);
        return sooner(beam, next, enabled, dma->ddfstrt);
    }
    next = sooner(beam, next, enabled && dma->between, EARLIEST_START);
    return sooner(beam, next, !dma->between, dma->ddfstrt);
}

unsigned blitref_plane_dma_next_start(const BlitrefBeam *beam)
{
    const BlitrefPlaneDma *dma = &beam->planes;
    if (!plane_dma_enabled(dma)) {
        return NO_CYCLE;
    }
    if (dma->between && !dma->was_ready && beam->cycle < LATEST_STOP) {
        return beam->cycle < EARLIEST_START ? EARLIEST_START : beam->cycle;
    }
    return sooner(beam, NO_CYCLE, true, dma->ddfstrt);
}

bool blitref_plane_dma_may_use(const BlitrefBeam *beam, unsigned later_line)
{
    const BlitrefPlaneDma *dma = &beam->planes;
    return dma_enabled(dma->dmacon, BLITREF_BPLEN) &&
           (dma->window.lines_open || later_line == dma->window.edges.top);
}
