/* Writes during a blit: the accesses that follow, and the doubts and effects that they raise. */
#include <glib.h>
#include <string.h>

#include "model/rig.h"

#define DOUBT(name)  BLITREF_DOUBT_##name
#define EFFECT(name) BLITREF_EFFECT_##name
#define WRITE(reg, value)                                                                          \
    {                                                                                              \
        BLITREF_##reg, value                                                                       \
    }

enum {
    RAM_BYTES = 256,
    DESTINATION = 0x80,
    LIVE = BLITREF_EFFECT_LIVE,
};

typedef struct {
    uint16_t reg, value;
} Write;

/* The trace is that of `expect trace`, and also the stimulus: `.` is a taken cycle, each `w` makes
 * the next write, and the other cycles are free. */
typedef struct {
    const char *name;
    uint16_t bltcon0, bltcon1, bltsize;
    const char *trace;
    Write writes[6];
    uint32_t doubts, effects;
    uint32_t last_store; /* its address, or 0 if that is not the point */
} Example;

/* clang-format off */
static const Example OWED_D[] = {
    {"a mask leaves it alone", 0x01ff, 0, 0x41, "-----w..D", {WRITE(BLTAFWM, 0)},
     0, LIVE, DESTINATION},
    {"a write before the last slot leaves it alone", 0x01ff, 0, 0x42, "------wD-D",
     {WRITE(BLTAFWM, 0)}, 0, LIVE, DESTINATION + 2},
    {"it goes to a new pointer", 0x01ff, 0, 0x41, "-----w.D", {WRITE(BLTDPTL, 0x20)},
     0, LIVE | EFFECT(LAST_D_MOVED), 0x20},
    {"a pointer just before it is lost", 0x01ff, 0, 0x41, "-----wD", {WRITE(BLTDPTL, 0x20)},
     DOUBT(LOST_POINTER), LIVE | EFFECT(WRITE_LOST), DESTINATION},
    {"a half that changes nothing is no loss", 0x01ff, 0, 0x41, "-----wD", {WRITE(BLTDPTH, 0)},
     0, LIVE, DESTINATION},
    {"clearing USED drops it", 0x01ff, 0, 0x41, "-----w", {WRITE(BLTCON0, 0)},
     0, LIVE | EFFECT(LAST_D_DROPPED), 0},
    {"setting LINE drops it", 0x01ff, 0, 0x41, "-----w", {WRITE(BLTCON1, 1)},
     DOUBT(LINE_DROPS_D), LIVE | EFFECT(LAST_D_DROPPED), 0},
    {"it outlives the size", 0x01ff, 0, 0x41, "-----wD-----D", {WRITE(BLTSIZE, 0x41)},
     0, LIVE | EFFECT(LAST_D_AFTER_SIZE), DESTINATION + 2},
    {"it is stored in start-up", 0x01ff, 0, 0x41, "-----w.D----D", {WRITE(BLTSIZE, 0x41)},
     DOUBT(D_IN_START_UP), LIVE | EFFECT(LAST_D_AFTER_SIZE), DESTINATION + 2},
    {"it moves in the old direction", 0x01ff, 0, 0x41, "-----wD-w------D",
     {WRITE(BLTCON1, 2), WRITE(BLTSIZE, 0x41)},
     0, LIVE | EFFECT(OLD_DIRECTION), DESTINATION + 2},
    {"it adds the old modulo", 0x01ff, 0, 0x41, "-----wD-w------D",
     {WRITE(BLTDMOD, 8), WRITE(BLTSIZE, 0x41)},
     DOUBT(OLD_MODULO), LIVE | EFFECT(OLD_MODULO), DESTINATION + 2},
    {"a new pointer ends the doubt about the modulo", 0x01ff, 0, 0x41, "-----wD-w-w-w------D",
     {WRITE(BLTDMOD, 8), WRITE(BLTDPTH, 0), WRITE(BLTDPTL, 0x20), WRITE(BLTSIZE, 0x41)},
     0, LIVE | EFFECT(OLD_MODULO), 0x20},
    {"a cycle later it adds the new modulo", 0x01ff, 0, 0x41, "-----w.D-w------D",
     {WRITE(BLTDMOD, 8), WRITE(BLTSIZE, 0x41)}, 0, LIVE, DESTINATION + 10},
};

