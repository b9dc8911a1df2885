// clx_core for OCS, on a clock of its own in which every edge is a hires pixel.
//
// A line is played from beam_x = 0, which empties the shifters, until past the window's right edge.
// Any whole line may be left out, and in lores so may the odd pixels. The write of bus cycle c goes
// at beam_x = 4c + 2, and a plane's may be a clock later.
//
// The chip leaves the window's top and bottom to the plane fetch. This module keeps them itself, so
// nothing collides above or below the window even if planes are written there.
`default_nettype none
`include "blitsim_regs.vh"

module clx_unit (
    input  wire        clk,
    input  wire        rst,        // synchronous
    input  wire [10:0] beam_x,     // in hires pixels
    input  wire [ 8:0] beam_y,
    // A register access, in any clock
    input  wire        reg_we,
    input  wire        reg_re,
    input  wire [ 8:1] reg_addr,
    input  wire [15:0] reg_wdata,
    output wire [15:0] clxdat      // what a read would return
);
  reg [7:0] top_q, bottom_q;

  always @(posedge clk)
    if (rst) {top_q, bottom_q} <= 0;
    else if (reg_we) begin
      if ({reg_addr, 1'b0} == `BLITSIM_DIWSTRT) top_q <= reg_wdata[`BLITSIM_DIW_V];
      if ({reg_addr, 1'b0} == `BLITSIM_DIWSTOP) bottom_q <= reg_wdata[`BLITSIM_DIW_V];
    end

  wire in_lines = beam_y >= {1'b0, top_q} && beam_y < {!bottom_q[7], bottom_q};
  wire [8:0] y = in_lines ? beam_y : 9'd0;  // nothing collides on line 0
  wire hires;

  // The core wants a write with its cycle's last pixel, so in hires it runs one pixel ahead.
  clx_core core (
      .clk(clk), .rst(rst), .flush(rst || beam_x == 0), .ecs(1'b0), .aga(1'b0),
      .pix_en(!beam_x[10]), .beam_x(beam_x[9:0] + {9'd0, hires}), .beam_y(y), .hires(hires),
      .reg_we(reg_we), .reg_re(reg_re), .reg_addr(reg_addr), .reg_wdata(reg_wdata), .clxdat(clxdat)
  );
endmodule

`default_nettype wire
