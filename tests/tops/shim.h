/* tops.v, verilated, for a test in C. */
#ifndef TOPS_SHIM_H
#define TOPS_SHIM_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    TOP_FPGA,     /* chipset_fpga */
    TOP_FPGA_AGA, /* chipset_fpga with AGA = 1 */
} Top;

typedef struct {
    uint64_t reg_wdata;
    uint16_t reg, mem_rdata, beam_x, beam_y;
    uint8_t slot_free;
    bool rst, ecs, aga, slot_end, pix_en, reg_we, reg_re;
} Inputs;

typedef struct {
    uint32_t mem_address; /* in bytes */
    uint16_t mem_wdata, reg_rdata;
    uint8_t mem_chan;
    bool mem_req, mem_we, busy, zero, irq, hires;
} Outputs;

/* Makes a new design, whose registers hold noise from this seed. */
void tops_power_up(Top top, int seed);
void tops_power_down(void);

/* Gives one pulse of the clock, and returns the outputs just before the rising edge. */
Outputs tops_clock(const Inputs *inputs);

#ifdef __cplusplus
}
#endif

#endif
