// There is no access in a taken cycle, with blitter DMA off, or on a disabled channel, and only D
// writes. None comes later than six slots after BBUSY falls. This holds whatever is written during
// a blit, with the chip's one exception: if two tokens make A and B ask at once, C fetches.
`default_nettype none
`include "blitsim_regs.vh"

module claim (input wire clk);
  `include "blitter.svh"

  wire use_a = bltcon0[`BLITSIM_USEA] && !line;
  wire use_b = bltcon0[`BLITSIM_USEB];
  wire use_c = bltcon0[`BLITSIM_USEC];

  reg enabled;
  always @*
    case (mem_chan)
      `BLITSIM_CHAN_A: enabled = use_a;
      `BLITSIM_CHAN_B: enabled = use_b;
      `BLITSIM_CHAN_C: enabled = use_c || (use_a && use_b);
      `BLITSIM_CHAN_D: enabled = line ? use_c : bltcon0[`BLITSIM_USED];
    endcase

  always @*
    if (was_reset && mem_req) begin
      assert (slot_free[0] && dma_on);
      assert (enabled);
      assert (mem_we == (mem_chan == `BLITSIM_CHAN_D));
      assert (pending || idle_slots < DRAIN_SLOTS);
      cover (mem_chan == `BLITSIM_CHAN_A);
      cover (mem_chan == `BLITSIM_CHAN_B);
      cover (mem_chan == `BLITSIM_CHAN_C && use_c);
      cover (mem_chan == `BLITSIM_CHAN_C && !use_c);
      cover (mem_chan == `BLITSIM_CHAN_D && line);
      cover (mem_chan == `BLITSIM_CHAN_D && !line && doff);
      cover (!pending && idle_slots == 3);
    end
endmodule
