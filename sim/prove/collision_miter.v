// The legal inputs of two versions of clx_core, built with AGA, and the comparison of CLXDAT and
// `hires` in every clock. miter.h says how the ports are joined.
//
// The inputs are arbitrary, and the beam may jump about, but for the ports' protocol:
//   - reset takes two clocks or more;
//   - the chipset does not change, and AGA has ECS;
//   - the beam is in a PAL frame, and in line 0 for the first four lores pixels after reset (on a
//     running beam nothing can collide sooner: it takes two writes to open the window);
//   - a write goes with its cycle's last pixel or with none, and a read in a clock without a write;
//   - only AGA writes more than one word.
`default_nettype none
`include "blitsim_regs.vh"

module collision_miter (
    input  wire        clk,
    input  wire        any_rst, any_pix_en, any_we, any_re,
    input  wire [ 1:0] any_chipset,
    input  wire [ 9:0] any_x,
    input  wire [ 8:0] any_y,
    input  wire [ 8:1] any_addr,
    input  wire [63:0] any_wdata,

    output wire        rst, ecs, aga, pix_en, reg_we, reg_re,
    output wire [ 9:0] beam_x,
    output wire [ 8:0] beam_y,
    output wire [ 8:1] reg_addr,
    output wire [63:0] reg_wdata,

    input  wire        dut_hires, ref_hires,
    input  wire [15:0] dut_clxdat, ref_clxdat,

    output wire        differs,
    output wire        over  // nothing more will be compared
);
  localparam [9:0] FIRST_X = 4, LAST_X = 911;
  localparam [8:0] LAST_Y = 312;

  reg powered_q = 0, in_reset_q = 0, reset_began_q = 0, hires_q = 0;
  reg [1:0] chipset_q = 0;
  reg [3:0] pixels_q = 0;  // a shift register

  wire [1:0] chipset = powered_q ? chipset_q : any_chipset;
  wire last_pixel = beam_x[1] && (beam_x[0] || !hires_q);

  assign rst       = !powered_q || reset_began_q || any_rst;
  assign ecs       = chipset != 0;
  assign aga       = chipset[1];
  assign pix_en    = any_pix_en;
  assign beam_x    = pix_en && (any_x < FIRST_X || any_x > LAST_X) ? FIRST_X : any_x;
  assign beam_y    = !pixels_q[3] ? 9'd0 : any_y > LAST_Y ? LAST_Y : any_y;
  assign reg_we    = !rst && any_we && (!pix_en || last_pixel);
  assign reg_re    = any_re && !reg_we;
  assign reg_addr  = any_addr;
  assign reg_wdata = reg_we && !aga ? {any_wdata[63:48], 48'd0} : any_wdata;

  always @(posedge clk) begin
    powered_q     <= 1;
    chipset_q     <= chipset;
    in_reset_q    <= rst;
    reset_began_q <= rst && !in_reset_q;
    if (pix_en && hires_q == beam_x[0]) pixels_q <= {pixels_q[2:0], 1'b1};
    if (reg_we && {reg_addr, 1'b0} == `BLITSIM_BPLCON0) hires_q <= reg_wdata[48+`BLITSIM_HIRES];
    if (rst) {pixels_q, hires_q} <= 0;
  end

  assign over    = 0;
  assign differs = !rst && {dut_hires, dut_clxdat} != {ref_hires, ref_clxdat};
endmodule

`default_nettype wire
