/* One measure decides everything here: the bits that it takes to say which blits failed (minimum
 * description length). A group costs some bits for each condition, and then those that pick its
 * members from the blits that meet the conditions. So a condition is kept only if it rules out more
 * passing blits than chance would, and two groups are merged only if that loses little. */
#include "run/grouping.h"

#include <math.h>

enum {
    CONDITION_BITS = 8,  /* to name one of some 150 */
    FAMILY_BITS = 5,     /* for symptoms that are not alike to have one cause */
    CLEARLY_MORE = 4,    /* times */
    SPARSE_PASSES = 500, /* for each failure */
    VAGUE_PASSES = 10,   /* for each failure, under conditions that hold for... */
    VAGUE_PART = 3,      /* ...one in so many of its mode's blits */
    MAX_GROUPS_OF_A_SYMPTOM = 32,
    MAX_SAMPLES = 1 << 17,
};

#define BZERO_ASPECTS (ASPECT(BZERO) | ASPECT(RUNNING_BZERO))

/* No fault needs that something has not happened. */
#define NEGATABLE_TRAITS                                                                           \
    (~(EVENT_TRAITS | INHERITED_TRAITS | TRAIT_SPAN(BLTBDAT, LINE_B) | TRAIT(OLD_ROWS)))

void evidence_add_sample(Evidence *evidence, const Sample *sample)
{
    GArray *samples = evidence->samples;
    if (sample->passed == 0 || evidence->offered++ % evidence->stride != 0) {
        return;
    }
    g_array_append_vals(samples, sample, 1);
    if (samples->len == MAX_SAMPLES) {
        for (size_t i = 0; i < MAX_SAMPLES / 2; i++) {
            g_array_index(samples, Sample, i) = g_array_index(samples, Sample, 2 * i);
        }
        g_array_set_size(samples, MAX_SAMPLES / 2);
        evidence->stride *= 2;
    }
}

/* ---- Counting. The like blits of one case count once, as they tell no more than one. ---- */

typedef struct {
    double all, with[TRAITS];
} Census;

static void census_add(Census *census, TraitSet traits, double weight)
{
    census->all += weight;
    while (traits != 0) {
        census->with[traits_take(&traits)] += weight;
    }
}

/* How many meet a single condition. */
static double census_of(const Census *census, Conditions one)
{
    TraitSet named = one.with | one.without;
    const double with = census->with[traits_take(&named)];
    return one.with != 0 ? with : census->all - with;
}

static bool passes(const Sample *sample, AspectSet aspects, Conditions conditions)
{
    return conditions_hold(conditions, sample->traits) && (sample->passed & aspects) &&
           !(sample->failed & aspects);
}

/* Only the traits of `wanted` are counted. */
static Census count_passes(const Evidence *evidence, AspectSet aspects, Conditions conditions,
                           TraitSet wanted)
{
    Census census = {0};
    for (guint i = 0; i < evidence->samples->len; i++) {
        const Sample *sample = &g_array_index(evidence->samples, Sample, i);
        if (passes(sample, aspects, conditions)) {
            census_add(&census, sample->traits & wanted, (double)evidence->stride);
        }
    }
    return census;
}

uint64_t group_count_passes(const Evidence *evidence, const Group *group)
{
    uint64_t count = 0;
    for (guint i = 0; i < evidence->samples->len; i++) {
        const Sample *sample = &g_array_index(evidence->samples, Sample, i);
        count += passes(sample, group->aspects, group->conditions) ? sample->count : 0;
    }
    return count * evidence->stride;
}

static void judge_conditions(const Evidence *evidence, Group *group, double members)
{
    const Conditions modes =
        conditions_shared(group->conditions, (Conditions){MODE_TRAITS, MODE_TRAITS});
    const double passed = count_passes(evidence, group->aspects, group->conditions, 0).all;
    group->sparse = passed > SPARSE_PASSES * members;
    group->vague = passed > VAGUE_PASSES * members &&
                   passed * VAGUE_PART > count_passes(evidence, group->aspects, modes, 0).all;
}

static double bits_to_pick(double failed, double passed)
{
    const double all = failed + passed;
    return failed > 0 && passed > 0 ? failed * log2(all / failed) + passed * log2(all / passed) : 0;
}

/* A wrong word shows as a wrong BZERO just if D is off, so for BZERO that goes without saying. */
static bool could_show(const Group *group, Aspect aspect, TraitSet traits)
{
    return !(SET_OF(aspect) & BZERO_ASPECTS) || group->bzero_with_d || !(traits & TRAIT(USED));
}

