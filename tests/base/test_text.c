/* Growing texts, and the ways in which a user's text is made safe. */
#include <string.h>

#include "util/text.h"
#include "support/cmocka.h"

static void assert_becomes(void (*append)(Text *, const char *), const char *string,
                           const char *expected)
{
    Text text = {0};
    append(&text, string);
    assert_string_equal(text_string(&text), expected);
    text_free(&text);
}

static void grows_and_stays_terminated(void **state)
{
    (void)state;
    Text text = {0};
    assert_string_equal(text_string(&text), "");
    for (size_t i = 1; i <= 1000; i++) {
        text_printf(&text, "%03zu", i % 1000);
        text_append(&text, ",");
        assert_int_equal(text.len, 4 * i);
        assert_int_equal(strlen(text_string(&text)), 4 * i);
    }
    assert_string_equal(text_string(&text) + 3992, "999,000,");
    text_clear(&text);
    assert_string_equal(text_string(&text), "");
    text_append_bytes(&text, "abc", 2);
    assert_string_equal(text_string(&text), "ab");
    text_free(&text);
}

static void keeps_control_characters_from_the_terminal(void **state)
{
    (void)state;
    const char *const utf8 = u8"\u00e9 \u20ac \U0001f47e";
    assert_becomes(text_append_printable, utf8, utf8);
    assert_becomes(text_append_printable, "\x1b[2J\n\x7f", "\\x1b[2J\\x0a\\x7f");
    assert_becomes(text_append_printable, "\xc2\x9b", "\\xc2\\x9b");          /* C1 control */
    assert_becomes(text_append_printable, "\xe0\x80\xaf", "\\xe0\\x80\\xaf"); /* overlong */
    assert_becomes(text_append_printable, "\xed\xa0\x80", "\\xed\\xa0\\x80"); /* surrogate */
    assert_becomes(text_append_printable, "\xe2\x82", "\\xe2\\x82");          /* cut short */
    assert_becomes(text_append_printable, "\xf4\x90\x80\x80", "\\xf4\\x90\\x80\\x80");
}

static void escapes_markup(void **state)
{
    (void)state;
    assert_becomes(text_append_xml, "<a b=\"'\">&\n", "&#60;a b=&#34;&#39;&#34;&#62;&#38;&#10;");
    assert_becomes(text_append_xml, "\x01\xef\xbf\xbe", "\\x01\\xef\\xbf\\xbe");
}

static void quotes_for_the_shell(void **state)
{
    (void)state;
    assert_becomes(text_append_shell_word, "out/a-1.blit", "out/a-1.blit");
    assert_becomes(text_append_shell_word, "", "''");
    assert_becomes(text_append_shell_word, "$(a) b", "'$(a) b'");
    assert_becomes(text_append_shell_word, "it's", "'it'\\''s'");
}

static void keeps_a_file_name_in_its_folder(void **state)
{
    (void)state;
    assert_becomes(text_append_file_name, "bob-1.png", "bob-1.png");
    assert_becomes(text_append_file_name, "../a/b", "_._a_b");
    assert_becomes(text_append_file_name, "-x y\n", "_x_y_");
    assert_becomes(text_append_file_name, "", "_");

    char long_name[1000] = {0};
    memset(long_name, 'a', sizeof long_name - 1);
    Text text = {0};
    text_append_file_name(&text, long_name);
    assert_in_range(text.len, 50, 200);
    text_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(grows_and_stays_terminated),
        cmocka_unit_test(keeps_control_characters_from_the_terminal),
        cmocka_unit_test(escapes_markup),
        cmocka_unit_test(quotes_for_the_shell),
        cmocka_unit_test(keeps_a_file_name_in_its_folder),
    };
    return cmocka_run_group_tests_name("text", tests, NULL, NULL);
}
