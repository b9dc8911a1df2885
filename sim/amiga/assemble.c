/* Makes a program of a source: the Devpac pass, and then GNU as and ld in a folder of their own.
 * Also finds the line of an address. */
#include "amiga/program.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>

#include "amiga/devpac/devpac.h"
#include "util/files.h"
#include "util/strings.h"

enum {
    MAX_TOOL_FILE_BYTES = 128 << 20,
    MAX_COMPLAINTS = 10,
};

static const char *const tool_files[] = {"program.s", "program.o", "program.bin"};

void program_locate(const Program *program, uint32_t address, GString *text)
{
    const SourceLine *found = NULL;
    if (program->lines && address - program->address < program->image->len) {
        for (size_t low = 0, high = program->lines->len; low < high;) {
            const size_t middle = (low + high) / 2;
            const SourceLine *line = &g_array_index(program->lines, SourceLine, middle);
            if (line->address <= address) {
                found = line;
                low = middle + 1;
            } else {
                high = middle;
            }
        }
    }
    append_printable(text, found ? found->file : program->path);
    g_string_append_printf(text, found ? ":%u" : ":$%06x", found ? found->line : address);
}

/* The size of a block can depend on labels, and then only `as` knows it. */
static void limit_files(gpointer unused)
{
    (void)unused;
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){MAX_TOOL_FILE_BYTES, MAX_TOOL_FILE_BYTES});
    signal(SIGXFSZ, SIG_IGN);
}

/* Returns what the tool said on standard error, or NULL if it cannot be run. */
static char *run_tool(const char *folder, const char *command, bool *succeeded, GString *error)
{
    g_auto(GStrv) words = g_strsplit(command, " ", -1);
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "LC_ALL", "C", true);
    char *complaints = NULL;
    int status = 0;
    if (!g_spawn_sync(folder, words, environment, G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL,
                      limit_files, NULL, NULL, &complaints, &status, NULL)) {
        g_string_append_printf(error,
                               "cannot run %s, which a source needs: install the package "
                               "binutils-m68k-linux-gnu",
                               words[0]);
    }
    *succeeded = complaints && status == 0;
    return complaints;
}

