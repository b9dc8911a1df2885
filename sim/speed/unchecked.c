#include "speed/unchecked.h"

#include <blitref/blitter.h>

#include "base/noise.h"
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

static void store_noise(const BlitrefRam *ram, const Statement *statement)
{
    uint32_t state = statement->memory.value;
    for (uint32_t i = 0; i < statement->memory.count; i++) {
        *blitref_ram_word(ram, statement->memory.address + 2 * i) =
            noise_word(&state, statement->memory.draws);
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

static void write_register(Bare *bare, uint16_t reg, uint16_t value)
{
    run_slot(bare, device_access(DEVICE_WRITE, reg, value), ALL_FREE - 1);
    run_slot(bare, 0, ALL_FREE);
}

uint64_t unchecked_play_rtl(const DeviceApi *api, DeviceInstance *device, const Case *test,
                            const BlitrefRam *ram)
{
    Bare bare = {.api = api, .device = device, .ram = ram};
    api->power_up(device, false, NULL);
    run_slot(&bare, DEVICE_RESET, ALL_FREE);
    run_slot(&bare, DEVICE_RESET, ALL_FREE);
    write_register(&bare, BLITREF_DMACON, BLITREF_SETCLR | BLITREF_DMAEN | BLITREF_BLTEN);
    for (const Statement *statement = test->statements; statement < test->statements + test->count;
         statement++) {
        if (statement->kind == STATEMENT_NOISE) {
            store_noise(ram, statement);
        } else if (statement->kind == STATEMENT_WRITE) {
            uint16_t reg = statement->write.reg;
            if (statement->write.is_long) {
                write_register(&bare, reg, (uint16_t)(statement->write.value >> 16));
                reg += 2;
            }
            write_register(&bare, reg, (uint16_t)statement->write.value);
        } else {
            for (uint32_t quiet = 0; quiet <= CLOSING_CYCLES;) {
                quiet = run_slot(&bare, 0, ALL_FREE) ? 0 : quiet + 1;
            }
        }
    }
    return bare.cycles;
}

uint64_t unchecked_play_model(const Case *test, const BlitrefRam *ram)
{
    BlitrefBlitter blitter;
    uint64_t words = 0;
    blitref_blitter_reset(&blitter, false);
    for (const Statement *statement = test->statements; statement < test->statements + test->count;
         statement++) {
        if (statement->kind == STATEMENT_NOISE) {
            store_noise(ram, statement);
        } else if (statement->kind == STATEMENT_WRITE) {
            uint16_t reg = statement->write.reg;
            if (statement->write.is_long) {
                blitref_blitter_write(&blitter, reg, (uint16_t)(statement->write.value >> 16));
                reg += 2;
            }
            blitref_blitter_write(&blitter, reg, (uint16_t)statement->write.value);
        } else {
            words +=
                blitter.regs.rows * (blitter.regs.bltcon1 & BLITREF_LINE ? 1 : blitter.regs.words);
            blitref_blitter_finish(&blitter, ram);
        }
    }
    return words;
}
