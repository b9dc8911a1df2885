/* Shows a frame: feeds the RTL its planes and sprites pixel by pixel, and compares CLXDAT with the
 * model's after every line. A line's pixels are clocked at its start, and then its bus cycles. */
#include "cosim/bench_state.h"

#include <stdio.h>

#include "util/memory.h"
#include "cosim/decoys.h"
#include "dut/device.h"

enum {
    SETTLING_CLOCKS = 8, /* the latency allowed to a user's unit */
    OVERRUN_PIXELS = 16, /* past the window's right edge, for the pipeline to empty */
    LINE_PIXELS = 2 * BLITREF_CYCLES_PER_LINE,
    MOST_CLOCKS = 2 * (512 + OVERRUN_PIXELS) + 1 + SETTLING_CLOCKS,
    CLOCKS_PER_CYCLE = 4, /* in hires pixels */
    FETCH_CLOCK = 2,      /* within its cycle, in which a fetched word is written */
    CLXDAT_READ = DEVICE_READ | BLITREF_CLXDAT << DEVICE_REG_POSITION,
};

typedef struct {
    DisplayScan scan;
    Window window;
    uint32_t poll_interval, until_poll;
    Decoys decoys;
    BlitrefLineHits hits; /* of the lines so far */
} Frame;

void frame_settle_pixels(Bench *bench)
{
    static const uint64_t idle[SETTLING_CLOCKS] = {0};
    bench->api->pixels(bench->device, idle, COUNT_OF(idle));
}

/* From here on a failure is the collision unit's, not the last blit's. */
static void describe_frame(Bench *bench)
{
    Place *now = &bench->outcome->now;
    now->features = SET_OF(FEATURE_COLLISIONS);
    now->controls = (uint32_t)registers_get(&bench->registers, BLITREF_CLXCON) << 16 |
                    registers_get(&bench->registers, BLITREF_BPLCON0);
    now->row_bytes = 0;
    bench->outcome->features |= now->features;
}

void frame_compare_clxdat(Bench *bench, uint16_t rtl, uint16_t model, const char *when)
{
    if (bench_check_running(bench) && bench->comparing &&
        ((rtl ^ model) & ~bench->doubtful_clxdat) != 0) {
        describe_frame(bench);
        bench_fail(bench, FAILURE_CLXDAT, "CLXDAT %s: RTL $%04x, model $%04x", when, rtl, model);
    }
}

static void clear_clxdat(Bench *bench)
{
    bench->api->pixels(bench->device, &(uint64_t){CLXDAT_READ}, 1);
    frame_settle_pixels(bench);
    bench->doubtful_clxdat = 0;
}

/* Leaves the sprites that DMA owns disarmed, with nothing left of this frame or an earlier one. */
static void clear_dma_sprites(Bench *bench)
{
    if (!registers_dma_on(&bench->registers, BLITREF_SPREN)) {
        return;
    }
    uint64_t writes[4 * BLITREF_SPRITES];
    for (uint32_t i = 0; i < COUNT_OF(writes); i++) {
        /* Backwards, so that each CTL comes after its DATA. */
        const uint16_t reg = (uint16_t)(BLITREF_SPRDATB(BLITREF_SPRITES - 1) - 2 * i);
        writes[i] = device_access(DEVICE_WRITE, reg, 0);
    }
    bench->api->pixels(bench->device, writes, COUNT_OF(writes));
}

static bool is_hires(const Bench *bench)
{
    return registers_get(&bench->registers, BLITREF_BPLCON0) & BLITREF_HIRES;
}

/* Adds the reads and the decoys of a polled frame, and returns the new number of clocks. */
static uint32_t add_polls(const Bench *bench, Frame *frame, uint64_t *clocks, uint32_t count)
{
    for (; frame->until_poll < count; frame->until_poll += frame->poll_interval) {
        if (!(clocks[frame->until_poll] & DEVICE_WRITE)) {
            device_put_access(&clocks[frame->until_poll], DEVICE_READ, BLITREF_CLXDAT, 0);
        }
    }
    frame->until_poll -= count;

    decoys_add(&frame->decoys, clocks, count);
    if (!is_hires(bench) && !bench->api->users_collision) {
        decoys_add_between_pixels(&frame->decoys, clocks, count);
    }
    clocks[count++] = CLXDAT_READ;
    for (uint32_t i = 0; i < SETTLING_CLOCKS; i++) {
        clocks[count++] = 0;
    }
    return count;
}