/* The tools speak of the rewritten text, which the user never sees. */
static const char *plain_cause(const char *cause)
{
    static const char *const causes[][2] = {
        {"operands mismatch", "a 68000 has no such instruction: check its size and its operands"},
        {"Unknown operator", "a 68000 has no such instruction: check its size and its operands"},
        {"syntax error", "a 68000 has no such instruction: check its size and its operands"},
        {"68020", "a 68000 has no such instruction: check its size and its operands"},
        {"byte branch",
         "a short branch cannot go to the very next instruction, or beyond 126 bytes"},
        {"out of range", "a value or a distance is too large for its field"},
        {"too large for field", "a value or a distance is too large for its field"},
        {"truncated", "a value or a distance is too large for its field"},
        {"sections)", "this arithmetic cannot be done on the address of a label"},
        {"can't resolve", "this arithmetic cannot be done on the address of a label"},
        {"definition loop", "a symbol is defined in terms of itself"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(causes); i++) {
        if (strstr(cause, causes[i][0])) {
            return causes[i][1];
        }
    }
    return cause;
}

/* `as` gives a line of its input, and `ld` an offset in the program. */
static void append_place(const Program *program, const Rewritten *rewritten, const char *complaint,
                         GString *error)
{
    const char *offset = strstr(complaint, "(.text+");
    const guint64 line = g_str_has_prefix(complaint, "program.s:")
                             ? g_ascii_strtoull(strchr(complaint, ':') + 1, NULL, 10)
                             : 0;
    if (offset) {
        const guint64 address = program->address + g_ascii_strtoull(strchr(offset, '+'), NULL, 16);
        program_locate(program, (uint32_t)address, error);
    } else if (line > 0 && line <= rewritten->lines->len) {
        const SourceLine *source = &g_array_index(rewritten->lines, SourceLine, line - 1);
        append_printable(error, source->file);
        g_string_append_printf(error, ":%u", source->line);
    } else {
        append_printable(error, program->path);
    }
}

static bool report(const Program *program, const Rewritten *rewritten, const char *complaints,
                   GString *error)
{
    g_auto(GStrv) lines = g_strsplit(complaints, "\n", MAX_COMPLAINTS + 2);
    g_autoptr(GString) message = g_string_new(NULL);
    for (char **line = lines; line[0] && line[1]; line++) {
        const char *cause = strstr(*line, ": ");
        if (!cause || g_str_has_suffix(*line, ":") || strstr(*line, "treating warnings")) {
            continue;
        }
        append_place(program, rewritten, *line, g_string_truncate(message, 0));
        append_printable(g_string_append(message, ": "), plain_cause(cause + 2));
        if (!strstr(error->str, message->str)) {
            g_string_append_printf(error, "%s%s", error->len ? "\n" : "", message->str);
        }
    }
    if (error->len == 0) {
        append_printable(error, program->path);
        g_string_append(error, ": the assembler failed, and did not say why");
    }
    return false;
}

static gint by_address(gconstpointer one, gconstpointer other)
{
    const uint32_t a = ((const SourceLine *)one)->address, b = ((const SourceLine *)other)->address;
    return (a > b) - (a < b);
}

/* The linker's output is the program, and then the address of each line. */
static bool take_output(Program *program, const Rewritten *rewritten, const char *folder)
{
    g_autofree char *path = g_build_filename(folder, "program.bin", NULL);
    g_autofree char *output = NULL;
    const gsize table_bytes = (gsize)4 * rewritten->lines->len;
    gsize count = 0;
    if (!g_file_get_contents(path, &output, &count, NULL) || count < table_bytes) {
        return false;
    }
    const uint8_t *bytes = (const uint8_t *)output;
    count -= table_bytes;
    g_byte_array_append(program->image, bytes, (guint)count);
    program->lines = g_array_new(false, false, sizeof(SourceLine));
    for (size_t i = 0; i < rewritten->lines->len; i++) {
        SourceLine line = g_array_index(rewritten->lines, SourceLine, i);
        if (line.address) {
            line.address = big_endian_long(bytes + count + 4 * i);
            g_array_append_val(program->lines, line);
        }
    }
    g_array_sort(program->lines, by_address);
    return true;
}

static bool run_tools(Program *program, const Rewritten *rewritten, const char *folder,
                      GString *error)
{
    g_autofree char *source = g_build_filename(folder, "program.s", NULL);
    bool succeeded = false;
    if (!files_write(source, rewritten->text, error)) {
        return false;
    }
    g_autofree char *from_as =
        run_tool(folder, "m68k-linux-gnu-as -m68000 --fatal-warnings program.s -o program.o",
                 &succeeded, error);
    if (!succeeded) {
        return from_as && report(program, rewritten, from_as, error);
    }
    /* It keeps a bad output too, whose table turns the offsets in its complaints into lines. */
    g_autofree char *link = g_strdup_printf("m68k-linux-gnu-ld -Ttext=%#x -e %#x --oformat binary "
                                            "--noinhibit-exec program.o -o program.bin",
                                            program->address, program->entry);
    g_autofree char *from_ld = run_tool(folder, link, &succeeded, error);
    if (!from_ld) {
        return false;
    }
    return (take_output(program, rewritten, folder) && succeeded && !strstr(from_ld, "(.text+")) ||
           report(program, rewritten, from_ld, error);
}

bool assemble(Program *program, const GString *source, const char *const *folders, GString *error)
{
    Rewritten rewritten;
    bool good = devpac_rewrite(&rewritten, program->path, source, folders, error);
    program->address = program->entry = rewritten.origin;
    g_autofree char *folder = good ? g_dir_make_tmp("blitsim-XXXXXX", NULL) : NULL;
    good = good && (folder ? run_tools(program, &rewritten, folder, error)
                           : files_fail("make a folder in", g_get_tmp_dir(), error));
    for (size_t i = 0; folder && i <= G_N_ELEMENTS(tool_files); i++) {
        g_autofree char *path =
            g_build_filename(folder, i < G_N_ELEMENTS(tool_files) ? tool_files[i] : NULL, NULL);
        g_remove(path); /* and at last the folder itself */
    }
    rewritten_free(&rewritten);
    return good;
}
