/* The exporter: a Host that turns its calls into the player's operations, while a rehearsal follows
 * them. A case is played to it several times. The first run makes the operations. The others find
 * out whether the answers survive the player's delays, and on which later chipsets they hold. */
#include "amiga/export/export.h"

#include "amiga/export/player/format.h"
#include "amiga/export/rehearsal.h"
#include "scenario/host.h"
#include "scenario/registers.h"
#include "util/strings.h"

enum {
    MAX_RECORD_BYTES = 128 << 10, /* so that any case fits on a disk */
    MAX_GENERATED_BYTES = 8 << 10,
    SLOT_PAGES = SLOT_BYTES / PAGE_BYTES,
    BRIDGED_PAGES = 4, /* a gap that takes less to fill or check than another operation does */
    SAFE_SLOTS = 4,    /* a margin round the workspace, against a blitter that overshoots */
    FRAME_CYCLES = BLITREF_LINES_PER_FRAME * BLITREF_CYCLES_PER_LINE,
    BLIT_SLOWDOWN = 8, /* that a machine may have before its blit counts as hung */
};

/* What one run finds. */
typedef struct {
    Exported exported;
    uint32_t answers; /* a checksum of the model's, with their doubts */
    bool observes, shows_frames;

    const Statement *statement; /* that is being played */
    bool has_display;           /* OP_DISPLAY has come */
    bool in_frame;              /* after a `beam` */
    bool blit_in_doubt;
    bool hits_unread;
    bool stray_pixels; /* BPL1DAT was written between frames, which a real display shows */
} Run;

struct Exporter {
    Host host;
    Rehearsal *rehearsal;
    const ExportRequest *request;
    GByteArray *code;
    Run run;
};

static void put_bytes(GByteArray *code, uint32_t value, unsigned bytes)
{
    const uint32_t big = GUINT32_TO_BE(value);
    g_byte_array_append(code, (const uint8_t *)&big + sizeof big - bytes, bytes);
}

static void put_byte(GByteArray *code, uint32_t byte)
{
    put_bytes(code, byte, 1);
}

static void put_number(GByteArray *code, uint32_t number)
{
    for (unsigned shift = (g_bit_storage(number) - 1) / 7 * 7; shift > 0; shift -= 7) {
        put_byte(code, number >> shift | 0x80);
    }
    put_byte(code, number & 0x7f);
}

static void put_block(GByteArray *code, uint32_t address, uint32_t count)
{
    put_number(code, address / 2);
    put_number(code, count);
}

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

static void leave_out(Exporter *exporter, Omission omission)
{
    Run *run = &exporter->run;
    if (omission != OMIT_NONE && !exporter->host.halted) {
        run->exported.omission = omission;
        run->exported.line = run->statement != NULL ? run->statement->line : 0;
        exporter->host.halted = true;
    }
}

static void drop(Exporter *exporter, Omission omission)
{
    exporter->run.exported.dropped[omission]++;
}

/* Every call but `beam` and `frame` begins with this. */
static Exporter *outside_frame(Host *host)
{
    Exporter *exporter = (Exporter *)host;
    leave_out(exporter, exporter->run.in_frame ? OMIT_DURING_FRAME : OMIT_NONE);
    return exporter;
}

static void take_display(Exporter *exporter)
{
    if (!exporter->run.has_display) {
        exporter->run.has_display = true;
        put_byte(exporter->code, OP_DISPLAY);
    }
}

static bool blit_in_doubt(Exporter *exporter)
{
    const uint32_t harmless = BLITREF_DOUBTS_ACCESSES | BLITREF_DOUBTS_BZERO;
    exporter->run.blit_in_doubt |= (exporter->rehearsal->blitter.doubts & ~harmless) != 0;
    return exporter->run.blit_in_doubt;
}

static void put_doubt(Exporter *exporter, uint32_t doubt)
{
    if (doubt != 0) {
        put_byte(exporter->code, OP_DOUBT);
        put_number(exporter->code, doubt);
    }
}

