#include "amiga/system.h"

#include <string.h>

#include "amiga/system_calls.h"
#include "amiga/words.h"
#include "scenario/registers.h"
#include "util/strings.h"

/* Slow RAM, from the top: the libraries, a page of odds and ends, the stacks, and free memory. */
enum {
    HANDLERS = SYSTEM_EXIT + 0x10, /* 16 bytes for each level of interrupt */
    TASK = SYSTEM_EXIT - 0x100,
    STACK_BYTES = 32 << 10,
    FREE_SLOW_END = TASK - 2 * STACK_BYTES,
    FREE_CHIP_START = 0x400,
};

/* The end of the vectors' page in chip RAM. */
enum {
    EMPTY_SPRITE = 0x3e0,
    FIRST_COPPER_LIST = 0x3f4, /* which jumps to the second */
    SECOND_COPPER_LIST = 0x3fc,
};

/* Fields of AmigaOS's structures, and its flags. */
enum {
    NODE_NEXT = 0,
    LIB_VERSION = 20,
    EXEC_CHECK_BASE = 38,
    EXEC_CHIP_END = 62,
    EXEC_SLOW_END = 78,
    EXEC_BLIT_INTERRUPT_DATA = 156,
    EXEC_THIS_TASK = 276,
    EXEC_DISABLE_COUNT = 294,    /* a byte, from -1; Forbid's count follows it */
    EXEC_VBLANK_FREQUENCY = 530, /* a byte; that of the mains follows it */
    GRAPHICS_COPINIT = 38,
    GRAPHICS_LOFLIST = 50,
    GRAPHICS_DISPLAY_FLAGS = 206,
    PROCESS_CLI = 172,
    DISPLAY_IS_PAL = 0x4,
    MEMF_FAST = 0x4,
    MEMF_CLEAR = 0x10000,
};

enum {
    KICKSTART_1_3 = 34,
    PAL_FREQUENCY = 50,
    WINDOW_START = 0x2c81,
    RTS = 0x4e75,
    RTE = 0x4e73,
    MOVE_WORD_TO_ADDRESS = 0x33fc,
    BLOCK_ALIGNMENT = 8,
    MAX_BLOCKS = 4096,
    MAX_LIBRARY_NAME_BYTES = 40,
    WAIT_CLOCKS = 40,
};

static uint32_t base_of(unsigned library)
{
    return LIBRARIES + library * LIBRARY_BYTES + LIBRARY_BYTES / 2;
}

/* These take time, as the CPU's own accesses do. */

static uint16_t load(const System *system, uint32_t address, M68kSize size)
{
    M68k *cpu = system->cpu;
    const uint16_t value = cpu->bus.read(cpu->bus.context, address & M68K_ADDRESS_MASK, size);
    cpu->clock += M68K_ACCESS_CLOCKS;
    return value;
}

static void store(const System *system, uint32_t address, M68kSize size, uint32_t value)
{
    M68k *cpu = system->cpu;
    cpu->bus.write(cpu->bus.context, address & M68K_ADDRESS_MASK, size, (uint16_t)value);
    cpu->clock += M68K_ACCESS_CLOCKS;
}

/* Memory. */

static void reserve(System *system, guint index, uint32_t start, uint32_t end)
{
    g_array_insert_vals(system->blocks, index, &(Block){start, end}, 1);
}

/* The first free place of that size from `lowest` to `highest`, or 0. */
static uint32_t allocate(System *system, uint32_t bytes, uint32_t lowest, uint32_t highest)
{
    const GArray *blocks = system->blocks;
    for (guint i = 1; i < blocks->len && blocks->len < MAX_BLOCKS && bytes > 0; i++) {
        const uint32_t after = g_array_index(blocks, Block, i - 1).end;
        const uint32_t start =
            MAX((after + BLOCK_ALIGNMENT - 1) & -(uint32_t)BLOCK_ALIGNMENT, lowest);
        if (start <= highest && (uint64_t)start + bytes <= g_array_index(blocks, Block, i).start) {
            reserve(system, i, start, start + bytes);
            return start;
        }
    }
    return 0;
}

/* The calls. */

