/* The screen: one hires plane of text. During the run it is a strip of two rows, which fits in the
 * workspace. At the end it is one or more pages, which the copper shows in turn by itself. */
#include "player.h"

enum {
    ROW_BYTES = GLYPH_ROWS * COLUMNS,
    PAGE_ROWS = 25, /* as many as NTSC has */
    PAGE_BYTES = PAGE_ROWS * ROW_BYTES,
    TOTALS_ROW = 2,
    OTHERS_ROW = 5,
    FIRST_LIST_ROW = 7,
    FOOT_ROW = PAGE_ROWS - 1,
    VALUE_COLUMN = 20,

    FIRST_PAGE = 2 * SLOT_BYTES,
    MAX_PAGES = 12,
    PAGE_FRAMES = 300,
    COPPER_LISTS = 0x40000, /* one for each frame, all with the same high word */

    PAGE_LINE = 0x2c,
    STRIP_LINE = 0x88,
    WINDOW_LEFT = 0x81,
    WINDOW_RIGHT = 0xc1,
    HIRES_DDFSTRT = 0x3c,
    HIRES_DDFSTOP = 0xd4,
    COLOUR_BURST = 0x0200, /* BPLCON0 */
    COPPER_END_1 = 0xffff,
    COPPER_END_2 = 0xfffe,

    WHITE = 0xfff,
    GREEN = 0x050,
    RED = 0x700,
};

_Static_assert(FIRST_PAGE + MAX_PAGES * PAGE_BYTES <= COPPER_LISTS, "the pages fit");
_Static_assert(MAX_PAGES *PAGE_FRAMES * 16 <= DISK_HOME - COPPER_LISTS, "the lists fit");

static uint8_t *row_of(uint8_t *plane, uint16_t row)
{
    return plane + (uint16_t)(row * ROW_BYTES);
}

static const uint8_t *glyph_of(int character)
{
    const uint8_t index = (uint8_t)(character - FIRST_GLYPH);
    return directory.font[index < GLYPHS ? index : '?' - FIRST_GLYPH];
}

/* Draws the text, cut or padded to `width`, and empties it. */
static void draw(uint8_t *place, Text *text, unsigned width)
{
    for (unsigned i = 0; i < width; i++, place++) {
        const uint8_t *glyph = glyph_of(i < text->length ? text->characters[i] : ' ');
        for (unsigned y = 0; y < ROW_BYTES; y += COLUMNS) {
            place[y] = *glyph++;
        }
    }
    text->length = 0;
}

/* Twice as wide, and twice as high. */
static void draw_large(uint8_t *place, Text *text)
{
    static const uint8_t doubled[16] = {0x00, 0x03, 0x0c, 0x0f, 0x30, 0x33, 0x3c, 0x3f,
                                        0xc0, 0xc3, 0xcc, 0xcf, 0xf0, 0xf3, 0xfc, 0xff};
    for (unsigned i = 0; i < text->length; i++, place += 2) {
        const uint8_t *glyph = glyph_of(text->characters[i]);
        for (unsigned y = 0; y < 2 * ROW_BYTES; y += 2 * COLUMNS, glyph++) {
            place[y] = place[y + COLUMNS] = doubled[*glyph >> 4];
            place[y + 1] = place[y + COLUMNS + 1] = doubled[*glyph & 15];
        }
    }
    text->length = 0;
}

static volatile uint16_t *put_pair(volatile uint16_t *list, unsigned first, uintptr_t second)
{
    list[0] = (uint16_t)first;
    list[1] = (uint16_t)second;
    return list + 2;
}

static volatile uint16_t *put_plane(volatile uint16_t *list, const uint8_t *plane)
{
    list = put_pair(list, BLITREF_BPLPTH(1), (uintptr_t)plane >> 16);
    return put_pair(list, BLITREF_BPLPTH(1) + 2, (uintptr_t)plane);
}

static void turn_on(const Machine *machine, uintptr_t copper_list, unsigned top, unsigned rows)
{
    display_reset(machine);
    custom_write(BLITREF_COLOR(1), WHITE);
    custom_write(BLITREF_DIWSTRT, top << 8 | WINDOW_LEFT);
    custom_write(BLITREF_DIWSTOP, (top + rows * GLYPH_ROWS) << 8 | WINDOW_RIGHT);
    custom_write(BLITREF_DDFSTRT, HIRES_DDFSTRT);
    custom_write(BLITREF_DDFSTOP, HIRES_DDFSTOP);
    custom_write(BLITREF_BPLCON0, BLITREF_HIRES | 1 << BLITREF_PLANES_POSITION | COLOUR_BURST);
    custom_write(BLITREF_COP1LCH, (unsigned)(copper_list >> 16));
    custom_write(BLITREF_COP1LCL, (unsigned)copper_list);
    custom_write(BLITREF_COPJMP1, 0);
    custom_write(BLITREF_DMACON, BLITREF_SETCLR | BLITREF_BPLEN | BLITREF_COPEN);
}

void screen_show_progress(Workspace *workspace, const char *name)
{
    const Progress *progress = &workspace->progress;
    Text *text = &workspace->text;
    if ((uintptr_t)workspace >= MAX_CHIP_BYTES) {
        return;
    }
    text_add(text, "  case ");
    text_add_count(text, progress->played + 1U, " of ");
    text_add_count(text, directory.cases, ": ");
    text_add(text, name);
    draw(workspace->strip, text, COLUMNS);
    text_add(text, "  ");
    text_add_totals(text, progress);
    draw(row_of(workspace->strip, 1), text, COLUMNS);
    if (!workspace->strip_is_on) {
        put_pair(put_plane(workspace->copper_list, workspace->strip), COPPER_END_1, COPPER_END_2);
        turn_on(&progress->machine, (uintptr_t)workspace->copper_list, STRIP_LINE, STRIP_ROWS);
        workspace->strip_is_on = true;
    }
}

