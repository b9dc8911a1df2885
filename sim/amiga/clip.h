/* Cuts a scenario out of a run. A whole run is far too long to save, at a megabyte or more a frame,
 * so a clip has only the unit that failed, from shortly before the failure. */
#ifndef AMIGA_CLIP_H
#define AMIGA_CLIP_H

#include "amiga/machine.h"
#include "tb/outcome.h"

/* Runs the program again, on the models alone, and appends the clip's statements to `test`. */
void clip_record(const MachineSetup *setup, const Failure *failure, Case *test);

#endif
