// Puts the verilated blitsim_bench behind device.h. It is the only C++ in blitsim.
//
// `blitsim build` defines the macros below. A device verilated with coverage leaves its counts in
// the folder that DEVICE_COVERAGE_VARIABLE names.

#include "device.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <map>
#include <memory>
#include <string>

#include <verilated.h>
#if VM_COVERAGE
#include <verilated_cov.h>
#endif

#include "Vblitsim_bench.h"
#include "shim_agnus.h"
#include "shim_waves.h"

#ifndef BLITSIM_USERS_UNITS
#define BLITSIM_USERS_UNITS 0
#endif
#ifndef BLITSIM_TAKES_AGA
#define BLITSIM_TAKES_AGA 1
#endif
#ifndef BLITSIM_CLOCKS_PER_SLOT
#define BLITSIM_CLOCKS_PER_SLOT 1
#endif
#ifndef BLITSIM_DENISE_CLOCKS // in a bus cycle; 0 without a whole Denise
#define BLITSIM_DENISE_CLOCKS 0
#endif
#ifndef BLITSIM_OCS_ONLY
#define BLITSIM_OCS_ONLY 0
#endif
#ifndef BLITSIM_STROBE_CYCLE
#define BLITSIM_STROBE_CYCLE STROBE_UNKNOWN
#endif

namespace
{

constexpr int CLOCKS_PER_SLOT = BLITSIM_CLOCKS_PER_SLOT;
constexpr bool WHOLE_DENISE = BLITSIM_DENISE_CLOCKS > 0;
constexpr bool USERS_COMPARER = (BLITSIM_USERS_UNITS & UNIT_COLLISION) != 0 && !WHOLE_DENISE;

// The clocks by which a collision unit's `clxdat` may lag.
constexpr int MAX_LAG = USERS_COMPARER ? 8 : 0;

// In ns: a bus cycle is 282 long, and a hires pixel a quarter of that.
constexpr uint64_t SLOT_HALF_PERIOD = 141 / CLOCKS_PER_SLOT;
constexpr uint64_t DENISE_HALF_PERIOD = 141 / std::max(BLITSIM_DENISE_CLOCKS, 1);
constexpr uint64_t PIXEL_HALF_PERIOD = 35;

constexpr uint32_t CONTEXT_USES = 100;

// The bench's next_video. beam_x is at the bottom.
enum PixelClock : uint32_t {
    BEAM_Y_POSITION = 10,
    REG_POSITION = 18, // of a byte offset
    REG_BITS = 0x1fe << REG_POSITION,
    CLXDAT_BITS = CLXDAT << REG_POSITION,
    PIXEL = 1 << 27,
    WRITE = 1 << 28,
    READ = 1 << 29,
    RESET = 1 << 30,
    DRAIN = 1U << 31, // without a pixel, the clock must still let hits through
};
constexpr uint32_t CYCLE_0_BEAM_X = 908;
constexpr int PIXELS_PER_CYCLE = 4; // hires

// The clocks that a collision unit takes, beyond ours, to show a hit and to show that it was read.
struct Lag {
    int hit = 0, read = 0;
    bool known = !USERS_COMPARER;
};

struct Stop {
    std::string reason;
};

[[noreturn]] void stop(const char *file, int line, const char *what)
{
    const bool placed = file != nullptr && *file != '\0';
    throw Stop{placed ? what + (" at " + (file + (":" + std::to_string(line)))) : what};
}

uint16_t denise_cycle(Device *device, const DeniseInputs &inputs);

} // namespace

struct Device {
    explicit Device(const DeviceType &type)
        : agnus(this, denise_cycle, std::max<int>(type.strobe_cycle, 0)),
          denise_clocks(type.denise_clocks)
    {
    }

    std::unique_ptr<VerilatedContext> context;
    uint32_t context_uses_left = 0;
    std::unique_ptr<Vblitsim_bench> chip;
    std::string stop_reason; // empty while the simulation runs

