// From two slots after BBUSY falls, BZERO is set exactly if all the blit's results were zero, in
// every mode and with D on or off. Until the blit's first free slot it keeps its old value.
//
// With D off no port shows a result, so this claim looks inside, at the output of the fill.
// bzero_written ties the same flag to the words on the bus.
`default_nettype none
`include "blitsim_regs.vh"

module claim (input wire clk);
  `include "blitter.svh"

  (* hierconn *) wire \dut.result.make_q ;
  (* hierconn *) wire [15:0] \dut.result.filled ;

  reg all_zero;  // of the results since the first free slot
  reg old_zero;  // BZERO when the size was written
  reg was_over;  // and no blit was under way then

  always @(posedge clk)
    if (slot_end) begin
      if (progress == WAITING) all_zero <= 1;
      else if (\dut.result.make_q && \dut.result.filled != 0) all_zero <= 0;

      if (size_write) begin
        old_zero <= zero;
        was_over <= progress == NONE || progress == FROM_T_PLUS_2;
      end
    end

  always @*
    if (was_reset) begin
      if (progress == NONE) assert (!zero);
      if (progress == WAITING && was_over) assert (zero == old_zero);
      if (progress == FROM_T_PLUS_2) assert (zero == all_zero);
      cover (progress == WAITING && was_over && zero);
      cover (progress == FROM_T_PLUS_2 && zero);
      cover (progress == FROM_T_PLUS_2 && !zero && line);
      cover (progress == FROM_T_PLUS_2 && !zero && !line && !bltcon0[`BLITSIM_USED]);
    end
endmodule
