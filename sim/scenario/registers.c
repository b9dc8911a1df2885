#include "scenario/registers.h"

#include <glib.h>

typedef struct {
    const char *name, *pointer_name;
    size_t length; /* of `name`, which is one letter longer than `pointer_name` */
    bool recent;
} Names;

/* The formatter takes a macro that starts with a designator for Objective-C. */
/* clang-format off */
#define ENTRY(reg, name, pointer, recent) [(reg) / 2] = {name, pointer, sizeof(name) - 1, recent}
/* clang-format on */
#define WORD(name)   ENTRY(BLITREF_##name, #name, NULL, false)
#define RECENT(name) ENTRY(BLITREF_##name, #name, NULL, true)
#define POINTER(reg, name, recent)                                                                 \
    ENTRY(reg, name "H", name, recent), ENTRY((reg) + 2, name "L", NULL, recent)
#define CHANNEL(x) POINTER(BLITREF_BLT##x##PTH, "BLT" #x "PT", false), WORD(BLT##x##MOD)
#define COPPER(n)  POINTER(BLITREF_COP##n##LCH, "COP" #n "LC", true), RECENT(COPJMP##n)
#define PLANE(n)                                                                                   \
    POINTER(BLITREF_BPLPTH(n), "BPL" #n "PT", (n) > BLITREF_PLANES),                               \
        ENTRY(BLITREF_BPLDAT(n), "BPL" #n "DAT", NULL, (n) > BLITREF_PLANES)
#define SPRITE_WORD(n, name) ENTRY(BLITREF_SPR##name(n), "SPR" #n #name, NULL, false)
#define SPRITE(n)                                                                                  \
    POINTER(BLITREF_SPRPTH(n), "SPR" #n "PT", false), SPRITE_WORD(n, POS), SPRITE_WORD(n, CTL),    \
        SPRITE_WORD(n, DATA), SPRITE_WORD(n, DATB)

static const Names names[REGISTER_WORDS] = {
    WORD(DMACONR),   WORD(DMACON),    WORD(CLXDAT),
    WORD(CLXCON),    WORD(BLTCON0),   WORD(BLTCON1),
    WORD(BLTAFWM),   WORD(BLTALWM),   WORD(BLTCON0L),
    WORD(BLTSIZE),   WORD(BLTSIZV),   WORD(BLTSIZH),
    WORD(BLTADAT),   WORD(BLTBDAT),   WORD(BLTCDAT),
    CHANNEL(A),      CHANNEL(B),      CHANNEL(C),
    CHANNEL(D),      WORD(DIWSTRT),   WORD(DIWSTOP),
    WORD(DDFSTRT),   WORD(DDFSTOP),   WORD(BPLCON0),
    WORD(BPLCON1),   WORD(BPLCON2),   WORD(BPL1MOD),
    WORD(BPL2MOD),   PLANE(1),        PLANE(2),
    PLANE(3),        PLANE(4),        PLANE(5),
    PLANE(6),        PLANE(7),        PLANE(8),
    SPRITE(0),       SPRITE(1),       SPRITE(2),
    SPRITE(3),       SPRITE(4),       SPRITE(5),
    SPRITE(6),       SPRITE(7),       COPPER(1),
    COPPER(2),       RECENT(COPCON),  RECENT(BPLCON3),
    RECENT(BPLCON4), RECENT(CLXCON2), RECENT(BEAMCON0),
    RECENT(DIWHIGH), RECENT(FMODE),   ENTRY(REGISTER_INTREQ, "INTREQ", NULL, true),
};

static Names names_of(uint16_t reg)
{
    return reg < REGISTER_SPACE && reg % 2 == 0 ? names[reg / 2] : (Names){0};
}

const char *register_name(uint16_t reg)
{
    return names_of(reg).name;
}

const char *register_pointer_name(uint16_t reg)
{
    return names_of(reg).pointer_name;
}

bool register_find(const char *name, size_t length, uint16_t *reg, bool *whole_pointer)
{
    if (length == 0) {
        return false;
    }
    const char last = g_ascii_toupper(name[length - 1]);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const bool as_pointer = names[i].pointer_name != NULL && length == names[i].length - 1;
        /* Most names start alike, so the last letter is the quick test. */
        if ((as_pointer || length == names[i].length) && last == names[i].name[length - 1] &&
            g_ascii_strncasecmp(name, names[i].name, length) == 0) {
            *reg = (uint16_t)(2 * i);
            *whole_pointer = as_pointer;
            return true;
        }
    }
    return false;
}

bool register_name_is_recent(uint16_t reg)
{
    return names_of(reg).recent;
}
