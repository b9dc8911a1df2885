/* The collision techniques of Amiga games, over any BlitrefChip.
 *
 * Nothing here allocates: bitmaps are in chip RAM, at addresses that the caller chooses. Positions
 * are in pixels and may be anywhere; what falls outside a bitmap is clipped. Calls need blitter DMA
 * on, use only OCS registers, and return with the blitter idle. A call that returns an error has
 * not touched the chip. */
#ifndef BLITREF_COLLIDE_H
#define BLITREF_COLLIDE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <blitref/chip.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    BLITREF_OK,
    BLITREF_BAD_ARGUMENT, /* a null pointer, a number out of range, or a list that loops */
    BLITREF_BAD_BITMAP,   /* empty, at an odd address, outside chip RAM, or of the wrong kind */
    BLITREF_BAD_FIT,      /* two bitmaps whose sizes or depths do not go together */
} BlitrefStatus;

/* ---- Bitmaps ----
 * A *screen* is a bitmap whose width is a multiple of 16. A *mask* has one plane and any width; the
 * bits that pad its rows to whole words must be 0. Planes count from 1, and in a set of planes bit
 * 0 is plane 1. */

typedef struct {
    uint32_t address;
    int32_t width, height;         /* 1 to 32767 */
    int32_t depth;                 /* 1 to 8 */
    uint32_t row_step, plane_step; /* bytes to the next row (below 32768) and to the next plane */
} BlitrefBitmap;

typedef struct {
    int32_t x, y, width, height;
} BlitrefBox;

typedef enum {
    BLITREF_PLANAR,
    BLITREF_INTERLEAVED,
} BlitrefLayout;

/* Describes a bitmap with no gaps. Bad values give one that every call refuses. */
BlitrefBitmap blitref_bitmap(uint32_t address, int32_t width, int32_t height, int32_t depth,
                             BlitrefLayout layout);

/* One plane of a bitmap, in place. */
BlitrefBitmap blitref_bitmap_plane(const BlitrefBitmap *bitmap, int32_t plane);

/* From its first byte to its last; 0 for a bad bitmap. */
uint32_t blitref_bitmap_bytes(const BlitrefBitmap *bitmap);

/* The plane view: gives the `width` colours of row y as they would be with only `planes` on.
 * It only peeks, and does not wait for a blit of the caller's. */
BlitrefStatus blitref_bitmap_view(const BlitrefChip *chip, const BlitrefBitmap *bitmap,
                                  uint32_t planes, int32_t y, uint8_t *colours);

/* Zeroes the whole words that the box touches. */
BlitrefStatus blitref_bitmap_clear(const BlitrefChip *chip, const BlitrefBitmap *bitmap,
                                   BlitrefBox box);

/* ---- Masks ---- */

/* Makes a mask, of the image's size, of the pixels that are set in any of `planes`. */
BlitrefStatus blitref_mask_build(const BlitrefChip *chip, const BlitrefBitmap *mask,
                                 const BlitrefBitmap *image, uint32_t planes);

/* Makes a generous mask: a pixel stays if the square reaching `pixels` around it is all set, so
 * thin parts vanish. The two masks are distinct, of one size, and at most 1008 pixels wide. */
BlitrefStatus blitref_mask_trim(const BlitrefChip *chip, const BlitrefBitmap *trimmed,
                                const BlitrefBitmap *mask, int32_t pixels);

/* Asks BZERO whether the mask, put at x, y, meets a set pixel of a one-plane screen. */
BlitrefStatus blitref_mask_test(const BlitrefChip *chip, const BlitrefBitmap *plane,
                                const BlitrefBitmap *mask, int32_t x, int32_t y, bool *hit);

/* ---- Bobs ----
 * Each frame: restore (the last bob drawn first), test, save, draw. */

/* Copy the whole words that the box touches, to and from a buffer of the screen's depth that is as
 * high as the box and one word wider. It takes one blit if both are interleaved. */
BlitrefStatus blitref_bob_save(const BlitrefChip *chip, const BlitrefBitmap *screen, BlitrefBox box,
                               const BlitrefBitmap *buffer);
BlitrefStatus blitref_bob_restore(const BlitrefChip *chip, const BlitrefBitmap *screen,
                                  BlitrefBox box, const BlitrefBitmap *buffer);

