/* Writing files so that no failure goes unseen and nothing of the user's is lost. Each call that
 * fails says why in `error`. */
#ifndef UTIL_FILES_H
#define UTIL_FILES_H

#include <stdbool.h>
#include <stdio.h>

#include <glib.h>

/* Marks an input, which nothing may replace by whatever name. `path` may be NULL. */
void files_protect(const char *path);

/* Names the output folder. Each file written straight into it gets a stamp in its subfolder
 * .blitsim, and only a file that still matches its stamp is replaced. */
void files_guard_folder(const char *folder);

/* Whether the two rules above allow a write. */
bool files_may_write(const char *path);

/* Lengthens `stem` with "+again" until it may be written with each of `endings`, which end with a
 * NULL. */
void files_choose_stem(GString *stem, const char *const *endings);

/* Stamps a file that files_create() began and other code has filled. */
void files_stamp(const char *path);

/* For a report, which may be anywhere: fails if `path` is an input, or holds something whose start
 * does not match the regular expression `signature`. Otherwise it may be written from then on. */
bool files_claim(const char *path, const char *signature, GString *error);

/* Makes the folder and its parents, if they are missing. */
bool files_make_folder(const char *path, GString *error);

/* Opens a file for writing, making its folder first. NULL on failure. */
FILE *files_create(const char *path, GString *error);

/* Closes the file, and fails if any write to it did. */
bool files_close(FILE *file, const char *path, GString *error);

bool files_write(const char *path, const GString *content, GString *error);

/* The same, but nobody ever sees a part of the file, and a failure leaves the old one. */
bool files_replace(const char *path, const GString *content, GString *error);

/* Appends the whole of a file to `content`. */
bool files_read(const char *path, GString *content, GString *error);

/* The same, but it fails as soon as the file proves longer than `limit`. */
bool files_read_up_to(const char *path, size_t limit, GString *content, GString *error);

/* Says "cannot VERB PATH: " and what errno holds. Returns false. */
bool files_fail(const char *verb, const char *path, GString *error);

#endif
