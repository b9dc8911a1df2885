/* What the installed headers declared. It compiles as long as none of it is gone or has changed. */
#include <blitref/blitter.h>
#include <blitref/chip.h>
#include <blitref/collide.h>
#include <blitref/collision.h>
#include <blitref/machine.h>
#include <blitref/ram.h>
#include <blitref/regs.h>

#define SAME(name, value) _Static_assert(name == value, #name " has changed")
#define HAS(type, member) _Static_assert(sizeof(((type *)0)->member) > 0, "")

SAME(BLITREF_A, 0x0);
SAME(BLITREF_B, 0x1);
SAME(BLITREF_C, 0x2);
SAME(BLITREF_D, 0x3);
SAME(BLITREF_CHANNELS, 0x4);
SAME(BLITREF_STAGE_IDLE, 0x0);
SAME(BLITREF_STAGE_START_1, 0x1);
SAME(BLITREF_STAGE_START_2, 0x2);
SAME(BLITREF_STAGE_START_3, 0x3);
SAME(BLITREF_STAGE_AREA_A, 0x4);
SAME(BLITREF_STAGE_AREA_B, 0x5);
SAME(BLITREF_STAGE_AREA_C, 0x6);
SAME(BLITREF_STAGE_AREA_D, 0x7);
SAME(BLITREF_STAGE_LINE_OPEN, 0x8);
SAME(BLITREF_STAGE_LINE_B, 0x9);
SAME(BLITREF_STAGE_LINE_C, 0xa);
SAME(BLITREF_STAGE_LINE_GAP, 0xb);
SAME(BLITREF_STAGE_LINE_D, 0xc);
SAME(BLITREF_STAGE_LINE_CLOSE, 0xd);
SAME(BLITREF_STAGE_DRAIN, 0xe);
SAME(BLITREF_STAGE_LAST_D, 0xf);
SAME(BLITREF_STAGES, 0x10);
SAME(BLITREF_CYCLE_CHANNEL, 0x3);
SAME(BLITREF_CYCLE_ACCESS, 0x4);
SAME(BLITREF_CYCLE_BBUSY, 0x8);
SAME(BLITREF_CYCLE_IRQ, 0x10);
SAME(BLITREF_OK, 0x0);
SAME(BLITREF_BAD_ARGUMENT, 0x1);
SAME(BLITREF_BAD_BITMAP, 0x2);
SAME(BLITREF_BAD_FIT, 0x3);
SAME(BLITREF_PLANAR, 0x0);
SAME(BLITREF_INTERLEAVED, 0x1);
SAME(BLITREF_DOUBT_LEFT_EDGE, 0x0);
SAME(BLITREF_DOUBT_BORDER, 0x1);
SAME(BLITREF_DOUBT_HIRES, 0x2);
SAME(BLITREF_OCS_RAM_BYTES, 0x80000);
SAME(BLITREF_ECS_RAM_BYTES, 0x200000);
SAME(BLITREF_DMACONR, 0x2);
SAME(BLITREF_CLXDAT, 0xe);
SAME(BLITREF_BLTCON0, 0x40);
SAME(BLITREF_BLTCON1, 0x42);
SAME(BLITREF_BLTAFWM, 0x44);
SAME(BLITREF_BLTALWM, 0x46);
SAME(BLITREF_BLTCPTH, 0x48);
SAME(BLITREF_BLTCPTL, 0x4a);
SAME(BLITREF_BLTBPTH, 0x4c);
SAME(BLITREF_BLTBPTL, 0x4e);
SAME(BLITREF_BLTAPTH, 0x50);
SAME(BLITREF_BLTAPTL, 0x52);
SAME(BLITREF_BLTDPTH, 0x54);
SAME(BLITREF_BLTDPTL, 0x56);
SAME(BLITREF_BLTSIZE, 0x58);
SAME(BLITREF_BLTCON0L, 0x5a);
SAME(BLITREF_BLTSIZV, 0x5c);
SAME(BLITREF_BLTSIZH, 0x5e);
SAME(BLITREF_BLTCMOD, 0x60);
SAME(BLITREF_BLTBMOD, 0x62);
SAME(BLITREF_BLTAMOD, 0x64);
SAME(BLITREF_BLTDMOD, 0x66);
SAME(BLITREF_BLTCDAT, 0x70);
SAME(BLITREF_BLTBDAT, 0x72);
SAME(BLITREF_BLTADAT, 0x74);
SAME(BLITREF_DIWSTRT, 0x8e);
SAME(BLITREF_DIWSTOP, 0x90);
SAME(BLITREF_DDFSTRT, 0x92);
SAME(BLITREF_DDFSTOP, 0x94);
SAME(BLITREF_DMACON, 0x96);
SAME(BLITREF_CLXCON, 0x98);
SAME(BLITREF_BPLCON0, 0x100);
SAME(BLITREF_BPLCON1, 0x102);
SAME(BLITREF_BPLCON2, 0x104);
SAME(BLITREF_BPL1MOD, 0x108);
SAME(BLITREF_BPL2MOD, 0x10a);
SAME(BLITREF_SETCLR, 0x8000);
SAME(BLITREF_BBUSY, 0x4000);
SAME(BLITREF_BZERO, 0x2000);
SAME(BLITREF_DMACON_BITS, 0x7ff);
SAME(BLITREF_BLTPRI, 0x400);
SAME(BLITREF_DMAEN, 0x200);
SAME(BLITREF_BPLEN, 0x100);
SAME(BLITREF_BLTEN, 0x40);
SAME(BLITREF_SPREN, 0x20);
SAME(BLITREF_SHIFT_POSITION, 0xc);
SAME(BLITREF_USEA, 0x800);
SAME(BLITREF_USEB, 0x400);
SAME(BLITREF_USEC, 0x200);
SAME(BLITREF_USED, 0x100);
SAME(BLITREF_MINTERM, 0xff);
SAME(BLITREF_DOFF, 0x80);
SAME(BLITREF_LINE, 0x1);
SAME(BLITREF_EFE, 0x10);
SAME(BLITREF_IFE, 0x8);
SAME(BLITREF_FCI, 0x4);
SAME(BLITREF_DESC, 0x2);
SAME(BLITREF_SIGN, 0x40);
SAME(BLITREF_SUD, 0x10);
SAME(BLITREF_SUL, 0x8);
SAME(BLITREF_AUL, 0x4);
SAME(BLITREF_SING, 0x2);
SAME(BLITREF_HIRES, 0x8000);
SAME(BLITREF_PLANES_POSITION, 0xc);
SAME(BLITREF_DBLPF, 0x400);
SAME(BLITREF_CLXDAT_EMPTY, 0x8000);
SAME(BLITREF_PLANES, 0x6);
SAME(BLITREF_SPRITES, 0x8);
SAME(BLITREF_CYCLES_PER_LINE, 0xe3);
SAME(BLITREF_LINES_PER_FRAME, 0x139);
SAME(BLITREF_SHOWN_LINES, 0x136);
SAME(BLITREF_BPLPTH(2), 0xe4);
SAME(BLITREF_BPLDAT(2), 0x112);
SAME(BLITREF_SPRPTH(2), 0x128);
SAME(BLITREF_SPRPOS(2), 0x150);
SAME(BLITREF_SPRCTL(2), 0x152);
SAME(BLITREF_SPRDATA(2), 0x154);
SAME(BLITREF_SPRDATB(2), 0x156);

