// The collision unit: makes the pixels of six planes and eight sprites, and compares them.
// Define BLITSIM_COLLISION to put another module with clx_compare's ports in its place.
//
//   clx_playfield (6 x clx_plane) --planes-----.
//   8 x clx_sprite -----------------sprites----+--> clx_compare --> clxdat
//   clx_window ---------------------in_window--'
//
// A clock is one hires pixel. In lores nothing but a register access happens at an odd beam_x, so
// those clocks may be left out. The comparer sees a pixel one pixel after the beam was there.
`default_nettype none
`include "blitsim_regs.vh"

`ifndef BLITSIM_COLLISION
`define BLITSIM_COLLISION clx_compare
`endif

module clx_unit (
    input  wire        clk,
    input  wire        rst,        // synchronous; zeroes every register but BPLnDAT
    input  wire [10:0] beam_x,     // in hires pixels; 0 empties the shifters
    input  wire [ 8:0] beam_y,
    // A register access, in any clock
    input  wire        reg_we,
    input  wire        reg_re,
    input  wire [ 8:1] reg_addr,
    input  wire [15:0] reg_wdata,
    output wire [15:0] clxdat      // what a read would return
);
  wire hires, dual_pf, planes_begun, in_diw;
  wire [5:0] planes;
  wire [7:0] sprites;

  wire line_start = beam_x == 0;
  wire lores_en = !beam_x[0];
  wire pix_en = hires || lores_en;

  clx_playfield playfield (
      .clk(clk), .rst(rst), .reg_we(reg_we), .reg_addr(reg_addr), .reg_wdata(reg_wdata),
      .line_start(line_start), .pix_en(pix_en), .phase(beam_x[1:0]),
      .hires(hires), .dual_pf(dual_pf), .planes(planes), .begun(planes_begun)
  );

  // A sprite at position h begins at x = h + 1.
  wire [8:0] beam_h = beam_x[9:1] - 9'd1;

  genvar n;
  generate
    for (n = 0; n < 8; n = n + 1) begin : sprite
      clx_sprite #(.INDEX(n)) shifter (
          .clk(clk), .rst(rst), .reg_we(reg_we), .reg_addr(reg_addr), .reg_wdata(reg_wdata),
          .line_start(line_start), .lores_en(lores_en), .beam_h(beam_h), .opaque(sprites[n])
      );
    end
  endgenerate

  clx_window window (
      .clk(clk), .rst(rst), .reg_we(reg_we), .reg_addr(reg_addr), .reg_wdata(reg_wdata),
      .x(beam_x[10:1]), .y(beam_y), .in_diw(in_diw)
  );

  `BLITSIM_COLLISION compare (
      .clk(clk), .rst(rst), .pix_en(pix_en), .planes(planes), .sprites(sprites),
      .dual_pf(dual_pf), .in_window(in_diw && planes_begun),
      .reg_we(reg_we), .reg_addr(reg_addr), .reg_wdata(reg_wdata),
      .clx_read(reg_re && {reg_addr, 1'b0} == `BLITSIM_CLXDAT), .clxdat(clxdat)
  );
endmodule

`default_nettype wire
