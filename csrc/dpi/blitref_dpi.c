/* Glue between blitref_pkg.sv and libblitref. Simulators compile it as C or as C++. */
#include "blitref_dpi.h"

#include <stdio.h>
#include <stdlib.h>

#include <blitref/blitter.h>
#include <blitref/collision.h>

typedef struct {
    BlitrefBlitter blitter;
    BlitrefCollision collision;
    BlitrefRam ram;
} Model;

/* The lowest bit of each field of blitref_cycle_t. */
enum {
    CYCLE_IRQ = 0,
    CYCLE_BUSY = 1,
    CYCLE_DATA = 2,
    CYCLE_ADDRESS = 18,
    CYCLE_CHANNEL = 39,
    CYCLE_ACCESS = 41,
};

/* A chandle starts as null, so a bench that forgets blitref_new() comes here. */
static Model *model_of(void *handle)
{
    if (!handle) {
        fputs("blitref: the model is null; make one with blitref_new()\n", stderr);
        exit(EXIT_FAILURE);
    }
    return (Model *)handle;
}

void *blitref_dpi_new(unsigned char ecs)
{
    const uint32_t ram_bytes = ecs ? BLITREF_ECS_RAM_BYTES : BLITREF_OCS_RAM_BYTES;
    Model *model = (Model *)calloc(1, sizeof(Model) + ram_bytes);
    if (model) {
        model->ram.words = (uint16_t *)(model + 1);
        model->ram.bytes = ram_bytes;
        blitref_blitter_reset(&model->blitter, ecs);
        blitref_collision_reset(&model->collision);
    }
    return model;
}

void blitref_dpi_delete(void *handle)
{
    free(handle);
}

void blitref_dpi_poke(void *handle, unsigned address, unsigned short word)
{
    *blitref_ram_word(&model_of(handle)->ram, address) = word;
}

unsigned short blitref_dpi_peek(void *handle, unsigned address)
{
    return *blitref_ram_word(&model_of(handle)->ram, address);
}

void blitref_dpi_write(void *handle, unsigned short offset, unsigned short value)
{
    Model *model = model_of(handle);
    blitref_blitter_write(&model->blitter, offset, value);
    blitref_collision_write(&model->collision, offset, value);
}

static unsigned long long field(unsigned long long value, int position)
{
    return value << position;
}

unsigned long long blitref_dpi_tick(void *handle, unsigned char is_free)
{
    Model *model = model_of(handle);
    const BlitrefCycle cycle = blitref_blitter_tick(&model->blitter, &model->ram, is_free);
    return field((cycle.flags & BLITREF_CYCLE_ACCESS) != 0, CYCLE_ACCESS) |
           field(cycle.flags & BLITREF_CYCLE_CHANNEL, CYCLE_CHANNEL) |
           field(cycle.address, CYCLE_ADDRESS) | field(cycle.data, CYCLE_DATA) |
           field((cycle.flags & BLITREF_CYCLE_BBUSY) != 0, CYCLE_BUSY) |
           field((cycle.flags & BLITREF_CYCLE_IRQ) != 0, CYCLE_IRQ);
}

unsigned long long blitref_dpi_finish(void *handle)
{
    Model *model = model_of(handle);
    return blitref_blitter_finish(&model->blitter, &model->ram);
}

unsigned char blitref_dpi_idle(void *handle)
{
    return blitref_blitter_idle(&model_of(handle)->blitter);
}

unsigned char blitref_dpi_stuck(void *handle)
{
    return blitref_blitter_stuck(&model_of(handle)->blitter);
}

unsigned char blitref_dpi_bzero_read(void *handle)
{
    return model_of(handle)->blitter.bzero_read;
}

unsigned char blitref_dpi_zero(void *handle)
{
    return blitref_blitter_zero(&model_of(handle)->blitter);
}

void blitref_dpi_frame(void *handle)
{
    Model *model = model_of(handle);
    blitref_collision_frame(&model->collision, &model->ram);
}

unsigned short blitref_dpi_clxdat(void *handle)
{
    return blitref_collision_read(&model_of(handle)->collision);
}
