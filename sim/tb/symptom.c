#include "tb/symptom.h"

#include <glib.h>

#include <blitref/blitter.h>

enum {
    MAX_OFFSET = 100, /* that a file may name */
};

Words words_make(const char *format, ...)
{
    Words words;
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(words.text, sizeof words.text, format, arguments);
    va_end(arguments);
    return words;
}

const char *stream_name(Stream stream)
{
    static const char *const names[STREAMS] = {
        "start of the accesses", "rise of BBUSY", "fall of BBUSY", "interrupt",
        "rise of BZERO",         "fall of BZERO",
    };
    return names[stream];
}

static Words timing_words(Symptom symptom, const char *article, const char *what)
{
    return symptom.amount == AMOUNT_WHOLE
               ? words_make("one %s too %s", what, symptom.more ? "many" : "few")
               : words_make("%s%s comes %s%s", article, what,
                            symptom.amount == AMOUNT_ONE_SLOT ? "one slot " : "",
                            symptom.more ? "late" : "early");
}

Words symptom_words(Symptom symptom)
{
    static const char *const plain[FAILURE_KINDS] = {
        [FAILURE_NONE] = "no failure",
        [FAILURE_EXPECT] = "an expect line not met",
        [FAILURE_TRUTH] = "not what the pixels show",
        [FAILURE_MEMORY] = "wrong memory",
        [FAILURE_CHANGED] = "not as in the baseline",
        [FAILURE_HANG] = "a blit that never finishes",
        [FAILURE_STOPPED] = "the simulation stopped",
        [FAILURE_CRASH] = "a crash",
        [FAILURE_STUCK] = "a clock that never ends",
        [FAILURE_ERROR] = "an error",
    };
    static const char *const rules[RULES] = {
        [RULE_NONE] = "a rule of the bus broken",
        [RULE_ACCESS_WITHOUT_DMA] = "an access while dma_on is low",
        [RULE_ACCESS_WHILE_IDLE] = "an access from an idle blitter",
        [RULE_IRQ_WHILE_IDLE] = "an interrupt from an idle blitter",
        [RULE_BUSY_WITHOUT_BLIT] = "BBUSY is up without a size write",
        [RULE_BUSY_TWICE] = "BBUSY falls and rises again without a size write",
        [RULE_BLIT_WITHOUT_BUSY] = "BBUSY stays down during a blit",
        [RULE_BUSY_FALLS_EARLY] = "BBUSY falls with more work left than the last D",
        [RULE_BUSY_FALLS_LATE] = "BBUSY stays up long after the last access",
    };
    static const char *const hits[HIT_CLASSES] = {
        "a hit of the playfields",
        "a hit of a sprite and a playfield",
        "a hit of two sprites",
        "bit 15",
    };
    const char channel[] = {(char)('A' + symptom.subject), '\0'};
    switch (symptom.kind) {
    case FAILURE_BZERO:
        return words_make("BZERO is %d", symptom.more);
    case FAILURE_RUNNING_BZERO:
        return words_make("BZERO is %d during the blit", symptom.more);
    case FAILURE_CLXDAT:
        return words_make("CLXDAT %s %s", symptom.more ? "wrongly has" : "lacks",
                          hits[symptom.subject]);
    case FAILURE_CHANNEL:
        return symptom.amount == symptom.subject
                   ? words_make("wrong mem_we of %s", channel)
                   : words_make("%c comes in place of %s", 'A' + symptom.amount, channel);
    case FAILURE_ADDRESS:
        return words_make("wrong address of %s", channel);
    case FAILURE_DATA:
        return words_make("wrong word of %s", channel);
    case FAILURE_ACCESS_COUNT:
        return symptom.amount == AMOUNT_WHOLE ? timing_words(symptom, "", channel)
                                              : words_make("wrong accesses");
    case FAILURE_ACCESS_CYCLE:
        return timing_words(symptom, "", channel);
    case FAILURE_BBUSY:
    case FAILURE_IRQ:
        return timing_words(symptom, "the ", stream_name(symptom.subject));
    case FAILURE_OFFSET:
        return words_make("the %s is %d cycle%s %s", stream_name(symptom.subject), symptom.amount,
                          symptom.amount == 1 ? "" : "s", symptom.more ? "late" : "early");
    case FAILURE_BUS_RULE:
        return words_make("%s", rules[symptom.subject]);
    default:
        return words_make("%s", plain[symptom.kind]);
    }
}

/* The values that each kind can have. It gives 0 for any other member. */
static const struct {
    uint8_t first_subject, last_subject, last_amount;
} ranges[FAILURE_KINDS] = {
    [FAILURE_CLXDAT] = {0, HIT_CLASSES - 1, 0},
    [FAILURE_CHANNEL] = {0, BLITREF_D, BLITREF_D},
    [FAILURE_ADDRESS] = {0, BLITREF_D, 0},
    [FAILURE_DATA] = {0, BLITREF_D, 0},
    [FAILURE_ACCESS_COUNT] = {0, BLITREF_D, AMOUNT_WHOLE},
    [FAILURE_ACCESS_CYCLE] = {0, BLITREF_D, AMOUNT_ONE_SLOT},
    [FAILURE_BBUSY] = {STREAM_BUSY_RISE, STREAM_BUSY_FALL, AMOUNT_WHOLE},
    [FAILURE_IRQ] = {STREAM_IRQ, STREAM_IRQ, AMOUNT_WHOLE},
    [FAILURE_OFFSET] = {0, STREAMS - 1, MAX_OFFSET},
    [FAILURE_BUS_RULE] = {0, RULES - 1, 0},
};

bool symptom_find(const char *words, Symptom *symptom)
{
    for (int kind = FAILURE_EXPECT; kind < FAILURE_KINDS; kind++) {
        for (int subject = ranges[kind].first_subject; subject <= ranges[kind].last_subject;
             subject++) {
            for (int i = 0; i / 2 <= ranges[kind].last_amount; i++) {
                *symptom = (Symptom){(uint8_t)kind, (uint8_t)subject, i % 2, (uint8_t)(i / 2)};
                if (g_ascii_strcasecmp(words, symptom_words(*symptom).text) == 0) {
                    return true;
                }
            }
        }
    }
    return false;
}
