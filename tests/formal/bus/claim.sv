// There is no access in a taken slot, with blitter DMA off, or on a disabled channel, and only D
// writes. This holds whatever is written during a blit.
`default_nettype none
`include "blitsim_regs.vh"

module claim (input wire clk);
  `include "blitter.svh"

  reg enabled;
  always @*
    case (mem_chan)
      `BLITSIM_CHAN_A: enabled = bltcon0[`BLITSIM_USEA] && !line;
      `BLITSIM_CHAN_B: enabled = bltcon0[`BLITSIM_USEB];
      `BLITSIM_CHAN_C: enabled = bltcon0[`BLITSIM_USEC];
      `BLITSIM_CHAN_D: enabled = !doff && (line ? bltcon0[`BLITSIM_USEC] : bltcon0[`BLITSIM_USED]);
    endcase

  always @*
    if (was_reset && mem_req) begin
      assert (slot_free[0] && dma_on);
      assert (enabled);
      assert (mem_we == (mem_chan == `BLITSIM_CHAN_D));
      assert (progress != NONE);
      cover (mem_chan == `BLITSIM_CHAN_A);
      cover (mem_chan == `BLITSIM_CHAN_B);
      cover (mem_chan == `BLITSIM_CHAN_C);
      cover (mem_chan == `BLITSIM_CHAN_D && line);
      cover (mem_chan == `BLITSIM_CHAN_D && !line);
    end
endmodule
