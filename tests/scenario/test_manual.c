/* docs/scenario.md tells the truth: its examples pass, and print what it shows. */
#include <string.h>

#include "base/files.h"
#include "support/cmocka.h"
#include "support/command.h"

/* Copies the next block fenced as `language` into `block`, and returns what follows it, or NULL. */
static const char *next_block(const char *page, const char *language, Text *block)
{
    text_clear(block);
    text_printf(block, "```%s\n", language);
    const char *start = strstr(page, text_string(block));
    if (start == NULL) {
        return NULL;
    }
    start += block->length;
    const char *end = strstr(start, "```");
    assert_non_null(end);
    text_clear(block);
    text_append_bytes(block, start, (size_t)(end - start));
    return end;
}

static void examples_pass_and_print_what_is_shown(void **state)
{
    (void)state;
    Text page = {0};
    Text block = {0};
    Text printed = {0};
    assert_true(files_read("docs/scenario.md", &page, &block));

    for (const char *rest = page.bytes; (rest = next_block(rest, "blit", &block)) != NULL;) {
        command_write_file("example.blit", text_string(&block));
        const CommandResult result = command_blitsim("run -v \"$SCRATCH/example.blit\"");
        command_assert_status(result, 0);
        text_append(&printed, result.out);
    }
    assert_true(command_file_exists("out/two-planes.png"));

    assert_non_null(next_block(page.bytes, "text", &block));
    for (char *line = strtok(block.bytes, "\n"); line != NULL; line = strtok(NULL, "\n")) {
        command_assert_contains(text_string(&printed), line);
    }
    text_free(&page);
    text_free(&block);
    text_free(&printed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(examples_pass_and_print_what_is_shown)};
    return cmocka_run_group_tests_name("scenario manual", tests, command_make_scratch,
                                       command_remove_scratch);
}
