// The logic function: each bit of the result is bit (4a + 2b + c) of the minterm.
// It is a tree of multiplexers, written on whole words because that simulates fast.
`default_nettype none

module blt_minterm (
    input  wire [ 7:0] minterm,
    input  wire [15:0] a,
    input  wire [15:0] b,
    input  wire [15:0] c,
    output wire [15:0] result
);
  // The result, were A and B 11, 10, 01 and 00.
  wire [15:0] if_11 = c & {16{minterm[7]}} | ~c & {16{minterm[6]}};
  wire [15:0] if_10 = c & {16{minterm[5]}} | ~c & {16{minterm[4]}};
  wire [15:0] if_01 = c & {16{minterm[3]}} | ~c & {16{minterm[2]}};
  wire [15:0] if_00 = c & {16{minterm[1]}} | ~c & {16{minterm[0]}};

  assign result = a & (b & if_11 | ~b & if_10) | ~a & (b & if_01 | ~b & if_00);

`ifdef BLITSIM_ASSERT
  integer i;
  always @* for (i = 0; i < 16; i = i + 1) assert (result[i] == minterm[{a[i], b[i], c[i]}]);
`endif
endmodule

`default_nettype wire
