#include "tb/frames.h"

#include "device/model.h"
#include "scenario/registers.h"

enum {
    LINE_PIXELS = 2 * BLITREF_CYCLES_PER_LINE, /* lores, as are all positions here */
    CYCLES_PER_DECOY = 2,
    LAST_REFRESH_CYCLE = 5,
    READS_WITHIN_LAG = 0x7, /* a late hit may come two polls after its own */
    ALL_HITS = BLITREF_CLXDAT_EMPTY - 1,
};

static const Policy *policy_of(const Frames *frames)
{
    return &frames->prediction->setup->policy;
}

static bool is_compared(const Frames *frames)
{
    const Policy *policy = policy_of(frames);
    return (policy->compared_units & UNIT_COLLISION) &&
           frames->prediction->chips.beam.chipset <= policy_last_chipset(policy);
}

static bool is_strict(const Frames *frames)
{
    return policy_of(frames)->strict_units & UNIT_COLLISION;
}

/* What is not modelled is never held against a user's unit. */
static bool is_unmodelled(Frames *frames)
{
    const Policy *policy = policy_of(frames);
    frames->unmodelled |=
        frames->prediction->chips.beam.notes.seen & SET_OF(BLITREF_NOTE_NOT_MODELLED);
    return frames->unmodelled && (policy->users_units & UNIT_COLLISION) && !policy->equivalence;
}

static bool is_checked(Frames *frames)
{
    return !is_unmodelled(frames) && is_compared(frames) &&
           (policy_of(frames)->units & UNIT_COLLISION);
}

void frames_begin(Frames *frames, Prediction *prediction)
{
    *frames = (Frames){.prediction = prediction, .noise = 1};
    prediction->chips.pixels.watches_window = policy_of(frames)->real_bus && is_compared(frames);
    frames->prepared = is_strict(frames) || !is_compared(frames);
}

static void insert_zero(Frames *frames, uint16_t reg)
{
    prediction_insert(frames->prediction, (Cycle){.reg = reg, .flags = CYCLE_WRITE}, (Pins){0});
}

/* The chip promises no register's value after reset, and a scenario takes them all for 0. The order
 * leaves DIWHIGH out of use, and the sprites disarmed. */
static void prepare_devices(Frames *frames)
{
    static const uint16_t controls[] = {BLITREF_FMODE,   BLITREF_BPLCON0, BLITREF_BPLCON1,
                                        BLITREF_BPLCON2, BLITREF_DIWHIGH, BLITREF_DIWSTRT,
                                        BLITREF_DIWSTOP, BLITREF_CLXCON2, BLITREF_CLXCON};
    for (size_t i = 0; i < G_N_ELEMENTS(controls); i++) {
        insert_zero(frames, controls[i]);
    }
    for (uint16_t reg = BLITREF_SPRPOS(BLITREF_SPRITES); reg > BLITREF_SPRPOS(0);) {
        insert_zero(frames, reg -= 2);
    }
    for (int plane = 2; plane <= BLITREF_AGA_PLANES; plane++) {
        insert_zero(frames, (uint16_t)BLITREF_BPLDAT(plane));
    }
    prediction_insert(frames->prediction, (Cycle){.flags = CYCLE_READ_CLXDAT}, (Pins){0});
    frames->prepared = true;
}

/* ---- Answers ---- */

Mark *frames_mark_read(Frames *frames, MarkKind kind)
{
    if (frames->answer_in == 0) {
        return prediction_mark(frames->prediction, kind);
    }
    Mark *mark = &frames->held[frames->held_count++];
    *mark = (Mark){.kind = kind, .moment = prediction_moment(frames->prediction)};
    return mark;
}

static void release_answer(Frames *frames)
{
    for (uint8_t i = 0; i < frames->held_count; i++) {
        Mark *mark = prediction_mark(frames->prediction, frames->held[i].kind);
        frames->held[i].position = mark->position;
        frames->held[i].written = mark->written;
        *mark = frames->held[i];
    }
    if (frames->held_count > 0) {
        steps_hurry(&frames->prediction->steps);
    }
    frames->held_count = frames->answer_in = 0;
}

/* ---- Frames ---- */

static void describe_frame(const Frames *frames, Place *place)
{
    const BlitrefBeam *beam = &frames->prediction->chips.beam;
    place->features = SET_OF(FEATURE_COLLISIONS);
    place->controls = (uint32_t)blitref_beam_peek(beam, BLITREF_CLXCON) << 16 |
                      blitref_beam_peek(beam, BLITREF_BPLCON0);
    place->row_bytes = place->size_step = 0;
}

