// Which pixels are compared: from line 26 on, those for which two flags are set.
//
//   x          15 ........ left ........ BPL1DAT ................ right ....
//   open       ____________/"""""""""""""""""""""""""""""""""""""\__________
//   started    \__________________________/"""""""""""""""""""""""""""""""""
//   in_window  ___________________________/""""""""""""""""""""""\__________
//
// The edges are compared with x only for equality, as in the chip. So if the beam never meets the
// right edge, `open` stays set into the next line. `started` keeps sprites from colliding on a line
// without planes; that is also why the window's top and bottom are not needed here.
`default_nettype none
`include "blitsim_regs.vh"

module clx_window (
    input  wire        clk,
    input  wire        rst,
    input  wire        ecs,
    input  wire        reg_we,
    input  wire [ 8:1] reg_addr,
    // verilator lint_off UNUSEDSIGNAL
    input  wire [15:0] reg_wdata,  // the window's lines are the fetch's business
    // verilator lint_on UNUSEDSIGNAL
    input  wire        lores_end,  // a lores pixel ends
    input  wire [ 8:0] x,          // in lores pixels
    input  wire [ 8:0] y,
    output wire        in_window
);
  localparam [8:0] FIRST_LINE = 26, RESTART_X = 15;

  reg [8:0] left_q, right_q;
  reg open_q, started_q;  // as the previous lores pixel left them

  wire open = x != right_q && (open_q || x == left_q);
  wire started = started_q && x != RESTART_X;
  assign in_window = started && open && y >= FIRST_LINE;

  always @(posedge clk)
    if (rst) begin
      open_q    <= 0;
      started_q <= 0;
    end else begin
      if (lores_end) begin
        open_q    <= open;
        started_q <= started;
      end
      if (reg_we && {reg_addr, 1'b0} == `BLITSIM_BPL1DAT) started_q <= 1;
    end

  // DIWSTRT and DIWSTOP have 8 bits of each edge, and imply bit 8: 0 on the left and 1 on the right.
  // DIWHIGH replaces both of those bits, and a write to either of the others puts both back.
  always @(posedge clk)
    if (rst) begin
      left_q  <= 9'h000;
      right_q <= 9'h100;
    end else if (reg_we)
      case ({reg_addr, 1'b0})
        `BLITSIM_DIWSTRT: {left_q, right_q[8]} <= {1'b0, reg_wdata[`BLITSIM_DIW_H], 1'b1};
        `BLITSIM_DIWSTOP: {left_q[8], right_q} <= {2'b01, reg_wdata[`BLITSIM_DIW_H]};
        `BLITSIM_DIWHIGH:
        if (ecs) {left_q[8], right_q[8]} <= {reg_wdata[`BLITSIM_LEFT8], reg_wdata[`BLITSIM_RIGHT8]};
        default: ;
      endcase
endmodule

`default_nettype wire
