#include "amiga/machine.h"

#include <string.h>

#include "amiga/system.h"
#include "scenario/registers.h"
#include "util/random.h"
#include "util/strings.h"

enum {
    CHIP_SPACE_END = 0x200000,
    CIA_SPACE = 0xbf0000,
    ROM_SPACE = 0xf80000,
    FIRST_CODE_ADDRESS = 8, /* below it are a null pointer and ExecBase */

    CLOCKS_PER_CYCLE = 2,
    CIA_CLOCKS = 10, /* in one period of their own clock */
    STOPPED_CLOCKS = 8,
    FRAME_CYCLES = BLITREF_CYCLES_PER_LINE * BLITREF_LINES_PER_FRAME,

    MAX_SERIAL_LINE_BYTES = 1024,
    MAX_OUTPUT_BYTES = 16 << 20,
};

/* The registers of a CIA, and their bits. */
enum {
    CIA_PORT_A = 0,
    CIA_DIRECTION_A = 2,
    CIA_COUNTER_LOW = 8,
    CIA_COUNTER_HIGH = 10,
    CIA_INTERRUPTS = 13,
    CIA_CONTROL_A = 14,
    CIA_REGISTERS = 16,

    CIA_OVERLAY = 0x01,
    CIA_FIRE = 0x80, /* of the joystick; 0 while it is pressed */
    CIA_TIMER_START = 0x01,
};

/* Each is given once. */
typedef enum {
    NOTE_NO_MEMORY,
    NOTE_TIMER,
    NOTE_TOO_MUCH_OUTPUT,
    NOTES,
} Note;

struct Machine {
    const Program *program;
    GString *output;
    M68k cpu;
    Chips chips;
    System system;
    uint8_t cia[2][CIA_REGISTERS]; /* A and B, as written */
    bool overlay;                  /* the ROM hides chip RAM */

    bool ended;
    Ending ending;
    bool noted[NOTES];
};

static void end_run(Machine *machine, EndKind kind)
{
    machine->ended = true;
    machine->ending.kind = kind;
    machine->ending.instruction = machine->chips.instruction;
    machine->ending.d0 = machine->cpu.d[0];
    machine->ending.frames = machine->chips.frames;
}

G_GNUC_PRINTF(2, 3) static void fault(Machine *machine, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(machine->ending.fault, sizeof machine->ending.fault, format, arguments);
    va_end(arguments);
    end_run(machine, END_FAULT);
}

G_GNUC_PRINTF(3, 4) static void note(Machine *machine, Note kind, const char *format, ...)
{
    if (machine->output && !machine->noted[kind]) {
        machine->noted[kind] = true;
        program_locate(machine->program, machine->chips.instruction, machine->output);
        va_list arguments;
        va_start(arguments, format);
        g_string_append_vprintf(g_string_append(machine->output, ": note: "), format, arguments);
        va_end(arguments);
        g_string_append_c(machine->output, '\n');
    }
}

/* The address space. */

typedef enum {
    REGION_NONE,
    REGION_CHIP,
    REGION_SLOW,
    REGION_ROM,
    REGION_CUSTOM,
    REGION_CIA,
} Region;

static Region region_of(const Machine *machine, uint32_t address)
{
    if (address < CHIP_SPACE_END) {
        return machine->overlay ? REGION_ROM : REGION_CHIP;
    }
    if (address >= ROM_SPACE) {
        return machine->program->is_rom ? REGION_ROM : REGION_NONE;
    }
    if (address - SLOW_RAM < SLOW_RAM_BYTES) {
        return REGION_SLOW;
    }
    if (address >> 12 == REGISTER_BASE >> 12) {
        return REGION_CUSTOM;
    }
    return address >> 16 == CIA_SPACE >> 16 ? REGION_CIA : REGION_NONE;
}

