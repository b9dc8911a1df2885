/* The bus that the bench gives a device, and what the display takes of it. */
#include "util/memory.h"
#include "util/noise.h"
#include "cosim/bus.h"
#include "cosim/rig.h"
#include "stimulus/generator.h"
#include "support/cmocka.h"

#define SCREEN                                                                                     \
    "write.l DIWSTRT $2c812cc1\nwrite.l DDFSTRT $003800d0\nwrite BPLCON0 $6200\nwrite DMACON "     \
    "$8100\n"
#define CLEAR "write BLTCON0 $0100\nwrite BLTDPT $20000\nwrite BLTSIZE %d<<6|20\n"

enum {
    RESET_SLOTS = 5,
};

static const Standard cycles = {.level = LEVEL_CYCLES};
static uint32_t last_inputs;
static uint64_t writes_seen;

static uint32_t free_bits(uint32_t inputs)
{
    return inputs >> DEVICE_FREE_POSITION & 7;
}

static void check_look_ahead(uint64_t slot, uint32_t inputs, DevicePins *pins)
{
    (void)pins;
    if (slot > 0) {
        assert_int_equal(free_bits(inputs) & 3, free_bits(last_inputs) >> 1);
        assert_false(inputs & last_inputs & DEVICE_WRITE);
    }
    if (inputs & DEVICE_WRITE) {
        assert_int_equal(free_bits(inputs) & 1, 0);
        writes_seen++;
    }
    last_inputs = inputs;
}

static void the_look_ahead_is_always_true(void **state)
{
    (void)state;
    const GeneratorOptions options = {3, ALL_FEATURES & ~SET_OF(FEATURE_COLLISIONS), true};
    const Rig rig = {.standard = cycles, .tamper_slot = check_look_ahead};
    Case test = {0};
    for (uint64_t index = 0; index < 1000; index++) {
        generator_make_case(&test, &options, index);
        rig_assert_failure(rig_play_case(&rig, &test), FAILURE_NONE);
    }
    case_free(&test);
    assert_true(writes_seen > 5000);
}

static void a_write_takes_a_cycle_and_a_free_one_follows(void **state)
{
    (void)state;
    const Rig rig = {.standard = cycles};
    const uint64_t one = rig_play(&rig, "write BLTADAT 1\n").outcome.tally.cycles;
    assert_int_equal(
        rig_play(&rig, "write BLTADAT 1\npoke 0 1\nwrite.l BLTAFWM 1\n").outcome.tally.cycles,
        one + 4);
    assert_int_equal(
        rig_play(&rig, "write BLTADAT 1\nidle 9\nwrite BLTADAT 1\n").outcome.tally.cycles,
        one + 11);
}

static void bbusy_falls_in_the_cycle_of_the_last_slot(void **state)
{
    (void)state;
    /* Cycle 1 follows the write, and the read comes after the idle ones. */
    const Rig rig = {.standard = cycles};
    assert_string_equal(rig_play(&rig, CLEAR "idle 40\nshow BBUSY\nshow BBUSY\n", 1).shown,
                        "expect BBUSY 1\nexpect BBUSY 0\n");
}

static uint32_t noise_state;

static void check_draws(uint64_t slot, uint32_t inputs, DevicePins *pins)
{
    (void)pins;
    if (slot >= RESET_SLOTS + 3) {
        assert_int_equal(free_bits(inputs) & 1, noise_draw(&noise_state) % 100 >= 37);
    }
}

static void random_contention_follows_the_draws(void **state)
{
    (void)state;
    const Rig rig = {.standard = cycles, .tamper_slot = check_draws};
    noise_state = 99;
    rig_play(&rig, "contention 37 99\nidle 1000\n");
    assert_int_not_equal(noise_state, 99);
}

/* A line's cycles as text: x for a taken one. */
static const char *display_line(const Registers *registers, const BlitrefRam *ram, uint32_t line)
{
    static char picture[BLITREF_CYCLES_PER_LINE + 1];
    Bus bus;
    bus_start(&bus, registers, ram);
    bus_set_contention(&bus, CONTENTION_DISPLAY, 0, 0);
    bus_skip(&bus, line * BLITREF_CYCLES_PER_LINE);
    for (uint32_t cycle = 0; cycle < BLITREF_CYCLES_PER_LINE; cycle++) {
        picture[cycle] = bus_advance(&bus) & 1 ? '-' : 'x';
    }
    return picture;
}

static uint32_t count_taken(const char *picture)
{
    uint32_t count = 0;
    for (; *picture != '\0'; picture++) {
        count += *picture == 'x';
    }
    return count;
}