HAS(BlitrefCycle, address);
HAS(BlitrefCycle, data);
HAS(BlitrefCycle, flags);
HAS(BlitrefCycle, stage);
HAS(BlitrefBlitterRegs, bltcon0);
HAS(BlitrefBlitterRegs, bltcon1);
HAS(BlitrefBlitterRegs, bltafwm);
HAS(BlitrefBlitterRegs, bltalwm);
HAS(BlitrefBlitterRegs, pointer);
HAS(BlitrefBlitterRegs, modulo);
HAS(BlitrefBlitterRegs, data);
HAS(BlitrefBlitterRegs, rows);
HAS(BlitrefBlitterRegs, words);
HAS(BlitrefResults, count);
HAS(BlitrefResults, nonzero);
HAS(BlitrefResults, last_nonzero);
HAS(BlitrefResults, bits);
HAS(BlitrefBlitter, regs);
HAS(BlitrefBlitter, results);
HAS(BlitrefChip, context);
HAS(BlitrefChip, ram_bytes);
HAS(BlitrefChip, write);
HAS(BlitrefChip, read);
HAS(BlitrefChip, wait);
HAS(BlitrefChip, frame);
HAS(BlitrefChip, poke);
HAS(BlitrefChip, peek);
HAS(BlitrefBitmap, address);
HAS(BlitrefBitmap, width);
HAS(BlitrefBitmap, height);
HAS(BlitrefBitmap, depth);
HAS(BlitrefBitmap, row_step);
HAS(BlitrefBitmap, plane_step);
HAS(BlitrefBox, x);
HAS(BlitrefBox, y);
HAS(BlitrefBox, width);
HAS(BlitrefBox, height);
HAS(BlitrefScratch, plane);
HAS(BlitrefScratch, held);
HAS(BlitrefObject, next);
HAS(BlitrefObject, mask);
HAS(BlitrefObject, x);
HAS(BlitrefObject, y);
HAS(BlitrefObject, box);
HAS(BlitrefGroup, table);
HAS(BlitrefGroup, count);
HAS(BlitrefGroup, list);
HAS(BlitrefFound, hit);
HAS(BlitrefFound, box_tests);
HAS(BlitrefFound, touched);
HAS(BlitrefSpriteHits, odd);
HAS(BlitrefSpriteHits, even);
HAS(BlitrefLineHits, hits);
HAS(BlitrefLineHits, certain);
HAS(BlitrefLineHits, doubtful);
HAS(BlitrefMachine, blitter);
HAS(BlitrefMachine, collision);
HAS(BlitrefMachine, ram);
HAS(BlitrefMachine, blitter_cycles);
HAS(BlitrefRam, words);
HAS(BlitrefRam, bytes);

