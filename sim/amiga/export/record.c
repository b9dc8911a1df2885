/* Makes a case's record. The first run gives the operations. The others find out whether the
 * answers survive the player's delays, and on which other machines they hold. */
#include "amiga/export/exporter.h"

#include "scenario/writer.h"
#include "util/strings.h"

enum {
    MAX_NUMBER_BYTES = 5,
    SLOT_PAGES = SLOT_BYTES / PAGE_BYTES,
    SAFE_SLOTS = 4, /* a margin round the workspace, against a blitter that overshoots */
};

/* In TAP, a `#` would begin a directive. */
static void put_string(GByteArray *code, const char *string)
{
    g_autoptr(GString) text = g_string_new(NULL);
    append_printable(text, string);
    g_string_replace(text, "#", "\\x23", 0);
    const char *end = NULL;
    g_utf8_validate(text->str, (gssize)MIN(text->len, MAX_STRING_BYTES), &end);
    g_byte_array_append(code, (const uint8_t *)text->str, (guint)(end - text->str));
    put_byte(code, 0);
}

static Target target_of(BlitrefChipset chipset)
{
    return (Target){chipset, chipset_ram_bytes(chipset), false};
}

static bool repeats(Exporter *exporter, const Run *first, Target target)
{
    const Run again = exporter_play(exporter, target);
    return again.exported.omission == OMIT_NONE && again.answers == first->answers &&
           !exporter->dry_run->outgrew;
}

/* Of the last run's machine. */
static bool survives_delays(Exporter *exporter, const Run *first)
{
    Target target = exporter->dry_run->target;
    target.late = true;
    return !exporter->dry_run->edge_used || repeats(exporter, first, target);
}

/* The CASE_... flags that say on which other machines the answers hold. */
static uint8_t try_other_machines(Exporter *exporter, const Run *first, BlitrefChipset chipset)
{
    uint8_t flags = 0;
    exporter->dry_run->is_fixed = true;
    for (BlitrefChipset later = chipset + 1; later <= BLITREF_AGA; later++) {
        if (repeats(exporter, first, target_of(later)) && survives_delays(exporter, first)) {
            flags |= (uint8_t)(1 << later);
        }
    }
    const Target more_ram = {BLITREF_OCS, BLITREF_ECS_RAM_BYTES, false};
    const bool may_wrap = chipset == BLITREF_OCS && !(flags & 1 << BLITREF_ECS);
    return may_wrap && !repeats(exporter, first, more_ram) ? flags | CASE_WRAPS : flags;
}

/* The slot among the first `slots` that is furthest from any that is used, or 0. The vectors are in
 * slot 0, and a disk's contents may be at their home. */
static uint32_t choose_workspace(const bool *used, uint32_t slots)
{
    uint32_t best = 0, best_margin = 0;
    for (uint32_t slot = 1; slot < slots; slot++) {
        uint32_t margin = 0;
        while (margin < SAFE_SLOTS && margin <= slot && !used[slot - margin] &&
               !used[slot + margin]) {
            margin++;
        }
        if (margin > best_margin && slot * SLOT_BYTES - DISK_HOME >= DISK_HOME_BYTES) {
            best = slot;
            best_margin = margin;
        }
    }
    return best;
}

/* All of a record that follows from the footprint. RAM is zeroed only where it matters. */
static void put_head(GByteArray *body, const Exporter *exporter, uint8_t flags)
{
    const DryRun *dry_run = exporter->dry_run;
    bool used[PAGES / SLOT_PAGES + SAFE_SLOTS] = {false};
    uint32_t slots = BLITREF_OCS_RAM_BYTES / SLOT_BYTES;
    for (uint32_t first = 0, end = 0; dry_run_next_run(dry_run, PAGE_USED, &first, &end);) {
        for (uint32_t slot = first / SLOT_PAGES; slot <= (end - 1) / SLOT_PAGES; slot++) {
            used[slot] = true;
            slots = MAX(slots, slot + 1);
            flags |= slot * SLOT_BYTES - DISK_HOME < DISK_HOME_BYTES ? CASE_USES_DISK_HOME : 0;
        }
    }
    put_byte(body, flags | (dry_run->wrote_diwhigh ? CASE_NEEDS_ECS_DENISE : 0));
    put_number(body, slots);
    put_number(body, choose_workspace(used, slots));
    put_string(body, exporter->request->test->name);
    put_number(body, exporter->request->test->line);
    for (uint32_t first = 0, end = 0; dry_run_next_run(dry_run, PAGE_ZEROED, &first, &end);) {
        put_byte(body, OP_FILL);
        put_block(body, first * PAGE_BYTES, (end - first) * PAGE_WORDS);
        put_number(body, 0);
    }
}

Exported exporter_translate(Exporter *exporter, const ExportRequest *request)
{
    const BlitrefChipset chipset = request->test->chipset;
    exporter->request = request;
    dry_run_forget_footprint(exporter->dry_run);
    g_autoptr(GString) scenario = g_string_new(NULL);
    writer_append_case(scenario, &(Case){.name = request->test->name, .chipset = chipset});
    exporter->scenario = request->add_checks ? scenario : NULL;
    const Run first = exporter_play(exporter, target_of(chipset));
    exporter->scenario = NULL;
    if (first.exported.omission != OMIT_NONE) {
        return first.exported;
    }
    g_autoptr(GByteArray) operations = exporter->code;
    exporter->code = g_byte_array_new();
    if (!survives_delays(exporter, &first)) {
        return (Exported){.omission = OMIT_FRAME_EDGE};
    }

    g_autoptr(GByteArray) body = g_byte_array_new();
    put_head(body, exporter, (uint8_t)(1 << chipset | (first.shows_frames ? CASE_NEEDS_PAL : 0)));
    body->data[0] |= try_other_machines(exporter, &first, chipset);

    g_byte_array_append(body, operations->data, operations->len);
    for (size_t i = 0; i < request->answer_count; i++) {
        put_byte(body, OP_ANSWER);
        put_number(body, request->answers[i].value);
        put_string(body, request->answers[i].meaning);
    }
    put_byte(body, OP_END);
    if (body->len + MAX_NUMBER_BYTES > exporter->max_record_bytes) {
        return (Exported){.omission = OMIT_TOO_LARGE};
    }
    Exported exported = first.exported;
    exported.scenario = request->add_checks ? g_strdup(scenario->str) : NULL;
    exported.record = g_byte_array_new();
    put_number(exported.record, body->len);
    g_byte_array_append(exported.record, body->data, body->len);
    return exported;
}
