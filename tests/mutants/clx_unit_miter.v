// Can the bench tell a mutant of clx_unit from the original? No bit of `differs` may ever be set.
//
// Reset is high for the first two clocks at least. All else is arbitrary, in every clock: the beam
// may jump, and any register may be read or written. CLXDAT is compared in every clock.
`default_nettype none

module miter (
    input  wire                   clk,
    input  wire [`STATE_BITS-1:0] power_up,
    input  wire                   longer_reset,
    input  wire [           10:0] beam_x,
    input  wire [            8:0] beam_y,
    input  wire                   reg_we,
    input  wire                   reg_re,
    input  wire [            8:1] reg_addr,
    input  wire [           15:0] reg_wdata,
    output wire [  `STATE_BITS:0] differs        // {a shared register's bit, ..., the ports}
);
  reg [1:0] reset_clocks_q = 0;  // a shift register
  reg running_q = 0;  // reset is over. Another would be a power-up from some state.
  wire rst = !running_q && (!reset_clocks_q[1] || longer_reset);

  always @(posedge clk) begin
    reset_clocks_q <= {reset_clocks_q[0], 1'b1};
    running_q      <= !rst;
  end

  wire [`STATE_BITS-1:0] state_q[0:1], state_d[0:1], diverges;
  wire [`SELECTOR_BITS-1:0] selected;
  wire [15:0] clxdat[0:1];

  `define PORTS(n) \
      .clk(clk), .rst(rst), .beam_x(beam_x), .beam_y(beam_y), .reg_we(reg_we), .reg_re(reg_re), \
      .reg_addr(reg_addr), .reg_wdata(reg_wdata), .clxdat(clxdat[n]), \
      .state_q(state_q[n]), .state_d(state_d[n])

  original original (`PORTS(0));
  mutants mutant (`PORTS(1), .selected(selected));

  state_pair state (
      .clk(clk), .power_up(power_up), .original_d(state_d[0]), .mutant_d(state_d[1]),
      .original_q(state_q[0]), .mutant_q(state_q[1]), .diverges(diverges), .selected(selected)
  );

  assign differs = {diverges, clxdat[0] != clxdat[1] && !rst};
endmodule

`default_nettype wire
