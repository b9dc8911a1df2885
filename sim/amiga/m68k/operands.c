/* Bus accesses, the prefetch queue, effective addresses, the status register and exceptions. */
#include "amiga/m68k/instructions.h"

/* Once halted, the CPU makes no access, so the rest of the instruction runs out harmlessly. */
static bool may_access(M68k *cpu, uint32_t address, M68kSize size)
{
    if (size != M68K_BYTE && (address & 1) && !cpu->halted) {
        cpu->halted = true;
        cpu->odd_address = address & M68K_ADDRESS_MASK;
    }
    return !cpu->halted;
}

static uint16_t read_once(M68k *cpu, uint32_t address, M68kSize size)
{
    if (!may_access(cpu, address, size)) {
        return 0;
    }
    cpu->access_clock = cpu->clock;
    uint16_t value = cpu->bus.read(cpu->bus.context, address & M68K_ADDRESS_MASK, size);
    cpu->clock += M68K_ACCESS_CLOCKS;
    return value;
}

static void write_once(M68k *cpu, uint32_t address, M68kSize size, uint32_t value)
{
    if (may_access(cpu, address, size)) {
        cpu->access_clock = cpu->clock;
        cpu->bus.write(cpu->bus.context, address & M68K_ADDRESS_MASK, size,
                       (uint16_t)(value & size_mask(size)));
        cpu->clock += M68K_ACCESS_CLOCKS;
    }
}

uint32_t m68k_read(M68k *cpu, uint32_t address, M68kSize size)
{
    if (size != M68K_LONG) {
        return read_once(cpu, address, size);
    }
    uint32_t high = read_once(cpu, address, M68K_WORD);
    return high << 16 | read_once(cpu, address + 2, M68K_WORD);
}

void m68k_write(M68k *cpu, uint32_t address, M68kSize size, uint32_t value)
{
    if (size != M68K_LONG) {
        write_once(cpu, address, size, value);
        return;
    }
    write_once(cpu, address, M68K_WORD, value >> 16);
    write_once(cpu, address + 2, M68K_WORD, value);
}

void m68k_write_low_first(M68k *cpu, uint32_t address, M68kSize size, uint32_t value)
{
    if (size != M68K_LONG) {
        write_once(cpu, address, size, value);
        return;
    }
    write_once(cpu, address + 2, M68K_WORD, value);
    write_once(cpu, address, M68K_WORD, value >> 16);
}

void m68k_push(M68k *cpu, uint32_t value)
{
    cpu->a[7] -= M68K_LONG;
    m68k_write(cpu, cpu->a[7], M68K_LONG, value);
}

uint32_t m68k_pop(M68k *cpu, M68kSize size)
{
    cpu->a[7] += size;
    return m68k_read(cpu, cpu->a[7] - size, size);
}

uint16_t m68k_next_word(M68k *cpu)
{
    uint16_t word = cpu->irc;
    cpu->irc_address += 2;
    cpu->irc = read_once(cpu, cpu->irc_address, M68K_WORD);
    return word;
}

void m68k_jump(M68k *cpu, uint32_t target)
{
    cpu->irc_address = target - 2;
    m68k_next_word(cpu);
    prefetch(cpu);
}

uint32_t m68k_indexed(const M68k *cpu, uint32_t base, uint16_t extension)
{
    const uint32_t *bank = extension & 0x8000 ? cpu->a : cpu->d;
    uint32_t index =
        sign_extend(bank[extension >> 12 & 7], extension & 0x0800 ? M68K_LONG : M68K_WORD);
    return base + index + sign_extend(extension, M68K_BYTE);
}

static uint32_t next_long(M68k *cpu)
{
    uint32_t high = m68k_next_word(cpu);
    return high << 16 | m68k_next_word(cpu);
}