/* Returns the number of clocks. */
static uint32_t make_clocks(const Bench *bench, Frame *frame, uint32_t line, const FetchList *list,
                            uint64_t clocks[MOST_CLOCKS])
{
    /* In lores nothing may change on an odd hires pixel, and a plane's word may come a clock late.
     * A polled frame checks both. */
    const bool polled = frame->poll_interval != 0;
    const uint32_t step = is_hires(bench) || polled ? 1 : 2;
    const uint32_t right = frame->window.right + OVERRUN_PIXELS;
    const uint32_t count = 2 * (right > LINE_PIXELS ? right : LINE_PIXELS) / step;
    for (uint64_t i = 0; i < count; i++) {
        clocks[i] = i * step << DEVICE_BEAM_X_POSITION | (uint64_t)line << DEVICE_BEAM_Y_POSITION |
                    junk_lines(line * count + i);
    }
    for (uint32_t i = 0; i < list->count; i++) {
        const Fetch *fetch = &list->fetches[i];
        const bool late = polled && fetch->reg < BLITREF_SPRPOS(0) && (junk_word(line + i) & 1);
        const uint32_t clock =
            (CLOCKS_PER_CYCLE * (uint32_t)fetch->cycle + FETCH_CLOCK + late) / step;
        if (clock < count) {
            device_put_access(&clocks[clock], DEVICE_WRITE, fetch->reg, fetch->value);
        }
    }
    return polled ? add_polls(bench, frame, clocks, count) : count;
}

static uint16_t doubtful_bits(const BlitrefLineHits *hits)
{
    uint16_t bits = 0;
    for (uint32_t doubt = 0; doubt < BLITREF_DOUBTS; doubt++) {
        bits |= hits->doubtful[doubt];
    }
    return bits & (uint16_t)~hits->certain;
}

static void add_hits(BlitrefLineHits *sum, const BlitrefLineHits *more)
{
    sum->hits |= more->hits;
    sum->certain |= more->certain;
    for (uint32_t doubt = 0; doubt < BLITREF_DOUBTS; doubt++) {
        sum->doubtful[doubt] |= more->doubtful[doubt];
    }
}

static void play_line(Bench *bench, Frame *frame, uint32_t line, const FetchList *list)
{
    const bool polled = frame->poll_interval != 0;
    const uint16_t model = blitref_collision_peek(&bench->collision);
    uint64_t clocks[MOST_CLOCKS];
    const uint32_t count = make_clocks(bench, frame, line, list, clocks);

    trace_clxdat(bench, model, bench->comparing ? model | bench->doubtful_clxdat : UINT16_MAX);
    const uint16_t seen = bench->api->pixels(bench->device, clocks, count);
    const uint16_t left = bench->api->clxdat(bench->device);

    if ((polled ? seen : left) != model) {
        char when[sizeof "as polled in line 4294967295"];
        snprintf(when, sizeof when, "%s line %u", polled ? "as polled in" : "after", line);
        frame_compare_clxdat(bench, polled ? seen : left, model, when);
    }
    if (polled) {
        bench->doubtful_clxdat = 0;
        frame_compare_clxdat(bench, left, BLITREF_CLXDAT_EMPTY, "after a read");
    }
}

