/* Area mode against a definition that takes one pixel at a time. */
#include <string.h>

#include "model/rig.h"

enum {
    RAM_BYTES = 4096,
    CHANNEL_BYTES = RAM_BYTES / BLITREF_CHANNELS, /* each channel keeps to its own part */
    MOST_ROWS = 6,
    MOST_WORDS = 5,
    MOST_MODULO = 20,
    BLITS = 20000,
};

typedef struct {
    uint16_t bltcon0, bltcon1, first_mask, last_mask;
    uint16_t data[BLITREF_D];
    uint32_t start[BLITREF_CHANNELS];
    int32_t modulo[BLITREF_CHANNELS];
    int32_t rows, words;
} Area;

static Area random_area(Random *random)
{
    const uint16_t area_bits = 0xf000 | BLITREF_EFE | BLITREF_IFE | BLITREF_FCI | BLITREF_DESC;
    Area area = {0};
    area.bltcon0 = random_word(random);
    area.bltcon1 = random_word(random) & area_bits;
    area.first_mask = random_word(random);
    area.last_mask = random_word(random);
    area.rows = random_between(random, 1, MOST_ROWS);
    area.words = random_between(random, 1, MOST_WORDS);
    for (unsigned channel = 0; channel < BLITREF_CHANNELS; channel++) {
        area.start[channel] = channel * CHANNEL_BYTES + CHANNEL_BYTES / 2;
        area.modulo[channel] = 2 * random_between(random, -MOST_MODULO / 2, MOST_MODULO / 2);
    }
    for (unsigned source = 0; source < BLITREF_D; source++) {
        area.data[source] = random_word(random);
    }
    return area;
}

static void start_area(Rig *rig, const Area *area)
{
    rig_write(rig, BLITREF_BLTBDAT, area->data[BLITREF_B]); /* while BSH is still 0 */
    rig_write(rig, BLITREF_BLTADAT, area->data[BLITREF_A]);
    rig_write(rig, BLITREF_BLTCDAT, area->data[BLITREF_C]);
    rig_write(rig, BLITREF_BLTCON0, area->bltcon0);
    rig_write(rig, BLITREF_BLTCON1, area->bltcon1);
    rig_write(rig, BLITREF_BLTAFWM, area->first_mask);
    rig_write(rig, BLITREF_BLTALWM, area->last_mask);
    for (unsigned channel = 0; channel < BLITREF_CHANNELS; channel++) {
        rig_write_pointer(rig, channel, area->start[channel]);
        rig_write_modulo(rig, channel, area->modulo[channel]);
    }
    rig_write_size(rig, (uint32_t)area->rows, (uint32_t)area->words);
}

static bool enabled(const Area *area, BlitrefChannel channel)
{
    return area->bltcon0 & (BLITREF_USEA >> channel);
}

/* Words count in the order in which they are taken, through all the rows. */
static uint32_t address_of(const Area *area, BlitrefChannel channel, int32_t word)
{
    const int32_t offset = 2 * word + word / area->words * area->modulo[channel];
    return area->start[channel] + (uint32_t)((area->bltcon1 & BLITREF_DESC) ? -offset : offset);
}

/* A source is one stream of pixels, which its shifter delays. */
static bool source_pixel(const Area *area, const BlitrefRam *ram, BlitrefChannel source,
                         int32_t word, unsigned bit, int32_t shift)
{
    const bool descending = area->bltcon1 & BLITREF_DESC;
    const int32_t place = 16 * word + (int32_t)(descending ? bit : 15 - bit) - shift;
    if (place < 0) {
        return false;
    }
    const int32_t from_word = place / 16, column = from_word % area->words;
    const unsigned from_bit = (unsigned)(descending ? place % 16 : 15 - place % 16);
    const bool masked = (column == 0 && !bit_of(area->first_mask, from_bit)) ||
                        (column == area->words - 1 && !bit_of(area->last_mask, from_bit));
    if (source == BLITREF_A && masked) {
        return false;
    }
    return bit_of(enabled(area, source)
                      ? *blitref_ram_word(ram, address_of(area, source, from_word))
                      : area->data[source],
                  from_bit);
}

static uint16_t result_of(const Area *area, const BlitrefRam *ram, int32_t word, bool *inside)
{
    const int32_t b_shift = enabled(area, BLITREF_B) ? area->bltcon1 >> 12 : 0;
    unsigned result = 0;
    for (unsigned bit = 0; bit < 16; bit++) {
        const unsigned a = source_pixel(area, ram, BLITREF_A, word, bit, area->bltcon0 >> 12);
        const unsigned b = source_pixel(area, ram, BLITREF_B, word, bit, b_shift);
        const unsigned c = source_pixel(area, ram, BLITREF_C, word, bit, 0);
        const bool edge = bit_of(area->bltcon0, 4 * a + 2 * b + c);
        bool pixel = edge;
        if (area->bltcon1 & BLITREF_EFE) {
            pixel = edge != *inside;
        } else if (area->bltcon1 & BLITREF_IFE) {
            pixel = edge || *inside;
        }
        *inside = *inside != edge;
        result |= pixel ? 1U << bit : 0;
    }
    return (uint16_t)result;
}

