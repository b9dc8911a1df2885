/* The shrinker's small steps: plainer operands for one statement. */
#include "stimulus/search.h"

#include <string.h>

enum {
    READABLE_WORDS = 12, /* noise of no more is spelled out */
    LIST_WORDS = 512,    /* a poke of no more may be a list for the copper or a sprite */
};

/* The statement being simplified. */
typedef struct {
    Search *search;
    size_t index;
} Target;

static Statement statement_at(Target target)
{
    return target.search->best.statements[target.index];
}

static bool try_statement(Target target, Statement statement)
{
    search_begin(target.search, target.index);
    search_add(target.search, statement);
    return search_try_with_rest(target.search, target.index + 1);
}

/* Takes as much as it can off a quantity, of which `most` may go: first all of that, then by
 * halves. `without` returns the statement with some amount taken off. */
static void take_off(Target target, uint32_t most, Statement (*without)(Statement, uint32_t amount))
{
    for (uint32_t amount = most; amount > 0 && !search_is_spent(target.search);) {
        if (try_statement(target, without(statement_at(target), amount))) {
            most -= amount;
            amount = amount < most ? amount : most;
        } else {
            amount /= 2;
        }
    }
}

static Statement with_less_scalar(Statement statement, uint32_t amount)
{
    statement.scalar -= amount;
    return statement;
}

static Statement with_less_contention(Statement statement, uint32_t amount)
{
    statement.contention.percent -= amount;
    return statement;
}

static Statement with_earlier_cycle(Statement statement, uint32_t amount)
{
    statement.beam.cycle -= amount;
    return statement;
}

/* ---- Memory ---- */

static Statement without_last_words(Statement statement, uint32_t words)
{
    statement.memory.count -= words;
    return statement;
}

static Statement without_first_words(Statement statement, uint32_t words)
{
    statement.memory.address += 2 * words;
    statement.memory.count -= words;
    if (statement.kind == STATEMENT_POKE) {
        statement.memory.payload += words;
    }
    for (uint32_t i = 0; statement.kind == STATEMENT_NOISE && i < words; i++) {
        noise_word(&statement.memory.value, statement.memory.draws);
    }
    return statement;
}

static void replace_noise(Target target)
{
    Statement noise = statement_at(target);
    Statement plain = noise;
    plain.memory.draws = 0;
    if (noise.memory.count <= READABLE_WORDS) {
        uint16_t words[READABLE_WORDS];
        for (uint32_t i = 0; i < noise.memory.count; i++) {
            words[i] = noise_word(&noise.memory.value, noise.memory.draws);
        }
        plain.kind = STATEMENT_POKE;
        plain.memory.payload = case_store_words(&target.search->best, words, noise.memory.count);
    } else {
        plain.kind = STATEMENT_FILL;
        plain.memory.value = UINT16_MAX;
    }
    try_statement(target, plain);
}

/* Tries a poke with the bits of `mask` cleared in some of its words. */
static void clear_in_poke(Target target, uint32_t first, uint32_t count, uint16_t mask)
{
    Search *search = target.search;
    const Statement poke = statement_at(target);
    const uint32_t end = first + count < poke.memory.count ? first + count : poke.memory.count;
    uint16_t cleared = 0;
    for (uint32_t i = first; i < end; i++) {
        cleared |= search->best.words[poke.memory.payload + i] & mask;
    }
    if (cleared == 0 || search_is_spent(search)) {
        return;
    }
    Case *candidate = search_begin(search, search->best.count);
    uint16_t *words = &candidate->words[candidate->statements[target.index].memory.payload];
    for (uint32_t i = first; i < end; i++) {
        words[i] &= (uint16_t)~mask;
    }
    search_try(search);
}

/* Closes up a poke over some of its words, as an instruction is taken out of a copper list. */
static bool try_cut(Target target, uint32_t first, uint32_t count)
{
    Case *candidate = search_begin(target.search, target.index + 1);
    Statement *poke = &candidate->statements[target.index];
    uint16_t *cut = &candidate->words[poke->memory.payload + first];
    poke->memory.count -= count;
    candidate->word_count -= count;
    memmove(cut, cut + count, sizeof *cut * (poke->memory.count - first));
    return search_try_with_rest(target.search, target.index + 1);
}

static void cut_pairs(Target target)
{
    for (uint32_t run = 16; run >= 2; run /= 2) {
        for (uint32_t first = 0; first + run < statement_at(target).memory.count;) {
            first += try_cut(target, first, run) ? 0 : MAX(2, run / 2);
        }
    }
}

static void simplify_store(Target target)
{
    if (statement_at(target).memory.count == 0) {
        return;
    }
    take_off(target, statement_at(target).memory.count - 1, without_last_words);
    take_off(target, statement_at(target).memory.count - 1, without_first_words);
    if (statement_at(target).kind == STATEMENT_NOISE) {
        replace_noise(target);
    }
    if (statement_at(target).kind != STATEMENT_POKE) {
        return;
    }
    if (statement_at(target).memory.count <= LIST_WORDS) {
        cut_pairs(target);
    }
    const uint32_t count = statement_at(target).memory.count;
    for (uint32_t run = count / 2; run > 0; run /= 2) {
        for (uint32_t first = 0; first < count; first += run) {
            clear_in_poke(target, first, run, UINT16_MAX);
        }
    }
    for (uint32_t word = 0; count <= READABLE_WORDS && word < count; word++) {
        for (unsigned position = 0; position < WORD_BITS; position += 4) {
            clear_in_poke(target, word, 1, (uint16_t)(0xf << position));
        }
    }
}

/* ---- Registers ---- */

static bool try_value(Target target, uint32_t value)
{
    Statement statement = statement_at(target);
    statement.write.value = value;
    return try_statement(target, statement);
}

