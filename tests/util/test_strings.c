/* The ways in which a user's text is made safe. */
#include <string.h>

#include "support/cmocka.h"
#include "util/strings.h"

static void assert_becomes(void (*append)(GString *, const char *), const char *string,
                           const char *expected)
{
    g_autoptr(GString) text = g_string_new(NULL);
    append(text, string);
    assert_string_equal(text->str, expected);
}

static void keeps_control_characters_from_the_terminal(void **state)
{
    (void)state;
    const char *const utf8 = u8"\u00e9 \u20ac \U0001f47e";
    assert_becomes(append_printable, utf8, utf8);
    assert_becomes(append_printable, "\x1b[2J\n\x7f", "\\x1b[2J\\x0a\\x7f");
    assert_becomes(append_printable, "\xc2\x9b", "\\xc2\\x9b");          /* C1 control */
    assert_becomes(append_printable, "\xe0\x80\xaf", "\\xe0\\x80\\xaf"); /* overlong */
    assert_becomes(append_printable, "\xed\xa0\x80", "\\xed\\xa0\\x80"); /* surrogate */
    assert_becomes(append_printable, "\xe2\x82", "\\xe2\\x82");          /* cut short */
    assert_becomes(append_printable, "\xef\xbf\xbe", "\\xef\\xbf\\xbe"); /* not XML */
    assert_becomes(append_printable, "\xf4\x90\x80\x80", "\\xf4\\x90\\x80\\x80");
}

static void keeps_a_file_name_in_its_folder(void **state)
{
    (void)state;
    assert_becomes(append_file_name, "bob-1.png", "bob-1.png");
    assert_becomes(append_file_name, "../a/b", "_._a_b");
    assert_becomes(append_file_name, "-x y\n", "_x_y_");
    assert_becomes(append_file_name, "", "_");

    char long_name[1000] = {0};
    memset(long_name, 'a', sizeof long_name - 1);
    g_autoptr(GString) text = g_string_new(NULL);
    append_file_name(text, long_name);
    assert_int_equal(text->len, 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keeps_control_characters_from_the_terminal),
        cmocka_unit_test(keeps_a_file_name_in_its_folder),
    };
    return cmocka_run_group_tests_name("strings", tests, NULL, NULL);
}