    uint16_t *ram = nullptr;
    uint32_t address_mask = 0;
    uint64_t junk = 0;
    bool in_reset = false;
    uint32_t beam = 0; // of the latest pixel, as in a PixelClock
    uint16_t clxdat_read = 0;
    Lag lag;
    Agnus agnus;
    int denise_clocks;

    std::unique_ptr<WaveFile> waves;
    bool recording = false;
    WaveNotes notes = {};
    uint64_t time = 0;
    int64_t mismatch_time = -1;
    std::string waves_error;

    std::map<std::string, uint64_t> counts; // of coverage, by point, in the chips so far
    std::string counts_path;
};

namespace
{

inline uint64_t next_junk(Device &device)
{
    return device.junk = next_noise(device.junk);
}

// What the blitter shows. A read gets its word from the RAM; a store is left to the caller.
inline Pins sample_pins(const Device &device)
{
    const Vblitsim_bench &chip = *device.chip;
    const uint8_t flags = chip.flags;
    if ((flags & PIN_ACCESS) == 0) {
        return {0, 0, static_cast<uint8_t>(flags & (PIN_BUSY | PIN_IRQ | PIN_ZERO)), 0};
    }
    const uint32_t address = chip.mem_address & device.address_mask;
    return {address, flags & PIN_STORE ? chip.mem_wdata : device.ram[address / 2], flags, 0};
}

// Waves. A pulse is stretched over two evaluations, and the outputs are sampled after both.

uint8_t slot_of(const Pins &pins)
{
    return pins.flags & (PIN_ACCESS | PIN_CHANNEL);
}

void dump(Device &device, uint64_t duration)
{
    device.chip->mismatch |= (device.chip->clxdat & device.notes.wrong_clxdat) != 0;
    if (device.chip->mismatch && device.mismatch_time < 0) {
        device.mismatch_time = static_cast<int64_t>(device.time);
    }
    device.waves->dump(device.time);
    device.time += duration;
}

void dump_slot_clock(Device &device)
{
    Vblitsim_bench &chip = *device.chip;
    const Pins pins = sample_pins(device);
    chip.rtl_slot = slot_of(pins);
    chip.rtl_address = pins.address;
    chip.rtl_data = pins.data;
    dump(device, SLOT_HALF_PERIOD);
}

void annotate(Device *device, const WaveNotes *notes)
{
    device->recording = device->waves != nullptr;
    device->notes = *notes;

    Vblitsim_bench &chip = *device->chip;
    chip.cycle = notes->cycle;
    chip.scenario_line = notes->line;
    chip.model_slot = slot_of(notes->ref);
    chip.model_address = notes->ref.address;
    chip.model_data = notes->ref.data;
    chip.model_busy = (notes->ref.flags & PIN_BUSY) != 0;
    chip.model_zero = (notes->ref.flags & PIN_ZERO) != 0;
    chip.model_irq = (notes->ref.flags & PIN_IRQ) != 0;
    chip.model_stage = notes->ref_stage;
    chip.model_tokens = notes->ref_tokens;
    chip.model_start = notes->ref_start;
    chip.model_owed = notes->ref_owed;
    chip.model_clxdat = notes->ref_clxdat;
}

// The blitter

template <bool TRACED> inline void slot_clock(Device &device, Vblitsim_bench &chip)
{
    chip.slot_tick ^= 1;
    if (TRACED) {
        chip.hold_clk = 1;
        chip.hold_rdata = 0;
        chip.eval_step();
        dump_slot_clock(device);
        chip.hold_clk = 0;
    }
    chip.eval_step();
}

template <bool TRACED> inline Pins blitter_cycle(Device &device, const Cycle &cycle)
{
    Vblitsim_bench &chip = *device.chip;
    chip.next_flags = cycle.flags & ~CYCLE_DISPLAY_DMA;
    chip.next_slot_free = cycle.slot_free;
    chip.next_reg = cycle.reg;
    chip.next_wdata = cycle.data >> 48;
    for (int clock = 1; clock < CLOCKS_PER_SLOT; clock++) {
        chip.next_slot_end = 0;
        slot_clock<TRACED>(device, chip);
        chip.next_slot_end = 1;
        chip.read_data = next_junk(device) >> 48;
        if (TRACED) {
            dump_slot_clock(device);
        }
    }
    slot_clock<TRACED>(device, chip);

    const Pins pins = sample_pins(device);
    const bool reads = (pins.flags & (PIN_ACCESS | PIN_STORE)) == PIN_ACCESS;
    chip.read_data = reads ? pins.data : next_junk(device) >> 48;
    if ((pins.flags & PIN_STORE) != 0) {
        device.ram[pins.address / 2] = pins.data;
    }
    if (TRACED) {
        chip.hold_rdata = 1;
        chip.eval_step();
        dump_slot_clock(device);
    }
    return pins;
}

// The collision unit. rtl/collision/clx_core.v gives the rules for its clocks.

constexpr bool reads_clxdat(uint32_t inputs)
{
    return (inputs & (READ | REG_BITS)) == (READ | CLXDAT_BITS);
}

template <bool TRACED> inline void pixel_clock(Device &device, uint32_t inputs, uint64_t data)
{
    Vblitsim_bench &chip = *device.chip;
    chip.next_video = inputs;
    chip.next_video_wdata = data;
    chip.pixel_tick ^= 1;
    if (TRACED) {
        const bool shown = (inputs & WRITE) || reads_clxdat(inputs);
        chip.video_register = shown ? (inputs & REG_BITS) >> REG_POSITION >> 1 : 0;
        chip.video_value = inputs & WRITE ? data >> 48 : 0;
        chip.mismatch |= device.notes.mismatch && (inputs & PIXEL) &&
                         (inputs & 3) >= (device.notes.mismatch_pixel & (chip.hires ? 3U : 2U));
        chip.hold_pix_clk = 1;
        chip.eval_step();
        dump(device, PIXEL_HALF_PERIOD);
        chip.hold_pix_clk = 0;
    }
    chip.eval_step();
    if (TRACED) {
        dump(device, PIXEL_HALF_PERIOD);
    }
}

// It reads some other register, which must not clear CLXDAT, or has CLXDAT's address but no read.
template <bool TRACED> inline void clock_without_access(Device &device, uint32_t inputs)
{
    const uint64_t junk = next_junk(device);
    const uint32_t address = (junk >> 20) & REG_BITS;
    pixel_clock<TRACED>(device, inputs | address | (address == CLXDAT_BITS ? 0U : READ), junk);
}

template <bool TRACED> void idle_clocks(Device &device, int count)
{
    for (int clock = 0; clock < count; clock++) {
        clock_without_access<TRACED>(device, device.beam | DRAIN);
    }
}

template <bool TRACED> inline void write_clock(Device &device, uint32_t inputs, const Cycle &cycle)
{
    pixel_clock<TRACED>(device, inputs | WRITE | cycle.reg << REG_POSITION, cycle.data);
}

// No real bus reads in two clocks running, so a user's unit may act on an edge of the strobe.
template <bool TRACED> void read_clock(Device &device, uint32_t inputs)
{
    idle_clocks<TRACED>(device, USERS_COMPARER && reads_clxdat(device.chip->next_video));
    pixel_clock<TRACED>(device, inputs | READ | CLXDAT_BITS, next_junk(device));
}

inline uint32_t first_pixel_of(const Cycle &cycle)
{
    const uint32_t x = cycle.beam_cycle == 0 ? CYCLE_0_BEAM_X : 4U * cycle.beam_cycle;
    return x | cycle.beam_line << BEAM_Y_POSITION;
}

// `hires` follows the write of the cycle before only once the first pixel has been given.
template <bool TRACED> inline void beam_cycle(Device &device, const Cycle &cycle)
{
    uint32_t beam = first_pixel_of(cycle);
    clock_without_access<TRACED>(device, beam | PIXEL);
    if (device.chip->hires) {
        clock_without_access<TRACED>(device, ++beam | PIXEL);
        clock_without_access<TRACED>(device, ++beam | PIXEL);
    }
    device.beam = beam + (device.chip->hires ? 1 : 2);
    if ((cycle.flags & CYCLE_WRITE) != 0) {
        write_clock<TRACED>(device, device.beam | PIXEL, cycle);
    } else {
        clock_without_access<TRACED>(device, device.beam | PIXEL);
    }
}

template <bool TRACED> void read_without_beam(Device &device)
{
    idle_clocks<TRACED>(device, MAX_LAG);
    read_clock<TRACED>(device, device.beam);
    idle_clocks<TRACED>(device, device.lag.read);
    device.clxdat_read = device.chip->clxdat;
    idle_clocks<TRACED>(device, MAX_LAG);
}

// The read meets the hits of its pixel where the unit keeps them, however late they get there. The
// cycle's other pixels follow without a gap, so that a read which loses their hits is seen to. But
// a read of the first pixel has the third wait for its clock, in case it loses a pixel coming in.
template <bool TRACED> void read_among_pixels(Device &device, const Cycle &cycle)
{
    constexpr int THIRD = 2;
    const int answer = cycle.read_pixel + device.lag.hit;
    const int third_at = cycle.read_pixel == 0 ? answer - device.lag.read : 0;
    for (int clock = 0, pixel = 0; pixel < PIXELS_PER_CYCLE || clock <= answer; clock++) {
        const bool shows = pixel < PIXELS_PER_CYCLE && (pixel != THIRD || clock >= third_at);
        device.beam = shows ? first_pixel_of(cycle) + pixel++ : device.beam;
        const uint32_t inputs =
            device.beam | (shows ? PIXEL : 0U) | (device.lag.hit > 0 ? DRAIN : 0U);
        if (clock == answer - device.lag.read) {
            read_clock<TRACED>(device, inputs);
        } else {
            clock_without_access<TRACED>(device, inputs);
        }
        device.clxdat_read = clock == answer ? device.chip->clxdat : device.clxdat_read;
    }
}

template <bool TRACED> void reading_cycle(Device &device, const Cycle &cycle)
{
    if ((cycle.flags & CYCLE_BEAM) != 0) {
        read_among_pixels<TRACED>(device, cycle);
    } else {
        read_without_beam<TRACED>(device);
    }
    if ((cycle.flags & CYCLE_WRITE) != 0) {
        write_clock<TRACED>(device, device.beam, cycle);
    }
}

// That our collision unit ignores the blitter's registers is not what a user's run is to show. A
// Denise is shown them in the lines that it is given.
inline bool concerns_collision_unit(const Cycle &cycle)
{
    return (BLITSIM_USERS_UNITS != UNIT_BLITTER && !WHOLE_DENISE) || cycle.reg < BLTCON0 ||
           cycle.reg > BLTADAT;
}

// A whole Denise

uint16_t denise_cycle(Device *device, const DeniseInputs &inputs)
{
    Vblitsim_bench &chip = *device->chip;
    chip.next_denise = inputs.rst << 10 | inputs.strobe << 8 | inputs.rga;
    chip.next_video_wdata = inputs.db;
    if (VL_UNLIKELY(device->recording)) {
        chip.denise_line = inputs.line;
        chip.denise_cycle = inputs.cycle;
        chip.video_register = inputs.rga == 0xff ? 0 : inputs.rga;
        chip.video_value = inputs.rga == 0xff || inputs.rga == CLXDAT / 2 ? 0 : inputs.db >> 48;
        chip.mismatch |= device->notes.mismatch && inputs.asked_for;
    }
    for (int clock = 0; clock < device->denise_clocks; clock++) {
        chip.next_phase = clock;
        chip.pixel_tick ^= 1;
        if (VL_UNLIKELY(device->recording)) {
            chip.hold_pix_clk = 1;
            chip.eval_step();
            dump(*device, DENISE_HALF_PERIOD);
            chip.hold_pix_clk = 0;
        }
        chip.eval_step();
        if (VL_UNLIKELY(device->recording)) {
            dump(*device, DENISE_HALF_PERIOD);
        }
    }
    return chip.clxdat;
}

// Whole cycles

template <bool TRACED> void reset_cycle(Device &device, const Cycle &cycle, Pins &pins)
{
    device.context->assertOn(false);
    device.in_reset = true;
    device.beam = 0;
    pins = blitter_cycle<TRACED>(device, cycle);
    if (WHOLE_DENISE) {
        device.agnus.reset();
        return;
    }
    for (int clock = 0; clock <= MAX_LAG; clock++) {
        clock_without_access<TRACED>(device, RESET);
    }
}

template <bool TRACED> inline void any_cycle(Device &device, const Cycle &cycle, Pins &pins)
{
    const uint8_t flags = cycle.flags;
    if (TRACED) {
        const bool cpu_writes = (flags & CYCLE_WRITE) && (flags & CYCLE_BLITTER);
        device.chip->cpu_register = cpu_writes ? cycle.reg / 2 : 0;
        device.chip->cpu_value = cpu_writes ? cycle.data >> 48 : 0;
        device.chip->mismatch = device.notes.mismatch && (flags & CYCLE_BEAM) == 0;
    }
    if (VL_UNLIKELY(flags & CYCLE_RESET)) {
        reset_cycle<TRACED>(device, cycle, pins);
        return;
    }
    if (!WHOLE_DENISE && VL_UNLIKELY(device.in_reset)) {
        idle_clocks<TRACED>(device, MAX_LAG);
    }
    if ((flags & CYCLE_BLITTER) != 0) {
        pins = blitter_cycle<TRACED>(device, cycle);
    }
    if (WHOLE_DENISE) {
        if ((flags & (CYCLE_BEAM | CYCLE_READ_CLXDAT)) != 0 || concerns_collision_unit(cycle)) {
            device.agnus.run(cycle);
        }
    } else if (VL_UNLIKELY(flags & CYCLE_READ_CLXDAT)) {
        reading_cycle<TRACED>(device, cycle);
    } else if ((flags & CYCLE_BEAM) != 0) {
        beam_cycle<TRACED>(device, cycle);
    } else if ((flags & CYCLE_WRITE) != 0 && concerns_collision_unit(cycle)) {
        write_clock<TRACED>(device, device.beam, cycle);
    }
    // The last edge of reset comes with the cycle after it.
    if (VL_UNLIKELY(device.in_reset)) {
        device.in_reset = false;
        device.context->assertOn(true);
    }
}

size_t run(Device *device, const Cycle *cycles, Pins *pins, size_t count)
{
    size_t done = 0;
    if (!device->stop_reason.empty()) {
        return done;
    }
    Verilated::threadContextp(device->context.get());
    try {
        for (; device->recording && done < count; done++) {
            any_cycle<true>(*device, cycles[done], pins[done]);
        }
        for (; done < count; done++) {
            any_cycle<false>(*device, cycles[done], pins[done]);
        }
    } catch (const Stop &stop) {
        device->stop_reason = stop.reason;
    }
    return done;
}

uint16_t clxdat_read(const Device *const_device)
{
    Device &device = *const_cast<Device *>(const_device);
    if (WHOLE_DENISE && device.stop_reason.empty()) {
        Verilated::threadContextp(device.context.get());
        try {
            device.clxdat_read = device.agnus.latest_read();
        } catch (const Stop &stop) { // the next run tells of it
            device.stop_reason = stop.reason;
        }
    }
    return device.clxdat_read;
}

// Making a chip

// Adds the chip's counts to the device's file. Verilator gives them only as lines `POINT COUNT`.
void save_coverage([[maybe_unused]] Device &device)
{
#if VM_COVERAGE
    const char *folder = std::getenv(DEVICE_COVERAGE_VARIABLE);
    if (folder == nullptr || !device.chip) {
        return;
    }
    if (device.counts_path.empty()) {
        device.counts_path = folder + std::string("/coverage-XXXXXX");
        close(mkstemp(&device.counts_path[0]));
    }
    const std::string &draft = device.counts_path;
    device.context->coveragep()->write(draft.c_str());
    std::ifstream of_chip(draft);
    for (std::string line; std::getline(of_chip, line);) {
        const size_t end = line.rfind("' ");
        if (end != std::string::npos) {
            device.counts[line.substr(0, end + 2)] += std::strtoull(&line[end + 2], nullptr, 10);
        }
    }
    std::ofstream totals(draft);
    for (const auto &[point, count] : device.counts) {
        totals << point << count << '\n';
    }
    totals.close();
    std::rename(draft.c_str(), (draft + ".dat").c_str());
#endif
}

// A context costs as much as a small case, so it is shared. But it remembers the models that it has
// had, and would trace them all, or count in them.
void new_chip(Device &device, bool for_waves)
{
    save_coverage(device);
    if (device.context) {
        Verilated::threadContextp(device.context.get());
    }
    device.chip.reset();
    if (for_waves || VM_COVERAGE || device.context_uses_left == 0) {
        device.context = std::make_unique<VerilatedContext>();
        device.context->threads(1);
        device.context->traceEverOn(for_waves);
        device.context_uses_left = for_waves ? 1 : CONTEXT_USES;
    }
    device.context_uses_left--;
    Verilated::threadContextp(device.context.get());
    device.chip = std::make_unique<Vblitsim_bench>(device.context.get());
}

void switch_on(Device &device, int chipset)
{
    Vblitsim_bench &chip = *device.chip;
    device.context->assertOn(false);
    device.stop_reason.clear();
    device.junk = 0;
    chip.chipset = chipset;
    chip.next_slot_end = 1;
    try {
        chip.eval_step();
        chip.power = 1;
        chip.eval_step();
    } catch (const Stop &stop) {
        device.stop_reason = stop.reason;
    }
}

// The idle clocks until bit 0 of `clxdat` is as wanted, or -1.
int clocks_until(Device &device, int wanted)
{
    for (int clocks = 0; clocks <= MAX_LAG; clocks++) {
        idle_clocks<false>(device, 1);
        if ((device.chip->clxdat & 1) == wanted) {
            return clocks;
        }
    }
    return -1;
}

// With CLXCON at 0, any pixel in the window sets bit 0. A unit that does not show it, or clears it
// later than it sets it, is at fault, and is read as ours is.
Lag measure_lag(Device &device)
{
    constexpr uint32_t CORNER = 2 * 0x81 | 0x2c << BEAM_Y_POSITION;
    constexpr uint16_t WRITES[][2] = {
        {CLXCON, 0}, {DIWSTRT, 0x2c81}, {DIWSTOP, 0x2cc1}, {BPL1DAT, 0}};
    Lag lag = {0, 0, true};
    try {
        for (int clock = 0; clock < 2 * (MAX_LAG + 1); clock++) {
            clock_without_access<false>(device, RESET);
        }
        idle_clocks<false>(device, MAX_LAG);
        for (const auto &write : WRITES) {
            write_clock<false>(device, 0, {uint64_t{write[1]} << 48, write[0], 0, 0, 0, 0, 0});
        }
        idle_clocks<false>(device, MAX_LAG);
        read_clock<false>(device, 0);
        idle_clocks<false>(device, MAX_LAG);
        clock_without_access<false>(device, CORNER | PIXEL);
        lag.hit = std::max(clocks_until(device, 1), 0);
        read_clock<false>(device, 0);
        lag.read = std::min(std::max(clocks_until(device, 0), 0), lag.hit);
    } catch (const Stop &) { // the case will stop too, and say why
    }
    return lag;
}

void power_up(Device *device, int chipset, uint16_t *ram, uint32_t ram_bytes, const char *waves)
{
    device->waves.reset();
    device->recording = false;
    device->beam = 0;
    if (!device->lag.known) {
        new_chip(*device, false);
        switch_on(*device, 0);
        device->lag = measure_lag(*device);
    }
    // A new chip, because a register without reset must not carry a value from case to case. Our
    // own RTL has none, and is kept when it counts, so that a toggle can span cases.
    const bool kept = VM_COVERAGE && BLITSIM_USERS_UNITS == 0 && device->chip;
    if (!kept || waves != nullptr || !device->stop_reason.empty()) {
        new_chip(*device, waves != nullptr);
    }
    device->ram = ram;
    device->address_mask = ram_bytes - 1;
    device->time = 0;
    device->mismatch_time = -1;
    if (waves != nullptr) {
        device->waves = std::make_unique<WaveFile>(*device->chip, waves);
    }
    switch_on(*device, chipset);
}

const char *end_waves(Device *device, int64_t *mismatch_ns)
{
    device->waves_error.clear();
    if (device->waves) {
        device->waves->dump(device->time);
        device->waves_error = device->waves->finish();
        device->waves.reset();
        device->recording = false;
        device->chip->hold_rdata = 0;
    }
    *mismatch_ns = device->mismatch_time;
    return device->waves_error.empty() ? nullptr : device->waves_error.c_str();
}

void destroy(Device *device)
{
    save_coverage(*device);
    if (device->context) {
        Verilated::threadContextp(device->context.get());
    }
    delete device;
}

} // namespace

