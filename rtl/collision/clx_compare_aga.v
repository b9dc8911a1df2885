// CLXCON, CLXCON2 and CLXDAT: finds the collisions in each pixel, and keeps them until they are
// read. With `aga` tied low, nothing is left of CLXCON2 and of planes 7 and 8.
//
//   CLXDAT bit   14    13 12   11 10 9   8-5        4-1        0
//   this         g2    g1      g0        even       odd        odd
//   meets        g3    g3 g2   g3 g2 g1  g3 ... g0  g3 ... g0  even      (g: a group of sprites)
`default_nettype none
`include "blitsim_regs.vh"

module clx_compare_aga (
    input  wire        clk,
    input  wire        rst,
    input  wire        aga,        // there is a CLXCON2
    // A pixel
    input  wire        pix_en,
    input  wire [ 7:0] planes,     // plane 1 is bit 0
    input  wire [ 7:0] sprites,    // opaque or not
    input  wire        dual_pf,
    input  wire        in_window,
    // Registers, in any clock. A write counts from the next.
    input  wire        reg_we,
    input  wire [ 8:1] reg_addr,
    input  wire [15:0] reg_wdata,
    input  wire        clx_read,   // clears CLXDAT, but for the hits of this very clock
    output wire [15:0] clxdat
);
  localparam [7:0] ODD_PLANES = 8'b01010101, EVEN_PLANES = 8'b10101010;

  reg [7:0] enabled_q, wanted_q;  // for each plane: it is looked at; the value that it must have
  reg [3:0] paired_q;  // for each group: its odd sprite counts
  reg [14:0] hits_q;

  wire [7:0] mismatches = (planes ^ wanted_q) & enabled_q;
  wire even = (mismatches & EVEN_PLANES) == 0;
  // The manual does not say so, but in a single playfield the odd planes match only with the even.
  wire odd = (mismatches & ODD_PLANES) == 0 && (dual_pf || even);

  wire [3:0] groups = {sprites[6], sprites[4], sprites[2], sprites[0]}
                    | {sprites[7], sprites[5], sprites[3], sprites[1]} & paired_q;

  wire [14:0] hits = {
    groups[2] && groups[3],
    groups[1] ? groups[3:2] : 2'd0,
    groups[0] ? groups[3:1] : 3'd0,
    even ? groups : 4'd0,
    odd ? groups : 4'd0,
    odd && even
  };

  always @(posedge clk)
    if (rst) hits_q <= 0;
    else hits_q <= (clx_read ? 15'd0 : hits_q) | (pix_en && in_window ? hits : 15'd0);

  always @(posedge clk)
    if (rst) begin
      enabled_q <= 0;
      wanted_q  <= 0;
      paired_q  <= 0;
    end else if (reg_we) begin
      if ({reg_addr, 1'b0} == `BLITSIM_CLXCON) begin  // also zeroes CLXCON2
        enabled_q <= {2'b00, reg_wdata[`BLITSIM_ENBP]};
        wanted_q  <= {2'b00, reg_wdata[`BLITSIM_MVBP]};
        paired_q  <= reg_wdata[`BLITSIM_ENSP];
      end
      if (aga && {reg_addr, 1'b0} == `BLITSIM_CLXCON2) begin
        enabled_q[7:6] <= reg_wdata[`BLITSIM_ENBP2];
        wanted_q[7:6]  <= reg_wdata[`BLITSIM_MVBP2];
      end
    end

  assign clxdat = {1'b1, hits_q};
endmodule

`default_nettype wire
