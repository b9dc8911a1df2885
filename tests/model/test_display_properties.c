/* Random displays, with a copper list and writes at any moment, on the model and on the definition.
 */
#include <string.h>

#include "model/definition.h"
#include "support/cmocka.h"
#include "util/random.h"

#ifndef SCALE
#define SCALE 1 /* for a longer run */
#endif

enum {
    RAM_BYTES = 0x4000,
    COPPER_LISTS = 0x0000, /* addresses */
    SPRITE_LISTS = 0x0800,
    PLANES = 0x1000,
    INSTRUCTIONS = 96,
    FIRST_LINE = 22, /* around which things happen */
    LAST_LINE = 40,
    MAX_STRIDE = 600,
};

typedef struct {
    uint16_t reg, value;
} Write;

typedef struct {
    Random random;
    unsigned number;
    bool wild; /* with values that no program would use */
    BlitrefBeam beam;
    BlitrefPixels pixels;
    Definition definition;
    uint16_t words[RAM_BYTES / 2];
    BlitrefRam ram;
} Scene;

static unsigned below(Scene *scene, unsigned bound)
{
    return random_below(&scene->random, bound);
}

static unsigned usually(Scene *scene, unsigned tame, unsigned wild)
{
    return scene->wild && below(scene, 3) == 0 ? wild : tame;
}

static unsigned any_word(Scene *scene)
{
    return random_word(&scene->random);
}

static unsigned any_line(Scene *scene)
{
    return FIRST_LINE + below(scene, LAST_LINE - FIRST_LINE);
}

/* Sprites crowd in 16 cycles around one of the window's edges, so that they meet. */
static unsigned crowd_of(const Scene *scene)
{
    return scene->number % 2 ? 0x38 : 0xd6;
}

static unsigned sprite_pos(Scene *scene, unsigned line)
{
    return line << 8 | usually(scene, crowd_of(scene) + below(scene, 16), below(scene, 256));
}

static unsigned value_for(Scene *scene, unsigned reg)
{
    const unsigned word = any_word(scene), small = below(scene, 8), line = any_line(scene);
    switch (reg) {
    case BLITREF_DMACON:
        return small > 1 ? 0x83a0 : usually(scene, word & 0x0120, word & 0x83a0);
    case BLITREF_DIWSTRT:
        return (line - 6) << 8 | usually(scene, 0x78 + word % 16, word % 256);
    case BLITREF_DIWSTOP:
        return line << 8 | usually(scene, 0xb8 + word % 16, word % 256);
    case BLITREF_DIWHIGH:
        return usually(scene, 0x2000, word & 0x2120);
    case BLITREF_DDFSTRT:
        return usually(scene, 0x28 + 8 * (small % 4), small < 6 ? word % 0x40 : word);
    case BLITREF_DDFSTOP:
        return usually(scene, 0xb8 + 8 * (small % 4), word);
    case BLITREF_BPLCON0:
        if (small == 7) {
            return 7 << BLITREF_PLANES_POSITION | BLITREF_HAM;
        }
        return usually(scene, small < 2 ? word & 0xb400 : word & 0x7c00, word & 0xfc10);
    case BLITREF_BPLCON1:
        return usually(scene, word & 0xccff, word);
    case BLITREF_FMODE:
        return usually(scene, (const unsigned[]){0, 0, 0, 1, 3, 4, 5, 15}[small], word & 15);
    case BLITREF_CLXCON:
        return small < 4 ? word : word | 0x0fc0;
    case BLITREF_COP1LCL:
    case BLITREF_COP2LCL:
        return COPPER_LISTS + 4 * below(scene, INSTRUCTIONS);
    default:
        return word;
    }
}

static const uint16_t CONTROLS[] = {
    BLITREF_DMACON,  BLITREF_DIWSTRT, BLITREF_DIWSTOP, BLITREF_DIWHIGH, BLITREF_DDFSTRT,
    BLITREF_DDFSTOP, BLITREF_BPLCON0, BLITREF_BPLCON1, BLITREF_FMODE,   BLITREF_CLXCON,
    BLITREF_CLXCON2, BLITREF_BPL1MOD, BLITREF_BPL2MOD, BLITREF_COP2LCL,
};

