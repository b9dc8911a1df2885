#include "tb/blits.h"

#include "tb/drain.h"
#include "tb/restore.h"

enum {
    TIMEOUT_PER_BURST = 1024, /* in slots */
    TIMEOUT_PER_WORD = 32,    /* the chip needs 6 at most */
    INTREQ_DELAY = 3,
};

static const Policy *policy_of(const Blits *blits)
{
    return &blits->harness->setup.policy;
}

static bool is_compared(const Blits *blits)
{
    return policy_of(blits)->compared_units & UNIT_BLITTER;
}

static bool is_strict(const Blits *blits)
{
    return policy_of(blits)->strict_units & UNIT_BLITTER;
}

void blits_begin(Blits *blits, Harness *harness)
{
    *blits = (Blits){.harness = harness};
    blits->zero_differs = !is_strict(blits);
    blits->stale_registers = is_strict(blits) || !is_compared(blits) ? 0 : ALL_REGISTERS;
}

/* Waivers */

static void waive(Blits *blits, uint32_t aspects, const char *reason)
{
    if ((blits->harness->board.waived & aspects) != aspects) {
        harness_flush(blits->harness);
        scoreboard_waive(&blits->harness->board, aspects, reason);
        blits->ever_waived = true;
    }
}

static void take_doubts(Blits *blits, uint32_t doubts)
{
    const uint32_t waived = doubts & policy_waived_doubts(policy_of(blits));
    const uint32_t aspects =
        (waived & BLITREF_DOUBTS_ACCESSES ? ASPECT_ACCESSES : 0) |
        (waived & BLITREF_DOUBTS_BZERO ? ASPECT_BZERO : 0) |
        (waived & ~(uint32_t)(BLITREF_DOUBTS_ACCESSES | BLITREF_DOUBTS_BZERO) ? ALL_ASPECTS : 0);
    waive(blits, aspects, "the blit relies on an unsettled rule");
    harness_notify(blits->harness,
                   &(Event){.kind = EVENT_UNSETTLED, .line = blits->write_line, .set = doubts});
}

/* Something meets a blit at a step that depends on the DUT's timing, which is not held. */
static void waive_for_timing(Blits *blits, const char *reason)
{
    if (!policy_keeps_step(policy_of(blits))) {
        waive(blits, ALL_ASPECTS, reason);
    }
}

/* Whether the last D of the blit before may still be owed, though the followers have stored it. */
static bool is_between_blits(const Blits *blits)
{
    return blits->in_burst && blits->latest.chained && !blits->latest.started;
}

/* Comparing */

static void compare_zero(Blits *blits, bool golden)
{
    Harness *harness = blits->harness;
    harness_flush(harness);
    if (is_compared(blits) && !blits->zero_differs && !harness_halted(harness)) {
        const bool dut = lane_shows(harness->dut, PIN_ZERO);
        const bool ref =
            policy_of(blits)->equivalence ? lane_shows(harness->ref, PIN_ZERO) : golden;
        scoreboard_final_zero(&harness->board, dut, ref);
        blits->zero_differs = dut != ref;
        if (harness_halted(harness) && harness->zero_differs) {
            harness->outcome->failure.origin.tick = harness->zero_tick;
        }
    }
}

static void compare_memory(Blits *blits)
{
    Harness *harness = blits->harness;
    uint32_t address = 0;
    if (!is_compared(blits) || blits->memory_differs || harness_halted(harness)) {
        return;
    }
    if (policy_of(blits)->hidden_stores) {
        rams_mark_all(&harness->rams);
    }
    if (rams_find_difference(&harness->rams, harness->dut->ram, harness->ref->ram, &address)) {
        scoreboard_memory(&harness->board, address, *blitref_ram_word(harness->dut->ram, address),
                          *blitref_ram_word(harness->ref->ram, address));
        blits->memory_differs = true;
        if (harness_halted(harness)) {
            harness->outcome->failure.origin.tick = harness_find_store(harness, address);
        }
    }
    harness->store_round++;
}

static void drain(Blits *blits)
{
    harness_flush(blits->harness);
    if (is_compared(blits) && !blits->drained) {
        drain_followers(blits->harness, blits->timeout);
        blits->drained = true;
    }
}

