// A CLXDAT bit is set exactly if a matching pixel came since the last read. A pixel in the very
// clock of a read counts as after it, so its hit is not lost. This holds for the comparer of AGA,
// and without `aga` the one with six planes gives the same.
`default_nettype none
`include "blitsim_regs.vh"

module claim (
    input wire clk, rst, pix_en, dual_pf, in_window, reg_we, clx_read,
    input wire [7:0] planes, sprites,
    input wire [8:1] reg_addr,
    input wire [15:0] reg_wdata
);
  (* anyconst *) wire aga;
  wire [15:0] clxdat, clxdat_of_six;
  clx_compare_aga dut (.*);
  clx_compare six (.planes(planes[5:0]), .clxdat(clxdat_of_six), .*);

  reg was_reset = 0;
  always @(posedge clk) was_reset <= 1;
  always @* assume (was_reset || rst);

  reg [15:0] clxcon, clxcon2;
  always @(posedge clk)
    if (rst) {clxcon, clxcon2} <= 0;
    else if (reg_we && {reg_addr, 1'b0} == `BLITSIM_CLXCON) {clxcon, clxcon2} <= {reg_wdata, 16'd0};
    else if (reg_we && {reg_addr, 1'b0} == `BLITSIM_CLXCON2 && aga) clxcon2 <= reg_wdata;

  wire [8:1] enabled = {clxcon2[7:6], clxcon[11:6]};
  wire [8:1] wanted = {clxcon2[1:0], clxcon[5:0]};

  // The plain definition, a plane and a pair at a time.
  reg odd, even;
  reg [3:0] group;
  reg [14:0] hit;
  integer plane, g, other, pair;

  always @* begin
    odd  = 1;
    even = 1;
    for (plane = 1; plane <= 8; plane = plane + 1)
      if (enabled[plane] && planes[plane-1] != wanted[plane]) begin
        if (plane % 2 == 1) odd = 0;
        else even = 0;
      end
    if (!dual_pf && !even) odd = 0;

    for (g = 0; g < 4; g = g + 1) group[g] = sprites[2*g] || (sprites[2*g+1] && clxcon[12+g]);

    hit = odd && even;  // bit 0
    pair = 9;
    for (g = 0; g < 4; g = g + 1) begin
      hit[1+g] = odd && group[g];
      hit[5+g] = even && group[g];
      for (other = g + 1; other < 4; other = other + 1) begin
        hit[pair] = group[g] && group[other];
        pair = pair + 1;
      end
    end
  end

  // One bit stands for all: the prover may choose any.
  (* anyconst *) wire [3:0] chosen;
  always @* assume (chosen < 15);

  wire matching = pix_en && in_window && hit[chosen];
  reg came, came_in_read, was_read;

  always @(posedge clk) begin
    if (rst) came <= 0;
    else if (matching) came <= 1;
    else if (clx_read) came <= 0;
    came_in_read <= !rst && clx_read && matching;
    was_read <= !rst && clx_read && clxdat[chosen];
  end

  always @*
    if (was_reset) begin
      assert (clxdat[15]);
      assert (clxdat[chosen] == came);
      if (came_in_read) assert (clxdat[chosen]);
      if (!aga) assert (clxdat_of_six == clxdat);
      cover (came_in_read);
      cover (matching && enabled[8]);
      cover (was_read && !clxdat[chosen]);
      cover (clxdat == 16'hFFFF);
    end
endmodule
