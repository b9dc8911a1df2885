/* Turns the bench's events into hits on the points of the test plan. */
#include "analysis/coverage.h"

#include "stimulus/registers.h"

static bool has(uint32_t value, uint32_t bits)
{
    return (value & bits) != 0;
}

static unsigned field(uint32_t value, uint32_t mask)
{
    return (value & mask) / (mask & -mask);
}

static unsigned highest_bit(uint32_t value)
{
    return 31 - (unsigned)__builtin_clz(value | 1);
}

static bool is_one_bit(uint32_t value)
{
    return value != 0 && (value & (value - 1)) == 0;
}

/* Counts the blitter's registers, over the gap before the data registers. */
static unsigned register_place(unsigned reg)
{
    const unsigned gap = reg >= BLITREF_BLTCDAT ? BLITREF_BLTCDAT - BLITREF_BLTDMOD - 2 : 0;
    return (reg - gap - BLITREF_BLTCON0) / 2;
}

static ModuloClass modulo_class(int16_t modulo)
{
    if (modulo < 0) {
        return modulo == INT16_MIN ? MODULO_LOWEST : MODULO_NEGATIVE;
    }
    return modulo == 0 ? MODULO_ZERO : modulo == INT16_MAX - 1 ? MODULO_HIGHEST : MODULO_POSITIVE;
}

static void count_area_channel(Coverage *coverage, const BlitRecord *blit, BlitrefChannel channel)
{
    const BlitrefBlitterRegs *regs = &blit->start;
    const bool desc = has(regs->bltcon1, BLITREF_DESC);
    const uint32_t changed = regs->pointer[channel] ^ blit->end.pointer[channel];
    if (changed != 0) {
        coverage->carry[channel][desc][highest_bit(changed) - 1]++;
    }
    if (regs->rows > 1) {
        coverage->modulo[channel][desc][modulo_class(regs->modulo[channel])]++;
    }
    const uint32_t ram_bytes = blit->ecs ? BLITREF_ECS_RAM_BYTES : BLITREF_OCS_RAM_BYTES;
    if (blit->channel[channel].accesses > 0 && blit->channel[channel].lowest == 0 &&
        blit->channel[channel].highest == ram_bytes - 2) {
        coverage->wrap[blit->ecs][channel]++;
    }
    const int32_t words_apart =
        ((int32_t)regs->pointer[BLITREF_D] - (int32_t)regs->pointer[channel]) / 2;
    if (channel != BLITREF_D && has(regs->bltcon0, BLITREF_USED) && regs->words > 2 &&
        words_apart >= -2 && words_apart <= 2) {
        coverage->overlap[channel][desc][words_apart + 2]++;
    }
}

/* The registers on which an area blit's work depends, as a set of places. */
static uint32_t registers_used(uint16_t bltcon0)
{
    uint32_t used = SET_OF(register_place(BLITREF_BLTALWM) + 1) - 1;
    for (BlitrefChannel channel = BLITREF_A; channel < BLITREF_CHANNELS; channel++) {
        if (has(bltcon0, channel_enable(channel))) {
            const unsigned pointer = register_place(channel_pointer_register(channel));
            used |= SET_OF(pointer) | SET_OF(pointer + 1) |
                    SET_OF(register_place(channel_modulo_register(channel)));
        } else if (channel != BLITREF_D) {
            used |= SET_OF(register_place(channel_data_register(channel)));
        }
    }
    return used;
}

static void count_leftovers(const CoverageProbe *probe, uint16_t bltcon0)
{
    const unsigned after = probe->blitted ? 1 + probe->last_mode : 0;
    for (uint32_t left = registers_used(bltcon0) & ~probe->written; left != 0; left &= left - 1) {
        const unsigned place = (unsigned)__builtin_ctz(left);
        const unsigned sizes_before = place > COVERED_SIZE_PLACE ? COVERED_SIZE_REGISTERS : 0;
        probe->coverage->leftover[place - sizes_before][after]++;
    }
}

