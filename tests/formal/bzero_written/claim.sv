// Seen from the ports alone: after a blit that stores every result, BZERO is set exactly if every
// word that it wrote was zero. The blit must begin on a drained blitter, and meet no register write
// on its way. A line stores every result only if its width is 2.
`default_nettype none
`include "blitsim_regs.vh"

module claim (input wire clk);
  `include "blitter.svh"

  reg width_is_2;
  reg undisturbed;  // since a size write that found the blitter drained
  reg all_zero;  // of the words written since

  wire line_stores_all = bltcon0[`BLITSIM_USEC] && !bltcon1[`BLITSIM_SING] && width_is_2;
  wire stores_all = !doff && (line ? line_stores_all : bltcon0[`BLITSIM_USED]);

  always @(posedge clk)
    if (rst) undisturbed <= 0;
    else if (slot_end) begin
      if (reg_we) undisturbed <= size_write && drained;
      if (size_write) begin
        width_is_2 <= offset == `BLITSIM_BLTSIZE ? reg_wdata[`BLITSIM_SIZE_WORDS] == 2
                                                 : reg_wdata[`BLITSIM_SIZH_WORDS] == 2;
        all_zero   <= 1;
      end
      if (mem_req && mem_we && mem_wdata != 0) all_zero <= 0;
    end

  // The claim is proved for any results and any height, which spares the prover the data path and
  // the row counter. That not_zero agrees with the result is proved in bzero.
  (* hierconn, cutpoint *) wire [15:0] \dut.result.filled ;
  (* hierconn, cutpoint *) wire \dut.result.not_zero ;
  (* hierconn, cutpoint *) wire [14:0] \dut.size.rows_left_q ;
  always @* assume (\dut.result.not_zero == (\dut.result.filled != 0));

  // A lemma: without it the prover counts through every width.
  (* hierconn *) wire [10:0] \dut.size.width_q , \dut.size.next_word_q ;
  (* hierconn *) wire \dut.size.first_word , \dut.size.last_word ;
  always @*
    if (was_reset && undisturbed && width_is_2) begin
      assert (\dut.size.width_q == 2);
      if (!size_written) assert (\dut.size.first_word != \dut.size.last_word );
      if (!size_written && \dut.size.first_word ) assert (\dut.size.next_word_q == 2);
    end

  always @*
    if (was_reset && drained && undisturbed && stores_all) begin
      assert (zero == all_zero);
      cover (line && zero);
      cover (line && !zero);
      cover (!line && zero);
      cover (!line && !zero);
    end
endmodule
