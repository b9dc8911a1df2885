/* chipset_fpga against the golden models, with blits and pixels running together. A processor
 * writes random values to the blitter and the display, and reads CLXDAT and DMACONR, in the cycles
 * that the display DMA leaves. Every output is compared in every bus cycle. */
#include <glib.h>

#include <blitref/beam.h>
#include <blitref/blitter.h>
#include <blitref/pixels.h>

#include "support/cmocka.h"
#include "tops/shim.h"
#include "util/random.h"

enum {
    SEEDS = 3,
    FRAME_CYCLES = BLITREF_LINES_PER_FRAME * BLITREF_CYCLES_PER_LINE,
    CYCLE_PIXELS = 4,
    BLITTER_DMA = BLITREF_DMAEN | BLITREF_BLTEN,
    ALL_DMA = BLITTER_DMA | BLITREF_BPLEN | BLITREF_SPREN,
    NO_READ = 0xffff,
    WINDOW_TOP = 32,
    WINDOW_BOTTOM = 300,
};

typedef struct {
    Top top;
    BlitrefChipset chipset;
} Setup;

typedef struct {
    Setup setup;
    int seed;
    Random random;
    Inputs inputs;

    uint16_t words[BLITREF_ECS_RAM_BYTES / 2];
    BlitrefRam ram;
    BlitrefBeam beam;
    BlitrefPixels pixels;
    BlitrefCanvas canvas;
    BlitrefBlitter blitter;
    uint16_t dmacon, clxdat;
    bool dma_on, hires, blitter_was_written;

    /* What the run has met. */
    uint16_t bits_read;
    uint32_t interrupts, empty_reads, hits_in_read, hits_during_blits;
} Bench;

/* One bus cycle, with what the models make of it. */
typedef struct {
    BlitrefAccess access;
    uint16_t read;
    bool free;
    BlitrefCycle blitter;
} Cycle;

static void check(const Bench *bench, const char *signal, uint32_t rtl, uint32_t model)
{
    if (rtl != model) {
        fail_msg("seed %d, line %u, beam_x %u: %s: RTL $%x, model $%x", bench->seed,
                 bench->inputs.beam_y, bench->inputs.beam_x, signal, rtl, model);
    }
}

/* The stimulus */

static uint16_t register_between(Random *random, int32_t first, int32_t last)
{
    return (uint16_t)(random_between(random, first, last) & ~1);
}

/* No rule covers a write during a line, or LINE set during a blit. Sizes are kept small. */
static uint16_t blitter_write(Bench *bench, uint16_t *value)
{
    Random *random = &bench->random;
    const bool idle = blitref_blitter_idle(&bench->blitter);
    const bool line = bench->blitter.regs.bltcon1 & BLITREF_LINE;
    if (bench->blitter_was_written || (!idle && (line || random_percent(random, 60)))) {
        return BLITREF_NO_OP;
    }
    const uint16_t reg = register_between(random, BLITREF_BLTCON0, BLITREF_BLTADAT + 1);
    if (reg == BLITREF_BLTSIZE) {
        *value = (uint16_t)(random_between(random, 1, 8) << 6 | random_between(random, 1, 4));
    } else if (reg == BLITREF_BLTSIZV || reg == BLITREF_BLTSIZH) {
        *value = (uint16_t)random_between(random, 1, 4);
    } else if (reg == BLITREF_BLTCON1 && !idle) {
        *value &= (uint16_t)~BLITREF_LINE;
    }
    return reg;
}

static uint16_t display_write(Bench *bench)
{
    static const uint16_t regs[] = {BLITREF_CLXCON, BLITREF_CLXCON2, BLITREF_BPLCON0,
                                    BLITREF_BPLCON1, BLITREF_FMODE};
    static const uint16_t window[] = {BLITREF_DIWSTRT, BLITREF_DIWSTOP, BLITREF_DIWHIGH};
    Random *random = &bench->random;
    const uint32_t draw = random_below(random, 100);
    return draw < 70   ? register_between(random, BLITREF_SPRPOS(0), BLITREF_SPRDATB(7) + 1)
           : draw < 85 ? register_between(random, BLITREF_BPLDAT(1), BLITREF_BPLDAT(8) + 1)
           : draw < 98 ? regs[random_below(random, G_N_ELEMENTS(regs))]
                       : window[random_below(random, G_N_ELEMENTS(window))];
}

