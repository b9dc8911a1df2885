/* Reading and writing files so that no failure goes unseen and nothing of the user's is lost. Each
 * call that fails says why in `error`. */
#ifndef UTIL_FILES_H
#define UTIL_FILES_H

#include <stdbool.h>
#include <stdio.h>

#include <glib.h>

/* files.c */

enum {
    FILES_READ_LIMIT = 128 << 20,
};

/* Appends the whole of a file to `content`, or fails as soon as it proves longer than the limit. */
bool files_read(const char *path, GString *content, GString *error);
bool files_read_up_to(const char *path, size_t limit, GString *content, GString *error);

/* Makes the folder and its parents, if they are missing. */
bool files_make_folder(const char *path, GString *error);

/* Says "cannot VERB PATH: " and what errno holds. Returns false. */
bool files_fail(const char *verb, const char *path, GString *error);

/* output.c, through which every output is written. Its header has the rules. */

/* Marks an input, which nothing may replace by whatever name. `path` may be NULL. */
void files_protect(const char *path);

/* Begins a run with this output folder, whose parent must exist. Call it before any fork. */
void files_guard_folder(const char *folder);

/* Takes a path that the user has named for an output. `form` is a regular expression, anchored at
 * the start of the file, that only an earlier output of this kind matches. It must stay valid. */
bool files_claim(const char *path, const char *form, GString *error);

/* Takes names in the output folder: adds "+again" or "+again2" and so on to `stem` until it is free
 * with each of `endings`, which end with a NULL, and removes what earlier runs left under those
 * names. */
void files_choose_stem(GString *stem, const char *const *endings);

bool files_may_write(const char *path);

/* Whether the path is a pipe, a device, or the file behind standard output or standard error. Each
 * write to such a path follows the last. */
bool files_is_stream(const char *path);

/* Makes the file's folder if it is missing. Nobody ever sees a part of the file, and a failure
 * leaves the old one. */
bool files_write(const char *path, const GString *content, GString *error);

/* The same in pieces. files_create() gives a nameless file, or NULL. files_close() writes what it
 * holds to `path`; fclose() in its place writes nothing. */
FILE *files_create(const char *path, GString *error);
bool files_close(FILE *draft, const char *path, GString *error);

/* A name by which other code may open the draft, here or in a child. Free it. */
char *files_draft_path(FILE *draft);

/* Removes the file if it may be replaced. Returns whether it did. */
bool files_remove(const char *path);

#endif