static void note_answer(Run *run, uint32_t value)
{
    const uint16_t words[] = {(uint16_t)(value >> 16), (uint16_t)value};
    run->answers = words_crc(run->answers, words, 2);
}

typedef struct {
    Operation operation;
    const Statement *statement; /* NULL for a check that the exporter adds */
    uint32_t address, count;    /* of memory */
} Observation;

static void put_value(GByteArray *code, Operation operation, uint32_t value)
{
    if (operation < OP_CLXDAT) {
        put_number(code, value);
    } else {
        put_bytes(code, value, operation == OP_CRC ? 4 : 2);
    }
}

static uint32_t expected_value(const Case *test, const Statement *statement, uint32_t i)
{
    return statement->kind == STATEMENT_MEM   ? test->words[statement->memory.payload + i]
           : statement->kind == STATEMENT_CRC ? statement->memory.value
                                              : statement->scalar;
}

/* `values` are the model's: one, or a word each for OP_MEM. */
static void put_observation(Exporter *exporter, Observation observation, const uint32_t *values,
                            uint32_t doubt)
{
    const Case *test = exporter->request->test;
    const Statement *statement = observation.statement;
    Run *run = &exporter->run;
    const uint32_t count = observation.operation == OP_MEM ? observation.count : 1;
    const bool is_given = statement != NULL && !statement->show;
    const bool shows = !is_given && !exporter->request->add_checks;

    uint32_t shown = 0;
    for (uint32_t i = 0; i < count; i++) {
        note_answer(run, values[i]);
        shown = shown << 16 | values[i];
        /* A doubt about the model does not excuse a value that the model does not give. */
        if (is_given && expected_value(test, statement, i) != values[i]) {
            doubt = 0;
            if (run->exported.disputed_line == 0) {
                run->exported.disputed_line = statement->line;
            }
        }
    }
    run->observes = true;
    if (shows) {
        run->exported.shown = shown;
        put_byte(exporter->code, OP_SHOW);
    } else {
        run->exported.checks += count != 0;
        note_answer(run, doubt);
        put_doubt(exporter, doubt);
    }
    put_byte(exporter->code, observation.operation);
    put_number(exporter->code, statement != NULL ? statement->line - test->line : 0);
    if (observation.operation >= OP_MEM) {
        put_block(exporter->code, observation.address, observation.count);
    }
    for (uint32_t i = 0; i < count && !shows; i++) {
        put_value(exporter->code, observation.operation,
                  is_given ? expected_value(test, statement, i) : values[i]);
    }
}

static void observe_memory(Exporter *exporter, Observation observation)
{
    g_autofree uint16_t *words = g_new(uint16_t, observation.count + 1);
    g_autofree uint32_t *values = g_new(uint32_t, observation.count + 1);
    exporter->host.peek(&exporter->host, observation.address, words, observation.count);
    for (uint32_t i = 0; i < observation.count; i++) {
        values[i] = words[i];
    }
    if (observation.operation == OP_CRC) {
        values[0] = words_crc(0, words, observation.count);
    }
    put_observation(exporter, observation, values, blit_in_doubt(exporter) ? UINT32_MAX : 0);
}

static void observe_flag(Exporter *exporter, Operation operation, const Statement *statement)
{
    const Rehearsal *rehearsal = exporter->rehearsal;
    const BlitrefBlitter *blitter = &rehearsal->blitter;
    const uint32_t value = operation == OP_BZERO   ? blitref_blitter_zero(blitter)
                           : operation == OP_BBUSY ? blitter->busy
                                                   : rehearsal->interrupt;
    const bool doubt =
        blit_in_doubt(exporter) || (operation == OP_BZERO && blitter->bzero_in_doubt);
    put_observation(exporter, (Observation){operation, statement, 0, 0}, &value, doubt);
}

