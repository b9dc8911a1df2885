// Line mode's step from one dot to the next: always along the major axis, and along the other
// unless SIGN is set. SIGN and ASH change only with dot_done, so the outputs hold for a whole dot.
`default_nettype none

module blt_line (
    input  wire       clk,
    input  wire       rst,
    input  wire       slot_end,
    input  wire       start,
    input  wire       dot_done,
    // BLTCON0 and BLTCON1
    input  wire [3:0] ash,        // the dot's place in its word
    input  wire       sign,
    input  wire       sud,        // x is the major axis
    input  wire       sul,        // the other axis runs backwards
    input  wire       aul,        // the major axis runs backwards
    input  wire       sing,       // one dot a row
    // The step after this dot
    output wire [3:0] next_ash,
    output wire       x_wraps,    // into another word
    output wire       x_back,
    output wire       y_steps,
    output wire       y_back,
    output wire       dot_hidden  // this dot is not to be written
);
  reg row_has_dot_q;

  wire x_steps = sud || !sign;

  assign y_steps    = !sud || !sign;
  assign x_back     = sud ? aul : sul;
  assign y_back     = sud ? sul : aul;
  assign x_wraps    = x_steps && ash == (x_back ? 4'd0 : 4'd15);
  assign next_ash   = x_steps ? ash + (x_back ? -4'd1 : 4'd1) : ash;
  assign dot_hidden = sing && row_has_dot_q;

  always @(posedge clk)
    if (rst) row_has_dot_q <= 0;
    else if (slot_end) begin
      if (start) row_has_dot_q <= 0;
      else if (dot_done) row_has_dot_q <= !y_steps;
    end
endmodule

`default_nettype wire