/* An access takes two cycles, and needs the chips' bus in the second. */
static Chips *begin_access(Machine *machine)
{
    chips_run(&machine->chips, machine->cpu.clock / CLOCKS_PER_CYCLE + 1);
    return &machine->chips;
}

static void end_access(Machine *machine)
{
    const uint64_t end = machine->chips.now * CLOCKS_PER_CYCLE;
    machine->cpu.clock = MAX(machine->cpu.clock + M68K_ACCESS_CLOCKS, end) - M68K_ACCESS_CLOCKS;
}

/* CIA-A has the odd addresses, and CIA-B the even ones. Returns the register's number. */
static unsigned begin_cia_access(Machine *machine, uint32_t address)
{
    machine->cpu.clock += CIA_CLOCKS + 2 - machine->cpu.clock % CIA_CLOCKS;
    begin_access(machine);
    return address >> 8 & (CIA_REGISTERS - 1);
}

/* The counter of CIA-A counts frames, and that of CIA-B lines. */
static uint8_t read_cia(Machine *machine, uint32_t address)
{
    const unsigned reg = begin_cia_access(machine, address);
    const Chips *chips = &machine->chips;
    const bool is_a = address % 2;
    const uint8_t *cia = machine->cia[!is_a];
    if (reg == CIA_PORT_A) {
        const unsigned inputs = is_a && chips_fire_is_pressed(chips) ? 0xff ^ CIA_FIRE : 0xff;
        return (uint8_t)((cia[reg] & cia[CIA_DIRECTION_A]) | (inputs & ~cia[CIA_DIRECTION_A]));
    }
    if (reg >= CIA_COUNTER_LOW && reg <= CIA_COUNTER_HIGH) {
        const uint64_t count = is_a ? chips->frames : chips->now / BLITREF_CYCLES_PER_LINE;
        return (uint8_t)(count >> 8 * (reg - CIA_COUNTER_LOW));
    }
    return reg == CIA_INTERRUPTS ? 0 : cia[reg];
}

static void write_cia(Machine *machine, uint32_t address, uint8_t value)
{
    const unsigned reg = begin_cia_access(machine, address);
    machine->cia[address % 2 == 0][reg] = value;
    const uint8_t *a = machine->cia[0];
    machine->overlay =
        machine->program->is_rom && ((a[CIA_PORT_A] | ~a[CIA_DIRECTION_A]) & CIA_OVERLAY);
    if (reg >= CIA_CONTROL_A && (value & CIA_TIMER_START)) {
        note(machine, NOTE_TIMER, "this starts a timer of a CIA, and blitsim's never run");
    }
}

/* A ROM has to probe for memory, but a program that misses it has a bad pointer. */
static void miss_memory(Machine *machine, uint32_t address)
{
    if (!machine->program->is_rom) {
        note(machine, NOTE_NO_MEMORY, "there is no memory at $%06x", address);
    }
}

static uint16_t stored_word(const Machine *machine, Region region, uint32_t address)
{
    if (region == REGION_ROM) {
        const GByteArray *rom = machine->program->image;
        const uint8_t *bytes = &rom->data[address & (rom->len - 2)];
        return (uint16_t)(bytes[0] << 8 | bytes[1]);
    }
    return *blitref_ram_word(region == REGION_SLOW ? &machine->system.slow : &machine->chips.ram,
                             address);
}

static uint16_t code_at(const Machine *machine, uint32_t address)
{
    address &= M68K_ADDRESS_MASK;
    return stored_word(machine, region_of(machine, address), address);
}

/* Whether the instruction that reads DMACONR wants BZERO. It does if it tests that bit, or moves
 * the value to a data register in which the next instruction tests it. */
