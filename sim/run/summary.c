#include "run/summary.h"

#include <inttypes.h>

static void append_number(Text *text, uint64_t number)
{
    uint64_t unit = 1;
    while (number / unit >= 1000) {
        unit *= 1000;
    }
    text_printf(text, "%" PRIu64, number / unit);
    while ((unit /= 1000) > 0) {
        text_printf(text, ",%03" PRIu64, number / unit % 1000);
    }
}

void summary_append_count(Text *text, uint64_t count, const char *noun)
{
    append_number(text, count);
    text_printf(text, " %s%s", noun, count == 1 ? "" : "s");
}

static void append_part(Text *text, const char *before, uint64_t count, const char *noun)
{
    text_append(text, before);
    summary_append_count(text, count, noun);
}

void summary_append(Text *text, const Tally *tally, Level level)
{
    text_printf(text, "Checked at level %s", level_name(level));
    append_part(text, ": ", tally->blits, "blit");
    append_part(text, ", ", tally->words, "word");
    append_part(text, ", ", tally->frames, "frame");
    append_part(text, ", ", tally->cycles, "cycle");
    append_part(text, ", ", tally->expects, "expect line");
    if (tally->blits > 0) {
        append_part(text, "\n  BZERO was 1 after ", tally->zero_blits, "blit");
        append_part(text, " and 0 after ", tally->blits - tally->zero_blits, "blit");
    }
    if (tally->frames > 0) {
        append_part(text, "\n  CLXDAT had collisions in ", tally->colliding_frames, "frame");
        append_part(text, " and none in ", tally->frames - tally->colliding_frames, "frame");
    }
    if (tally->skipped_expects > 0) {
        append_part(text, "\n  skipped ", tally->skipped_expects, "expect line");
        text_append(text, ", as the order or timing that they need was not compared");
    }
    if (tally->unchecked_cases > 0) {
        append_part(text, "\n  in ", tally->unchecked_cases, "case");
        text_append(text, " a write during a blit left only expect lines and hangs to check");
    }
    if (tally->excused_cases > 0) {
        append_part(text, "\n  excused ", tally->excused_cases, "case");
        text_append(text, " in which the core differs on an unsettled rule (see --unsettled)");
    }
    text_append(text, "\n");
}
