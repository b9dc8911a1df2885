/* The interpreter alone, on a bus that never makes it wait. The expected values follow from
 * Motorola's descriptions of the instructions, and from its tables of clocks. */
#include <stdlib.h>

#include "support/cmocka.h"

#include "amiga/m68k/m68k.h"
#include "util/random.h"

enum {
    CODE = 0x1000,
    DATA = 0x2000,
    STACK = 0x3000,
    HANDLER = 0x4000,
    MEMORY_BYTES = 0x8000,
    X = 0x10,
    N = 0x08,
    Z = 0x04,
    V = 0x02,
    C = 0x01,
};

static uint8_t memory[MEMORY_BYTES];

static uint16_t read_memory(void *context, uint32_t address, M68kSize size)
{
    (void)context;
    const uint8_t *bytes = &memory[address % MEMORY_BYTES];
    return (uint16_t)(size == M68K_BYTE ? bytes[0] : bytes[0] << 8 | bytes[1]);
}

static void write_memory(void *context, uint32_t address, M68kSize size, uint16_t value)
{
    (void)context;
    assert_true(address <= M68K_ADDRESS_MASK && address % size == 0);
    memory[address % MEMORY_BYTES] = (uint8_t)(size == M68K_BYTE ? value : value >> 8);
    memory[address % MEMORY_BYTES + size - 1] = (uint8_t)value;
}

static uint32_t long_at(uint32_t address)
{
    return (uint32_t)read_memory(NULL, address, M68K_WORD) << 16 |
           read_memory(NULL, address + 2, M68K_WORD);
}

/* A0 points at $8001 $0002, and every vector at HANDLER. */
static M68k start(const uint16_t code[3], uint32_t d0, uint32_t d1, unsigned flags)
{
    for (uint32_t vector = 0; vector < 0x100; vector += 4) {
        write_memory(NULL, vector + 2, M68K_WORD, HANDLER);
    }
    for (uint32_t i = 0; i < 3; i++) {
        write_memory(NULL, CODE + 2 * i, M68K_WORD, code[i]);
    }
    write_memory(NULL, DATA, M68K_WORD, 0x8001);
    write_memory(NULL, DATA + 2, M68K_WORD, 0x0002);
    M68k cpu;
    m68k_init(&cpu, (M68kBus){read_memory, write_memory, NULL});
    m68k_set_sr(&cpu, (uint16_t)(M68K_SR_SUPERVISOR | flags));
    m68k_jump(&cpu, CODE);
    cpu.d[0] = d0;
    cpu.d[1] = d1;
    cpu.a[0] = DATA;
    cpu.a[7] = STACK;
    cpu.clock = 0;
    return cpu;
}

static void results_flags_and_clocks(void **state)
{
    (void)state;
    static const struct {
        const char *name;
        uint16_t code[3];
        uint32_t d0, d1, flags;
        uint32_t result, new_flags, clocks;
    } rows[] = {
        {"moveq #-1,d0", {0x70ff}, 0, 0, X | V, 0xffffffff, X | N, 4},
        {"move.w (a0),d0", {0x3010}, 0x12345678, 0, 0, 0x12348001, N, 8},
        {"move.l 0(a0,d1.w),d0", {0x2030, 0x1000}, 0, 0x10000, 0, 0x80010002, N, 18},
        {"movem.w (a0),d0", {0x4c90, 0x0001}, 0, 0, 0, 0xffff8001, 0, 16},
        {"movep.w 0(a0),d0", {0x0108, 0}, 0, 0, 0, 0x8000, 0, 16},
        {"add.b d1,d0", {0xd001}, 0x17f, 1, 0, 0x180, N | V, 4},
        {"add.l d1,d0", {0xd081}, 0xffffffff, 1, 0, 0, X | Z | C, 8},
        {"addx.w d1,d0", {0xd141}, 0xffff, 0, X, 0, X | C, 4},
        {"sub.w d1,d0", {0x9041}, 0x8000, 1, 0, 0x7fff, V, 4},
        {"cmp.l d1,d0", {0xb081}, 1, 2, 0, 1, N | C, 6},
        {"neg.w d0", {0x4440}, 0x8000, 0, 0, 0x8000, X | N | V | C, 4},
        {"abcd d1,d0", {0xc101}, 0x99, 0x01, Z, 0, X | Z | C, 6},
        {"sbcd d1,d0", {0x8101}, 0x42, 0x13, Z, 0x29, 0, 6},
        {"mulu d1,d0", {0xc0c1}, 0xffff, 0xffff, 0, 0xfffe0001, N, 70},
        {"muls d1,d0", {0xc1c1}, 3, 0xffff, 0, 0xfffffffd, N, 40},
        {"divu d1,d0", {0x80c1}, 0x10000, 1, 0, 0x10000, N | V, 10},
        {"divu d1,d0", {0x80c1}, 0, 7, 0, 0, Z, 136},
        {"asl.b #2,d0", {0xe500}, 0x50, 0, 0, 0x40, X | V | C, 10},
        {"asr.w #4,d0", {0xe840}, 0x8008, 0, 0, 0xf800, X | N | C, 14},
        {"lsr.l d1,d0", {0xe2a8}, 5, 64, X | C, 5, X, 8},
        {"ror.w #4,d0", {0xe858}, 0x000b, 0, 0, 0xb000, N | C, 14},
        {"roxl.w #1,d0", {0xe350}, 0x8000, 0, X, 1, X | C, 8},
        {"btst #15,(a0)", {0x0810, 15}, 0, 0, Z, 0, 0, 12},
        {"bclr d1,d0", {0x0380}, 0x10000, 16, Z, 0, 0, 10},
        {"swap d0", {0x4840}, 0x00018000, 0, 0, 0x80000001, N, 4},
        {"ext.l d0", {0x48c0}, 0x8000, 0, 0, 0xffff8000, N, 4},
        {"seq d0", {0x57c0}, 0x100, 0, Z, 0x1ff, Z, 6},
        {"dbra d0, looping", {0x51c8, 0xfffe}, 1, 0, 0, 0, 0, 10},
        {"dbra d0, expired", {0x51c8, 0xfffe}, 0x10000, 0, 0, 0x1ffff, 0, 14},
        {"beq.s, not taken", {0x6702}, 0, 0, 0, 0, 0, 8},
        {"bsr.w", {0x6100, 0x0010}, 0, 0, 0, 0, 0, 18},
        {"clr.l (a0)", {0x4290}, 0, 0, N, 0, Z, 20},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        M68k cpu = start(rows[i].code, rows[i].d0, rows[i].d1, rows[i].flags);
        m68k_step(&cpu, 0);
        const unsigned flags = m68k_sr(&cpu) & 0xff;
        if (cpu.d[0] != rows[i].result || flags != rows[i].new_flags ||
            cpu.clock != rows[i].clocks) {
            fail_msg("%s: $%x, flags $%x, %u clocks", rows[i].name, cpu.d[0], flags,
                     (unsigned)cpu.clock);
        }
    }
}

