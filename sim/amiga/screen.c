#include "amiga/screen.h"

#include <string.h>

#include "util/film.h"
#include "util/font.h"

enum {
    LEFT_DOT = 2 * 104,
    TOP_LINE = 26,
    WIDTH = 2 * BLITREF_LINE_END_X - LEFT_DOT, /* in hires pixels */
    HEIGHT = BLITREF_SHOWN_LINES - TOP_LINE,
    CAPTION_HEIGHT = FONT_HEIGHT + 4,
    DOTS_PER_CYCLE = 4,

    EARLY_FRAMES = 50, /* with a display: each is painted, for a program that shows only a few */
    FRAMES_PER_PICTURE = 5,
    HUNDREDTHS_PER_PICTURE = 2 * FRAMES_PER_PICTURE,
    MAX_GIF_PICTURES = 1000,
    FRAMES_PER_LATE_STILL = 50, /* once the GIF is full */

    RGB_COLOURS = 0x1000, /* of four bits each; AGA's low bits are dropped */
    BLACK = 0x000,
    WHITE = 0xfff,
    HIT_COLOUR = 0xf0f,
};

/* A painted frame. */
typedef struct {
    uint16_t rgb[HEIGHT][WIDTH];
    uint32_t number;
    uint16_t hits; /* the bits of CLXDAT that are marked */
    uint32_t blit_hits;
} Frame;

/* An image whose palette grows as colours turn up. Entry 0 is black, and entry 1 white. */
typedef struct {
    Image image;
    uint32_t count;
    uint8_t entry_of[RGB_COLOURS]; /* plus 1, or 0 */
    bool overflowed;
} Picture;

struct Screen {
    bool aga;
    Denise denise;      /* as of the first of `writes` */
    GArray *writes;     /* of BlitrefAccess: those of this frame that change it */
    uint32_t frames;    /* that have ended */
    uint32_t displayed; /* those of them with a display */
    uint32_t blit_hits; /* since the last painted frame */
    bool has_display, has_sprites, had_sprites, must_paint;

    BlitrefCanvas canvas;
    Frame frame; /* the latest; its number is 0 if there is none */
    bool saved_hit;
    Film *film;
    Picture moving;
    uint32_t gif_pictures;
};

/* Painting. */

/* Applies the frame's writes, from `*next` up to that cycle of that line. */
static void apply_writes(Screen *screen, guint *next, unsigned line, unsigned cycle)
{
    for (; *next < screen->writes->len; ++*next) {
        const BlitrefAccess *write = &g_array_index(screen->writes, BlitrefAccess, *next);
        if (write->line > line || (write->line == line && write->cycle >= cycle)) {
            break;
        }
        denise_write(&screen->denise, screen->aga, write->reg,
                     (uint16_t)(write->data >> BLITREF_FIRST_WORD));
    }
}

static void paint_line(Screen *screen, guint *next, unsigned line)
{
    const Denise *denise = &screen->denise;
    Frame *frame = &screen->frame;
    uint16_t behind = BLACK;
    for (unsigned x = 0; x < WIDTH; x++) {
        if (x % DOTS_PER_CYCLE == 0) {
            apply_writes(screen, next, line, (LEFT_DOT + x) / DOTS_PER_CYCLE);
        }
        const BlitrefDot *dot = &screen->canvas.dots[line][LEFT_DOT + x];
        const bool shown = dot->flags & BLITREF_DOT_COMPARED;
        behind = shown ? denise_playfield_colour(denise, dot->planes, behind) : denise->colours[0];
        const unsigned sprite = shown && dot->sprites ? denise_sprite_register(denise, dot) : 0;
        const uint16_t hits =
            dot->hits ? dot->hits & denise_marked_bits(denise, screen->has_sprites) : 0;
        frame->hits |= hits;
        frame->rgb[line - TOP_LINE][x] = hits     ? HIT_COLOUR
                                         : sprite ? denise->colours[sprite]
                                                  : behind;
    }
}

/* Pictures. */