static void add_processor(Bench *bench, Cycle *cycle)
{
    const uint32_t draw = random_below(&bench->random, 100);
    uint16_t value = random_word(&bench->random);
    if (draw < 10) {
        cycle->read = draw < 8 ? BLITREF_CLXDAT : BLITREF_DMACONR;
    } else if (draw < 30) {
        const uint16_t reg = blitter_write(bench, &value);
        cycle->access = blitref_beam_write(&bench->beam, reg, value);
    } else if (draw < 40) {
        const uint16_t reg = display_write(bench);
        if (reg == BLITREF_DIWSTRT || reg == BLITREF_DIWSTOP) { /* the lines stay */
            value = (blitref_beam_peek(&bench->beam, reg) & 0xff00) | (value & 0xff);
        } else if (reg >= BLITREF_SPRPOS(0) && reg % 8 == 0 && random_percent(&bench->random, 80)) {
            value = 0x80 | (value & 0xff1f); /* the sprites crowd together */
        }
        cycle->access = blitref_beam_write(&bench->beam, reg, value);
    } else if (draw == 40) {
        value = (value & (uint16_t)~BLITREF_COPEN) | (value & BLITREF_SETCLR ? ALL_DMA : 0);
        value |= random_percent(&bench->random, 70) ? BLITREF_SETCLR : 0;
        cycle->access = blitref_beam_write(&bench->beam, BLITREF_DMACON, value);
    }
}

/* The models */

static Cycle begin_cycle(Bench *bench)
{
    return (Cycle){.access = blitref_beam_tick(&bench->beam, &bench->ram, false), .read = NO_READ};
}

static void predict(Bench *bench, Cycle *cycle)
{
    const BlitrefAccess *access = &cycle->access;
    cycle->free = access->owner == BLITREF_OWNER_NOBODY && access->reg == BLITREF_NO_WRITE;
    cycle->blitter =
        blitref_blitter_tick(&bench->blitter, &bench->ram, cycle->free && bench->dma_on);
    blitref_pixels_write(&bench->pixels, access);
    blitref_pixels_run(&bench->pixels, access->line, access->cycle + 1U);
}

static void end_cycle(Bench *bench, const Cycle *cycle)
{
    const uint16_t reg = cycle->access.reg;
    const uint16_t value = (uint16_t)(cycle->access.data >> BLITREF_FIRST_WORD);
    bench->dma_on = (bench->dmacon & BLITTER_DMA) == BLITTER_DMA;
    bench->dmacon = blitref_beam_peek(&bench->beam, BLITREF_DMACON);
    bench->blitter_was_written = reg >= BLITREF_BLTCON0 && reg <= BLITREF_BLTADAT;
    if (bench->blitter_was_written) {
        blitref_blitter_write(&bench->blitter, reg, value);
    } else if (reg == BLITREF_BPLCON0) {
        bench->hires = value & BLITREF_HIRES;
    }
    bench->interrupts += (cycle->blitter.flags & BLITREF_CYCLE_IRQ) != 0;
}

/* The checks */

static void check_slot(const Bench *bench, const Cycle *cycle, const Outputs *rtl)
{
    const BlitrefCycle *model = &cycle->blitter;
    const bool busy = model->flags & BLITREF_CYCLE_BBUSY;
    const bool zero = bench->blitter.bzero_read;
    check(bench, "busy", rtl->busy, busy);
    check(bench, "zero", rtl->zero, zero);
    check(bench, "irq", rtl->irq, (model->flags & BLITREF_CYCLE_IRQ) != 0);
    check(bench, "mem_req", rtl->mem_req, (model->flags & BLITREF_CYCLE_ACCESS) != 0);
    if (rtl->mem_req) {
        check(bench, "mem_chan", rtl->mem_chan, model->flags & BLITREF_CYCLE_CHANNEL);
        check(bench, "mem_we", rtl->mem_we, rtl->mem_chan == BLITREF_D);
        check(bench, "mem_addr", rtl->mem_address, model->address);
        if (rtl->mem_we) {
            check(bench, "mem_wdata", rtl->mem_wdata, model->data);
        }
    }
    if (cycle->read == BLITREF_DMACONR) {
        check(bench, "DMACONR", rtl->reg_rdata,
              bench->dmacon | (busy ? BLITREF_BBUSY : 0U) | (zero ? BLITREF_BZERO : 0U));
    }
}

