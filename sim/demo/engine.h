/* What both games are built on. */
#ifndef DEMO_ENGINE_H
#define DEMO_ENGINE_H

#include <blitref/collide.h>

#include "demo/demo.h"
#include "util/image.h"
#include "util/random.h"

/* ---- Canvases ----
 * Pictures with a byte for each pixel, and the per-pixel truth about collisions. Nothing here knows
 * of words, shifts or chips. */

enum {
    CANVAS_ANY_COLOUR = 0xff,
};

/* Colour 0 is transparent. */
typedef struct {
    int32_t width, height;
    uint8_t *pixels;
} Canvas;

/* A canvas at a position. A pixel of it is solid if its colour has any of `bits`. */
typedef struct {
    const Canvas *canvas;
    uint8_t bits;
    int32_t x, y;
} Solid;

typedef struct {
    bool found;
    int32_t x, y;
} Contact;

/* Outside the canvas, pixels read as 0 and cannot be set. */
static inline uint8_t canvas_get(const Canvas *canvas, int32_t x, int32_t y)
{
    const bool inside = x >= 0 && x < canvas->width && y >= 0 && y < canvas->height;
    return inside ? canvas->pixels[y * canvas->width + x] : 0;
}

static inline void canvas_set(Canvas *canvas, int32_t x, int32_t y, uint8_t colour)
{
    if (x >= 0 && x < canvas->width && y >= 0 && y < canvas->height) {
        canvas->pixels[y * canvas->width + x] = colour;
    }
}

/* The same pixels, with a black palette. */
static inline Image canvas_image(const Canvas *canvas)
{
    return (Image){.width = (uint32_t)canvas->width,
                   .height = (uint32_t)canvas->height,
                   .pixels = canvas->pixels};
}

/* A new image, for image_free. */
Image canvas_enlarge(const Canvas *canvas, int32_t scale);

void canvas_fill(Canvas *canvas, BlitrefBox box, uint8_t colour);

/* Copies a box to the same place. */
void canvas_copy(Canvas *to, const Canvas *from, BlitrefBox box);

/* Where `art` is not transparent, replaces the colour bits below `depth`. */
void canvas_paint(Canvas *canvas, const Canvas *art, int32_t depth, int32_t x, int32_t y);

/* Sets `solid` to 1 where all of the art within `margin` pixels has any of `bits`. */
void canvas_silhouette(Canvas *solid, const Canvas *art, uint8_t bits, int32_t margin);

/* The smallest box around what is not transparent. */
BlitrefBox canvas_bounds(const Canvas *canvas);

/* The first pixel that is solid in both. It takes as long as the first one is large. */
Contact canvas_contact(Solid first, Solid second);

/* ---- The engine ----
 * The chip, its memory, the random numbers, and the record of every answer checked. */

typedef struct {
    uint64_t blits;
    uint64_t tests;  /* the blits with D off */
    uint64_t cycles; /* on a free bus, from each size write until BZERO is final */
} Cost;

enum {
    WORD_PIXELS = 16,
    WORD_BYTES = 2,

    ENGINE_QUESTIONS = 10,
    ENGINE_FULL_ENERGY = 160,
    ENGINE_MARKS = 32,
    ENGINE_MARK_FRAMES = 8,
};

/* One kind of question that a game asks of the chip. */
typedef struct {
    const char *text, *answered_by;
    uint64_t hits, misses;
} Question;

typedef enum {
    MARKER_BY_BLITTER,
    MARKER_BY_DISPLAY,
    MARKER_KINDS,
} MarkerKind;

/* A recent hit, on the screen. */
typedef struct {
    int32_t x, y;
    MarkerKind kind;
    uint32_t frames_left;
} Marker;

typedef struct {
    const DemoOptions *options;
    BlitrefChip chip; /* passes each call on to `inner`, and adds its blits to `spent` */
    const BlitrefChip *inner;
    uint16_t bltcon0;
    Cost spent;

    Random random;
    uint32_t frame;
    uint32_t score;
    int32_t energy;
    uint64_t energy_lost;

    const bool *stop;
    bool failed;
    GString *problem;

    Question questions[ENGINE_QUESTIONS];
    size_t question_count;
    Marker marks[ENGINE_MARKS];
    size_t marks_made;

    uint32_t free_address;
    GPtrArray *owned;
} Engine;

/* The engine must stay at this address. */
void engine_open(Engine *engine, const DemoOptions *options, const BlitrefChip *chip,
                 const bool *stop, GString *problem);
void engine_close(Engine *engine);

bool engine_running(const Engine *engine);
void engine_next_frame(Engine *engine);

/* Zeroed host memory and chip RAM, which last until the engine closes. */
void *engine_allocate(Engine *engine, size_t bytes);
Canvas engine_canvas(Engine *engine, int32_t width, int32_t height);
uint32_t engine_reserve(Engine *engine, uint32_t bytes);
BlitrefBitmap engine_bitmap(Engine *engine, int32_t width, int32_t height, int32_t depth,
                            BlitrefLayout layout);

/* Pokes a canvas into a bitmap of its size. */
void engine_upload(Engine *engine, const BlitrefBitmap *bitmap, const Canvas *art);

void engine_write(Engine *engine, int32_t reg, int32_t value);
void engine_write_pointer(Engine *engine, int32_t reg, uint32_t address);

/* Adds to `account` what has been spent since `spent` was `before`. */
void engine_charge(const Engine *engine, Cost before, Cost *account);

/* Only the first failure is kept, and none once the engine has been told to stop. */
void engine_fail(Engine *engine, const char *format, ...) G_GNUC_PRINTF(2, 3);
void engine_require(Engine *engine, BlitrefStatus status);

