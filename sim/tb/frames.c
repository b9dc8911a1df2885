#include "tb/frames.h"

enum {
    LAST_CYCLE = BLITREF_CYCLES_PER_LINE - 1,
    LINE_PIXELS = 2 * BLITREF_CYCLES_PER_LINE, /* lores, as are all positions here */
    CYCLES_PER_DECOY = 2,
};

static const Policy *policy_of(const Frames *frames)
{
    return &frames->harness->setup.policy;
}

static bool is_compared(const Frames *frames)
{
    const Policy *policy = policy_of(frames);
    return (policy->compared_units & UNIT_COLLISION) &&
           (policy->takes_aga || frames->harness->golden.chipset != BLITREF_AGA);
}

static bool is_checked(const Frames *frames)
{
    return is_compared(frames) && (policy_of(frames)->units & UNIT_COLLISION);
}

static bool is_strict(const Frames *frames)
{
    return policy_of(frames)->strict_units & UNIT_COLLISION;
}

void frames_begin(Frames *frames, Harness *harness)
{
    *frames = (Frames){.harness = harness, .noise = 1};
    frames->prepared = is_strict(frames) || !is_compared(frames);
    harness->board.clxdat_owed = harness->board.clxdat_lingering = 0;
}

/* The chip promises neither CLXCON nor CLXDAT after reset. */
static void prepare_followers(Frames *frames)
{
    Harness *harness = frames->harness;
    const Cycle clxcon = {.reg = BLITREF_CLXCON, .flags = CYCLE_WRITE};
    const Cycle clxcon2 = {.data = (uint64_t)frames->clxcon2 << BLITREF_FIRST_WORD,
                           .reg = BLITREF_CLXCON2,
                           .flags = CYCLE_WRITE};
    if (!frames->clxcon_written) {
        harness_give(harness, &clxcon, (Pins){0});
    }
    if (!frames->clxcon_written && frames->clxcon2 != 0) {
        harness_give(harness, &clxcon2, (Pins){0});
    }
    harness_give(harness, &(Cycle){.flags = CYCLE_READ_CLXDAT}, (Pins){0});
    harness_flush(harness);
    frames->prepared = true;
}

/* Frames */

static void describe_frame(const Frames *frames, Place *place)
{
    const BlitrefBeam *beam = frames->harness->golden.beam;
    place->features = SET_OF(FEATURE_COLLISIONS);
    place->controls = (uint32_t)blitref_beam_peek(beam, BLITREF_CLXCON) << 16 |
                      blitref_beam_peek(beam, BLITREF_BPLCON0);
    place->row_bytes = 0;
}

static void begin_frame(Frames *frames, bool in_burst)
{
    Harness *harness = frames->harness;
    harness_flush(harness);
    harness->in_frame = true;
    harness->outcome->used |= SET_OF(FEATURE_COLLISIONS);
    if (!in_burst) {
        describe_frame(frames, &harness->outcome->now);
    }
    frames->hits = 0;
    frames->doubts = frames->until_poll = 0;
    frames->controls_from = -1;
    frames->busy = false;
    frames->show_next = true;
}

static void add_hits(Frames *frames, const BlitrefLineHits *hits)
{
    frames->hits |= hits->hits;
    for (BlitrefDoubt doubt = 0; doubt < BLITREF_DOUBTS; doubt++) {
        frames->doubts |= hits->doubtful[doubt] & ~hits->certain ? SET_OF(doubt) : 0;
    }
}

static void hold_bits(Frames *frames, uint16_t bits)
{
    for (uint32_t fresh = bits & ~frames->held_bits; fresh != 0; fresh &= fresh - 1) {
        frames->bit_step[g_bit_nth_lsf(fresh, -1)] = frames->harness->outcome->now.step;
    }
    frames->held_bits |= bits;
}

