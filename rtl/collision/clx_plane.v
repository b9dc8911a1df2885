// One plane: BPLnDAT and its shifter. The scroll can be longer than a word, so the shifter runs
// on into a delay line, and the scroll picks the tap.
//
//   .......... 16   15 ....... 0
//   [ delay line ] < [   word   ] < 0
`default_nettype none
`include "blitsim_regs.vh"

module clx_plane #(
    parameter [8:0] INDEX = 0,  // 0 for plane 1
    parameter DELAY_BITS = 5
) (
    input  wire                  clk,
    input  wire                  rst,
    input  wire                  reg_we,
    input  wire [           8:1] reg_addr,
    input  wire [          15:0] reg_wdata,
    input  wire                  line_start,
    input  wire                  pix_en,
    input  wire                  load,        // only with pix_en
    input  wire [DELAY_BITS-1:0] delay,       // in pixels
    output wire                  pixel
);
  localparam [8:0] BPLDAT = `BLITSIM_BPL1DAT + 9'd2 * INDEX;
  localparam TAPS = 1 << DELAY_BITS;

  reg [15:0] bpldat_q;  // needs no reset: a plane that is shown is written before each load
  reg [TAPS+14:0] shifter_q;

  always @(posedge clk) if (reg_we && {reg_addr, 1'b0} == BPLDAT) bpldat_q <= reg_wdata;

  always @(posedge clk)
    if (rst || line_start) shifter_q <= 0;
    else if (pix_en) shifter_q <= load ? {shifter_q[TAPS+13:15], bpldat_q} : shifter_q << 1;

  wire [TAPS-1:0] taps = shifter_q[TAPS+14:15];
  assign pixel = taps[delay];
endmodule

`default_nettype wire
