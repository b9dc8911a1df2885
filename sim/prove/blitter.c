#include "prove/replay.h"

#include <blitref/beam.h>

enum {
    MAX_SIDE = 4,    /* of a random blit */
    SIDE_LIMIT = 63, /* of a solver's that is made small */
    BLTSIZV_BITS = 0x7fff,
    BLTSIZH_BITS = 0x7ff,
    SIZE_ROWS_POSITION = 6,
};

static uint16_t size_of(int32_t rows, int32_t words)
{
    return (uint16_t)(rows << SIZE_ROWS_POSITION | words);
}

/* Returns whether the write starts a blit. `rows` follows the height, which BLTSIZH takes. */
static bool follow_size(RawCycle *write, BlitrefChipset chipset, bool small, int32_t *rows)
{
    const int32_t value = (int32_t)(write->data >> BLITREF_FIRST_WORD);
    const bool is_old = write->reg == BLITREF_BLTSIZE, has_ecs = chipset != BLITREF_OCS;
    if (is_old || (has_ecs && write->reg == BLITREF_BLTSIZV)) {
        *rows = is_old ? value >> SIZE_ROWS_POSITION : value & BLTSIZV_BITS;
    }
    const bool starts = is_old || (has_ecs && write->reg == BLITREF_BLTSIZH);
    if (starts && small) {
        /* 0 is the largest of each. */
        const int32_t words = value & (is_old ? SIDE_LIMIT : BLTSIZH_BITS);
        write->reg = BLITREF_BLTSIZE;
        write->data = (uint64_t)size_of(*rows == 0 ? SIDE_LIMIT : MIN(*rows, SIDE_LIMIT),
                                        words == 0 ? SIDE_LIMIT : MIN(words, SIDE_LIMIT))
                      << BLITREF_FIRST_WORD;
    }
    return starts;
}

bool blitter_make_case(Case *test, const Miter *miter, char **trace, bool small)
{
    const Circuit *circuit = miter->circuit;
    g_autofree Literal *values = circuit_new_nodes(circuit);
    g_autoptr(GHashTable) touched = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) cycles = g_array_new(false, false, sizeof(RawCycle));
    int32_t rows = 0;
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
            has_blit |= follow_size(&cycle, test->chipset, small, &rows);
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
