/* The custom chips as a program sees them: the golden models on one bus, shared out cycle by cycle
 * among the display, the copper, the blitter and the CPU. The program gets its answers from these
 * models, and never waits for a device. After each raster line the host gets that line's cycles.
 *
 * Not modelled: disk, sound, and the noise that a read stores in a write-only register. A register
 * write in an empty slot delays the blitter by that cycle, as the devices' ports require. */
#ifndef AMIGA_CHIPS_H
#define AMIGA_CHIPS_H

#include <blitref/blitter.h>
#include <blitref/pixels.h>

#include "amiga/screen.h"
#include "scenario/host.h"

/* The registers that libblitref has no part in. */
enum {
    VPOSR = 0x004,
    VHPOSR = 0x006,
    JOY1DAT = 0x00c,
    POTGOR = 0x016,
    SERDATR = 0x018,
    INTENAR = 0x01c,
    INTREQR = 0x01e,
    SERDAT = 0x030,
    DENISEID = 0x07c,
    INTENA = 0x09a,

    INTENA_MASTER = 0x4000,
    INTERRUPT_LEVELS = 6,
};

/* The bits of INTREQ for each level, from 1. */
extern const uint16_t interrupts_of_level[INTERRUPT_LEVELS + 1];

typedef struct {
    /* Set by the caller. */
    Host *host;
    Screen *screen; /* or NULL */
    uint64_t seed;  /* of the joystick */
    uint32_t max_frames;
    uint32_t instruction; /* the address of the one under way */

    /* For reading. */
    BlitrefRam ram;
    BlitrefBeam beam;
    BlitrefBlitter blitter;
    BlitrefPixels pixels;
    uint64_t now;    /* the cycle that is run next, counted from the start */
    uint32_t frames; /* that have ended */
    unsigned level;  /* of the highest interrupt that is pending and enabled, or 0 */
    bool over;       /* the last frame has ended, or the host has halted: time stands still */
    GString *serial; /* the bytes sent, until the caller takes them */

    /* Private. */
    uint32_t cycle;      /* in the line; the beam lags behind it while all is calm */
    uint32_t calm_until; /* before this cycle of the line only refresh wants the bus */
    uint32_t tail;       /* the cycles for which the blitter is still clocked */
    uint32_t refused;    /* the cycles for which the CPU has waited */
    uint16_t dmacon, next_dmacon, blitter_dmacon; /* a write takes two cycles to the last */
    uint16_t intena, intreq;

    RawCycle line[BLITREF_CYCLES_PER_LINE];
    bool needed[BLITREF_CYCLES_PER_LINE]; /* by the host, even if the line is not shown */
    bool line_is_used;
    uint8_t lines_to_show;
    bool frame_is_shown;
} Chips;

/* All registers are zero but DMACON, which has DMAEN and BLTEN, as the host's has. */
void chips_create(Chips *chips, BlitrefChipset chipset);
void chips_destroy(Chips *chips);

/* Lets time pass until `cycle` is the next. */
void chips_run(Chips *chips, uint64_t cycle);

/* Each of these is an access by the CPU, which ends once it has had a cycle of the bus. The first
 * is one that changes nothing here: any read of RAM, or a write to slow RAM. */
void chips_borrow_bus(Chips *chips);
void chips_store(Chips *chips, uint32_t address, uint16_t value, uint16_t mask);
void chips_write(Chips *chips, uint16_t reg, uint16_t value);

/* The host hears of a read of DMACONR during a blit only if it is `for_bzero`, since to poll BBUSY
 * is no mistake. */
uint16_t chips_read(Chips *chips, uint16_t reg, bool for_bzero);

/* Ends the line, so that the host gets it. */
void chips_finish(Chips *chips);

bool chips_fire_is_pressed(const Chips *chips);

#endif