static void the_display_takes_refresh_planes_and_sprites(void **state)
{
    (void)state;
    uint16_t words[64] = {[16] = 0x3040, 0x3200}; /* a sprite on lines $30 and $31 */
    const BlitrefRam ram = {words, sizeof words};
    Registers registers = {0};
    registers_write(&registers, BLITREF_DIWSTRT, 0x2c81);
    registers_write(&registers, BLITREF_DIWSTOP, 0x2cc1);
    registers_write(&registers, BLITREF_DDFSTRT, 0x38);
    registers_write(&registers, BLITREF_DDFSTOP, 0xd0);
    registers_write(&registers, BLITREF_BPLCON0, 0x5000);
    registers_write(&registers, BLITREF_SPRPTH(1) + 2, 32);
    registers_write(&registers, BLITREF_DMACON, 0x8320);

    assert_int_equal(count_taken(display_line(&registers, &ram, 10)), 4);
    assert_int_equal(count_taken(display_line(&registers, &ram, 25)), 4 + 16);
    assert_int_equal(count_taken(display_line(&registers, &ram, 0x2b)), 4);
    assert_int_equal(count_taken(display_line(&registers, &ram, 0x2c)), 4 + 5 * 20);
    assert_int_equal(count_taken(display_line(&registers, &ram, 0x12c)), 4);
    assert_memory_equal(display_line(&registers, &ram, 0x31) + 0x15, "----x-x-", 8);
    assert_memory_equal(display_line(&registers, &ram, 0x31) + 0x38, "-x-x-xxx-x-x-xxx", 16);
    registers_write(&registers, BLITREF_BPLCON0, 0xb000);
    assert_memory_equal(display_line(&registers, &ram, 0x40) + 0x38, "-xxx-xxx", 8);
    assert_int_equal(count_taken(display_line(&registers, &ram, 0x40)), 4 + 3 * 40);
}

static void contention_changes_no_result(void **state)
{
    (void)state;
    static const char *const buses[] = {"none", "display", "50", "95 7"};
    static const uint32_t controls[] = {0x5fca5000, 0x09f00012, 0x3aa00000, 0x0bca0015};
    const Rig rig = {.standard = cycles};
    for (size_t blit = 0; blit < COUNT_OF(controls); blit++) {
        Text first = {0};
        for (size_t bus = 0; bus < COUNT_OF(buses); bus++) {
            const Played played =
                rig_play(&rig,
                         SCREEN "noise 0 8192 5\ncontention %s\nidle 10000\nwrite.l BLTCON0 %u\n"
                                "write.l BLTAFWM $7ffffffe\nwrite BLTADAT $8000\nwrite BLTCMOD "
                                "40\nwrite BLTAPT $1000\n"
                                "write BLTBPT $1800\nwrite BLTCPT $2000\nwrite BLTDPT $2000\nwrite "
                                "BLTSIZE 90<<6|2\n"
                                "wait\nshow crc 0 8192\nshow BZERO\nshow bus\n",
                         buses[bus], controls[blit]);
            rig_assert_failure(played, FAILURE_NONE);
            text_append(&first, bus == 0 ? played.shown : "");
            assert_string_equal(played.shown, text_string(&first));
        }
        text_free(&first);
    }
}

static void a_blit_runs_on_under_a_frame(void **state)
{
    (void)state;
    /* The clear reaches the plane's only pixel, in row 200, before the beam does; or after. */
    const char *const scene =
        SCREEN "poke $20000+200*40 1\nwrite BPL1PT $20000\nwrite CLXCON $0041\n";
    const Rig rig = {.standard = cycles};
    assert_string_equal(rig_play(&rig,
                                 "%scontention display\n" CLEAR "frame\nshow BBUSY\nshow CLXDAT\n",
                                 scene, 256)
                            .shown,
                        "expect BBUSY 0\nexpect CLXDAT $8000\n");
    assert_string_equal(
        rig_play(&rig, "%scontention 90\n" CLEAR "frame\nshow BBUSY\nshow CLXDAT\n", scene, 512)
            .shown,
        "expect BBUSY 1\nexpect CLXDAT $8001\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_look_ahead_is_always_true),
        cmocka_unit_test(a_write_takes_a_cycle_and_a_free_one_follows),
        cmocka_unit_test(bbusy_falls_in_the_cycle_of_the_last_slot),
        cmocka_unit_test(random_contention_follows_the_draws),
        cmocka_unit_test(the_display_takes_refresh_planes_and_sprites),
        cmocka_unit_test(contention_changes_no_result),
        cmocka_unit_test(a_blit_runs_on_under_a_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
