/* The games on the model alone: what they play, and that a chip which lies is found out. */
#include <stdlib.h>
#include <string.h>

#include <blitref/machine.h>

#include "demo/demo.h"
#include "support/cmocka.h"
#include "support/command.h"
#include "util/memory.h"

/* The machine comes first, so that its chip's calls can find the rest. */
typedef struct {
    BlitrefMachine machine;
    BlitrefChip honest;
    uint16_t ram[BLITREF_OCS_RAM_BYTES / 2];

    uint16_t lying_register, flipped_bits;
    uint32_t reads_before_lie;
    bool spoils_drawing;
    uint32_t stop_at_frame;

    uint32_t frames;
    bool stop;
    Text report, problem;
} Run;

static uint16_t read_or_lie(void *context, uint16_t reg)
{
    Run *run = context;
    const uint16_t value = run->honest.read(context, reg);
    if (reg == run->lying_register && run->reads_before_lie-- == 0) {
        return value ^ run->flipped_bits;
    }
    return run->stop ? 0 : value;
}

static void write_or_spoil(void *context, uint16_t reg, uint16_t value)
{
    Run *run = context;
    const bool spoil = run->spoils_drawing && run->frames > 0 && reg == BLITREF_BLTCON1;
    run->honest.write(context, reg, spoil ? value & BLITREF_DESC : value); /* BSH is lost */
}

static void count_frame(void *context)
{
    Run *run = context;
    run->honest.frame(context);
    run->stop |= ++run->frames == run->stop_at_frame;
}

static int open_run(void **state)
{
    *state = memory_allocate(1, sizeof(Run));
    return 0;
}

static int close_run(void **state)
{
    Run *run = *state;
    text_free(&run->report);
    text_free(&run->problem);
    free(run);
    return 0;
}

static Status play(Run *run, DemoOptions options)
{
    memset(run->ram, 0, sizeof run->ram);
    text_clear(&run->report);
    text_clear(&run->problem);
    run->frames = 0;
    run->stop = false;
    blitref_machine_reset(&run->machine, (BlitrefRam){run->ram, sizeof run->ram}, false);
    BlitrefChip chip = run->honest = blitref_machine_chip(&run->machine);
    chip.read = read_or_lie;
    chip.write = write_or_spoil;
    chip.frame = count_frame;
    return demo_play(&options, &chip, &run->stop, &run->report, &run->problem);
}

/* The nth number, from 0, after some words of the report. */
static uint64_t figure(const Run *run, const char *words, int n)
{
    command_assert_contains(text_string(&run->report), words);
    char *at = strstr(run->report.str, words) + strlen(words);
    uint64_t value = 0;
    for (int i = 0; i <= n; i++) {
        value = strtoull(at + strcspn(at, "0123456789"), &at, 10);
    }
    return value;
}

enum {
    HITS,
    MISSES
};
enum {
    BOX_TESTS,
    MASK_TESTS,
    CYCLES,
    FALSE_HITS,
    MISSED_HITS
};

static void play_every_kind(Run *run, DemoOptions options, const char *const *kinds)
{
    assert_int_equal(play(run, options), STATUS_PASSED);
    assert_int_equal(run->frames, options.frames);
    for (; *kinds; kinds++) {
        assert_true(figure(run, *kinds, HITS) > 0 && figure(run, *kinds, MISSES) > 0);
    }
    assert_int_equal(figure(run, "blits,", 0), run->machine.blitter_cycles);
    assert_int_equal(figure(run, "exact masks", FALSE_HITS), 0);
    assert_int_equal(figure(run, "exact masks", MISSED_HITS), 0);
    assert_int_equal(figure(run, "one-size boxes", CYCLES), 0);
    assert_true(figure(run, "one-size boxes", FALSE_HITS) >
                figure(run, "per-alien boxes", FALSE_HITS));
    assert_true(figure(run, "per-alien boxes", MISSED_HITS) > 0);
    assert_true(figure(run, "BZERO, then boxes", BOX_TESTS) * 6 <
                figure(run, "per-alien boxes", BOX_TESTS));
}

