// clx_compare with faults, and with a latency that is no fault.
`include "faults.vh"

module faulty_collision (
    input  wire        clk, rst, pix_en,
    input  wire [ 5:0] planes,
    input  wire [ 7:0] sprites,
    input  wire        dual_pf, in_window, reg_we,
    input  wire [ 8:1] reg_addr,
    input  wire [15:0] reg_wdata,
    input  wire        clx_read,
    output wire [15:0] clxdat
);
  `FAULT(wrong_clxdat)    // bit 5, the even planes against sprite 0, is never set
  `FAULT(rare_clxdat)     // in a dual playfield, sprite 5 is not seen over plane 3
  `FAULT(lost_hit)        // the pixel in the clock of a read is not compared
  `FAULT(ignores_window)  // pixels in the border collide too
  `FAULT(late_pixels)     // sound: pixels pass three registers on their way in

  localparam LATENCY = 3;

  wire        hides_sprite_5 = rare_clxdat && dual_pf && planes[2];
  wire [16:0] pixel = {
    pix_en && !(lost_hit && clx_read),
    planes,
    sprites & ~(8'(hides_sprite_5) << 5),
    dual_pf,
    in_window || ignores_window
  };

  logic [LATENCY-1:0][16:0] pixels_q;
  wire  [15:0] unit_clxdat;
  wire  [16:0] seen = late_pixels ? pixels_q[LATENCY-1] : pixel;

  always_ff @(posedge clk) pixels_q <= rst ? '0 : {pixels_q[LATENCY-2:0], pixel};

  clx_compare unit (
      .*, .pix_en(seen[16]), .planes(seen[15:10]), .sprites(seen[9:2]), .dual_pf(seen[1]),
      .in_window(seen[0]), .clxdat(unit_clxdat)
  );

  assign clxdat = unit_clxdat & ~(16'(wrong_clxdat) << 5);
endmodule