static bool wants_bzero(const Machine *machine, M68kSize size)
{
    enum {
        BTST = 0x0800,
        ANDI = 0x0200,
        AND_IMMEDIATE = 0xc03c,
        BZERO_BIT = 13,
        IN_BYTE = 5
    };
    const M68k *cpu = &machine->cpu;
    const unsigned opcode = cpu->opcode, reg = opcode >> 9 & 7;
    const unsigned bit = size == M68K_BYTE ? IN_BYTE : BZERO_BIT;
    if ((opcode & 0xffc0) == BTST) {
        return code_at(machine, cpu->instruction + 2) % 8 == IN_BYTE;
    }
    if ((opcode & 0xf1c0) == 0x0100) { /* BTST Dn */
        return cpu->d[reg] % 8 == IN_BYTE;
    }
    if ((opcode & 0xf180) == 0xc000) { /* AND to Dn */
        return (cpu->d[reg] >> bit & 3) == 1;
    }
    if ((opcode & 0xd1c0) != 0x1000) { /* not MOVE.B or MOVE.W to Dn */
        return false;
    }
    const unsigned next = cpu->irc & ~0x0040U, operand = code_at(machine, cpu->irc_address + 2);
    if (next == (ANDI | reg) || next == (AND_IMMEDIATE | reg << 9)) {
        return (operand >> bit & 3) == 1;
    }
    return cpu->irc == (BTST | reg) && operand == bit;
}

static uint16_t read_bus(void *context, uint32_t address, M68kSize size)
{
    Machine *machine = context;
    const Region region = region_of(machine, address);
    uint16_t word = 0;
    if (region == REGION_CHIP || region == REGION_SLOW) {
        chips_borrow_bus(begin_access(machine));
        end_access(machine);
        word = stored_word(machine, region, address);
    } else if (region == REGION_ROM) {
        word = stored_word(machine, region, address);
    } else if (region == REGION_CUSTOM) {
        const bool for_bzero =
            address % REGISTER_SPACE == BLITREF_DMACONR && wants_bzero(machine, size);
        word = chips_read(begin_access(machine), address & (REGISTER_SPACE - 2), for_bzero);
        end_access(machine);
    } else if (region == REGION_CIA) {
        return read_cia(machine, size == M68K_BYTE ? address : address + 1);
    } else if (address != (machine->cpu.irc_address & M68K_ADDRESS_MASK)) {
        miss_memory(machine, address);
    }
    return size == M68K_WORD ? word : address % 2 ? word & 0xff : word >> 8;
}

static void write_bus(void *context, uint32_t address, M68kSize size, uint16_t value)
{
    Machine *machine = context;
    /* The CPU puts a byte on both halves of the bus, and the custom chips take both. */
    const uint16_t word = size == M68K_WORD ? value : (uint16_t)((value & 0xff) * 0x0101);
    const uint16_t mask = size == M68K_WORD ? 0xffff : address % 2 ? 0x00ff : 0xff00;
    switch (region_of(machine, address)) {
    case REGION_CHIP:
        chips_store(begin_access(machine), address, word, mask);
        break;
    case REGION_SLOW: {
        chips_borrow_bus(begin_access(machine));
        uint16_t *stored = blitref_ram_word(&machine->system.slow, address);
        *stored = (uint16_t)((*stored & ~mask) | (word & mask));
        break;
    }
    case REGION_CUSTOM:
        chips_write(begin_access(machine), address & (REGISTER_SPACE - 2), word);
        break;
    case REGION_CIA:
        write_cia(machine, size == M68K_BYTE ? address : address + 1, (uint8_t)value);
        break;
    default:
        miss_memory(machine, address);
    }
    end_access(machine);
}

/* The serial port. */

static void take_serial_line(Machine *machine)
{
    GString *serial = machine->chips.serial;
    const char *line = g_strchomp(serial->str);
    if (machine->output && machine->output->len < MAX_OUTPUT_BYTES) {
        append_printable(machine->output, line);
        g_string_append_c(machine->output, '\n');
    } else {
        note(machine, NOTE_TOO_MUCH_OUTPUT, "the serial port's output is cut off at 16 MiB");
    }
    g_string_truncate(serial, 0);
}

