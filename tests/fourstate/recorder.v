// Built into a device, prints what chipset_top's ports hold just before each clock edge.
// A line is "CLOCK INPUTS OUTPUTS", with 0 for clk and 1 for pix_clk. "case" marks a new chip.
`default_nettype none
`include "ports.vh"

module recorder;
  localparam STDERR = 32'h8000_0002;  // standard output is blitsim's

  initial $fdisplay(STDERR, "case");

  always @(posedge chipset.clk or posedge chipset.pix_clk)
    $fdisplay(STDERR, "%b %h %h", chipset.pix_clk, `FOURSTATE_INPUTS(chipset),
              `FOURSTATE_OUTPUTS(chipset));
endmodule

bind blitsim_bench recorder recorder ();

`default_nettype wire