static void observe_clxdat(Exporter *exporter, const Statement *statement)
{
    BlitrefPixels *pixels = &exporter->rehearsal->pixels;
    const BlitrefLineHits hits = blitref_pixels_hits(pixels);
    const uint32_t value = blitref_pixels_read(pixels);
    take_display(exporter);
    exporter->run.hits_unread = false;
    if (exporter->run.stray_pixels || (statement == NULL && !exporter->request->add_checks)) {
        exporter->run.exported.dropped[OMIT_UNTIMED_READ] += statement != NULL;
        put_byte(exporter->code, OP_DISCARD);
    } else {
        put_observation(exporter, (Observation){OP_CLXDAT, statement, 0, 0}, &value,
                        blitref_doubtful_bits(&hits));
    }
}

/* A page more on each side shows a blit that goes too far. */
static void check_drawing(Exporter *exporter)
{
    Rehearsal *rehearsal = exporter->rehearsal;
    for (uint32_t first = 0, end = 0;
         rehearsal_next_run(rehearsal, PAGE_DRAWN, BRIDGED_PAGES, &first, &end);) {
        for (uint32_t page = first; page < end; page++) {
            rehearsal->pages[page] &= (uint8_t)~PAGE_DRAWN;
        }
        const uint32_t from = first > 0 ? first - 1 : 0;
        const uint32_t to = MIN(end + 1, exporter->host.ram_bytes / PAGE_BYTES);
        if (from < to) {
            observe_memory(
                exporter, (Observation){OP_CRC, NULL, from * PAGE_BYTES, (to - from) * PAGE_WORDS});
        }
    }
}

static void check_hits(Exporter *exporter)
{
    if (exporter->request->add_checks && exporter->run.hits_unread) {
        observe_clxdat(exporter, NULL);
    }
}

/* If the blit ends within these cycles, the player waits for it. */
static void run_blit(Exporter *exporter, uint64_t cycles)
{
    Rehearsal *rehearsal = exporter->rehearsal;
    const bool was_racing = rehearsal->racing;
    rehearsal_run_blit(rehearsal, cycles);
    if (!was_racing || rehearsal->racing) {
        return;
    }
    leave_out(exporter, blitref_blitter_idle(&rehearsal->blitter) ? OMIT_NONE : OMIT_ENDLESS);
    put_doubt(exporter, blit_in_doubt(exporter));
    put_byte(exporter->code, OP_WAIT);
    put_number(exporter->code,
               (uint32_t)(rehearsal->blit_cycles * BLIT_SLOWDOWN / FRAME_CYCLES + 2));
    rehearsal->blit_cycles = 0;
    if (exporter->request->add_checks) {
        observe_flag(exporter, OP_BZERO, NULL);
        check_drawing(exporter);
    }
}

/* `fill` and `noise` reach a Host as their words, which would not fit in a ROM. */
static void put_store(GByteArray *code, const Case *test, const Statement *statement)
{
    put_byte(code, statement->kind == STATEMENT_POKE   ? OP_POKE
                   : statement->kind == STATEMENT_FILL ? OP_FILL
                                                       : OP_NOISE);
    put_block(code, statement->memory.address, statement->memory.count);
    if (statement->kind == STATEMENT_FILL) {
        put_number(code, (uint16_t)statement->memory.value);
    } else if (statement->kind == STATEMENT_NOISE) {
        put_bytes(code, statement->memory.value, 4);
        put_number(code, statement->memory.draws);
    } else {
        for (uint32_t i = 0; i < statement->memory.count; i++) {
            put_bytes(code, test->words[statement->memory.payload + i], 2);
        }
    }
}

static void exporter_begin_statement(Host *host, uint32_t line)
{
    (void)line;
    Exporter *exporter = (Exporter *)host;
    Run *run = &exporter->run;
    run->statement =
        run->statement != NULL ? run->statement + 1 : exporter->request->test->statements;
    if (run->statement->kind <= STATEMENT_NOISE) {
        put_store(exporter->code, exporter->request->test, run->statement);
    }
    leave_out(exporter, exporter->code->len > MAX_RECORD_BYTES ? OMIT_TOO_LARGE : OMIT_NONE);
}