typedef struct {
    Workspace *workspace;
    uint16_t count;       /* of pages begun */
    uint16_t row, column; /* of the next entry in the list */
    uint16_t unlisted;
} Pages;

static uint8_t *page_at(uint16_t index)
{
    return at_address(FIRST_PAGE + (uint32_t)index * PAGE_BYTES);
}

static void begin_page(Pages *pages)
{
    const Progress *progress = &pages->workspace->progress;
    Text *text = &pages->workspace->text;
    uint8_t *page = page_at(pages->count++);
    for (unsigned offset = 0; offset < PAGE_BYTES; offset += ROW_BYTES) {
        draw(page + offset, text, COLUMNS);
    }
    text_add_title(text, &progress->machine);
    draw(page, text, COLUMNS);
    if (directory.is_survey) {
        text_add_count(text, progress->counts[RESULT_PASSED], " probes answered");
    } else {
        text_add_totals(text, progress);
    }
    draw_large(row_of(page, TOTALS_ROW), text);
    text_add_count(text, progress->counts[RESULT_SKIPPED], " skipped");
    if (!directory.is_survey) {
        text_add(text, ", ");
        text_add_count(text, progress->counts[RESULT_UNSETTLED], " unsettled");
    }
    draw(row_of(page, OTHERS_ROW), text, COLUMNS);
    pages->row = FIRST_LIST_ROW;
    pages->column = 0;
}

/* Returns where the next entry goes, or NULL if all pages are full. */
static uint8_t *next_entry(Pages *pages, uint16_t width)
{
    if (pages->row == FOOT_ROW - 1) {
        pages->row = FIRST_LIST_ROW;
        pages->column += width;
    }
    if (pages->column == COLUMNS && pages->count == MAX_PAGES) {
        pages->unlisted++;
        return NULL;
    }
    if (pages->column == COLUMNS) {
        begin_page(pages);
    }
    return row_of(page_at(pages->count - 1), pages->row++) + pages->column;
}

static void list_case(Pages *pages, uint16_t index, const char *name)
{
    const Progress *progress = &pages->workspace->progress;
    Text *text = &pages->workspace->text;
    if (!directory.is_survey) {
        const bool failed = progress->failed[index / 8] & 1 << index % 8;
        uint8_t *place = failed ? next_entry(pages, COLUMNS / 2) : NULL;
        if (place != NULL) {
            text_add(text, name);
            draw(place, text, COLUMNS / 2 - 1);
        }
    } else if (progress->answers[index].meaning != NULL) {
        uint8_t *place = next_entry(pages, COLUMNS);
        text_add(text, name);
        draw(place, text, VALUE_COLUMN - 1);
        text_add_hex(text, progress->answers[index].value, 8);
        text_add(text, " ");
        text_add(text, progress->answers[index].meaning);
        /* Only the serial port has room for a long list of those who give this answer. */
        if (text->length > COLUMNS - VALUE_COLUMN) {
            while (text->characters[--text->length] != '(') {
            }
        }
        draw(place + VALUE_COLUMN, text, COLUMNS - VALUE_COLUMN);
    }
}

static void number_pages(const Pages *pages)
{
    Text *text = &pages->workspace->text;
    for (uint16_t i = 0; i < pages->count && pages->count > 1; i++) {
        text_add(text, "page ");
        text_add_count(text, i + 1U, " of ");
        text_add_decimal(text, pages->count);
        if (pages->unlisted != 0) {
            text_add(text, "; the serial port names ");
            text_add_count(text, pages->unlisted, " more");
        }
        draw(row_of(page_at(i), FOOT_ROW), text, COLUMNS);
    }
}

/* Each list shows a page for one frame, and names the list for the next. */
static void chain_copper_lists(uint16_t page_count)
{
    volatile uint16_t *list = at_address(COPPER_LISTS);
    for (uint16_t page = 0; page < page_count; page++) {
        for (unsigned frame = 0; frame < PAGE_FRAMES; frame++) {
            const bool is_last = page == page_count - 1 && frame == PAGE_FRAMES - 1;
            list = put_plane(list, page_at(page));
            list = put_pair(list, BLITREF_COP1LCL, is_last ? COPPER_LISTS : (uintptr_t)(list + 4));
            list = put_pair(list, COPPER_END_1, COPPER_END_2);
        }
    }
}

void screen_show_results(Workspace *workspace)
{
    const Progress *progress = &workspace->progress;
    Pages pages = {workspace, 0, 0, 0, 0};
    custom_write(BLITREF_DMACON, DISPLAY_DMA);
    begin_page(&pages);
    const uint8_t *next = first_record();
    for (uint16_t i = 0; i < directory.cases; i++) {
        const Record record = record_read(next);
        list_case(&pages, i, record.name);
        next = record.end;
    }
    number_pages(&pages);
    chain_copper_lists(pages.count);
    turn_on(&progress->machine, COPPER_LISTS, PAGE_LINE, PAGE_ROWS);
    if (!directory.is_survey) {
        custom_write(BLITREF_COLOR(0), all_is_well(progress) ? GREEN : RED);
    }
}
