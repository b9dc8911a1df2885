/* The FST and the GTKWave view of one case. */
#ifndef RUN_WAVES_H
#define RUN_WAVES_H

#include "util/text.h"
#include "tb/outcome.h"
#include "dut/device_api.h"

/* Appends STEM.fst to `path`, having made sure that the file can be written. */
bool waves_prepare(const char *stem, Text *path, Text *error);

/* Checks that the FST came out whole, and writes the view that suits `features` beside it. */
bool waves_finish(const char *stem, const DeviceApi *device, FeatureSet features, int64_t marker_ns,
                  Text *error);

/* The line that says how to open them. */
void waves_append_command(Text *text, const char *stem);

#endif
