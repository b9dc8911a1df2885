// BBUSY reads 1 in the cycle after a size write, and from then on until the interrupt. That needs
// a slot and a pending blit, so it comes at most once for each size write.
`default_nettype none
`include "blitsim_regs.vh"

module claim (input wire clk);
  `include "blitter.svh"

  always @*
    if (was_reset) begin
      assert (busy == (size_written || (pending && !irq)));
      if (irq) assert (free && pending && !waiting);
      cover (irq && line);
      cover (irq && !line);
      cover (irq && busy);
    end
endmodule
