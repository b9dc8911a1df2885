/* The forms of the statements, and the operands of each. */
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#include "scenario/parser.h"
#include "util/files.h"
#include "util/image.h"

static bool read_count(Parser *parser, uint32_t fewest, Statement *statement)
{
    return parser_address(parser, &statement->memory.address) &&
           parser_number(parser, "the count", fewest, UINT32_MAX, &statement->memory.count) &&
           parser_within_ram(parser, "the block", UINT64_C(2) * statement->memory.count);
}

static bool read_words(Parser *parser, Statement *statement)
{
    if (!parser_address(parser, &statement->memory.address)) {
        return false;
    }
    statement->memory.payload = (uint32_t)parser->test.word_count;
    do {
        uint32_t word;
        if (!parser_bits(parser, "the word", 16, &word)) {
            return false;
        }
        case_store_words(&parser->test, &(uint16_t){(uint16_t)word}, 1);
        statement->memory.count++;
    } while (parser_has_more(parser));
    return parser_within_ram(parser, "the block", UINT64_C(2) * statement->memory.count);
}

static bool read_fill(Parser *parser, Statement *statement)
{
    return read_count(parser, 0, statement) &&
           parser_bits(parser, "the word", 16, &statement->memory.value);
}

static bool read_noise(Parser *parser, Statement *statement)
{
    statement->memory.draws = 1;
    return read_count(parser, 0, statement) &&
           parser_bits(parser, "the seed", 32, &statement->memory.value) &&
           (!parser_has_more(parser) ||
            parser_number(parser, "the number of draws", 1, UINT32_MAX, &statement->memory.draws));
}

static bool fail_to_load(Parser *parser, const char *path, const char *reason)
{
    parser_fail(parser, "cannot load ");
    append_printable(parser->cause, path);
    return parser_fail(parser, ": %s", reason);
}

static bool count_loaded(Parser *parser, size_t bytes)
{
    parser->loaded_bytes += bytes;
    return parser->loaded_bytes <= MAX_LOADED_BYTES ||
           parser_fail(parser, "the data loaded is past the limit of %d MiB a file",
                       MAX_LOADED_BYTES >> 20);
}

/* Reads a file's name, which is relative to the scenario, and leaves its path in `parser->name`.
 * The file is looked at before it is opened: a pipe or a device could block, or never end. */
static bool read_path(Parser *parser, bool whole_line, size_t max_bytes, const char *too_large)
{
    if (!parser_name(parser, "the file name", whole_line)) {
        return false;
    }
    const char *slash = strrchr(parser->path, '/');
    if (!g_path_is_absolute(parser->name->str) && slash != NULL) {
        g_string_prepend_len(parser->name, parser->path, slash + 1 - parser->path);
    }
    files_protect(parser->name->str);
    struct stat status;
    const char *fault = stat(parser->name->str, &status) != 0 ? g_strerror(errno)
                        : !S_ISREG(status.st_mode)            ? "it is not a regular file"
                        : status.st_size == 0                 ? "it is empty"
                        : (size_t)status.st_size > max_bytes  ? too_large
                                                              : NULL;
    return fault == NULL ? count_loaded(parser, (size_t)status.st_size)
                         : fail_to_load(parser, parser->name->str, fault);
}

static bool read_incbin(Parser *parser, Statement *statement)
{
    if (!parser_address(parser, &statement->memory.address) ||
        !read_path(parser, true, case_ram_bytes(&parser->test),
                   "it is larger than the limit, the size of chip RAM")) {
        return false;
    }
    g_autofree char *bytes = NULL;
    size_t length;
    if (!g_file_get_contents(parser->name->str, &bytes, &length, NULL)) {
        return fail_to_load(parser, parser->name->str, "it cannot be read");
    }
    statement->memory.payload = (uint32_t)parser->test.word_count;
    /* The contents end with a NUL, which pads an odd length. */
    for (size_t i = 0; i < length; i += 2, statement->memory.count++) {
        const uint16_t word = (uint16_t)((uint8_t)bytes[i] << 8 | (uint8_t)bytes[i + 1]);
        case_store_words(&parser->test, &word, 1);
    }
    return true;
}