static void begin_frame(Frames *frames, bool in_burst)
{
    Prediction *prediction = frames->prediction;
    prediction->outcome->now.used |= SET_OF(FEATURE_COLLISIONS);
    if (!in_burst) {
        describe_frame(frames, &prediction->outcome->now);
        prediction_mark_place(prediction);
    }
    prediction->in_frame = true;
    frames->hits = frames->border_reads = 0;
    frames->doubts = frames->until_poll = 0;
    frames->controls_from = -1;
    frames->busy = frames->lost_read = frames->poll_is_due = false;
    frames->show_next = true;
}

static BlitrefLineHits gather_hits(Frames *frames)
{
    blitref_chips_show_pixels(&frames->prediction->chips);
    const BlitrefLineHits hits = blitref_pixels_hits(&frames->prediction->chips.pixels);
    frames->hits |= hits.hits;
    for (BlitrefDoubt doubt = 0; doubt < BLITREF_DOUBTS; doubt++) {
        frames->doubts |= hits.doubtful[doubt] & ~hits.certain ? SET_OF(doubt) : 0;
    }
    return hits;
}

void frames_end(Frames *frames)
{
    Prediction *prediction = frames->prediction;
    if (!prediction->in_frame) {
        return;
    }
    release_answer(frames);
    if (frames->poll_is_due) {
        frames->read.polled = true;
        frames_read_at_rest(frames);
    }
    const uint16_t unread = gather_hits(frames).hits;
    const bool checked = is_checked(frames);
    const bool whole = (is_strict(frames) || frames->doubts == 0) && !frames->lost_read;
    prediction_mark(prediction, MARK_FRAME_END)->line.clxdat = unread;
    frames->read.frames += checked;
    frames->read.partial_frames += checked && !whole;
    frames->read.colliding_frames += checked && frames->hits != 0;
    prediction->outcome->tally.unchecked_frames += !checked;
    prediction->in_frame = false;
    prediction_notify(prediction, &(Event){.kind = EVENT_FRAME,
                                           .checked = checked && whole,
                                           .busy = frames->busy,
                                           .polled = frames->poll_interval != 0,
                                           .value = frames->hits | BLITREF_CLXDAT_EMPTY,
                                           .set = frames->doubts});
    prediction->chips.beam.notes = (BlitrefNotes){0};
    frames->poll_interval = 0;
}

/* ---- Lines. Once a whole one has been shown without a write, the next ones change nothing. ----
 */

static void begin_line(Frames *frames, const Cycle *cycle)
{
    const uint64_t now = frames->prediction->outcome->now.cycle;
    frames->line = cycle->beam_line;
    frames->line_start[frames->line] = now - MIN(now, cycle->beam_cycle);
    frames->showing = frames->raw || frames->show_next || frames->line == BLITREF_SHOWN_LINES - 1;
    frames->show_next = false;
}

static void show_line_so_far(Frames *frames, const Cycle *cycle)
{
    Moment moment = prediction_moment(frames->prediction);
    for (uint8_t earlier = 0; earlier < cycle->beam_cycle; earlier++) {
        moment.cycle = frames->line_start[frames->line] + earlier;
        steps_add(&frames->prediction->steps,
                  (Cycle){.beam_line = frames->line, .beam_cycle = earlier, .flags = CYCLE_BEAM},
                  (Pins){0}, moment);
    }
    frames->showing = true;
}

/* ---- Polled frames ---- */

/* The strobe comes in one of the cycles of refresh, or beside them. */
static bool bus_is_taken(const Frames *frames, const Cycle *cycle)
{
    const Policy *policy = policy_of(frames);
    return (policy->one_access && (cycle->flags & (CYCLE_WRITE | CYCLE_READ_CLXDAT))) ||
           (policy->real_bus && (frames->answer_in > 0 || cycle->beam_cycle == LAST_CYCLE ||
                                 cycle->beam_cycle <= LAST_REFRESH_CYCLE));
}

