/* The text of a source: where its files are, and how a line falls into fields. */
#include "amiga/devpac/pass.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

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
static char *find_under(Search *search, const char *folder, const char *name)
{
    search->tries++;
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
        for (guint i = 0; i < search->roots->len; i++) {
            if (lies_in(path, search->roots->pdata[i])) {
                return g_strdup(path + (g_str_has_prefix(path, "./") ? 2 : 0));
            }
        }
    }
    return NULL;
}

char *find_file(Search *search, const char *includer, const char *name)
{
    g_autofree char *beside = g_path_get_dirname(includer);
    char *path = find_under(search, beside, name);
    for (guint i = 0; i < search->roots->len * search->incdirs->len && !path; i++) {
        const char *incdir = search->incdirs->pdata[i % search->incdirs->len];
        g_autofree char *longer = g_strconcat(incdir, "/", name, NULL);
        path = find_under(search, search->roots->pdata[i / search->incdirs->len], longer);
    }
    return path;
}

/* Fields. */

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

Fields split_line(const char *line, GString *room)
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
