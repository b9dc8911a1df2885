/* The custom chips as a program sees them: the golden chipset, the CPU's share of its bus, and the
 * interrupts. The program gets its answers from the golden models, and never waits for a device.
 * After each raster line the host gets that line's cycles.
 *
 * Not modelled: disk, sound, and the noise that a read stores in a write-only register. A write to
 * one of the blitter's own registers in an empty slot delays it by that cycle, as the devices'
 * ports require. */
#ifndef AMIGA_CHIPS_H
#define AMIGA_CHIPS_H

#include <blitref/chips.h>

#include "amiga/registers.h"
#include "amiga/screen.h"
#include "scenario/host.h"

enum {
    INTERRUPT_LEVELS = 6,
};

/* The bits of INTREQ for each level, from 1. */
extern const uint16_t interrupts_of_level[INTERRUPT_LEVELS + 1];

typedef struct ProgramNotes ProgramNotes;

typedef enum {
    MOUSE_LEFT,
    MOUSE_RIGHT,
    MOUSE_BUTTONS,
} MouseButton;

typedef struct {
    const uint32_t *frames; /* of the clicks still to come, from 1 and in order */
    size_t count;
    uint32_t release_frame; /* private */
} Clicks;

typedef struct {
    /* Set by the caller. */
    Host *host;
    Screen *screen;      /* or NULL */
    ProgramNotes *notes; /* or NULL */
    Clicks clicks[MOUSE_BUTTONS];
    uint64_t seed; /* of the joystick */
    uint32_t max_frames;
    uint32_t instruction; /* the address of the one under way */

    /* For reading. */
    BlitrefRam ram;
    BlitrefChips golden; /* its beam lags behind `cycle` while the bus is idle */
    uint64_t now;        /* the cycle that is run next, counted from the start */
    uint32_t frames;     /* that have ended */
    uint32_t cycle;      /* the next in this line */
    unsigned level;      /* of interrupt, as last sampled */
    bool over;           /* the last frame has ended, or the host has halted: time stands still */
    GString *serial;     /* the bytes sent, until the caller takes them */

    /* Private. */
    uint32_t idle_until; /* before this cycle of the line only refresh wants the bus */
    uint32_t trailing;   /* the cycles for which the blitter is still clocked */
    uint32_t refused;    /* the cycles for which the CPU has waited */
    uint16_t intena;
    uint16_t intreq;       /* as it reads in the CPU's latest cycle */
    uint16_t pending;      /* the interrupts that are requested and enabled */
    GArray *level_changes; /* since the last sample */

    RawCycle line[BLITREF_CYCLES_PER_LINE];
    bool needed[BLITREF_CYCLES_PER_LINE]; /* by the host, even if the line is not shown */
    bool line_is_used;
    uint8_t lines_to_show;
    bool frame_is_shown;
    uint32_t used_sprites;
} Chips;

/* All registers are zero but DMACON, which has DMAEN and BLTEN, as the host's has. */
void chips_create(Chips *chips, BlitrefChipset chipset);
void chips_destroy(Chips *chips);

/* Lets time pass until `cycle` is the next. */
void chips_run(Chips *chips, uint64_t cycle);

/* Sets `level` to that of the highest interrupt that was pending and enabled in `cycle`, or to 0.
 * It never goes back in time. */
void chips_sample_level(Chips *chips, uint64_t cycle);

/* Whether the level has changed after the cycle last sampled. */
static inline bool chips_level_has_changed(const Chips *chips)
{
    return chips->level_changes->len > 0;
}

/* Each of these is an access by the CPU, which ends once it has had a cycle of the bus. The first
 * is one that changes nothing here: any read of RAM, or a write to slow RAM. */
void chips_borrow_bus(Chips *chips);
void chips_store(Chips *chips, uint32_t address, uint16_t value, uint16_t mask);
void chips_write(Chips *chips, uint16_t reg, uint16_t value);
uint16_t chips_read(Chips *chips, uint16_t reg);

/* A write that the system made before the program began. It does not count as using the display. */
void chips_preset(Chips *chips, uint16_t reg, uint16_t value);

/* Ends the line, so that the host gets it. */
void chips_finish(Chips *chips);

/* The inputs of CIA-A's port A: the mouse's left button and the joystick's. */
uint8_t chips_read_buttons(Chips *chips);

#endif
