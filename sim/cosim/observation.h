/* The statements `expect` and `show`, which look at what the RTL did. */
#ifndef COSIM_OBSERVATION_H
#define COSIM_OBSERVATION_H

#include "util/text.h"
#include "cosim/bench.h"
#include "scenario/case.h"

/* A `show` appends its line to `shown`, unless that is NULL. */
void observation_play(Bench *bench, const Case *test, const Statement *statement, Text *shown);

/* As in `expect crc`: continues `crc`, which starts as 0, over big-endian words. */
uint32_t observation_crc(uint32_t crc, const uint16_t *words, uint32_t count);

#endif
