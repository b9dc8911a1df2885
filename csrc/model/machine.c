/* Both models as one chip. The collision model keeps DMACON for the two. */
#include <blitref/machine.h>

#include "registers.h"

static void machine_write(void *context, uint16_t reg, uint16_t value)
{
    BlitrefMachine *machine = context;
    blitref_blitter_write(&machine->blitter, reg, value);
    blitref_collision_write(&machine->collision, reg, value);
}

static uint16_t dmacon_of(const BlitrefMachine *machine)
{
    return blitref_beam_peek(&machine->collision.beam, BLITREF_DMACON);
}

static void machine_wait(void *context)
{
    BlitrefMachine *machine = context;
    if (dma_enabled(dmacon_of(machine), BLITREF_BLTEN)) {
        machine->blitter_cycles += blitref_blitter_finish(&machine->blitter, &machine->ram);
    }
}

static uint16_t read_dmaconr(BlitrefMachine *machine)
{
    machine_wait(machine);
    return (uint16_t)(dmacon_of(machine) |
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

/* Cycle by cycle, since a blit that the copper starts can change what the next access reads. */
static void run_copper_with_blitter(BlitrefMachine *machine)
{
    BlitrefBeam *beam = &machine->collision.beam;
    while (beam->line < BLITREF_SHOWN_LINES) {
        const BlitrefAccess access = blitref_beam_tick(beam, &machine->ram, false);
        blitref_pixels_write(&machine->collision.pixels, &access);
        if (access.owner == BLITREF_OWNER_COPPER && access.reg != BLITREF_NO_WRITE) {
            blitref_blitter_write(&machine->blitter, access.reg,
                                  (uint16_t)(access.data >> BLITREF_FIRST_WORD));
            machine_wait(machine);
        }
    }
}

static void machine_frame(void *context)
{
    BlitrefMachine *machine = context;
    blitref_collision_begin_frame(&machine->collision);
    if (blitref_beam_peek(&machine->collision.beam, BLITREF_COPCON) & BLITREF_CDANG) {
        machine_wait(machine);
        run_copper_with_blitter(machine);
    }
    blitref_collision_run(&machine->collision, &machine->ram, BLITREF_SHOWN_LINES, 0);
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

void blitref_machine_reset_chipset(BlitrefMachine *machine, BlitrefRam ram, BlitrefChipset chipset)
{
    *machine = (BlitrefMachine){.ram = ram};
    blitref_blitter_reset(&machine->blitter, chipset != BLITREF_OCS);
    blitref_collision_reset_chipset(&machine->collision, chipset);
    machine_write(machine, BLITREF_DMACON, BLITREF_SETCLR | BLITREF_DMAEN | BLITREF_BLTEN);
}

void blitref_machine_reset(BlitrefMachine *machine, BlitrefRam ram, bool ecs)
{
    blitref_machine_reset_chipset(machine, ram, ecs ? BLITREF_ECS : BLITREF_OCS);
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
