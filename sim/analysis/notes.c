#include "analysis/notes.h"

#include <inttypes.h>
#include <stdlib.h>

#include "scenario/registers.h"

/* These follow the members of Unsettled in Notes.given. */
enum {
    NOTE_EARLY_BZERO = UNSETTLED_KINDS,
    NOTE_UNSET_POINTER,
    NOTE_ASCENDING_FILL,
    NOTE_OFF_THE_END,
};

static const uint16_t high_word_of[BLITREF_CHANNELS] = {BLITREF_BLTAPTH, BLITREF_BLTBPTH,
                                                        BLITREF_BLTCPTH, BLITREF_BLTDPTH};

static const char *const unsettled_notes[UNSETTLED_KINDS] = {
    [UNSETTLED_WRITE_DURING_BLIT] =
        "what the chip then does is unsettled, so the rest of the case is not compared with the "
        "model; `wait` first",
    [UNSETTLED_BUSY_BUS_TIMING] = "the exact timing of a blit on a busy bus is unsettled; rely on "
                                  "its results and the order of its accesses",
    [UNSETTLED_LINE_WITHOUT_A] =
        "a line with USEA off is unsettled, and WinUAE draws nothing; set USEA in BLTCON0",
    [UNSETTLED_LINE_WITH_B] = "a line with USEB on is unsettled, and Minimig ignores the bit; "
                              "clear USEB and put the pattern in BLTBDAT",
    [UNSETTLED_LINE_WIDTH] = "a line with a width other than 2 is unsettled, and can hang Minimig; "
                             "give it a width of 2",
    [UNSETTLED_B_AFTER_LINE] = "what B holds in an area blit with B off straight after a line is "
                               "unsettled; write BLTBDAT first",
    [UNSETTLED_DOFF] = "DOFF (BLTCON1 bit 7) is unsettled: nothing is stored here, but other "
                       "implementations store; clear USED instead",
    [UNSETTLED_LOWEST_MODULO] = "a modulo of -32768 with DESC is unsettled: it is subtracted here, "
                                "but WinUAE adds it; keep modulos above -32768",
    [UNSETTLED_BLTSIZH_START] = "the start-up time after BLTSIZH is unsettled, and vAmiga is a "
                                "cycle sooner; do not count on the exact cycle",
    [UNSETTLED_LEFT_EDGE] = "a collision in the pixel just left of the window is unsettled: there "
                            "is none here, but WinUAE reports it; keep objects inside the window",
    [UNSETTLED_BORDER] = "a collision in the right border, with no planes shown, or left of the "
                         "first fetched pixel is unsettled: there is none here, but others report "
                         "some; keep objects over the fetched planes",
    [UNSETTLED_HIRES_PIXEL] = "a collision in every second hires pixel is unsettled: it counts "
                              "here, but vAmiga and Minimig miss it; make objects two pixels wide",
    [UNSETTLED_SPRITE_SLOT] = "a sprite n with $18 + 4n = DDFSTRT is unsettled: it is lost here, "
                              "but gets one of its words elsewhere; start the fetch later or use a "
                              "lower sprite",
};

static void give(Notes *notes, unsigned note, uint32_t line, const char *format, ...)
    PRINTF_LIKE(4);

static void give(Notes *notes, unsigned note, uint32_t line, const char *format, ...)
{
    if ((notes->given & SET_OF(note)) != 0) {
        return;
    }
    notes->given |= SET_OF(note);
    const Case *test = notes->test;
    text_append_printable(notes->out, test->file != NULL ? test->file : test->name);
    text_printf(notes->out, ":%" PRIu32 ": note: ", line);
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(notes->out, format, arguments);
    va_end(arguments);
    text_append(notes->out, "\n");
}

static bool is_line(const BlitRecord *blit)
{
    return (blit->start.bltcon1 & BLITREF_LINE) != 0;
}

static void check_pointer_set(Notes *notes, const BlitRecord *blit, BlitrefChannel channel)
{
    /* A line fetches nothing through A, but keeps its error term in BLTAPTL. */
    const bool error_term =
        channel == BLITREF_A && is_line(blit) && (blit->start.bltcon0 & BLITREF_USEA) != 0;
    const bool accessed = blit->channel[channel].accesses > 0;
    const bool lacks_high = accessed && !notes->pointer[channel].high_set;
    const bool lacks_low = (accessed || error_term) && !notes->pointer[channel].low_set;
    if (lacks_high || lacks_low) {
        const uint16_t high = high_word_of[channel];
        give(notes, NOTE_UNSET_POINTER, blit->line,
             "channel %c is in use, but its pointer %s was never set; write it before the size",
             'A' + channel,
             lacks_high && lacks_low ? register_pointer_name(high)
                                     : register_name((uint16_t)(high + 2 * lacks_low)));
    }
}