/* Bursts */

static void open_blit(Blits *blits, uint16_t reg)
{
    const BlitrefBlitterRegs *regs = &blits->harness->golden.blitter.regs;
    const bool cuts_short = blits->in_burst && !blits->latest.fallen;
    blits->timeout = (cuts_short ? blits->timeout : TIMEOUT_PER_BURST) +
                     (int64_t)TIMEOUT_PER_WORD * regs->rows * MAX(regs->words, 2);
    blit_open(&blits->latest, blits->harness, reg, blits->in_burst);
    blits->in_burst = true;
    blits->drained = false;
    blits->last_waived = 0;
}

static void close_blit(Blits *blits, const BlitrefBlitter *blitter)
{
    Harness *harness = blits->harness;
    const bool checked = blits_are_checked(blits);
    if (!blits->latest.started) {
        return;
    }
    if (checked && !harness_halted(harness)) {
        blits->tally.blits++;
        blits->tally.partial_blits += !scoreboard_enforces_all(&harness->board);
        blits->tally.words += blitter->results.count;
        blits->tally.zero_blits += blitref_blitter_zero(blitter);
        blits->passed |= harness->outcome->now.features;
    }
    blits->tally.unchecked_blits += !checked && (policy_of(blits)->units & UNIT_BLITTER);
    blit_close(&blits->latest, harness, blitter,
               checked && harness->board.waived == 0 && !harness_halted(harness));
}

void blits_reconcile(Blits *blits)
{
    Harness *harness = blits->harness;
    if (blits->memory_differs) {
        rams_reconcile(&harness->rams, harness->dut->ram, harness->ref->ram);
        blits->memory_differs = false;
    }
}

static void end_burst(Blits *blits)
{
    Harness *harness = blits->harness;
    Outcome *outcome = harness->outcome;
    const bool waived = harness->board.waived & ASPECT_MEMORY;
    compare_memory(blits);
    close_blit(blits, &harness->golden.blitter);

    /* At this level, what the earlier blits stored has not been compared until now. */
    if (waived && policy_of(blits)->level == LEVEL_RESULTS) {
        blits->tally =
            (Tally){.unchecked_blits = blits->tally.unchecked_blits + blits->tally.blits};
        blits->passed = 0;
    }
    tally_add(&outcome->tally, &blits->tally);
    outcome->checked |= blits->passed;
    blits->tally = (Tally){0};
    blits->passed = 0;
    blits->stale_registers = waived && is_compared(blits) ? ALL_REGISTERS : blits->stale_registers;
    blits->in_burst = false;
    blits->last_waived = harness->board.waived;
    scoreboard_resume(&harness->board);
}

/* With both sides idle. */
static void compare_at_rest(Blits *blits, bool memory)
{
    Harness *harness = blits->harness;
    harness_flush(harness);
    if (!harness_halted(harness)) {
        scoreboard_check_leftovers(&harness->board);
    }
    if (memory) {
        compare_memory(blits);
    }
    compare_zero(blits, blitref_blitter_zero(&harness->golden.blitter));
}

static void come_to_rest(Blits *blits)
{
    drain(blits);
    compare_at_rest(blits, true);
    end_burst(blits);
}

void blits_end(Blits *blits)
{
    Harness *harness = blits->harness;
    harness_flush(harness);
    if (!blits->in_burst) {
        compare_at_rest(blits, true);
        return;
    }
    if (blits_under_way(blits) || is_between_blits(blits)) {
        waive_for_timing(blits, "the blit is cut off");
    }
    if (policy_is_exact(policy_of(blits)) && !harness_halted(harness)) {
        scoreboard_check_leftovers(&harness->board);
    }
    end_burst(blits);
}

/* Writes */

/* A DUT with its own timing meets the write at another step. After BBUSY has fallen, a program
 * would have waited for the DUT's. Before that, it must at least not be made to lose its token. */
