/* The custom chip registers that libblitref models, and their bits, under the hardware's names. */
#ifndef BLITREF_REGS_H
#define BLITREF_REGS_H

/* Byte offsets from $DFF000. A pointer is its high word, then its low word. */
enum {
    BLITREF_DMACONR = 0x002,
    BLITREF_CLXDAT = 0x00e,
    BLITREF_BLTCON0 = 0x040,
    BLITREF_BLTCON1 = 0x042,
    BLITREF_BLTAFWM = 0x044,
    BLITREF_BLTALWM = 0x046,
    BLITREF_BLTCPTH = 0x048,
    BLITREF_BLTCPTL = 0x04a,
    BLITREF_BLTBPTH = 0x04c,
    BLITREF_BLTBPTL = 0x04e,
    BLITREF_BLTAPTH = 0x050,
    BLITREF_BLTAPTL = 0x052,
    BLITREF_BLTDPTH = 0x054,
    BLITREF_BLTDPTL = 0x056,
    BLITREF_BLTSIZE = 0x058,
    BLITREF_BLTCON0L = 0x05a,
    BLITREF_BLTSIZV = 0x05c,
    BLITREF_BLTSIZH = 0x05e,
    BLITREF_BLTCMOD = 0x060,
    BLITREF_BLTBMOD = 0x062,
    BLITREF_BLTAMOD = 0x064,
    BLITREF_BLTDMOD = 0x066,
    BLITREF_BLTCDAT = 0x070,
    BLITREF_BLTBDAT = 0x072,
    BLITREF_BLTADAT = 0x074,
    BLITREF_DIWSTRT = 0x08e,
    BLITREF_DIWSTOP = 0x090,
    BLITREF_DDFSTRT = 0x092,
    BLITREF_DDFSTOP = 0x094,
    BLITREF_DMACON = 0x096,
    BLITREF_CLXCON = 0x098,
    BLITREF_BPLCON0 = 0x100,
    BLITREF_BPLCON1 = 0x102,
    BLITREF_BPLCON2 = 0x104,
    BLITREF_BPL1MOD = 0x108,
    BLITREF_BPL2MOD = 0x10a,
};

/* Planes count from 1 and sprites from 0, as in the registers' names. */
#define BLITREF_BPLPTH(plane)   (0x0e0 + 4 * ((plane)-1))
#define BLITREF_BPLDAT(plane)   (0x110 + 2 * ((plane)-1))
#define BLITREF_SPRPTH(sprite)  (0x120 + 4 * (sprite))
#define BLITREF_SPRPOS(sprite)  (0x140 + 8 * (sprite))
#define BLITREF_SPRCTL(sprite)  (0x142 + 8 * (sprite))
#define BLITREF_SPRDATA(sprite) (0x144 + 8 * (sprite))
#define BLITREF_SPRDATB(sprite) (0x146 + 8 * (sprite))

/* DMACON and DMACONR. */
enum {
    BLITREF_SETCLR = 0x8000,
    BLITREF_BBUSY = 0x4000,
    BLITREF_BZERO = 0x2000,
    BLITREF_DMACON_BITS = 0x07ff,
    BLITREF_BLTPRI = 0x0400,
    BLITREF_DMAEN = 0x0200,
    BLITREF_BPLEN = 0x0100,
    BLITREF_BLTEN = 0x0040,
    BLITREF_SPREN = 0x0020,
};

/* BLTCON0. ASH, like BSH in BLTCON1, is the top four bits. */
enum {
    BLITREF_SHIFT_POSITION = 12,
    BLITREF_USEA = 0x0800,
    BLITREF_USEB = 0x0400,
    BLITREF_USEC = 0x0200,
    BLITREF_USED = 0x0100,
    BLITREF_MINTERM = 0x00ff,
};

/* BLTCON1. */
enum {
    BLITREF_DOFF = 0x0080, /* ECS */
    BLITREF_LINE = 0x0001,
    /* area mode */
    BLITREF_EFE = 0x0010,
    BLITREF_IFE = 0x0008,
    BLITREF_FCI = 0x0004,
    BLITREF_DESC = 0x0002,
    /* line mode */
    BLITREF_SIGN = 0x0040,
    BLITREF_SUD = 0x0010,
    BLITREF_SUL = 0x0008,
    BLITREF_AUL = 0x0004,
    BLITREF_SING = 0x0002,
};

/* BPLCON0 and CLXDAT. */
enum {
    BLITREF_HIRES = 0x8000,
    BLITREF_PLANES_POSITION = 12,
    BLITREF_DBLPF = 0x0400,
    BLITREF_CLXDAT_EMPTY = 0x8000, /* bit 15 always reads 1 */
};

/* The PAL display. */
enum {
    BLITREF_PLANES = 6,
    BLITREF_SPRITES = 8,
    BLITREF_CYCLES_PER_LINE = 227,
    BLITREF_LINES_PER_FRAME = 313,
    BLITREF_SHOWN_LINES = 310,
};

#endif