static CallResult alloc_mem(System *system)
{
    uint32_t *d = system->cpu->d;
    const uint32_t bytes = d[0], flags = d[1];
    d[0] = allocate(system, bytes, flags & MEMF_FAST ? SLOW_RAM : 0,
                    flags & MEMF_CHIP ? SLOW_RAM - 1 : LIBRARIES);
    if (d[0] && !(flags & (MEMF_CHIP | MEMF_FAST))) {
        g_array_append_vals(system->any_memory, &(Block){d[0], d[0] + bytes}, 1);
    }
    for (uint32_t i = 0; d[0] && (flags & MEMF_CLEAR) && i < bytes; i += M68K_WORD) {
        store(system, d[0] + i, M68K_WORD, 0);
    }
    return CALL_DONE;
}

static CallResult alloc_abs(System *system)
{
    M68k *cpu = system->cpu;
    const uint32_t start = cpu->a[1] & -(uint32_t)BLOCK_ALIGNMENT;
    cpu->d[0] = allocate(system, cpu->d[0] + (cpu->a[1] - start), start, start);
    return CALL_DONE;
}

static void release(GArray *blocks, uint32_t start)
{
    for (guint i = 0; i < blocks->len; i++) {
        const Block *block = &g_array_index(blocks, Block, i);
        const bool is_systems =
            block->start == 0 || block->end == SLOW_RAM || block->end == SLOW_RAM + SLOW_RAM_BYTES;
        if (block->start == start && !is_systems) {
            g_array_remove_index(blocks, i);
            break;
        }
    }
}

static CallResult free_mem(System *system)
{
    release(system->blocks, system->cpu->a[1]);
    release(system->any_memory, system->cpu->a[1]);
    return CALL_DONE;
}

static CallResult copy_mem(System *system)
{
    const M68k *cpu = system->cpu;
    for (uint32_t i = 0; i < cpu->d[0] && !system->chips->over; i++) {
        store(system, cpu->a[1] + i, M68K_BYTE, load(system, cpu->a[0] + i, M68K_BYTE));
    }
    return CALL_DONE;
}

static char *load_name(const System *system, uint32_t address)
{
    char *name = g_malloc0(MAX_LIBRARY_NAME_BYTES + 1);
    for (uint32_t i = 0; i < MAX_LIBRARY_NAME_BYTES && (i == 0 || name[i - 1]); i++) {
        name[i] = (char)load(system, address + i, M68K_BYTE);
    }
    return name;
}

/* Start-up code opens input.device only to keep the system from the keys, and can do without. */
static CallResult open_device(System *system)
{
    g_autofree char *name = load_name(system, system->cpu->a[0]);
    system->cpu->d[0] = UINT32_MAX;
    return g_str_equal(name, "input.device") ? CALL_DONE : CALL_UNKNOWN;
}

/* Any library opens, so that a program fails at the call that is missing, and not in silence. */
static CallResult open_library(System *system)
{
    g_autofree char *name = load_name(system, system->cpu->a[1]);
    guint index = system->libraries->len;
    if (!g_ptr_array_find_with_equal_func(system->libraries, name, g_str_equal, &index) &&
        index < MAX_LIBRARIES) {
        g_ptr_array_add(system->libraries, g_strdup(name));
    }
    system->cpu->d[0] = index < MAX_LIBRARIES ? base_of(index) : 0;
    return CALL_DONE;
}

/* The code at A5 ends with RTE, so the caller's return address becomes an exception's frame. */
static CallResult supervisor(System *system)
{
    M68k *cpu = system->cpu;
    const uint16_t high = load(system, cpu->a[7], M68K_WORD);
    const uint16_t low = load(system, cpu->a[7] + 2, M68K_WORD);
    const uint16_t frame[] = {m68k_sr(cpu), high, low};
    cpu->a[7] += M68K_LONG;
    m68k_set_sr(cpu, frame[0] | M68K_SR_SUPERVISOR);
    cpu->a[7] -= (uint32_t)sizeof frame;
    for (uint32_t i = 0; i < G_N_ELEMENTS(frame); i++) {
        store(system, cpu->a[7] + M68K_WORD * i, M68K_WORD, frame[i]);
    }
    m68k_jump(cpu, cpu->a[5]);
    return CALL_DONE;
}

