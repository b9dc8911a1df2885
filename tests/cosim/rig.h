/* Plays scenario text on the bench, through a device that can spy on our RTL or falsify it. */
#ifndef COSIM_RIG_H
#define COSIM_RIG_H

#include "cosim/player.h"

typedef struct {
    bool as_users; /* the device passes for somebody else's */
    Standard standard;

    /* Each may be NULL. Slots count from power-up. */
    void (*tamper_slot)(uint64_t slot, uint32_t inputs, DevicePins *pins);
    uint16_t (*tamper_clxdat)(uint16_t clxdat);
} Rig;

typedef struct {
    Outcome outcome;
    const char *shown; /* valid until the next play */
} Played;

Played rig_play_case(const Rig *rig, const Case *test);
Played rig_play(const Rig *rig, const char *format, ...) PRINTF_LIKE(2);

void rig_assert_failure(Played played, FailureKind kind);

#endif
