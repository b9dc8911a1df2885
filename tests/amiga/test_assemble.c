/* Devpac's dialect, through the rewriting pass and GNU as. */
#include <string.h>

#include "support/cmocka.h"
#include "support/command.h"

#include "amiga/devpac/devpac.h"
#include "amiga/rig.h"
#include "util/random.h"

static void assert_makes(const char *source, const char *words)
{
    const Rig *rig = rig_assemble(source);
    g_autoptr(GString) made = g_string_new(rig->error->str);
    for (guint i = 0; i < rig->program.image->len; i++) {
        g_string_append_printf(made, i > 0 && i % 2 == 0 ? " %02x" : "%02x",
                               rig->program.image->data[i]);
    }
    if (strcmp(made->str, words) != 0) {
        fail_msg("%s\nmade %s\nand not %s", source, made->str, words);
    }
}

static void nothing_is_misread_or_shortened(void **state)
{
    (void)state;
    assert_makes(" dc.w 16<<6|2,16<<6!2,1+2&6,2*3<<1", "0402 0402 0003 000c");
    assert_makes(" move.w (a0,d0),d1\n move.w 2(a0,d0.l),d1\n move.w (2,a0,a1),d1",
                 "3230 0000 3230 0802 3230 9002");
    assert_makes(" move.l #1,d0\n add #1,d0\n sub.l #1,a0\n tst.w 0(a0)",
                 "203c 0000 0001 0640 0001 91fc 0000 0001 4a68 0000");
    assert_makes("x jsr x\n lea x,a0\n bra x\n bra.s x\n move.l 4,a6\n move.l 4.w,a6",
                 "4eb9 0000 1000 41f9 0000 1000 6000 fff2 60ee 2c79 0000 0004 2c78 0004");
    assert_makes(" moveq.l #$ff,d1\n btst.w #14,2(a5)\n movem.l d0-2/a6,-(sp)",
                 "72ff 082d 000e 0002 48e7 e002");
    assert_makes("x lea x(pc),a0\n move.b x(pc,d0),d1\n dbra d0,x\n bhs.s x",
                 "41fa fffe 123b 00fa 51c8 fff6 64f2");
    assert_makes(" move sr,d0\n or #$700,sr\n and #1,ccr\n move.l usp,a0\n stop #$2700",
                 "40c0 007c 0700 023c 0001 4e68 4e72 2700");
}

static void labels_and_symbols(void **state)
{
    (void)state;
    assert_makes("a\n.l bra.s .l\n1$ bra.s 1$\nb\n.l bra.s .l\n1$ bra.s .l", "60fe 60fe 60fe 60fc");
    assert_makes("Ship.Speed equ 3\ncc = 4\n MOVEQ #SHIP.speed+CC+later,D0\nlater equ 1", "7008");
    assert_makes("n equ 1\nN equ 2\n dc.w n,N", "0001 0002");
    assert_makes(" rsreset\na rs.b 1\nb rs.w 2\nc rs.l 1\nd rs.b 0\n dc.w a,b,c,d",
                 "0000 0002 0006 000a");
    assert_makes("p equr a3\nall reg d0/p\n move.w (p)+,d0\n movem.w all,(a0)", "301b 4890 0801");
    assert_makes("a dc.w b-a,*-a\nb", "0004 0000");
    assert_makes(" dc.w BLTSIZE,bltapt,color+2,intreqr,DMAF_BLITTER,INTB_VERTB,_LVOAllocMem",
                 "0058 0050 0182 001e 0040 0005 ff3a");
    assert_makes("bltsize equ 7\n dc.w BLTSIZE", "0007");
}

static void data_and_sections(void **state)
{
    (void)state;
    assert_makes(" dc.b \"a;b\",'it''s'\n dc.w 'AB'\n dcb.b 2,7\n ds.w 1",
                 "613b 6269 7427 7300 4142 0707 0000");
    assert_makes(" dc.b 1\nx nop\n cnop 0,8\n dc.w x", "0100 4e71 4e71 4e71 1002");
    assert_makes(" section a,code\n dc.w 1\n section b,data_c\n dc.w 2\n section a,code\n dc.w 3",
                 "0001 0003 0000 0000 0002");
    assert_makes(" org $20000\nx dc.l x\n end\n not assembled", "0002 0000");
}

static void macros_repeats_and_conditions(void **state)
{
    (void)state;
    assert_makes("M macro\n.a\\@ move.\\0 \\1,\\2\n bne.s .a\\@\n dc.w NARG\n endm\n"
                 " m.l (a0,d0),d1\n M d0,d1",
                 "2230 0000 66fa 0002 3200 66fc 0002");
    assert_makes("n set 0\n rept 3\n ifne n&1\n dc.w n\n else\n dc.w -n\n endc\nn set n+1\n endr",
                 "0000 0001 fffe");
    assert_makes(" ifnd x\nx equ 1\n endc\n ifd x\n dc.w x\n endc\n ifc 'a','b'\n fail\n endc",
                 "0001");
}

