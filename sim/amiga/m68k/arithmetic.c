/* Arithmetic, logic and comparisons. */
#include <stdlib.h>

#include "amiga/m68k/instructions.h"

/* Gives `destination OP source`, and sets the flags. */
typedef uint32_t Operation(M68k *cpu, M68kSize size, uint32_t destination, uint32_t source);

static uint32_t sum(M68k *cpu, M68kSize size, uint32_t a, uint32_t b, bool carry)
{
    uint32_t result = a + b + carry;
    set_logic_flags(cpu, size, result);
    cpu->v = (a ^ result) & (b ^ result) & sign_bit(size);
    cpu->c = ((a & b) | ((a | b) & ~result)) & sign_bit(size);
    return result;
}

static uint32_t difference(M68k *cpu, M68kSize size, uint32_t a, uint32_t b, bool borrow)
{
    uint32_t result = sum(cpu, size, a, ~b, !borrow);
    cpu->c = !cpu->c;
    return result;
}

static uint32_t op_add(M68k *cpu, M68kSize size, uint32_t destination, uint32_t source)
{
    uint32_t result = sum(cpu, size, destination, source, false);
    cpu->x = cpu->c;
    return result;
}

static uint32_t op_sub(M68k *cpu, M68kSize size, uint32_t destination, uint32_t source)
{
    uint32_t result = difference(cpu, size, destination, source, false);
    cpu->x = cpu->c;
    return result;
}

static uint32_t op_and(M68k *cpu, M68kSize size, uint32_t destination, uint32_t source)
{
    set_logic_flags(cpu, size, destination & source);
    return destination & source;
}

static uint32_t op_or(M68k *cpu, M68kSize size, uint32_t destination, uint32_t source)
{
    set_logic_flags(cpu, size, destination | source);
    return destination | source;
}

static uint32_t op_eor(M68k *cpu, M68kSize size, uint32_t destination, uint32_t source)
{
    set_logic_flags(cpu, size, destination ^ source);
    return destination ^ source;
}

static uint32_t op_addx(M68k *cpu, M68kSize size, uint32_t destination, uint32_t source)
{
    return sum(cpu, size, destination, source, cpu->x);
}

static uint32_t op_subx(M68k *cpu, M68kSize size, uint32_t destination, uint32_t source)
{
    return difference(cpu, size, destination, source, cpu->x);
}

/* Decimal arithmetic is binary arithmetic and a correction, which V reports on. */
static uint32_t op_abcd(M68k *cpu, M68kSize size, uint32_t destination, uint32_t source)
{
    uint32_t binary = destination + source + cpu->x;
    bool half_carry = (destination & 15) + (source & 15) + cpu->x > 9;
    bool carry = binary > 0x99;
    uint32_t result = binary + (half_carry ? 0x06 : 0) + (carry ? 0x60 : 0);
    set_logic_flags(cpu, size, result);
    cpu->c = carry;
    cpu->v = ~binary & result & 0x80;
    return result;
}

static uint32_t op_sbcd(M68k *cpu, M68kSize size, uint32_t destination, uint32_t source)
{
    uint32_t binary = destination - source - cpu->x;
    bool half_borrow = (destination & 15) < (source & 15) + cpu->x;
    bool borrow = destination < source + cpu->x;
    uint32_t result = binary - (half_borrow ? 0x06 : 0) - (borrow ? 0x60 : 0);
    set_logic_flags(cpu, size, result);
    cpu->c = result > 0xff;
    cpu->v = binary & ~result & 0x80;
    return result;
}

/* One step of a multi-precision operation: X carries on, and Z can only be cleared. */
static uint32_t extended(M68k *cpu, Operation *operation, M68kSize size, uint32_t destination,
                         uint32_t source)
{
    bool was_zero = cpu->z;
    uint32_t result = operation(cpu, size, destination, source);
    cpu->x = cpu->c;
    cpu->z = cpu->z && was_zero;
    return result;
}

/* By the opcode's top digit. */
static Operation *register_operation(const M68k *cpu)
{
    static Operation *const operations[] = {
        [0x8] = op_or, [0x9] = op_sub, [0xb] = op_eor, [0xc] = op_and, [0xd] = op_add};
    return operations[cpu->opcode >> 12];
}

