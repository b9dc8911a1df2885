/* No failure to read or write a file goes unseen. */
#include <stdlib.h>
#include <sys/resource.h>
#include <zlib.h>

#include "support/cmocka.h"
#include "support/command.h"
#include "util/files.h"
#include "util/image.h"
#include "util/resources.h"

static const char *in_scratch(GString *path, const char *name)
{
    g_string_truncate(path, 0);
    g_string_append_printf(path, "%s/%s", getenv("SCRATCH"), name);
    return path->str;
}

static void writes_through_new_folders_and_reads_back(void **state)
{
    (void)state;
    g_autoptr(GString) path = g_string_new(NULL);
    g_autoptr(GString) written = g_string_new(NULL);
    g_autoptr(GString) read = g_string_new(NULL);
    for (int i = 0; i < 3 * BUFSIZ; i++) {
        g_string_append_c(written, (char)(i % 251));
    }
    assert_true(files_write(in_scratch(path, "a/b//c"), written, NULL));
    assert_true(files_read(path->str, read, NULL));
    assert_int_equal(read->len, written->len);
    assert_memory_equal(read->str, written->str, written->len);
    assert_true(files_make_folder(in_scratch(path, "a/b"), NULL));
}

static void says_why_it_failed(void **state)
{
    (void)state;
    g_autoptr(GString) path = g_string_new(NULL);
    g_autoptr(GString) content = g_string_new(NULL);
    g_autoptr(GString) error = g_string_new(NULL);
    command_write_file("plain", "");
    assert_false(files_make_folder(in_scratch(path, "plain/below"), error));
    command_assert_contains(error->str, "plain/below: Not a directory");
    assert_false(files_read(in_scratch(path, "\x1b"), content, error));
    command_assert_contains(error->str, "/\\x1b: No such file or directory");
    assert_false(files_read(in_scratch(path, "."), content, error));
    command_assert_contains(error->str, "Is a directory");
    assert_false(files_write("/dev/full", path, error));
    command_assert_contains(error->str, "cannot write /dev/full: No space left");
    assert_false(resources_find("no-such-resource", content, error));
    command_assert_contains(error->str, "no-such-resource: No such file");
}

static void append_chunk(GString *png, const char *type, const GString *data)
{
    const uint32_t length = GUINT32_TO_BE((uint32_t)data->len);
    g_string_append_len(png, (const char *)&length, sizeof length);
    const size_t start = png->len;
    g_string_append_len(g_string_append(png, type), data->str, (gssize)data->len);
    const uint32_t sum = GUINT32_TO_BE(
        (uint32_t)crc32(0, (const Bytef *)&png->str[start], (uInt)(png->len - start)));
    g_string_append_len(png, (const char *)&sum, sizeof sum);
}

static long peak_kilobytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

static void packed_text_in_a_png_takes_no_memory(void **state)
{
    (void)state;
    enum {
        HEADER_BYTES = 33,
        TEXT_BYTES = 4 << 20,
        TEXTS = 20
    };
    g_autoptr(GString) path = g_string_new(NULL);
    g_autoptr(GString) png = g_string_new(NULL);
    Image image = image_make(1, 1);
    assert_true(image_save_png(in_scratch(path, "plain.png"), &image, NULL));
    assert_true(files_read(path->str, png, NULL));
    image_free(&image);

    g_autofree char *text = g_strnfill(TEXT_BYTES, 'a');
    Bytef packed[TEXT_BYTES / 500] = "k"; /* a keyword, its end and the method come first */
    uLongf length = sizeof packed - 3;
    assert_int_equal(compress(&packed[3], &length, (const Bytef *)text, TEXT_BYTES), Z_OK);
    g_autoptr(GString) chunk = g_string_new(NULL);
    append_chunk(chunk, "zTXt", &(GString){(char *)packed, length + 3, 0});
    for (int i = 0; i < TEXTS; i++) {
        g_string_insert_len(png, HEADER_BYTES, chunk->str, (gssize)chunk->len);
    }
    assert_true(files_write(in_scratch(path, "wordy.png"), png, NULL));

    const long before = peak_kilobytes();
    assert_true(image_load_png(path->str, 1, &image, (uint8_t[IMAGE_COLOURS]){0}, NULL));
    assert_in_range(peak_kilobytes() - before, 0, TEXT_BYTES / 1024);
    image_free(&image);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(writes_through_new_folders_and_reads_back),
        cmocka_unit_test(says_why_it_failed),
        cmocka_unit_test(packed_text_in_a_png_takes_no_memory),
    };
    return cmocka_run_group_tests_name("files", tests, command_make_scratch,
                                       command_remove_scratch);
}
