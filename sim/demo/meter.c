#include "demo/meter.h"

#include <blitref/regs.h>

enum {
    START_CYCLES = 3,
    CLOSING_CYCLES = 2,
    MAX_ROWS = 1024,
    MAX_WORDS = 64,
};

static void count_blit(Meter *meter, uint16_t bltsize)
{
    const uint32_t rows = bltsize / MAX_WORDS ? bltsize / MAX_WORDS : MAX_ROWS;
    const uint32_t words = bltsize % MAX_WORDS ? bltsize % MAX_WORDS : MAX_WORDS;
    const uint16_t use = meter->bltcon0;
    const uint32_t slots =
        2U + (use & BLITREF_USEB ? 1U : 0U) + (use & BLITREF_USEC && use & BLITREF_USED ? 1U : 0U);
    meter->total.blits++;
    meter->total.tests += !(use & BLITREF_USED);
    meter->total.cycles += START_CYCLES + slots * rows * words + CLOSING_CYCLES;
}

static void metered_write(void *context, uint16_t reg, uint16_t value)
{
    Meter *meter = context;
    if (reg == BLITREF_BLTCON0) {
        meter->bltcon0 = value;
    } else if (reg == BLITREF_BLTSIZE) {
        count_blit(meter, value);
    }
    meter->inner->write(meter->inner->context, reg, value);
}

static const BlitrefChip *inner_chip(const void *context)
{
    return ((const Meter *)context)->inner;
}

static uint16_t pass_read(void *context, uint16_t reg)
{
    return inner_chip(context)->read(inner_chip(context)->context, reg);
}

static void pass_wait(void *context)
{
    inner_chip(context)->wait(inner_chip(context)->context);
}

static void pass_frame(void *context)
{
    inner_chip(context)->frame(inner_chip(context)->context);
}

static void pass_poke(void *context, uint32_t address, const uint16_t *words, uint32_t count)
{
    inner_chip(context)->poke(inner_chip(context)->context, address, words, count);
}

static void pass_peek(void *context, uint32_t address, uint16_t *words, uint32_t count)
{
    inner_chip(context)->peek(inner_chip(context)->context, address, words, count);
}

BlitrefChip meter_attach(Meter *meter, const BlitrefChip *inner)
{
    *meter = (Meter){.inner = inner};
    return (BlitrefChip){meter,     inner->ram_bytes, metered_write, pass_read,
                         pass_wait, pass_frame,       pass_poke,     pass_peek};
}

void meter_charge(const Meter *meter, Cost before, Cost *account)
{
    account->blits += meter->total.blits - before.blits;
    account->tests += meter->total.tests - before.tests;
    account->cycles += meter->total.cycles - before.cycles;
}
