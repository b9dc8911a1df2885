// Built into a device, prints what each unit's ports hold just before each edge of its clock.
// A line is "UNIT INPUTS OUTPUTS", with 0 for the blitter and 1 for the collision unit. "case" marks
// a new chip.
`default_nettype none
`include "ports.vh"

module recorder;
  localparam STDERR = 32'h8000_0002;  // standard output is blitsim's

  initial $fdisplay(STDERR, "case");

  always @(posedge blitter.clk)
    $fdisplay(STDERR, "0 %h %h", `BLITTER_INPUTS(blitter), `BLITTER_OUTPUTS(blitter));

  always @(posedge collision.clk)
    $fdisplay(STDERR, "1 %h %h", `COLLISION_INPUTS(collision), `COLLISION_OUTPUTS(collision));
endmodule

bind blitsim_bench recorder recorder ();

`default_nettype wire