static Colour colour_of(unsigned rgb)
{
    return (Colour){(uint8_t)((rgb >> 8) * 0x11), (uint8_t)((rgb >> 4 & 0xf) * 0x11),
                    (uint8_t)((rgb & 0xf) * 0x11)};
}

static uint32_t nearest_entry(const Picture *picture, Colour wanted)
{
    uint32_t nearest = 0;
    int least = INT_MAX;
    for (uint32_t i = 0; i < picture->count; i++) {
        const Colour entry = picture->image.palette[i];
        const int distance = ABS(entry.red - wanted.red) + ABS(entry.green - wanted.green) +
                             ABS(entry.blue - wanted.blue);
        nearest = distance < least ? i : nearest;
        least = MIN(distance, least);
    }
    return nearest;
}

/* The last entry is left for the GIF's transparency. */
static uint8_t entry_for(Picture *picture, uint16_t rgb)
{
    if (picture->entry_of[rgb] == 0 && picture->count < IMAGE_COLOURS - 1) {
        picture->image.palette[picture->count++] = colour_of(rgb);
        picture->entry_of[rgb] = (uint8_t)picture->count;
    } else if (picture->entry_of[rgb] == 0) {
        picture->entry_of[rgb] = (uint8_t)(nearest_entry(picture, colour_of(rgb)) + 1);
        picture->overflowed = true;
    }
    return picture->entry_of[rgb] - 1;
}

static void restart_palette(Picture *picture)
{
    *picture = (Picture){.image = picture->image};
    entry_for(picture, BLACK);
    entry_for(picture, WHITE);
    entry_for(picture, HIT_COLOUR);
}

/* A scale of 1 keeps lores pixels, and one of 2 hires pixels. */
static void picture_create(Picture *picture, uint32_t scale)
{
    picture->image = image_make(WIDTH / 2 * scale, (HEIGHT + CAPTION_HEIGHT) * scale);
    restart_palette(picture);
}

static void draw_frame(Picture *picture, const Frame *frame)
{
    Image *image = &picture->image;
    const uint32_t scale = image->width / (WIDTH / 2), stride = 2 / scale;
    for (uint32_t y = 0; y < HEIGHT * scale; y++) {
        uint8_t *row = image_pixel(image, 0, y);
        const uint16_t *rgb = frame->rgb[y / scale];
        for (size_t x = 0; x < image->width; x++) {
            row[x] = entry_for(picture, rgb[x * stride]);
        }
    }
    const int32_t times = (int32_t)scale;
    g_autofree char *caption = g_strdup_printf("frame %-6u CLXDAT hits $%04x   BZERO hits %u",
                                               frame->number, frame->hits, frame->blit_hits);
    image_fill(image, 0, HEIGHT * times, WIDTH, CAPTION_HEIGHT * times, entry_for(picture, BLACK));
    font_draw(image, 2 * times, (HEIGHT + 2) * times, times,
              entry_for(picture, frame->hits || frame->blit_hits ? HIT_COLOUR : WHITE), caption);
}

static void save_still(const Screen *screen, const char *ending)
{
    Picture still;
    picture_create(&still, 2);
    draw_frame(&still, &screen->frame);
    film_save_still(screen->film, ending, &still.image);
    image_free(&still.image);
}

static void add_to_gif(Screen *screen)
{
    Picture *moving = &screen->moving;
    draw_frame(moving, &screen->frame);
    if (moving->overflowed) {
        restart_palette(moving);
        draw_frame(moving, &screen->frame);
    }
    screen->gif_pictures++;
    film_add(screen->film, &moving->image);
}

/* Frames. */

/* The first frame is left out, since it is often half made. */
static bool goes_in_gif(const Screen *screen)
{
    return screen->displayed % FRAMES_PER_PICTURE == 1 && screen->gif_pictures < MAX_GIF_PICTURES;
}

static bool is_due(const Screen *screen)
{
    return screen->must_paint || screen->displayed < EARLY_FRAMES || goes_in_gif(screen) ||
           screen->displayed % FRAMES_PER_LATE_STILL == 1;
}

