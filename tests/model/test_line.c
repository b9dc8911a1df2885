/* Line mode against geometry: each dot is the pixel nearest to the true line. */
#include <stdlib.h>

#include "model/rig.h"

enum {
    SIDE = 64, /* of the square bitmap, in pixels */
    ROW_BYTES = SIDE / 8,
    RAM_BYTES = SIDE * ROW_BYTES,
    LINES = 10000,
    DRAW_TEXTURE = BLITREF_USEA | BLITREF_USEC | BLITREF_USED | 0xca,
};

typedef struct {
    int x, y, dx, dy;
    uint16_t texture; /* the first dot takes bit 15 */
    bool one_dot_a_row;
} Line;

static bool x_is_major(const Line *line)
{
    return abs(line->dx) >= abs(line->dy);
}

static int length_of(const Line *line)
{
    return abs(x_is_major(line) ? line->dx : line->dy);
}

/* All but the size. */
static void set_up_line(Rig *rig, const Line *line)
{
    const int major = x_is_major(line) ? line->dx : line->dy;
    const int minor = x_is_major(line) ? line->dy : line->dx;
    const int error = 4 * abs(minor) - 2 * abs(major);
    const uint32_t address = (uint32_t)(line->y * ROW_BYTES + line->x / 16 * 2);

    rig_write(rig, BLITREF_BLTCON0, (uint16_t)(line->x % 16 << 12 | DRAW_TEXTURE));
    rig_write(rig, BLITREF_BLTCON1,
              (uint16_t)(0xf000 | BLITREF_LINE | (error < 0 ? BLITREF_SIGN : 0) |
                         (x_is_major(line) ? BLITREF_SUD : 0) | (minor < 0 ? BLITREF_SUL : 0) |
                         (major < 0 ? BLITREF_AUL : 0) | (line->one_dot_a_row ? BLITREF_SING : 0)));
    rig_write(rig, BLITREF_BLTAFWM, 0xffff);
    rig_write(rig, BLITREF_BLTADAT, 0x8000);
    rig_write(rig, BLITREF_BLTBDAT, line->texture);
    rig_write(rig, BLITREF_BLTAPTL, (uint16_t)error);
    rig_write_modulo(rig, BLITREF_A, 4 * (abs(minor) - abs(major)));
    rig_write_modulo(rig, BLITREF_B, 4 * abs(minor));
    rig_write_modulo(rig, BLITREF_C, ROW_BYTES);
    rig_write_pointer(rig, BLITREF_C, address);
    rig_write_pointer(rig, BLITREF_D, address);
}

static void draw_dots(Rig *rig, int dots, uint32_t width)
{
    rig_write_size(rig, (uint32_t)dots, width);
    rig_run(rig);
}

/* extent * dot / length, rounded with halves away from the start. */
static int part_of(int extent, int dot, int length)
{
    const int distance = length == 0 ? 0 : (2 * abs(extent) * dot + length) / (2 * length);
    return extent < 0 ? -distance : distance;
}

static void assert_shows_line(const BlitrefRam *ram, const Line *line)
{
    bool expected[SIDE][SIDE] = {0};
    int previous_y = -1;
    for (int dot = 0; dot <= length_of(line); dot++) {
        const int x = line->x + part_of(line->dx, dot, length_of(line));
        const int y = line->y + part_of(line->dy, dot, length_of(line));
        expected[y][x] = bit_of(line->texture, (unsigned)(15 - dot % 16)) &&
                         !(line->one_dot_a_row && y == previous_y);
        previous_y = y;
    }
    for (unsigned y = 0; y < SIDE; y++) {
        for (unsigned x = 0; x < SIDE; x++) {
            if (ram_pixel(ram, y * ROW_BYTES, x) != expected[y][x]) {
                fail_msg("(%u, %u) is wrong in the line from (%d, %d) by (%d, %d)", x, y, line->x,
                         line->y, line->dx, line->dy);
            }
        }
    }
}

static Line random_line(Random *random)
{
    Line line = {0};
    line.x = random_between(random, 0, SIDE - 1);
    line.y = random_between(random, 0, SIDE - 1);
    line.dx = random_between(random, 0, SIDE - 1) - line.x;
    line.dy = random_between(random, 0, SIDE - 1) - line.y;
    line.texture = random_percent(random, 50) ? 0xffff : random_word(random);
    return line;
}

