/* The shrinker takes away all that a failure does not need. Then each control of the blit is turned
 * the other way, one at a time. If the failure goes, whatever the data, that is a condition. */
#include "run/diagnosis.h"

#include <string.h>

#include "device/model.h"
#include "run/bench.h"
#include "scenario/writer.h"
#include "stimulus/stimulus.h"
#include "util/child.h"

enum {
    VARIANTS = 8, /* of the data, in each experiment */
    NOISE_WORDS = 256,
    EXTRA_PLAYS = 10, /* a long case takes some before it gets any shorter */
    WORK_OF_A_PROCESS = 15000,
    BLTCON0_POSITION = 16, /* in Place.controls */
    SHIFT_BITS = 0xf << BLITREF_SHIFT_POSITION,
    ODD_SHIFT = 5 << BLITREF_SHIFT_POSITION,
    FILL_BITS = BLITREF_IFE | BLITREF_EFE,
};

#define AREA_MODES (TRAIT(AREA) | TRAIT(FILL))
#define BLIT_MODES (AREA_MODES | TRAIT(LINE))

/* The shrinker removes these where it can, so those that it leaves are needed. */
#define SHRUNK_TRAITS                                                                              \
    (TRAIT_SPAN(NEGATIVE_MODULO, D_APART) | TRAIT_SPAN(HIRES, BORDER) |                            \
     TRAIT_SPAN(CONTENTION, AFTER_RESET))

/* How to give a blit a trait, and take it away, by bits of BLTCON0 and BLTCON1. */
typedef struct {
    TraitSet trait;
    TraitSet tried_for; /* a blit with any of these */
    uint32_t bits, on, off;
    uint16_t mask; /* or the register that takes it away with all ones */
} Switch;

// clang-format off
#define IN_BLTCON0(name, bits, on, off) {TRAIT(name), BLIT_MODES, (uint32_t)(bits) << BLTCON0_POSITION, \
                                         (uint32_t)(on) << BLTCON0_POSITION, (off) << BLTCON0_POSITION, 0}
#define USE_BIT(name)            IN_BLTCON0(name, BLITREF_##name, BLITREF_##name, 0)
#define BLTCON1_BIT(name, modes) {TRAIT(name), modes, BLITREF_##name, BLITREF_##name, 0, 0}

static const Switch switches[] = {
    {TRAIT(FILL), AREA_MODES, FILL_BITS, BLITREF_IFE, 0, 0},
    {TRAIT(IFE), TRAIT(FILL), FILL_BITS, FILL_BITS, BLITREF_EFE, 0},
    {TRAIT(EFE), TRAIT(FILL), FILL_BITS, FILL_BITS, BLITREF_IFE, 0},
    USE_BIT(USEA), USE_BIT(USEB), USE_BIT(USEC), USE_BIT(USED),
    BLTCON1_BIT(DESC, AREA_MODES), BLTCON1_BIT(FCI, TRAIT(FILL)), BLTCON1_BIT(SING, TRAIT(LINE)),
    BLTCON1_BIT(SUD, TRAIT(LINE)), BLTCON1_BIT(SUL, TRAIT(LINE)), BLTCON1_BIT(AUL, TRAIT(LINE)),
    BLTCON1_BIT(SIGN, TRAIT(LINE)),
    IN_BLTCON0(ASH, SHIFT_BITS, ODD_SHIFT, 0), {TRAIT(BSH), BLIT_MODES, SHIFT_BITS, ODD_SHIFT, 0, 0},
    IN_BLTCON0(READS_A, BLITREF_MINTERM, 0x96, 0x66), IN_BLTCON0(READS_B, BLITREF_MINTERM, 0x96, 0x5a),
    IN_BLTCON0(READS_C, BLITREF_MINTERM, 0x96, 0x3c),
    {TRAIT(FWM), TRAIT(FWM), .mask = BLITREF_BLTAFWM}, {TRAIT(LWM), TRAIT(LWM), .mask = BLITREF_BLTALWM},
};
// clang-format on

