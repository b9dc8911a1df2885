/* Writes every output, and decides in objection_to() whether it may take the place of a file.
 *
 *   the file there                          is replaced
 *   an input, or blitsim itself             never
 *   a stream                                never: the output follows what it holds
 *   under a name that the user gave         if it is empty, or an output of the same kind
 *   under a name that blitsim made up       if blitsim wrote those very bytes there
 *
 * A named file is judged by its form, since it may have come from version control or another
 * machine. For the others the output folder keeps receipts. Each is a file in .blitsim, named by a
 * digest of an output's name and bytes, which says what run wrote it, and when. */
#include "util/files.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "util/strings.h"

static GHashTable *inputs; /* a set of identities */
static GHashTable *claims; /* from an absolute path to its form */

static struct {
    char *folder; /* absolute */
    int locks;    /* the folder above it, open for the whole run: see reserve() */
    uint32_t id;
    int64_t start;
} run = {.locks = -1};

/* ---- What is there ---- */

/* The same for every name of one file. */
static char *identity_of(const struct stat *file)
{
    return g_strdup_printf("%ju %ju", (uintmax_t)file->st_dev, (uintmax_t)file->st_ino);
}

static void table_insert(GHashTable **table, char *key, const char *value)
{
    if (*table == NULL) {
        *table = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    }
    g_hash_table_insert(*table, key, (char *)value);
}

void files_protect(const char *path)
{
    struct stat file;
    if (path != NULL && stat(path, &file) == 0) {
        table_insert(&inputs, identity_of(&file), "");
    }
}

static bool is_input(const struct stat *file)
{
    g_autofree char *identity = identity_of(file);
    return inputs != NULL && g_hash_table_contains(inputs, identity);
}

/* Standard output or standard error, if it goes to this file. Otherwise NULL. */
static FILE *standard_stream_to(const char *path)
{
    FILE *const streams[] = {stdout, stderr};
    struct stat file, stream;
    for (size_t i = 0; i < G_N_ELEMENTS(streams) && stat(path, &file) == 0; i++) {
        if (fstat(fileno(streams[i]), &stream) == 0 && stream.st_dev == file.st_dev &&
            stream.st_ino == file.st_ino && S_ISREG(file.st_mode)) {
            return streams[i];
        }
    }
    return NULL;
}

bool files_is_stream(const char *path)
{
    struct stat file;
    return stat(path, &file) == 0 && (!S_ISREG(file.st_mode) || standard_stream_to(path) != NULL);
}

/* NULL unless the path has been claimed. */
static const char *form_for(const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    return claims != NULL ? g_hash_table_lookup(claims, absolute) : NULL;
}

static bool has_form(const char *path, const char *form)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, NULL);
    g_autoptr(GRegex) regex =
        g_regex_new(form, G_REGEX_RAW | G_REGEX_DOTALL, G_REGEX_MATCH_ANCHORED, NULL);
    return file != NULL &&
           g_regex_match_full(regex, g_mapped_file_get_contents(file),
                              (gssize)g_mapped_file_get_length(file), 0, 0, NULL, NULL);
}

/* ---- Receipts ---- */

/* Its path within the output folder, or NULL if blitsim has not made up the name. */
static char *made_up_name(const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    return run.folder != NULL && g_str_has_prefix(absolute, run.folder) && form_for(path) == NULL
               ? g_strdup(absolute + strlen(run.folder))
               : NULL;
}

static char *receipt_path(const char *name, const char *bytes, size_t length)
{
    g_autofree char *digest =
        g_compute_hmac_for_data(G_CHECKSUM_SHA1, (const guchar *)name, strlen(name),
                                (const guchar *)(length > 0 ? bytes : ""), length);
    return g_build_filename(run.folder, ".blitsim", digest, NULL);
}

/* The path of the receipt for what the file holds now, or NULL if there is none. */
static char *find_receipt(const char *path)
{
    g_autofree char *name = made_up_name(path);
    g_autoptr(GMappedFile) file = name != NULL && g_file_test(path, G_FILE_TEST_IS_REGULAR)
                                      ? g_mapped_file_new(path, false, NULL)
                                      : NULL;
    g_autofree char *receipt = file != NULL ? receipt_path(name, g_mapped_file_get_contents(file),
                                                           g_mapped_file_get_length(file))
                                            : NULL;
    return receipt != NULL && access(receipt, F_OK) == 0 ? g_steal_pointer(&receipt) : NULL;
}

