// BBUSY reads 1 from the slot after a size write until the interrupt, which comes once a blit, in
// a free slot.
`default_nettype none
`include "blitsim_regs.vh"

module claim (input wire clk);
  `include "blitter.svh"

  wire under_way = progress == WAITING || progress == RUNNING;

  always @*
    if (was_reset) begin
      assert (busy == (under_way && !irq));
      if (irq) assert (progress == RUNNING && free);
      cover (irq && line);
      cover (irq && !line);
    end
endmodule
