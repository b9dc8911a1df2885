/* The statements that name a register: `write`, `move`, `clr` and `cycles`. */
#include <string.h>

#include <blitref/ram.h>

#include "scenario/parser.h"
#include "scenario/registers.h"

typedef enum {
    WIDTH_OPEN, /* nothing has said yet */
    WIDTH_WORD,
    WIDTH_LONG,
} Width;

enum {
    HIGHEST_HIGH_WORD = (BLITREF_ECS_RAM_BYTES - 1) >> 16, /* of an address in chip RAM */
};

/* Only a word of stated width may go to the other chips' registers, so that a mistyped address is
 * caught. */
static bool find_register_at(Parser *parser, Span word, Width width, uint16_t *reg)
{
    Value value;
    if (!parser_evaluate_register(parser, word, &value)) {
        return false;
    }
    const int64_t offset = value.number - (value.number >= REGISTER_BASE ? REGISTER_BASE : 0);
    if (offset < 0 || offset >= REGISTER_SPACE || offset % 2 != 0) {
        return parser_fail_at(parser, "unknown register", word,
                              ": registers lie at the even addresses from $dff000 to $dff1fe");
    }
    *reg = (uint16_t)offset;
    return width == WIDTH_WORD || register_name(*reg) != NULL ||
           parser_fail_at(
               parser, "unknown register", word,
               ": it is none that is modelled; `write.w` puts it on the bus all the same");
}

/* A name settles an open width. So does an address, unless it is that of a pointer. */
static bool find_register(Parser *parser, Span word, uint16_t *reg, Width *width)
{
    uint16_t by_name = 0;
    bool whole_pointer = false;
    if (!find_register_at(parser, word, *width, reg)) {
        return false;
    }
    const bool named = register_pointer_name(*reg) != NULL &&
                       register_find(word.at, span_length(word), &by_name, &whole_pointer) &&
                       by_name == *reg;
    if (*width == WIDTH_OPEN && (named || register_pointer_name(*reg) == NULL)) {
        *width = whole_pointer ? WIDTH_LONG : WIDTH_WORD;
    }
    if (blitref_is_read_only(*reg)) {
        return parser_fail(parser, "%s is read-only; `expect` and `show` read it",
                           register_name(*reg));
    }
    return *width != WIDTH_LONG || register_name((uint16_t)(*reg + 2)) != NULL ||
           parser_fail(parser, "no register follows %s to take the low word of a write.l",
                       register_name(*reg));
}

/* The statement just before this one, if it is a write of `reg`. */
static Statement *previous_write(Parser *parser, uint16_t reg)
{
    const Case *test = &parser->test;
    Statement *last = test->count > 0 ? &test->statements[test->count - 1] : NULL;
    return last != NULL && last->kind == STATEMENT_WRITE && last->write.reg == reg ? last : NULL;
}

/* $dff050 is both BLTAPT and BLTAPTH. A long value is a pointer, and a short one that can be the
 * high word of an address is that. Any other is a pointer, unless its neighbour is the low word. */
static Width guess_width(Parser *parser, uint16_t reg, Value value, bool *in_doubt)
{
    if (value.written_long || !parser_fits(value, 16)) {
        return WIDTH_LONG;
    }
    const bool high_word = value.number >= 0 && value.number <= HIGHEST_HIGH_WORD;
    *in_doubt = !high_word && previous_write(parser, (uint16_t)(reg + 2)) == NULL;
    return *in_doubt ? WIDTH_LONG : WIDTH_WORD;
}

/* A write of the low word shows that the doubtful value before it was the high word. */
static void revise_guess(Parser *parser, uint16_t reg)
{
    Statement *high = previous_write(parser, (uint16_t)(reg - 2));
    if (parser->guessed_long && high != NULL) {
        high->write.is_long = false;
        high->write.value &= UINT16_MAX;
    }
}

static bool make_write(Parser *parser, Span target, Span source, Width width, Statement *statement)
{
    uint16_t reg = 0;
    Value value;
    if (!find_register(parser, target, &reg, &width) || !parser_evaluate(parser, source, &value)) {
        return false;
    }
    revise_guess(parser, reg);
    parser->guessed_long = false;
    if (width == WIDTH_OPEN) {
        width = guess_width(parser, reg, value, &parser->guessed_long);
    }
    const bool is_long = width == WIDTH_LONG;
    statement->write.reg = reg;
    statement->write.is_long = is_long;
    statement->write.value = is_long ? (uint32_t)value.number : (uint16_t)value.number;
    return parser_fits(value, is_long ? 32 : 16) ||
           parser_fail_at(parser, "the value", source, " does not fit in %s",
                          is_long ? "32 bits" : "16 bits; write.l writes two registers at once");
}

static bool read_plain(Parser *parser, Width width, Statement *statement)
{
    Span target;
    Span source;
    return parser_word(parser, "the register", &target) &&
           parser_word(parser, "the value", &source) &&
           make_write(parser, target, source, width, statement);
}

/* Leaves REG of `REG(An)` or `(REG,An)`. An is taken to hold $dff000. */
static bool cut_base_register(Span *target)
{
    if (span_length(*target) <= strlen("(a0)")) {
        return false;
    }
    const char *base = target->end - strlen("a0)");
    if (g_ascii_tolower(base[0]) != 'a' || base[1] < '0' || base[1] > '6' || base[2] != ')') {
        return false;
    }
    const char *before = base - 1;
    while (before > target->at && *before == ' ') {
        before--;
    }
    const bool inside = *before == ',' && *target->at == '(';
    if (inside || *before == '(') {
        *target = (Span){target->at + inside, before};
    }
    return inside || *before == '(';
}

