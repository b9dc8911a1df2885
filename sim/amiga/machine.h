/* An Amiga, as far as it is a source of stimulus: a 68000, its address space, and the chips. A run
 * depends on nothing but its setup. docs/programs.md describes it for programmers. */
#ifndef AMIGA_MACHINE_H
#define AMIGA_MACHINE_H

#include <stdio.h>

#include "amiga/chips.h"
#include "amiga/program.h"
#include "tb/outcome.h"

typedef struct {
    const Program *program; /* which fits the chip RAM, unless it is a ROM */
    BlitrefChipset chipset;
    uint64_t seed;
    uint32_t frames; /* at most */
    Clicks clicks[MOUSE_BUTTONS];
    FILE *stream; /* optional: the output is moved there after each frame; an error ends the run */
} MachineSetup;

typedef enum {
    END_RETURNED,
    END_STOPPED, /* by a STOP that no interrupt can end */
    END_OUT_OF_FRAMES,
    END_HOST_HALTED,
    END_FAULT,
} EndKind;

typedef struct {
    EndKind kind;
    uint32_t instruction; /* the address of the last */
    uint32_t d0, frames;
    char fault[160];
} Ending;

typedef struct Machine Machine;

/* `screen` may be NULL. `output` gets the serial port's lines and any notes, and may be NULL. */
Machine *machine_create(const MachineSetup *setup, Host *host, Screen *screen, GString *output);
void machine_destroy(Machine *machine);

/* Begins a statement of the host's with each frame. */
Ending machine_run(Machine *machine);

/* During a call of the host's `cycles`, the chips are as the last of those cycles left them. */
const Chips *machine_chips(const Machine *machine);

/* clip.c: runs the program again, on the models alone, and appends a clip's statements to `test`.
 */
void clip_record(const MachineSetup *setup, const Failure *failure, Case *test);

#endif