/* `source` OP the effective address, into the effective address. */
static void modify_ea(M68k *cpu, Operation *operation, uint32_t source)
{
    Operand operand = m68k_ea(cpu, size_field(cpu));
    m68k_write_back(cpu, &operand, operation(cpu, operand.size, m68k_load(cpu, &operand), source));
    if (operand.reg && operand.size == M68K_LONG) {
        idle(cpu, 4);
    }
}

static void into_ea(M68k *cpu)
{
    modify_ea(cpu, register_operation(cpu), cpu->d[high_register(cpu)]);
}

static void with_immediate(M68k *cpu)
{
    static Operation *const operations[] = {op_or, op_and, op_sub, op_add, NULL, op_eor};
    modify_ea(cpu, operations[high_register(cpu)], immediate(cpu, size_field(cpu)));
}

static void addq_subq(M68k *cpu)
{
    uint32_t amount = high_register(cpu) ? high_register(cpu) : 8;
    bool subtracts = cpu->opcode & 0x100;
    if (ea_mode(cpu) == MODE_AN) {
        cpu->a[low_register(cpu)] += subtracts ? -amount : amount;
        prefetch(cpu);
        idle(cpu, 4);
    } else {
        modify_ea(cpu, subtracts ? op_sub : op_add, amount);
    }
}

static void into_register(M68k *cpu)
{
    Operand source = m68k_ea(cpu, size_field(cpu));
    uint32_t *reg = &cpu->d[high_register(cpu)];
    uint32_t value = m68k_load(cpu, &source);
    set_low(reg, source.size, register_operation(cpu)(cpu, source.size, *reg, value));
    prefetch(cpu);
    if (source.size == M68K_LONG) {
        idle(cpu, is_in_memory(&source) ? 2 : 4);
    }
}

static M68kSize address_size(const M68k *cpu)
{
    return cpu->opcode & 0x100 ? M68K_LONG : M68K_WORD;
}

static void adda_suba(M68k *cpu)
{
    Operand source = m68k_ea(cpu, address_size(cpu));
    uint32_t value = sign_extend(m68k_load(cpu, &source), source.size);
    cpu->a[high_register(cpu)] += cpu->opcode & 0x4000 ? value : -value;
    prefetch(cpu);
    idle(cpu, source.size == M68K_LONG && is_in_memory(&source) ? 2 : 4);
}

static void compare(M68k *cpu, M68kSize size, uint32_t destination, uint32_t source,
                    bool with_register)
{
    difference(cpu, size, destination, source, false);
    prefetch(cpu);
    if (with_register && size == M68K_LONG) {
        idle(cpu, 2);
    }
}

static void cmp(M68k *cpu)
{
    uint32_t source = load_ea(cpu, size_field(cpu));
    compare(cpu, size_field(cpu), cpu->d[high_register(cpu)], source, true);
}

static void cmpa(M68k *cpu)
{
    uint32_t source = sign_extend(load_ea(cpu, address_size(cpu)), address_size(cpu));
    compare(cpu, M68K_LONG, cpu->a[high_register(cpu)], source, true);
}

static void cmpi(M68k *cpu)
{
    M68kSize size = size_field(cpu);
    uint32_t source = immediate(cpu, size);
    compare(cpu, size, load_ea(cpu, size), source, ea_mode(cpu) == MODE_DN);
}

static void cmpm(M68k *cpu)
{
    M68kSize size = size_field(cpu);
    Operand first = m68k_operand(cpu, MODE_POSTINCREMENT, low_register(cpu), size);
    uint32_t source = m68k_load(cpu, &first);
    Operand second = m68k_operand(cpu, MODE_POSTINCREMENT, high_register(cpu), size);
    compare(cpu, size, m68k_load(cpu, &second), source, false);
}

static void tst(M68k *cpu)
{
    set_logic_flags(cpu, size_field(cpu), load_ea(cpu, size_field(cpu)));
    prefetch(cpu);
}

