#include "support/manual.h"

#include <string.h>

#include "support/cmocka.h"
#include "support/command.h"

const char *manual_next_block(const char *page, const char *language, Text *block)
{
    text_clear(block);
    text_printf(block, "```%s\n", language);
    const char *start = strstr(page, text_string(block));
    if (start == NULL) {
        return NULL;
    }
    start += block->len;
    const char *end = strstr(start, "```");
    assert_non_null(end);
    text_clear(block);
    text_append_bytes(block, start, (size_t)(end - start));
    return end;
}

void manual_assert_shown(const char *page, const char *printed)
{
    Text block = {0};
    assert_non_null(manual_next_block(page, "text", &block));
    for (char *line = strtok(block.str, "\n"); line != NULL; line = strtok(NULL, "\n")) {
        command_assert_contains(printed, line);
    }
    text_free(&block);
}
