/* What the installed headers declared beyond those of 84bf4db. It compiles as long as none of it is
 * gone or has changed. */
#include <blitref/beam.h>
#include <blitref/blitter.h>
#include <blitref/chip.h>
#include <blitref/collide.h>
#include <blitref/collision.h>
#include <blitref/emulator.h>
#include <blitref/machine.h>
#include <blitref/pixels.h>
#include <blitref/ram.h>
#include <blitref/regs.h>

#define SAME(name, value) _Static_assert(name == value, #name " has changed")
#define HAS(type, member) _Static_assert(sizeof(((type *)0)->member) > 0, "")
#define EXISTS(name) _Static_assert(name >= 0, "") /* a count, or a constant that the changelog renumbers */

SAME(BLITREF_OWNER_NOBODY, 0x0);
SAME(BLITREF_OWNER_PLANES, 0x1);
SAME(BLITREF_OWNER_REFRESH, 0x2);
SAME(BLITREF_OWNER_SPRITE, 0x3);
SAME(BLITREF_OWNER_COPPER, 0x4);
SAME(BLITREF_NO_WRITE, 0xffff);
SAME(BLITREF_FIRST_WORD, 0x30);
SAME(BLITREF_SPRITE_CHANNELS, 0x8);
SAME(BLITREF_REGISTER_WORDS, 0x100);
SAME(BLITREF_NOTE_SPRITE_LOST, 0x0);
SAME(BLITREF_NOTE_POINTER_LOST, 0x1);
SAME(BLITREF_NOTE_COPPER_STOPPED, 0x2);
SAME(BLITREF_NOTE_NOT_MODELLED, 0x3);
SAME(BLITREF_NOTE_JUMP_TURN, 0x4);
SAME(BLITREF_NOTE_SKIPPED_STOP, 0x5);
SAME(BLITREF_NOTE_FETCH_CUT, 0x6);
SAME(BLITREF_NOTE_LATE_TOP, 0x7);
SAME(BLITREF_NOTE_HALF_WINDOW, 0x8);
SAME(BLITREF_NOTE_FETCH_WRAPS, 0x9);
SAME(BLITREF_NOTE_FETCH_CARRIED, 0xa);
SAME(BLITREF_NOTE_SPRITE_EDGE, 0xb);
SAME(BLITREF_NOTE_WIDTH_CHANGED, 0xc);
SAME(BLITREF_NOTE_WIDE_START, 0xd);
SAME(BLITREF_NOTE_TOO_MANY_PLANES, 0xe);
SAME(BLITREF_NOTE_FMODE_2, 0xf);
EXISTS(BLITREF_NOTES);
SAME(BLITREF_FIRST_UNSETTLED_NOTE, 0x4);
SAME(BLITREF_TOKEN_1, 0x1);
SAME(BLITREF_TOKEN_2, 0x2);
SAME(BLITREF_TOKEN_3, 0x4);
SAME(BLITREF_TOKEN_4, 0x8);
SAME(BLITREF_DOUBT_LIVE_LINE, 0x1);
SAME(BLITREF_DOUBT_TOKENS, 0x2);
SAME(BLITREF_DOUBT_RESTART, 0x4);
SAME(BLITREF_DOUBT_D_IN_START_UP, 0x8);
SAME(BLITREF_DOUBT_LINE_DROPS_D, 0x10);
SAME(BLITREF_DOUBT_LOST_POINTER, 0x20);
SAME(BLITREF_DOUBT_OLD_MODULO, 0x40);
SAME(BLITREF_DOUBT_EARLY_MODULO, 0x80);
SAME(BLITREF_DOUBT_LIVE_BLTSIZV, 0x100);
SAME(BLITREF_DOUBT_FILL_CARRY, 0x200);
SAME(BLITREF_DOUBT_LEAST_MODULO, 0x400);
SAME(BLITREF_DOUBT_DOFF, 0x800);
SAME(BLITREF_DOUBT_HELD_B, 0x1000);
SAME(BLITREF_DOUBT_LINE_WIDTH, 0x2000);
SAME(BLITREF_DOUBT_LINE_SECOND_B, 0x4000);
SAME(BLITREF_DOUBT_LINE_SING_B, 0x8000);
SAME(BLITREF_DOUBT_LINE_BIT_5, 0x10000);
SAME(BLITREF_DOUBT_LINE_ROW, 0x20000);
SAME(BLITREF_DOUBT_LINE_WITHOUT_C, 0x40000);
SAME(BLITREF_DOUBT_LINE_BZERO, 0x80000);
EXISTS(BLITREF_BLITTER_DOUBTS);
SAME(BLITREF_DOUBTS_OPEN, 0x1);
SAME(BLITREF_DOUBTS_ACCESSES, 0x4000);
SAME(BLITREF_DOUBTS_BZERO, 0x80000);
SAME(BLITREF_EFFECT_LIVE, 0x1);
SAME(BLITREF_EFFECT_WRITE_LOST, 0x2);
SAME(BLITREF_EFFECT_OLD_MODULO, 0x4);
SAME(BLITREF_EFFECT_OLD_DIRECTION, 0x8);
SAME(BLITREF_EFFECT_D_DROPPED, 0x10);
SAME(BLITREF_EFFECT_LAST_D_DROPPED, 0x20);
SAME(BLITREF_EFFECT_LAST_D_MOVED, 0x40);
SAME(BLITREF_EFFECT_LAST_D_AFTER_SIZE, 0x80);
SAME(BLITREF_EFFECT_TOKEN_LOST, 0x100);
SAME(BLITREF_EFFECT_TOKEN_DOUBLED, 0x200);
SAME(BLITREF_EFFECT_STUCK, 0x400);
SAME(BLITREF_EFFECT_RESTARTED, 0x800);
SAME(BLITREF_WRITE_EFFECTS, 0xc);
SAME(BLITREF_CLXDAT_BITS, 0xf);
SAME(BLITREF_LINE_END_X, 0x1c8);
SAME(BLITREF_LATENCY_CYCLES, 0x4);
EXISTS(BLITREF_DOUBT_FIRST_WORD);
EXISTS(BLITREF_DOUBT_LATENCY);
EXISTS(BLITREF_DOUBT_SPRITE_MATCH);
EXISTS(BLITREF_DOUBT_MODE_CHANGE);
EXISTS(BLITREF_DOUBT_TOP_LINES);
EXISTS(BLITREF_DOUBT_WINDOW);
EXISTS(BLITREF_DOUBT_AGA);
EXISTS(BLITREF_DOUBT_DMA);
EXISTS(BLITREF_DOUBTS);
SAME(BLITREF_DOT_WINDOW, 0x1);
SAME(BLITREF_DOT_COMPARED, 0x2);
SAME(BLITREF_OCS, 0x0);
SAME(BLITREF_ECS, 0x1);
SAME(BLITREF_AGA, 0x2);
SAME(BLITREF_COPCON, 0x2e);
SAME(BLITREF_COP1LCH, 0x80);
SAME(BLITREF_COP1LCL, 0x82);
SAME(BLITREF_COP2LCH, 0x84);
SAME(BLITREF_COP2LCL, 0x86);
SAME(BLITREF_COPJMP1, 0x88);
SAME(BLITREF_COPJMP2, 0x8a);
SAME(BLITREF_BPLCON3, 0x106);
SAME(BLITREF_BPLCON4, 0x10c);
SAME(BLITREF_CLXCON2, 0x10e);
SAME(BLITREF_BEAMCON0, 0x1dc);
SAME(BLITREF_DIWHIGH, 0x1e4);
SAME(BLITREF_FMODE, 0x1fc);
SAME(BLITREF_NO_OP, 0x1fe);
SAME(BLITREF_COPEN, 0x80);
SAME(BLITREF_HAM, 0x800);
SAME(BLITREF_SHRES, 0x40);
SAME(BLITREF_BPU3, 0x10);
SAME(BLITREF_LACE, 0x4);
SAME(BLITREF_ENSP_POSITION, 0xc);
SAME(BLITREF_ENBP_POSITION, 0x6);
SAME(BLITREF_ATTACH, 0x80);
SAME(BLITREF_SV8, 0x4);
SAME(BLITREF_EV8, 0x2);
SAME(BLITREF_SH0, 0x1);
SAME(BLITREF_SSCAN2, 0x8000);
SAME(BLITREF_BSCAN2, 0x4000);
SAME(BLITREF_FMODE_SPRITES, 0xc);
SAME(BLITREF_FMODE_PLANES, 0x3);
SAME(BLITREF_CDANG, 0x2);
SAME(BLITREF_BEAMCON0_PAL, 0x20);
SAME(BLITREF_COPPER_COMPARE, 0x1);
SAME(BLITREF_COPPER_SKIP, 0x1);
SAME(BLITREF_COPPER_BFD, 0x8000);
SAME(BLITREF_AGA_PLANES, 0x8);
SAME(BLITREF_COLOR(2), 0x184);