static void add_poll(Frames *frames, Cycle *cycle)
{
    const Policy *policy = policy_of(frames);
    const bool due = frames->until_poll <= LAST_PIXEL;
    frames->poll_is_due |= due || cycle->beam_cycle == LAST_CYCLE;
    if (frames->poll_is_due && !(cycle->flags & CYCLE_READ_CLXDAT) &&
        !bus_is_taken(frames, cycle)) {
        cycle->flags |= CYCLE_READ_CLXDAT;
        cycle->read_pixel =
            (uint8_t)(due && policy->pixel_clocked && !policy->real_bus ? frames->until_poll
                                                                        : LAST_PIXEL);
        frames->read.polled = true;
    }
    frames->poll_is_due &= !(cycle->flags & CYCLE_READ_CLXDAT);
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
    if (draw / 4 % CYCLES_PER_DECOY == 0 && !blitref_shapes_pixels(reg) && reg != BLITREF_CLXDAT) {
        cycle->flags |= CYCLE_WRITE;
        cycle->reg = reg;
        cycle->data = (uint64_t)noise_draw(&frames->noise) << BLITREF_FIRST_WORD;
    }
}

/* ---- Reads ---- */

static int32_t position_of(BlitrefPlace place)
{
    return place.line * LINE_PIXELS + place.x % LINE_PIXELS;
}

/* What a unit with a pipeline, or with other answers to the unsettled questions, may make of it. */
static void allow_for_device(Frames *frames, const Cycle *cycle, const BlitrefLineHits *hits)
{
    const BlitrefPixels *pixels = &frames->prediction->chips.pixels;
    const bool has_beam = cycle->flags & CYCLE_BEAM;
    const int32_t read_at =
        cycle->beam_line * LINE_PIXELS + 2 * cycle->beam_cycle + cycle->read_pixel / 2;
    const int32_t settled = read_at - policy_of(frames)->clxdat_lag;
    ClxdatRead *read = &frames->read;
    /* The model learns what new controls put in doubt only with the pixel after them. */
    const bool unknown = is_unmodelled(frames) ||
                         (!is_strict(frames) && has_beam && read_at == frames->controls_from);
    read->doubtful |= unknown ? ALL_HITS : is_strict(frames) ? 0 : blitref_doubtful_bits(hits);
    read->recent = has_beam ? read->doubtful : 0;
    for (uint32_t bit = 0; has_beam && hits->hits >> bit != 0; bit++) {
        const uint16_t mask = hits->hits & (uint16_t)(1U << bit);
        const int32_t first = position_of(pixels->first_hit[bit]);
        const int32_t last = position_of(pixels->last_hit[bit]);
        read->young |= first >= settled && first <= read_at + 1 ? mask : 0;
        read->recent |= last >= settled && last <= read_at + 1 ? mask : 0;
        read->late |= last == read_at + 1 ? mask : 0;
    }
}

uint16_t frames_read(Frames *frames, const Cycle *cycle, bool asked)
{
    Prediction *prediction = frames->prediction;
    const BlitrefLineHits hits = gather_hits(frames);
    ClxdatRead *read = &frames->read;
    if (!policy_of(frames)->equivalence) {
        allow_for_device(frames, cycle, &hits);
    }
    for (uint32_t bit = 0; hits.hits >> bit != 0; bit++) {
        const BlitrefPlace hit = prediction->chips.pixels.first_hit[bit];
        read->first_hit[bit] =
            hits.hits >> bit & 1 ? 2 * frames->line_start[hit.line] + hit.x % LINE_PIXELS : 0;
    }
    frames->border_reads = (uint8_t)(frames->border_reads << 1 |
                                     (blitref_pixels_window_bits(&prediction->chips.pixels) != 0));
    read->value = blitref_pixels_read(&prediction->chips.pixels);
    read->asked = asked;
    read->compared = is_compared(frames);
    read->checked = is_checked(frames);
    read->in_frame = prediction->in_frame;
    read->beam_line = frames->line;
    read->line_start = frames->line_start[frames->line];
    read->place = prediction->outcome->now;
    describe_frame(frames, &read->place);
    read->place.at_border = frames->border_reads & READS_WITHIN_LAG;
    prediction_classify(prediction, &read->place);
    if (asked) {
        prediction_notify(prediction, &(Event){.kind = EVENT_CLXDAT,
                                               .checked = read->checked,
                                               .value = read->value,
                                               .hits = &hits});
    }
    return read->value;
}

static void begin_read(Frames *frames)
{
    /* No program reads so soon again. A Denise need keep neither answer apart from the other. */
    if (frames->answer_in > 0 && policy_of(frames)->whole_denise) {
        frames->held[0].read.compared = frames->held[0].read.checked = false;
        frames->read.doubtful = ALL_HITS;
        frames->read.new_controls = frames->lost_read = true;
    }
    release_answer(frames);
}

