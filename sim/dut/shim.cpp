// Puts the verilated blitsim_bench behind device_api.h. It is the only C++ in blitsim.
//
// `blitsim build` defines BLITSIM_USERS_BLITTER, BLITSIM_USERS_COLLISION and
// BLITSIM_CLOCKS_PER_SLOT. A device verilated with coverage keeps one chip for all its cases, and
// each process leaves coverage-PID.dat in the folder that BLITSIM_COVERAGE_DIR names.

#include "device_api.h"

#include <cstdlib>
#include <cstring>
#include <memory>
#include <string>

#include <unistd.h>

#include <verilated.h>
#include <verilated_fst_c.h>
#if VM_COVERAGE
#include <verilated_cov.h>
#endif

#include "Vblitsim_bench.h"

#ifndef BLITSIM_USERS_BLITTER
#define BLITSIM_USERS_BLITTER 0
#endif
#ifndef BLITSIM_USERS_COLLISION
#define BLITSIM_USERS_COLLISION 0
#endif
#ifndef BLITSIM_CLOCKS_PER_SLOT
#define BLITSIM_CLOCKS_PER_SLOT 1
#endif

struct DeviceInstance {
    std::unique_ptr<VerilatedContext> context;
    uint32_t context_uses_left = 0;
    std::unique_ptr<Vblitsim_bench> chip;
    uint16_t register_data = 0;
    uint16_t junk = 0; // mem_rdata in a slot's earlier clocks
    bool stopped = false;
    std::string stop_reason;

    std::unique_ptr<VerilatedFstC> waves;
    CData *held_tick = nullptr; // of the clock that is high
    uint64_t half_period = 1;
    uint64_t time = 0;
    int64_t mismatch_time = -1;
};

