#include "amiga/chips.h"

#include <string.h>

#include "amiga/program_notes.h"
#include "scenario/registers.h"
#include "util/random.h"

enum {
    LAST_CYCLE = BLITREF_CYCLES_PER_LINE - 1,
    LAST_LINE = BLITREF_LINES_PER_FRAME - 1,
    TRAILING_CYCLES =
        32,           /* after a blit or a write, in which a device's late access is still seen */
    MAX_REFUSALS = 3, /* of the CPU, without BLTPRI */
    COUNTER_LEAD = 5, /* VHPOSR, read in cycle c, gives c + 5... */
    LINE_CHANGE = 2,  /* ...and the next line once that count has come round to this */

    SERIAL_IS_READY = 0x3800,
    NO_BUTTONS = 0x5500,

    FRAMES_PER_MOVE = 16,
    FRAMES_PER_SHOT = 4,
    FRAMES_PER_CLICK = 4,
};

typedef struct {
    uint64_t from; /* the first cycle */
    unsigned level;
} LevelChange;

const uint16_t interrupts_of_level[] = {0, 0x0007, 0x0008, 0x0070, 0x0780, 0x1800, 0x2000};

void chips_create(Chips *chips, BlitrefChipset chipset)
{
    const uint32_t bytes = chipset_ram_bytes(chipset);
    *chips = (Chips){
        .ram = {g_malloc0(bytes), bytes},
        .serial = g_string_new(NULL),
        .level_changes = g_array_new(false, false, sizeof(LevelChange)),
    };
    blitref_chips_reset(&chips->golden, chips->ram, chipset);
    chips->golden.beam_runs = true;
}

void chips_destroy(Chips *chips)
{
    g_free(chips->ram.words);
    g_string_free(chips->serial, true);
    g_array_unref(chips->level_changes);
}

/* Interrupts. */

/* What the last cycle has changed is pending from the next. */
static void follow_interrupts(Chips *chips)
{
    const uint16_t pending =
        chips->intena & INTENA_MASTER ? chips->intena & chips->golden.intreq : 0;
    if (pending != chips->pending) {
        LevelChange change = {chips->now, INTERRUPT_LEVELS};
        while (change.level > 0 && !(pending & interrupts_of_level[change.level])) {
            change.level--;
        }
        g_array_append_val(chips->level_changes, change);
        chips->pending = pending;
    }
}

void chips_sample_level(Chips *chips, uint64_t cycle)
{
    GArray *changes = chips->level_changes;
    guint past = 0;
    for (; past < changes->len && g_array_index(changes, LevelChange, past).from <= cycle; past++) {
        chips->level = g_array_index(changes, LevelChange, past).level;
    }
    if (past > 0) {
        g_array_remove_range(changes, 0, past);
    }
}

/* What the host gets. */

/* The line of the write is shown, and then a whole line without one. Any more would set no bit of
 * CLXDAT, and are left out: see pixels.h. */
static void show_line(Chips *chips)
{
    chips->lines_to_show = 2;
    chips->frame_is_shown = true;
}

static RawCycle *needed_cycle(Chips *chips, uint32_t cycle)
{
    chips->line_is_used = chips->needed[cycle] = true;
    return &chips->line[cycle];
}

static void send_line(Chips *chips, uint16_t line)
{
    if (line == LAST_LINE && chips->frame_is_shown) {
        chips->lines_to_show = 2; /* so that the host sees the frame end */
    }
    size_t count = 0;
    if (chips->lines_to_show > 0) {
        chips->lines_to_show--;
        for (; count < BLITREF_CYCLES_PER_LINE; count++) {
            RawCycle *cycle = &chips->line[count];
            cycle->flags |= RAW_BEAM;
            cycle->beam_line = line;
            cycle->beam_cycle = (uint8_t)count;
        }
    } else if (chips->line_is_used) {
        for (size_t i = 0; i < BLITREF_CYCLES_PER_LINE; i++) {
            if (chips->needed[i]) {
                chips->line[count++] = chips->line[i];
            }
        }
    } else {
        return;
    }
    if (count > 0) {
        chips->host->cycles(chips->host, chips->line, count);
    }
    memset(chips->line, 0, sizeof chips->line);
    memset(chips->needed, 0, sizeof chips->needed);
    chips->line_is_used = false;
}