static const Example TOKENS[] = {
    {"stage 2 appears", 0x09ff, 0, 0x46, "---wABACBACBABD-D", {WRITE(BLTCON0, 0x0dff)},
     DOUBT(TOKENS), LIVE | EFFECT(TOKEN_DOUBLED), 0},
    {"stage 2 goes", 0x0dff, 0, 0x43, "---Aw", {WRITE(BLTCON0, 0x09ff)},
     DOUBT(TOKENS), LIVE | EFFECT(TOKEN_LOST) | EFFECT(STUCK), 0},
    {"fill goes under D alone, at stage 3", 0x01ff, 0x08, 0x43, "----w", {WRITE(BLTCON1, 0)},
     0, LIVE | EFFECT(TOKEN_LOST) | EFFECT(STUCK), 0},
    {"fill goes under D alone, at stage 4", 0x01ff, 0x10, 0x43, "-------Dw", {WRITE(BLTCON1, 0)},
     0, LIVE | EFFECT(TOKEN_LOST) | EFFECT(STUCK), 0},
    {"fill goes under D alone, at stage 1", 0x01ff, 0x08, 0x42, "------w-D-D", {WRITE(BLTCON1, 0)},
     0, LIVE, 0},
    {"fill goes under A and D", 0x09ff, 0x08, 0x43, "---Aw", {WRITE(BLTCON1, 0)},
     DOUBT(TOKENS), LIVE | EFFECT(TOKEN_LOST) | EFFECT(STUCK), 0},
    {"C goes and leaves D alone", 0x03ff, 0, 0x43, "----w", {WRITE(BLTCON0, 0x01ff)},
     DOUBT(TOKENS), LIVE | EFFECT(TOKEN_LOST) | EFFECT(STUCK), 0},
    {"D goes from a fill", 0x01ff, 0x08, 0x43, "----w", {WRITE(BLTCON0, 0x00ff)},
     DOUBT(TOKENS), LIVE | EFFECT(TOKEN_LOST) | EFFECT(STUCK), 0},
    {"fill appears under D alone", 0x0100, 0, 0x41, "----w--D", {WRITE(BLTCON1, 0x08)},
     DOUBT(TOKENS), LIVE | EFFECT(TOKEN_DOUBLED), 0},
    {"stage 2 appears behind the token", 0x08ff, 0, 0x42, "---Aw-AB", {WRITE(BLTCON0, 0x0cff)},
     0, LIVE, 0},
    {"a change is undone before the next slot", 0x0cff, 0, 0x41, "---Aw.wB",
     {WRITE(BLTCON0, 0x08ff), WRITE(BLTCON0, 0x0cff)}, 0, LIVE, 0},
    {"USED goes in the middle", 0x09ff, 0, 0x42, "---A-Aw", {WRITE(BLTCON0, 0x08ff)},
     0, LIVE | EFFECT(D_DROPPED), 0},
    {"the size keeps the token", 0x0fff, 0, 0x44, "---ABwC--ABCDABCDABCDABCD-D",
     {WRITE(BLTSIZE, 0x44)},
     DOUBT(RESTART), LIVE | EFFECT(RESTARTED), 0},
    {"the size comes just before the last slot", 0x08f0, 0, 0x41, "---Aw---A",
     {WRITE(BLTSIZE, 0x41)}, 0, LIVE, 0},
    {"and zeroes what A shifts in", 0x48f0, 0, 0x41, "---Aw---A",
     {WRITE(BLTSIZE, 0x41)}, DOUBT(RESTART), LIVE, 0},
};

