/* Devices in files: what `blitsim build` has made, or an emulator. */
#ifndef DEVICE_LOAD_H
#define DEVICE_LOAD_H

#include <glib.h>

#include "device/device.h"

/* A NULL path gives our own RTL. A file stays loaded until the program ends. NULL on failure. */
const DeviceType *device_load(const char *path, GString *error);

#endif
