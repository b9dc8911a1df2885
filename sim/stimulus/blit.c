/* Chooses one blit: its controls and size, the writes that set it up, and its data. */
#include "stimulus/builder.h"

enum {
    MINTERM_ROWS = 8,
    MINTERM_ROW_A = 4,
    AREA_MODE_BITS = BLITREF_FCI | BLITREF_DESC,
    LINE_MODE_BITS = BLITREF_SIGN | BLITREF_SUD | BLITREF_SUL | BLITREF_AUL | BLITREF_SING,
    UNUSED_BLTCON1_BITS = 0x0f20,
};

static bool is_line(const Blit *blit)
{
    return (blit->bltcon1 & BLITREF_LINE) != 0;
}

/* ---- Controls ---- */

bool blit_controls_allowed(const Builder *b, uint16_t bltcon0, uint16_t bltcon1)
{
    if ((bltcon1 & BLITREF_DOFF) && !has_feature(b, FEATURE_ECS)) {
        return false;
    }
    if (bltcon1 & BLITREF_LINE) {
        return has_feature(b, FEATURE_LINE);
    }
    const bool uses_d = (bltcon0 & BLITREF_USED) != 0;
    if (!uses_d && !has_feature(b, FEATURE_BZERO)) {
        return false;
    }
    if (bltcon1 & FILL_FIELD) {
        return has_feature(b, FEATURE_FILL);
    }
    if (has_feature(b, FEATURE_AREA) || has_feature(b, FEATURE_FILL)) {
        return has_feature(b, FEATURE_AREA);
    }
    /* A plain area blit carries the features that have no other blit to ride on. */
    return has_feature(b, FEATURE_BZERO)
               ? !uses_d
               : has_feature(b, FEATURE_LIVE) || !has_feature(b, FEATURE_LINE);
}

static uint16_t choose_shift(Builder *b)
{
    return chance(b, 12) ? 0 : any_bits(b, SHIFT_FIELD);
}

static uint16_t choose_bltcon1(Builder *b)
{
    uint16_t bltcon1 = choose_shift(b);
    if (chance(b, 35)) {
        bltcon1 |= BLITREF_LINE | any_bits(b, LINE_MODE_BITS);
    } else {
        bltcon1 |= any_bits(b, AREA_MODE_BITS);
        if (chance(b, 35)) {
            bltcon1 |= (uint16_t)(BLITREF_IFE * up_to(b, 3)); /* IFE, EFE or both */
        }
    }
    if (chance(b, 15)) {
        bltcon1 |= any_bits(b, UNUSED_BLTCON1_BITS | BLITREF_SIGN | BLITREF_DOFF);
    }
    if (!b->options->unsettled && (b->tolerated & BLITREF_DOUBT_DOFF) && added_chance(b, 50)) {
        bltcon1 |= BLITREF_DOFF;
    }
    return bltcon1;
}

static uint16_t choose_minterm(Builder *b, bool quiet)
{
    /* Copies, the cookie cut, the exclusive-or line, and the games' collision tests. */
    static const uint8_t classics[] = {0xf0, 0xcc, 0xaa, 0xca, 0x4a, 0xc0, 0xa0, 0x88, 0x80, 0x96};
    if (chance(b, 20)) {
        return classics[below(b, G_N_ELEMENTS(classics))];
    }
    const uint16_t minterm = any_bits(b, BLITREF_MINTERM);
    return quiet && chance(b, 50) ? any_bits(b, minterm) : minterm;
}

static uint16_t choose_bltcon0(Builder *b, const Blit *blit)
{
    uint16_t channels = any_bits(b, CHANNEL_FIELD);
    if (is_line(blit)) {
        channels |= chance(b, 65) ? BLITREF_USEA : 0;
        channels |= blit->long_line || chance(b, blit->quiet ? 40 : 80) ? BLITREF_USEC : 0;
        if (!(b->tolerated & BLITREF_DOUBT_LINE_SECOND_B) || unsettled_chance(b, 65)) {
            channels &= (uint16_t)~BLITREF_USEB;
        }
    } else if (blit->least_words > 0 || (!blit->quiet && chance(b, 70))) {
        channels |= BLITREF_USED; /* without D, noise shows next to nothing */
    }
    const uint16_t shift = choose_shift(b);
    return shift | channels | choose_minterm(b, blit->quiet);
}