/* A sprite's hit often lasts for one frame, since the program then takes the sprite away. */
static bool awaits_hit(const Screen *screen)
{
    return screen->had_sprites && !screen->saved_hit;
}

static bool canvas_has_hit(const Screen *screen)
{
    unsigned hits = 0;
    for (unsigned line = TOP_LINE; line < TOP_LINE + HEIGHT; line++) {
        for (unsigned x = LEFT_DOT; x < LEFT_DOT + WIDTH; x++) {
            hits |= screen->canvas.dots[line][x].hits;
        }
    }
    return hits & denise_marked_bits(&screen->denise, screen->has_sprites);
}

void screen_write(Screen *screen, BlitrefPixels *pixels, const BlitrefAccess *access)
{
    const uint16_t reg = access->reg;
    if (reg > BLITREF_BPLDAT(1) && reg < BLITREF_SPRPTH(0)) {
        return; /* by far the commonest */
    }
    const bool is_sprite_data = reg >= BLITREF_SPRPOS(0) && reg < BLITREF_COLOR(0) && reg % 8 >= 4;
    screen->has_sprites |= is_sprite_data;
    if (!screen->has_display &&
        (reg == BLITREF_BPLDAT(1) ||
         (reg == BLITREF_COLOR(0) && access->owner == BLITREF_OWNER_COPPER))) {
        screen->has_display = true;
        if (is_due(screen) || awaits_hit(screen)) {
            memset(&screen->canvas, 0, sizeof screen->canvas);
            pixels->canvas = &screen->canvas;
        }
    }
    if (reg != BLITREF_BPLDAT(1) && !is_sprite_data) {
        g_array_append_vals(screen->writes, access, 1);
    }
}

/* A blit without D is made for BZERO, and has found a hit if that is clear. */
void screen_end_blit(Screen *screen, const BlitrefBlitter *blitter)
{
    screen->blit_hits += !(blitter->regs.bltcon0 & BLITREF_USED) &&
                         !(blitter->regs.bltcon1 & BLITREF_LINE) && !blitref_blitter_zero(blitter);
}

void screen_end_frame(Screen *screen, BlitrefPixels *pixels, bool next_is_last)
{
    guint next = 0;
    screen->frames++;
    if (pixels->canvas && (is_due(screen) || canvas_has_hit(screen))) {
        Frame *frame = &screen->frame;
        frame->number = screen->frames;
        frame->hits = 0;
        frame->blit_hits = screen->blit_hits;
        screen->blit_hits = 0;
        for (unsigned line = TOP_LINE; line < TOP_LINE + HEIGHT; line++) {
            paint_line(screen, &next, line);
        }
        if (goes_in_gif(screen)) {
            add_to_gif(screen);
        }
        if ((frame->hits || frame->blit_hits) && !screen->saved_hit) {
            screen->saved_hit = true;
            save_still(screen, "+hit.png");
        }
    }
    apply_writes(screen, &next, BLITREF_LINES_PER_FRAME, 0);
    g_array_set_size(screen->writes, 0);
    pixels->canvas = NULL;
    screen->displayed += screen->has_display;
    screen->had_sprites = screen->has_sprites;
    screen->has_display = screen->has_sprites = false;
    screen->must_paint = next_is_last;
}

Screen *screen_create(const char *stem, BlitrefChipset chipset)
{
    Screen *screen = g_new0(Screen, 1);
    screen->film = film_new(stem, IMAGE_COLOURS, HUNDREDTHS_PER_PICTURE);
    screen->aga = chipset == BLITREF_AGA;
    screen->writes = g_array_new(false, false, sizeof(BlitrefAccess));
    picture_create(&screen->moving, 1);
    return screen;
}

bool screen_close(Screen *screen, GString *output, GString *error)
{
    if (screen->frame.number > 0) {
        save_still(screen, "+last.png");
        add_to_gif(screen);
    }
    const bool saved = film_close(screen->film, output, error);
    image_free(&screen->moving.image);
    g_array_unref(screen->writes);
    g_free(screen);
    return saved;
}