static Operation *extended_operation(const M68k *cpu)
{
    static Operation *const operations[] = {
        [0x8] = op_sbcd, [0x9] = op_subx, [0xc] = op_abcd, [0xd] = op_addx};
    return operations[cpu->opcode >> 12];
}

static void extended_registers(M68k *cpu)
{
    M68kSize size = size_field(cpu);
    uint32_t *reg = &cpu->d[high_register(cpu)];
    uint32_t source = cpu->d[low_register(cpu)] & size_mask(size);
    set_low(reg, size,
            extended(cpu, extended_operation(cpu), size, *reg & size_mask(size), source));
    prefetch(cpu);
    if (size == M68K_LONG) {
        idle(cpu, 4);
    } else if (!(cpu->opcode & 0x1000)) {
        idle(cpu, 2); /* decimal */
    }
}

/* Reads -(An), and a long from its low word up. */
static uint32_t read_descending(M68k *cpu, unsigned reg, M68kSize size)
{
    uint32_t address = m68k_operand(cpu, MODE_PREDECREMENT, reg, size).value;
    if (size != M68K_LONG) {
        return m68k_read(cpu, address, size);
    }
    uint32_t low = m68k_read(cpu, address + 2, M68K_WORD);
    return m68k_read(cpu, address, M68K_WORD) << 16 | low;
}

static void extended_memory(M68k *cpu)
{
    M68kSize size = size_field(cpu);
    idle(cpu, 2);
    uint32_t source = read_descending(cpu, low_register(cpu), size);
    uint32_t destination = read_descending(cpu, high_register(cpu), size);
    uint32_t result = extended(cpu, extended_operation(cpu), size, destination, source);
    uint32_t address = cpu->a[high_register(cpu)];
    if (size == M68K_LONG) {
        m68k_write(cpu, address + 2, M68K_WORD, result);
        prefetch(cpu);
        m68k_write(cpu, address, M68K_WORD, result >> 16);
    } else {
        prefetch(cpu);
        m68k_write(cpu, address, size, result);
    }
}

/* NEGX, CLR, NEG, NOT and NBCD. Even CLR reads its operand. */
static void unary(M68k *cpu)
{
    enum {
        NEGX,
        CLR,
        NEG,
        NOT,
        NBCD
    };
    unsigned kind = high_register(cpu);
    Operand operand = m68k_ea(cpu, size_field(cpu));
    uint32_t value = m68k_load(cpu, &operand);
    if (kind == CLR) {
        value = op_and(cpu, operand.size, value, 0);
    } else if (kind == NOT) {
        value = op_eor(cpu, operand.size, value, UINT32_MAX);
    } else if (kind == NEG) {
        value = op_sub(cpu, operand.size, 0, value);
    } else {
        value = extended(cpu, kind == NBCD ? op_sbcd : op_subx, operand.size, 0, value);
    }
    m68k_write_back(cpu, &operand, value);
    if (operand.reg && (operand.size == M68K_LONG || kind == NBCD)) {
        idle(cpu, 2);
    }
}

/* The time depends on the source: on its ones if unsigned, on its changes of bit if signed. */
static void multiply(M68k *cpu)
{
    uint32_t source = load_ea(cpu, M68K_WORD);
    uint32_t *reg = &cpu->d[high_register(cpu)];
    if (cpu->opcode & 0x100) {
        *reg = sign_extend(*reg, M68K_WORD) * sign_extend(source, M68K_WORD);
        source = (source ^ source << 1) & 0xffff;
    } else {
        *reg = (*reg & 0xffff) * source;
    }
    set_logic_flags(cpu, M68K_LONG, *reg);
    prefetch(cpu);
    idle(cpu, 34 + 2 * (unsigned)__builtin_popcount(source));
}

/* The idle clocks of DIVU, which shifts and subtracts. */
static unsigned divu_clocks(uint32_t dividend, uint32_t divisor)
{
    if (dividend >> 16 >= divisor) {
        return 6;
    }
    unsigned clocks = 72;
    for (int step = 0; step < 15; step++) {
        bool shifted_out = dividend >> 31;
        dividend <<= 1;
        if (shifted_out || dividend >= divisor << 16) {
            dividend -= divisor << 16;
            clocks += shifted_out ? 0 : 2;
        } else {
            clocks += 4;
        }
    }
    return clocks;
}

