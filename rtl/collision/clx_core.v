// The collision unit: makes the pixels of the planes and the sprites, and compares them.
//
//   clx_playfield (6 or 8 x clx_plane) --planes-----.
//   8 x clx_sprite ----------------------sprites----+--> comparer --> clxdat
//   clx_window --------------------------in_window--'
//
// The beam. A clock with pix_en is the hires pixel beam_x; any other clock moves nothing. Bus cycle
// c has beam_x = 4c to 4c + 3, but cycle 0 has 908 to 911, with the new line's beam_y. While `hires`
// is low the odd pixels do nothing, and may be left out.
//
// A write goes in the last pixel clock that its bus cycle is given, or in a clock without pix_en
// after it. It then counts from the next cycle's first pixel. So `hires`, which is bit 15 of
// BPLCON0 as last written, holds for a whole cycle.
//
//                 | cycle w, lores |   cycle w, hires    | cycle w + 1
//   beam_x - 4w   |    0      2    |   0    1    2    3  |   4
//   reg_we        |           1    |                  1  |   the write counts
//
// A read may go in any clock without a write. It returns the hits of all earlier clocks and clears
// them; those of its own clock stay for the next read.
//
// A line without a write may be left out, if the line before it had none either.
//
// The comparer sees each pixel and each access in the same clock as this module. Define
// BLITSIM_COLLISION as the name of another with clx_compare's ports. If it has those of
// clx_compare_aga, define BLITSIM_COLLISION_AGA too.
`default_nettype none
`include "blitsim_regs.vh"

module clx_core #(
    parameter AGA = 0,  // 1 builds eight planes, CLXCON2 and words of 64 bits
    parameter WIDTH = AGA != 0 ? 64 : 16  // follows from AGA
) (
    input  wire             clk,
    input  wire             rst,        // synchronous; zeroes the registers and empties the shifters
    // The chipset, which changes only in reset
    input  wire             ecs,        // ECS or AGA: there is a DIWHIGH
    input  wire             aga,        // ignored unless AGA is 1
    // The beam
    input  wire             pix_en,
    input  wire [      9:0] beam_x,     // in hires pixels
    input  wire [      8:0] beam_y,
    output wire             hires,
    // A register access
    input  wire             reg_we,
    input  wire             reg_re,
    input  wire [      8:1] reg_addr,
    input  wire [WIDTH-1:0] reg_wdata,  // the first word on top, and zeros after the last
    output wire [     15:0] clxdat      // what a read would return
);
  localparam PLANES = AGA != 0 ? 8 : 6;

  wire dual_pf, in_window;
  wire [PLANES-1:0] planes;
  wire [7:0] sprites;

  wire [15:0] reg_word = reg_wdata[WIDTH-1-:16];
  wire clx_read = reg_re && {reg_addr, 1'b0} == `BLITSIM_CLXDAT;

  // The planes move with every pixel of their resolution, and all else when a lores pixel ends.
  wire [8:0] x = beam_x[9:1];
  wire step = pix_en && (hires || !beam_x[0]);
  wire lores_end = pix_en && hires == beam_x[0];

  clx_playfield #(.PLANES(PLANES), .WIDTH(WIDTH)) playfield (
      .clk(clk), .rst(rst), .aga(AGA != 0 && aga),
      .reg_we(reg_we), .reg_addr(reg_addr), .reg_wdata(reg_wdata),
      .step(step), .lores_end(lores_end), .x(x[5:0]),
      .hires(hires), .dual_pf(dual_pf), .planes(planes)
  );

  genvar n;
  generate
    for (n = 0; n < 8; n = n + 1) begin : sprite
      clx_sprite #(.INDEX(n), .WIDTH(WIDTH)) shifter (
          .clk(clk), .rst(rst),
          .reg_we(reg_we), .reg_addr(reg_addr), .reg_wdata(reg_wdata),
          .lores_end(lores_end), .x(x), .opaque(sprites[n])
      );
    end
  endgenerate

  clx_window window (
      .clk(clk), .rst(rst), .ecs(ecs),
      .reg_we(reg_we), .reg_addr(reg_addr), .reg_wdata(reg_word),
      .lores_end(lores_end), .x(x), .y(beam_y), .in_window(in_window)
  );

  // A comparer with more planes than there are gets zeros; one with fewer gets the first six.
  // verilator lint_off UNUSEDSIGNAL
  wire [PLANES+1:0] padded = {2'b00, planes};
  // verilator lint_on UNUSEDSIGNAL

`ifndef BLITSIM_COLLISION
  clx_compare_aga compare (
      .aga(AGA != 0 && aga), .planes(padded[7:0]),
`elsif BLITSIM_COLLISION_AGA
  `BLITSIM_COLLISION compare (
      .aga(AGA != 0 && aga), .planes(padded[7:0]),
`else
  `BLITSIM_COLLISION compare (
      .planes(padded[5:0]),
`endif
      .clk(clk), .rst(rst), .pix_en(step), .sprites(sprites),
      .dual_pf(dual_pf), .in_window(in_window),
      .reg_we(reg_we), .reg_addr(reg_addr), .reg_wdata(reg_word),
      .clx_read(clx_read), .clxdat(clxdat)
  );
endmodule

`default_nettype wire
