/* The fast path. While the blitter is steady, whole rows and dots pass at a time, without the
 * sequencer. tests/model shows that it leaves what the ticks would. */
#include "blitter_parts.h"

enum {
    FEWEST_SLOTS = 2, /* of a word, or of a pass of a dot */
    A = BLITREF_USEA,
    B = BLITREF_USEB,
    C = BLITREF_USEC,
    D = BLITREF_USED,
    FILL = 1, /* with those, it makes the kind of a blit */
};

uint32_t blitref_blitter_words_left(const BlitrefBlitter *blitter)
{
    if (blitter->stage == BLITREF_STAGE_START_1) {
        return blitter->regs.rows * blitter->regs.words;
    }
    return blitter->busy ? blitter->rows_left * blitter->width - blitter->x : 0;
}

static inline uint32_t directed(const BlitrefBlitter *blitter, int32_t bytes)
{
    return (uint32_t)(blitter->descending ? -bytes : bytes);
}

/* From a row's first slot to the blit's last. It works on copies, which no store to RAM can alias,
 * and the pointers wrap only where they are used. */
static ALWAYS_INLINE void run_rows_of_kind(BlitrefBlitter *blitter, BlitrefRam ram, unsigned kind)
{
    BlitrefBlitterRegs *regs = &blitter->regs;
    const uint64_t terms[2] = {blitter->terms[0], blitter->terms[1]};
    const uint16_t first_mask = regs->bltafwm, last_mask = regs->bltalwm;
    const bool desc = blitter->descending, exclusive = bltcon1_has(blitter, BLITREF_EFE);
    const bool fci = bltcon1_has(blitter, BLITREF_FCI);
    const unsigned ash = shift_of(regs->bltcon0), bsh = shift_of(regs->bltcon1);
    const uint32_t width = blitter->width, wrap = (ram.bytes - 1) & POINTER_BITS;
    const uint32_t step = directed(blitter, WORD_BYTES);
    const uint32_t modulo_a = directed(blitter, regs->modulo[BLITREF_A]);
    const uint32_t modulo_b = directed(blitter, regs->modulo[BLITREF_B]);
    const uint32_t modulo_c = directed(blitter, regs->modulo[BLITREF_C]);
    const uint32_t modulo_d = directed(blitter, regs->modulo[BLITREF_D]);

    uint32_t at_a = regs->pointer[BLITREF_A], at_b = regs->pointer[BLITREF_B];
    uint32_t at_c = regs->pointer[BLITREF_C], at_d = regs->pointer[BLITREF_D];
    uint16_t a = regs->data[BLITREF_A], c = regs->data[BLITREF_C];
    uint16_t previous_a = blitter->previous_a, previous_b = blitter->previous_b;
    uint16_t held_b = blitter->held_b, result = blitter->result, all_results = 0;
    bool owed = result_waits(blitter), carry = fci;

    for (uint32_t rows = blitter->rows_left; rows != 0; rows--) {
        uint16_t mask = first_mask;
        uint32_t step_d = step + modulo_d;
        carry = fci;
        for (uint32_t words = width; words != 0; words--) {
            if (kind & A) {
                a = ram.words[(at_a & wrap) / WORD_BYTES];
                at_a += step;
            }
            if (kind & B) {
                const uint16_t b = ram.words[(at_b & wrap) / WORD_BYTES];
                at_b += step;
                held_b = shift_word(b, previous_b, bsh, desc);
                previous_b = b;
            }
            if (kind & C) {
                c = ram.words[(at_c & wrap) / WORD_BYTES];
                at_c += step;
            }
            if ((kind & D) && owed) {
                ram.words[(at_d & wrap) / WORD_BYTES] = result;
                at_d += step_d;
            }
            const uint16_t masked = a & (words == 1 ? mask & last_mask : mask);
            result = minterm_apply(terms, shift_word(masked, previous_a, ash, desc), held_b, c);
            if (kind & FILL) {
                result = fill_word(result, exclusive, &carry);
            }
            all_results |= result;
            previous_a = masked;
            mask = ALL_ONES;
            step_d = step;
            owed = true;
        }
        at_a += (kind & A) ? modulo_a : 0;
        at_b += (kind & B) ? modulo_b : 0;
        at_c += (kind & C) ? modulo_c : 0;
    }

    regs->pointer[BLITREF_A] = at_a & POINTER_BITS;
    regs->pointer[BLITREF_B] = at_b & POINTER_BITS;
    regs->pointer[BLITREF_C] = at_c & POINTER_BITS;
    regs->pointer[BLITREF_D] = at_d & POINTER_BITS;
    regs->data[BLITREF_A] = a;
    regs->data[BLITREF_B] = (kind & B) ? previous_b : regs->data[BLITREF_B];
    regs->data[BLITREF_C] = c;
    blitter->last_fetched = (kind & C)   ? c
                            : (kind & B) ? previous_b
                            : (kind & A) ? a
                                         : blitter->last_fetched;
    blitter->previous_a = previous_a;
    blitter->previous_b = previous_b;
    blitter->held_b = held_b;
    blitter->result = result;
    blitter->fill_carry = carry;
    blitter->zero &= all_results == 0;
}

