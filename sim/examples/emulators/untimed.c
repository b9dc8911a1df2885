/* The least that blitsim can test: a blitter that makes a whole blit at once, behind five
 * functions. It has area mode and fill, but no line mode and no ECS registers. */
#include <stdbool.h>
#include <stdlib.h>

#include <blitref/emulator.h>

/* Registers, as indices of words. The pointers and the modulos go in the order of the channels. */
enum {
    CON0 = 0x40 / 2,
    CON1 = 0x42 / 2,
    FIRST_MASK = 0x44 / 2,
    LAST_MASK = 0x46 / 2,
    POINTERS = 0x48 / 2,
    SIZE = 0x58 / 2,
    MODULOS = 0x60 / 2,
    DATA = 0x70 / 2,
    REGISTERS = 0x200 / 2,
};
enum {
    C,
    B,
    A,
    D
};
enum {
    DESC = 0x02,
    FCI = 0x04,
    IFE = 0x08,
    EFE = 0x10
};

typedef struct {
    uint16_t *ram;
    uint32_t ram_bytes;
    uint16_t reg[REGISTERS];
    uint16_t previous[D], shifted[D]; /* of A and B */
    bool carry, nonzero;
} Blitter;

static bool uses(const Blitter *blitter, int channel)
{
    return blitter->reg[CON0] & (channel == D ? 0x100 : 0x200 << channel);
}

static void shift(Blitter *blitter, int channel, uint32_t word)
{
    const int by = blitter->reg[channel == A ? CON0 : CON1] >> 12;
    const uint32_t previous = blitter->previous[channel];
    blitter->shifted[channel] =
        (uint16_t)(blitter->reg[CON1] & DESC ? (word << 16 | previous) >> (16 - by)
                                             : (previous << 16 | word) >> by);
    blitter->previous[channel] = (uint16_t)word;
}

/* Returns the word that the channel points at, and moves on. */
static uint16_t *next_word(Blitter *blitter, int channel, bool ends_row)
{
    uint16_t *halves = &blitter->reg[POINTERS + 2 * channel];
    const uint32_t address = (uint32_t)halves[0] << 16 | halves[1];
    const int step = 2 + (ends_row ? (int16_t)(blitter->reg[MODULOS + channel] & ~1) : 0);
    const uint32_t next = address + (uint32_t)(blitter->reg[CON1] & DESC ? -step : step);
    halves[0] = (uint16_t)(next >> 16);
    halves[1] = (uint16_t)next;
    return &blitter->ram[address % blitter->ram_bytes / 2];
}

static uint16_t combine(Blitter *blitter)
{
    const uint16_t *reg = blitter->reg;
    int result = 0;
    for (int bit = 0; bit < 16; bit++) {
        const int term = (blitter->shifted[A] >> bit & 1) << 2 |
                         (blitter->shifted[B] >> bit & 1) << 1 | (reg[DATA + C] >> bit & 1);
        const bool set = reg[CON0] >> term & 1;
        const bool fills = blitter->carry && (reg[CON1] & (IFE | EFE));
        result |= (reg[CON1] & EFE ? set != fills : set || fills) << bit;
        blitter->carry ^= set;
    }
    return (uint16_t)result;
}

static uint16_t make_word(Blitter *blitter, bool first, bool last)
{
    uint16_t *reg = blitter->reg;
    for (int channel = A; channel >= C; channel--) {
        if (uses(blitter, channel)) {
            reg[DATA + channel] = *next_word(blitter, channel, last);
        }
    }
    const uint16_t mask = (first ? reg[FIRST_MASK] : 0xffff) & (last ? reg[LAST_MASK] : 0xffff);
    shift(blitter, A, reg[DATA + A] & mask);
    if (uses(blitter, B)) {
        shift(blitter, B, reg[DATA + B]);
    }
    blitter->carry = first ? reg[CON1] & FCI : blitter->carry;
    return combine(blitter);
}

void *blitsim_create(uint16_t *ram, uint32_t ram_bytes, int chipset)
{
    (void)chipset;
    Blitter *blitter = calloc(1, sizeof *blitter);
    if (blitter != NULL) {
        blitter->ram = ram;
        blitter->ram_bytes = ram_bytes;
    }
    return blitter;
}

void blitsim_write(void *instance, uint16_t reg, uint16_t value)
{
    Blitter *blitter = instance;
    blitter->reg[reg / 2] = value;
    if (reg / 2 == DATA + B) {
        shift(blitter, B, value);
    }
}

/* Each result is stored after the next word's sources are read. That shows if they overlap. */
void blitsim_finish(void *instance)
{
    Blitter *blitter = instance;
    const int rows = (blitter->reg[SIZE] / 64 + 1023) % 1024 + 1;
    const int width = (blitter->reg[SIZE] + 63) % 64 + 1;
    uint16_t nowhere = 0;
    uint16_t *place = &nowhere;
    uint16_t held = 0;
    blitter->previous[A] = blitter->previous[B] = 0;
    blitter->nonzero = false;
    for (int word = 0; word < rows * width; word++) {
        const bool last = word % width == width - 1;
        const uint16_t result = make_word(blitter, word % width == 0, last);
        *place = held;
        place = uses(blitter, D) ? next_word(blitter, D, last) : &nowhere;
        held = result;
        blitter->nonzero |= result != 0;
    }
    *place = held;
}

int blitsim_zero(void *instance)
{
    const Blitter *blitter = instance;
    return !blitter->nonzero;
}

void blitsim_destroy(void *instance)
{
    free(instance);
}
