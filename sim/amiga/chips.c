#include "amiga/chips.h"

#include <string.h>

#include "scenario/registers.h"
#include "util/random.h"

enum {
    LAST_CYCLE = BLITREF_CYCLES_PER_LINE - 1,
    LAST_LINE = BLITREF_LINES_PER_FRAME - 1,
    TAIL_CYCLES = 32, /* after a blit or a write, in which a device's late access is still seen */
    MAX_REFUSALS = 3, /* of the CPU, without BLTPRI */

    INTREQ_SERIAL_SENT = 0x0001,
    INTREQ_VERTICAL_BLANK = 0x0020,
    SERIAL_IS_READY = 0x3800,
    LONG_FRAME = 0x8000,
    NO_BUTTONS = 0x5500,

    FRAMES_PER_MOVE = 16,
    FRAMES_PER_SHOT = 4,
};

typedef enum {
    CPU_IS_AWAY,
    CPU_WANTS_BUS,
    CPU_WANTS_TO_WRITE, /* a register */
} Request;

const uint16_t interrupts_of_level[] = {0, 0x0007, 0x0008, 0x0070, 0x0780, 0x1800, 0x2000};

void chips_create(Chips *chips, BlitrefChipset chipset)
{
    const uint32_t bytes = chipset_ram_bytes(chipset);
    *chips = (Chips){
        .ram = {g_malloc0(bytes), bytes},
        .serial = g_string_new(NULL),
        .dmacon = BLITTER_DMA,
    };
    chips->next_dmacon = chips->blitter_dmacon = chips->dmacon;
    blitref_blitter_reset(&chips->blitter, chipset != BLITREF_OCS);
    blitref_pixels_reset(&chips->pixels, chipset);
    blitref_beam_reset(&chips->beam, chipset);
    blitref_beam_set(&chips->beam, BLITREF_DMACON, BLITREF_SETCLR | BLITTER_DMA);
}

void chips_destroy(Chips *chips)
{
    g_free(chips->ram.words);
    g_string_free(chips->serial, true);
}

/* Interrupts. */

static void change_interrupts(Chips *chips, uint16_t *reg, uint16_t written)
{
    *reg = register_set_clear(*reg, written);
    const unsigned pending = chips->intena & INTENA_MASTER ? chips->intena & chips->intreq : 0;
    chips->level = INTERRUPT_LEVELS;
    while (chips->level > 0 && !(pending & interrupts_of_level[chips->level])) {
        chips->level--;
    }
}

static void request_interrupt(Chips *chips, uint16_t bit)
{
    change_interrupts(chips, &chips->intreq, BLITREF_SETCLR | bit);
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
    chips->cycle = chips->calm_until = 0;
    if (line == LAST_LINE / 2 || line == LAST_LINE) {
        blitref_pixels_run(&chips->pixels, line, BLITREF_CYCLES_PER_LINE);
    }
    if (line == LAST_LINE) {
        chips->frames++;
        chips->frame_is_shown = false;
        request_interrupt(chips, INTREQ_VERTICAL_BLANK);
        if (chips->screen) {
            screen_end_frame(chips->screen, &chips->pixels, chips->frames + 1 == chips->max_frames);
        }
        chips->host->begin_statement(chips->host, chips->instruction);
    }
    chips->over = chips->host->halted || chips->frames == chips->max_frames;
}

/* One cycle. */

/* The beam has had the write already. `source` is the address of the instruction, or 0 for DMA. */
static void take_write(Chips *chips, const BlitrefAccess *access, uint32_t source)
{
    const uint16_t reg = access->reg, value = (uint16_t)(access->data >> BLITREF_FIRST_WORD);
    chips->line_is_used = true;
    chips->line[access->cycle] =
        reg < BLITREF_BLTCON0
            ? (RawCycle){.flags = RAW_TAKEN}
            : (RawCycle){.data = access->data, .line = source, .reg = reg, .flags = RAW_WRITE};
    if (chips->screen) {
        screen_write(chips->screen, &chips->pixels, access);
    }
    if (register_shapes_pixels(reg)) {
        blitref_pixels_write(&chips->pixels, access);
        show_line(chips);
    } else if (register_is_blitters(reg) || reg == BLITREF_DMACON) {
        blitref_blitter_write(&chips->blitter, reg, value);
        chips->dmacon = blitref_beam_peek(&chips->beam, BLITREF_DMACON);
        chips->tail = TAIL_CYCLES;
        needed_cycle(chips, access->cycle);
    } else if (reg == INTENA || reg == REGISTER_INTREQ) {
        change_interrupts(chips, reg == INTENA ? &chips->intena : &chips->intreq, value);
    } else if (reg == SERDAT) {
        g_string_append_c(chips->serial, (char)value);
        request_interrupt(chips, INTREQ_SERIAL_SENT);
    }
}

