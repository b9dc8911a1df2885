#include "amiga/machine.h"

#include <string.h>

#include "amiga/system.h"
#include "scenario/registers.h"
#include "util/random.h"
#include "util/watchdog.h"

enum {
    FIRST_CODE_ADDRESS = 8, /* below it are a null pointer and ExecBase */
    SAMPLE_DELAY = 2, /* cycles for which an interrupt must be pending when an access begins */
    WAKE_DELAY = 4,   /* or before a stopped CPU begins the exception */
    MAX_LAG = 64,     /* cycles of the chips behind the CPU */
    FRAME_CYCLES = BLITREF_CYCLES_PER_LINE * BLITREF_LINES_PER_FRAME,
    MAX_SERIAL_LINE_BYTES = 1024,
};

struct Machine {
    Board board;
    System system;
    FILE *stream;
    uint32_t frames; /* whose end has been seen */
    bool ended;
    Ending ending;
};

static void end_run(Machine *machine, EndKind kind)
{
    machine->ended = true;
    machine->ending.kind = kind;
    machine->ending.instruction = machine->board.chips.instruction;
    machine->ending.d0 = machine->board.cpu.d[0];
    machine->ending.frames = machine->board.chips.frames;
}

G_GNUC_PRINTF(2, 3) static void fault(Machine *machine, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(machine->ending.fault, sizeof machine->ending.fault, format, arguments);
    va_end(arguments);
    end_run(machine, END_FAULT);
}

static void check_exception(Machine *machine)
{
    static const char *const names[] = {
        [M68K_ZERO_DIVIDE] = "division by zero",  [M68K_CHK] = "CHK out of bounds",
        [M68K_TRAPV] = "TRAPV after an overflow", [M68K_PRIVILEGE] = "privilege violation",
        [M68K_TRACE] = "trace exception",
    };
    const M68k *cpu = &machine->board.cpu;
    const unsigned vector = cpu->exception;
    if (cpu->halted) {
        fault(machine, "address error: a word, a long or code at the odd address $%06x",
              cpu->odd_address & M68K_ADDRESS_MASK);
    } else if (vector == M68K_ILLEGAL || vector == M68K_LINE_A || vector == M68K_LINE_F) {
        fault(machine, "illegal instruction: a 68000 has no opcode $%04x", cpu->opcode);
    } else if (m68k_pc(cpu) == 0) {
        fault(machine, "%s, with no handler in the vector at $%02x",
              vector >= M68K_TRAP        ? "TRAP"
              : vector >= M68K_INTERRUPT ? "an interrupt"
                                         : names[vector],
              M68K_LONG * vector);
    }
}

/* Returns whether the CPU is to take a step. */
static bool make_call(Machine *machine)
{
    M68k *cpu = &machine->board.cpu;
    if (machine->board.chips.level > m68k_mask(cpu)) {
        return true;
    }
    g_autoptr(GString) cause = g_string_new(NULL);
    const uint32_t call = m68k_pc(cpu), d0 = cpu->d[0];
    const CallResult result = system_call(&machine->system, cause);
    if (cpu->d[0] != d0) {
        program_notes_library_call(machine->board.chips.notes);
    }
    if (result == CALL_UNKNOWN) {
        fault(machine, "%s", cause->str);
    } else if (result == CALL_DONE && m68k_pc(cpu) == call) {
        m68k_step(cpu, 0); /* its RTS, before an interrupt can have the call made again */
    } else if (result == CALL_WAITS) {
        cpu->access_clock = cpu->clock; /* it stands for a loop, which samples the interrupts */
    }
    return false;
}

/* Looks at where the CPU has got to, and returns whether it is to take a step there. */
static bool arrive(Machine *machine)
{
    const Program *program = machine->board.program;
    const uint32_t pc = m68k_pc(&machine->board.cpu) & M68K_ADDRESS_MASK;
    const Region region = board_region(&machine->board, pc);
    if (machine->board.cpu.stopped) {
        if (m68k_mask(&machine->board.cpu) >= INTERRUPT_LEVELS) {
            end_run(machine, END_STOPPED);
        }
    } else if (!program->is_rom && pc == SYSTEM_EXIT) {
        end_run(machine, END_RETURNED);
    } else if (!program->is_rom && system_is_call(pc)) {
        return make_call(machine);
    } else if (pc < FIRST_CODE_ADDRESS || region == REGION_NONE || region >= REGION_CUSTOM) {
        fault(machine, "a jump to $%06x, where there is no code", pc);
    } else if (pc - (program->address + program->image->len) < M68K_LONG &&
               machine->board.chips.instruction - program->address < program->image->len) {
        fault(machine, "the program runs on past its last byte: is an RTS missing?");
    } else {
        machine->board.chips.instruction = pc;
    }
    return !machine->ended;
}

/* Finds the level of interrupt that the CPU has seen. A stopped CPU lets time pass here. */
static void sample_level(M68k *cpu, Chips *chips)
{
    const uint64_t now = cpu->clock / CLOCKS_PER_CYCLE;
    /* The chips may lag while no interrupt can be taken. */
    if (m68k_mask(cpu) < INTERRUPT_LEVELS ? now > chips->now : now > chips->now + MAX_LAG) {
        chips_run(chips, now);
    }
    if (chips_level_has_changed(chips)) {
        chips_sample_level(chips, cpu->stopped
                                      ? now - WAKE_DELAY
                                      : cpu->access_clock / CLOCKS_PER_CYCLE - SAMPLE_DELAY);
    }
    if (cpu->stopped && chips->level <= m68k_mask(cpu)) {
        const uint64_t cycles = chips_level_has_changed(chips) ? 1 : WAKE_DELAY;
        cpu->clock += cycles * CLOCKS_PER_CYCLE;
    }
}

