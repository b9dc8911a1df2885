// The display window: DIWSTRT and DIWSTOP. It compares afresh in every clock and remembers
// nothing of the beam, so whole lines may be left out.
`default_nettype none
`include "blitsim_regs.vh"

module clx_window (
    input  wire        clk,
    input  wire        rst,
    input  wire        reg_we,
    input  wire [ 8:1] reg_addr,
    input  wire [15:0] reg_wdata,
    input  wire [ 9:0] x,          // in lores pixels
    input  wire [ 8:0] y,
    output reg         in_diw      // the beam was inside in the previous clock
);
  reg [15:0] diwstrt_q, diwstop_q;

  // The stops have a ninth bit that is not written: 1 for x, the inverse of the eighth for y.
  wire [7:0] stop_line = diwstop_q[`BLITSIM_DIW_V];
  wire in_lines = y >= {1'b0, diwstrt_q[`BLITSIM_DIW_V]} && y < {!stop_line[7], stop_line};
  wire in_columns = x >= {2'b00, diwstrt_q[`BLITSIM_DIW_H]}
                 && x < {2'b01, diwstop_q[`BLITSIM_DIW_H]};

  always @(posedge clk)
    if (rst) begin
      diwstrt_q <= 0;
      diwstop_q <= 0;
      in_diw    <= 0;
    end else begin
      if (reg_we && {reg_addr, 1'b0} == `BLITSIM_DIWSTRT) diwstrt_q <= reg_wdata;
      if (reg_we && {reg_addr, 1'b0} == `BLITSIM_DIWSTOP) diwstop_q <= reg_wdata;
      in_diw <= in_columns && in_lines;
    end
endmodule

`default_nettype wire
