// Shifts a word, with bits of the previous word coming in:
//
//   right   the low half of  {previous, word} >> amount
//   left    the high half of {word, previous} << amount
//
// A shift left by n is a shift right by 16 - n, which is 1 + ~n. So one funnel goes both ways.
`default_nettype none

module blt_shifter (
    input  wire [15:0] word,
    input  wire [15:0] previous,
    input  wire [ 3:0] amount,
    input  wire        left,
    output wire [15:0] shifted
);
  wire [30:0] funnel = left ? {word, previous[15:1]} : {previous[14:0], word};
  wire [ 3:0] right_by = left ? ~amount : amount;

  // The longest step comes first, which keeps the later ones narrow.
  wire [22:0] by_8 = funnel[{1'd0, right_by[3], 3'd0}+:23];
  wire [18:0] by_4 = by_8[{2'd0, right_by[2], 2'd0}+:19];
  wire [16:0] by_2 = by_4[{3'd0, right_by[1], 1'd0}+:17];
  assign shifted = by_2[{4'd0, right_by[0]}+:16];

`ifdef BLITSIM_ASSERT
  wire [31:0] to_right = {previous, word} >> amount;
  wire [31:0] to_left = {word, previous} << amount;
  always @* assert (shifted == (left ? to_left[31:16] : to_right[15:0]));
`endif
endmodule

`default_nettype wire
