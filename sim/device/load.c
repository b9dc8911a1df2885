#include "device/load.h"

#include <dlfcn.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>

#include "util/child.h"
#include "util/files.h"
#include "util/strings.h"

#define NO_DEVICE "is not a device made by `blitsim build`, or an emulator: "

static const DeviceType *refuse(const char *path, const char *problem, const char *detail,
                                GString *error)
{
    append_printable(error, path);
    g_string_append_printf(error, " %s", problem);
    append_printable(error, detail);
    return NULL;
}

/* The loader would map the part that is missing, and die of a bus error. Linkers put the table of
 * sections at the end of the file. */
static bool is_truncated(FILE *file)
{
    ElfW(Ehdr) header = {0};
    const size_t length = fread(&header, 1, sizeof header, file);
    fseek(file, 0, SEEK_END);
    return memcmp(header.e_ident, ELFMAG, MIN(length, SELFMAG)) == 0 &&
           (length < sizeof header ||
            (size_t)ftell(file) < header.e_shoff + (size_t)header.e_shnum * header.e_shentsize);
}

static void find_missing_file(const void *context, GString *reason)
{
    const DeviceType *type = context;
    Device *device = type->create(type);
    type->power_up(device, 0, (uint16_t[1]){0}, sizeof(uint16_t), NULL);
    const char *stop = type->stop_reason(device);
    g_string_append(reason, stop != NULL && g_str_has_prefix(stop, DEVICE_LACKS_FILE) ? stop : "");
}

static void open_here(const void *path, void *library)
{
    *(void **)library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
}

static void open_apart(const void *path, void *library)
{
    *(void **)library = dlmopen(LM_ID_NEWLM, path, RTLD_NOW | RTLD_LOCAL);
}

static const DeviceType *load(const char *path, bool apart, GString *error)
{
    /* Given a bare name, dlopen would search the system's library folders. */
    g_autofree char *whole_path = realpath(path, NULL);
    if (whole_path != NULL && !g_file_test(whole_path, G_FILE_TEST_IS_REGULAR)) {
        return refuse(path, NO_DEVICE, "it is no file", error);
    }
    FILE *file = whole_path != NULL ? fopen(whole_path, "rb") : NULL;
    if (file == NULL) {
        files_fail("read the device", path, error);
        return NULL;
    }
    const bool truncated = is_truncated(file);
    fclose(file);
    if (truncated) {
        return refuse(path, "is cut short: build or copy the device again", "", error);
    }
    void *library = NULL;
    if (child_run(apart ? open_apart : open_here, whole_path, &library, sizeof library) != 0) {
        return refuse(path, "crashes, exits or gets stuck while it is being loaded",
                      apart ? "; a reference must be built without sanitizers" : "", error);
    }
    (apart ? open_apart : open_here)(whole_path, &library);
    if (library == NULL) {
        return refuse(path, NO_DEVICE, dlerror(), error);
    }
    const DeviceType *type = dlsym(library, DEVICE_SYMBOL);
    if (type == NULL) {
        const char *missing = NULL;
        type = emulator_adopt(library, &missing);
        g_autofree char *problem = g_strconcat("it does not export ", missing, NULL);
        return type != NULL ? type : refuse(path, NO_DEVICE, problem, error);
    }
    if (type->version != DEVICE_VERSION) {
        return refuse(path, "was made by another release: run `blitsim build` again", "", error);
    }
    g_autoptr(GString) missing = g_string_new(NULL);
    child_ask(find_missing_file, type, missing);
    return missing->len == 0 ? type
                             : refuse(path, "cannot start in this folder: ", missing->str, error);
}

const DeviceType *device_load(const char *path, GString *error)
{
    return path != NULL ? load(path, false, error) : &blitsim_device;
}

const DeviceType *device_load_apart(const char *path, GString *error)
{
    return load(path, true, error);
}
