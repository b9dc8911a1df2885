#include "support/manual.h"

#include <string.h>

#include "support/cmocka.h"
#include "support/command.h"

const char *manual_next_block(const char *page, const char *language, GString *block)
{
    g_string_printf(block, "```%s\n", language);
    const char *start = strstr(page, block->str);
    if (start == NULL) {
        return NULL;
    }
    start += block->len;
    const char *end = strstr(start, "```");
    assert_non_null(end);
    g_string_append_len(g_string_truncate(block, 0), start, end - start);
    return end;
}

void manual_assert_shown(const char *page, const char *printed)
{
    g_autoptr(GString) block = g_string_new(NULL);
    assert_non_null(manual_next_block(page, "text", block));
    for (char *line = strtok(block->str, "\n"); line != NULL; line = strtok(NULL, "\n")) {
        command_assert_contains(printed, line);
    }
}
