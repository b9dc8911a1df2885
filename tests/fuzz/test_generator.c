/* The generator keeps its promises: the same case for the same index, only what the options allow,
 * long tails, and outcomes that go both ways. */
#include <string.h>
#include <zlib.h>

#include "analysis/plan.h"
#include "device/model.h"
#include "scenario/reader.h"
#include "scenario/registers.h"
#include "scenario/writer.h"
#include "stimulus/stimulus.h"
#include "support/cmocka.h"
#include "tb/env.h"

enum {
    DEFAULT_CASES = 10000, /* of `blitsim fuzz` */
};

static const GeneratorOptions everything = {
    .seed = 7, .features = ALL_FEATURES, .unsettled = true, .aga = true, .in_step = true};

/* The caller frees it. */
static char *text_of(const Case *test)
{
    GString *text = g_string_new(NULL);
    writer_append_case(text, test);
    return g_string_free(text, FALSE);
}

static char *generated_text(const GeneratorOptions *options, uint64_t index)
{
    Case test = {0};
    generator_make_case(&test, options, index);
    char *text = text_of(&test);
    case_free(&test);
    return text;
}

static void a_case_depends_on_seed_and_index_alone(void **state)
{
    (void)state;
    GeneratorOptions next_seed = everything;
    next_seed.seed++;
    Case reused = {0};
    for (uint64_t index = 200; index > 0; index--) {
        generator_make_case(&reused, &everything, index);
        g_autofree char *text = text_of(&reused);
        g_autofree char *again = generated_text(&everything, index);
        g_autofree char *beside = generated_text(&next_seed, index);
        g_autofree char *diagonal = generated_text(&next_seed, index - 1);
        assert_string_equal(text, again);
        assert_string_not_equal(strchr(text, '\n'), strchr(beside, '\n'));
        assert_string_not_equal(strchr(text, '\n'), strchr(diagonal, '\n'));
    }
    assert_string_equal(reused.name, "fuzz-7-1");
    case_free(&reused);
}

/* The sums are those of the cases of commit 5cacd2e, the last to write baselines of version 1. If
 * one changes, say by a new doubt in the model, such a baseline names other cases than it did. */
static void the_first_edition_never_changes(void **state)
{
    (void)state;
    static const struct {
        GeneratorOptions options;
        uint32_t crc;
    } editions[] = {
        {{.seed = 1, .features = ALL_FEATURES}, 0x6b1d614d},
        {{.seed = 5, .features = BLITTER_FEATURES, .in_step = true}, 0x1647e241},
        {{.seed = 7, .features = ALL_FEATURES, .aga = true, .in_step = true}, 0x4d369aa5},
        {{.seed = 8, .features = ALL_FEATURES, .unsettled = true, .aga = true, .in_step = true},
         0xa524b275},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(editions); i++) {
        GeneratorOptions options = editions[i].options;
        options.first_edition = true;
        uLong crc = 0;
        for (uint64_t index = 0; index < DEFAULT_CASES; index++) {
            g_autofree char *text = generated_text(&options, index);
            crc = crc32_z(crc, (const Bytef *)text, strlen(text));
        }
        assert_int_equal(crc, editions[i].crc);
    }
}

static void every_case_can_be_saved_and_read_back(void **state)
{
    (void)state;
    g_autoptr(GString) error = g_string_new(NULL);
    for (uint64_t index = 0; index < 3000; index++) {
        g_autofree char *text = generated_text(&everything, index);
        CaseList list = {0};
        if (!reader_read_text(&list, "generated", text, strlen(text), error)) {
            fail_msg("%s\n%s", error->str, text);
        }
        g_autofree char *again = text_of(&list.cases[0]);
        assert_string_equal(again, text);
        case_list_free(&list);
    }
}

typedef struct {
    FeatureSet features;
    uint32_t doubts;
    uint64_t live_cases;
    Tally tally;
} Seen;

static void note_doubts(void *context, const Event *event)
{
    *(uint32_t *)context |= event->kind == EVENT_UNSETTLED ? event->set : 0;
}

/* Plays the cases, but for the marathons, on the golden model as if it were a user's core. */
static Seen play_cases(const GeneratorOptions *options, uint64_t count)
{
    DeviceType dut = golden_device;
    dut.users_units = dut.units;
    Seen seen = {0};
    const Level level = options->in_step ? LEVEL_CYCLES : LEVEL_ORDER;
    const EnvSetup setup = {.policy = policy_make(&dut, NULL, level, options->unsettled),
                            .subscribers = &(Subscriber){note_doubts, &seen.doubts},
                            .subscriber_count = 1};
    Env *env = env_create(&dut, NULL);
    Case test = {0};
    for (uint64_t index = 0; index < count; index++) {
        if (generator_is_marathon(index)) {
            continue;
        }
        Outcome outcome;
        generator_make_case(&test, options, index);
        env_play(env, &setup, &test, &outcome);
        if (outcome.failure.kind != FAILURE_NONE) {
            fail_msg("%s: %s", test.name, outcome.failure.message);
        }
        seen.features |= outcome.now.used;
        seen.live_cases += (outcome.now.used & SET_OF(FEATURE_LIVE)) != 0;
        tally_add(&seen.tally, &outcome.tally);
    }
    case_free(&test);
    env_destroy(env);
    return seen;
}

