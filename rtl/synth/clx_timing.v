// clx_unit with a register on every port, so that the paths from its inputs and to its outputs
// count towards the clock.
`default_nettype none

module clx_timing (
    input  wire        clk,
    input  wire [46:0] inputs,
    output reg  [15:0] outputs
);
  reg rst, reg_we, reg_re;
  reg [10:0] beam_x;
  reg [8:0] beam_y;
  reg [8:1] reg_addr;
  reg [15:0] reg_wdata;

  wire [15:0] clxdat;

  always @(posedge clk) begin
    {rst, beam_x, beam_y, reg_we, reg_re, reg_addr, reg_wdata} <= inputs;
    outputs <= clxdat;
  end

  clx_unit unit (
      .clk(clk), .rst(rst), .beam_x(beam_x), .beam_y(beam_y),
      .reg_we(reg_we), .reg_re(reg_re), .reg_addr(reg_addr), .reg_wdata(reg_wdata), .clxdat(clxdat)
  );
endmodule

`default_nettype wire
