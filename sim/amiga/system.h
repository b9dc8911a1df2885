/* The little of AmigaOS that a game needs in order to take over the machine, and to give it back.
 * Each library is a table of RTS instructions in slow RAM. A call is done as the CPU reaches it. */
#ifndef AMIGA_SYSTEM_H
#define AMIGA_SYSTEM_H

#include "amiga/board.h"

enum {
    MAX_LIBRARIES = 16,
    LIBRARY_BYTES = 0x1000, /* half for its calls, below its base, and half for its data */
    LIBRARIES = SLOW_RAM + SLOW_RAM_BYTES - MAX_LIBRARIES * LIBRARY_BYTES,
    SYSTEM_EXIT = LIBRARIES - 0x100, /* where the program returns to */
};

typedef struct {
    M68k *cpu;
    Chips *chips;
    const BlitrefRam *slow;
    GPtrArray *libraries; /* their names */
    GArray *blocks;       /* the memory in use, by address */
    GArray *any_memory;   /* those of them for which the program did not ask for chip RAM */
    uint32_t second_list; /* as last put in COP2LC */
    uint32_t wake_frame;  /* of a call that waits, or 0 */
} System;

typedef enum {
    CALL_DONE,    /* the CPU is ready for its next instruction */
    CALL_WAITS,   /* make it again, after any interrupt */
    CALL_UNKNOWN, /* the cause is in `error` */
} CallResult;

/* Leaves the memory and the CPU as AmigaDOS would for a program that lies from `start`
 * to `end` in chip RAM. It writes to chip RAM directly, and takes no time. */
void system_create(System *system, Board *board, uint32_t start, uint32_t end);
void system_destroy(System *system);

/* Leaves the chips as AmigaOS would. The host must have the memory by then. */
void system_start_chips(System *system);

/* Does the system's work in the vertical blank. It takes no time. */
void system_end_frame(System *system);

/* Whether both of the copper's lists are the system's. */
bool system_has_copper(const Chips *chips);

static inline bool system_is_call(uint32_t address)
{
    return address - LIBRARIES < MAX_LIBRARIES * LIBRARY_BYTES;
}

/* Makes the call that the CPU has reached. */
CallResult system_call(System *system, GString *error);

#endif
