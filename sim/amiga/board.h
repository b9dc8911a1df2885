/* The main board: a 68000, and what it finds at each address. */
#ifndef AMIGA_BOARD_H
#define AMIGA_BOARD_H

#include "amiga/program_notes.h"

enum {
    SLOW_RAM = 0xc00000,
    SLOW_RAM_BYTES = 512 << 10,
    CLOCKS_PER_CYCLE = 2, /* of the CPU, in a cycle of the bus */
};

typedef struct {
    const Program *program;
    GString *output; /* gets the serial port's lines; may be NULL */
    M68k cpu;
    Chips chips;
    BlitrefRam slow;

    /* Private. */
    uint8_t cia[2][CIA_REGISTERS]; /* A and B, as written */
    bool overlay;                  /* the ROM hides chip RAM */
    bool output_is_full;
} Board;

/* The board must not move afterwards. */
void board_create(Board *board, const Program *program, BlitrefChipset chipset, GString *output);
void board_destroy(Board *board);

Region board_region(const Board *board, uint32_t address);

/* Moves what the serial port has sent to the output, as a line. */
void board_take_serial_line(Board *board);

#endif
