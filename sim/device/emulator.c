/* An emulator behind the pins of a device.
 *
 * An untimed one has no pins, so they are made up. Its whole blit takes the first slot:
 *
 *   cycle   | size write | taken | slot            | next
 *   call    | write      |       | finish and zero |
 *   BBUSY   |            |   1   |   1             |
 *   irq     |            |       |                 |  1
 */
#include <dlfcn.h>

#include <blitref/emulator.h>
#include <blitref/register_map.h>

#include "device/load.h"
#include "scenario/registers.h"
#include "util/watchdog.h"

enum {
    FIRST_WORD = 48, /* its place in Cycle.data */
    SLOWEST_WORDS_A_SECOND = 100000,
    SWAP_BLOCK_WORDS = 64,
};

typedef struct {
    DeviceType type;
    bool big_endian;
    __typeof__(blitsim_create) *create;
    __typeof__(blitsim_destroy) *destroy;
    __typeof__(blitsim_write) *write;
    __typeof__(blitsim_write_wide) *write_wide;
    __typeof__(blitsim_finish) *finish;
    __typeof__(blitsim_zero) *zero;
    __typeof__(blitsim_cycle) *cycle;
    __typeof__(blitsim_beam) *beam;
    __typeof__(blitsim_read_clxdat) *read_clxdat;
} Calls;

struct Device {
    const Calls *calls;
    void *chips; /* the emulator's own; NULL in reset */
    const char *stop_reason;

    int chipset;
    uint16_t *ram;
    uint32_t ram_bytes;
    bool ram_is_swapped; /* only within run() */

    uint32_t rows, words;              /* of the latest size */
    bool blit_waits, blit_ended, zero; /* untimed only */
    struct {
        unsigned line, cycle, count;
    } unshown; /* cycles of the beam, gathered into one call */
    uint16_t clxdat;
};

/* The blitter */

/* The testbench keeps words in host order. Blocks of a fixed length let the compiler use vectors.
 */
static void set_byte_order(Device *device, bool for_emulator)
{
    const bool swapped = for_emulator && device->calls->big_endian;
    if (device->ram_is_swapped != swapped) {
        device->ram_is_swapped = swapped;
        const uint16_t *end = device->ram + device->ram_bytes / 2;
        for (uint16_t *block = device->ram; block < end; block += SWAP_BLOCK_WORDS) {
            for (int i = 0; i < SWAP_BLOCK_WORDS; i++) {
                block[i] = GUINT16_TO_BE(block[i]);
            }
        }
    }
}

/* Comes before each call in which a whole blit may be made. The largest has 67 million words. */
static void prepare_for_blit(Device *device)
{
    set_byte_order(device, true);
    watchdog_allow(WATCHDOG_SECONDS + (int)(device->rows * device->words / SLOWEST_WORDS_A_SECOND));
}

static bool is_slot(const Cycle *cycle)
{
    return (cycle->slot_free & 1) && (cycle->flags & CYCLE_DMA_ON);
}

static uint8_t status_pins(bool busy, bool zero, bool irq)
{
    return (uint8_t)((busy ? PIN_BUSY : 0) | (zero ? PIN_ZERO : 0) | (irq ? PIN_IRQ : 0));
}

static Pins untimed_cycle(Device *device, const Cycle *cycle)
{
    const Pins pins = {.flags = status_pins(device->blit_waits, device->zero, device->blit_ended)};
    device->blit_ended = device->blit_waits && is_slot(cycle);
    if (device->blit_ended) {
        device->blit_waits = false;
        prepare_for_blit(device);
        device->calls->finish(device->chips);
        device->zero = device->calls->zero(device->chips) != 0;
    }
    return pins;
}

static Pins timed_cycle(Device *device, const Cycle *cycle)
{
    BlitsimCycle did = {0};
    set_byte_order(device, true);
    device->calls->cycle(device->chips, is_slot(cycle), &did);
    const uint8_t status = status_pins(did.busy != 0, did.zero != 0, did.interrupt != 0);
    if (!did.accessed) {
        return (Pins){.flags = status};
    }
    if (!is_slot(cycle)) {
        device->stop_reason = "blitsim_cycle made an access in a cycle that is not free";
    } else if (did.channel < 0 || did.channel > PIN_CHANNEL) {
        device->stop_reason = "blitsim_cycle gave a channel other than 0 to 3";
    }
    const int access = PIN_ACCESS | (did.channel == PIN_CHANNEL ? PIN_STORE : 0);
    return (Pins){.address = did.address & (device->ram_bytes - 2),
                  .data = did.data,
                  .flags = (uint8_t)(status | access | (did.channel & PIN_CHANNEL))};
}

