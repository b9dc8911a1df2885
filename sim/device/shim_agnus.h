// A part of shim.cpp: turns the testbench's cycles into those that an Agnus would give a Denise.
//
// The testbench stops the beam between frames and leaves out lines. A Denise cannot stop, and knows
// where the beam is only from the strobes. So it is given more cycles than the testbench asks for:
//
//   frame | drain, read | blank lines, with the writes | one more line, with a read | frame
//                  |                                                           |
//                  `- kept for the testbench's next read                       `- thrown away
#ifndef DEVICE_SHIM_AGNUS_H
#define DEVICE_SHIM_AGNUS_H

#include <initializer_list>
#include <utility>

#include "device.h"

// From blitref/regs.h, which is not at hand when a user's device is compiled.
enum : uint16_t {
    CLXDAT = 0x00e,
    STREQU = 0x038,
    STRLONG = 0x03e,
    BLTCON0 = 0x040,
    BLTADAT = 0x074,
    DIWSTRT = 0x08e,
    DIWSTOP = 0x090,
    CLXCON = 0x098,
    BPL1DAT = 0x110,
};

constexpr uint64_t next_noise(uint64_t noise)
{
    return noise * 6364136223846793005U + 1442695040888963407U;
}

// One bus cycle at a Denise's pins.
struct DeniseInputs {
    bool rst;
    uint8_t strobe, rga;
    uint64_t db;
    uint16_t line, cycle; // only for the waves
    bool asked_for;       // by the testbench
};

class Agnus
{
  public:
    // Runs a cycle, and returns `clxdat` as it is at the end.
    using Play = uint16_t (*)(Device *device, const DeniseInputs &inputs);

    Agnus(Device *device, Play play, int strobe_cycle)
        : device(device), play(play), strobe_cycle(strobe_cycle)
    {
    }

    // The strobe comes first after it, so that the Denise never counts from a place of its own.
    void reset()
    {
        *this = Agnus(device, play, strobe_cycle);
        play(device, {true, 0, NO_ACCESS, 0, 0, 0, false});
    }

    void run(const Cycle &given)
    {
        // A write to a strobe's address would move the beam.
        const bool writes =
            (given.flags & CYCLE_WRITE) != 0 && (given.reg < STREQU || given.reg > STRLONG);
        const bool reads = (given.flags & CYCLE_READ_CLXDAT) != 0;
        if ((given.flags & CYCLE_BEAM) != 0) {
            go_to(given.beam_line, given.beam_cycle);
            answer_due = reads ? 1 + CLXDAT_ANSWER_CYCLES : answer_due;
            const uint8_t rga = reads ? READ_CLXDAT : writes ? given.reg / 2 : NO_ACCESS;
            tick(rga, writes ? given.data : junk(), true);
            return;
        }
        if (reads) { // of the hits between frames, none counts
            answer = on_beam ? leave_beam() : read_now() & ALWAYS_SET;
            answer |= std::exchange(kept, 0);
        }
        if (writes) {
            interrupt_frame();
            access_between_frames(given.reg / 2, given.data);
        }
    }

    // It must run on by itself if the answer has not come yet.
    uint16_t latest_read()
    {
        if (answer_due > 0) {
            interrupt_frame();
        }
        return answer;
    }

  private:
    enum : uint16_t {
        LINE_CYCLES = 227,
        FRAME_LINES = 313,
        FIRST_VBL_LINE = 9,
        FIRST_HOR_LINE = 26,
        DRAIN_CYCLES = 3, // before a read, which then sees a hit that is 8 pixels late
        READ_CLXDAT = CLXDAT / 2,
        NO_ACCESS = 0xff,
        ALWAYS_SET = 0x8000,
    };

    static uint8_t strobe_of(unsigned line)
    {
        return line < FIRST_VBL_LINE ? 1 : line < FIRST_HOR_LINE ? 2 : 3;
    }

    // A strobe in the second half of a line is that of the next.
    bool strobes_ahead() const
    {
        return strobe_cycle > LINE_CYCLES / 2;
    }

    uint64_t junk()
    {
        return noise = next_noise(noise);
    }

    uint16_t tick(uint8_t rga, uint64_t db, bool asked_for = false)
    {
        const uint16_t next_line = on_beam ? (line + 1) % FRAME_LINES : 0;
        const uint8_t strobe =
            cycle == strobe_cycle ? strobe_of(strobes_ahead() ? next_line : line) : 0;
        const uint16_t clxdat = play(device, {false, strobe, rga, db, line, cycle, asked_for});
        if (answer_due > 0 && --answer_due == 0) {
            answer = clxdat | std::exchange(kept, 0);
        }
        if (++cycle == LINE_CYCLES) {
            cycle = 0;
            line = next_line;
        }
        return clxdat;
    }

    uint16_t idle(unsigned cycles)
    {
        uint16_t clxdat = 0;
        for (; cycles > 0; cycles--) {
            clxdat = tick(NO_ACCESS, junk());
        }
        return clxdat;
    }

    // On the chip, the strobe takes the register bus.
    void access_between_frames(uint8_t rga, uint64_t db)
    {
        idle(cycle == strobe_cycle);
        tick(rga, db);
    }

    uint16_t read_now()
    {
        access_between_frames(READ_CLXDAT, junk());
        return idle(CLXDAT_ANSWER_CYCLES);
    }

    uint16_t leave_beam()
    {
        on_beam = false;
        idle(DRAIN_CYCLES);
        return read_now();
    }

    void interrupt_frame()
    {
        const uint16_t hits = on_beam ? leave_beam() & ~ALWAYS_SET : 0;
        kept |= hits;
    }

    // Lines are left out only after one without a write, so the line before may be put back.
    void go_to(uint16_t new_line, uint16_t new_cycle)
    {
        if (on_beam && line == new_line && cycle <= new_cycle) {
            idle(new_cycle - cycle);
            return;
        }
        idle((LINE_CYCLES - cycle) % LINE_CYCLES);
        if (on_beam && (!strobes_ahead() || strobe_of(line) == strobe_of(new_line))) {
            line = new_line;
            idle(new_cycle);
            return;
        }
        line = (new_line + FRAME_LINES - 1) % FRAME_LINES;
        const unsigned cycles = LINE_CYCLES + new_cycle;
        if (std::exchange(on_beam, true)) {
            idle(cycles);
            return;
        }
        const unsigned last_chance = cycles - 1 - CLXDAT_ANSWER_CYCLES;
        const unsigned before = last_chance - (last_chance % LINE_CYCLES == strobe_cycle);
        idle(before);
        tick(READ_CLXDAT, junk());
        idle(cycles - before - 1);
    }

    Device *device;
    Play play;
    uint16_t strobe_cycle;

    uint16_t line = 0, cycle = strobe_cycle; // the next to run; between frames all lines are line 0
    bool on_beam = false;                    // the latest pixels were the testbench's
    uint16_t kept = 0;                       // hits that were read for the testbench's next read
    uint16_t answer = 0;
    uint8_t answer_due = 0; // in so many cycles
    uint64_t noise = 0;
};

#endif