HAS(BlitrefAccess, data);
HAS(BlitrefAccess, reg);
HAS(BlitrefAccess, line);
HAS(BlitrefAccess, cycle);
HAS(BlitrefAccess, owner);
HAS(BlitrefAccess, doubted);
HAS(BlitrefNotes, seen);
HAS(BlitrefNotes, first);
HAS(BlitrefNotes, sprite_lost_on);
HAS(BlitrefBeam, line);
HAS(BlitrefBeam, cycle);
HAS(BlitrefBeam, chipset);
HAS(BlitrefBeam, notes);
HAS(BlitrefBlitter, stage);
HAS(BlitrefBlitter, tokens);
HAS(BlitrefBlitter, start);
HAS(BlitrefBlitter, busy);
HAS(BlitrefBlitter, owed);
HAS(BlitrefBlitter, bzero_read);
HAS(BlitrefBlitter, bzero_in_doubt);
HAS(BlitrefBlitter, doubts);
HAS(BlitrefBlitter, effects);
HAS(BlitrefCollision, beam);
HAS(BlitrefCollision, pixels);
HAS(BlitsimCycle, accessed);
HAS(BlitsimCycle, channel);
HAS(BlitsimCycle, address);
HAS(BlitsimCycle, data);
HAS(BlitsimCycle, busy);
HAS(BlitsimCycle, zero);
HAS(BlitsimCycle, interrupt);
HAS(BlitrefPlace, line);
HAS(BlitrefPlace, x);
HAS(BlitrefDot, planes);
HAS(BlitrefDot, flags);
HAS(BlitrefDot, sprites);
HAS(BlitrefDot, hits);
HAS(BlitrefCanvas, dots);
HAS(BlitrefPixels, canvas);
HAS(BlitrefPixels, first_hit);
HAS(BlitrefPixels, last_hit);

