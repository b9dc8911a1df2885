/* The instructions that move data and addresses. */
#include "amiga/m68k/instructions.h"

static M68kSize move_size(const M68k *cpu)
{
    static const M68kSize sizes[] = {[1] = M68K_BYTE, [2] = M68K_LONG, [3] = M68K_WORD};
    return sizes[cpu->opcode >> 12];
}

/* MOVE is the one instruction that mostly writes before its prefetch. */
static void move(M68k *cpu)
{
    M68kSize size = move_size(cpu);
    Operand source = m68k_ea(cpu, size);
    uint32_t value = m68k_load(cpu, &source);
    set_logic_flags(cpu, size, value);

    Mode mode = mode_of(cpu->opcode >> 6 & 7U, high_register(cpu));
    if (mode == MODE_ABSOLUTE_LONG && is_in_memory(&source)) {
        /* The low word of the address is used while it is still in the queue. */
        uint32_t high = m68k_next_word(cpu);
        m68k_write(cpu, high << 16 | cpu->irc, size, value);
        m68k_next_word(cpu);
        prefetch(cpu);
        return;
    }
    Operand destination = m68k_operand(cpu, mode, high_register(cpu), size);
    if (mode == MODE_DN || mode == MODE_PREDECREMENT) {
        m68k_write_back(cpu, &destination, value);
    } else {
        m68k_write(cpu, destination.value, size, value);
        prefetch(cpu);
    }
}

static void movea(M68k *cpu)
{
    M68kSize size = move_size(cpu);
    cpu->a[high_register(cpu)] = sign_extend(load_ea(cpu, size), size);
    prefetch(cpu);
}

/* Ends an instruction that gives a data register a whole new value. */
static void set_register(M68k *cpu, unsigned reg, uint32_t value)
{
    cpu->d[reg] = value;
    set_logic_flags(cpu, M68K_LONG, value);
    prefetch(cpu);
}

static void moveq(M68k *cpu)
{
    set_register(cpu, high_register(cpu), sign_extend(cpu->opcode, M68K_BYTE));
}

static void swap(M68k *cpu)
{
    uint32_t value = cpu->d[low_register(cpu)];
    set_register(cpu, low_register(cpu), value << 16 | value >> 16);
}

static void ext_long(M68k *cpu)
{
    set_register(cpu, low_register(cpu), sign_extend(cpu->d[low_register(cpu)], M68K_WORD));
}

static void ext_word(M68k *cpu)
{
    uint32_t *reg = &cpu->d[low_register(cpu)];
    set_low(reg, M68K_WORD, sign_extend(*reg, M68K_BYTE));
    set_logic_flags(cpu, M68K_WORD, *reg);
    prefetch(cpu);
}

static void exg(M68k *cpu)
{
    uint32_t *x = &((cpu->opcode & 0xf8) == 0x48 ? cpu->a : cpu->d)[high_register(cpu)];
    uint32_t *y = &(cpu->opcode & 0x08 ? cpu->a : cpu->d)[low_register(cpu)];
    uint32_t value = *x;
    *x = *y;
    *y = value;
    prefetch(cpu);
    idle(cpu, 2);
}

/* To or from every second byte of memory. */
static void movep(M68k *cpu)
{
    M68kSize size = cpu->opcode & 0x40 ? M68K_LONG : M68K_WORD;
    uint32_t address = m68k_operand(cpu, MODE_DISPLACED, low_register(cpu), size).value;
    uint32_t *reg = &cpu->d[high_register(cpu)];
    for (int shift = 8 * ((int)size - 1); shift >= 0; shift -= 8, address += 2) {
        if (cpu->opcode & 0x80) {
            m68k_write(cpu, address, M68K_BYTE, *reg >> shift);
        } else {
            *reg = (*reg & ~(0xffU << shift)) | m68k_read(cpu, address, M68K_BYTE) << shift;
        }
    }
    prefetch(cpu);
}

/* D0 to D7, then A0 to A7. */
static uint32_t *listed_register(M68k *cpu, unsigned index)
{
    return index < 8 ? &cpu->d[index] : &cpu->a[index - 8];
}

static M68kSize movem_size(const M68k *cpu)
{
    return cpu->opcode & 0x40 ? M68K_LONG : M68K_WORD;
}

