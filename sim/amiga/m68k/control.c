/* Branches, jumps, traps, and the instructions on the status register. */
#include "amiga/m68k/instructions.h"

/* The condition in bits 11-8. Each odd one is the opposite of the one before it. */
static bool condition_holds(const M68k *cpu)
{
    const bool even_conditions[] = {
        true,                        /* T  F  */
        !cpu->c && !cpu->z,          /* HI LS */
        !cpu->c,                     /* CC CS */
        !cpu->z,                     /* NE EQ */
        !cpu->v,                     /* VC VS */
        !cpu->n,                     /* PL MI */
        cpu->n == cpu->v,            /* GE LT */
        cpu->n == cpu->v && !cpu->z, /* GT LE */
    };
    return even_conditions[high_register(cpu)] != (cpu->opcode >> 8 & 1);
}

/* Bcc, and BSR in the place of "never". A displacement of 0 means that a word holds it. */
static void branch(M68k *cpu)
{
    bool is_short = cpu->opcode & 0xff;
    bool is_call = cpu->opcode >> 8 == 0x61;
    uint32_t target = cpu->irc_address + (is_short ? sign_extend(cpu->opcode, M68K_BYTE)
                                                   : sign_extend(cpu->irc, M68K_WORD));
    if (is_call || condition_holds(cpu)) {
        idle(cpu, 2);
        if (is_call) {
            m68k_push(cpu, cpu->irc_address + (is_short ? 0 : 2));
        }
        m68k_jump(cpu, target);
        return;
    }
    idle(cpu, 4);
    if (!is_short) {
        m68k_next_word(cpu);
    }
    prefetch(cpu);
}

static void dbcc(M68k *cpu)
{
    uint32_t target = cpu->irc_address + sign_extend(cpu->irc, M68K_WORD);
    uint32_t *counter = &cpu->d[low_register(cpu)];
    idle(cpu, 2);
    if (condition_holds(cpu)) {
        idle(cpu, 2);
    } else {
        set_low(counter, M68K_WORD, *counter - 1);
        if ((uint16_t)*counter != UINT16_MAX) {
            m68k_jump(cpu, target);
            return;
        }
        m68k_read(cpu, target, M68K_WORD); /* fetched before the chip sees that the loop is over */
    }
    m68k_next_word(cpu);
    prefetch(cpu);
}

static void scc(M68k *cpu)
{
    bool holds = condition_holds(cpu);
    Operand operand = m68k_ea(cpu, M68K_BYTE);
    m68k_load(cpu, &operand);
    m68k_write_back(cpu, &operand, holds ? 0xff : 0);
    if (operand.reg && holds) {
        idle(cpu, 2);
    }
}

/* The address of JMP or JSR. Their last extension word leaves the queue without a fetch in its
 * place, since the queue is about to be filled afresh. */
static uint32_t jump_target(M68k *cpu)
{
    Mode mode = ea_mode(cpu);
    uint32_t base = mode >= MODE_PC_DISPLACED ? cpu->irc_address : cpu->a[low_register(cpu)];
    if (mode == MODE_INDIRECT) {
        return base;
    }
    uint32_t high = mode == MODE_ABSOLUTE_LONG ? m68k_next_word(cpu) : 0;
    cpu->irc_address += 2;
    if (mode == MODE_ABSOLUTE_LONG) {
        return high << 16 | cpu->irc;
    }
    if (mode == MODE_INDEXED || mode == MODE_PC_INDEXED) {
        idle(cpu, 6);
        return m68k_indexed(cpu, base, cpu->irc);
    }
    idle(cpu, 2);
    return (mode == MODE_ABSOLUTE_WORD ? 0 : base) + sign_extend(cpu->irc, M68K_WORD);
}

static void jmp(M68k *cpu)
{
    m68k_jump(cpu, jump_target(cpu));
}

static void jsr(M68k *cpu)
{
    uint32_t target = jump_target(cpu);
    uint32_t return_address = cpu->irc_address;
    cpu->irc_address = target - 2;
    m68k_next_word(cpu);
    m68k_push(cpu, return_address);
    prefetch(cpu);
}

static void rts(M68k *cpu)
{
    m68k_jump(cpu, m68k_pop(cpu, M68K_LONG));
}

/* In user mode, raises the exception and gives false. */
static bool require_supervisor(M68k *cpu)
{
    if (cpu->system & M68K_SR_SUPERVISOR) {
        return true;
    }
    m68k_refuse(cpu, M68K_PRIVILEGE);
    return false;
}

static void set_status(M68k *cpu, bool whole_sr, uint32_t value)
{
    m68k_set_sr(cpu, (uint16_t)(whole_sr ? value : cpu->system | (value & 0xff)));
}