/* Makes `statement` a poke of planes, in which colour i has the bits `colours[i]`. */
static bool store_planes(Parser *parser, const Image *image, const uint8_t colours[IMAGE_COLOURS],
                         uint32_t planes, bool interleaved, Statement *statement)
{
    const uint32_t count = (image->width + 15) / 16 * image->height * planes;
    if (!parser_within_ram(parser, "the picture", UINT64_C(2) * count) ||
        !count_loaded(parser, (size_t)2 * count)) {
        return false;
    }
    statement->memory.count = count;
    statement->memory.payload = (uint32_t)parser->test.word_count;
    for (uint32_t row = 0; row < image->height * planes; row++) {
        const uint32_t plane = interleaved ? row % planes : row / image->height;
        const uint8_t *pixels =
            image_pixel(image, 0, interleaved ? row / planes : row % image->height);
        for (uint32_t left = 0; left < image->width; left += 16) {
            uint16_t word = 0;
            for (uint32_t x = left; x < MIN(left + 16, image->width); x++) {
                word |= (uint16_t)((colours[pixels[x]] >> plane & 1U) << (15 - x % 16));
            }
            case_store_words(&parser->test, &word, 1);
        }
    }
    return true;
}

/* What follows the file's name in an `incpng`. */
static bool read_png_layout(Parser *parser, const Image *image,
                            const uint8_t opacity[IMAGE_COLOURS], Statement *statement)
{
    uint8_t highest = 0;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        highest = MAX(highest, image->pixels[i]);
    }
    uint32_t planes = g_bit_storage(highest);
    Span after = parser->rest;
    const Span next = span_take_word(&after);
    if (span_length(next) > 0 && !span_is(next, "interleaved") && !span_is(next, "mask") &&
        !parser_number(parser, "the number of planes", 1, BLITREF_AGA_PLANES, &planes)) {
        return false;
    }
    if (highest >> planes != 0) {
        return parser_fail(parser, "the picture has colour %d, which needs %u planes", highest,
                           g_bit_storage(highest));
    }
    const bool interleaved = parser_take_keyword(parser, "interleaved");
    const bool has_transparency = memchr(opacity, 0, IMAGE_COLOURS) != NULL;
    uint8_t colours[IMAGE_COLOURS];
    uint8_t solid[IMAGE_COLOURS];
    for (size_t i = 0; i < IMAGE_COLOURS; i++) {
        colours[i] = (uint8_t)i;
        solid[i] = (has_transparency ? opacity[i] != 0 : i != 0) ? UINT8_MAX : 0;
    }
    if (!store_planes(parser, image, colours, planes, interleaved, statement)) {
        return false;
    }
    if (!parser_take_keyword(parser, "mask")) {
        return true;
    }
    case_add(&parser->test, *statement);
    return parser_address(parser, &statement->memory.address) &&
           store_planes(parser, image, solid, interleaved ? planes : 1, interleaved, statement);
}

static bool read_incpng(Parser *parser, Statement *statement)
{
    Image image = {0};
    uint8_t opacity[IMAGE_COLOURS];
    const bool read =
        parser_address(parser, &statement->memory.address) &&
        read_path(parser, false, MAX_FILE_BYTES, "it is larger than the limit of a file") &&
        image_load_png(parser->name->str, (size_t)8 * case_ram_bytes(&parser->test), &image,
                       opacity, parser->cause) &&
        read_png_layout(parser, &image, opacity, statement);
    image_free(&image);
    return read;
}

static bool read_idle(Parser *parser, Statement *statement)
{
    return parser_number(parser, "the number of cycles", 0, UINT32_MAX, &statement->scalar);
}

static bool read_frame(Parser *parser, Statement *statement)
{
    return !parser_take_keyword(parser, "poll") ||
           parser_number(parser, "the interval", 1, UINT16_MAX, &statement->scalar);
}

static bool read_beam(Parser *parser, Statement *statement)
{
    return parser_number(parser, "the line", 0, BLITREF_SHOWN_LINES, &statement->beam.line) &&
           (!parser_has_more(parser) ||
            parser_number(parser, "the cycle", 0,
                          statement->beam.line < BLITREF_SHOWN_LINES ? BLITREF_CYCLES_PER_LINE - 1
                                                                     : 0,
                          &statement->beam.cycle));
}

static bool read_percent(Parser *parser, uint32_t *percent)
{
    Span word;
    if (!parser_word(parser, "the kind of contention", &word)) {
        return false;
    }
    Span after_name = word;
    if (g_ascii_isalpha(span_first(word)) &&
        parser_constant(parser, span_take_identifier(&after_name)) == NULL) {
        Suggestion suggestion = {.word = word.at, .length = span_length(word)};
        suggestion_consider(&suggestion, "none");
        suggestion_consider(&suggestion, "display");
        parser_suggest_constant(parser, &suggestion);
        parser_fail_unknown(parser, "contention", &suggestion);
        return suggestion.nearest == NULL &&
               parser_fail(parser, "; expected none, display or a percentage");
    }
    word.end -= word.end[-1] == '%';
    return parser_in_range(parser, "the percentage", word, 0, 100, percent);
}

