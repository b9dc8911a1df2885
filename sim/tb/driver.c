#include "tb/driver.h"

#include <string.h>

#include "scenario/registers.h"
#include "util/watchdog.h"

enum {
    CLOSING_CYCLES = 4, /* at the end of a case, in which a stray access is still seen */
    STARVED_CYCLES = 8, /* more than can be free after the bus was taken away for good */
    FRAME_END = BLITREF_SHOWN_LINES * BLITREF_CYCLES_PER_LINE,
};

static Prediction *prediction_of(Driver *driver)
{
    return &driver->predictor.prediction;
}

/* Each call of the host begins with this, and does nothing unless it gives a driver. */
static Driver *enter(Host *host)
{
    Driver *driver = (Driver *)host;
    host->halted |= outcome_is_settled(prediction_of(driver)->outcome);
    return host->halted ? NULL : driver;
}

static void run(Driver *driver, uint64_t cycles)
{
    predictor_run(&driver->predictor, cycles, false);
}

static void give_notice(Driver *driver)
{
    run(driver, driver->notice);
    driver->notice = 0;
}

/* The stimulus may do anything next, so the bus cannot have been told of it. */
static void drop_notice(Driver *driver)
{
    driver->notice = NOTICE_CYCLES;
    driver->raw = false;
}

static void refuse(Driver *driver, const char *what, const char *cause)
{
    g_autofree char *message = g_strconcat(what, ": ", cause, NULL);
    outcome_fail(prediction_of(driver)->outcome, FAILURE_ERROR, message);
    driver->host.halted = true;
}

static void begin_statement(Host *host, uint32_t line)
{
    Driver *driver = enter(host);
    if (driver != NULL) {
        watchdog_feed();
        prediction_of(driver)->outcome->now.line = line;
        prediction_of(driver)->outcome->now.step++;
    }
}

/* ---- Registers ---- */

static void write_register(Host *host, uint16_t reg, uint16_t value)
{
    Driver *driver = enter(host);
    if (driver != NULL) {
        give_notice(driver);
        predictor_write(&driver->predictor, reg, value);
        run(driver, WRITE_CYCLES - 1);
        driver->raw = false;
    }
}

static uint16_t read_dmaconr(Driver *driver, bool for_bzero)
{
    run(driver, driver->predictor.resetting + 1);
    drop_notice(driver);
    if (for_bzero) {
        blits_read_zero(&driver->predictor.blits);
    }
    return blitref_chips_dmaconr(&prediction_of(driver)->chips);
}

static uint16_t read_clxdat(Driver *driver, bool asked)
{
    run(driver, driver->predictor.resetting);
    const uint16_t value = predictor_read_clxdat(&driver->predictor, asked);
    driver->raw = false;
    driver->notice = NOTICE_CYCLES;
    return value;
}

/* As after a write, a plain cycle follows a read of CLXDAT. */
static void end_read(Driver *driver)
{
    run(driver, 1);
    driver->notice--;
}

static uint16_t read_register(Host *host, uint16_t reg)
{
    Driver *driver = enter(host);
    if (driver == NULL || reg != BLITREF_CLXDAT) {
        return driver != NULL ? read_dmaconr(driver, true) : 0;
    }
    const uint16_t value = read_clxdat(driver, true);
    end_read(driver);
    return value;
}

/* ---- Time ---- */

static void idle(Host *host, uint32_t cycles)
{
    Driver *driver = enter(host);
    if (driver != NULL && cycles > 0) {
        run(driver, cycles);
        drop_notice(driver);
        driver->notice -= MIN(cycles, NOTICE_CYCLES);
    }
}

/* Why the blit can go no further, or NULL. */
static const char *find_obstacle(const Predictor *predictor)
{
    const BlitrefChips *chips = &predictor->prediction.chips;
    if (chips->beam_runs && (chips->dmacon & BLITREF_COPEN)) {
        return NULL; /* the copper may yet clear it away */
    }
    return blitref_blitter_stuck(&chips->blitter)
               ? "the blit is stuck, as its channels were changed"
           : (chips->dmacon & BLITTER_DMA) != BLITTER_DMA ? "blitter DMA is off"
           : arbiter_is_never_free(&predictor->arbiter)   ? "contention leaves the blit no cycle"
                                                          : NULL;
}

