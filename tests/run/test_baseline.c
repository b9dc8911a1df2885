/* How a baseline sorts cases into mended, changed and worse. */
#include <stdlib.h>

#include "run/baseline.h"
#include "support/cmocka.h"
#include "support/command.h"

enum {
    BLITS = 20,
};

static const Policy policy = {.level = LEVEL_CYCLES, .units = UNIT_BLITTER};
static GString *error;
static Verdict verdict;
static bool offsets_have_moved;

/* What a core does otherwise than the model, in one blit or in all. */
typedef struct {
    Aspect aspect;
    uint64_t digest; /* 0 ends a list */
    int blit;        /* or -1 */
    bool waived;
} Deviation;

static Change play(const Baseline *baseline, const Deviation *deviations)
{
    Outcome outcome = {0};
    Result result = {.policy = &policy, .outcome = &outcome};
    BaselineCheck check = {.baseline = baseline,
                           .verdict = &verdict,
                           .name = "a; case",
                           .offsets_have_moved = offsets_have_moved};
    verdict_clear(&verdict);
    verdict.hash = 0xabc;
    for (int blit = 0; blit < BLITS; blit++) {
        result_open(&result, (uint32_t)blit);
        outcome.playing.step = (uint32_t)blit;
        for (const Deviation *each = deviations; each->digest != 0; each++) {
            if (each->blit == blit || each->blit < 0) {
                const Symptom symptom = {.kind = each->aspect == ASPECT_FINISH ? FAILURE_HANG
                                                                               : FAILURE_DATA};
                const Failure failure = result_failure(&result, each->aspect, symptom, "");
                result.off |= each->waived ? SET_OF(each->aspect) : 0;
                result.digests[each->aspect] += each->digest;
                result_report(&result, each->aspect, &failure);
            }
        }
        verdict_add_result(&verdict, &result);
        baseline_take_result(&check, &result);
    }
    verdict_finish(&verdict, &outcome);
    baseline_end_case(&check, policy.level);
    return verdict.change;
}

static Baseline *read_text(const char *text)
{
    g_autofree char *path = g_strconcat(getenv("SCRATCH"), "/base", NULL);
    command_write_file("base", text);
    return baseline_read(path, g_string_truncate(error, 0));
}

#define LIST(...) ((const Deviation[]){__VA_ARGS__, {0}})

static const Deviation late = {ASPECT_BBUSY, 1, -1, false};
static const Deviation word = {ASPECT_WORDS, 2, 5, false};
static const Deviation unsettled = {ASPECT_MEMORY, 3, 9, true};

static void any_change_behind_a_deviation_is_seen(void **state)
{
    (void)state;
    g_autoptr(GString) text = g_string_new(NULL);
    play(NULL, LIST(late, word, unsettled));
    for (int shard = 0; shard < 2; shard++) {
        baseline_append_heading(text, false);
        g_string_append(text, verdict.record->str);
    }
    g_string_replace(text, "\n", "\r\n", 0);
    Baseline *baseline = read_text(text->str);
    assert_string_equal(error->str, "");
    assert_int_equal(play(baseline, LIST(late, word, unsettled)), CHANGE_NONE);
    assert_int_equal(play(baseline, LIST(word, unsettled)), CHANGE_MENDED);
    assert_int_equal(play(baseline, LIST(late, word)), CHANGE_MENDED);

    const Deviation no_irq = {ASPECT_IRQ, 4, 17, false};
    assert_int_equal(play(baseline, LIST(late, word, unsettled, no_irq)), CHANGE_WORSE);
    assert_int_equal(verdict.first_change.number, 17);
    assert_int_equal(play(baseline, LIST(late, word, word, unsettled)), CHANGE_OTHER);
    assert_int_equal(play(baseline, LIST(late, word, unsettled, unsettled)), CHANGE_OTHER);
    assert_int_equal(play(baseline, LIST(late, word, unsettled, {ASPECT_IRQ, 4, 3, true})),
                     CHANGE_OTHER);

    const Deviation hang = {ASPECT_FINISH, 5, 17, false};
    assert_int_equal(play(baseline, LIST(late, word, unsettled, hang)), CHANGE_WORSE);

    /* What follows a mend may be its effect. */
    assert_int_equal(play(baseline, LIST(late, unsettled, no_irq)), CHANGE_OTHER);
    assert_int_equal(play(baseline, LIST(late, unsettled, hang)), CHANGE_OTHER);
    offsets_have_moved = true;
    assert_int_equal(play(baseline, LIST(late, word, unsettled, no_irq)), CHANGE_OTHER);
    offsets_have_moved = false;
    baseline_free(baseline);
}

static void version_1_accepts_what_it_accepted(void **state)
{
    (void)state;
    Baseline *baseline = read_text("; blitsim baseline\n0000000000000abc pass 5 5@70 a\n");
    assert_false(baseline_has_digests(baseline));
    assert_int_equal(play(baseline, LIST(word, {ASPECT_IRQ, 4, 17, false})), CHANGE_NONE);
    assert_int_equal(play(baseline, LIST({ASPECT_IRQ, 4, 17, false})), CHANGE_MENDED);
    assert_int_equal(play(baseline, LIST({ASPECT_WORDS, 2, 2, false})), CHANGE_WORSE);
    assert_int_equal(play(baseline, LIST({ASPECT_MEMORY, 2, 8, false})), CHANGE_WORSE);
    baseline_free(baseline);
}

static void a_mistake_is_named_with_its_line(void **state)
{
    (void)state;
    static const char *const files[] = {
        "; ours\nfeature line\n",
        "\n0123456789abcdef pass 4 4 x\n",
        "\nversion 3\n",
        "version 2\n0123456789abcdef 1Babc\n",
        "version 2\n0123456789abcdef pass 4 4@5 x\n",
        "0123456789abcdef pass 4 4@5 x\nversion 2\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        assert_null(read_text(files[i]));
        command_assert_contains(error->str, "base:2:");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_change_behind_a_deviation_is_seen),
        cmocka_unit_test(version_1_accepts_what_it_accepted),
        cmocka_unit_test(a_mistake_is_named_with_its_line),
    };
    error = g_string_new(NULL);
    verdict_create(&verdict);
    return cmocka_run_group_tests(tests, command_make_scratch, command_remove_scratch);
}
