/* What the registers of regs.h are for: whose they are, which start a blit, which belong to a
 * channel, and how sizes are coded. A register is a byte offset from $DFF000. */
#ifndef BLITREF_REGISTER_MAP_H
#define BLITREF_REGISTER_MAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <blitref/blitter.h>
#include <blitref/regs.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Kinds of register ---- */

/* BLTCON0L, BLTSIZV and BLTSIZH. */
static inline bool blitref_is_ecs_blitter_register(unsigned reg)
{
    return reg >= BLITREF_BLTCON0L && reg <= BLITREF_BLTSIZH;
}

static inline bool blitref_is_blitter_register(unsigned reg, bool ecs)
{
    return ((reg >= BLITREF_BLTCON0 && reg <= BLITREF_BLTDMOD) ||
            (reg >= BLITREF_BLTCDAT && reg <= BLITREF_BLTADAT)) &&
           (ecs || !blitref_is_ecs_blitter_register(reg));
}

static inline bool blitref_starts_blit(unsigned reg, bool ecs)
{
    return reg == BLITREF_BLTSIZE || (ecs && reg == BLITREF_BLTSIZH);
}

static inline bool blitref_is_read_only(unsigned reg)
{
    return reg == BLITREF_DMACONR || reg == BLITREF_CLXDAT;
}

/* Those that the DMA of planes and sprites writes. */
static inline bool blitref_holds_pixels(unsigned reg)
{
    return (reg >= BLITREF_BPLDAT(1) && reg <= BLITREF_BPLDAT(BLITREF_AGA_PLANES)) ||
           (reg >= BLITREF_SPRPOS(0) && reg < BLITREF_SPRPOS(BLITREF_SPRITES));
}

/* Whether a register bears on collisions, other than through DMA. */
static inline bool blitref_shapes_pixels(unsigned reg)
{
    return blitref_holds_pixels(reg) || (reg >= BLITREF_BPLCON0 && reg < BLITREF_BPL1MOD) ||
           reg == BLITREF_DIWSTRT || reg == BLITREF_DIWSTOP || reg == BLITREF_DIWHIGH ||
           reg == BLITREF_CLXCON || reg == BLITREF_CLXCON2 || reg == BLITREF_FMODE;
}

/* DMACON or INTREQ after a write, whose top bit says whether the other bits are set or cleared. */
static inline uint16_t blitref_set_clear(uint16_t old, uint16_t written)
{
    const unsigned bits = written & (BLITREF_SETCLR - 1U);
    return (uint16_t)((written & BLITREF_SETCLR) ? old | bits : old & ~bits);
}

/* ---- The blitter's channels ---- */

/* The channel's bit in BLTCON0. */
static inline uint16_t blitref_use_bit(BlitrefChannel channel)
{
    return (uint16_t)(BLITREF_USEA >> channel);
}

/* Pointers, modulos and data registers each come in the order C, B, A, D. This turns a channel into
 * its place, and a place into its channel. */
static inline unsigned blitref_channel_order(unsigned index)
{
    return index == BLITREF_D ? index : BLITREF_C - index;
}

/* BLTxPTH. BLTxPTL is the next word. */
static inline uint16_t blitref_pointer_register(BlitrefChannel channel)
{
    return (uint16_t)(BLITREF_BLTCPTH + 4 * blitref_channel_order(channel));
}

static inline uint16_t blitref_modulo_register(BlitrefChannel channel)
{
    return (uint16_t)(BLITREF_BLTCMOD + 2 * blitref_channel_order(channel));
}

static inline uint16_t blitref_data_register(BlitrefChannel source)
{
    return (uint16_t)(BLITREF_BLTCDAT + 2 * blitref_channel_order(source));
}

/* Either half. */
static inline bool blitref_is_blitter_pointer(unsigned reg)
{
    return reg >= BLITREF_BLTCPTH && reg <= BLITREF_BLTDPTL;
}

static inline bool blitref_is_blitter_modulo(unsigned reg)
{
    return reg >= BLITREF_BLTCMOD && reg <= BLITREF_BLTDMOD;
}

static inline bool blitref_is_blitter_data(unsigned reg)
{
    return reg >= BLITREF_BLTCDAT && reg <= BLITREF_BLTADAT;
}

/* The channel of a pointer's half, a modulo or a data register. */
static inline BlitrefChannel blitref_channel_of(unsigned reg)
{
    const unsigned place = reg >= BLITREF_BLTCDAT   ? (reg - BLITREF_BLTCDAT) / 2
                           : reg >= BLITREF_BLTCMOD ? (reg - BLITREF_BLTCMOD) / 2
                                                    : (reg - BLITREF_BLTCPTH) / 4;
    return (BlitrefChannel)blitref_channel_order(place);
}

/* ---- Sizes. A field of 0 stands for the largest. ---- */

enum {
    BLITREF_OCS_MAX_ROWS = 1024, /* of BLTSIZE */
    BLITREF_OCS_MAX_WORDS = 64,
    BLITREF_ECS_MAX_ROWS = 32768, /* of BLTSIZV and BLTSIZH */
    BLITREF_ECS_MAX_WORDS = 2048,
};

static inline uint16_t blitref_bltsize(uint32_t rows, uint32_t words)
{
    return (uint16_t)(rows * BLITREF_OCS_MAX_WORDS + words % BLITREF_OCS_MAX_WORDS);
}

/* The rows in a write to BLTSIZE or BLTSIZV. Either holds for later writes to BLTSIZH. */
static inline uint32_t blitref_size_rows(unsigned reg, uint32_t value)
{
    return reg == BLITREF_BLTSIZE ? (value / BLITREF_OCS_MAX_WORDS - 1) % BLITREF_OCS_MAX_ROWS + 1
                                  : (value - 1) % BLITREF_ECS_MAX_ROWS + 1;
}

/* The words in a write to BLTSIZE or BLTSIZH. */
static inline uint32_t blitref_size_words(unsigned reg, uint32_t value)
{
    return reg == BLITREF_BLTSIZE ? (value - 1) % BLITREF_OCS_MAX_WORDS + 1
                                  : (value - 1) % BLITREF_ECS_MAX_WORDS + 1;
}

/* ---- The blitter's state as writes ---- */

typedef struct {
    uint16_t reg, value;
} BlitrefWrite;

enum {
    BLITREF_MAX_STATE_WRITES = 22,
};

/* What a register of the blitter holds, as a value to write to it. BLTSIZE, BLTSIZH and BLTCON0L
 * hold nothing of their own, and give 0. */
uint16_t blitref_blitter_register(const BlitrefBlitter *blitter, uint16_t reg);

/* Gives the writes that bring an idle blitter, whatever it holds, to this one's registers and to
 * the B that it has shifted, and returns how many there are. None starts a blit. They cannot
 * restore the word that a later write to BLTBDAT would shift in. */
size_t blitref_blitter_state_writes(const BlitrefBlitter *blitter,
                                    BlitrefWrite writes[BLITREF_MAX_STATE_WRITES]);

#ifdef __cplusplus
}
#endif

#endif