static void division_undoes_multiplication(void **state)
{
    (void)state;
    Random random = {1};
    for (int i = 0; i < 2000; i++) {
        const int32_t quotient = random_between(&random, -0x7fff, 0x7fff);
        const int32_t divisor = random_between(&random, -0x7fff, 0x7fff) | 1;
        const int32_t product = quotient * divisor;
        const int32_t rest = random_between(&random, 0, abs(divisor) - 1) * (product < 0 ? -1 : 1);
        M68k cpu = start((uint16_t[3]){0x81c1}, (uint32_t)(product + rest), (uint32_t)divisor, 0);
        m68k_step(&cpu, 0);
        assert_int_equal(cpu.d[0], (uint32_t)rest << 16 | (uint16_t)quotient);
    }
}

static void exceptions_push_a_frame(void **state)
{
    (void)state;
    static const uint32_t rows[][4] = {
        /* opcode, vector, return address, clocks */
        {0x4e45, M68K_TRAP + 5, CODE + 2, 34}, {0x4afc, M68K_ILLEGAL, CODE, 34},
        {0xa000, M68K_LINE_A, CODE, 34},       {0xf000, M68K_LINE_F, CODE, 34},
        {0x4e76, M68K_TRAPV, CODE + 2, 34},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        M68k cpu = start((uint16_t[3]){(uint16_t)rows[i][0]}, 0, 0, V);
        m68k_step(&cpu, 0);
        assert_int_equal(cpu.exception, rows[i][1]);
        assert_int_equal(m68k_pc(&cpu), HANDLER);
        assert_int_equal(read_memory(NULL, STACK - 6, M68K_WORD), M68K_SR_SUPERVISOR | V);
        assert_int_equal(long_at(STACK - 4), rows[i][2]);
        assert_int_equal(cpu.clock, rows[i][3]);
    }
}

static void an_interrupt_above_the_mask_ends_a_stop(void **state)
{
    (void)state;
    M68k cpu = start((uint16_t[3]){0x4e72, 0x2300}, 0, 0, 0);
    m68k_step(&cpu, 0);
    m68k_step(&cpu, 3);
    assert_true(cpu.stopped);
    cpu.clock = 0;
    m68k_step(&cpu, 4);
    assert_int_equal(cpu.exception, M68K_INTERRUPT + 4);
    assert_int_equal(m68k_sr(&cpu), 0x2400);
    assert_int_equal(long_at(STACK - 4), CODE + 4);
    assert_int_equal(cpu.clock, 44);
}

static void an_odd_word_halts(void **state)
{
    (void)state;
    M68k cpu = start((uint16_t[3]){0x3028, 0x0001}, 0, 0, 0); /* move.w 1(a0),d0 */
    m68k_step(&cpu, 0);
    assert_true(cpu.halted);
    assert_int_equal(cpu.odd_address, DATA + 1);
}

/* The count is objdump's for a 68000, less ILLEGAL, the coprocessors' words, SUBQ.B to An and the
 * assembler's own `swbeg`. */
static void every_opcode_runs_or_is_refused(void **state)
{
    (void)state;
    unsigned legal = 0;
    for (uint32_t opcode = 0; opcode <= UINT16_MAX; opcode++) {
        M68k cpu = start((uint16_t[3]){(uint16_t)opcode, 2, 4}, 6, 8, 0);
        m68k_step(&cpu, 0);
        const bool refused = cpu.exception == M68K_ILLEGAL || cpu.exception == M68K_LINE_A ||
                             cpu.exception == M68K_LINE_F;
        assert_int_equal(refused, !m68k_is_legal((uint16_t)opcode));
        assert_true(cpu.halted || (cpu.clock >= 4 && cpu.clock % 2 == 0));
        legal += !refused;
    }
    assert_int_equal(legal, 45815);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(results_flags_and_clocks),
        cmocka_unit_test(division_undoes_multiplication),
        cmocka_unit_test(exceptions_push_a_frame),
        cmocka_unit_test(an_interrupt_above_the_mask_ends_a_stop),
        cmocka_unit_test(an_odd_word_halts),
        cmocka_unit_test(every_opcode_runs_or_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
