#include "stimulus/scene.h"

#include "stimulus/blits.h"
#include "stimulus/bus.h"
#include "stimulus/sprites.h"
#include "stimulus/values.h"

enum {
    ALL_PLANES = (1 << BLITREF_PLANES) - 1,
    FEW_LINES = 16, /* a window with more is slow */
    DISPLAY_DMA = BLITREF_BPLEN | BLITREF_SPREN,
};

typedef struct {
    Screen screen;
    bool by_hand; /* the sprites have no DMA */
} Scene;

/* Few enabled planes match nearly always and many nearly never, unless the value to match is
 * close to what the planes hold. */
static uint16_t choose_clxcon(Draft *draft, const Screen *screen)
{
    if (draft_chance(draft, 45)) {
        return draft_word(draft);
    }
    uint16_t enabled = draft_bits(draft, ALL_PLANES);
    if (draft_chance(draft, 50)) {
        enabled = draft_chance(draft, 30) ? ALL_PLANES : draft_bits(draft, enabled);
    }
    uint16_t match = screen->background;
    for (uint32_t flips = draft_below(draft, 3); flips > 0; flips--) {
        match ^= (uint16_t)(1U << draft_below(draft, BLITREF_PLANES));
    }
    const uint16_t sprites =
        draft_chance(draft, 40) ? CLXCON_SPRITES : draft_bits(draft, CLXCON_SPRITES);
    return (uint16_t)(sprites | enabled << CLXCON_ENABLE_POSITION | match);
}

static void place_sprites(Draft *draft, const Scene *scene, uint32_t set)
{
    for (uint32_t sprite = 0; sprite < BLITREF_SPRITES; sprite++) {
        if (set >> sprite & 1) {
            (scene->by_hand ? sprites_write_by_hand : sprites_store_list)(draft, &scene->screen,
                                                                          sprite);
        }
    }
}

/* A write that changes nothing in the next frame, if the unit decodes its addresses in full and
 * clears what the DMA does not feed. */
static void write_past_display(Draft *draft, const Scene *scene)
{
    if (draft_chance(draft, 30)) {
        const uint32_t plane = draft_count(draft, BLITREF_PLANES);
        draft_write(draft, (uint16_t)BLITREF_BPLDAT(plane), draft_word(draft));
    } else if (draft_chance(draft, 15)) {
        sprites_write_by_hand(draft, &scene->screen, draft_below(draft, BLITREF_SPRITES));
    } else {
        uint16_t reg;
        do {
            reg = values_register(draft);
        } while ((reg >= BLITREF_BLTSIZE && reg <= BLITREF_BLTSIZH) ||
                 (reg >= BLITREF_DIWSTRT && reg <= BLITREF_CLXCON));
        draft_write(draft, reg, draft_word(draft));
    }
}

static void change_scene(Draft *draft, Scene *scene)
{
    if (draft_chance(draft, 30)) {
        screen_change(&scene->screen, draft);
    }
    if (draft_chance(draft, 40)) {
        place_sprites(draft, scene, 1U << draft_below(draft, BLITREF_SPRITES));
    }
    if (draft_chance(draft, 3)) {
        bus_stir_dmacon(draft, DISPLAY_DMA);
    }
}

/* Only polling can see a hit that is lost in the clock of a read. */
static uint32_t choose_poll(Draft *draft)
{
    if (draft_chance(draft, 55)) {
        return 0;
    }
    if (draft_chance(draft, 40)) {
        return 1;
    }
    return draft_count(draft, draft_chance(draft, 70) ? 8 : LINE_PIXELS);
}

static void show_frame(Draft *draft, bool blits)
{
    const bool blitting = blits && draft_chance(draft, 3);
    const bool dark = !blitting && draft_chance(draft, 1);
    if (blitting) {
        blits_start(draft);
    } else if (dark) {
        draft_write(draft, BLITREF_DMACON, BLITREF_DMAEN);
    }
    case_add_scalar(draft->test, STATEMENT_FRAME, choose_poll(draft));
    if (blitting) {
        blits_finish(draft);
    } else if (dark) {
        bus_resume_blitter(draft);
    }
    if (draft_chance(draft, 10)) {
        draft_show(draft, STATEMENT_BZERO); /* reading another register must not clear CLXDAT */
    }
    for (uint32_t percent = 70; draft_chance(draft, percent); percent = 20) {
        draft_show(draft, STATEMENT_CLXDAT);
    }
}

void scene_add(Draft *draft, bool blits)
{
    Scene scene = {.by_hand = draft_chance(draft, 15)};
    if (draft_chance(draft, 5)) {
        draft_show(draft, STATEMENT_CLXDAT);
    }
    screen_open(&scene.screen, draft);
    screen_draw_planes(&scene.screen, draft);
    place_sprites(draft, &scene, sprites_choose_set(draft));
    draft_write(draft, BLITREF_DMACON,
                BLITREF_SETCLR | (scene.by_hand ? BLITREF_BPLEN : DISPLAY_DMA));

    const bool tall = scene.screen.bottom - scene.screen.top > FEW_LINES;
    for (uint32_t frames = draft_count(draft, tall ? 2 : 6); frames > 0; frames--) {
        if (draft_chance(draft, 92)) {
            draft_write(draft, BLITREF_CLXCON, choose_clxcon(draft, &scene.screen));
        }
        while (draft_chance(draft, 25)) {
            write_past_display(draft, &scene);
        }
        show_frame(draft, blits);
        if (frames > 1) {
            change_scene(draft, &scene);
        }
    }
}
