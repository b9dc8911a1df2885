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
    Chips *chips = &board->chips;
    const bool is_a = address % 2;
    const uint8_t *cia = board->cia[!is_a];
    if (reg == CIA_PORT_A) {
        const unsigned inputs = is_a ? chips_read_buttons(chips) : 0xff;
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

static uint16_t read_region(Board *board, Region region, uint32_t address, M68kSize size)
{
    uint16_t word = 0;
    if (region == REGION_CHIP || region == REGION_SLOW) {
        chips_borrow_bus(begin_access(board));
        end_access(board);
        word = stored_word(board, region, address);
    } else if (region == REGION_ROM) {
        word = stored_word(board, region, address);
    } else if (region == REGION_CUSTOM) {
        word = chips_read(begin_access(board), address & (REGISTER_SPACE - 2));
        end_access(board);
    } else if (region == REGION_CIA) {
        return read_cia(board, size == M68K_BYTE ? address : address + 1);
    }
    return size == M68K_WORD ? word : address % 2 ? word & 0xff : word >> 8;
}

static uint16_t read_bus(void *context, uint32_t address, M68kSize size)
{
    Board *board = context;
    const Region region = board_region(board, address);
    const uint16_t value = read_region(board, region, address, size);
    const bool is_fetch = address == (board->cpu.irc_address & M68K_ADDRESS_MASK);
    program_notes_access(board->chips.notes, (CpuAccess){is_fetch ? ACCESS_FETCH : ACCESS_READ,
                                                         region, address, size, value});
    return value;
}

static void write_bus(void *context, uint32_t address, M68kSize size, uint16_t value)
{
    Board *board = context;
    /* The CPU puts a byte on both halves of the bus, and the custom chips take both. */
    const uint16_t word = size == M68K_WORD ? value : (uint16_t)((value & 0xff) * 0x0101);
    const uint16_t mask = size == M68K_WORD ? 0xffff : address % 2 ? 0x00ff : 0xff00;
    const Region region = board_region(board, address);
    switch (region) {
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
        break;
    }
    end_access(board);
    program_notes_access(board->chips.notes,
                         (CpuAccess){ACCESS_WRITE, region, address, size, value});
}

/* The serial port. */

void board_take_serial_line(Board *board)
{
    GString *serial = board->chips.serial;
    const char *line = g_strchomp(serial->str);
    if (board->output && board->output->len < MAX_OUTPUT_BYTES) {
        append_printable(board->output, line);
        g_string_append_c(board->output, '\n');
    } else if (board->output && !board->output_is_full) {
        board->output_is_full = true;
        g_string_append(board->output, "The serial port's output is cut off at 16 MiB.\n");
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