static bool read_contention(Parser *parser, Statement *statement)
{
    if (parser_take_keyword(parser, "none")) {
        statement->contention.kind = CONTENTION_NONE;
        return true;
    }
    if (parser_take_keyword(parser, "display")) {
        statement->contention.kind = CONTENTION_DISPLAY;
        return true;
    }
    statement->contention.kind = CONTENTION_RANDOM;
    statement->contention.seed = 1;
    return read_percent(parser, &statement->contention.percent) &&
           (!parser_has_more(parser) ||
            parser_bits(parser, "the seed", 32, &statement->contention.seed));
}

static bool read_picture(Parser *parser, Statement *statement)
{
    static const char *const layouts[] = {"interleaved", NULL};
    uint32_t width;
    uint32_t height;
    uint32_t planes = 1;
    if (!parser_name(parser, "the file name", false) ||
        !parser_address(parser, &statement->picture.address) ||
        !parser_number(parser, "the width", 1, UINT16_MAX, &width) ||
        !parser_number(parser, "the height", 1, UINT16_MAX, &height) ||
        (parser_has_more(parser) &&
         !parser_number(parser, "the number of planes", 1, BLITREF_AGA_PLANES, &planes))) {
        return false;
    }
    statement->picture.name = case_store_string(&parser->test, parser->name->str);
    statement->picture.width = (uint16_t)width;
    statement->picture.height = (uint16_t)height;
    statement->picture.planes = (uint8_t)planes;
    statement->picture.interleaved = parser_has_more(parser);
    return (!statement->picture.interleaved ||
            parser_choice(parser, "layout", layouts, &(size_t){0})) &&
           parser_within_ram(parser, "the picture",
                             (uint64_t)picture_row_bytes(statement) * height * planes);
}

static bool read_screenshot(Parser *parser, Statement *statement)
{
    const bool named = parser_name(parser, "the file name", true);
    statement->picture.name = case_store_string(&parser->test, parser->name->str);
    return named;
}

static bool read_interrupts(Parser *parser, Statement *statement)
{
    GString *cycles = g_string_truncate(parser->name, 0);
    do {
        uint32_t cycle;
        if (!parser_number(parser, "the cycle", 0, UINT32_MAX, &cycle)) {
            return false;
        }
        g_string_append_printf(cycles, "%s%" PRIu32, cycles->len > 0 ? " " : "", cycle);
    } while (parser_has_more(parser) && cycles->len <= MAX_SLOTS);
    statement->scalar = case_store_string(&parser->test, cycles->str);
    return cycles->len <= MAX_SLOTS ||
           parser_fail(parser, "the list is past the limit of %d characters", MAX_SLOTS);
}

static bool read_sequence(Parser *parser, Statement *statement)
{
    if (parser_take_keyword(parser, "none")) {
        statement->scalar = case_store_string(&parser->test, "");
        return true;
    }
    return statement->kind == STATEMENT_IRQ
               ? read_interrupts(parser, statement)
               : parser_pattern(parser, statement->kind == STATEMENT_SLOTS ? "ABCD-" : "ABCDw.-",
                                &statement->scalar);
}

static bool read_expected(Parser *parser, Statement *statement)
{
    switch (statement->kind) {
    case STATEMENT_CLXDAT:
        return parser_bits(parser, "the value", 16, &statement->scalar);
    case STATEMENT_MEM:
        return read_words(parser, statement);
    case STATEMENT_CRC:
        return read_count(parser, 0, statement) &&
               parser_bits(parser, "the CRC", 32, &statement->memory.value);
    case STATEMENT_BUS:
        return parser_bits(parser, "the CRC", 32, &statement->scalar);
    case STATEMENT_SLOTS:
    case STATEMENT_TRACE:
    case STATEMENT_IRQ:
        return read_sequence(parser, statement);
    case STATEMENT_TIMING:
        return parser_number(parser, "LEAD", 0, UINT32_MAX, &statement->timing.lead) &&
               parser_number(parser, "BUSY", 0, UINT32_MAX, &statement->timing.busy);
    default:
        return parser_number(parser, "the value", 0, 1, &statement->scalar);
    }
}

/* Reads what is observed. `subject` is its place in `observation_names`. */
static bool read_subject(Parser *parser, Statement *statement, size_t *subject)
{
    const bool known = parser_choice(parser, "observation", observation_names, subject);
    statement->kind = (uint8_t)(STATEMENT_BZERO + *subject);
    return known;
}

static bool read_expect(Parser *parser, Statement *statement)
{
    static const char *const usages[] = {
        "expect BZERO 0|1",    "expect BBUSY 0|1", "expect CLXDAT W",   "expect mem ADDR W...",
        "expect crc ADDR N C", "expect bus C",     "expect slots S",    "expect timing LEAD BUSY",
        "expect trace S",      "expect irq N...",  "expect INTREQ 0|1",
    };
    size_t subject;
    if (!read_subject(parser, statement, &subject)) {
        return false;
    }
    parser->usage = usages[subject];
    return read_expected(parser, statement);
}

