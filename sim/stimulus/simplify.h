/* The shrinker's work on single statements: smaller numbers, fewer bits, fewer words. */
#ifndef STIMULUS_SIMPLIFY_H
#define STIMULUS_SIMPLIFY_H

#include <stddef.h>

#include "stimulus/search.h"

/* Every change is a step down a finite order, so repeating this comes to an end. */
void simplify_statement(Search *search, size_t index);

#endif