static const Example OTHER_WRITES[] = {
    {"a modulo 2 cycles after the size", 0x0800, 0, 0x41, "-w--A", {WRITE(BLTAMOD, 2)},
     DOUBT(EARLY_MODULO), 0, 0},
    {"a modulo 3 cycles after the size", 0x0800, 0, 0x41, "-.w--A", {WRITE(BLTAMOD, 2)}, 0, 0, 0},
    {"BLTSIZV", 0x0800, 0, 0x41, "---Aw", {WRITE(BLTSIZV, 2)}, DOUBT(LIVE_BLTSIZV), LIVE, 0},
    {"the minterm while the carry is FCI", 0x0800, 0x08, 0x42, "---A-wA", {WRITE(BLTCON0L, 0)},
     0, LIVE, 0},
    {"FCI in a filled row", 0x0800, 0x08, 0x42, "---A-wA", {WRITE(BLTCON1, 0x0c)},
     DOUBT(FILL_CARRY), LIVE, 0},
    {"FCI between filled rows", 0x0800, 0x08, 0x81, "---A-wA", {WRITE(BLTCON1, 0x0c)}, 0, LIVE, 0},
};

static const Example LINES[] = {
    {"a write during one", 0x0aff, 1, 0x42, "----Cw-D", {WRITE(BLTAFWM, 0)},
     DOUBT(LIVE_LINE), LIVE, 0},
    {"a write after one", 0x0bff, 1, 0x42, "----C-Dw", {WRITE(BLTAFWM, 0)}, 0, LIVE, 0},
    {"LINE cleared at once owes no D", 0x0bff, 1, 0x42, "----C-Dw", {WRITE(BLTCON1, 0)},
     DOUBT(LIVE_LINE), LIVE, 0},
    {"LINE set under a blit", 0x08ff, 0, 0x41, "---Aw", {WRITE(BLTCON1, 1)},
     DOUBT(LIVE_LINE) | DOUBT(LINE_BZERO), LIVE, 0},
    {"bit 5", 0x0aff, 0x21, 0x42, "----C-D", {{0}}, DOUBT(LINE_BIT_5), 0, 0},
    {"no result but 0", 0x0af0, 1, 0x42, "----C-D", {{0}}, DOUBT(LINE_BZERO), 0, 0},
    {"USEB", 0x0eff, 1, 0x42, "----BC-BD", {{0}}, DOUBT(LINE_SECOND_B), 0, 0},
    {"USEB with SING", 0x0eff, 3, 0x42, "..w---BC-BD", {WRITE(BLTBMOD, 2)},
     DOUBT(LINE_SECOND_B) | DOUBT(LINE_SING_B), 0, 0},
    {"the B that USEB leaves", 0x0eff, 1, 0x42, "----BC-BD--w-w-w",
     {WRITE(BLTCON1, 0), WRITE(BLTCON0, 0x00cc), WRITE(BLTSIZE, 0x41)},
     DOUBT(LINE_SECOND_B) | DOUBT(HELD_B), 0, 0},
    {"BLTSIZH begins a row", 0x0aff, 0x53, 0x42, "----C-D--w----C-D", {WRITE(BLTSIZH, 2)},
     DOUBT(LINE_ROW), 0, 0},
    {"no USEC", 0x08ff, 1, 0x42, "", {{0}}, 0, 0, 0},
    {"the pointer that no USEC leaves", 0x08ff, 1, 0x42, "---------w-w-w------D",
     {WRITE(BLTCON1, 0), WRITE(BLTCON0, 0x01ff), WRITE(BLTSIZE, 0x41)},
     DOUBT(LINE_WITHOUT_C), 0, 0},
    {"a line from where no USEC left off", 0x08ff, 1, 0x42, "---------w-w----C-D",
     {WRITE(BLTCON0, 0x0aff), WRITE(BLTSIZE, 0x42)}, DOUBT(LINE_WITHOUT_C), 0, 0},
    {"the ASH that no USEC leaves", 0x000f, 1, 0x42, "---------w-w",
     {WRITE(BLTCON1, 0), WRITE(BLTSIZE, 0x41)}, DOUBT(LINE_WITHOUT_C), 0, 0},
};
/* clang-format on */

static void start_example(Rig *rig, const Example *example)
{
    rig_start(rig, true, RAM_BYTES);
    rig_write(rig, BLITREF_BLTCON0, example->bltcon0);
    rig_write(rig, BLITREF_BLTCON1, example->bltcon1);
    rig_write_pointer(rig, BLITREF_D, DESTINATION);
    rig_write(rig, BLITREF_BLTSIZE, example->bltsize);
}