namespace
{

// In ns: a slot is 282 long, and a hires pixel a quarter of that.
constexpr uint64_t SLOT_HALF_PERIOD = 141 / BLITSIM_CLOCKS_PER_SLOT;
constexpr uint64_t PIXEL_HALF_PERIOD = 35;

constexpr uint16_t JUNK_STEP = 0x9e37;
constexpr uint32_t CONTEXT_USES = 100;

struct Stop {
    std::string reason;
};

[[noreturn]] void stop(const char *file, int line, const char *what)
{
    const bool placed = file != nullptr && *file != '\0';
    throw Stop{placed ? what + (" at " + (file + (":" + std::to_string(line)))) : what};
}

void evaluate(DeviceInstance &device)
{
    try {
        if (VL_LIKELY(!device.stopped)) {
            device.chip->eval_step();
        }
    } catch (const Stop &stop) {
        device.stopped = true;
        device.stop_reason = stop.reason;
    }
}

void dump_half_period(DeviceInstance &device)
{
    evaluate(device);
    if (device.chip->mismatch && device.mismatch_time < 0) {
        device.mismatch_time = static_cast<int64_t>(device.time);
    }
    device.waves->dump(device.time);
    device.time += device.half_period;
}

// A clock is dumped only when it is over, as its read data and notes come after its edge.
void dump_held_clock(DeviceInstance &device)
{
    if (device.held_tick != nullptr) {
        dump_half_period(device);
        *device.held_tick ^= 1;
        device.held_tick = nullptr;
        dump_half_period(device);
    }
}

inline void edge(DeviceInstance &device, CData &tick, uint64_t half_period)
{
    if (VL_UNLIKELY(device.chip->hold_clocks)) {
        dump_held_clock(device);
        device.held_tick = &tick;
        device.half_period = half_period;
    }
    tick ^= 1;
    evaluate(device);
}

void pixel_edge(DeviceInstance &device, uint64_t next_pixel)
{
    device.chip->next_pixel = next_pixel;
    edge(device, device.chip->pixel_tick, PIXEL_HALF_PERIOD);
}

DevicePins slot(DeviceInstance *device, uint32_t inputs, uint16_t last_read_data)
{
    Vblitsim_bench &chip = *device->chip;
    for (int clock = 1; clock <= BLITSIM_CLOCKS_PER_SLOT; clock++) {
        chip.mem_rdata = clock == 1 ? last_read_data : device->junk += JUNK_STEP;
        chip.next_slot = inputs | (clock == BLITSIM_CLOCKS_PER_SLOT ? DEVICE_SLOT_END : 0);
        edge(*device, chip.slot_tick, SLOT_HALF_PERIOD);
    }
    DevicePins pins = {chip.mem_address, chip.mem_wdata, chip.flags};
    if (VL_UNLIKELY(inputs & (DEVICE_READ | DEVICE_WRITE))) {
        device->register_data = chip.reg_rdata;
        pixel_edge(*device, 0);
    }
    pins.flags |= device->stopped ? DEVICE_STOPPED : 0;
    return pins;
}

uint16_t pixels(DeviceInstance *device, const uint64_t *clocks, size_t count)
{
    uint16_t seen = 0;
    for (size_t i = 0; i <= count; i++) {
        pixel_edge(*device, i < count ? clocks[i] : 0);
        seen |= device->chip->clxdat;
    }
    return seen;
}

int64_t end_waves(DeviceInstance *device)
{
    if (device->waves) {
        dump_held_clock(*device);
        dump_half_period(*device);
        device->waves->close();
        device->waves.reset();
        device->chip->hold_clocks = 0;
    }
    return device->mismatch_time;
}

// A context costs as much as a small case, so it is shared. But newer Verilators remember every
// model that it ever had, and would trace them all.
void renew_context(DeviceInstance &device, bool for_waves)
{
    if (for_waves || device.context_uses_left == 0) {
        device.context = std::make_unique<VerilatedContext>();
        device.context->threads(1);
        device.context->traceEverOn(for_waves);
        device.context_uses_left = for_waves ? 1 : CONTEXT_USES;
    }
    device.context_uses_left--;
    Verilated::threadContextp(device.context.get());
}

void power_up(DeviceInstance *device, bool ecs, const char *waves)
{
    // A new model, because a register without reset must not carry a value from case to case.
    if (!VM_COVERAGE || !device->chip) {
        device->chip.reset();
        renew_context(*device, waves != nullptr);
        device->chip = std::make_unique<Vblitsim_bench>(device->context.get());
        device->stopped = false;
    }
    device->chip->ecs = ecs;
    device->chip->allowed_clxdat = UINT16_MAX;
    device->junk = 0;
    device->time = 0;
    device->mismatch_time = -1;
    if (waves != nullptr) {
        device->waves = std::make_unique<VerilatedFstC>();
        device->chip->trace(device->waves.get(), 99);
        device->waves->open(waves);
    }
    evaluate(*device);
}

void annotate(DeviceInstance *device, const DeviceNotes *notes)
{
    Vblitsim_bench &chip = *device->chip;
    chip.cycle = notes->cycle;
    chip.scenario_line = notes->line;
    chip.model_stage = notes->model_stage;
    chip.model_access = (notes->model.flags & DEVICE_REQUEST) != 0;
    chip.model_chan = notes->model.flags & DEVICE_CHANNEL;
    chip.model_address = notes->model.address;
    chip.model_data = notes->model.data;
    chip.model_busy = (notes->model.flags & DEVICE_BUSY) != 0;
    chip.model_zero = (notes->model.flags & DEVICE_ZERO) != 0;
    chip.model_irq = (notes->model.flags & DEVICE_IRQ) != 0;
    chip.model_clxdat = notes->model_clxdat;
    chip.allowed_clxdat = notes->allowed_clxdat;
    chip.flag_mismatch = notes->mismatch;
}

void destroy(DeviceInstance *device)
{
#if VM_COVERAGE
    const char *folder = std::getenv("BLITSIM_COVERAGE_DIR");
    if (folder != nullptr && device->chip) {
        const std::string path = folder + ("/coverage-" + std::to_string(getpid()) + ".dat");
        device->context->coveragep()->write(path.c_str());
    }
#endif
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

void vl_finish(const char *file, int line, const char * /*scope*/)
{
    stop(file, line, "Verilog $finish");
}

const DeviceApi blitsim_device = {
    DEVICE_API_VERSION,
    BLITSIM_USERS_BLITTER != 0,
    BLITSIM_USERS_COLLISION != 0,
    [] { return new DeviceInstance; },
    destroy,
    power_up,
    slot,
    [](const DeviceInstance *device) { return device->register_data; },
    pixels,
    [](const DeviceInstance *device) { return device->chip->clxdat; },
    [](const DeviceInstance *device) {
        return device->stopped ? device->stop_reason.c_str() : nullptr;
    },
    [](DeviceInstance *device) { device->chip->hold_clocks = 1; },
    annotate,
    end_waves,
};
