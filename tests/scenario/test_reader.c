/* What the reader makes of good input. */
#include <string.h>

#include "scenario/reader.h"
#include "scenario/reading.h"
#include "support/cmocka.h"

static void reads_each_statement(void **state)
{
    (void)state;
    static const Example examples[] = {
        {"poke 4096 1 -1 %101", "poke $01000 $0001 $ffff $0005"},
        {"fill $100 3 -2", "fill $00100 3 $fffe"},
        {"noise 2 262144 -1", "noise $00002 262144 $ffffffff"},
        {"noise 2 4 5 3", "noise $00002 4 $00000005 3"},
        {"write bltamod $fffe", "write BLTAMOD -2"},
        {"write SPR7PT 16", "write SPR7PT $000010"},
        {"write.l BLTAPTH 1", "write BLTAPT $000001"},
        {"write.w BLTAPT 1", "write BLTAPTH $0001"},
        {"write.w $180 1", "write.w $dff180 $0001"},
        {"write.l BLTCMOD -2", "write.l BLTCMOD $fffffffe"},
        {"wait\nidle 0\nframe\nFRAME POLL 65535", "wait\nidle 0\nframe\nframe poll 65535"},
        {"contention NONE\ncontention Display", "contention none\ncontention display"},
        {"contention 50%\ncontention 100 9", "contention 50\ncontention 100 $00000009"},
        {"picture a.png 0 17 2", "picture a.png $00000 17 2 1"},
        {"picture 'a b' 0 1 2 8 Interleaved", "picture \"a b\" $00000 1 2 8 interleaved"},
        {"expect bzero 1\nexpect bbusy 0", "expect BZERO 1\nexpect BBUSY 0"},
        {"expect clxdat 32769\nexpect BUS 1", "expect CLXDAT $8001\nexpect bus $00000001"},
        {"expect MEM 2 3 4", "expect mem $00002 $0003 $0004"},
        {"expect crc 2 3 4", "expect crc $00002 3 $00000004"},
        {"expect slots a-Bcd\nexpect slots NONE", "expect slots A-BCD\nexpect slots none"},
        {"expect trace a.W-\nexpect trace none", "expect trace A.w-\nexpect trace none"},
        {"expect irq 9, $10\nexpect IRQ None", "expect irq 9 16\nexpect irq none"},
        {"expect intreq 1\nshow trace\nshow irq", "expect INTREQ 1\nshow trace\nshow irq"},
        {"beam $2c\nbeam 44 226\nbeam 310\nreset", "beam 44\nbeam 44 226\nbeam 310\nreset"},
        {"screenshot a b.png", "screenshot \"a b.png\""},
        {"write cop2lc 4\nwrite COP1LCL 2", "write COP2LC $000004\nwrite COP1LCL $0002"},
        {"cycles -. BEAM 1 2 write $110 1 2", "cycles -. beam 1 2 write BPL1DAT $0001 $0002"},
        {"cycles - read clxdat", "cycles - read CLXDAT"},
        {"cycles . poke 2 3", "cycles . poke $00002 $0003"},
        {"expect timing 4 9", "expect timing 4 9"},
        {"show bzero\nshow timing\nshow mem 2 3", "show BZERO\nshow timing\nshow mem $00002 3"},
    };
    reading_assert_statements(examples, G_N_ELEMENTS(examples));
}

