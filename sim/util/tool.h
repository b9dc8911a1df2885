/* Running other programs, such as Verilator or an assembler, and the temporary folders that they
 * work in. */
#ifndef UTIL_TOOL_H
#define UTIL_TOOL_H

#include <stdbool.h>
#include <stddef.h>

#include <glib.h>

/* Returns a new folder, or NULL. Its absolute path is plain. Until it is removed, an interrupt only
 * stops the tools; it takes its course afterwards. */
char *temporary_folder_make(GString *error);

/* Removes all that is in it too, and frees the path, which may be NULL. */
void temporary_folder_remove(char *folder);

/* Whether make, Verilator and Yosys all take the path as it is. */
bool tool_path_is_plain(const char *path);

/* Only `words` and `log` are needed. */
typedef struct {
    const char *const *words; /* the program and its arguments, then NULL; no shell reads them */
    const char *package;      /* of Debian, to be named if the program is missing */
    const char *folder;       /* in which it runs, if not ours */
    const char *temporary;    /* its TMPDIR */
    double seconds;           /* after which it is stopped, with its children */
    bool by_processor_time;   /* `seconds` counts its own, and not the wall clock's */
    size_t max_file_bytes;    /* of any file that it writes */

    /* Standard error is appended to `log`. So is standard output, unless `output` takes it, or
     * `take_line` takes it line by line. When that returns false the tool has done enough. */
    GString *log, *output;
    bool (*take_line)(void *context, char *line);
    void *context;
} Tool;

typedef enum {
    TOOL_SUCCEEDED,
    TOOL_FAILED, /* its log may say why */
    TOOL_OUT_OF_TIME,
    TOOL_NOT_RUN, /* or interrupted; only then is anything put in `error` */
} ToolEnd;

/* The tool gets no input, the C locale, and nothing of a make that runs blitsim. */
ToolEnd tool_run(const Tool *tool, GString *error);

/* Fails, and names the package, unless the program is there. */
bool tool_require(const char *program, const char *package, GString *error);

#endif