static void count_area(Coverage *coverage, const BlitRecord *blit)
{
    const BlitrefBlitterRegs *regs = &blit->start;
    const bool desc = has(regs->bltcon1, BLITREF_DESC);
    const unsigned ash = field(regs->bltcon0, SHIFT_FIELD);
    coverage->channels[field(regs->bltcon1, FILL_FIELD)][has(regs->bltcon1, BLITREF_FCI)][desc]
                      [field(regs->bltcon0, CHANNEL_FIELD)]++;
    coverage->shift_b[has(regs->bltcon0, BLITREF_USEB)][desc][field(regs->bltcon1, SHIFT_FIELD)]++;
    if (has(regs->bltcon0, BLITREF_USEA)) {
        const int masked = (regs->bltafwm != UINT16_MAX) + 2 * (regs->bltalwm != UINT16_MAX);
        coverage->shift_a[masked][regs->words < 3 ? regs->words - 1 : 2][desc][ash]++;
        coverage->bzero_shift[has(regs->bltcon0, BLITREF_USED)][blit->zero][ash]++;
    }
    for (BlitrefChannel channel = BLITREF_A; channel < BLITREF_CHANNELS; channel++) {
        if (has(regs->bltcon0, channel_enable(channel))) {
            count_area_channel(coverage, blit, channel);
        }
    }
}

static void count_line(Coverage *coverage, const BlitrefBlitterRegs *regs)
{
    if (regs->rows > 2) {
        coverage->octant[has(regs->bltcon1, BLITREF_SING)][has(regs->bltcon1, BLITREF_SIGN)]
                        [has(regs->bltcon0, BLITREF_USEC)]
                        [field(regs->bltcon1, BLITREF_SUD | BLITREF_SUL | BLITREF_AUL)]++;
    }
    coverage->line_channels[regs->words != LINE_WORDS][field(regs->bltcon0, CHANNEL_FIELD)]++;
    coverage->line_shifts[field(regs->bltcon0, SHIFT_FIELD)][field(regs->bltcon1, SHIFT_FIELD)]++;
}

static Decider decider_of(const BlitrefResults *results)
{
    if (results->nonzero != 1) {
        return results->nonzero == 0 ? BY_NONE : BY_SEVERAL;
    }
    if (results->last_nonzero == 0) {
        return BY_FIRST;
    }
    return results->last_nonzero + 1 == results->count ? BY_LAST : BY_MIDDLE;
}

static void count_bzero(Coverage *coverage, const BlitRecord *blit, BlitMode mode)
{
    const BlitrefResults *results = &blit->results;
    const bool writes = has(blit->start.bltcon0, mode == MODE_LINE ? BLITREF_USEC : BLITREF_USED);
    if (results->count >= 3) {
        coverage->bzero_word[mode][writes][decider_of(results)]++;
    }
    if (results->nonzero == 1 && is_one_bit(results->bits)) {
        coverage->bzero_pixel[mode][highest_bit(results->bits)]++;
    }
}

static void count_size(Coverage *coverage, const BlitRecord *blit, BlitMode mode)
{
    /* Sizes written again during a blit may leave a record that mixes the two forms. */
    const bool ecs_form =
        blit->by_bltsizh || blit->start.rows > OCS_MAX_ROWS || blit->start.words > OCS_MAX_WORDS;
    (ecs_form ? coverage->ecs_rows : coverage->bltsize_rows)[highest_bit(blit->start.rows)]++;
    if (mode != MODE_LINE) {
        (ecs_form ? coverage->ecs_words
                  : coverage->bltsize_words)[highest_bit(blit->start.words)]++;
        const uint32_t rows = blit->start.rows;
        const uint32_t words = blit->start.words;
        coverage->rectangle[(rows >= 16) + (rows >= 128)][(words >= 4) + (words >= 32)]++;
    }
}

static void count_blit(CoverageProbe *probe, const BlitRecord *blit)
{
    Coverage *coverage = probe->coverage;
    const BlitrefBlitterRegs *regs = &blit->start;
    BlitMode mode = MODE_LINE;
    if (has(regs->bltcon1, BLITREF_LINE)) {
        count_line(coverage, regs);
    } else {
        mode = has(regs->bltcon1, FILL_FIELD) ? MODE_FILL : MODE_AREA;
        count_area(coverage, blit);
        count_leftovers(probe, regs->bltcon0);
    }
    coverage->minterm[mode][field(regs->bltcon0, 0xf0)][field(regs->bltcon0, 0x0f)]++;
    count_bzero(coverage, blit, mode);
    count_size(coverage, blit, mode);
    for (uint32_t stages = blit->stalled_stages >> BLITREF_STAGE_START_1; stages != 0;
         stages &= stages - 1) {
        coverage->stall[__builtin_ctz(stages)][blit->paused]++;
    }
    if (probe->blitted) {
        coverage->chain[probe->last_mode][mode]++;
    }
    probe->blitted = true;
    probe->last_mode = mode;
    probe->written = 0;
}