/* If this fails, a later run only takes another name for its file. */
static void write_receipt(const char *receipt)
{
    g_autofree char *folder = g_path_get_dirname(receipt);
    mkdir(folder, 0777);
    FILE *file = fopen(receipt, "w");
    if (file != NULL) {
        fprintf(file, "%" PRIu32 " %" PRId64 "\n", run.id, g_get_real_time());
        fclose(file);
    }
}

typedef enum {
    BY_EARLIER_RUN, /* or by nobody */
    BY_THIS_RUN,
    BY_RUN_ALONGSIDE,
} Author;

static Author author_of(const char *path)
{
    g_autofree char *receipt = find_receipt(path);
    g_autofree char *text = NULL;
    if (receipt == NULL || !g_file_get_contents(receipt, &text, NULL, NULL)) {
        return BY_EARLIER_RUN;
    }
    char *rest = NULL;
    if (g_ascii_strtoull(text, &rest, 10) == run.id) {
        return BY_THIS_RUN;
    }
    const int64_t time = g_ascii_strtoll(rest, NULL, 10);
    return time >= run.start && time <= g_get_real_time() ? BY_RUN_ALONGSIDE : BY_EARLIER_RUN;
}

/* ---- The decision ---- */

/* Why the file must stay as it is, or NULL. */
static const char *objection_to(const char *path, const char *form)
{
    struct stat file;
    if (stat(path, &file) != 0 || !S_ISREG(file.st_mode)) {
        return NULL;
    }
    if (is_input(&file)) {
        return "is an input";
    }
    if (form != NULL) {
        return file.st_size == 0 || files_is_stream(path) || has_form(path, form)
                   ? NULL
                   : "is not as blitsim writes such a file; remove it, or name another";
    }
    g_autofree char *name = made_up_name(path);
    g_autofree char *receipt = files_is_stream(path) ? NULL : find_receipt(path);
    return name == NULL || receipt != NULL ? NULL : "blitsim did not write";
}

static bool allow(const char *path, const char *form, GString *error)
{
    const char *objection = objection_to(path, form);
    if (objection != NULL) {
        append_printable(g_string_append(error, "will not write over "), path);
        g_string_append_printf(error, ", which %s", objection);
        return false;
    }
    g_autofree char *folder = g_path_get_dirname(path);
    errno = EISDIR;
    return g_file_test(path, G_FILE_TEST_IS_DIR) ? files_fail("write", path, error)
                                                 : files_make_folder(folder, error);
}

bool files_may_write(const char *path)
{
    return objection_to(path, form_for(path)) == NULL;
}

/* ---- Names ---- */

void files_guard_folder(const char *folder)
{
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    g_autofree char *parent = g_path_get_dirname(absolute);
    g_free(run.folder);
    run.folder = g_build_filename(absolute, "/", NULL);
    run.locks = open(parent, O_RDONLY | O_CLOEXEC);
    run.id = g_random_int();
    run.start = g_get_real_time();
}

bool files_claim(const char *path, const char *form, GString *error)
{
    if (form_for(path) != NULL && !files_is_stream(path)) {
        append_printable(g_string_append(error, "will not write two reports to "), path);
        return false;
    }
    const bool allowed = allow(path, form, error);
    if (allowed) {
        table_insert(&claims, g_canonicalize_filename(path, NULL), form);
    }
    return allowed;
}

