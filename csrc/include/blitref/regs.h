/* The custom chip registers that libblitref models, and their bits, under the hardware's names. */
#ifndef BLITREF_REGS_H
#define BLITREF_REGS_H

/* Each chipset has all that the one before it has. The blitter of AGA is that of ECS. */
typedef enum {
    BLITREF_OCS,
    BLITREF_ECS,
    BLITREF_AGA,
} BlitrefChipset;

/* Byte offsets from $DFF000. A pointer is its high word, then its low word. */
enum {
    BLITREF_DMACONR = 0x002,
    BLITREF_CLXDAT = 0x00e,
    BLITREF_COPCON = 0x02e,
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
    BLITREF_COP1LCH = 0x080,
    BLITREF_COP1LCL = 0x082,
    BLITREF_COP2LCH = 0x084,
    BLITREF_COP2LCL = 0x086,
    BLITREF_COPJMP1 = 0x088,
    BLITREF_COPJMP2 = 0x08a,
    BLITREF_DIWSTRT = 0x08e,
    BLITREF_DIWSTOP = 0x090,
    BLITREF_DDFSTRT = 0x092,
    BLITREF_DDFSTOP = 0x094,
    BLITREF_DMACON = 0x096,
    BLITREF_CLXCON = 0x098,
    BLITREF_INTREQ = 0x09c,
    BLITREF_BPLCON0 = 0x100,
    BLITREF_BPLCON1 = 0x102,
    BLITREF_BPLCON2 = 0x104,
    BLITREF_BPLCON3 = 0x106, /* ECS; not modelled */
    BLITREF_BPL1MOD = 0x108,
    BLITREF_BPL2MOD = 0x10a,
    BLITREF_BPLCON4 = 0x10c,  /* AGA; not modelled */
    BLITREF_CLXCON2 = 0x10e,  /* AGA */
    BLITREF_BEAMCON0 = 0x1dc, /* ECS; not modelled */
    BLITREF_DIWHIGH = 0x1e4,  /* ECS */
    BLITREF_FMODE = 0x1fc,    /* AGA */
    BLITREF_NO_OP = 0x1fe,
};

/* Planes count from 1 and sprites from 0, as in the registers' names. Planes 7 and 8 are AGA's. */
#define BLITREF_BPLPTH(plane)   (0x0e0 + 4 * ((plane)-1))
#define BLITREF_BPLDAT(plane)   (0x110 + 2 * ((plane)-1))
#define BLITREF_SPRPTH(sprite)  (0x120 + 4 * (sprite))
#define BLITREF_SPRPOS(sprite)  (0x140 + 8 * (sprite))
#define BLITREF_SPRCTL(sprite)  (0x142 + 8 * (sprite))
#define BLITREF_SPRDATA(sprite) (0x144 + 8 * (sprite))
#define BLITREF_SPRDATB(sprite) (0x146 + 8 * (sprite))
#define BLITREF_COLOR(index)    (0x180 + 2 * (index))

/* DMACON and DMACONR. */
enum {
    BLITREF_SETCLR = 0x8000,
    BLITREF_BBUSY = 0x4000,
    BLITREF_BZERO = 0x2000,
    BLITREF_DMACON_BITS = 0x07ff,
    BLITREF_BLTPRI = 0x0400,
    BLITREF_DMAEN = 0x0200,
    BLITREF_BPLEN = 0x0100,
    BLITREF_COPEN = 0x0080,
    BLITREF_BLTEN = 0x0040,
    BLITREF_SPREN = 0x0020,
};

/* INTREQ. */
enum {
    BLITREF_INTREQ_BLIT = 0x0040,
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
    BLITREF_HAM = 0x0800,
    BLITREF_DBLPF = 0x0400,
    BLITREF_SHRES = 0x0040,        /* ECS; not modelled */
    BLITREF_BPU3 = 0x0010,         /* AGA: bit 3 of the number of planes */
    BLITREF_LACE = 0x0004,         /* not modelled */
    BLITREF_CLXDAT_EMPTY = 0x8000, /* bit 15 always reads 1 */
};

/* CLXCON and CLXCON2. The values that the planes must have start at bit 0 of each. */
enum {
    BLITREF_ENSP_POSITION = 12, /* CLXCON: count sprites 1, 3, 5 and 7 */
    BLITREF_ENBP_POSITION = 6,  /* enable planes 1 to 6, and in CLXCON2 planes 7 and 8 */
};

/* SPRnCTL. */
enum {
    BLITREF_ATTACH = 0x0080,
    BLITREF_SV8 = 0x0004, /* bit 8 of the first line */
    BLITREF_EV8 = 0x0002, /* bit 8 of the stop line */
    BLITREF_SH0 = 0x0001, /* bit 0 of the horizontal position */
};

/* FMODE. A field of 0 means one word in each access, 1 or 2 means two, and 3 means four. */
enum {
    BLITREF_SSCAN2 = 0x8000, /* not modelled */
    BLITREF_BSCAN2 = 0x4000, /* not modelled */
    BLITREF_FMODE_SPRITES = 0x000c,
    BLITREF_FMODE_PLANES = 0x0003,
};

/* COPCON, BEAMCON0, and the two words of a copper instruction. */
enum {
    BLITREF_CDANG = 0x0002,          /* COPCON: the copper may write the blitter's registers */
    BLITREF_BEAMCON0_PAL = 0x0020,   /* the only value of BEAMCON0 that is modelled */
    BLITREF_COPPER_COMPARE = 0x0001, /* first word: a WAIT or a SKIP, not a MOVE */
    BLITREF_COPPER_SKIP = 0x0001,    /* second word: a SKIP, not a WAIT */
    BLITREF_COPPER_BFD = 0x8000,     /* second word: do not wait for the blitter */
};

/* The PAL display. */
enum {
    BLITREF_PLANES = 6, /* of OCS and ECS */
    BLITREF_AGA_PLANES = 8,
    BLITREF_SPRITES = 8,
    BLITREF_CYCLES_PER_LINE = 227,
    BLITREF_LINES_PER_FRAME = 313,
    BLITREF_SHOWN_LINES = 310,
};

#endif