static void exporter_poke(Host *host, uint32_t address, const uint16_t *words, uint32_t count)
{
    Exporter *exporter = outside_frame(host);
    leave_out(exporter, exporter->rehearsal->racing ? OMIT_DURING_BLIT : OMIT_NONE);
    for (uint32_t i = 0; i < count; i++) {
        rehearsal_store(exporter->rehearsal, (address + 2 * i) % host->ram_bytes, words[i]);
    }
}

static void exporter_peek(Host *host, uint32_t address, uint16_t *words, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        words[i] =
            rehearsal_load(((Exporter *)host)->rehearsal, (address + 2 * i) % host->ram_bytes);
    }
}

/* No other register is written on a real machine, so that no case can harm a disk or a monitor. */
static bool register_is_displays(uint16_t reg)
{
    return reg == BLITREF_COPCON || (reg >= BLITREF_COP1LCH && reg <= BLITREF_COP2LCL) ||
           (reg >= BLITREF_DIWSTRT && reg <= BLITREF_CLXCON) ||
           (reg >= BLITREF_BPLPTH(1) && reg < BLITREF_COLOR(0)) || reg == BLITREF_DIWHIGH ||
           reg == BLITREF_FMODE;
}

static void exporter_write(Host *host, uint16_t reg, uint16_t value)
{
    Exporter *exporter = outside_frame(host);
    const bool for_blitter = register_is_blitters(reg) || reg == REGISTER_INTREQ;
    leave_out(exporter, for_blitter && exporter->rehearsal->racing ? OMIT_DURING_BLIT : OMIT_NONE);
    if (reg == BLITREF_BPLDAT(1)) {
        check_hits(exporter);
        exporter->run.stray_pixels = true;
    }
    rehearsal_write(exporter->rehearsal, reg, value);

    if (reg == BLITREF_DMACON || reg == REGISTER_INTREQ) {
        /* OP_FRAME has the display's bits of DMACON. */
        const uint16_t bits = reg == BLITREF_DMACON ? BLITTER_DMA | BLITREF_BLTPRI : INTREQ_BLIT;
        if ((value & bits) == 0) {
            return;
        }
        value &= BLITREF_SETCLR | bits;
    } else if (register_is_displays(reg)) {
        take_display(exporter);
    } else if (!for_blitter) {
        /* A jump does nothing between frames, since each begins with one. */
        if (reg != BLITREF_COPJMP1 && reg != BLITREF_COPJMP2) {
            drop(exporter, OMIT_REGISTER);
        }
        return;
    }
    put_byte(exporter->code, reg / 2);
    put_bytes(exporter->code, value, 2);
}

/* No statement reads but `expect` and `show`. A stimulus that acts on a value is recorded first. */
static uint16_t exporter_read(Host *host, uint16_t reg)
{
    (void)reg;
    leave_out((Exporter *)host, OMIT_CYCLES);
    return 0;
}

static void exporter_cycles(Host *host, const RawCycle *cycles, size_t count)
{
    (void)cycles;
    (void)count;
    leave_out((Exporter *)host, OMIT_CYCLES);
}

static void exporter_idle(Host *host, uint32_t cycles)
{
    Exporter *exporter = outside_frame(host);
    run_blit(exporter, exporter->rehearsal->contention ? 0 : cycles);
}

static void exporter_wait(Host *host)
{
    Exporter *exporter = outside_frame(host);
    run_blit(exporter, UINT64_MAX);
    leave_out(exporter,
              blitref_blitter_idle(&exporter->rehearsal->blitter) ? OMIT_NONE : OMIT_ENDLESS);
}

