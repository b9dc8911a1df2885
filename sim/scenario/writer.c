#include "scenario/writer.h"

#include <inttypes.h>
#include <string.h>

#include "scenario/registers.h"
#include "util/strings.h"

enum {
    WORDS_PER_LINE = MAX_LINE_BYTES / 8, /* a word takes six characters */
};

static bool needs_quotes(const char *name)
{
    for (const char *at = name; *at != '\0'; at++) {
        if (!g_ascii_isalnum(*at) && strchr("._-+/", *at) == NULL) {
            return true;
        }
    }
    return *name == '\0' || g_ascii_strcasecmp(name, "equ") == 0;
}

static void append_name(GString *text, const char *name)
{
    if (!needs_quotes(name)) {
        g_string_append(text, name);
        return;
    }
    g_autoptr(GString) escaped = g_string_new(NULL);
    for (; *name != '\0'; name++) {
        g_string_append_printf(escaped, *name == '"' || *name == '\\' ? "\\x%02x" : "%c", *name);
    }
    g_string_append(text, "\"");
    append_printable(text, escaped->str);
    g_string_append(text, "\"");
}

static void append_words(GString *text, const char *keyword, const Case *test,
                         const Statement *statement)
{
    for (uint32_t i = 0; i < statement->memory.count; i++) {
        if (i % WORDS_PER_LINE == 0) {
            const uint32_t address = (statement->memory.address + 2 * i) % case_ram_bytes(test);
            g_string_append_printf(text, "%s%s $%05" PRIx32, i > 0 ? "\n" : "", keyword, address);
        }
        g_string_append_printf(text, " $%04x", test->words[statement->memory.payload + i]);
    }
}

static void append_block(GString *text, const Statement *statement)
{
    g_string_append_printf(text, " $%05" PRIx32 " %" PRIu32, statement->memory.address,
                           statement->memory.count);
}

static bool is_modulo(uint16_t reg)
{
    return blitref_is_blitter_modulo(reg) || reg == BLITREF_BPL1MOD || reg == BLITREF_BPL2MOD;
}

static void append_write(GString *text, uint16_t reg, bool is_long, uint32_t value)
{
    if (is_long && register_pointer_name(reg) != NULL) {
        g_string_append_printf(text, "write %s $%06" PRIx32, register_pointer_name(reg), value);
        return;
    }
    if (register_name(reg) != NULL) {
        g_string_append_printf(text, "%s %s", is_long ? "write.l" : "write", register_name(reg));
    } else {
        g_string_append_printf(text, "%s $%06x", is_long ? "write.l" : "write.w",
                               REGISTER_BASE + reg);
    }
    if (!is_long && is_modulo(reg)) {
        g_string_append_printf(text, " %d", (int16_t)value);
    } else {
        g_string_append_printf(text, " $%0*" PRIx32, is_long ? 8 : 4, value);
    }
}

static void append_contention(GString *text, const Statement *statement)
{
    if (statement->contention.kind != CONTENTION_RANDOM) {
        g_string_append_printf(text, "contention %s",
                               statement->contention.kind == CONTENTION_NONE ? "none" : "display");
        return;
    }
    g_string_append_printf(text, "contention %" PRIu32, statement->contention.percent);
    if (statement->contention.seed != 1) {
        g_string_append_printf(text, " $%08" PRIx32, statement->contention.seed);
    }
}

static void append_picture(GString *text, const Case *test, const Statement *statement)
{
    g_string_append(text, "picture ");
    append_name(text, test->strings + statement->picture.name);
    g_string_append_printf(text, " $%05" PRIx32 " %d %d %d%s", statement->picture.address,
                           statement->picture.width, statement->picture.height,
                           statement->picture.planes,
                           statement->picture.interleaved ? " interleaved" : "");
}

static void append_cycles(GString *text, const Case *test, const Statement *statement)
{
    const uint8_t flags = statement->cycles.flags;
    const uint32_t target = statement->cycles.target;
    g_string_append_printf(text, "cycles %s", &test->strings[statement->cycles.pattern]);
    if ((flags & RAW_BEAM) != 0) {
        g_string_append_printf(text, " beam %d %d", statement->cycles.beam_line,
                               statement->cycles.beam_cycle);
    }
    if ((flags & RAW_STORE) != 0) {
        g_string_append_printf(text, " poke $%05" PRIx32 " $%04x", target,
                               test->words[statement->cycles.data]);
    } else if ((flags & RAW_READ) != 0) {
        g_string_append(text, target == BLITREF_CLXDAT ? " read CLXDAT" : " read DMACONR");
    } else if ((flags & RAW_WRITE) != 0) {
        const uint16_t *words = &test->words[statement->cycles.data];
        g_string_append_c(text, ' ');
        append_write(text, (uint16_t)target, false, words[0]);
        const int count = words[3] != 0 || words[2] != 0 ? 4 : words[1] != 0 ? 2 : 1;
        for (int i = 1; i < count; i++) {
            g_string_append_printf(text, " $%04x", words[i]);
        }
    }
}

