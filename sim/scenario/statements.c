#include "scenario/statements.h"

#include <ctype.h>
#include <string.h>

#include "util/memory.h"
#include "scenario/incbin.h"
#include "scenario/limits.h"
#include "scenario/register_write.h"
#include "scenario/suggestion.h"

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

/* Appends the path of a file that the scenario names. */
static void append_beside(Text *path, const char *scenario, const char *name)
{
    const char *slash = strrchr(scenario, '/');
    if (name[0] != '/' && slash != NULL) {
        text_append_bytes(path, scenario, (size_t)(slash + 1 - scenario));
    }
    text_append(path, name);
}

static bool store_bytes(Parser *parser, const Text *content, Statement *statement)
{
    parser->incbin_bytes += content->len;
    if (parser->incbin_bytes > LIMIT_INCBIN_BYTES) {
        return parser_fail(parser, "the data loaded by incbin is past the limit of %d MiB a file",
                           LIMIT_INCBIN_BYTES >> 20);
    }
    statement->memory.payload = (uint32_t)parser->test.word_count;
    /* A text ends with a NUL, which pads an odd length. */
    const uint8_t *bytes = (const uint8_t *)text_string(content);
    for (size_t i = 0; i < content->len; i += 2) {
        case_store_words(&parser->test, &(uint16_t){(uint16_t)(bytes[i] << 8 | bytes[i + 1])}, 1);
        statement->memory.count++;
    }
    return true;
}

static bool read_incbin(Parser *parser, Statement *statement)
{
    if (!parser_address(parser, &statement->memory.address) ||
        !parser_name(parser, "the file name", true)) {
        return false;
    }
    Text path = {0};
    Text content = {0};
    append_beside(&path, parser->path, text_string(&parser->name));
    const bool loaded =
        incbin_load(text_string(&path), case_ram_bytes(&parser->test), &content, &parser->cause) &&
        store_bytes(parser, &content, statement);
    text_free(&path);
    text_free(&content);
    return loaded;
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

static bool read_percent(Parser *parser, uint32_t *percent)
{
    Span word;
    if (!parser_word(parser, "the kind of contention", &word)) {
        return false;
    }
    Span after_name = word;
    if (isalpha((uint8_t)span_first(word)) &&
        constants_find(&parser->constants, span_take_identifier(&after_name)) == NULL) {
        Suggestion suggestion = {.word = word};
        suggestion_consider(&suggestion, "none");
        suggestion_consider(&suggestion, "display");
        constants_suggest(&parser->constants, &suggestion);
        suggestion_fail(&suggestion, "contention", &parser->cause);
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
         !parser_number(parser, "the number of planes", 1, LIMIT_PICTURE_PLANES, &planes))) {
        return false;
    }
    statement->picture.name = case_store_string(&parser->test, text_string(&parser->name));
    statement->picture.width = (uint16_t)width;
    statement->picture.height = (uint16_t)height;
    statement->picture.planes = (uint8_t)planes;
    statement->picture.interleaved = parser_has_more(parser);
    return (!statement->picture.interleaved ||
            parser_choice(parser, "layout", layouts, &(size_t){0})) &&
           parser_within_ram(parser, "the picture",
                             (uint64_t)picture_row_bytes(statement) * height * planes);
}

static bool read_slots(Parser *parser, Statement *statement)
{
    Span word = {parser->rest.at, parser->rest.at};
    if (!parser_take_keyword(parser, "none") && !parser_word(parser, "the pattern", &word)) {
        return false;
    }
    if (span_length(word) > LIMIT_SLOTS) {
        return parser_fail(parser, "the pattern is past the limit of %d slots", LIMIT_SLOTS);
    }
    text_clear(&parser->name);
    for (const char *at = word.at; at != word.end; at++) {
        const char slot = (char)toupper((uint8_t)*at);
        if (slot != '-' && (slot < 'A' || slot > 'D')) {
            return span_fail(&parser->cause, "the pattern", word,
                             " must be `none`, or made of A, B, C, D and -");
        }
        text_append_bytes(&parser->name, &slot, 1);
    }
    statement->scalar = case_store_string(&parser->test, text_string(&parser->name));
    return true;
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
        return read_slots(parser, statement);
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
        "expect BZERO 0|1",    "expect BBUSY 0|1", "expect CLXDAT W", "expect mem ADDR W...",
        "expect crc ADDR N C", "expect bus C",     "expect slots S",  "expect timing LEAD BUSY",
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
    {"write", "write REG VALUE", STATEMENT_WRITE, register_write_read},
    {"write.w", "write.w REG VALUE", STATEMENT_WRITE, register_write_read_word},
    {"write.l", "write.l REG VALUE", STATEMENT_WRITE, register_write_read_long},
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
};

static bool fail_unknown(Parser *parser, Span keyword)
{
    if (!span_is_printable(keyword)) {
        return span_fail(&parser->cause, "unknown statement", keyword,
                         "; this looks like a binary file, not UTF-8 text");
    }
    Suggestion suggestion = {.word = keyword};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        suggestion_consider(&suggestion, forms[i].keyword);
    }
    suggestion_consider(&suggestion, "case");
    suggestion_consider(&suggestion, "chipset");
    suggestion_fail(&suggestion, "statement", &parser->cause);
    if (suggestion.nearest != NULL) {
        return false;
    }
    if (span_take(&keyword, "move")) {
        return parser_fail(parser, "; `move.w #VALUE,REG` is `write.w REG VALUE` here");
    }
    if (span_take(&keyword, "dc.")) {
        return parser_fail(parser, "; `dc.w W...` is `poke ADDR W...` here");
    }
    return strchr("*#/", span_first(keyword)) != NULL &&
           parser_fail(parser, "; a comment starts with ';'");
}

bool statements_read(Parser *parser, Span keyword)
{
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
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