static void exporter_frame(Host *host, uint32_t poll_interval)
{
    Exporter *exporter = (Exporter *)host;
    Run *run = &exporter->run;
    leave_out(exporter, exporter->rehearsal->racing ? OMIT_BLIT_AND_FRAME : OMIT_NONE);
    check_hits(exporter);
    take_display(exporter);
    put_byte(exporter->code, OP_FRAME);
    put_bytes(exporter->code, rehearsal_display_dma(exporter->rehearsal), 2);
    leave_out(exporter, rehearsal_frame(exporter->rehearsal));
    run->in_frame = run->stray_pixels = false;
    run->shows_frames = run->hits_unread = true;
    if (poll_interval != 0) {
        observe_clxdat(exporter, NULL);
    }
    if (exporter->request->add_checks) {
        check_drawing(exporter);
    }
}

static void exporter_beam(Host *host, uint32_t line, uint32_t cycle)
{
    (void)cycle;
    ((Exporter *)host)->run.in_frame = true;
    if (line == BLITREF_SHOWN_LINES) {
        exporter_frame(host, 0);
    }
}

static void exporter_contention(Host *host, ContentionKind kind, uint32_t percent, uint32_t seed)
{
    (void)percent;
    (void)seed;
    Exporter *exporter = outside_frame(host);
    exporter->rehearsal->contention = kind != CONTENTION_NONE;
    if (kind != CONTENTION_NONE) {
        drop(exporter, OMIT_CONTENTION);
    }
}

static void exporter_reset(Host *host)
{
    Exporter *exporter = outside_frame(host);
    leave_out(exporter, exporter->rehearsal->racing ? OMIT_DURING_BLIT : OMIT_NONE);
    check_hits(exporter);
    blit_in_doubt(exporter); /* memory stays in doubt, though the model forgets why */
    rehearsal_reset_chips(exporter->rehearsal);
    put_byte(exporter->code, OP_RESET);
    exporter->run.has_display = exporter->run.stray_pixels = false;
}

static void exporter_observe(Host *host, const Case *test, const Statement *statement)
{
    (void)test;
    Exporter *exporter = (Exporter *)host;
    static const Operation operations[] = {
        [STATEMENT_BZERO] = OP_BZERO, [STATEMENT_BBUSY] = OP_BBUSY,
        [STATEMENT_MEM] = OP_MEM,     [STATEMENT_CLXDAT] = OP_CLXDAT,
        [STATEMENT_CRC] = OP_CRC,     [STATEMENT_INTREQ] = OP_INTREQ,
    };
    const Operation operation = operations[statement->kind];
    if (operation == OP_END) {
        drop(exporter, statement_is_observation(statement) ? OMIT_SLOTS : OMIT_PICTURE);
    } else if (outside_frame(host)->rehearsal->racing && operation != OP_CLXDAT) {
        drop(exporter, OMIT_UNTIMED_READ);
    } else if (operation == OP_CLXDAT) {
        observe_clxdat(exporter, statement);
    } else if (operation < OP_MEM) {
        observe_flag(exporter, operation, statement);
    } else {
        observe_memory(exporter, (Observation){operation, statement, statement->memory.address,
                                               statement->memory.count});
    }
}

Exporter *exporter_create(void)
{
    Exporter *exporter = g_new0(Exporter, 1);
    exporter->host = (Host){
        .begin_statement = exporter_begin_statement,
        .write = exporter_write,
        .read = exporter_read,
        .idle = exporter_idle,
        .wait = exporter_wait,
        .beam = exporter_beam,
        .frame = exporter_frame,
        .contention = exporter_contention,
        .reset = exporter_reset,
        .cycles = exporter_cycles,
        .poke = exporter_poke,
        .peek = exporter_peek,
        .observe = exporter_observe,
    };
    exporter->rehearsal = rehearsal_create();
    exporter->code = g_byte_array_new();
    return exporter;
}

void exporter_destroy(Exporter *exporter)
{
    rehearsal_destroy(exporter->rehearsal);
    g_byte_array_unref(exporter->code);
    g_free(exporter);
}

