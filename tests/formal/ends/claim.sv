// A blit of any size ends if it gets free slots, whatever is written meanwhile but a new size.
//
// The proof is by a rank: a number made from the state that falls in every free slot and never
// rises. It cannot fall for ever, and at 0 the blitter is neither busy nor on the bus.
`default_nettype none
`include "blitsim_regs.vh"

module claim (input wire clk);
  `include "blitter.svh"

  (* hierconn *) wire [10:0] \dut.sequencer.token_q ;
  (* hierconn *) wire [14:0] \dut.size.rows_left_q ;
  (* hierconn *) wire [10:0] \dut.size.words_left_q ;
  (* hierconn *) wire \dut.sequencer.final_word ;

  wire start_1, start_2, start_3, a, b, c, gap, d, close, drain, last_d;
  assign {last_d, drain, close, d, gap, c, b, a, start_3, start_2, start_1} =
      \dut.sequencer.token_q ;

  // A counter at 0 has the furthest to go.
  wire [14:0] rows = \dut.size.rows_left_q - 15'd1;
  wire [10:0] words = \dut.size.words_left_q - 11'd1;

  // The counters step as the token leaves A, so of a word's stages A ranks lowest.
  wire [9:0] stage = {start_2, start_3, b, c, gap, d, close, a, drain, last_d};
  wire counting = start_2 || start_3 || a
               || (b || c || gap || d || close) && !\dut.sequencer.final_word ;
  wire [37:0] rank = {start_1, counting, counting ? {rows, words} : 26'd0, stage};

  reg [37:0] old_rank;
  reg may_rise = 1, must_fall = 0;

  always @(posedge clk) begin
    old_rank  <= rank;
    may_rise  <= rst || slot_end && size_write;
    must_fall <= !rst && slot_end && free && rank != 0;
  end

  always @*
    if (was_reset) begin
      if (!may_rise) assert (rank <= old_rank);
      if (must_fall) assert (rank < old_rank);
      if (rank == 0) assert (!busy && !mem_req);
      cover (must_fall && rank == 0 && line);
      cover (must_fall && rank == 0 && !line);
      cover (must_fall && counting && rows == 15'h7FFF && words == 11'h7FF);
    end
endmodule
