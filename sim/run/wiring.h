/* The wiring check: looks for the usual slips in a user's wrapper. It only advises. */
#ifndef RUN_WIRING_H
#define RUN_WIRING_H

#include "util/text.h"
#include "dut/device_api.h"

/* Appends a line for each slip. Returns false if the device died, so that more probes are futile.
 */
bool wiring_check(const DeviceApi *device, Text *advice);

#endif
