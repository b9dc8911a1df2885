/* Devices in files: what `blitsim build` has made, or an emulator. */
#ifndef DEVICE_LOAD_H
#define DEVICE_LOAD_H

#include <glib.h>

#include "device/device.h"

/* A NULL path gives our own RTL. A file stays loaded until the program ends. NULL on failure. */
const DeviceType *device_load(const char *path, GString *error);

/* The same with its own copy of every library that it links. Two versions of an emulator may link
 * libraries of one name, and the loader would give the second that of the first. */
const DeviceType *device_load_apart(const char *path, GString *error);

/* Puts a library that has the calls of <blitref/emulator.h> behind device.h. Returns NULL if it
 * lacks one that it needs, and names that in `missing`. */
const DeviceType *emulator_adopt(void *library, const char **missing);

#endif
