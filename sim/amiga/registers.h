/* The registers that libblitref has no part in, for `exec` and for the exported player. */
#ifndef AMIGA_REGISTERS_H
#define AMIGA_REGISTERS_H

#include <blitref/regs.h>

enum {
    VPOSR = 0x004,
    VHPOSR = 0x006,
    JOY1DAT = 0x00c,
    POTGOR = 0x016,
    SERDATR = 0x018,
    INTENAR = 0x01c,
    INTREQR = 0x01e,
    SERDAT = 0x030,
    SERPER = 0x032,
    DENISEID = 0x07c,
    INTENA = 0x09a,
    ADKCON = 0x09e,
    HTOTAL = 0x1c0, /* the first of those that program the beam */
};

enum {
    VPOSR_LONG_FRAME = 0x8000,
    VPOSR_ECS = 0x2000,
    VPOSR_AGA = 0x0200,
    DENISEID_ECS = 0xfc, /* the low byte */
    DENISEID_AGA = 0xf8,
    POTGOR_RIGHT_BUTTON = 0x0400, /* of the mouse; 0 while it is pressed */
    INTENA_MASTER = 0x4000,
    INTREQ_SERIAL_SENT = 0x0001,
    INTREQ_VERTICAL_BLANK = 0x0020,
    DISPLAY_DMA = BLITREF_BPLEN | BLITREF_COPEN | BLITREF_SPREN,
};

/* The registers of a CIA, and their bits. */
enum {
    CIA_PORT_A = 0,
    CIA_DIRECTION_A = 2,
    CIA_TIMERS = 4,
    CIA_COUNTER_LOW = 8,
    CIA_COUNTER_HIGH = 10,
    CIA_SERIAL = 12,
    CIA_INTERRUPTS = 13,
    CIA_CONTROL_A = 14,
    CIA_REGISTERS = 16,

    CIA_OVERLAY = 0x01,
    CIA_LEFT_BUTTON = 0x40, /* of the mouse; 0 while it is pressed */
    CIA_FIRE = 0x80,        /* of the joystick, likewise */
    CIA_TIMER_START = 0x01,
};

#endif
