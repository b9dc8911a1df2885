/* Running blitsim, or any shell command, as a user would. Commands run in the repository's root,
 * with $BLITSIM the program, $BLITSIM_BUILD the build folder, and $SCRATCH a folder of the test's.
 */
#ifndef SUPPORT_COMMAND_H
#define SUPPORT_COMMAND_H

#include <stdbool.h>

#include <glib.h>

/* Valid until the next command. */
typedef struct {
    int status; /* the exit status, or 128 plus a signal */
    const char *out, *err;
    const char *last_line; /* of `out`, without its newline */
} CommandResult;

CommandResult command_shell(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Runs `blitsim ARGUMENTS --out $SCRATCH/out` through the shell. */
CommandResult command_blitsim(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* cmocka set-up and tear-down, for a test or a group: make and remove $SCRATCH. */
int command_make_scratch(void **state);
int command_remove_scratch(void **state);

/* A cmocka test with a $SCRATCH of its own. */
#define COMMAND_TEST(name)                                                                         \
    cmocka_unit_test_setup_teardown(name, command_make_scratch, command_remove_scratch)

/* Writes, or tells of, a file in $SCRATCH. */
void command_write_file(const char *name, const char *content);
bool command_file_exists(const char *name);

/* Each fails the test, and prints the whole output, unless it holds. */
void command_assert_status(CommandResult result, int status);
void command_assert_contains(const char *text, const char *part);
void command_assert_lacks(const char *text, const char *part);

#endif
