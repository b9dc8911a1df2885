/* The classes of small blits, between our blitter's circuit and a copy with a planted fault. */
#include "support/cmocka.h"

#include <string.h>

#include "prove/proof.h"

static void a_class_is_proved_unless_the_fault_can_show_in_it(void **state)
{
    (void)state;
    g_autoptr(GString) ours = g_string_new(NULL);
    g_autoptr(GString) miter = g_string_new(NULL);
    g_autoptr(GString) error = g_string_new(NULL);
    assert_true(formal_make_ours(CIRCUIT_BLITTER, ours, error));
    assert_true(formal_make_miter(CIRCUIT_BLITTER, miter, error));
    g_autoptr(Circuit) frame = circuit_parse(miter->str);
    g_autoptr(Circuit) ref = circuit_parse(ours->str);
    g_autoptr(Circuit) dut = circuit_parse(ours->str);

    /* $FFFF is stored as $FFFE. */
    Literal all_ones = 1, bit = 0;
    for (unsigned i = 1; circuit_find_bit(dut, "mem_wdata", i, &bit); i++) {
        all_ones = circuit_and(dut, all_ones, bit);
    }
    assert_true(circuit_find_bit(dut, "mem_wdata", 0, &bit));
    g_hash_table_insert(dut->ports, "mem_wdata[0]",
                        GUINT_TO_POINTER(circuit_and(dut, bit, all_ones ^ 1)));

    const Problem problem = {.kind = CIRCUIT_BLITTER,
                             .parts = {frame, {dut, 1}, {ref, 1}},
                             .settings = "",
                             .seconds = 600,
                             .jobs = 1};
    ProofResult results[BLIT_CLASSES];
    proof_run_classes(&problem, results, error);
    assert_string_equal(error->str, "");
    for (unsigned i = 0; i < BLIT_CLASSES; i++) {
        const bool stores = strchr(proof_class_name(i), 'D') != NULL;
        assert_int_equal(results[i].verdict, stores ? VERDICT_DIFFERS : VERDICT_PROVED);
        g_free(results[i].counterexample);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_class_is_proved_unless_the_fault_can_show_in_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
