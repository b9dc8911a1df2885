/* Both models behind the chip interface. */
#include <blitref/machine.h>

#include "model/rig.h"

enum {
    RAM_BYTES = 64,
    BLITTER_DMA = BLITREF_DMAEN | BLITREF_BLTEN,
};

typedef struct {
    BlitrefMachine machine;
    uint16_t words[RAM_BYTES / 2];
} Amiga;

static BlitrefChip switch_on(Amiga *amiga)
{
    *amiga = (Amiga){0};
    blitref_machine_reset(&amiga->machine, (BlitrefRam){amiga->words, RAM_BYTES}, false);
    return blitref_machine_chip(&amiga->machine);
}

static void start_setting_two_words(BlitrefChip chip)
{
    chip.write(chip.context, BLITREF_BLTCON0, BLITREF_USED | BLITREF_MINTERM);
    chip.write(chip.context, BLITREF_BLTSIZE, 1 << 6 | 2);
}

static void poke_and_peek_wrap(void **state)
{
    (void)state;
    Amiga amiga;
    const BlitrefChip chip = switch_on(&amiga);
    const uint16_t poked[] = {1, 2, 3};
    uint16_t peeked[3];
    chip.poke(chip.context, RAM_BYTES - 2, poked, 3);
    chip.peek(chip.context, 2 * RAM_BYTES - 2, peeked, 3);
    assert_int_equal(chip.ram_bytes, RAM_BYTES);
    assert_int_equal(amiga.words[0], 2);
    assert_memory_equal(peeked, poked, sizeof poked);
}

static void a_blit_waits_for_its_dma(void **state)
{
    (void)state;
    Amiga amiga;
    const BlitrefChip chip = switch_on(&amiga);
    assert_int_equal(chip.read(chip.context, BLITREF_DMACONR), BLITTER_DMA);

    chip.write(chip.context, BLITREF_DMACON, BLITREF_BLTEN);
    start_setting_two_words(chip);
    chip.wait(chip.context);
    assert_int_equal(chip.read(chip.context, BLITREF_DMACONR), BLITREF_BBUSY | BLITREF_DMAEN);
    assert_int_equal(amiga.words[1], 0);

    chip.write(chip.context, BLITREF_DMACON, BLITREF_SETCLR | BLITREF_BLTEN);
    chip.wait(chip.context);
    assert_int_equal(amiga.words[1], 0xffff);
    assert_int_equal(amiga.machine.blitter_cycles, 3 + 2 * 2 + 2);
}

static void polling_dmaconr_ends_the_blit_and_gives_bzero(void **state)
{
    (void)state;
    Amiga amiga;
    const BlitrefChip chip = switch_on(&amiga);
    chip.write(chip.context, BLITREF_BLTSIZE, 1 << 6 | 1);
    assert_int_equal(chip.read(chip.context, BLITREF_DMACONR), BLITREF_BZERO | BLITTER_DMA);
    start_setting_two_words(chip);
    assert_int_equal(chip.read(chip.context, BLITREF_DMACONR), BLITTER_DMA);
}

static void a_frame_sets_clxdat_and_a_read_clears_it(void **state)
{
    (void)state;
    Amiga amiga;
    const BlitrefChip chip = switch_on(&amiga);
    chip.write(chip.context, BLITREF_DMACON, BLITREF_SETCLR | BLITREF_BPLEN);
    chip.write(chip.context, BLITREF_BPLCON0, 1 << BLITREF_PLANES_POSITION);
    chip.write(chip.context, BLITREF_DIWSTRT, 0x2c81);
    chip.write(chip.context, BLITREF_DDFSTRT, 0x38);
    chip.frame(chip.context);
    assert_int_equal(chip.read(chip.context, BLITREF_BPLCON0), 0); /* it cannot be read */
    assert_int_equal(chip.read(chip.context, BLITREF_CLXDAT), BLITREF_CLXDAT_EMPTY | 1);
    assert_int_equal(chip.read(chip.context, BLITREF_CLXDAT), BLITREF_CLXDAT_EMPTY);
}

static void the_copper_can_start_a_blit(void **state)
{
    (void)state;
    Amiga amiga;
    const BlitrefChip chip = switch_on(&amiga);
    const uint16_t list[] = {
        BLITREF_BLTCON0, BLITREF_USED | BLITREF_MINTERM, BLITREF_BLTSIZE, 1 << 6 | 1, 0xffff,
        0xfffe,
    };
    chip.poke(chip.context, 8, list, sizeof list / sizeof *list);
    chip.write(chip.context, BLITREF_COP1LCL, 8);
    chip.write(chip.context, BLITREF_DMACON, BLITREF_SETCLR | BLITREF_COPEN);
    chip.frame(chip.context);
    assert_int_equal(amiga.words[0], 0);
    chip.write(chip.context, BLITREF_COPCON, BLITREF_CDANG);
    chip.frame(chip.context);
    assert_int_equal(amiga.words[0], 0xffff);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(poke_and_peek_wrap),
        cmocka_unit_test(a_blit_waits_for_its_dma),
        cmocka_unit_test(polling_dmaconr_ends_the_blit_and_gives_bzero),
        cmocka_unit_test(a_frame_sets_clxdat_and_a_read_clears_it),
        cmocka_unit_test(the_copper_can_start_a_blit),
    };
    return cmocka_run_group_tests_name("model machine", tests, NULL, NULL);
}