static void rte_rtr(M68k *cpu)
{
    bool whole_sr = !(cpu->opcode & 4);
    if (!whole_sr || require_supervisor(cpu)) {
        uint32_t status = m68k_pop(cpu, M68K_WORD);
        uint32_t target = m68k_pop(cpu, M68K_LONG);
        set_status(cpu, whole_sr, status);
        m68k_jump(cpu, target);
    }
}

/* After a change of SR or CCR the queue is filled afresh, since the mode may have changed. */
static void move_to_status(M68k *cpu)
{
    bool whole_sr = cpu->opcode & 0x200;
    if (!whole_sr || require_supervisor(cpu)) {
        set_status(cpu, whole_sr, load_ea(cpu, M68K_WORD));
        idle(cpu, 4);
        m68k_jump(cpu, cpu->irc_address);
    }
}

static void logic_on_status(M68k *cpu)
{
    enum {
        ORI = 0,
        ANDI = 1
    };
    bool whole_sr = cpu->opcode & 0x40;
    if (!whole_sr || require_supervisor(cpu)) {
        uint32_t bits = m68k_next_word(cpu), sr = m68k_sr(cpu);
        unsigned kind = high_register(cpu);
        set_status(cpu, whole_sr, kind == ORI ? sr | bits : kind == ANDI ? sr & bits : sr ^ bits);
        idle(cpu, 8);
        m68k_jump(cpu, cpu->irc_address);
    }
}

static void move_from_sr(M68k *cpu)
{
    Operand operand = m68k_ea(cpu, M68K_WORD);
    m68k_load(cpu, &operand);
    m68k_write_back(cpu, &operand, m68k_sr(cpu));
    if (operand.reg) {
        idle(cpu, 2);
    }
}

static void move_usp(M68k *cpu)
{
    if (require_supervisor(cpu)) {
        if (cpu->opcode & 8) {
            cpu->a[low_register(cpu)] = cpu->other_sp;
        } else {
            cpu->other_sp = cpu->a[low_register(cpu)];
        }
        prefetch(cpu);
    }
}

static void trap(M68k *cpu)
{
    idle(cpu, 4);
    m68k_raise(cpu, M68K_TRAP + (cpu->opcode & 15U), cpu->irc_address);
}

static void trapv(M68k *cpu)
{
    prefetch(cpu);
    if (cpu->v) {
        m68k_raise(cpu, M68K_TRAPV, m68k_pc(cpu));
    }
}

static void chk(M68k *cpu)
{
    int16_t bound = (int16_t)load_ea(cpu, M68K_WORD);
    int16_t value = (int16_t)cpu->d[high_register(cpu)];
    set_logic_flags(cpu, M68K_WORD, (uint16_t)value);
    if (value >= 0 && value <= bound) {
        idle(cpu, 6);
        prefetch(cpu);
        return;
    }
    /* The upper bound is tried first, by a subtraction whose overflow is not allowed for. */
    idle(cpu, value > bound || (int16_t)(bound - value) < 0 ? 8 : 10);
    m68k_raise(cpu, M68K_CHK, cpu->irc_address);
}

static void stop(M68k *cpu)
{
    if (require_supervisor(cpu)) {
        m68k_set_sr(cpu, cpu->irc);
        cpu->stopped = true; /* with no fetch: only an exception can follow */
        idle(cpu, 4);
    }
}

/* The pulse on the RESET pin takes its time, and resets nothing. */
static void reset(M68k *cpu)
{
    if (require_supervisor(cpu)) {
        idle(cpu, 128);
        prefetch(cpu);
    }
}

static void nop(M68k *cpu)
{
    prefetch(cpu);
}

const Instruction m68k_control[] = {
    {"0110 cccc vvvvvvvv", NO_EA, branch},
    {"0101 cccc 11 001 ddd", NO_EA, dbcc},
    {"0101 cccc 11 eeeeee", DATA_ALTERABLE, scc},
    {"0100 1110 11 eeeeee", CONTROL, jmp},
    {"0100 1110 10 eeeeee", CONTROL, jsr},
    {"0100 1110 0111 0101", NO_EA, rts},
    {"0100 1110 0111 0o11", NO_EA, rte_rtr},
    {"0100 01w0 11 eeeeee", DATA, move_to_status},
    {"0000 00o0 0w 111100", NO_EA, logic_on_status}, /* ORI ANDI */
    {"0000 1010 0w 111100", NO_EA, logic_on_status}, /* EORI */
    {"0100 0000 11 eeeeee", DATA_ALTERABLE, move_from_sr},
    {"0100 1110 0110 o aaa", NO_EA, move_usp},
    {"0100 1110 0100 vvvv", NO_EA, trap},
    {"0100 1110 0111 0110", NO_EA, trapv},
    {"0100 ddd 110 eeeeee", DATA, chk},
    {"0100 1110 0111 0010", NO_EA, stop},
    {"0100 1110 0111 0000", NO_EA, reset},
    {"0100 1110 0111 0001", NO_EA, nop},
    {0},
};