static void takes_values_as_they_are_pasted(void **state)
{
    (void)state;
    static const Example examples[] = {
        {"\twrite.l\tBLTAFWM,#$ffff0000", "write.l BLTAFWM $ffff0000"},
        {"\tmove.w\t#0b1010,BLTCON0(a5)", "write BLTCON0 $000a"},
        {"MOVE.L #-1,bltafwm(A6)\nmove #2,$64(a6)", "write.l BLTAFWM $ffffffff\nwrite BLTAMOD 2"},
        {"move.w #1,BLTAPT(a5)\nmove.l #1,$dff050", "write BLTAPTH $0001\nwrite BLTAPT $000001"},
        {"move.w #$fff,$dff180.l", "write.w $dff180 $0fff"},
        {"clr.w (BLTDMOD, a5)\nclr.l BLTAMOD", "write BLTDMOD 0\nwrite.l BLTAMOD $00000000"},
        {"write BLTAMOD #-2", "write BLTAMOD -2"},
        {"write BLTSIZE #16<<6!2", "write BLTSIZE $0402"},
        {"write.l BLTCON0 #$0aa00000+(3<<28)", "write.l BLTCON0 $3aa00000"},
        {"poke 0, 0XFFu, 0x10UL, 010,", "poke $00000 $00ff $0010 $000a"},
        {"write BLTSIZE (16 << 6) | 2 ; C", "write BLTSIZE $0402"},
        {"poke 2 * 4 5 - 2 -1, 1 << 4", "poke $00008 $0003 $ffff $0010"},
        {"poke $10000+40*8 1 -2", "poke $10140 $0001 $fffe"},
        {"poke 0 ( 1 + 2 )*3 -(4) --4 7%4 7%%11", "poke $00000 $0009 $fffc $0004 $0003 $0001"},
        {"poke 0 ~0 ~$8000 ~$ffff -7/2 -8>>1", "poke $00000 $ffff $7fff $0000 $fffd $fffc"},
        {"poke 0 9-3-2 6^3 6&3 1<<2<<3 -32768", "poke $00000 $0004 $0005 $0002 $0020 $8000"},
        {"W equ 40\nh: EQU w * 2 ; rows\n.x=H+1\nW = 40\nidle .X", "idle 81"},
        {"fill equ 3\nequal=4\nfill 0 fill equal", "fill $00000 3 $0004"},
        {"custom=$dff000\nwrite custom+BLTAPT+2 1", "write BLTAPTL $0001"},
        {"idle\xc2\xa0"
         "1\xe2\x80\x8b\n\xef\xbb\xbfwait\x1a",
         "idle 1\nwait"},
        {"; one\ridle 1 ; two\rwait\r", "idle 1\nwait"},
        {"wait ; \r is no line end here\nwait\r\nwait\rwait\n", "wait\nwait\nwait\nwait"},
    };
    reading_assert_statements(examples, G_N_ELEMENTS(examples));
    static const char any_bytes[] = "wait ; \0\xff\x1b \"\nwait";
    reading_assert_bytes(any_bytes, sizeof any_bytes - 1, "case t\nwait\nwait\n");
}

static void tells_a_pointer_from_its_high_word(void **state)
{
    (void)state;
    static const Example examples[] = {
        {"write $dff050 $010000", "write BLTAPT $010000"},
        {"write $dff050 65536", "write BLTAPT $010000"},
        {"write $dff124 $000002", "write SPR1PT $000002"},
        {"p = 0x00000002\nwrite $050 p", "write BLTAPT $000002"},
        {"write $dff050 $0001", "write BLTAPTH $0001"},
        {"write $dff050 $1000\nwrite $dff054 32", "write BLTAPT $001000\nwrite BLTDPT $000020"},
        {"write $dff050 -1\nwrite $dff052 2", "write BLTAPTH $ffff\nwrite BLTAPTL $0002"},
        {"write $dff052 2\nwrite $dff050 $00fc", "write BLTAPTL $0002\nwrite BLTAPTH $00fc"},
        {"write BLTAPT $1000\nwrite $dff052 2", "write BLTAPT $001000\nwrite BLTAPTL $0002"},
        {"write.w $dff050 $001000", "write BLTAPTH $1000"},
        {"write $dff040 $0009f0", "write BLTCON0 $09f0"},
    };
    reading_assert_statements(examples, G_N_ELEMENTS(examples));
}