static int8_t count_disables(const System *system, int change)
{
    const uint32_t address = base_of(EXEC) + EXEC_DISABLE_COUNT;
    const uint8_t count = (uint8_t)(load(system, address, M68K_BYTE) + change);
    store(system, address, M68K_BYTE, count);
    return (int8_t)count;
}

static CallResult disable(System *system)
{
    store(system, REGISTER_BASE + INTENA, M68K_WORD, INTENA_MASTER);
    count_disables(system, 1);
    return CALL_DONE;
}

static CallResult enable(System *system)
{
    if (count_disables(system, -1) < 0) {
        store(system, REGISTER_BASE + INTENA, M68K_WORD, BLITREF_SETCLR | INTENA_MASTER);
    }
    return CALL_DONE;
}

static CallResult find_task(System *system)
{
    system->cpu->d[0] = TASK;
    return CALL_DONE;
}

static CallResult wait_blit(System *system)
{
    return load(system, REGISTER_BASE + BLITREF_DMACONR, M68K_WORD) & BLITREF_BBUSY ? CALL_WAITS
                                                                                    : CALL_DONE;
}

static CallResult wait_frames(System *system, uint32_t count)
{
    const uint32_t frames = system->chips->frames;
    if (system->wake_frame == 0) {
        system->wake_frame = frames + MIN(count, UINT32_MAX - frames);
    }
    system->wake_frame = frames < system->wake_frame ? system->wake_frame : 0;
    return system->wake_frame ? CALL_WAITS : CALL_DONE;
}

static CallResult wait_tof(System *system)
{
    return wait_frames(system, 1);
}

static CallResult delay(System *system)
{
    return wait_frames(system, system->cpu->d[1]);
}

/* To SuperState's caller, that says that it was in supervisor mode already. */
static CallResult give_zero(System *system)
{
    system->cpu->d[0] = 0;
    return CALL_DONE;
}

static CallResult nothing(System *system)
{
    (void)system;
    return CALL_DONE;
}

static const struct {
    unsigned library;
    const char *names;
    CallResult (*make)(System *system);
} calls[] = {
    {EXEC, "Supervisor ", supervisor},
    {EXEC, "Disable ", disable},
    {EXEC, "Enable ", enable},
    {EXEC, "AllocMem ", alloc_mem},
    {EXEC, "AllocAbs ", alloc_abs},
    {EXEC, "FreeMem ", free_mem},
    {EXEC, "FindTask ", find_task},
    {EXEC, "OpenLibrary OldOpenLibrary OpenResource ", open_library},
    {EXEC, "OpenDevice ", open_device},
    {EXEC, "CopyMem CopyMemQuick ", copy_mem},
    {EXEC, "Forbid Permit CloseLibrary SetTaskPri FreeSignal CacheClearU ", nothing},
    {EXEC, "SuperState UserState AllocSignal CacheControl ", give_zero},
    {GRAPHICS, "WaitBlit ", wait_blit},
    {GRAPHICS, "WaitTOF ", wait_tof},
    {GRAPHICS, "LoadView LoadRGB4 OwnBlitter DisownBlitter ", nothing},
    {GRAPHICS, "GetRGB4 ", give_zero},
    {DOS, "Delay ", delay},
    {INTUITION, "RethinkDisplay RemakeDisplay ", nothing},
};

CallResult system_call(System *system, GString *error)
{
    const uint32_t address = m68k_pc(system->cpu) & M68K_ADDRESS_MASK;
    const unsigned library = (address - LIBRARIES) / LIBRARY_BYTES;
    const int32_t offset = (int32_t)(address - base_of(library));
    g_autofree char *name =
        library < KNOWN_LIBRARIES && offset % CALL_BYTES == 0
            ? word_at((FIRST_CALL - offset) / CALL_BYTES, known_libraries[library].calls)
            : NULL;
    CallResult result = CALL_UNKNOWN;
    for (size_t i = 0; name && i < G_N_ELEMENTS(calls); i++) {
        if (calls[i].library == library && word_index(name, calls[i].names) >= 0) {
            result = calls[i].make(system);
        }
    }
    if (result != CALL_UNKNOWN) {
        system->cpu->clock += result == CALL_WAITS ? WAIT_CLOCKS : 0;
        return result;
    }
    g_string_append_printf(error, "unknown library call: blitsim lacks %s at %d of ",
                           name ? name : "the call", offset);
    append_printable(error, library < system->libraries->len ? system->libraries->pdata[library]
                                                             : "a library that is not open");
    return CALL_UNKNOWN;
}

