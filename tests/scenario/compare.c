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
        return true;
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
        return x->show || strcmp(a->strings + x->scalar, b->strings + y->scalar) == 0;
    case STATEMENT_TIMING:
        return x->show || (x->timing.lead == y->timing.lead && x->timing.busy == y->timing.busy);
    default:
        return x->show || x->scalar == y->scalar;
    }
}

bool compare_cases(const Case *a, const Case *b)
{
    bool same = strcmp(a->name, b->name) == 0 && a->ecs == b->ecs && a->count == b->count;
    for (size_t i = 0; same && i < a->count; i++) {
        const Statement *x = &a->statements[i];
        const Statement *y = &b->statements[i];
        same = x->kind == y->kind && x->show == y->show && same_operands(a, x, b, y);
    }
    return same;
}

bool compare_with_read_back(const Case *test)
{
    Text text = {0};
    Text error = {0};
    CaseList list = {0};
    writer_append_case(&text, test);
    const bool same = reader_read_text(&list, "written", text_string(&text), text.len, &error) &&
                      list.count == 1 && compare_cases(test, &list.cases[0]);
    if (!same) {
        fprintf(stderr, "This does not read back the same. %s\n%s", text_string(&error),
                text_string(&text));
    }
    case_list_free(&list);
    text_free(&error);
    text_free(&text);
    return same;
}
