// The assertions that stand in the RTL under BLITSIM_ASSERT hold. Each gives the plain formula for
// a trick beside it, or says what the trick relies on. Together they are inductive in two steps, which
// PDR alone does not find for the counter of words.
//
// ABC: orpos; scorr -F 2; pdr
`default_nettype none
`include "blitsim_regs.vh"

module claim (
    input wire clk
);
  `include "blitter.svh"

  // Its assertions hold in any state, so it needs no assumption.
  (* anyseq *) wire aga, step, lores_end;
  (* anyseq *) wire [5:0] x;
  wire hires, dual_pf;
  wire [7:0] planes;
  clx_playfield #(.PLANES(8)) playfield (.*);

  always @*
    if (was_reset) begin
      cover (mem_we && mem_req && bltcon1[`BLITSIM_EFE] && !line && mem_wdata == 16'h07F0);
      cover (irq && line);
      cover (hires && planes[7]);
    end
endmodule
