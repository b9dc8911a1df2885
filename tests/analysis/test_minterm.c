/* Minterm formulas, against their truth tables and a search of all short formulas. */
#include <string.h>

#include "analysis/commentary.h"
#include "support/cmocka.h"

static unsigned evaluate(const char *formula)
{
    unsigned sum = 0;
    unsigned product = UINT8_MAX;
    for (const char *at = formula; *at != '\0'; at++) {
        if (*at == '+') {
            sum |= product;
            product = UINT8_MAX;
        } else if (*at >= 'A' && *at <= 'C') {
            const unsigned input = (const unsigned[]){0xf0, 0xcc, 0xaa}[*at - 'A'];
            product &= at > formula && at[-1] == '~' ? ~input : input;
        } else if (*at == '0') {
            product = 0;
        }
    }
    return sum | product;
}

/* A hundred for each term, and one for each letter. */
static unsigned cost_of(const char *formula)
{
    unsigned cost = 100;
    for (; *formula != '\0'; formula++) {
        cost += *formula == '+' ? 100 : strchr("ABC", *formula) != NULL;
    }
    return cost;
}

static void gives_the_familiar_formulas(void **state)
{
    (void)state;
    static const char *const formulas[UINT8_MAX + 1] = {
        [0x00] = "0",  [0xff] = "1",        [0xf0] = "A",         [0x0f] = "~A",
        [0xa0] = "AC", [0xca] = "AB + ~AC", [0x5a] = "A~C + ~AC", [0xe8] = "AB + AC + BC",
    };
    for (unsigned minterm = 0; minterm <= UINT8_MAX; minterm++) {
        g_autoptr(GString) text = g_string_new(NULL);
        append_minterm(text, (uint8_t)minterm);
        assert_int_equal(evaluate(text->str), minterm);
        if (formulas[minterm] != NULL) {
            assert_string_equal(text->str, formulas[minterm]);
        }
    }
}

static void no_formula_is_shorter(void **state)
{
    (void)state;
    static const char *const factors[3][3] = {{"", "A", "~A"}, {"", "B", "~B"}, {"", "C", "~C"}};
    unsigned least[UINT8_MAX + 1] = {0};
    g_autoptr(GString) text = g_string_new(NULL);
    /* A further term only adds bits, so each minterm's cost is final by the time it is reached. */
    for (unsigned minterm = 0; minterm < UINT8_MAX; minterm++) {
        for (unsigned term = 1; term < 27; term++) {
            g_string_truncate(text, 0);
            g_string_append_printf(text, "%s%s%s", factors[0][term / 9], factors[1][term / 3 % 3],
                                   factors[2][term % 3]);
            const unsigned sum = minterm | evaluate(text->str);
            const unsigned cost = least[minterm] + cost_of(text->str);
            least[sum] =
                sum != minterm && (least[sum] == 0 || cost < least[sum]) ? cost : least[sum];
        }
        g_string_truncate(text, 0);
        append_minterm(text, (uint8_t)minterm);
        assert_true(minterm == 0 || cost_of(text->str) == least[minterm]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gives_the_familiar_formulas),
        cmocka_unit_test(no_formula_is_shorter),
    };
    return cmocka_run_group_tests_name("minterm", tests, NULL, NULL);
}
