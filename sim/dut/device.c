#include "dut/device.h"

#include <dlfcn.h>
#include <stdlib.h>

#include "util/files.h"

static const DeviceApi *refuse(const char *path, const char *problem, const char *detail,
                               Text *error)
{
    text_append_printable(error, path);
    text_printf(error, " %s", problem);
    text_append_printable(error, detail);
    return NULL;
}

const DeviceApi *device_load(const char *path, Text *error)
{
    if (path == NULL) {
        return &blitsim_device;
    }
    /* Given a bare name, dlopen would search the system's library folders. */
    char *whole_path = realpath(path, NULL);
    if (whole_path == NULL) {
        files_fail("read the device", path, error);
        return NULL;
    }
    void *library = dlopen(whole_path, RTLD_NOW | RTLD_LOCAL);
    free(whole_path);
    const DeviceApi *api = library != NULL ? dlsym(library, DEVICE_API_SYMBOL) : NULL;
    if (api == NULL) {
        return refuse(path, "is not a device made by `blitsim build`: ", dlerror(), error);
    }
    if (api->version != DEVICE_API_VERSION) {
        return refuse(path, "was made by another release: run `blitsim build` again", "", error);
    }
    return api;
}
