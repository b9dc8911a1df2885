// The sequencer: one token in a shift register, a stage for each slot. Slots that a blit does
// not need are bypassed. The token moves in free cycles, and out of START_1 and DRAIN always.
//
//                                   .--------------- more words ---------------.
//                                   v                                          |
//   START_1 > START_2 > START_3 >   A > [B] > C > [GAP] > [D] > [CLOSE] >------+> [DRAIN > LAST_D]
//
//   stage           area mode                       line mode
//   B               with USEB                       with USEB
//   GAP             never                           always
//   D               with USED, and USEC or a fill   always
//   CLOSE           never                           with USEB
//   DRAIN, LAST_D   with USED                       never
`default_nettype none

module blt_sequencer (
    input  wire clk,
    input  wire rst,
    input  wire slot_end,
    input  wire start,        // a size write: drops whatever was going on
    input  wire free,         // this cycle is the blitter's
    // The kind of blit
    input  wire line,
    input  wire fill,
    input  wire use_b,
    input  wire use_c,
    input  wire use_d,
    input  wire final_word,   // the last word of the last row
    // The slot that passes in this cycle if it is free
    output wire slot_a,
    output wire slot_b,
    output wire slot_c,
    output wire slot_gap,
    output wire slot_d,
    output wire slot_last_d,
    output reg  d_ready,      // past the first word, so there is a result to write
    // What happens in this cycle
    output wire load_size,
    output wire set_zero,
    output wire next_word,    // start-up or a word ends
    output wire word_done,    // a word's or a dot's last slot passes
    output wire dot_done,     // a dot's D slot passes
    output wire busy,
    output wire irq
);
  localparam START_1 = 0, START_2 = 1, START_3 = 2;
  localparam A = 3, B = 4, C = 5, GAP = 6, D = 7, CLOSE = 8;
  localparam DRAIN = 9, LAST_D = 10;
  localparam [LAST_D:START_1] NEEDS_NO_BUS = 1 << START_1 | 1 << DRAIN;

  reg [LAST_D:START_1] token_q;

  assign slot_a      = token_q[A];
  assign slot_b      = token_q[B];
  assign slot_c      = token_q[C];
  assign slot_gap    = token_q[GAP];
  assign slot_d      = token_q[D];
  assign slot_last_d = token_q[LAST_D];

  wire area_has_d = use_d && (use_c || fill);
  wire has_close = line && use_b;
  wire last_slot = slot_c && !line && !area_has_d || slot_d && !has_close || token_q[CLOSE];

  assign load_size = token_q[START_1];
  assign set_zero  = free && (token_q[START_1] || token_q[START_2]);
  assign word_done = free && last_slot;
  assign next_word = free && (last_slot || token_q[START_3]);
  assign dot_done  = free && slot_d && line;
  assign irq       = word_done && final_word;
  assign busy      = |token_q[CLOSE:START_1] && !irq;

  always @(posedge clk)
    if (rst) begin
      token_q <= 0;
      d_ready <= 0;
    end else if (slot_end) begin
      if (start) begin
        token_q <= 1 << START_1;
        d_ready <= 0;
      end else if (free) begin
        token_q <= {
          token_q[DRAIN],                                // LAST_D
          irq && use_d && !line,                         // DRAIN
          slot_d && has_close,                           // CLOSE
          slot_c && !line && area_has_d || slot_gap,     // D
          slot_c && line,                                // GAP
          slot_a && !use_b || slot_b,                    // C
          slot_a && use_b,                               // B
          token_q[START_3] || last_slot && !final_word,  // A
          token_q[START_2:START_1], 1'b0                 // START_3 to START_1
        };
        if (last_slot) d_ready <= 1;
      end else begin
        token_q <= token_q & ~NEEDS_NO_BUS | (token_q & NEEDS_NO_BUS) << 1;
      end
    end
endmodule

`default_nettype wire
