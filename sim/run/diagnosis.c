/* The shrinker takes away all that a failure does not need. Then each remaining trait of the blit
 * is turned the other way, one at a time. If the failure goes, whatever the data, the trait is one
 * of its conditions. */
#include "run/causes.h"

#include <string.h>

#include "device/model.h"
#include "run/bench.h"
#include "scenario/writer.h"
#include "stimulus/stimulus.h"
#include "util/child.h"

enum {
    ROUNDS = 3,
    VARIANTS = 12, /* of the data, in each experiment */
    NOISE_WORDS = 256,
    EXTRA_PLAYS = 10, /* a long case takes some before it gets any shorter */
    WORK_OF_A_PROCESS = 15000,
    SHIFT_BITS = 0xf << BLITREF_SHIFT_POSITION,
    ODD_SHIFT = 5 << BLITREF_SHIFT_POSITION,
    FILL_BITS = BLITREF_IFE | BLITREF_EFE,
    WIDTH_BITS = 0x003f,
    HEIGHT_BITS = 0xffc0,
    ONE_ROW = 0x0040,
};

#define AREA_MODES     (TRAIT(AREA) | TRAIT(FILL))
#define BLIT_MODES     (AREA_MODES | TRAIT(LINE))
#define WIDTH_TRAITS   TRAIT_SPAN(WIDTH_OVER_1, WIDTH_OVER_63)
#define HEIGHT_TRAITS  TRAIT_SPAN(HEIGHT_OVER_1, HEIGHT_OVER_1023)
#define HISTORY_TRAITS TRAIT_SPAN(ECS, AFTER_RESET)

/* How to give a blit a trait, and take it away. */
typedef struct {
    TraitSet trait, modes;
    uint16_t reg, bits, on, off;
} Switch;

#define BIT_SWITCH(name, modes, reg)                                                               \
    {                                                                                              \
        TRAIT(name), modes, reg, BLITREF_##name, BLITREF_##name, 0                                 \
    }
