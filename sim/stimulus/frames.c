/* A scene in time: its frames, and what the copper and the processor do during and between them. */
#include "stimulus/builder.h"

enum {
    FEW_LINES = 16, /* a window with more is slow */
    LINE_CLOCKS = 4 * BLITREF_CYCLES_PER_LINE,
    DISPLAY_DMA = BLITREF_BPLEN | BLITREF_COPEN | BLITREF_SPREN,
    LAST_AIMED_LINE = BLITREF_SHOWN_LINES - 3,
    LIST_WORDS = 512,
    FIRST_COPPER_REGISTER = 0x80, /* without COPCON */
    FULL_MASK = 0x7ffe,
    LINE_255_END = 0xffdf,
    NEVER = 0xffff,
};

typedef struct {
    uint32_t line, cycle;
} Position;

typedef struct {
    uint32_t address, count;
    uint16_t words[LIST_WORDS];
    bool past_line_255;
} CopperList;

/* Most often shortly before the focus, where a write is just in time or just too late. */
static Position pick_position(Builder *b, const Scene *scene)
{
    const int32_t line = scene->focus_y + (chance(b, 60) ? 0 : between(b, -1, 1));
    int32_t cycle = between(b, 0, BLITREF_CYCLES_PER_LINE - 1);
    if (chance(b, 75)) {
        const int32_t edges[] = {scene->ddfstrt, scene->ddfstop, 0x18 + 4 * between(b, 0, 7)};
        cycle = chance(b, 75) ? scene->focus_x / 2 : edges[below(b, G_N_ELEMENTS(edges))];
        cycle += between(b, -14, 4);
    }
    return (Position){(uint32_t)CLAMP(line, 0, LAST_AIMED_LINE),
                      (uint32_t)CLAMP(cycle, 0, BLITREF_CYCLES_PER_LINE - 1)};
}

/* ---- The copper ---- */

static void append(CopperList *list, uint16_t first, uint16_t second)
{
    g_assert(list->count + 2 <= LIST_WORDS);
    list->words[list->count++] = first;
    list->words[list->count++] = second;
}

static void append_change(Builder *b, const Scene *scene, CopperList *list)
{
    WordWrite change;
    do {
        change = scene_pick_change(b, scene);
    } while (change.reg < FIRST_COPPER_REGISTER && !one_in(b, 4)); /* it stops the copper */
    append(list, change.reg, change.value);
}

static uint16_t position_word(Position position)
{
    return (uint16_t)(position.line << 8 | position.cycle | BLITREF_COPPER_COMPARE);
}

static void append_wait(Builder *b, CopperList *list, Position position)
{
    if (position.line > 255 && !list->past_line_255) {
        append(list, LINE_255_END, BLITREF_COPPER_BFD | FULL_MASK);
        list->past_line_255 = true;
    }
    const uint16_t mask = chance(b, 90) ? FULL_MASK : any_bits(b, FULL_MASK);
    append(list, position_word(position), BLITREF_COPPER_BFD | mask);
}

/* Jumps over one MOVE. */
static void append_jump(Builder *b, const Scene *scene, CopperList *list)
{
    const uint32_t target = list->address + 2 * (list->count + 8);
    append(list, BLITREF_COP2LCH, (uint16_t)(target >> WORD_BITS));
    append(list, BLITREF_COP2LCL, (uint16_t)target);
    append(list, BLITREF_COPJMP2, any_word(b));
    append_change(b, scene, list);
}

static void append_blitter_wait(CopperList *list)
{
    append(list, BLITREF_COPPER_COMPARE, 0);
}

/* Makes a blit as for the processor, and hands its writes over to the copper. */
static void append_blit(Builder *b, CopperList *list)
{
    Case *test = b->test;
    size_t kept = test->count;
    forecast_wait(&b->forecast);
    chain_add_plain_blit(b);
    for (size_t i = kept; i < test->count; i++) {
        WordWrite writes[2];
        const size_t count = statement_word_writes(&test->statements[i], writes);
        for (size_t word = 0; word < count; word++) {
            append(list, writes[word].reg, writes[word].value);
        }
        if (count == 0) {
            test->statements[kept++] = test->statements[i];
        }
    }
    test->count = kept;
}

