/* The names of the registers that a scenario can use. Registers are byte offsets from $DFF000. */
#ifndef SCENARIO_REGISTERS_H
#define SCENARIO_REGISTERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <blitref/register_map.h>

enum {
    REGISTER_BASE = 0xdff000,
    REGISTER_SPACE = 0x200, /* in bytes */
    REGISTER_WORDS = REGISTER_SPACE / 2,
    REGISTER_ADDRESS_BITS = 8,
    BLITTER_DMA = BLITREF_DMAEN | BLITREF_BLTEN,
};

/* In upper case; a pointer's halves are "BLTAPTH" and "BLTAPTL". NULL if there is no such register.
 */
const char *register_name(uint16_t reg);

/* "BLTAPT" for BLTAPTH. NULL unless the register is the high word of a pointer. */
const char *register_pointer_name(uint16_t reg);

/* Finds either kind of name, in any letter case. */
bool register_find(const char *name, size_t length, uint16_t *reg, bool *whole_pointer);

/* Whether version 1 of the format lacked the name, which a file's own constant then overrides. */
bool register_name_is_recent(uint16_t reg);

/* Whether a write after BBUSY has fallen can change where the last D goes, or drop it. */
static inline bool register_bears_on_last_d(const BlitrefBlitterRegs *regs, uint16_t reg,
                                            uint16_t value)
{
    return reg == BLITREF_BLTDPTH || reg == BLITREF_BLTDPTH + 2 || reg == BLITREF_BLTDMOD ||
           (reg == BLITREF_BLTCON0 && ((value ^ regs->bltcon0) & BLITREF_USED)) ||
           (reg == BLITREF_BLTCON1 &&
            ((value ^ regs->bltcon1) & (BLITREF_DESC | BLITREF_LINE | BLITREF_DOFF)));
}

#endif
