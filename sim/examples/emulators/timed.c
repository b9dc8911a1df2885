/* The glue for an emulator that is exact to the cycle, and has collisions on AGA. libblitref stands
 * in for the emulator's own chips. */
#include <stdlib.h>

#include <blitref/blitter.h>
#include <blitref/emulator.h>
#include <blitref/pixels.h>

typedef struct {
    BlitrefRam ram;
    BlitrefBlitter blitter;
    BlitrefPixels pixels;
    unsigned line, end; /* the beam has come to this cycle */
} Chips;

void *blitsim_create(uint16_t *ram, uint32_t ram_bytes, int chipset)
{
    Chips *chips = calloc(1, sizeof *chips);
    if (chips != NULL) {
        chips->ram.words = ram;
        chips->ram.bytes = ram_bytes;
        blitref_blitter_reset(&chips->blitter, chipset != BLITREF_OCS);
        blitref_pixels_reset(&chips->pixels, (BlitrefChipset)chipset);
    }
    return chips;
}

void blitsim_destroy(void *instance)
{
    free(instance);
}

void blitsim_write(void *instance, uint16_t reg, uint16_t value)
{
    Chips *chips = instance;
    blitref_blitter_write(&chips->blitter, reg, value);
    blitref_pixels_run(&chips->pixels, chips->line, chips->end);
    blitref_pixels_set(&chips->pixels, reg, value);
}

void blitsim_write_wide(void *instance, uint16_t reg, uint64_t words)
{
    Chips *chips = instance;
    const BlitrefAccess access = {.data = words,
                                  .reg = reg,
                                  .line = (uint16_t)chips->line,
                                  .cycle = (uint8_t)(chips->end - 1)};
    blitref_pixels_write(&chips->pixels, &access);
}

void blitsim_cycle(void *instance, int is_free, BlitsimCycle *cycle)
{
    Chips *chips = instance;
    const BlitrefCycle tick = blitref_blitter_tick(&chips->blitter, &chips->ram, is_free != 0);
    *cycle = (BlitsimCycle){
        .accessed = tick.flags & BLITREF_CYCLE_ACCESS,
        .channel = tick.flags & BLITREF_CYCLE_CHANNEL,
        .address = tick.address,
        .data = tick.data,
        .busy = tick.flags & BLITREF_CYCLE_BBUSY,
        .zero = chips->blitter.bzero_read,
        .interrupt = tick.flags & BLITREF_CYCLE_IRQ,
    };
}

void blitsim_beam(void *instance, unsigned line, unsigned cycle, unsigned count)
{
    Chips *chips = instance;
    chips->line = line;
    chips->end = cycle + count;
    blitref_pixels_run(&chips->pixels, line, chips->end);
}

uint16_t blitsim_read_clxdat(void *instance)
{
    Chips *chips = instance;
    return blitref_pixels_read(&chips->pixels);
}
