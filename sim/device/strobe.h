/* Fitting a whole Denise to the bench: the cycle in which it needs its strobe, and the slips in a
 * wrapper that keep any from fitting. Both are found by trial, with lines written by hand. */
#ifndef DEVICE_STROBE_H
#define DEVICE_STROBE_H

#include <glib.h>

#include "device/device.h"

/* Returns a copy of the type that has its strobe cycle: `chosen`, or else that of its build, or
 * else the one that is found. It lasts as long as the program. `news` gets a line that says which,
 * after `name`, and a line of advice for each slip. */
const DeviceType *strobe_fit(const DeviceType *type, int chosen, const char *name, GString *news);

#endif
