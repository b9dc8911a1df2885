/* Playing a scenario, given as the file "t.blit", on the golden model. */
#ifndef TESTS_ANALYSIS_PLAY_H
#define TESTS_ANALYSIS_PLAY_H

#include "analysis/commentary.h"
#include "tb/env.h"

/* Set-ups of four, eight and eight lines, and a blit of two. */
#define COPY                                                                                       \
    "write.l BLTCON0 $09f00000\nwrite.l BLTAFWM -1\nwrite BLTAPT $1000\nwrite BLTDPT $2000\n"
#define LINE                                                                                       \
    "write.l BLTCON0 $0bca0011\nwrite BLTAPTL 0\nwrite BLTCPT $2000\nwrite BLTDPT $2000\n"         \
    "write BLTCMOD 40\nwrite.l BLTBDAT $ffff8000\nwrite BLTAFWM -1\nwrite BLTAMOD -8\n"
#define DISPLAY                                                                                    \
    "write.l DIWSTRT $2c812cc1\nwrite.l DDFSTRT $003800d0\nwrite BPLCON0 $1200\n"                  \
    "write BPL1PT $10000\nwrite SPR0PT $1000\nwrite CLXCON $0041\nwrite DMACON $8120\n"            \
    "fill $10000 12000 $ffff\n"
#define START "write BLTSIZE 4<<6|2\nwait\n"

/* A policy that holds both units to every rule. */
Policy play_strictly(void);

/* The case must pass. */
void play(const char *scenario, const EnvSetup *setup);

/* What the subscriber says. The caller frees it. */
char *play_commented(const char *scenario, Subscriber (*subscribe)(const Commentary *));

void play_assert_contains(const char *text, const char *part);

#endif
