#include "device/model.h"

#include <glib.h>

_Static_assert((int)PIN_CHANNEL == BLITREF_CYCLE_CHANNEL &&
                   (int)PIN_ACCESS == BLITREF_CYCLE_ACCESS &&
                   (int)PIN_BUSY == BLITREF_CYCLE_BBUSY && (int)PIN_IRQ == BLITREF_CYCLE_IRQ,
               "the model's flags serve as pins");

static void reset(Golden *golden)
{
    blitref_blitter_reset(&golden->blitter, golden->chipset != BLITREF_OCS);
    blitref_pixels_reset(&golden->pixels, golden->chipset);
    golden->line = golden->cycle = 0;
    golden->between_frames = true;
}

static void show_pixels(Golden *golden)
{
    blitref_pixels_run(&golden->pixels, golden->line, golden->cycle);
}

static void write_register(Golden *golden, const Cycle *cycle)
{
    const BlitrefOwner owner = !(cycle->flags & CYCLE_DISPLAY_DMA) ? BLITREF_OWNER_NOBODY
                               : cycle->reg < BLITREF_SPRPOS(0)    ? BLITREF_OWNER_PLANES
                                                                   : BLITREF_OWNER_SPRITE;
    if (cycle->flags & CYCLE_BLITTER) {
        blitref_blitter_write(&golden->blitter, cycle->reg, cycle_word(cycle));
    }
    if (cycle->flags & CYCLE_BEAM) {
        blitref_pixels_write(&golden->pixels,
                             &(BlitrefAccess){cycle->data, cycle->reg, cycle->beam_line,
                                              cycle->beam_cycle, (uint8_t)owner, 0});
    } else if (!blitref_is_blitter_register(cycle->reg, true)) {
        show_pixels(golden);
        blitref_pixels_set(&golden->pixels, cycle->reg, cycle_word(cycle));
    }
}

static void read_clxdat(Golden *golden, const Cycle *cycle)
{
    show_pixels(golden);
    golden->clxdat = blitref_pixels_read(&golden->pixels);
    golden->between_frames |=
        !(cycle->flags & CYCLE_BEAM) && golden->line == BLITREF_SHOWN_LINES - 1;
}

/* The model cannot stop within a cycle, so a read sees none of its pixels or all. */
static Pins run_cycle(Golden *golden, const Cycle *cycle)
{
    const bool reads = cycle->flags & CYCLE_READ_CLXDAT;
    const bool reads_first = reads && (cycle->flags & CYCLE_BEAM) && cycle->read_pixel == 0;
    Pins pins = {0};
    if (cycle->flags & CYCLE_RESET) {
        reset(golden);
        return pins;
    }
    if (cycle->flags & CYCLE_BLITTER) {
        BlitrefBlitter *blitter = &golden->blitter;
        pins =
            golden_pins(blitter, blitref_blitter_tick(blitter, &golden->ram, cycle_is_slot(cycle)));
    }
    if (reads_first) {
        read_clxdat(golden, cycle);
    }
    if (cycle->flags & CYCLE_BEAM) {
        if (golden->between_frames && cycle->beam_line == 0) {
            blitref_pixels_begin_frame(&golden->pixels);
        }
        golden->between_frames = false;
        golden->line = cycle->beam_line;
        golden->cycle = cycle->beam_cycle + 1;
    }
    if (cycle->flags & CYCLE_WRITE) {
        write_register(golden, cycle);
    }
    if (reads && !reads_first) {
        read_clxdat(golden, cycle);
    } else if ((cycle->flags & CYCLE_BEAM) && golden->cycle == BLITREF_CYCLES_PER_LINE) {
        show_pixels(golden);
    }
    return pins;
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
    Golden *golden = (Golden *)device;
    golden->chipset = (BlitrefChipset)chipset;
    golden->ram.words = ram;
    golden->ram.bytes = ram_bytes;
    reset(golden);
}

static size_t run(Device *device, const Cycle *cycles, Pins *pins, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        pins[i] = run_cycle((Golden *)device, &cycles[i]);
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
