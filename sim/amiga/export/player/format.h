/* What the exporter writes and the player reads. The player's code is followed by a Directory, and
 * that by one record for each case:
 *
 *     number  the bytes of the record after this number
 *     byte    CASE_... flags
 *     number  the slots of chip RAM that the case needs, its workspace included
 *     number  the slot for the workspace, or 0 if the case leaves none free
 *     string  the name
 *     number  the line of the `case` statement, or 0
 *     ...     operations, up to OP_END
 *
 * A word or a long is big-endian. A number has seven bits a byte, the highest first, with bit 7 set
 * in all bytes but the last. A string ends with a 0. An address is a number, and counts words. */
#ifndef AMIGA_EXPORT_PLAYER_FORMAT_H
#define AMIGA_EXPORT_PLAYER_FORMAT_H

/* The workspace holds the player's stack, its variables and the progress display. Cases use any
 * part of chip RAM, so it moves to a slot that the next one leaves alone. */
#define SLOT_BYTES 0x1000

/* Where a disk's contents go on a machine with nothing but chip RAM. */
#define DISK_HOME       0x50000
#define DISK_HOME_BYTES 0x28000

#define BOOT_BLOCK_BYTES 1024 /* its last long is the length of what follows it on the disk */
#define ROM_ADDRESS      0xf80000

#ifndef __ASSEMBLER__

#include <stdint.h>

enum {
    MAX_IMAGE_CASES = 4096,
    MAX_IMAGE_PROBES = 64,
    MAX_STRING_BYTES = 120,
    FIRST_GLYPH = ' ',
    GLYPHS = 96,
    GLYPH_ROWS = 8,

    /* The player sees the beam by polling. It starts and stops a frame at most so late. */
    MAX_POLL_CYCLES = 56,

    /* It sets SPREN only here: in line 0, vAmiga fetches for a sprite whose SPRxCTL is zero. */
    SPRITE_DMA_LINE = 1,
};

typedef struct {
    uint32_t crc_table[256];
    uint8_t font[GLYPHS][GLYPH_ROWS];
    uint16_t cases;
    uint16_t part, parts; /* this image's number from 1, and how many there are */
    uint16_t is_survey;
} Directory;

enum {
    /* Bits 0 to 2: the chipsets on which the case has these answers, as 1 << BlitrefChipset. */
    CASE_NEEDS_PAL = 0x08,
    CASE_NEEDS_ECS_DENISE = 0x10,
    CASE_USES_DISK_HOME = 0x20,
    CASE_WRAPS = 0x40, /* its addresses must wrap at 512 KiB */
};

typedef enum {
    OP_END,
    OP_FILL,    /* address, number of words, number: the value */
    OP_POKE,    /* address, number of words, the words */
    OP_NOISE,   /* address, number of words, long: the seed, number of draws */
    OP_WAIT,    /* number of frames after which the blit has hung */
    OP_FRAME,   /* word: the bits of DMACON that are set during it */
    OP_RESET,   /* of the blitter, as before each case */
    OP_DISPLAY, /* ends the progress display, and resets the display's registers */
    OP_DISCARD, /* reads CLXDAT */
    OP_ANSWER,  /* number, string: what it means if the last `show` gave that number */

    /* These change the next observation. OP_DOUBT also excuses a hang in the next OP_WAIT. */
    OP_SHOW,  /* it has no expected value */
    OP_DOUBT, /* number: the bits of its value that rest on an unsettled rule */

    /* Observations. Each begins with a number: its line, less that of the case. */
    OP_BZERO,  /* number */
    OP_BBUSY,  /* number */
    OP_INTREQ, /* number */
    OP_CLXDAT, /* word */
    OP_MEM,    /* address, number of words, the words */
    OP_CRC,    /* address, number of words, long */

    /* From here on, the byte is half of a register's offset, and a word for it follows. */
    OP_FIRST_WRITE,
} Operation;

#endif
#endif
