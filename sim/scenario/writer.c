#include "scenario/writer.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include <blitref/regs.h>

#include "scenario/limits.h"
#include "scenario/registers.h"

enum {
    WORDS_PER_LINE = LIMIT_LINE_BYTES / 8, /* a word takes six characters */
};

static bool needs_quotes(const char *name)
{
    for (const char *at = name; *at != '\0'; at++) {
        if (!isalnum((uint8_t)*at) && strchr("._-+/", *at) == NULL) {
            return true;
        }
    }
    return *name == '\0' || strcasecmp(name, "equ") == 0;
}

static void append_name(Text *text, const char *name)
{
    if (!needs_quotes(name)) {
        text_append(text, name);
        return;
    }
    Text escaped = {0};
    for (; *name != '\0'; name++) {
        text_printf(&escaped, *name == '"' || *name == '\\' ? "\\x%02x" : "%c", *name);
    }
    text_append(text, "\"");
    text_append_printable(text, text_string(&escaped));
    text_append(text, "\"");
    text_free(&escaped);
}

static void append_words(Text *text, const char *keyword, const Case *test,
                         const Statement *statement)
{
    for (uint32_t i = 0; i < statement->memory.count; i++) {
        if (i % WORDS_PER_LINE == 0) {
            const uint32_t address = (statement->memory.address + 2 * i) % case_ram_bytes(test);
            text_printf(text, "%s%s $%05" PRIx32, i > 0 ? "\n" : "", keyword, address);
        }
        text_printf(text, " $%04x", test->words[statement->memory.payload + i]);
    }
}

static void append_block(Text *text, const Statement *statement)
{
    text_printf(text, " $%05" PRIx32 " %" PRIu32, statement->memory.address,
                statement->memory.count);
}

static bool is_modulo(uint16_t reg)
{
    return (reg >= BLITREF_BLTCMOD && reg <= BLITREF_BLTDMOD) || reg == BLITREF_BPL1MOD ||
           reg == BLITREF_BPL2MOD;
}

static void append_write(Text *text, uint16_t reg, bool is_long, uint32_t value)
{
    if (is_long && register_pointer_name(reg) != NULL) {
        text_printf(text, "write %s $%06" PRIx32, register_pointer_name(reg), value);
        return;
    }
    if (register_name(reg) != NULL) {
        text_printf(text, "%s %s", is_long ? "write.l" : "write", register_name(reg));
    } else {
        text_printf(text, "%s $%06x", is_long ? "write.l" : "write.w", REGISTER_BASE + reg);
    }
    if (!is_long && is_modulo(reg)) {
        text_printf(text, " %d", (int16_t)value);
    } else {
        text_printf(text, " $%0*" PRIx32, is_long ? 8 : 4, value);
    }
}

static void append_contention(Text *text, const Statement *statement)
{
    if (statement->contention.kind != CONTENTION_RANDOM) {
        text_printf(text, "contention %s",
                    statement->contention.kind == CONTENTION_NONE ? "none" : "display");
        return;
    }
    text_printf(text, "contention %" PRIu32, statement->contention.percent);
    if (statement->contention.seed != 1) {
        text_printf(text, " $%08" PRIx32, statement->contention.seed);
    }
}

static void append_picture(Text *text, const Case *test, const Statement *statement)
{
    text_append(text, "picture ");
    append_name(text, test->strings + statement->picture.name);
    text_printf(text, " $%05" PRIx32 " %d %d %d%s", statement->picture.address,
                statement->picture.width, statement->picture.height, statement->picture.planes,
                statement->picture.interleaved ? " interleaved" : "");
}

static void append_expected(Text *text, const Case *test, const Statement *statement)
{
    switch (statement->kind) {
    case STATEMENT_CLXDAT:
        text_printf(text, " $%04" PRIx32, statement->scalar);
        break;
    case STATEMENT_CRC:
        text_printf(text, " $%08" PRIx32, statement->memory.value);
        break;
    case STATEMENT_BUS:
        text_printf(text, " $%08" PRIx32, statement->scalar);
        break;
    case STATEMENT_SLOTS: {
        const char *slots = test->strings + statement->scalar;
        text_printf(text, " %s", *slots != '\0' ? slots : "none");
        break;
    }
    case STATEMENT_TIMING:
        text_printf(text, " %" PRIu32 " %" PRIu32, statement->timing.lead, statement->timing.busy);
        break;
    default:
        text_printf(text, " %" PRIu32, statement->scalar);
        break;
    }
}

static void append_observation(Text *text, const Case *test, const Statement *statement)
{
    if (statement->kind == STATEMENT_MEM && !statement->show) {
        append_words(text, "expect mem", test, statement);
        return;
    }
    text_printf(text, "%s %s", statement->show ? "show" : "expect",
                observation_names[statement->kind - STATEMENT_BZERO]);
    if (statement->kind == STATEMENT_MEM || statement->kind == STATEMENT_CRC) {
        append_block(text, statement);
    }
    if (!statement->show) {
        append_expected(text, test, statement);
    }
}

void writer_append_statement(Text *text, const Case *test, const Statement *statement)
{
    switch (statement->kind) {
    case STATEMENT_POKE:
        append_words(text, "poke", test, statement);
        break;
    case STATEMENT_FILL:
        text_append(text, "fill");
        append_block(text, statement);
        text_printf(text, " $%04" PRIx32, statement->memory.value);
        break;
    case STATEMENT_NOISE:
        text_append(text, "noise");
        append_block(text, statement);
        text_printf(text, " $%08" PRIx32, statement->memory.value);
        if (statement->memory.draws != 1) {
            text_printf(text, " %" PRIu32, statement->memory.draws);
        }
        break;
    case STATEMENT_WRITE:
        append_write(text, statement->write.reg, statement->write.is_long, statement->write.value);
        break;
    case STATEMENT_WAIT:
        text_append(text, "wait");
        break;
    case STATEMENT_IDLE:
        text_printf(text, "idle %" PRIu32, statement->scalar);
        break;
    case STATEMENT_FRAME:
        text_append(text, "frame");
        if (statement->scalar != 0) {
            text_printf(text, " poll %" PRIu32, statement->scalar);
        }
        break;
    case STATEMENT_CONTENTION:
        append_contention(text, statement);
        break;
    case STATEMENT_PICTURE:
        append_picture(text, test, statement);
        break;
    default:
        append_observation(text, test, statement);
        break;
    }
    text_append(text, "\n");
}

void writer_append_case(Text *text, const Case *test)
{
    text_append(text, "case ");
    append_name(text, test->name);
    text_append(text, (test->chipset != BLITREF_OCS) ? "\nchipset ecs\n" : "\n");
    for (size_t i = 0; i < test->count; i++) {
        writer_append_statement(text, test, &test->statements[i]);
    }
}
