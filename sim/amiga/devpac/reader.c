/* Expands a source into statements: its lines and their fields, included files, macros, repeats and
 * conditions. */
#include "amiga/devpac/pass.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "util/files.h"

enum {
    MAX_PASSES = 12,
    MAX_NESTING = 64,
    MAX_SOURCE_LINE_BYTES = 4096,
    MAX_INCDIRS = 32,
    MAX_WORK =
        32 << 20, /* in one pass: bytes of expanded source, and these for each line or file */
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
    GPtrArray *roots;   /* the folders that files may come from, the source's first */
    GPtrArray *incdirs; /* as the source names them */
    GPtrArray *texts;   /* of the files read in this pass, which macros point into */
    GHashTable *macros; /* from a name in lower case to a Block */
    unsigned calls, nesting;
    uint64_t work;
    bool ended, gave_up;
} Reader;

/* NOLINTBEGIN(misc-no-recursion): MAX_NESTING bounds it. */
static void read_block(Reader *reader, Block block, Call *call);

static void give_up(Reader *reader, const char *cause)
{
    if (!reader->gave_up) {
        g_string_truncate(reader->pass.mistakes, 0);
        reader->pass.mistake_count = 0;
        reader->pass.line_failed = false;
        pass_fail(&reader->pass, "%s", cause);
    }
    reader->ended = reader->gave_up = true;
}

/* Files. */

/* The entry of a folder with this name in any letter case, as AmigaDOS would find it. */
static char *find_entry(const char *folder, const char *name)
{
    char *exact = g_build_filename(folder, name, NULL);
    g_autoptr(GDir) entries =
        g_file_test(exact, G_FILE_TEST_EXISTS) ? NULL : g_dir_open(folder, 0, NULL);
    for (const char *entry; entries && (entry = g_dir_read_name(entries));) {
        if (same_word(entry, name)) {
            g_free(exact);
            return g_build_filename(folder, entry, NULL);
        }
    }
    return exact;
}

static bool lies_in(const char *path, const char *folder)
{
    g_autofree char *real_path = realpath(path, NULL), *real_folder = realpath(folder, NULL);
    if (!real_path || !real_folder || !g_str_has_prefix(real_path, real_folder)) {
        return false;
    }
    return real_path[strlen(real_folder)] == '/' || strcmp(real_folder, "/") == 0;
}

/* A volume's name, as in "df0:gfx/ship", is dropped. */
static char *find_under(Reader *reader, const char *folder, const char *name)
{
    reader->work += FILE_WORK;
    g_auto(GStrv) parts =
        g_strsplit_set(strchr(name, ':') ? strrchr(name, ':') + 1 : name, "/\\", -1);
    g_autofree char *path = g_strdup(folder);
    for (char **part = parts; *part && g_file_test(path, G_FILE_TEST_EXISTS); part++) {
        g_autofree char *parent = path;
        path = find_entry(parent, *part);
    }
    struct stat status;
    if (stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
        status.st_size <= MAX_PROGRAM_FILE_BYTES) {
        for (guint i = 0; i < reader->roots->len; i++) {
            if (lies_in(path, reader->roots->pdata[i])) {
                return g_strdup(path + (g_str_has_prefix(path, "./") ? 2 : 0));
            }
        }
    }
    return NULL;
}

static char *find_file(Reader *reader, const char *name)
{
    g_autofree char *beside = g_path_get_dirname(reader->pass.at.file);
    char *path = find_under(reader, beside, name);
    for (guint i = 0; i < reader->roots->len * reader->incdirs->len && !path; i++) {
        const char *incdir = reader->incdirs->pdata[i % reader->incdirs->len];
        g_autofree char *longer = g_strconcat(incdir, "/", name, NULL);
        path = find_under(reader, reader->roots->pdata[i / reader->incdirs->len], longer);
    }
    return path;
}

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
        if (reader->incdirs->len < MAX_INCDIRS) {
            g_ptr_array_add(reader->incdirs, g_strdup(name->str));
        }
        return;
    }
    g_autofree char *path = find_file(reader, name->str);
    if (!path) {
        if (same_word(fields->operation, "incbin") || !is_standard_include(name->str)) {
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
    } else if (reader->work > MAX_WORK) {
        give_up(reader,
                "the source is longer than 32 MiB, with its macros and repeats written out");
    } else if (reader->pass.bytes > MAX_PROGRAM_BYTES) {
        give_up(reader, "the program is larger than 2 MiB by this line");
    }
}

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, " \t\f");
}

