/* The classic mistakes in setting up a blit. Each test leaves out the idioms of correct code that
 * look like the mistake. */
#include "analysis/notes.h"

#include <inttypes.h>
#include <stdlib.h>

#include "stimulus/registers.h"

typedef struct {
    Notes *notes;
    const BlitSetup *setup;
    const BlitRecord *blit;
    const BlitrefBlitterRegs *regs;
    bool line;
} Review;

#define GIVE(review, topic, ...)                                                                   \
    notes_give((review)->notes, (review)->blit->line, topic, __VA_ARGS__)

static bool ever_written(const Review *review, unsigned reg)
{
    return (review->setup->ever & register_bit(reg)) != 0;
}

static bool is_fresh(const Review *review, unsigned reg)
{
    return (review->setup->fresh & register_bit(reg)) != 0;
}

static uint16_t written_value(const Review *review, unsigned reg)
{
    return review->setup->value[register_index(reg)];
}

static bool is_enabled(const Review *review, BlitrefChannel channel)
{
    return (review->regs->bltcon0 & blitref_use_bit(channel)) != 0;
}

/* Whether the addresses that a channel used lie in RAM even before they are wrapped. */
static bool stays_in_ram(const Review *review, BlitrefChannel channel, int64_t ram_bytes)
{
    const BlitrefBlitterRegs *regs = review->regs;
    const int64_t first = regs->pointer[channel];
    if (review->line && channel != BLITREF_B) {
        /* C has wrapped if its range is more than its steps can span. D only follows it. */
        const int64_t range =
            review->blit->channel[BLITREF_C].highest - review->blit->channel[BLITREF_C].lowest;
        const int64_t span = regs->rows * (abs(regs->modulo[BLITREF_C]) + 2LL);
        return first < ram_bytes && (channel == BLITREF_D || range <= span);
    }
    const int64_t direction = bltcon1_descends(regs->bltcon1) ? -1 : 1;
    const int64_t row_bytes = review->line ? 0 : 2 * (int64_t)regs->words;
    const int64_t across = direction * (review->line ? 0 : row_bytes - 2);
    const int64_t down = direction * (row_bytes + regs->modulo[channel]) * (regs->rows - 1);
    const int64_t lowest = first + MIN(across, 0) + MIN(down, 0);
    return lowest >= 0 && lowest + llabs(across) + llabs(down) < ram_bytes;
}

/* Correct code lets a pointer run on, to the next plane or the next piece of the same job. But C
 * and D that began together, as for a bob or a line, must be moved together. */
static bool continues(const Review *review, const BlitrefBlitterRegs *before,
                      BlitrefChannel channel)
{
    const BlitrefBlitterRegs *regs = review->regs;
    if (channel >= BLITREF_C && is_enabled(review, BLITREF_C) &&
        before->pointer[BLITREF_C] == before->pointer[BLITREF_D] &&
        regs->pointer[BLITREF_C] != regs->pointer[BLITREF_D]) {
        return false;
    }
    return regs->words == before->words && regs->modulo[channel] == before->modulo[channel] &&
           ((regs->bltcon0 ^ before->bltcon0) & CHANNEL_FIELD) == 0 &&
           ((regs->bltcon1 ^ before->bltcon1) & (BLITREF_LINE | BLITREF_DESC)) == 0;
}

/* Correct code adds x / 8 to the screen's address and shifts by x % 16, so that the pointer is odd
 * just when the shift is 8 or more. Such code also saves and restores the background at those
 * addresses, with no shift, and the saving comes first. */
static void check_odd_pointer(const Review *review, BlitrefChannel channel, const char *name)
{
    static const char unshifted[] = "%s is odd, but the blitter works on words and starts at "
                                    "$%06" PRIx32 "; use a shift to move by 8 pixels";
    const BlitrefBlitterRegs *regs = review->regs;
    const unsigned shifts = (regs->bltcon0 | regs->bltcon1) >> BLITREF_SHIFT_POSITION;
    bool *adds_bytes = &review->notes->chip.adds_bytes;
    if (shifts >= 8 && !*adds_bytes) {
        *adds_bytes = true;
        notes_withdraw(review->notes, unshifted);
    } else if (shifts == 0 && !*adds_bytes) {
        GIVE(review, channel, unshifted, name, regs->pointer[channel]);
    } else if (shifts > 0 && shifts < 8) {
        GIVE(review, channel,
             "%s is odd, but the blitter works on words and starts at $%06" PRIx32
             "; align the data, or add 8 to the shift",
             name, regs->pointer[channel]);
    }
}

