#include "speed/unchecked.h"

#include <blitref/blitter.h>

#include "util/noise.h"
#include "dut/device.h"

enum {
    CLOSING_CYCLES = 2, /* from the fall of BBUSY to the last write */
    ALL_FREE = 7,
};

typedef struct {
    const DeviceApi *api;
    DeviceInstance *device;
    const BlitrefRam *ram;
    uint16_t read_data;
    uint64_t cycles;
} Bare;

typedef struct {
    BlitrefBlitter blitter;
    const BlitrefRam *ram;
    uint64_t words;
} Model;

/* One of the two. */
typedef struct {
    void *chip;
    void (*write)(void *chip, uint16_t reg, uint16_t value);
    void (*wait)(void *chip);
} Blitter;

static void store_noise(const BlitrefRam *ram, const Statement *statement)
{
    uint32_t state = statement->memory.value;
    for (uint32_t i = 0; i < statement->memory.count; i++) {
        *blitref_ram_word(ram, statement->memory.address + 2 * i) =
            noise_word(&state, statement->memory.draws);
    }
}

static void play(const Blitter *blitter, const Case *test, const BlitrefRam *ram)
{
    for (const Statement *statement = test->statements; statement < test->statements + test->count;
         statement++) {
        if (statement->kind == STATEMENT_NOISE) {
            store_noise(ram, statement);
        } else if (statement->kind == STATEMENT_WRITE) {
            WordWrite writes[2];
            const size_t count = statement_word_writes(statement, writes);
            for (size_t i = 0; i < count; i++) {
                blitter->write(blitter->chip, writes[i].reg, writes[i].value);
            }
        } else {
            blitter->wait(blitter->chip);
        }
    }
}

/* Returns BBUSY. */
static inline bool run_slot(Bare *bare, uint32_t access, uint32_t free)
{
    const DevicePins pins =
        bare->api->slot(bare->device, access | free << DEVICE_FREE_POSITION, bare->read_data);
    if ((pins.flags & DEVICE_REQUEST) && (free & 1)) {
        uint16_t *word = blitref_ram_word(bare->ram, pins.address);
        if (pins.flags & DEVICE_STORE) {
            *word = pins.data;
        }
        bare->read_data = *word;
    }
    bare->cycles++;
    return pins.flags & DEVICE_BUSY;
}

static void write_rtl(void *bare, uint16_t reg, uint16_t value)
{
    run_slot(bare, device_access(DEVICE_WRITE, reg, value), ALL_FREE - 1);
    run_slot(bare, 0, ALL_FREE);
}

static void wait_for_rtl(void *bare)
{
    for (uint32_t quiet = 0; quiet <= CLOSING_CYCLES;) {
        quiet = run_slot(bare, 0, ALL_FREE) ? 0 : quiet + 1;
    }
}

uint64_t unchecked_play_rtl(const DeviceApi *api, DeviceInstance *device, const Case *test,
                            const BlitrefRam *ram)
{
    Bare bare = {.api = api, .device = device, .ram = ram};
    api->power_up(device, false, NULL);
    run_slot(&bare, DEVICE_RESET, ALL_FREE);
    run_slot(&bare, DEVICE_RESET, ALL_FREE);
    write_rtl(&bare, BLITREF_DMACON, BLITREF_SETCLR | BLITREF_DMAEN | BLITREF_BLTEN);
    play(&(Blitter){&bare, write_rtl, wait_for_rtl}, test, ram);
    return bare.cycles;
}

static void write_model(void *context, uint16_t reg, uint16_t value)
{
    Model *model = context;
    blitref_blitter_write(&model->blitter, reg, value);
}

static void wait_for_model(void *context)
{
    Model *model = context;
    const BlitrefBlitterRegs *regs = &model->blitter.regs;
    model->words += regs->rows * (regs->bltcon1 & BLITREF_LINE ? 1 : regs->words);
    blitref_blitter_finish(&model->blitter, model->ram);
}

uint64_t unchecked_play_model(const Case *test, const BlitrefRam *ram)
{
    Model model = {.ram = ram};
    blitref_blitter_reset(&model.blitter, false);
    play(&(Blitter){&model, write_model, wait_for_model}, test, ram);
    return model.words;
}