/* The collision unit */

static void show_pixels(Device *device)
{
    if (device->unshown.count > 0) {
        device->calls->beam(device->chips, device->unshown.line, device->unshown.cycle,
                            device->unshown.count);
        device->unshown.count = 0;
    }
}

static void move_beam(Device *device, const Cycle *cycle)
{
    if (cycle->beam_line != device->unshown.line ||
        cycle->beam_cycle != device->unshown.cycle + device->unshown.count) {
        show_pixels(device);
    }
    if (device->unshown.count++ == 0) {
        device->unshown.line = cycle->beam_line;
        device->unshown.cycle = cycle->beam_cycle;
    }
}

static void read_clxdat(Device *device)
{
    show_pixels(device);
    device->clxdat = device->calls->read_clxdat(device->chips);
}

/* Whole cycles */

static bool holds_pixels(uint16_t reg)
{
    const bool is_sprites = reg >= BLITREF_SPRPOS(0) && reg < BLITREF_SPRPOS(BLITREF_SPRITES);
    return (reg >= BLITREF_BPLDAT(1) && reg <= BLITREF_BPLDAT(BLITREF_AGA_PLANES)) ||
           (is_sprites && reg % 8 >= BLITREF_SPRDATA(0) % 8);
}

static void write_register(Device *device, const Cycle *cycle)
{
    const Calls *calls = device->calls;
    const uint16_t reg = cycle->reg, word = (uint16_t)(cycle->data >> FIRST_WORD);
    if (blitref_is_blitter_register(reg, true) && !(cycle->flags & CYCLE_BLITTER)) {
        return;
    }
    show_pixels(device);
    if (reg == BLITREF_BLTSIZE || reg == BLITREF_BLTSIZV) {
        device->rows = blitref_size_rows(reg, word);
    }
    if (blitref_starts_blit(reg, device->chipset != BLITREF_OCS)) {
        device->words = blitref_size_words(reg, word);
        device->blit_waits = true;
        prepare_for_blit(device);
    }
    if (device->chipset == BLITREF_AGA && calls->write_wide != NULL && holds_pixels(reg)) {
        calls->write_wide(device->chips, reg, cycle->data);
    } else {
        calls->write(device->chips, reg, word);
    }
}

/* A read cannot split a cycle's pixels, so it comes before all of them or after, as in the model.
 */
static void run_cycle(Device *device, const Cycle *cycle, Pins *pins)
{
    const DeviceType *type = &device->calls->type;
    const uint8_t flags = cycle->flags;
    const bool collides = type->units & UNIT_COLLISION;
    const bool reads = collides && (flags & CYCLE_READ_CLXDAT);
    const bool reads_first = reads && (flags & CYCLE_BEAM) && cycle->read_pixel == 0;
    if (flags & CYCLE_BLITTER) {
        *pins = !(type->units & UNIT_BLITTER)  ? (Pins){0}
                : device->calls->cycle != NULL ? timed_cycle(device, cycle)
                                               : untimed_cycle(device, cycle);
    }
    if (reads_first) {
        read_clxdat(device);
    }
    if (collides && (flags & CYCLE_BEAM)) {
        move_beam(device, cycle);
    }
    if (flags & CYCLE_WRITE) {
        write_register(device, cycle);
    }
    if (reads && !reads_first) {
        read_clxdat(device);
    }
}

static void switch_off(Device *device)
{
    if (device->chips != NULL) {
        device->calls->destroy(device->chips);
    }
    *device = (Device){.calls = device->calls,
                       .chipset = device->chipset,
                       .ram = device->ram,
                       .ram_bytes = device->ram_bytes,
                       .ram_is_swapped = device->ram_is_swapped,
                       .rows = BLITREF_ECS_MAX_ROWS};
}

