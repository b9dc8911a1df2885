/* The C interface of a verilated device: ours, linked in, or a user's, in a shared object.
 *
 * A clock costs one evaluation, because its edge is put off until the next clock's inputs are
 * known: each call ends the clock before it and returns what the new one shows. */
#ifndef DUT_DEVICE_API_H
#define DUT_DEVICE_API_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Changes with this file, so that a device built by another release is told apart. */
#define DEVICE_API_VERSION 1
#define DEVICE_API_SYMBOL  "blitsim_device"

/* A slot's inputs are one word, and so are a pixel clock's. blitsim_bench.v takes them apart. */
enum {
    DEVICE_REG_POSITION = 15, /* of a byte offset; the value is in bits 15-0 */
    DEVICE_WRITE = 1 << 24,
    DEVICE_READ = 1 << 25,
    /* slots only */
    DEVICE_FREE_POSITION = 26, /* slot_free[2:0] */
    DEVICE_SLOT_END = 1 << 29, /* the device sets this one itself */
    DEVICE_RESET = 1 << 30,
    /* pixel clocks only */
    DEVICE_BEAM_X_POSITION = 32,
    DEVICE_BEAM_Y_POSITION = 48,
};

/* DevicePins.flags. The first four are those of a BlitrefCycle. */
enum {
    DEVICE_CHANNEL = 0x03,
    DEVICE_REQUEST = 0x04,
    DEVICE_BUSY = 0x08,
    DEVICE_IRQ = 0x10,
    DEVICE_STORE = 0x20,
    DEVICE_ZERO = 0x40,
    DEVICE_STOPPED = 0x80, /* see stop_reason */
};

typedef struct {
    uint32_t address; /* in bytes, not wrapped */
    uint16_t data;    /* mem_wdata */
    uint8_t flags;
} DevicePins;

/* What the waves show beside the device's own signals. */
typedef struct {
    uint64_t cycle;
    uint32_t line;
    DevicePins model; /* `data` is the word read or written */
    uint8_t model_stage;
    uint16_t model_clxdat;
    uint16_t allowed_clxdat; /* any other bit shows as a mismatch in the clock that sets it */
    bool mismatch;
} DeviceNotes;

typedef struct DeviceInstance DeviceInstance;

typedef struct {
    uint32_t version;
    bool users_blitter, users_collision;

    DeviceInstance *(*create)(void);
    void (*destroy)(DeviceInstance *device);

    /* Powers up a new chip, which still needs its reset. `waves` is an FST to write, or NULL. */
    void (*power_up)(DeviceInstance *device, bool ecs, const char *waves);

    /* Ends the last slot, whose read returns `last_read_data`, and runs the next up to its final
     * edge. A register access is given its one pixel clock too. */
    DevicePins (*slot)(DeviceInstance *device, uint32_t inputs, uint16_t last_read_data);

    /* reg_rdata in the last slot that was a read. */
    uint16_t (*register_data)(const DeviceInstance *device);

    /* Runs pixel clocks, after one idle one, while the last slot has no register access. Returns
     * every bit that `clxdat` showed after any of them. */
    uint16_t (*pixels)(DeviceInstance *device, const uint64_t *clocks, size_t count);
    uint16_t (*clxdat)(const DeviceInstance *device);

    /* Why the simulation has ended ($finish, $fatal, a loop that does not settle), or NULL. */
    const char *(*stop_reason)(const DeviceInstance *device);

    /* Waves are written from start_waves on. Notes belong to the clock last begun. end_waves
     * returns the time in ns at which a mismatch first showed, or -1. */
    void (*start_waves)(DeviceInstance *device);
    void (*annotate)(DeviceInstance *device, const DeviceNotes *notes);
    int64_t (*end_waves)(DeviceInstance *device);
} DeviceApi;

extern const DeviceApi blitsim_device __attribute__((visibility("default")));

#ifdef __cplusplus
}
#endif

#endif
