/* Splits a file into lines, and the lines into constants and cases. */
#include "scenario/reader.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "scenario/parser.h"
#include "scenario/registers.h"

enum {
    BLOCK_BYTES = 16 << 10,
};

typedef struct {
    Parser parser;
    CaseList *list;
    uint32_t cases; /* begun in this file */
    bool named;     /* by a `case` line, not after the file */
    bool has_chipset;
} Reader;

static bool finish_case(Reader *reader)
{
    Parser *parser = &reader->parser;
    CaseList *list = reader->list;
    if (reader->cases == 0) {
        return true;
    }
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 1;
        list->cases = g_renew(Case, list->cases, list->capacity);
    }
    /* A copy has no spare room, which counts in a file of very many small cases. */
    list->cases[list->count] = (Case){0};
    case_copy(&list->cases[list->count++], &parser->test);
    return case_check(&parser->test, &parser->line, parser->cause);
}

static void start_case(Reader *reader, const char *name, bool named)
{
    Parser *parser = &reader->parser;
    /* The constants at the top of a file go with its first case. */
    const uint32_t assignment = reader->cases > 0 ? 0 : parser->test.assignment.line;
    case_start(&parser->test, name, BLITREF_OCS);
    parser->test.assignment.line = assignment;
    parser->test.file = parser->path;
    parser->test.line = parser->line;
    reader->cases++;
    reader->named = named;
    reader->has_chipset = false;
}

/* Statements before any `case` belong to one named after the file, less folder and extension. */
static void ensure_case(Reader *reader)
{
    if (reader->cases > 0) {
        return;
    }
    g_autofree char *name = g_path_get_basename(reader->parser.path);
    char *dot = strrchr(name, '.');
    if (dot != NULL && dot != name) {
        *dot = '\0';
    }
    start_case(reader, name, false);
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
    if (reader->cases == MAX_CASES) {
        return parser_fail(parser, "the file is past the limit of %d cases", MAX_CASES);
    }
    parser->usage = "case NAME";
    if (!finish_case(reader) || !parser_name(parser, "the name", true)) {
        return false;
    }
    start_case(reader, parser->name->str, true);
    return true;
}

static bool read_chipset(Reader *reader)
{
    Parser *parser = &reader->parser;
    if (reader->has_chipset || parser->test.count > 0) {
        return fail_misplaced_chipset(parser);
    }
    size_t choice;
    parser->usage = "chipset ocs|ecs|aga";
    reader->has_chipset = true;
    const bool known = parser_choice(parser, "chipset", chipset_names, &choice);
    parser->test.chipset = known ? (BlitrefChipset)choice : BLITREF_OCS;
    return known && parser_end(parser);
}

/* Cuts "NAME equ", "NAME: equ" or "NAME =", if the line starts so. */
static bool take_definition(Span *line, Span *name)
{
    Span rest = *line;
    *name = span_take_identifier(&rest);
    span_take(&rest, ":");
    span_has_more(&rest);
    if (span_length(*name) == 0 || g_ascii_isdigit(span_first(*name)) ||
        !(span_take(&rest, "=") || (span_take(&rest, "equ") && span_is_at_word_end(rest)))) {
        return false;
    }
    *line = rest;
    return true;
}

static void define_constant(Parser *parser, Span name, Value value)
{
    Constant *constant = g_malloc0(sizeof *constant + span_length(name) + 1);
    constant->value = value;
    constant->line = parser->line;
    g_tree_insert(parser->constants, memcpy(constant->name, name.at, span_length(name)), constant);

    /* Include files give each register's name its own address. Any other value looks like a write.
     */
    uint16_t reg;
    if (parser->test.assignment.line == 0 &&
        register_find(name.at, span_length(name), &reg, &(bool){false}) && value.number != reg &&
        value.number != REGISTER_BASE + reg) {
        parser->test.assignment.line = parser->line;
        parser->test.assignment.reg = reg;
    }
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
    const Constant *earlier = parser_constant(parser, name);
    if (earlier == NULL) {
        define_constant(parser, name, value);
        return g_tree_nnodes(parser->constants) <= MAX_CONSTANTS ||
               parser_fail(parser, "the file is past the limit of %d constants", MAX_CONSTANTS);
    }
    return earlier->value.number == value.number ||
           parser_fail_at(parser, "the constant", name,
                          " is already defined, as %" PRId64 ", on line %" PRIu32,
                          earlier->value.number, earlier->line);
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
    return span_is(keyword, "chipset") ? read_chipset(reader) : read_statement(parser, keyword);
}

