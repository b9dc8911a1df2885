#include "stimulus/stimulus.h"

#include <string.h>

#include <blitref/beam.h>
#include <blitref/blitter.h>
#include <blitref/collision.h>

#include "scenario/host.h"
#include "scenario/registers.h"

enum {
    ROW_BYTES = 40,
    ROWS = 256,
    PLANE_BYTES = ROW_BYTES * ROWS,
    GRAPHICS = 0x10000,
    SCREEN = 0x30000,
    SPRITE_LISTS = 0x1000,
    SPRITE_LIST_BYTES = 0x800,
    REPEATS = 8,

    WAIT_CYCLES = 16,   /* that the bare device runs between two looks at BBUSY */
    CLOSING_CYCLES = 2, /* from the fall of BBUSY to the last write */
    ALL_FREE = 7,
};

typedef struct {
    uint32_t count;
    uint16_t bltcon0, bltcon1;
    uint16_t rows, words;
} Blits;

static const Blits mix[] = {
    {1, 0x0100, 0, ROWS, 20},                         /* clear a plane */
    {1, 0x49f0, 0, ROWS, 20},                         /* scroll one */
    {1, 0x09f0, BLITREF_EFE | BLITREF_DESC, 128, 20}, /* fill half of one */
    {32, 0x5fca, 0x5000, 32, 3},                      /* cookie-cut bobs */
    {32, 0x3aa0, 0, 16, 2},                           /* collision tests */
    {16, 0x0bca, BLITREF_SUD | BLITREF_LINE, 100, 2}, /* lines */
};

static void add_noise(Case *test, uint32_t address, uint32_t words, uint32_t draws)
{
    case_add(test, (Statement){.kind = STATEMENT_NOISE,
                               .memory = {address, words, {address | 1}, draws}});
}

static void add_blit(Case *test, const Blits *blit, uint32_t number)
{
    const bool line = blit->bltcon1 & BLITREF_LINE;
    const bool descending = !line && (blit->bltcon1 & BLITREF_DESC);
    const uint32_t offset = descending ? PLANE_BYTES - 2 : number * 5 * ROW_BYTES;
    const uint16_t modulo = line ? ROW_BYTES : (uint16_t)(ROW_BYTES - 2 * blit->words);
    case_write_long(test, BLITREF_BLTCON0, (uint32_t)blit->bltcon0 << 16 | blit->bltcon1);
    case_write_long(test, BLITREF_BLTAFWM, UINT32_MAX);
    if (line) {
        case_write_long(test, BLITREF_BLTBDAT, 0xffff8000);
        case_write_long(test, BLITREF_BLTBMOD,
                        (uint32_t)(4 * 60) << 16 | (uint16_t)(4 * (60 - 99)));
        case_write(test, BLITREF_BLTAPTL, 4 * 60 - 2 * 99);
    } else {
        case_write_long(test, BLITREF_BLTBMOD, 0);
        case_write_long(test, BLITREF_BLTAPTH, GRAPHICS + offset);
        case_write_long(test, BLITREF_BLTBPTH, GRAPHICS + PLANE_BYTES + offset);
    }
    case_write(test, BLITREF_BLTCMOD, modulo);
    case_write(test, BLITREF_BLTDMOD, modulo);
    case_write_long(test, BLITREF_BLTCPTH, SCREEN + offset);
    case_write_long(test, BLITREF_BLTDPTH, SCREEN + offset);
    case_write(test, BLITREF_BLTSIZE, blitref_bltsize(blit->rows, blit->words));
    case_add_scalar(test, STATEMENT_WAIT, 0);
}

void workloads_make_blits(Case *test)
{
    case_start(test, "blits", BLITREF_OCS);
    add_noise(test, GRAPHICS, PLANE_BYTES, 1);
    for (uint32_t repeat = 0; repeat < REPEATS; repeat++) {
        for (const Blits *blit = mix; blit < mix + G_N_ELEMENTS(mix); blit++) {
            for (uint32_t number = 0; number < blit->count; number++) {
                add_blit(test, blit, number);
            }
        }
    }
}

void workloads_make_frames(Case *test)
{
    case_start(test, "frames", BLITREF_OCS);
    add_noise(test, GRAPHICS, BLITREF_PLANES * PLANE_BYTES / 2, 1);
    for (uint32_t plane = 1; plane <= BLITREF_PLANES; plane++) {
        case_write_long(test, (uint16_t)BLITREF_BPLPTH(plane),
                        GRAPHICS + (plane - 1) * PLANE_BYTES);
    }
    for (uint32_t sprite = 0; sprite < BLITREF_SPRITES; sprite++) {
        const uint32_t list = SPRITE_LISTS + sprite * SPRITE_LIST_BYTES;
        const uint16_t from_top_to_bottom[] = {(uint16_t)(0x2c50 + 5 * sprite), 0x2c02};
        case_poke(test, list, from_top_to_bottom, G_N_ELEMENTS(from_top_to_bottom));
        add_noise(test, list + sizeof from_top_to_bottom, 2 * ROWS, 2);
        case_write_long(test, (uint16_t)BLITREF_SPRPTH(sprite), list);
    }
    case_write_long(test, BLITREF_DIWSTRT, 0x2c812cc1);
    case_write_long(test, BLITREF_DDFSTRT, 0x003800d0);
    case_write(test, BLITREF_BPLCON0, BLITREF_PLANES << BLITREF_PLANES_POSITION | BLITREF_DBLPF);
    case_write(test, BLITREF_CLXCON, 0xffff);
    case_write(test, BLITREF_DMACON, BLITREF_SETCLR | BLITREF_BPLEN | BLITREF_SPREN);
    for (uint32_t repeat = 0; repeat < REPEATS; repeat++) {
        case_add_scalar(test, STATEMENT_FRAME, 0);
    }
}

