#include "analysis/clxdat.h"

#include <blitref/regs.h>

#include "util/memory.h"

typedef enum {
    GROUP_0,
    GROUP_1,
    GROUP_2,
    GROUP_3,
    ODD,
    EVEN,
} Party;

enum {
    PLANE_HITS = 0x01ff, /* in CLXDAT */
    ENSP_POSITION = 12,  /* in CLXCON: count sprites 1, 3, 5 and 7 */
    ENBP_POSITION = 6,   /* enable planes 1 to 6; the values to match are below */
};

/* CLXDAT, from bit 0. */
static const Party pairs[][2] = {
    {ODD, EVEN},        {GROUP_0, ODD},     {GROUP_1, ODD},     {GROUP_2, ODD},
    {GROUP_3, ODD},     {GROUP_0, EVEN},    {GROUP_1, EVEN},    {GROUP_2, EVEN},
    {GROUP_3, EVEN},    {GROUP_0, GROUP_1}, {GROUP_0, GROUP_2}, {GROUP_0, GROUP_3},
    {GROUP_1, GROUP_2}, {GROUP_1, GROUP_3}, {GROUP_2, GROUP_3},
};

static void append_party(Text *text, Party party, uint16_t clxcon)
{
    if (party == ODD || party == EVEN) {
        text_printf(text, "the %s planes", party == ODD ? "odd" : "even");
        return;
    }
    text_printf(text, "sprite %u", 2 * party);
    if ((clxcon >> (ENSP_POSITION + party) & 1) != 0) {
        text_printf(text, " or %u", 2 * party + 1);
    }
}

void clxdat_append_hits(Text *text, uint16_t clxdat, CollisionSetup setup)
{
    const char *separator = "";
    for (size_t bit = 0; bit < COUNT_OF(pairs); bit++) {
        if ((clxdat >> bit & 1) != 0) {
            text_append(text, separator);
            append_party(text, pairs[bit][0], setup.clxcon);
            text_append(text, " hit ");
            append_party(text, pairs[bit][1], setup.clxcon);
            separator = "; ";
        }
    }
    text_append(text, *separator == '\0' ? "no collisions" : "");
}

bool clxdat_involves_planes(uint16_t clxdat)
{
    return (clxdat & PLANE_HITS) != 0;
}

/* The conditions on every `step`th plane, from `first`. */
static void append_conditions(Text *text, uint16_t clxcon, int first, int step)
{
    bool any = false;
    for (int plane = first; plane <= BLITREF_PLANES; plane += step) {
        if ((clxcon >> (ENBP_POSITION + plane - 1) & 1) != 0) {
            text_printf(text, "%s plane %d is %d", any ? " and" : "where", plane,
                        clxcon >> (plane - 1) & 1);
            any = true;
        }
    }
    text_append(text, any ? "" : "everywhere (CLXCON enables none)");
}

void clxdat_append_matching(Text *text, CollisionSetup setup)
{
    /* In a single playfield the odd planes match only where the even ones do too. */
    text_append(text, "the odd planes match ");
    append_conditions(text, setup.clxcon, 1, setup.dual_playfield ? 2 : 1);
    text_append(text, "; the even planes ");
    append_conditions(text, setup.clxcon, 2, 2);
}
