// Area fill. From bit 0 up, a bit gives bit XOR carry (exclusive) or bit OR carry (inclusive),
// and then toggles the carry if it is set.
//
// The carry out of a bit is thus the parity of everything up to it, which four doubling steps
// find without a ripple. It is also the exclusive fill itself.
`default_nettype none

module blt_fill (
    input  wire [15:0] word,
    input  wire        fill,
    input  wire        exclusive,
    input  wire        carry_in,
    output wire [15:0] filled,    // the word itself without `fill`
    output wire        carry_out
);
  wire [15:0] parity_2 = word ^ word << 1;
  wire [15:0] parity_4 = parity_2 ^ parity_2 << 2;
  wire [15:0] parity_8 = parity_4 ^ parity_4 << 4;
  wire [15:0] carries = parity_8 ^ parity_8 << 8 ^ {16{carry_in}};

  assign filled    = !fill ? word : exclusive ? carries : carries | word;
  assign carry_out = carries[15];

`ifdef BLITSIM_ASSERT
  reg carry;
  integer i;
  always @* begin
    carry = carry_in;
    for (i = 0; i < 16; i = i + 1) begin
      assert (filled[i] == (!fill ? word[i] : exclusive ? word[i] ^ carry : word[i] | carry));
      if (word[i]) carry = !carry;
    end
    assert (carry_out == carry);
  end
`endif
endmodule

`default_nettype wire
