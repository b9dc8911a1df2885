/* Each mistake gets its note, with its line, and nothing else gets one. */
#include <string.h>

#include "analysis/play.h"
#include "support/cmocka.h"

typedef struct {
    const char *scenario;
    const char *note; /* a part of the only one; or NULL for none */
} Example;

static void assert_notes(const Example *examples, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        g_autofree char *notes = play_commented(examples[i].scenario, notes_subscriber);
        const char *rest = notes;
        if (examples[i].note != NULL) {
            play_assert_contains(notes, examples[i].note);
            rest = strchr(notes, '\n') + 1;
        }
        if (*rest != '\0') {
            fail_msg("example %zu has a note too many:\n%s", i, notes);
        }
    }
}

static void correct_code_gets_none(void **state)
{
    (void)state;
    static const Example examples[] = {
        {COPY START "show BZERO\n" START, NULL},
        {COPY "write BLTCON1 $000a\n" START, NULL},
        {COPY "write BLTCON1 $0008\nwrite BLTSIZE 65", NULL},
        {COPY "write BLTDPT $7fff0\n" START, NULL},
        {COPY "write BLTCON1 2\nwrite BLTAPT 14\n" START, NULL},
        {COPY "write BLTCON0 $99f0\nwrite BLTDPT $2001\n" START, NULL},
        {COPY "write BLTAPT $2001\n" START "write BLTCON0 $99f0\nwrite BLTDPT $2001\n" START
              "write BLTCON0 $09f0\nwrite BLTDPT $2001\n" START,
         NULL},
        {COPY START "write BLTCON0 $0100\nwrite BLTDPTL $3000\n" START, NULL},
        {COPY "write BLTCON0 $49f0\nwrite BLTALWM 0\n" START, NULL},
        {COPY "write BLTSIZE 65\nshow BBUSY\nwait", NULL},
        {COPY "write BLTSIZE 65\nidle 4\nwrite BLTAPT $3000", NULL},
        {"write BLTCON0 $0100\nwrite BLTDPT $2000\n" START, NULL},
        {"chipset ecs\n" COPY "write BLTDPT $7fffe\nwrite.l BLTSIZV $00020002", NULL},
        {"BLTSIZE equ $58\nwrite FMODE 0\ncontention 50\n" COPY START, NULL},
        {LINE START START, NULL},
        {LINE START LINE START, NULL},
        {"write DMACON $0040\nwrite BLTSIZE 65\n" COPY "write DMACON $8040\nwait", NULL},
        {DISPLAY "poke $1000 $6060 $6100 $8000\nbeam 50\nshow CLXDAT\nframe\nshow CLXDAT", NULL},
    };
    assert_notes(examples, G_N_ELEMENTS(examples));
}

static void mistakes_with_pointers(void **state)
{
    (void)state;
    static const Example examples[] = {
        {COPY "write BLTCON0 $0dc0\n" START START,
         "t.blit:6: note: channel B is in use, but its pointer BLTBPT was never set"},
        {"write BLTCON0 $0100\nwrite BLTDPTH 1\n" START, "its pointer BLTDPTL was never set"},
        {"write.l BLTCON0 $08000001\n" START, "its pointer BLTAPTL was never set"},
        {"write.l BLTCON0 $0a000001\nwrite BLTAPTL 0\nwrite BLTCPT 0\n" START,
         "its pointer BLTDPT was never set"},
        {COPY START "write BLTCON0 $0100\n" START,
         ":8: note: BLTDPT is left over from the blit of line 5, so channel D starts at $002010"},
        {LINE "write BLTAMOD 0\n" START "write BLTCON0 $0bca\nwrite BLTCPT $3000\n" START,
         ":14: note: BLTDPT is left over"},
        {COPY "write BLTAPT $1001\n" START, ":6: note: BLTAPT is odd"},
        {COPY "write BLTCON0 $99f0\nwrite BLTDPT $2001\n" START
              "write BLTCON0 $19f0\nwrite BLTAPT $1001\n" START,
         ":11: note: BLTAPT is odd"},
        {COPY "write BLTDPT $7fff2\n" START, ":6: note: BLTDPT runs off the end of chip RAM (512"},
        {COPY "write BLTCON1 2\nwrite BLTAPT 12\n" START, "BLTAPT runs off"},
        {COPY "write BLTAMOD -2000\n" START, "BLTAPT runs off"},
        {"chipset ecs\n" COPY "write BLTAPT $c01000\n" START,
         "BLTAPT is $c01000, which is not in chip"},
        {LINE "write BLTAMOD 0\nwrite BLTCPT $7ffd0\n" START, "BLTCPT runs off"},
    };
    assert_notes(examples, G_N_ELEMENTS(examples));
}

