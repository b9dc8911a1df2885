// blt_core with the kinds of fault that the scoreboard and the fuzzer exist to find.
`include "faults.vh"

module faulty_blitter (`BLITTER_PORTS);
  `FAULT(wrong_word)     // one address in 16 is written with bit 0 flipped
  `FAULT(wrong_address)  // descending, B is fetched from the next word up
  `FAULT(late_access)    // a slot is lost after each fetch of C
  `FAULT(wrong_bzero)    // a blit with D off never finds anything
  `FAULT(rare_bzero)     // BZERO is inverted after an area blit with D off and an ASH of 11
  `FAULT(early_bzero)    // a size write sets BZERO even while DMA is off
  `FAULT(fading_bzero)   // BZERO turns to 1 after 48 idle slots
  `FAULT(screen_sized)   // bit 0 is flipped in area blits of 16 words and 128 rows or more
  `FAULT(hang)           // a blit stops for good once it has fetched B

  wire        core_req, core_zero;
  wire [20:1] core_addr;
  wire [15:0] core_wdata;

  logic [15:0] bltcon0_q, bltcon1_q, bltsize_q;
  logic [ 5:0] idle_slots_q;
  logic stalled_q, held_q;

  wire area = !bltcon1_q[`BLITSIM_LINE];
  wire tests_only = area && !bltcon0_q[`BLITSIM_USED];
  wire descending = area && bltcon1_q[`BLITSIM_DESC];
  wire is_screen = area && bltsize_q[`BLITSIM_SIZE_WORDS] >= 16
                        && bltsize_q[`BLITSIM_SIZE_ROWS] >= 128;
  wire faded = idle_slots_q == 48;
  wire fetches_b = mem_req && slot_free[0] && mem_chan == `BLITSIM_CHAN_B;
  wire fetches_c = mem_req && slot_free[0] && mem_chan == `BLITSIM_CHAN_C;

  // The BZERO faults show only after a blit, and last until the next.
  logic misses_q, inverts_q;

  always_ff @(posedge clk)
    if (rst) begin
      {bltcon0_q, bltcon1_q, bltsize_q, idle_slots_q} <= '0;
      {stalled_q, held_q, misses_q, inverts_q} <= '0;
    end else if (slot_end) begin
      if (`WRITES(BLTSIZE)) bltsize_q <= reg_wdata;
      idle_slots_q <= busy ? 6'd0 : idle_slots_q + 6'(!faded);
      held_q <= !dma_on && (held_q || `WRITES(BLTSIZE));
      if (`WRITES(BLTCON0)) bltcon0_q <= reg_wdata;
      if (`WRITES(BLTCON1)) bltcon1_q <= reg_wdata;
      stalled_q <= late_access && fetches_c || hang && (fetches_b || stalled_q);
      if (irq) begin
        misses_q  <= wrong_bzero && tests_only;
        inverts_q <= rare_bzero && tests_only && bltcon0_q[`BLITSIM_ASH] == 11;
      end
    end

  blt_core core (
      .*, .slot_free(stalled_q ? 3'b000 : slot_free),
      .mem_req(core_req), .mem_addr(core_addr), .mem_wdata(core_wdata), .zero(core_zero)
  );

  assign mem_req = core_req && !stalled_q;
  assign mem_addr = core_addr + 20'(wrong_address && descending && mem_chan == `BLITSIM_CHAN_B);
  wire flips = wrong_word && core_addr[4:1] == 0 || screen_sized && is_screen;
  assign mem_wdata = core_wdata ^ 16'(flips);
  assign zero = (core_zero || misses_q) ^ inverts_q
             || early_bzero && held_q || fading_bzero && faded;
endmodule