static void assert_percent(uint64_t part, uint64_t whole, uint64_t least, uint64_t most)
{
    if (100 * part < least * whole || 100 * part > most * whole) {
        fail_msg("%.1f%% is not within %d%% to %d%%", 100.0 * (double)part / (double)whole,
                 (int)least, (int)most);
    }
}

static void each_set_of_features_gets_those_and_no_others(void **state)
{
    (void)state;
    const FeatureSet area_modes = SET_OF(FEATURE_AREA) | SET_OF(FEATURE_FILL);
    for (FeatureSet set = 1; set <= ALL_FEATURES; set++) {
        const GeneratorOptions options = {
            .seed = set, .features = set, .unsettled = set % 3 == 0, .in_step = true};
        const bool needs_area = set & (SET_OF(FEATURE_BZERO) | SET_OF(FEATURE_LIVE)) ||
                                (set & BLITTER_FEATURES && !(set & SET_OF(FEATURE_LINE)));
        const FeatureSet carrier = needs_area && !(set & area_modes) ? SET_OF(FEATURE_AREA) : 0;
        assert_int_equal(play_cases(&options, set & BLITTER_FEATURES ? 150 : 10).features,
                         set | carrier);
    }
}

static void unsettled_rules_are_relied_on_only_on_request(void **state)
{
    (void)state;
    GeneratorOptions options = {
        .seed = 1, .features = BLITTER_FEATURES & ~SET_OF(FEATURE_LIVE), .in_step = true};
    assert_int_equal(play_cases(&options, DEFAULT_CASES).doubts,
                     BLITREF_DOUBTS_ACCESSES | BLITREF_DOUBTS_BZERO | BLITREF_DOUBT_DOFF);
    options.features = BLITTER_FEATURES;
    options.unsettled = true;
    assert_int_equal(play_cases(&options, DEFAULT_CASES).doubts,
                     SET_OF(BLITREF_BLITTER_DOUBTS) - 1);
}

static void many_blits_are_written_to_and_nearly_all_are_compared(void **state)
{
    (void)state;
    for (int unsettled = 0; unsettled <= 1; unsettled++) {
        const GeneratorOptions options = {
            .seed = 5, .features = BLITTER_FEATURES, .unsettled = unsettled, .in_step = true};
        const Seen seen = play_cases(&options, 3000);
        assert_percent(seen.live_cases, 3000, 25, 50);
        assert_percent(seen.tally.unchecked_blits, seen.tally.blits, 0, 1);
    }
}

static void a_core_with_its_own_timing_is_compared_too(void **state)
{
    (void)state;
    const GeneratorOptions options = {.seed = 6, .features = BLITTER_FEATURES};
    const Tally tally = play_cases(&options, 3000).tally;
    assert_percent(tally.unchecked_blits, tally.blits, 0, 1);
}

static void bzero_comes_out_both_ways_in_every_mode(void **state)
{
    (void)state;
    for (Feature mode = FEATURE_AREA; mode <= FEATURE_LINE; mode++) {
        const GeneratorOptions options = {.seed = 2, .features = SET_OF(mode), .unsettled = true};
        const Tally tally = play_cases(&options, 1000).tally;
        assert_percent(tally.zero_blits, tally.blits, 5, 60);
    }
}

static void frames_collide_and_do_not(void **state)
{
    (void)state;
    const GeneratorOptions options = {.seed = 3, .features = SET_OF(FEATURE_COLLISIONS)};
    const Tally tally = play_cases(&options, 200).tally;
    assert_percent(tally.colliding_frames, tally.frames, 35, 85);
}

/* Plays a case on the golden model, held to every rule. */
static void play_for(Env *env, Subscriber subscriber, const Case *test)
{
    const EnvSetup setup = {.policy = policy_make(&golden_device, NULL, LEVEL_CYCLES, true),
                            .subscribers = &subscriber,
                            .subscriber_count = 1};
    env_play(env, &setup, test, &(Outcome){0});
}

typedef struct {
    uint32_t hits_crc;
    bool unmodelled;
} Frames;

