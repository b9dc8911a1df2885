/* A follower's registers may rightly differ from the golden model's: after reset, since the chip
 * promises no values, and after a waiver. Such registers are stale. Before they can matter, they
 * are written on a detour, unless the stimulus has written them itself by then. */
#ifndef TB_RESTORE_H
#define TB_RESTORE_H

#include "tb/harness.h"

/* A set has a bit for each word from BLTCON0 on. */
#define ALL_REGISTERS UINT32_MAX

static inline uint32_t register_set_of(uint16_t reg)
{
    return SET_OF((uint32_t)(reg - BLITREF_BLTCON0) / 2);
}

/* Call it before a write to the blitter. Returns the registers that are stale after that write. */
uint32_t restore_before_write(Harness *harness, uint32_t stale, const Cycle *write, bool in_burst);

#endif
