/* Assembling a source from a string, and running it on the models alone. */
#ifndef AMIGA_RIG_H
#define AMIGA_RIG_H

#include "amiga/machine.h"

/* Valid until the next call. The source is named test.s, and lies in tests/amiga. */
typedef struct {
    Program program;
    GString *error; /* empty if it assembled */
    Ending ending;
    GString *output;
    GArray *cycles; /* of RawCycle: all that the host got */
} Rig;

const Rig *rig_assemble(const char *source);

/* Fails the test unless the source assembles. `setup` needs no program, and 0 frames mean 20. */
const Rig *rig_run_with(const char *source, MachineSetup setup);
const Rig *rig_run(const char *source);

/* Fails the test unless the program returns. */
uint32_t rig_d0(const char *source);

/* A group's tear-down. */
int rig_free(void **state);

#endif
