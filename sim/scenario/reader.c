#include "scenario/reader.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "util/memory.h"
#include "scenario/check.h"
#include "scenario/lines.h"
#include "scenario/parser.h"
#include "scenario/statements.h"

typedef struct {
    Parser parser;
    CaseList *list;
    bool in_case;
    bool named; /* by a `case` line, not after the file */
    bool has_chipset;
} Reader;

/* Returns a block no larger than its items, as a file may hold very many small cases. */
static void *trim(void *items, size_t count, size_t *capacity, size_t item_size)
{
    void *trimmed = count > 0 ? realloc(items, count * item_size) : NULL;
    if (trimmed == NULL) {
        return items;
    }
    *capacity = count;
    return trimmed;
}

static bool finish_case(Reader *reader)
{
    Parser *parser = &reader->parser;
    Case *test = &parser->test;
    if (!reader->in_case) {
        return true;
    }
    if (!case_check(test, &parser->line, &parser->cause)) {
        return false;
    }
    test->statements = trim(test->statements, test->count, &test->capacity, sizeof(Statement));
    test->words = trim(test->words, test->word_count, &test->word_capacity, sizeof(uint16_t));
    test->strings = trim(test->strings, test->string_length, &test->string_capacity, 1);

    CaseList *list = reader->list;
    list->cases = memory_reserve(list->cases, &list->capacity, list->count + 1, sizeof(Case));
    list->cases[list->count++] = *test;
    *test = (Case){0};
    return true;
}

static void start_case(Reader *reader, const char *name, bool named)
{
    Parser *parser = &reader->parser;
    case_start(&parser->test, name, false);
    parser->test.file = parser->path;
    parser->test.line = parser->line;
    reader->in_case = true;
    reader->named = named;
    reader->has_chipset = false;
}

/* Statements before any `case` belong to one named after the file, less folder and extension. */
static void ensure_case(Reader *reader)
{
    if (reader->in_case) {
        return;
    }
    char *name = memory_copy_string(basename(reader->parser.path));
    char *dot = strrchr(name, '.');
    if (dot != NULL && dot != name) {
        *dot = '\0';
    }
    start_case(reader, name, false);
    free(name);
}

static bool fail_misplaced_chipset(Parser *parser)
{
    return parser_fail(parser, "`chipset` must come once, directly after `case`");
}

static bool read_case(Reader *reader)
{
    Parser *parser = &reader->parser;
    if (reader->has_chipset && !reader->named && parser->test.count == 0) {
        parser->line = parser->test.line;
        return fail_misplaced_chipset(parser);
    }
    parser->usage = "case NAME";
    if (!finish_case(reader) || !parser_name(parser, "the name", true)) {
        return false;
    }
    start_case(reader, text_string(&parser->name), true);
    return true;
}

static bool read_chipset(Reader *reader)
{
    static const char *const chipsets[] = {"ocs", "ecs", NULL};
    Parser *parser = &reader->parser;
    if (reader->has_chipset || parser->test.count > 0) {
        return fail_misplaced_chipset(parser);
    }
    size_t choice;
    parser->usage = "chipset ocs|ecs";
    reader->has_chipset = true;
    const bool known = parser_choice(parser, "chipset", chipsets, &choice);
    parser->test.chipset = choice == 1;
    return known && parser_end(parser);
}

/* Cuts "NAME equ", "NAME: equ" or "NAME =", if the line starts so. */
static bool take_definition(Span *line, Span *name)
{
    Span rest = *line;
    *name = span_take_identifier(&rest);
    span_take(&rest, ":");
    span_has_more(&rest);
    if (span_length(*name) == 0 || isdigit((uint8_t)span_first(*name)) ||
        !(span_take(&rest, "=") || (span_take(&rest, "equ") && span_is_at_word_end(rest)))) {
        return false;
    }
    *line = rest;
    return true;
}

