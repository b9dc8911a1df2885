/* Playing one case in a child process, so that whatever the device does, the caller lives. */
#ifndef RUN_TRIAL_H
#define RUN_TRIAL_H

#include "cosim/player.h"

typedef struct {
    const DeviceApi *device;
    const Case *test;
    PlayOptions options;
    const char *difference_path; /* of a picture to save if memory differs, or NULL */
} Trial;

typedef struct {
    Outcome outcome;
    int64_t mismatch_ns; /* in the waves, or -1 */
} TrialResult;

TrialResult trial_run(const Trial *trial);

/* Fails a case whose process has died with this wait status. */
void trial_note_death(Outcome *outcome, int wait_status);

#endif