void blitref_beam_reset(BlitrefBeam *beam, BlitrefChipset chipset);
BlitrefAccess blitref_beam_tick(BlitrefBeam *beam, const BlitrefRam *ram, bool bbusy);
BlitrefAccess blitref_beam_write(BlitrefBeam *beam, uint16_t reg, uint16_t value);
void blitref_beam_set(BlitrefBeam *beam, uint16_t reg, uint16_t value);
size_t blitref_beam_run(BlitrefBeam *beam, const BlitrefRam *ram, bool bbusy, uint32_t cycles, BlitrefAccess *writes);
uint32_t blitref_beam_idle_cycles(const BlitrefBeam *beam, uint32_t limit);
void blitref_beam_skip(BlitrefBeam *beam, uint32_t cycles);
static inline bool blitref_refresh_cycle(unsigned cycle);
void blitref_beam_begin_frame(BlitrefBeam *beam);
void blitref_beam_end_frame(BlitrefBeam *beam);
uint16_t blitref_beam_peek(const BlitrefBeam *beam, uint16_t reg);
uint32_t blitref_beam_copper_address(const BlitrefBeam *beam);
static inline bool blitref_blitter_stuck(const BlitrefBlitter *blitter);
uint32_t blitref_blitter_words_left(const BlitrefBlitter *blitter);
void blitref_collision_reset_chipset(BlitrefCollision *unit, BlitrefChipset chipset);
void blitref_collision_run(BlitrefCollision *unit, const BlitrefRam *ram, unsigned line, unsigned cycle);
BLITSIM_EXPORT void *blitsim_create(uint16_t *ram, uint32_t ram_bytes, int chipset);
BLITSIM_EXPORT void blitsim_destroy(void *blitter);
BLITSIM_EXPORT void blitsim_write(void *blitter, uint16_t reg, uint16_t value);
BLITSIM_EXPORT void blitsim_finish(void *blitter);
BLITSIM_EXPORT int blitsim_zero(void *blitter);
BLITSIM_EXPORT void blitsim_cycle(void *blitter, int is_free, BlitsimCycle *cycle);
BLITSIM_EXPORT void blitsim_beam(void *blitter, unsigned line, unsigned cycle, unsigned count);
BLITSIM_EXPORT uint16_t blitsim_read_clxdat(void *blitter);
BLITSIM_EXPORT void blitsim_write_wide(void *blitter, uint16_t reg, uint64_t words);
void blitref_machine_reset_chipset(BlitrefMachine *machine, BlitrefRam ram, BlitrefChipset chipset);
void blitref_pixels_reset(BlitrefPixels *pixels, BlitrefChipset chipset);
void blitref_pixels_write(BlitrefPixels *pixels, const BlitrefAccess *access);
void blitref_pixels_write_all(BlitrefPixels *pixels, const BlitrefAccess *accesses, size_t count);
void blitref_pixels_set(BlitrefPixels *pixels, uint16_t reg, uint16_t value);
void blitref_pixels_run(BlitrefPixels *pixels, unsigned line, unsigned cycle);
void blitref_pixels_begin_frame(BlitrefPixels *pixels);
uint16_t blitref_pixels_read(BlitrefPixels *pixels);
uint16_t blitref_pixels_peek(const BlitrefPixels *pixels);
BlitrefLineHits blitref_pixels_hits(const BlitrefPixels *pixels);
uint16_t blitref_doubtful_bits(const BlitrefLineHits *hits);

