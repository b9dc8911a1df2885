/* Each kind of bad input, and the message that it gets. */
#include <string.h>

#include "scenario/case.h"
#include "scenario/reading.h"
#include "support/cmocka.h"

/* Each source gives an error that is "t.blit:" and then starts with `expected`. */
static void assert_errors(const Example *examples, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        g_autoptr(GString) result = g_string_new(NULL);
        g_autoptr(GString) start = g_string_new(NULL);
        reading_of(result, "t.blit", examples[i].source, strlen(examples[i].source));
        g_string_append_printf(start, "t.blit:%s", examples[i].expected);
        if (strncmp(result->str, start->str, start->len) != 0) {
            fail_msg("expected %s\nbut got %s", start->str, result->str);
        }
    }
}

static void suggests_the_nearest_name(void **state)
{
    (void)state;
    static const Example examples[] = {
        {"\nwirte BLTCON0 0", "2: unknown statement 'wirte'; did you mean write?"},
        {"write BLTCONO 0", "1: unknown register 'BLTCONO'; did you mean BLTCON0?"},
        {"write bltsze 0", "1: unknown register 'bltsze'; did you mean BLTSIZE?"},
        {"write BLTAPTR 0", "1: unknown register 'BLTAPTR'; did you mean BLTAPT?"},
        {"width=1\nidle widht", "2: unknown constant 'widht'; did you mean width?"},
        {"expect zero 1", "1: unknown observation 'zero'; did you mean BZERO?"},
        {"chipset amiga", "1: unknown chipset 'amiga'; expected ocs, ecs or aga"},
        {"contention dispaly", "1: unknown contention 'dispaly'; did you mean display?"},
        {"picture p 0 1 1 1 interlaced",
         "1: unknown layout 'interlaced'; did you mean interleaved?"},
        {"dc.w 1", "1: unknown statement 'dc.w'; `dc.w W...` is `poke"},
        {"// C", "1: unknown statement '//'; a comment starts with ';'"},
    };
    assert_errors(examples, G_N_ELEMENTS(examples));
    static const Example far_misses[] = {
        {"include custom.i", "t.blit:1: unknown statement 'include'"},
        {"x=1\nidle y", "t.blit:2: unknown constant 'y'"},
        {"write INTENA 0", "t.blit:1: unknown register 'INTENA'"},
    };
    reading_assert_files(far_misses, G_N_ELEMENTS(far_misses));
}

static void refuses_bad_operands(void **state)
{
    (void)state;
    static const Example examples[] = {
        {"poke $1001 0", "1: the address '$1001' is odd"},
        {"poke $80000 0", "1: the address '$80000' is outside chip RAM (512 KiB on OCS)"},
        {"chipset ecs\npoke -2 0", "2: the address '-2' is outside chip RAM (2048 KiB on ECS)"},
        {"poke 0", "1: the word is missing from `poke ADDR W...`"},
        {"poke 0 65536", "1: the word '65536' does not fit in 16 bits"},
        {"poke 0 -32769", "1: the word '-32769' does not fit in 16 bits"},
        {"write BLTAPTH $10000", "1: the value '$10000' does not fit in 16 bits"},
        {"write BLTAPT 1<<32", "1: the value '1<<32' does not fit in 32 bits"},
        {"write DMACONR 0", "1: DMACONR is read-only"},
        {"write $dff00e 0", "1: CLXDAT is read-only"},
        {"write $dff180 0", "1: unknown register '$dff180'"},
        {"write $41 0", "1: unknown register '$41'"},
        {"write $10040 0", "1: unknown register '$10040'"},
        {"write.l BLTDMOD 0", "1: no register follows BLTDMOD"},
        {"write BLTSIZE 16 -6", "1: unexpected '-6' after `write REG VALUE`; an operator"},
        {"wait // C", "1: unexpected '// C' after `wait`; a comment starts with ';'"},
        {"expect BZERO 2", "1: the value '2' is out of range: it must be from 0 to 1"},
        {"expect slots A-E", "1: the pattern 'A-E' may hold only the characters `ABCD-`"},
        {"move.w d0,BLTCON0(a5)", "1: the source 'd0' must be a constant"},
        {"move.w #1,$100", "1: '$100' is in memory, not a register"},
        {"move.w #$10000,BLTCON0(a5)", "1: the value '#$10000' does not fit in 16 bits"},
        {"beam 311", "1: the line '311' is out of range"},
        {"beam 310 1", "1: the cycle '1' is out of range"},
        {"beam 44 227", "1: the cycle '227' is out of range"},
        {"cycles .- write BLTSIZE 65", "1: a write takes its cycle"},
        {"cycles - read BLTSIZE", "1: unknown register 'BLTSIZE'; expected DMACONR or CLXDAT"},
        {"incpng 0 tests/scenario/ship.png 1", "1: the picture has colour 3, which needs 2 planes"},
        {"incpng 0 Makefile", "1: cannot load Makefile: Not a PNG file"},
        {"BLTSIZE = 65", "1: the file has no statements to play; `=` defines a constant"},
        {"expect", "1: the observation is missing; expected BZERO, BBUSY,"},
        {"show BZERO 1", "1: unexpected '1'"},
        {"show mem 0 0", "1: the count '0' is out of range"},
        {"noise 0 1 1 0", "1: the number of draws '0' is out of range"},
        {"idle -1", "1: the number of cycles '-1' is out of range"},
        {"frame poll 0", "1: the interval '0' is out of range"},
        {"contention 101", "1: the percentage '101' is out of range"},
        {"picture p 0 16 16 9", "1: the number of planes '9' is out of range"},
        {"case", "1: the name is missing"},
        {"case \"\\x00\"", "1: the name holds a NUL byte"},
    };
    assert_errors(examples, G_N_ELEMENTS(examples));
}

