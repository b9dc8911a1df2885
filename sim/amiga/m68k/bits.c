/* Shifts, rotates, and the instructions on single bits. */
#include "amiga/m68k/instructions.h"

typedef enum {
    ARITHMETIC,
    LOGICAL,
    ROTATE_WITH_X,
    ROTATE,
} ShiftKind;

/* One place at a time, as the chip does it. */
static uint32_t shift(M68k *cpu, ShiftKind kind, M68kSize size, uint32_t value, unsigned count)
{
    bool left = cpu->opcode & 0x100;
    uint32_t sign = sign_bit(size);
    bool out = false, sign_changed = false;

    value &= size_mask(size);
    for (unsigned i = 0; i < count; i++) {
        out = value & (left ? sign : 1);
        bool in = (kind == ROTATE && out) || (kind == ROTATE_WITH_X && cpu->x) ||
                  (kind == ARITHMETIC && !left && (value & sign));
        uint32_t next = left ? value << 1 | in : value >> 1 | (in ? sign : 0);
        sign_changed |= ((value ^ next) & sign) != 0;
        value = next;
        if (kind != ROTATE) {
            cpu->x = out;
        }
    }
    set_logic_flags(cpu, size, value);
    cpu->c = kind == ROTATE_WITH_X ? cpu->x : out;
    cpu->v = kind == ARITHMETIC && sign_changed;
    return value;
}

static void shift_register(M68k *cpu)
{
    M68kSize size = size_field(cpu);
    unsigned field = high_register(cpu);
    unsigned count = cpu->opcode & 0x20 ? cpu->d[field] % 64 : field ? field : 8;
    uint32_t *reg = &cpu->d[low_register(cpu)];
    set_low(reg, size, shift(cpu, (ShiftKind)(cpu->opcode >> 3 & 3), size, *reg, count));
    prefetch(cpu);
    idle(cpu, (size == M68K_LONG ? 4 : 2) + 2 * count);
}

static void shift_memory(M68k *cpu)
{
    Operand operand = m68k_ea(cpu, M68K_WORD);
    uint32_t value = m68k_load(cpu, &operand);
    m68k_write_back(cpu, &operand, shift(cpu, (ShiftKind)high_register(cpu), M68K_WORD, value, 1));
}

/* BTST, BCHG, BCLR and BSET, on a whole data register or on a byte of memory. */
static void single_bit(M68k *cpu)
{
    enum {
        BTST,
        BCHG,
        BCLR,
        BSET
    };
    unsigned kind = cpu->opcode >> 6 & 3U;
    uint32_t number = cpu->opcode & 0x100 ? cpu->d[high_register(cpu)] : m68k_next_word(cpu);
    Operand operand = m68k_ea(cpu, ea_mode(cpu) == MODE_DN ? M68K_LONG : M68K_BYTE);
    uint32_t bit = 1U << number % (8 * operand.size);
    uint32_t value = m68k_load(cpu, &operand);
    cpu->z = !(value & bit);

    if (kind == BTST) {
        prefetch(cpu);
    } else {
        m68k_write_back(cpu, &operand,
                        kind == BCHG   ? value ^ bit
                        : kind == BCLR ? value & ~bit
                                       : value | bit);
    }
    if (!is_in_memory(&operand)) {
        idle(cpu, 2U + (kind != BTST && bit > 0xffff ? 2 : 0) + (kind == BCLR ? 2 : 0));
    }
}

static void tas(M68k *cpu)
{
    Operand operand = m68k_ea(cpu, M68K_BYTE);
    uint32_t value = m68k_load(cpu, &operand);
    set_logic_flags(cpu, M68K_BYTE, value);
    if (operand.reg) {
        *operand.reg |= 0x80;
    } else {
        idle(cpu, 2);
        m68k_write(cpu, operand.value, M68K_BYTE, value | 0x80);
    }
    prefetch(cpu);
}

const Instruction m68k_bits[] = {
    {"1110 ccc l ss r kk ddd", NO_EA, shift_register},
    {"1110 0kk l 11 eeeeee", MEMORY_ALTERABLE, shift_memory},
    {"0000 ddd 1 kk eeeeee", DATA_ALTERABLE, single_bit},
    {"0000 1000 kk eeeeee", DATA_ALTERABLE, single_bit},
    {"0000 ddd 1 00 eeeeee", DATA, single_bit}, /* BTST only reads, so it has more modes */
    {"0000 1000 00 eeeeee", DATA & ~(1 << MODE_IMMEDIATE), single_bit},
    {"0100 1010 11 eeeeee", DATA_ALTERABLE, tas},
    {0},
};