static void watch_serial_port(Machine *machine)
{
    const GString *serial = machine->chips.serial;
    if (serial->str[serial->len - 1] == '\n' || serial->len >= MAX_SERIAL_LINE_BYTES) {
        take_serial_line(machine);
    }
}

/* The run. */

static void check_exception(Machine *machine)
{
    static const char *const names[] = {
        [M68K_ZERO_DIVIDE] = "division by zero",  [M68K_CHK] = "CHK out of bounds",
        [M68K_TRAPV] = "TRAPV after an overflow", [M68K_PRIVILEGE] = "privilege violation",
        [M68K_TRACE] = "trace exception",
    };
    const M68k *cpu = &machine->cpu;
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
    if (machine->chips.level << 8 > (machine->cpu.system & M68K_SR_LEVEL)) {
        return true;
    }
    g_autoptr(GString) cause = g_string_new(NULL);
    const uint32_t call = m68k_pc(&machine->cpu);
    const CallResult result = system_call(&machine->system, cause);
    if (result == CALL_UNKNOWN) {
        fault(machine, "%s", cause->str);
    } else if (result == CALL_DONE && m68k_pc(&machine->cpu) == call) {
        m68k_step(&machine->cpu, 0); /* its RTS, before an interrupt can have the call made again */
    }
    return false;
}

/* Looks at where the CPU has got to, and returns whether it is to take a step there. */
static bool arrive(Machine *machine)
{
    const Program *program = machine->program;
    const uint32_t pc = m68k_pc(&machine->cpu) & M68K_ADDRESS_MASK;
    const Region region = region_of(machine, pc);
    if (machine->cpu.stopped) {
        machine->cpu.clock += STOPPED_CLOCKS;
        if ((machine->cpu.system & M68K_SR_LEVEL) >> 8 >= INTERRUPT_LEVELS) {
            end_run(machine, END_STOPPED);
        }
    } else if (!program->is_rom && pc == SYSTEM_EXIT) {
        end_run(machine, END_RETURNED);
    } else if (!program->is_rom && system_is_call(pc)) {
        return make_call(machine);
    } else if (pc < FIRST_CODE_ADDRESS || region == REGION_NONE || region >= REGION_CUSTOM) {
        fault(machine, "a jump to $%06x, where there is no code", pc);
    } else if (pc - (program->address + program->image->len) < M68K_LONG &&
               machine->chips.instruction - program->address < program->image->len) {
        fault(machine, "the program runs on past its last byte: is an RTS missing?");
    } else {
        machine->chips.instruction = pc;
    }
    return !machine->ended;
}

