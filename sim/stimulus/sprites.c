#include "stimulus/sprites.h"

#include "stimulus/values.h"

enum {
    MOST_IMAGES = 3,
    MOST_LINES = 4,
    FIRST_CONTROL_LINE = 25,
    ATTACH = 0x0080,
    UNUSED_CTL_BITS = 0x0078,
};

typedef struct {
    int32_t x; /* of the first pixel */
    int32_t first_line, stop_line;
    bool lone_pixel; /* each line holds at most one, at the focus or beside it */
} Image;

typedef struct {
    uint16_t words[MOST_IMAGES * 2 * (1 + MOST_LINES) + 2];
    uint32_t count;
} List;

uint32_t sprites_choose_set(Draft *draft)
{
    const uint16_t all = (1U << BLITREF_SPRITES) - 1;
    if (draft_chance(draft, 45)) {
        return draft_chance(draft, 40) ? all : draft_bits(draft, all);
    }
    uint32_t set = 0;
    for (uint32_t count = draft_count(draft, 3); count > 0; count--) {
        set |= 1U << draft_below(draft, BLITREF_SPRITES);
    }
    return set;
}

static Image choose_image(Draft *draft, const Screen *screen, int32_t first_line)
{
    Image image = {.first_line = first_line, .lone_pixel = draft_chance(draft, 45)};
    image.stop_line =
        first_line + (int32_t)draft_count(draft, draft_chance(draft, 80) ? 2 : MOST_LINES);
    image.x = screen->focus_x - (int32_t)values_index(draft, WORD_BITS);
    if (draft_chance(draft, 10)) {
        image.x += draft_between(draft, -WORD_BITS, WORD_BITS);
    } else if (draft_chance(draft, 8)) {
        /* One bit of the position away: a comparator that ignores the bit makes a hit. */
        image.x = ((image.x - 1) ^ LINE_PIXELS >> draft_count(draft, 5)) + 1;
    }
    return image;
}

static void add_control(List *list, Draft *draft, const Image *image)
{
    const uint32_t h = (uint32_t)(image->x - 1) % LINE_PIXELS;
    const uint32_t first = (uint32_t)image->first_line;
    const uint32_t stop = (uint32_t)image->stop_line;
    const uint16_t others =
        draft_chance(draft, 25) ? draft_bits(draft, ATTACH | UNUSED_CTL_BITS) : 0;
    list->words[list->count++] = (uint16_t)(first << 8 | h >> 1);
    list->words[list->count++] =
        (uint16_t)(stop << 8 | others | (first >> 8 & 1) << 2 | (stop >> 8 & 1) << 1 | (h & 1));
}

static void add_line(List *list, Draft *draft, const Screen *screen, const Image *image)
{
    uint16_t pixels;
    if (image->lone_pixel) {
        const int32_t miss = draft_chance(draft, 25) ? draft_between(draft, -1, 1) : 0;
        pixels = (uint16_t)(0x8000 >> (uint32_t)(screen->focus_x - image->x + miss) % WORD_BITS);
    } else {
        pixels = values_word(draft);
    }
    /* Each pixel is in DATA, in DATB, or now and then in both. */
    const uint16_t in_data = draft_bits(draft, pixels);
    const uint16_t in_both = draft_chance(draft, 30) ? draft_bits(draft, in_data) : 0;
    list->words[list->count++] = in_data;
    list->words[list->count++] = (pixels ^ in_data) | in_both;
}

/* Returns the stop line. */
static int32_t add_image(List *list, Draft *draft, const Screen *screen, int32_t first_line)
{
    Image image = choose_image(draft, screen, first_line);
    if (draft_chance(draft, 2)) {
        image.stop_line = first_line - draft_between(draft, 0, 2); /* shows nothing */
    }
    add_control(list, draft, &image);
    for (int32_t line = first_line; line < image.stop_line; line++) {
        add_line(list, draft, screen, &image);
    }
    return image.stop_line;
}

void sprites_store_list(Draft *draft, const Screen *screen, uint32_t sprite)
{
    List list = {0};
    if (draft_chance(draft, 6)) {
        const int32_t early = draft_chance(draft, 25) ? FIRST_CONTROL_LINE + 1 : screen->focus_y;
        add_image(&list, draft, screen, draft_between(draft, FIRST_CONTROL_LINE - 1, early));
    }
    const int32_t offset = draft_chance(draft, 25) ? draft_between(draft, -1, 1) : 0;
    const int32_t stop_line = add_image(&list, draft, screen, screen->focus_y + offset);
    if (stop_line < screen->bottom && draft_chance(draft, 50)) {
        add_image(&list, draft, screen, stop_line + draft_between(draft, 0, 2));
    }
    list.count += 2; /* the zeros that end it */

    const uint32_t address = values_pointer(draft, 2 * (int32_t)list.count);
    draft_poke(draft, address, list.words, list.count);
    draft_write_long(draft, (uint16_t)BLITREF_SPRPTH(sprite), address);
}

void sprites_write_by_hand(Draft *draft, const Screen *screen, uint32_t sprite)
{
    /* Places in the list below, which holds POS, CTL, DATA and DATB. Only DATA arms. */
    static const uint8_t usual_order[] = {0, 1, 3, 2};
    List list = {0};
    const Image image = choose_image(draft, screen, screen->focus_y);
    add_control(&list, draft, &image);
    add_line(&list, draft, screen, &image);

    /* A register that is left out keeps what reset or an earlier frame gave it. */
    const bool usual = draft_chance(draft, 70);
    for (uint32_t i = 0; i < list.count; i++) {
        const uint32_t place = usual ? usual_order[i] : draft_below(draft, list.count);
        if (draft_chance(draft, 75)) {
            draft_write(draft, (uint16_t)(BLITREF_SPRPOS(sprite) + 2 * place), list.words[place]);
        }
    }
}