static void allow_for_timing(Blits *blits, uint16_t reg, uint16_t value)
{
    const BlitrefBlitter *blitter = &blits->harness->golden.blitter;
    const bool harmless = (blits->latest.fallen || !blits->latest.started) &&
                          !register_bears_on_last_d(&blitter->regs, reg, value);
    if (!harmless) {
        waive_for_timing(blits, "a write meets the blit at another step");
    }
    if (!blits->latest.started || (harmless && !starts_blit(reg, true) && is_compared(blits) &&
                                   drain_to_last_d(blits->harness, blits->timeout))) {
        return;
    }
    if (blits->latest.fallen || reg == BLITREF_BLTCON0 || reg == BLITREF_BLTCON1) {
        drain(blits);
    }
    if (blits->latest.fallen) {
        compare_zero(blits, blitref_blitter_zero(blitter));
    }
}

static void before_write(Blits *blits, const Cycle *cycle)
{
    Harness *harness = blits->harness;
    const BlitrefBlitterRegs *regs = &harness->golden.blitter.regs;
    const uint16_t reg = cycle->reg;
    const uint16_t value = cycle_word(cycle);
    blits->write_line = harness->line;
    if (blits->in_burst && (blits->latest.started || blits->latest.chained) &&
        !policy_keeps_step(policy_of(blits))) {
        allow_for_timing(blits, reg, value);
    } else if (!blits->in_burst && starts_blit(reg, true)) {
        compare_at_rest(blits, false);
        blits_reconcile(blits);
    }
    if (blits->in_burst && reg == BLITREF_BLTSIZV) { /* some take it for this blit's height */
        blits->timeout += (int64_t)TIMEOUT_PER_WORD * (value + 1) * regs->words;
    }
    if (blits->stale_registers == 0) {
        return;
    }
    if (blits->in_burst && (blits->stale_registers & register_set_of(BLITREF_BLTBDAT)) &&
        (reg == BLITREF_BLTBDAT ||
         (reg == BLITREF_BLTCON0 && (regs->bltcon0 & ~value & BLITREF_USEB)) ||
         (reg == BLITREF_BLTCON1 && ((value ^ regs->bltcon1) & BLITREF_LINE)))) {
        waive(blits, ALL_ASPECTS, "B is left from a blit that was not compared");
    }
    blits->stale_registers =
        restore_before_write(harness, blits->stale_registers, cycle, blits->in_burst);
}

void blits_before_poke(Blits *blits, uint32_t address, uint32_t count)
{
    Harness *harness = blits->harness;
    if (blits->in_burst) {
        harness_flush(harness);
    }
    if (is_between_blits(blits) ||
        (blits_under_way(blits) && !policy_keeps_step(policy_of(blits)) &&
         blit_may_reach(&blits->latest, &harness->golden.ram, address, count))) {
        waive_for_timing(blits, "memory changes under the blit");
    }
}

/* Reads */

void blits_read_status(Blits *blits, bool for_bzero)
{
    Harness *harness = blits->harness;
    const BlitrefBlitter *blitter = &harness->golden.blitter;
    const Policy *policy = policy_of(blits);
    harness_flush(harness);
    if (!blits->in_burst) {
        compare_zero(blits, blitter->bzero_read);
    }
    const bool compared = !blits->zero_in_doubt && !(harness->board.waived & ASPECT_BZERO) &&
                          (!blits->in_burst || policy->level == LEVEL_CYCLES);
    if (for_bzero && !harness_halted(harness)) {
        harness_notify(harness, &(Event){.kind = EVENT_BZERO,
                                         .line = harness->line,
                                         .checked = compared && (policy->units & UNIT_BLITTER),
                                         .busy = blits->in_burst && !blits->latest.fallen,
                                         .value = blitter->bzero_read});
    }
}

bool blits_intreq(Blits *blits, uint16_t written)
{
    if (blits->intreq_due != 0 && blits->harness->outcome->now.cycle >= blits->intreq_due) {
        blits->intreq = true;
        blits->intreq_due = 0;
    }
    blits->intreq = register_set_clear(blits->intreq ? INTREQ_BLIT : 0, written) & INTREQ_BLIT;
    return blits->intreq;
}

/* Cycles */