static void show_line(Bench *bench, Frame *frame, uint32_t line)
{
    /* While the model only follows a blit, its RAM is not yet what the display sees. */
    const bool rams_agree = !bench->blit.open || bench->blit.pace == PACE_LOCKSTEP;
    const BlitrefLineHits hits = blitref_collision_next_line(
        &bench->collision, rams_agree ? &bench->rams.model : &bench->rams.rtl);
    add_hits(&frame->hits, &hits);
    if (!bench->strict_collision) {
        bench->doubtful_clxdat = doubtful_bits(frame->poll_interval != 0 ? &hits : &frame->hits);
    }

    FetchList list;
    display_scan_line(&frame->scan, &bench->registers, &bench->rams.rtl, line, &list);
    const Window *window = &frame->window;
    const bool inside = line >= window->top && line < window->bottom;
    const bool at_edge = line + 1 == window->top || line == window->top || line == window->bottom ||
                         line == 0 || line == BLITREF_SHOWN_LINES - 1;
    /* The rest of the border is empty, and skipped. */
    if (inside || at_edge || list.count > 0) {
        if (!inside) {
            display_add_border_planes(&bench->registers, junk_word(line), &list);
        }
        play_line(bench, frame, line, &list);
    }
    if (frame->poll_interval != 0) {
        blitref_collision_read(&bench->collision);
    }
}

/* The blitter is clocked only while it has a blit. */
static void pass_cycles(Bench *bench, uint32_t cycles)
{
    const uint32_t left = (uint32_t)cycle_run_blit(bench, cycles);
    if (!bench->halted) {
        bus_skip(&bench->bus, left);
        bench->outcome->now.cycle += left;
        trace_before_cycle(bench);
    }
}

static void report_frame(Bench *bench, const Frame *frame, bool busy)
{
    const BlitrefLineHits *hits = &frame->hits;
    for (uint32_t doubt = 0; doubt < BLITREF_DOUBTS; doubt++) {
        if ((hits->doubtful[doubt] & ~hits->certain) != 0) {
            bench_relies_on(bench, UNSETTLED_LEFT_EDGE + doubt, bench->outcome->now.line);
        }
    }
    if (bench->comparing) {
        bench->outcome->tally.frames++;
        bench->outcome->tally.colliding_frames += hits->hits != 0;
    }
    bench_notify(bench, (Event){.kind = EVENT_FRAME,
                                .value = hits->hits | BLITREF_CLXDAT_EMPTY,
                                .polled = frame->poll_interval != 0,
                                .busy = busy});
}

void bench_frame(Bench *bench, uint32_t poll_interval)
{
    const Bus *bus = &bench->bus;
    bench_catch_up(bench);
    if (bus->beam_line >= VERTICAL_BLANK_LINES) {
        const uint32_t lines = BLITREF_LINES_PER_FRAME - bus->beam_line;
        pass_cycles(bench, lines * BLITREF_CYCLES_PER_LINE - bus->beam_cycle);
    }
    if (bench->halted) {
        return;
    }
    const bool busy = blit_under_way(bench);
    if (!bench->blit.open) {
        describe_frame(bench);
    }
    Frame frame = {.window = display_window(&bench->registers), .poll_interval = poll_interval};
    decoys_start(&frame.decoys, &bench->registers, junk_lines(poll_interval));
    clear_dma_sprites(bench);
    clear_clxdat(bench);
    blitref_collision_begin_frame(&bench->collision);
    for (uint32_t line = 0; line < BLITREF_SHOWN_LINES && !bench->halted; line++) {
        show_line(bench, &frame, line);
        if (line == bus->beam_line) {
            pass_cycles(bench, BLITREF_CYCLES_PER_LINE - bus->beam_cycle);
        }
    }
    if (!bench->halted) {
        trace_clxdat(bench, blitref_collision_peek(&bench->collision), UINT16_MAX);
        clear_dma_sprites(bench);
        uint64_t reads[REGISTER_ADDRESS_BITS];
        decoys_make_reads(reads);
        bench->api->pixels(bench->device, reads, COUNT_OF(reads));
        bench->outcome->features |= SET_OF(FEATURE_COLLISIONS);
        frame_compare_clxdat(bench, bench->api->clxdat(bench->device),
                             blitref_collision_peek(&bench->collision), "at the end of the frame");
        report_frame(bench, &frame, busy);
    }
}
