/* The runner plays the steps on the devices, and acts on the marks between them. It lets a late
 * device finish before a step that a program would have held back, and gives it the reference's
 * memory and the model's registers after a blit that differed. It compares nothing itself. */
#ifndef TB_RUNNER_H
#define TB_RUNNER_H

#include "tb/collisions.h"
#include "tb/devices.h"

typedef struct {
    Devices devices;
    CollisionBoard collisions;
    bool has_result; /* the scoreboard has an open one */
    bool cut_off;    /* the latest burst was */
    uint32_t stale_registers;
    bool stale_memory;
    AspectSet ever_unchecked; /* in this case, were the reference the golden model */
} Runner;

void runner_begin(Runner *runner, const EnvSetup *setup, BlitrefChipset chipset, Outcome *outcome);

/* For Steps.play. */
void runner_play(void *context, const Steps *steps, uint32_t count);

#endif
