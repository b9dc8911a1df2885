/* Expands a source into statements: included files, macros, repeats and conditions. */
#include "amiga/devpac/pass.h"

#include "util/files.h"

enum {
    MAX_PASSES = 16,
    MAX_NESTING = 64,
    MAX_SOURCE_LINE_BYTES = 4096,
    MAX_INCDIRS = 32,
    EDITOR_HEADER_BYTES = 44,

    /* A pass's work is its bytes of expanded source, and some for each line and each file sought.
     */
    MAX_WORK = 32 << 20,
    MAX_TOTAL_WORK = 3 * MAX_WORK, /* before a further pass */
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
} Lines;

typedef struct {
    GPtrArray *arguments;
    char size;
    unsigned number; /* for \@ */
    bool left;       /* by MEXIT */
} Call;

typedef struct {
    Pass pass;
    Search search;
    GPtrArray *texts;          /* of the files read in this pass, which macros point into */
    GHashTable *macros;        /* from a name to its Lines */
    GHashTable *folded_macros; /* the same, by the name in lower case */
    unsigned calls, nesting;
    uint64_t work;
    bool ended, gave_up, lacks_file, has_standard_include;
} Reader;

/* NOLINTBEGIN(misc-no-recursion): MAX_NESTING bounds it. */
static void read_lines(Reader *reader, Lines lines, Call *call);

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
    return g_regex_match_simple(
        "(^|[:/])(exec|hardware|graphics|libraries|dos|intuition|devices|"
        "lvo|resources)/"
        "\\w+\\.i$|^(custom|(dma|int|adk)bits|blit|cia|(exec|graphics|dos|intuition)_lib)\\.i$",
        name, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static void read_text(Reader *reader, const char *file, const char *bytes, size_t count)
{
    /* AsmOne's editor saves its marks before the text. */
    if (count >= EDITOR_HEADER_BYTES && memcmp(bytes, "\xf9\xfa\xf9\xfa", 4) == 0) {
        bytes += EDITOR_HEADER_BYTES;
        count -= EDITOR_HEADER_BYTES;
    }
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
    read_lines(reader, (Lines){start, start + length, file, 0}, NULL);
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
    place_label(pass, fields->label, same_word(fields->operation, "incbin"));
    if (same_word(fields->operation, "incdir")) {
        if (reader->search.incdirs->len < MAX_INCDIRS) {
            g_ptr_array_add(reader->search.incdirs, g_strdup(name->str));
        }
        return;
    }
    g_autofree char *path = find_file(&reader->search, pass->at.file, name->str);
    if (!path && !same_word(fields->operation, "incbin") && is_standard_include(name->str)) {
        reader->has_standard_include = true;
    } else if (!path) {
        if (!reader->lacks_file) {
            forget_mistakes(pass);
        }
        reader->lacks_file = true;
        pass_fail(pass,
                  "cannot find '%.160s' in the source's folder; give the folder that holds it "
                  "with -I",
                  name->str);
    } else if (!files_read_up_to(path, MAX_PROGRAM_FILE_BYTES, content, cause)) {
        pass_fail(pass, "%s", cause->str);
    } else {
        files_protect(path);
        reader->work += content->len;
        if (same_word(fields->operation, "incbin")) {
            emit_bytes(pass, content->str, content->len);
        } else {
            read_text(reader, g_intern_string(path), content->str, content->len);
        }
    }
}

/* Lines. */

/* Moves the first line to `line`, with a macro's parameters filled in. */
static void take_line(Reader *reader, Lines *lines, const Call *call, GString *line)
{
    g_string_truncate(line, 0);
    const char *end = memchr(lines->start, '\n', (size_t)(lines->end - lines->start));
    for (const char *c = lines->start; c < end && line->len <= MAX_SOURCE_LINE_BYTES; c++) {
        const char parameter = (char)(call && *c == '\\' ? c[1] : '\0');
        const guint index = (guint)(parameter - '1');
        if (parameter == '@') {
            g_string_append_printf(line, "_%03u", call->number);
        } else if (parameter == '0') {
            g_string_append_c(line, (char)(call->size ? call->size : 'w'));
        } else if (parameter >= '1' && parameter <= '9') {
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
    lines->start = end + 1;
    lines->lines_before++;
    if (lines->file) {
        reader->pass.at = (SourceLine){lines->file, lines->lines_before, 0};
    }
    reader->pass.line_failed = false;
    reader->work += line->len + LINE_WORK;
    if (line->len > MAX_SOURCE_LINE_BYTES) {
        give_up(reader, "the line is longer than 4,096 bytes");
    } else if (reader->work + FILE_WORK * reader->search.tries > MAX_WORK) {
        give_up(reader,
                "the source is longer than 32 MiB, with its macros and repeats written out");
    }
}

/* Macros, repeats and conditions. */

static const char conditions[] = "if ifeq ifne ifgt ifge iflt ifle ifmi ifpl ifd ifnd ifc ifnc ifb "
                                 "ifnb ifmacrod ifmacrond if1 if2 ";
static const char alternatives[] = "else elseif elif ";

/* Takes the lines up to one of `closers`, passing over pairs that begin with one of `openers`. With
 * `alternative`, one of those ends them too: it gets that line, and is otherwise emptied. */
static Lines take_body(Reader *reader, Lines *lines, const char *openers, const char *closers,
                       Lines *alternative)
{
    g_autoptr(GString) line = g_string_new(NULL);
    g_autoptr(GString) room = g_string_new(NULL);
    const SourceLine opening = reader->pass.at;
    Lines body = *lines;
    for (unsigned depth = 0; lines->start < lines->end && !reader->ended;) {
        const Lines rest = *lines;
        body.end = lines->start;
        take_line(reader, lines, NULL, line);
        const char *operation = split_line(line->str, room).operation;
        if (alternative && depth == 0 && word_index(operation, alternatives) >= 0) {
            *alternative = rest;
            return body;
        }
        if (word_index(operation, closers) >= 0 && depth-- == 0) {
            return body;
        }
        depth += word_index(operation, openers) >= 0;
    }
    reader->pass.at = opening;
    pass_fail(&reader->pass, "this has no %.4s", closers);
    return (Lines){0};
}

/* A macro may be called in another letter case, as in AsmOne, unless that spells something else. */
static const Lines *find_macro(Reader *reader, const char *name)
{
    const Lines *macro = g_hash_table_lookup(reader->macros, name);
    if (macro) {
        return macro;
    }
    g_autofree char *folded = g_ascii_strdown(name, -1);
    macro = g_hash_table_lookup(reader->folded_macros, folded);
    return macro && !is_mnemonic(name) && !is_directive(name) && word_index(name, conditions) < 0 &&
                   word_index(name, "include incbin incdir rept rem end ") < 0
               ? macro
               : NULL;
}

/* Letter case counts, unless the source has shown that its assembler ignores it. Until one of
 * Commodore's files is included, the first pass lets the source define a built-in name itself. */
static bool is_defined(Reader *reader, const char *text)
{
    Pass *pass = &reader->pass;
    g_autofree char *name = g_strndup(text, name_length(text));
    NameMatch match;
    int32_t ignored = 0;
    const Symbol *symbol = symbol_find(pass, name, strlen(name), &match);
    if (match == NAME_EXACT || (symbol && pass->ignores_case)) {
        return symbol->pass == pass->number;
    }
    const bool is_built_in = standard_name_find(name, &ignored) == NAME_EXACT;
    pass->changed |= is_built_in && pass->number == 1;
    return is_built_in && (reader->has_standard_include || pass->number > 1);
}

static bool strings_match(Pass *pass)
{
    g_autoptr(GString) one = g_string_new(NULL);
    g_autoptr(GString) other = g_string_new(NULL);
    if (!take_string(pass, one) || !take(pass, ',') || !take_string(pass, other)) {
        pass_fail(pass, "expected two strings in quotes");
    }
    return g_string_equal(one, other);
}

/* `kind` is what follows the "if". */
static bool condition_holds(Reader *reader, const char *kind, const Fields *fields)
{
    Pass *pass = &reader->pass;
    if (word_index(kind, "d nd ") >= 0) {
        return is_defined(reader, fields->operands) == same_word(kind, "d");
    }
    if (word_index(kind, "c nc ") >= 0) {
        return strings_match(pass) == same_word(kind, "c");
    }
    if (word_index(kind, "b nb ") >= 0) {
        return !*fields->operands == same_word(kind, "b");
    }
    if (word_index(kind, "macrod macrond ") >= 0) {
        return g_hash_table_contains(reader->macros, fields->operands) == same_word(kind, "macrod");
    }
    if (word_index(kind, "1 2 ") >= 0) { /* the pass, for messages: vasm has only a first */
        return *kind == '1';
    }
    const int32_t value = take_expression(pass).number;
    const char *rest = fields->comment + strspn(fields->comment, " \t");
    if (*rest && strchr("=<>!&|^+-/", *rest)) {
        pass_fail(pass, "a space ends the operands: remove it, or put ';' before '%s'", rest);
    }
    require_end(pass, fields);
    return word_index(kind, value < 0   ? " ne lt le mi "
                            : value > 0 ? " ne gt ge pl "
                                        : "eq ge le pl ") >= 0;
}

/* Whether the lines after an ELSE or an ELIF are wanted, if none before it were. */
static bool alternative_holds(Reader *reader, Lines alternative, const Call *call, bool is_open)
{
    g_autoptr(GString) line = g_string_new(NULL);
    g_autoptr(GString) room = g_string_new(NULL);
    take_line(reader, &alternative, call, line);
    const Fields fields = split_line(line->str, room);
    reader->pass.cursor = fields.operands;
    if (same_word(fields.operation, "elif")) {
        return is_open && condition_holds(reader, "", &fields);
    }
    if (same_word(fields.operation, "elseif") ? *fields.operands && *fields.operands != '*'
                                              : word_index(fields.operands, conditions) >= 0) {
        pass_fail(&reader->pass, "%s takes no condition: use elif, or put ';' before a comment",
                  fields.operation);
    }
    return is_open;
}

static void read_conditional(Reader *reader, Lines *lines, Call *call, const Fields *fields)
{
    bool holds = condition_holds(reader, fields->operation + 2, fields), is_open = true;
    Lines chosen = {0};
    for (;;) {
        Lines alternative = {0};
        const Lines body = take_body(reader, lines, conditions, "endc endif ", &alternative);
        chosen = holds ? body : chosen;
        is_open &= !holds;
        if (!alternative.start) {
            break;
        }
        holds = alternative_holds(reader, alternative, call, is_open);
    }
    read_lines(reader, chosen, call);
}

static void read_repeat(Reader *reader, Lines *lines, Call *call, const Fields *fields)
{
    int32_t count = take_expression(&reader->pass).number;
    require_end(&reader->pass, fields);
    const Lines body = take_body(reader, lines, "rept ", "endr ", NULL);
    for (; count > 0 && body.start != body.end && !reader->ended && !(call && call->left);
         count--) {
        read_lines(reader, body, call);
    }
}

static void define_macro(Reader *reader, Lines *lines, const Fields *fields)
{
    const char *name = *fields->label ? fields->label : fields->operands;
    Lines body = take_body(reader, lines, "", "endm ", NULL);
    body.file = NULL;
    if (name_length(name) == 0) {
        pass_fail(&reader->pass, "the macro has no name");
        return;
    }
    g_hash_table_insert(reader->macros, g_strdup(name), g_memdup2(&body, sizeof body));
    g_hash_table_insert(reader->folded_macros, g_ascii_strdown(name, -1),
                        g_memdup2(&body, sizeof body));
}

static void count_arguments(Pass *pass, const Call *call)
{
    symbol_define(pass, "NARG", SYMBOL_SET, constant(call ? call->arguments->len : 0));
}

static void call_macro(Reader *reader, Lines body, const Call *outer, const Fields *fields)
{
    Pass *pass = &reader->pass;
    place_label(pass, fields->label, false);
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
    Call call = {arguments, fields->size_as_typed, ++reader->calls, false};
    count_arguments(pass, &call);
    read_lines(reader, body, &call);
    count_arguments(pass, outer);
}

static void read_statement(Reader *reader, Lines *lines, Call *call, const Fields *fields)
{
    const char *operation = fields->operation;
    const Lines *macro = find_macro(reader, operation);
    reader->pass.cursor = fields->operands;
    reader->pass.expression_end = NULL;
    if (macro) {
        call_macro(reader, *macro, call, fields);
    } else if (same_word(operation, "macro")) {
        define_macro(reader, lines, fields);
    } else if (word_index(operation, "include incbin incdir ") >= 0) {
        include(reader, fields);
    } else if (same_word(operation, "rept") || word_index(operation, conditions) >= 0) {
        place_label(&reader->pass, fields->label, false);
        (same_word(operation, "rept") ? read_repeat : read_conditional)(reader, lines, call,
                                                                        fields);
    } else if (same_word(operation, "rem")) {
        take_body(reader, lines, "", "erem ", NULL);
    } else if (same_word(operation, "end")) {
        place_label(&reader->pass, fields->label, false);
        reader->ended = true;
    } else if (call && same_word(operation, "mexit")) {
        call->left = true;
    } else if (word_index(operation, "endm mexit endr endc endif else elseif elif ") >= 0) {
        pass_fail(&reader->pass, "this %s belongs to nothing", operation);
    } else {
        assemble_statement(&reader->pass, fields);
    }
}

static void read_lines(Reader *reader, Lines lines, Call *call)
{
    g_autoptr(GString) line = g_string_new(NULL);
    g_autoptr(GString) room = g_string_new(NULL);
    if (++reader->nesting > MAX_NESTING) {
        give_up(reader, "macros, included files and conditions are nested more than 64 deep");
    }
    while (lines.start != lines.end && !reader->ended && !(call && call->left)) {
        take_line(reader, &lines, call, line);
        if (!reader->ended) {
            const Fields fields = split_line(line->str, room);
            read_statement(reader, &lines, call, &fields);
        }
        if (reader->pass.bytes > MAX_PROGRAM_BYTES) {
            give_up(reader, "the program is larger than 2 MiB by this line");
        }
    }
    reader->nesting--;
}
/* NOLINTEND(misc-no-recursion) */

/* Passes. */

static void run_pass(Reader *reader, const GString *source)
{
    Pass *pass = &reader->pass;
    g_autoptr(GPtrArray) incdirs = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) macros = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) folded = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    reader->search.incdirs = incdirs;
    reader->texts = texts;
    reader->macros = macros;
    reader->folded_macros = folded;
    reader->work = reader->search.tries = reader->calls = pass->offset = pass->scope = 0;
    reader->ended = reader->lacks_file = pass->changed = false;
    pass->number++;
    forget_mistakes(pass);
    sections_begin_pass(pass);

    const char *file = g_intern_string(pass->program->path);
    read_text(reader, file, prelude, sizeof prelude - 1);
    read_text(reader, file, source->str, source->len);
    symbols_end_pass(pass);
    sections_end_pass(pass);
}

bool assemble(Program *program, const GString *source, const char *const *folders, GString *error)
{
    g_autoptr(GHashTable) symbols = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) folded = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) mistakes = g_string_new(NULL);
    g_autoptr(GArray) addresses = g_array_new(false, false, sizeof(uint32_t));
    g_autoptr(GPtrArray) roots = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(roots, g_path_get_dirname(program->path));
    for (; folders && *folders; folders++) {
        g_ptr_array_add(roots, g_strdup(*folders));
    }
    program->lines = g_array_new(false, false, sizeof(SourceLine));
    Reader reader = {.search.roots = roots};
    Pass *pass = &reader.pass;
    *pass = (Pass){.program = program,
                   .mistakes = mistakes,
                   .symbols = symbols,
                   .folded = folded,
                   .addresses = addresses};
    uint64_t work = 0;
    do {
        run_pass(&reader, source);
        work += reader.work + FILE_WORK * reader.search.tries;
        if (pass->changed && (pass->number == MAX_PASSES || work > MAX_TOTAL_WORK)) {
            give_up(&reader, "the symbols do not settle: define constants before they are used");
        }
    } while (pass->changed && !reader.gave_up);
    if (mistakes->len == 0 && pass->bytes == 0) {
        give_up(&reader, "the source makes no code");
    }
    if (mistakes->len == 0) {
        sections_finish(pass);
    }
    g_ptr_array_unref(pass->sections);
    g_string_append(error, mistakes->str);
    return mistakes->len == 0;
}
