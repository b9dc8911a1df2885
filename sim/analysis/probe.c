/* Turns the testbench's events into hits on the points of the test plan. */
#include "analysis/coverage.h"

#include "analysis/plan.h"
#include "stimulus/registers.h"

enum {
    OCTANT_FIELD = BLITREF_SUD | BLITREF_SUL | BLITREF_AUL,
    PF2PRI = 0x0040,            /* in BPLCON2 */
    SPRITE_PRIORITIES = 0x0024, /* either puts all sprites before a playfield */
};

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

static void count_area_channel(Coverage *coverage, const BlitRecord *blit, BlitrefChannel channel,
                               bool ecs)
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
    const uint32_t ram_bytes = ecs ? BLITREF_ECS_RAM_BYTES : BLITREF_OCS_RAM_BYTES;
    if (blit->channel[channel].accesses > 0 && blit->channel[channel].lowest == 0 &&
        blit->channel[channel].highest == ram_bytes - 2) {
        coverage->wrap[ecs][channel]++;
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
        if (has(bltcon0, blitref_use_bit(channel))) {
            const unsigned pointer = register_place(blitref_pointer_register(channel));
            used |= SET_OF(pointer) | SET_OF(pointer + 1) |
                    SET_OF(register_place(blitref_modulo_register(channel)));
        } else if (channel != BLITREF_D) {
            used |= SET_OF(register_place(blitref_data_register(channel)));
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

static void count_area(Coverage *coverage, const BlitRecord *blit, bool ecs)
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
        if (has(regs->bltcon0, blitref_use_bit(channel))) {
            count_area_channel(coverage, blit, channel, ecs);
        }
    }
}

static void count_line(Coverage *coverage, const BlitrefBlitterRegs *regs)
{
    if (regs->rows > 2) {
        coverage->octant[has(regs->bltcon1, BLITREF_SING)][has(regs->bltcon1, BLITREF_SIGN)]
                        [has(regs->bltcon0, BLITREF_USEC)][field(regs->bltcon1, OCTANT_FIELD)]++;
    }
    coverage->line_channels[regs->words != LINE_WORDS][field(regs->bltcon0, CHANNEL_FIELD)]++;
    coverage->line_shifts[field(regs->bltcon0, SHIFT_FIELD)][field(regs->bltcon1, SHIFT_FIELD)]++;
}

static NonzeroWords nonzero_words(const BlitrefResults *results)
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
        coverage->bzero_word[mode][writes][nonzero_words(results)]++;
    }
    if (results->nonzero == 1 && is_one_bit(results->bits)) {
        coverage->bzero_pixel[mode][highest_bit(results->bits)]++;
    }
}

/* Counts a size that is 1, 2, 3, 4, 5, 7, 8, 9, 15 and so on, in that order. */
static void count_edge(uint64_t *counters, uint32_t size)
{
    const unsigned bit = highest_bit(size + 1);
    const uint32_t past_edge = size + 1 - (UINT32_C(1) << bit);
    if (size < 3) {
        counters[size - 1]++;
    } else if (past_edge < 3) {
        counters[3 * bit - 4 + past_edge]++;
    }
}

static void count_size(Coverage *coverage, const BlitRecord *blit, BlitMode mode)
{
    /* Sizes written again during a blit may leave a record that mixes the two forms. */
    const bool ecs_form = blit->by_bltsizh || blit->start.rows > BLITREF_OCS_MAX_ROWS ||
                          blit->start.words > BLITREF_OCS_MAX_WORDS;
    (ecs_form ? coverage->ecs_rows : coverage->bltsize_rows)[highest_bit(blit->start.rows)]++;
    const bool line = mode == MODE_LINE;
    count_edge(ecs_form ? coverage->ecs_edge_rows[line] : coverage->edge_rows[line],
               blit->start.rows);
    if (line && blit->start.rows >= BLITREF_OCS_MAX_ROWS &&
        has(blit->start.bltcon0, BLITREF_USEC)) {
        coverage->long_line[ecs_form][has(blit->start.bltcon1, BLITREF_SING)]
                           [field(blit->start.bltcon1, OCTANT_FIELD)]++;
    } else if (!line) {
        count_edge(ecs_form ? coverage->ecs_edge_words : coverage->edge_words, blit->start.words);
        (ecs_form ? coverage->ecs_words
                  : coverage->bltsize_words)[highest_bit(blit->start.words)]++;
        const uint32_t rows = blit->start.rows;
        const uint32_t words = blit->start.words;
        coverage->rectangle[(rows >= 16) + (rows >= 128)][(words >= 4) + (words >= 32)]++;
    }
}

