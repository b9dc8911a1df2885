/* A 68000 interpreter that keeps the real chip's order of bus accesses, its two-word prefetch
 * queue and its clock counts.
 *
 * Not modelled:
 * - The exception for an address error. The CPU halts instead, and says where.
 * - Bus errors, function codes, and interrupt vectors other than the automatic ones. */
#ifndef AMIGA_M68K_M68K_H
#define AMIGA_M68K_M68K_H

#include <stdbool.h>
#include <stdint.h>

/* The size of an operand, in bytes. */
typedef enum {
    M68K_BYTE = 1,
    M68K_WORD = 2,
    M68K_LONG = 4,
} M68kSize;

enum {
    M68K_ADDRESS_MASK = 0xffffff,
    M68K_ACCESS_CLOCKS = 4,
    M68K_SR_TRACE = 0x8000,
    M68K_SR_SUPERVISOR = 0x2000,
    M68K_SR_LEVEL = 0x0700,
};

typedef enum {
    M68K_NO_EXCEPTION = 0,
    M68K_ADDRESS_ERROR = 3,
    M68K_ILLEGAL = 4,
    M68K_ZERO_DIVIDE = 5,
    M68K_CHK = 6,
    M68K_TRAPV = 7,
    M68K_PRIVILEGE = 8,
    M68K_TRACE = 9,
    M68K_LINE_A = 10,
    M68K_LINE_F = 11,
    M68K_INTERRUPT = 24, /* plus the level */
    M68K_TRAP = 32,      /* plus the number */
} M68kVector;

/* An access is a byte, or a word at an even address. It begins at M68k.clock, to which the bus
 * adds any clocks that the CPU must wait; the CPU then adds the four of the access itself. */
typedef struct {
    uint16_t (*read)(void *context, uint32_t address, M68kSize size);
    void (*write)(void *context, uint32_t address, M68kSize size, uint16_t value);
    void *context;
} M68kBus;

typedef struct {
    M68kBus bus;
    uint64_t clock;
    uint64_t access_clock; /* at which the latest access began, and sampled the interrupt lines */

    uint32_t d[8], a[8];
    uint32_t other_sp; /* the stack pointer that A7 is not: USP in supervisor mode, else SSP */
    uint16_t system;   /* the high byte of SR, in place */
    bool x, n, z, v, c;

    /* The prefetch queue. Between instructions it holds the next opcode and the word after it. */
    uint16_t ir, irc;
    uint32_t irc_address;

    uint16_t opcode;      /* of the instruction under way, or the last one */
    uint32_t instruction; /* its address */
    unsigned exception;   /* the M68kVector that the last step took, if any */
    uint32_t odd_address; /* the cause of an address error */
    bool halted;          /* by an address error, for good */
    bool stopped;         /* by STOP, until an interrupt */
    bool trace_due;
} M68k;

/* Puts the CPU in supervisor mode, with interrupts masked and registers zero. Follow it with
 * m68k_jump. */
void m68k_init(M68k *cpu, M68kBus bus);

/* Takes an interrupt if `level` is above the mask, and otherwise runs one instruction. A stopped
 * or halted CPU does nothing, and takes no time. */
void m68k_step(M68k *cpu, unsigned level);

/* Fills the prefetch queue from `target`. */
void m68k_jump(M68k *cpu, uint32_t target);

/* The address of the next instruction, or of the STOP while the CPU is stopped. */
static inline uint32_t m68k_pc(const M68k *cpu)
{
    return cpu->irc_address - 2;
}

/* The highest level of interrupt that is masked. */
static inline unsigned m68k_mask(const M68k *cpu)
{
    return (cpu->system & M68K_SR_LEVEL) >> 8;
}

uint16_t m68k_sr(const M68k *cpu);
void m68k_set_sr(M68k *cpu, uint16_t sr);

bool m68k_is_legal(uint16_t opcode);

#endif