static void mistakes_with_masks_and_modes(void **state)
{
    (void)state;
    static const Example examples[] = {
        {"write BLTCON0 $08f0\nwrite BLTAPT 0\n" START,
         ":3: note: the word masks BLTAFWM and BLTALWM were never written"},
        {"write BLTCON0 $08f0\nwrite BLTAPT 0\nwrite BLTAFWM -1\n" START, "mask BLTALWM was never"},
        {"write BLTCON0 $04cc\nwrite BLTBPT 0\nwrite BLTALWM 0\n" START, "masks have no effect"},
        {COPY "write BLTCON0 $49f0\nwrite.l BLTAFWM $0ffff000\n" START, "act before the shift"},
        {COPY "write BLTCON0 $0bf0\nwrite BLTCPT 0\n" START,
         "channel C is enabled, but the minterm $F0 ignores it"},
        {COPY "write BLTCON0 $09c0\n" START,
         "reads B, which is not fetched, and BLTBDAT was never"},
        {"write BLTADAT -1\n" COPY START "write BLTCON0 $00f0\n" START,
         ":9: note: the minterm $F0 reads A, which is not fetched, and BLTADAT holds the last word "
         "that the blit of line 6 fetched"},
        {LINE START "write BLTCON0 $0bca\nwrite BLTCPT $3000\nwrite BLTDPT $3000\n" START,
         ":14: note: this line starts with state left over from the blit of line 9: the error term "
         "in BLTAPTL and SIGN in BLTCON1;"},
        {COPY "write BLTCON1 $0010\n" START, ":6: note: fill without DESC"},
    };
    assert_notes(examples, G_N_ELEMENTS(examples));
}

static void writes_that_do_nothing(void **state)
{
    (void)state;
    static const Example examples[] = {
        {"\nBLTSIZE = 65\nwait", ":2: note: this defines a constant and does not write BLTSIZE"},
        {COPY "write BLTSIZH 1", ":5: note: BLTSIZH is an ECS register, so this write is ignored "
                                 "and no blit runs; choose `chipset ecs`"},
        {"chipset ecs\nwrite CLXCON2 $40", ":2: note: CLXCON2 is an AGA register"},
    };
    assert_notes(examples, G_N_ELEMENTS(examples));
}

static void not_waiting(void **state)
{
    (void)state;
    static const Example examples[] = {
        {COPY "write BLTSIZE 999\nshow BZERO", ":6: note: BZERO is read before the end"},
        {COPY "write DMACON $0040\nwrite BLTSIZE 65\nshow BZERO", ":7: note: BZERO is read before"},
        {COPY "write BLTSIZE 999\nidle 9\nwrite BLTAFWM 2",
         ":7: note: BLTAFWM is written while the blitter is busy: it takes effect in the middle of "
         "the blit of line 5"},
        {COPY "write BLTSIZE 65\nidle 4\nwrite BLTDPTL $3000\nwait",
         ":7: note: BLTDPTL is written while the blitter is busy: this write is lost"},
        {COPY "write BLTSIZE 65\nidle 3\nwrite BLTDPTL $3000\nwait",
         "the last D of the blit of line 5 goes to the new BLTDPT"},
        {"write BLTSIZE 999\nidle 9\nwrite BLTSIZE 65\nwait", "cuts the blit of line 1 short"},
        {COPY "write BLTBPT 0\nwrite BLTCON0 $0dc0\nwrite BLTSIZE 999\nidle 2\nwrite BLTCON0 "
              "$09f0\nidle 20\nexpect BBUSY 1",
         ":9: note: BLTCON0 is written while the blitter is busy: the blit is stuck"},
    };
    assert_notes(examples, G_N_ELEMENTS(examples));
}

