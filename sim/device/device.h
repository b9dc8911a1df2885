/* A device: a blitter and a collision unit that can be reset and run, cycle by cycle. Our RTL, a
 * user's RTL, the golden model and an emulator are all devices.
 *
 * shim.cpp includes this file when `blitsim build` compiles it, so it needs no other of sim/. */
#ifndef DEVICE_DEVICE_H
#define DEVICE_DEVICE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Changes with this file, so that a device built by another release is told apart. */
#define DEVICE_VERSION 4

/* In the environment, names the folder in which a device with `counts_lines` leaves its counts. */
#define DEVICE_COVERAGE_VARIABLE "BLITSIM_COVERAGE_DIR"

/* A `stop_reason` begins with this, and ends with the name, if a file is missing. */
#define DEVICE_LACKS_FILE "$readmemh or $readmemb cannot open "

/* How much is compared. Each level includes those before it. */
typedef enum {
    LEVEL_RESULTS, /* memory, BZERO and CLXDAT */
    LEVEL_ORDER,   /* every access */
    LEVEL_CYCLES,  /* the cycle of every access, and of BBUSY, BZERO and the interrupt */
    LEVELS,
} Level;

enum {
    UNIT_BLITTER = 1,
    UNIT_COLLISION = 2,
};

enum {
    CLXDAT_ANSWER_CYCLES = 2, /* after a read with CYCLE_BEAM, until a whole Denise has answered */
    STROBE_UNKNOWN = -1,
    MAX_CLOCKS_PER_SLOT = 64,
};

/* Cycle.flags. A unit that none of them clocks stands still. */
enum {
    CYCLE_BLITTER = 0x01,     /* the blitter is clocked */
    CYCLE_BEAM = 0x02,        /* the collision unit is clocked through this cycle's pixels */
    CYCLE_WRITE = 0x04,       /* to the collision unit, and with CYCLE_BLITTER to the blitter */
    CYCLE_READ_CLXDAT = 0x08, /* with a write only in our own unit */
    CYCLE_DMA_ON = 0x10,      /* DMAEN and BLTEN */
    CYCLE_RESET = 0x20,       /* of both units; it lasts for two cycles */
    CYCLE_DISPLAY_DMA = 0x40, /* the write is a word of a plane or a sprite, fetched by DMA */
};

/* The inputs of one bus cycle. Without CYCLE_WRITE, `reg` and `data` are junk. */
typedef struct {
    uint64_t data; /* the word written is in the top 16 bits; only AGA's DMA has more */
    uint16_t reg;  /* the offset from $DFF000 */
    uint16_t beam_line;
    uint8_t beam_cycle;
    uint8_t read_pixel; /* which of the cycle's four hires pixels a read falls on */
    uint8_t slot_free;  /* this cycle (bit 0) and the next two are free */
    uint8_t flags;
} Cycle;

/* Pins.flags. The first four are those of a BlitrefCycle. */
enum {
    PIN_CHANNEL = 0x03,
    PIN_ACCESS = 0x04, /* mem_req, in a free cycle */
    PIN_BUSY = 0x08,
    PIN_IRQ = 0x10,
    PIN_STORE = 0x20,
    PIN_ZERO = 0x40,
};

/* The outputs of one bus cycle. Without an access, the channel, PIN_STORE, `address` and `data`
 * are 0. The device has made the access in its RAM. */
typedef struct {
    uint32_t address; /* in bytes, wrapped */
    uint16_t data;    /* read or written */
    uint8_t flags;
    uint8_t insight; /* 0, but in a step: see tb/steps.h */
} Pins;

/* What the waves show beside the device's own signals in one cycle. */
typedef struct {
    uint64_t cycle;
    uint32_t line; /* in the case's file */
    Pins ref;
    uint8_t ref_stage, ref_tokens, ref_start;
    bool ref_owed;
    uint16_t ref_clxdat;
    uint16_t wrong_clxdat; /* the first clock that shows one of these bits is a mismatch */
    bool mismatch;
    uint8_t mismatch_pixel; /* with CYCLE_BEAM, which of the four hires pixels it is in */
} WaveNotes;

typedef struct Device Device;
typedef struct DeviceType DeviceType;

struct DeviceType {
    uint32_t version;
    uint8_t units;       /* that it has */
    uint8_t users_units; /* that are a user's; the others are blitsim's own */
    Level finest_level;  /* at LEVEL_RESULTS it is untimed: see emulator.h */
    bool emulator;       /* it makes its own pixels, and may store where its pins do not say */
    bool no_channels;    /* its pins tell a read from a store, but not which channel reads */
    bool takes_aga;      /* its collision unit has eight planes */
    bool counts_lines;   /* it was built with coverage, which `destroy` saves */

    /* The collision unit may be a whole Denise, which makes its own pixels: see shim_agnus.h. */
    bool whole_denise;
    bool ocs_only; /* it has no input `ecs` */

    /* `create` takes these from the type that it is given, so a copy may have others. */
    int16_t strobe_cycle;  /* or STROBE_UNKNOWN */
    uint8_t denise_clocks; /* in a bus cycle */

    Device *(*create)(const DeviceType *type);
    void (*destroy)(Device *device);

    /* Makes a new chip, which still needs its reset. `chipset` is a BlitrefChipset, `ram_bytes` a
     * power of two, and `waves` an FST to write, or NULL. */
    void (*power_up)(Device *device, int chipset, uint16_t *ram, uint32_t ram_bytes,
                     const char *waves);

    /* Runs cycles, and fills in the pins of those with CYCLE_BLITTER. Returns how many it ran,
     * which is fewer only if the simulation has ended. */
    size_t (*run)(Device *device, const Cycle *cycles, Pins *pins, size_t count);

    /* Why it has ended: $finish, $fatal, a loop that does not settle. */
    const char *(*stop_reason)(const Device *device);

    /* What the latest read of CLXDAT returned. After one with CYCLE_BEAM, first run the next
     * CLXDAT_ANSWER_CYCLES, unless the frame ends sooner. */
    uint16_t (*clxdat_read)(const Device *device);

    /* What a read would return, but for the latest pixels. It changes nothing, and only helps to
     * say where a wrong bit came from. It is 0 in an emulator and in a whole Denise. */
    uint16_t (*clxdat_peek)(Device *device);

    /* NULL in a device without waves. They are written from the first call of `annotate` on, whose
     * notes belong to the next cycle run. `end_waves` gives the time in ns at which a mismatch
     * first showed, or -1, and returns NULL, or why the file could not be written. */
    void (*annotate)(Device *device, const WaveNotes *notes);
    const char *(*end_waves)(Device *device, int64_t *mismatch_ns);
};

/* The verilated device: ours, in the program, or a user's, in a shared object. */
extern const DeviceType blitsim_device __attribute__((visibility("default")));
#define DEVICE_SYMBOL "blitsim_device"

#ifdef __cplusplus
}
#endif

#endif