static void count_blit(const CoverageProbe *probe, const BlitRecord *blit, BlitMode mode)
{
    Coverage *coverage = probe->coverage;
    const BlitrefBlitterRegs *regs = &blit->start;
    if (mode == MODE_LINE) {
        count_line(coverage, regs);
    } else {
        count_area(coverage, blit, probe->ecs);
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
}

static void count_set(uint64_t *counters, uint32_t set)
{
    for (; set != 0; set &= set - 1) {
        counters[__builtin_ctz(set)]++;
    }
}

static void count_blit_writes(const CoverageProbe *probe)
{
    Coverage *coverage = probe->coverage;
    for (int busy = 0; busy <= 1; busy++) {
        for (uint32_t set = probe->blit.writes[busy]; set != 0; set &= set - 1) {
            coverage->write[__builtin_ctz(set)][probe->ecs][busy]++;
        }
    }
    for (int phase = 0; phase < COVERED_PHASES; phase++) {
        for (uint32_t set = probe->blit.live_writes[phase]; set != 0; set &= set - 1) {
            coverage->live_write[__builtin_ctz(set)][phase]++;
        }
    }
    for (RewriteKind kind = 0; kind < REWRITES; kind++) {
        count_set(coverage->rewrite[kind], probe->blit.rewrites[kind]);
    }
    count_set(coverage->live_effect, probe->blit.effects);
    count_set(coverage->weak_rule,
              probe->blit.doubts % BLITREF_DOUBT_DOFF_FETCHED / (2 * BLITREF_DOUBTS_OPEN));
}

static void end_blit(CoverageProbe *probe, const Event *event)
{
    const uint16_t bltcon1 = event->blit->start.bltcon1;
    const BlitMode mode = has(bltcon1, BLITREF_LINE) ? MODE_LINE
                          : has(bltcon1, FILL_FIELD) ? MODE_FILL
                                                     : MODE_AREA;
    if (event->checked) {
        count_blit(probe, event->blit, mode);
        count_blit_writes(probe);
        probe->coverage->aga_blit[mode][probe->last_written[BLITREF_FMODE / 2] != 0] +=
            probe->chipset == BLITREF_AGA;
    }
    probe->blitted = true;
    probe->last_mode = mode;
    probe->written = 0;
    memset(&probe->blit, 0, sizeof probe->blit);
}

/* -1 outside an area blit. */
static int phase_of(BlitrefStage stage)
{
    enum {
        START_UP,
        STAGE_1,
        DRAIN = STAGE_1 + 4
    };
    if (stage >= BLITREF_STAGE_DRAIN) {
        return DRAIN + (int)stage - BLITREF_STAGE_DRAIN;
    }
    if (stage == BLITREF_STAGE_IDLE || stage > BLITREF_STAGE_AREA_D) {
        return -1;
    }
    return stage < BLITREF_STAGE_AREA_A ? START_UP : STAGE_1 + (int)stage - BLITREF_STAGE_AREA_A;
}

/* As a set of the kinds of register in the group `mid_frame`. */
static uint32_t target_of(uint16_t reg)
{
    static const uint16_t ranges[COVERED_TARGETS][2] = {
        {BLITREF_BLTCON0, BLITREF_BLTADAT},
        {BLITREF_COP1LCH, BLITREF_COPJMP2},
        {BLITREF_DIWSTRT, BLITREF_DIWSTOP},
        {BLITREF_DDFSTRT, BLITREF_DDFSTOP},
        {BLITREF_DMACON, BLITREF_DMACON},
        {BLITREF_CLXCON, BLITREF_CLXCON},
        {BLITREF_BPLPTH(1), BLITREF_BPLPTH(BLITREF_PLANES) + 2},
        {BLITREF_BPLCON0, BLITREF_BPLCON0},
        {BLITREF_BPLCON1, BLITREF_BPLCON1},
        {BLITREF_BPL1MOD, BLITREF_BPL2MOD},
        {BLITREF_SPRPTH(0), BLITREF_SPRPTH(7) + 2},
        {BLITREF_SPRPOS(0), BLITREF_SPRDATB(7)},
    };
    for (unsigned target = 0; target < COVERED_TARGETS; target++) {
        if (reg >= ranges[target][0] && reg <= ranges[target][1]) {
            return SET_OF(target);
        }
    }
    return 0;
}

/* As a set of the kinds of register in the group `display_rewrite`. */
static uint32_t control_of(uint16_t reg, BlitrefChipset chipset)
{
    static const struct {
        uint16_t reg;
        BlitrefChipset since;
    } singles[] = {
        {BLITREF_DIWSTRT, BLITREF_OCS}, {BLITREF_DIWSTOP, BLITREF_OCS},
        {BLITREF_DIWHIGH, BLITREF_ECS}, {BLITREF_DDFSTRT, BLITREF_OCS},
        {BLITREF_DDFSTOP, BLITREF_OCS}, {BLITREF_CLXCON, BLITREF_OCS},
        {BLITREF_CLXCON2, BLITREF_AGA}, {BLITREF_BPLCON0, BLITREF_OCS},
        {BLITREF_BPLCON1, BLITREF_OCS}, {BLITREF_FMODE, BLITREF_AGA},
    };
    const uint32_t planes = SET_OF(G_N_ELEMENTS(singles));
    if (blitref_holds_pixels(reg)) {
        return reg < BLITREF_SPRPOS(0) ? planes : planes << (1 + reg % 8 / 2);
    }
    for (unsigned i = 0; i < G_N_ELEMENTS(singles); i++) {
        if (reg == singles[i].reg && chipset >= singles[i].since) {
            return SET_OF(i);
        }
    }
    return 0;
}

/* A scene begins by writing zeros, which shows nothing: there, a zero must replace something. */
static void follow_rewrite(CoverageProbe *probe, const Event *event)
{
    uint16_t *last = &probe->last_written[event->reg / 2 % BLITREF_REGISTER_WORDS];
    const RewriteKind kind = event->value == 0 ? REWRITE_ZERO : REWRITE_SAME;
    if (event->value == 0 || event->value == *last) {
        if (blitref_is_blitter_register(event->reg, probe->ecs)) {
            probe->blit.rewrites[kind] |= SET_OF(register_place(event->reg));
        } else if (*last != 0) {
            probe->frame.rewrites[kind] |= control_of(event->reg, probe->chipset);
        }
    }
    *last = event->value;
}

static void follow_write(CoverageProbe *probe, const Event *event)
{
    follow_rewrite(probe, event);
    if (event->in_frame) {
        probe->frame.writes[event->copper] |= target_of(event->reg);
    }
    if (!blitref_is_blitter_register(event->reg, true)) {
        return;
    }
    const uint32_t written = SET_OF(register_place(event->reg));
    const int phase = phase_of(event->chips->blitter.stage);
    probe->written |= written;
    probe->blit.writes[event->busy] |= written;
    if (phase >= 0 && (probe->ecs || !blitref_is_ecs_blitter_register(event->reg))) {
        probe->blit.live_writes[phase] |= written;
    }
}

enum {
    PLAYFIELDS_HIT = 0x0001, /* in CLXDAT */
    GROUP_0_HITS = 0x0022,
};

/* 0 if CLXCON or CLXCON2 leaves the plane out, and else 1 + the value that it must have. */
static int match_of(uint16_t control, unsigned plane)
{
    return has(control >> BLITREF_ENBP_POSITION, SET_OF(plane)) ? 1 + has(control, SET_OF(plane))
                                                                : 0;
}

static void count_clxcon(Coverage *coverage, uint16_t clxcon, uint16_t hits)
{
    for (unsigned plane = 0; plane < BLITREF_PLANES; plane++) {
        coverage->clxcon_plane[match_of(clxcon, plane)][has(hits, PLAYFIELDS_HIT)][plane]++;
    }
    for (unsigned group = 0; group < BLITREF_SPRITES / 2; group++) {
        const bool counted = has(field(clxcon, CLXCON_SPRITES), SET_OF(group));
        coverage->clxcon_sprite[counted][has((uint32_t)hits >> group, GROUP_0_HITS)][group]++;
    }
}

static void count_aga(Coverage *coverage, const BlitrefBeam *beam, uint16_t hits)
{
    static const uint8_t widths[] = {0, 1, 1, 2};
    const uint16_t fmode = blitref_beam_peek(beam, BLITREF_FMODE);
    const uint16_t bplcon0 = blitref_beam_peek(beam, BLITREF_BPLCON0);
    const unsigned planes = field(bplcon0, PLANES_FIELD) + 8U * has(bplcon0, BLITREF_BPU3);
    if (planes >= 1 && planes <= BLITREF_AGA_PLANES) {
        coverage->aga_planes[widths[field(fmode, BLITREF_FMODE_PLANES)]][planes - 1]++;
    }
    coverage->aga_sprites[widths[field(fmode, BLITREF_FMODE_SPRITES)]][hits > PLAYFIELDS_HIT]++;
    for (unsigned plane = 0; plane < BLITREF_AGA_PLANES - BLITREF_PLANES; plane++) {
        const int match = match_of(blitref_beam_peek(beam, BLITREF_CLXCON2), plane);
        coverage->clxcon2_plane[match][has(hits, PLAYFIELDS_HIT)][plane]++;
    }
}

/* The registers count as the frame left them. */
static void count_frame(const CoverageProbe *probe, const Event *event)
{
    Coverage *coverage = probe->coverage;
    const BlitrefBeam *beam = &event->chips->beam;
    const uint16_t bplcon0 = blitref_beam_peek(beam, BLITREF_BPLCON0);
    const uint16_t bplcon1 = blitref_beam_peek(beam, BLITREF_BPLCON1);
    const uint16_t hits = event->value & (uint16_t)~BLITREF_CLXDAT_EMPTY;
    const bool hires = has(bplcon0, BLITREF_HIRES);
    const bool dual = has(bplcon0, BLITREF_DBLPF);
    coverage->planes[hires][dual][field(bplcon0, PLANES_FIELD)]++;
    coverage->frame[event->polled][event->busy][hits != 0]++;
    if (hits == 0) {
        return;
    }
    if (is_one_bit(hits)) {
        coverage->clxdat_alone[highest_bit(hits)]++;
    }
    for (unsigned bit = 0; bit < BLITREF_CLXDAT_BITS; bit++) {
        coverage->clxdat_bit[hires][dual][has(hits, SET_OF(bit))][bit]++;
    }
    coverage->scroll[field(bplcon1, 0xf0)][field(bplcon1, 0x0f)]++;
    count_clxcon(coverage, blitref_beam_peek(beam, BLITREF_CLXCON), hits);
    count_set(coverage->mid_frame[0], probe->frame.writes[0]);
    count_set(coverage->mid_frame[1], probe->frame.writes[1]);
    for (RewriteKind kind = 0; kind < REWRITES; kind++) {
        count_set(coverage->display_rewrite[kind], probe->frame.rewrites[kind]);
    }
    const uint16_t bplcon2 = blitref_beam_peek(beam, BLITREF_BPLCON2);
    coverage->priority[has(bplcon0, BLITREF_HAM)][has(bplcon2, PF2PRI)]
                      [has(bplcon2, SPRITE_PRIORITIES)]++;
    if (beam->chipset == BLITREF_AGA) {
        count_aga(coverage, beam, hits);
    }
}

static void notify(void *context, const Event *event)
{
    CoverageProbe *probe = context;
    Coverage *coverage = probe->coverage;
    switch (event->kind) {
    case EVENT_CASE:
    case EVENT_RESET:
        *probe = (CoverageProbe){
            .coverage = coverage, .chipset = event->chipset, .ecs = event->chipset != BLITREF_OCS};
        break;
    case EVENT_WRITE:
        follow_write(probe, event);
        break;
    case EVENT_EFFECTS:
        probe->blit.effects |= event->set;
        break;
    case EVENT_UNSETTLED:
        probe->blit.doubts |= event->set;
        break;
    case EVENT_BLIT:
        end_blit(probe, event);
        break;
    case EVENT_FRAME:
        if (event->checked) {
            count_frame(probe, event);
        }
        memset(&probe->frame, 0, sizeof probe->frame);
        break;
    case EVENT_BZERO:
        coverage->read[0][event->value != 0] += event->checked;
        break;
    case EVENT_CLXDAT:
        coverage->read[1][event->value != BLITREF_CLXDAT_EMPTY] += event->checked;
        coverage->mid_frame_read[event->value != BLITREF_CLXDAT_EMPTY] +=
            event->checked && event->in_frame;
        break;
    default:
        break;
    }
}

Subscriber coverage_subscriber(CoverageProbe *probe, Coverage *coverage)
{
    *probe = (CoverageProbe){.coverage = coverage};
    coverage->versions |= SET_OF(PLAN_VERSION);
    return (Subscriber){notify, probe};
}
