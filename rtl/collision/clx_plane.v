// One plane: BPLnDAT and its shifter. The scroll can be longer than a word, so the shifter runs
// on into a delay line, and the scroll picks the tap.
//
//   45 ....... 16   15 ....... 0
//   [ delay line ] < [   word   ] < 0
`default_nettype none
`include "blitsim_regs.vh"

module clx_plane #(
    parameter [8:0] INDEX = 0  // 0 for plane 1
) (
    input  wire        clk,
    input  wire        rst,
    input  wire        reg_we,
    input  wire [ 8:1] reg_addr,
    input  wire [15:0] reg_wdata,
    input  wire        line_start,
    input  wire        pix_en,
    input  wire        load,        // only with pix_en
    input  wire [ 4:0] delay,       // in pixels, at most 30
    output wire        pixel
);
  localparam [8:0] BPLDAT = `BLITSIM_BPL1DAT + 9'd2 * INDEX;

  reg [15:0] bpldat_q;
  reg [45:0] shifter_q;

  always @(posedge clk)
    if (rst) bpldat_q <= 0;
    else if (reg_we && {reg_addr, 1'b0} == BPLDAT) bpldat_q <= reg_wdata;

  always @(posedge clk)
    if (rst || line_start) shifter_q <= 0;
    else if (pix_en) shifter_q <= load ? {shifter_q[44:15], bpldat_q} : shifter_q << 1;

  wire [30:0] taps = shifter_q[45:15];
  assign pixel = taps[delay];
endmodule

`default_nettype wire
