/* The lines of `run -v`. */
#include <stdlib.h>

#include "analysis/play.h"
#include "support/cmocka.h"

static void assert_explained(const char *scenario, const char *part)
{
    g_autofree char *text = play_commented(scenario, explain_subscriber);
    play_assert_contains(text, part);
}

static void explains_a_fill(void **state)
{
    (void)state;
    assert_explained(
        "write.l BLTCON0 $3dcaf016\nwrite BLTAFWM $ff\nwrite BLTCDAT $0101\n"
        "write BLTAPT $26\nwrite BLTBPT $1026\nwrite BLTDPT $7ff26\nwrite BLTSIZE 1<<6|20\nwait",
        "  line 7: area blit, 20 words x 1 row, descending, exclusive fill with carry in; channels "
        "ABD; minterm $CA = AB + ~AC; ASH 3, BSH 15; masks $00ff $0000; C holds $0101\n"
        "    A $000000-$000026, B $001000-$001026, D $07ff00-$07ff26; BZERO 0 (not all zero); "
        "83 cycles, 0.37 raster lines\n");
}

static void shows_b_as_its_write_shifted_it(void **state)
{
    (void)state;
    assert_explained("write BLTCON1 $4000\nwrite BLTBDAT $ffff\nwrite.l BLTCON0 $01cc0000\n" START
                     "expect mem 0 $0fff",
                     "BSH 0; B holds $0fff\n");
}

/* Each line is set up as a program would, and its last dot is looked for in memory. */
static void a_line_ends_where_it_is_said_to(void **state)
{
    (void)state;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 64; i++) {
        const int major = g_rand_int_range(random, 1, 50);
        const int minor = g_rand_int_range(random, 0, major + 1);
        const int x = g_rand_int_range(random, 0, 16);
        const int octant = i % 8 * BLITREF_AUL;
        const int always = (octant & BLITREF_AUL) != 0 ? -major : major;
        const int sometimes = (octant & BLITREF_SUL) != 0 ? -minor : minor;
        const int dx = (octant & BLITREF_SUD) != 0 ? always : sometimes;
        const int pixel = 0x8000 * 8 + (always + sometimes - dx) * 320 + x + dx;
        const int error = 4 * minor - 2 * major;
        g_autofree char *scenario = g_strdup_printf(
            LINE "write BLTCON0 %d\nwrite BLTCON1 %d\nwrite BLTAPTL %d\nwrite BLTAMOD %d\nwrite "
                 "BLTBMOD %d\n"
                 "write BLTCPT $8000\nwrite BLTDPT $8000\nwrite BLTSIZE %d\nwait\nexpect mem %d %d",
            x << 12 | 0xbf0, octant | BLITREF_LINE | (error < 0 ? BLITREF_SIGN : 0), error,
            4 * (minor - major), 4 * minor, (major + 1) << 6 | 2, pixel / 16 * 2,
            0x8000 >> pixel % 16);
        g_autofree char *ends =
            g_strdup_printf("from pixel %d of $008000 to pixel %d of $%06x: %d ", x, pixel % 16,
                            pixel / 16 * 2, abs(dx));
        assert_explained(scenario, ends);
    }
}

static void explains_clxdat_by_the_clxcon_of_its_frame(void **state)
{
    (void)state;
    assert_explained(DISPLAY "poke $1000 $6060 $6100 $8000\nwrite CLXCON $10c1\nframe\nwrite "
                             "CLXCON 0\nshow CLXDAT\nshow CLXDAT",
                     "  line 13: CLXDAT $8023: the odd planes hit the even planes; sprite 0 or 1 "
                     "hit the odd planes; sprite 0 or 1 hit the even planes\n"
                     "    the odd planes match where plane 1 is 1 and plane 2 is 0; the even "
                     "planes where plane 2 is 0\n"
                     "    bit 0 was first set at line 44, x 129\n"
                     "    bit 1 was first set at line 96, x 193\n"
                     "    bit 5 was first set at line 96, x 193\n"
                     "  line 14: CLXDAT $8000: no collisions\n");
    assert_explained(
        "chipset aga\n" DISPLAY "write CLXCON2 $0080\nwrite BPLCON0 $1600\nframe\nshow CLXDAT",
        "the odd planes match where plane 1 is 1; the even planes where plane 8 is 0\n");
    assert_explained(DISPLAY "frame poll 9", "  line 9: CLXDAT $8001 over all polls: the odd");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(explains_a_fill),
        cmocka_unit_test(shows_b_as_its_write_shifted_it),
        cmocka_unit_test(a_line_ends_where_it_is_said_to),
        cmocka_unit_test(explains_clxdat_by_the_clxcon_of_its_frame),
    };
    return cmocka_run_group_tests_name("explanations", tests, NULL, NULL);
}