void frames_end(Frames *frames)
{
    Harness *harness = frames->harness;
    Outcome *outcome = harness->outcome;
    if (!harness->in_frame) {
        return;
    }
    harness_flush(harness);
    golden_show_pixels(&harness->golden);
    const BlitrefLineHits unread = blitref_pixels_hits(&harness->golden.pixels);
    const bool checked = is_checked(frames) && !harness_halted(harness);
    add_hits(frames, &unread);
    const bool whole = is_strict(frames) || frames->doubts == 0;
    hold_bits(frames, unread.hits | frames->seen_bits);
    frames->unread.frames += checked;
    frames->unread.partial_frames += checked && !whole;
    frames->unread.colliding_frames += checked && frames->hits != 0;
    outcome->tally.unchecked_frames += !is_checked(frames);
    harness->in_frame = false;
    harness_notify(harness, &(Event){.kind = EVENT_FRAME,
                                     .checked = checked && whole,
                                     .busy = frames->busy,
                                     .polled = frames->poll_interval != 0,
                                     .value = frames->hits | BLITREF_CLXDAT_EMPTY,
                                     .set = frames->doubts});
    harness->golden.beam->notes = (BlitrefNotes){0};
    frames->poll_interval = 0;
}

/* Lines. Once a whole one has been shown without a write, the next ones change nothing. */

static void begin_line(Frames *frames, uint16_t line)
{
    frames->line = line;
    frames->line_tick[line] = harness_next_tick(frames->harness);
    frames->showing = frames->raw || frames->show_next || line == BLITREF_SHOWN_LINES - 1;
    frames->show_next = false;
}

static void show_line_so_far(Frames *frames, const Cycle *cycle)
{
    frames->line_tick[frames->line] = harness_next_tick(frames->harness);
    uint64_t *now = &frames->harness->outcome->now.cycle;
    *now -= cycle->beam_cycle;
    for (uint8_t earlier = 0; earlier < cycle->beam_cycle; earlier++, ++*now) {
        harness_give(
            frames->harness,
            &(Cycle){.beam_line = frames->line, .beam_cycle = earlier, .flags = CYCLE_BEAM},
            (Pins){0});
    }
    frames->showing = true;
}

static void end_line(Frames *frames)
{
    Harness *harness = frames->harness;
    const Lane *dut = harness->dut;
    harness_flush(harness);
    const uint16_t fresh = dut->type->clxdat_peek(dut->device) & ~frames->seen_bits;
    frames->seen_bits |= fresh;
    for (uint32_t bit = 0; fresh >> bit != 0; bit++) {
        if (fresh >> bit & 1) {
            frames->bit_tick[bit] = frames->line_tick[frames->line];
        }
    }
}

/* Polled frames */

static void add_poll(Frames *frames, Cycle *cycle)
{
    const bool due = frames->until_poll <= LAST_PIXEL;
    if (!(cycle->flags & CYCLE_READ_CLXDAT) && (due || cycle->beam_cycle == LAST_CYCLE)) {
        cycle->flags |= CYCLE_READ_CLXDAT;
        cycle->read_pixel =
            (uint8_t)(due && policy_of(frames)->pixel_clocked ? frames->until_poll : LAST_PIXEL);
    }
    while (frames->until_poll <= LAST_PIXEL) {
        frames->until_poll += frames->poll_interval;
    }
    frames->until_poll -= LAST_PIXEL + 1;
}

/* A write that must change nothing. Half of them miss the last real one by a bit of the address.
 * None goes to CLXDAT: the chip's bus has no strobe, so that would be a read. */
static void add_decoy(Frames *frames, Cycle *cycle)
{
    const uint16_t draw = noise_draw(&frames->noise);
    const uint16_t number = draw >> REGISTER_ADDRESS_BITS;
    const uint16_t near = draw & 2 ? frames->last_register : BLITREF_CLXCON;
    const uint16_t reg =
        (uint16_t)(draw & 1 ? near ^ 2 << number % REGISTER_ADDRESS_BITS : 2 * number);
    if (draw / 4 % CYCLES_PER_DECOY == 0 && !register_shapes_pixels(reg) && reg != BLITREF_CLXDAT) {
        cycle->flags |= CYCLE_WRITE;
        cycle->reg = reg;
        cycle->data = (uint64_t)noise_draw(&frames->noise) << BLITREF_FIRST_WORD;
    }
}

/* Reads */

