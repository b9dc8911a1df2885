/* The shrinker's changes that span statements. */
#include "stimulus/search.h"

static bool writes_word(const Statement *statement, uint16_t reg)
{
    return statement->kind == STATEMENT_WRITE && !statement->write.is_long &&
           statement->write.reg == reg;
}

/* ---- Raw cycles ---- */

/* The ways to rewrite them, from the plainest to the most faithful. */
typedef enum {
    RAW_AS_WAITS,     /* writes, pokes and reads, with a `wait` after each size */
    RAW_AS_IDLES,     /* the same, with an `idle` for the free cycles */
    RAW_WITHOUT_BEAM, /* the same cycles, but the display's writes only take theirs */
    RAW_FORMS,
} RawForm;

static bool concerns_blitter(const Statement *statement)
{
    const uint16_t reg = (uint16_t)statement->cycles.target;
    return statement_has_raw(statement, RAW_STORE) ||
           (statement_has_raw(statement, RAW_ACCESS) &&
            (blitref_is_blitter_register(reg, true) || reg == BLITREF_DMACON ||
             reg == BLITREF_DMACONR));
}

static void add_plain_access(Case *test, const Case *source, const Statement *statement)
{
    if (statement_has_raw(statement, RAW_READ)) {
        case_add(test, (Statement){.kind = STATEMENT_BZERO, .show = true});
    } else if (statement_has_raw(statement, RAW_STORE)) {
        case_poke(test, statement->cycles.target, &source->words[statement->cycles.data], 1);
    } else {
        case_write(test, (uint16_t)statement->cycles.target, source->words[statement->cycles.data]);
    }
    test->statements[test->count - 1].line = statement->line;
}

static bool try_raw_form(Search *search, RawForm form)
{
    Case *best = &search->best, *test = search_begin(search, 0);
    g_autoptr(GString) pending = g_string_new(NULL); /* the cycles since the last access kept */
    for (size_t i = 0; i < best->count; i++) {
        Statement statement = best->statements[i];
        if (statement.kind != STATEMENT_CYCLES) {
            search_add(search, statement);
            continue;
        }
        g_string_append(pending, &best->strings[statement.cycles.pattern]);
        const bool kept = concerns_blitter(&statement);
        if (form == RAW_WITHOUT_BEAM &&
            (kept || pending->len > MAX_SLOTS / 2 || i + 1 == best->count)) {
            statement.cycles.flags &= kept ? RAW_ACCESS : 0;
            statement.cycles.beam_line = statement.cycles.beam_cycle = 0;
            search_add(search, statement);
            test->string_length = test->statements[test->count - 1].cycles.pattern;
            case_store_string(test, pending->str);
            g_string_truncate(pending, 0);
        } else if (kept) {
            uint32_t free = 0;
            for (size_t cycle = 0; cycle < pending->len; cycle++) {
                free += pending->str[cycle] == '-';
            }
            if (form == RAW_AS_IDLES && free > 1) {
                case_add_scalar(test, STATEMENT_IDLE, free - 1);
            }
            add_plain_access(test, best, &statement);
            if (form == RAW_AS_WAITS && statement_writes_size(best, &statement)) {
                case_add_scalar(test, STATEMENT_WAIT, 0);
            }
            g_string_truncate(pending, 0);
        }
    }
    return search_try(search);
}

bool rewrite_raw_cycles(Search *search)
{
    bool raw = false;
    for (size_t i = 0; i < search->best.count; i++) {
        raw |= search->best.statements[i].kind == STATEMENT_CYCLES;
    }
    for (RawForm form = RAW_AS_WAITS; raw && form < RAW_FORMS; form++) {
        if (try_raw_form(search, form)) {
            return true;
        }
    }
    return false;
}

/* ---- Memory ---- */

static bool try_full_ram(Search *search, Statement store)
{
    store.memory.count = case_ram_bytes(&search->best) / 2;
    case_add(search_begin(search, 0), store);
    for (size_t i = 0; i < search->best.count; i++) {
        if (!statement_stores(&search->best.statements[i])) {
            search_keep(search, i, i + 1);
        }
    }
    return search_try(search);
}

bool rewrite_as_full_ram(Search *search, size_t index)
{
    for (size_t i = 0; i <= index; i++) {
        if (statement_stores(&search->best.statements[i]) != (i == index)) {
            return false;
        }
    }
    const Statement ones = {.kind = STATEMENT_FILL, .memory.value = UINT16_MAX};
    const Statement noise = {.kind = STATEMENT_NOISE, .memory = {.value = 0x2545f491, .draws = 1}};
    return try_full_ram(search, ones) || try_full_ram(search, noise);
}

static bool try_data_register(Search *search, size_t index, BlitrefChannel source, uint16_t data)
{
    Case *candidate = search_begin(search, index);
    case_write(candidate, blitref_data_register(source), data);
    search_keep(search, index + 1, search->best.count);
    for (size_t i = 0; i < candidate->count; i++) {
        if (writes_word(&candidate->statements[i], BLITREF_BLTCON0)) {
            candidate->statements[i].write.value &= ~(uint32_t)blitref_use_bit(source);
        }
    }
    return search_try(search);
}

static bool is_pointer_write(const Statement *statement)
{
    return statement->kind == STATEMENT_WRITE && statement->write.is_long &&
           register_is_pointer(statement->write.reg);
}

