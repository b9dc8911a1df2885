/* How far each doubt of the blitter reaches: see "Unsettled" in docs/hardware.md. */
#include <blitref/blitter.h>

/* Each includes what follows from it. No result or address decides when a slot comes. */
enum {
    A_STORED_WORD = BLITREF_REACH_DATA | BLITREF_REACH_MEMORY,
    THE_ZERO_FLAG = BLITREF_REACH_BZERO | BLITREF_REACH_RUNNING_BZERO,
    A_RESULT = A_STORED_WORD | THE_ZERO_FLAG | BLITREF_REACH_REGISTERS,
    AN_ADDRESS = A_RESULT | BLITREF_REACH_ADDRESSES,
    A_STORE = AN_ADDRESS | BLITREF_REACH_ACCESSES,
};

uint32_t blitref_doubt_reach(uint32_t doubts)
{
    static const struct {
        uint32_t doubts, reach;
    } TABLE[] = {
        {BLITREF_DOUBT_LIVE_LINE | BLITREF_DOUBT_TOKENS | BLITREF_DOUBT_RESTART |
             BLITREF_DOUBT_D_IN_START_UP | BLITREF_DOUBT_LIVE_BLTSIZV | BLITREF_DOUBT_LINE_WIDTH,
         BLITREF_REACH_ALL},
        {BLITREF_DOUBT_LINE_DROPS_D | BLITREF_DOUBT_LINE_ROW, A_STORE},
        {BLITREF_DOUBT_LOST_POINTER | BLITREF_DOUBT_OLD_MODULO | BLITREF_DOUBT_LEAST_MODULO |
             BLITREF_DOUBT_LINE_SING_B | BLITREF_DOUBT_LINE_BIT_5 | BLITREF_DOUBT_LINE_WITHOUT_C,
         AN_ADDRESS},
        {BLITREF_DOUBT_EARLY_MODULO | BLITREF_DOUBT_FILL_CARRY | BLITREF_DOUBT_HELD_B |
             BLITREF_DOUBT_DOFF_FETCHED,
         A_RESULT},
        {BLITREF_DOUBT_DOFF, A_STORED_WORD},
        {BLITREF_DOUBT_LINE_SECOND_B, BLITREF_REACH_ACCESSES},
        {BLITREF_DOUBT_LINE_BZERO, THE_ZERO_FLAG},
    };
    uint32_t reach = 0;
    for (unsigned row = 0; row < sizeof TABLE / sizeof TABLE[0]; row++) {
        reach |= (doubts & TABLE[row].doubts) ? TABLE[row].reach : 0;
    }
    return reach;
}
