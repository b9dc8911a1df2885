/* What a search needs to know of scratch planes. */
#ifndef COLLIDE_SCRATCH_H
#define COLLIDE_SCRATCH_H

#include <blitref/collide.h>

/* Whether the scratch plane is sound and holds a mask. */
BlitrefStatus blitref_scratch_check_loaded(const BlitrefChip *chip, const BlitrefScratch *scratch);

/* blitref_scratch_test without its checks. The offset between two positions needs 33 bits. */
bool blitref_scratch_meets(const BlitrefChip *chip, const BlitrefScratch *scratch,
                           const BlitrefBitmap *mask, int64_t dx, int64_t dy);

#endif
