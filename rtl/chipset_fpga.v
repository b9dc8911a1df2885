// The blitter and the collision unit for an FPGA: one clock, two enables and one register bus.
//
// The processor, the copper and the display DMA share the bus, one access in a bus cycle. An access
// is held for the whole cycle and happens once, in the clock with slot_end. That clock must not come
// before the cycle's last pixel. With eight clocks in a cycle, say:
//
//   pix_en      0   1   0   1   0   1   0   1
//   beam_x          4c      4c+1    4c+2    4c+3
//   slot_end    0   0   0   0   0   0   0   1     a write is taken; reg_rdata is to be taken
//
// Define BLITSIM_BLITTER to put another core with blt_core's ports in its place.
`default_nettype none
`include "blitsim_regs.vh"

`ifndef BLITSIM_BLITTER
`define BLITSIM_BLITTER blt_core
`endif

module chipset_fpga #(
    parameter AGA = 0,  // 1 builds eight planes, CLXCON2, FMODE and words of 64 bits
    parameter WIDTH = AGA != 0 ? 64 : 16  // follows from AGA
) (
    input  wire             clk,
    input  wire             rst,        // synchronous; one clock of it zeroes the registers
    // The chipset, which changes only in reset
    input  wire             ecs,        // ECS or AGA
    input  wire             aga,        // ignored unless AGA is 1
    // Bus cycles
    input  wire             slot_end,   // the last clock of one
    input  wire [      2:0] slot_free,  // this one (bit 0) and the next two are free
    // The beam: see clx_core
    input  wire             pix_en,
    input  wire [      9:0] beam_x,     // in hires pixels
    input  wire [      8:0] beam_y,
    output wire             hires,      // while low, the odd pixels may be left out
    // The register bus
    input  wire             reg_we,
    input  wire             reg_re,
    input  wire [      8:1] reg_addr,
    input  wire [WIDTH-1:0] reg_wdata,  // the first word on top, and zeros after the last
    output wire [     15:0] reg_rdata,  // DMACONR or CLXDAT by address, else 0
    // The blitter's chip RAM port and status: see blt_core
    output wire             mem_req,
    output wire             mem_we,
    output wire [      1:0] mem_chan,   // A-D are 0-3
    output wire [     20:1] mem_addr,   // the RAM wraps it
    output wire [     15:0] mem_wdata,
    input  wire [     15:0] mem_rdata,  // taken with slot_end
    output wire             busy,       // BBUSY
    output wire             zero,       // BZERO
    output wire             irq         // high for one bus cycle
);
  wire [15:0] reg_word = reg_wdata[WIDTH-1-:16];
  wire [15:0] dmaconr, clxdat;
  wire dma_on;

  assign reg_rdata = {reg_addr, 1'b0} == `BLITSIM_DMACONR ? dmaconr
                   : {reg_addr, 1'b0} == `BLITSIM_CLXDAT ? clxdat : 16'd0;

  chipset_dmacon dmacon (
      .clk(clk), .rst(rst), .slot_end(slot_end),
      .reg_we(reg_we), .reg_addr(reg_addr), .reg_wdata(reg_word),
      .busy(busy), .zero(zero), .dmaconr(dmaconr), .dma_on(dma_on)
  );

  `BLITSIM_BLITTER blitter (
      .clk(clk), .rst(rst), .slot_end(slot_end), .ecs(ecs), .dma_on(dma_on), .slot_free(slot_free),
      .reg_we(reg_we), .reg_addr(reg_addr), .reg_wdata(reg_word),
      .mem_req(mem_req), .mem_we(mem_we), .mem_chan(mem_chan), .mem_addr(mem_addr),
      .mem_wdata(mem_wdata), .mem_rdata(mem_rdata),
      .busy(busy), .zero(zero), .irq(irq)
  );

  clx_core #(.AGA(AGA)) collision (
      .clk(clk), .rst(rst), .ecs(ecs), .aga(aga),
      .pix_en(pix_en), .beam_x(beam_x), .beam_y(beam_y), .hires(hires),
      .reg_we(reg_we && slot_end), .reg_re(reg_re && slot_end),
      .reg_addr(reg_addr), .reg_wdata(reg_wdata), .clxdat(clxdat)
  );
endmodule

`default_nettype wire
