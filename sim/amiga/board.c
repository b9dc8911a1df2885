#include "amiga/board.h"

#include "scenario/registers.h"
#include "util/strings.h"

enum {
    CHIP_SPACE_END = 0x200000,
    CIA_SPACE = 0xbf0000,
    ROM_SPACE = 0xf80000,
    CIA_CLOCKS = 10, /* in one period of their own clock */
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

    CIA_OVERLAY = 0x01,
    CIA_FIRE = 0x80, /* of the joystick; 0 while it is pressed */
    CIA_TIMER_START = 0x01,
};

/* Each is given once. */
typedef enum {
    NOTE_NO_MEMORY,
    NOTE_TIMER,
    NOTE_TOO_MUCH_OUTPUT,
} Note;

G_GNUC_PRINTF(3, 4) static void note(Board *board, Note kind, const char *format, ...)
{
    if (board->output && !(board->noted >> kind & 1)) {
        board->noted |= 1U << kind;
        program_locate(board->program, board->chips.instruction, board->output);
        va_list arguments;
        va_start(arguments, format);
        g_string_append_vprintf(g_string_append(board->output, ": note: "), format, arguments);
        va_end(arguments);
        g_string_append_c(board->output, '\n');
    }
}

Region board_region(const Board *board, uint32_t address)
{
    if (address < CHIP_SPACE_END) {
        return board->overlay ? REGION_ROM : REGION_CHIP;
    }
    if (address >= ROM_SPACE) {
        return board->program->is_rom ? REGION_ROM : REGION_NONE;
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
static Chips *begin_access(Board *board)
{
    chips_run(&board->chips, board->cpu.clock / CLOCKS_PER_CYCLE + 1);
    return &board->chips;
}

static void end_access(Board *board)
{
    const uint64_t end = board->chips.now * CLOCKS_PER_CYCLE;
    board->cpu.clock = MAX(board->cpu.clock + M68K_ACCESS_CLOCKS, end) - M68K_ACCESS_CLOCKS;
}

/* CIA-A has the odd addresses, and CIA-B the even ones. Returns the register's number. */
static unsigned begin_cia_access(Board *board, uint32_t address)
{
    board->cpu.clock += CIA_CLOCKS + 2 - board->cpu.clock % CIA_CLOCKS;
    begin_access(board);
    return address >> 8 & (CIA_REGISTERS - 1);
}

/* The counter of CIA-A counts frames, and that of CIA-B lines. */
static uint8_t read_cia(Board *board, uint32_t address)
{
    const unsigned reg = begin_cia_access(board, address);
    const Chips *chips = &board->chips;
    const bool is_a = address % 2;
    const uint8_t *cia = board->cia[!is_a];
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

static void write_cia(Board *board, uint32_t address, uint8_t value)
{
    const unsigned reg = begin_cia_access(board, address);
    board->cia[address % 2 == 0][reg] = value;
    const uint8_t *a = board->cia[0];
    board->overlay =
        board->program->is_rom && ((a[CIA_PORT_A] | ~a[CIA_DIRECTION_A]) & CIA_OVERLAY);
    if (reg >= CIA_CONTROL_A && (value & CIA_TIMER_START)) {
        note(board, NOTE_TIMER, "this starts a timer of a CIA, and blitsim's never run");
    }
}

/* A ROM has to probe for memory, but a program that misses it has a bad pointer. */
static void miss_memory(Board *board, uint32_t address)
{
    if (!board->program->is_rom) {
        note(board, NOTE_NO_MEMORY, "there is no memory at $%06x", address);
    }
}

static uint16_t stored_word(const Board *board, Region region, uint32_t address)
{
    if (region == REGION_ROM) {
        const GByteArray *rom = board->program->image;
        const uint8_t *bytes = &rom->data[address & (rom->len - 2)];
        return (uint16_t)(bytes[0] << 8 | bytes[1]);
    }
    return *blitref_ram_word(region == REGION_SLOW ? &board->slow : &board->chips.ram, address);
}

static uint16_t code_at(const Board *board, uint32_t address)
{
    address &= M68K_ADDRESS_MASK;
    return stored_word(board, board_region(board, address), address);
}

/* Whether the instruction that reads DMACONR wants BZERO. It does if it tests that bit, or moves
 * the value to a data register in which the next instruction tests it. */
static bool wants_bzero(const Board *board, M68kSize size)
{
    enum {
        BTST = 0x0800,
        ANDI = 0x0200,
        AND_IMMEDIATE = 0xc03c,
        BZERO_BIT = 13,
        IN_BYTE = 5
    };
    const M68k *cpu = &board->cpu;
    const unsigned opcode = cpu->opcode, reg = opcode >> 9 & 7;
    const unsigned bit = size == M68K_BYTE ? IN_BYTE : BZERO_BIT;
    if ((opcode & 0xffc0) == BTST) {
        return code_at(board, cpu->instruction + 2) % 8 == IN_BYTE;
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
    const unsigned next = cpu->irc & ~0x0040U, operand = code_at(board, cpu->irc_address + 2);
    if (next == (ANDI | reg) || next == (AND_IMMEDIATE | reg << 9)) {
        return (operand >> bit & 3) == 1;
    }
    return cpu->irc == (BTST | reg) && operand == bit;
}

static uint16_t read_bus(void *context, uint32_t address, M68kSize size)
{
    Board *board = context;
    const Region region = board_region(board, address);
    uint16_t word = 0;
    if (region == REGION_CHIP || region == REGION_SLOW) {
        chips_borrow_bus(begin_access(board));
        end_access(board);
        word = stored_word(board, region, address);
    } else if (region == REGION_ROM) {
        word = stored_word(board, region, address);
    } else if (region == REGION_CUSTOM) {
        const bool for_bzero =
            address % REGISTER_SPACE == BLITREF_DMACONR && wants_bzero(board, size);
        word = chips_read(begin_access(board), address & (REGISTER_SPACE - 2), for_bzero);
        end_access(board);
    } else if (region == REGION_CIA) {
        return read_cia(board, size == M68K_BYTE ? address : address + 1);
    } else if (address != (board->cpu.irc_address & M68K_ADDRESS_MASK)) {
        miss_memory(board, address);
    }
    return size == M68K_WORD ? word : address % 2 ? word & 0xff : word >> 8;
}

static void write_bus(void *context, uint32_t address, M68kSize size, uint16_t value)
{
    Board *board = context;
    /* The CPU puts a byte on both halves of the bus, and the custom chips take both. */
    const uint16_t word = size == M68K_WORD ? value : (uint16_t)((value & 0xff) * 0x0101);
    const uint16_t mask = size == M68K_WORD ? 0xffff : address % 2 ? 0x00ff : 0xff00;
    switch (board_region(board, address)) {
    case REGION_CHIP:
        chips_store(begin_access(board), address, word, mask);
        break;
    case REGION_SLOW: {
        chips_borrow_bus(begin_access(board));
        uint16_t *stored = blitref_ram_word(&board->slow, address);
        *stored = (uint16_t)((*stored & ~mask) | (word & mask));
        break;
    }
    case REGION_CUSTOM:
        chips_write(begin_access(board), address & (REGISTER_SPACE - 2), word);
        break;
    case REGION_CIA:
        write_cia(board, size == M68K_BYTE ? address : address + 1, (uint8_t)value);
        break;
    default:
        miss_memory(board, address);
    }
    end_access(board);
}

/* The serial port. */

void board_take_serial_line(Board *board)
{
    GString *serial = board->chips.serial;
    const char *line = g_strchomp(serial->str);
    if (board->output && board->output->len < MAX_OUTPUT_BYTES) {
        append_printable(board->output, line);
        g_string_append_c(board->output, '\n');
    } else {
        note(board, NOTE_TOO_MUCH_OUTPUT, "the serial port's output is cut off at 16 MiB");
    }
    g_string_truncate(serial, 0);
}

/* Life. */

void board_create(Board *board, const Program *program, BlitrefChipset chipset, GString *output)
{
    *board = (Board){.program = program,
                     .output = output,
                     .slow = {g_malloc0(SLOW_RAM_BYTES), SLOW_RAM_BYTES},
                     .overlay = program->is_rom};
    m68k_init(&board->cpu, (M68kBus){read_bus, write_bus, board});
    chips_create(&board->chips, chipset);
}

void board_destroy(Board *board)
{
    chips_destroy(&board->chips);
    g_free(board->slow.words);
}