static bool switch_on(Device *device)
{
    const Calls *calls = device->calls;
    device->chips = calls->create(device->ram, device->ram_bytes, device->chipset);
    if (device->chips == NULL) {
        device->stop_reason = "blitsim_create returned NULL";
    } else if (calls->cycle == NULL && calls->zero != NULL) {
        device->zero = calls->zero(device->chips) != 0;
    }
    return device->chips != NULL;
}

static size_t run(Device *device, const Cycle *cycles, Pins *pins, size_t count)
{
    size_t done = 0;
    while (done < count && device->stop_reason == NULL) {
        if (cycles[done].flags & CYCLE_RESET) {
            switch_off(device);
            pins[done] = (Pins){0};
        } else if (device->chips != NULL || switch_on(device)) {
            run_cycle(device, &cycles[done], &pins[done]);
        }
        done += device->stop_reason == NULL;
    }
    set_byte_order(device, false);
    return done;
}

/* The DeviceType */

static Device *create(const DeviceType *type)
{
    return g_memdup2(&(Device){.calls = (const Calls *)type}, sizeof(Device));
}

static void destroy(Device *device)
{
    switch_off(device);
    g_free(device);
}

static void power_up(Device *device, int chipset, uint16_t *ram, uint32_t ram_bytes,
                     const char *waves)
{
    (void)waves;
    switch_off(device);
    device->chipset = chipset;
    device->ram = ram;
    device->ram_bytes = ram_bytes;
}

static const char *stop_reason(const Device *device)
{
    return device->stop_reason;
}

static uint16_t clxdat_read(const Device *device)
{
    return device->clxdat;
}

/* An emulator cannot be asked without clearing CLXDAT. */
static uint16_t clxdat_peek(Device *device)
{
    (void)device;
    return 0;
}

static const char *find_missing_call(const Calls *calls)
{
    const bool collides = calls->beam || calls->read_clxdat || calls->write_wide;
    const bool untimed = !calls->cycle && (calls->finish || calls->zero || !collides);
    return !calls->create                    ? "blitsim_create"
           : !calls->destroy                 ? "blitsim_destroy"
           : !calls->write                   ? "blitsim_write"
           : untimed && !calls->finish       ? "blitsim_finish"
           : untimed && !calls->zero         ? "blitsim_zero"
           : collides && !calls->beam        ? "blitsim_beam"
           : collides && !calls->read_clxdat ? "blitsim_read_clxdat"
                                             : NULL;
}

const DeviceType *emulator_adopt(void *library, const char **missing)
{
    static GSList *adopted; /* they last as long as their libraries */
#define FIND(call) .call = (__typeof__(blitsim_##call) *)dlsym(library, "blitsim_" #call)
    Calls calls = {FIND(create), FIND(destroy), FIND(write), FIND(write_wide), FIND(finish),
                   FIND(zero),   FIND(cycle),   FIND(beam),  FIND(read_clxdat)};
#undef FIND
    *missing = find_missing_call(&calls);
    if (*missing != NULL) {
        return NULL;
    }
    const unsigned *exported = dlsym(library, "blitsim_options");
    const unsigned options = exported != NULL ? *exported : 0;
    calls.big_endian = options & BLITSIM_BIG_ENDIAN;
    const bool untimed = calls.cycle == NULL && calls.finish != NULL;
    const uint8_t units = (uint8_t)((untimed || calls.cycle != NULL ? UNIT_BLITTER : 0) |
                                    (calls.beam != NULL ? UNIT_COLLISION : 0));
    calls.type = (DeviceType){
        .version = DEVICE_VERSION,
        .units = units,
        .users_units = units,
        .finest_level = untimed ? LEVEL_RESULTS : LEVEL_CYCLES,
        .emulator = true,
        .no_channels = options & BLITSIM_NO_CHANNELS,
        .takes_aga = calls.beam == NULL || calls.write_wide != NULL,
        .create = create,
        .destroy = destroy,
        .power_up = power_up,
        .run = run,
        .stop_reason = stop_reason,
        .clxdat_read = clxdat_read,
        .clxdat_peek = clxdat_peek,
    };
    adopted = g_slist_prepend(adopted, g_memdup2(&calls, sizeof calls));
    return adopted->data;
}
