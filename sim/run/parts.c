#include "run/parts.h"

#include "run/artifacts.h"
#include "scenario/writer.h"
#include "util/child.h"
#include "util/files.h"
#include "util/random.h"

enum {
    SCENES = 64, /* for each part */
    LINE = 0x90,
    LEFT = 0x81,
    RIGHT = 0x1c1,
    MIDDLE = 0xac,
    OTHER_MIDDLE = 0x155, /* where each bit of a sprite's position is the opposite */
    PLAIN_READS = SCENES / 4,
    MARGIN = 0x20,
    ROW_WORDS = 2 * (RIGHT - LEFT) / 16, /* in hires */
    PLANES_AT = 0x1000,
    PLANE_BYTES = 0x100,
    SPRITES_AT = 0x2000,
    SPRITE_BYTES = 0x40,
    MAX_SPRITE_WORDS = 4,
    SOLID = -1,
};

static const char *const names[PARTS] = {
    "read", "comparison", "sprite position", "scroll", "hires", "window",
};

/* Sprites lie on planes at x. Either are solid round it, or else just that pixel decides. */
typedef struct {
    BlitrefChipset chipset;
    uint16_t clxcon, bplcon0, bplcon1, fmode;
    uint8_t planes, sprites; /* the sets that are not blank */
    int x, left, right;
    int dot;   /* which of a sprite's pixels is opaque, or SOLID */
    bool datb; /* has the sprite's pixels */
    bool hole; /* the planes lack the pixel x, and have those round it */
    bool dotted_planes;
    bool half_dot; /* in hires, the planes have only the first pixel at x */
    uint32_t poll, frames;
} Scene;

/* ---- As a case ---- */

static void poke_plane(Case *test, const Scene *scene, unsigned plane)
{
    const bool hires = scene->bplcon0 & BLITREF_HIRES;
    const int scroll = scene->bplcon1 >> (plane % 2 * 4) & (hires ? 7 : 15);
    uint16_t words[ROW_WORDS] = {0};
    for (int bit = 0; bit < 16 * ROW_WORDS; bit++) {
        const int distance = LEFT + scroll + (bit >> hires) - scene->x;
        const bool set = ABS(distance) < MARGIN && (scene->planes >> plane & 1) &&
                         (!scene->dotted_planes || (distance == 0) != scene->hole) &&
                         !(scene->half_dot && bit % 2);
        words[bit / 16] |= (uint16_t)(set << (15 - bit % 16));
    }
    case_poke(test, PLANES_AT + plane * PLANE_BYTES, words, ROW_WORDS);
    case_write_long(test, (uint16_t)BLITREF_BPLPTH(plane + 1), PLANES_AT + plane * PLANE_BYTES);
}

static int sprite_words(const Scene *scene)
{
    return scene->fmode != 0 ? MAX_SPRITE_WORDS : 1;
}

static void poke_sprite(Case *test, const Scene *scene, unsigned sprite)
{
    const int width = sprite_words(scene), dot = MAX(scene->dot, 0), h = scene->x - 1 - dot;
    uint16_t words[4 * MAX_SPRITE_WORDS] = {(uint16_t)(LINE << 8 | h / 2)};
    words[width] = (uint16_t)((LINE + 1) << 8 | h % 2);
    words[(2 + scene->datb) * width + dot / 16] =
        scene->dot == SOLID ? UINT16_MAX : (uint16_t)(0x8000 >> dot % 16);
    case_poke(test, SPRITES_AT + sprite * SPRITE_BYTES, words, 4 * (uint32_t)width);
    case_write_long(test, (uint16_t)BLITREF_SPRPTH(sprite), SPRITES_AT + sprite * SPRITE_BYTES);
}

static void make_case(Case *test, Part part, const Scene *scene)
{
    g_autofree char *name = g_strdelimit(g_strconcat("denise-", names[part], NULL), " ", '-');
    case_start(test, name, scene->chipset);
    for (unsigned member = 0; member < BLITREF_SPRITES; member++) {
        if (scene->planes >> member & 1) {
            poke_plane(test, scene, member);
        }
        if (scene->sprites >> member & 1) {
            poke_sprite(test, scene, member);
        }
    }
    case_write(test, BLITREF_DIWSTRT, (uint16_t)(LINE << 8 | (scene->left & 0xff)));
    case_write(test, BLITREF_DIWSTOP, (uint16_t)((LINE + 1) << 8 | (scene->right & 0xff)));
    if (scene->left > 0xff) {
        case_write(test, BLITREF_DIWHIGH, 0x2020);
    }
    case_write_long(test, BLITREF_DDFSTRT, scene->bplcon0 & BLITREF_HIRES ? 0x3c00d4 : 0x3800d0);
    case_write_long(test, BLITREF_BPLCON0, (uint32_t)scene->bplcon0 << 16 | scene->bplcon1);
    if (scene->fmode != 0) {
        case_write(test, BLITREF_FMODE, scene->fmode);
    }
    case_write(test, BLITREF_CLXCON, scene->clxcon);
    case_write(test, BLITREF_DMACON, BLITREF_SETCLR | BLITREF_BPLEN | BLITREF_SPREN);
    for (uint32_t frame = 0; frame < scene->frames; frame++) {
        case_add_scalar(test, STATEMENT_FRAME, scene->poll);
        case_add(test, (Statement){.kind = STATEMENT_CLXDAT, .show = true});
    }
}

