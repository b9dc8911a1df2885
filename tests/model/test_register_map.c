/* The facts about registers, and the blitter's state as writes. */
#include <blitref/register_map.h>

#include "support/cmocka.h"
#include "util/random.h"

static void channels_have_the_registers_of_their_names(void **state)
{
    (void)state;
    static const uint16_t pointers[] = {BLITREF_BLTAPTH, BLITREF_BLTBPTH, BLITREF_BLTCPTH,
                                        BLITREF_BLTDPTH};
    static const uint16_t modulos[] = {BLITREF_BLTAMOD, BLITREF_BLTBMOD, BLITREF_BLTCMOD,
                                       BLITREF_BLTDMOD};
    static const uint16_t data[] = {BLITREF_BLTADAT, BLITREF_BLTBDAT, BLITREF_BLTCDAT};
    for (BlitrefChannel channel = BLITREF_A; channel < BLITREF_CHANNELS; channel++) {
        assert_int_equal(blitref_pointer_register(channel), pointers[channel]);
        assert_int_equal(blitref_modulo_register(channel), modulos[channel]);
        assert_int_equal(blitref_channel_of(pointers[channel] + 2U), channel);
        assert_int_equal(blitref_channel_of(modulos[channel]), channel);
        if (channel != BLITREF_D) {
            assert_int_equal(blitref_data_register(channel), data[channel]);
            assert_int_equal(blitref_channel_of(data[channel]), channel);
        }
    }
}

static void a_size_field_of_0_is_the_largest(void **state)
{
    (void)state;
    assert_int_equal(blitref_bltsize(1024, 64), 0);
    assert_int_equal(blitref_size_rows(BLITREF_BLTSIZE, 0x003f), 1024);
    assert_int_equal(blitref_size_words(BLITREF_BLTSIZE, 0xffc0), 64);
    assert_int_equal(blitref_size_rows(BLITREF_BLTSIZV, 0x8000), 32768);
    assert_int_equal(blitref_size_words(BLITREF_BLTSIZH, 0xf800), 2048);
}

static void the_blitters_registers_are_those_that_it_takes(void **state)
{
    (void)state;
    for (int ecs = 0; ecs <= 1; ecs++) {
        for (uint16_t reg = 0; reg <= (uint16_t)BLITREF_NO_OP; reg += 2) {
            BlitrefBlitter blitter;
            blitref_blitter_reset(&blitter, ecs);
            blitref_blitter_write(&blitter, reg, 0x0012);
            assert_int_equal(blitref_starts_blit(reg, ecs), !blitref_blitter_idle(&blitter));
            const uint16_t holder = reg == BLITREF_BLTCON0L ? BLITREF_BLTCON0 : reg;
            if (!blitref_starts_blit(reg, ecs)) {
                assert_int_equal(blitref_blitter_register(&blitter, holder),
                                 blitref_is_blitter_register(reg, ecs) ? 0x0012 : 0);
            }
        }
    }
    int ocs_registers = 0, ecs_registers = 0;
    for (unsigned reg = 0; reg <= BLITREF_NO_OP; reg += 2) {
        ocs_registers += blitref_is_blitter_register(reg, false);
        ecs_registers += blitref_is_blitter_register(reg, true);
    }
    assert_int_equal(ocs_registers, 20);
    assert_int_equal(ecs_registers, 23);
}

static void the_top_bit_sets_or_clears_the_others(void **state)
{
    (void)state;
    assert_int_equal(blitref_set_clear(0x0240, 0x8420), 0x0660);
    assert_int_equal(blitref_set_clear(0x0240, 0x0420), 0x0240);
    assert_int_equal(blitref_set_clear(0x0240, 0x0060), 0x0200);
}

/* Random registers, which a small area blit then moves on. */
static void scramble(BlitrefBlitter *blitter, const BlitrefRam *ram, Random *random)
{
    blitref_blitter_reset(blitter, true);
    for (unsigned i = 0; i < 60; i++) {
        const uint16_t reg = (uint16_t)(BLITREF_BLTCON0 + 2 * random_below(random, 27));
        const uint16_t value = (uint16_t)random_below(random, 0x10000);
        if (blitref_starts_blit(reg, true)) {
            blitref_blitter_write(blitter, BLITREF_BLTSIZE, blitref_bltsize(2, 2));
            blitref_blitter_finish(blitter, ram);
        } else {
            blitref_blitter_write(blitter, reg, reg == BLITREF_BLTCON1 ? value & 0xfffe : value);
        }
    }
}

static void the_state_writes_copy_one_blitter_to_another(void **state)
{
    (void)state;
    uint16_t words[4] = {0x1234, 0xabcd, 0x8001, 0x5a5a};
    const BlitrefRam ram = {words, sizeof words};
    for (uint32_t seed = 1; seed <= 500; seed++) {
        Random random = {seed};
        BlitrefBlitter original;
        BlitrefBlitter copy;
        scramble(&original, &ram, &random);
        scramble(&copy, &ram, &random);
        BlitrefWrite writes[BLITREF_MAX_STATE_WRITES];
        const size_t count = blitref_blitter_state_writes(&original, writes);
        for (size_t i = 0; i < count; i++) {
            blitref_blitter_write(&copy, writes[i].reg, writes[i].value);
        }
        assert_true(blitref_blitter_idle(&copy));
        assert_memory_equal(&copy.regs, &original.regs,
                            offsetof(BlitrefBlitterRegs, data) + sizeof copy.regs.data);
        assert_int_equal(copy.held_b, original.held_b);
        assert_int_equal(copy.latched_rows, original.latched_rows);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(channels_have_the_registers_of_their_names),
        cmocka_unit_test(a_size_field_of_0_is_the_largest),
        cmocka_unit_test(the_blitters_registers_are_those_that_it_takes),
        cmocka_unit_test(the_top_bit_sets_or_clears_the_others),
        cmocka_unit_test(the_state_writes_copy_one_blitter_to_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