static void movem_store(M68k *cpu)
{
    M68kSize size = movem_size(cpu);
    uint16_t list = m68k_next_word(cpu);
    uint32_t address = m68k_ea(cpu, size).value;
    for (unsigned i = 0; i < 16; i++) {
        if (list >> i & 1) {
            m68k_write(cpu, address, size, *listed_register(cpu, i));
            address += size;
        }
    }
    prefetch(cpu);
}

/* To -(An) the list is reversed, and An is stored as it was before the instruction. */
static void movem_push(M68k *cpu)
{
    M68kSize size = movem_size(cpu);
    uint16_t list = m68k_next_word(cpu);
    uint32_t address = cpu->a[low_register(cpu)];
    for (unsigned i = 0; i < 16; i++) {
        if (list >> i & 1) {
            address -= size;
            m68k_write_low_first(cpu, address, size, *listed_register(cpu, 15 - i));
        }
    }
    cpu->a[low_register(cpu)] = address;
    prefetch(cpu);
}

static void movem_load(M68k *cpu)
{
    M68kSize size = movem_size(cpu);
    uint16_t list = m68k_next_word(cpu);
    uint32_t address = m68k_ea(cpu, size).value;
    for (unsigned i = 0; i < 16; i++) {
        if (list >> i & 1) {
            *listed_register(cpu, i) = sign_extend(m68k_read(cpu, address, size), size);
            address += size;
        }
    }
    m68k_read(cpu, address, M68K_WORD); /* the chip reads one word too many */
    if (ea_mode(cpu) == MODE_POSTINCREMENT) {
        cpu->a[low_register(cpu)] = address;
    }
    prefetch(cpu);
}

static uint32_t control_address(M68k *cpu)
{
    Operand operand = m68k_ea(cpu, M68K_LONG);
    if (operand.mode == MODE_INDEXED || operand.mode == MODE_PC_INDEXED) {
        idle(cpu, 2);
    }
    return operand.value;
}

static void lea(M68k *cpu)
{
    cpu->a[high_register(cpu)] = control_address(cpu);
    prefetch(cpu);
}

static void pea(M68k *cpu)
{
    uint32_t address = control_address(cpu);
    if (ea_mode(cpu) == MODE_ABSOLUTE_WORD || ea_mode(cpu) == MODE_ABSOLUTE_LONG) {
        m68k_push(cpu, address);
        prefetch(cpu);
    } else {
        prefetch(cpu);
        m68k_push(cpu, address);
    }
}

static void link_frame(M68k *cpu)
{
    uint32_t displacement = sign_extend(m68k_next_word(cpu), M68K_WORD);
    m68k_push(cpu, cpu->a[low_register(cpu)]);
    cpu->a[low_register(cpu)] = cpu->a[7];
    cpu->a[7] += displacement;
    prefetch(cpu);
}

static void unlink_frame(M68k *cpu)
{
    cpu->a[7] = cpu->a[low_register(cpu)];
    uint32_t saved = m68k_pop(cpu, M68K_LONG);
    cpu->a[low_register(cpu)] = saved;
    prefetch(cpu);
}

const Instruction m68k_moves[] = {
    {"0001 EEEEEE eeeeee", DATA, move},
    {"001w EEEEEE eeeeee", ANY_EA, move},
    {"001w aaa 001 eeeeee", ANY_EA, movea},
    {"0111 ddd 0 vvvvvvvv", NO_EA, moveq},
    {"0100 1000 0100 0 ddd", NO_EA, swap},
    {"0100 1000 1000 0 ddd", NO_EA, ext_word},
    {"0100 1000 1100 0 ddd", NO_EA, ext_long},
    {"1100 ddd 1 01000 ddd", NO_EA, exg},
    {"1100 aaa 1 01001 aaa", NO_EA, exg},
    {"1100 ddd 1 10001 aaa", NO_EA, exg},
    {"0000 ddd 1 wl 001 aaa", NO_EA, movep},
    {"0100 1000 1l eeeeee", (CONTROL & ALTERABLE), movem_store},
    {"0100 1000 1l 100 aaa", NO_EA, movem_push},
    {"0100 1100 1l eeeeee", CONTROL | 1 << MODE_POSTINCREMENT, movem_load},
    {"0100 aaa 111 eeeeee", CONTROL, lea},
    {"0100 1000 01 eeeeee", CONTROL, pea},
    {"0100 1110 0101 0 aaa", NO_EA, link_frame},
    {"0100 1110 0101 1 aaa", NO_EA, unlink_frame},
    {0},
};
