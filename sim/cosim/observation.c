#include "cosim/observation.h"

#include <string.h>

#include <zlib.h>

#include "cosim/bench_state.h"
#include "scenario/limits.h"
#include "scenario/writer.h"

enum {
    CRC_BLOCK_WORDS = 512,
    QUOTED_SLOTS = 48,
};

uint32_t observation_crc(uint32_t crc, const uint16_t *words, uint32_t count)
{
    uint8_t bytes[2 * CRC_BLOCK_WORDS];
    while (count > 0) {
        const uint32_t block = count < CRC_BLOCK_WORDS ? count : CRC_BLOCK_WORDS;
        for (uint32_t i = 0; i < block; i++) {
            bytes[2 * i] = (uint8_t)(words[i] >> 8);
            bytes[2 * i + 1] = (uint8_t)words[i];
        }
        crc = (uint32_t)crc32(crc, bytes, 2 * block);
        words += block;
        count -= block;
    }
    return crc;
}

static uint32_t memory_crc(const BlitrefRam *ram, uint32_t address, uint32_t count)
{
    uint32_t crc = 0;
    while (count > 0) {
        const uint32_t before_wrap = (ram->bytes - (address & (ram->bytes - 2))) / 2;
        const uint32_t run = count < before_wrap ? count : before_wrap;
        crc = observation_crc(crc, blitref_ram_word(ram, address), run);
        address += 2 * run;
        count -= run;
    }
    return crc;
}

/* Whether an `expect` can be held against this device at this level, just now. */
static bool can_judge(const Bench *bench, StatementKind kind)
{
    const Blit *blit = &bench->blit;
    const Level level = bench->setup.standard.level;
    const bool in_step = blit->pace == PACE_LOCKSTEP;
    switch (kind) {
    case STATEMENT_CLXDAT:
        return true;
    case STATEMENT_BBUSY:
        return level == LEVEL_CYCLES && (in_step || !blit->open);
    case STATEMENT_TIMING:
        return level == LEVEL_CYCLES && (in_step || blit->timed);
    case STATEMENT_SLOTS:
        return level == LEVEL_CYCLES && (in_step || blit->record.stalled_stages == 0);
    case STATEMENT_BUS:
        return level >= LEVEL_ORDER && (in_step || !blit_under_way(bench));
    default:
        return in_step || !blit_under_way(bench);
    }
}

static uint32_t read_status(Bench *bench, StatementKind kind)
{
    const bool busy = blit_under_way(bench);
    const uint16_t bit = kind == STATEMENT_BZERO ? BLITREF_BZERO : BLITREF_BBUSY;
    const bool set = bench_read(bench, BLITREF_DMACONR) & bit;
    if (kind == STATEMENT_BZERO && !bench->halted) {
        bench_notify(bench, (Event){.kind = EVENT_BZERO, .value = set, .busy = busy});
    }
    return set;
}

/* The statement with the values that hold. Words and slots stay where they are. */
static Statement observe(Bench *bench, const Statement *statement)
{
    const BlitCounts *counts = &bench->log.counts;
    Statement seen = *statement;
    seen.show = false;
    switch (statement->kind) {
    case STATEMENT_BZERO:
    case STATEMENT_BBUSY:
        seen.scalar = read_status(bench, statement->kind);
        break;
    case STATEMENT_CLXDAT:
        seen.scalar = bench_read(bench, BLITREF_CLXDAT);
        break;
    case STATEMENT_CRC:
        seen.memory.value = memory_crc(&bench->rams.rtl, seen.memory.address, seen.memory.count);
        break;
    case STATEMENT_BUS:
        seen.scalar = blit_log_crc(&bench->log);
        break;
    case STATEMENT_TIMING:
        seen.timing.lead = (uint32_t)counts->lead;
        seen.timing.busy = (uint32_t)counts->busy;
        break;
    default:
        break;
    }
    return seen;
}

static void show(const Bench *bench, Statement seen, Text *shown)
{
    Case holder = {0};
    if (seen.kind == STATEMENT_SLOTS && bench->log.slots_overflow) {
        text_printf(shown, "; more than %d slots, too many for `expect slots`\n", (int)LIMIT_SLOTS);
        return;
    }
    if (seen.kind == STATEMENT_SLOTS) {
        seen.scalar = case_store_string(&holder, text_string(&bench->log.slots));
    } else if (seen.kind == STATEMENT_MEM) {
        seen.memory.payload = 0;
        for (uint32_t i = 0; i < seen.memory.count; i++) {
            case_store_words(&holder,
                             blitref_ram_word(&bench->rams.rtl, seen.memory.address + 2 * i), 1);
        }
    }
    writer_append_statement(shown, &holder, &seen);
    case_free(&holder);
}