/* Clears what it can of `bits`: all at once, then by bytes, by digits, and one at a time. */
static void clear_bits(Target target, uint32_t bits)
{
    static const unsigned widths[] = {32, 8, 4, 1};
    uint32_t refused = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(widths); i++) {
        for (unsigned position = 0; position < 32; position += widths[i]) {
            const uint32_t value = statement_at(target).write.value;
            const uint32_t cleared = value & bits & (UINT32_MAX >> (32 - widths[i]) << position);
            if (cleared != 0 && cleared != refused && !try_value(target, value ^ cleared)) {
                refused = cleared;
            }
        }
    }
}

/* Gives the field the earliest of the plain values that it can take, or else fewer bits. */
static void prefer(Target target, uint16_t field, const uint16_t *plain, size_t count)
{
    const uint32_t value = statement_at(target).write.value;
    for (size_t i = 0; i < count; i++) {
        if ((value & field) == plain[i] ||
            try_value(target, (value & ~(uint32_t)field) | plain[i])) {
            return;
        }
    }
    clear_bits(target, field);
}

static Statement with_fewer_rows(Statement statement, uint32_t rows)
{
    statement.write.value = (uint16_t)(statement.write.value - rows * BLITREF_OCS_MAX_WORDS);
    return statement;
}

static Statement with_fewer_words(Statement statement, uint32_t words)
{
    const uint32_t size = statement.write.value;
    statement.write.value = blitref_bltsize(size / BLITREF_OCS_MAX_WORDS, size - words);
    return statement;
}

static Statement with_less_value(Statement statement, uint32_t amount)
{
    statement.write.value -= amount;
    return statement;
}

/* In a size, 0 stands for the most. */
static void lower_ecs_size(Target target, uint32_t most)
{
    const uint32_t value = statement_at(target).write.value;
    const uint32_t size = (value - 1) % most + 1;
    if (size == value || try_value(target, size)) {
        take_off(target, size - 1, with_less_value);
    }
}

static void simplify_word_write(Target target)
{
    /* Constants and copies need fewer sources than other minterms do. */
    static const uint16_t minterms[] = {0x00, 0xff, 0xf0, 0xaa, 0xcc, 0x0f, 0x55, 0x33};
    static const uint16_t masks[] = {0, UINT16_MAX};
    const uint32_t value = statement_at(target).write.value;
    switch (statement_at(target).write.reg) {
    case BLITREF_BLTSIZE:
        take_off(target, blitref_size_rows(BLITREF_BLTSIZE, value) - 1, with_fewer_rows);
        take_off(target, blitref_size_words(BLITREF_BLTSIZE, value) - 1, with_fewer_words);
        break;
    case BLITREF_BLTSIZV:
        lower_ecs_size(target, BLITREF_ECS_MAX_ROWS);
        break;
    case BLITREF_BLTSIZH:
        lower_ecs_size(target, BLITREF_ECS_MAX_WORDS);
        break;
    case BLITREF_BLTCON0:
    case BLITREF_BLTCON0L:
        prefer(target, BLITREF_MINTERM, minterms, G_N_ELEMENTS(minterms));
        clear_bits(target, ~(uint32_t)BLITREF_MINTERM);
        break;
    case BLITREF_BLTAFWM:
    case BLITREF_BLTALWM:
    case BLITREF_BLTADAT:
    case BLITREF_BLTBDAT:
    case BLITREF_BLTCDAT:
        prefer(target, UINT16_MAX, masks, G_N_ELEMENTS(masks));
        break;
    default:
        clear_bits(target, UINT32_MAX);
    }
}

/* ---- Raw cycles ---- */

static Statement without_first_cycles(Statement statement, uint32_t cycles)
{
    statement.cycles.pattern += cycles;
    return statement;
}

static void simplify_cycles(Target target)
{
    Search *search = target.search;
    const Statement statement = statement_at(target);
    if (!statement_has_raw(&statement, RAW_BEAM)) {
        const size_t length = strlen(&search->best.strings[statement.cycles.pattern]);
        take_off(target, (uint32_t)length - 1, without_first_cycles);
    }
    Case *candidate = search_begin(search, target.index + 1);
    char *pattern = &candidate->strings[candidate->statements[target.index].cycles.pattern];
    memset(pattern, '-', strlen(pattern) - statement_has_raw(&statement, RAW_WRITE));
    search_try_with_rest(search, target.index + 1);

    for (unsigned position = 0; position < WORD_BITS && statement_has_raw(&statement, RAW_WRITE);
         position += 4) {
        candidate = search_begin(search, target.index + 1);
        candidate->words[candidate->statements[target.index].cycles.data] &=
            (uint16_t) ~(0xf << position);
        search_try_with_rest(search, target.index + 1);
    }
}

void simplify_statement(Search *search, size_t index)
{
    const Target target = {search, index};
    const Statement statement = statement_at(target);
    if (statement_stores(&statement)) {
        simplify_store(target);
    } else if (statement.kind == STATEMENT_WRITE && statement.write.is_long) {
        clear_bits(target, UINT32_MAX);
    } else if (statement.kind == STATEMENT_WRITE) {
        simplify_word_write(target);
    } else if (statement.kind == STATEMENT_IDLE || statement.kind == STATEMENT_FRAME) {
        take_off(target, statement.scalar, with_less_scalar);
    } else if (statement.kind == STATEMENT_BEAM) {
        take_off(target, statement.beam.cycle, with_earlier_cycle);
    } else if (statement.kind == STATEMENT_CYCLES) {
        simplify_cycles(target);
    } else if (statement.kind == STATEMENT_CONTENTION &&
               statement.contention.kind == CONTENTION_RANDOM) {
        take_off(target, statement.contention.percent, with_less_contention);
    }
}
