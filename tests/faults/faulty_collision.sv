// clx_compare_aga with faults, and with latencies that are no faults.
`include "faults.vh"

module faulty_collision (
    input  wire        clk, rst, aga, pix_en,
    input  wire [ 7:0] planes,
    input  wire [ 7:0] sprites,
    input  wire        dual_pf, in_window, reg_we,
    input  wire [ 8:1] reg_addr,
    input  wire [15:0] reg_wdata,
    input  wire        clx_read,
    output wire [15:0] clxdat
);
  `FAULT(wrong_clxdat)     // bit 5, the even planes against sprite 0, is never set
  `FAULT(rare_clxdat)      // in a dual playfield, sprite 5 is not seen over plane 3
  `FAULT(ignores_window)   // pixels in the border collide too
  `FAULT(lost_hit)         // the pixel in the clock of a read is not compared
  `FAULT(long_read)        // a read clears for two clocks
  `FAULT(clxcon_clears)    // a write to CLXCON clears CLXDAT
  `FAULT(ignores_clxcon2)
  `FAULT(keeps_clxcon2)    // a write to CLXCON does not clear it

  // Latencies, which may come on top of a fault: three registers on the way in, or on the way out.
  localparam LATENCY = 3;
  reg late_pixels = $c1("(getenv(\"LATE_PIXELS\") != nullptr)");
  reg late_clxdat = $c1("(getenv(\"LATE_CLXDAT\") != nullptr)");

  logic [LATENCY-1:0][18:0] pixels_q;
  logic [LATENCY-1:0][15:0] clxdat_q;
  logic [15:0] clxcon2_q;
  logic read_q, restores_q;
  wire [15:0] unit_clxdat;

  wire hides_sprite_5 = rare_clxdat && dual_pf && planes[2];
  wire [18:0] pixel = {
    pix_en && !(lost_hit && clx_read),
    planes,
    sprites & ~(8'(hides_sprite_5) << 5),
    dual_pf,
    in_window || ignores_window
  };
  wire [18:0] seen = late_pixels ? pixels_q[LATENCY-1] : pixel;
  wire clears = long_read && read_q || clxcon_clears && `WRITES(CLXCON);

  always_ff @(posedge clk) begin
    pixels_q <= rst ? '0 : {pixels_q[LATENCY-2:0], pixel};
    clxdat_q <= {clxdat_q[LATENCY-2:0], unit_clxdat};
    read_q <= clx_read;
    if (rst || `WRITES(CLXCON2)) clxcon2_q <= rst ? '0 : reg_wdata;
    restores_q <= keeps_clxcon2 && !rst && reg_we && (restores_q || `WRITES(CLXCON));
  end

  wire restores = restores_q && !reg_we;

  clx_compare_aga unit (
      .*, .aga(aga && !ignores_clxcon2), .pix_en(seen[18]), .planes(seen[17:10]),
      .sprites(seen[9:2]), .dual_pf(seen[1]), .in_window(seen[0]), .reg_we(reg_we || restores),
      .reg_addr(restores ? 8'(`BLITSIM_CLXCON2 >> 1) : reg_addr),
      .reg_wdata(restores ? clxcon2_q : reg_wdata), .clx_read(clx_read || clears),
      .clxdat(unit_clxdat)
  );

  assign clxdat = (late_clxdat ? clxdat_q[LATENCY-1] : unit_clxdat) & ~(16'(wrong_clxdat) << 5);
endmodule