/* The operands end at a blank, but not at one in quotes, in brackets or beside a comma. A macro's
 * argument may also be put in <>. */
static const char *copy_operands(const char *text, GString *copy)
{
    const size_t start = copy->len;
    char closer = '\0';
    for (int depth = 0; *text && (closer || *text != ';'); text++) {
        const bool begins_item = copy->len == start || copy->str[copy->len - 1] == ',';
        if (closer) {
            closer = (char)(*text == closer ? '\0' : closer);
        } else if (*text == '\'' || *text == '"' || (*text == '<' && begins_item)) {
            closer = (char)(*text == '<' ? '>' : *text);
        } else if (g_ascii_isspace(*text)) {
            const char *next = skip_blanks(text);
            if (depth <= 0 && !begins_item && *next != ',') {
                break;
            }
            text = MAX(next - 1, text);
            continue;
        }
        depth += closer ? 0 : (*text == '(') - (*text == ')');
        g_string_append_c(copy, *text);
    }
    return text;
}

/* A pasted routine has often lost its indentation. So "move.w d0,d1" and "rts" in the first column
 * are not labels, though "swap" and "move.w lea x,a0" are. */
static bool is_unindented_instruction(const char *text, size_t length)
{
    const bool sized =
        length > 2 && text[length - 2] == '.' && strchr("bwlsBWLS", text[length - 1]);
    g_autofree char *word = g_strndup(text, sized ? length - 2 : length);
    const char *next = skip_blanks(text + length);
    if (!*next || *next == ';') {
        return word_index(word, "rts rte nop endm endc ") >= 0;
    }
    if (!is_mnemonic(word) && word_index(word, "dc ds dcb ") < 0) {
        return false;
    }
    return sized || (*next != '=' && memchr(next, ',', strcspn(next, " \t;")));
}

/* The fields point into `line` and `room`. */
static Fields split_line(const char *line, GString *room)
{
    const char *text = skip_blanks(line);
    if (*text == '*') {
        text = "";
    }
    size_t length = strcspn(text, " \t\f;:=");
    const char *after = skip_blanks(text + length);
    if (text[length] != ':' && *after != '=' &&
        (text != line || is_unindented_instruction(text, length))) {
        length = 0;
    }
    g_string_append_len(g_string_truncate(room, 0), text, (gssize)length);
    const size_t operation = g_string_append_c(room, '\0')->len;
    text = skip_blanks(text + length + strspn(text + length, ":"));

    Fields fields = {0};
    length = *text == '=' ? 1 : *text == '*' ? 0 : strcspn(text, " \t\f;");
    if (length > 2 && text[length - 2] == '.' && strchr("bwlsBWLS", text[length - 1])) {
        fields.size = g_ascii_tolower(text[length - 1]);
    }
    g_string_append_len(room, text, (gssize)length - (fields.size ? 2 : 0));
    const size_t operands = g_string_append_c(room, '\0')->len;
    fields.comment = length ? copy_operands(skip_blanks(text + length), room) : "";
    fields.label = room->str;
    fields.operation = room->str + operation;
    fields.operands = room->str + operands;
    return fields;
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
    reader->incdirs = g_ptr_array_new_with_free_func(g_free);
    reader->texts = g_ptr_array_new_with_free_func(g_free);
    reader->macros = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    pass->sections = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(reader->incdirs, g_strdup(""));
    reader->calls = 0;
    reader->work = pass->bytes = pass->offset = pass->mistake_count = 0;
    reader->ended = pass->changed = pass->may_be_odd = false;
    g_string_truncate(pass->mistakes, 0);
    g_string_truncate(pass->scope, 0);
    g_string_truncate(pass->result->text, 0);
    g_array_set_size(pass->result->lines, 0);
    pass->result->origin = PROGRAM_ADDRESS;
    pass->number++;

    read_text(reader, file, prelude, sizeof prelude - 1);
    read_text(reader, file, source->str, source->len);
    symbols_end_pass(pass);
    g_ptr_array_unref(reader->incdirs);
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
    Reader reader = {.roots = roots};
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
