/* Built as C and as C++ against the installed library: it inverts one word with the model. */
#include <blitref/blitter.h>
#include <blitref/collide.h>
#include <blitref/collision.h>
#include <blitref/machine.h>

enum {
    D_IS_NOT_A = BLITREF_USED | 0x0f,
    ONE_WORD = 1 << 6 | 1,
};

int main(void)
{
    uint16_t word = 0;
    const BlitrefRam ram = {&word, sizeof word};
    BlitrefBlitter blitter;
    blitref_blitter_reset(&blitter, false);
    blitref_blitter_write(&blitter, BLITREF_BLTCON0, D_IS_NOT_A);
    blitref_blitter_write(&blitter, BLITREF_BLTSIZE, ONE_WORD);
    blitref_blitter_finish(&blitter, &ram);
    return word == UINT16_MAX ? 0 : 1;
}