void (*const functions[])(void) = {
    (void (*)(void))blitref_beam_reset,
    (void (*)(void))blitref_beam_tick,
    (void (*)(void))blitref_beam_write,
    (void (*)(void))blitref_beam_set,
    (void (*)(void))blitref_beam_run,
    (void (*)(void))blitref_beam_idle_cycles,
    (void (*)(void))blitref_beam_skip,
    (void (*)(void))blitref_refresh_cycle,
    (void (*)(void))blitref_beam_begin_frame,
    (void (*)(void))blitref_beam_end_frame,
    (void (*)(void))blitref_beam_peek,
    (void (*)(void))blitref_beam_copper_address,
    (void (*)(void))blitref_blitter_stuck,
    (void (*)(void))blitref_blitter_words_left,
    (void (*)(void))blitref_collision_reset_chipset,
    (void (*)(void))blitref_collision_run,
    (void (*)(void))blitref_machine_reset_chipset,
    (void (*)(void))blitref_pixels_reset,
    (void (*)(void))blitref_pixels_write,
    (void (*)(void))blitref_pixels_write_all,
    (void (*)(void))blitref_pixels_set,
    (void (*)(void))blitref_pixels_run,
    (void (*)(void))blitref_pixels_begin_frame,
    (void (*)(void))blitref_pixels_read,
    (void (*)(void))blitref_pixels_peek,
    (void (*)(void))blitref_pixels_hits,
    (void (*)(void))blitref_doubtful_bits,
};

int main(void)
{
    return 0;
}