/* Those of DIVS, which divides the magnitudes and spends two clocks on each 0 of the quotient. */
static unsigned divs_clocks(int64_t dividend, int64_t divisor)
{
    unsigned clocks = dividend < 0 ? 14 : 12;
    int64_t quotient = llabs(dividend / divisor);
    if (quotient > 0xffff) {
        return clocks;
    }
    clocks += divisor < 0 ? 106 : dividend < 0 ? 108 : 104;
    return clocks + 2 * (15 - (unsigned)__builtin_popcountll((uint64_t)quotient >> 1));
}

static void divide(M68k *cpu)
{
    bool is_signed = cpu->opcode & 0x100;
    uint32_t source = load_ea(cpu, M68K_WORD);
    uint32_t *reg = &cpu->d[high_register(cpu)];
    if (source == 0) {
        set_logic_flags(cpu, M68K_WORD, is_signed ? 0 : *reg >> 16);
        idle(cpu, 8);
        m68k_raise(cpu, M68K_ZERO_DIVIDE, cpu->irc_address);
        return;
    }
    int64_t dividend = is_signed ? (int64_t)(int32_t)*reg : (int64_t)*reg;
    int64_t divisor = is_signed ? (int64_t)(int16_t)source : (int64_t)source;
    int64_t quotient = dividend / divisor;
    idle(cpu, is_signed ? divs_clocks(dividend, divisor) : divu_clocks(*reg, source));
    if (is_signed ? quotient == (int16_t)quotient : quotient <= UINT16_MAX) {
        *reg = (uint32_t)(dividend % divisor) << 16 | (uint16_t)quotient;
        set_logic_flags(cpu, M68K_WORD, *reg);
    } else {
        cpu->n = cpu->v = true;
        cpu->z = cpu->c = false;
    }
    prefetch(cpu);
}

const Instruction m68k_arithmetic[] = {
    {"0000 0oo0 ss eeeeee", DATA_ALTERABLE, with_immediate}, /* ORI ANDI SUBI ADDI */
    {"0000 1010 ss eeeeee", DATA_ALTERABLE, with_immediate}, /* EORI */
    {"0101 vvv o ss eeeeee", ALTERABLE, addq_subq},
    {"1o00 ddd 0 ss eeeeee", DATA, into_register},       /* OR AND */
    {"1o01 ddd 0 ss eeeeee", ANY_EA, into_register},     /* SUB ADD */
    {"1o0o ddd 1 ss eeeeee", MEMORY_ALTERABLE, into_ea}, /* OR SUB AND ADD */
    {"1011 ddd 1 ss eeeeee", DATA_ALTERABLE, into_ea},   /* EOR */
    {"1o01 aaa l 11 eeeeee", ANY_EA, adda_suba},
    {"1o01 ddd 1 ss 000 ddd", NO_EA, extended_registers}, /* SUBX ADDX */
    {"1o00 ddd 1 00 000 ddd", NO_EA, extended_registers}, /* SBCD ABCD */
    {"1o01 aaa 1 ss 001 aaa", NO_EA, extended_memory},
    {"1o00 aaa 1 00 001 aaa", NO_EA, extended_memory},
    {"1011 ddd 0 ss eeeeee", ANY_EA, cmp},
    {"1011 aaa l 11 eeeeee", ANY_EA, cmpa},
    {"0000 1100 ss eeeeee", DATA_ALTERABLE, cmpi},
    {"1011 aaa 1 ss 001 aaa", NO_EA, cmpm},
    {"0100 1010 ss eeeeee", DATA_ALTERABLE, tst},
    {"0100 0oo0 ss eeeeee", DATA_ALTERABLE, unary}, /* NEGX CLR NEG NOT */
    {"0100 1000 00 eeeeee", DATA_ALTERABLE, unary}, /* NBCD */
    {"1100 ddd o 11 eeeeee", DATA, multiply},
    {"1000 ddd o 11 eeeeee", DATA, divide},
    {0},
};
