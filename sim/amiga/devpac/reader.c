/* Expands a source into statements: included files, macros, repeats and conditions. */
#include "amiga/devpac/pass.h"

#include <string.h>

#include "util/files.h"

enum {
    MAX_PASSES = 12,
    MAX_NESTING = 64,
    MAX_SOURCE_LINE_BYTES = 4096,
    MAX_INCDIRS = 32,

    /* A pass's work is its bytes of expanded source, and some for each line and each file sought.
     */
    MAX_WORK = 32 << 20,
    LINE_WORK = 16,
    FILE_WORK = 4096,
};

/* The macros of Devpac's own include files. */
static const char prelude[] = "CALLEXEC macro\n move.l 4.w,a6\n jsr _LVO\\1(a6)\n endm\n"
                              "CALLGRAF macro\n move.l _GfxBase,a6\n jsr _LVO\\1(a6)\n endm\n"
                              "CALLDOS macro\n move.l _DOSBase,a6\n jsr _LVO\\1(a6)\n endm\n"
                              "GRAFNAME macro\n dc.b 'graphics.library',0\n endm\n"
                              "DOSNAME macro\n dc.b 'dos.library',0\n endm\n";

/* Some lines of a file, each ending in a newline. */
typedef struct {
    const char *start, *end;
    const char *file; /* NULL in a macro, whose lines count as the line that calls it */
    uint32_t lines_before;
} Block;

typedef struct {
    GPtrArray *arguments;
    char size;
    unsigned number; /* for \@ */
    bool left;       /* by MEXIT */
} Call;

typedef struct {
    Pass pass;
    Search search;
    GPtrArray *texts;   /* of the files read in this pass, which macros point into */
    GHashTable *macros; /* from a name in lower case to a Block */
    unsigned calls, nesting;
    uint64_t work;
    bool ended, gave_up, lacks_file;
} Reader;

/* NOLINTBEGIN(misc-no-recursion): MAX_NESTING bounds it. */
static void read_block(Reader *reader, Block block, Call *call);

/* For a mistake that is the likely cause of those before it. */
static void forget_mistakes(Pass *pass)
{
    g_string_truncate(pass->mistakes, 0);
    pass->mistake_count = 0;
    pass->line_failed = false;
}

static void give_up(Reader *reader, const char *cause)
{
    if (!reader->gave_up) {
        forget_mistakes(&reader->pass);
        pass_fail(&reader->pass, "%s", cause);
    }
    reader->ended = reader->gave_up = true;
}

/* Files. */