static int32_t position_of(BlitrefPlace place)
{
    return place.line * LINE_PIXELS + place.x % LINE_PIXELS;
}

/* What a unit with a pipeline, or with other answers to the unsettled questions, may make of it. */
static ClxdatRead expected_read(const Frames *frames, const Cycle *cycle)
{
    const Golden *golden = &frames->harness->golden;
    const int32_t read_at =
        cycle->beam_line * LINE_PIXELS + 2 * cycle->beam_cycle + cycle->read_pixel / 2;
    const int32_t settled = read_at - policy_of(frames)->clxdat_lag;
    ClxdatRead read = {.value = frames->ref_clxdat};
    if (policy_of(frames)->equivalence) {
        return read;
    }
    read.doubtful = is_strict(frames) ? 0 : blitref_doubtful_bits(&golden->hits);
    /* The model learns what new controls put in doubt only with the pixel after them. */
    if (!is_strict(frames) && (cycle->flags & CYCLE_BEAM) && read_at == frames->controls_from) {
        read.doubtful = (uint16_t)~BLITREF_CLXDAT_EMPTY;
    }
    for (uint32_t bit = 0; (cycle->flags & CYCLE_BEAM) && bit < BLITREF_CLXDAT_BITS; bit++) {
        const uint16_t mask = read.value & (uint16_t)(1U << bit);
        const int32_t first = position_of(golden->pixels.first_hit[bit]);
        const int32_t last = position_of(golden->pixels.last_hit[bit]);
        read.young |= first >= settled && first <= read_at + 1 ? mask : 0;
        read.recent |= (last >= settled && last <= read_at + 1 ? mask : 0) | read.doubtful;
        read.late |= last == read_at + 1 ? mask : 0;
    }
    return read;
}

static void find_origin(const Frames *frames, uint16_t wrong, Failure *failure)
{
    const uint16_t missing = wrong & ~frames->dut_clxdat;
    const int bit = g_bit_nth_lsf(missing != 0 ? missing : wrong, -1);
    describe_frame(frames, &failure->place);
    failure->origin.missing_clxdat = missing;
    failure->origin.step =
        frames->held_bits >> bit & 1 ? frames->bit_step[bit] : failure->place.step;
    failure->origin.in_frame = frames->harness->in_frame;
    failure->origin.tick--;
    if (missing == 0) {
        failure->origin.wrong_clxdat = wrong;
        failure->origin.tick = frames->seen_bits >> bit & 1 ? frames->bit_tick[bit]
                               : frames->harness->in_frame  ? frames->line_tick[frames->line]
                                                            : failure->origin.tick;
    } else if (frames->harness->golden.hits.hits >> bit & 1) {
        const BlitrefPlace hit = frames->harness->golden.pixels.first_hit[bit];
        failure->origin.tick = frames->line_tick[hit.line] + hit.x % LINE_PIXELS / 2U;
        failure->origin.pixel = hit.x % 2 * 2;
    }
}

static void compare_read(Frames *frames, const Cycle *cycle, bool asked)
{
    Harness *harness = frames->harness;
    const Lane *dut = harness->dut;
    const Lane *ref = harness->ref;
    harness_flush(harness);
    frames->dut_clxdat = dut->type->clxdat_read(dut->device);
    frames->ref_clxdat = ref->type ? ref->type->clxdat_read(ref->device) : harness->golden.clxdat;
    frames->read_was_firm = false;
    add_hits(frames, &harness->golden.hits);
    if (is_compared(frames) && !harness_halted(harness)) {
        const ClxdatRead read = expected_read(frames, cycle);
        const uint16_t loose = read.doubtful | read.young | harness->board.clxdat_lingering;
        char when[sizeof "as polled in line 65535"];
        g_strlcpy(when, asked ? "as read" : "after the frame", sizeof when);
        if (harness->in_frame &&
            (frames->dut_clxdat != read.value || harness->board.clxdat_owed != 0)) {
            g_snprintf(when, sizeof when, "as %s in line %u", asked ? "read" : "polled",
                       frames->line);
        }
        const uint16_t wrong = scoreboard_clxdat(&harness->board, frames->dut_clxdat, read, when);
        if (wrong != 0) {
            find_origin(frames, wrong, &harness->outcome->failure);
        }
        frames->read_was_firm = loose == 0;
        if (frames->unread.frames > 0) {
            tally_add(&harness->outcome->tally, &frames->unread);
            harness->outcome->checked |= SET_OF(FEATURE_COLLISIONS);
            frames->unread = (Tally){0};
        }
    }
    frames->seen_bits = frames->held_bits = 0;
    if (asked) {
        harness_notify(harness, &(Event){.kind = EVENT_CLXDAT,
                                         .line = harness->line,
                                         .checked = is_checked(frames) && !harness_halted(harness),
                                         .value = harness->golden.clxdat});
    }
}