static void check_pointer(const Review *review, BlitrefChannel channel, uint32_t ram_bytes)
{
    const uint16_t high = blitref_pointer_register(channel);
    const uint16_t low = high + 2;
    const char *name = register_pointer_name(high);
    const ChannelHistory *history = &review->notes->chip.history[channel];
    const bool accessed = review->blit->channel[channel].accesses > 0;
    /* A line fetches nothing through A, but keeps its error term in BLTAPTL. */
    const bool error_term = review->line && channel == BLITREF_A && is_enabled(review, channel);
    const bool lacks_high = accessed && !ever_written(review, high);
    const bool lacks_low = (accessed || error_term) && !ever_written(review, low);
    if ((lacks_high || lacks_low) && !history->moved) {
        GIVE(review, channel,
             "channel %c is in use, but its pointer %s was never set; write it before the size",
             'A' + channel, lacks_high && lacks_low ? name : register_name(lacks_low ? low : high));
    }
    if (!accessed) {
        return;
    }
    if (written_value(review, high) >= ram_bytes >> 16) {
        GIVE(review, channel,
             "%s is $%02x%04x, which is not in chip RAM (%" PRIu32
             " KiB), and the blitter reaches no other memory; put the data in chip RAM",
             name, written_value(review, high), written_value(review, low), ram_bytes >> 10);
    } else if (!stays_in_ram(review, channel, ram_bytes)) {
        GIVE(review, channel,
             "%s runs off the end of chip RAM (%" PRIu32
             " KiB) and wraps; check the pointer, its modulo, the size and DESC",
             name, ram_bytes >> 10);
    }
    if (history->moved && !continues(review, &history->start, channel)) {
        GIVE(review, channel,
             "%s is left over from the blit of %s, so channel %c starts at $%06" PRIx32
             ", where that one ended; write it before the size",
             name, notes_place(review->notes, history->line), 'A' + channel,
             review->regs->pointer[channel]);
    }
    if (is_fresh(review, low) && written_value(review, low) % 2 != 0) {
        check_odd_pointer(review, channel, name);
    }
}

static void check_source(const Review *review, BlitrefChannel source)
{
    const unsigned minterm = review->regs->bltcon0 & BLITREF_MINTERM;
    const bool fetches = is_enabled(review, source) && !(review->line && source == BLITREF_A);
    const uint16_t data = blitref_data_register(source);
    const ChannelHistory *history = &review->notes->chip.history[source];
    if (!minterm_reads(review->regs->bltcon0, source)) {
        if (fetches && !review->line) {
            GIVE(review, source,
                 "channel %c is enabled, but the minterm $%02X ignores it; check the minterm, or "
                 "clear USE%c",
                 'A' + source, minterm, 'A' + source);
        }
    } else if (!fetches && history->fetched) {
        GIVE(review, source,
             "the minterm $%02X reads %c, which is not fetched, and %s holds the last word that "
             "the blit of %s fetched; write it",
             minterm, 'A' + source, register_name(data), notes_place(review->notes, history->line));
    } else if (!fetches && !ever_written(review, data)) {
        GIVE(
            review, source,
            "the minterm $%02X reads %c, which is not fetched, and %s was never loaded; write it%s",
            minterm, 'A' + source, register_name(data),
            review->line ? "" : ", or enable the channel");
    }
}