static Write any_write(Scene *scene)
{
    const unsigned kind = below(scene, 20), n = below(scene, 8);
    unsigned reg = CONTROLS[below(scene, sizeof CONTROLS / sizeof *CONTROLS)];
    if (kind < 2) {
        return (Write){(uint16_t)BLITREF_SPRPOS(n), (uint16_t)sprite_pos(scene, any_line(scene))};
    }
    if (kind < 6) {
        reg = BLITREF_SPRCTL(n) + 2 * below(scene, 3);
    } else if (kind < 8) {
        reg = BLITREF_BPLDAT(kind == 6 ? 1 : n + 1);
    } else if (kind < 10) {
        reg = (kind == 8 ? BLITREF_BPLPTH(n + 1) : BLITREF_SPRPTH(n)) + 2 * below(scene, 2);
    } else if (kind == 10 && n < 3) {
        reg = (const unsigned[]){BLITREF_COPJMP1, BLITREF_COPJMP2, BLITREF_COPCON}[n];
    }
    return (Write){(uint16_t)reg, (uint16_t)value_for(scene, reg)};
}

static void make_copper_list(Scene *scene)
{
    uint16_t *next = &scene->words[COPPER_LISTS / 2];
    const unsigned length = below(scene, INSTRUCTIONS);
    for (unsigned i = 0, line = FIRST_LINE - 2; i < INSTRUCTIONS; i++) {
        Write words = any_write(scene);
        const unsigned kind = below(scene, 40);
        if (i == length || i == INSTRUCTIONS - 1) {
            words = (Write){0xffff, 0xfffe};
        } else if (kind < 14) {
            line += below(scene, 2);
            words.reg = (uint16_t)(line << 8 | below(scene, 232) | 1);
            words.value = (uint16_t)usually(scene, 0xfffe | (kind < 4), any_word(scene));
        } else if (kind == 14 && scene->wild) {
            words.reg = (uint16_t)(2 * below(scene, 0x40));
        }
        *next++ = words.reg;
        *next++ = words.value;
    }
}

static void set(Scene *scene, unsigned reg, unsigned value)
{
    blitref_beam_set(&scene->beam, (uint16_t)reg, (uint16_t)value);
    blitref_pixels_set(&scene->pixels, (uint16_t)reg, (uint16_t)value);
    definition_set(&scene->definition, (uint16_t)reg, (uint16_t)value);
}

static void set_up(Scene *scene, unsigned number, Rival rival)
{
    const BlitrefChipset chipset = (BlitrefChipset)(number % 3);
    *scene = (Scene){.random = {number}, .number = number, .wild = number % 5 < 2};
    scene->ram = (BlitrefRam){scene->words, RAM_BYTES};
    blitref_beam_reset(&scene->beam, chipset);
    blitref_pixels_reset(&scene->pixels, chipset);
    definition_reset(&scene->definition, chipset, rival, scene->ram);

    for (unsigned i = 0; i < RAM_BYTES / 2; i++) {
        const uint64_t bits = random_next(&scene->random);
        scene->words[i] = (uint16_t)(i < PLANES / 2 ? bits & bits >> 16 : bits);
    }
    make_copper_list(scene);
    for (unsigned i = 0; i < sizeof CONTROLS / sizeof *CONTROLS; i++) {
        if (CONTROLS[i] != BLITREF_DIWHIGH || scene->wild) {
            set(scene, CONTROLS[i], value_for(scene, CONTROLS[i]));
        }
    }
    for (unsigned n = 0; n < BLITREF_SPRITES; n++) {
        const unsigned address = SPRITE_LISTS + 0x100 * n, line = any_line(scene);
        uint16_t *list = &scene->words[address / 2];
        list[0] = (uint16_t)sprite_pos(scene, line);
        list[1] = list[2] = list[4] = (uint16_t)((line + below(scene, 12)) << 8 | below(scene, 2));
        set(scene, BLITREF_SPRPTH(n) + 2, address);
        set(scene, BLITREF_BPLPTH(n + 1) + 2, PLANES + 0x400 * n);
    }
}

static void begin_frame(Scene *scene)
{
    blitref_pixels_run(&scene->pixels, scene->beam.line, scene->beam.cycle);
    blitref_beam_begin_frame(&scene->beam);
    blitref_pixels_begin_frame(&scene->pixels);
    definition_begin_frame(&scene->definition);
}

static void expect(const Scene *scene, bool holds, const char *what)
{
    if (!holds) {
        fail_msg("scene %u, before line %u, cycle %u: %s", scene->number, scene->definition.line,
                 scene->definition.cycle, what);
    }
}

static bool same_access(const BlitrefAccess *a, const BlitrefAccess *b)
{
    return a->owner == b->owner && a->reg == b->reg && a->data == b->data && a->line == b->line &&
           a->cycle == b->cycle;
}

/* One cycle on both, with the write if there is one and the bus is free. Returns the model's
 * access. */
