#include "analysis/filters.h"

#include <string.h>

#include <blitref/blitter.h>

#include "util/memory.h"
#include "util/files.h"
#include "analysis/minterm.h"
#include "scenario/registers.h"
#include "analysis/source.h"

/* A filter is lines of "VALUE TEXT", the value in hex with as many digits as GTKWave shows.
 * "?COLOUR?" before the text fills the trace. */

/* Bits 8-1 of the offset. Without an access they are shown as 0, which is no register of ours. */
static void list_registers(Text *filter)
{
    text_append(filter, "00 -\n");
    for (uint32_t address = 1; address < REGISTER_SPACE / 2; address++) {
        const char *name = register_name((uint16_t)(2 * address));
        if (name != NULL) {
            text_printf(filter, "%02X %s\n", address, name);
        }
    }
}

/* Whether there is an access, above its channel. */
static void list_channels(Text *filter)
{
    static const char *const colours[BLITREF_CHANNELS] = {"DarkGreen", "DarkCyan", "DarkSlateBlue",
                                                          "SaddleBrown"};
    text_append(filter, "0 -\n");
    for (int channel = BLITREF_A; channel < BLITREF_CHANNELS; channel++) {
        text_printf(filter, "%d ?%s?%c\n", BLITREF_CYCLE_ACCESS | channel, colours[channel],
                    'A' + channel);
    }
}

/* Spelt like the stages of the RTL's sequencer, which the views show beside them. */
static void list_stages(Text *filter)
{
    static const char *const names[BLITREF_STAGES] = {
        [BLITREF_STAGE_IDLE] = "idle",       [BLITREF_STAGE_START_1] = "START_1",
        [BLITREF_STAGE_START_2] = "START_2", [BLITREF_STAGE_START_3] = "START_3",
        [BLITREF_STAGE_AREA_A] = "A",        [BLITREF_STAGE_AREA_B] = "B",
        [BLITREF_STAGE_AREA_C] = "C",        [BLITREF_STAGE_AREA_D] = "D",
        [BLITREF_STAGE_LINE_OPEN] = "A",     [BLITREF_STAGE_LINE_B] = "B",
        [BLITREF_STAGE_LINE_C] = "C",        [BLITREF_STAGE_LINE_GAP] = "GAP",
        [BLITREF_STAGE_LINE_D] = "D",        [BLITREF_STAGE_LINE_CLOSE] = "CLOSE",
        [BLITREF_STAGE_DRAIN] = "DRAIN",     [BLITREF_STAGE_LAST_D] = "LAST_D",
    };
    for (unsigned stage = 0; stage < BLITREF_STAGES; stage++) {
        text_printf(filter, "%X %s\n", stage, names[stage]);
    }
}

static void list_minterms(Text *filter)
{
    for (unsigned minterm = 0; minterm <= UINT8_MAX; minterm++) {
        text_printf(filter, "%02X $%02X = ", minterm, minterm);
        minterm_append_formula(filter, (uint8_t)minterm);
        text_append(filter, "\n");
    }
}

static const struct {
    const char *name;
    void (*list)(Text *filter); /* NULL for one that is kept as waves/NAME.txt */
} FILTERS[] = {
    {"register", list_registers}, {"channel", list_channels}, {"stage", list_stages},
    {"minterm", list_minterms},   {"sequencer", NULL},
};

bool filters_include(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(FILTERS); i++) {
        if (strcmp(FILTERS[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

bool filters_save(const char *folder, Text *error)
{
    Text filter = {0};
    Text path = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(FILTERS); i++) {
        text_clear(&filter);
        if (FILTERS[i].list != NULL) {
            FILTERS[i].list(&filter);
        } else {
            ok = source_read(FILTERS[i].name, "txt", &filter, error);
        }
        text_clear(&path);
        text_printf(&path, "%s/%s.txt", folder, FILTERS[i].name);
        ok = ok && files_replace(text_string(&path), &filter, error);
    }
    text_free(&filter);
    text_free(&path);
    return ok;
}