/* ---- The scenes ---- */

/* One of `count` planes must be set where a sprite is. */
static void choose_plane(Scene *scene, Random *random, unsigned count)
{
    const unsigned plane = random_below(random, count);
    scene->planes = (uint8_t)(1 << plane);
    scene->clxcon = (uint16_t)(0xf000 | (1 << BLITREF_ENBP_POSITION | 1) << plane);
    scene->bplcon0 = (uint16_t)(count << BLITREF_PLANES_POSITION);
}

static void make_exact(Scene *scene, Random *random)
{
    scene->sprites = (uint8_t)(1 << random_below(random, BLITREF_SPRITES));
    scene->x = random_between(random, LEFT + MARGIN, RIGHT - MARGIN);
    scene->dot = (int)random_below(random, 16 * (uint32_t)sprite_words(scene));
    scene->datb = random_percent(random, 50);
    scene->hole = random_percent(random, 30);
    scene->dotted_planes = true;
}

/* `control` is the same, but for what the part adds. */
static Scene choose_scene(const Policy *policy, Part part, uint32_t number, Scene *control)
{
    Random random = {(uint64_t)part << 32 | number};
    Scene scene = {.chipset = (BlitrefChipset)(number % (policy_last_chipset(policy) + 1U)),
                   .x = MIDDLE,
                   .left = LEFT,
                   .right = RIGHT,
                   .dot = SOLID,
                   .frames = 1};
    choose_plane(&scene, &random, 1);
    *control = scene;
    switch (part) {
    case PART_READ:
        scene.frames = 1 + number % 2;
        scene.poll = number < PLAIN_READS ? 0 : 1 + random_below(&random, 64);
        scene.x = random_between(&random, LEFT + MARGIN, RIGHT - MARGIN);
        scene.dotted_planes = number >= SCENES / 2;
        break;
    case PART_COMPARISON:
        scene.bplcon0 = (uint16_t)(BLITREF_PLANES << BLITREF_PLANES_POSITION |
                                   (random_word(&random) & BLITREF_DBLPF));
        scene.planes = (uint8_t)random_below(&random, 1 << BLITREF_PLANES);
        scene.sprites = (uint8_t)random_word(&random);
        scene.clxcon = random_word(&random);
        break;
    case PART_SPRITE_POSITION:
        scene.fmode = scene.chipset == BLITREF_AGA ? 0x000c : 0;
        make_exact(&scene, &random);
        control->sprites = scene.sprites;
        break;
    case PART_SCROLL:
    case PART_HIRES:
        choose_plane(&scene, &random, 4);
        make_exact(&scene, &random);
        scene.bplcon1 = part == PART_SCROLL || number % 2 ? random_word(&random) & 0xff : 0;
        *control = scene;
        control->bplcon1 = part == PART_SCROLL ? 0 : scene.bplcon1;
        scene.bplcon0 |= part == PART_HIRES ? BLITREF_HIRES : 0;
        scene.half_dot = part == PART_HIRES && number % 4 >= 2;
        break;
    default:
        make_exact(&scene, &random);
        scene.hole = false;
        *control = scene;
        /* The pixel is just inside an edge, or just outside. Before ECS each edge has its half. */
        if (scene.x <= 0xff || (scene.chipset != BLITREF_OCS && number % 2)) {
            scene.left = scene.x + random_between(&random, 0, 2);
        } else {
            scene.right = scene.x + random_between(&random, 0, 1);
        }
        break;
    }
    return scene;
}

/* ---- Trying them ---- */

static bool passes(Bench *bench, Part part, const Scene *scene)
{
    Case test = {0};
    Play play;
    make_case(&test, part, scene);
    bench_play(bench, &(Stimulus){.test = &test, .seeks = seek_any}, &play);
    case_free(&test);
    return play.found.failure.kind == FAILURE_NONE;
}