/* Whether a lone CR ends a comment. It does in a file whose first lines mostly end so. */
static bool has_cr_line_ends(const char *bytes, size_t length)
{
    ptrdiff_t lead = 0;
    for (size_t i = 0; i < length; i++) {
        lead +=
            (bytes[i] == '\r' && (i + 1 == length || bytes[i + 1] != '\n')) - (bytes[i] == '\n');
    }
    return lead > 0;
}

/* Moves the first line of `file` to the parser. */
static bool take_line(Parser *parser, Span *file, bool cr_line_ends)
{
    const char *at = file->at;
    while (at < file->end && *at >= ' ' && *at != ';') {
        at++;
    }
    for (bool in_comment = false;
         at < file->end && *at != '\n' && (*at != '\r' || (in_comment && !cr_line_ends)); at++) {
        if (*at == '\0' && !in_comment) {
            return parser_fail(
                parser,
                "this is not UTF-8 text: it holds a NUL byte, as UTF-16 and binary files do");
        }
        in_comment |= *at == ';';
    }
    parser->rest = (Span){file->at, at};
    file->at = at;
    span_take(file, "\r");
    span_take(file, "\n");
    return span_length(parser->rest) <= MAX_LINE_BYTES ||
           parser_fail(parser, "the line length is past the limit of %d MiB", MAX_LINE_BYTES >> 20);
}

static bool read_lines(Reader *reader, Span file)
{
    Parser *parser = &reader->parser;
    if (span_length(file) > MAX_FILE_BYTES) {
        return parser_fail(parser, "the file size is past the limit of %d MiB",
                           MAX_FILE_BYTES >> 20);
    }
    const bool cr_line_ends = has_cr_line_ends(file.at, MIN(span_length(file), BLOCK_BYTES));
    for (; file.at < file.end; parser->line++) {
        if (!take_line(parser, &file, cr_line_ends) || !read_line(reader)) {
            return false;
        }
    }
    if (reader->cases > 0) {
        return finish_case(reader);
    }
    parser->line = 1;
    return parser_fail(parser, "the file has no statements to play%s",
                       parser->test.assignment.line != 0
                           ? "; `=` defines a constant, and `write REG VALUE` writes a register"
                           : "");
}

static void drop_cases_from(CaseList *list, size_t first)
{
    while (list->count > first) {
        case_free(&list->cases[--list->count]);
    }
}

static int compare_names(const void *left, const void *right, void *unused)
{
    (void)unused;
    return g_ascii_strcasecmp(left, right);
}

bool reader_read_text(CaseList *list, const char *name, const char *bytes, size_t length,
                      GString *error)
{
    g_autoptr(GString) cause = g_string_new(NULL);
    g_autoptr(GString) scratch = g_string_new(NULL);
    g_autoptr(GTree) constants = g_tree_new_full(compare_names, NULL, NULL, g_free);
    Reader reader = {.parser = {.path = g_intern_string(name),
                                .line = 1,
                                .cause = cause,
                                .constants = constants,
                                .name = scratch},
                     .list = list};
    const size_t first = list->count;
    const bool read = read_lines(&reader, (Span){bytes, bytes + length});
    if (!read) {
        drop_cases_from(list, first);
        append_printable(error, name);
        g_string_append_printf(error, ":%" PRIu32 ": %s", reader.parser.line, cause->str);
    }
    case_free(&reader.parser.test);
    return read;
}

bool reader_read_file(CaseList *list, const char *path, GString *error)
{
    const bool is_stdin = strcmp(path, "-") == 0;
    const char *name = is_stdin ? "stdin" : path;
    g_autoptr(GString) bytes = g_string_new(NULL);
    FILE *file = is_stdin ? stdin : fopen(path, "rb");
    /* Not g_file_get_contents(), which would never come back from an endless stream. */
    while (file != NULL && !feof(file) && !ferror(file) && bytes->len <= MAX_FILE_BYTES) {
        char block[BLOCK_BYTES];
        g_string_append_len(bytes, block, (gssize)fread(block, 1, sizeof block, file));
    }
    const bool read = file != NULL && !ferror(file);
    if (!read) {
        const char *cause = g_strerror(errno);
        append_printable(error, name);
        g_string_append_printf(error, ":1: cannot %s the file: %s", file == NULL ? "open" : "read",
                               cause);
    }
    if (file != NULL && !is_stdin) {
        fclose(file);
    }
    return read && reader_read_text(list, name, bytes->str, bytes->len, error);
}

void case_list_free(CaseList *list)
{
    drop_cases_from(list, 0);
    g_free(list->cases);
    *list = (CaseList){0};
}