static bool read_definition(Parser *parser, Span name)
{
    if (!parser_has_more(parser)) {
        return parser_fail(parser, "the value is missing from `NAME equ EXPR`");
    }
    Value value;
    if (!parser_evaluate(parser, span_take_rest(&parser->rest), &value)) {
        return false;
    }
    const Constant *earlier = constants_find(&parser->constants, name);
    if (earlier == NULL) {
        constants_add(&parser->constants, name, value, parser->line);
        return true;
    }
    return earlier->value.number == value.number ||
           span_fail(&parser->cause, "the constant", name,
                     " is already defined, as %" PRId64 ", on line %" PRIu32, earlier->value.number,
                     earlier->line);
}

static bool read_line(Reader *reader)
{
    Parser *parser = &reader->parser;
    if (!parser_has_more(parser)) {
        return true;
    }
    Span line = parser->rest;
    const Span keyword = span_take_word(&parser->rest);
    if (span_is(keyword, "case")) {
        return read_case(reader);
    }
    Span name;
    if (take_definition(&line, &name)) {
        parser->rest = line;
        return read_definition(parser, name);
    }
    ensure_case(reader);
    return span_is(keyword, "chipset") ? read_chipset(reader) : statements_read(parser, keyword);
}

static bool read_lines(Reader *reader, Lines *lines)
{
    Parser *parser = &reader->parser;
    LinesResult result;
    do {
        result = lines_next(lines, &parser->cause);
        const char *bytes = text_string(&lines->line);
        parser->line = lines->number;
        parser->rest = (Span){bytes, bytes + lines->line.len};
    } while (result == LINES_READ && read_line(reader));
    if (result != LINES_ENDED) {
        return false;
    }
    if (!reader->in_case) {
        parser->line = 1;
        return parser_fail(parser, "the file has no statements to play");
    }
    return finish_case(reader);
}

static const char *keep_file_name(CaseList *list, const char *name)
{
    list->files =
        memory_reserve(list->files, &list->file_capacity, list->file_count + 1, sizeof(char *));
    return list->files[list->file_count++] = memory_copy_string(name);
}

static void drop_cases_from(CaseList *list, size_t first)
{
    while (list->count > first) {
        case_free(&list->cases[--list->count]);
    }
}

/* `file` is NULL, with the cause in errno, if it could not be opened. */
static bool read_stream(CaseList *list, const char *name, FILE *file, Text *error)
{
    const int open_error = errno;
    const size_t first = list->count;
    Reader reader = {.parser = {.path = keep_file_name(list, name), .line = 1}, .list = list};
    Parser *parser = &reader.parser;
    Lines lines = {.file = file};
    const bool read = file != NULL
                          ? read_lines(&reader, &lines)
                          : parser_fail(parser, "cannot open the file: %s", strerror(open_error));
    if (!read) {
        drop_cases_from(list, first);
        text_append_printable(error, name);
        text_printf(error, ":%" PRIu32 ": %s", parser->line, text_string(&parser->cause));
    }
    if (file != NULL && file != stdin) {
        fclose(file);
    }
    text_free(&lines.line);
    text_free(&parser->cause);
    text_free(&parser->name);
    constants_free(&parser->constants);
    case_free(&parser->test);
    return read;
}

bool reader_read_file(CaseList *list, const char *path, Text *error)
{
    return strcmp(path, "-") == 0 ? read_stream(list, "stdin", stdin, error)
                                  : read_stream(list, path, fopen(path, "rb"), error);
}

bool reader_read_text(CaseList *list, const char *name, const char *bytes, size_t length,
                      Text *error)
{
    /* The cast is safe: the stream is opened only for reading. */
    return read_stream(list, name, fmemopen((void *)bytes, length, "rb"), error);
}

void case_list_free(CaseList *list)
{
    drop_cases_from(list, 0);
    for (size_t i = 0; i < list->file_count; i++) {
        free(list->files[i]);
    }
    free(list->cases);
    free(list->files);
    *list = (CaseList){0};
}
