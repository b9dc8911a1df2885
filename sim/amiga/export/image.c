/* Packs the player with the records into ROMs or disks. */
#include "amiga/export/export.h"

#include <string.h>
#include <zlib.h>

#include "amiga/export/player/format.h"
#include "util/files.h"
#include "util/font.h"
#include "util/strings.h"

#define MARK ".{12,14}blitsim player" /* as a pattern */

enum {
    MAX_PLAYER_BYTES = 16 << 10, /* see player.ld */
    ROM_BYTES = 512 << 10,
    ROM_FOOT_BYTES = 24, /* the checksum, the size, and eight answers to an interrupt */
    FIRST_AUTOVECTOR = 0x18,
    DISK_BYTES = 80 * 2 * 11 * 512,
    SECTOR_BYTES = 512,
    BOOT_CHECKSUM = 4,
};

bool images_begin(ImageSet *images, const char *path, bool is_survey, GString *error)
{
    const char *ending = strrchr(path, '.');
    const bool is_rom = ending != NULL && g_ascii_strcasecmp(ending, ".rom") == 0;
    *images = (ImageSet){path, is_rom ? MEDIUM_ROM : MEDIUM_DISK, is_survey};
    if (!is_rom && (ending == NULL || g_ascii_strcasecmp(ending, ".adf") != 0)) {
        append_printable(error, path);
        g_string_append(error, ": the name must end in .rom for a ROM, or in .adf for a disk");
        return false;
    }
    return player_can_build(error);
}

size_t images_room(const ImageSet *images)
{
    const size_t capacity =
        images->medium == MEDIUM_ROM ? ROM_BYTES - ROM_FOOT_BYTES : DISK_HOME_BYTES;
    return capacity - MAX_PLAYER_BYTES - sizeof(Directory);
}

/* The cases of one image. */
typedef struct {
    const Exported *cases;
    size_t count;
    uint32_t checks;
} Part;

static GArray *divide(const ImageSet *images, const Exported *cases, size_t count)
{
    const size_t room = images_room(images);
    const size_t max_cases = images->is_survey ? MAX_IMAGE_PROBES : MAX_IMAGE_CASES;
    GArray *parts = g_array_new(false, false, sizeof(Part));
    for (size_t next = 0; next < count;) {
        Part part = {.cases = &cases[next]};
        for (size_t bytes = 0;
             next < count && part.count < max_cases && bytes + cases[next].record->len <= room;
             next++, part.count++) {
            bytes += cases[next].record->len;
            part.checks += cases[next].checks;
        }
        g_assert(part.count > 0);
        g_array_append_val(parts, part);
    }
    return parts;
}

/* Each dot is two pixels wide, to be legible in hires. The font's slashed zero would then look
 * like an 8, so an O stands for it. */
static void draw_font(Directory *directory)
{
    Image image = image_make(8, GLYPH_ROWS);
    for (int glyph = 0; glyph < GLYPHS; glyph++) {
        const int character = FIRST_GLYPH + glyph;
        const char text[] = {(char)(character == '0' ? 'O' : character), '\0'};
        image_fill(&image, 0, 0, 8, GLYPH_ROWS, 0);
        font_draw(&image, 1, 0, 1, 1, text);
        for (uint32_t i = 0; i < 8 * GLYPH_ROWS; i++) {
            directory->font[glyph][i / 8] |= (uint8_t)(image.pixels[i] ? 0xc0 >> i % 8 : 0);
        }
    }
    image_free(&image);
}

static void append_directory(GString *image, const ImageSet *images, const GArray *parts,
                             guint index)
{
    const Part *part = &g_array_index(parts, Part, index);
    Directory directory = {
        .cases = GUINT16_TO_BE((uint16_t)part->count),
        .part = GUINT16_TO_BE((uint16_t)(index + 1)),
        .parts = GUINT16_TO_BE((uint16_t)parts->len),
        .is_survey = GUINT16_TO_BE(images->is_survey),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(directory.crc_table); i++) {
        directory.crc_table[i] = GUINT32_TO_BE(get_crc_table()[i]);
    }
    draw_font(&directory);
    g_string_append_len(image, (const char *)&directory, sizeof directory);
    for (size_t i = 0; i < part->count; i++) {
        const GByteArray *record = part->cases[i].record;
        g_string_append_len(image, (const char *)record->data, record->len);
    }
}

static void pad(GString *image, size_t bytes)
{
    const size_t used = image->len;
    g_string_set_size(image, bytes);
    memset(image->str + used, 0, bytes - used);
}

static void set_long(GString *image, size_t offset, uint32_t value)
{
    const uint32_t big = GUINT32_TO_BE(value);
    memcpy(image->str + offset, &big, sizeof big);
}

/* Makes the first `bytes` add up to all ones, when each carry is added back in. */
static void set_checksum(GString *image, size_t offset, size_t bytes)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < bytes; i++) {
        sum += (uint64_t)(uint8_t)image->str[i] << (24 - i % 4 * 8);
        sum = (sum & UINT32_MAX) + (sum >> 32);
    }
    set_long(image, offset, ~(uint32_t)sum);
}

static void finish_rom(GString *image)
{
    const size_t foot = ROM_BYTES - ROM_FOOT_BYTES;
    g_string_erase(image, 0, BOOT_BLOCK_BYTES);
    pad(image, ROM_BYTES);
    set_long(image, foot + 4, ROM_BYTES);
    for (size_t level = 0; level < 8; level++) {
        image->str[foot + 9 + 2 * level] = (char)(FIRST_AUTOVECTOR + level);
    }
    set_checksum(image, foot, ROM_BYTES);
}