static bool slot_is_empty(const Chips *chips)
{
    uint16_t word = 0;
    BlitrefBlitter copy = chips->blitter;
    const BlitrefCycle cycle = blitref_blitter_tick(&copy, &(BlitrefRam){&word, sizeof word}, true);
    return !(cycle.flags & BLITREF_CYCLE_ACCESS);
}

/* Clocks the blitter. Returns whether it leaves the bus to the CPU. */
static bool tick_blitter(Chips *chips, bool taken, Request request)
{
    chips->blitter_dmacon = chips->next_dmacon;
    chips->next_dmacon = chips->dmacon;
    const bool enabled = (chips->blitter_dmacon & BLITTER_DMA) == BLITTER_DMA;
    if (request != CPU_IS_AWAY && !taken) {
        taken = (chips->refused >= MAX_REFUSALS && !(chips->blitter_dmacon & BLITREF_BLTPRI)) ||
                (request == CPU_WANTS_TO_WRITE && (!enabled || slot_is_empty(chips)));
    }
    needed_cycle(chips, chips->cycle)->flags = taken ? RAW_TAKEN : 0;

    const bool was_busy = chips->blitter.busy;
    const BlitrefCycle cycle =
        blitref_blitter_tick(&chips->blitter, &chips->ram, enabled && !taken);
    if (cycle.flags & BLITREF_CYCLE_IRQ) {
        request_interrupt(chips, INTREQ_BLIT);
    }
    if (was_busy && !chips->blitter.busy && chips->screen) {
        screen_end_blit(chips->screen, &chips->blitter);
    }
    chips->tail = blitref_blitter_idle(&chips->blitter) ? chips->tail - 1 : TAIL_CYCLES;
    return !(cycle.flags & BLITREF_CYCLE_ACCESS);
}

/* Returns whether the CPU has the bus. It never has the last cycle of a line, which is refresh's,
 * so its own cycle is always `cycle` - 1 afterwards. */
static bool run_cycle(Chips *chips, Request request)
{
    BlitrefBeam *beam = &chips->beam;
    if (beam->cycle != chips->cycle) {
        blitref_beam_skip(beam, chips->cycle - beam->cycle);
    }
    const BlitrefAccess access = blitref_beam_tick(beam, &chips->ram, chips->blitter.busy);
    const bool owned = access.owner != BLITREF_OWNER_NOBODY;
    const bool left = chips->tail == 0 || tick_blitter(chips, owned, request);
    if (access.reg != BLITREF_NO_WRITE) {
        const bool by_copper = access.owner == BLITREF_OWNER_COPPER;
        take_write(chips, &access, by_copper ? blitref_beam_copper_address(beam) - 4 : 0);
    }
    chips->now++;
    if (chips->cycle++ == LAST_CYCLE) {
        end_line(chips, access.line);
    }
    const uint32_t rest = chips->tail == 0 && !owned ? LAST_CYCLE - chips->cycle : 0;
    chips->calm_until = rest > 0 ? chips->cycle + blitref_beam_idle_cycles(beam, rest) : 0;
    return left && !owned;
}

void chips_run(Chips *chips, uint64_t cycle)
{
    while (chips->now < cycle && !chips->over) {
        if (chips->cycle < chips->calm_until) {
            const uint32_t calm =
                (uint32_t)MIN(cycle - chips->now, chips->calm_until - chips->cycle);
            chips->cycle += calm;
            chips->now += calm;
        } else {
            run_cycle(chips, CPU_IS_AWAY);
        }
    }
}

