/* The hardware: finding out what it is, giving it the state that `case` promises, and timing. */
#include "player.h"

enum {
    LINE_BIT_8 = 0x0001,         /* VPOSR */
    AUDIO_AND_DISK_DMA = 0x001f, /* which a case's copper list may have set */

    SLOW_RAM = 0xc00000,
    PROBED_WORD = 0x2000, /* an offset that neither the workspace nor a disk's contents have */
    MARK = 0x5ac3,

    LAST_NTSC_LINE = 262,
    RESET_FRAMES = 3,
    COLOURS = 32,
    BACKGROUND = 0x024,
    BPLCON3_DEFAULT = 0x0c00,
    BPLCON4_DEFAULT = 0x0011,
};

static bool beam_is_low(void)
{
    return custom_read(VPOSR) & LINE_BIT_8;
}

static void await_line_256(void)
{
    while (!beam_is_low()) {
    }
}

static void await_line_0(void)
{
    await_line_256();
    while (beam_is_low()) {
    }
}

static void await_next_line(void)
{
    const unsigned line = custom_read(VHPOSR) >> 8;
    while (custom_read(VHPOSR) >> 8 == line) {
    }
}

/* By the length of a frame, since an ECS Agnus can run in the mode that it was not made for. */
static bool probe_pal(void)
{
    await_line_0();
    await_line_256();
    unsigned lines = 256;
    for (; beam_is_low(); lines++) {
        await_next_line();
    }
    return lines > (LAST_NTSC_LINE + BLITREF_SHOWN_LINES) / 2;
}

/* Whether there is memory here that is no mirror of the chip RAM found so far. The writes between
 * also keep an open bus from giving the mark back. */
static bool holds_ram(const Machine *machine, uint32_t address)
{
    volatile uint16_t *word = at_address(address + PROBED_WORD);
    *word = MARK;
    for (uint32_t bank = 0; bank < machine->chip_bytes; bank += MIN_CHIP_BYTES) {
        *(volatile uint16_t *)at_address(bank + PROBED_WORD) = (uint16_t)~MARK;
    }
    return *word == MARK;
}

/* Without slow RAM, its addresses mirror the custom registers. */
static bool probe_slow_ram(const Machine *machine)
{
    *(volatile uint16_t *)at_address(SLOW_RAM + INTENA) = BLITREF_SETCLR | INTREQ_SERIAL_SENT;
    const bool is_mirror = custom_read(INTENAR) & INTREQ_SERIAL_SENT;
    custom_write(INTENA, ALL_OFF);
    return !is_mirror && holds_ram(machine, SLOW_RAM);
}

/* An OCS Denise has no DENISEID, and leaves whatever was on the bus. */
static bool probe_ecs_denise(void)
{
    for (int i = 0; i < 16; i++) {
        const uint8_t id = (uint8_t)custom_read(DENISEID);
        if (id != DENISEID_ECS && id != DENISEID_AGA) {
            return false;
        }
        custom_write(BLITREF_NO_OP, 0);
    }
    return true;
}

Machine machine_probe(uint32_t spare)
{
    Machine machine = {BLITREF_OCS, false, probe_pal(), MIN_CHIP_BYTES, spare};
    const uint16_t id = custom_read(VPOSR);
    if (id & VPOSR_ECS) {
        machine.chipset = id & VPOSR_AGA ? BLITREF_AGA : BLITREF_ECS;
        machine.has_ecs_denise = probe_ecs_denise();
    }
    /* An FPGA core can give any chipset any number of banks. */
    while (machine.chip_bytes < MAX_CHIP_BYTES && holds_ram(&machine, machine.chip_bytes)) {
        machine.chip_bytes += MIN_CHIP_BYTES;
    }
    /* A disk's boot block has asked the system for a spare slot. */
    if (spare == 0 && probe_slow_ram(&machine)) {
        machine.spare = SLOW_RAM;
    }
    return machine;
}

bool blitter_wait(uint32_t frames)
{
    /* The first Agnus sets BBUSY only with the blit's first cycle. */
    custom_read(BLITREF_DMACONR);
    for (bool was_low = false; custom_read(BLITREF_DMACONR) & BLITREF_BBUSY;) {
        const bool is_low = beam_is_low();
        if (was_low && !is_low && frames-- == 0) {
            return false;
        }
        was_low = is_low;
    }
    /* The last D comes after BBUSY falls. */
    for (int i = 0; i < 4; i++) {
        custom_read(BLITREF_DMACONR);
    }
    return true;
}