/* Whether a store lies at the address, or within a few rows of a small blit from it. */
static bool stores_near(const Statement *statement, uint32_t address)
{
    enum {
        NEAR_BYTES = 256
    };
    return statement_stores(statement) && statement->memory.address < address + NEAR_BYTES &&
           address < statement->memory.address + 2 * statement->memory.count + NEAR_BYTES;
}

static uint32_t address_of(const Case *test, const Statement *pointer)
{
    return pointer->write.value & (case_ram_bytes(test) - 2);
}

bool rewrite_as_data_register(Search *search, size_t index)
{
    const Case *best = &search->best;
    const Statement pointer = best->statements[index];
    for (BlitrefChannel source = BLITREF_A; source < BLITREF_D; source++) {
        if (!is_pointer_write(&pointer) || pointer.write.reg != blitref_pointer_register(source)) {
            continue;
        }
        for (size_t i = 0; i < best->count; i++) {
            const Statement *store = &best->statements[i];
            if (store->kind == STATEMENT_POKE && stores_near(store, address_of(best, &pointer)) &&
                try_data_register(search, index, source, best->words[store->memory.payload])) {
                return true;
            }
        }
        return try_data_register(search, index, source, UINT16_MAX);
    }
    return false;
}

bool rewrite_at_address_zero(Search *search, size_t index)
{
    const Case *best = &search->best;
    if (!is_pointer_write(&best->statements[index])) {
        return false;
    }
    const uint32_t address = address_of(best, &best->statements[index]);
    Case *candidate = search_begin(search, index);
    search_keep(search, index + 1, best->count);
    for (size_t i = 0; i < candidate->count; i++) {
        Statement *store = &candidate->statements[i];
        if (stores_near(store, address)) {
            store->memory.address = (store->memory.address - address) & (case_ram_bytes(best) - 2);
        }
    }
    return search_try(search);
}

bool rewrite_without_copper(Search *search, size_t index)
{
    const Case *best = &search->best;
    const Statement *pointer = &best->statements[index];
    if (!is_pointer_write(pointer) || pointer->write.reg != BLITREF_COP1LCH) {
        return false;
    }
    Case *candidate = search_begin(search, index);
    for (const Statement *list = best->statements; list < pointer; list++) {
        if (list->kind != STATEMENT_POKE || list->memory.address != address_of(best, pointer)) {
            continue;
        }
        for (uint32_t word = 0; word < list->memory.count; word += 2) {
            const uint16_t *move = &best->words[list->memory.payload + word];
            if (register_name(move[0]) != NULL && !blitref_is_read_only(move[0])) {
                case_write(candidate, move[0], word + 1 < list->memory.count ? move[1] : 0);
            }
        }
    }
    return search_try_with_rest(search, index + 1);
}

/* ---- Writes ---- */

/* The cycles of a statement that may do no more than take them, or else 0. */
static uint32_t cycles_passed(const Statement *statement)
{
    if (statement->kind == STATEMENT_IDLE) {
        return statement->scalar;
    }
    if (statement->kind != STATEMENT_WRITE || writes_word(statement, BLITREF_BLTSIZE) ||
        writes_word(statement, BLITREF_BLTSIZH)) {
        return 0;
    }
    return statement->write.is_long ? 2 * WRITE_CYCLES : WRITE_CYCLES;
}

static bool try_idle(Search *search, size_t first, size_t end, uint32_t cycles)
{
    case_add_scalar(search_begin(search, first), STATEMENT_IDLE, cycles);
    return search_try_with_rest(search, end);
}

bool rewrite_as_idle(Search *search, size_t index)
{
    const Case *best = &search->best;
    uint32_t cycles = 0;
    size_t end = index;
    while (end < best->count && cycles_passed(&best->statements[end]) > 0) {
        cycles += cycles_passed(&best->statements[end++]);
    }
    for (; end >= index + 2; cycles -= cycles_passed(&best->statements[--end])) {
        if (try_idle(search, index, end, cycles) ||
            try_idle(search, index, end, cycles + NOTICE_CYCLES)) {
            return true;
        }
    }
    return false;
}

static bool try_joined(Search *search, size_t high, size_t low, size_t place)
{
    const Statement *statements = search->best.statements;
    Case *candidate = search_begin(search, 0);
    for (size_t i = 0; i < search->best.count; i++) {
        if (i == place) {
            case_write_long(candidate, statements[high].write.reg,
                            statements[high].write.value << WORD_BITS |
                                statements[low].write.value);
        } else if (i != high && i != low) {
            search_keep(search, i, i + 1);
        }
    }
    return search_try(search);
}

bool rewrite_as_long_write(Search *search, size_t index)
{
    const Statement high = search->best.statements[index];
    if (high.kind != STATEMENT_WRITE || high.write.is_long) {
        return false;
    }
    for (size_t low = 0; low < search->best.count; low++) {
        if (writes_word(&search->best.statements[low], high.write.reg + 2) &&
            (try_joined(search, index, low, index) || try_joined(search, index, low, low))) {
            return true;
        }
    }
    return false;
}

bool rewrite_as_word_writes(Search *search, size_t index)
{
    const Statement *statement = &search->best.statements[index];
    WordWrite writes[2];
    if (statement_word_writes(statement, writes) != 2 || is_pointer_write(statement)) {
        return false;
    }
    Case *candidate = search_begin(search, index);
    case_write(candidate, writes[0].reg, writes[0].value);
    case_write(candidate, writes[1].reg, writes[1].value);
    return search_try_with_rest(search, index + 1);
}
