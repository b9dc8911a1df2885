// One device holds many faults, as each build takes seconds. The environment variable FAULT names
// the one that is on. With none, the device is sound.
`ifndef FAULTS_VH
`define FAULTS_VH

`include "blitsim_regs.vh"

// Declares a flag that is set if FAULT holds its name.
`define FAULT(name) \
  reg name = $c1("(getenv(\"FAULT\") && !strcmp(getenv(\"FAULT\"), \"", `"name`", "\"))");

`define WRITES(register) (reg_we && {reg_addr, 1'b0} == `BLITSIM_``register)

`define BLITTER_PORTS \
    input  wire        clk, rst, slot_end, ecs, dma_on, \
    input  wire [ 2:0] slot_free, \
    input  wire        reg_we, \
    input  wire [ 8:1] reg_addr, \
    input  wire [15:0] reg_wdata, \
    output wire        mem_req, mem_we, \
    output wire [ 1:0] mem_chan, \
    output wire [20:1] mem_addr, \
    output wire [15:0] mem_wdata, \
    input  wire [15:0] mem_rdata, \
    output wire        busy, zero, irq

`endif