static void check_masks(const Review *review)
{
    const BlitrefBlitterRegs *regs = review->regs;
    const bool reads_a = minterm_reads(regs->bltcon0, BLITREF_A);
    const bool lacks_first = !ever_written(review, BLITREF_BLTAFWM);
    const bool lacks_last = !ever_written(review, BLITREF_BLTALWM) && !review->line;
    const unsigned ash = regs->bltcon0 >> BLITREF_SHIFT_POSITION;
    const uint16_t shifted =
        (uint16_t)(bltcon1_descends(regs->bltcon1) ? UINT16_MAX << ash : UINT16_MAX >> ash);
    const bool masks_anew = (is_fresh(review, BLITREF_BLTAFWM) && regs->bltafwm != UINT16_MAX) ||
                            (is_fresh(review, BLITREF_BLTALWM) && regs->bltalwm != UINT16_MAX);
    if (reads_a && (lacks_first || lacks_last)) {
        GIVE(review, 0,
             "the word mask%s never written, so A loses the ends of its rows; write $ffff to let "
             "all through",
             lacks_first && lacks_last ? "s BLTAFWM and BLTALWM were"
             : lacks_first             ? " BLTAFWM was"
                                       : " BLTALWM was");
    } else if (review->line) {
        return;
    } else if (!reads_a && masks_anew &&
               minterm_reads(regs->bltcon0, BLITREF_B) + minterm_reads(regs->bltcon0, BLITREF_C) >
                   0) {
        GIVE(review, 0,
             "the word masks have no effect: they act on A alone, which the minterm $%02X ignores",
             regs->bltcon0 & BLITREF_MINTERM);
    } else if (reads_a && ash > 0 && regs->bltafwm == shifted &&
               (regs->bltalwm ^ shifted) == UINT16_MAX) {
        GIVE(review, 0,
             "the word masks $%04x and $%04x fit A after its shift of %u, but they act before the "
             "shift; $ffff and $0000 keep the same columns",
             regs->bltafwm, regs->bltalwm, ash);
    }
}

/* A line that is given no new start goes on from the last, and is meant to. */
static void check_line_state(const Review *review)
{
    const BlitrefBlitterRegs *regs = review->regs;
    const ChannelHistory *history = &review->notes->chip.history[BLITREF_C];
    if ((history->start.bltcon1 & BLITREF_LINE) == 0 || !is_fresh(review, BLITREF_BLTCPTL)) {
        return;
    }
    const struct {
        uint16_t reg, value, bits;
        const char *name;
    } states[] = {
        {BLITREF_BLTAPTL, (uint16_t)regs->pointer[BLITREF_A], 0xfffe, "the error term in BLTAPTL"},
        {BLITREF_BLTCON1, regs->bltcon1, BLITREF_SIGN, "SIGN in BLTCON1"},
        {BLITREF_BLTCON0, regs->bltcon0, SHIFT_FIELD, "the pixel (ASH) in BLTCON0"},
    };
    g_autoptr(GString) stale = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(states); i++) {
        if (!is_fresh(review, states[i].reg) &&
            ((written_value(review, states[i].reg) ^ states[i].value) & states[i].bits) != 0) {
            g_string_append_printf(stale, "%s%s", stale->len > 0 ? " and " : "", states[i].name);
        }
    }
    if (stale->len > 0) {
        GIVE(review, 0,
             "this line starts with state left over from the blit of %s: %s; write BLTAPTL, "
             "BLTCON0 and BLTCON1 for every line",
             notes_place(review->notes, history->line), stale->str);
    }
}

void notes_check_blit(Notes *notes, const BlitSetup *setup, const BlitRecord *blit,
                      uint32_t ram_bytes)
{
    const BlitrefBlitterRegs *regs = &blit->start;
    const Review review = {notes, setup, blit, regs, (regs->bltcon1 & BLITREF_LINE) != 0};
    ChannelHistory *history = notes->chip.history;
    for (BlitrefChannel channel = BLITREF_A; channel < BLITREF_CHANNELS; channel++) {
        history[channel].moved &= !is_fresh(&review, blitref_pointer_register(channel) + 2U);
        if (review.line || channel == BLITREF_D || minterm_reads(regs->bltcon0, channel)) {
            check_pointer(&review, channel, ram_bytes);
        }
        if (channel != BLITREF_D) {
            history[channel].fetched &= !is_fresh(&review, blitref_data_register(channel));
            check_source(&review, channel);
        }
    }
    check_masks(&review);
    if (review.line) {
        check_line_state(&review);
    } else if ((regs->bltcon1 & FILL_FIELD) != 0 && !bltcon1_descends(regs->bltcon1) &&
               regs->words > 1) {
        GIVE(&review, 0,
             "fill without DESC: the carry runs leftwards in a word, but the words go rightwards; "
             "set DESC and point at the last word");
    }
    for (BlitrefChannel channel = BLITREF_A; channel < BLITREF_CHANNELS; channel++) {
        if (blit->channel[channel].accesses > 0) {
            history[channel] = (ChannelHistory){blit->line, *regs, true, true};
        }
    }
}