// Verilator's own would end the process.
void vl_fatal(const char *file, int line, const char * /*scope*/, const char *message)
{
    // The place of a loop would be our bench, and $stop is also what $fatal and assertions call.
    if (std::strstr(message, "not converge") != nullptr) {
        stop(nullptr, 0, "a combinational loop does not settle");
    }
    const bool is_stop = std::strcmp(message, "Verilog $stop") == 0;
    stop(file, line, is_stop ? "$fatal, $error, $stop or a failed assertion" : message);
}

// Verilator would go on with a memory of zeros.
void vl_warn(const char *file, int line, const char * /*scope*/, const char *message)
{
    if (std::strstr(message, "file not found") != nullptr) {
        throw Stop{DEVICE_LACKS_FILE + std::string(file)};
    }
    VL_PRINTF("%%Warning: %s:%d: %s\n", file, line, message);
}

void vl_finish(const char *file, int line, const char * /*scope*/)
{
    stop(file, line, "Verilog $finish");
}

const DeviceType blitsim_device = {
    DEVICE_VERSION,
    UNIT_BLITTER | UNIT_COLLISION,
    BLITSIM_USERS_UNITS,
    LEVEL_CYCLES,
    false,
    false,
    BLITSIM_TAKES_AGA != 0,
    VM_COVERAGE != 0,
    WHOLE_DENISE,
    BLITSIM_OCS_ONLY != 0,
    BLITSIM_STROBE_CYCLE,
    BLITSIM_DENISE_CLOCKS,
    [](const DeviceType *type) { return new Device(*type); },
    destroy,
    power_up,
    run,
    [](const Device *device) {
        return device->stop_reason.empty() ? nullptr : device->stop_reason.c_str();
    },
    clxdat_read,
    [](Device *device) -> uint16_t { return WHOLE_DENISE ? 0 : device->chip->clxdat; },
    annotate,
    end_waves,
};
