/* Decoding, and the step from one instruction to the next. */
#include "amiga/m68k/instructions.h"

enum {
    OPCODES = 0x10000,
    STOP_BYTES = 4,
};

/* NULL for an illegal opcode. */
static void (*handlers[OPCODES])(M68k *cpu);

/* The bits of a pattern that hold `letter`. */
static unsigned bits_of(const char *pattern, char letter)
{
    unsigned bits = 0;
    for (; *pattern; pattern++) {
        if (*pattern != ' ') {
            bits = bits << 1 | (*pattern == letter);
        }
    }
    return bits;
}

static bool is_among(unsigned modes, unsigned mode_field, unsigned register_field)
{
    return modes >> mode_of(mode_field & 7, register_field & 7) & 1;
}

static void enter_instruction(const Instruction *instruction)
{
    unsigned ones = bits_of(instruction->pattern, '1');
    unsigned fields = (OPCODES - 1) & ~ones & ~bits_of(instruction->pattern, '0');
    unsigned size = bits_of(instruction->pattern, 's');
    bool has_destination = bits_of(instruction->pattern, 'E');

    unsigned values = 0; /* goes through every subset of `fields` */
    do {
        unsigned opcode = ones | values;
        unsigned modes = instruction->modes;
        if (size && !(opcode & size)) {
            modes &= DATA; /* an address register has no bytes */
        }
        if ((!size || (opcode & size) != size) &&
            (modes == NO_EA || is_among(modes, opcode >> 3, opcode)) &&
            (!has_destination || is_among(DATA_ALTERABLE, opcode >> 6, opcode >> 9))) {
            handlers[opcode] = instruction->run;
        }
        values = (values - fields) & fields;
    } while (values);
}

static void fill_handlers(void)
{
    static const Instruction *const tables[] = {m68k_moves, m68k_arithmetic, m68k_bits,
                                                m68k_control, NULL};
    static bool filled;
    for (const Instruction *const *table = tables; *table && !filled; table++) {
        for (const Instruction *instruction = *table; instruction->run; instruction++) {
            enter_instruction(instruction);
        }
    }
    filled = true;
}

bool m68k_is_legal(uint16_t opcode)
{
    fill_handlers();
    return handlers[opcode];
}

void m68k_init(M68k *cpu, M68kBus bus)
{
    fill_handlers();
    *cpu = (M68k){.bus = bus, .system = M68K_SR_SUPERVISOR | M68K_SR_LEVEL};
}

static void run_instruction(M68k *cpu)
{
    cpu->opcode = cpu->ir;
    cpu->instruction = m68k_pc(cpu);
    cpu->trace_due = cpu->system & M68K_SR_TRACE;
    if (handlers[cpu->opcode]) {
        handlers[cpu->opcode](cpu);
    } else if (cpu->opcode >> 12 == 0xa) {
        m68k_refuse(cpu, M68K_LINE_A);
    } else {
        m68k_refuse(cpu, cpu->opcode >> 12 == 0xf ? M68K_LINE_F : M68K_ILLEGAL);
    }
}

void m68k_step(M68k *cpu, unsigned level)
{
    cpu->exception = M68K_NO_EXCEPTION;
    if (cpu->halted) {
        return;
    }
    const uint32_t next = m68k_pc(cpu) + (cpu->stopped ? STOP_BYTES : 0);
    if (cpu->trace_due) {
        cpu->trace_due = cpu->stopped = false;
        idle(cpu, 4);
        m68k_raise(cpu, M68K_TRACE, next);
    } else if (level > m68k_mask(cpu)) {
        cpu->stopped = false;
        idle(cpu, 6);
        m68k_raise(cpu, M68K_INTERRUPT + level, next);
        cpu->system = (uint16_t)(M68K_SR_SUPERVISOR | level << 8);
    } else if (!cpu->stopped) {
        run_instruction(cpu);
    }
}
