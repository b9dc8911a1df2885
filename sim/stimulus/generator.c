/* The outline of a generated case: a chain of blits, or the frames of a scene. */
#include "stimulus/builder.h"

enum {
    SCENE_PERCENT = 6, /* scenes are slow: these take about half of the time */
    CONTENDED_PERCENT = 30,
    ECS_PERCENT = 40,
    AGA_PERCENT = 35,
    MARATHON_SPACING = 307, /* a prime, so that the shards of a run take turns */
    MARATHON_KINDS = MARATHON_FRAMES,
    EARLY_ROUNDS = 5, /* those within the first 10,000 cases */
    OCS_ROUND = 2,    /* has the largest blit of OCS, where the others have one of ECS */
    BUSY_ROUND = 4,   /* has contention */
    LATE_ROUND_SPACING = 16,
    MARATHON_FRAME_COUNT = 80,
    AGA_CHAIN_PERCENT = 8, /* of those past OCS; the time at which their BBUSY falls is unsettled */
    SWEEP_SPACING = 31,    /* at which no early marathon falls on a step of the sweep */
    SWEEP_FORMS = 6,       /* rows, dots or words, by BLTSIZE or by BLTSIZH */
    EDGE_SIZES = 43,       /* up to 32,768 */
    LINE_KINDS = 16,       /* octants, with and without SING */
    SWEEP_STEPS = SWEEP_FORMS * EDGE_SIZES + 2 * LINE_KINDS,
};

GeneratorOptions generator_options(const Policy *policy, const DeviceType *dut, uint64_t seed,
                                   FeatureSet features)
{
    if (features == 0) {
        features |= policy->units & UNIT_BLITTER ? BLITTER_FEATURES : 0;
        features |= policy->units & UNIT_COLLISION ? SET_OF(FEATURE_COLLISIONS) : 0;
    }
    return (GeneratorOptions){
        .seed = seed,
        .features = features,
        .unsettled = (policy->units & ~policy->strict_units) == 0,
        .aga = dut->takes_aga,
        .ocs_only = dut->ocs_only,
        .in_step = policy_keeps_step(policy),
    };
}

/* Marathons cost too much to be left to chance. They come at fixed indices, in rounds of one of
 * each kind, so that a run of the default length has five of each whatever its seed. */
static Marathon marathon_at(uint64_t index, uint32_t *early_round)
{
    const uint64_t number = index / MARATHON_SPACING;
    const uint64_t round = number / MARATHON_KINDS;
    *early_round = (uint32_t)(round % EARLY_ROUNDS);
    if (index % MARATHON_SPACING != MARATHON_SPACING - 1 ||
        (round >= EARLY_ROUNDS && round % LATE_ROUND_SPACING != 0)) {
        return MARATHON_NONE;
    }
    return (Marathon)(MARATHON_STALL + number % MARATHON_KINDS);
}

/* The powers of two and their neighbours: 1, 2, 3, 4, 5, 7, 8, 9, 15 and so on. */
static uint32_t edge_size(uint32_t number)
{
    return number < 2 ? number + 1 : (2U << (number + 1) / 3) + (number + 1) % 3 - 1;
}

static Shape line_shape(uint32_t dots, bool by_bltsizh, uint32_t kind)
{
    const uint16_t bits = (uint16_t)(BLITREF_LINE | kind % LINE_KINDS * BLITREF_SING);
    return (Shape){dots, LINE_WORDS, by_bltsizh, bits};
}

/* The sweep comes at fixed indices too. It has a thin blit for each edge size, from the smallest
 * up, and then a long line in each octant. */
static bool sweep_at(uint64_t index, Shape *shape)
{
    const uint64_t number = index / SWEEP_SPACING;
    if (index % SWEEP_SPACING != SWEEP_SPACING - 1 ||
        number / SWEEP_STEPS % LATE_ROUND_SPACING != 0) {
        return false;
    }
    const uint32_t step = (uint32_t)(number % SWEEP_STEPS);
    const uint32_t edge = step / SWEEP_FORMS, form = step % SWEEP_FORMS / 2;
    const bool by_bltsizh = step % 2;
    if (edge >= EDGE_SIZES) {
        *shape = line_shape(BLITREF_OCS_MAX_ROWS + (by_bltsizh ? step : 0), by_bltsizh, step / 2);
    } else if (form == 0) {
        *shape = line_shape(edge_size(edge), by_bltsizh, edge);
    } else {
        *shape = form == 1 ? (Shape){edge_size(edge), 1, by_bltsizh, 0}
                           : (Shape){2, edge_size(edge), by_bltsizh, 0};
    }
    return by_bltsizh
               ? shape->words <= BLITREF_ECS_MAX_WORDS
               : shape->words <= BLITREF_OCS_MAX_WORDS && shape->rows <= BLITREF_OCS_MAX_ROWS;
}

