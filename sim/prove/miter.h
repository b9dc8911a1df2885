/* A miter: one circuit that gives two units the same legal inputs, and says when they differ. One
 * of its clocks is a bus cycle of a blitter or a Denise, and a clock of any other unit. */
#ifndef PROVE_MITER_H
#define PROVE_MITER_H

#include "prove/circuit.h"

typedef struct {
    Circuit *circuit;
    unsigned clocks; /* in one of the miter's */
} Side;

/* `frame` is one of the *_miter.v beside this file. Its ports are joined by their names:
 *
 *   any_NAME            an input that is free in every clock
 *   set_NAME            a constant, which is 0 unless the settings have "NAME=NUMBER"
 *   dut_NAME, ref_NAME  that side's output NAME, just before the last of its clocks
 *   dut_after_clxdat    CLXDAT just after that clock; likewise ref_after_clxdat
 *   NAME                an output, for the input NAME of both sides; it must not follow theirs
 *                       within a clock
 *   differs             an output: the sides differ
 *   over                an output: from now on nothing is compared
 */
typedef struct {
    Circuit *frame;
    Side dut, ref;
    bool any_power_up; /* registers start in any state, the same on both sides, and not at 0 */
} MiterParts;

/* A register of the DUT is *shared* if it is claimed to stay equal to the reference's of the same
 * name. The DUT then reads the reference's, and the miter gets an output which says that it would
 * have stored another value. If none ever does, the claims hold by induction. Meanwhile the logic
 * that has not been changed is there only once, which is what makes the solver quick. */
typedef struct {
    Circuit *circuit; /* its ports are the frame's */
    GArray *outputs;  /* Literal: `differs`, and then those of the shared bits that may differ */
    GPtrArray *registers; /* for each output, the name of its register; NULL for the first */
} Miter;

/* With `unshared` NULL no register is shared, and otherwise all but those whose names it holds. */
Miter *miter_new(const MiterParts *parts, const char *settings, GHashTable *unshared);
void miter_free(Miter *miter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Miter, miter_free)

/* Whether the DUT has most of the reference's registers. */
bool miter_sides_are_related(const MiterParts *parts);

/* A counterexample is a string for each clock, with a '0' or '1' for each of the miter's inputs.
 * This gives it one such string, and leaves `values` as they are just before the clock. */
void miter_apply(const Miter *miter, Literal *values, const char *inputs);

#endif
