#include "scenario/registers.h"

#include <ctype.h>
#include <strings.h>

#include <blitref/regs.h>

#include "util/memory.h"

typedef struct {
    const char *name, *pointer_name;
    size_t length; /* of `name`, which is one letter longer than `pointer_name` */
} Names;

/* The formatter takes a macro that starts with a designator for Objective-C. */
/* clang-format off */
#define ENTRY(reg, name, pointer_name) [(reg) / 2] = {name, pointer_name, sizeof(name) - 1}
/* clang-format on */
#define WORD(name)         ENTRY(BLITREF_##name, #name, NULL)
#define POINTER(reg, name) ENTRY(reg, name "H", name), ENTRY((reg) + 2, name "L", NULL)
#define PLANE(n)                                                                                   \
    POINTER(BLITREF_BPLPTH(n), "BPL" #n "PT"), ENTRY(BLITREF_BPLDAT(n), "BPL" #n "DAT", NULL)
#define SPRITE(n)                                                                                  \
    POINTER(BLITREF_SPRPTH(n), "SPR" #n "PT"), ENTRY(BLITREF_SPRPOS(n), "SPR" #n "POS", NULL),     \
        ENTRY(BLITREF_SPRCTL(n), "SPR" #n "CTL", NULL),                                            \
        ENTRY(BLITREF_SPRDATA(n), "SPR" #n "DATA", NULL),                                          \
        ENTRY(BLITREF_SPRDATB(n), "SPR" #n "DATB", NULL)
#define CHANNEL(x) POINTER(BLITREF_BLT##x##PTH, "BLT" #x "PT"), WORD(BLT##x##MOD)

static const Names names[REGISTER_SPACE / 2] = {
    WORD(DMACONR), WORD(DMACON),  WORD(CLXDAT),   WORD(CLXCON),  WORD(BLTCON0), WORD(BLTCON1),
    WORD(BLTAFWM), WORD(BLTALWM), WORD(BLTCON0L), WORD(BLTSIZE), WORD(BLTSIZV), WORD(BLTSIZH),
    WORD(BLTADAT), WORD(BLTBDAT), WORD(BLTCDAT),  CHANNEL(A),    CHANNEL(B),    CHANNEL(C),
    CHANNEL(D),    WORD(DIWSTRT), WORD(DIWSTOP),  WORD(DDFSTRT), WORD(DDFSTOP), WORD(BPLCON0),
    WORD(BPLCON1), WORD(BPLCON2), WORD(BPL1MOD),  WORD(BPL2MOD), PLANE(1),      PLANE(2),
    PLANE(3),      PLANE(4),      PLANE(5),       PLANE(6),      SPRITE(0),     SPRITE(1),
    SPRITE(2),     SPRITE(3),     SPRITE(4),      SPRITE(5),     SPRITE(6),     SPRITE(7),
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
    const int last = toupper((uint8_t)name[length - 1]);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const bool as_pointer = names[i].pointer_name != NULL && length == names[i].length - 1;
        /* Most names start alike, so the last letter is the quick test. */
        if ((as_pointer || length == names[i].length) && last == names[i].name[length - 1] &&
            strncasecmp(name, names[i].name, length) == 0) {
            *reg = (uint16_t)(2 * i);
            *whole_pointer = as_pointer;
            return true;
        }
    }
    return false;
}

bool register_is_read_only(uint16_t reg)
{
    return reg == BLITREF_DMACONR || reg == BLITREF_CLXDAT;
}
