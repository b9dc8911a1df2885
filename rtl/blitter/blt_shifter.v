// Shifts a word, with bits of the previous word coming in:
//
//   right   the low half of  {previous, word} >> amount
//   left    the high half of {word, previous} << amount
//
// The bits that would fall out are first replaced by those that come in, and the word is then
// rotated. So one 16-bit rotator goes both ways, in place of two 32-bit shifters.
`default_nettype none

module blt_shifter (
    input  wire [15:0] word,
    input  wire [15:0] previous,
    input  wire [ 3:0] amount,
    input  wire        left,
    output wire [15:0] shifted
);
  wire [15:0] kept = left ? 16'hFFFF >> amount : 16'hFFFF << amount;
  wire [15:0] merged = word & kept | previous & ~kept;

  wire [ 3:0] right_by = left ? -amount : amount;
  wire [15:0] by_1 = right_by[0] ? {merged[0], merged[15:1]} : merged;
  wire [15:0] by_2 = right_by[1] ? {by_1[1:0], by_1[15:2]} : by_1;
  wire [15:0] by_4 = right_by[2] ? {by_2[3:0], by_2[15:4]} : by_2;
  assign shifted = right_by[3] ? {by_4[7:0], by_4[15:8]} : by_4;
endmodule

`default_nettype wire