static void the_maze_has_hits_and_misses_of_every_kind(void **state)
{
    static const char *const kinds[] = {"player against wall",
                                        "enemy against wall",
                                        "bullet against wall",
                                        "player against enemy masks",
                                        "bullet against enemy masks",
                                        "either against enemy plane",
                                        NULL};
    Run *run = *state;
    DemoOptions options = {.game = DEMO_MAZE, .frames = 400, .seed = 1};
    play_every_kind(run, options, kinds);
    const uint64_t blits = figure(run, "frames,", 0);
    const uint64_t energy_lost = figure(run, "energy lost", 0);

    options.interleaved = true;
    play_every_kind(run, options, kinds);
    assert_true(figure(run, "frames,", 0) < blits);
    assert_int_equal(figure(run, "energy lost", 0), energy_lost);

    options.sprite_player = true;
    play_every_kind(run, options, kinds);
    command_assert_contains(text_string(&run->report), "CLXDAT");

    options.generous = true;
    play_every_kind(run, options, kinds);
    assert_true(figure(run, "energy lost", 0) < energy_lost);

    options.sprite_player = false;
    play_every_kind(run, options, kinds);
}

static void the_shooter_has_hits_and_misses_of_every_kind(void **state)
{
    static const char *const kinds[] = {"ship against aliens",
                                        "ship against bonus",
                                        "ship against landscape",
                                        "normal against",
                                        "cannon against",
                                        "laser against",
                                        "outrider against",
                                        "missile against alien masks",
                                        "missile against landscape",
                                        NULL};
    Run *run = *state;
    for (int expert = 0; expert <= 1; expert++) {
        /* Long enough for both playfields to wrap. */
        const DemoOptions options = {
            .game = DEMO_SHOOTER, .frames = 850, .seed = 2, .expert = expert};
        play_every_kind(run, options, kinds);
        command_assert_contains(text_string(&run->report), "Up to 18 against 12 at once");
        assert_int_equal(figure(run, "energy lost", 0),
                         figure(run, "ship against aliens", HITS) +
                             (expert ? figure(run, "ship against landscape", HITS) : 0));
    }
}

static void one_wrong_answer_fails_the_game(void **state)
{
    static const struct {
        DemoOptions options;
        uint16_t reg, bits;
        const char *problem;
    } lies[] = {
        {{.game = DEMO_MAZE}, BLITREF_DMACONR, BLITREF_BZERO, "BZERO says"},
        {{.game = DEMO_SHOOTER}, BLITREF_DMACONR, BLITREF_BZERO, "BZERO says"},
        {{.game = DEMO_MAZE, .sprite_player = true}, BLITREF_CLXDAT, 1 << 5, "wall: CLXDAT says"},
        {{.game = DEMO_SHOOTER}, BLITREF_CLXDAT, 1 << 2, "aliens: CLXDAT says hit"},
        {{.game = DEMO_SHOOTER}, BLITREF_CLXDAT, 1 << 5, "landscape: CLXDAT says hit"},
    };
    Run *run = *state;
    for (size_t i = 0; i < COUNT_OF(lies); i++) {
        DemoOptions options = lies[i].options;
        options.frames = 100;
        run->lying_register = lies[i].reg;
        run->flipped_bits = lies[i].bits;
        run->reads_before_lie = 7;
        assert_int_equal(play(run, options), STATUS_FAILED);
        command_assert_contains(text_string(&run->problem), lies[i].problem);
        assert_in_range(run->frames, 1, 8);
    }
}

static void wrong_drawing_fails_the_game(void **state)
{
    Run *run = *state;
    run->spoils_drawing = true;
    assert_int_equal(play(run, (DemoOptions){.game = DEMO_SHOOTER, .frames = 6}), STATUS_FAILED);
    command_assert_contains(text_string(&run->problem), "but should have");
}

static void a_game_stops_when_told_to(void **state)
{
    Run *run = *state;
    run->stop_at_frame = 3;
    for (DemoGame game = DEMO_MAZE; game <= DEMO_SHOOTER; game++) {
        assert_int_equal(play(run, (DemoOptions){.game = game, .frames = UINT32_MAX}),
                         STATUS_PASSED);
        assert_int_equal(run->frames, 3);
        assert_string_equal(text_string(&run->problem), "");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(the_maze_has_hits_and_misses_of_every_kind, open_run,
                                        close_run),
        cmocka_unit_test_setup_teardown(the_shooter_has_hits_and_misses_of_every_kind, open_run,
                                        close_run),
        cmocka_unit_test_setup_teardown(one_wrong_answer_fails_the_game, open_run, close_run),
        cmocka_unit_test_setup_teardown(wrong_drawing_fails_the_game, open_run, close_run),
        cmocka_unit_test_setup_teardown(a_game_stops_when_told_to, open_run, close_run),
    };
    return cmocka_run_group_tests_name("demo games", tests, NULL, NULL);
}
