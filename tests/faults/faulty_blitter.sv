// blt_core with the kinds of fault that the scoreboard and the generator exist to find.
`include "faults.vh"

module faulty_blitter (`BLITTER_PORTS);
  // Results
  `FAULT(wrong_word)        // one address in 16 is written with bit 0 flipped
  `FAULT(wrong_address)     // descending, B is fetched from the next word up
  `FAULT(screen_sized)      // bit 0 is flipped in area blits of 16 words and 128 rows or more
  `FAULT(wrong_bzero)       // a blit with D off never finds anything
  `FAULT(rare_bzero)        // BZERO is inverted after an area blit with D off and an ASH of 11
  `FAULT(early_bzero)       // a size write sets BZERO even while DMA is off
  `FAULT(fading_bzero)      // BZERO turns to 1 after 48 idle cycles
  `FAULT(hang)              // a blit stops for good once it has fetched B
  `FAULT(hang_after_write)  // or once BLTAMOD has been written during it
  `FAULT(hang_on_restart)   // or the size
  `FAULT(masks_last_d)      // a write to BLTAFWM after BBUSY has fallen spoils the last D
  // The bus
  `FAULT(late_access)       // a slot is lost after each fetch of C
  `FAULT(hasty_slots)       // a slot without an access does not wait for a free cycle
  `FAULT(ignores_dma)       // dma_on counts only until the first access
  `FAULT(busy_needs_dma)    // BBUSY is busy & dma_on
  `FAULT(busy_needs_slot)   // or busy & slot_free[0]
  `FAULT(busy_lingers)      // it stays up for 200 more cycles if the blit was stalled
  `FAULT(deaf_after_blit)   // writes are dropped for 8 cycles after it falls
  // Long tails
  `FAULT(long_stall)        // a slot passes unseen after 65,536 taken cycles
  `FAULT(long_pause)        // or as many with DMA off
  `FAULT(long_idle)         // bit 0 is flipped after as many idle ones
  `FAULT(many_blits)        // or after 1,024 blits
  `FAULT(huge_blit)         // or after 262,144 words of one blit
  `FAULT(deaf_after_reset)  // a write in the first cycle after reset is dropped
  `FAULT(second_reset)      // only the first reset works

  // An offset, which may come on top of a fault: BBUSY rises and falls a cycle late.
  reg late_busy = $c1("(getenv(\"LATE_BUSY\") != nullptr)");

  wire        core_req, core_busy, core_zero;
  wire [20:1] core_addr;
  wire [15:0] core_wdata;

  logic [15:0] bltcon0_q, bltcon1_q, bltsize_q;
  logic [19:0] taken_q, paused_q, idle_q, blits_q, words_q;  // counts
  logic busy_q, rst_q, was_reset_q = 0;
  logic accessed_q, stalled_q, held_q;  // since the size write
  logic blocked_q, spoilt_q, masked_q, misses_q, inverts_q;

  wire starts = `WRITES(BLTSIZE) || ecs && `WRITES(BLTSIZH);
  wire area = !bltcon1_q[`BLITSIM_LINE];
  wire tests_only = area && !bltcon0_q[`BLITSIM_USED];
  wire descending = area && bltcon1_q[`BLITSIM_DESC];
  wire is_screen = area && bltsize_q[`BLITSIM_SIZE_WORDS] >= 16
                        && bltsize_q[`BLITSIM_SIZE_ROWS] >= 128;
  wire accesses = mem_req && slot_free[0];
  wire ended = blits_q != 0 && !busy_q;

  always_ff @(posedge clk) begin
    rst_q <= rst;
    was_reset_q <= was_reset_q || rst_q && !rst;
    if (rst) begin
      {bltcon0_q, bltcon1_q, bltsize_q, taken_q, paused_q, idle_q, blits_q, words_q} <= '0;
      {busy_q, accessed_q, stalled_q, held_q} <= '0;
      {blocked_q, spoilt_q, masked_q, misses_q, inverts_q} <= '0;
    end else begin
      if (`WRITES(BLTCON0)) bltcon0_q <= reg_wdata;
      if (`WRITES(BLTCON1)) bltcon1_q <= reg_wdata;
      if (`WRITES(BLTSIZE)) bltsize_q <= reg_wdata;
      taken_q <= core_busy && !slot_free[0] ? taken_q + 1 : '0;
      paused_q <= core_busy && !dma_on ? paused_q + 1 : '0;
      idle_q <= core_busy ? '0 : idle_q + 1;
      blits_q <= blits_q + 20'(starts);
      words_q <= starts ? '0 : words_q + 20'(accesses && mem_we);
      busy_q <= core_busy;
      accessed_q <= core_busy && (accessed_q || accesses);
      stalled_q <= !starts && (stalled_q || core_busy && !slot_free[0] && !reg_we);
      held_q <= !dma_on && (held_q || starts);
      blocked_q <= late_access && accesses && mem_chan == `BLITSIM_CHAN_C
                || hang && (blocked_q || accesses && mem_chan == `BLITSIM_CHAN_B)
                || hang_after_write && (blocked_q || accessed_q && `WRITES(BLTAMOD))
                || hang_on_restart && (blocked_q || accessed_q && core_busy && starts);
      spoilt_q <= spoilt_q || long_idle && idle_q[16] || many_blits && blits_q[10]
               || huge_blit && words_q[18];
      masked_q <= masks_last_d && !core_busy && (masked_q || `WRITES(BLTAFWM));
      if (irq) begin
        misses_q  <= wrong_bzero && tests_only;
        inverts_q <= rare_bzero && tests_only && bltcon0_q[`BLITSIM_ASH] == 11;
      end
    end
  end

  wire slips = long_stall && taken_q[16:0] == 17'h10000 || long_pause && paused_q[16:0] == 17'h10000;
  wire hurries = hasty_slots && !reg_we && !core.fetch && !core.store;
  wire deaf = deaf_after_blit && ended && idle_q < 8 || deaf_after_reset && rst_q;

  blt_core core (
      .*, .rst(rst && !(second_reset && was_reset_q)), .reg_we(reg_we && !deaf),
      .dma_on(dma_on || slips || ignores_dma && accessed_q),
      .slot_free({2'b00, !blocked_q && (slot_free[0] || slips || hurries)}),
      .mem_req(core_req), .mem_addr(core_addr), .mem_wdata(core_wdata),
      .busy(core_busy), .zero(core_zero)
  );

  wire flips = wrong_word && core_addr[4:1] == 0 || screen_sized && is_screen || spoilt_q
            || masked_q && !core_busy;

  assign mem_req = core_req && !slips;
  assign mem_addr = core_addr + 20'(wrong_address && descending && mem_chan == `BLITSIM_CHAN_B);
  assign mem_wdata = core_wdata ^ 16'(flips);
  assign busy = (late_busy ? busy_q : core_busy) && !(busy_needs_dma && !dma_on)
                                                 && !(busy_needs_slot && !slot_free[0])
             || busy_lingers && stalled_q && idle_q < 200;
  assign zero = (core_zero || misses_q) ^ inverts_q
             || early_bzero && held_q || fading_bzero && ended && idle_q >= 48;
endmodule