static void step(Machine *machine)
{
    Chips *chips = &machine->chips;
    M68k *cpu = &machine->cpu;
    /* The chips may lag while no interrupt can come of them. */
    if (chips->intena & INTENA_MASTER || cpu->clock > (chips->now + 64) * CLOCKS_PER_CYCLE) {
        chips_run(chips, cpu->clock / CLOCKS_PER_CYCLE);
    }
    if (arrive(machine)) {
        m68k_step(cpu, chips->level);
    }
    if (chips->serial->len > 0) {
        watch_serial_port(machine);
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
    Chips *chips = &machine->chips;
    Random random = {chips->seed};
    for (uint32_t address = 0; address < chips->ram.bytes; address += M68K_WORD) {
        *blitref_ram_word(&chips->ram, address) = random_word(&random);
        *blitref_ram_word(&machine->system.slow, address) = random_word(&random);
    }
    chips->host->poke(chips->host, 0, chips->ram.words, chips->ram.bytes / M68K_WORD);
    chips_write(chips, BLITREF_DMACON, BLITREF_DMACON_BITS);
    machine->overlay = true;
    machine->cpu.a[7] = big_endian_long(machine->program->image->data);
}

static void start_program(Machine *machine)
{
    const Program *program = machine->program;
    Chips *chips = &machine->chips;
    const uint32_t end = program->address + program->image->len;
    for (uint32_t address = program->address; address < end; address++) {
        const unsigned byte = program->image->data[address - program->address];
        *blitref_ram_word(&chips->ram, address) |= (uint16_t)(address % 2 ? byte : byte << 8);
    }
    system_create(&machine->system, program->address, end);
    chips->host->poke(chips->host, 0, chips->ram.words, (end + 1) / M68K_WORD);
    chips_write(chips, BLITREF_COP1LCL, SYSTEM_COPPER_LIST);
    chips_write(chips, BLITREF_DMACON, BLITREF_SETCLR | BLITREF_BPLEN | BLITREF_COPEN);
    chips_write(chips, INTENA, BLITREF_SETCLR | INTENA_MASTER);
}

static void print_display_notes(const Machine *machine)
{
    static const char *const causes[] = {
        [BLITREF_NOTE_COPPER_STOPPED] = "the copper stopped at a MOVE that COPCON forbids, to",
        [BLITREF_NOTE_NOT_MODELLED] = "a display mode that blitsim does not model was set in",
    };
    const BlitrefNotes *notes = &machine->chips.beam.notes;
    for (size_t i = 0; i < G_N_ELEMENTS(causes) && machine->output; i++) {
        if (causes[i] && notes->seen >> i & 1) {
            append_printable(machine->output, machine->program->path);
            g_string_append_printf(machine->output, ": note: %s $%06x, on line %u of the display\n",
                                   causes[i], REGISTER_BASE + notes->first[i].detail,
                                   notes->first[i].line);
        }
    }
}

/* A program that ends with a copper list of its own in place has left a screen to look at. */
static void show_last_screen(Chips *chips)
{
    const bool has_own_list =
        blitref_beam_peek(&chips->beam, BLITREF_COP1LCH) != 0 ||
        blitref_beam_peek(&chips->beam, BLITREF_COP1LCL) != SYSTEM_COPPER_LIST;
    if (has_own_list && (chips->dmacon & BLITREF_COPEN)) {
        chips->max_frames = MIN(chips->max_frames, chips->frames + 2);
        chips_run(chips, chips->now + (uint64_t)2 * FRAME_CYCLES);
    }
}

Ending machine_run(Machine *machine)
{
    Chips *chips = &machine->chips;
    chips->host->begin_statement(chips->host, chips->instruction);
    (machine->program->is_rom ? start_rom : start_program)(machine);
    m68k_jump(&machine->cpu, machine->program->entry);
    while (!machine->ended) {
        step(machine);
    }
    if (chips->serial->len > 0) {
        take_serial_line(machine);
    }
    if (machine->ending.kind == END_RETURNED || machine->ending.kind == END_STOPPED) {
        show_last_screen(chips);
    }
    chips_finish(chips);
    print_display_notes(machine);
    return machine->ending;
}

Machine *machine_create(const MachineSetup *setup, Host *host, Screen *screen, GString *output)
{
    Machine *machine = g_new0(Machine, 1);
    machine->program = setup->program;
    machine->output = output;
    m68k_init(&machine->cpu, (M68kBus){read_bus, write_bus, machine});

    Chips *chips = &machine->chips;
    chips_create(chips, setup->chipset);
    chips->host = host;
    chips->screen = screen;
    chips->seed = setup->seed;
    chips->max_frames = setup->frames;
    chips->instruction = setup->program->entry;
    machine->system = (System){
        .cpu = &machine->cpu,
        .chips = chips,
        .slow = {g_malloc0(SLOW_RAM_BYTES), SLOW_RAM_BYTES},
    };
    return machine;
}

void machine_destroy(Machine *machine)
{
    system_destroy(&machine->system);
    chips_destroy(&machine->chips);
    g_free(machine->system.slow.words);
    g_free(machine);
}

const Chips *machine_chips(const Machine *machine)
{
    return &machine->chips;
}
