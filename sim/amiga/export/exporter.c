/* The Host that turns its calls into the player's operations, or finds why it cannot. */
#include "amiga/export/exporter.h"

#include "scenario/registers.h"

enum {
    FRAME_CYCLES = BLITREF_LINES_PER_FRAME * BLITREF_CYCLES_PER_LINE,
    BLIT_SLOWDOWN = 8, /* that a machine may have before its blit counts as hung */
};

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

/* If the blit ends within these cycles, the player waits for it. */
static void run_blit(Exporter *exporter, uint64_t cycles)
{
    DryRun *dry_run = exporter->dry_run;
    const bool was_in_flight = dry_run->blit_in_flight;
    dry_run_blit(dry_run, cycles);
    if (!was_in_flight || dry_run->blit_in_flight) {
        return;
    }
    leave_out(exporter, blitref_blitter_idle(&dry_run->chips.blitter) ? OMIT_NONE : OMIT_ENDLESS);
    put_doubt(exporter, blit_in_doubt(exporter));
    put_byte(exporter->code, OP_WAIT);
    put_number(exporter->code, (uint32_t)(dry_run->blit_cycles * BLIT_SLOWDOWN / FRAME_CYCLES + 2));
    dry_run->blit_cycles = 0;
    check_blit(exporter);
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
    save_statement(exporter);
    run->is_saved = false;
    run->statement =
        run->statement != NULL ? run->statement + 1 : exporter->request->test->statements;
    if (run->statement->kind <= STATEMENT_NOISE) {
        put_store(exporter->code, exporter->request->test, run->statement);
    }
    leave_out(exporter,
              exporter->code->len > exporter->max_record_bytes ? OMIT_TOO_LARGE : OMIT_NONE);
}

static void exporter_poke(Host *host, uint32_t address, const uint16_t *words, uint32_t count)
{
    Exporter *exporter = outside_frame(host);
    leave_out(exporter, exporter->dry_run->blit_in_flight ? OMIT_DURING_BLIT : OMIT_NONE);
    for (uint32_t i = 0; i < count; i++) {
        dry_run_store(exporter->dry_run, (address + 2 * i) % host->ram_bytes, words[i]);
    }
}

static void exporter_peek(Host *host, uint32_t address, uint16_t *words, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        words[i] = dry_run_load(((Exporter *)host)->dry_run, (address + 2 * i) % host->ram_bytes);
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
    const bool for_blitter = blitref_is_blitter_register(reg, true) || reg == BLITREF_INTREQ;
    leave_out(exporter,
              for_blitter && exporter->dry_run->blit_in_flight ? OMIT_DURING_BLIT : OMIT_NONE);
    if (reg == BLITREF_BPLDAT(1)) {
        check_hits(exporter);
        exporter->run.pixels_between_frames = true;
    }
    dry_run_write(exporter->dry_run, reg, value);

    if (reg == BLITREF_DMACON || reg == BLITREF_INTREQ) {
        /* OP_FRAME has the display's bits of DMACON. */
        const uint16_t bits =
            reg == BLITREF_DMACON ? BLITTER_DMA | BLITREF_BLTPRI : BLITREF_INTREQ_BLIT;
        if ((value & bits) == 0) {
            return;
        }
        value &= BLITREF_SETCLR | bits;
    } else if (register_is_displays(reg)) {
        take_display(exporter);
        value &= reg == BLITREF_BPLCON0 ? (uint16_t)~BPLCON0_BEAM_BITS : UINT16_MAX;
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
    run_blit(exporter, exporter->dry_run->contention ? 0 : cycles);
}

static void exporter_wait(Host *host)
{
    Exporter *exporter = outside_frame(host);
    run_blit(exporter, UINT64_MAX);
    leave_out(exporter,
              blitref_blitter_idle(&exporter->dry_run->chips.blitter) ? OMIT_NONE : OMIT_ENDLESS);
}

static void exporter_frame(Host *host, uint32_t poll_interval)
{
    Exporter *exporter = (Exporter *)host;
    Run *run = &exporter->run;
    leave_out(exporter, exporter->dry_run->blit_in_flight ? OMIT_BLIT_AND_FRAME : OMIT_NONE);
    check_hits(exporter);
    save_statement(exporter);
    take_display(exporter);
    put_byte(exporter->code, OP_FRAME);
    put_bytes(exporter->code, dry_run_display_dma(exporter->dry_run), 2);
    leave_out(exporter, dry_run_frame(exporter->dry_run));
    run->in_frame = run->pixels_between_frames = false;
    run->shows_frames = run->hits_unread = true;
    if (poll_interval != 0) {
        check_clxdat(exporter, NULL);
    }
    check_drawing(exporter);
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
    exporter->dry_run->contention = kind != CONTENTION_NONE;
    if (kind != CONTENTION_NONE) {
        drop(exporter, OMIT_CONTENTION);
    }
}

static void exporter_reset(Host *host)
{
    Exporter *exporter = outside_frame(host);
    leave_out(exporter, exporter->dry_run->blit_in_flight ? OMIT_DURING_BLIT : OMIT_NONE);
    check_hits(exporter);
    blit_in_doubt(exporter); /* memory stays in doubt, though the model forgets why */
    dry_run_reset_chips(exporter->dry_run);
    put_byte(exporter->code, OP_RESET);
    exporter->run.has_display = exporter->run.pixels_between_frames = false;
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
    } else if (outside_frame(host)->dry_run->blit_in_flight && operation != OP_CLXDAT) {
        drop(exporter, OMIT_UNTIMED_READ);
    } else {
        check_statement(exporter, operation, statement);
    }
}

Exporter *exporter_create(size_t max_record_bytes)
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
    exporter->dry_run = dry_run_create();
    exporter->code = g_byte_array_new();
    exporter->max_record_bytes = max_record_bytes;
    return exporter;
}

void exporter_destroy(Exporter *exporter)
{
    dry_run_destroy(exporter->dry_run);
    g_byte_array_unref(exporter->code);
    g_free(exporter);
}

Run exporter_play(Exporter *exporter, Target target)
{
    const Case *test = exporter->request->test;
    exporter->run = (Run){0};
    exporter->host.halted = false;
    exporter->host.ram_bytes = case_ram_bytes(test);
    g_byte_array_set_size(exporter->code, 0);
    exporter->dry_run->is_probe = exporter->request->answer_count > 0;
    dry_run_begin(exporter->dry_run, target);
    host_play(&exporter->host, test);
    if (!exporter->host.halted) {
        save_statement(exporter);
        run_blit(exporter, UINT64_MAX);
        check_hits(exporter);
        leave_out(exporter, exporter->run.observes ? OMIT_NONE : OMIT_NOTHING_TO_SEE);
    }
    return exporter->run;
}