Question *engine_question(Engine *engine, const char *text, const char *answered_by);

/* Counts the chip's answer, and fails the game if it is not the truth. Returns the answer. */
bool engine_check(Engine *engine, Question *question, bool answer, bool truth);

/* Takes a point of energy. Returns true if it was the last: the player then starts afresh. */
bool engine_drain(Engine *engine);

void engine_mark(Engine *engine, MarkerKind kind, int32_t x, int32_t y);

void engine_report(const Engine *engine, GString *report);

/* ---- Art ----
 * Making graphics: from rows of text, and from seeded noise. */

typedef enum {
    ART_WHOLE,
    ART_LEFT_HALF, /* mirrored to make the right */
    ART_TOP_HALF,
} ArtSymmetry;

enum {
    ART_MAX_ROWS = 32,
};

/* A character is a colour in hexadecimal, or '.' for none. The rows are equally long. */
typedef struct {
    ArtSymmetry symmetry;
    const char *rows[ART_MAX_ROWS];
} Drawing;

Canvas art_draw(Engine *engine, const Drawing *drawing);
Canvas art_flip(Engine *engine, const Canvas *art);

/* The same for the same arguments, and otherwise as good as random. */
uint32_t art_hash(uint64_t seed, int32_t x, int32_t y);

/* A wave from -128 to 128, with 256 steps to a turn. */
int32_t art_wave(int32_t phase);

/* A ring of fire for a burst's `age`, out of `ages`, in three colours from cool to hot. */
Canvas art_burst(Engine *engine, int32_t size, int32_t age, int32_t ages, const uint8_t colours[3]);

/* ---- Shapes ----
 * A bob's picture and masks, held twice: in chip RAM for the blitter, and as pixels for the truth.
 */

typedef struct {
    Canvas art, solid;
    BlitrefBitmap image;
    BlitrefBitmap cutter; /* all that is drawn */
    BlitrefBitmap mask;   /* what collides */
    BlitrefBox box;       /* around what collides */
} Shape;

/* A shape at a position; an unused slot has no shape. */
typedef struct {
    const Shape *shape;
    int32_t x, y;
} Body;

/* The art is poked and the blitter makes its mask. All of it collides. */
Shape shape_load(Engine *engine, Canvas art, int32_t depth);

/* Leaves only the colours with one of `planes` to collide, less `margin` pixels all round. */
void shape_narrow(Engine *engine, Shape *shape, uint8_t planes, int32_t margin);

/* What collides, as a one-plane shape to draw. */
Shape shape_silhouette(const Shape *shape);

static inline Solid body_solid(Body body)
{
    return (Solid){&body.shape->solid, CANVAS_ANY_COLOUR, body.x, body.y};
}

static inline BlitrefBox body_frame(Body body)
{
    return (BlitrefBox){body.x, body.y, body.shape->art.width, body.shape->art.height};
}

/* The shape with its middle at x, y. */
static inline Body body_centred(const Shape *shape, int32_t x, int32_t y)
{
    return (Body){shape, x - shape->art.width / 2, y - shape->art.height / 2};
}

/* ---- Layers ----
 * A screen that bobs are drawn on: by the blitter in chip RAM, and pixel by pixel for the truth. */

enum {
    LAYER_BOBS = 32,
    LAYER_BOB_SIZE = 32, /* pixels, at most, each way */
};

typedef struct {
    Engine *engine;
    BlitrefBitmap bitmap;
    int32_t solid_plane;
    Canvas truth, background;

    size_t bob_count;
    BlitrefBox drawn[LAYER_BOBS];
    BlitrefBitmap saved[LAYER_BOBS];
} Layer;

/* Its last plane is the one that collides. */
void layer_open(Layer *layer, Engine *engine, int32_t width, int32_t height, int32_t depth,
                BlitrefLayout layout);

/* Change the background, while no bobs are drawn. A cleared box is whole words wide. */
void layer_paint(Layer *layer, Body body);
void layer_clear(Layer *layer, BlitrefBox box);

/* Saves the background and draws a bob; restores it under all of them. */
void layer_draw(Layer *layer, Body body);
void layer_restore(Layer *layer);

BlitrefBitmap layer_solid_plane(const Layer *layer);
Solid layer_solid(const Layer *layer);

/* Tests a mask against the solid plane by BZERO, and checks the answer. */
Contact layer_test(const Layer *layer, Question *question, Body body);

/* Fails the game unless chip RAM holds exactly the true picture. */
void layer_verify(const Layer *layer);

/* ---- Sprites ----
 * An attached pair of hardware sprites: 16 pixels wide, in 15 colours. */

enum {
    SPRITE_WIDTH = 16,
    SPRITE_HALVES = 2, /* the even sprite has a colour's low two bits, the odd one the rest */
    SPRITE_HALF_DEPTH = 2,
    SPRITE_CONTROL_WORDS = 2,
};

typedef struct {
    uint32_t list[SPRITE_HALVES];
    BlitrefBitmap data[SPRITE_HALVES];
} SpritePair;

/* Makes the two sprite lists for a part of the art that is 16 pixels wide. */
SpritePair sprite_load(Engine *engine, const Canvas *art, BlitrefBox part);

/* Puts a beam position in both lists. */
void sprite_place(Engine *engine, const SpritePair *sprite, int32_t x, int32_t y);

/* Reads the beam position back from the list in chip RAM. */
void sprite_locate(const BlitrefChip *chip, const SpritePair *sprite, int32_t *x, int32_t *y);

#endif