/* Goes on past the trace until nothing more can happen. Returns the address of the last store. */
static uint32_t play(Rig *rig, const Example *example, GString *trace)
{
    const Write *write = example->writes;
    const char *next = example->trace;
    uint32_t last_store = 0;
    while (*next || rig->blitter.stage != BLITREF_STAGE_IDLE) {
        const char *const kind = *next ? next++ : "-";
        const bool free = *kind != 'w' && *kind != '.';
        const BlitrefCycle cycle = rig_tick(rig, free);
        g_string_append_c(trace, free ? cycle_letter(cycle) : *kind);
        last_store = cycle_letter(cycle) == 'D' ? cycle.address : last_store;
        if (*kind == 'w') {
            blitref_blitter_write(&rig->blitter, write->reg, write->value);
            write++;
        }
    }
    while (g_str_has_suffix(trace->str, "-")) {
        g_string_truncate(trace, trace->len - 1);
    }
    return last_store;
}

static void check_examples(const Example *examples, size_t count)
{
    Rig rig = {0};
    const BlitrefBlitter *blitter = &rig.blitter;
    size_t wrong = 0;
    for (const Example *example = examples; example < examples + count; example++) {
        g_autoptr(GString) trace = g_string_new(NULL);
        start_example(&rig, example);
        const uint32_t last_store = play(&rig, example, trace);
        if (strcmp(trace->str, example->trace) != 0 || blitter->doubts != example->doubts ||
            blitter->effects != example->effects ||
            (example->last_store != 0 && last_store != example->last_store) ||
            blitref_blitter_stuck(blitter) != ((example->effects & EFFECT(STUCK)) != 0)) {
            print_error("%s: trace %s, doubts $%x, effects $%x, last store at $%x\n", example->name,
                        trace->str, blitter->doubts, blitter->effects, last_store);
            wrong++;
        }
    }
    rig_free(&rig);
    assert_int_equal(wrong, 0);
}

static void the_last_d_meets_the_next_blits_registers(void **state)
{
    (void)state;
    check_examples(OWED_D, G_N_ELEMENTS(OWED_D));
}

static void tokens_are_lost_and_doubled(void **state)
{
    (void)state;
    check_examples(TOKENS, G_N_ELEMENTS(TOKENS));
}

static void other_writes_raise_doubts_only_at_some_moments(void **state)
{
    (void)state;
    check_examples(OTHER_WRITES, G_N_ELEMENTS(OTHER_WRITES));
}

static void odd_lines_raise_doubts(void **state)
{
    (void)state;
    check_examples(LINES, G_N_ELEMENTS(LINES));
}

static void both_halves_of_a_pointer_hold_if_no_tick_parts_them(void **state)
{
    (void)state;
    Rig rig = {0};
    start_example(&rig, &(Example){.bltcon0 = 0x01ff, .bltsize = 0x41});
    for (int cycle = 1; cycle <= 6; cycle++) {
        rig_tick(&rig, true);
    }
    blitref_blitter_write(&rig.blitter, BLITREF_BLTDPTH, 1);
    blitref_blitter_write(&rig.blitter, BLITREF_BLTDPTL, 0x20);
    assert_int_equal(rig.blitter.regs.pointer[BLITREF_D], 0x10020);
    assert_int_equal(rig_tick(&rig, true).address, 0x20);
    assert_int_equal(rig.blitter.regs.pointer[BLITREF_D], 0x10022);
    rig_free(&rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_last_d_meets_the_next_blits_registers),
        cmocka_unit_test(tokens_are_lost_and_doubled),
        cmocka_unit_test(other_writes_raise_doubts_only_at_some_moments),
        cmocka_unit_test(odd_lines_raise_doubts),
        cmocka_unit_test(both_halves_of_a_pointer_hold_if_no_tick_parts_them),
    };
    return cmocka_run_group_tests_name("model live writes", tests, NULL, NULL);
}
