/* A device's registers may differ from the golden model's: after reset, since the chip promises no
 * values, and after a blit that differed or was not compared. Such registers are stale. Before they
 * can matter, they are written on a detour, unless the stimulus has written them itself by then. */
#ifndef TB_RESTORE_H
#define TB_RESTORE_H

#include "tb/devices.h"

#define ALL_REGISTERS UINT32_MAX

/* Call it before the write to `coming` of a MARK_REGISTERS. Returns those that are still stale. */
uint32_t restore_registers(Devices *devices, uint32_t stale, const BlitrefBlitter *golden,
                           uint16_t coming);

#endif
