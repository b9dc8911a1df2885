#include <string.h>

#include "support/cmocka.h"
#include "support/command.h"

#include "amiga/program.h"
#include "util/random.h"

/* Code that points at itself and into a BSS hunk, with both kinds of relocation. */
static const uint32_t executable[] = {
    0x3f3, 0,          2,          0,          1, 0x40000003, 2, /* the header */
    0x3e9, 2,          0x00000004, 0x00000002,                   /* code */
    0x3ec, 1,          1,          4,          0,                /* relocation */
    0x3fc, 0x00010000, 0x00000000,                               /* a short one */
    0x3f0, 1,          0x6d61696e, 0,          0,                /* a symbol */
    0x3f2, 0x3eb,      2,          0x3f2,
};

typedef struct {
    uint32_t longs[G_N_ELEMENTS(executable)];
    Program program;
    GString *error;
} Load;

static bool load(Load *file, size_t bytes)
{
    g_autofree uint32_t *longs = g_memdup2(file->longs, sizeof file->longs);
    for (size_t i = 0; i < G_N_ELEMENTS(executable); i++) {
        longs[i] = GUINT32_TO_BE(longs[i]);
    }
    g_autofree uint8_t *exact = g_memdup2(longs, bytes); /* so that a sanitizer sees its end */
    program_free(&file->program);
    file->program = (Program){.path = "game"};
    program_begin(&file->program);
    const bool good = hunk_load(&file->program, exact, bytes, g_string_truncate(file->error, 0));
    memcpy(file->longs, executable, sizeof executable);
    return good;
}

static int set_up(void **state)
{
    Load *file = *state = g_new0(Load, 1);
    memcpy(file->longs, executable, sizeof executable);
    file->error = g_string_new(NULL);
    return 0;
}

static int tear_down(void **state)
{
    Load *file = *state;
    program_free(&file->program);
    g_string_free(file->error, true);
    g_free(file);
    return 0;
}

static void hunks_are_linked_and_relocated(void **state)
{
    Load *file = *state;
    static const uint32_t image[] = {20, 0x1014 / 4, 0x1004, 0x101a, 0, 0, 16, 0, 0, 0};
    assert_true(load(file, sizeof executable));
    assert_int_equal(file->program.entry, 0x1000);
    assert_int_equal(file->program.address, 0x1000 - 8);
    assert_int_equal(file->program.image->len, sizeof image);
    for (size_t i = 0; i < G_N_ELEMENTS(image); i++) {
        assert_int_equal(big_endian_long(file->program.image->data + 4 * i), image[i]);
    }
}

static void damage_is_named_with_its_place(void **state)
{
    Load *file = *state;
    static const struct {
        uint32_t index, value;
        const char *message;
    } rows[] = {
        {4, 5000, "more than 1,024 hunks (in the block at byte 0)"},
        {5, 0x100000, "more than 2 MiB"},
        {8, 4, "larger than the header says (in the block at byte 28)"},
        {8, 0x20000002, "larger than the header says"},
        {13, 2, "a hunk that is not there (in the block at byte 44)"},
        {14, 9, "outside its hunk"},
        {14, 0xfffffffe, "outside its hunk"},
        {19, 0x3f5, "unknown type (in the block at byte 76)"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        file->longs[rows[i].index] = rows[i].value;
        assert_false(load(file, sizeof executable));
        command_assert_contains(file->error->str, rows[i].message);
    }
    for (size_t bytes = 4; bytes < sizeof executable; bytes++) {
        assert_false(load(file, bytes));
        command_assert_contains(file->error->str,
                                "game: damaged executable: the file is cut short");
    }
}

static void any_damage_loads_within_bounds_or_is_refused(void **state)
{
    Load *file = *state;
    Random random = {1};
    for (int i = 0; i < 20000; i++) {
        for (uint32_t changes = 1 + random_below(&random, 3); changes > 0; changes--) {
            const uint32_t other = executable[random_below(&random, G_N_ELEMENTS(executable))];
            file->longs[random_below(&random, G_N_ELEMENTS(executable))] =
                other ^ (uint32_t)random_percent(&random, 50) << random_below(&random, 32);
        }
        const bool good = load(file, sizeof executable);
        assert_int_equal(good, file->error->len == 0);
        assert_true(file->program.image->len <= MAX_PROGRAM_BYTES);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hunks_are_linked_and_relocated),
        cmocka_unit_test(damage_is_named_with_its_place),
        cmocka_unit_test(any_damage_loads_within_bounds_or_is_refused),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
