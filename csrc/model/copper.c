/* The copper. It takes one step in each of its turns:
 *
 *     JUMP -> READ_FIRST -> READ_SECOND -+- MOVE ---------------------------------+-> READ_FIRST
 *                                        +- WAIT: WAIT_PAUSE -> WAIT_TEST --------+
 *                                        +- SKIP: SKIP_PAUSE -> SKIP_PAUSE_AGAIN -+-> SKIP_TEST
 *
 * SKIP_TEST is a READ_FIRST that also tests. */
#include "agnus.h"

typedef enum {
    /* These use the bus. */
    JUMP,
    READ_FIRST,
    SKIP_TEST,
    READ_SECOND,
    /* These do not. */
    WAIT_PAUSE,
    WAIT_TEST,
    SKIP_PAUSE,
    SKIP_PAUSE_AGAIN,
    STOPPED,
} Step;

enum {
    HELD_CYCLE = 224, /* its turn is put off to the next */
    LATE_TURN = 225,
    TEST_LEAD = 2,  /* a test sees the beam this many cycles on */
    JUMP_DELAY = 2, /* cycles between a write to COPJMP and the first that can jump */
    REGISTER_BITS = 0x01fe,
    MASK_BITS = 0x7ffe,
    LINE_BIT_7 = 0x8000,
    LINE_BITS = 0xff00,
};

void blitref_copper_restart(BlitrefCopper *copper)
{
    *copper =
        (BlitrefCopper){.step = JUMP, .jump_from = BLITREF_COP1LCH, .in_doubt = copper->in_doubt};
}

void blitref_copper_jump(BlitrefCopper *copper, unsigned copjmp)
{
    copper->step = JUMP;
    copper->jump_delay = JUMP_DELAY;
    copper->may_have_stopped = false;
    copper->jump_from = copjmp == BLITREF_COPJMP1 ? BLITREF_COP1LCH : BLITREF_COP2LCH;
}

uint32_t blitref_beam_copper_address(const BlitrefBeam *beam)
{
    const BlitrefCopper *copper = &beam->copper;
    if (copper->step != JUMP) {
        return copper->address;
    }
    const uint32_t high = register_of(beam, copper->jump_from);
    return (high << WORD_BITS | register_of(beam, copper->jump_from + WORD_BYTES)) & POINTER_BITS;
}

static unsigned position_mask(const BlitrefCopper *copper)
{
    return (copper->second & MASK_BITS) | LINE_BIT_7;
}

static bool test(const BlitrefBeam *beam, bool bbusy)
{
    const BlitrefCopper *copper = &beam->copper;
    const unsigned cycle = beam->cycle == LATE_TURN ? 0 : beam->cycle + (unsigned)TEST_LEAD;
    const unsigned position = (unsigned)beam->line << 8 | cycle, mask = position_mask(copper);
    return (position & mask) >= (copper->first & mask) &&
           (!bbusy || (copper->second & BLITREF_COPPER_BFD));
}

static uint16_t read_word(BlitrefCopper *copper, const BlitrefRam *ram)
{
    const uint16_t word = *blitref_ram_word(ram, copper->address);
    pointer_move(&copper->address, WORD_BYTES);
    return word;
}

static unsigned lowest_register(const BlitrefBeam *beam)
{
    if (!(register_of(beam, BLITREF_COPCON) & BLITREF_CDANG)) {
        return BLITREF_COP1LCH;
    }
    return beam->chipset == BLITREF_OCS ? BLITREF_BLTCON0 : 0;
}

static Step move(BlitrefBeam *beam, BlitrefAccess *access)
{
    BlitrefCopper *copper = &beam->copper;
    const uint16_t reg = copper->first & REGISTER_BITS;
    const bool forbidden = reg < lowest_register(beam);
    if (copper->skipping) {
        if (forbidden) {
            copper->may_have_stopped = true;
            note_unsettled(beam, BLITREF_NOTE_SKIPPED_STOP, 0);
        }
    } else if (forbidden) {
        note_in_cycle(beam, beam->cycle, BLITREF_NOTE_COPPER_STOPPED, reg);
        return STOPPED;
    } else {
        access->reg = reg;
        access->data = (uint64_t)copper->second << BLITREF_FIRST_WORD;
        if (copper->may_have_stopped) {
            copper->in_doubt = true;
            beam->doubted = ALL_CHANNELS;
        }
    }
    return READ_FIRST;
}

/* Returns the step that follows. */
static Step take_turn(BlitrefBeam *beam, const BlitrefRam *ram, bool bbusy, BlitrefAccess *access)
{
    BlitrefCopper *copper = &beam->copper;
    switch ((Step)copper->step) {
    case JUMP:
        copper->address = blitref_beam_copper_address(beam);
        return READ_FIRST;
    case READ_FIRST:
    case SKIP_TEST:
        copper->skipping = copper->step == SKIP_TEST && test(beam, bbusy);
        copper->first = read_word(copper, ram);
        return READ_SECOND;
    case READ_SECOND:
        copper->second = read_word(copper, ram);
        if (!(copper->first & BLITREF_COPPER_COMPARE)) {
            return move(beam, access);
        }
        return copper->second & BLITREF_COPPER_SKIP ? SKIP_PAUSE : WAIT_PAUSE;
    case WAIT_PAUSE:
        return WAIT_TEST;
    case WAIT_TEST:
        return test(beam, bbusy) ? READ_FIRST : WAIT_TEST;
    case SKIP_PAUSE:
        return SKIP_PAUSE_AGAIN;
    case SKIP_PAUSE_AGAIN:
        return SKIP_TEST;
    default:
        return STOPPED;
    }
}

static bool enabled(const BlitrefBeam *beam)
{
    return dma_enabled(register_of(beam, BLITREF_DMACON), BLITREF_COPEN);
}

void blitref_copper_cycle(BlitrefBeam *beam, const BlitrefRam *ram, bool bbusy,
                          BlitrefAccess *access)
{
    BlitrefCopper *copper = &beam->copper;
    const bool jump_too_soon = copper->jump_delay > 0;
    if (jump_too_soon) {
        copper->jump_delay--;
    }
    if ((beam->cycle % 2 != 0 && beam->cycle != LATE_TURN) ||
        access->owner != BLITREF_OWNER_NOBODY || !enabled(beam)) {
        return;
    }
    if (copper->step <= READ_SECOND) {
        access->owner = BLITREF_OWNER_COPPER;
    }
    if (jump_too_soon) {
        note_unsettled(beam, BLITREF_NOTE_JUMP_TURN, 0);
    } else if (beam->cycle != HELD_CYCLE) {
        copper->step = (uint8_t)take_turn(beam, ram, bbusy, access);
    }
}

unsigned blitref_copper_next_work(const BlitrefBeam *beam, unsigned line, unsigned cycle)
{
    const BlitrefCopper *copper = &beam->copper;
    if (copper->jump_delay > 0) {
        return cycle;
    }
    if (copper->step == STOPPED || !enabled(beam)) {
        return NO_CYCLE;
    }
    if (copper->step != WAIT_TEST) {
        return cycle;
    }
    /* A mask only lowers the beam's position, so no test passes before the unmasked one would. */
    const unsigned mask = position_mask(copper), wanted = copper->first & mask;
    const unsigned line_start = line << 8 & mask & LINE_BITS;
    if (line_start + cycle + TEST_LEAD >= wanted) {
        return cycle;
    }
    return min_of(wanted - line_start - TEST_LEAD, NO_CYCLE);
}
