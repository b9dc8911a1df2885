#include "scenario/constants.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "util/memory.h"

static int compare(const void *left, const void *right)
{
    const Span a = ((const Constant *)left)->name;
    const Span b = ((const Constant *)right)->name;
    if (span_length(a) != span_length(b)) {
        return span_length(a) < span_length(b) ? -1 : 1;
    }
    return strncasecmp(a.at, b.at, span_length(a));
}

const Constant *constants_find(const Constants *constants, Span name)
{
    const Constant *const *node = tfind(&(Constant){.name = name}, &constants->tree, compare);
    return node != NULL ? *node : NULL;
}

void constants_add(Constants *constants, Span name, Value value, uint32_t line)
{
    const size_t length = span_length(name);
    Constant *constant = memory_allocate(1, sizeof *constant + length + 1);
    const char *own_name = memcpy(constant + 1, name.at, length);
    *constant = (Constant){{own_name, own_name + length}, value, line};
    if (tsearch(constant, &constants->tree, compare) == NULL) {
        free(constant);
    }
}

static void consider(const void *node, VISIT visit, void *suggestion)
{
    if (visit == postorder || visit == leaf) {
        suggestion_consider(suggestion, (*(const Constant *const *)node)->name.at);
    }
}

void constants_suggest(const Constants *constants, Suggestion *suggestion)
{
    twalk_r(constants->tree, consider, suggestion);
}

void constants_free(Constants *constants)
{
    tdestroy(constants->tree, free);
    constants->tree = NULL;
}
