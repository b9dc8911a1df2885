/* Four ways to find the enemy that was hit, and what each costs. */
#include "demo/game.h"

#include <assert.h>
#include <inttypes.h>

void methods_open(Methods *methods, Engine *engine, const Layer *drawn, int32_t one_width,
                  int32_t one_height)
{
    *methods =
        (Methods){.engine = engine, .drawn = drawn, .one_size = {0, 0, one_width, one_height}};
}

static BlitrefObject object_of(Body body)
{
    return (BlitrefObject){NULL, &body.shape->mask, body.x, body.y, body.shape->box};
}

void methods_set_enemies(Methods *methods, const Body *enemies, size_t count)
{
    assert(count > 0 && count <= METHODS_ENEMIES);
    methods->count = count;
    methods->probes = 0;
    size_t present = 0;
    for (size_t i = 0; i < count; i++) {
        const Shape *shape = enemies[i].shape;
        methods->enemies[i] = enemies[i];
        methods->table[i] = shape ? object_of(enemies[i]) : (BlitrefObject){0};

        BlitrefObject *node = &methods->list[i];
        *node = methods->table[i];
        node->next = i + 1 < count ? node + 1 : NULL;
        if (shape) {
            present++;
            methods->max_enemies = MAX(methods->max_enemies, present);
            node->box = methods->one_size;
            node->box.x = (shape->art.width - node->box.width) / 2;
            node->box.y = (shape->art.height - node->box.height) / 2;
        }
    }
}

static BlitrefFound search(const Methods *methods, Method method, const Probe *probe)
{
    Engine *engine = methods->engine;
    const Body body = probe->body;
    const BlitrefGroup table = {.table = methods->table, .count = methods->count};
    const BlitrefGroup list = {.list = methods->list};
    BlitrefFound found = {0};
    if (method == METHOD_EXACT) {
        engine_require(engine, blitref_find_by_mask(&engine->chip, probe->scratch, body.x, body.y,
                                                    &table, &found));
    } else if (method == METHOD_BZERO_THEN_BOXES) {
        const BlitrefBitmap plane = layer_solid_plane(methods->drawn);
        const BlitrefObject object = object_of(body);
        engine_require(engine,
                       blitref_find_by_plane(&engine->chip, &plane, &object, &table, &found));
        engine_check(engine, probe->against_plane, found.touched,
                     canvas_contact(body_solid(body), layer_solid(methods->drawn)).found);
    } else {
        BlitrefBox tip = probe->tip;
        tip.x += body.x;
        tip.y += body.y;
        engine_require(
            engine, blitref_find_by_box(tip, method == METHOD_ONE_SIZE ? &list : &table, &found));
    }
    return found;
}

static Contact contact_with(const Methods *methods, Body body, int32_t enemy)
{
    const Body other = methods->enemies[enemy];
    return other.shape ? canvas_contact(body_solid(body), body_solid(other)) : (Contact){0};
}

Answers methods_compare(Methods *methods, const Probe *probe)
{
    Engine *engine = methods->engine;
    methods->probes++;
    methods->max_probes = MAX(methods->max_probes, methods->probes);
    Answers answers = {0};
    int32_t touched = METHODS_NOBODY;
    for (int32_t i = 0; i < (int32_t)methods->count && touched == METHODS_NOBODY; i++) {
        answers.contact = contact_with(methods, probe->body, i);
        touched = answers.contact.found ? i : METHODS_NOBODY;
    }

    for (Method method = 0; method < METHOD_COUNT; method++) {
        Score *score = &methods->scores[method];
        const Cost before = engine->spent;
        const BlitrefFound found = search(methods, method, probe);
        engine_charge(engine, before, &score->cost);

        const BlitrefObject *first = method == METHOD_ONE_SIZE ? methods->list : methods->table;
        const int32_t named = found.hit ? (int32_t)(found.hit - first) : METHODS_NOBODY;
        answers.enemy[method] = named;
        score->box_tests += found.box_tests;
        score->false_hits += found.hit && !contact_with(methods, probe->body, named).found;
        score->missed_hits += !found.hit && answers.contact.found;
    }

    const int32_t exact = answers.enemy[METHOD_EXACT];
    engine_check(engine, probe->against_masks, exact != METHODS_NOBODY, answers.contact.found);
    if (exact != touched) {
        engine_fail(engine, "%s: BZERO names enemy %" PRId32 ", but pixel by pixel it is %" PRId32,
                    probe->against_masks->text, exact, touched);
    }
    return answers;
}

void methods_report(const Methods *methods, GString *report)
{
    static const char *const names[METHOD_COUNT] = {"one-size boxes", "per-alien boxes",
                                                    "BZERO, then boxes", "exact masks"};
    g_string_append_printf(report, "Up to %zu against %zu at once\n", methods->max_probes,
                           methods->max_enemies);
    g_string_append_printf(report, "%-18s %10s %11s %15s %11s %12s\n", "Method", "Box tests",
                           "Mask tests", "Blitter cycles", "False hits", "Missed hits");
    for (Method method = 0; method < METHOD_COUNT; method++) {
        const Score *score = &methods->scores[method];
        g_string_append_printf(
            report, "%-18s %10" PRIu64 " %11" PRIu64 " %15" PRIu64 " %11" PRIu64 " %12" PRIu64 "\n",
            names[method], score->box_tests, score->cost.tests, score->cost.cycles,
            score->false_hits, score->missed_hits);
    }
}

BlitrefScratch methods_new_scratch(Engine *engine)
{
    BlitrefScratch scratch = {0};
    engine_require(engine, blitref_scratch_init(&engine->chip, &scratch, engine->free_address,
                                                LAYER_BOB_SIZE, LAYER_BOB_SIZE));
    engine_reserve(engine, blitref_bitmap_bytes(&scratch.plane));
    return scratch;
}
