/* The scoreboard compares what the DUT did with what the reference did, under a policy. It alone
 * says that they differ, and whether that fails the case or is waived. It touches no device. */
#ifndef TB_SCOREBOARD_H
#define TB_SCOREBOARD_H

#include <glib.h>

#include "tb/monitor.h"
#include "tb/outcome.h"

typedef enum {
    SIDE_DUT,
    SIDE_REF,
} Side;

/* What a waiver can cover. None covers CLXDAT, or a rule of the bus. */
enum {
    ASPECT_ACCESSES = 1,
    ASPECT_EDGES = 2, /* of BBUSY and the interrupt */
    ASPECT_MEMORY = 4,
    ASPECT_BZERO = 8,
    ALL_ASPECTS = 15,
};

/* A read of CLXDAT, as the reference saw it. The other members are sets of its bits. */
typedef struct {
    uint16_t value;
    uint16_t doubtful; /* an unsettled rule decides them */
    uint16_t young;    /* first hit so near the read that they may be left for the next */
    uint16_t recent;   /* last hit so near it that they may come in the next as well */
    uint16_t late;     /* hit after the read's pixel, so they must come in the next */
} ClxdatRead;

/* The transactions of one side for which the other's have not come yet. */
typedef struct {
    GArray *transactions;
    guint head;
    Side side;
} Backlog;

typedef struct {
    const Policy *policy;
    Outcome *outcome;
    uint64_t tick; /* kept up to date by the caller, for the origin of a failure */

    uint32_t waived; /* a set of aspects */
    char reason[64]; /* for the first of them */
    uint32_t muted;  /* the streams that have lost step, under a waiver */
    Backlog backlog[STREAMS];

    /* Once the accesses are too far apart to hold, each side's go into a digest. */
    bool digesting;
    uint64_t digest[2];

    int64_t least_shift, most_shift; /* the slots by which a start offset has moved this blit */
    int64_t wrong_zero_slots;
    bool wrong_zero;

    uint16_t clxdat_owed, clxdat_lingering; /* what the next read must have, and may have */
} Scoreboard;

void scoreboard_create(Scoreboard *board);
void scoreboard_destroy(Scoreboard *board);
void scoreboard_begin(Scoreboard *board, const Policy *policy, Outcome *outcome);

/* From here to scoreboard_resume(), a difference in these aspects is recorded, and is no failure.
 * `reason` completes "waived, as ...". */
void scoreboard_waive(Scoreboard *board, uint32_t aspects, const char *reason);
void scoreboard_resume(Scoreboard *board);

/* Whether nothing that the level compares has been waived, or has lost step, since then. */
bool scoreboard_enforces_all(const Scoreboard *board);

/* Both sides have had a size write; `busy` says whether either had BBUSY up. */
void scoreboard_size_write(Scoreboard *board, bool busy);

void scoreboard_put(Scoreboard *board, Side side, Stream stream, const Transaction *transaction);

/* Whether every transaction has been matched, and BZERO last agreed. */
bool scoreboard_is_even(const Scoreboard *board);

/* Both sides are done, so a transaction that is not matched never will be. */
void scoreboard_check_leftovers(Scoreboard *board);

/* BZERO in one cycle of a blit, which only the level `cycles` compares. */
void scoreboard_running_zero(Scoreboard *board, bool dut, bool ref, bool slot);

/* BZERO between blits. */
void scoreboard_final_zero(Scoreboard *board, bool dut, bool ref);

/* A word that differs. */
void scoreboard_memory(Scoreboard *board, uint32_t address, uint16_t dut, uint16_t ref);

/* Returns the bits that are wrong. `when` completes "CLXDAT ...". */
uint16_t scoreboard_clxdat(Scoreboard *board, uint16_t dut, ClxdatRead ref, const char *when);

/* Fails the case for what no waiver covers. `symptom` may be NULL. */
G_GNUC_PRINTF(4, 5)
void scoreboard_fail(Scoreboard *board, FailureKind kind, const char *symptom, const char *format,
                     ...);

#endif
