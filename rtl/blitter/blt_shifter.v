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
  wire [30:0] ring = {merged[14:0], merged};

  assign shifted = ring[{1'b0, right_by}+:16];
endmodule

`default_nettype wire
