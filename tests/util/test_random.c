/* The two generators, whose sequences saved scenarios and seeds depend on. */
#include "support/cmocka.h"
#include "util/noise.h"
#include "util/random.h"

static void noise_is_xorshift32(void **state)
{
    (void)state;
    uint32_t x = 1;
    assert_int_equal(noise_draw(&x), 0x0004);
    assert_int_equal(x, 0x00042021);
    assert_int_equal(noise_draw(&x), 0x0408);
    assert_int_equal(noise_word(&x, 2), 0x9dcc & 0x1255);
}

static void random_is_splitmix64(void **state)
{
    (void)state;
    Random random = {0};
    assert_int_equal(random_next(&random), UINT64_C(0xe220a8397b1dcdaf));
    assert_int_equal(random_next(&random), UINT64_C(0x6e789e6aa1b965f4));
}

static void choices_fill_their_range_evenly(void **state)
{
    (void)state;
    Random random = {1};
    unsigned counts[5] = {0};
    unsigned hits = 0;
    for (int i = 0; i < 5000; i++) {
        const int32_t place = random_between(&random, -2, 2) + 2;
        assert_true(place >= 0 && place <= 4);
        counts[place]++;
        hits += random_percent(&random, 10);
        assert_false(random_percent(&random, 0));
        assert_true(random_percent(&random, 100));
    }
    for (int i = 0; i < 5; i++) {
        assert_true(counts[i] >= 900 && counts[i] <= 1100);
    }
    assert_true(hits >= 430 && hits <= 570);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noise_is_xorshift32),
        cmocka_unit_test(random_is_splitmix64),
        cmocka_unit_test(choices_fill_their_range_evenly),
    };
    return cmocka_run_group_tests_name("random", tests, NULL, NULL);
}