/* Of its members' families, and of picking the members under these conditions. */
static double bits_of_members(const Evidence *evidence, const Group *group, Conditions conditions)
{
    double passed[ASPECTS] = {0};
    for (guint i = 0; i < evidence->samples->len; i++) {
        const Sample *sample = &g_array_index(evidence->samples, Sample, i);
        if (conditions_hold(conditions, sample->traits)) {
            for (AspectSet left = sample->passed & group->aspects; left != 0; left &= left - 1) {
                const Aspect aspect = (Aspect)__builtin_ctz(left);
                passed[aspect] += could_show(group, aspect, sample->traits);
            }
        }
    }
    double bits = FAMILY_BITS * (__builtin_popcount(group->families) - 1);
    for (Aspect aspect = 0; aspect < ASPECTS; aspect++) {
        bits += bits_to_pick(group->in_aspect[aspect], passed[aspect] * (double)evidence->stride);
    }
    return bits;
}

/* ---- Conditions ---- */

/* Takes one out of a set, or returns false. Those that need a trait come first. */
static bool take_condition(Conditions *set, Conditions *one)
{
    *one = (Conditions){0};
    if (set->with != 0) {
        one->with = TRAIT_BIT(traits_take(&set->with));
    } else if (set->without != 0) {
        one->without = TRAIT_BIT(traits_take(&set->without));
    }
    return (one->with | one->without) != 0;
}

static Conditions both(Conditions one, Conditions other)
{
    return (Conditions){one.with | other.with, one.without | other.without};
}

static Conditions less(Conditions set, Conditions some)
{
    return (Conditions){set.with & ~some.with, set.without & ~some.without};
}

/* Picks from all that the members have in common the conditions that are worth their bits. Lines,
 * area blits and frames have so little in common that this much is always said. */
static void choose_conditions(const Evidence *evidence, Group *group, double members)
{
    const Conditions common = {group->common.with, group->common.without & NEGATABLE_TRAITS};
    const Conditions unit = conditions_shared(
        common, (Conditions){TRAIT(LINE) | TRAIT(COLLISIONS),
                             ~common.without & (TRAIT(AREA) | TRAIT(FILL)) ? TRAIT(LINE) : 0});
    Conditions chosen = unit;
    Conditions one;
    double passed = 0;
    for (bool grows = true; grows;) {
        const Census census =
            count_passes(evidence, group->aspects, chosen, common.with | common.without);
        Conditions best = {0};
        double fewest = passed = census.all;
        for (Conditions left = common; take_condition(&left, &one);) {
            best = census_of(&census, one) < fewest ? one : best;
            fewest = MIN(fewest, census_of(&census, one));
        }
        grows = conditions_count(chosen) < MAX_CONDITIONS &&
                bits_to_pick(members, passed) - bits_to_pick(members, fewest) > CONDITION_BITS;
        chosen = grows ? both(chosen, best) : chosen;
    }
    /* A later choice may have made an earlier one idle. */
    for (Conditions left = less(chosen, unit); take_condition(&left, &one);) {
        const double more = count_passes(evidence, group->aspects, less(chosen, one), 0).all;
        if (bits_to_pick(members, more) - bits_to_pick(members, passed) <= CONDITION_BITS) {
            chosen = less(chosen, one);
            passed = more;
        }
    }
    group->bits = CONDITION_BITS * conditions_count(less(chosen, unit)) +
                  bits_of_members(evidence, group, chosen);
    chosen.with |= chosen.with & (TRAIT(IFE) | TRAIT(EFE)) && unit.without ? TRAIT(FILL) : 0;
    chosen.without &= chosen.with & MODE_TRAITS ? ~TRAIT(LINE) : ~(TraitSet)0;
    group->conditions = chosen;
    judge_conditions(evidence, group, members);
}

static TraitSet traits_of(const FailedCase *failed)
{
    return failed->finding.failure.place.traits;
}

static Census count_failures(const GPtrArray *failures, Conditions conditions, TraitSet wanted)
{
    Census census = {0};
    for (guint i = 0; i < failures->len; i++) {
        if (conditions_hold(conditions, traits_of(failures->pdata[i]))) {
            census_add(&census, traits_of(failures->pdata[i]) & wanted, 1);
        }
    }
    return census;
}

