#include "run/names.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/text.h"

/* Some file systems ignore letter case. Equal names keep their order. */
static int compare_slots(const void *left_slot, const void *right_slot)
{
    char **const left = *(char **const *)left_slot;
    char **const right = *(char **const *)right_slot;
    const int order = strcasecmp(*left, *right);
    return order != 0 ? order : (left > right) - (left < right);
}

/* No safe name holds a plus sign, so a numbered one cannot meet another. */
static void number_repeats(char **names, size_t count)
{
    char ***slots = memory_allocate(count, sizeof *slots);
    for (size_t i = 0; i < count; i++) {
        slots[i] = &names[i];
    }
    qsort(slots, count, sizeof *slots, compare_slots);
    for (size_t i = 1, first = 0; i < count; i++) {
        if (strcasecmp(*slots[i], *slots[first]) != 0) {
            first = i;
            continue;
        }
        Text numbered = {0};
        text_printf(&numbered, "%s+%zu", *slots[i], i - first + 1);
        free(*slots[i]);
        *slots[i] = numbered.bytes;
    }
    free(slots);
}

static char *safe_name(const char *name, const char *extension)
{
    Text safe = {0};
    text_append_file_name(&safe, name);
    const size_t length = strlen(extension);
    if (safe.length > length && strcasecmp(&safe.bytes[safe.length - length], extension) == 0) {
        safe.bytes[safe.length - length] = '\0';
    }
    return safe.bytes;
}

typedef struct {
    char **names;
    size_t count, capacity;
} Pictures;

static void collect_picture(Pictures *pictures, Case *test, Statement *statement)
{
    pictures->names =
        memory_reserve(pictures->names, &pictures->capacity, pictures->count + 1, sizeof(char *));
    pictures->names[pictures->count++] = safe_name(&test->strings[statement->picture.name], ".png");
}

static void rename_picture(Pictures *pictures, Case *test, Statement *statement)
{
    Text file = {0};
    text_printf(&file, "%s.png", pictures->names[pictures->count++]);
    statement->picture.name = case_store_string(test, text_string(&file));
    text_free(&file);
}

static void visit_pictures(Case *cases, size_t count, Pictures *pictures,
                           void (*visit)(Pictures *, Case *, Statement *))
{
    pictures->count = 0;
    for (Case *test = cases; test < cases + count; test++) {
        for (size_t i = 0; i < test->count; i++) {
            if (test->statements[i].kind == STATEMENT_PICTURE) {
                visit(pictures, test, &test->statements[i]);
            }
        }
    }
}

char **names_assign(Case *cases, size_t count)
{
    Pictures pictures = {0};
    visit_pictures(cases, count, &pictures, collect_picture);
    number_repeats(pictures.names, pictures.count);
    visit_pictures(cases, count, &pictures, rename_picture);
    names_free(pictures.names, pictures.count);

    char **stems = memory_allocate(count, sizeof *stems);
    for (size_t i = 0; i < count; i++) {
        stems[i] = safe_name(cases[i].name, "");
    }
    number_repeats(stems, count);
    return stems;
}

void names_free(char **stems, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        free(stems[i]);
    }
    free(stems);
}