/* Whether the addresses that a channel used lie in RAM even before they are wrapped. */
static bool stays_in_ram(const BlitRecord *blit, BlitrefChannel channel, int64_t ram_bytes)
{
    const BlitrefBlitterRegs *regs = &blit->start;
    const int64_t first = regs->pointer[channel];
    if (is_line(blit) && channel != BLITREF_B) {
        /* D follows C, and C has wrapped if its range is more than its steps can span. */
        const int64_t range = blit->channel[BLITREF_C].highest - blit->channel[BLITREF_C].lowest;
        return first < ram_bytes && range <= regs->rows * (abs(regs->modulo[BLITREF_C]) + 2LL);
    }
    const int64_t direction = !is_line(blit) && (regs->bltcon1 & BLITREF_DESC) != 0 ? -1 : 1;
    const int64_t row_bytes = is_line(blit) ? 0 : 2 * (int64_t)regs->words;
    const int64_t across = direction * (is_line(blit) ? 0 : row_bytes - 2);
    const int64_t down = direction * (row_bytes + regs->modulo[channel]) * (regs->rows - 1);
    const int64_t lowest = first + (across < 0 ? across : 0) + (down < 0 ? down : 0);
    return lowest >= 0 && lowest + llabs(across) + llabs(down) < ram_bytes;
}

static void check_pointer_range(Notes *notes, const BlitRecord *blit, BlitrefChannel channel)
{
    const uint32_t ram_bytes = case_ram_bytes(notes->test);
    if (blit->channel[channel].accesses > 0 && (notes->pointer[channel].high >= ram_bytes >> 16 ||
                                                !stays_in_ram(blit, channel, ram_bytes))) {
        give(notes, NOTE_OFF_THE_END, blit->line,
             "%s runs off the end of chip RAM (%" PRIu32
             " KiB) and wraps; check the pointer, its modulo, the size and DESC",
             register_pointer_name(high_word_of[channel]), ram_bytes >> 10);
    }
}

static void check_blit(Notes *notes, const BlitRecord *blit)
{
    for (BlitrefChannel channel = BLITREF_A; channel < BLITREF_CHANNELS; channel++) {
        check_pointer_set(notes, blit, channel);
        check_pointer_range(notes, blit, channel);
    }
    const uint16_t bltcon1 = blit->start.bltcon1;
    if (is_line(blit)) {
        notes->pointer[BLITREF_D] = notes->pointer[BLITREF_C];
    } else if ((bltcon1 & (BLITREF_IFE | BLITREF_EFE)) != 0 && (bltcon1 & BLITREF_DESC) == 0) {
        give(notes, NOTE_ASCENDING_FILL, blit->line,
             "fill without DESC: the carry runs leftwards in a word, but the words go rightwards; "
             "set DESC and point at the last word");
    }
}

static void follow_write(Notes *notes, uint16_t reg, uint16_t value)
{
    notes->last_reg = reg;
    notes->blit_pending |= reg == BLITREF_BLTSIZE || (reg == BLITREF_BLTSIZH && (notes->test->chipset != BLITREF_OCS));
    for (BlitrefChannel channel = BLITREF_A; channel < BLITREF_CHANNELS; channel++) {
        if (reg == high_word_of[channel]) {
            notes->pointer[channel].high_set = true;
            notes->pointer[channel].high = value;
        }
        notes->pointer[channel].low_set |= reg == high_word_of[channel] + 2;
    }
}

/* A case's own writes and pauses stall a blit too, but they are not what makes a bus busy. */
static bool has_contention(const Case *test)
{
    for (size_t i = 0; i < test->count; i++) {
        const Statement *statement = &test->statements[i];
        if (statement->kind == STATEMENT_CONTENTION &&
            statement->contention.kind != CONTENTION_NONE) {
            return true;
        }
    }
    return false;
}

/* After a write during a blit, the bench reports the end of no more blits. */
static bool is_before_end(const Notes *notes, const Event *read)
{
    return read->busy ||
           (notes->blit_pending && (notes->given & SET_OF(UNSETTLED_WRITE_DURING_BLIT)) == 0);
}

static void note_unsettled(Notes *notes, Unsettled situation, uint32_t line)
{
    if (situation == UNSETTLED_WRITE_DURING_BLIT) {
        const char *name = register_name(notes->last_reg);
        give(notes, situation, line, "%s is written while the blitter is busy: %s",
             name != NULL ? name : "a register", unsettled_notes[situation]);
    } else if (situation != UNSETTLED_BUSY_BUS_TIMING || has_contention(notes->test)) {
        give(notes, situation, line, "%s", unsettled_notes[situation]);
    }
}

static void notify(void *context, const Event *event)
{
    Notes *notes = context;
    if (event->kind == EVENT_WRITE) {
        follow_write(notes, event->reg, event->value);
    } else if (event->kind == EVENT_BLIT) {
        notes->blit_pending = false;
        check_blit(notes, event->blit);
    } else if (event->kind == EVENT_BZERO && is_before_end(notes, event)) {
        give(notes, NOTE_EARLY_BZERO, event->line,
             "BZERO is read before the end of the blit, so it is not the result yet; `wait` first");
    } else if (event->kind == EVENT_UNSETTLED) {
        note_unsettled(notes, event->situation, event->line);
    }
}

Subscriber notes_observer(Notes *notes, const Case *test, Text *out)
{
    *notes = (Notes){.test = test, .out = out};
    return (Subscriber){notify, notes};
}