static bool is_locked_by_another_run(struct flock lock)
{
    lock.l_type = F_WRLCK;
    return fcntl(run.locks, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

/* Keeps a name from other runs until this one ends, by locking a byte that its hash picks. Workers
 * inherit the open folder, and so share its locks. */
static bool reserve(const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA1, absolute, -1);
    hash[2 * sizeof(off_t) - 1] = '\0';
    const struct flock lock = {
        .l_type = F_RDLCK, .l_start = (off_t)g_ascii_strtoull(hash, NULL, 16), .l_len = 1};
    if (is_locked_by_another_run(lock)) {
        return false;
    }
    fcntl(run.locks, F_OFD_SETLK, &lock);
    return !is_locked_by_another_run(lock);
}

static bool take_stem(const char *stem, const char *const *endings)
{
    g_autoptr(GPtrArray) stale = g_ptr_array_new_with_free_func(g_free);
    for (const char *const *ending = endings; *ending != NULL; ending++) {
        g_autofree char *path = g_strconcat(stem, *ending, NULL);
        const Author author = author_of(path);
        if (form_for(path) != NULL || !files_may_write(path) || author == BY_RUN_ALONGSIDE ||
            (ending == endings && !reserve(path))) {
            return false;
        }
        if (author == BY_EARLIER_RUN) {
            g_ptr_array_add(stale, g_steal_pointer(&path));
        }
    }
    for (guint i = 0; i < stale->len; i++) {
        files_remove(stale->pdata[i]);
    }
    return true;
}

void files_choose_stem(GString *stem, const char *const *endings)
{
    const size_t length = stem->len;
    for (unsigned attempt = 1; !take_stem(stem->str, endings); attempt++) {
        g_string_truncate(stem, length);
        g_string_append_printf(stem, attempt > 1 ? "+again%u" : "+again", attempt);
    }
}

/* ---- Writing ---- */

bool files_remove(const char *path)
{
    g_autofree char *receipt = find_receipt(path);
    const bool removed = !files_is_stream(path) && files_may_write(path) && unlink(path) == 0;
    if (removed && receipt != NULL) {
        unlink(receipt);
    }
    return removed;
}

static bool write_through(const char *path, const GString *content, GString *error)
{
    FILE *standard = standard_stream_to(path);
    fflush(stdout); /* a pipe or a terminal may be behind both */
    FILE *file = standard != NULL ? standard : fopen(path, "wb");
    if (file == NULL) {
        return files_fail("write", path, error);
    }
    const bool written = fwrite(content->str, 1, content->len, file) == content->len;
    const bool flushed = (standard != NULL ? fflush(file) : fclose(file)) == 0;
    return (written && flushed) || files_fail("write", path, error);
}

static bool write_and_rename(const char *path, const GString *content, GString *error)
{
    g_autoptr(GError) problem = NULL;
    if (!g_file_set_contents_full(
            path, content->str, (gssize)content->len,
            G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0666, &problem)) {
        const char *cause = strrchr(problem->message, ':');
        append_printable(g_string_append(error, "cannot write "), path);
        g_string_append(error, cause != NULL ? cause : "");
    }
    return problem == NULL;
}

bool files_write(const char *path, const GString *content, GString *error)
{
    if (!allow(path, form_for(path), error)) {
        return false;
    }
    /* The receipt comes first, so that no other process finds the file without one. */
    g_autofree char *name = made_up_name(path);
    g_autofree char *old_receipt = find_receipt(path);
    g_autofree char *receipt = name != NULL ? receipt_path(name, content->str, content->len) : NULL;
    if (receipt != NULL) {
        write_receipt(receipt);
    }
    if (receipt != NULL && g_strcmp0(receipt, old_receipt) == 0) {
        return true;
    }
    const bool written = files_is_stream(path) || g_file_test(path, G_FILE_TEST_IS_SYMLINK)
                             ? write_through(path, content, error)
                             : write_and_rename(path, content, error);
    if (written && old_receipt != NULL) {
        unlink(old_receipt);
    }
    return written;
}

FILE *files_create(const char *path, GString *error)
{
    if (!allow(path, form_for(path), error)) {
        return NULL;
    }
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_build_filename(folder, ".blitsim-XXXXXX", NULL);
    const int draft = g_mkstemp_full(name, O_RDWR | O_CLOEXEC, 0600);
    if (draft < 0) {
        files_fail("write", path, error);
        return NULL;
    }
    unlink(name);
    return fdopen(draft, "w+");
}

bool files_close(FILE *draft, const char *path, GString *error)
{
    g_autoptr(GMappedFile) map = fflush(draft) == 0 && ferror(draft) == 0
                                     ? g_mapped_file_new_from_fd(fileno(draft), false, NULL)
                                     : NULL;
    if (map == NULL) {
        files_fail("write", path, error);
    }
    fclose(draft);
    const size_t length = map != NULL ? g_mapped_file_get_length(map) : 0;
    const GString content = {length > 0 ? g_mapped_file_get_contents(map) : "", length, 0};
    return map != NULL && files_write(path, &content, error);
}

char *files_draft_path(FILE *draft)
{
    return g_strdup_printf("/proc/self/fd/%d", fileno(draft));
}