static void refuses_bad_expressions(void **state)
{
    (void)state;
    static const Example examples[] = {
        {"idle 16<<6+1", "1: '16<<6+1' is 1025 ($401) in an Amiga assembler but 2048 ($800) in C"},
        {"idle 2*3|4", "1: '2*3|4' is 14 ($e) in an Amiga assembler but 6 in C"},
        {"idle 1|2&4", "1: '1|2&4' is 0 in an Amiga assembler but 1 in C"},
        {"idle 4/1>>1", "1: '4/1>>1' is a division by zero in an Amiga assembler but 2 in C"},
        {"idle 1/0", "1: '1/0' has a division by zero"},
        {"idle 1<<64", "1: '1<<64' has a shift count out of range"},
        {"idle $ffffffff*$ffffffff", "1: '$ffffffff*$ffffffff' has an overflow"},
        {"idle $100000000", "1: '$100000000' does not fit in 32 bits"},
        {"idle 09f0", "1: '09f0' is not a decimal number"},
        {"idle 1.5", "1: '1.5' is not a decimal number"},
        {"idle $", "1: '$' is not a hex number"},
        {"idle %12", "1: '%12' is not a binary number"},
        {"idle (1", "1: in '(1': expected ')' at the end"},
        {"idle 1)", "1: in '1)': a ')' has no '('"},
        {"idle 1+", "1: in '1+': expected a number or a name at the end"},
        {"idle 1<2", "1: in '1<2': expected an operator at '<2'"},
        {"n equ", "1: the value is missing"},
        {"n=1\nN=2", "2: the constant 'N' is already defined, as 1, on line 1"},
        {"n=n", "1: unknown constant 'n'"},
    };
    assert_errors(examples, G_N_ELEMENTS(examples));
}

static void refuses_bad_files(void **state)
{
    (void)state;
    static const Example examples[] = {
        {"", "1: the file has no statements"},
        {"; comment\nn=1\n", "1: the file has no statements"},
        {"wait\nchipset ecs", "2: `chipset` must come once, directly after `case`"},
        {"chipset ecs\nchipset ocs", "2: `chipset` must come once"},
        {"chipset ecs\ncase a", "1: `chipset` must come once"},
        {"\x89PNG\r\n\x1a\n", "1: unknown statement '\\x89PNG'; this is not UTF-8 text"},
    };
    assert_errors(examples, G_N_ELEMENTS(examples));
    reading_assert_bytes("\xff\xfew\0", 4,
                         "t.blit:1: this is not UTF-8 text: it holds a NUL byte, as UTF-16 "
                         "and binary files do");
}

#define LARGEST_BLIT "write BLTCON0 $0fca\nwrite BLTSIZV 0\nwrite BLTSIZH 0\n"

