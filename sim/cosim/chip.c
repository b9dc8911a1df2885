#include "cosim/chip.h"

/* Each call but `peek` counts as a statement, as it would in a recording. */
static Bench *begin_call(void *context)
{
    CosimChip *chip = context;
    bench_next_statement(chip->bench, 0);
    return chip->bench;
}

static bool end_call(void *context)
{
    CosimChip *chip = context;
    chip->halted = bench_halted(chip->bench);
    return !chip->halted;
}

static void write_register(void *context, uint16_t reg, uint16_t value)
{
    bench_write(begin_call(context), reg, value);
    end_call(context);
}

static uint16_t read_register(void *context, uint16_t reg)
{
    const uint16_t value = bench_read(begin_call(context), reg);
    return end_call(context) ? value : 0;
}

static void wait_for_blitter(void *context)
{
    bench_wait(begin_call(context));
    end_call(context);
}

static void show_frame(void *context)
{
    bench_frame(begin_call(context), 0);
    end_call(context);
}

static void poke(void *context, uint32_t address, const uint16_t *words, uint32_t count)
{
    Rams *rams = bench_rams_to_poke(begin_call(context));
    for (uint32_t i = 0; i < count; i++) {
        rams_poke(rams, address + 2 * i, words[i]);
    }
    end_call(context);
}

static void peek(void *context, uint32_t address, uint16_t *words, uint32_t count)
{
    const Rams *rams = bench_rams(((CosimChip *)context)->bench);
    const bool running = end_call(context);
    for (uint32_t i = 0; i < count; i++) {
        words[i] = running ? *blitref_ram_word(&rams->rtl, address + 2 * i) : 0;
    }
}

BlitrefChip cosim_chip(CosimChip *chip, Bench *bench)
{
    *chip = (CosimChip){bench, bench_halted(bench)};
    return (BlitrefChip){
        .context = chip,
        .ram_bytes = bench_rams(bench)->rtl.bytes,
        .write = write_register,
        .read = read_register,
        .wait = wait_for_blitter,
        .frame = show_frame,
        .poke = poke,
        .peek = peek,
    };
}
