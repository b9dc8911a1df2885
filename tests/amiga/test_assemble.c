/* Devpac's dialect and AsmOne's, from source to bytes. */
#include <string.h>

#include "support/cmocka.h"
#include "support/command.h"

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
    assert_makes("a dc.w b-a\n dc.w *-a\nb", "0004 0002");
    assert_makes(" dc.w BLTSIZE,bltapt,color+2,intreqr,DMAF_BLITTER,INTB_VERTB,_LVOAllocMem",
                 "0058 0050 0182 001e 0040 0005 ff3a");
    assert_makes("a move.w #64!(b-a)/2,d0\n addq #b-a,d0\nb dc.w (b-a)&2|1", "303c 0023 5c40 0003");
}

static void a_source_hides_only_the_built_in_names_that_it_spells(void **state)
{
    (void)state;
    assert_makes("bltsize equ 7\n dc.w bltsize", "0007");
    assert_makes("BLTSIZE equ 7\n dc.w BLTSIZE,bltsize", "0007 0058");
    assert_makes(" dc.w Color,color,COLOR\nColor equ 7", "0007 0180 0180");
    assert_makes("Dest dc.w DEST,Dest", "0100 1000");
    assert_makes("DMACON equ $dff096\n dc.l dmacon", "00df f096");
    assert_makes(" ifd dmacon\n dc.w 1\n endc\n ifd DMAF_ALL\n dc.w 2\n endc", "0001 0002");
    assert_makes(" ifnd color\ncolor equ 7\n endc\n dc.w color", "0007");
    assert_makes(" include hardware/custom.i\n ifnd color\ncolor equ 7\n endc\n dc.w color",
                 "0180");
}

static void commodores_names_are_built_in(void **state)
{
    (void)state;
    assert_makes(" dc.w bltcon0l,BLTCON0L,copins,intena,adkcon,bplpt,spr,hhposr,hcenter,sd_SIZEOF",
                 "005b 005a 008c 009a 009e 00e0 0140 01da 01e2 0008");
    assert_makes(
        " dc.w OCTANT1,OCTANT5,OCTANT7,A_OR_B,A_OR_C,BC0B_SRCA,BC0F_SRCC,VSIZEBITS,VSIZEMASK",
        "0010 001c 0004 00fc 00fa 000b 0200 000a 03ff");
    assert_makes(" dc.w CIAB_DSKMOTOR,CIAF_GAMEPORT0,CIAICRF_SETCLR,CIACRAF_LOAD,ADKF_FAST,ciacrb",
                 "0007 0040 0080 0010 0100 0f00");
    assert_makes(" dc.w -_LVOGetRGB4,-_LVOSuperState,-_LVOFreeVec,-_LVODelay,-_LVORethinkDisplay",
                 "0246 0096 02b2 00c6 0186");
}

static void what_asmone_takes(void **state)
{
    (void)state;
    assert_makes(" andi.w d2,d3\n cmpi.b (a0),d1\n subi.l #2,a1\n cmpi.w #2,a1\n eori.l d0,d1",
                 "c642 b210 93fc 0000 0002 b2fc 0002 b181");
    assert_makes(" lsl.l d3\n ror d0\n link a5,#$fffc\n jmp *+2(pc,d0)",
                 "e38b e258 4e55 fffc 4efb 0000");

    g_autoptr(GString) saved = g_string_new("\xf9\xfa\xf9\xfa");
    g_string_append_len(saved, (char[40]){0, 0, 1, '\n', 'x'}, 40);
    g_autoptr(GString) error = g_string_new(NULL);
    Program program = {.path = "saved.s"};
    program_begin(&program);
    assert_false(assemble(&program, g_string_append(saved, " nop\n bra y"), NULL, error));
    assert_string_equal(error->str, "saved.s:2: 'y' is not defined");
    program_free(&program);
}