static void check_read_of_clxdat(Bench *bench, const Outputs *rtl)
{
    check(bench, "CLXDAT", rtl->reg_rdata, BLITREF_CLXDAT_EMPTY | bench->clxdat);
    bench->bits_read |= bench->clxdat;
    bench->empty_reads += bench->clxdat == 0;
    bench->clxdat = 0;
}

/* Adds the hits of a hires pixel that the RTL has just been given. */
static void show_pixel(Bench *bench, const Cycle *cycle, uint32_t beam_x, bool in_read)
{
    const uint16_t line = cycle->access.line;
    if (bench->hires || beam_x % 2 == 0) {
        const uint16_t hits = bench->canvas.dots[line][beam_x].hits;
        bench->clxdat |= hits;
        bench->hits_in_read += hits != 0 && in_read;
        bench->hits_during_blits += hits != 0 && (cycle->blitter.flags & BLITREF_CYCLE_ACCESS);
    }
}

/* The drivers */

static void hold_access(Bench *bench, const Cycle *cycle)
{
    Inputs *inputs = &bench->inputs;
    inputs->reg_we = cycle->access.reg != BLITREF_NO_WRITE;
    inputs->reg_re = cycle->read != NO_READ;
    inputs->reg = inputs->reg_we   ? cycle->access.reg
                  : inputs->reg_re ? cycle->read
                                   : register_between(&bench->random, 0, BLITREF_NO_OP);
    inputs->reg_wdata = inputs->reg_we ? cycle->access.data : random_next(&bench->random);
    inputs->slot_free = cycle->free;
    inputs->beam_y = cycle->access.line;
}

static Outputs clock_blitter(Bench *bench, const Cycle *cycle, bool slot_end)
{
    bench->inputs.slot_end = slot_end;
    bench->inputs.mem_rdata = slot_end ? cycle->blitter.data : random_word(&bench->random);
    const Outputs rtl = tops_clock(&bench->inputs);
    if (slot_end) {
        check_slot(bench, cycle, &rtl);
    }
    return rtl;
}

static void clock_fpga(Bench *bench, const Cycle *cycle, bool pix_en, bool slot_end)
{
    bench->inputs.pix_en = pix_en;
    const Outputs rtl = clock_blitter(bench, cycle, slot_end);
    const bool reads = slot_end && cycle->read == BLITREF_CLXDAT;
    check(bench, "hires", rtl.hires, bench->hires);
    if (reads) {
        check_read_of_clxdat(bench, &rtl);
    }
    if (pix_en) {
        show_pixel(bench, cycle, bench->inputs.beam_x, reads);
    }
}

/* The access is held for 2 to 9 clocks, and slot_end comes with the last pixel or after it. */
static void drive_fpga(Bench *bench, const Cycle *cycle)
{
    Random *random = &bench->random;
    const uint32_t place = cycle->access.cycle > 0 ? cycle->access.cycle : BLITREF_CYCLES_PER_LINE;
    const uint32_t step = bench->hires ? 1 : 1 + random_below(random, 2);
    const bool ends_with_pixel = random_percent(random, 50);
    for (uint32_t pixel = 0; pixel < CYCLE_PIXELS; pixel += step) {
        if (random_percent(random, 25)) {
            bench->inputs.beam_x = (uint16_t)random_below(random, 1024);
            clock_fpga(bench, cycle, false, false);
        }
        bench->inputs.beam_x = (uint16_t)(CYCLE_PIXELS * place + pixel);
        clock_fpga(bench, cycle, true, ends_with_pixel && pixel + step == CYCLE_PIXELS);
    }
    if (!ends_with_pixel) {
        clock_fpga(bench, cycle, false, true);
    }
}