static void choose_controls(Builder *b, Blit *blit)
{
    enum {
        TRIES = 64 /* after which the features are taken to allow nothing better */
    };
    const BlitrefBlitterRegs *left = &blitter_of(b)->regs;
    for (uint32_t tries = 0;; tries++) {
        const uint32_t keep_percent = tries == 0 ? blit->keep_percent : 0;
        const uint32_t rewrite_percent = tries == 0 ? blit->rewrite_percent : 0;
        blit->bltcon1 = chance(b, keep_percent) ? left->bltcon1 : choose_bltcon1(b);
        blit->bltcon1 = pick_rewrite(b, BLITREF_BLTCON1, blit->bltcon1, rewrite_percent);
        if (blit->shape != NULL && blit->long_line) {
            blit->bltcon1 = (blit->bltcon1 & (SHIFT_FIELD | BLITREF_SIGN)) | blit->shape->line_bits;
        }
        blit->bltcon0 = chance(b, keep_percent) ? left->bltcon0 : choose_bltcon0(b, blit);
        blit->bltcon0 = pick_rewrite(b, BLITREF_BLTCON0, blit->bltcon0, rewrite_percent);
        if (tries >= TRIES && blit->shape == NULL) {
            blit->least_words = 0;
        } else if (blit->least_words > 0 ? is_line(blit) != blit->long_line
                                         : is_line(blit) && blit->no_line) {
            continue;
        }
        if (blit_controls_allowed(b, blit->bltcon0, blit->bltcon1)) {
            return;
        }
    }
}

/* ---- Size ---- */

static void choose_size_of_at_least(Builder *b, Blit *blit)
{
    const uint32_t max_rows = has_ecs(b) ? BLITREF_ECS_MAX_ROWS : BLITREF_OCS_MAX_ROWS;
    const uint32_t max_words = has_ecs(b) ? BLITREF_ECS_MAX_WORDS : BLITREF_OCS_MAX_WORDS;
    if (is_line(blit)) {
        blit->rows = blit->least_words;
        blit->words = LINE_WORDS;
        return;
    }
    const uint32_t total = MIN(blit->least_words, max_rows * max_words);
    const uint32_t narrowest = (total + max_rows - 1) / max_rows;
    blit->words = (uint32_t)between(b, (int32_t)narrowest, (int32_t)MIN(total, max_words));
    blit->rows = (total + blit->words - 1) / blit->words;
}

/* Time goes with the size, so each larger class is that much rarer, and most are long in one
 * direction only. */
