/* The generator keeps its promises: the same case for the same index, only what the options allow,
 * and outcomes that go both ways. */
#include <string.h>

#include "util/memory.h"
#include "stimulus/generator.h"
#include "scenario/reader.h"
#include "scenario/writer.h"
#include "support/cmocka.h"
#include "support/observed_play.h"

static const GeneratorOptions everything = {.seed = 7, .features = ALL_FEATURES, .unsettled = true};

/* The case as a file. The caller frees it. */
static Text text_of(const GeneratorOptions *options, uint64_t index)
{
    Case test = {0};
    Text text = {0};
    generator_make_case(&test, options, index);
    writer_append_case(&text, &test);
    case_free(&test);
    return text;
}

static const char *without_name(const Text *text)
{
    return strchr(text_string(text), '\n');
}

static void a_case_depends_on_seed_and_index_alone(void **state)
{
    (void)state;
    GeneratorOptions next_seed = everything;
    next_seed.seed++;
    Case reused = {0};
    for (uint64_t index = 200; index > 0; index--) {
        Text texts[] = {{0},
                        text_of(&everything, index),
                        text_of(&next_seed, index),
                        text_of(&next_seed, index - 1)};
        generator_make_case(&reused, &everything, index);
        writer_append_case(&texts[0], &reused);
        assert_string_equal(text_string(&texts[0]), text_string(&texts[1]));
        assert_string_not_equal(without_name(&texts[0]), without_name(&texts[2]));
        assert_string_not_equal(without_name(&texts[0]), without_name(&texts[3]));
        for (size_t i = 0; i < COUNT_OF(texts); i++) {
            text_free(&texts[i]);
        }
    }
    assert_string_equal(reused.name, "fuzz-7-1");
    case_free(&reused);
}

static void every_case_can_be_saved_and_read_back(void **state)
{
    (void)state;
    for (uint64_t index = 0; index < 3000; index++) {
        Text text = text_of(&everything, index), error = {0}, again = {0};
        CaseList list = {0};
        if (!reader_read_text(&list, "generated", text.str, text.len, &error)) {
            fail_msg("%s\n%s", text_string(&error), text_string(&text));
        }
        writer_append_case(&again, &list.cases[0]);
        assert_string_equal(text_string(&again), text_string(&text));
        case_list_free(&list);
        text_free(&text);
        text_free(&again);
    }
}

typedef struct {
    FeatureSet features;
    UnsettledSet situations;
    Tally tally;
} Seen;

static void note_situation(void *context, const Event *event)
{
    if (event->kind == EVENT_UNSETTLED) {
        *(UnsettledSet *)context |= SET_OF(event->situation);
    }
}

static Seen play_cases(Bench *bench, const GeneratorOptions *options, uint64_t count)
{
    Seen seen = {0};
    Case test = {0};
    for (uint64_t index = 0; index < count; index++) {
        generator_make_case(&test, options, index);
        const Outcome outcome =
            observed_play(bench, &test, (Subscriber){note_situation, &seen.situations});
        if (outcome.failure.kind != FAILURE_NONE) {
            fail_msg("%s: %s", test.name, outcome.failure.message);
        }
        seen.features |= outcome.features;
        tally_add(&seen.tally, &outcome.tally);
    }
    case_free(&test);
    return seen;
}

/* The set, with plain area blits if something in it needs them to be carried. */
static FeatureSet with_carrier(FeatureSet set)
{
    const FeatureSet area_modes = SET_OF(FEATURE_AREA) | SET_OF(FEATURE_FILL);
    const bool bzero_alone = (set & SET_OF(FEATURE_BZERO)) && !(set & area_modes);
    const bool no_mode =
        !(set & (area_modes | SET_OF(FEATURE_LINE))) && set != SET_OF(FEATURE_COLLISIONS);
    return bzero_alone || no_mode ? set | SET_OF(FEATURE_AREA) : set;
}

static void each_set_of_features_gets_those_and_no_others(void **state)
{
    for (FeatureSet set = 1; set <= ALL_FEATURES; set++) {
        const GeneratorOptions options = {.seed = set, .features = set, .unsettled = set % 3 == 0};
        assert_int_equal(play_cases(*state, &options, 150).features, with_carrier(set));
    }
}

static void unsettled_blits_are_made_only_on_request(void **state)
{
    const UnsettledSet of_blits = SET_OF(UNSETTLED_LEFT_EDGE) - 1;
    const UnsettledSet of_timing =
        SET_OF(UNSETTLED_BUSY_BUS_TIMING) | SET_OF(UNSETTLED_BLTSIZH_START);
    GeneratorOptions options = {.seed = 1, .features = ALL_FEATURES ^ SET_OF(FEATURE_COLLISIONS)};
    assert_int_equal(play_cases(*state, &options, 15000).situations, of_timing);
    options.unsettled = true;
    assert_int_equal(play_cases(*state, &options, 3000).situations, of_blits);
}

static void bzero_comes_out_both_ways_in_every_mode(void **state)
{
    for (Feature mode = FEATURE_AREA; mode <= FEATURE_LINE; mode++) {
        const GeneratorOptions options = {.seed = 2, .features = SET_OF(mode)};
        const Tally tally = play_cases(*state, &options, 1000).tally;
        assert_in_range(100 * tally.zero_blits / tally.blits, 10, 60);
    }
}

static void frames_collide_and_do_not(void **state)
{
    const GeneratorOptions options = {.seed = 3, .features = SET_OF(FEATURE_COLLISIONS)};
    const Tally tally = play_cases(*state, &options, 200).tally;
    assert_in_range(100 * tally.colliding_frames / tally.frames, 35, 85);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_case_depends_on_seed_and_index_alone),
        cmocka_unit_test(every_case_can_be_saved_and_read_back),
        cmocka_unit_test(each_set_of_features_gets_those_and_no_others),
        cmocka_unit_test(unsettled_blits_are_made_only_on_request),
        cmocka_unit_test(bzero_comes_out_both_ways_in_every_mode),
        cmocka_unit_test(frames_collide_and_do_not),
    };
    return cmocka_run_group_tests_name("generator", tests, observed_play_open, observed_play_close);
}