static void the_display(void **state)
{
    (void)state;
    static const Example examples[] = {
        {DISPLAY "show CLXDAT", ":9: note: CLXDAT is read, but no frame has been shown"},
        {DISPLAY "write BPLCON0 $1204\nframe",
         ":9: note: BPLCON0 asks for superhires or interlace"},
        {"chipset ecs\nwrite BEAMCON0 0", ":2: note: BEAMCON0 asks for NTSC"},
        {DISPLAY "poke $2000 $6060 $6100 $8000\nwrite SPR7PT $2000\nwrite DDFSTRT $30\nframe",
         ":12: note: sprite 7 loses its DMA cycles to the plane fetch, first on raster line 96"},
        {DISPLAY "poke $400 $0040 0\nwrite COP1LC $400\nwrite DMACON $8080\nframe",
         "the copper stops on raster line 0, at a MOVE to $040"},
    };
    assert_notes(examples, G_N_ELEMENTS(examples));
}

static void unsettled_rules(void **state)
{
    (void)state;
    static const Example examples[] = {
        {LINE "write BLTCON0 $0fca\nwrite BLTBPT 0\n" START,
         ":11: note: the accesses of a line with USEB on"},
        {LINE "write BLTSIZE 4<<6|3", ":9: note: a line with a width other than 2"},
        {"chipset ecs\n" COPY "write BLTCON1 $80\n" START, ":7: note: DOFF"},
        {COPY "write BLTCON1 2\nwrite BLTAMOD -32768\n" START, ":7: note: a modulo of -32768"},
        {DISPLAY "poke $1000 $603f $6101 $8000\nwrite DDFSTRT $30\nframe",
         ":11: note: a collision in the pixel just left"},
        {DISPLAY "poke $1000 $60e0 $6101 $8000\nwrite DDFSTOP $d8\nframe",
         ":11: note: a collision in the right border"},
        {DISPLAY "write BPLCON0 $9200\nwrite DDFSTRT $3c\nfill $10000 12000 $5555\nframe",
         ":12: note: a collision in every second hires pixel"},
    };
    assert_notes(examples, G_N_ELEMENTS(examples));

    g_autofree char *notes = play_commented(
        LINE "write BLTCON0 $0fca\n" START "write.l BLTCON0 $00cc0000\n" START, notes_subscriber);
    play_assert_contains(notes, ":13: note: what B holds");
}

#define TWICE(text) text text

static void repeats_are_counted(void **state)
{
    (void)state;
    g_autofree char *notes =
        play_commented(TWICE(TWICE(TWICE("show CLXDAT\n") "show CLXDAT\n")), notes_subscriber);
    play_assert_contains(notes, "\nt.blit:8: ");
    assert_true(g_str_has_suffix(notes, "first (and 4 times elsewhere)\n"));
    assert_null(strstr(notes, "t.blit:9"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(correct_code_gets_none),
        cmocka_unit_test(mistakes_with_pointers),
        cmocka_unit_test(mistakes_with_masks_and_modes),
        cmocka_unit_test(writes_that_do_nothing),
        cmocka_unit_test(not_waiting),
        cmocka_unit_test(the_display),
        cmocka_unit_test(unsettled_rules),
        cmocka_unit_test(repeats_are_counted),
    };
    return cmocka_run_group_tests_name("notes", tests, NULL, NULL);
}