Operand m68k_operand(M68k *cpu, Mode mode, unsigned reg, M68kSize size)
{
    Operand operand = {.mode = mode, .size = size};
    uint32_t step = size == M68K_BYTE && reg == 7 ? 2 : size; /* the stack stays even */
    uint32_t base = mode >= MODE_PC_DISPLACED ? cpu->irc_address : cpu->a[reg];

    switch (mode) {
    case MODE_DN:
        operand.reg = &cpu->d[reg];
        break;
    case MODE_AN:
        operand.reg = &cpu->a[reg];
        break;
    case MODE_INDIRECT:
        operand.value = base;
        break;
    case MODE_POSTINCREMENT:
        operand.value = base;
        cpu->a[reg] += step;
        break;
    case MODE_PREDECREMENT:
        operand.value = cpu->a[reg] -= step;
        break;
    case MODE_DISPLACED:
    case MODE_PC_DISPLACED:
        operand.value = base + sign_extend(m68k_next_word(cpu), M68K_WORD);
        break;
    case MODE_INDEXED:
    case MODE_PC_INDEXED:
        idle(cpu, 2);
        operand.value = m68k_indexed(cpu, base, m68k_next_word(cpu));
        break;
    case MODE_ABSOLUTE_WORD:
        operand.value = sign_extend(m68k_next_word(cpu), M68K_WORD);
        break;
    case MODE_ABSOLUTE_LONG:
        operand.value = next_long(cpu);
        break;
    case MODE_IMMEDIATE:
        operand.value = size == M68K_LONG ? next_long(cpu) : m68k_next_word(cpu) & size_mask(size);
        break;
    }
    return operand;
}

Operand m68k_ea(M68k *cpu, M68kSize size)
{
    Mode mode = ea_mode(cpu);
    if (mode == MODE_PREDECREMENT) {
        idle(cpu, 2);
    }
    return m68k_operand(cpu, mode, low_register(cpu), size);
}

uint32_t m68k_load(M68k *cpu, const Operand *operand)
{
    if (is_in_memory(operand)) {
        return m68k_read(cpu, operand->value, operand->size);
    }
    return operand->reg ? *operand->reg & size_mask(operand->size) : operand->value;
}

void m68k_write_back(M68k *cpu, const Operand *operand, uint32_t value)
{
    prefetch(cpu);
    if (operand->reg) {
        set_low(operand->reg, operand->size, value);
    } else {
        m68k_write_low_first(cpu, operand->value, operand->size, value);
    }
}

uint16_t m68k_sr(const M68k *cpu)
{
    return (uint16_t)(cpu->system | cpu->x << 4 | cpu->n << 3 | cpu->z << 2 | cpu->v << 1 | cpu->c);
}

void m68k_set_sr(M68k *cpu, uint16_t sr)
{
    if ((sr ^ cpu->system) & M68K_SR_SUPERVISOR) {
        uint32_t sp = cpu->a[7];
        cpu->a[7] = cpu->other_sp;
        cpu->other_sp = sp;
    }
    cpu->system = sr & (M68K_SR_TRACE | M68K_SR_SUPERVISOR | M68K_SR_LEVEL);
    cpu->x = sr & 0x10;
    cpu->n = sr & 0x08;
    cpu->z = sr & 0x04;
    cpu->v = sr & 0x02;
    cpu->c = sr & 0x01;
}

void m68k_raise(M68k *cpu, unsigned vector, uint32_t return_address)
{
    uint16_t sr = m68k_sr(cpu);
    m68k_set_sr(cpu, (uint16_t)((sr | M68K_SR_SUPERVISOR) & ~M68K_SR_TRACE));
    cpu->exception = vector;

    uint32_t frame = cpu->a[7] -= 6;
    write_once(cpu, frame + 4, M68K_WORD, return_address);
    if (vector > M68K_INTERRUPT && vector < M68K_TRAP) {
        idle(cpu, 8); /* the acknowledge, which needs no memory */
    }
    write_once(cpu, frame, M68K_WORD, sr);
    write_once(cpu, frame + 2, M68K_WORD, return_address >> 16);

    cpu->irc_address = m68k_read(cpu, 4 * vector, M68K_LONG) - 2;
    m68k_next_word(cpu);
    idle(cpu, 2);
    prefetch(cpu);
}

void m68k_refuse(M68k *cpu, M68kVector vector)
{
    cpu->trace_due = false;
    idle(cpu, 4);
    m68k_raise(cpu, vector, cpu->instruction);
}