static void append_blits(Builder *b, const Scene *scene, CopperList *list)
{
    add_write(b, BLITREF_COPCON, BLITREF_CDANG);
    b->forecast.guarded = list->address;
    b->forecast.guarded_bytes = sizeof list->words;
    append_wait(b, list, pick_position(b, scene));
    append_blit(b, list);
    /* The copper's wait for the blitter does not wait for the last D. */
    for (uint32_t more = may_be_live(b) ? below(b, 3) : 0; more > 0; more--) {
        append_blitter_wait(list);
        append_blit(b, list);
    }
    if (b->options->in_step) {
        append_blitter_wait(list);
        append(list, BLITREF_CLXCON, scene_pick_clxcon(b, scene));
    }
}

static void append_changes(Builder *b, const Scene *scene, CopperList *list)
{
    for (uint32_t waits = up_to(b, 3); waits > 0; waits--) {
        append_wait(b, list, pick_position(b, scene));
        for (uint32_t moves = up_to(b, chance(b, 85) ? 2 : 12); moves > 0; moves--) {
            if (chance(b, 10)) {
                append(list, position_word(pick_position(b, scene)),
                       BLITREF_COPPER_BFD | FULL_MASK | BLITREF_COPPER_SKIP);
            } else if (chance(b, 5)) {
                append_jump(b, scene, list);
            }
            append_change(b, scene, list);
        }
    }
}

static void add_copper_list(Builder *b, const Scene *scene, bool blits)
{
    CopperList list = {.address = pick_pointer(b, WORD_BITS)};
    (blits ? append_blits : append_changes)(b, scene, &list);
    append(&list, NEVER, BLITREF_COPPER_BFD | FULL_MASK);
    add_poke(b, list.address, list.words, list.count);
    add_long_write(b, BLITREF_COP1LCH, list.address);
}

/* ---- The processor ---- */

static void add_change(Builder *b, const Scene *scene)
{
    const WordWrite change = scene_pick_change(b, scene);
    add_write(b, change.reg, change.value);
}

static void add_clxcon(Builder *b, const Scene *scene)
{
    const bool aga = b->test->chipset == BLITREF_AGA;
    if (aga && chance(b, 20)) {
        add_write(b, BLITREF_CLXCON2, scene_pick_clxcon2(b, scene)); /* to be cleared again */
    }
    const uint16_t clxcon = scene_pick_clxcon(b, scene);
    add_write(b, BLITREF_CLXCON, pick_rewrite(b, BLITREF_CLXCON, clxcon, SCENE_REWRITE_PERCENT));
    if (chance(b, aga ? 60 : 5)) {
        add_write(b, BLITREF_CLXCON2, scene_pick_clxcon2(b, scene));
    }
}

/* One `beam` is enough: where an access ends depends on the DMA, so a second could be too late. */
static void add_beam(Builder *b, const Scene *scene)
{
    const Position position = pick_position(b, scene);
    case_add(b->test, (Statement){.kind = STATEMENT_BEAM, .beam = {position.line, position.cycle}});
}

static void add_accesses_in_frame(Builder *b, const Scene *scene)
{
    add_beam(b, scene);
    for (uint32_t accesses = up_to(b, 4); accesses > 0; accesses--) {
        if (chance(b, 45)) {
            add_show(b, STATEMENT_CLXDAT);
        } else if (chance(b, 3)) {
            add_write(b, BLITREF_COP2LCL, any_word(b)); /* each jump sets it first */
        } else {
            add_change(b, scene);
        }
        if (chance(b, 35)) {
            add_idle(b, up_to(b, chance(b, 60) ? 8 : BLITREF_CYCLES_PER_LINE));
        }
    }
}

