/* The timed example, with the fault that the environment variable FAULT names. */
#include <signal.h>
#include <string.h>

#include <blitref/emulator.h>

static __typeof__(blitsim_create) sound_create;
static __typeof__(blitsim_cycle) sound_cycle;
static __typeof__(blitsim_write_wide) sound_write_wide;

#define blitsim_create     sound_create
#define blitsim_cycle      sound_cycle
#define blitsim_write_wide sound_write_wide
#include "examples/emulators/timed.c" // NOLINT(bugprone-suspicious-include)
#undef blitsim_create
#undef blitsim_cycle
#undef blitsim_write_wide

static const char *fault;

static bool has(const char *name)
{
    return fault != NULL && strcmp(fault, name) == 0;
}

void *blitsim_create(uint16_t *ram, uint32_t ram_bytes, int chipset)
{
    fault = getenv("FAULT");
    return has("no_memory") ? NULL : sound_create(ram, ram_bytes, chipset);
}

void blitsim_cycle(void *instance, int is_free, BlitsimCycle *cycle)
{
    Chips *chips = instance;
    sound_cycle(instance, is_free || has("takes_the_bus"), cycle);
    if (cycle->accessed && cycle->data == 0xdead && has("crashes")) {
        raise(SIGSEGV);
    }
    if (cycle->interrupt && has("stray_store")) {
        chips->ram.words[0x31234] ^= 1;
    }
    cycle->busy &= has("early_busy") && chips->blitter.start != 0 ? 0 : ~0;
}

void blitsim_write_wide(void *instance, uint16_t reg, uint64_t words)
{
    sound_write_wide(instance, reg, has("narrow_fetch") ? words >> 48 << 48 : words);
}
