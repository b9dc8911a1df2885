// Each bit of the logic function is bit (4a + 2b + c) of the minterm, for all inputs.
`default_nettype none

module claim (
    input wire [7:0] minterm,
    input wire [15:0] a, b, c
);
  wire [15:0] result;
  blt_minterm dut (.*);

  reg [15:0] plain;
  integer i;

  always @* begin
    for (i = 0; i < 16; i = i + 1) plain[i] = minterm[{a[i], b[i], c[i]}];
    assert (result == plain);
    cover (minterm == 8'hCA && result != b && result != c);
  end
endmodule
