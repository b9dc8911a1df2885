// Line mode's step from one dot to the next: always along the major axis, and along the other
// unless SIGN is set. A dot is a row of passes through the stages, normally two:
//
//   pass    first                         last
//   stage   1        [2]   3              1                   [2]        3
//           error          x step         y step;             BLTBPT     BLTDPT
//           term                          ASH, BSH and SIGN   moves      follows
//
// If a dot has more passes and y is the major axis, the y step comes in the second. A dot of one
// pass does not step at all.
`default_nettype none

module blt_line (
    input  wire       clk,
    input  wire       rst,
    input  wire       slot_end,
    // Where the blit is
    input  wire       restart,
    input  wire       pass_begins,  // stage 1 of a line has this slot
    input  wire       first_pass,
    input  wire       last_pass,
    // BLTCON0 and BLTCON1
    input  wire       use_c,
    input  wire [3:0] ash,         // the dot's place in its word
    input  wire       sign,
    input  wire       sud,         // x is the major axis
    input  wire       sul,         // the other axis runs backwards
    input  wire       aul,         // the major axis runs backwards
    input  wire       sing,        // one dot a row
    // To blt_channels
    output wire       x_moves,     // the x step leaves the word
    output wire       x_back,
    output wire       y_moves,     // the y step leaves the row, in this pass
    output wire       y_back,
    output reg        dot_shown,   // valid after next_dot
    // To blt_control
    output wire       next_dot,    // ASH, BSH and SIGN move on in this cycle
    output wire [3:0] next_ash
);
  reg second_pass_q;  // valid in stage 1
  reg row_has_dot_q;

  wire x_steps = sud || !sign;
  wire y_steps = !sud || !sign;

  assign x_back  = sud ? aul : sul;
  assign y_back  = sud ? sul : aul;
  assign x_moves = x_steps && ash == (x_back ? 4'd0 : 4'd15);
  assign y_moves = y_steps && use_c && (sud ? last_pass : second_pass_q);

  assign next_dot = pass_begins && last_pass;
  assign next_ash = ash + (!x_steps || first_pass ? 4'd0 : x_back ? -4'd1 : 4'd1);

  always @(posedge clk)
    if (rst) begin
      second_pass_q <= 0;
      dot_shown     <= 0;
      row_has_dot_q <= 0;
    end else if (slot_end) begin
      if (pass_begins) second_pass_q <= first_pass;
      if (next_dot) begin
        dot_shown     <= !(sing && row_has_dot_q);
        row_has_dot_q <= first_pass || !y_steps;
      end
      if (restart) row_has_dot_q <= 0;
    end
endmodule

`default_nettype wire