static void end_read(Frames *frames, const Cycle *cycle)
{
    const bool is_late = (cycle->flags & CYCLE_BEAM) && policy_of(frames)->real_bus;
    frames->answer_in = is_late ? CLXDAT_ANSWER_CYCLES : 0;
    frames_mark_read(frames, MARK_READ)->read = frames->read;
    if (frames->read.frames > 0) {
        steps_hurry(&frames->prediction->steps); /* before the canvas is painted over */
    }
    frames->read = (ClxdatRead){0};
}

void frames_read_at_rest(Frames *frames)
{
    const Cycle cycle = {.read_pixel = LAST_PIXEL, .flags = CYCLE_READ_CLXDAT};
    if (!frames->prepared) {
        prepare_devices(frames);
    }
    begin_read(frames);
    frames_read(frames, &cycle, false);
    prediction_insert(frames->prediction, cycle, (Pins){0});
    end_read(frames, &cycle);
}

/* ---- Cycles ---- */

static void note_write(Frames *frames, const Cycle *cycle)
{
    frames->last_register = cycle->reg;
    frames->show_next = true;
    if ((cycle->flags & CYCLE_BEAM) &&
        (cycle->reg == BLITREF_CLXCON || cycle->reg == BLITREF_CLXCON2 ||
         cycle->reg == BLITREF_BPLCON0)) {
        frames->controls_from = cycle->beam_line * LINE_PIXELS + 2 * (cycle->beam_cycle + 1);
    }
}

static void follow_beam(Frames *frames, Cycle *cycle, bool matters, bool in_burst)
{
    const Policy *policy = policy_of(frames);
    if (frames->raw && cycle->beam_line < frames->line) {
        frames_end(frames);
    }
    if (!frames->prediction->in_frame && (matters || !frames->raw)) {
        begin_frame(frames, in_burst);
    }
    if (cycle->beam_cycle == 0 || frames->raw) {
        begin_line(frames, cycle);
    }
    frames->busy |= in_burst;
    if (matters && !frames->showing) {
        show_line_so_far(frames, cycle);
    }
    if (!frames->showing) {
        cycle->flags &= (uint8_t)~CYCLE_BEAM;
    } else if (frames->poll_interval != 0) {
        add_poll(frames, cycle);
        if (policy->pixel_clocked && !(cycle->flags & (CYCLE_WRITE | CYCLE_BLITTER)) &&
            !bus_is_taken(frames, cycle)) {
            add_decoy(frames, cycle);
        }
    }
}

void frames_before_cycle(Frames *frames, Cycle *cycle, bool in_burst)
{
    const bool writes = (cycle->flags & CYCLE_WRITE) && blitref_shapes_pixels(cycle->reg);
    const bool reads = cycle->flags & CYCLE_READ_CLXDAT;
    if (!frames->prepared && (writes || reads || (cycle->flags & CYCLE_BEAM))) {
        prepare_devices(frames);
    }
    if (reads) {
        begin_read(frames);
    }
    if (cycle->flags & CYCLE_BEAM) {
        follow_beam(frames, cycle, writes || reads, in_burst);
    }
    if (writes) {
        note_write(frames, cycle);
    }
}

void frames_after_cycle(Frames *frames, const Cycle *cycle, bool had_beam)
{
    Prediction *prediction = frames->prediction;
    if (frames->answer_in > 0 && (cycle->flags & CYCLE_BEAM) && --frames->answer_in == 0) {
        release_answer(frames);
    }
    if (cycle->flags & CYCLE_READ_CLXDAT) {
        end_read(frames, cycle);
    }
    frames->read.new_controls |=
        (cycle->flags & (CYCLE_WRITE | CYCLE_DISPLAY_DMA)) == CYCLE_WRITE &&
        blitref_shapes_pixels(cycle->reg) && !is_strict(frames);
    if (!had_beam || cycle->beam_cycle != LAST_CYCLE) {
        return;
    }
    if (frames->showing && is_compared(frames)) {
        prediction_mark(prediction, MARK_LINE_END)->line.start = frames->line_start[frames->line];
    }
    if (cycle->beam_line + 1 == (frames->raw ? BLITREF_LINES_PER_FRAME : BLITREF_SHOWN_LINES)) {
        frames_end(frames);
    }
}
