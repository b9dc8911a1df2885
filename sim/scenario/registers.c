#include "scenario/registers.h"

#include <string.h>

#include <glib.h>

typedef struct {
    const char *name, *pointer_name;
    bool recent;
} Names;

/* The formatter takes a macro that starts with a designator for Objective-C. */
/* clang-format off */
#define ENTRY(reg, name, pointer, recent) [(reg) / 2] = {name, pointer, recent}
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
    WORD(DMACONR),    WORD(DMACON),    WORD(CLXDAT),    WORD(CLXCON),    WORD(BLTCON0),
    WORD(BLTCON1),    WORD(BLTAFWM),   WORD(BLTALWM),   WORD(BLTCON0L),  WORD(BLTSIZE),
    WORD(BLTSIZV),    WORD(BLTSIZH),   WORD(BLTADAT),   WORD(BLTBDAT),   WORD(BLTCDAT),
    CHANNEL(A),       CHANNEL(B),      CHANNEL(C),      CHANNEL(D),      WORD(DIWSTRT),
    WORD(DIWSTOP),    WORD(DDFSTRT),   WORD(DDFSTOP),   WORD(BPLCON0),   WORD(BPLCON1),
    WORD(BPLCON2),    WORD(BPL1MOD),   WORD(BPL2MOD),   PLANE(1),        PLANE(2),
    PLANE(3),         PLANE(4),        PLANE(5),        PLANE(6),        PLANE(7),
    PLANE(8),         SPRITE(0),       SPRITE(1),       SPRITE(2),       SPRITE(3),
    SPRITE(4),        SPRITE(5),       SPRITE(6),       SPRITE(7),       COPPER(1),
    COPPER(2),        RECENT(COPCON),  RECENT(BPLCON3), RECENT(BPLCON4), RECENT(CLXCON2),
    RECENT(BEAMCON0), RECENT(DIWHIGH), RECENT(FMODE),   RECENT(INTREQ),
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

/* A name's letters in one number, whatever their case. No register's has more than eight. */
static guint64 key_of(const char *name, size_t length)
{
    guint64 key = 0;
    for (size_t i = 0; i < length; i++) {
        key = key << 8 | (uint8_t)(g_ascii_islower(name[i]) ? name[i] - 'a' + 'A' : name[i]);
    }
    return length <= sizeof key ? key : 0;
}

typedef struct {
    guint64 key; /* 0 in a free place */
    uint16_t reg;
    bool whole_pointer;
} IndexEntry;

/* The key's place in a hash table of all names, or the free place that it would have. */
static IndexEntry *entry_of(guint64 key)
{
    static IndexEntry index[2 * REGISTER_WORDS];
    size_t place = key % (G_N_ELEMENTS(index) - 3); /* a prime */
    while (index[place].key != 0 && index[place].key != key) {
        place = (place + 1) % G_N_ELEMENTS(index);
    }
    return &index[place];
}

static void index_name(const char *name, uint16_t reg, bool whole_pointer)
{
    if (name != NULL) {
        const guint64 key = key_of(name, strlen(name));
        *entry_of(key) = (IndexEntry){key, reg, whole_pointer};
    }
}

bool register_find(const char *name, size_t length, uint16_t *reg, bool *whole_pointer)
{
    static bool indexed;
    for (size_t i = 0; !indexed && i < G_N_ELEMENTS(names); i++) {
        index_name(names[i].name, (uint16_t)(2 * i), false);
        index_name(names[i].pointer_name, (uint16_t)(2 * i), true);
    }
    indexed = true;
    const IndexEntry *entry = entry_of(key_of(name, length));
    if (entry->key != 0) {
        *reg = entry->reg;
        *whole_pointer = entry->whole_pointer;
    }
    return entry->key != 0;
}

bool register_name_is_recent(uint16_t reg)
{
    return names_of(reg).recent;
}