static BlitrefAccess tick(Scene *scene, bool bbusy, const Write *write)
{
    BlitrefAccess access = blitref_beam_tick(&scene->beam, &scene->ram, bbusy);
    BlitrefAccess defined = definition_share_bus(&scene->definition, bbusy);
    if (write && access.owner == BLITREF_OWNER_NOBODY && defined.owner == BLITREF_OWNER_NOBODY) {
        access = blitref_beam_write(&scene->beam, write->reg, write->value);
        defined.reg = write->reg;
        defined.data = (uint64_t)write->value << BLITREF_FIRST_WORD;
    }
    expect(scene, scene->definition.rival != RIVAL_NONE || same_access(&access, &defined),
           "access");
    blitref_pixels_write(&scene->pixels, &access);
    definition_end_cycle(&scene->definition, &defined);
    return access;
}

static BlitrefAccess tick_and_maybe_write(Scene *scene)
{
    if (scene->number % 4 == 3 && scene->beam.cycle - crowd_of(scene) < 16) {
        const unsigned reg = BLITREF_SPRCTL(below(scene, 8)) + 2 * below(scene, 2);
        return tick(scene, false, &(Write){(uint16_t)reg, (uint16_t)any_word(scene)});
    }
    if (scene->beam.line < FIRST_LINE || below(scene, 10 + scene->number % 7 * 30) != 0) {
        return tick(scene, false, NULL);
    }
    const Write write = any_write(scene);
    return tick(scene, false, &write);
}

static void run_at_once(Scene *scene, bool bbusy, unsigned cycles)
{
    BlitrefAccess writes[MAX_STRIDE];
    const size_t count = blitref_beam_run(&scene->beam, &scene->ram, bbusy, cycles, writes);
    size_t next = 0;
    for (unsigned i = 0; i < cycles; i++) {
        const BlitrefAccess defined = definition_share_bus(&scene->definition, bbusy);
        if (defined.reg != BLITREF_NO_WRITE) {
            expect(scene, next < count && same_access(&writes[next], &defined), "write of a run");
            blitref_pixels_write(&scene->pixels, &writes[next++]);
        }
        definition_end_cycle(&scene->definition, &defined);
    }
    expect(scene, next == count, "number of writes in a run");
}

static unsigned skip_idle_cycles(Scene *scene, bool bbusy, unsigned limit)
{
    const unsigned idle = blitref_beam_idle_cycles(&scene->beam, limit);
    blitref_beam_skip(&scene->beam, idle);
    for (unsigned i = 0; i < idle; i++) {
        const BlitrefAccess defined = definition_share_bus(&scene->definition, bbusy);
        const bool refresh = blitref_refresh_cycle(defined.cycle);
        expect(scene, defined.owner == (refresh ? BLITREF_OWNER_REFRESH : BLITREF_OWNER_NOBODY),
               "owner of an idle cycle");
        definition_end_cycle(&scene->definition, &defined);
    }
    return idle;
}

/* Returns the hits since the last read. */
static BlitrefLineHits read_clxdat(Scene *scene)
{
    blitref_pixels_run(&scene->pixels, scene->beam.line, scene->beam.cycle);
    const BlitrefLineHits hits = blitref_pixels_hits(&scene->pixels);
    assert_int_equal(blitref_pixels_read(&scene->pixels), hits.hits | BLITREF_CLXDAT_EMPTY);
    return hits;
}

static unsigned compare_clxdat(Scene *scene)
{
    Definition *definition = &scene->definition;
    const unsigned hits = read_clxdat(scene).hits;
    expect(scene, hits == definition->hits, "CLXDAT");
    for (unsigned bit = 0; bit < BLITREF_CLXDAT_BITS; bit++) {
        const BlitrefPlace places[] = {scene->pixels.first_hit[bit], scene->pixels.last_hit[bit]};
        const BlitrefPlace defined[] = {definition->first_hit[bit], definition->last_hit[bit]};
        expect(scene, !(hits >> bit & 1) || memcmp(places, defined, sizeof places) == 0, "place");
    }
    definition->hits = 0;
    return hits;
}

