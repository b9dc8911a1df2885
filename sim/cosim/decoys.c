#include "cosim/decoys.h"

#include "util/memory.h"
#include "util/noise.h"
#include "dut/device.h"

enum {
    SPRITE_BYTES = BLITREF_SPRPOS(1) - BLITREF_SPRPOS(0),
    CTL_OR_DATA = BLITREF_SPRCTL(0) ^ BLITREF_SPRDATA(0), /* turns one address into the other */
    CLOCKS_PER_WRONG_CLXCON = 32,
};

static const uint16_t settings[] = {BLITREF_DIWSTRT, BLITREF_DIWSTOP, BLITREF_CLXCON,
                                    BLITREF_BPLCON0, BLITREF_BPLCON1};

static bool is_sprite_register(uint16_t reg)
{
    return reg >= BLITREF_SPRPOS(0) && reg < BLITREF_SPRPOS(BLITREF_SPRITES);
}

static bool is_data_register(uint16_t reg)
{
    return is_sprite_register(reg) ||
           (reg >= BLITREF_BPLDAT(1) && reg <= BLITREF_BPLDAT(BLITREF_PLANES));
}

static bool is_idle(uint64_t clock)
{
    return (clock & (DEVICE_READ | DEVICE_WRITE)) == 0;
}

void decoys_start(Decoys *decoys, const Registers *registers, uint32_t seed)
{
    *decoys = (Decoys){.values = *registers, .noise = seed | 1};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        decoys->repeatable[settings[i] / 2] = true;
    }
}

static void note_write(Decoys *decoys, uint16_t reg, uint16_t value)
{
    decoys->last_reg = reg;
    decoys->values.words[reg / 2] = value;
    decoys->repeatable[reg / 2] = reg != BLITREF_BPLDAT(1); /* which starts a load */

    /* CTL disarms and DATA arms, so only the later of the two can be repeated. */
    const uint16_t as_sprite_0 = (uint16_t)(BLITREF_SPRPOS(0) + reg % SPRITE_BYTES);
    if (is_sprite_register(reg) &&
        (as_sprite_0 == BLITREF_SPRCTL(0) || as_sprite_0 == BLITREF_SPRDATA(0))) {
        decoys->repeatable[(reg ^ CTL_OR_DATA) / 2] = false;
    }
}

static void add_decoy(Decoys *decoys, uint64_t *clock)
{
    const uint16_t draw = noise_draw(&decoys->noise);
    const uint16_t number = draw >> REGISTER_ADDRESS_BITS;
    const uint16_t one_bit_away =
        decoys->last_reg ^ (uint16_t)(2 << number % REGISTER_ADDRESS_BITS);
    const uint16_t reg = draw & 1 ? one_bit_away : (uint16_t)(2 * number);
    if (decoys->repeatable[reg / 2]) {
        device_put_access(clock, DEVICE_WRITE, reg, registers_get(&decoys->values, reg));
    } else if (!is_data_register(reg)) {
        device_put_access(clock, DEVICE_WRITE, reg, noise_draw(&decoys->noise));
    }
}

void decoys_add(Decoys *decoys, uint64_t *clocks, uint32_t count)
{
    for (uint64_t *clock = clocks; clock < clocks + count; clock++) {
        if (*clock & DEVICE_WRITE) {
            note_write(decoys, device_access_register(*clock), (uint16_t)*clock);
        } else if (is_idle(*clock) && noise_draw(&decoys->noise) % 4 == 0) {
            add_decoy(decoys, clock);
        }
    }
}

void decoys_add_between_pixels(Decoys *decoys, uint64_t *clocks, uint32_t count)
{
    for (uint32_t even = 0; even + 1 < count; even += CLOCKS_PER_WRONG_CLXCON) {
        if (is_idle(clocks[even]) && is_idle(clocks[even + 1])) {
            device_put_access(&clocks[even], DEVICE_WRITE, BLITREF_CLXCON,
                              noise_draw(&decoys->noise));
            device_put_access(&clocks[even + 1], DEVICE_WRITE, BLITREF_CLXCON,
                              registers_get(&decoys->values, BLITREF_CLXCON));
        }
    }
}

void decoys_make_reads(uint64_t clocks[REGISTER_ADDRESS_BITS])
{
    for (uint32_t bit = 0; bit < REGISTER_ADDRESS_BITS; bit++) {
        clocks[bit] = device_access(DEVICE_READ, (uint16_t)(BLITREF_CLXDAT ^ 2U << bit), 0);
    }
}
