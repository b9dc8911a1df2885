/* Notes on the classic programming mistakes, and on reliance on rules that are unsettled. */
#ifndef ANALYSIS_NOTES_H
#define ANALYSIS_NOTES_H

#include <stdbool.h>
#include <stdint.h>

#include "util/text.h"
#include "tb/subscriber.h"
#include "scenario/case.h"

/* All members are private. */
typedef struct {
    const Case *test;
    Text *out;
    uint32_t given;    /* a set of notes */
    uint16_t last_reg; /* that was written */
    bool blit_pending; /* started, and not yet ended */
    struct {
        bool high_set, low_set;
        uint16_t high; /* as written, with the bits that the chip drops */
    } pointer[BLITREF_CHANNELS];
} Notes;

/* Sets up `notes` for one case. The observer appends each note at most once to `out`, as the line
 * "FILE:LINE: note: ...". */
Subscriber notes_observer(Notes *notes, const Case *test, Text *out);

#endif
