/* Keeping the objects of Verilator's runtime, which take longer to compile than a core does.
 *
 * They are kept in $XDG_CACHE_HOME/blitsim, or ~/.cache/blitsim. Nothing here can fail: an object
 * that cannot be kept, or comes back damaged, is compiled again. */
#ifndef BUILD_CACHE_H
#define BUILD_CACHE_H

#include "util/text.h"
#include "build/scratch.h"
#include "build/words.h"

typedef struct {
    Words objects; /* file names */
    Text recipe;   /* all that they depend on: the compiler, its flags, Verilator's sources */
} Runtime;

/* Puts the objects that the cache has into the scratch folder. */
void cache_restore(const Runtime *runtime, Scratch *scratch);

/* Keeps those in the scratch folder that the cache lacks. */
void cache_keep(const Runtime *runtime, Scratch *scratch);

#endif