static void finish_disk(GString *image)
{
    const size_t sectors = (image->len - BOOT_BLOCK_BYTES + SECTOR_BYTES - 1) / SECTOR_BYTES;
    pad(image, DISK_BYTES);
    set_long(image, BOOT_BLOCK_BYTES - 4, (uint32_t)(sectors * SECTOR_BYTES));
    set_checksum(image, BOOT_CHECKSUM, BOOT_BLOCK_BYTES);
}

static char *part_path(const char *path, guint index)
{
    const char *ending = strrchr(path, '.');
    return index == 0 ? g_strdup(path)
                      : g_strdup_printf("%.*s-%u%s", (int)(ending - path), path, index + 1, ending);
}

/* A Kickstart or somebody's disk begins much as an image does, but has no mark: see start.S. An
 * image that the user has named NAME-2.adf is told from a second part by its Directory, which is
 * found by the last entry of the CRC table. */
static bool claim_part(const char *path, guint index, GString *error)
{
    const size_t gap = offsetof(Directory, part) - offsetof(Directory, font);
    const guint number = index + 1;
    g_autofree char *form = g_strdup_printf(MARK "(?>.*?\\x2d\\x02\\xef\\x8d).{%zu}\\x%02x\\x%02x",
                                            gap, number >> 8, number & 0xff);
    return files_claim(path, index == 0 ? MARK : g_intern_string(form), error);
}

static bool may_write(const ImageSet *images, const GArray *parts, guint index, GString *error)
{
    g_autofree char *path = part_path(images->path, index);
    if (g_array_index(parts, Part, index).checks == 0 && !images->is_survey) {
        append_printable(error, path);
        g_string_append(error, " would check nothing: its cases have no `expect` that a CPU can "
                               "check, of memory, BZERO or CLXDAT");
        return false;
    }
    return claim_part(path, index, error);
}

/* This removes the scenario of an earlier image, unless the user has edited it. */
static char *take_scenario_path(const char *image_path)
{
    GString *path = g_string_new(image_path);
    files_choose_stem(path, (const char *const[]){".blit", NULL});
    return g_string_free(g_string_append(path, ".blit"), false);
}

static bool write_scenario(const Part *part, const char *image_path, GString *report,
                           GString *error)
{
    g_autofree char *path = take_scenario_path(image_path);
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < part->count; i++) {
        if (part->cases[i].scenario != NULL) {
            g_string_append_printf(text, "%s\n", part->cases[i].scenario);
        }
    }
    if (text->len == 0) {
        return true;
    }
    if (!files_write(path, text, error)) {
        return false;
    }
    append_shell_word(g_string_append(report, "  its generated cases: "), path);
    g_string_append_c(report, '\n');
    return true;
}

static bool write_part(const ImageSet *images, const GArray *parts, guint index,
                       const GString *player, GString *report, GString *error)
{
    g_autofree char *path = part_path(images->path, index);
    g_autoptr(GString) image = g_string_new_len(player->str, (gssize)player->len);
    append_directory(image, images, parts, index);
    (images->medium == MEDIUM_ROM ? finish_rom : finish_disk)(image);
    if (!files_write(path, image, error)) {
        return false;
    }
    const Part *part = &g_array_index(parts, Part, index);
    append_printable(report, path);
    append_count(g_string_append(report, ": "), part->count, images->is_survey ? "probe" : "case");
    if (!images->is_survey) {
        append_count(g_string_append(report, " with "), part->checks, "check");
    }
    g_string_append_c(report, '\n');
    return write_scenario(part, path, report, error);
}

/* An earlier export may have had more than `count` parts. */
static void remove_old_parts(const ImageSet *images, const char *folder, guint count,
                             GString *report)
{
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    guint64 last = 0;
    for (const char *name = NULL; files != NULL && (name = g_dir_read_name(files)) != NULL;) {
        const char *dash = strrchr(name, '-');
        const guint64 number = dash != NULL ? g_ascii_strtoull(dash + 1, NULL, 10) : 0;
        last = number <= UINT16_MAX ? MAX(last, number) : last;
    }
    g_autoptr(GString) ignored = g_string_new(NULL);
    for (guint index = count; index < last; index++) {
        g_autofree char *path = part_path(images->path, index);
        if (g_file_test(path, G_FILE_TEST_EXISTS) && claim_part(path, index, ignored) &&
            files_remove(path)) {
            g_free(take_scenario_path(path));
            append_printable(g_string_append(report, "removed "), path);
            g_string_append(report, ", a part of an earlier export\n");
        }
    }
}

bool images_write(const ImageSet *images, const Exported *cases, size_t count, GString *report,
                  GString *error)
{
    g_autoptr(GArray) parts = divide(images, cases, count);
    for (guint i = 0; i < parts->len; i++) {
        if (!may_write(images, parts, i, error)) {
            return false;
        }
    }
    g_autoptr(GString) player = g_string_new(NULL);
    if (!player_build(player, error)) {
        return false;
    }
    g_autofree char *folder = g_path_get_dirname(images->path);
    files_guard_folder(folder);
    for (guint i = 0; i < parts->len; i++) {
        if (!write_part(images, parts, i, player, report, error)) {
            return false;
        }
    }
    remove_old_parts(images, folder, parts->len, report);
    return true;
}
