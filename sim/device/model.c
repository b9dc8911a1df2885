#include "device/model.h"

#include <glib.h>

#include "scenario/registers.h"

_Static_assert((int)PIN_CHANNEL == BLITREF_CYCLE_CHANNEL &&
                   (int)PIN_ACCESS == BLITREF_CYCLE_ACCESS &&
                   (int)PIN_BUSY == BLITREF_CYCLE_BBUSY && (int)PIN_IRQ == BLITREF_CYCLE_IRQ,
               "the model's flags serve as pins");

static void reset(Golden *golden)
{
    BlitrefCanvas *canvas = golden->pixels.canvas;
    blitref_blitter_reset(&golden->blitter, golden->chipset != BLITREF_OCS);
    blitref_pixels_reset(&golden->pixels, golden->chipset);
    golden->pixels.canvas = canvas;
    golden->line = golden->cycle = 0;
    golden->between_frames = true;
}

void golden_power_up(Golden *golden, BlitrefChipset chipset, BlitrefRam ram)
{
    golden->chipset = chipset;
    golden->ram = ram;
    golden->pixels.canvas = NULL;
    reset(golden);
}

void golden_show_pixels(Golden *golden)
{
    blitref_pixels_run(&golden->pixels, golden->line, golden->cycle);
}

static void write_register(Golden *golden, const Cycle *cycle)
{
    if (register_is_blitters(cycle->reg)) {
        if (cycle->flags & CYCLE_BLITTER) {
            blitref_blitter_write(&golden->blitter, cycle->reg, cycle_word(cycle));
        }
    } else if (!(cycle->flags & CYCLE_BEAM)) {
        golden_show_pixels(golden);
        blitref_pixels_set(&golden->pixels, cycle->reg, cycle_word(cycle));
    }
}

/* The model cannot stop within a cycle, so a read sees all of its cycle's pixels. */
static void read_clxdat(Golden *golden, const Cycle *cycle)
{
    golden_show_pixels(golden);
    golden->hits = blitref_pixels_hits(&golden->pixels);
    golden->clxdat = blitref_pixels_read(&golden->pixels);
    golden->between_frames |=
        !(cycle->flags & CYCLE_BEAM) && golden->line == BLITREF_SHOWN_LINES - 1;
}

void golden_finish_cycle(Golden *golden, const Cycle *cycle)
{
    const bool reads = cycle->flags & CYCLE_READ_CLXDAT;
    const bool reads_first = reads && (cycle->flags & CYCLE_BEAM) && cycle->read_pixel == 0;
    if (cycle->flags & CYCLE_RESET) {
        reset(golden);
        return;
    }
    if (reads_first) {
        read_clxdat(golden, cycle);
    }
    if (cycle->flags & CYCLE_BEAM) {
        if (golden->between_frames && cycle->beam_line == 0) {
            blitref_pixels_begin_frame(&golden->pixels);
        }
        golden->between_frames = false;
        golden_beam_cycle(golden, cycle);
    }
    if (cycle->flags & CYCLE_WRITE) {
        write_register(golden, cycle);
    }
    if (reads && !reads_first) {
        read_clxdat(golden, cycle);
    } else if ((cycle->flags & CYCLE_BEAM) && golden->cycle == BLITREF_CYCLES_PER_LINE) {
        golden_show_pixels(golden);
    }
}

static Device *create(const DeviceType *type)
{
    (void)type;
    return (Device *)g_new0(Golden, 1);
}

static void destroy(Device *device)
{
    g_free(device);
}

static void power_up(Device *device, int chipset, uint16_t *ram, uint32_t ram_bytes,
                     const char *waves)
{
    (void)waves;
    golden_power_up((Golden *)device, (BlitrefChipset)chipset, (BlitrefRam){ram, ram_bytes});
}

static size_t run(Device *device, const Cycle *cycles, Pins *pins, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        pins[i] = golden_cycle((Golden *)device, &cycles[i]);
        pins[i].insight = 0;
    }
    return count;
}

static const char *stop_reason(const Device *device)
{
    (void)device;
    return NULL;
}

static uint16_t clxdat_read(const Device *device)
{
    return ((const Golden *)device)->clxdat;
}

static uint16_t clxdat_peek(Device *device)
{
    return blitref_pixels_peek(&((Golden *)device)->pixels);
}

const DeviceType golden_device = {
    .version = DEVICE_VERSION,
    .units = UNIT_BLITTER | UNIT_COLLISION,
    .finest_level = LEVEL_CYCLES,
    .takes_aga = true,
    .create = create,
    .destroy = destroy,
    .power_up = power_up,
    .run = run,
    .stop_reason = stop_reason,
    .clxdat_read = clxdat_read,
    .clxdat_peek = clxdat_peek,
};
