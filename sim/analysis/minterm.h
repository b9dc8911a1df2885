/* A minterm byte as a formula in A, B and C. */
#ifndef ANALYSIS_MINTERM_H
#define ANALYSIS_MINTERM_H

#include <stdint.h>

#include "util/text.h"

/* The sum of products with the fewest terms, then the fewest letters: $CA is "AB + ~AC". */
void minterm_append_formula(Text *text, uint8_t minterm);

#endif
