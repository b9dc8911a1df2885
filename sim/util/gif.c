#include "util/gif.h"

#include <gif_lib.h>
#include <stdlib.h>
#include <string.h>

#include "util/files.h"
#include "util/strings.h"

struct Gif {
    char *path;
    FILE *file;
    GifFileType *encoder;
    int failure; /* giflib's first error */
    GraphicsControlBlock control;
    int width, height;
    uint8_t *shown, *row;
    Colour palette[IMAGE_COLOURS]; /* of the last picture that brought its own */
};

static int write_bytes(GifFileType *encoder, const GifByteType *bytes, int count)
{
    return (int)fwrite(bytes, 1, (size_t)count, encoder->UserData);
}

static bool succeeded(Gif *gif, int result)
{
    if (result == GIF_ERROR && gif->failure == E_GIF_SUCCEEDED) {
        gif->failure = gif->encoder->Error ? gif->encoder->Error : E_GIF_ERR_WRITE_FAILED;
    }
    return gif->failure == E_GIF_SUCCEEDED;
}

static ColorMapObject map_of(const Image *model, int32_t colours, GifColorType *table)
{
    for (int32_t i = 0; i < colours; i++) {
        const Colour colour = model->palette[i];
        table[i] = (GifColorType){colour.red, colour.green, colour.blue};
    }
    return (ColorMapObject){
        .ColorCount = colours, .BitsPerPixel = GifBitSize(colours), .Colors = table};
}

static void write_header(Gif *gif, const Image *model, int32_t colours)
{
    static const char application[] = "NETSCAPE2.0";
    static const GifByteType loop_for_ever[] = {1, 0, 0};
    GifColorType table[IMAGE_COLOURS];
    const ColorMapObject map = map_of(model, colours, table);

    GifFileType *encoder = gif->encoder;
    EGifSetGifVersion(encoder, true);
    succeeded(gif, EGifPutScreenDesc(encoder, gif->width, gif->height, map.BitsPerPixel, 0, &map));
    succeeded(gif, EGifPutExtensionLeader(encoder, APPLICATION_EXT_FUNC_CODE));
    succeeded(gif, EGifPutExtensionBlock(encoder, sizeof application - 1, application));
    succeeded(gif, EGifPutExtensionBlock(encoder, sizeof loop_for_ever, loop_for_ever));
    succeeded(gif, EGifPutExtensionTrailer(encoder));
}

Gif *gif_open(const char *path, const Image *model, int32_t colours, int32_t hundredths,
              GString *error)
{
    FILE *file = files_create(path, error);
    if (!file) {
        return NULL;
    }
    const size_t pixels = (size_t)model->width * model->height;
    Gif *gif = g_malloc0_n(1, sizeof *gif);
    *gif = (Gif){
        .path = g_strdup(path),
        .file = file,
        .control = {.DisposalMode = DISPOSE_DO_NOT,
                    .DelayTime = hundredths,
                    .TransparentColor = colours - 1},
        .width = (int)model->width,
        .height = (int)model->height,
        .shown = g_malloc0_n(pixels, 1),
        .row = g_malloc0_n(model->width, 1),
    };
    memset(gif->shown, gif->control.TransparentColor, pixels);
    gif->encoder = EGifOpen(file, write_bytes, &gif->failure);
    if (gif->encoder) {
        write_header(gif, model, colours);
    }
    return gif;
}

static bool add_picture(Gif *gif, const uint8_t *pixels, const ColorMapObject *own_map)
{
    if (gif->failure != E_GIF_SUCCEEDED) {
        return false;
    }
    GifByteType control[4];
    const int length = (int)EGifGCBToExtension(&gif->control, control);
    succeeded(gif, EGifPutExtension(gif->encoder, GRAPHICS_EXT_FUNC_CODE, length, control));
    bool good = succeeded(
        gif, EGifPutImageDesc(gif->encoder, 0, 0, gif->width, gif->height, false, own_map));
    uint8_t *shown = gif->shown;
    for (int y = 0; y < gif->height && good; y++) {
        for (int x = 0; x < gif->width; x++, pixels++, shown++) {
            /* What has not changed is left transparent, which packs well. */
            gif->row[x] = *pixels == *shown ? (uint8_t)gif->control.TransparentColor : *pixels;
            *shown = *pixels;
        }
        good = succeeded(gif, EGifPutLine(gif->encoder, gif->row, gif->width));
    }
    return good;
}

bool gif_add(Gif *gif, const uint8_t *pixels)
{
    return add_picture(gif, pixels, NULL);
}

bool gif_add_recoloured(Gif *gif, const Image *picture)
{
    const int transparent = gif->control.TransparentColor;
    if (memcmp(gif->palette, picture->palette, sizeof gif->palette) != 0) {
        memcpy(gif->palette, picture->palette, sizeof gif->palette);
        memset(gif->shown, transparent, (size_t)gif->width * (size_t)gif->height);
    }
    GifColorType table[IMAGE_COLOURS];
    const ColorMapObject map = map_of(picture, transparent + 1, table);
    return add_picture(gif, picture->pixels, &map);
}

bool gif_close(Gif *gif, GString *error)
{
    if (gif->encoder) {
        EGifCloseFile(gif->encoder, NULL); /* a failed write shows in the stream */
    }
    bool good = files_close(gif->file, gif->path, error);
    if (good && gif->failure != E_GIF_SUCCEEDED) {
        g_string_append(error, "cannot encode ");
        append_printable(error, gif->path);
        g_string_append_printf(error, ": %s", GifErrorString(gif->failure));
        good = false;
    }
    g_free(gif->path);
    g_free(gif->shown);
    g_free(gif->row);
    g_free(gif);
    return good;
}