static void choose_any_size(Builder *b, Blit *blit)
{
    static const uint32_t screen_words[] = {20, 20, 22, 40};
    blit->rows = up_to(b, 3);
    blit->words = up_to(b, 3);
    if (one_in(b, 2400)) {
        blit->rows = chance(b, 50) ? 200 : 256;
        blit->words = screen_words[below(b, G_N_ELEMENTS(screen_words))];
    } else if (one_in(b, 2400)) {
        blit->rows = pick_length(b, BLITREF_OCS_MAX_ROWS / 4);
        blit->words = pick_length(b, BLITREF_OCS_MAX_WORDS);
    } else if (one_in(b, 3000)) {
        blit->rows = pick_length(b, 64);
        blit->words =
            pick_length(b, has_ecs(b) ? 2 * BLITREF_OCS_MAX_WORDS : BLITREF_OCS_MAX_WORDS);
    } else if (has_ecs(b) && one_in(b, 1500)) {
        blit->rows = pick_length(b, BLITREF_ECS_MAX_ROWS);
        blit->words = 1;
    } else if (has_ecs(b) && !is_line(blit) && one_in(b, 150)) {
        blit->rows = up_to(b, 2);
        blit->words = pick_length(b, BLITREF_ECS_MAX_WORDS);
    } else if (one_in(b, 200)) {
        blit->rows = pick_length(b, BLITREF_OCS_MAX_ROWS);
        blit->words = up_to(b, 2);
    } else if (chance(b, 2)) {
        blit->rows = pick_length(b, 64);
    } else if (is_line(blit)) {
        blit->rows = up_to(b, chance(b, 75) ? 8 : 36);
    } else if (chance(b, 7)) {
        blit->words = pick_length(b, BLITREF_OCS_MAX_WORDS);
    } else if (chance(b, 12)) {
        blit->rows = up_to(b, 8);
        blit->words = up_to(b, 8);
    }
    if (is_line(blit) && !unsettled_chance(b, 15)) {
        blit->words = LINE_WORDS;
    }
}

static void choose_size(Builder *b, Blit *blit)
{
    if (blit->shape != NULL) {
        blit->rows = blit->shape->rows;
        blit->words = blit->shape->words;
        blit->by_bltsizh = blit->shape->by_bltsizh;
        return;
    }
    (blit->least_words > 0 ? choose_size_of_at_least : choose_any_size)(b, blit);
    blit->by_bltsizh = blit->rows > BLITREF_OCS_MAX_ROWS || blit->words > BLITREF_OCS_MAX_WORDS ||
                       (has_ecs(b) && chance(b, 40));
    /* Rely on the rows last given: on many of them, as after reset, only seldom. */
    const uint32_t latched = b->forecast.latched_rows;
    if (blit->by_bltsizh && blit->least_words == 0 && blit->words <= 3 && b->forecast.initialised &&
        chance(b, 40) && one_in(b, 1 + latched / 64)) {
        blit->rows = latched;
    }
}

/* ---- Data ---- */

/* Looks for a row of the minterm that is 0, and stays 0 where masks and shifts clear A. */
static void choose_backgrounds(Builder *b, Blit *blit)
{
    uint32_t row = below(b, MINTERM_ROWS);
    const uint32_t step = 2 * below(b, MINTERM_ROWS / 2) + 1;
    for (int tries = 0; tries < MINTERM_ROWS; tries++) {
        if ((blit->bltcon0 & (1U << row | 1U << row % MINTERM_ROW_A)) == 0) {
            break;
        }
        row = (row + step) % MINTERM_ROWS;
    }
    for (BlitrefChannel source = BLITREF_A; source < BLITREF_D; source++) {
        blit->background[source] = row & (MINTERM_ROW_A >> source) ? UINT16_MAX : 0;
    }
    const uint32_t word = pick_index(b, blit->rows * blit->words);
    blit->target = (word + chance(b, 8)) * WORD_BITS;
    blit->target += pick_index(b, WORD_BITS);
    blit->pair = !is_line(blit) && (blit->bltcon1 & FILL_FIELD) && chance(b, 50);
}

/* The pixel of a source that its shift takes to the target, or now and then just beside it. It
 * wraps to a large number if it lies before the first. */
static uint32_t aim(Builder *b, const Blit *blit, BlitrefChannel source)
{
    const uint16_t control[BLITREF_D] = {[BLITREF_A] = blit->bltcon0, [BLITREF_B] = blit->bltcon1};
    const uint32_t pixel = blit->target - (control[source] >> BLITREF_SHIFT_POSITION);
    return chance(b, 20) ? pixel + (uint32_t)between(b, -1, 1) : pixel;
}

