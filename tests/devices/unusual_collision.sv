// Correct collision units, written in ways that a bench could trip over.
`include "faults.vh"

module unusual_collision (
    input  wire        clk, rst, pix_en,
    input  wire [ 5:0] planes,
    input  wire [ 7:0] sprites,
    input  wire        dual_pf, in_window, reg_we,
    input  wire [ 8:1] reg_addr,
    input  wire [15:0] reg_wdata,
    input  wire        clx_read,
    output wire [15:0] clxdat
);
  `FAULT(dirty_clxcon)    // reset leaves CLXCON at $0FFF
  `FAULT(shared_bus)      // clxdat is driven only in the clock of a read
  `FAULT(late_clxdat)     // it passes eight registers on its way out
  `FAULT(stepped_pixels)  // pixels pass a register that only pix_en moves
  `FAULT(any_access)      // a write to CLXDAT's address clears it too, as the chip's bus has no strobe
  `FAULT(read_edge)       // it relies on an edge of clx_read for each read

  reg was_reset_q = 0, was_read_q = 0;
  reg [15:0] pixel_q;
  reg [7:0][15:0] clxdat_q;
  wire [15:0] unit_clxdat;

  wire soils = dirty_clxcon && rst && was_reset_q;
  wire [15:0] pixel = {planes, sprites, dual_pf, in_window};
  wire [15:0] seen = stepped_pixels ? pixel_q : pixel;

  always @(posedge clk) begin
    was_reset_q <= rst;
    was_read_q <= clx_read;
    clxdat_q <= {clxdat_q[6:0], unit_clxdat};
    if (rst || pix_en) pixel_q <= rst ? '0 : pixel;
  end

  clx_compare unit (
      .*, .rst(rst && !soils), .planes(seen[15:10]), .sprites(seen[9:2]), .dual_pf(seen[1]),
      .in_window(seen[0]), .reg_we(reg_we || soils),
      .reg_addr(soils ? 8'(`BLITSIM_CLXCON >> 1) : reg_addr), .reg_wdata(soils ? 16'h0fff : reg_wdata),
      .clx_read(clx_read || any_access && `WRITES(CLXDAT)), .clxdat(unit_clxdat)
  );

  assert property (@(posedge clk) !(read_edge && clx_read && was_read_q));

  assign clxdat = late_clxdat ? clxdat_q[7] : shared_bus && !clx_read ? '0 : unit_clxdat;
endmodule
