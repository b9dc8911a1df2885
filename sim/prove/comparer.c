#include "prove/replay.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include <blitref/regs.h>

enum {
    MAX_LAG = 8,
    REPLAY_REGISTER = 0x1fe,
};

/* The columns of a line. The inputs are in the order of blitsim_replay.v, from bit 0. */
static const struct {
    const char *port;
    unsigned bits;
} columns[] = {
    {"rst", 1},        {"aga", 1},         {"pix_en", 1},      {"dual_pf", 1}, {"in_window", 1},
    {"reg_we", 1},     {"clx_read", 1},    {"planes", 8},      {"sprites", 8}, {"reg_addr", 8},
    {"reg_wdata", 16}, {"dut_clxdat", 16}, {"ref_clxdat", 16},
};
enum {
    COLUMNS = G_N_ELEMENTS(columns),
    INPUT_COLUMNS = COLUMNS - 2,
};

/* Lags, measured as the shim does */

typedef struct {
    unsigned hit, read; /* the clocks, beyond ours, until CLXDAT shows each */
} Lag;

/* Each clock has a pixel outside the window, with `port` high if that is not NULL. Returns bit 0 of
 * CLXDAT in the last. */
static unsigned run_clocks(const Circuit *unit, Literal *values, const char *port, unsigned count)
{
    unsigned shown = 0;
    circuit_set_port(unit, values, "pix_en", 1);
    circuit_set_port(unit, values, port != NULL ? port : "", 1);
    for (; count > 0; count--) {
        circuit_settle(unit, values);
        shown = circuit_get_port(unit, values, "clxdat") & 1;
        circuit_clock(unit, values);
    }
    circuit_set_port(unit, values, port != NULL ? port : "", 0);
    return shown;
}

static unsigned clocks_until(const Circuit *unit, Literal *values, unsigned wanted)
{
    for (unsigned clocks = 0; clocks <= MAX_LAG; clocks++) {
        if (run_clocks(unit, values, NULL, 1) == wanted) {
            return clocks;
        }
    }
    return 0;
}

/* With CLXCON at 0, any pixel in the window sets bit 0. */
static Lag measure_lag(const Circuit *unit)
{
    g_autofree Literal *values = circuit_new_nodes(unit);
    circuit_set_port(unit, values, "reg_addr", BLITREF_CLXCON / 2);
    run_clocks(unit, values, "rst", 2 * MAX_LAG);
    run_clocks(unit, values, NULL, MAX_LAG);
    run_clocks(unit, values, "reg_we", 1);
    run_clocks(unit, values, NULL, MAX_LAG);
    run_clocks(unit, values, "clx_read", 1);
    run_clocks(unit, values, NULL, MAX_LAG);
    run_clocks(unit, values, "in_window", 1);
    const unsigned hit = clocks_until(unit, values, 1);
    run_clocks(unit, values, "clx_read", 1);
    const unsigned read = clocks_until(unit, values, 0);
    return (Lag){hit, MIN(read, hit)};
}

bool comparer_append_lags(GString *settings, const MiterParts *parts)
{
    const Lag dut = measure_lag(parts->dut.circuit), ref = measure_lag(parts->ref.circuit);
    const unsigned latency = MAX(dut.read, ref.read);
    g_string_append_printf(settings, " latency=%u dut_delay=%u ref_delay=%u", latency,
                           latency - dut.read, latency - ref.read);
    return dut.hit == ref.hit && dut.read == ref.read;
}

/* Counterexamples */

/* The clocks up to and with the first in which the ports differ, or 0. */
static guint clocks_to_difference(const Miter *miter, char **trace)
{
    g_autofree Literal *values = circuit_new_nodes(miter->circuit);
    for (guint i = 0; trace[i] != NULL; i++, circuit_clock(miter->circuit, values)) {
        miter_apply(miter, values, trace[i]);
        if (literal_in(values, g_array_index(miter->outputs, Literal, 0))) {
            return i + 1;
        }
    }
    return 0;
}

/* Clears each clock, and then each input, that the difference does not need. */
static void shrink(const Miter *miter, char **trace)
{
    const size_t inputs = miter->circuit->inputs->len;
    for (size_t width = inputs; width > 0; width = width > 1 ? 1 : 0) {
        for (char **clock = trace; *clock != NULL; clock++) {
            for (char *bits = *clock; bits < *clock + inputs; bits += width) {
                g_autofree char *before = g_strndup(bits, width);
                memset(bits, '0', width);
                if (strchr(before, '1') != NULL && clocks_to_difference(miter, trace) == 0) {
                    memcpy(bits, before, width);
                }
            }
        }
    }
}

static int width_of(size_t column)
{
    return (int)strlen(columns[column].port) + 1;
}

void comparer_append_clocks(GString *clocks, const Miter *miter, char **trace)
{
    shrink(miter, trace);
    g_autofree Literal *values = circuit_new_nodes(miter->circuit);
    const guint count = clocks_to_difference(miter, trace);
    for (guint i = 0; i < count; i++, circuit_clock(miter->circuit, values)) {
        miter_apply(miter, values, trace[i]);
        for (size_t column = 0; column < COLUMNS; column++) {
            g_string_append_printf(clocks, "%*" PRIX64, width_of(column),
                                   circuit_get_port(miter->circuit, values, columns[column].port));
        }
        g_string_append_c(clocks, '\n');
    }
}

void comparer_append_table(GString *text, const char *clocks)
{
    g_string_append(text, "  clock");
    for (size_t column = 0; column < COLUMNS; column++) {
        g_string_append_printf(text, " %s", columns[column].port);
    }
    g_auto(GStrv) lines = g_strsplit(clocks, "\n", -1);
    for (guint i = 0; *lines[i] != '\0'; i++) {
        if (i == 0 || !g_str_equal(lines[i], lines[i - 1])) {
            g_string_append_printf(text, "\n  %5u%s", i, lines[i]);
        }
    }
    g_string_append_c(text, '\n');
}

bool comparer_replay(const DeviceType *type, bool is_ref, const char *clocks, const char *waves,
                     int64_t *end_ns, GString *error)
{
    uint16_t ram[1] = {0};
    Device *device = type->create(type);
    type->power_up(device, BLITREF_OCS, ram, sizeof ram, waves);
    bool agrees = *clocks != '\0';
    uint64_t count = 0;
    for (char *text = (char *)clocks; *text != '\0'; text++, count++) {
        Cycle cycle = {.data = 1, .reg = REPLAY_REGISTER, .flags = CYCLE_WRITE};
        for (unsigned column = 0, position = 1; column < INPUT_COLUMNS; column++) {
            cycle.data |= strtoull(text, &text, 16) << position;
            position += columns[column].bits;
        }
        const uint16_t dut = (uint16_t)strtoul(text, &text, 16);
        const uint16_t ref = (uint16_t)strtoul(text, &text, 16);
        const bool is_last = text[1] == '\0', resets = cycle.data & 2;
        type->annotate(
            device,
            &(WaveNotes){.cycle = count, .ref_clxdat = is_ref ? dut : ref, .mismatch = is_last});
        agrees &= type->run(device, &cycle, &(Pins){0}, 1) == 1 &&
                  (resets || type->clxdat_peek(device) == (is_ref ? ref : dut));
    }
    const char *problem = type->end_waves(device, end_ns);
    g_string_append(error, problem != NULL ? problem : "");
    type->destroy(device);
    return agrees;
}