/* The farthest that each form reaches is taken, and two bytes more are refused. */
static void a_label_out_of_reach_is_refused(void **state)
{
    (void)state;
    static const struct {
        const char *before, *after;
        unsigned gap;
    } rows[] = {
        {" move.w t(pc),d0", "t", 32764},
        {" lea (t,pc),a0", "t", 32764},
        {" bra t", "t", 32764},
        {" bsr.w t", "t", 32764},
        {" dbf d0,t", "t", 32764},
        {" movem.l t(pc),d0", "t", 32764},
        {" tst.w t.w", "t", 32762 - 0x1000},
        {"s tst.w t-s(a0)", "t", 32762},
        {" beq.s t", "t", 126},
        {" jmp t(pc,d0)", "t", 124},
        {"t", " bra t", 32766},
        {"t", " pea t(pc)", 32766},
        {"t", " bne.s t", 126},
        {"t", " btst #1,t(pc,d0)", 124},
    };
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(rows); i++) {
        g_autofree char *source = g_strdup_printf("%s\n ds.b %zu\n%s", rows[i / 2].before,
                                                  rows[i / 2].gap + i % 2 * 2, rows[i / 2].after);
        if ((rig_assemble(source)->error->len > 0) != i % 2) {
            fail_msg("%s\nwas %s", source, i % 2 ? "taken" : "refused");
        }
    }
}

/* Its numbers are such that GNU as shortens nothing. */
static char *random_instruction(Random *random, char **names)
{
    static const char *const operands[] = {
        "d2",       "d5",          "a3",       "(a1)",     "(a2)+", "-(a4)",
        "0x12(a5)", "-3(a6,d1.w)", "0x1234.w", "0x123456", "6(pc)", "8(pc,a2.l)",
        "#",        "#",           "sr",       "ccr",      "usp",   "d1-d3/a2",
    };
    const char *name = names[random_below(random, g_strv_length(names))];
    const char size = "bwl"[random_below(random, 3)];
    const bool is_sized = strchr(name, '.');
    GString *line = g_string_append(g_string_new(" "), name);
    g_string_append_len(line, &size, is_sized);
    for (unsigned i = 0, count = 1 + random_percent(random, 80); i < count; i++) {
        const char *operand = operands[random_below(random, G_N_ELEMENTS(operands))];
        const bool is_small = g_regex_match_simple("q|^[al]s|^ro|^b|trap", name, 0, 0);
        g_string_append_printf(line, "%c%s%s", i ? ',' : ' ', operand,
                               *operand != '#'           ? ""
                               : is_small                ? "3"
                               : is_sized && size == 'l' ? "0x345678"
                                                         : "0x55");
    }
    return g_string_free(line, false);
}

static void instructions_are_encoded_as_gnu_as_does(void **state)
{
    (void)state;
    g_auto(GStrv) names = g_strsplit(
        "move. move. movea. movem. movep. moveq lea pea exg swap ext. or. and. sub. add. eor. cmp. "
        "suba. adda. cmpa. cmpm. addq. subq. subx. addx. sbcd abcd negx. clr. neg. not. tst. nbcd "
        "tas divu divs mulu muls chk asr. asl. lsr. lsl. roxr. roxl. ror. rol. btst bchg bclr bset "
        "st sf shi sls scc scs sne seq svc svs spl smi sge slt sgt sle jsr jmp link unlk trap stop",
        " ", -1);
    Random random = {1};
    g_autoptr(GString) source = g_string_new(NULL);
    for (int i = 0; i < 20000; i++) {
        g_autofree char *line = random_instruction(&random, names);
        /* GNU as has no shift without a count, and is stricter about MOVEP, CCR, SR and USP. */
        if (rig_assemble(line)->error->len == 0 &&
            !g_regex_match_simple(
                "^ ([al]s|ro)\\S+ d.$|movep.*a1|\\.[bw].*usp|movea.*usp|\\.l.*ccr|move.b.*ccr|^ "
                "[^m]*\\.w .*ccr",
                line, 0, 0)) {
            g_string_append_printf(source, "%s\n", line);
        }
    }
    const GByteArray *ours = rig_assemble(source->str)->program.image;
    assert_true(ours->len > 3000);
    g_autofree char *path = g_build_filename(g_getenv("SCRATCH"), "ours", NULL);
    assert_true(g_file_set_contents(path, (char *)ours->data, ours->len, NULL));
    command_write_file("all.s", source->str);
    command_assert_status(
        command_shell(
            "cd $SCRATCH && m68k-linux-gnu-as -m68000 --register-prefix-optional all.s && "
            "m68k-linux-gnu-objcopy -O binary a.out theirs && cmp ours theirs"),
        0);
}