/* Devpac's include files are not needed: names.c has the names. */
static bool is_standard_include(const char *name)
{
    return g_regex_match_simple("(^|[:/])(exec|hardware|graphics|libraries|dos|intuition|devices|"
                                "lvo)/\\w+\\.i$|^(custom|dmabits|intbits|blit|cia)\\.i$",
                                name, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static void read_text(Reader *reader, const char *file, const char *bytes, size_t count)
{
    /* Transfers from the Amiga's days padded a file with zeros or with control-Z. */
    while (count > 0 && (bytes[count - 1] == '\0' || bytes[count - 1] == '\x1a')) {
        count--;
    }
    if (memchr(bytes, '\0', count)) {
        reader->pass.at = (SourceLine){file, 1, 0};
        pass_fail(&reader->pass, "this is not plain text: save it as ASCII, Latin-1 or UTF-8");
        return;
    }
    GString *text = g_string_new_len(bytes, (gssize)count);
    g_string_append_c(text, '\n');
    size_t length = 0;
    for (size_t i = g_str_has_prefix(text->str, "\xef\xbb\xbf") ? 3 : 0; i < text->len; i++) {
        if (text->str[i] != '\r' || text->str[i + 1] != '\n') {
            text->str[length++] = (char)(text->str[i] == '\r' ? '\n' : text->str[i]);
        }
    }
    char *start = g_string_free(text, false);
    g_ptr_array_add(reader->texts, start);
    read_block(reader, (Block){start, start + length, file, 0}, NULL);
}

static void include(Reader *reader, const Fields *fields)
{
    Pass *pass = &reader->pass;
    g_autoptr(GString) name = g_string_new(NULL);
    g_autoptr(GString) content = g_string_new(NULL);
    g_autoptr(GString) cause = g_string_new(NULL);
    if (take_string(pass, name)) {
        require_end(pass, fields);
    } else {
        g_string_assign(name, fields->operands);
    }
    pass_label(pass, fields->label, same_word(fields->operation, "incbin"));
    if (same_word(fields->operation, "incdir")) {
        if (reader->search.incdirs->len < MAX_INCDIRS) {
            g_ptr_array_add(reader->search.incdirs, g_strdup(name->str));
        }
        return;
    }
    g_autofree char *path = find_file(&reader->search, pass->at.file, name->str);
    if (!path) {
        if (same_word(fields->operation, "incbin") || !is_standard_include(name->str)) {
            if (!reader->lacks_file) {
                forget_mistakes(pass);
            }
            reader->lacks_file = true;
            pass_fail(pass, "cannot find '%s' in the source's folder, or in one given with -I",
                      name->str);
        }
    } else if (!files_read(path, content, cause)) {
        pass_fail(pass, "%s", cause->str);
    } else {
        files_protect(path);
        reader->work += content->len;
        if (same_word(fields->operation, "incbin")) {
            pass_bytes(pass, content->str, content->len);
        } else {
            read_text(reader, g_intern_string(path), content->str, content->len);
        }
    }
}

/* Lines. */

/* Moves the block's first line to `line`, with a macro's parameters filled in. */
static void take_line(Reader *reader, Block *block, const Call *call, GString *line)
{
    g_string_truncate(line, 0);
    const char *end = memchr(block->start, '\n', (size_t)(block->end - block->start));
    for (const char *c = block->start; c < end && line->len <= MAX_SOURCE_LINE_BYTES; c++) {
        const char parameter = (char)(call && *c == '\\' ? c[1] : '\0');
        const guint index = (guint)(parameter - '1');
        if (parameter == '@') {
            g_string_append_printf(line, "_%03u", call->number);
        } else if (parameter == '0') {
            g_string_append_c(line, (char)(call->size ? call->size : 'w'));
        } else if (g_ascii_isdigit(parameter)) {
            g_string_append(line,
                            index < call->arguments->len ? call->arguments->pdata[index] : "");
        } else if (c[0] == '\xc2' && c[1] == '\xa0' && !strpbrk(line->str, "'\"")) {
            g_string_append_c(line, ' '); /* a web page's no-break space */
        } else {
            g_string_append_c(line, *c);
            continue;
        }
        c++;
    }
    block->start = end + 1;
    block->lines_before++;
    if (block->file) {
        reader->pass.at = (SourceLine){block->file, block->lines_before, 0};
    }
    reader->pass.line_failed = false;
    reader->work += line->len + LINE_WORK;
    if (line->len > MAX_SOURCE_LINE_BYTES) {
        give_up(reader, "the line is longer than 4,096 bytes");
    } else if (reader->work + FILE_WORK * reader->search.tries > MAX_WORK) {
        give_up(reader,
                "the source is longer than 32 MiB, with its macros and repeats written out");
    } else if (reader->pass.bytes > MAX_PROGRAM_BYTES) {
        give_up(reader, "the program is larger than 2 MiB by this line");
    }
}

/* Macros, repeats and conditions. */

static const char conditions[] = "ifeq ifne ifgt ifge iflt ifle if ifd ifnd ifc ifnc ";

/* Takes the lines up to one of `closers`, passing over pairs that begin with one of `openers`.
 * With `at_else`, an ELSE ends them too, and is reported there. */
static Block take_body(Reader *reader, Block *block, const char *openers, const char *closers,
                       bool *at_else)
{
    g_autoptr(GString) line = g_string_new(NULL);
    g_autoptr(GString) room = g_string_new(NULL);
    const SourceLine opening = reader->pass.at;
    Block body = *block;
    for (unsigned depth = 0; block->start < block->end && !reader->ended;) {
        body.end = block->start;
        take_line(reader, block, NULL, line);
        const char *operation = split_line(line->str, room).operation;
        if (at_else && depth == 0 && word_index(operation, "else elseif ") >= 0) {
            *at_else = true;
            return body;
        }
        if (word_index(operation, closers) >= 0 && depth-- == 0) {
            return body;
        }
        depth += word_index(operation, openers) >= 0;
    }
    reader->pass.at = opening;
    pass_fail(&reader->pass, "this has no %.4s", closers);
    return (Block){0};
}

static bool condition_holds(Pass *pass, const Fields *fields)
{
    const char *kind = fields->operation + 2;
    if (word_index(kind, "d nd ") >= 0) {
        const Symbol *symbol = symbol_find(pass, pass->cursor, name_length(pass->cursor));
        return (symbol && symbol->pass == pass->number) == same_word(kind, "d");
    }
    if (word_index(kind, "c nc ") >= 0) {
        g_autoptr(GString) one = g_string_new(NULL);
        g_autoptr(GString) other = g_string_new(NULL);
        if (!take_string(pass, one) || !take(pass, ',') || !take_string(pass, other)) {
            pass_fail(pass, "expected two strings in quotes");
        }
        return (bool)g_string_equal(one, other) == same_word(kind, "c");
    }
    const int32_t value = take_constant(pass);
    require_end(pass, fields);
    return word_index(kind, value < 0 ? " ne lt le " : value > 0 ? " ne gt ge " : "eq ge le ") >= 0;
}

static void read_conditional(Reader *reader, Block *block, Call *call, const Fields *fields)
{
    const bool holds = condition_holds(&reader->pass, fields);
    bool has_else = false;
    const Block then = take_body(reader, block, conditions, "endc endif ", &has_else);
    const Block otherwise =
        has_else ? take_body(reader, block, conditions, "endc endif ", NULL) : (Block){0};
    read_block(reader, holds ? then : otherwise, call);
}

static void read_repeat(Reader *reader, Block *block, Call *call, const Fields *fields)
{
    int32_t count = take_constant(&reader->pass);
    require_end(&reader->pass, fields);
    const Block body = take_body(reader, block, "rept ", "endr ", NULL);
    for (; count > 0 && body.start != body.end && !reader->ended && !(call && call->left);
         count--) {
        read_block(reader, body, call);
    }
}

static void define_macro(Reader *reader, Block *block, const Fields *fields)
{
    char *name = g_ascii_strdown(*fields->label ? fields->label : fields->operands, -1);
    Block body = take_body(reader, block, "", "endm ", NULL);
    body.file = NULL;
    g_hash_table_insert(reader->macros, name, g_memdup2(&body, sizeof body));
}

static void count_arguments(Pass *pass, const Call *call)
{
    symbol_define(pass, "NARG", SYMBOL_SET,
                  (Value){true, call ? (int32_t)call->arguments->len : 0});
}

static void call_macro(Reader *reader, Block body, const Call *outer, const Fields *fields)
{
    Pass *pass = &reader->pass;
    pass_label(pass, fields->label, false);
    g_autoptr(GPtrArray) arguments = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) ignored = g_string_new(NULL);
    for (bool more = *pass->cursor; more; more = take(pass, ',')) {
        const bool bracketed = take(pass, '<');
        const char *start = pass->cursor;
        for (int depth = 0;
             *pass->cursor && (depth > 0 || *pass->cursor != (bracketed ? '>' : ','));) {
            if (bracketed || !take_string(pass, ignored)) {
                depth += bracketed ? 0 : (*pass->cursor == '(') - (*pass->cursor == ')');
                pass->cursor += *pass->cursor != '\0';
            }
        }
        g_ptr_array_add(arguments, g_strndup(start, (size_t)(pass->cursor - start)));
        pass->cursor += bracketed && *pass->cursor;
    }
    Call call = {arguments, fields->size, ++reader->calls, false};
    count_arguments(pass, &call);
    read_block(reader, body, &call);
    count_arguments(pass, outer);
}

static void read_statement(Reader *reader, Block *block, Call *call, const Fields *fields)
{
    const char *operation = fields->operation;
    g_autofree char *folded = g_ascii_strdown(operation, -1);
    const Block *macro = *operation ? g_hash_table_lookup(reader->macros, folded) : NULL;
    reader->pass.cursor = fields->operands;
    reader->pass.expression_end = NULL;
    if (macro) {
        call_macro(reader, *macro, call, fields);
    } else if (same_word(operation, "macro")) {
        define_macro(reader, block, fields);
    } else if (word_index(operation, "include incbin incdir ") >= 0) {
        include(reader, fields);
    } else if (same_word(operation, "rept") || word_index(operation, conditions) >= 0) {
        pass_label(&reader->pass, fields->label, false);
        (same_word(operation, "rept") ? read_repeat : read_conditional)(reader, block, call,
                                                                        fields);
    } else if (same_word(operation, "end")) {
        pass_label(&reader->pass, fields->label, false);
        reader->ended = true;
    } else if (call && same_word(operation, "mexit")) {
        call->left = true;
    } else if (word_index(operation, "endm mexit endr endc endif else elseif ") >= 0) {
        pass_fail(&reader->pass, "this %s belongs to nothing", folded);
    } else {
        rewrite_statement(&reader->pass, fields);
    }
}

static void read_block(Reader *reader, Block block, Call *call)
{
    g_autoptr(GString) line = g_string_new(NULL);
    g_autoptr(GString) room = g_string_new(NULL);
    if (++reader->nesting > MAX_NESTING) {
        give_up(reader, "macros, included files and conditions are nested more than 64 deep");
    }
    while (block.start != block.end && !reader->ended && !(call && call->left)) {
        take_line(reader, &block, call, line);
        if (!reader->ended) {
            const Fields fields = split_line(line->str, room);
            read_statement(reader, &block, call, &fields);
        }
    }
    reader->nesting--;
}
/* NOLINTEND(misc-no-recursion) */

/* Passes. */

static void run_pass(Reader *reader, const char *file, const GString *source)
{
    Pass *pass = &reader->pass;
    reader->search.incdirs = g_ptr_array_new_with_free_func(g_free);
    reader->texts = g_ptr_array_new_with_free_func(g_free);
    reader->macros = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    pass->sections = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(reader->search.incdirs, g_strdup(""));
    reader->calls = 0;
    reader->work = reader->search.tries = pass->bytes = pass->offset = 0;
    reader->ended = reader->lacks_file = pass->changed = pass->may_be_odd = false;
    forget_mistakes(pass);
    g_string_truncate(pass->scope, 0);
    g_string_truncate(pass->result->text, 0);
    g_array_set_size(pass->result->lines, 0);
    pass->result->origin = PROGRAM_ADDRESS;
    pass->number++;

    read_text(reader, file, prelude, sizeof prelude - 1);
    read_text(reader, file, source->str, source->len);
    symbols_end_pass(pass);
    g_ptr_array_unref(reader->search.incdirs);
    g_ptr_array_unref(reader->texts);
    g_hash_table_unref(reader->macros);
    g_ptr_array_unref(pass->sections);
}

bool devpac_rewrite(Rewritten *result, const char *path, const GString *source,
                    const char *const *folders, GString *error)
{
    *result = (Rewritten){g_string_new(NULL), g_array_new(false, false, sizeof(SourceLine)), 0};
    g_autoptr(GHashTable) symbols = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) folded = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) mistakes = g_string_new(NULL);
    g_autoptr(GString) scope = g_string_new(NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GPtrArray) roots = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(roots, g_path_get_dirname(path));
    for (; folders && *folders; folders++) {
        g_ptr_array_add(roots, g_strdup(*folders));
    }
    Reader reader = {.search.roots = roots};
    reader.pass = (Pass){.result = result,
                         .mistakes = mistakes,
                         .symbols = symbols,
                         .folded = folded,
                         .scope = scope,
                         .text = text};
    do {
        run_pass(&reader, g_intern_string(path), source);
        if (reader.pass.changed && reader.pass.number == MAX_PASSES) {
            give_up(&reader, "the symbols do not settle: define constants before they are used");
        }
    } while (reader.pass.changed && !reader.gave_up);
    if (mistakes->len == 0 && reader.pass.bytes == 0) {
        give_up(&reader, "the source makes no code");
    }

    g_string_append(result->text, ".text 8000; .balign 2,0\n");
    for (guint i = 0; i < result->lines->len; i++) {
        g_string_append_printf(result->text, ".long .L%u\n", i);
    }
    g_string_append(error, mistakes->str);
    return mistakes->len == 0;
}

void rewritten_free(Rewritten *result)
{
    g_string_free(result->text, true);
    g_array_unref(result->lines);
}
