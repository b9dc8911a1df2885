#include <stdio.h>

#include <blitref/blitter.h>

static uint16_t words[BLITREF_OCS_RAM_BYTES / 2] = {0xff00, 0x00ff};

int main(void)
{
    const BlitrefRam ram = {words, BLITREF_OCS_RAM_BYTES};
    BlitrefBlitter blitter;
    blitref_blitter_reset(&blitter, false);
    blitref_blitter_write(&blitter, BLITREF_BLTCON0, 0x4aa0); /* A >> 4, AND C */
    blitref_blitter_write(&blitter, BLITREF_BLTAFWM, 0xffff);
    blitref_blitter_write(&blitter, BLITREF_BLTALWM, 0xffff);
    blitref_blitter_write(&blitter, BLITREF_BLTCPTL, 2);
    blitref_blitter_write(&blitter, BLITREF_BLTSIZE, 1 << 6 | 1);

    for (int n = 1; !blitref_blitter_idle(&blitter); n++) {
        const BlitrefCycle cycle = blitref_blitter_tick(&blitter, &ram, true);
        if (cycle.flags & BLITREF_CYCLE_ACCESS) {
            printf("cycle %d: %c $%04x\n", n, 'A' + (cycle.flags & BLITREF_CYCLE_CHANNEL), cycle.data);
        }
    }
    puts(blitref_blitter_zero(&blitter) ? "apart" : "touching");
}