static void data_and_sections(void **state)
{
    (void)state;
    assert_makes(" dc.b \"a;b\",'it''s'\n dc.w 'AB'\n dcb.b 2,7\n ds.w 1",
                 "613b 6269 7427 7300 4142 0707 0000");
    assert_makes(" dc.b 1\nx nop\n cnop 0,8\n dc.w x", "0100 4e71 4e71 4e71 1002");
    assert_makes(" section a,code\n dc.w 1\n section b,data_c\n dc.w 2\n section a,code\n dc.w 3",
                 "0001 0003 0000 0000 0002");
    assert_makes(" section a,code\n dc.w 1\n section a,bss\n ds.w 1\n section a,code\n dc.w 3",
                 "0001 0003 0000 0000 0000");
    assert_makes(" data\n dc.b 1\n cnop 0,4\n dc.w 2", "0100 0000 0002");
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
    assert_makes("n set 0\n rept 4\n if n=0\n dc.b 5\n elif n<3\n dc.b 6\n elif n<2\n dc.b 7\n"
                 " else\n dc.b 8\n endc\nn set n+1\n endr",
                 "0506 0608");
    assert_makes("Debug equ 1\n ifd DEBUG\n dc.w 1\n endc\n dc.w 2", "0002");
    assert_makes("m macro\n dc.b 1,'\\0'\n endm\nM macro\n dc.b 2,'\\0'\n endm\n m.L\n M.b",
                 "014c 0262");
    assert_makes("NOP macro\n dc.w 1\n endm\nEND macro\n dc.w 2\n endm\n NOP\n nop\n END\n end",
                 "0001 4e71 0002");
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
        {" nop\n bra.s x\n ds.b 200\nx rts", "test.s:2: the label is out of reach"},
        {" nop\n move.w #x,d0\n ds.b 70000\nx rts", "test.s:2: $12176 does not fit a word"},
        {" dc.w $f0|$13&$0f", "test.s:1: $f0|$13&$0f is ambiguous: $3 in Devpac but $f3 in vasm"},
        {"a dc.w b-a,1!2^3\nb", "test.s:1: 1!2^3 is ambiguous"},
        {" if 1 = 2\n endc", "test.s:1: a space ends the operands"},
        {" if 0\n elif 1 <> 1\n endc", "test.s:2: a space ends the operands"},
        {"a dc.w 0,*-a", "test.s:1: '*' may mean this item or the line's first"},
        {"a ds.b (b-a+2)&7\nb nop", "the symbols do not settle"},
        {" nop : rts", "test.s:1: a line holds one instruction"},
        {"Size equ 1\nBLTSIZE equ 2\n dc.w size,bltsize", "test.s:3: 'bltsize' is a built-in name"},
        {" xref f\n jsr f", "link the program"},
        {" basereg x,a4", "build an executable"},
        {" move.b #256,d0", "test.s:1: $100 does not fit a byte"},
        {" move.w #40 * 256,d0", "test.s:1: a space ends the operands"},
        {"m macro\n dc.w 1/0\n endm\n nop\n m", "test.s:5: division by zero"},
        {"m macro\n m\n endm\n m", "test.s:4: macros, included files and conditions are nested"},
        {" nop\n rept 2\n nop", "test.s:2: this has no endr"},
        {" ds.l 1000000\n nop", "test.s:1: the program is larger than 2 MiB"},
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

static void a_damaged_source_is_assembled_or_refused_with_its_place(void **state)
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
        Program program = {.path = "tests/amiga/x.s"};
        program_begin(&program);
        if (!assemble(&program, source, NULL, error)) {
            refused++;
            assert_true(
                g_regex_match_simple("^(tests/amiga/x.s:\\d+: [ -~]+\n?)+$", error->str, 0, 0));
        }
        program_free(&program);
    }
    assert_true(refused > 50 && refused < 150);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_is_misread_or_shortened),
        cmocka_unit_test(labels_and_symbols),
        cmocka_unit_test(a_source_hides_only_the_built_in_names_that_it_spells),
        cmocka_unit_test(commodores_names_are_built_in),
        cmocka_unit_test(what_asmone_takes),
        cmocka_unit_test(a_label_out_of_reach_is_refused),
        COMMAND_TEST(instructions_are_encoded_as_gnu_as_does),
        cmocka_unit_test(data_and_sections),
        cmocka_unit_test(macros_repeats_and_conditions),
        cmocka_unit_test(text_as_it_is_saved_or_pasted),
        cmocka_unit_test(mistakes_have_a_line_and_a_cause),
        cmocka_unit_test(expressions_are_32_bit_arithmetic),
        cmocka_unit_test(a_damaged_source_is_assembled_or_refused_with_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, rig_free);
}
