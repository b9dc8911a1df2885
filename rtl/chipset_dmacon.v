// DMACON and DMACONR. A write in bus cycle w reads back from w + 1, and counts for the blitter
// from w + 2.
`default_nettype none
`include "blitsim_regs.vh"

module chipset_dmacon (
    input  wire        clk,
    input  wire        rst,
    input  wire        slot_end,   // the last clock of a bus cycle
    input  wire        reg_we,
    input  wire [ 8:1] reg_addr,
    // verilator lint_off UNUSEDSIGNAL
    input  wire [15:0] reg_wdata,  // bits 14-11 cannot be written
    // verilator lint_on UNUSEDSIGNAL
    input  wire        busy,       // BBUSY
    input  wire        zero,       // BZERO
    output wire [15:0] dmaconr,
    output reg         dma_on      // DMAEN and BLTEN
);
  reg [`BLITSIM_DMA_BITS] dmacon_q;

  always @(posedge clk)
    if (rst) begin
      dma_on   <= 0;
      dmacon_q <= 0;
    end else if (slot_end) begin
      dma_on <= dmacon_q[`BLITSIM_DMAEN] && dmacon_q[`BLITSIM_BLTEN];
      if (reg_we && {reg_addr, 1'b0} == `BLITSIM_DMACON)
        dmacon_q <= reg_wdata[`BLITSIM_SETCLR] ? dmacon_q | reg_wdata[`BLITSIM_DMA_BITS]
                                               : dmacon_q & ~reg_wdata[`BLITSIM_DMA_BITS];
    end

  assign dmaconr = {1'b0, busy, zero, 2'b00, dmacon_q};
endmodule

`default_nettype wire
