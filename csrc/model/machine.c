/* Both models as one chip. The collision model keeps DMACON for the two. */
#include <blitref/machine.h>

#include "registers.h"

static void machine_write(void *context, uint16_t reg, uint16_t value)
{
    BlitrefMachine *machine = context;
    blitref_blitter_write(&machine->blitter, reg, value);
    blitref_collision_write(&machine->collision, reg, value);
}

static void machine_wait(void *context)
{
    BlitrefMachine *machine = context;
    if (dma_enabled(machine->collision.dmacon, BLITREF_BLTEN)) {
        machine->blitter_cycles += blitref_blitter_finish(&machine->blitter, &machine->ram);
    }
}

static uint16_t read_dmaconr(BlitrefMachine *machine)
{
    machine_wait(machine);
    return (uint16_t)(machine->collision.dmacon |
                      (blitref_blitter_idle(&machine->blitter) ? 0 : BLITREF_BBUSY) |
                      (blitref_blitter_zero(&machine->blitter) ? BLITREF_BZERO : 0));
}

static uint16_t machine_read(void *context, uint16_t reg)
{
    BlitrefMachine *machine = context;
    if (reg == BLITREF_DMACONR) {
        return read_dmaconr(machine);
    }
    return reg == BLITREF_CLXDAT ? blitref_collision_read(&machine->collision) : 0;
}

static void machine_frame(void *context)
{
    BlitrefMachine *machine = context;
    blitref_collision_frame(&machine->collision, &machine->ram);
}

static void machine_poke(void *context, uint32_t address, const uint16_t *words, uint32_t count)
{
    const BlitrefMachine *machine = context;
    for (uint32_t i = 0; i < count; i++) {
        *blitref_ram_word(&machine->ram, address + WORD_BYTES * i) = words[i];
    }
}

static void machine_peek(void *context, uint32_t address, uint16_t *words, uint32_t count)
{
    const BlitrefMachine *machine = context;
    for (uint32_t i = 0; i < count; i++) {
        words[i] = *blitref_ram_word(&machine->ram, address + WORD_BYTES * i);
    }
}

void blitref_machine_reset(BlitrefMachine *machine, BlitrefRam ram, bool ecs)
{
    *machine = (BlitrefMachine){.ram = ram};
    blitref_blitter_reset(&machine->blitter, ecs);
    blitref_collision_reset(&machine->collision);
    machine_write(machine, BLITREF_DMACON, BLITREF_SETCLR | BLITREF_DMAEN | BLITREF_BLTEN);
}

BlitrefChip blitref_machine_chip(BlitrefMachine *machine)
{
    return (BlitrefChip){
        .context = machine,
        .ram_bytes = machine->ram.bytes,
        .write = machine_write,
        .read = machine_read,
        .wait = machine_wait,
        .frame = machine_frame,
        .poke = machine_poke,
        .peek = machine_peek,
    };
}
