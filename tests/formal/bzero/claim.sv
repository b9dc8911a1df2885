// In every cycle, BZERO says that there was no result but 0 since the latest blit's first start-up
// slot. This holds in every mode, with D on or off, and whatever is written during a blit.
//
// With D off no port shows a result, so this claim looks inside, at the output of the fill.
// bzero_written ties the same flag to the words on the bus.
`default_nettype none
`include "blitsim_regs.vh"

module claim (input wire clk);
  `include "blitter.svh"

  (* hierconn *) wire \dut.result.make_q ;
  (* hierconn *) wire [15:0] \dut.result.filled ;

  wire hit = \dut.result.make_q && \dut.result.filled != 0;  // from the previous cycle's slot
  reg started, was_hit;

  always @(posedge clk)
    if (rst) started <= 0;
    else if (slot_end && first_slot) {started, was_hit} <= 2'b10;
    else if (slot_end && hit) was_hit <= 1;

  always @*
    if (was_reset) begin
      assert (zero == (first_slot || (started && !was_hit && !hit)));
      cover (first_slot && hit);
      cover (drained && zero);
      cover (started && !zero && line);
      cover (started && !zero && !line && !bltcon0[`BLITSIM_USED]);
    end
endmodule
