// One plane. A word takes three steps, so that the fetch, the scroll and the beam can each keep
// their own time:
//
//   reg_wdata --> BPLnDAT --hold--> held --load--> shifter --> pixel
`default_nettype none
`include "blitsim_regs.vh"

module clx_plane #(
    parameter [8:0] INDEX = 0,  // 0 for plane 1
    parameter WIDTH = 16
) (
    input  wire             clk,
    input  wire             rst,
    input  wire             reg_we,
    input  wire [      8:1] reg_addr,
    input  wire [WIDTH-1:0] reg_wdata,
    input  wire             step,       // a pixel ends
    input  wire             load,       // with step: the next is the first of the held word
    output wire             pixel
);
  localparam [8:0] BPLDAT = `BLITSIM_BPL1DAT + 9'd2 * INDEX;

  reg [WIDTH-1:0] bpldat_q, held_q, shifter_q;

  always @(posedge clk)
    if (rst) shifter_q <= 0;
    else if (step) shifter_q <= load ? held_q : shifter_q << 1;

  always @(posedge clk)
    if (reg_we && {reg_addr, 1'b0} == `BLITSIM_BPL1DAT) held_q <= INDEX == 0 ? reg_wdata : bpldat_q;

  always @(posedge clk)
    if (rst) bpldat_q <= 0;
    else if (reg_we && {reg_addr, 1'b0} == BPLDAT) bpldat_q <= reg_wdata;

  assign pixel = shifter_q[WIDTH-1];
endmodule

`default_nettype wire
