#include "waves/dump.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include <gtkwave/fstapi.h>

#include "base/memory.h"

/* A user's escaped identifier may hold anything, and a save file has no way to quote it. */
static bool is_plain(const char *name)
{
    for (; *name != '\0'; name++) {
        if (!isalnum((unsigned char)*name) && strchr("_.[]", *name) == NULL) {
            return false;
        }
    }
    return true;
}

/* Verilator names a vector "NAME [MSB:LSB]". GTKWave drops the space, and calls [3:3] just [3]. */
static char *take_range(char *name, uint32_t width)
{
    char *space = strrchr(name, ' ');
    if (space == NULL || space[1] != '[') {
        return memory_copy_string("");
    }
    *space = '\0';
    char *range = memory_copy_string(space + 1);
    char *colon = strchr(range, ':');
    if (width == 1 && colon != NULL) {
        colon[0] = ']';
        colon[1] = '\0';
    }
    return range;
}

static void add_signal(Dump *dump, const struct fstHierVar *variable)
{
    Text whole = {0};
    text_printf(&whole, "%s.%s", fstReaderGetCurrentFlatScope(dump->reader), variable->name);
    if (strncmp(text_string(&whole), DUMP_ROOT, strlen(DUMP_ROOT)) == 0) {
        char *path = memory_copy_string(text_string(&whole) + strlen(DUMP_ROOT));
        char *range = take_range(path, variable->length);
        if (is_plain(path)) {
            dump->signals = memory_reserve(dump->signals, &dump->capacity, dump->count + 1,
                                           sizeof *dump->signals);
            dump->signals[dump->count++] =
                (DumpSignal){path, range, variable->length, variable->handle};
        } else {
            free(path);
            free(range);
        }
    }
    text_free(&whole);
}

bool dump_open(Dump *dump, const char *path, Text *error)
{
    *dump = (Dump){.reader = fstReaderOpen(path)};
    if (dump->reader == NULL) {
        text_append(error, "cannot read ");
        text_append_printable(error, path);
        text_append(error, " as an FST");
        return false;
    }
    for (const struct fstHier *item; (item = fstReaderIterateHier(dump->reader)) != NULL;) {
        if (item->htyp == FST_HT_SCOPE) {
            fstReaderPushScope(dump->reader, item->u.scope.name, NULL);
        } else if (item->htyp == FST_HT_UPSCOPE) {
            fstReaderPopScope(dump->reader);
        } else if (item->htyp == FST_HT_VAR && item->u.var.typ != FST_VT_VCD_PARAMETER) {
            add_signal(dump, &item->u.var);
        }
    }
    return true;
}

void dump_close(Dump *dump)
{
    for (size_t i = 0; i < dump->count; i++) {
        free(dump->signals[i].path);
        free(dump->signals[i].range);
    }
    free(dump->signals);
    fstReaderClose(dump->reader);
    *dump = (Dump){0};
}

const DumpSignal *dump_find(const Dump *dump, const char *path)
{
    for (size_t i = 0; i < dump->count; i++) {
        if (strcmp(dump->signals[i].path, path) == 0) {
            return &dump->signals[i];
        }
    }
    return NULL;
}

/* Every signal gets its first value at time 0, so the first later time is its first change. */
static void keep_first_time(void *context, uint64_t time, fstHandle handle,
                            const unsigned char *value)
{
    (void)handle;
    (void)value;
    uint64_t *first = context;
    if (*first == 0) {
        *first = time;
    }
}

uint64_t dump_first_change(const Dump *dump, const DumpSignal *signal)
{
    uint64_t first = 0;
    fstReaderClrFacProcessMaskAll(dump->reader);
    fstReaderSetFacProcessMask(dump->reader, signal->handle);
    fstReaderIterBlocks(dump->reader, keep_first_time, &first, NULL);
    return first;
}
