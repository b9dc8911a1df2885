// Seen from the ports alone: after a blit that stores every result, BZERO is set exactly if every
// word that it wrote was zero. Blits that meet a register write on their way are left out.
`default_nettype none
`include "blitsim_regs.vh"

module claim (input wire clk);
  `include "blitter.svh"

  wire stores_all = !doff && (line ? bltcon0[`BLITSIM_USEC] && !bltcon1[`BLITSIM_SING]
                                   : bltcon0[`BLITSIM_USED]);

  reg undisturbed;  // since the first free slot
  reg all_zero;  // of the words written
  reg over;  // the last D has had its slot

  always @(posedge clk)
    if (slot_end) begin
      if (progress == WAITING) begin
        undisturbed <= 1;
        all_zero <= 1;
        over <= 0;
      end else begin
        if (reg_we) undisturbed <= 0;
        if (mem_req && mem_we && mem_wdata != 0) all_zero <= 0;
        if (progress == FROM_T_PLUS_2 && free) over <= 1;
      end
    end

  always @*
    if (was_reset && progress == FROM_T_PLUS_2 && over && undisturbed && stores_all) begin
      assert (zero == all_zero);
      cover (line && zero);
      cover (line && !zero);
      cover (!line && zero);
      cover (!line && !zero);
    end
endmodule