static bool read_show(Parser *parser, Statement *statement)
{
    statement->show = true;
    if (!read_subject(parser, statement, &(size_t){0})) {
        return false;
    }
    if (statement->kind != STATEMENT_MEM && statement->kind != STATEMENT_CRC) {
        return true;
    }
    parser->usage = "show mem|crc ADDR N";
    return read_count(parser, statement->kind == STATEMENT_MEM, statement);
}

static const struct {
    const char *keyword, *usage;
    StatementKind kind;
    bool (*read_operands)(Parser *parser, Statement *statement);
} forms[] = {
    {"write", "write REG VALUE", STATEMENT_WRITE, read_write},
    {"write.w", "write.w REG VALUE", STATEMENT_WRITE, read_write_word},
    {"write.l", "write.l REG VALUE", STATEMENT_WRITE, read_write_long},
    {"expect", "expect WHAT VALUE", STATEMENT_BZERO, read_expect},
    {"show", "show WHAT", STATEMENT_BZERO, read_show},
    {"wait", "wait", STATEMENT_WAIT, NULL},
    {"poke", "poke ADDR W...", STATEMENT_POKE, read_words},
    {"noise", "noise ADDR N SEED [K]", STATEMENT_NOISE, read_noise},
    {"fill", "fill ADDR N W", STATEMENT_FILL, read_fill},
    {"incbin", "incbin ADDR FILE", STATEMENT_POKE, read_incbin},
    {"idle", "idle N", STATEMENT_IDLE, read_idle},
    {"frame", "frame [poll N]", STATEMENT_FRAME, read_frame},
    {"contention", "contention none|display|PERCENT [SEED]", STATEMENT_CONTENTION, read_contention},
    {"picture", "picture FILE ADDR WIDTH HEIGHT [PLANES [interleaved]]", STATEMENT_PICTURE,
     read_picture},
    {"screenshot", "screenshot FILE", STATEMENT_SCREENSHOT, read_screenshot},
    {"incpng", "incpng ADDR FILE [PLANES] [interleaved] [mask ADDR]", STATEMENT_POKE, read_incpng},
    {"beam", "beam LINE [CYCLE]", STATEMENT_BEAM, read_beam},
    {"reset", "reset", STATEMENT_RESET, NULL},
    {"cycles", "cycles PATTERN [beam LINE CYCLE] [ACCESS]", STATEMENT_CYCLES, read_cycles},
    {"move", "move #VALUE,REG(An)", STATEMENT_WRITE, read_move_word},
    {"move.w", "move.w #VALUE,REG(An)", STATEMENT_WRITE, read_move_word},
    {"move.l", "move.l #VALUE,REG(An)", STATEMENT_WRITE, read_move_long},
    {"clr", "clr REG(An)", STATEMENT_WRITE, read_clear_word},
    {"clr.w", "clr.w REG(An)", STATEMENT_WRITE, read_clear_word},
    {"clr.l", "clr.l REG(An)", STATEMENT_WRITE, read_clear_long},
};

static bool fail_unknown(Parser *parser, Span keyword)
{
    Suggestion suggestion = {.word = keyword.at, .length = span_length(keyword)};
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        suggestion_consider(&suggestion, forms[i].keyword);
    }
    suggestion_consider(&suggestion, "case");
    suggestion_consider(&suggestion, "chipset");
    parser_fail_unknown(parser, "statement", &suggestion);
    if (suggestion.nearest != NULL) {
        return false;
    }
    if (!g_utf8_validate_len(keyword.at, span_length(keyword), NULL)) {
        return parser_fail(parser, "; this is not UTF-8 text");
    }
    if (span_take(&keyword, "dc.")) {
        return parser_fail(parser, "; `dc.w W...` is `poke ADDR W...` here");
    }
    return strchr("*#/", span_first(keyword)) != NULL &&
           parser_fail(parser, "; a comment starts with ';'");
}

bool read_statement(Parser *parser, Span keyword)
{
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        if (!span_is(keyword, forms[i].keyword)) {
            continue;
        }
        Statement statement;
        memset(&statement, 0, sizeof statement); /* the whole of the union */
        statement.kind = (uint8_t)forms[i].kind;
        statement.line = parser->line;
        parser->usage = forms[i].usage;
        if (forms[i].read_operands != NULL && !forms[i].read_operands(parser, &statement)) {
            return false;
        }
        case_add(&parser->test, statement);
        return parser_end(parser);
    }
    return fail_unknown(parser, keyword);
}
