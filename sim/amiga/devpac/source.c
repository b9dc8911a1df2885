/* The text of a source: where its files are, and how a line falls into fields. */
#include "amiga/devpac/pass.h"

#include <stdlib.h>

enum {
    MAX_PARTS = 32, /* of a path */
};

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

/* Follows the parts of a path from a folder. To AmigaDOS an empty part is the parent. */
static char *find_under(Search *search, const char *folder, char *const *parts)
{
    search->tries++;
    g_autofree char *path = g_strdup(folder);
    for (; *parts && g_file_test(path, G_FILE_TEST_EXISTS); parts++) {
        g_autofree char *parent = path;
        path = find_entry(parent, **parts ? *parts : "..");
    }
    for (guint i = 0; i < search->roots->len && g_file_test(path, G_FILE_TEST_IS_REGULAR); i++) {
        if (lies_in(path, search->roots->pdata[i])) {
            return g_strdup(path + (g_str_has_prefix(path, "./") ? 2 : 0));
        }
    }
    return NULL;
}

static bool is_named(const char *folder, const char *name)
{
    g_autofree char *real = realpath(folder, NULL);
    return real && same_word(strrchr(real, '/') + 1, name);
}

/* A path that begins at a volume or above, as "work:game/gfx/ship" does, is one of its author's
 * disk, so ever more of its start is dropped. The last folder is dropped only for a folder of that
 * name, or one given with -I: elsewhere a file of the same name may well be another. */
static char *find_path(Search *search, const char *beside, const char *name)
{
    const char *volume_end = strrchr(name, ':');
    g_auto(GStrv) parts = g_strsplit_set(volume_end ? volume_end + 1 : name, "/\\", MAX_PARTS);
    const guint count = volume_end || *name == '/' ? g_strv_length(parts) : 1;
    char *path = NULL;
    for (guint dropped = 0; dropped < count && !path; dropped++) {
        for (guint i = 0; i <= search->roots->len && !path; i++) {
            const char *folder = i == 0 ? beside : search->roots->pdata[i - 1];
            const bool loses_folder = dropped > 0 && dropped + 1 == count && *parts[dropped - 1];
            if (!loses_folder || i > 1 || is_named(folder, parts[dropped - 1])) {
                path = find_under(search, folder, parts + dropped);
            }
        }
    }
    return path;
}

char *find_file(Search *search, const char *includer, const char *name)
{
    g_autofree char *beside = g_path_get_dirname(includer);
    char *path = find_path(search, beside, name);
    for (guint i = 0; i < search->incdirs->len && !path && !strchr(name, ':'); i++) {
        const char *incdir = search->incdirs->pdata[i];
        const bool is_closed = !*incdir || strchr(":/\\", incdir[strlen(incdir) - 1]);
        g_autofree char *longer = g_strconcat(incdir, is_closed ? "" : "/", name, NULL);
        path = find_path(search, beside, longer);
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
        fields.size_as_typed = text[length - 1];
        fields.size = g_ascii_tolower(fields.size_as_typed);
    }
    g_string_append_len(room, text, (gssize)length - (fields.size ? 2 : 0));
    const size_t operands = g_string_append_c(room, '\0')->len;
    fields.comment = length ? copy_operands(skip_blanks(text + length), room) : "";
    fields.label = room->str;
    fields.operation = room->str + operation;
    fields.operands = room->str + operands;
    return fields;
}
