#include "build/scratch.h"

#include <ctype.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "util/files.h"
#include "util/resources.h"

enum {
    OPEN_FOLDERS = 8
};

static bool is_plain(const char *path)
{
    bool plain = path[0] != '-';
    for (const char *at = path; *at != '\0'; at++) {
        plain = plain && (isalnum((unsigned char)*at) || strchr("/._-", *at) != NULL);
    }
    return plain;
}

static bool create_in(const char *parent, Scratch *scratch)
{
    char *whole = parent != NULL ? realpath(parent, NULL) : NULL;
    if (whole != NULL && is_plain(whole)) {
        words_addf(&scratch->paths, "%s/blitsim-XXXXXX", whole);
        scratch->folder = mkdtemp(scratch->paths.items[scratch->paths.count - 1]);
    }
    free(whole);
    return scratch->folder != NULL;
}

bool scratch_create(Scratch *scratch, Text *error)
{
    /* No link can help an awkward TMPDIR, as make looks at the real path of where it runs. */
    return create_in(getenv("TMPDIR"), scratch) || create_in(P_tmpdir, scratch) ||
           files_fail("make a folder in", P_tmpdir, error);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

void scratch_remove(Scratch *scratch)
{
    if (scratch->folder != NULL) {
        nftw(scratch->folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    }
    words_free(&scratch->paths);
    words_free(&scratch->aliases);
    words_free(&scratch->originals);
    scratch->folder = NULL;
}

const char *scratch_path(Scratch *scratch, const char *name)
{
    words_addf(&scratch->paths, "%s/%s", scratch->folder, name);
    return scratch->paths.items[scratch->paths.count - 1];
}

/* The alias ends like the original, for Verilator goes by the suffix. */
static const char *add_link(Scratch *scratch, const char *path, const char *target, Text *error)
{
    const char *slash = strrchr(path, '/');
    const char *name = slash != NULL ? slash + 1 : path;
    const char *suffix = strrchr(name, '.');
    Text alias = {0};
    text_printf(&alias, "%s/%zu-", scratch->folder, scratch->aliases.count);
    text_append_file_name(&alias, name);
    if (suffix != NULL && is_plain(suffix) && strstr(strrchr(alias.str, '/'), suffix) == NULL) {
        text_append(&alias, suffix);
    }
    words_add(&scratch->aliases, text_string(&alias));
    words_add(&scratch->originals, path);
    text_free(&alias);

    const char *link = scratch->aliases.items[scratch->aliases.count - 1];
    return symlink(target, link) == 0 || files_fail("write", link, error) ? link : NULL;
}

const char *scratch_alias(Scratch *scratch, const char *path, Text *error)
{
    char *target = realpath(path, NULL);
    const char *alias = NULL;
    if (target == NULL || access(target, R_OK) != 0) {
        files_fail("read", path, error);
    } else if (is_plain(path)) {
        words_add(&scratch->paths, path);
        alias = scratch->paths.items[scratch->paths.count - 1];
    } else {
        alias = add_link(scratch, path, target, error);
    }
    free(target);
    return alias;
}

const char *scratch_resource(Scratch *scratch, const char *name, Text *error)
{
    Text path = {0};
    const bool found = resources_find(name, &path, error);
    const char *alias = found ? scratch_alias(scratch, text_string(&path), error) : NULL;
    text_free(&path);
    return alias;
}

/* Appends the first alias or character of `message`, and returns the rest. */
static const char *unalias_first(const Scratch *scratch, const char *message, Text *text)
{
    for (size_t i = 0; i < scratch->aliases.count; i++) {
        const size_t length = strlen(scratch->aliases.items[i]);
        if (strncmp(message, scratch->aliases.items[i], length) == 0) {
            text_append(text, scratch->originals.items[i]);
            return message + length;
        }
    }
    text_append_bytes(text, *message == '\t' ? " " : message, 1);
    return message + 1;
}

void scratch_unalias(const Scratch *scratch, const char *message, Text *text)
{
    Text restored = {0};
    while (*message != '\0') {
        message = unalias_first(scratch, message, &restored);
    }
    text_append_printable(text, text_string(&restored));
    text_free(&restored);
}