/* The CPU's accesses. */

/* False if the run ends first. */
static bool win_bus(Chips *chips, Request request)
{
    for (chips->refused = 0; !chips->over; chips->refused++) {
        if (chips->cycle < chips->calm_until) {
            chips->now++;
            if (!blitref_refresh_cycle(chips->cycle++)) {
                return true;
            }
        } else if (run_cycle(chips, request)) {
            return true;
        }
    }
    return false;
}

void chips_borrow_bus(Chips *chips)
{
    win_bus(chips, CPU_WANTS_BUS);
}

void chips_store(Chips *chips, uint32_t address, uint16_t value, uint16_t mask)
{
    if (win_bus(chips, CPU_WANTS_BUS)) {
        uint16_t *word = blitref_ram_word(&chips->ram, address);
        *word = (uint16_t)((*word & ~mask) | (value & mask));
        RawCycle *cycle = needed_cycle(chips, chips->cycle - 1);
        cycle->flags |= RAW_STORE;
        cycle->address = address & (chips->ram.bytes - 2);
        cycle->data = (uint64_t)*word << BLITREF_FIRST_WORD;
    }
}

void chips_write(Chips *chips, uint16_t reg, uint16_t value)
{
    if (win_bus(chips, CPU_WANTS_TO_WRITE)) {
        blitref_beam_skip(&chips->beam, chips->cycle - chips->beam.cycle);
        const BlitrefAccess access = blitref_beam_write(&chips->beam, reg, value);
        take_write(chips, &access, chips->instruction);
        chips->calm_until = 0;
    }
}

static void send_read(Chips *chips, uint16_t reg)
{
    RawCycle *cycle = needed_cycle(chips, chips->cycle - 1);
    cycle->flags |= RAW_READ;
    cycle->reg = reg;
    cycle->line = chips->instruction;
}

static uint16_t read_dmaconr(Chips *chips, bool for_bzero)
{
    const BlitrefBlitter *blitter = &chips->blitter;
    if (for_bzero || (blitref_blitter_idle(blitter) && chips->tail > 0)) {
        send_read(chips, BLITREF_DMACONR);
    }
    return (uint16_t)(chips->dmacon | (blitter->busy ? BLITREF_BBUSY : 0) |
                      (blitter->bzero_read ? BLITREF_BZERO : 0));
}

static uint16_t read_clxdat(Chips *chips)
{
    send_read(chips, BLITREF_CLXDAT);
    show_line(chips);
    blitref_pixels_run(&chips->pixels, chips->beam.line, chips->cycle);
    return blitref_pixels_read(&chips->pixels);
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

bool chips_fire_is_pressed(const Chips *chips)
{
    return seeded_choice(chips, FRAMES_PER_SHOT, 2) == 1;
}

uint16_t chips_read(Chips *chips, uint16_t reg, bool for_bzero)
{
    static const uint16_t agnus_ids[] = {0x0000, 0x2000, 0x2300};
    static const uint16_t denise_ids[] = {0xffff, 0xfffc, 0x00f8};
    if (reg == BLITREF_COPJMP1 || reg == BLITREF_COPJMP2) {
        chips_write(chips, reg, 0);
        return 0;
    }
    if (!win_bus(chips, CPU_WANTS_BUS)) {
        return 0;
    }
    switch (reg) {
    case BLITREF_DMACONR:
        return read_dmaconr(chips, for_bzero);
    case BLITREF_CLXDAT:
        return read_clxdat(chips);
    case VPOSR:
        return (uint16_t)(LONG_FRAME | agnus_ids[chips->beam.chipset] | chips->beam.line >> 8);
    case VHPOSR:
        return (uint16_t)((unsigned)chips->beam.line << 8 | chips->cycle);
    case JOY1DAT:
        return read_joystick(chips);
    case POTGOR:
        return NO_BUTTONS;
    case SERDATR:
        return SERIAL_IS_READY;
    case INTENAR:
        return chips->intena;
    case INTREQR:
        return chips->intreq;
    case DENISEID:
        return denise_ids[chips->beam.chipset];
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
