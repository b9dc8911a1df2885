// The shifter equals a plain shift of two words, for all inputs.
`default_nettype none

module claim (
    input wire [15:0] word, previous,
    input wire [3:0] amount,
    input wire left
);
  wire [15:0] shifted;
  blt_shifter dut (.*);

  wire [31:0] to_right = {previous, word} >> amount;
  wire [31:0] to_left = {word, previous} << amount;

  always @* begin
    assert (shifted == (left ? to_left[31:16] : to_right[15:0]));
    cover (left && word == 0 && shifted != 0);
    cover (!left && word == 0 && shifted != 0);
  end
endmodule
