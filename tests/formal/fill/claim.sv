// The fill equals a carry that ripples from bit 0 up, for all inputs.
`default_nettype none

module claim (
    input wire [15:0] word,
    input wire fill, exclusive, carry_in
);
  wire [15:0] filled;
  wire carry_out;
  blt_fill dut (.*);

  reg [15:0] plain;
  reg carry;
  integer i;

  always @* begin
    carry = carry_in;
    for (i = 0; i < 16; i = i + 1) begin
      plain[i] = !fill ? word[i] : exclusive ? word[i] ^ carry : word[i] | carry;
      if (word[i]) carry = !carry;
    end
    assert (filled == plain);
    assert (carry_out == carry);
    cover (word == 16'h0810 && filled == 16'h07F0);
    cover (word == 16'h0810 && filled == 16'h0FF0);
  end
endmodule