typedef struct {
    Bench bench;
    Bench mended;      /* the golden model in the DUT's place */
    bool must_compare; /* as the whole case does */
    uint64_t work;     /* as shrink_case() counts it */
    ShrinkLimits limits;
    Finding wanted;
    Finding seen; /* in the latest play that showed the failure */
} Experiment;

static bool seek_family(const void *sought, const Finding *finding)
{
    const Finding *wanted = &((const Experiment *)sought)->wanted;
    return failure_family(finding->failure.kind) == failure_family(wanted->failure.kind);
}

static bool seek_within_limits(const void *sought, const Finding *finding)
{
    const Experiment *experiment = sought;
    const GArray *avoided = experiment->limits.avoided;
    const TraitSet traits = finding->failure.place.traits;
    for (guint i = 0; avoided != NULL && i < avoided->len; i++) {
        if (conditions_hold(g_array_index(avoided, Conditions, i), traits)) {
            return false;
        }
    }
    return seek_alike(&experiment->wanted, finding) &&
           conditions_hold(experiment->limits.kept, traits);
}

static bool shows(Experiment *experiment, const Case *test,
                  bool (*seeks)(const void *, const Finding *))
{
    Play play;
    if (interrupt_signal() != 0) {
        return false;
    }
    bench_play(&experiment->bench, &(Stimulus){.test = test, .seeks = seeks, .sought = experiment},
               &play);
    experiment->work +=
        play.outcome.run_cycles + (experiment->bench.isolated ? WORK_OF_A_PROCESS : 0);
    if (play.found.failure.kind == FAILURE_NONE) {
        return false;
    }
    experiment->seen = play.found;
    experiment->seen.lowest = experiment->wanted.lowest;
    return true;
}

static Bench mended_bench(const Settings *settings)
{
    Bench bench = {.dut = &golden_device,
                   .ref = settings->ref != NULL ? &golden_device : NULL,
                   .policy = settings->policy};
    bench.policy.offsets = (Offsets){0};
    bench.policy.pixel_clocked = false;
    return bench;
}

static Outcome play_mended(Experiment *experiment, const Case *test)
{
    Play play;
    bench_play(&experiment->mended, &(Stimulus){.test = test}, &play);
    experiment->work += play.outcome.run_cycles / 2; /* the model is faster than any RTL */
    return play.outcome;
}

/* A blit that is not compared must still end, and keep the rules of the bus. */
static bool compares_something(const Experiment *experiment, Outcome outcome)
{
    const uint64_t other_blits = outcome.tally.partial_blits + outcome.tally.unchecked_blits;
    return outcome.checked != 0 || (experiment->mended.policy.timed && other_blits > 0);
}

/* The example must pass once the device is mended. So the failure must hide no wait that never
 * ends, and must not be all that is left to compare. */
static bool still_fails(void *context, const Case *test)
{
    Experiment *experiment = context;
    if (!shows(experiment, test, seek_within_limits)) {
        return false;
    }
    const Outcome mended = play_mended(experiment, test);
    return mended.failure.kind != FAILURE_ERROR &&
           (!experiment->must_compare || compares_something(experiment, mended));
}

/* ---- Experiments ---- */

static void insert(Case *test, size_t at, Statement statement)
{
    case_add(test, statement);
    memmove(&test->statements[at + 1], &test->statements[at],
            (test->count - 1 - at) * sizeof statement);
    test->statements[at] = statement;
}

static void insert_write(Case *test, size_t at, uint16_t reg, bool is_long, uint32_t value)
{
    insert(test, at, (Statement){.kind = STATEMENT_WRITE, .write = {reg, is_long, value}});
}

/* Whether the failure comes with the switch the other way too. A shrunk case has just enough data
 * to show its failure in one way, so all variants but the first get more. */