/* Returns the cycles taken. The commonest kinds each get a loop without the tests. */
NEVER_INLINE static uint64_t run_rows(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    const unsigned kind = (blitter->regs.bltcon0 & (A | B | C | D)) | area_fills(blitter) * FILL;
    switch (kind) {
    case A | B: /* collision tests */
        run_rows_of_kind(blitter, *ram, A | B);
        break;
    case A | C:
        run_rows_of_kind(blitter, *ram, A | C);
        break;
    case A | B | C:
        run_rows_of_kind(blitter, *ram, A | B | C);
        break;
    case D: /* a clear */
        run_rows_of_kind(blitter, *ram, D);
        break;
    case A | D: /* a copy */
        run_rows_of_kind(blitter, *ram, A | D);
        break;
    case A | B | C | D: /* a cookie cut */
        run_rows_of_kind(blitter, *ram, A | B | C | D);
        break;
    default:
        run_rows_of_kind(blitter, *ram, kind);
    }
    const unsigned slots = (unsigned)FEWEST_SLOTS + ((blitter->has & BLITREF_TOKEN_2) != 0) +
                           ((blitter->has & BLITREF_TOKEN_4) != 0);
    const uint64_t words = blitref_blitter_words_left(blitter);

    /* What the last slot would leave. Its result is still on its way to D. */
    blitter->rows_left = 0;
    blitter->tokens = 0;
    blitter->busy = blitter->owed = false;
    blitter->word_ends = ENDED_NOW;
    blitter->stage = BLITREF_STAGE_DRAIN;
    return words * slots;
}

/* From a dot's first slot to that of the last dot, in a line without USEB. Returns the cycles. */
NEVER_INLINE static uint64_t run_dots(BlitrefBlitter *blitter, BlitrefRam ram)
{
    const uint64_t dots = blitter->rows_left - 1;
    BlitrefBlitter copy = *blitter;
    copy.width = LINE_WIDTH; /* as it was, but now the compiler knows */
    for (; copy.rows_left != 1; copy.rows_left--) {
        copy.x = 0;
        line_begin_dot(&copy);
        line_make_result(&copy, &ram);

        copy.x = 1;
        line_advance(&copy);
        line_store(&copy, &ram);
    }
    copy.x = 0;
    copy.results = blitter->results;
    *blitter = copy;
    return dots * LINE_WIDTH * FEWEST_SLOTS;
}

uint64_t blitref_blitter_finish(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    uint64_t cycles = 0;
    while (blitter->stage != BLITREF_STAGE_IDLE) {
        /* A word that ended a cycle ago may be the second of two, and so owe no D. */
        if (blitter->stage == BLITREF_STAGE_AREA_A && blitter->steady && starts_row(blitter) &&
            !(blitter->word_ends & ENDED_1_CYCLE_AGO)) {
            cycles += run_rows(blitter, ram);
        } else if (blitter->stage == BLITREF_STAGE_LINE_OPEN && blitter->steady &&
                   !uses(blitter, BLITREF_B)) {
            cycles += run_dots(blitter, *ram);
        }
        blitref_blitter_tick(blitter, ram, true);
        cycles++;
    }
    return cycles;
}