/* Of picking the failures inside a part of the blits, and then those outside. */
static double bits_of_parting(double failed, double passed, double all_failed, double all_passed)
{
    return failed * all_passed > passed * all_failed
               ? bits_to_pick(failed, passed) +
                     bits_to_pick(all_failed - failed, all_passed - passed)
               : INFINITY;
}

/* Those of the group, if any, under whose conditions these failures are clearly more common. */
static Conditions find_known_core(const Evidence *evidence, const GPtrArray *groups,
                                  const GPtrArray *failures, AspectSet aspects)
{
    Conditions core = {0};
    const double all_passed = count_passes(evidence, aspects, (Conditions){0}, 0).all;
    double least = INFINITY;
    for (guint i = 0; i < groups->len; i++) {
        const Conditions known = ((const Group *)groups->pdata[i])->conditions;
        const double failed = count_failures(failures, known, 0).all;
        const double passed = count_passes(evidence, aspects, known, 0).all;
        const double bits = bits_of_parting(failed, passed, failures->len, all_passed);
        if (bits < least &&
            failed * (all_passed - passed) > CLEARLY_MORE * passed * (failures->len - failed)) {
            least = bits;
            core = known;
        }
    }
    return core;
}

/* Adds the conditions that best tell some of these failures from the rest and from the passes. */
static Conditions grow_core(const Evidence *evidence, const GPtrArray *failures, AspectSet aspects,
                            Conditions start)
{
    const TraitSet every = TRAIT_BIT(TRAITS) - 1;
    const double all_failed = count_failures(failures, start, 0).all;
    const double all_passed = count_passes(evidence, aspects, start, 0).all;
    double least = bits_to_pick(all_failed, all_passed);
    Conditions core = start;
    for (int count = 0; conditions_count(less(core, start)) == count; count++) {
        const Census passed = count_passes(evidence, aspects, core, every);
        const Census failed = count_failures(failures, core, every);
        const Conditions before = core;
        Conditions one;
        for (Conditions left = {every, every & NEGATABLE_TRAITS}; take_condition(&left, &one);) {
            const double bits = CONDITION_BITS * (count + 1) +
                                bits_of_parting(census_of(&failed, one), census_of(&passed, one),
                                                all_failed, all_passed);
            core = bits < least ? both(before, one) : core;
            least = MIN(least, bits);
        }
    }
    return core;
}

/* ---- Groups ---- */

static void free_group(void *group)
{
    g_ptr_array_unref(((Group *)group)->members);
    g_free(group);
}

/* Moves the failures for which the conditions hold out of `failures`. */
static GPtrArray *take_failures(GPtrArray *failures, Conditions conditions)
{
    GPtrArray *taken = g_ptr_array_new();
    int kept = 0;
    for (guint i = 0; i < failures->len; i++) {
        if (conditions_hold(conditions, traits_of(failures->pdata[i]))) {
            g_ptr_array_add(taken, failures->pdata[i]);
        } else {
            failures->pdata[kept++] = failures->pdata[i];
        }
    }
    g_ptr_array_set_size(failures, kept);
    return taken;
}

static Group make_group(const Evidence *evidence, GPtrArray *members)
{
    Group group = {.members = members, .common = conditions_of(traits_of(members->pdata[0]))};
    for (guint i = 0; i < members->len; i++) {
        const FailedCase *member = members->pdata[i];
        const Aspect aspect = symptom_aspect(member->finding.failure.symptom);
        group.common = conditions_shared(group.common, conditions_of(traits_of(member)));
        group.in_aspect[aspect]++;
        group.bzero_with_d |= (SET_OF(aspect) & BZERO_ASPECTS) && (traits_of(member) & TRAIT(USED));
        group.aspects |= SET_OF(aspect);
        group.families |=
            SET_OF(aspect == ASPECT_RUNNING_BZERO ? FAILURE_DATA
                                                  : failure_family(member->finding.failure.kind));
    }
    choose_conditions(evidence, &group, members->len);
    return group;
}