void blitref_blitter_reset(BlitrefBlitter *blitter, bool ecs);
void blitref_blitter_write(BlitrefBlitter *blitter, uint16_t reg, uint16_t value);
BlitrefCycle blitref_blitter_tick(BlitrefBlitter *blitter, const BlitrefRam *ram, bool free);
uint64_t blitref_blitter_finish(BlitrefBlitter *blitter, const BlitrefRam *ram);
BlitrefBitmap blitref_bitmap(uint32_t address, int32_t width, int32_t height, int32_t depth, BlitrefLayout layout);
BlitrefBitmap blitref_bitmap_plane(const BlitrefBitmap *bitmap, int32_t plane);
uint32_t blitref_bitmap_bytes(const BlitrefBitmap *bitmap);
BlitrefStatus blitref_bitmap_view(const BlitrefChip *chip, const BlitrefBitmap *bitmap, uint32_t planes, int32_t y, uint8_t *colours);
BlitrefStatus blitref_bitmap_clear(const BlitrefChip *chip, const BlitrefBitmap *bitmap, BlitrefBox box);
BlitrefStatus blitref_mask_build(const BlitrefChip *chip, const BlitrefBitmap *mask, const BlitrefBitmap *image, uint32_t planes);
BlitrefStatus blitref_mask_trim(const BlitrefChip *chip, const BlitrefBitmap *trimmed, const BlitrefBitmap *mask, int32_t pixels);
BlitrefStatus blitref_mask_test(const BlitrefChip *chip, const BlitrefBitmap *plane, const BlitrefBitmap *mask, int32_t x, int32_t y, bool *hit);
BlitrefStatus blitref_bob_save(const BlitrefChip *chip, const BlitrefBitmap *screen, BlitrefBox box, const BlitrefBitmap *buffer);
BlitrefStatus blitref_bob_restore(const BlitrefChip *chip, const BlitrefBitmap *screen, BlitrefBox box, const BlitrefBitmap *buffer);
BlitrefStatus blitref_bob_draw(const BlitrefChip *chip, const BlitrefBitmap *screen, const BlitrefBitmap *image, const BlitrefBitmap *mask, int32_t x, int32_t y);
BlitrefStatus blitref_scratch_init(const BlitrefChip *chip, BlitrefScratch *scratch, uint32_t address, int32_t largest_width, int32_t largest_height);
BlitrefStatus blitref_scratch_load(const BlitrefChip *chip, BlitrefScratch *scratch, const BlitrefBitmap *mask);
BlitrefStatus blitref_scratch_test(const BlitrefChip *chip, const BlitrefScratch *scratch, const BlitrefBitmap *mask, int32_t dx, int32_t dy, bool *hit);
bool blitref_boxes_meet(BlitrefBox first, BlitrefBox second);
BlitrefStatus blitref_find_by_box(BlitrefBox box, const BlitrefGroup *group, BlitrefFound *found);
BlitrefStatus blitref_find_by_mask(const BlitrefChip *chip, const BlitrefScratch *scratch, int32_t x, int32_t y, const BlitrefGroup *group, BlitrefFound *found);
BlitrefStatus blitref_find_by_plane(const BlitrefChip *chip, const BlitrefBitmap *plane, const BlitrefObject *probe, const BlitrefGroup *group, BlitrefFound *found);
BlitrefStatus blitref_sprite_control(int32_t x, int32_t y, int32_t height, bool attached, uint16_t control[2]);
BlitrefStatus blitref_sprite_watch(const BlitrefChip *chip, uint32_t planes, uint32_t sprites);
BlitrefStatus blitref_sprite_test(const BlitrefChip *chip, uint32_t planes, uint32_t sprites, BlitrefSpriteHits *hits);
void blitref_collision_reset(BlitrefCollision *unit);
void blitref_collision_write(BlitrefCollision *unit, uint16_t reg, uint16_t value);
uint16_t blitref_collision_read(BlitrefCollision *unit);
uint16_t blitref_collision_peek(const BlitrefCollision *unit);
void blitref_collision_frame(BlitrefCollision *unit, const BlitrefRam *ram);
void blitref_collision_begin_frame(BlitrefCollision *unit);
BlitrefLineHits blitref_collision_next_line(BlitrefCollision *unit, const BlitrefRam *ram);
void blitref_machine_reset(BlitrefMachine *machine, BlitrefRam ram, bool ecs);
BlitrefChip blitref_machine_chip(BlitrefMachine *machine);
static inline bool blitref_blitter_idle(const BlitrefBlitter *blitter);
static inline bool blitref_blitter_zero(const BlitrefBlitter *blitter);
static inline uint16_t *blitref_ram_word(const BlitrefRam *ram, uint32_t address);