static bool survives(Experiment *experiment, const Case *test, const Place *place,
                     const Switch *change)
{
    const size_t start = place->size_step - 1;
    Case mutated = {0};
    bool survived = false;
    for (uint32_t variant = 0; variant < VARIANTS && !survived; variant++) {
        uint32_t noise = 0x9e3779b9 * variant;
        uint32_t controls = place->controls;
        case_copy(&mutated, test);
        if (variant % 2 == 1) {
            insert_write(&mutated, start, BLITREF_BLTADAT, false, noise_word(&noise, 1));
            insert_write(&mutated, start, BLITREF_BLTCDAT, false, noise_word(&noise, 1));
            insert_write(&mutated, start, BLITREF_BLTAFWM, true, UINT32_MAX);
        }
        if (variant > 1) {
            controls ^= (uint32_t)(noise_word(&noise, 1) & BLITREF_MINTERM) << BLTCON0_POSITION;
        }
        controls &= ~change->bits;
        controls |= place->traits & change->trait ? change->off : change->on;
        insert_write(&mutated, start, BLITREF_BLTCON0, true, controls);
        if (change->mask != 0) {
            insert_write(&mutated, start, change->mask, false, UINT16_MAX);
        }
        if (variant > 0) {
            insert(&mutated, 0,
                   (Statement){.kind = STATEMENT_NOISE,
                               .memory = {.address = case_ram_bytes(test) - NOISE_WORDS,
                                          .count = NOISE_WORDS,
                                          .value = noise,
                                          .draws = 1}});
        }
        survived = shows(experiment, &mutated, seek_family) &&
                   ((experiment->seen.failure.place.traits ^ place->traits) & change->trait) != 0;
    }
    case_free(&mutated);
    return survived;
}

/* Less those that another implies. */
static TraitSet traits_left_by_shrinker(TraitSet traits)
{
    static const TraitSet implies[][2] = {
        {TRAIT(AFTER_LINE) | TRAIT(AFTER_LIVE), TRAIT(AFTER_BLIT)},
        {TRAIT(BLTSIZH) | TRAIT(AGA), TRAIT(ECS)},
        {TRAIT(OLD_ROWS), TRAIT(BLTSIZH) | TRAIT(AFTER_BLIT)},
        {LIVE_TRAITS, TRAIT(LIVE)},
        {TRAIT(PAUSED), TRAIT(CONTENTION)},
        {TRAIT(WIDTH_OVER_63), TRAIT(WIDTH_OVER_1)},
        {TRAIT(HEIGHT_OVER_1023), TRAIT(HEIGHT_OVER_1)},
    };
    TraitSet left = traits & SHRUNK_TRAITS;
    for (size_t i = 0; i < G_N_ELEMENTS(implies); i++) {
        left &= ~(traits & implies[i][0] ? implies[i][1] : 0);
    }
    return left;
}

/* Only what is true of the whole case too, which has the traits `whole`. */
static Conditions find_conditions(Experiment *experiment, const Case *test, TraitSet whole)
{
    const Place place = experiment->seen.failure.place;
    const TraitSet traits = place.traits;
    const bool can_switch = place.size_step > 0 && place.size_step <= test->count &&
                            test->statements[place.size_step - 1].kind == STATEMENT_WRITE;
    Conditions found = {traits & (TRAIT(LINE) | TRAIT(COLLISIONS)),
                        traits & AREA_MODES ? TRAIT(LINE) : 0};
    for (TraitSet left = traits_left_by_shrinker(traits & whole);
         left != 0 && conditions_count(found) < MAX_CONDITIONS;) {
        found.with |= TRAIT_BIT(traits_take(&left));
    }
    for (size_t i = 0; can_switch && i < G_N_ELEMENTS(switches); i++) {
        const Switch *change = &switches[i];
        if (!(change->tried_for & traits) || (change->trait & (traits ^ whole)) ||
            conditions_count(found) == MAX_CONDITIONS ||
            survives(experiment, test, &place, change)) {
            continue;
        }
        if (change->trait == TRAIT(FILL)) {
            found = (Conditions){found.with | (traits & AREA_MODES), 0};
        } else {
            *(traits & change->trait ? &found.with : &found.without) |= change->trait;
        }
    }
    /* That D is on goes without saying if its word is wrong. */
    const FailureKind kind = experiment->wanted.failure.kind;
    found.with &= ~(kind == FAILURE_DATA || kind == FAILURE_MEMORY ? TRAIT(USED) : 0);
    return found;
}

