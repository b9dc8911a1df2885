#include "run/names.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "util/memory.h"
#include "util/text.h"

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
        *slots[i] = numbered.str;
    }
    free(slots);
}

static char *safe_name(const char *name, const char *extension)
{
    Text safe = {0};
    text_append_file_name(&safe, name);
    const size_t length = strlen(extension);
    if (safe.len > length && strcasecmp(&safe.str[safe.len - length], extension) == 0) {
        safe.str[safe.len - length] = '\0';
    }
    return safe.str;
}

typedef struct {
    Case *test;
    Statement *statement;
} Picture;

static Picture *find_pictures(Case *cases, size_t case_count, size_t *count)
{
    Picture *pictures = NULL;
    size_t capacity = 0;
    for (Case *test = cases; test < cases + case_count; test++) {
        for (size_t i = 0; i < test->count; i++) {
            if (test->statements[i].kind == STATEMENT_PICTURE) {
                pictures = memory_reserve(pictures, &capacity, *count + 1, sizeof *pictures);
                pictures[(*count)++] = (Picture){test, &test->statements[i]};
            }
        }
    }
    return pictures;
}

static void rename_pictures(const Picture *pictures, size_t count)
{
    char **names = memory_allocate(count, sizeof *names);
    for (size_t i = 0; i < count; i++) {
        const char *name = &pictures[i].test->strings[pictures[i].statement->picture.name];
        names[i] = safe_name(name, ".png");
    }
    number_repeats(names, count);
    Text file = {0};
    for (size_t i = 0; i < count; i++) {
        text_clear(&file);
        text_printf(&file, "%s.png", names[i]);
        pictures[i].statement->picture.name = case_store_string(pictures[i].test, file.str);
    }
    text_free(&file);
    names_free(names, count);
}

char **names_assign(Case *cases, size_t count)
{
    size_t picture_count = 0;
    Picture *pictures = find_pictures(cases, count, &picture_count);
    rename_pictures(pictures, picture_count);
    free(pictures);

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