/* The start. */

static void put_long(const BlitrefRam *ram, uint32_t address, uint32_t value)
{
    *blitref_ram_word(ram, address) = (uint16_t)(value >> 16);
    *blitref_ram_word(ram, address + M68K_WORD) = (uint16_t)value;
}

static void make_libraries(System *system)
{
    const BlitrefRam *slow = system->slow;
    system->libraries = g_ptr_array_new_with_free_func(g_free);
    for (unsigned library = 0; library < KNOWN_LIBRARIES; library++) {
        g_ptr_array_add(system->libraries, g_strdup(known_libraries[library].name));
        for (uint32_t below = M68K_WORD; below <= LIBRARY_BYTES / 2; below += M68K_WORD) {
            *blitref_ram_word(slow, base_of(library) - below) = RTS;
        }
        *blitref_ram_word(slow, base_of(library) + LIB_VERSION) = KICKSTART_1_3;
    }
}

/* What start-up code reads. It often finds graphics.library without opening it: as the data of the
 * blitter's interrupt, or as the second library after exec. */
static void fill_bases(const System *system)
{
    const BlitrefRam *chip = &system->chips->ram, *slow = system->slow;
    const uint32_t exec = base_of(EXEC), graphics = base_of(GRAPHICS);
    put_long(chip, 4, exec);
    put_long(slow, exec + NODE_NEXT, base_of(DOS));
    put_long(slow, base_of(DOS) + NODE_NEXT, graphics);
    put_long(slow, exec + EXEC_CHECK_BASE, ~exec);
    put_long(slow, exec + EXEC_CHIP_END, chip->bytes);
    put_long(slow, exec + EXEC_SLOW_END, SLOW_RAM + SLOW_RAM_BYTES);
    put_long(slow, exec + EXEC_BLIT_INTERRUPT_DATA, graphics);
    put_long(slow, exec + EXEC_THIS_TASK, TASK);
    *blitref_ram_word(slow, exec + EXEC_DISABLE_COUNT) = 0xffff;
    *blitref_ram_word(slow, exec + EXEC_VBLANK_FREQUENCY) = PAL_FREQUENCY << 8 | PAL_FREQUENCY;
    put_long(slow, TASK + PROCESS_CLI, 1);

    put_long(slow, graphics + GRAPHICS_COPINIT, FIRST_COPPER_LIST);
    put_long(slow, graphics + GRAPHICS_LOFLIST, SECOND_COPPER_LIST);
    *blitref_ram_word(slow, graphics + GRAPHICS_DISPLAY_FLAGS) = DISPLAY_IS_PAL;
    put_long(chip, FIRST_COPPER_LIST, BLITREF_COPJMP2 << 16);
    put_long(chip, FIRST_COPPER_LIST + M68K_LONG, 0xfffffffe);
    put_long(chip, SECOND_COPPER_LIST, 0xfffffffe);
}

/* Each only acknowledges its level. A program's handler often ends by jumping to the old one. */
static void make_handlers(const System *system)
{
    for (uint32_t level = 1; level <= INTERRUPT_LEVELS; level++) {
        const uint32_t handler = HANDLERS + 0x10 * level;
        put_long(&system->chips->ram, M68K_LONG * (M68K_INTERRUPT + level), handler);
        put_long(system->slow, handler, MOVE_WORD_TO_ADDRESS << 16 | interrupts_of_level[level]);
        put_long(system->slow, handler + 4, REGISTER_BASE + BLITREF_INTREQ);
        *blitref_ram_word(system->slow, handler + 8) = RTE;
    }
}

