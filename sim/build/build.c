#include "build/build.h"

#include <elf.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "util/files.h"
#include "util/replace.h"
#include "build/compile.h"
#include "build/request.h"
#include "build/scratch.h"
#include "build/tool.h"
#include "build/verilate.h"

static bool is_compiled_code(const char *path)
{
    char magic[SELFMAG] = {0};
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return false;
    }
    const size_t length = fread(magic, 1, sizeof magic, file);
    fclose(file);
    return length == sizeof magic && memcmp(magic, ELFMAG, sizeof magic) == 0;
}

/* An old device goes first, or it could be tested in place of one that failed to build. Nothing
 * else is overwritten: it might be a source, even one that only another source names. */
static bool remove_old_device(const char *path, Text *error)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return errno == ENOENT || files_fail("write", path, error);
    }
    if (!S_ISREG(status.st_mode) || (status.st_size > 0 && !is_compiled_code(path))) {
        text_append(error, "will not overwrite ");
        text_append_printable(error, path);
        text_append(error, S_ISDIR(status.st_mode) ? ", which is a folder: -o names a file"
                                                   : ", which is not a device");
        return false;
    }
    return unlink(path) == 0 || files_fail("replace", path, error);
}

static bool build(const BuildRequest *request, Text *error)
{
    Scratch scratch = {0};
    Text device = {0};
    tool_defer_signals();
    const bool built = remove_old_device(request->output, error) &&
                       tool_require("verilator", "verilator", error) &&
                       compile_require_tools(error) && scratch_create(&scratch, error) &&
                       verilate_device(request, &scratch, error) &&
                       compile_device(request, &scratch, &device, error) &&
                       replace_file(request->output, &device, error);
    scratch_remove(&scratch);
    text_free(&device);
    tool_deliver_signals();
    return built;
}

Status build_command(int argc, char **argv)
{
    BuildRequest request;
    Text error = {0};
    const bool done = request_parse(argc, argv, &request, &error) &&
                      (request.answered || build(&request, &error));
    if (!done) {
        fprintf(stderr, "blitsim: %s\n", text_string(&error));
    }
    request_free(&request);
    text_free(&error);
    return done ? STATUS_PASSED : STATUS_ERROR;
}