/* Only polling can see a hit that is lost in or just after the clock of a read. */
static uint32_t choose_poll(Builder *b)
{
    if (chance(b, 60)) {
        return 0;
    }
    if (chance(b, 30)) {
        return 1;
    }
    return up_to(b, chance(b, 70) ? 8 : LINE_CLOCKS);
}

static void read_clxdat(Builder *b, const Scene *scene)
{
    /* Neither another register's read, nor any write, nor time may clear it. */
    if (chance(b, 10)) {
        add_show(b, STATEMENT_BBUSY);
    }
    if (chance(b, 15)) {
        (chance(b, 60) ? add_clxcon : add_change)(b, scene);
    }
    if (chance(b, 5)) {
        add_idle(b, pick_long_tailed(b, 16));
    }
    for (uint32_t percent = 85; chance(b, percent); percent = 20) {
        add_show(b, STATEMENT_CLXDAT);
    }
}

/* A blit under a frame meets the display's DMA. */
static bool may_blit(const Builder *b)
{
    return has_feature(b, FEATURE_CONTENTION) && (!has_ecs(b) || has_feature(b, FEATURE_ECS));
}

static void add_frame(Builder *b, const Scene *scene, bool last)
{
    const bool blits = last && may_blit(b) && chance(b, 15);
    const bool copper = chance(b, blits ? 60 : 30);
    if (copper) {
        add_copper_list(b, scene, blits);
    }
    const uint16_t dma =
        BLITREF_BPLEN | (scene->by_hand ? 0 : BLITREF_SPREN) | (copper ? BLITREF_COPEN : 0);
    add_write(b, BLITREF_DMACON, BLITREF_SETCLR | dma);
    if (b->forecast.chips.dmacon & DISPLAY_DMA & ~dma) {
        add_write(b, BLITREF_DMACON, DISPLAY_DMA & ~dma);
    }
    const bool dma_off = !blits && chance(b, 1);
    if (dma_off) {
        add_write(b, BLITREF_DMACON, BLITREF_DMAEN);
    }

    if (blits && !copper) {
        add_beam(b, scene);
        chain_add_plain_blit(b);
    } else if (chance(b, 25)) {
        add_accesses_in_frame(b, scene);
        if (copper && !blits && chance(b, 20)) {
            add_write(b, BLITREF_COPJMP1, any_word(b));
        }
    }
    case_add_scalar(b->test, STATEMENT_FRAME, choose_poll(b));
    if (blits) {
        add_wait(b);
    } else if (dma_off) {
        add_write(b, BLITREF_DMACON, BLITREF_SETCLR | BLITREF_DMAEN);
    }
    read_clxdat(b, scene);
}

static void add_scene(Builder *b, uint32_t count, bool last)
{
    if (unsettled_chance(b, 5)) {
        add_show(b, STATEMENT_CLXDAT); /* as reset left it */
    }
    const Scene scene = scene_add(b);
    const bool tall = scene.bottom < scene.top || scene.bottom - scene.top > FEW_LINES;
    if (count == 0 || tall) {
        count = up_to(b, tall ? 2 : 5);
    }
    for (uint32_t frame = 0; frame < count; frame++) {
        if (frame == 0 ? !unsettled_chance(b, 8) : chance(b, 85)) {
            add_clxcon(b, &scene);
        }
        while (frame > 0 && chance(b, 35)) {
            add_change(b, &scene);
        }
        if (frame > 0 && chance(b, 40)) {
            scene_add_sprite(b, &scene, below(b, BLITREF_SPRITES));
        }
        add_frame(b, &scene, last && frame + 1 == count);
    }
}

void frames_add(Builder *b, uint32_t count)
{
    if (chance(b, 4)) {
        add_scene(b, 1, false);
        add_reset(b);
    }
    if (b->contended && chance(b, 30)) {
        add_contention(b, chance(b, 50) ? CONTENTION_DISPLAY : CONTENTION_RANDOM, up_to(b, 60));
    }
    add_scene(b, count, true);
}