static void end_line(Chips *chips, uint16_t line)
{
    send_line(chips, line);
    chips->cycle = chips->idle_until = 0;
    if (line == LAST_LINE) {
        blitref_chips_show_pixels(&chips->golden);
        chips->frames++;
        chips->frame_is_shown = false;
        chips->golden.intreq |= INTREQ_VERTICAL_BLANK;
        if (chips->screen) {
            screen_end_frame(chips->screen, &chips->golden.pixels,
                             chips->frames + 1 == chips->max_frames);
        }
        chips->host->begin_statement(chips->host, chips->instruction);
    }
    chips->over = chips->host->halted || chips->frames == chips->max_frames;
}

/* One cycle. */

/* The address of the instruction that makes a write, or 0 for DMA. */
static uint32_t place_of(const Chips *chips, const BlitrefAccess *access)
{
    return access->owner == BLITREF_OWNER_NOBODY ? chips->instruction
           : access->owner == BLITREF_OWNER_COPPER
               ? blitref_beam_copper_address(&chips->golden.beam) - 4
               : 0;
}

/* In each frame DMA stores zeros in the registers of an empty sprite, as reset did. */
static bool is_of_unused_sprite(Chips *chips, const BlitrefAccess *access)
{
    const unsigned sprite =
        (unsigned)(access->reg - BLITREF_SPRPOS(0)) / (BLITREF_SPRPOS(1) - BLITREF_SPRPOS(0));
    if (sprite >= BLITREF_SPRITES) {
        return false;
    }
    if (access->owner != BLITREF_OWNER_SPRITE || access->data != 0 ||
        access->reg >= BLITREF_SPRDATA(sprite)) {
        chips->used_sprites |= 1U << sprite;
    }
    return !(chips->used_sprites >> sprite & 1);
}

/* The golden chipset has had the write already. */
static void take_write(Chips *chips, const BlitrefAccess *access, bool is_free)
{
    const uint16_t reg = access->reg, value = (uint16_t)(access->data >> BLITREF_FIRST_WORD);
    RawCycle *cycle = &chips->line[access->cycle];
    chips->line_is_used = true;
    cycle->flags = is_free ? 0 : RAW_TAKEN;
    if (reg >= BLITREF_BLTCON0) {
        cycle->flags |= RAW_WRITE;
        cycle->reg = reg;
        cycle->data = access->data;
        cycle->line = place_of(chips, access);
    }
    if (chips->screen) {
        screen_write(chips->screen, &chips->golden.pixels, access);
    }
    if (blitref_shapes_pixels(reg)) {
        if (!is_of_unused_sprite(chips, access)) {
            show_line(chips);
        }
    } else if (blitref_is_blitter_register(reg, true) || reg == BLITREF_DMACON) {
        chips->trailing = TRAILING_CYCLES;
        needed_cycle(chips, access->cycle);
    } else if (reg == INTENA) {
        chips->intena = blitref_set_clear(chips->intena, value);
    } else if (reg == SERDAT) {
        g_string_append_c(chips->serial, (char)value);
        chips->golden.intreq |= INTREQ_SERIAL_SENT;
    }
}

/* Returns whether the bus was left to the CPU. It never has the last cycle of a line, which is
 * refresh's, so its own cycle is always `cycle` - 1 afterwards. */
static bool run_cycle(Chips *chips, const BlitrefRequest *request)
{
    BlitrefChips *golden = &chips->golden;
    if (golden->beam.cycle != chips->cycle) {
        blitref_chips_pass(golden, chips->cycle - golden->beam.cycle);
    }
    const bool was_busy = golden->blitter.busy;
    const BlitrefBusCycle cycle = blitref_chips_tick(golden, request);
    if (chips->trailing > 0) {
        needed_cycle(chips, chips->cycle)->flags = cycle.free ? 0 : RAW_TAKEN;
        chips->trailing =
            blitref_blitter_idle(&golden->blitter) ? chips->trailing - 1 : TRAILING_CYCLES;
        if (was_busy && !golden->blitter.busy && chips->screen) {
            screen_end_blit(chips->screen, &golden->blitter);
        }
    }
    if (cycle.access.reg != BLITREF_NO_WRITE) {
        take_write(chips, &cycle.access, cycle.free);
    }
    if (cycle.access.owner == BLITREF_OWNER_COPPER || request->writes ||
        (cycle.blitter.flags & BLITREF_CYCLE_ACCESS) || golden->beam.notes.seen) {
        program_notes_cycle(chips->notes, &cycle, place_of(chips, &cycle.access));
        golden->beam.notes.seen = 0;
    }
    chips->now++;
    if (chips->cycle++ == LAST_CYCLE) {
        end_line(chips, cycle.access.line);
    }
    follow_interrupts(chips);
    const bool owned = cycle.access.owner != BLITREF_OWNER_NOBODY;
    chips->idle_until =
        chips->trailing == 0 && !owned ? chips->cycle + blitref_chips_idle_cycles(golden) : 0;
    return !owned && !(cycle.blitter.flags & BLITREF_CYCLE_ACCESS);
}