static void an_old_constant_outranks_a_recent_register(void **state)
{
    (void)state;
    static const Example examples[] = {
        {"fmode = $dff040\nwrite FMODE 1", "write BLTCON0 $0001"},
        {"COP1LC equ $80\nwrite COP1LC 2", "write COP1LC $000002"},
        {"BLTCON0 = $42\nwrite BLTCON0 1", "write BLTCON0 $0001"},
    };
    reading_assert_statements(examples, G_N_ELEMENTS(examples));
}

/* The picture's rows have the colours 0 1 2 3 0 ... 0 1, and 3 0 ... 0 2. */
static void loads_a_png_as_planes_and_mask(void **state)
{
    (void)state;
    static const Example examples[] = {
        {"incpng 0 tests/scenario/ship.png mask 64",
         "poke $00000 $5000 $8000 $8000 $0000 $3000 $0000 $8000 $8000\n"
         "poke $00040 $7000 $8000 $8000 $8000"},
        {"incpng 0 tests/scenario/ship.png interleaved mask 64",
         "poke $00000 $5000 $8000 $3000 $0000 $8000 $0000 $8000 $8000\n"
         "poke $00040 $7000 $8000 $7000 $8000 $8000 $8000 $8000 $8000"},
        {"incpng 0 tests/scenario/ship-clear-3.png 3 mask 64",
         "poke $00000 $5000 $8000 $8000 $0000 $3000 $0000 $8000 $8000 $0000 $0000 $0000 $0000\n"
         "poke $00040 $efff $8000 $7fff $8000"},
    };
    reading_assert_statements(examples, G_N_ELEMENTS(examples));
}

static void divides_a_file_into_named_cases(void **state)
{
    (void)state;
    static const Example examples[] = {
        {"chipset ecs\nwait\ncase b\nwait", "case t\nchipset ecs\nwait\ncase b\nwait\n"},
        {"n=1\ncase a\nm=2\nCHIPSET ECS\ncase a\nidle n+m",
         "case a\nchipset ecs\ncase a\nidle 3\n"},
        {"case  two words, (3 ; comment", "case \"two words, (3\"\n"},
        {"case \"a;b\" ; comment", "case \"a;b\"\n"},
        {"case \"a\" and b", "case \"\\x22a\\x22 and b\"\n"},
        {"case equ 5", "case \"equ 5\"\n"},
        {"case \x1b[2J\xc3\xa9", "case \"\\x1b[2J\xc3\xa9\"\n"},
    };
    reading_assert_files(examples, G_N_ELEMENTS(examples));
}

static void keeps_places_and_earlier_files(void **state)
{
    (void)state;
    static const char good[] = "; comment\r\n\r\ncase a\r\nwait\r\n";
    static const char bad[] = "case b\ncase c\nbad";
    char name[] = "first.blit";
    CaseList list = {0};
    g_autoptr(GString) error = g_string_new(NULL);
    assert_true(reader_read_text(&list, name, good, strlen(good), error));
    name[0] = '?';
    assert_false(reader_read_text(&list, name, bad, strlen(bad), error));
    assert_int_equal(list.count, 1);
    assert_string_equal(list.cases[0].file, "first.blit");
    assert_int_equal(list.cases[0].line, 3);
    assert_int_equal(list.cases[0].statements[0].line, 4);
    assert_int_equal(list.cases[0].capacity, 1);
    case_list_free(&list);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_each_statement),
        cmocka_unit_test(takes_values_as_they_are_pasted),
        cmocka_unit_test(tells_a_pointer_from_its_high_word),
        cmocka_unit_test(an_old_constant_outranks_a_recent_register),
        cmocka_unit_test(loads_a_png_as_planes_and_mask),
        cmocka_unit_test(divides_a_file_into_named_cases),
        cmocka_unit_test(keeps_places_and_earlier_files),
    };
    return cmocka_run_group_tests_name("reader", tests, NULL, NULL);
}
