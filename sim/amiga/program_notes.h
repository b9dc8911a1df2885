/* The notes on a program that the testbench cannot give, since it sees neither the CPU nor the
 * display's DMA. docs/notes.md lists them. Each call does nothing if `notes` is NULL. */
#ifndef AMIGA_PROGRAM_NOTES_H
#define AMIGA_PROGRAM_NOTES_H

#include "amiga/chips.h"
#include "amiga/m68k/m68k.h"
#include "amiga/program.h"

typedef enum {
    REGION_NONE,
    REGION_CHIP,
    REGION_SLOW,
    REGION_ROM,
    REGION_CUSTOM,
    REGION_CIA,
} Region;

typedef enum {
    ACCESS_FETCH, /* of code */
    ACCESS_READ,
    ACCESS_WRITE,
} AccessKind;

typedef struct {
    AccessKind kind;
    Region region;
    uint32_t address;
    M68kSize size;
    uint16_t value;
} CpuAccess;

/* `any_memory` is as the program's own, for what it has allocated. */
ProgramNotes *program_notes_create(const Program *program, const Chips *chips, const M68k *cpu,
                                   const GArray *any_memory, GString *output);

/* Appends the notes to the output, and frees them. */
void program_notes_finish(ProgramNotes *notes, bool is_cut_off);

/* Runs an instruction, or takes an interrupt, as m68k_step() does. */
void program_notes_step(ProgramNotes *notes, M68k *cpu, unsigned level);

void program_notes_access(ProgramNotes *notes, CpuAccess access);
void program_notes_library_call(ProgramNotes *notes);

/* Takes each cycle in which a register is written, the blitter makes an access, or the beam has
 * notes. `place` is the address of the instruction that writes, the copper's too. */
void program_notes_cycle(ProgramNotes *notes, const BlitrefBusCycle *cycle, uint32_t place);

#endif
