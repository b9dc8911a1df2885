#include "analysis/layout.h"

#include <string.h>

#include "util/memory.h"
#include "analysis/filters.h"
#include "analysis/source.h"

/* GTKWave's trace flags. A line "@FLAGS" sets them for the traces that follow. */
enum {
    TRACE_HEX = 0x2,
    TRACE_DECIMAL = 0x4,
    TRACE_BINARY = 0x8,
    TRACE_RIGHT_JUSTIFIED = 0x20,
    TRACE_BLANK = 0x200,
    TRACE_TRANSLATED = 0x2000,
    TRACE_GROUP_BEGIN = 0x800000,
    TRACE_GROUP_END = 0x1000000,
};

typedef struct {
    const char *name;
    int value;
} Keyword;

static const Keyword RADIXES[] = {
    {"hex", TRACE_HEX},
    {"decimal", TRACE_DECIMAL},
    {"binary", TRACE_BINARY},
};

static const Keyword COLOURS[] = {{"red", 1}, {"yellow", 3}};

typedef struct {
    int radix;
    int colour;         /* 0 is GTKWave's own */
    const char *filter; /* or NULL */
} Style;

static const char BLITTER_SCOPE[] = "chipset.blitter.";
static const char COMPARE_SCOPE[] = "chipset.collision.compare.";

static bool starts_with(const char *string, const char *start)
{
    return strncmp(string, start, strlen(start)) == 0;
}

static bool find_keyword(const Keyword *keywords, size_t count, const char *name, int *value)
{
    for (size_t i = 0; i < count; i++) {
        if (strcmp(keywords[i].name, name) == 0) {
            *value = keywords[i].value;
            return true;
        }
    }
    return false;
}

static void end_group(Layout *layout)
{
    if (layout->group.len > 0) {
        const char *heading = text_string(&layout->heading);
        text_printf(&layout->traces, "@%x\n-%s\n%s@%x\n-%s\n", TRACE_GROUP_BEGIN | TRACE_BLANK,
                    heading, text_string(&layout->group), TRACE_GROUP_END | TRACE_BLANK, heading);
    }
    text_clear(&layout->group);
    text_clear(&layout->heading);
}

static void begin_group(Layout *layout, const char *heading, size_t length)
{
    end_group(layout);
    text_append_bytes(&layout->heading, heading, length);
}

static void add_trace(Layout *layout, const DumpSignal *signal, Style style)
{
    const int flags = TRACE_RIGHT_JUSTIFIED | (signal->width == 1 ? TRACE_BINARY : style.radix) |
                      (style.filter != NULL ? TRACE_TRANSLATED : 0);
    text_printf(&layout->group, "@%x\n[color] %d\n", flags, style.colour);
    if (style.filter != NULL) {
        text_printf(&layout->group, "^1 %s/%s.txt\n", layout->filter_folder, style.filter);
    }
    text_printf(&layout->group, DUMP_ROOT "%s%s\n", signal->path, signal->range);
}

static bool is_users(const Layout *layout, const char *path)
{
    return (layout->users_blitter && starts_with(path, BLITTER_SCOPE)) ||
           (layout->users_collision && starts_with(path, COMPARE_SCOPE));
}

/* One group for each instance in `scope`, if that is a user's unit. */
static void add_users_signals(Layout *layout, const char *scope)
{
    size_t shown = 0;
    for (size_t i = 0; i < layout->dump->count && shown < LAYOUT_MAX_USERS_SIGNALS; i++) {
        const DumpSignal *signal = &layout->dump->signals[i];
        if (!starts_with(signal->path, scope) || !is_users(layout, signal->path)) {
            continue;
        }
        const size_t length = (size_t)(strrchr(signal->path, '.') - signal->path);
        if (length != layout->heading.len ||
            !starts_with(signal->path, text_string(&layout->heading))) {
            begin_group(layout, signal->path, length);
        }
        add_trace(layout, signal, (Style){.radix = TRACE_HEX});
        shown++;
    }
    end_group(layout);
}

static char *next_word(char **rest)
{
    return strtok_r(NULL, " \t", rest);
}

static bool add_signal(Layout *layout, const char *path, char **rest)
{
    Style style = {.radix = TRACE_HEX};
    for (const char *word; (word = next_word(rest)) != NULL;) {
        if (filters_include(word)) {
            style.filter = word;
        } else if (!find_keyword(RADIXES, COUNT_OF(RADIXES), word, &style.radix) &&
                   !find_keyword(COLOURS, COUNT_OF(COLOURS), word, &style.colour)) {
            return false;
        }
    }
    const DumpSignal *signal = dump_find(layout->dump, path);
    if (signal != NULL && !is_users(layout, path)) {
        add_trace(layout, signal, style);
    }
    return true;
}

static bool read_line(Layout *layout, char *line)
{
    line[strcspn(line, "#")] = '\0';
    char *rest = NULL;
    const char *first = strtok_r(line, " \t", &rest);
    if (first == NULL) {
        return true;
    }
    if (strcmp(first, "@group") == 0) {
        begin_group(layout, rest, strlen(rest));
    } else if (strcmp(first, "@users") == 0) {
        add_users_signals(layout, rest);
    } else if (strcmp(first, "@focus") == 0) {
        const DumpSignal *signal = dump_find(layout->dump, rest);
        layout->focus_ns = signal != NULL ? dump_first_change(layout->dump, signal) : 0;
    } else {
        return first[0] != '@' && add_signal(layout, first, &rest);
    }
    return true;
}

bool layout_read(Layout *layout, const char *name, Text *error)
{
    Text content = {0};
    bool ok = source_read(name, "view", &content, error);
    char *rest = content.str;
    for (int number = 1; ok && rest != NULL; number++) {
        ok = read_line(layout, strsep(&rest, "\n"));
        if (!ok) {
            text_printf(error, "analysis/%s.view:%d: unknown directive or style", name, number);
        }
    }
    end_group(layout);
    text_free(&content);
    return ok;
}

void layout_free(Layout *layout)
{
    text_free(&layout->traces);
    text_free(&layout->heading);
    text_free(&layout->group);
}