bool generator_is_marathon(uint64_t index)
{
    uint32_t round;
    Shape shape;
    return marathon_at(index, &round) != MARATHON_NONE ||
           (sweep_at(index, &shape) && shape.rows * shape.words >= BLITREF_OCS_MAX_ROWS);
}

static bool features_allow_shape(const Builder *b, const Shape *shape)
{
    return (!shape->by_bltsizh || has_feature(b, FEATURE_ECS)) &&
           (shape->line_bits != 0 ? has_feature(b, FEATURE_LINE)
                                  : has_feature(b, FEATURE_AREA) || has_feature(b, FEATURE_FILL));
}

static bool features_allow(const Builder *b, Marathon marathon)
{
    if (marathon == MARATHON_STALL || marathon == MARATHON_PAUSE) {
        return has_feature(b, FEATURE_CONTENTION);
    }
    return marathon == MARATHON_FRAMES ? has_feature(b, FEATURE_COLLISIONS)
                                       : (b->options->features & BLITTER_FEATURES) != 0;
}

/* A few short cases rely on rules that are waived, since much of such a case is still checked: the
 * results of a line with USEB, the addresses with DOFF, or the rules of the bus after a write
 * during a line. */
static uint32_t choose_tolerated_doubts(Builder *b, Marathon marathon)
{
    const uint32_t partial = BLITREF_DOUBTS_ACCESSES | BLITREF_DOUBTS_BZERO;
    const bool waived = marathon == MARATHON_NONE && chance(b, 1);
    if (b->options->unsettled) {
        return waived ? UINT32_MAX : ~(uint32_t)BLITREF_DOUBTS_OPEN;
    }
    const bool doff = marathon == MARATHON_NONE && added_chance(b, 1);
    return (waived ? partial : 0) | (doff ? BLITREF_DOUBT_DOFF : 0);
}

void generator_make_case(Case *test, const GeneratorOptions *options, uint64_t index)
{
    /* Mixed twice, so that neither near seeds nor near indices share a stream. */
    Random mixer = {options->seed};
    mixer.state = random_next(&mixer) + index;
    Builder builder = {.test = test, .options = options, .random = {random_next(&mixer)}};
    Builder *b = &builder;
    b->added.state = random_next(&mixer);

    static const uint32_t scales[EARLY_ROUNDS] = {1, 2, 1, 16, 1};
    uint32_t round;
    Marathon marathon = marathon_at(index, &round);
    const uint32_t scale = scales[round];
    marathon = features_allow(b, marathon) ? marathon : MARATHON_NONE;
    Shape shape;
    if (!options->first_edition && marathon == MARATHON_NONE && sweep_at(index, &shape) &&
        features_allow_shape(b, &shape)) {
        const bool ecs =
            has_feature(b, FEATURE_ECS) && (shape.by_bltsizh || chance(b, ECS_PERCENT));
        builder_start(b, index, ecs ? BLITREF_ECS : BLITREF_OCS);
        chain_add_shape(b, &shape);
        return;
    }
    b->tolerated = choose_tolerated_doubts(b, marathon);
    b->contended = has_feature(b, FEATURE_CONTENTION) &&
                   (marathon == MARATHON_NONE ? chance(b, CONTENDED_PERCENT) : round == BUSY_ROUND);

    if (marathon == MARATHON_FRAMES || (options->features & BLITTER_FEATURES) == 0 ||
        (marathon == MARATHON_NONE && has_feature(b, FEATURE_COLLISIONS) &&
         chance(b, SCENE_PERCENT))) {
        const bool aga = options->aga && chance(b, AGA_PERCENT);
        builder_start(b, index,
                      aga                                            ? BLITREF_AGA
                      : chance(b, ECS_PERCENT) && !options->ocs_only ? BLITREF_ECS
                                                                     : BLITREF_OCS);
        frames_add(b, marathon == MARATHON_FRAMES ? MARATHON_FRAME_COUNT * MIN(scale, 4) : 0);
    } else {
        const bool ecs = has_feature(b, FEATURE_ECS) &&
                         (marathon == MARATHON_WORDS ? round != OCS_ROUND : chance(b, ECS_PERCENT));
        const bool aga =
            ecs && options->aga && marathon == MARATHON_NONE && added_chance(b, AGA_CHAIN_PERCENT);
        builder_start(b, index, aga ? BLITREF_AGA : ecs ? BLITREF_ECS : BLITREF_OCS);
        chain_add(b, marathon, scale);
    }
}