static void text_as_it_is_saved_or_pasted(void **state)
{
    (void)state;
    static const char *const sources[] = {
        "x: move.w d0,d1 save a copy\n rts\n",
        "\xef\xbb\xbf* caf\xe9\r\nx\tmove.w\td0,d1\t; \xc3\xa9\r\n\trts\r\n\x1a",
        "\xc2\xa0 move.w\xc2\xa0\x64\x30,d1\n\xc2\xa0rts",
        "x\r move.w d0,d1\r rts",
        "  x:\nmove.w d0, d1\nrts",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++) {
        assert_makes(sources[i], "3200 4e75");
    }
    assert_makes(" asr.w #4,d0 /16\n dc.w 40 *8 pixels\n dc.w 1 - the first", "e840 0028 0001");
}

static void mistakes_have_a_line_and_a_cause(void **state)
{
    (void)state;
    static const char *const rows[][2] = {
        {" nop\n bsr nowhere", "test.s:2: 'nowhere' is not defined"},
        {"x nop\nx nop", "test.s:2: 'x' is defined twice"},
        {" nop\n\n mvoe.w d0,d1", "test.s:3: 'mvoe' is not a 68000 instruction"},
        {" nop\n lea d0,a0", "test.s:2: a 68000 has no such instruction"},
        {" nop\n move.w (a0,d0*2),d1", "test.s:2: expected ')'"},
        {" nop\n bra.s x\n ds.b 200\nx rts", "test.s:2: a "},
        {" nop\n move.w #x,d0\n ds.b 70000\nx rts", "test.s:2: a value or a distance is too large"},
        {" move.b #256,d0", "test.s:1: $100 does not fit a byte"},
        {" move.w #40 * 256,d0", "test.s:1: a space ends the operands"},
        {"m macro\n dc.w 1/0\n endm\n nop\n m", "test.s:5: division by zero"},
        {"m macro\n m\n endm\n m", "test.s:4: macros, included files and conditions are nested"},
        {" nop\n rept 2\n nop", "test.s:2: this has no endr"},
        {" ds.l 1000000\n nop", "test.s:2: the program is larger than 2 MiB"},
        {" rept 20\n bsr inside\n endr\n include lost.s", "test.s:4: cannot find 'lost.s'"},
        {" incbin ../../Makefile", "test.s:1: cannot find"},
        {" .include \"rig.h\"", "test.s:1: '.include' is not a 68000 instruction"},
        {"; only a comment", "the source makes no code"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        command_assert_contains(rig_assemble(rows[i][0])->error->str, rows[i][1]);
    }
}

/* Returns the value, and appends text that needs no ranks to be read. */
/* NOLINTNEXTLINE(misc-no-recursion): `depth` bounds it. */
static uint32_t random_expression(Random *random, GString *text, unsigned depth)
{
    if (depth == 0) {
        const uint32_t number = random_word(random);
        g_string_append_printf(text, random_percent(random, 50) ? "%u" : "$%x", number);
        return number;
    }
    const uint32_t kind = random_below(random, 6);
    const uint32_t a = random_expression(random, g_string_append_c(text, '('), depth - 1);
    const uint32_t b =
        random_expression(random, g_string_append_c(text, "+-*&|^"[kind]), depth - 1);
    g_string_append_c(text, ')');
    return (uint32_t[]){a + b, a - b, a * b, a & b, a | b, a ^ b}[kind];
}

static void expressions_are_32_bit_arithmetic(void **state)
{
    (void)state;
    Random random = {1};
    uint32_t values[200];
    g_autoptr(GString) source = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        values[i] =
            random_expression(&random, g_string_append(source, "\n dc.l "), (unsigned)i % 5);
    }
    const GByteArray *image = rig_assemble(source->str)->program.image;
    assert_int_equal(image->len, sizeof values);
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        assert_int_equal(big_endian_long(image->data + 4 * i), values[i]);
    }
}

static void a_damaged_source_is_rewritten_or_refused_with_its_place(void **state)
{
    (void)state;
    g_autofree char *original = NULL;
    assert_true(g_file_get_contents("sim/examples/asteroids.s", &original, NULL, NULL));
    Random random = {1};
    unsigned refused = 0;
    for (int i = 0; i < 150; i++) {
        g_autoptr(GString) source = g_string_new(original);
        g_autoptr(GString) error = g_string_new(NULL);
        static const char damage[] = "\n \t\"'(),\\#.-<>*:;0x\xff";
        source->str[random_below(&random, (uint32_t)source->len)] =
            damage[random_below(&random, sizeof damage)];
        Rewritten rewritten;
        if (!devpac_rewrite(&rewritten, "tests/amiga/x.s", source, NULL, error)) {
            refused++;
            assert_true(
                g_regex_match_simple("^(tests/amiga/x.s:\\d+: [ -~]+\n?)+$", error->str, 0, 0));
        }
        rewritten_free(&rewritten);
    }
    assert_true(refused > 50 && refused < 150);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_is_misread_or_shortened),
        cmocka_unit_test(labels_and_symbols),
        cmocka_unit_test(data_and_sections),
        cmocka_unit_test(macros_repeats_and_conditions),
        cmocka_unit_test(text_as_it_is_saved_or_pasted),
        cmocka_unit_test(mistakes_have_a_line_and_a_cause),
        cmocka_unit_test(expressions_are_32_bit_arithmetic),
        cmocka_unit_test(a_damaged_source_is_rewritten_or_refused_with_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, rig_free);
}