/* Cycles */

static void note_write(Frames *frames, const Cycle *cycle)
{
    frames->last_register = cycle->reg;
    frames->show_next = true;
    frames->clxcon_written |= cycle->reg == BLITREF_CLXCON;
    frames->clxcon2 = cycle->reg == BLITREF_CLXCON2 ? cycle_word(cycle) : frames->clxcon2;
    if ((cycle->flags & CYCLE_BEAM) &&
        (cycle->reg == BLITREF_CLXCON || cycle->reg == BLITREF_CLXCON2 ||
         cycle->reg == BLITREF_BPLCON0)) {
        frames->controls_from = cycle->beam_line * LINE_PIXELS + 2 * (cycle->beam_cycle + 1);
    }
}

static void follow_beam(Frames *frames, Cycle *cycle, bool matters, bool in_burst)
{
    if (frames->raw && cycle->beam_line < frames->line) {
        frames_end(frames);
    }
    if (!frames->harness->in_frame && (matters || !frames->raw)) {
        begin_frame(frames, in_burst);
    }
    if (cycle->beam_cycle == 0 || frames->raw) {
        const uint64_t tick = harness_next_tick(frames->harness);
        begin_line(frames, cycle->beam_line);
        frames->line_tick[frames->line] = tick - MIN(tick, cycle->beam_cycle);
    }
    frames->busy |= in_burst;
    if (matters && !frames->showing) {
        show_line_so_far(frames, cycle);
    }
    if (!frames->showing) {
        cycle->flags &= (uint8_t)~CYCLE_BEAM;
    } else if (frames->poll_interval != 0) {
        add_poll(frames, cycle);
        if (policy_of(frames)->pixel_clocked && !(cycle->flags & (CYCLE_WRITE | CYCLE_BLITTER))) {
            add_decoy(frames, cycle);
        }
    }
}

void frames_before_cycle(Frames *frames, Cycle *cycle, bool in_burst)
{
    const bool writes = (cycle->flags & CYCLE_WRITE) && register_shapes_pixels(cycle->reg);
    const bool reads = cycle->flags & CYCLE_READ_CLXDAT;
    if (!frames->prepared && (reads || (cycle->flags & CYCLE_BEAM))) {
        prepare_followers(frames);
    }
    if (cycle->flags & CYCLE_BEAM) {
        follow_beam(frames, cycle, writes || reads, in_burst);
    }
    if (writes) {
        note_write(frames, cycle);
    }
}

void frames_after_cycle(Frames *frames, const Cycle *cycle, bool had_beam, bool asked)
{
    if (cycle->flags & CYCLE_READ_CLXDAT) {
        compare_read(frames, cycle, asked);
    }
    /* In a unit with a pipeline, a hit that is still on its way may meet the new controls. */
    if ((cycle->flags & (CYCLE_WRITE | CYCLE_DISPLAY_DMA)) == CYCLE_WRITE &&
        register_shapes_pixels(cycle->reg) && !is_strict(frames)) {
        frames->harness->board.clxdat_owed = 0;
    }
    if (!had_beam || cycle->beam_cycle != LAST_CYCLE) {
        return;
    }
    if (frames->showing) {
        end_line(frames);
    }
    if (cycle->beam_line + 1 == (frames->raw ? BLITREF_LINES_PER_FRAME : BLITREF_SHOWN_LINES)) {
        frames_end(frames);
    }
}