static void zero_registers(unsigned first, unsigned last)
{
    for (unsigned reg = first; reg <= last; reg += 2) {
        custom_write(reg, 0);
    }
}

/* One word of ones, at address 0 if D is among the channels. */
static void blit_ones(uint16_t channels)
{
    custom_write(BLITREF_DMACON, BLITREF_BLTEN | BLITREF_BLTPRI);
    custom_write(BLITREF_BLTCON0, channels | BLITREF_MINTERM);
    zero_registers(BLITREF_BLTCON1, BLITREF_BLTDPTL);
    custom_write(BLITREF_BLTSIZE, 1 << 6 | 1);
    custom_write(BLITREF_DMACON, BLITREF_SETCLR | BLITREF_DMAEN | BLITREF_BLTEN);
    blitter_wait(RESET_FRAMES);
}

/* The first blit takes over from one that was paused or stuck. The second leaves BZERO 0, for which
 * vAmiga needs D. It borrows a word, since the workspace need not be in chip RAM. */
void blitter_reset(void)
{
    volatile uint16_t *borrowed = at_address(0);
    blit_ones(0);
    const uint16_t kept = *borrowed;
    blit_ones(BLITREF_USED);
    *borrowed = kept;

    zero_registers(BLITREF_BLTCON0, BLITREF_BLTDPTL);
    zero_registers(BLITREF_BLTCMOD, BLITREF_BLTDMOD);
    zero_registers(BLITREF_BLTCDAT, BLITREF_BLTADAT);
    custom_write(BLITREF_BLTBDAT, 0); /* again, for the word that the shifter keeps */
    custom_write(BLITREF_BLTSIZV, 0);
    custom_write(BLITREF_INTREQ, BLITREF_INTREQ_BLIT);
}

void display_reset(const Machine *machine)
{
    custom_write(BLITREF_DMACON, DISPLAY_DMA);
    custom_write(BLITREF_COPCON, 0);
    if (machine->chipset == BLITREF_AGA) {
        custom_write(BLITREF_FMODE, 0);
        custom_write(BLITREF_BPLCON4, BPLCON4_DEFAULT);
    }
    custom_write(BLITREF_BPLCON3, BPLCON3_DEFAULT);
    zero_registers(BLITREF_COP1LCH, BLITREF_COP2LCL);
    zero_registers(BLITREF_DIWSTRT, BLITREF_DDFSTOP);
    zero_registers(BLITREF_BPLCON0, BLITREF_BPLCON2);
    zero_registers(BLITREF_BPL1MOD, BLITREF_BPL2MOD);
    zero_registers(BLITREF_BPLDAT(2), BLITREF_BPLDAT(BLITREF_AGA_PLANES));
    custom_write(BLITREF_BPLDAT(1), 0);
    custom_write(BLITREF_CLXCON, 0);
    for (unsigned sprite = 0; sprite < BLITREF_SPRITES; sprite++) {
        zero_registers(BLITREF_SPRDATA(sprite), BLITREF_SPRDATB(sprite));
        zero_registers(BLITREF_SPRPOS(sprite), BLITREF_SPRCTL(sprite)); /* CTL disarms */
    }
    for (unsigned colour = 0; colour < COLOURS; colour++) {
        custom_write(BLITREF_COLOR(colour), BACKGROUND); /* so that the cases do not flash */
    }
    await_next_line();
    await_next_line();
    custom_read(BLITREF_CLXDAT);
}

/* A scenario has no display between its frames, so the DMA is on from line 0 to line 310 only.
 * BLTPRI keeps the polling from taking cycles from a blit that the copper starts. */
void display_frame(uint16_t dma)
{
    const unsigned start = BLITREF_SETCLR | BLITREF_BLTPRI | (dma & (DISPLAY_DMA ^ BLITREF_SPREN));
    await_line_0();
    custom_write(BLITREF_DMACON, start);
    custom_read(BLITREF_CLXDAT);
    if (dma & BLITREF_SPREN) {
        while (custom_read(VHPOSR) >> 8 < SPRITE_DMA_LINE) {
        }
        custom_write(BLITREF_DMACON, BLITREF_SETCLR | BLITREF_SPREN);
    }
    await_line_256();
    while ((int16_t)custom_read(VHPOSR) < (BLITREF_SHOWN_LINES - 256) << 8) {
    }
    custom_write(BLITREF_DMACON, DISPLAY_DMA | AUDIO_AND_DISK_DMA);
}
