/* Each mistake gets its note, once and with its line, and nothing else gets one. */
#include <string.h>

#include "util/memory.h"
#include "support/cmocka.h"
#include "support/command.h"

/* Set-ups of four, six and eight lines. */
#define COPY                                                                                       \
    "write.l BLTCON0 $09f00000\nwrite.l BLTAFWM -1\nwrite BLTAPT $1000\nwrite BLTDPT $2000\n"
#define LINE                                                                                       \
    "write.l BLTCON0 $0bca0011\nwrite BLTAPTL 0\nwrite BLTCPT $2000\nwrite BLTDPT $2000\n"         \
    "write BLTCMOD 40\nwrite BLTBDAT -1\n"
#define DISPLAY                                                                                    \
    "write.l DIWSTRT $2c812cc1\nwrite.l DDFSTRT $003800d0\nwrite BPLCON0 $1200\n"                  \
    "write BPL1PT $10000\nwrite SPR0PT $1000\nwrite CLXCON $0041\nwrite DMACON $8120\n"            \
    "fill $10000 12000 $ffff\n"
#define START "write BLTSIZE 4<<6|2\nwait\n"

typedef struct {
    const char *scenario;
    const char *note; /* the only one, from its line number on; or NULL for none */
} Example;

static void assert_notes(const Example *examples, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        command_write_file("t.blit", examples[i].scenario);
        const CommandResult result = command_blitsim("run \"$SCRATCH/t.blit\"");
        command_assert_status(result, 0);
        const char *rest = result.out;
        if (examples[i].note != NULL) {
            command_assert_contains(rest, examples[i].note);
            rest = strstr(rest, "note:") + 1;
        }
        command_assert_lacks(rest, "note:");
    }
}

static void ordinary_programs_get_none(void **state)
{
    (void)state;
    static const Example examples[] = {
        {COPY START "show BZERO\n" START, NULL},
        {COPY "write BLTCON1 $000a\n" START, NULL},
        {COPY "write BLTDPT $7fff0\n" START, NULL},
        {COPY "write BLTCON1 2\nwrite BLTAPT 14\n" START, NULL},
        {"chipset ecs\n" COPY "write BLTDPT $7fffe\n" START, NULL},
        {LINE START START, NULL},
        {"write DMACON $0040\nwrite BLTSIZE 65\n" COPY "write DMACON $8040\nwait", NULL},
        {DISPLAY "poke $1000 $6060 $6100 $8000\nframe", NULL},
    };
    assert_notes(examples, COUNT_OF(examples));
}

static void classic_mistakes(void **state)
{
    (void)state;
    static const Example examples[] = {
        {COPY "write BLTSIZE 999\nwrite BLTAMOD 2\nwrite BLTDMOD 2\nwait\nshow BZERO",
         "t.blit:6: note: BLTAMOD is written while the blitter is busy"},
        {COPY "write BLTSIZE 999\nshow BZERO\nshow BZERO",
         ":6: note: BZERO is read before the end"},
        {COPY "write DMACON $0040\nwrite BLTSIZE 65\nshow BZERO", ":7: note: BZERO is read before"},
        {COPY "write BLTCON0 $0df0\n" START START,
         ":6: note: channel B is in use, but its pointer BLTBPT was never set"},
        {"write BLTCON0 $0100\nwrite BLTDPTH 1\n" START, "its pointer BLTDPTL was never set"},
        {"write.l BLTCON0 $08000001\n" START, "its pointer BLTAPTL was never set"},
        {"write.l BLTCON0 $0a000001\nwrite BLTAPTL 0\nwrite BLTCPT 0\n" START,
         "its pointer BLTDPT was never set"},
        {COPY "write BLTCON1 $0010\n" START START, ":6: note: fill without DESC"},
    };
    assert_notes(examples, COUNT_OF(examples));
}

static void pointers_that_leave_ram(void **state)
{
    (void)state;
    static const Example examples[] = {
        {COPY "write BLTDPT $7fff2\n" START, ":6: note: BLTDPT runs off the end of chip RAM (512"},
        {COPY "write BLTCON1 2\nwrite BLTAPT 12\n" START, "BLTAPT runs off"},
        {COPY "write BLTAMOD -2000\n" START, "BLTAPT runs off"},
        {"chipset ecs\n" COPY "write BLTAPT $c01000\n" START, "BLTAPT runs off"},
        {LINE "write BLTCPT $7ffd0\n" START, "BLTCPT runs off"},
    };
    assert_notes(examples, COUNT_OF(examples));
}

static void unsettled_situations(void **state)
{
    (void)state;
    static const Example examples[] = {
        {COPY "contention 50\n" START, ":6: note: the exact timing of a blit on a busy bus"},
        {LINE "write BLTCON0 $03ca\n" START, ":8: note: a line with USEA off"},
        {LINE "write BLTCON0 $0fca\nwrite BLTBPT 0\n" START, ":9: note: a line with USEB on"},
        {LINE "write BLTSIZE 4<<6|3", ":7: note: a line with a width other than 2"},
        {LINE START "write.l BLTCON0 $01cc0000\n" START, ":10: note: what B holds"},
        {"chipset ecs\n" COPY "write BLTCON1 $80\n" START, ":7: note: DOFF"},
        {COPY "write BLTCON1 2\nwrite BLTAMOD -32768\n" START, ":7: note: a modulo of -32768"},
        {"chipset ecs\n" COPY "write.l BLTSIZV $00010001", ":6: note: the start-up time after"},
        {DISPLAY "poke $1000 $603f $6101 $8000\nwrite DDFSTRT $30\nframe",
         ":11: note: a collision in the pixel just left"},
        {DISPLAY "poke $1000 $60e0 $6101 $8000\nwrite DDFSTOP $d8\nframe",
         ":11: note: a collision in the right border"},
        {DISPLAY "write BPLCON0 $9200\nwrite DDFSTRT $3c\nfill $10000 12000 $5555\nframe",
         ":12: note: a collision in every second hires pixel"},
        {DISPLAY "poke $1000 $6060 $6100 $8000\nwrite DDFSTRT $18\nframe",
         ":11: note: a sprite n with $18 + 4n = DDFSTRT"},
    };
    assert_notes(examples, COUNT_OF(examples));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ordinary_programs_get_none),
        cmocka_unit_test(classic_mistakes),
        cmocka_unit_test(pointers_that_leave_ram),
        cmocka_unit_test(unsettled_situations),
    };
    return cmocka_run_group_tests_name("notes", tests, command_make_scratch,
                                       command_remove_scratch);
}