/* A solid scene must not fail for the sake of one position. */
static bool passes_anywhere(Bench *bench, Part part, Scene scene)
{
    if (passes(bench, part, &scene)) {
        return true;
    }
    const bool may_move = scene.x == MIDDLE && !scene.dotted_planes;
    scene.x = OTHER_MIDDLE;
    return may_move && passes(bench, part, &scene);
}

static void try_all(const void *context, void *result)
{
    Bench bench = bench_for(context, false);
    PartTally *tallies = result;
    for (Part part = 0; part < PARTS; part++) {
        PartTally *tally = &tallies[part];
        for (uint32_t number = 0; number < SCENES; number++) {
            Scene control;
            const Scene scene = choose_scene(&bench.policy, part, number, &control);
            const bool passed = passes_anywhere(&bench, part, scene);
            if (passed || part == PART_READ || passes_anywhere(&bench, part, control)) {
                tally->example = tally->failed == 0 ? number : tally->example;
                tally->failed += !passed;
                tally->counted++;
            }
        }
    }
    bench_free(&bench);
}

static char *save_example(const Settings *settings, Part part, uint32_t number, GString *error)
{
    Scene control;
    Case test = {0};
    const Scene scene = choose_scene(&settings->policy, part, number, &control);
    make_case(&test, part, &scene);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) path = artifacts_choose_stem(settings, &(Source){0}, 0, test.name, "");
    writer_append_case(text, &test);
    case_free(&test);
    files_write(g_string_append(path, ".blit")->str, text, error);
    append_printable(g_string_truncate(text, 0), path->str);
    return g_strdup(text->str);
}

void parts_try(Parts *parts, const Settings *settings, GString *error)
{
    if (!settings->policy.real_bus || interrupt_signal() != 0) {
        return;
    }
    child_run(try_all, settings, parts->of, sizeof parts->of);
    for (Part part = 0; part < PARTS && error->len == 0; part++) {
        if (parts->of[part].failed > 0) {
            parts->examples[part] = save_example(settings, part, parts->of[part].example, error);
        }
    }
}

void parts_clear(Parts *parts)
{
    for (Part part = 0; part < PARTS; part++) {
        g_clear_pointer(&parts->examples[part], g_free);
    }
}

/* ---- In words ---- */

void parts_append(GString *text, const Parts *parts, bool markdown)
{
    if (parts->of[PART_READ].counted == 0) {
        return;
    }
    g_string_append(text, markdown ? "\n| part, tried alone | scenes passed |\n| --- | --: |\n"
                                   : "Each part, tried alone: scenes passed\n");
    for (Part part = 0; part < PARTS; part++) {
        const PartTally *tally = &parts->of[part];
        const bool is_masked = tally->failed == 0 && tally->counted < SCENES / 2;
        g_autofree char *score =
            is_masked ? g_strdup("masked")
                      : g_strdup_printf("%u/%u %s", tally->counted - tally->failed, tally->counted,
                                        tally->failed > 0 ? "FAIL" : "pass");
        g_string_append_printf(text, markdown ? "| %s | %s |" : "  %-15s %16s", names[part], score);
        if (!markdown && parts->examples[part] != NULL) {
            g_string_append_printf(text, "  %s", parts->examples[part]);
        }
        g_string_append_c(text, '\n');
    }
}

static uint32_t when(TraitSet holds, Part part)
{
    return holds != 0 ? SET_OF(part) : 0;
}

void parts_append_suspects(GString *text, const Parts *parts, Conditions conditions)
{
    const uint32_t needed = when(conditions.with & TRAIT(POLLED), PART_READ) |
                            when(conditions.with & TRAIT(SCROLLED), PART_SCROLL) |
                            when(conditions.with & TRAIT(HIRES), PART_HIRES) |
                            when(conditions.with & TRAIT(BORDER), PART_WINDOW);
    const uint32_t always_used = when(parts->of[PART_READ].example < PLAIN_READS, PART_READ) |
                                 SET_OF(PART_COMPARISON) | SET_OF(PART_SPRITE_POSITION);
    uint32_t failing = 0;
    for (Part part = 0; part < PARTS; part++) {
        failing |= when(parts->of[part].failed, part);
    }
    const uint32_t suspects = failing & (failing & needed        ? needed
                                         : failing & always_used ? always_used
                                                                 : failing);
    for (Part part = 0; part < PARTS; part++) {
        if (suspects & SET_OF(part)) {
            g_string_append_printf(text, "%s%s%s",
                                   suspects & (SET_OF(part) - 1) ? " or " : "    part:    ",
                                   names[part], suspects >> part == 1 ? "\n" : "");
        }
    }
}
