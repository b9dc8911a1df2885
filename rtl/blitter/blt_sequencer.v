// The sequencer: a shift register with a stage for each slot of a word. A set bit is a token.
//
//             .---------------- more words ----------------.
//             v                                            |
//   start --> 1 --+--> 2 --+--> 3 --+--> 4 --+--> word ends
//                 '--------'        '--------'
//                without USEB     without has_4
//
// As in the chip, the way into a stage follows the registers at once, and the way round it follows
// a slot later. So a write during a blit can double a token, or lose it and leave the blit stuck.
// Nothing but reset takes a token away: not even a size write.
`default_nettype none

module blt_sequencer (
    input  wire       clk,
    input  wire       rst,
    input  wire       slot_end,
    input  wire       free,        // this cycle is a slot of the blitter's
    input  wire       restart,     // the size was written in the previous cycle
    // The kind of blit
    input  wire       line,
    input  wire       fill,
    input  wire       use_b,
    input  wire       use_c,
    input  wire       use_d,
    input  wire       final_word,  // the last word of the last row
    output wire [3:1] stage,       // the tokens that act if this cycle is free
    // What happens in this cycle
    output wire       starting,    // the first of the two start-up slots passes
    output wire       word_ends,
    output wire       count,       // the word that ends is one of the blit's
    output wire       busy,
    output wire       irq
);
  reg [4:1] tokens_q;
  reg [2:1] start_q;  // the start-up slots still to come: one-hot, or 0
  reg had_2_q, had_4_q;  // the stage existed in the previous slot
  reg busy_q;

  wire has_2 = use_b;
  wire has_4 = !line && use_d && (use_c || fill);

  assign stage     = tokens_q[3:1];
  assign starting  = free && start_q[2];
  assign word_ends = free && (had_4_q ? has_4 && tokens_q[4] : tokens_q[3]);
  assign count     = word_ends && busy_q && !start_q[2];
  assign irq       = count && final_word;
  assign busy      = restart || (busy_q && !irq);

  always @(posedge clk)
    if (rst) begin
      tokens_q <= 0;
      start_q  <= 0;
      had_2_q  <= 0;
      had_4_q  <= 0;
      busy_q   <= 0;
    end else if (slot_end) begin
      if (free) begin
        tokens_q <= {
          has_4 && tokens_q[3],
          had_2_q ? has_2 && tokens_q[2] : tokens_q[1],
          has_2 && tokens_q[1],
          start_q[1] || (count && !final_word)
        };
        had_2_q <= has_2;
        had_4_q <= has_4;
        start_q <= start_q >> 1;
      end
      if (restart) start_q <= 2'b10;
      busy_q <= busy;
    end
endmodule

`default_nettype wire