void chips_run(Chips *chips, uint64_t cycle)
{
    while (chips->now < cycle && !chips->over) {
        if (chips->cycle < chips->idle_until) {
            const uint32_t idle =
                (uint32_t)MIN(cycle - chips->now, chips->idle_until - chips->cycle);
            chips->cycle += idle;
            chips->now += idle;
        } else {
            run_cycle(chips, &(BlitrefRequest){0});
        }
    }
}

/* The CPU's accesses. */

static bool has_priority(const Chips *chips)
{
    return chips->refused >= MAX_REFUSALS && !(chips->golden.blitter_dmacon & BLITREF_BLTPRI);
}

/* Whether the blitter would make no access in the next cycle, if that were free. */
static bool slot_is_empty(const BlitrefChips *golden)
{
    if ((golden->blitter_dmacon & BLITTER_DMA) != BLITTER_DMA) {
        return true;
    }
    uint16_t word = 0;
    BlitrefBlitter copy = golden->blitter;
    const BlitrefCycle cycle = blitref_blitter_tick(&copy, &(BlitrefRam){&word, sizeof word}, true);
    return !(cycle.flags & BLITREF_CYCLE_ACCESS);
}

/* For all but a write to a register. False if the run ends first. */
static bool win_bus(Chips *chips)
{
    for (chips->refused = 0; !chips->over; chips->refused++) {
        chips->intreq = chips->golden.intreq;
        if (chips->cycle < chips->idle_until) {
            chips->now++;
            if (!blitref_refresh_cycle(chips->cycle++)) {
                return true;
            }
        } else if (run_cycle(chips, &(BlitrefRequest){.takes = has_priority(chips)})) {
            return true;
        }
    }
    return false;
}

void chips_borrow_bus(Chips *chips)
{
    win_bus(chips);
}

void chips_store(Chips *chips, uint32_t address, uint16_t value, uint16_t mask)
{
    if (win_bus(chips)) {
        uint16_t *word = blitref_ram_word(&chips->ram, address);
        *word = (uint16_t)((*word & ~mask) | (value & mask));
        RawCycle *cycle = needed_cycle(chips, chips->cycle - 1);
        cycle->flags |= RAW_STORE;
        cycle->address = address & (chips->ram.bytes - 2);
        cycle->data = (uint64_t)*word << BLITREF_FIRST_WORD;
    }
}

/* A write shares an empty slot, unless the register is the blitter's own. */
void chips_write(Chips *chips, uint16_t reg, uint16_t value)
{
    BlitrefRequest request = {.reg = reg, .value = value};
    for (chips->refused = 0; !chips->over; chips->refused++) {
        request.takes = has_priority(chips) || blitref_blitter_idle(&chips->golden.blitter);
        request.writes = request.takes || slot_is_empty(&chips->golden);
        request.takes |= request.writes && blitref_is_blitter_register(reg, true);
        if (run_cycle(chips, &request)) {
            return;
        }
    }
}

void chips_preset(Chips *chips, uint16_t reg, uint16_t value)
{
    chips_write(chips, reg, value);
    needed_cycle(chips, chips->cycle - 1);
    chips->lines_to_show = 0;
    chips->frame_is_shown = false;
}

static void send_read(Chips *chips, uint16_t reg)
{
    RawCycle *cycle = needed_cycle(chips, chips->cycle - 1);
    cycle->flags |= RAW_READ;
    cycle->reg = reg;
    cycle->line = chips->instruction;
}

