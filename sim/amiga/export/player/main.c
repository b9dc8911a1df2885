/* Goes through the cases, and reports each in TAP on the serial port. */
#include "player.h"

#ifdef __m68k__
_Static_assert(sizeof(Workspace) + MIN_STACK_BYTES <= SLOT_BYTES, "the stack needs its room");
#endif

/* The compiler calls these two for structures. */
void *memcpy(void *target, const void *source, size_t bytes);
void *memset(void *target, int value, size_t bytes);

void *memcpy(void *target, const void *source, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++) {
        ((uint8_t *)target)[i] = ((const uint8_t *)source)[i];
    }
    return target;
}

void *memset(void *target, int value, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++) {
        ((uint8_t *)target)[i] = (uint8_t)value;
    }
    return target;
}

static bool player_is_in_chip_ram(void)
{
    return (uintptr_t)&directory < MAX_CHIP_BYTES;
}

/* Returns 0 if there is no place for it. */
static uint32_t workspace_address(const Machine *machine, const Record *record)
{
    const uint32_t beyond = record->slots * SLOT_BYTES;
    if (record->workspace_slot != 0) {
        return record->workspace_slot * SLOT_BYTES;
    }
    return beyond < machine->chip_bytes ? beyond : machine->spare;
}

/* Returns NULL if the machine can play the case. */
static const char *why_skip(const Machine *machine, const Record *record)
{
    if (!(record->flags & 1 << machine->chipset)) {
        return "it is for another chipset";
    }
    if ((record->flags & CASE_NEEDS_ECS_DENISE) && !machine->has_ecs_denise) {
        return "it needs an ECS Denise";
    }
    if ((record->flags & CASE_NEEDS_PAL) && !machine->is_pal) {
        return "it needs PAL";
    }
    if (record->slots * SLOT_BYTES > machine->chip_bytes) {
        return "it needs more chip RAM";
    }
    if ((record->flags & CASE_WRAPS) && machine->chip_bytes > MIN_CHIP_BYTES) {
        return "it needs chip RAM that ends at 512 KiB";
    }
    if (workspace_address(machine, record) == 0 ||
        ((record->flags & CASE_USES_DISK_HOME) && player_is_in_chip_ram())) {
        return "it leaves no room for the player";
    }
    return NULL;
}

/* Returns only if the workspace is there already. */
static void move_workspace(Workspace *workspace, uint32_t address, void (*next)(Workspace *))
{
    Workspace *target = at_address(address);
    if (target != workspace) {
        custom_write(BLITREF_DMACON, DISPLAY_DMA);
        target->progress = workspace->progress;
        target->strip_is_on = false;
        target->text.length = 0;
        continue_in(target, next);
    }
}

/* Whatever a probe shows is an answer. */
static void take_answer(Progress *progress, Verdict *verdict)
{
    verdict->result = RESULT_PASSED;
    verdict->meaning = verdict->meaning != NULL ? verdict->meaning : "none of the known answers";
    progress->answers[progress->played].value = verdict->shown;
    progress->answers[progress->played].meaning = verdict->meaning;
}

static void report(Workspace *workspace, const char *name, Verdict *verdict, const char *skip)
{
    Progress *progress = &workspace->progress;
    Text *text = &workspace->text;
    const bool differs = verdict->result >= RESULT_UNSETTLED;
    if (verdict->result == RESULT_FAILED) {
        progress->failed[progress->played / 8] |= (uint8_t)(1 << progress->played % 8);
    }
    progress->counts[verdict->result]++;
    progress->played++;

    text_add(text, differs ? "not ok " : "ok ");
    text_add_count(text, progress->played, " - ");
    text_add(text, name);
    if (verdict->result == RESULT_SKIPPED) {
        text_add(text, " # SKIP ");
        text_add(text, skip != NULL ? skip : "it only shows");
    } else if (verdict->result == RESULT_UNSETTLED) {
        text_add(text, " # TODO it rests on an unsettled rule");
    } else if (directory.is_survey) {
        text_add(text, ": ");
        text_add(text, verdict->meaning);
    }
    serial_send_line(text);
    if (differs) {
        text_add(text, "#   ");
        serial_send(text);
        serial_send_line(&verdict->difference);
    }
}

static void finish(Workspace *workspace)
{
    const Progress *progress = &workspace->progress;
    Text *text = &workspace->text;
    move_workspace(workspace, SLOT_BYTES, finish);
    screen_show_results(workspace);

    text_add(text, "# ");
    text_add_count(text, progress->counts[RESULT_SKIPPED], " skipped, ");
    text_add_count(text, progress->counts[RESULT_UNSETTLED], " unsettled\n");
    if (progress->counts[RESULT_PASSED] + progress->counts[RESULT_FAILED] == 0) {
        text_add(text, "Bail out! Nothing was checked on this machine.\n");
    }
    text_add_totals(text, progress);
    serial_send_line(text);
    halt(!all_is_well(progress));
}

static void play_cases(Workspace *workspace)
{
    Progress *progress = &workspace->progress;
    while (progress->played < directory.cases) {
        const Record record = record_read(progress->next);
        const char *skip = why_skip(&progress->machine, &record);
        Verdict verdict;
        verdict.result = RESULT_SKIPPED;
        verdict.shown = 0;
        verdict.meaning = NULL;
        if (skip == NULL) {
            move_workspace(workspace, workspace_address(&progress->machine, &record), play_cases);
            screen_show_progress(workspace, record.name);
            play_case(workspace, &record, &verdict);
            if (directory.is_survey) {
                take_answer(progress, &verdict);
            }
        }
        report(workspace, record.name, &verdict, skip);
        progress->next = record.end;
    }
    finish(workspace);
}

void player_start(Workspace *workspace, uint32_t spare)
{
    custom_write(INTENA, ALL_OFF);
    custom_write(BLITREF_INTREQ, ALL_OFF);
    custom_write(BLITREF_DMACON, ALL_OFF);
    serial_open();
    memset(workspace, 0, sizeof *workspace);
    workspace->progress.machine = machine_probe(spare);
    workspace->progress.next = first_record();
    blitter_reset();

    /* The system that booted a disk may have left a line unfinished. */
    Text *text = &workspace->text;
    text_add(text, (uintptr_t)&directory >> 19 == ROM_ADDRESS >> 19 ? "1.." : "\n1..");
    text_add_count(text, directory.cases, "\n# ");
    text_add_title(text, &workspace->progress.machine);
    serial_send_line(text);
    continue_in(workspace, play_cases);
}