/* Returns why the blit can never end, or NULL once it has. */
static const char *finish_blit(Driver *driver)
{
    Predictor *predictor = &driver->predictor;
    drop_notice(driver);
    while (predictor->blits.in_burst && enter(&driver->host) != NULL) {
        const char *obstacle = find_obstacle(predictor);
        predictor_run(predictor, obstacle != NULL ? STARVED_CYCLES : MAX_BATCH, true);
        if (obstacle != NULL && predictor->blits.in_burst && find_obstacle(predictor) != NULL) {
            return obstacle;
        }
    }
    return NULL;
}

static void wait_for_blit(Host *host)
{
    Driver *driver = enter(host);
    const char *obstacle = driver != NULL ? finish_blit(driver) : NULL;
    if (obstacle != NULL) {
        refuse(driver, "this wait would never end", obstacle);
    } else if (driver != NULL && prediction_of(driver)->setup->logs) {
        prediction_mark(prediction_of(driver), MARK_WAITED);
    }
}

static void contention(Host *host, ContentionKind kind, uint32_t percent, uint32_t seed)
{
    Driver *driver = enter(host);
    if (driver != NULL) {
        drop_notice(driver);
        arbiter_set_contention(&driver->predictor.arbiter, (Contention){kind, percent, seed});
    }
}

/* ---- Frames ---- */

static void enter_frame(Driver *driver)
{
    Predictor *predictor = &driver->predictor;
    if (predictor->prediction.chips.beam_runs) {
        return;
    }
    predictor_end_frame(predictor);
    give_notice(driver);
    run(driver, predictor->prediction.outcome->now.cycle == driver->reset_ended);
    driver->raw = false;
    predictor_begin_frame(predictor);
}

static void move_beam(Host *host, uint32_t line, uint32_t cycle)
{
    Driver *driver = enter(host);
    if (driver == NULL) {
        return;
    }
    enter_frame(driver);
    const BlitrefBeam *beam = &prediction_of(driver)->chips.beam;
    const uint32_t target = MIN(line * BLITREF_CYCLES_PER_LINE + cycle, FRAME_END);
    const uint32_t reached = beam->line * (uint32_t)BLITREF_CYCLES_PER_LINE + beam->cycle;
    if (target < reached) {
        refuse(driver, "the beam has passed this place",
               words_make("it is at line %u, cycle %u", beam->line, beam->cycle).text);
        return;
    }
    run(driver, target - reached);
    driver->notice = target == FRAME_END ? NOTICE_CYCLES
                                         : driver->notice - MIN(driver->notice, target - reached);
}

static void show_frame(Host *host, uint32_t poll_interval)
{
    Driver *driver = enter(host);
    if (driver != NULL) {
        enter_frame(driver);
        driver->predictor.frames.poll_interval = poll_interval;
        move_beam(host, BLITREF_SHOWN_LINES, 0);
    }
}

static void replay_cycles(Host *host, const RawCycle *cycles, size_t count)
{
    Driver *driver = enter(host);
    if (driver == NULL) {
        return;
    }
    Predictor *predictor = &driver->predictor;
    Place *now = &predictor->prediction.outcome->now;
    give_notice(driver);
    if (!predictor->frames.raw) {
        predictor_end_frame(predictor);
        predictor->frames.raw = true;
    }
    for (size_t i = 0; i < count; i++) {
        now->line = cycles[i].line != 0 ? cycles[i].line : now->line;
        predictor_replay(predictor, &cycles[i]);
    }
    driver->raw = true;
}

/* ---- Memory ---- */

/* With no blit in sight the RAM cannot change, and the next write need lose no time. */
static bool is_near_blit(const Driver *driver)
{
    const Predictor *predictor = &driver->predictor;
    const uint64_t now = predictor->prediction.outcome->now.cycle;
    return predictor->blits.in_burst ||
           (predictor->blits.idle_since != 0 &&
            now + driver->notice < predictor->blits.idle_since + NOTICE_CYCLES);
}

static void poke(Host *host, uint32_t address, const uint16_t *words, uint32_t count)
{
    Driver *driver = enter(host);
    if (driver != NULL) {
        if (!driver->raw && is_near_blit(driver)) {
            drop_notice(driver);
        }
        predictor_poke(&driver->predictor, address, words, count);
    }
}

static void peek(Host *host, uint32_t address, uint16_t *words, uint32_t count)
{
    Driver *driver = enter(host);
    if (driver != NULL && (driver->raw || is_near_blit(driver))) {
        drop_notice(driver);
    }
    for (uint32_t i = 0; i < count; i++) {
        words[i] = driver != NULL
                       ? *blitref_ram_word(&prediction_of(driver)->chips.ram, address + 2 * i)
                       : 0;
    }
}