static void append_expected(GString *text, const Case *test, const Statement *statement)
{
    switch (statement->kind) {
    case STATEMENT_CLXDAT:
        g_string_append_printf(text, " $%04" PRIx32, statement->scalar);
        break;
    case STATEMENT_CRC:
        g_string_append_printf(text, " $%08" PRIx32, statement->memory.value);
        break;
    case STATEMENT_BUS:
        g_string_append_printf(text, " $%08" PRIx32, statement->scalar);
        break;
    case STATEMENT_SLOTS:
    case STATEMENT_TRACE:
    case STATEMENT_IRQ: {
        const char *string = test->strings + statement->scalar;
        g_string_append_printf(text, " %s", *string != '\0' ? string : "none");
        break;
    }
    case STATEMENT_TIMING:
        g_string_append_printf(text, " %" PRIu32 " %" PRIu32, statement->timing.lead,
                               statement->timing.busy);
        break;
    default:
        g_string_append_printf(text, " %" PRIu32, statement->scalar);
        break;
    }
}

static void append_observation(GString *text, const Case *test, const Statement *statement)
{
    if (statement->kind == STATEMENT_MEM && !statement->show) {
        append_words(text, "expect mem", test, statement);
        return;
    }
    g_string_append_printf(text, "%s %s", statement->show ? "show" : "expect",
                           observation_names[statement->kind - STATEMENT_BZERO]);
    if (statement->kind == STATEMENT_MEM || statement->kind == STATEMENT_CRC) {
        append_block(text, statement);
    }
    if (!statement->show) {
        append_expected(text, test, statement);
    }
}

void writer_append_statement(GString *text, const Case *test, const Statement *statement)
{
    switch (statement->kind) {
    case STATEMENT_POKE:
        append_words(text, "poke", test, statement);
        break;
    case STATEMENT_FILL:
        g_string_append(text, "fill");
        append_block(text, statement);
        g_string_append_printf(text, " $%04" PRIx32, statement->memory.value);
        break;
    case STATEMENT_NOISE:
        g_string_append(text, "noise");
        append_block(text, statement);
        g_string_append_printf(text, " $%08" PRIx32, statement->memory.value);
        if (statement->memory.draws != 1) {
            g_string_append_printf(text, " %" PRIu32, statement->memory.draws);
        }
        break;
    case STATEMENT_WRITE:
        append_write(text, statement->write.reg, statement->write.is_long, statement->write.value);
        break;
    case STATEMENT_WAIT:
        g_string_append(text, "wait");
        break;
    case STATEMENT_IDLE:
        g_string_append_printf(text, "idle %" PRIu32, statement->scalar);
        break;
    case STATEMENT_FRAME:
        g_string_append(text, "frame");
        if (statement->scalar != 0) {
            g_string_append_printf(text, " poll %" PRIu32, statement->scalar);
        }
        break;
    case STATEMENT_CONTENTION:
        append_contention(text, statement);
        break;
    case STATEMENT_BEAM:
        g_string_append_printf(text, "beam %" PRIu32, statement->beam.line);
        if (statement->beam.cycle != 0) {
            g_string_append_printf(text, " %" PRIu32, statement->beam.cycle);
        }
        break;
    case STATEMENT_RESET:
        g_string_append(text, "reset");
        break;
    case STATEMENT_CYCLES:
        append_cycles(text, test, statement);
        break;
    case STATEMENT_SCREENSHOT:
        g_string_append(text, "screenshot ");
        append_name(text, test->strings + statement->picture.name);
        break;
    case STATEMENT_PICTURE:
        append_picture(text, test, statement);
        break;
    default:
        append_observation(text, test, statement);
        break;
    }
    g_string_append(text, "\n");
}

void writer_append_case(GString *text, const Case *test)
{
    g_string_append(text, "case ");
    append_name(text, test->name);
    g_string_append_c(text, '\n');
    if (test->chipset != BLITREF_OCS) {
        g_string_append_printf(text, "chipset %s\n", chipset_names[test->chipset]);
    }
    for (size_t i = 0; i < test->count; i++) {
        writer_append_statement(text, test, &test->statements[i]);
    }
}