void (*const functions[])(void) = {
    (void (*)(void))blitref_blitter_reset,
    (void (*)(void))blitref_blitter_write,
    (void (*)(void))blitref_blitter_tick,
    (void (*)(void))blitref_blitter_finish,
    (void (*)(void))blitref_bitmap,
    (void (*)(void))blitref_bitmap_plane,
    (void (*)(void))blitref_bitmap_bytes,
    (void (*)(void))blitref_bitmap_view,
    (void (*)(void))blitref_bitmap_clear,
    (void (*)(void))blitref_mask_build,
    (void (*)(void))blitref_mask_trim,
    (void (*)(void))blitref_mask_test,
    (void (*)(void))blitref_bob_save,
    (void (*)(void))blitref_bob_restore,
    (void (*)(void))blitref_bob_draw,
    (void (*)(void))blitref_scratch_init,
    (void (*)(void))blitref_scratch_load,
    (void (*)(void))blitref_scratch_test,
    (void (*)(void))blitref_boxes_meet,
    (void (*)(void))blitref_find_by_box,
    (void (*)(void))blitref_find_by_mask,
    (void (*)(void))blitref_find_by_plane,
    (void (*)(void))blitref_sprite_control,
    (void (*)(void))blitref_sprite_watch,
    (void (*)(void))blitref_sprite_test,
    (void (*)(void))blitref_collision_reset,
    (void (*)(void))blitref_collision_write,
    (void (*)(void))blitref_collision_read,
    (void (*)(void))blitref_collision_peek,
    (void (*)(void))blitref_collision_frame,
    (void (*)(void))blitref_collision_begin_frame,
    (void (*)(void))blitref_collision_next_line,
    (void (*)(void))blitref_machine_reset,
    (void (*)(void))blitref_machine_chip,
    (void (*)(void))blitref_blitter_idle,
    (void (*)(void))blitref_blitter_zero,
    (void (*)(void))blitref_ram_word,
};

int main(void)
{
    return 0;
}