static void lines_match_the_definition(void **state)
{
    (void)state;
    Random random = {2};
    Rig rig = {0};
    for (int i = 0; i < LINES; i++) {
        Line line = random_line(&random);
        line.one_dot_a_row = random_percent(&random, 50);
        rig_start(&rig, false, RAM_BYTES);
        set_up_line(&rig, &line);
        draw_dots(&rig, length_of(&line) + 1, 2);
        assert_shows_line(&rig.ram, &line);
        assert_int_equal(rig.blitter.doubts & ~(uint32_t)BLITREF_DOUBTS_BZERO, 0);
        assert_int_equal(rig.blitter.results.count, length_of(&line) + 1);
    }
    rig_free(&rig);
}

static void a_second_blit_continues_the_line(void **state)
{
    (void)state;
    const Line line = {.x = 60, .y = 3, .dx = -45, .dy = 17, .texture = 0xf3a5};
    Rig rig = {0};
    for (int first_part = 1; first_part <= length_of(&line); first_part++) {
        rig_start(&rig, false, RAM_BYTES);
        set_up_line(&rig, &line);
        draw_dots(&rig, first_part, 2);
        draw_dots(&rig, length_of(&line) + 1 - first_part, 2);
        assert_shows_line(&rig.ram, &line);
    }
    rig_free(&rig);
}

static void with_useb_each_dot_fetches_its_texture(void **state)
{
    (void)state;
    const uint32_t textures = RAM_BYTES / 2;
    Rig rig = {0};
    rig_start(&rig, false, RAM_BYTES);
    set_up_line(&rig, &(Line){.dx = 2, .dy = 1});
    rig_write(&rig, BLITREF_BLTCON0, DRAW_TEXTURE | BLITREF_USEB);
    rig_write_pointer(&rig, BLITREF_B, textures);
    *blitref_ram_word(&rig.ram, textures) = 0x8000;
    *blitref_ram_word(&rig.ram, textures + 4) = 0xbfff; /* BLTBMOD is 4 */
    *blitref_ram_word(&rig.ram, textures + 8) = 0x2000;
    draw_dots(&rig, 3, 2);

    assert_int_equal(*blitref_ram_word(&rig.ram, 0), 0x8000);
    assert_int_equal(*blitref_ram_word(&rig.ram, ROW_BYTES), 0x2000);
    assert_int_equal(rig.blitter.regs.pointer[BLITREF_B], textures + 12);
    rig_free(&rig);
}

static void an_area_blit_sees_the_next_dots_b(void **state)
{
    (void)state;
    Rig rig = {0};
    for (int dots = 1; dots <= 2; dots++) {
        rig_start(&rig, false, RAM_BYTES);
        set_up_line(&rig, &(Line){.dx = 5, .texture = 0x4123});
        draw_dots(&rig, dots, 2);
        rig_write(&rig, BLITREF_BLTCON0, BLITREF_USED | 0xcc);
        rig_write(&rig, BLITREF_BLTCON1, 0);
        draw_dots(&rig, 1, 1);
        assert_int_equal(rig.ram.words[0], dots == 1 ? 0xffff : 0);
    }
    rig_free(&rig);
}

static void without_usea_the_error_stands_still_but_sets_sign(void **state)
{
    (void)state;
    Rig rig = {0};
    rig_start(&rig, false, RAM_BYTES);
    set_up_line(&rig, &(Line){.dx = 9, .dy = 1, .texture = 0xffff}); /* SIGN is set */
    rig_write(&rig, BLITREF_BLTCON0, DRAW_TEXTURE & ~BLITREF_USEA);
    rig_write(&rig, BLITREF_BLTAPTL, 2);
    draw_dots(&rig, 3, 2);

    assert_int_equal(*blitref_ram_word(&rig.ram, 0), 0xc000);
    assert_int_equal(*blitref_ram_word(&rig.ram, ROW_BYTES), 0x2000);
    assert_int_equal(rig.blitter.regs.pointer[BLITREF_A], 2);
    rig_free(&rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_match_the_definition),
        cmocka_unit_test(a_second_blit_continues_the_line),
        cmocka_unit_test(with_useb_each_dot_fetches_its_texture),
        cmocka_unit_test(an_area_blit_sees_the_next_dots_b),
        cmocka_unit_test(without_usea_the_error_stands_still_but_sets_sign),
    };
    return cmocka_run_group_tests_name("model line", tests, NULL, NULL);
}