static uint16_t with_odd_pixel(const Blit *blit, BlitrefChannel source, uint32_t pixel)
{
    const uint32_t place = pixel % WORD_BITS;
    const uint32_t bit = bltcon1_descends(blit->bltcon1) ? place : WORD_BITS - 1 - place;
    /* A fill spreads one pixel over the rest of its row, but an exclusive one makes one of two. */
    const uint32_t pixels = blit->pair ? 3 : 1;
    return blit->background[source] ^ (uint16_t)(pixels << bit);
}

static uint16_t choose_data_register(Builder *b, const Blit *blit, BlitrefChannel source)
{
    if (is_line(blit) && source == BLITREF_A && chance(b, 55)) {
        return 1U << (WORD_BITS - 1);
    }
    if (!blit->quiet) {
        return pick_word(b);
    }
    return chance(b, 50) ? blit->background[source]
                         : with_odd_pixel(blit, source, aim(b, blit, source));
}

static Region area_region(const BlitrefBlitterRegs *regs, const Blit *blit, BlitrefChannel channel)
{
    Region region = {regs->pointer[channel], 2 * (int32_t)blit->words + regs->modulo[channel],
                     blit->rows, blit->words};
    if (bltcon1_descends(blit->bltcon1)) {
        region.address -= 2 * (blit->words - 1);
        region.stride = -region.stride;
    }
    return region;
}

/* What a line could read through B or C. Of a long line, the start is enough. */
static Region line_region(const BlitrefBlitterRegs *regs, const Blit *blit, BlitrefChannel source)
{
    enum {
        DOTS = 2 * WORD_BITS,
        REACH_WORDS = DOTS / WORD_BITS
    };
    const uint32_t rows = MIN(blit->rows, DOTS);
    const int32_t modulo = regs->modulo[source];
    if (source == BLITREF_B) {
        return (Region){regs->pointer[source], modulo, rows, 1};
    }
    const bool upwards = blit->bltcon1 & (blit->bltcon1 & BLITREF_SUD ? BLITREF_SUL : BLITREF_AUL);
    return (Region){regs->pointer[source] - 2 * REACH_WORDS, upwards ? -modulo : modulo, rows,
                    2 * REACH_WORDS + 1};
}

static void add_source(Builder *b, const Blit *blit, BlitrefChannel source)
{
    const Region region =
        (is_line(blit) ? line_region : area_region)(&blitter_of(b)->regs, blit, source);
    if (!blit->quiet) {
        add_noise(b, region, blit->least_words > 0 || chance(b, 75) ? 1 : up_to(b, 4));
        return;
    }
    if (is_line(blit) && blit->background[source] == 0 && chance(b, 50)) {
        add_noise(b, region, up_to(b, 6));
        return;
    }
    add_fill(b, region, blit->background[source]);
    const uint32_t pixel = aim(b, blit, source);
    const uint32_t row = pixel / WORD_BITS / region.words;
    const uint32_t step = pixel / WORD_BITS % region.words;
    const uint32_t column = bltcon1_descends(blit->bltcon1) ? region.words - 1 - step : step;
    const uint16_t word = with_odd_pixel(blit, source, pixel);
    if (row <= region.rows && chance(b, 70)) {
        add_poke(b, region.address + (uint32_t)region.stride * row + 2 * column, &word, 1);
    }
}

void blit_add_data(Builder *b, const Blit *blit)
{
    /* On zeros, a lost or stray write of zero would not show in memory. */
    if (!is_line(blit) && (blit->least_words > 0 || chance(b, 30))) {
        add_noise(b, area_region(&blitter_of(b)->regs, blit, BLITREF_D), 1);
    }
    for (BlitrefChannel source = is_line(blit) ? BLITREF_B : BLITREF_A; source < BLITREF_D;
         source++) {
        if (blit->bltcon0 & blitref_use_bit(source)) {
            add_source(b, blit, source);
        }
    }
    b->forecast.ram_word = blit->background[BLITREF_C];
}

/* ---- The set-up ---- */

typedef struct {
    uint32_t pointer[BLITREF_CHANNELS];
    uint16_t modulo[BLITREF_CHANNELS];
} Addressing;