static Run play(Exporter *exporter, BlitrefChipset chipset, bool late)
{
    const Case *test = exporter->request->test;
    exporter->run = (Run){0};
    exporter->host.halted = false;
    exporter->host.ram_bytes = case_ram_bytes(test);
    g_byte_array_set_size(exporter->code, 0);
    rehearsal_begin(exporter->rehearsal, chipset, late);
    host_play(&exporter->host, test);
    if (!exporter->host.halted) {
        run_blit(exporter, UINT64_MAX);
        check_hits(exporter);
        leave_out(exporter, exporter->run.observes ? OMIT_NONE : OMIT_NOTHING_TO_SEE);
    }
    return exporter->run;
}

static bool repeats(Exporter *exporter, const Run *first, BlitrefChipset chipset, bool late)
{
    const Run again = play(exporter, chipset, late);
    return again.exported.omission == OMIT_NONE && again.answers == first->answers &&
           !exporter->rehearsal->strayed;
}

/* Of the last run's chipset. */
static bool survives_delays(Exporter *exporter, const Run *first)
{
    const Rehearsal *rehearsal = exporter->rehearsal;
    return !rehearsal->edge_used || repeats(exporter, first, rehearsal->beam.chipset, true);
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
    const Rehearsal *rehearsal = exporter->rehearsal;
    bool used[PAGES / SLOT_PAGES + SAFE_SLOTS] = {false};
    uint32_t slots = BLITREF_OCS_RAM_BYTES / SLOT_BYTES;
    for (uint32_t first = 0, end = 0;
         rehearsal_next_run(rehearsal, PAGE_USED, BRIDGED_PAGES, &first, &end);) {
        for (uint32_t slot = first / SLOT_PAGES; slot <= (end - 1) / SLOT_PAGES; slot++) {
            used[slot] = true;
            slots = MAX(slots, slot + 1);
            flags |= slot * SLOT_BYTES - DISK_HOME < DISK_HOME_BYTES ? CASE_USES_DISK_HOME : 0;
        }
    }
    put_byte(body, flags | (rehearsal->wrote_diwhigh ? CASE_NEEDS_ECS_DENISE : 0));
    put_number(body, slots);
    put_number(body, choose_workspace(used, slots));
    put_string(body, exporter->request->test->name);
    put_number(body, exporter->request->test->line);
    for (uint32_t first = 0, end = 0;
         rehearsal_next_run(rehearsal, PAGE_ZEROED, BRIDGED_PAGES, &first, &end);) {
        put_byte(body, OP_FILL);
        put_block(body, first * PAGE_BYTES, (end - first) * PAGE_WORDS);
        put_number(body, 0);
    }
}

Exported exporter_translate(Exporter *exporter, const ExportRequest *request)
{
    const BlitrefChipset chipset = request->test->chipset;
    exporter->request = request;
    rehearsal_forget_footprint(exporter->rehearsal);
    const Run first = play(exporter, chipset, false);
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
    exporter->rehearsal->fixed = true;
    for (BlitrefChipset later = chipset + 1; later <= BLITREF_AGA; later++) {
        if (repeats(exporter, &first, later, false) && survives_delays(exporter, &first)) {
            body->data[0] |= (uint8_t)(1 << later);
        }
    }

    g_byte_array_append(body, operations->data, operations->len);
    for (size_t i = 0; i < request->answer_count; i++) {
        put_byte(body, OP_ANSWER);
        put_number(body, request->answers[i].value);
        put_string(body, request->answers[i].meaning);
    }
    put_byte(body, OP_END);
    if (body->len > (request->add_checks ? MAX_GENERATED_BYTES : MAX_RECORD_BYTES)) {
        return (Exported){.omission = OMIT_TOO_LARGE};
    }
    Exported exported = first.exported;
    exported.record = g_byte_array_new();
    put_number(exported.record, body->len);
    g_byte_array_append(exported.record, body->data, body->len);
    return exported;
}