static BlitrefResults blit_by_pixels(const Area *area, const BlitrefRam *ram)
{
    BlitrefResults results = {0};
    bool inside = false;
    for (int32_t word = 0; word < area->rows * area->words; word++) {
        if (word % area->words == 0) {
            inside = area->bltcon1 & BLITREF_FCI;
        }
        const uint16_t result = result_of(area, ram, word, &inside);
        if (enabled(area, BLITREF_D)) {
            *blitref_ram_word(ram, address_of(area, BLITREF_D, word)) = result;
        }
        if (result != 0) {
            results.nonzero++;
            results.last_nonzero = results.count;
        }
        results.bits |= result;
        results.count++;
    }
    return results;
}

static void random_blits_match_the_definition(void **state)
{
    (void)state;
    Random random = {1};
    Rig rig = {0};
    uint16_t expected[RAM_BYTES / 2];
    for (int i = 0; i < BLITS; i++) {
        const Area area = random_area(&random);
        rig_start(&rig, false, RAM_BYTES);
        ram_randomise(&rig.ram, &random);
        memcpy(expected, rig.ram.words, RAM_BYTES);
        const BlitrefResults results = blit_by_pixels(&area, &(BlitrefRam){expected, RAM_BYTES});

        start_area(&rig, &area);
        rig_run(&rig);

        assert_memory_equal(rig.ram.words, expected, RAM_BYTES);
        assert_int_equal(blitref_blitter_zero(&rig.blitter), results.nonzero == 0);
        assert_int_equal(rig.blitter.results.count, results.count);
        assert_int_equal(rig.blitter.results.nonzero, results.nonzero);
        assert_int_equal(rig.blitter.results.last_nonzero, results.last_nonzero);
        assert_int_equal(rig.blitter.results.bits, results.bits);
        for (unsigned channel = 0; channel < BLITREF_CHANNELS; channel++) {
            const int32_t moved = enabled(&area, channel) ? area.rows * area.words : 0;
            assert_int_equal(rig.blitter.regs.pointer[channel], address_of(&area, channel, moved));
        }
    }
    rig_free(&rig);
}

/* Copies four words of 1, 2, 3, 4, 5 up by `distance` bytes. */
static void copy_upwards(Rig *rig, uint32_t distance)
{
    const Area copy = {
        .bltcon0 = BLITREF_USEA | BLITREF_USED | 0xf0,
        .first_mask = 0xffff,
        .last_mask = 0xffff,
        .start[BLITREF_D] = distance,
        .rows = 1,
        .words = 4,
    };
    rig_start(rig, false, RAM_BYTES);
    memcpy(rig->ram.words, (const uint16_t[]){1, 2, 3, 4, 5}, sizeof(uint16_t[5]));
    start_area(rig, &copy);
    rig_run(rig);
}

static void a_source_sees_the_destination_one_word_late(void **state)
{
    (void)state;
    Rig rig = {0};
    copy_upwards(&rig, 2);
    assert_memory_equal(rig.ram.words, ((const uint16_t[]){1, 1, 2, 3, 4}), sizeof(uint16_t[5]));
    copy_upwards(&rig, 4);
    assert_memory_equal(rig.ram.words, ((const uint16_t[]){1, 2, 1, 2, 1}), sizeof(uint16_t[5]));
    rig_free(&rig);
}

static void b_is_shifted_when_it_is_written(void **state)
{
    (void)state;
    Rig rig = {0};
    rig_start(&rig, false, RAM_BYTES);
    rig_write(&rig, BLITREF_BLTCON1, 0x4000);
    rig_write(&rig, BLITREF_BLTBDAT, 0x000a);
    rig_write(&rig, BLITREF_BLTBDAT, 0x1234);
    rig_write(&rig, BLITREF_BLTCON1, 0x8000);
    rig_write(&rig, BLITREF_BLTCON0, BLITREF_USED | 0xcc);
    rig_write_size(&rig, 1, 2);
    rig_run(&rig);
    assert_memory_equal(rig.ram.words, ((const uint16_t[]){0xa123, 0xa123}), sizeof(uint16_t[2]));
    rig_free(&rig);
}

static void desc_subtracts_the_lowest_modulo(void **state)
{
    (void)state;
    const Area area = {
        .bltcon0 = BLITREF_USED,
        .bltcon1 = BLITREF_DESC,
        .start[BLITREF_D] = 0x10002,
        .modulo[BLITREF_D] = INT16_MIN,
        .rows = 1,
        .words = 1,
    };
    Rig rig = {0};
    rig_start(&rig, false, RAM_BYTES);
    start_area(&rig, &area);
    rig_run(&rig);
    assert_int_equal(rig.blitter.regs.pointer[BLITREF_D], 0x18000);
    assert_int_equal(rig.blitter.doubts, BLITREF_DOUBT_LEAST_MODULO);
    rig_free(&rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_blits_match_the_definition),
        cmocka_unit_test(a_source_sees_the_destination_one_word_late),
        cmocka_unit_test(b_is_shifted_when_it_is_written),
        cmocka_unit_test(desc_subtracts_the_lowest_modulo),
    };
    return cmocka_run_group_tests_name("model area", tests, NULL, NULL);
}
