#include "scenario/compare.h"

#include <stdio.h>
#include <string.h>

#include "scenario/reader.h"
#include "scenario/writer.h"

static bool same_memory(const Case *a, const Statement *x, const Case *b, const Statement *y)
{
    if (x->memory.address != y->memory.address || x->memory.count != y->memory.count) {
        return false;
    }
    if (x->show) {
        return true;
    }
    if (x->kind == STATEMENT_POKE || x->kind == STATEMENT_MEM) {
        return memcmp(a->words + x->memory.payload, b->words + y->memory.payload,
                      x->memory.count * sizeof(uint16_t)) == 0;
    }
    return x->memory.value == y->memory.value &&
           (x->kind != STATEMENT_NOISE || x->memory.draws == y->memory.draws);
}

static bool same_cycles(const Case *a, const Statement *x, const Case *b, const Statement *y)
{
    const uint8_t flags = x->cycles.flags;
    const size_t words = (flags & RAW_WRITE) != 0 ? 4 : (flags & RAW_STORE) != 0;
    return strcmp(a->strings + x->cycles.pattern, b->strings + y->cycles.pattern) == 0 &&
           flags == y->cycles.flags && x->cycles.target == y->cycles.target &&
           statement_beam_position(x, 0) == statement_beam_position(y, 0) &&
           (words == 0 ||
            memcmp(a->words + x->cycles.data, b->words + y->cycles.data, 2 * words) == 0);
}

static bool same_operands(const Case *a, const Statement *x, const Case *b, const Statement *y)
{
    switch (x->kind) {
    case STATEMENT_POKE:
    case STATEMENT_FILL:
    case STATEMENT_NOISE:
    case STATEMENT_MEM:
    case STATEMENT_CRC:
        return same_memory(a, x, b, y);
    case STATEMENT_WRITE:
        return x->write.reg == y->write.reg && x->write.is_long == y->write.is_long &&
               x->write.value == y->write.value;
    case STATEMENT_WAIT:
    case STATEMENT_RESET:
        return true;
    case STATEMENT_BEAM:
        return x->beam.line == y->beam.line && x->beam.cycle == y->beam.cycle;
    case STATEMENT_CYCLES:
        return same_cycles(a, x, b, y);
    case STATEMENT_SCREENSHOT:
        return strcmp(a->strings + x->picture.name, b->strings + y->picture.name) == 0;
    case STATEMENT_CONTENTION:
        return x->contention.kind == y->contention.kind &&
               (x->contention.kind != CONTENTION_RANDOM ||
                (x->contention.percent == y->contention.percent &&
                 x->contention.seed == y->contention.seed));
    case STATEMENT_PICTURE:
        return strcmp(a->strings + x->picture.name, b->strings + y->picture.name) == 0 &&
               x->picture.address == y->picture.address && x->picture.width == y->picture.width &&
               x->picture.height == y->picture.height && x->picture.planes == y->picture.planes &&
               x->picture.interleaved == y->picture.interleaved;
    case STATEMENT_SLOTS:
    case STATEMENT_TRACE:
    case STATEMENT_IRQ:
        return x->show || strcmp(a->strings + x->scalar, b->strings + y->scalar) == 0;
    case STATEMENT_TIMING:
        return x->show || (x->timing.lead == y->timing.lead && x->timing.busy == y->timing.busy);
    default:
        return x->show || x->scalar == y->scalar;
    }
}

bool compare_cases(const Case *a, const Case *b)
{
    bool same = strcmp(a->name, b->name) == 0 && a->chipset == b->chipset && a->count == b->count;
    for (size_t i = 0; same && i < a->count; i++) {
        const Statement *x = &a->statements[i];
        const Statement *y = &b->statements[i];
        same = x->kind == y->kind && x->show == y->show && same_operands(a, x, b, y);
    }
    return same;
}

bool compare_with_read_back(const Case *test)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) error = g_string_new(NULL);
    CaseList list = {0};
    writer_append_case(text, test);
    const bool same = reader_read_text(&list, "written", text->str, text->len, error) &&
                      list.count == 1 && compare_cases(test, &list.cases[0]);
    if (!same) {
        fprintf(stderr, "This does not read back the same. %s\n%s", error->str, text->str);
    }
    case_list_free(&list);
    return same;
}