static void every_way_of_running_matches_the_definition(void **state)
{
    (void)state;
    static Scene scene;
    unsigned hits_seen = 0, skipped = 0;
    for (unsigned number = 0; number < 240 * SCALE; number++) {
        set_up(&scene, number, RIVAL_NONE);
        for (unsigned frame = 0; frame < 2; frame++) {
            begin_frame(&scene);
            const unsigned lines = LAST_LINE + (number % 23 == 0 ? BLITREF_LINES_PER_FRAME : 0);
            for (unsigned left = lines * BLITREF_CYCLES_PER_LINE; left > MAX_STRIDE;) {
                const bool bbusy = below(&scene, 4) == 0;
                const unsigned way = below(&scene, 8), limit = below(&scene, 3) ? 40 : MAX_STRIDE;
                unsigned cycles = 1 + below(&scene, limit);
                if (way < 2) {
                    run_at_once(&scene, bbusy, cycles);
                } else if (way < 4) {
                    cycles = skip_idle_cycles(&scene, bbusy, cycles);
                    skipped += cycles;
                } else {
                    for (unsigned i = 0; i < cycles; i++) {
                        const Write write = any_write(&scene);
                        tick(&scene, bbusy, way == 7 && i < 8 && number % 4 ? &write : NULL);
                    }
                }
                left -= cycles;
                hits_seen |= below(&scene, 2) ? compare_clxdat(&scene) : 0;
            }
        }
    }
    assert_int_equal(hits_seen, (1 << BLITREF_CLXDAT_BITS) - 1);
    assert_true(skipped > 100000);
}

/* A second set of pixels is shown cycle by cycle, on a canvas. */
static void small_steps_give_the_same_doubts_and_the_picture(void **state)
{
    (void)state;
    static Scene scene;
    static BlitrefCanvas canvas;
    unsigned doubts_seen = 0;
    for (unsigned number = 0; number < 120 * SCALE; number++) {
        set_up(&scene, number, RIVAL_NONE);
        begin_frame(&scene);
        BlitrefPixels stepped = scene.pixels;
        stepped.canvas = &canvas;
        while (scene.beam.line < LAST_LINE) {
            const BlitrefAccess access = tick_and_maybe_write(&scene);
            blitref_pixels_write(&stepped, &access);
            blitref_pixels_run(&stepped, access.line, access.cycle + 1U);
            BlitrefDot *dots = &canvas.dots[access.line][4 * (access.cycle ? access.cycle : 227)];
            for (unsigned i = 0; i < 4; i++) {
                dots[i].flags &= BLITREF_DOT_COMPARED;
            }
            expect(&scene, memcmp(dots, scene.definition.dots, 4 * sizeof *dots) == 0, "dots");
            if (below(&scene, 200) == 0) {
                const BlitrefLineHits hits = read_clxdat(&scene),
                                      same = blitref_pixels_hits(&stepped);
                blitref_pixels_read(&stepped);
                expect(&scene, hits.hits == same.hits && hits.certain == same.certain, "hits");
                expect(&scene, blitref_doubtful_bits(&hits) == blitref_doubtful_bits(&same),
                       "doubts");
                for (unsigned doubt = 0; doubt < BLITREF_DOUBTS; doubt++) {
                    doubts_seen |= hits.doubtful[doubt] & ~hits.certain ? 1U << doubt : 0;
                }
            }
        }
    }
    assert_int_equal(doubts_seen, (1 << BLITREF_DOUBTS) - 1);
}

/* Returns in how many reads the rival differed. */
static unsigned run_against(Rival rival, unsigned number)
{
    static Scene scene;
    unsigned differences = 0;
    set_up(&scene, number, rival);
    begin_frame(&scene);
    while (scene.beam.line < LAST_LINE) {
        const bool bus_is_free = tick_and_maybe_write(&scene).reg == BLITREF_NO_WRITE;
        if (bus_is_free && below(&scene, 1 + number % 8) == 0) {
            const BlitrefLineHits hits = read_clxdat(&scene);
            const unsigned differs = hits.hits ^ scene.definition.hits;
            expect(&scene, (differs & ~(unsigned)blitref_doubtful_bits(&hits)) == 0, "no doubt");
            differences += differs != 0;
            scene.definition.hits = 0;
        }
    }
    return differences;
}

static void a_rival_differs_only_in_doubtful_bits(void **state)
{
    (void)state;
    for (Rival rival = RIVAL_NONE + 1; rival < RIVALS; rival++) {
        unsigned differences = 0;
        for (unsigned number = 0; number < 20 * SCALE || differences == 0; number++) {
            assert_true(number < 200 * SCALE);
            differences += run_against(rival, number);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_running_matches_the_definition),
        cmocka_unit_test(small_steps_give_the_same_doubts_and_the_picture),
        cmocka_unit_test(a_rival_differs_only_in_doubtful_bits),
    };
    return cmocka_run_group_tests_name("model display properties", tests, NULL, NULL);
}