/* The host hears of no read during a blit, since to poll BBUSY is no mistake. */
static uint16_t read_dmaconr(Chips *chips)
{
    if (blitref_blitter_idle(&chips->golden.blitter) && chips->trailing > 0) {
        send_read(chips, BLITREF_DMACONR);
    }
    return blitref_chips_dmaconr(&chips->golden);
}

static uint16_t read_clxdat(Chips *chips)
{
    send_read(chips, BLITREF_CLXDAT);
    show_line(chips);
    blitref_pixels_run(&chips->golden.pixels, chips->golden.beam.line, chips->cycle);
    return blitref_pixels_read(&chips->golden.pixels);
}

/* VPOSR's bits of the line, and then VHPOSR. */
static uint32_t read_beam(const Chips *chips)
{
    const uint32_t count = chips->cycle - 1 + COUNTER_LEAD;
    const bool is_next = count >= BLITREF_CYCLES_PER_LINE + LINE_CHANGE;
    const uint32_t line = chips->golden.beam.line + (is_next ? 1U : 0U);
    return line % BLITREF_LINES_PER_FRAME << 8 | count % BLITREF_CYCLES_PER_LINE;
}

/* A choice that holds for some frames, and does not depend on how often it is asked for. */
static uint32_t seeded_choice(const Chips *chips, uint32_t frames, uint32_t choices)
{
    Random random = {chips->seed};
    random.state = random_next(&random) + ((uint64_t)frames << 32) + chips->frames / frames;
    return random_below(&random, choices);
}

/* Bit 1 is right, and bit 9 left. Down and up are each the bit below, exclusive-or that one. */
static uint16_t read_joystick(const Chips *chips)
{
    static const uint16_t across[] = {0, 0x0003, 0x0300}, upright[] = {0, 0x0001, 0x0100};
    const uint32_t choice = seeded_choice(chips, FRAMES_PER_MOVE, 9);
    return across[choice % 3] ^ upright[choice / 3];
}

/* A click lasts from when the program first looks, so that a busy one cannot miss it. */
static bool is_pressed(Chips *chips, MouseButton button)
{
    Clicks *clicks = &chips->clicks[button];
    const uint32_t frame = chips->frames + 1;
    if (clicks->count > 0 && frame >= clicks->frames[0] && frame > clicks->release_frame) {
        clicks->release_frame = frame + FRAMES_PER_CLICK;
        clicks->frames++;
        clicks->count--;
    }
    return frame < clicks->release_frame;
}

uint8_t chips_read_buttons(Chips *chips)
{
    return (uint8_t) ~((seeded_choice(chips, FRAMES_PER_SHOT, 2) == 1 ? CIA_FIRE : 0) |
                       (is_pressed(chips, MOUSE_LEFT) ? CIA_LEFT_BUTTON : 0));
}

uint16_t chips_read(Chips *chips, uint16_t reg)
{
    static const uint16_t agnus_ids[] = {0, VPOSR_ECS, VPOSR_ECS | VPOSR_AGA | 0x0100};
    static const uint16_t denise_ids[] = {0xffff, 0xff00 | DENISEID_ECS, DENISEID_AGA};
    if (reg == BLITREF_COPJMP1 || reg == BLITREF_COPJMP2) {
        chips_write(chips, reg, 0);
        return 0;
    }
    if (!win_bus(chips)) {
        return 0;
    }
    switch (reg) {
    case BLITREF_DMACONR:
        return read_dmaconr(chips);
    case BLITREF_CLXDAT:
        return read_clxdat(chips);
    case VPOSR:
        return (uint16_t)(VPOSR_LONG_FRAME | agnus_ids[chips->golden.beam.chipset] |
                          read_beam(chips) >> 16);
    case VHPOSR:
        return (uint16_t)read_beam(chips);
    case JOY1DAT:
        return read_joystick(chips);
    case POTGOR:
        return is_pressed(chips, MOUSE_RIGHT) ? NO_BUTTONS ^ POTGOR_RIGHT_BUTTON : NO_BUTTONS;
    case SERDATR:
        return SERIAL_IS_READY;
    case INTENAR:
        return chips->intena;
    case INTREQR:
        return chips->intreq;
    case DENISEID:
        return denise_ids[chips->golden.beam.chipset];
    default:
        return 0;
    }
}

void chips_finish(Chips *chips)
{
    if (chips->cycle > 0) {
        chips_run(chips, chips->now + BLITREF_CYCLES_PER_LINE - chips->cycle);
    }
}
