/* The names of the registers that a scenario can use. Registers are byte offsets from $DFF000. */
#ifndef SCENARIO_REGISTERS_H
#define SCENARIO_REGISTERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <blitref/blitter.h>
#include <blitref/regs.h>

enum {
    REGISTER_BASE = 0xdff000,
    REGISTER_SPACE = 0x200, /* in bytes */
    REGISTER_WORDS = REGISTER_SPACE / 2,
    REGISTER_ADDRESS_BITS = 8,
    REGISTER_INTREQ = 0x09c, /* the testbench keeps its blitter bit; libblitref has no part in it */
    INTREQ_BLIT = 0x0040,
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

static inline bool register_is_read_only(uint16_t reg)
{
    return reg == BLITREF_DMACONR || reg == BLITREF_CLXDAT;
}

/* DMACON or INTREQ after a write, whose top bit says whether the other bits are set or cleared. */
static inline uint16_t register_set_clear(uint16_t old, uint16_t written)
{
    const uint16_t bits = written & (BLITREF_SETCLR - 1);
    return (written & BLITREF_SETCLR) != 0 ? old | bits : old & (uint16_t)~bits;
}

/* Those that only ECS has included. */
static inline bool register_is_blitters(uint16_t reg)
{
    return (reg >= BLITREF_BLTCON0 && reg <= BLITREF_BLTDMOD) ||
           (reg >= BLITREF_BLTCDAT && reg <= BLITREF_BLTADAT);
}

static inline bool register_is_ecs_blitters(uint16_t reg)
{
    return reg >= BLITREF_BLTCON0L && reg <= BLITREF_BLTSIZH;
}

/* Whether a write after BBUSY has fallen can change where the last D goes, or drop it. */
static inline bool register_bears_on_last_d(const BlitrefBlitterRegs *regs, uint16_t reg,
                                            uint16_t value)
{
    return reg == BLITREF_BLTDPTH || reg == BLITREF_BLTDPTH + 2 || reg == BLITREF_BLTDMOD ||
           (reg == BLITREF_BLTCON0 && ((value ^ regs->bltcon0) & BLITREF_USED)) ||
           (reg == BLITREF_BLTCON1 &&
            ((value ^ regs->bltcon1) & (BLITREF_DESC | BLITREF_LINE | BLITREF_DOFF)));
}

/* Those that the DMA of planes and sprites writes. */
static inline bool register_holds_pixels(uint16_t reg)
{
    return (reg >= BLITREF_BPLDAT(1) && reg <= BLITREF_BPLDAT(BLITREF_AGA_PLANES)) ||
           (reg >= BLITREF_SPRPOS(0) && reg < BLITREF_SPRPOS(BLITREF_SPRITES));
}

/* Whether a register bears on collisions, other than through DMA. */
static inline bool register_shapes_pixels(uint16_t reg)
{
    return register_holds_pixels(reg) || (reg >= BLITREF_BPLCON0 && reg < BLITREF_BPL1MOD) ||
           reg == BLITREF_DIWSTRT || reg == BLITREF_DIWSTOP || reg == BLITREF_DIWHIGH ||
           reg == BLITREF_CLXCON || reg == BLITREF_CLXCON2 || reg == BLITREF_FMODE;
}

#endif