static void refuses_cases_that_take_too_long(void **state)
{
    (void)state;
    static const Example examples[] = {
        {"write DMACON $0040\nwait", "2: `wait` while blitter DMA is off"},
        {"write.l DDFSTOP $0200\nwait\ncase next", "2: `wait` while blitter DMA is off"},
        {"contention 100\nwrite BLTSIZE 65\nidle 99\nwait", "4: `wait` would never end"},
        {"write BLTSIZE 65\ncontention 1 0\nwait", "3: `wait` would never end"},
        {"idle 600000000\nidle 600000000", "2: the case would run past the limit of 1000000000"},
        {"chipset ecs\ncontention 95\n" LARGEST_BLIT "wait",
         "6: the case would run past the limit"},
        {"chipset ecs\ncontention 95\n" LARGEST_BLIT, "5: the case would run past the limit"},
        {"noise 0 262144 1 $ffffffff", "1: the case is past the limit of 1000000000 words"},
        {"noise 0 262145 1", "1: the block, 524290 bytes, is larger than the limit, the size of"},
        {"fill 0 $80000000 1", "1: the block, 4294967296 bytes, is larger than the limit"},
        {"picture p 0 1024 1025 4", "1: the picture, 524800 bytes, is larger than the limit"},
    };
    assert_errors(examples, G_N_ELEMENTS(examples));
}

static void assert_accepted(const char *source)
{
    g_autoptr(GString) result = g_string_new(NULL);
    reading_of(result, "t.blit", source, strlen(source));
    assert_memory_equal(result->str, "case ", 5);
}

static void accepts_long_cases_that_end(void **state)
{
    (void)state;
    assert_accepted("chipset ecs\ncontention 50\n" LARGEST_BLIT "wait");
    assert_accepted("chipset ecs\ncontention display\n" LARGEST_BLIT "wait");
    assert_accepted("contention 99\n" LARGEST_BLIT "wait"); /* OCS ignores it */
    assert_accepted("write DMACON $0240\nwrite BLTSIZE 65\nwrite DMACON $8240\nwait");
    assert_accepted("write BLTSIZE 65\nidle 20\ncontention 100\nwait");
    assert_accepted("contention 100\nwrite BLTSIZE 65\nidle 20\ncontention none\nwait");
    assert_accepted("write DMACON $0040\ncase next\nwait");
    assert_accepted("write DMACON $0040\nreset\nwait");
    assert_accepted("write DMACON $0040\nwrite DMACON $8080\nbeam 9\nwait"); /* by the copper */
}

/* `start`, then `most` fillers, then `end` is accepted; with one filler more it is an error. */
static void assert_limit(const char *start, char filler, size_t most, const char *end,
                         const char *error)
{
    for (size_t count = most; count <= most + 1; count++) {
        g_autoptr(GString) source = g_string_new(NULL);
        g_string_append(source, start);
        for (size_t i = 0; i < count; i++) {
            g_string_append_len(source, &filler, 1);
        }
        g_string_append(source, end);
        if (count == most) {
            assert_accepted(source->str);
        } else {
            assert_errors(&(Example){source->str, error}, 1);
        }
    }
}

static void holds_each_limit_exactly(void **state)
{
    (void)state;
    assert_limit("wait\n", ';', MAX_LINE_BYTES, "", "2: the line length is past the limit of 2");
    assert_limit("case ", '\x01', MAX_NAME_BYTES, "", "1: the length of the name is past");
    assert_limit("expect slots ", 'A', MAX_SLOTS, "", "1: the pattern is past the limit");
    assert_limit("idle ", '-', MAX_EXPRESSION_DEPTH, "0", "1: the expression depth is past");
}

static void limits_the_cases_and_constants_of_a_file(void **state)
{
    (void)state;
    g_autoptr(GString) cases = g_string_new(NULL);
    g_autoptr(GString) constants = g_string_new(NULL);
    for (int i = 0; i <= MAX_CASES; i++) {
        g_string_append(cases, "case a\n");
    }
    for (int i = 0; i <= MAX_CONSTANTS; i++) {
        g_string_append_printf(constants, "k%x=1\n", i);
    }
    const Example examples[] = {{cases->str, "1000001: the file is past the limit"},
                                {constants->str, "1000001: the file is past the limit"}};
    assert_errors(examples, G_N_ELEMENTS(examples));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(suggests_the_nearest_name),
        cmocka_unit_test(refuses_bad_operands),
        cmocka_unit_test(refuses_bad_expressions),
        cmocka_unit_test(refuses_bad_files),
        cmocka_unit_test(refuses_cases_that_take_too_long),
        cmocka_unit_test(accepts_long_cases_that_end),
        cmocka_unit_test(holds_each_limit_exactly),
        cmocka_unit_test(limits_the_cases_and_constants_of_a_file),
    };
    return cmocka_run_group_tests_name("reader errors", tests, NULL, NULL);
}