/* The destination of a `move` or a `clr`. */
static bool read_destination(Parser *parser, Span source, Width width, Statement *statement)
{
    Span target;
    if (!parser_word(parser, "the register", &target)) {
        return false;
    }
    if (!cut_base_register(&target)) {
        target.end -=
            span_length(target) > 2 && span_is((Span){target.end - 2, target.end}, ".l") ? 2 : 0;
        Value address;
        if (!parser_evaluate_register(parser, target, &address)) {
            return false;
        }
        if (address.number < REGISTER_BASE &&
            !register_find(target.at, span_length(target), &(uint16_t){0}, &(bool){false})) {
            return parser_fail_at(parser, "", target,
                                  " is in memory, not a register; `poke ADDR W...` stores there");
        }
    }
    return make_write(parser, target, source, width, statement);
}

static bool read_move(Parser *parser, Width width, Statement *statement)
{
    Span source;
    return parser_word(parser, "the value", &source) &&
           (span_first(source) == '#' ||
            parser_fail_at(parser, "the source", source,
                           " must be a constant with '#'; `blitsim exec` runs whole routines")) &&
           read_destination(parser, source, width, statement);
}

static bool read_clear(Parser *parser, Width width, Statement *statement)
{
    static const char zero[] = "0";
    return read_destination(parser, (Span){zero, &zero[1]}, width, statement);
}

bool read_write(Parser *parser, Statement *statement)
{
    return read_plain(parser, WIDTH_OPEN, statement);
}

bool read_write_word(Parser *parser, Statement *statement)
{
    return read_plain(parser, WIDTH_WORD, statement);
}

bool read_write_long(Parser *parser, Statement *statement)
{
    return read_plain(parser, WIDTH_LONG, statement);
}

bool read_move_word(Parser *parser, Statement *statement)
{
    return read_move(parser, WIDTH_WORD, statement);
}

bool read_move_long(Parser *parser, Statement *statement)
{
    return read_move(parser, WIDTH_LONG, statement);
}

bool read_clear_word(Parser *parser, Statement *statement)
{
    return read_clear(parser, WIDTH_WORD, statement);
}

bool read_clear_long(Parser *parser, Statement *statement)
{
    return read_clear(parser, WIDTH_LONG, statement);
}

static bool read_cycle_data(Parser *parser, size_t max_words, Statement *statement)
{
    uint16_t words[4] = {0};
    for (size_t i = 0; i == 0 || (i < max_words && parser_has_more(parser)); i++) {
        uint32_t word;
        if (!parser_bits(parser, "the word", 16, &word)) {
            return false;
        }
        words[i] = (uint16_t)word;
    }
    statement->cycles.data = case_store_words(&parser->test, words, G_N_ELEMENTS(words));
    return true;
}

static bool read_cycle_access(Parser *parser, Statement *statement)
{
    static const char *const accesses[] = {"read", "poke", "write", NULL};
    static const char *const readable[] = {"DMACONR", "CLXDAT", NULL};
    size_t choice = 2;
    if (!parser_take_keyword(parser, "write.w") &&
        !parser_choice(parser, "access", accesses, &choice)) {
        return false;
    }
    statement->cycles.flags |= choice == 0 ? RAW_READ : choice == 1 ? RAW_STORE : RAW_WRITE;
    if (choice == 0) {
        const bool known = parser_choice(parser, "register", readable, &choice);
        statement->cycles.target = choice == 0 ? BLITREF_DMACONR : BLITREF_CLXDAT;
        return known;
    }
    if (choice == 1) {
        return parser_address(parser, &statement->cycles.target) &&
               read_cycle_data(parser, 1, statement);
    }
    Span target;
    uint16_t reg = 0;
    const bool known = parser_word(parser, "the register", &target) &&
                       find_register_at(parser, target, WIDTH_WORD, &reg);
    statement->cycles.target = reg;
    if (known && blitref_is_blitter_register(reg, true) &&
        !g_str_has_suffix(&parser->test.strings[statement->cycles.pattern], ".")) {
        return parser_fail(parser, "a write takes its cycle from the blitter whose register it is, "
                                   "so the pattern must end with '.'");
    }
    return known && read_cycle_data(parser, 4, statement);
}

bool read_cycles(Parser *parser, Statement *statement)
{
    if (!parser_pattern(parser, "-.", &statement->cycles.pattern)) {
        return false;
    }
    if (parser_take_keyword(parser, "beam")) {
        uint32_t line;
        uint32_t cycle;
        if (!parser_number(parser, "the line", 0, BLITREF_LINES_PER_FRAME - 1, &line) ||
            !parser_number(parser, "the cycle", 0, BLITREF_CYCLES_PER_LINE - 1, &cycle)) {
            return false;
        }
        statement->cycles.flags = RAW_BEAM;
        statement->cycles.beam_line = (uint16_t)line;
        statement->cycles.beam_cycle = (uint8_t)cycle;
    }
    return !parser_has_more(parser) || read_cycle_access(parser, statement);
}