static void end_frame(Machine *machine)
{
    GString *output = machine->board.output;
    machine->frames = machine->board.chips.frames;
    if (!machine->board.program->is_rom) {
        system_end_frame(&machine->system);
    }
    if (machine->stream && output && output->len > 0) {
        watchdog_rest(); /* for a pager */
        fputs(output->str, machine->stream);
        machine->board.chips.over |= fflush(machine->stream) != 0 || ferror(machine->stream);
        watchdog_feed();
        g_string_truncate(output, 0);
    }
}

static void step(Machine *machine)
{
    Chips *chips = &machine->board.chips;
    M68k *cpu = &machine->board.cpu;
    sample_level(cpu, chips);
    if (machine->frames != chips->frames) {
        end_frame(machine);
    }
    if (arrive(machine)) {
        program_notes_step(chips->notes, cpu, chips->level);
    }
    const GString *serial = chips->serial;
    if (serial->len > 0 &&
        (serial->str[serial->len - 1] == '\n' || serial->len >= MAX_SERIAL_LINE_BYTES)) {
        board_take_serial_line(&machine->board);
    }
    if (chips->over) {
        end_run(machine, chips->host->halted ? END_HOST_HALTED : END_OUT_OF_FRAMES);
    } else if (!machine->ended && (cpu->exception || cpu->halted)) {
        check_exception(machine);
    }
}

/* RAM holds noise when the power comes on. */
static void start_rom(Machine *machine)
{
    Chips *chips = &machine->board.chips;
    Random random = {chips->seed};
    for (uint32_t address = 0; address < chips->ram.bytes; address += M68K_WORD) {
        *blitref_ram_word(&chips->ram, address) = random_word(&random);
        *blitref_ram_word(&machine->board.slow, address) = random_word(&random);
    }
    chips->host->poke(chips->host, 0, chips->ram.words, chips->ram.bytes / M68K_WORD);
    chips_write(chips, BLITREF_DMACON, BLITREF_DMACON_BITS);
    machine->board.cpu.a[7] = big_endian_long(machine->board.program->image->data);
}

static void start_program(Machine *machine)
{
    const Program *program = machine->board.program;
    Chips *chips = &machine->board.chips;
    const uint32_t end = program->address + program->image->len;
    for (uint32_t address = program->address; address < end; address++) {
        const unsigned byte = program->image->data[address - program->address];
        *blitref_ram_word(&chips->ram, address) |= (uint16_t)(address % 2 ? byte : byte << 8);
    }
    system_create(&machine->system, &machine->board, program->address, end);
    chips->host->poke(chips->host, 0, chips->ram.words, (end + 1) / M68K_WORD);
    system_start_chips(&machine->system);
}

/* A program that ends with a copper list of its own in place has left a screen to look at. */
static void show_last_screen(Chips *chips)
{
    if (!system_has_copper(chips) && (chips->golden.dmacon & BLITREF_COPEN)) {
        chips->max_frames = MIN(chips->max_frames, chips->frames + 2);
        chips_run(chips, chips->now + (uint64_t)2 * FRAME_CYCLES);
    }
}

Ending machine_run(Machine *machine)
{
    Chips *chips = &machine->board.chips;
    chips->host->begin_statement(chips->host, chips->instruction);
    (machine->board.program->is_rom ? start_rom : start_program)(machine);
    if (machine->board.output) {
        chips->notes = program_notes_create(machine->board.program, chips, &machine->board.cpu,
                                            machine->system.any_memory, machine->board.output);
    }
    m68k_jump(&machine->board.cpu, machine->board.program->entry);
    while (!machine->ended) {
        step(machine);
    }
    if (chips->serial->len > 0) {
        board_take_serial_line(&machine->board);
    }
    if (machine->ending.kind == END_RETURNED || machine->ending.kind == END_STOPPED) {
        show_last_screen(chips);
    }
    chips_finish(chips);
    program_notes_finish(g_steal_pointer(&chips->notes), machine->ending.kind == END_OUT_OF_FRAMES);
    return machine->ending;
}

Machine *machine_create(const MachineSetup *setup, Host *host, Screen *screen, GString *output)
{
    Machine *machine = g_new0(Machine, 1);
    board_create(&machine->board, setup->program, setup->chipset, output);
    Chips *chips = &machine->board.chips;
    chips->host = host;
    chips->screen = screen;
    chips->seed = setup->seed;
    memcpy(chips->clicks, setup->clicks, sizeof chips->clicks);
    machine->stream = setup->stream;
    chips->max_frames = setup->frames;
    chips->instruction = setup->program->entry;
    return machine;
}

void machine_destroy(Machine *machine)
{
    system_destroy(&machine->system);
    board_destroy(&machine->board);
    g_free(machine);
}

const Chips *machine_chips(const Machine *machine)
{
    return &machine->board.chips;
}