static void take_news(Blits *blits)
{
    BlitrefBlitter *blitter = &blits->harness->golden.blitter;
    const uint32_t effects = blitter->effects;
    const uint32_t doubts = blitter->doubts;
    blitter->effects = blitter->doubts = 0;
    if (effects != 0) {
        blit_add_feature(&blits->latest, blits->harness, FEATURE_LIVE);
        harness_notify(blits->harness,
                       &(Event){.kind = EVENT_EFFECTS, .line = blits->write_line, .set = effects});
    }
    if (doubts != 0) {
        take_doubts(blits, doubts);
    }
}

/* All that the scoreboard must know before it sees this cycle. */
static ALWAYS_INLINE void follow(Blits *blits, const Cycle *cycle, Pins pins)
{
    const BlitrefBlitter *blitter = &blits->harness->golden.blitter;
    blit_note_cycle(&blits->latest, blits->harness, cycle, pins);
    if (pins.flags & PIN_IRQ) {
        blits_intreq(blits, 0);
        blits->intreq_due = blits->harness->outcome->now.cycle + INTREQ_DELAY;
    }
    if ((blitter->doubts | blitter->effects) != 0) {
        take_news(blits);
    }
}

static ALWAYS_INLINE void run_cycle(Blits *blits, const Cycle *cycle)
{
    Harness *harness = blits->harness;
    if (blits->in_burst && !blits->latest.started && cycle_is_slot(cycle)) {
        blit_start(&blits->latest, harness);
    }
    Pins pins = golden_cycle(&harness->golden, cycle);
    if (blits->in_burst) {
        follow(blits, cycle, pins);
        /* Start-up sets BZERO, whatever it was. */
        blits->zero_differs &= (pins.insight & INSIGHT_STAGE) < BLITREF_STAGE_AREA_A;
    }
    blits->zero_in_doubt =
        blits->zero_differs || ((pins.insight & INSIGHT_ZERO_IN_DOUBT) && !is_strict(blits));
    pins.insight =
        (pins.insight & INSIGHT_STAGE) | (blits->zero_in_doubt ? INSIGHT_ZERO_IN_DOUBT : 0);
    harness_give(harness, cycle, pins);
}

static ALWAYS_INLINE void run_plain_cycle(Blits *blits, const Cycle *cycle)
{
    run_cycle(blits, cycle);
    if (blits->in_burst && blitref_blitter_idle(&blits->harness->golden.blitter)) {
        come_to_rest(blits);
    }
}

void blits_plain_cycle(Blits *blits, const Cycle *cycle)
{
    run_plain_cycle(blits, cycle);
}

uint32_t blits_run_free(Blits *blits, uint32_t cycles, bool while_busy)
{
    Harness *harness = blits->harness;
    uint32_t done = 0;
    harness->line = harness->outcome->now.line;
    for (; blits_go_on(blits, cycles - done, while_busy); done++) {
        Cycle cycle = {.slot_free = ALL_FREE, .flags = CYCLE_BLITTER | CYCLE_DMA_ON};
        harness_add_junk(harness, &cycle);
        run_plain_cycle(blits, &cycle);
        harness->outcome->now.cycle++;
    }
    return done;
}

/* The cycle itself still belongs to the blit before, if there is one. */
static void run_size_write(Blits *blits, const Cycle *cycle)
{
    Harness *harness = blits->harness;
    const BlitrefBlitter before = harness->golden.blitter;
    /* Writes that met no blit, such as this one's set-up, excuse it from no rule of the bus. */
    for (uint32_t i = 0; !blits->in_burst && i < harness->lane_count; i++) {
        harness->lanes[i].monitor.disturbed = false;
    }
    run_cycle(blits, cycle);
    if (blits->in_burst) {
        harness_flush(harness);
        close_blit(blits, &before);
    }
    open_blit(blits, cycle->reg);
}

void blits_cycle(Blits *blits, const Cycle *cycle)
{
    const bool ecs = blits->harness->golden.chipset != BLITREF_OCS;
    const bool writes = (cycle->flags & CYCLE_WRITE) && blitter_has_register(cycle->reg, ecs);
    if (writes) {
        before_write(blits, cycle);
    }
    if (writes && starts_blit(cycle->reg, ecs)) {
        run_size_write(blits, cycle);
    } else {
        blits_plain_cycle(blits, cycle);
    }
}
