#include "util/files.h"

#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "util/strings.h"

enum {
    SIGNATURE_BYTES = 1024,
};

static GHashTable *inputs;  /* of identities */
static GHashTable *reports; /* of the paths that have been claimed */
static char *guarded_folder;

bool files_fail(const char *verb, const char *path, GString *error)
{
    const char *cause = strerror(errno);
    g_string_append_printf(error, "cannot %s ", verb);
    append_printable(error, path);
    g_string_append_printf(error, ": %s", cause);
    return false;
}

static void add_to_set(GHashTable **set, char *member)
{
    if (*set == NULL) {
        *set = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    }
    g_hash_table_add(*set, member);
}

static bool is_in_set(GHashTable *set, const char *member)
{
    return set != NULL && g_hash_table_contains(set, member);
}

/* The same for every name of one file. Empty if there is none. */
static char *identify(const char *path)
{
    struct stat file;
    return stat(path, &file) == 0
               ? g_strdup_printf("%ju %ju", (uintmax_t)file.st_dev, (uintmax_t)file.st_ino)
               : g_strdup("");
}

void files_protect(const char *path)
{
    if (path != NULL && g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        add_to_set(&inputs, identify(path));
    }
}

static bool is_input(const char *path)
{
    g_autofree char *identity = identify(path);
    return is_in_set(inputs, identity);
}

void files_guard_folder(const char *folder)
{
    g_free(guarded_folder);
    guarded_folder = g_strdup(folder);
}

/* NULL for a file that needs no stamp. */
static char *find_stamp(const char *path)
{
    if (guarded_folder == NULL || is_in_set(reports, path)) {
        return NULL;
    }
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *here = identify(folder);
    g_autofree char *guarded = identify(guarded_folder);
    return strcmp(here, guarded) == 0 ? g_build_filename(folder, ".blitsim", name, NULL) : NULL;
}

static char *describe(const struct stat *file)
{
    return g_strdup_printf("%jd %jd.%09ld\n", (intmax_t)file->st_size,
                           (intmax_t)file->st_mtim.tv_sec, file->st_mtim.tv_nsec);
}

/* If this fails, a later run only takes another name for its file. */
static void write_stamp(const char *path, const char *content)
{
    g_autofree char *stamp = find_stamp(path);
    if (stamp != NULL) {
        g_autofree char *folder = g_path_get_dirname(stamp);
        mkdir(folder, 0777);
        remove(stamp); /* GLib 2.74 would leave the end of a longer one */
        g_file_set_contents_full(stamp, content, -1, G_FILE_SET_CONTENTS_NONE, 0666, NULL);
    }
}

void files_stamp(const char *path)
{
    struct stat file;
    if (stat(path, &file) == 0 && S_ISREG(file.st_mode)) {
        g_autofree char *description = describe(&file);
        write_stamp(path, description);
    }
}

bool files_may_write(const char *path)
{
    struct stat file;
    if (stat(path, &file) != 0 || !S_ISREG(file.st_mode)) {
        return true;
    }
    g_autofree char *stamp = find_stamp(path);
    g_autofree char *description = describe(&file);
    g_autofree char *stamped = NULL;
    /* An empty stamp is that of a file that was never finished. */
    return !is_input(path) &&
           (stamp == NULL || (g_file_get_contents(stamp, &stamped, NULL, NULL) &&
                              (*stamped == '\0' || strcmp(stamped, description) == 0)));
}

void files_choose_stem(GString *stem, const char *const *endings)
{
    for (const char *const *ending = endings; *ending != NULL;) {
        g_autofree char *path = g_strconcat(stem->str, *ending++, NULL);
        if (!files_may_write(path)) {
            g_string_append(stem, "+again");
            ending = endings;
        }
    }
}

static bool refuse(const char *what, const char *path, GString *error)
{
    g_string_append_printf(error, "will not write %sover ", what);
    append_printable(error, path);
    g_string_append(error, is_input(path) ? ", which is an input"
                                          : ", which blitsim did not write for this purpose");
    return false;
}

static bool starts_with(const char *path, const char *signature)
{
    char start[SIGNATURE_BYTES + 1] = "";
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return false;
    }
    const size_t length = fread(start, 1, SIGNATURE_BYTES, file);
    fclose(file);
    for (size_t i = 0; i < length; i++) {
        start[i] = (char)(start[i] != '\0' ? start[i] : ' '); /* an image has zeros */
    }
    return length == 0 || g_regex_match_simple(signature, start, G_REGEX_RAW | G_REGEX_DOTALL,
                                               G_REGEX_MATCH_ANCHORED);
}

bool files_claim(const char *path, const char *signature, GString *error)
{
    if (is_input(path) ||
        (g_file_test(path, G_FILE_TEST_IS_REGULAR) && !starts_with(path, signature))) {
        return refuse("a report ", path, error);
    }
    if (is_in_set(reports, path)) {
        g_string_append(error, "will not write two reports to ");
        append_printable(error, path);
        return false;
    }
    add_to_set(&reports, g_strdup(path));
    return true;
}

bool files_make_folder(const char *path, GString *error)
{
    return g_mkdir_with_parents(path, 0777) == 0 || files_fail("make the folder", path, error);
}

static bool prepare(const char *path, GString *error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return files_make_folder(folder, error) && (files_may_write(path) || refuse("", path, error));
}

FILE *files_create(const char *path, GString *error)
{
    if (!prepare(path, error)) {
        return NULL;
    }
    FILE *file = fopen(path, "wb");
    if (file == NULL) {
        files_fail("write", path, error);
    } else {
        write_stamp(path, "");
    }
    return file;
}

bool files_close(FILE *file, const char *path, GString *error)
{
    const bool intact = ferror(file) == 0;
    const bool closed = (fclose(file) == 0 && intact) || files_fail("write", path, error);
    files_stamp(path);
    return closed;
}

bool files_write(const char *path, const GString *content, GString *error)
{
    FILE *file = files_create(path, error);
    if (file == NULL) {
        return false;
    }
    if (content->len > 0) {
        fwrite(content->str, 1, content->len, file);
    }
    return files_close(file, path, error);
}

bool files_replace(const char *path, const GString *content, GString *error)
{
    struct stat file;
    /* A link, a pipe or a device must stay what it is. */
    if (lstat(path, &file) == 0 && !S_ISREG(file.st_mode)) {
        return files_write(path, content, error);
    }
    g_autoptr(GError) problem = NULL;
    if (!prepare(path, error)) {
        return false;
    }
    if (!g_file_set_contents_full(path, content->str, (gssize)content->len,
                                  G_FILE_SET_CONTENTS_CONSISTENT, 0666, &problem)) {
        const char *cause = strrchr(problem->message, ':');
        g_string_append(error, "cannot write ");
        append_printable(error, path);
        g_string_append(error, cause != NULL ? cause : "");
        return false;
    }
    files_stamp(path);
    return true;
}

bool files_read(const char *path, GString *content, GString *error)
{
    return files_read_up_to(path, SIZE_MAX, content, error);
}

bool files_read_up_to(const char *path, size_t limit, GString *content, GString *error)
{
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return files_fail("read", path, error);
    }
    char block[BUFSIZ];
    size_t total = 0;
    for (size_t length; total <= limit && (length = fread(block, 1, sizeof block, file)) > 0;) {
        g_string_append_len(content, block, (gssize)length);
        total += length;
    }
    errno = total > limit ? EFBIG : errno;
    const bool complete = (ferror(file) == 0 && total <= limit) || files_fail("read", path, error);
    fclose(file);
    return complete;
}