static void check_words(Bench *bench, const Statement *statement, const uint16_t *expected)
{
    for (uint32_t i = 0; i < statement->memory.count; i++) {
        const uint32_t address = statement->memory.address + 2 * i;
        const uint16_t rtl = *blitref_ram_word(&bench->rams.rtl, address);
        if (rtl != expected[i]) {
            bench_fail(bench, FAILURE_EXPECT, "mem at $%06x: RTL $%04x, expected $%04x", address,
                       rtl, expected[i]);
            return;
        }
    }
}

static void check_slots(Bench *bench, const char *expected)
{
    const char *rtl = text_string(&bench->log.slots);
    if (strcmp(rtl, expected) == 0 && !bench->log.slots_overflow) {
        return;
    }
    size_t same = 0;
    while (rtl[same] != '\0' && rtl[same] == expected[same]) {
        same++;
    }
    const size_t from = same < QUOTED_SLOTS ? 0 : same - QUOTED_SLOTS / 2;
    bench_fail(bench, FAILURE_EXPECT, "slots, from number %zu: RTL %.*s, expected %.*s", from + 1,
               QUOTED_SLOTS, *rtl != '\0' ? rtl + from : "none", QUOTED_SLOTS,
               *expected != '\0' ? expected + from : "none");
}

static void check_timing(Bench *bench, const Statement *expected, const Statement *seen)
{
    const Offsets *offsets = &bench->setup.standard.offsets;
    const uint32_t lead = expected->timing.lead;
    if (seen->timing.lead != (lead == 0 ? 0 : lead + (uint32_t)offsets->start) ||
        seen->timing.busy != expected->timing.busy + (uint32_t)offsets->busy_fall) {
        bench_fail(bench, FAILURE_EXPECT, "timing: RTL %u %u, expected %u %u", seen->timing.lead,
                   seen->timing.busy, lead, expected->timing.busy);
    }
}

static void check_hex(Bench *bench, const char *field, int digits, uint32_t rtl, uint32_t expected,
                      uint32_t ignored_bits)
{
    if (((rtl ^ expected) & ~ignored_bits) != 0) {
        const char *prefix = digits > 1 ? "$" : "";
        bench_fail(bench, FAILURE_EXPECT, "%s: RTL %s%0*x, expected %s%0*x", field, prefix, digits,
                   rtl, prefix, digits, expected);
    }
}

static void check(Bench *bench, const Case *test, const Statement *expected, const Statement *seen,
                  uint16_t doubtful_clxdat)
{
    switch (expected->kind) {
    case STATEMENT_BZERO:
        check_hex(bench, "BZERO", 1, seen->scalar, expected->scalar, 0);
        break;
    case STATEMENT_BBUSY:
        check_hex(bench, "BBUSY", 1, seen->scalar, expected->scalar, 0);
        break;
    case STATEMENT_CLXDAT:
        check_hex(bench, "CLXDAT", 4, seen->scalar, expected->scalar, doubtful_clxdat);
        break;
    case STATEMENT_CRC:
        check_hex(bench, "crc", 8, seen->memory.value, expected->memory.value, 0);
        break;
    case STATEMENT_BUS:
        check_hex(bench, "bus", 8, seen->scalar, expected->scalar, 0);
        break;
    case STATEMENT_MEM:
        check_words(bench, expected, &test->words[expected->memory.payload]);
        break;
    case STATEMENT_SLOTS:
        check_slots(bench, &test->strings[expected->scalar]);
        break;
    default:
        check_timing(bench, expected, seen);
        break;
    }
}

void observation_play(Bench *bench, const Case *test, const Statement *statement, Text *shown)
{
    bench_catch_up(bench);
    const bool judged = can_judge(bench, statement->kind);
    const uint16_t doubtful_clxdat = bench->doubtful_clxdat;
    const Statement seen = observe(bench, statement);
    if (bench->halted) {
        return;
    }
    if (statement->show) {
        if (shown != NULL) {
            show(bench, seen, shown);
        }
    } else if (judged) {
        bench->outcome->tally.expects++;
        check(bench, test, statement, &seen, doubtful_clxdat);
    } else {
        bench->outcome->tally.skipped_expects++;
    }
}