void system_create(System *system, Board *board, uint32_t start, uint32_t end)
{
    *system = (System){.cpu = &board->cpu, .chips = &board->chips, .slow = &board->slow};
    make_libraries(system);
    fill_bases(system);
    make_handlers(system);
    system->second_list = SECOND_COPPER_LIST;
    system->any_memory = g_array_new(false, false, sizeof(Block));
    system->blocks = g_array_new(false, false, sizeof(Block));
    reserve(system, 0, 0, FREE_CHIP_START);
    reserve(system, 1, start, end);
    reserve(system, 2, system->chips->ram.bytes, SLOW_RAM);
    reserve(system, 3, FREE_SLOW_END, SLOW_RAM + SLOW_RAM_BYTES);

    M68k *cpu = system->cpu;
    cpu->a[5] = cpu->a[6] = REGISTER_BASE;
    cpu->a[7] = TASK - M68K_LONG;
    cpu->other_sp = cpu->a[7] - STACK_BYTES;
    put_long(system->slow, cpu->a[7], SYSTEM_EXIT);
    put_long(system->slow, cpu->other_sp, SYSTEM_EXIT);
    m68k_set_sr(cpu, M68K_SR_SUPERVISOR);
}

void system_destroy(System *system)
{
    g_clear_pointer(&system->libraries, g_ptr_array_unref);
    g_clear_pointer(&system->blocks, g_array_unref);
    g_clear_pointer(&system->any_memory, g_array_unref);
}

/* The chips. */

static uint32_t pointer_in(const BlitrefBeam *beam, uint16_t high)
{
    return (uint32_t)blitref_beam_peek(beam, high) << 16 | blitref_beam_peek(beam, high + 2);
}

static void set_pointer(BlitrefBeam *beam, uint16_t high, uint32_t address)
{
    blitref_beam_set(beam, high, (uint16_t)(address >> 16));
    blitref_beam_set(beam, high + 2, (uint16_t)address);
}

/* The window is the usual one of 320 by 256 lores pixels. */
void system_start_chips(System *system)
{
    Chips *chips = system->chips;
    BlitrefBeam *beam = &chips->golden.beam;
    for (unsigned sprite = 0; sprite < BLITREF_SPRITES; sprite++) {
        set_pointer(beam, (uint16_t)BLITREF_SPRPTH(sprite), EMPTY_SPRITE);
    }
    set_pointer(beam, BLITREF_COP1LCH, FIRST_COPPER_LIST);
    set_pointer(beam, BLITREF_COP2LCH, SECOND_COPPER_LIST);
    blitref_beam_set(beam, BLITREF_DDFSTRT, 0x38);
    blitref_beam_set(beam, BLITREF_DDFSTOP, 0xd0);
    blitref_beam_set(beam, BLITREF_DIWSTRT, WINDOW_START);
    blitref_beam_begin_frame(beam); /* or the window stays open, as DIWSTRT was 0 in line 0 */
    chips_preset(chips, BLITREF_DIWSTRT, WINDOW_START);
    chips_preset(chips, BLITREF_DIWSTOP, 0x2cc1);
    chips_preset(chips, BLITREF_DMACON, BLITREF_SETCLR | DISPLAY_DMA);
    chips_preset(chips, INTENA, BLITREF_SETCLR | INTENA_MASTER);
}

/* A sprite that the program has never pointed anywhere stays empty, where on an Amiga it would
 * wander through memory. Graphics copies gb_LOFlist to COP2LC, so some programs put their list
 * there. */
void system_end_frame(System *system)
{
    BlitrefBeam *beam = &system->chips->golden.beam;
    for (unsigned sprite = 0; sprite < BLITREF_SPRITES; sprite++) {
        const uint16_t reg = (uint16_t)BLITREF_SPRPTH(sprite);
        if (pointer_in(beam, reg) - (EMPTY_SPRITE + 1) < FIRST_COPPER_LIST - EMPTY_SPRITE) {
            set_pointer(beam, reg, EMPTY_SPRITE);
        }
    }
    const uint32_t field = base_of(GRAPHICS) + GRAPHICS_LOFLIST;
    const uint32_t list = (uint32_t)*blitref_ram_word(system->slow, field) << 16 |
                          *blitref_ram_word(system->slow, field + M68K_WORD);
    if (list != system->second_list) {
        system->second_list = list;
        set_pointer(beam, BLITREF_COP2LCH, list);
    }
}

bool system_has_copper(const Chips *chips)
{
    return pointer_in(&chips->golden.beam, BLITREF_COP1LCH) == FIRST_COPPER_LIST &&
           pointer_in(&chips->golden.beam, BLITREF_COP2LCH) == SECOND_COPPER_LIST;
}
