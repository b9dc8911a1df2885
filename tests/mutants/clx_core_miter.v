// Can the bench tell a mutant of clx_core, built with AGA, from the original? No bit of `differs`
// may ever be set.
//
// CLXDAT and `hires` are compared in every clock. The inputs are arbitrary, and the beam may jump
// about, but for the ports' protocol:
//   - reset is high for the first two clocks at least;
//   - the chipset does not change, and AGA has ECS;
//   - the beam is in a PAL frame, and in line 0 for the first four lores pixels after reset (on a
//     running beam nothing can collide sooner: it takes two writes to open the window);
//   - a write goes with its cycle's last pixel or with none, and a read in a clock without a write;
//   - only AGA writes more than one word.
`default_nettype none

module miter (
    input  wire                   clk,
    input  wire [`STATE_BITS-1:0] power_up,
    input  wire                   longer_reset,
    input  wire [            1:0] any_chipset,
    input  wire                   pix_en,
    input  wire [            9:0] any_x,
    input  wire [            8:0] any_y,
    input  wire                   any_we,
    input  wire                   any_re,
    input  wire [            8:1] reg_addr,
    input  wire [           63:0] any_wdata,
    output wire [  `STATE_BITS:0] differs        // {a shared register's bit, ..., the ports}
);
  // The protocol

  localparam [9:0] FIRST_X = 4, LAST_X = 911;
  localparam [8:0] LAST_Y = 312;

  reg [1:0] reset_clocks_q = 0;  // a shift register
  reg [1:0] chipset_q = 0;
  reg running_q = 0;  // reset is over. Another would be a power-up from some state.

  wire rst = !running_q && (!reset_clocks_q[1] || longer_reset);
  wire [1:0] chipset = reset_clocks_q[0] ? chipset_q : any_chipset;
  wire ecs = chipset != 0, aga = chipset[1];

  always @(posedge clk) begin
    reset_clocks_q <= {reset_clocks_q[0], 1'b1};
    chipset_q      <= chipset;
    running_q      <= !rst;
  end

  wire [1:0] hires;
  wire [9:0] beam_x = pix_en && (any_x < FIRST_X || any_x > LAST_X) ? FIRST_X : any_x;
  reg [3:0] pixels_q = 0;  // a shift register
  always @(posedge clk) if (!rst && pix_en && hires[0] == beam_x[0]) pixels_q <= {pixels_q[2:0], 1'b1};
  wire [8:0] beam_y = !pixels_q[3] ? 9'd0 : any_y > LAST_Y ? LAST_Y : any_y;
  wire last_pixel = beam_x[1] && (beam_x[0] || !hires[0]);
  wire reg_we = any_we && (!pix_en || last_pixel);
  wire reg_re = any_re && !reg_we;
  wire [63:0] reg_wdata = reg_we && !aga ? {any_wdata[63:48], 48'd0} : any_wdata;

  // The two cores

  wire [`STATE_BITS-1:0] state_q[0:1], state_d[0:1], diverges;
  wire [`SELECTOR_BITS-1:0] selected;
  wire [15:0] clxdat[0:1];

  `define PORTS(n) \
      .clk(clk), .rst(rst), .ecs(ecs), .aga(aga), \
      .pix_en(pix_en), .beam_x(beam_x), .beam_y(beam_y), .hires(hires[n]), \
      .reg_we(reg_we), .reg_re(reg_re), .reg_addr(reg_addr), .reg_wdata(reg_wdata), \
      .clxdat(clxdat[n]), .state_q(state_q[n]), .state_d(state_d[n])

  original original (`PORTS(0));
  mutants mutant (`PORTS(1), .selected(selected));

  state_pair state (
      .clk(clk), .power_up(power_up), .original_d(state_d[0]), .mutant_d(state_d[1]),
      .original_q(state_q[0]), .mutant_q(state_q[1]), .diverges(diverges), .selected(selected)
  );

  assign differs = {diverges, (clxdat[0] != clxdat[1] || ^hires) && !rst};
endmodule

`default_nettype wire