/* Returns the bits that merging saves. Unless that is over `to_beat`, `merged` is of no use. */
static double try_merge(const Evidence *evidence, const Group *one, const Group *other,
                        double to_beat, Group *merged)
{
    *merged = (Group){.common = conditions_shared(one->common, other->common),
                      .bzero_with_d = one->bzero_with_d || other->bzero_with_d,
                      .aspects = one->aspects | other->aspects,
                      .families = one->families | other->families};
    for (Aspect aspect = 0; aspect < ASPECTS; aspect++) {
        merged->in_aspect[aspect] = one->in_aspect[aspect] + other->in_aspect[aspect];
    }
    /* What a write in mid-blit does depends on the step that it meets, and so on details that are
     * not the cause. A bit for each member lets a group lose those. */
    const bool races = one->conditions.with & other->conditions.with & LIVE_TRAITS;
    const double apart =
        one->bits + other->bits + (races ? MIN(one->members->len, other->members->len) : 0);
    if ((merged->families & SET_OF(FAILURE_OFFSET)) ||
        apart - bits_of_members(evidence, merged, merged->common) < to_beat) {
        return -INFINITY;
    }
    choose_conditions(evidence, merged, one->members->len + other->members->len);
    return merged->vague && !(one->vague && other->vague) ? -INFINITY : apart - merged->bits;
}

/* Takes into it the one of the groups that saves most, unless each would cost something. */
static bool merge_best(const Evidence *evidence, GPtrArray *groups, Group *group)
{
    Group best = {0};
    guint partner = groups->len;
    double most = 0;
    for (guint i = 0; i < groups->len; i++) {
        Group merged;
        const double saved = try_merge(evidence, groups->pdata[i], group, most, &merged);
        if (saved >= most) {
            most = saved;
            best = merged;
            partner = i;
        }
    }
    if (partner == groups->len) {
        return false;
    }
    best.members = g_ptr_array_ref(((Group *)groups->pdata[partner])->members);
    g_ptr_array_extend_and_steal(best.members, group->members);
    g_ptr_array_remove_index(groups, partner);
    *group = best;
    return true;
}

static void add_group(const Evidence *evidence, GPtrArray *groups, Group group)
{
    while (merge_best(evidence, groups, &group)) {
    }
    g_ptr_array_add(groups, g_memdup2(&group, sizeof group));
}

/* Takes out the clearest group, then the clearest of the rest, and so on. */
static void group_symptom(const Evidence *evidence, GPtrArray *groups, GPtrArray *failures)
{
    const FailedCase *first = failures->pdata[0];
    const AspectSet aspects = SET_OF(symptom_aspect(first->finding.failure.symptom));
    for (int round = 1; failures->len > 0; round++) {
        Conditions core = {0};
        if (round < MAX_GROUPS_OF_A_SYMPTOM) {
            core = grow_core(evidence, failures, aspects,
                             find_known_core(evidence, groups, failures, aspects));
        }
        add_group(evidence, groups, make_group(evidence, take_failures(failures, core)));
    }
}

static int compare_lengths(const void *left, const void *right)
{
    return (int)(*(GPtrArray *const *)right)->len - (int)(*(GPtrArray *const *)left)->len;
}

GPtrArray *groups_find(const Evidence *evidence)
{
    g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < evidence->failures->len; i++) {
        FailedCase *failed = evidence->failures->pdata[i];
        GPtrArray *list = NULL;
        for (guint j = 0; j < lists->len && list == NULL; j++) {
            const FailedCase *first = ((GPtrArray *)lists->pdata[j])->pdata[0];
            if (symptoms_are_equal(first->finding.failure.symptom,
                                   failed->finding.failure.symptom) &&
                first->finding.lowest == failed->finding.lowest) {
                list = lists->pdata[j];
            }
        }
        if (list == NULL) {
            list = g_ptr_array_new();
            g_ptr_array_add(lists, list);
        }
        g_ptr_array_add(list, failed);
    }
    /* A rare symptom tells too little by itself, so it comes when the common ones have groups. */
    g_ptr_array_sort(lists, compare_lengths);
    GPtrArray *groups = g_ptr_array_new_with_free_func(free_group);
    for (guint i = 0; i < lists->len; i++) {
        group_symptom(evidence, groups, lists->pdata[i]);
    }
    return groups;
}

void group_narrow(const Evidence *evidence, GPtrArray *groups, Group *group, Conditions conditions)
{
    GPtrArray *rest = group->members;
    *group = make_group(evidence, take_failures(rest, conditions));
    group->conditions = conditions;
    judge_conditions(evidence, group, group->members->len);
    if (rest->len > 0) {
        const Group other = make_group(evidence, rest);
        g_ptr_array_add(groups, g_memdup2(&other, sizeof other));
    } else {
        g_ptr_array_unref(rest);
    }
}
