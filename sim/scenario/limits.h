/* The stated limits of a scenario, all well above real use. docs/scenario.md lists them. */
#ifndef SCENARIO_LIMITS_H
#define SCENARIO_LIMITS_H

enum {
    LIMIT_FILE_BYTES = 64 << 20,
    LIMIT_LINE_BYTES = 2 << 20,
    LIMIT_NAME_BYTES = 64 << 10,    /* of a case or a file */
    LIMIT_SLOTS = 1 << 20,          /* characters in one `expect slots` */
    LIMIT_EXPRESSION_DEPTH = 100,   /* parentheses and operators open at once */
    LIMIT_INCBIN_BYTES = 256 << 20, /* loaded by all the `incbin`s of a file */
    LIMIT_CASE_CYCLES = 1000000000, /* the largest blit on a bus half taken needs 537 million */
    LIMIT_CASE_WORDS = 1000000000,  /* drawn, stored, checked or pictured by statements */
    LIMIT_PICTURE_PLANES = 8,
};

#endif