/* The cookie cut. An image with fewer planes than the screen leaves the higher ones alone. */
BlitrefStatus blitref_bob_draw(const BlitrefChip *chip, const BlitrefBitmap *screen,
                               const BlitrefBitmap *image, const BlitrefBitmap *mask, int32_t x,
                               int32_t y);

/* ---- Bob against bob ----
 * A scratch plane holds one mask in its middle, for others to be tested against. Share one and load
 * it before each use, or give each kind of bob its own and load it once. */

typedef struct {
    BlitrefBitmap plane; /* for reading */
    BlitrefBox held;     /* where the loaded mask is; of no size if there is none */
} BlitrefScratch;

/* Lays out and clears a plane three times the size of the largest bob, in whole words. */
BlitrefStatus blitref_scratch_init(const BlitrefChip *chip, BlitrefScratch *scratch,
                                   uint32_t address, int32_t largest_width, int32_t largest_height);

/* Clears the mask held, if any, and puts this one in its place. */
BlitrefStatus blitref_scratch_load(const BlitrefChip *chip, BlitrefScratch *scratch,
                                   const BlitrefBitmap *mask);

/* Whether `mask`, dx and dy from the loaded one, meets it. Masks too far apart cost no blit. */
BlitrefStatus blitref_scratch_test(const BlitrefChip *chip, const BlitrefScratch *scratch,
                                   const BlitrefBitmap *mask, int32_t dx, int32_t dy, bool *hit);

/* ---- One against many ---- */

typedef struct BlitrefObject {
    const struct BlitrefObject *next; /* in a list; not used in a table */
    const BlitrefBitmap *mask;        /* NULL for an unused slot, which is skipped */
    int32_t x, y;
    BlitrefBox box; /* from x, y */
} BlitrefObject;

/* The objects of a table, and then those of a list. Either may be empty. */
typedef struct {
    const BlitrefObject *table;
    size_t count;
    const BlitrefObject *list;
} BlitrefGroup;

typedef struct {
    const BlitrefObject *hit; /* the first one hit, or NULL */
    uint32_t box_tests;
    bool touched; /* blitref_find_by_plane: BZERO reported a hit, even if no box owned up to it */
} BlitrefFound;

/* A box with no width or height meets nothing. A missile's tip is a box of one pixel. */
bool blitref_boxes_meet(BlitrefBox first, BlitrefBox second);

/* Tests a box against the objects' boxes. */
BlitrefStatus blitref_find_by_box(BlitrefBox box, const BlitrefGroup *group, BlitrefFound *found);

/* Tests the mask in the scratch plane, as if at x, y, against the objects' masks. */
BlitrefStatus blitref_find_by_mask(const BlitrefChip *chip, const BlitrefScratch *scratch,
                                   int32_t x, int32_t y, const BlitrefGroup *group,
                                   BlitrefFound *found);

/* BZERO first, boxes second: tests the probe's mask against the plane in which the objects are
 * drawn, and only after a hit its box against theirs. */
BlitrefStatus blitref_find_by_plane(const BlitrefChip *chip, const BlitrefBitmap *plane,
                                    const BlitrefObject *probe, const BlitrefGroup *group,
                                    BlitrefFound *found);

/* ---- Sprite against plane ----
 * In a set of sprites bit n is sprite n. */

typedef struct {
    bool odd, even; /* a sprite met the watched odd planes; the watched even planes */
} BlitrefSpriteHits;

/* The POS and CTL words of a sprite whose first pixel is at beam position x (1 to 512), line y. */
BlitrefStatus blitref_sprite_control(int32_t x, int32_t y, int32_t height, bool attached,
                                     uint16_t control[2]);

/* Sets CLXCON so that pixels set in all the odd, or all the even, of `planes` collide. Even sprites
 * always count; odd ones if they are in `sprites`. Without dual playfield, odd needs even too. */
BlitrefStatus blitref_sprite_watch(const BlitrefChip *chip, uint32_t planes, uint32_t sprites);

/* Reads CLXDAT, which clears it, for the pairs that `sprites` belong to. A playfield with no plane
 * in `planes` matches everywhere in the hardware, and is reported as not hit. */
BlitrefStatus blitref_sprite_test(const BlitrefChip *chip, uint32_t planes, uint32_t sprites,
                                  BlitrefSpriteHits *hits);

#ifdef __cplusplus
}
#endif

#endif
