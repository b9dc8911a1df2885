/* Every conformance file means the same in each spelling. */
#include <ctype.h>
#include <glob.h>
#include <string.h>

#include "scenario/compare.h"
#include "scenario/reader.h"
#include "scenario/registers.h"
#include "support/cmocka.h"
#include "util/files.h"

typedef struct {
    const char *start;     /* of the file */
    const char *from, *to; /* a replacement throughout, if any */
    bool upper_case;
    const char *register_format; /* for a register's offset, in place of its name */
} Spelling;

/* Appends the first word or character of `rest`, respelled, and returns its length. */
static size_t respell_one(GString *text, const char *rest, const Spelling *spelling)
{
    static const char write[] = "\nwrite ";
    if (spelling->register_format != NULL && strncmp(rest, write, strlen(write)) == 0) {
        const char *name = rest + strlen(write);
        const size_t length = strcspn(name, " ");
        uint16_t reg;
        assert_true(register_find(name, length, &reg, &(bool){false}));
        g_string_append(text, write);
        g_string_append_printf(text, spelling->register_format, reg);
        return strlen(write) + length;
    }
    if (spelling->from != NULL && strncmp(rest, spelling->from, strlen(spelling->from)) == 0) {
        g_string_append(text, spelling->to);
        return strlen(spelling->from);
    }
    g_string_append_len(text, &(char){(char)(spelling->upper_case ? toupper(*rest) : *rest)}, 1);
    return 1;
}

static void assert_same_meaning(const char *path, const Spelling *spelling)
{
    g_autoptr(GString) original = g_string_new(NULL);
    g_autoptr(GString) respelled = g_string_new(NULL);
    g_autoptr(GString) error = g_string_new(NULL);
    assert_true(files_read(path, original, error));
    g_string_append(respelled, spelling->start != NULL ? spelling->start : "");
    for (const char *rest = original->str; *rest != '\0';) {
        rest += respell_one(respelled, rest, spelling);
    }
    assert_string_not_equal(original->str, respelled->str);

    CaseList list = {0};
    assert_true(reader_read_file(&list, path, error));
    const size_t count = list.count;
    if (!reader_read_text(&list, path, respelled->str, respelled->len, error)) {
        fail_msg("%s", error->str);
    }
    assert_int_equal(list.count, 2 * count);
    for (size_t i = 0; i < count; i++) {
        Case *clean = &list.cases[i];
        for (char *at = clean->name; spelling->upper_case && *at != '\0'; at++) {
            *at = (char)toupper(*at);
        }
        assert_true(compare_cases(clean, &list.cases[count + i]));
        assert_int_equal(clean->line, list.cases[count + i].line);
    }
    case_list_free(&list);
}

static void means_the_same(void **state)
{
    glob_t files;
    assert_int_equal(glob("tests/conformance/*.blit", 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        assert_same_meaning(files.gl_pathv[i], *state);
    }
    globfree(&files);
}

#define SPELLING(title, ...)                                                                       \
    {                                                                                              \
        .name = (title), .test_func = means_the_same, .initial_state = &(Spelling)                 \
        {                                                                                          \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }

int main(void)
{
    const struct CMUnitTest tests[] = {
        SPELLING("upper case", .upper_case = true),
        SPELLING("CRLF and a BOM", .start = "\xef\xbb\xbf", .from = "\n", .to = "\r\n"),
        SPELLING("CR", .from = "\n", .to = "\r"),
        SPELLING("tabs", .from = " ", .to = "\t"),
        SPELLING("no-break spaces", .from = " ", .to = "\xc2\xa0"),
        SPELLING("commas", .from = " ", .to = ","),
        SPELLING("commas and spaces", .from = " ", .to = ", "),
        SPELLING("0x", .from = "$", .to = "0x"),
        SPELLING("#", .from = "$", .to = "#$"),
        SPELLING("$dff0xx", .register_format = "$dff%03x"),
        SPELLING("$0xx", .register_format = "$%03x"),
        SPELLING("all at once", .from = "$", .to = "#0X", .upper_case = true,
                 .register_format = "0xDFF%03X"),
    };
    return cmocka_run_group_tests_name("spellings", tests, NULL, NULL);
}
