/* What a device is held to. It is made once from the options, and nothing else in the testbench
 * asks whose device it is. */
#ifndef TB_POLICY_H
#define TB_POLICY_H

#include <stdbool.h>
#include <stdint.h>

#include "device/device.h"

/* The cycles by which a core is later than the model in every blit on a free bus. */
typedef struct {
    int32_t start, busy_rise, busy_fall, irq;
} Offsets;

typedef struct {
    Level level;
    Offsets offsets;
    uint8_t units;          /* under test: only these earn a pass */
    uint8_t compared_units; /* those, and any of blitsim's own beside them */
    uint8_t strict_units;   /* held to the unsettled rules too, such as zeros after reset */
    bool takes_aga;         /* CLXDAT is compared on AGA too */
    bool timed;             /* the pins show accesses, and so must keep the rules of the bus */
    bool hidden_stores;     /* a store need not show on the pins */
    bool equivalence;   /* the reference is another device, and only a difference from it fails */
    bool quiet_bus;     /* no junk on the register bus between accesses */
    bool pixel_clocked; /* as RTL is: polled frames get decoys, and reads within a cycle */
    uint8_t clxdat_lag; /* the lores pixels by which a hit may be too late for a read */
    const char *dut_name, *ref_name; /* in messages */
} Policy;

/* `ref` is NULL for the golden model. The level is lowered to what both devices can show. */
Policy policy_make(const DeviceType *dut, const DeviceType *ref, Level level, bool unsettled);

/* The BlitrefBlitterDoubts after which a difference is waived. */
uint32_t policy_waived_doubts(const Policy *policy);

/* The largest of the offsets, early or late. */
int32_t policy_widest_offset(const Policy *policy);

/* Whether the device sees a write, a read or a poke at the same step of a blit as the reference. */
static inline bool policy_keeps_step(const Policy *policy)
{
    return policy->level == LEVEL_CYCLES && policy->offsets.start == 0;
}

/* Whether every pin of the blitter must be the reference's in every cycle. */
static inline bool policy_is_exact(const Policy *policy)
{
    return policy->level == LEVEL_CYCLES && policy_widest_offset(policy) == 0;
}

#endif
