// Can the bench tell a mutant of clx_unit from the original? No bit of `differs` may ever be set.
//
// Any register may be read or written in any clock, and CLXDAT is compared in every clock. The
// inputs are arbitrary, but for what any display keeps to:
//   - reset is high for the first two clocks at least;
//   - beam_x goes to the next hires pixel, the next lores pixel, or 0;
//   - within a line BPLCON0 keeps its value, and BPL1DAT is written only if planes are shown, and
//     no sooner than it can be fetched.
`default_nettype none
`include "blitsim_regs.vh"

module miter (
    input  wire                   clk,
    input  wire [`STATE_BITS-1:0] power_up,
    input  wire                   longer_reset,
    input  wire                   new_line,
    input  wire                   skip_odd,
    input  wire [            8:0] beam_y,
    input  wire                   any_we,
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

  localparam [10:0] EARLIEST_BPL1DAT = 14;  // in hires, with DDFSTRT 0

  reg [10:0] last_x_q = 0;
  reg [15:0] bplcon0_q = 0;

  wire [10:0] beam_x = new_line ? 11'd0 : (last_x_q | {10'd0, skip_odd}) + 11'd1;
  wire [8:0] offset = {reg_addr, 1'b0};
  wire can_fetch = bplcon0_q[`BLITSIM_BPU] != 0 && beam_x >= EARLIEST_BPL1DAT;
  wire barred_in_line = offset == `BLITSIM_BPL1DAT && !can_fetch
                     || offset == `BLITSIM_BPLCON0 && reg_wdata != bplcon0_q;
  wire reg_we = any_we && (beam_x == 0 || !barred_in_line);

  always @(posedge clk) begin
    last_x_q <= beam_x;
    if (reg_we && offset == `BLITSIM_BPLCON0 && !rst) bplcon0_q <= reg_wdata;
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
