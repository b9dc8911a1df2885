/* The lines of `run -v`, from the events that the bench would send. */
#include "util/memory.h"
#include "analysis/explain.h"
#include "support/cmocka.h"

static void assert_explained(const Event *events, size_t count, const char *expected)
{
    Text out = {0};
    Explainer explainer;
    const Subscriber observer = explain_observer(&explainer, &out);
    for (size_t i = 0; i < count; i++) {
        observer.notify(observer.context, &events[i]);
    }
    assert_string_equal(text_string(&out), expected);
    text_free(&out);
}

static void explains_a_fill(void **state)
{
    (void)state;
    const BlitRecord blit = {
        .line = 7,
        .start = {.bltcon0 = 0x3dca, .bltcon1 = 0xf016, .bltafwm = 0xff, .rows = 1, .words = 20},
        .cycles = 454,
        .channel = {[BLITREF_B] = {20, 0x1000, 0x1026}, [BLITREF_D] = {20, 0x7ff00, 0x7ff26}},
    };
    assert_explained(
        &(Event){.kind = EVENT_BLIT, .blit = &blit}, 1,
        "  line 7: area blit, 20 words x 1 row, descending, exclusive fill with carry "
        "in; channels ABD; minterm $CA = AB + ~AC; ASH 3, BSH 15; masks $00ff $0000\n"
        "    B $001000-$001026, D $07ff00-$07ff26; BZERO 0 (not all zero); 454 cycles, "
        "2.00 raster lines\n");
}

static void explains_a_line(void **state)
{
    (void)state;
    const BlitRecord blit = {
        .line = 1,
        .start = {.bltcon0 = 0x00aa,
                  .bltcon1 = BLITREF_LINE | BLITREF_SING | BLITREF_AUL,
                  .rows = 5},
        .cycles = 23,
        .zero = true,
    };
    assert_explained(&(Event){.kind = EVENT_BLIT, .blit = &blit}, 1,
                     "  line 1: line blit, 5 dots, always up and sometimes right, one dot a row; "
                     "channels none; minterm $AA = C; ASH 0, BSH 0\n"
                     "    no accesses; BZERO 1 (all zero); 23 cycles, 0.10 raster lines\n");
}

static void explains_clxdat_by_the_clxcon_of_its_frame(void **state)
{
    (void)state;
    static const Event events[] = {
        {.kind = EVENT_WRITE, .reg = BLITREF_CLXCON, .value = 0x1c10},
        {.kind = EVENT_WRITE, .reg = BLITREF_BPLCON0, .value = 0x6600},
        {.kind = EVENT_FRAME},
        {.kind = EVENT_WRITE, .reg = BLITREF_CLXCON, .value = 0},
        {.kind = EVENT_CLXDAT, .line = 5, .value = 0x8102},
        {.kind = EVENT_CLXDAT, .line = 6, .value = 0x8000},
        {.kind = EVENT_FRAME, .line = 7, .value = 0xc400, .polled = true},
    };
    assert_explained(
        events, COUNT_OF(events),
        "  line 5: CLXDAT $8102: sprite 0 or 1 hit the odd planes; sprite 6 hit the "
        "even planes\n"
        "    the odd planes match where plane 5 is 1; the even planes where plane 6 is "
        "0\n"
        "  line 6: CLXDAT $8000: no collisions\n"
        "  line 7: CLXDAT $c400 over all polls: sprite 0 hit sprite 4; sprite 4 hit "
        "sprite 6\n");
}

static void one_playfield_needs_the_even_planes_too(void **state)
{
    (void)state;
    Text text = {0};
    clxdat_append_matching(&text, (CollisionSetup){.clxcon = 0x00c1});
    assert_string_equal(text_string(&text), "the odd planes match where plane 1 is 1 and plane 2 "
                                            "is 0; the even planes where plane 2 is 0");
    text_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(explains_a_fill),
        cmocka_unit_test(explains_a_line),
        cmocka_unit_test(explains_clxdat_by_the_clxcon_of_its_frame),
        cmocka_unit_test(one_playfield_needs_the_even_planes_too),
    };
    return cmocka_run_group_tests_name("explanations", tests, NULL, NULL);
}
