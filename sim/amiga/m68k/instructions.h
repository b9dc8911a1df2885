/* What the instructions are made of. Each of moves.c, arithmetic.c, bits.c and control.c exports a
 * table of opcode patterns; operands.c serves them all, and m68k.c dispatches to them. */
#ifndef AMIGA_M68K_INSTRUCTIONS_H
#define AMIGA_M68K_INSTRUCTIONS_H

#include <stddef.h>

#include "amiga/m68k/m68k.h"

/* The addressing modes, in the order of their encoding. */
typedef enum {
    MODE_DN,
    MODE_AN,
    MODE_INDIRECT,
    MODE_POSTINCREMENT,
    MODE_PREDECREMENT,
    MODE_DISPLACED,
    MODE_INDEXED,
    MODE_ABSOLUTE_WORD,
    MODE_ABSOLUTE_LONG,
    MODE_PC_DISPLACED,
    MODE_PC_INDEXED,
    MODE_IMMEDIATE,
} Mode;

/* Sets of modes, under Motorola's names. */
enum {
    NO_EA = 0,
    ANY_EA = (2 << MODE_IMMEDIATE) - 1,
    DATA = ANY_EA & ~(1 << MODE_AN),
    ALTERABLE = (2 << MODE_ABSOLUTE_LONG) - 1,
    DATA_ALTERABLE = DATA & ALTERABLE,
    MEMORY_ALTERABLE = DATA_ALTERABLE & ~(1 << MODE_DN),
    CONTROL = DATA & ~(1 << MODE_DN | 1 << MODE_POSTINCREMENT | 1 << MODE_PREDECREMENT |
                       1 << MODE_IMMEDIATE),
};

/* In a pattern, 0 and 1 must match and any other letter is a field. Two fields are checked:
 * `ss` is a size, so not 11, and `EEEEEE` is the destination of a MOVE. */
typedef struct {
    const char *pattern;
    unsigned modes; /* those allowed in bits 5-0, or NO_EA if these are no effective address */
    void (*run)(M68k *cpu);
} Instruction;

/* Each ends with a row of zeros. */
extern const Instruction m68k_moves[], m68k_arithmetic[], m68k_bits[], m68k_control[];

/* An operand whose address has been worked out. */
typedef struct {
    Mode mode;
    M68kSize size;
    uint32_t *reg;  /* for Dn and An, else NULL */
    uint32_t value; /* the address, or the immediate data */
} Operand;

/* The fields of an opcode. */

static inline unsigned low_register(const M68k *cpu)
{
    return cpu->opcode & 7U;
}

static inline unsigned high_register(const M68k *cpu)
{
    return cpu->opcode >> 9 & 7U;
}

static inline M68kSize size_field(const M68k *cpu)
{
    return (M68kSize)(1 << (cpu->opcode >> 6 & 3));
}

static inline Mode mode_of(unsigned mode_field, unsigned register_field)
{
    return (Mode)(mode_field < 7 ? mode_field : 7 + register_field);
}

static inline Mode ea_mode(const M68k *cpu)
{
    return mode_of(cpu->opcode >> 3 & 7U, low_register(cpu));
}

/* Values of a size. */

static inline uint32_t sign_bit(M68kSize size)
{
    return 1U << (8 * size - 1);
}

static inline uint32_t size_mask(M68kSize size)
{
    return (sign_bit(size) << 1) - 1;
}

static inline uint32_t sign_extend(uint32_t value, M68kSize size)
{
    return ((value & size_mask(size)) ^ sign_bit(size)) - sign_bit(size);
}

static inline void set_low(uint32_t *reg, M68kSize size, uint32_t value)
{
    *reg = (*reg & ~size_mask(size)) | (value & size_mask(size));
}

/* Sets N and Z by the value, and clears V and C. */
static inline void set_logic_flags(M68k *cpu, M68kSize size, uint32_t value)
{
    cpu->n = value & sign_bit(size);
    cpu->z = (value & size_mask(size)) == 0;
    cpu->v = cpu->c = false;
}

/* The bus. */

static inline void idle(M68k *cpu, unsigned clocks)
{
    cpu->clock += clocks;
}

/* A long goes high word first. */
uint32_t m68k_read(M68k *cpu, uint32_t address, M68kSize size);
void m68k_write(M68k *cpu, uint32_t address, M68kSize size, uint32_t value);
void m68k_write_low_first(M68k *cpu, uint32_t address, M68kSize size, uint32_t value);
void m68k_push(M68k *cpu, uint32_t value);
uint32_t m68k_pop(M68k *cpu, M68kSize size);

/* Takes a word from the prefetch queue, and fetches another in its place. */
uint16_t m68k_next_word(M68k *cpu);

/* The fetch that every instruction makes, to bring the next opcode to the head of the queue. */
static inline void prefetch(M68k *cpu)
{
    cpu->ir = m68k_next_word(cpu);
}

/* Operands. */

/* Fetches the mode's extension words, and steps An for (An)+ and -(An). */
Operand m68k_operand(M68k *cpu, Mode mode, unsigned reg, M68kSize size);
uint32_t m68k_indexed(const M68k *cpu, uint32_t base, uint16_t extension);

/* The operand in bits 5-0, with the two clocks that -(An) takes. */
Operand m68k_ea(M68k *cpu, M68kSize size);
uint32_t m68k_load(M68k *cpu, const Operand *operand);

/* Ends a read-modify-write instruction: prefetches, and then stores. */
void m68k_write_back(M68k *cpu, const Operand *operand, uint32_t value);

static inline uint32_t load_ea(M68k *cpu, M68kSize size)
{
    Operand operand = m68k_ea(cpu, size);
    return m68k_load(cpu, &operand);
}

static inline uint32_t immediate(M68k *cpu, M68kSize size)
{
    return m68k_operand(cpu, MODE_IMMEDIATE, 0, size).value;
}

static inline bool is_in_memory(const Operand *operand)
{
    return !operand->reg && operand->mode != MODE_IMMEDIATE;
}

/* Exceptions. */

/* Stacks `return_address` and SR, and jumps through the vector: 30 clocks, 38 for an interrupt. */
void m68k_raise(M68k *cpu, unsigned vector, uint32_t return_address);

/* Raises an exception in place of the instruction, which is where it returns to. */
void m68k_refuse(M68k *cpu, M68kVector vector);

#endif