/* ---- Observations ---- */

/* The words or the text of a statement, which may be gone before the devices get there. */
static const void *payload_of(const Case *test, const Statement *statement, size_t *bytes)
{
    if (statement->kind == STATEMENT_MEM && !statement->show) {
        *bytes = statement->memory.count * sizeof(uint16_t);
        return &test->words[statement->memory.payload];
    }
    const char *text = statement->kind == STATEMENT_PICTURE
                           ? &test->strings[statement->picture.name]
                       : statement_has_text(statement) ? &test->strings[statement->scalar]
                                                       : NULL;
    *bytes = text != NULL ? strlen(text) + 1 : 0;
    return text;
}

static void observe(Host *host, const Case *test, const Statement *statement)
{
    Driver *driver = enter(host);
    if (driver == NULL) {
        return;
    }
    Prediction *prediction = prediction_of(driver);
    if (statement->kind == STATEMENT_CLXDAT) {
        read_clxdat(driver, true);
    } else if (statement->kind == STATEMENT_BZERO || statement->kind == STATEMENT_BBUSY) {
        read_dmaconr(driver, statement->kind == STATEMENT_BZERO);
    }
    drop_notice(driver);
    if (statement->kind == STATEMENT_SCREENSHOT) {
        blitref_chips_show_pixels(&prediction->chips);
        prediction_notify(prediction,
                          &(Event){.kind = EVENT_PICTURE, .test = test, .statement = statement});
        return;
    }
    size_t bytes = 0;
    const void *payload = payload_of(test, statement, &bytes);
    Mark *mark = statement->kind == STATEMENT_CLXDAT
                     ? frames_mark_read(&driver->predictor.frames, MARK_OBSERVE)
                     : steps_mark(&prediction->steps, MARK_OBSERVE, prediction_moment(prediction),
                                  payload, bytes);
    mark->observation.statement = *statement;
    mark->observation.intreq = prediction->chips.intreq & BLITREF_INTREQ_BLIT;
    mark->observation.zero_in_doubt = prediction->chips.blitter.bzero_in_doubt;
    if (statement->show) {
        steps_hurry(&prediction->steps);
    }
    if (statement->kind == STATEMENT_CLXDAT) {
        end_read(driver);
    }
}

/* ---- Beginning and ending ---- */

static void read_last_hits(Driver *driver)
{
    Predictor *predictor = &driver->predictor;
    run(driver, predictor->prediction.chips.beam_runs ? NOTICE_CYCLES : 0);
    predictor_end_frame(predictor);
    read_clxdat(driver, false);
}

static void reset(Host *host)
{
    Driver *driver = enter(host);
    if (driver != NULL) {
        Predictor *predictor = &driver->predictor;
        read_last_hits(driver);
        give_notice(driver);
        predictor_cut_off(predictor);
        prediction_notify(&predictor->prediction, &(Event){.kind = EVENT_RESET});
        predictor_reset(predictor);
        run(driver, predictor->resetting);
        driver->reset_ended = predictor->prediction.outcome->now.cycle;
    }
}

void driver_begin(Driver *driver, const EnvSetup *setup, BlitrefChipset chipset, Outcome *outcome)
{
    driver->host = (Host){
        .ram_bytes = chipset_ram_bytes(chipset),
        .begin_statement = begin_statement,
        .write = write_register,
        .read = read_register,
        .idle = idle,
        .wait = wait_for_blit,
        .beam = move_beam,
        .frame = show_frame,
        .contention = contention,
        .reset = reset,
        .cycles = replay_cycles,
        .poke = poke,
        .peek = peek,
        .observe = observe,
    };
    predictor_begin(&driver->predictor, setup, chipset, outcome);
    driver->reset_ended = driver->predictor.resetting;
    drop_notice(driver);
}

void driver_end(Driver *driver)
{
    Prediction *prediction = prediction_of(driver);
    driver->host.halted = false;
    finish_blit(driver);
    if (enter(&driver->host) != NULL) {
        run(driver, CLOSING_CYCLES);
        read_last_hits(driver);
    }
    predictor_end_frame(&driver->predictor);
    predictor_cut_off(&driver->predictor);
    prediction_mark(prediction, MARK_END);
    steps_release(&prediction->steps);
    steps_play(&prediction->steps);
}