static void note_frame(void *context, const Event *event)
{
    Frames *frames = context;
    if (event->kind == EVENT_FRAME) {
        frames->hits_crc = words_crc(frames->hits_crc, &event->value, 1);
        frames->unmodelled |= event->chips->beam.notes.seen & SET_OF(BLITREF_NOTE_NOT_MODELLED);
    }
}

/* Gives the display's registers what a chip might wake up with, in modes that are modelled. */
static void add_junk(Case *test, uint32_t *noise)
{
    for (uint16_t reg = BLITREF_COPCON; reg < (uint16_t)REGISTER_SPACE; reg += 2) {
        if (register_name(reg) != NULL && !blitref_is_blitter_register(reg, true) &&
            reg != BLITREF_DMACON && reg != BLITREF_COPJMP1 && reg != BLITREF_COPJMP2) {
            case_write(test, reg, noise_word(noise, 1));
        }
    }
}

static void copy_with_junk_after_reset(Case *copy, const Case *test, uint32_t noise)
{
    case_copy(copy, test);
    copy->count = 0;
    add_junk(copy, &noise);
    for (size_t i = 0; i < test->count; i++) {
        case_add(copy, test->statements[i]);
        if (test->statements[i].kind == STATEMENT_RESET) {
            add_junk(copy, &noise);
        }
    }
}

typedef struct {
    uint32_t unmodelled, reliant_on_reset;
} SceneCounts;

static SceneCounts count_scenes(bool first_edition, uint32_t count)
{
    const GeneratorOptions options = {.seed = 1,
                                      .features = SET_OF(FEATURE_COLLISIONS),
                                      .aga = true,
                                      .first_edition = first_edition};
    SceneCounts counts = {0};
    Env *env = env_create(&golden_device, NULL);
    Case test = {0}, junked = {0};
    for (uint32_t index = 0; index < count; index++) {
        Frames clean = {0}, dirty = {0};
        generator_make_case(&test, &options, index);
        copy_with_junk_after_reset(&junked, &test, index + 1);
        play_for(env, (Subscriber){note_frame, &clean}, &test);
        play_for(env, (Subscriber){note_frame, &dirty}, &junked);
        counts.unmodelled += clean.unmodelled;
        counts.reliant_on_reset += clean.hits_crc != dirty.hits_crc;
    }
    case_free(&test);
    case_free(&junked);
    env_destroy(env);
    return counts;
}

static void scenes_rely_on_neither_reset_nor_unmodelled_modes(void **state)
{
    (void)state;
    const SceneCounts now = count_scenes(false, 800), first = count_scenes(true, 200);
    assert_int_equal(now.unmodelled, 0);
    assert_int_equal(now.reliant_on_reset, 0);
    assert_true(first.unmodelled > 0 && first.reliant_on_reset > 0);
}

static void a_default_run_has_every_edge_size_and_long_line(void **state)
{
    (void)state;
    static const char *const swept[] = {
        "edge_rows", "edge_words", "ecs_edge_rows", "ecs_edge_words", "long_line", "aga_blit", NULL,
    };
    GeneratorOptions options = everything;
    options.features = BLITTER_FEATURES;
    Coverage coverage = {0};
    CoverageProbe probe;
    Env *env = env_create(&golden_device, NULL);
    Case test = {0};
    for (uint64_t index = 0; index < DEFAULT_CASES; index++) {
        generator_make_case(&test, &options, index);
        play_for(env, coverage_subscriber(&probe, &coverage), &test);
    }
    FOR_EACH_GROUP(group, PLAN_VERSION)
    {
        if (g_strv_contains(swept, group->name) &&
            group_points_hit(group, &coverage) < group->points) {
            fail_msg("a hole in %s", group->name);
        }
    }
    case_free(&test);
    env_destroy(env);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_case_depends_on_seed_and_index_alone),
        cmocka_unit_test(the_first_edition_never_changes),
        cmocka_unit_test(every_case_can_be_saved_and_read_back),
        cmocka_unit_test(each_set_of_features_gets_those_and_no_others),
        cmocka_unit_test(unsettled_rules_are_relied_on_only_on_request),
        cmocka_unit_test(many_blits_are_written_to_and_nearly_all_are_compared),
        cmocka_unit_test(a_core_with_its_own_timing_is_compared_too),
        cmocka_unit_test(bzero_comes_out_both_ways_in_every_mode),
        cmocka_unit_test(frames_collide_and_do_not),
        cmocka_unit_test(scenes_rely_on_neither_reset_nor_unmodelled_modes),
        cmocka_unit_test(a_default_run_has_every_edge_size_and_long_line),
    };
    return cmocka_run_group_tests_name("generator", tests, NULL, NULL);
}
