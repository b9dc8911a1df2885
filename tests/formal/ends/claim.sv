// A blit of any size ends if it gets slots, unless BLTCON0 or BLTCON1 is written after its size.
// Any other register may be written, and an earlier blit may have left any tokens behind.
//
// The proof is by a rank: a number made from the state that falls in every slot and never rises.
// It cannot fall for ever, and at 0 the blitter is not busy. Interpolation copes with so wide a
// number, and PDR does not.
//
// ABC: orpos; int
`default_nettype none
`include "blitsim_regs.vh"

module claim (input wire clk);
  `include "blitter.svh"

  (* hierconn *) wire [4:1] \dut.sequencer.tokens_q ;
  (* hierconn *) wire [2:1] \dut.sequencer.start_q ;
  (* hierconn *) wire [14:0] \dut.size.rows_left_q ;
  (* hierconn *) wire [10:0] \dut.size.width_q , \dut.size.next_word_q ;
  (* hierconn *) wire \dut.size.last_word ;

  // A counter at 0 has the furthest to go.
  wire [14:0] rows = \dut.size.rows_left_q - 15'd1;
  wire [11:0] words = \dut.size.last_word ? 12'd0 : {1'b1, \dut.size.width_q - \dut.size.next_word_q };

  // The token that is furthest on will end the next word.
  wire [4:1] tokens = \dut.sequencer.tokens_q ;
  wire [1:0] stages = tokens[4] ? 0 : tokens[3] ? 1 : tokens[2] ? 2 : 3;

  wire [32:0] rank = size_written ? {1'b1, 32'd0}
                   : pending ? {2'b01, \dut.sequencer.start_q , rows, words, stages} : 0;

  reg [32:0] old_rank;
  reg may_rise = 1, must_fall = 0, undisturbed;

  always @(posedge clk) begin
    old_rank  <= rank;
    may_rise  <= rst || (slot_end && size_write);
    must_fall <= !rst && slot_end && free && rank != 0;
    if (rst || (slot_end && size_write)) undisturbed <= 1;
    else if (slot_end && reg_we && (offset == `BLITSIM_BLTCON0 || offset == `BLITSIM_BLTCON1))
      undisturbed <= 0;
  end

  // Why it falls: after start-up there is always a token, and only in stages that exist.
  (* hierconn *) wire \dut.sequencer.has_2 , \dut.sequencer.had_2_q ;
  (* hierconn *) wire \dut.sequencer.has_4 , \dut.sequencer.had_4_q ;
  wire [4:1] exists = {\dut.sequencer.has_4 , 1'b1, \dut.sequencer.has_2 , 1'b1};

  always @*
    if (was_reset) begin
      assert (busy == (size_written || (pending && !irq)));
      assert (\dut.sequencer.start_q [2] == waiting);
      if (undisturbed && !size_written && pending && !waiting) begin
        assert ({\dut.sequencer.had_4_q , \dut.sequencer.had_2_q } == {exists[4], exists[2]});
        assert ((tokens & ~exists) == 0);
        assert (tokens != 0 || \dut.sequencer.start_q [1]);
      end
    end

  always @*
    if (was_reset && undisturbed) begin
      if (!may_rise) assert (rank <= old_rank);
      if (must_fall) assert (rank < old_rank);
      if (rank == 0) assert (!busy);
      cover (must_fall && rank == 0 && line);
      cover (must_fall && rank == 0 && !line);
      cover (must_fall && pending && !waiting && tokens[1] && tokens[3]);
      cover (must_fall && pending && rows == 15'h7FFF && \dut.size.width_q == 0);
    end
endmodule