static void run_cycle(Bench *bench, Cycle *cycle)
{
    predict(bench, cycle);
    hold_access(bench, cycle);
    drive_fpga(bench, cycle);
    end_cycle(bench, cycle);
}

/* The tests */

static void write_register(Bench *bench, uint16_t reg, int32_t value)
{
    for (bool written = false; !written;) {
        Cycle cycle = begin_cycle(bench);
        written = cycle.access.owner == BLITREF_OWNER_NOBODY;
        if (written) {
            cycle.access = blitref_beam_write(&bench->beam, reg, (uint16_t)value);
        }
        run_cycle(bench, &cycle);
    }
}

static void power_up(Bench *bench)
{
    const BlitrefChipset chipset = bench->setup.chipset;
    Random *random = &bench->random;
    for (uint32_t i = 0; i < BLITREF_ECS_RAM_BYTES / 2; i++) {
        bench->words[i] = random_word(random);
    }
    bench->ram = (BlitrefRam){bench->words, BLITREF_ECS_RAM_BYTES};
    blitref_beam_reset(&bench->beam, chipset);
    blitref_pixels_reset(&bench->pixels, chipset);
    blitref_blitter_reset(&bench->blitter, chipset != BLITREF_OCS);
    bench->pixels.canvas = &bench->canvas;

    /* Without the parameter, the pin must do nothing. */
    bench->inputs.aga = chipset == BLITREF_AGA || bench->setup.top == TOP_FPGA;
    bench->inputs.ecs = chipset != BLITREF_OCS;
    bench->inputs.rst = true;
    tops_power_up(bench->setup.top, bench->seed);
    tops_clock(&bench->inputs);
    bench->inputs.rst = false;

    for (uint32_t reg = BLITREF_BPLPTH(1) + 2; reg < BLITREF_BPLCON0; reg += 4) {
        write_register(bench, (uint16_t)reg, random_word(random));
    }
    write_register(bench, BLITREF_BLTSIZV, 1);
    write_register(bench, BLITREF_DIWSTRT, WINDOW_TOP << 8 | random_between(random, 0x70, 0x90));
    write_register(bench, BLITREF_DIWSTOP,
                   WINDOW_BOTTOM % 256 << 8 | random_between(random, 0xb0, 0xc1));
    write_register(bench, BLITREF_DDFSTRT, random_between(random, 0x30, 0x48));
    write_register(bench, BLITREF_DDFSTOP, random_between(random, 0xa0, 0xd0));
    write_register(bench, BLITREF_DMACON, BLITREF_SETCLR | ALL_DMA);
}

static void matches_the_models(void **state)
{
    for (int seed = 1; seed <= SEEDS; seed++) {
        Bench *bench = g_new0(Bench, 1);
        bench->setup = *(const Setup *)*state;
        bench->seed = seed;
        bench->random.state = (uint64_t)seed;
        power_up(bench);
        for (uint32_t i = 0; i < FRAME_CYCLES; i++) {
            Cycle cycle = begin_cycle(bench);
            if (cycle.access.owner == BLITREF_OWNER_NOBODY) {
                add_processor(bench, &cycle);
            }
            run_cycle(bench, &cycle);
        }
        assert_int_equal(bench->bits_read, (uint16_t)~BLITREF_CLXDAT_EMPTY);
        assert_true(bench->empty_reads > 0 && bench->hits_in_read > 0);
        assert_true(bench->interrupts > 0 && bench->hits_during_blits > 0);
        tops_power_down();
        g_free(bench);
    }
}

#define TOP_TEST(name, top, chipset)                                                               \
    {                                                                                              \
        name, matches_the_models, NULL, NULL, &(Setup)                                             \
        {                                                                                          \
            top, chipset                                                                           \
        }                                                                                          \
    }

int main(void)
{
    const struct CMUnitTest tests[] = {
        TOP_TEST("chipset_fpga as OCS", TOP_FPGA, BLITREF_OCS),
        TOP_TEST("chipset_fpga as ECS", TOP_FPGA, BLITREF_ECS),
        TOP_TEST("chipset_fpga with AGA, as OCS", TOP_FPGA_AGA, BLITREF_OCS),
        TOP_TEST("chipset_fpga with AGA", TOP_FPGA_AGA, BLITREF_AGA),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
