/* Passes calls on to a chip, and writes them down as a case. Register reads become `expect` lines.
 */
#ifndef COSIM_RECORDER_H
#define COSIM_RECORDER_H

#include <stdio.h>

#include <blitref/chip.h>

#include "util/text.h"
#include "scenario/case.h"

typedef struct {
    BlitrefChip inner;
    Case *test;     /* gets a statement for each call but `peek` */
    FILE *file;     /* if not NULL, the statements go on to it, and the case stays short */
    uint32_t steps; /* the calls that are wanted */
    bool full;      /* they have been made */
} Recorder;

BlitrefChip recorder_chip(Recorder *recorder);

/* Adds a check of all RAM, and moves what is left to the file. */
void recorder_finish(Recorder *recorder);

#endif
