/* The names of AmigaOS's library calls, for sources and for messages. */
#ifndef AMIGA_SYSTEM_CALLS_H
#define AMIGA_SYSTEM_CALLS_H

enum {
    EXEC,
    GRAPHICS,
    DOS,
    INTUITION,
    KNOWN_LIBRARIES,
};

enum {
    FIRST_CALL = -30, /* from a library's base */
    CALL_BYTES = 6,
};

typedef struct {
    const char *name;
    const char *calls; /* a list of words.h, from FIRST_CALL downwards */
} KnownLibrary;

extern const KnownLibrary known_libraries[KNOWN_LIBRARIES];

#endif
