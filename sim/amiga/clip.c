/* Cuts a scenario out of a run. A whole run is far too long to save, at a megabyte or more a frame,
 * so a clip has only the unit that failed, from shortly before the failure.
 *
 * The program is run twice. The first run finds the line with which the clip can begin. The second
 * writes the state at that line as statements, and then the cycles that follow. */
#include "amiga/machine.h"

#include <string.h>

#include "scenario/registers.h"
#include "util/watchdog.h"

enum {
    MAX_DISPLAY_FRAMES = 4,
    POKE_WORDS = 256,
};

typedef struct {
    Host host;
    const Chips *chips;
    bool of_display;    /* or of the blitter */
    uint32_t last_step; /* a step is a frame */
    uint32_t step;
    uint64_t line;       /* counts the lines that the host gets */
    uint64_t first_line; /* of the clip */
    Case *test;          /* NULL in the first run */

    /* The display's registers that have been written, the latest last. The order decides, for one,
     * whether a sprite is armed. */
    GArray *written; /* of RawCycle */
} Clip;

static bool is_blitters(uint16_t reg)
{
    return blitref_is_blitter_register(reg, true) || reg == BLITREF_DMACON;
}

static void begin_statement(Host *host, uint32_t line)
{
    (void)line;
    Clip *clip = (Clip *)host;
    watchdog_feed();
    host->halted = ++clip->step > clip->last_step;
    /* It is time to give up on the last read of CLXDAT. */
    if (!clip->test && clip->of_display && clip->step + MAX_DISPLAY_FRAMES == clip->last_step) {
        clip->first_line = clip->line;
    }
}

/* A clip of the blitter begins while that is idle, with a whole frame to spare. One of the display
 * begins with the read that last cleared CLXDAT. */
static void find_first_line(Clip *clip, const RawCycle *cycles, size_t count)
{
    if (!clip->of_display && clip->step + 1 < clip->last_step &&
        blitref_blitter_idle(&clip->chips->golden.blitter)) {
        clip->first_line = clip->line + 1;
    }
    for (size_t i = 0; clip->of_display && clip->step < clip->last_step && i < count; i++) {
        if ((cycles[i].flags & RAW_READ) && cycles[i].reg == BLITREF_CLXDAT) {
            clip->first_line = clip->line;
        }
    }
}

static void add_memory(Case *test, const BlitrefRam *ram)
{
    static const uint16_t zeros[POKE_WORDS];
    for (uint32_t address = 0; address < ram->bytes; address += sizeof zeros) {
        const uint16_t *words = blitref_ram_word(ram, address);
        if (memcmp(words, zeros, sizeof zeros) != 0) {
            case_poke(test, address, words, POKE_WORDS);
        }
    }
}

/* The values are the model's, since blits move the pointers, and a line changes BLTCON0 and 1. */
static void add_blitter(const Clip *clip)
{
    const BlitrefChips *golden = &clip->chips->golden;
    BlitrefWrite writes[BLITREF_MAX_STATE_WRITES];
    const size_t count = blitref_blitter_state_writes(&golden->blitter, writes);
    add_memory(clip->test, &golden->ram);
    for (size_t i = 0; i < count; i++) {
        case_write(clip->test, writes[i].reg, writes[i].value);
    }
    if ((golden->dmacon & BLITTER_DMA) != BLITTER_DMA) {
        case_write(clip->test, BLITREF_DMACON, BLITTER_DMA & ~golden->dmacon);
    }
}

static void remember_write(Clip *clip, const RawCycle *cycle)
{
    for (guint i = clip->written->len; i-- > 0;) {
        if (g_array_index(clip->written, RawCycle, i).reg == cycle->reg) {
            g_array_remove_index(clip->written, i);
            break;
        }
    }
    const RawCycle write = {.data = cycle->data, .reg = cycle->reg, .flags = RAW_WRITE | RAW_TAKEN};
    g_array_append_val(clip->written, write);
}

/* Leaves out what concerns the other unit. The display's data comes with its writes, so it needs no
 * memory. */
static void add_cycle(const Clip *clip, RawCycle cycle)
{
    const bool is_write = cycle.flags & RAW_WRITE, is_read = cycle.flags & RAW_READ;
    const bool displays =
        is_write ? !is_blitters(cycle.reg) : is_read && cycle.reg == BLITREF_CLXDAT;
    if (clip->of_display) {
        cycle.flags &= displays ? RAW_BEAM | RAW_ACCESS | RAW_TAKEN : RAW_BEAM;
    } else {
        cycle.flags &= displays ? RAW_TAKEN : RAW_TAKEN | RAW_ACCESS;
    }
    cycle.line = 0;
    if (cycle.flags != 0 || !clip->of_display) {
        case_add_cycles(clip->test, &cycle, 1);
    }
}

static void take_line(Host *host, const RawCycle *cycles, size_t count)
{
    Clip *clip = (Clip *)host;
    if (!clip->test) {
        find_first_line(clip, cycles, count);
    }
    for (size_t i = 0; clip->test && i < count; i++) {
        const RawCycle *cycle = &cycles[i];
        if (clip->line >= clip->first_line) {
            add_cycle(clip, *cycle);
        } else if (clip->of_display && (cycle->flags & RAW_WRITE) &&
                   blitref_shapes_pixels(cycle->reg)) {
            remember_write(clip, cycle);
        }
    }
    if (++clip->line == clip->first_line && clip->test) {
        if (!clip->of_display) {
            add_blitter(clip);
        }
        case_add_cycles(clip->test, (const RawCycle *)clip->written->data, clip->written->len);
    }
}

static void take_program(Host *host, uint32_t address, const uint16_t *words, uint32_t count)
{
    (void)address, (void)words, (void)count;
    const Clip *clip = (const Clip *)host;
    if (clip->test && clip->first_line == 0 && !clip->of_display) {
        add_memory(clip->test, &clip->chips->ram);
    }
}

static void run(Clip *clip, const MachineSetup *setup)
{
    clip->host =
        (Host){.begin_statement = begin_statement, .cycles = take_line, .poke = take_program};
    clip->line = clip->step = 0;
    Machine *machine = machine_create(setup, &clip->host, NULL, NULL);
    clip->chips = machine_chips(machine);
    machine_run(machine);
    machine_destroy(machine);
}

void clip_record(const MachineSetup *setup, const Failure *failure, Case *test)
{
    g_autoptr(GArray) written = g_array_new(false, false, sizeof(RawCycle));
    Clip clip = {
        .of_display = failure->kind == FAILURE_CLXDAT ||
                      failure->place.features == SET_OF(FEATURE_COLLISIONS),
        .last_step = failure->kind == FAILURE_CLXDAT ? failure->origin.step : failure->place.step,
        .written = written,
    };
    run(&clip, setup);
    clip.test = test;
    run(&clip, setup);
}
