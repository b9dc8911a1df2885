#include "prove/replay.h"

#include <blitref/beam.h>

enum {
    MAX_SIDE = 4, /* of a small blit */
    SIZE_ROWS_POSITION = 6,
};

static uint16_t size_of(int32_t rows, int32_t words)
{
    return (uint16_t)(rows << SIZE_ROWS_POSITION | words);
}

bool blitter_make_case(Case *test, const Miter *miter, char **trace, bool small)
{
    const Circuit *circuit = miter->circuit;
    g_autofree Literal *values = circuit_new_nodes(circuit);
    g_autoptr(GHashTable) touched = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) cycles = g_array_new(false, false, sizeof(RawCycle));
    bool was_reset = true, has_blit = false;
    for (guint i = 0; trace[i] != NULL; i++, circuit_clock(circuit, values)) {
        miter_apply(miter, values, trace[i]);
        if (i == 0) {
            case_start(test, "prove",
                       circuit_get_port(circuit, values, "ecs") ? BLITREF_ECS : BLITREF_OCS);
            /* For the blits that may be appended. */
            case_add(test, (Statement){.kind = STATEMENT_NOISE,
                                       .memory = {0, case_ram_bytes(test) / 2, {1}, 1}});
        }
        const bool resets = circuit_get_port(circuit, values, "rst");
        if (resets && !was_reset) {
            case_add_cycles(test, (RawCycle *)cycles->data, cycles->len);
            case_add_scalar(test, STATEMENT_RESET, 0);
            g_array_set_size(cycles, 0);
        }
        was_reset = resets;
        if (resets) {
            continue;
        }
        RawCycle cycle = {.flags = circuit_get_port(circuit, values, "taken") ? RAW_TAKEN : 0};
        const uint32_t address = (uint32_t)circuit_get_port(circuit, values, "address");
        const uint16_t word = (uint16_t)circuit_get_port(circuit, values, "mem_rdata");
        const bool fetches = circuit_get_port(circuit, values, "fetches");
        const bool is_new = (fetches || circuit_get_port(circuit, values, "stores")) &&
                            g_hash_table_add(touched, GUINT_TO_POINTER(address));
        if (circuit_get_port(circuit, values, "reg_we")) {
            cycle.flags |= RAW_WRITE;
            cycle.reg = (uint16_t)(2 * circuit_get_port(circuit, values, "reg_addr"));
            cycle.data = circuit_get_port(circuit, values, "reg_wdata") << BLITREF_FIRST_WORD;
            const bool starts = cycle.reg == BLITREF_BLTSIZE || cycle.reg == BLITREF_BLTSIZH;
            has_blit |= starts;
            if (starts && small) {
                cycle.reg = BLITREF_BLTSIZE;
                cycle.data = (uint64_t)size_of(MAX_SIDE, MAX_SIDE) << BLITREF_FIRST_WORD;
            }
        } else if (fetches && is_new) {
            case_poke(test, address, &word, 1);
        } else if (fetches) {
            /* The solver's memory may hold another word each time. */
            cycle.flags |= RAW_STORE;
            cycle.address = address;
            cycle.data = (uint64_t)word << BLITREF_FIRST_WORD;
        }
        g_array_append_val(cycles, cycle);
    }
    case_add_cycles(test, (RawCycle *)cycles->data, cycles->len);
    return has_blit;
}

void blitter_add_blit(Case *test, Random *random)
{
    case_add_scalar(test, STATEMENT_IDLE, 1 + random_below(random, 16));
    for (int reg = BLITREF_BLTCON0; reg <= BLITREF_BLTADAT; reg += 2) {
        const bool starts = reg >= BLITREF_BLTSIZE && reg <= BLITREF_BLTSIZH;
        if (!starts && random_percent(random, 50)) {
            case_write(test, (uint16_t)reg, random_word(random));
        }
    }
    const int32_t rows = random_between(random, 1, MAX_SIDE);
    case_write(test, BLITREF_BLTSIZE, size_of(rows, random_between(random, 1, MAX_SIDE)));
}

void blitter_add_end(Case *test, uint32_t cycles)
{
    case_add_scalar(test, STATEMENT_IDLE, cycles);
    case_write(test, BLITREF_BLTSIZE, size_of(1, 1));
}