#define MINTERM_SWITCH(bit)                                                                        \
    {                                                                                              \
        TRAIT(LF##bit), BLIT_MODES, BLITREF_BLTCON0, 1 << (bit), 0xff, 0                           \
    }

// clang-format off
static const Switch switches[] = {
    BIT_SWITCH(USEA, BLIT_MODES, BLITREF_BLTCON0), BIT_SWITCH(USEB, BLIT_MODES, BLITREF_BLTCON0),
    BIT_SWITCH(USEC, BLIT_MODES, BLITREF_BLTCON0), BIT_SWITCH(USED, BLIT_MODES, BLITREF_BLTCON0),
    BIT_SWITCH(DESC, AREA_MODES, BLITREF_BLTCON1), BIT_SWITCH(FCI, TRAIT(FILL), BLITREF_BLTCON1),
    BIT_SWITCH(SING, TRAIT(LINE), BLITREF_BLTCON1), BIT_SWITCH(SUD, TRAIT(LINE), BLITREF_BLTCON1),
    BIT_SWITCH(SUL, TRAIT(LINE), BLITREF_BLTCON1), BIT_SWITCH(AUL, TRAIT(LINE), BLITREF_BLTCON1),
    BIT_SWITCH(SIGN, TRAIT(LINE), BLITREF_BLTCON1),
    BIT_SWITCH(DBLPF, TRAIT(COLLISIONS), BLITREF_BPLCON0),
    MINTERM_SWITCH(0), MINTERM_SWITCH(1), MINTERM_SWITCH(2), MINTERM_SWITCH(3),
    MINTERM_SWITCH(4), MINTERM_SWITCH(5), MINTERM_SWITCH(6), MINTERM_SWITCH(7),
    {TRAIT(READS_A), BLIT_MODES, BLITREF_BLTCON0, BLITREF_MINTERM, 0x96, 0x66},
    {TRAIT(READS_B), BLIT_MODES, BLITREF_BLTCON0, BLITREF_MINTERM, 0x96, 0x5a},
    {TRAIT(READS_C), BLIT_MODES, BLITREF_BLTCON0, BLITREF_MINTERM, 0x96, 0x3c},
    {TRAIT(FILL), AREA_MODES, BLITREF_BLTCON1, FILL_BITS, BLITREF_IFE, 0},
    {TRAIT(IFE), TRAIT(FILL), BLITREF_BLTCON1, FILL_BITS, BLITREF_IFE, BLITREF_EFE},
    {TRAIT(EFE), TRAIT(FILL), BLITREF_BLTCON1, FILL_BITS, BLITREF_EFE, BLITREF_IFE},
    {TRAIT(ASH), BLIT_MODES, BLITREF_BLTCON0, SHIFT_BITS, ODD_SHIFT, 0},
    {TRAIT(BSH), BLIT_MODES, BLITREF_BLTCON1, SHIFT_BITS, ODD_SHIFT, 0},
    {TRAIT(FWM), BLIT_MODES, BLITREF_BLTAFWM, UINT16_MAX, 0xf7ef, UINT16_MAX},
    {TRAIT(LWM), BLIT_MODES, BLITREF_BLTALWM, UINT16_MAX, 0xfe7f, UINT16_MAX},
    {TRAIT(WIDTH_OVER_1), AREA_MODES, BLITREF_BLTSIZE, WIDTH_BITS, 2, 1},
    {TRAIT(HEIGHT_OVER_1), BLIT_MODES, BLITREF_BLTSIZE, HEIGHT_BITS, 2 * ONE_ROW, ONE_ROW},
};
// clang-format on

typedef struct {
    Bench bench;
    Bench mended;      /* the golden model in the DUT's place */
    bool must_compare; /* as the whole case does */
    uint64_t work;     /* as shrink_case() counts it */
    Finding wanted;
    Conditions pinned; /* what a shrunk case must keep */
    Finding seen;      /* in the latest play that showed the failure */
} Lab;

static bool seek_family(const void *sought, const Finding *finding)
{
    const Finding *wanted = &((const Lab *)sought)->wanted;
    return failure_family(finding->failure.kind) == failure_family(wanted->failure.kind);
}

static bool seek_symptom(const void *sought, const Finding *finding)
{
    const Finding *wanted = &((const Lab *)sought)->wanted;
    return symptoms_are_alike(finding->failure.symptom, wanted->failure.symptom);
}

static bool seek_pinned(const void *sought, const Finding *finding)
{
    const Lab *lab = sought;
    return seek_alike(&lab->wanted, finding) &&
           conditions_hold(lab->pinned, finding->failure.place.traits);
}

static bool shows(Lab *lab, const Case *test, bool (*seeks)(const void *, const Finding *))
{
    Play play;
    if (interrupt_signal() != 0) {
        return false;
    }
    bench_play(&lab->bench, &(Stimulus){.test = test, .seeks = seeks, .sought = lab}, &play);
    lab->work += play.outcome.run_cycles + (lab->bench.isolated ? WORK_OF_A_PROCESS : 0);
    if (play.found.failure.kind == FAILURE_NONE) {
        return false;
    }
    lab->seen = play.found;
    lab->seen.lowest = lab->wanted.lowest;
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

static Outcome play_mended(Lab *lab, const Case *test)
{
    Play play;
    bench_play(&lab->mended, &(Stimulus){.test = test}, &play);
    lab->work += play.outcome.run_cycles / 2; /* the model is faster than any RTL */
    return play.outcome;
}

/* A blit that is not compared must still end, and keep the rules of the bus. */
static bool compares_something(const Lab *lab, Outcome outcome)
{
    const uint64_t other_blits = outcome.tally.partial_blits + outcome.tally.unchecked_blits;
    return outcome.checked != 0 || (lab->mended.policy.timed && other_blits > 0);
}

/* The example must pass once the device is mended. So the failure must hide no wait that never
 * ends, and must not be all that is left to compare. */
static bool still_fails(void *context, const Case *test)
{
    Lab *lab = context;
    if (!shows(lab, test, seek_pinned)) {
        return false;
    }
    const Outcome mended = play_mended(lab, test);
    return mended.failure.kind != FAILURE_ERROR &&
           (!lab->must_compare || compares_something(lab, mended));
}

/* ---- Changing a case ---- */

/* A case, and the statement in it that starts the failing blit, or its end for a frame. */
typedef struct {
    Case test;
    size_t start;
} Specimen;

static void insert(Specimen *specimen, size_t at, Statement statement)
{
    Case *test = &specimen->test;
    case_add(test, statement);
    memmove(&test->statements[at + 1], &test->statements[at],
            (test->count - 1 - at) * sizeof statement);
    test->statements[at] = statement;
    specimen->start++;
}

/* Changes the blit's own write of the register, or gives it one. */
static void set_bits(Specimen *specimen, uint16_t reg, uint16_t bits, uint16_t value)
{
    Statement *statements = specimen->test.statements;
    bool own = true;
    size_t first = specimen->start;
    uint32_t kept = 0;
    for (size_t i = MIN(specimen->start + 1, specimen->test.count); i-- > 0;) {
        WordWrite writes[2];
        const size_t count = statement_word_writes(&statements[i], writes);
        const uint16_t last = count > 0 ? writes[count - 1].reg : 0;
        if (own && i < first && (last == BLITREF_BLTSIZE || last == BLITREF_BLTSIZH)) {
            own = i + 1 == first; /* a size that is written twice starts one blit */
            first -= own;
        }
        if (count == 0 || (writes[0].reg != reg && last != reg)) {
            continue;
        }
        const int shift = last == reg ? 0 : 16;
        if (own) {
            statements[i].write.value &= ~((uint32_t)bits << shift);
            statements[i].write.value |= (uint32_t)(value & bits) << shift;
            return;
        }
        kept = (uint16_t)(statements[i].write.value >> shift) & ~(uint32_t)bits;
        break;
    }
    if (reg != BLITREF_BLTSIZE && specimen->start < specimen->test.count) {
        insert(specimen, first,
               (Statement){.kind = STATEMENT_WRITE, .write = {reg, false, kept | (value & bits)}});
    }
}

/* A shrunk case has just enough data to show its failure in one way. Variant 0 leaves it so. */
static void vary_data(Specimen *specimen, uint32_t variant, TraitSet traits)
{
    uint32_t noise = 0x9e3779b9 * variant;
    if (variant == 0) {
        return;
    }
    insert(specimen, 0,
           (Statement){.kind = STATEMENT_NOISE,
                       .memory = {.address = case_ram_bytes(&specimen->test) - NOISE_WORDS,
                                  .count = NOISE_WORDS,
                                  .value = noise,
                                  .draws = 1}});
    set_bits(specimen, BLITREF_BLTCON0, BLITREF_MINTERM, noise_word(&noise, 1));
    if (variant % 2 == 0) {
        set_bits(specimen, BLITREF_BLTADAT, UINT16_MAX, noise_word(&noise, 1));
        set_bits(specimen, BLITREF_BLTCDAT, UINT16_MAX, noise_word(&noise, 1));
    }
    if (variant % 4 >= 2) {
        set_bits(specimen, BLITREF_BLTAFWM, UINT16_MAX, UINT16_MAX);
        set_bits(specimen, BLITREF_BLTALWM, UINT16_MAX, UINT16_MAX);
    }
    if (variant % 3 == 1 && !(traits & (WIDTH_TRAITS | TRAIT(LINE)))) {
        set_bits(specimen, BLITREF_BLTSIZE, WIDTH_BITS, (uint16_t)(2 + variant / 3));
    } else if (variant % 3 == 2 && !(traits & HEIGHT_TRAITS)) {
        set_bits(specimen, BLITREF_BLTSIZE, HEIGHT_BITS, (uint16_t)((2 + variant / 3) * ONE_ROW));
    }
}

/* Whether the failure comes with the switch the other way too. */
static bool survives(Lab *lab, const Specimen *original, TraitSet traits, const Switch *change)
{
    const bool loosely = change->trait & TRAIT_SPAN(USEA, USED);
    Specimen specimen = {0};
    bool survived = false;
    const uint32_t variants = traits & TRAIT(COLLISIONS) ? 1 : VARIANTS;
    for (uint32_t variant = 0; variant < variants && !survived; variant++) {
        case_copy(&specimen.test, &original->test);
        specimen.start = original->start;
        vary_data(&specimen, variant, traits);
        set_bits(&specimen, change->reg, change->bits,
                 traits & change->trait ? change->off : change->on);
        survived = shows(lab, &specimen.test, loosely ? seek_family : seek_symptom) &&
                   ((lab->seen.failure.place.traits ^ traits) & change->trait) != 0;
    }
    case_free(&specimen.test);
    return survived;
}

static Specimen make_specimen(const Case *test, const Finding *finding)
{
    const bool of_blit =
        (finding->failure.place.traits & BLIT_MODES) && finding->failure.place.size_step > 0;
    Specimen specimen = {.start = of_blit ? finding->failure.place.size_step - 1 : test->count};
    case_copy(&specimen.test, test);
    return specimen;
}

/* What cannot be switched is needed if the shrinker has left it. */
static Conditions find_conditions(Lab *lab, const Case *test, const Finding *finding)
{
    const TraitSet traits = finding->failure.place.traits;
    Specimen specimen = make_specimen(test, finding);
    const bool written =
        specimen.start >= test->count || test->statements[specimen.start].kind == STATEMENT_WRITE;
    Conditions conditions = {.with = traits & ~(written ? 0 : TRAIT_SPAN(LF0, LWM))};
    for (size_t i = 0; written && i < G_N_ELEMENTS(switches); i++) {
        const Switch *change = &switches[i];
        if (!(change->modes & traits) ||
            (change->reg == BLITREF_BLTSIZE && (traits & TRAIT(BLTSIZH)))) {
            continue;
        }
        const bool needed = !survives(lab, &specimen, traits, change);
        if (change->trait == TRAIT(FILL) && !needed) {
            conditions = conditions_in_modes(conditions, AREA_MODES);
        } else if (change->trait != TRAIT(FILL)) {
            conditions.with &= needed ? ~UINT64_C(0) : ~change->trait;
            conditions.without |=
                needed ? change->trait & ~traits & ~TRAIT_SPAN(READS_A, READS_C) : 0;
        }
    }
    /* That D is on goes without saying if its word is wrong. */
    if (finding->failure.kind == FAILURE_DATA || finding->failure.kind == FAILURE_MEMORY) {
        conditions.with &= ~TRAIT(USED);
    }
    case_free(&specimen.test);
    return conditions;
}

/* A wrong BZERO may be all that shows of a wrong word. If so, that is looked into in its place. */
static bool expose_result(Lab *lab, Case *test)
{
    if ((lab->wanted.failure.kind != FAILURE_BZERO &&
         lab->wanted.failure.kind != FAILURE_RUNNING_BZERO) ||
        !still_fails(lab, test)) {
        return false;
    }
    const Finding before = lab->wanted;
    const uint16_t stores =
        BLITREF_USED | (lab->seen.failure.place.traits & TRAIT(LINE) ? BLITREF_USEC : 0);
    Specimen specimen = make_specimen(test, &lab->seen);
    set_bits(&specimen, BLITREF_BLTCON0, stores, stores);
    lab->wanted.failure.kind = FAILURE_DATA;
    bool exposed =
        shows(lab, &specimen.test, seek_family) && lab->seen.failure.kind != FAILURE_BZERO;
    lab->wanted = lab->seen;
    exposed = exposed && still_fails(lab, &specimen.test);
    lab->wanted = exposed ? lab->wanted : before;
    if (exposed) {
        case_copy(test, &specimen.test);
    }
    case_free(&specimen.test);
    return exposed;
}

/* If the shrunk case needs what the first did not have, it has slipped into another cause. Then
 * those traits are pinned, and it is shrunk again. */
static void experiment(Lab *lab, Case *test, uint64_t allowance, Diagnosis *diagnosis)
{
    const Finding first = lab->wanted;
    const TraitSet units = TRAIT(LINE) | TRAIT(COLLISIONS);
    Case whole = {0};
    Case shrunk = {0};
    case_copy(&whole, test);
    lab->must_compare = compares_something(lab, play_mended(lab, test));
    lab->pinned = (Conditions){first.failure.place.traits & units,
                               ~first.failure.place.traits & (units | HISTORY_TRAITS)};
    for (int round = 0; round < ROUNDS; round++) {
        lab->wanted = first;
        case_copy(&shrunk, &whole);
        shrink_case(&shrunk, still_fails, lab, &lab->work, allowance);
        if (expose_result(lab, &shrunk)) {
            shrink_case(&shrunk, still_fails, lab, &lab->work, allowance);
        }
        if (!still_fails(lab, &shrunk)) {
            break;
        }
        case_copy(test, &shrunk);
        diagnosis->tested = true;
        diagnosis->finding = lab->wanted = lab->seen;
        const Conditions found = find_conditions(lab, test, &diagnosis->finding);
        const TraitSet lost = found.without & first.failure.place.traits;
        const TraitSet gained = found.with & ~first.failure.place.traits;
        diagnosis->conditions = conditions_join(
            found, (Conditions){first.failure.place.traits, ~first.failure.place.traits});
        if ((lost | gained) == 0) {
            break;
        }
        lab->pinned.with |= lost;
        lab->pinned.without |= gained;
    }
    case_free(&whole);
    case_free(&shrunk);
}

/* ---- In a process of its own ---- */

typedef struct {
    const Settings *settings;
    const Suspect *suspect;
    uint64_t allowance;
    bool isolated;
} Job;

/* Plays a live case into a recorder, up to its failure. The model stands in for a device that would
 * die there. */
static void record(const Job *job, const Case *head, Case *test)
{
    const Source *source = job->suspect->source;
    const Finding *finding = job->suspect->finding;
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
    const Source *source = job->suspect->source;
    const FailureKind kind = job->suspect->finding->failure.kind;
    Case room = {0};
    Case test = {0};
    const Case *loaded = source->load(source->context, job->suspect->result->index, &room);
    if (source->drive != NULL) {
        record(job, loaded, &test);
    } else {
        case_copy(&test, loaded);
    }
    Diagnosis diagnosis = {.statements_before = test.count};
    /* A case that fails only its expected values has no meaning without them, and a stuck device
     * costs seconds a try. */
    if (!failure_is_the_cases(kind) && kind != FAILURE_OFFSET && kind != FAILURE_CHANGED &&
        kind != FAILURE_STUCK) {
        Lab lab = {.bench = bench_for(job->settings, job->isolated),
                   .mended = mended_bench(job->settings),
                   .wanted = *job->suspect->finding};
        const uint64_t extra = EXTRA_PLAYS * lab.wanted.failure.place.cycle;
        experiment(&lab, &test, job->allowance + extra, &diagnosis);
        diagnosis.work = lab.work;
        bench_free(&lab.bench);
        bench_free(&lab.mended);
    }
    diagnosis.statements_after = test.count;
    g_string_append_len(reply, (const char *)&diagnosis, sizeof diagnosis);
    g_string_append_printf(reply, "; %s\n",
                           symptom_words(job->suspect->finding->failure.symptom).text);
    writer_append_case(reply, &test);
    case_free(&room);
    case_free(&test);
}

/* A process for each play is slow, so that is kept for a device that has been seen to die. */
void diagnose(const Settings *settings, const Suspect *suspect, uint64_t allowance,
              Diagnosis *diagnosis, GString *scenario)
{
    Job job = {settings, suspect, allowance, failure_is_fatal(suspect->finding->failure.kind)};
    g_autoptr(GString) reply = g_string_new(NULL);
    if (child_ask(do_job, &job, reply) != 0 && !job.isolated && interrupt_signal() == 0) {
        job.isolated = true;
        child_ask(do_job, &job, reply);
    }
    if (reply->len > 0) {
        memcpy(diagnosis, reply->str, sizeof *diagnosis);
        g_string_append(scenario, reply->str + sizeof *diagnosis);
    }
}