/* The shrunk case stays with its unit, and gains no event. */
static void examine(Experiment *experiment, Case *test, Diagnosis *diagnosis)
{
    const Place *place = &experiment->wanted.failure.place;
    const TraitSet units = TRAIT(LINE) | TRAIT(COLLISIONS);
    ShrinkLimits *limits = &experiment->limits;
    limits->kept.with |= place->traits & units;
    limits->kept.without |= ~place->traits & (units | TRAIT_SPAN(CONTENTION, UNSETTLED));
    experiment->must_compare = compares_something(experiment, play_mended(experiment, test));
    shrink_case(test, still_fails, experiment, &experiment->work,
                limits->work + EXTRA_PLAYS * place->cycle);
    diagnosis->tested = still_fails(experiment, test);
    if (diagnosis->tested) {
        diagnosis->finding = experiment->seen;
        diagnosis->conditions = find_conditions(experiment, test, place->traits);
    }
    diagnosis->work = experiment->work;
}

/* ---- In a process of its own ---- */

typedef struct {
    const Settings *settings;
    const FailedCase *failed;
    ShrinkLimits limits;
    bool isolated;
} Job;

/* Plays a live case into a recorder, up to its failure. The model stands in for a device that would
 * die there. */
static void record(const Job *job, const Case *head, Case *test)
{
    const Source *source = job->failed->source;
    const Finding *finding = &job->failed->finding;
    case_start(test, head->name, head->chipset);
    if (source->record != NULL) {
        source->record(source->context, &finding->failure, test);
        return;
    }
    Bench bench = job->isolated ? bench_against_model(&golden_device, LEVEL_CYCLES)
                                : bench_for(job->settings, false);
    const Stimulus stimulus = {
        .test = head, .source = source, .recording = test, .steps = finding->failure.place.step};
    Play play;
    bench_play(&bench, &stimulus, &play);
    bench_free(&bench);
}

/* The reply is a Diagnosis, and then the scenario. */
static void do_job(const void *context, GString *reply)
{
    const Job *job = context;
    const Source *source = job->failed->source;
    const FailureKind kind = job->failed->finding.failure.kind;
    Case room = {0};
    Case test = {0};
    const Case *loaded = source->load(source->context, job->failed->index, &room);
    if (source->drive != NULL) {
        record(job, loaded, &test);
    } else {
        case_copy(&test, loaded);
    }
    Diagnosis diagnosis = {.statements_before = test.count};
    /* A case that fails only its expected values has no meaning without them, and a stuck device
     * costs seconds a try. */
    if (finding_has_cause(&job->failed->finding) && kind != FAILURE_OFFSET &&
        kind != FAILURE_STUCK) {
        Experiment experiment = {.bench = bench_for(job->settings, job->isolated),
                                 .mended = mended_bench(job->settings),
                                 .limits = job->limits,
                                 .wanted = job->failed->finding};
        examine(&experiment, &test, &diagnosis);
        bench_free(&experiment.bench);
        bench_free(&experiment.mended);
    }
    diagnosis.statements_after = test.count;
    g_string_append_len(reply, (const char *)&diagnosis, sizeof diagnosis);
    g_string_append_printf(reply, "; %s\n",
                           symptom_words(job->failed->finding.failure.symptom).text);
    writer_append_case(reply, &test);
    case_free(&room);
    case_free(&test);
}

/* A process for each play is slow, so that is kept for a device that has been seen to die. */
Diagnosis diagnose(const Settings *settings, const FailedCase *failed, ShrinkLimits limits,
                   GString *scenario)
{
    Job job = {settings, failed, limits, failure_is_fatal(failed->finding.failure.kind)};
    Diagnosis diagnosis = {0};
    g_autoptr(GString) reply = g_string_new(NULL);
    if (child_ask(do_job, &job, reply) != 0 && !job.isolated && interrupt_signal() == 0) {
        job.isolated = true;
        child_ask(do_job, &job, reply);
    }
    if (reply->len > 0) {
        memcpy(&diagnosis, reply->str, sizeof diagnosis);
        g_string_append(scenario, reply->str + sizeof diagnosis);
    }
    return diagnosis;
}