static void choose_channel(Builder *b, const Blit *blit, Addressing *chosen, BlitrefChannel channel)
{
    if (channel != BLITREF_A && chance(b, channel == BLITREF_D ? 35 : 6)) {
        const uint32_t overlapped = below(b, channel);
        const int32_t words_apart = chance(b, 30) ? 0 : between(b, -3, 3);
        chosen->pointer[channel] = chosen->pointer[overlapped] + 2 * (uint32_t)words_apart;
        chosen->modulo[channel] = chosen->modulo[overlapped];
        return;
    }
    /* The rows of a long blit lie close together, so that few are stored over again. */
    chosen->modulo[channel] = blit->least_words > 0 && !is_line(blit) ? (uint16_t)(2 * below(b, 2))
                                                                      : pick_modulo(b, blit->words);

    /* About how far the pointer moves: in a row, or in the whole blit. */
    const int32_t row = is_line(blit) ? 2 : 2 * (int32_t)blit->words;
    const int32_t rows = (int32_t)MIN(blit->rows, BLITREF_OCS_MAX_ROWS);
    const int32_t travel = chance(b, 40) ? row : (row + (int16_t)chosen->modulo[channel]) * rows;
    const bool backwards = is_line(blit) ? chance(b, 50) : bltcon1_descends(blit->bltcon1);
    chosen->pointer[channel] = pick_pointer(b, backwards ? -travel : travel);
}

static Addressing choose_addressing(Builder *b, const Blit *blit)
{
    Addressing chosen = {0};
    for (BlitrefChannel channel = BLITREF_A; channel < BLITREF_CHANNELS; channel++) {
        choose_channel(b, blit, &chosen, channel);
    }
    if (is_line(blit) && chance(b, 55)) {
        /* Bresenham's terms, as a program would work them out. SIGN may disagree with them. */
        const uint32_t dx = blit->rows - 1;
        const uint32_t dy = pick_index(b, dx + 1);
        chosen.pointer[BLITREF_A] &= ~(uint32_t)UINT16_MAX;
        chosen.pointer[BLITREF_A] |= (uint16_t)(4 * dy - 2 * dx);
        chosen.modulo[BLITREF_A] = (uint16_t)(4 * (dy - dx));
        chosen.modulo[BLITREF_B] = (uint16_t)(4 * dy);
    }
    if (is_line(blit) && chance(b, 60)) {
        chosen.pointer[BLITREF_D] = chosen.pointer[BLITREF_C];
    }
    return chosen;
}

/* A register that the blit should ignore is still written at times, to show that it does. */
static bool is_written(Builder *b, const Blit *blit, bool matters)
{
    return !b->forecast.initialised ||
           (!chance(b, blit->keep_percent) && (matters || chance(b, 25)));
}

static void set_up(Blit *blit, uint16_t reg, uint16_t value)
{
    blit->setup[blit->setup_count++] = (SetupWrite){reg, false, value};
}

static void set_up_pointer(Builder *b, Blit *blit, uint16_t reg, uint32_t pointer)
{
    if (chance(b, 80)) {
        blit->setup[blit->setup_count++] = (SetupWrite){reg, true, pointer};
        return;
    }
    if (!b->forecast.initialised || chance(b, 70)) {
        set_up(blit, reg, (uint16_t)(pointer >> WORD_BITS));
    }
    if (!b->forecast.initialised || chance(b, 70)) {
        set_up(blit, reg + 2, (uint16_t)pointer);
    }
}