static void count_write(CoverageProbe *probe, const Event *event)
{
    if (register_is_blitters(event->reg)) {
        probe->written |= SET_OF(register_place(event->reg));
        probe->coverage->write[register_place(event->reg)][probe->ecs][event->busy]++;
    } else if (event->reg == BLITREF_BPLCON0) {
        probe->bplcon0 = event->value;
    } else if (event->reg == BLITREF_BPLCON1) {
        probe->bplcon1 = event->value;
    } else if (event->reg == BLITREF_CLXCON) {
        probe->clxcon = event->value;
    }
}

static void count_clxcon(Coverage *coverage, uint16_t clxcon, uint16_t hits)
{
    enum {
        PLAYFIELDS_HIT = 0x0001,
        GROUP_0_HITS = 0x0022
    };
    for (unsigned plane = 0; plane < BLITREF_PLANES; plane++) {
        const bool enabled = has(clxcon >> CLXCON_ENABLE_POSITION, SET_OF(plane));
        const int match = enabled ? 1 + has(clxcon, SET_OF(plane)) : 0;
        coverage->clxcon_plane[match][has(hits, PLAYFIELDS_HIT)][plane]++;
    }
    for (unsigned group = 0; group < BLITREF_SPRITES / 2; group++) {
        const bool counted = has(field(clxcon, CLXCON_SPRITES), SET_OF(group));
        coverage->clxcon_sprite[counted][has((uint32_t)hits >> group, GROUP_0_HITS)][group]++;
    }
}

static void count_frame(const CoverageProbe *probe, const Event *event)
{
    Coverage *coverage = probe->coverage;
    const uint16_t hits = event->value & (uint16_t)~BLITREF_CLXDAT_EMPTY;
    const bool hires = has(probe->bplcon0, BLITREF_HIRES);
    const bool dual = has(probe->bplcon0, BLITREF_DBLPF);
    coverage->planes[hires][dual][field(probe->bplcon0, PLANES_FIELD)]++;
    coverage->frame[event->polled][event->busy][hits != 0]++;
    if (hits == 0) {
        return;
    }
    if (is_one_bit(hits)) {
        coverage->clxdat_alone[highest_bit(hits)]++;
    }
    for (unsigned bit = 0; bit < COVERED_CLXDAT_BITS; bit++) {
        coverage->clxdat_bit[hires][dual][has(hits, SET_OF(bit))][bit]++;
    }
    coverage->scroll[field(probe->bplcon1, 0xf0)][field(probe->bplcon1, 0x0f)]++;
    count_clxcon(coverage, probe->clxcon, hits);
}

static void notify(void *context, const Event *event)
{
    CoverageProbe *probe = context;
    switch (event->kind) {
    case EVENT_CASE:
        *probe = (CoverageProbe){.coverage = probe->coverage, .ecs = event->ecs};
        break;
    case EVENT_WRITE:
        count_write(probe, event);
        break;
    case EVENT_BLIT:
        count_blit(probe, event->blit);
        break;
    case EVENT_FRAME:
        count_frame(probe, event);
        break;
    case EVENT_BZERO:
        probe->coverage->read[0][event->value != 0]++;
        break;
    case EVENT_CLXDAT:
        probe->coverage->read[1][event->value != BLITREF_CLXDAT_EMPTY]++;
        break;
    case EVENT_UNSETTLED:
        probe->coverage->unsettled[event->situation]++;
        break;
    }
}

Subscriber coverage_subscriber(CoverageProbe *probe, Coverage *coverage)
{
    *probe = (CoverageProbe){.coverage = coverage};
    return (Subscriber){notify, probe};
}
