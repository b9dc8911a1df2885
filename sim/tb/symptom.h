/* What is wrong, as a value that is alike in all failures of one cause. Its words are made from it:
 * "D comes one slot late", "wrong address of C", "CLXDAT lacks a hit of two sprites". */
#ifndef TB_SYMPTOM_H
#define TB_SYMPTOM_H

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    FAILURE_NONE,
    FAILURE_EXPECT, /* the golden model does not meet an `expect` line */
    FAILURE_TRUTH,  /* a game's or a ROM's own test of the model's answers has failed */
    FAILURE_MEMORY,
    FAILURE_BZERO,
    FAILURE_CLXDAT,
    FAILURE_CHANNEL,
    FAILURE_ADDRESS,
    FAILURE_DATA,
    FAILURE_ACCESS_COUNT,
    FAILURE_ACCESS_CYCLE,
    FAILURE_BBUSY,
    FAILURE_IRQ,
    FAILURE_RUNNING_BZERO,
    FAILURE_OFFSET,   /* the timing is off by the same cycles in every blit */
    FAILURE_CHANGED,  /* it is not what the baseline has recorded */
    FAILURE_BUS_RULE, /* see monitor.h */
    FAILURE_HANG,
    FAILURE_STOPPED, /* $finish, $fatal or a combinational loop */
    FAILURE_CRASH,
    FAILURE_STUCK, /* one clock took seconds */
    FAILURE_ERROR, /* no fault of the device: bad input, or a file that cannot be written */
    FAILURE_KINDS,
} FailureKind;

/* The kinds of transaction. Each is a stream of its own, as an offset may move one against another.
 */
typedef enum {
    STREAM_ACCESS,
    STREAM_BUSY_RISE,
    STREAM_BUSY_FALL,
    STREAM_IRQ, /* its rising edge */
    STREAM_ZERO_RISE,
    STREAM_ZERO_FALL,
    STREAMS,
} Stream;

typedef enum {
    RULE_NONE,
    RULE_ACCESS_WITHOUT_DMA,
    RULE_ACCESS_WHILE_IDLE,
    RULE_IRQ_WHILE_IDLE,
    RULE_BUSY_WITHOUT_BLIT,
    RULE_BUSY_TWICE,
    RULE_BLIT_WITHOUT_BUSY,
    RULE_BUSY_FALLS_EARLY,
    RULE_BUSY_FALLS_LATE,
    RULES,
} BusRule;

/* The classes of CLXDAT's bits. */
typedef enum {
    HIT_PLAYFIELDS,
    HIT_SPRITE_AND_PLAYFIELD,
    HIT_SPRITES,
    HIT_BIT_15,
    HIT_CLASSES,
} HitClass;

/* Symptom.amount, of something that is in the wrong cycle. */
enum {
    AMOUNT_SOME_SLOTS,
    AMOUNT_ONE_SLOT,
    AMOUNT_WHOLE, /* it is in no cycle at all, on one side */
};

/* What a kind does not use is 0, so that symptoms can be compared as they are. */
typedef struct {
    uint8_t kind;    /* a FailureKind */
    uint8_t subject; /* a channel, a Stream, a BusRule or a HitClass */
    bool more;       /* the DUT is late, has one too many, or has a 1 for a 0 */
    uint8_t amount;  /* see above; of an offset, its cycles; of a wrong channel, the DUT's */
} Symptom;

/* Short text that can be returned by value. */
typedef struct {
    char text[80];
} Words;

__attribute__((format(printf, 1, 2))) Words words_make(const char *format, ...);

Words symptom_words(Symptom symptom);

/* The other way round. False if no symptom has these words. */
bool symptom_find(const char *words, Symptom *symptom);

/* "rise of BBUSY" */
const char *stream_name(Stream stream);

static inline Symptom offset_symptom(Stream stream, int32_t cycles)
{
    return (Symptom){FAILURE_OFFSET, (uint8_t)stream, cycles > 0,
                     (uint8_t)(cycles > 0 ? cycles : -cycles)};
}

static inline bool symptoms_are_equal(Symptom one, Symptom other)
{
    return one.kind == other.kind && one.subject == other.subject && one.more == other.more &&
           one.amount == other.amount;
}

/* Whether the process that played the case died of it. */
static inline bool failure_is_fatal(FailureKind kind)
{
    return kind == FAILURE_CRASH || kind == FAILURE_STUCK;
}

/* Whether the device is of no more use in this case. */
static inline bool failure_ends_device(FailureKind kind)
{
    return kind >= FAILURE_HANG && kind <= FAILURE_STUCK;
}

/* Whether the case itself is wrong, which nothing accepts. */
static inline bool failure_is_the_cases(FailureKind kind)
{
    return kind == FAILURE_EXPECT || kind == FAILURE_TRUTH || kind == FAILURE_ERROR;
}

#endif
