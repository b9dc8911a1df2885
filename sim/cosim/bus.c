#include "cosim/bus.h"

#include <string.h>

#include "util/watchdog.h"

enum {
    DECIDED_CYCLES = 3,
    ALL_FREE = (1 << DECIDED_CYCLES) - 1,
    REFRESH_CYCLES = 4, /* the first odd ones of a line */
};

static void plan_display_line(Bus *bus, uint32_t line)
{
    FetchList list;
    display_scan_line(&bus->scan, bus->registers, bus->ram, line, &list);
    memset(bus->taken, 0, sizeof bus->taken);
    for (uint32_t i = 0; i < REFRESH_CYCLES; i++) {
        bus->taken[2 * i + 1] = true;
    }
    for (uint32_t i = 0; i < list.count; i++) {
        if (list.fetches[i].cycle < BLITREF_CYCLES_PER_LINE) {
            bus->taken[list.fetches[i].cycle] = true;
        }
    }
}

void bus_start(Bus *bus, const Registers *registers, const BlitrefRam *ram)
{
    *bus =
        (Bus){.free = ALL_FREE, .beam_cycle = DECIDED_CYCLES, .registers = registers, .ram = ram};
}

void bus_set_contention(Bus *bus, ContentionKind contention, uint32_t percent, uint32_t seed)
{
    bus->contention = contention;
    bus->percent = percent;
    bus->noise = seed;
    memset(bus->taken, 0, sizeof bus->taken);
    /* Where the sprites' lists stand depends on all the lines above. */
    for (uint32_t line = 0; contention == CONTENTION_DISPLAY && line <= bus->beam_line; line++) {
        plan_display_line(bus, line);
    }
}

void bus_next_line(Bus *bus)
{
    watchdog_feed();
    bus->beam_cycle = 0;
    bus->beam_line = (bus->beam_line + 1) % BLITREF_LINES_PER_FRAME;
    if (bus->contention == CONTENTION_DISPLAY) {
        plan_display_line(bus, bus->beam_line);
    }
}

void bus_skip(Bus *bus, uint32_t cycles)
{
    /* Only the last few are seen, but a random share needs a draw for every one. */
    while (bus->contention != CONTENTION_RANDOM && cycles > DECIDED_CYCLES) {
        const uint32_t in_line = BLITREF_CYCLES_PER_LINE - bus->beam_cycle;
        const uint32_t step = cycles - DECIDED_CYCLES < in_line ? cycles - DECIDED_CYCLES : in_line;
        cycles -= step;
        bus->beam_cycle += step;
        if (step == in_line) {
            bus_next_line(bus);
        }
    }
    for (; cycles > 0; cycles--) {
        bus_advance(bus);
    }
}
