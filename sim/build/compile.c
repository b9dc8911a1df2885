#include "build/compile.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "util/files.h"
#include "util/memory.h"
#include "build/cache.h"
#include "build/tool.h"

/* What Verilator's FST writer includes; lz4.h only in its newer versions. */
static const struct {
    const char *header, *package;
} libraries[] = {{"zlib.h", "zlib1g-dev"}, {"lz4.h", "liblz4-dev"}};

static const char *compiler(void)
{
    const char *chosen = getenv("CXX");
    return chosen != NULL && chosen[strspn(chosen, " ")] != '\0' ? chosen : "g++";
}

bool compile_require_tools(Text *error)
{
    Words command = {0};
    words_split(&command, compiler(), " ");
    const bool found =
        tool_require("make", "make", error) && tool_require(command.items[0], "g++", error);
    words_free(&command);
    return found;
}

static bool run_make(const BuildRequest *request, const char *target, Scratch *scratch, Text *error)
{
    const char *makefile = scratch_resource(scratch, "sim/build/device.make", error);
    const char *shim_folder = makefile ? scratch_resource(scratch, "sim/dut", error) : NULL;
    if (shim_folder == NULL) {
        return false;
    }
    /* A make that runs us must not pass on its variables, its -n or its job server. */
    unsetenv("MAKEFLAGS");
    unsetenv("MAKELEVEL");
    setenv("TMPDIR", scratch->folder, 1);

    Words command = {0};
    words_split(&command, "make --silent --no-print-directory", " ");
    words_addf(&command, "--jobs=%ld", sysconf(_SC_NPROCESSORS_ONLN));
    words_addf(&command, "--directory=%s", scratch->folder);
    words_addf(&command, "--file=%s", makefile);
    words_addf(&command, "CXX=%s", compiler());
    words_addf(&command, "SHIM_FOLDER=%s", shim_folder);
    words_addf(&command,
               "SHIM_FLAGS=-DBLITSIM_USERS_BLITTER=%d -DBLITSIM_USERS_COLLISION=%d "
               "-DBLITSIM_CLOCKS_PER_SLOT=%u",
               request->module[UNIT_BLITTER] != NULL, request->module[UNIT_COLLISION] != NULL,
               request->clocks_per_slot);
    words_add(&command, target);
    const bool made = tool_run(&command, scratch, error);
    words_free(&command);
    return made;
}

static bool describe_runtime(const BuildRequest *request, Scratch *scratch, Runtime *runtime,
                             Text *error)
{
    Text names = {0};
    const bool described =
        run_make(request, "describe-runtime", scratch, error) &&
        files_read(scratch_path(scratch, "runtime.objects"), &names, error) &&
        files_read(scratch_path(scratch, "runtime.recipe"), &runtime->recipe, error);
    words_split(&runtime->objects, text_string(&names), " \n");
    text_free(&names);
    return described;
}

static void name_missing_library(Text *error)
{
    for (size_t i = 0; i < COUNT_OF(libraries); i++) {
        if (strstr(text_string(error), libraries[i].header) != NULL) {
            text_printf(error, "\nOn Debian, %s is in the package %s.", libraries[i].header,
                        libraries[i].package);
        }
    }
}

bool compile_device(const BuildRequest *request, Scratch *scratch, Text *device, Text *error)
{
    Runtime runtime = {0};
    bool made = describe_runtime(request, scratch, &runtime, error);
    if (made) {
        cache_restore(&runtime, scratch);
        made = run_make(request, "device.so", scratch, error);
    }
    if (made) {
        cache_keep(&runtime, scratch);
    } else {
        name_missing_library(error);
    }
    words_free(&runtime.objects);
    text_free(&runtime.recipe);
    return made && files_read(scratch_path(scratch, "device.so"), device, error);
}