/* A host for the blits alone, with either a device or the model behind it. */
typedef struct {
    Host host;
    const BlitrefRam *ram;
    const DeviceType *type;
    Device *device;
    BlitrefBlitter model;
    BlitrefCollision display;
    uint64_t work; /* the device's cycles, or the model's words and frames */
} Unchecked;

static void ignore_statement(Host *host, uint32_t line)
{
    (void)host;
    (void)line;
}

static void poke(Host *host, uint32_t address, const uint16_t *words, uint32_t count)
{
    memcpy(blitref_ram_word(((Unchecked *)host)->ram, address), words, count * sizeof *words);
}

static void run_device(Unchecked *bare, const Cycle *cycles, Pins *pins, size_t count)
{
    const size_t done = bare->type->run(bare->device, cycles, pins, count);
    bare->work += done;
    bare->host.halted |= done < count;
}

static const Cycle free_cycle = {.slot_free = ALL_FREE, .flags = CYCLE_BLITTER | CYCLE_DMA_ON};

static void write_device(Host *host, uint16_t reg, uint16_t value)
{
    const Cycle cycles[WRITE_CYCLES] = {{.data = (uint64_t)value << BLITREF_FIRST_WORD,
                                         .reg = reg,
                                         .slot_free = ALL_FREE - 1,
                                         .flags = free_cycle.flags | CYCLE_WRITE},
                                        free_cycle};
    Pins pins[WRITE_CYCLES];
    run_device((Unchecked *)host, cycles, pins, WRITE_CYCLES);
}

static void wait_for_device(Host *host)
{
    Cycle cycles[WAIT_CYCLES];
    for (size_t i = 0; i < WAIT_CYCLES; i++) {
        cycles[i] = free_cycle;
    }
    Pins pins[WAIT_CYCLES];
    do {
        run_device((Unchecked *)host, cycles, pins, WAIT_CYCLES);
    } while (!host->halted && (pins[WAIT_CYCLES - 1 - CLOSING_CYCLES].flags & PIN_BUSY) != 0);
}

uint64_t workloads_play_bare(const Case *blits, const DeviceType *type, Device *device,
                             const BlitrefRam *ram)
{
    Unchecked bare = {
        .host = {.ram_bytes = ram->bytes,
                 .begin_statement = ignore_statement,
                 .write = write_device,
                 .wait = wait_for_device,
                 .poke = poke},
        .ram = ram,
        .type = type,
        .device = device,
    };
    const Cycle reset = {.slot_free = ALL_FREE, .flags = CYCLE_BLITTER | CYCLE_RESET};
    Pins pins[2];
    type->power_up(device, BLITREF_OCS, ram->words, ram->bytes, NULL);
    run_device(&bare, (const Cycle[]){reset, reset}, pins, G_N_ELEMENTS(pins));
    host_play(&bare.host, blits);
    return bare.work;
}

static void write_model(Host *host, uint16_t reg, uint16_t value)
{
    Unchecked *alone = (Unchecked *)host;
    if (blitref_is_blitter_register(reg, true)) {
        blitref_blitter_write(&alone->model, reg, value);
    } else {
        blitref_collision_write(&alone->display, reg, value);
    }
}

static void wait_for_model(Host *host)
{
    Unchecked *alone = (Unchecked *)host;
    const BlitrefBlitterRegs *regs = &alone->model.regs;
    alone->work += (uint64_t)regs->rows * (regs->bltcon1 & BLITREF_LINE ? 1 : regs->words);
    blitref_blitter_finish(&alone->model, alone->ram);
}

static void show_on_model(Host *host, uint32_t poll_interval)
{
    Unchecked *alone = (Unchecked *)host;
    (void)poll_interval;
    blitref_collision_frame(&alone->display, alone->ram);
    alone->work += blitref_collision_read(&alone->display) != BLITREF_CLXDAT_EMPTY;
}

uint64_t workloads_play_model(const Case *test, const BlitrefRam *ram)
{
    Unchecked alone = {
        .host = {.ram_bytes = ram->bytes,
                 .begin_statement = ignore_statement,
                 .write = write_model,
                 .wait = wait_for_model,
                 .frame = show_on_model,
                 .poke = poke},
        .ram = ram,
    };
    blitref_blitter_reset(&alone.model, false);
    blitref_collision_reset(&alone.display);
    blitref_collision_write(&alone.display, BLITREF_DMACON, BLITREF_SETCLR | BLITREF_DMAEN);
    host_play(&alone.host, test);
    return alone.work;
}