static void set_up_channels(Builder *b, Blit *blit)
{
    const Addressing chosen = choose_addressing(b, blit);
    for (BlitrefChannel channel = BLITREF_A; channel < BLITREF_CHANNELS; channel++) {
        const bool used = (blit->bltcon0 & blitref_use_bit(channel)) != 0;
        if (is_written(b, blit, used || is_line(blit))) {
            set_up_pointer(b, blit, blitref_pointer_register(channel), chosen.pointer[channel]);
        }
        if (is_written(b, blit, used || is_line(blit))) {
            set_up(blit, blitref_modulo_register(channel), chosen.modulo[channel]);
        }
        const bool fetched = used && !(is_line(blit) && channel == BLITREF_A);
        if (channel != BLITREF_D && is_written(b, blit, !fetched)) {
            set_up(blit, blitref_data_register(channel), choose_data_register(b, blit, channel));
        }
    }
}

/* From `first` on. A pointer that is given its old value goes back to where the last blit began. */
static void rewrite_setup(Builder *b, Blit *blit, uint32_t first)
{
    for (SetupWrite *write = &blit->setup[first]; write < &blit->setup[blit->setup_count];
         write++) {
        const uint16_t high = (uint16_t)(write->value >> WORD_BITS), low = (uint16_t)write->value;
        const uint16_t last_reg = (uint16_t)(write->reg + 2 * write->is_long);
        write->value = pick_rewrite(b, last_reg, low, blit->rewrite_percent);
        if (write->is_long) {
            write->value |= (uint32_t)pick_rewrite(b, write->reg, high, blit->rewrite_percent)
                            << WORD_BITS;
        }
    }
}

static void choose_setup(Builder *b, Blit *blit)
{
    const BlitrefBlitterRegs *left = &blitter_of(b)->regs;
    /* BLTCON0 gets a wrong minterm, which is put right at the end through BLTCON0L. */
    const bool late_minterm = has_ecs(b) && !chance(b, blit->keep_percent) && chance(b, 15);
    const uint16_t wrong_bits = late_minterm ? any_bits(b, BLITREF_MINTERM) : 0;
    const bool anew = !b->forecast.initialised || blit->rewrite_percent > 0;
    if (blit->bltcon0 != left->bltcon0 || anew) {
        set_up(blit, BLITREF_BLTCON0, blit->bltcon0 ^ wrong_bits);
    }
    if (blit->bltcon1 != left->bltcon1 || anew) {
        set_up(blit, BLITREF_BLTCON1, blit->bltcon1);
    }
    const uint32_t controls = blit->setup_count;
    for (uint32_t mask = BLITREF_BLTAFWM; mask <= BLITREF_BLTALWM; mask += 2) {
        if (is_written(b, blit, true)) {
            set_up(blit, (uint16_t)mask, chance(b, 40) ? UINT16_MAX : pick_word(b));
        }
    }
    set_up_channels(b, blit);
    rewrite_setup(b, blit, controls);
    for (uint32_t count = chance(b, 50) ? blit->setup_count : 0; count > 1; count--) {
        SetupWrite *swapped = &blit->setup[below(b, count)];
        const SetupWrite last = blit->setup[count - 1];
        blit->setup[count - 1] = *swapped;
        *swapped = last;
    }
    if (!b->forecast.initialised) {
        /* The first load of B may have shifted in bits that nobody wrote. */
        set_up(blit, BLITREF_BLTBDAT, choose_data_register(b, blit, BLITREF_B));
    }
    if (late_minterm) {
        const uint16_t ignored = added_chance(b, 40) ? 0 : any_bits(b, (uint16_t)~BLITREF_MINTERM);
        set_up(blit, BLITREF_BLTCON0L, ignored | (blit->bltcon0 & BLITREF_MINTERM));
    }
}

void blit_choose(Builder *b, Blit *blit)
{
    blit->quiet = blit->least_words == 0 && chance(b, 40);
    if (blit->least_words == 0 && added_chance(b, blitter_of(b)->regs.rows > 0 ? 15 : 2)) {
        blit->rewrite_percent = added_chance(b, 50) ? 90 : 25;
    }
    choose_controls(b, blit);
    choose_size(b, blit);
    if (blit->quiet) {
        choose_backgrounds(b, blit);
    }
    choose_setup(b, blit);
}
