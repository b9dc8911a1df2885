#include "util/film.h"

#include <gif_lib.h>
#include <string.h>

#include "util/files.h"
#include "util/strings.h"

struct Film {
    char *stem, *gif_path;
    GString *stills; /* their paths, for the report */
    GString *error;  /* the first */

    FILE *file; /* NULL until the first picture */
    GifFileType *encoder;
    GraphicsControlBlock control;
    uint8_t *shown, *row;
    Colour first_palette[IMAGE_COLOURS], shown_palette[IMAGE_COLOURS];
};

Film *film_new(const char *stem, int32_t colours, int32_t hundredths)
{
    Film *film = g_new(Film, 1);
    *film = (Film){
        .stem = g_strdup(stem),
        .gif_path = g_strconcat(stem, ".gif", NULL),
        .stills = g_string_new(NULL),
        .error = g_string_new(NULL),
        .control = {.DisposalMode = DISPOSE_DO_NOT,
                    .DelayTime = hundredths,
                    .TransparentColor = colours - 1},
    };
    return film;
}

static int write_bytes(GifFileType *encoder, const GifByteType *bytes, int count)
{
    return (int)fwrite(bytes, 1, (size_t)count, encoder->UserData);
}

/* giflib fails only for want of memory or of room, and errno tells which. */
static bool check(Film *film, int result)
{
    if (result == GIF_ERROR && film->error->len == 0) {
        files_fail("write", film->gif_path, film->error);
    }
    return film->error->len == 0;
}

static bool begin_gif(Film *film, const Image *picture, const ColorMapObject *map)
{
    static const char application[] = "NETSCAPE2.0";
    static const GifByteType loop_for_ever[] = {1, 0, 0};
    film->file = files_create(film->gif_path, film->error);
    GifFileType *encoder = film->file != NULL ? EGifOpen(film->file, write_bytes, NULL) : NULL;
    if (encoder == NULL) {
        check(film, GIF_ERROR);
        return false;
    }
    film->encoder = encoder;
    film->row = g_malloc(picture->width);
    film->shown = g_malloc_n(picture->width, picture->height);
    memset(film->shown, film->control.TransparentColor, (size_t)picture->width * picture->height);
    memcpy(film->first_palette, picture->palette, sizeof film->first_palette);

    EGifSetGifVersion(encoder, true);
    check(film, EGifPutScreenDesc(encoder, (int)picture->width, (int)picture->height,
                                  map->BitsPerPixel, 0, map));
    check(film, EGifPutExtensionLeader(encoder, APPLICATION_EXT_FUNC_CODE));
    check(film, EGifPutExtensionBlock(encoder, sizeof application - 1, application));
    check(film, EGifPutExtensionBlock(encoder, sizeof loop_for_ever, loop_for_ever));
    return check(film, EGifPutExtensionTrailer(encoder));
}

/* What has not changed is left transparent, which packs well. */
static void put_pixels(Film *film, const Image *picture)
{
    const uint8_t transparent = (uint8_t)film->control.TransparentColor;
    if (memcmp(film->shown_palette, picture->palette, sizeof film->shown_palette) != 0) {
        memcpy(film->shown_palette, picture->palette, sizeof film->shown_palette);
        memset(film->shown, transparent, (size_t)picture->width * picture->height);
    }
    const uint8_t *pixel = picture->pixels;
    uint8_t *shown = film->shown;
    for (uint32_t y = 0; y < picture->height && film->error->len == 0; y++) {
        for (uint32_t x = 0; x < picture->width; x++, pixel++, shown++) {
            film->row[x] = *pixel == *shown ? transparent : *pixel;
            *shown = *pixel;
        }
        check(film, EGifPutLine(film->encoder, film->row, (int)picture->width));
    }
}

bool film_add(Film *film, const Image *picture)
{
    const int colours = film->control.TransparentColor + 1;
    GifColorType table[IMAGE_COLOURS];
    for (int i = 0; i < colours; i++) {
        const Colour colour = picture->palette[i];
        table[i] = (GifColorType){colour.red, colour.green, colour.blue};
    }
    const ColorMapObject map = {
        .ColorCount = colours, .BitsPerPixel = GifBitSize(colours), .Colors = table};
    if (film->error->len > 0 || (film->encoder == NULL && !begin_gif(film, picture, &map))) {
        return false;
    }
    const bool recoloured =
        memcmp(film->first_palette, picture->palette, sizeof film->first_palette) != 0;
    GifByteType control[4];
    const int length = (int)EGifGCBToExtension(&film->control, control);
    check(film, EGifPutExtension(film->encoder, GRAPHICS_EXT_FUNC_CODE, length, control));
    g_clear_pointer(&film->encoder->Image.ColorMap, GifFreeMapObject); /* giflib would leak it */
    check(film, EGifPutImageDesc(film->encoder, 0, 0, (int)picture->width, (int)picture->height,
                                 false, recoloured ? &map : NULL));
    put_pixels(film, picture);
    return film->error->len == 0;
}

void film_save_still(Film *film, const char *ending, const Image *picture)
{
    g_autofree char *path = g_strconcat(film->stem, ending, NULL);
    if (film->error->len == 0 && image_save_png(path, picture, film->error)) {
        append_shell_word(g_string_append_c(film->stills, ' '), path);
    }
}

bool film_close(Film *film, GString *report, GString *error)
{
    if (film->encoder != NULL) {
        check(film, EGifCloseFile(film->encoder, NULL));
    }
    if (film->file != NULL && film->error->len > 0) {
        fclose(film->file);
    } else if (film->file != NULL && files_close(film->file, film->gif_path, film->error)) {
        append_shell_word(g_string_append(report, "Pictures: "), film->gif_path);
        g_string_append_printf(report, "%s\n", film->stills->str);
    }
    const bool saved = film->error->len == 0;
    g_string_append(error, film->error->str);
    g_string_free(film->error, true);
    g_string_free(film->stills, true);
    g_free(film->gif_path);
    g_free(film->stem);
    g_free(film->shown);
    g_free(film->row);
    g_free(film);
    return saved;
}
