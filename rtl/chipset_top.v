// The blitter and the collision unit on a clock each, with DMACON and DMACONR.
//
// This top is for simulation, where the two clocks can take turns. The CPU's strobes reach pix_clk
// unguarded, and every edge of it takes the access again. In hardware, use chipset_fpga.
//
// Define BLITSIM_BLITTER to put another core with blt_core's ports in its place.
`default_nettype none
`include "blitsim_regs.vh"

`ifndef BLITSIM_BLITTER
`define BLITSIM_BLITTER blt_core
`endif

module chipset_top (
    input  wire        clk,
    input  wire        rst,          // synchronous, to clk and to pix_clk
    input  wire        slot_end,     // the last clock of a bus cycle
    input  wire        ecs,
    input  wire [ 2:0] slot_free,    // this slot (bit 0) and the next two are free
    // The CPU's bus
    input  wire        reg_we,
    input  wire        reg_re,
    input  wire [ 8:1] reg_addr,
    input  wire [15:0] reg_wdata,
    output wire [15:0] reg_rdata,    // valid in the slot of the read
    // The blitter's chip RAM port and status: see blt_core
    output wire        mem_req,
    output wire        mem_we,
    output wire [ 1:0] mem_chan,
    output wire [20:1] mem_addr,
    output wire [15:0] mem_wdata,
    input  wire [15:0] mem_rdata,
    output wire        busy,
    output wire        zero,
    output wire        irq,
    // The beam
    input  wire        pix_clk,
    input  wire [10:0] beam_x,       // in hires pixels
    input  wire [ 8:0] beam_y,
    // The display DMA's and the copper's port to the collision unit; it goes before the CPU's
    input  wire        video_we,
    input  wire        video_re,
    input  wire [ 8:1] video_addr,
    input  wire [15:0] video_wdata,
    output wire [15:0] clxdat        // what a read would return
);
  wire [15:0] dmaconr;
  wire dma_on;

  assign reg_rdata = {reg_addr, 1'b0} == `BLITSIM_DMACONR ? dmaconr
                   : {reg_addr, 1'b0} == `BLITSIM_CLXDAT ? clxdat : 16'd0;

  chipset_dmacon dmacon (
      .clk(clk), .rst(rst), .slot_end(slot_end),
      .reg_we(reg_we), .reg_addr(reg_addr), .reg_wdata(reg_wdata),
      .busy(busy), .zero(zero), .dmaconr(dmaconr), .dma_on(dma_on)
  );

  `BLITSIM_BLITTER blitter (
      .clk(clk), .rst(rst), .slot_end(slot_end), .ecs(ecs), .dma_on(dma_on), .slot_free(slot_free),
      .reg_we(reg_we), .reg_addr(reg_addr), .reg_wdata(reg_wdata),
      .mem_req(mem_req), .mem_we(mem_we), .mem_chan(mem_chan), .mem_addr(mem_addr),
      .mem_wdata(mem_wdata), .mem_rdata(mem_rdata),
      .busy(busy), .zero(zero), .irq(irq)
  );

  wire cpu_access = (reg_we || reg_re) && !video_we && !video_re;

  clx_unit collision (
      .clk(pix_clk), .rst(rst), .beam_x(beam_x), .beam_y(beam_y),
      .reg_we(cpu_access ? reg_we : video_we),
      .reg_re(cpu_access ? reg_re : video_re),
      .reg_addr(cpu_access ? reg_addr : video_addr),
      .reg_wdata(cpu_access ? reg_wdata : video_wdata),
      .clxdat(clxdat)
  );
endmodule

`default_nettype wire
