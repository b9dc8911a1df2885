#include "cosim/display_dma.h"

enum {
    DDF_BITS = 0x00fc,
    FETCH_UNIT = 8, /* cycles */
    HIRES_PLANES = 4,
    FIRST_SPRITE_CYCLE = 0x15,
    CYCLES_PER_SPRITE = 4,
};

/* The cycle in which each plane is fetched, within the cycles that fetch a word of all of them. */
static const uint8_t lores_cycles[BLITREF_PLANES] = {7, 3, 5, 1, 6, 2};
static const uint8_t hires_cycles[BLITREF_PLANES] = {3, 1, 2, 0};

typedef struct {
    uint32_t planes; /* 0 if none are shown */
    uint32_t start, words, cycles_per_word;
    const uint8_t *plane_cycles;
} PlaneFetch;

void registers_write(Registers *registers, uint16_t reg, uint16_t value)
{
    uint16_t *word = &registers->words[reg / 2];
    if (reg == BLITREF_DMACON) {
        const uint32_t bits = value & BLITREF_DMACON_BITS;
        value = (uint16_t)(value & BLITREF_SETCLR ? *word | bits : *word & ~bits);
    }
    *word = value;
}

static uint32_t get_pointer(const Registers *registers, uint32_t high_reg)
{
    return (uint32_t)registers_get(registers, high_reg) << 16 |
           registers_get(registers, high_reg + 2);
}

Window display_window(const Registers *registers)
{
    const uint32_t stop = registers_get(registers, BLITREF_DIWSTOP);
    return (Window){
        .top = registers_get(registers, BLITREF_DIWSTRT) >> 8,
        .bottom = (stop >> 8) + (stop & 0x8000 ? 0 : 256),
        .right = (stop & 0xff) + 256,
    };
}

static PlaneFetch plane_fetch(const Registers *registers)
{
    const uint16_t bplcon0 = registers_get(registers, BLITREF_BPLCON0);
    const bool hires = bplcon0 & BLITREF_HIRES;
    const uint32_t asked = bplcon0 >> BLITREF_PLANES_POSITION & 7;
    const int32_t start = registers_get(registers, BLITREF_DDFSTRT) & DDF_BITS;
    const int32_t stop = registers_get(registers, BLITREF_DDFSTOP) & DDF_BITS;
    const int32_t units = (stop - start + 2 * FETCH_UNIT - 1) / FETCH_UNIT;

    if (!registers_dma_on(registers, BLITREF_BPLEN) || units <= 0 ||
        (hires && asked > HIRES_PLANES)) {
        return (PlaneFetch){0};
    }
    return (PlaneFetch){
        .planes = asked < BLITREF_PLANES ? asked : BLITREF_PLANES,
        .start = (uint32_t)start,
        .words = (uint32_t)(hires ? 2 * units : units),
        .cycles_per_word = hires ? FETCH_UNIT / 2 : FETCH_UNIT,
        .plane_cycles = hires ? hires_cycles : lores_cycles,
    };
}

static void add(FetchList *list, uint32_t cycle, uint32_t reg, uint16_t value)
{
    list->fetches[list->count++] = (Fetch){(uint16_t)cycle, (uint16_t)reg, value};
}

static uint16_t next_word(const BlitrefRam *ram, uint32_t *pointer)
{
    const uint16_t word = *blitref_ram_word(ram, *pointer);
    *pointer += 2;
    return word;
}

static void fetch_planes(DisplayScan *scan, const Registers *registers, const BlitrefRam *ram,
                         const PlaneFetch *fetch, FetchList *list)
{
    for (uint32_t plane = 0; plane < fetch->planes; plane++) {
        uint32_t *pointer = &scan->plane_pointer[plane];
        for (uint32_t word = 0; word < fetch->words; word++) {
            add(list, fetch->start + word * fetch->cycles_per_word + fetch->plane_cycles[plane],
                BLITREF_BPLDAT(plane + 1), next_word(ram, pointer));
        }
        const uint16_t modulo =
            registers_get(registers, plane % 2 == 0 ? BLITREF_BPL1MOD : BLITREF_BPL2MOD);
        const int32_t bytes = (int16_t)(modulo & ~1);
        *pointer += (uint32_t)bytes;
    }
}

static void fetch_sprite(DisplayScan *scan, uint32_t number, const BlitrefRam *ram, uint32_t line,
                         FetchList *list)
{
    const uint32_t cycle = FIRST_SPRITE_CYCLE + CYCLES_PER_SPRITE * number;
    uint32_t *pointer = &scan->sprite[number].pointer;
    if (line == scan->sprite[number].stop_line) {
        const uint16_t pos = next_word(ram, pointer);
        const uint16_t ctl = next_word(ram, pointer);
        add(list, cycle, BLITREF_SPRPOS(number), pos);
        add(list, cycle + 2, BLITREF_SPRCTL(number), ctl);
        scan->sprite[number].first_line = (ctl & 4U) << 6 | pos >> 8;
        scan->sprite[number].stop_line = (ctl & 2U) << 7 | ctl >> 8;
        scan->sprite[number].listed =
            scan->sprite[number].first_line > line && scan->sprite[number].stop_line > line;
    } else if (line >= scan->sprite[number].first_line) {
        add(list, cycle, BLITREF_SPRDATA(number), next_word(ram, pointer));
        add(list, cycle + 2, BLITREF_SPRDATB(number), next_word(ram, pointer));
    }
}

static void reload_pointers(DisplayScan *scan, const Registers *registers)
{
    for (uint32_t plane = 0; plane < BLITREF_PLANES; plane++) {
        scan->plane_pointer[plane] = get_pointer(registers, BLITREF_BPLPTH(plane + 1));
    }
}

static void start_sprite_lists(DisplayScan *scan, const Registers *registers)
{
    for (uint32_t number = 0; number < BLITREF_SPRITES; number++) {
        scan->sprite[number].pointer = get_pointer(registers, BLITREF_SPRPTH(number));
        scan->sprite[number].stop_line = VERTICAL_BLANK_LINES;
        scan->sprite[number].listed = true;
    }
}

void display_scan_line(DisplayScan *scan, const Registers *registers, const BlitrefRam *ram,
                       uint32_t line, FetchList *list)
{
    if (line == 0) {
        reload_pointers(scan, registers);
    } else if (line == VERTICAL_BLANK_LINES) {
        start_sprite_lists(scan, registers);
    }
    list->count = 0;

    const PlaneFetch fetch = plane_fetch(registers);
    if (line >= VERTICAL_BLANK_LINES && registers_dma_on(registers, BLITREF_SPREN)) {
        for (uint32_t number = 0; number < BLITREF_SPRITES; number++) {
            const uint32_t last_cycle = FIRST_SPRITE_CYCLE + CYCLES_PER_SPRITE * (number + 1) - 1;
            const bool lost = fetch.planes > 0 && last_cycle >= fetch.start;
            if (scan->sprite[number].listed && !lost) {
                fetch_sprite(scan, number, ram, line, list);
            }
        }
    }
    const Window window = display_window(registers);
    if (line >= window.top && line < window.bottom) {
        fetch_planes(scan, registers, ram, &fetch, list);
    }
}

void display_add_border_planes(const Registers *registers, uint16_t pattern, FetchList *list)
{
    const PlaneFetch fetch = plane_fetch(registers);
    for (uint32_t plane = 0; plane < fetch.planes; plane++) {
        add(list, fetch.start + fetch.plane_cycles[plane], BLITREF_BPLDAT(plane + 1),
            (uint16_t)(pattern * (2 * plane + 1)));
    }
}
