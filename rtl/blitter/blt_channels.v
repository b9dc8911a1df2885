// Which channel has the slot, and how its pointer moves.
//
// Area mode. Stages 1, 2 and 3 fetch A, B and C. D has no stage of its own: it is owed from two
// cycles after a word ends, and takes the first slot in which no source asks for the bus and stage
// 1 has no token. If several tokens make two sources ask at once, C fetches.
//
// Line mode. A dot is a row of two words, so it makes two passes through the stages. Stage 1 has no
// access, which leaves the one adder free for the sums of Bresenham's algorithm:
//
//   pass    stage   access          pointer   moves by
//   first   1       none            BLTAPT    BLTBMOD if SIGN, else BLTAMOD: the error term
//           2       fetch B         BLTBPT    nothing
//           3       fetch C         BLTCPT    a word, if the x step leaves this one
//   last    1       none            BLTCPT    BLTCMOD, if there is a y step
//           2       fetch B again   BLTBPT    BLTBMOD
//           3       store the dot   BLTDPT    blt_pointers loads it from BLTCPT, not from the sum
//
// Stage 2 exists only with USEB. Both accesses of stage 3 need USEC, and neither needs USED.
`default_nettype none
`include "blitsim_regs.vh"

module blt_channels (
    input  wire       clk,
    input  wire       rst,
    input  wire       slot_end,
    // Where the blit is
    input  wire       free,
    input  wire [3:1] stage,
    input  wire       starting,
    input  wire       word_ends,
    input  wire       first_word,
    input  wire       last_word,
    // BLTCON0 and BLTCON1
    input  wire       use_a,
    input  wire       use_b,
    input  wire       use_c,
    input  wire       use_d,
    input  wire       desc,
    input  wire       line,
    input  wire       sign,
    // From blt_line
    input  wire       x_moves,
    input  wire       x_back,
    input  wire       y_moves,
    input  wire       y_back,
    input  wire       dot_shown,
    // The access, if this cycle is free: at most one of these
    output wire       fetch_a,
    output wire       fetch_b,
    output wire       fetch_c,
    output wire       store,
    // The pointer, and its move if this cycle is free. Each vector has a bit for each channel.
    output reg  [3:0] pointer_of,
    output reg        move,
    output reg        add_word,
    output reg  [3:0] modulo_of,   // 0 adds no modulo
    output reg        subtract
);
  localparam A = `BLITSIM_CHAN_A, B = `BLITSIM_CHAN_B, C = `BLITSIM_CHAN_C, D = `BLITSIM_CHAN_D;

  reg [2:1] ended_q;  // a word ended this many cycles ago
  reg owed_q;
  reg late_desc_q;  // the pointers see DESC a cycle after the shifters

  wire asks_a = stage[1] && use_a && !line;
  wire asks_b = stage[2] && use_b;
  wire asks_c = stage[3] && use_c;

  wire owed = owed_q && use_d && !line;
  wire open_to_d = !stage[1] && !asks_b && !asks_c;
  wire dot_slot = line && last_word && asks_c;

  assign fetch_a = asks_a && !asks_b && !asks_c;
  assign fetch_b = asks_b && !asks_a && !asks_c;
  assign fetch_c = (asks_c && !dot_slot) || (asks_a && asks_b);
  assign store   = (owed && open_to_d) || (dot_slot && dot_shown);

  always @*
    if (line) begin  // first_word and last_word tell the passes apart
      pointer_of[A] = stage[1] && first_word;
      pointer_of[B] = stage[2];
      pointer_of[C] = (stage[1] && !first_word) || (stage[3] && !last_word);
      pointer_of[D] = stage[3] && last_word;

      modulo_of[A]  = pointer_of[A] && !sign;
      modulo_of[B]  = (pointer_of[A] && sign) || stage[2];
      modulo_of[C]  = stage[1] && !first_word;
      modulo_of[D]  = 0;

      // A dot of a single pass leaves the error term alone.
      if (stage[1]) move = first_word ? use_a && !last_word : y_moves;
      else move = last_word || (stage[3] && first_word && x_moves);
      add_word = stage[3];
      subtract = stage[3] ? x_back : modulo_of[C] && y_back;
    end else begin
      pointer_of = {open_to_d, fetch_c, fetch_b, fetch_a};
      // D runs a word behind, so its row ends while the sources' next one begins.
      modulo_of  = pointer_of & {first_word, {3{last_word}}};
      move       = asks_a || asks_b || asks_c || (owed && open_to_d);
      add_word   = 1;
      subtract   = late_desc_q;
    end

  always @(posedge clk)
    if (rst) begin
      owed_q      <= 0;
      ended_q     <= 0;
      late_desc_q <= 0;
    end else if (slot_end) begin
      // Of words that end in successive cycles, only the first owes a D.
      owed_q      <= ended_q == 2'b01 || (owed && !(free && open_to_d) && !starting);
      ended_q     <= {ended_q[1], word_ends};
      late_desc_q <= desc;
    end

`ifdef BLITSIM_ASSERT
  always @* assert (3'd0 + fetch_a + fetch_b + fetch_c + store <= 1);
`endif
endmodule

`default_nettype wire
