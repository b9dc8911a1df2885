// The registers of the original and of the mutant, whose own modules are pure logic here.
//
// Both power up in the same, arbitrary state. A shared register is claimed to stay equal in the
// two: the mutant reads the original's, and `diverges` tells if it would have written another
// value. If that never happens the claim holds, by induction, and meanwhile nearly all the logic is
// common to both, which is what makes the proof quick.
`default_nettype none

module state_pair (
    input  wire                   clk,
    input  wire [`STATE_BITS-1:0] power_up,
    input  wire [`STATE_BITS-1:0] original_d,
    input  wire [`STATE_BITS-1:0] mutant_d,
    output wire [`STATE_BITS-1:0] original_q,
    output wire [`STATE_BITS-1:0] mutant_q,
    output wire [`STATE_BITS-1:0] diverges,
    output wire [`SELECTOR_BITS-1:0] selected  // the number of the active mutant
);
  // Constants. They are registers so that ABC can set them, and one circuit serves every proof.
  reg [`STATE_BITS-1:0] shared_q = 0;
  reg [`SELECTOR_BITS-1:0] selected_q = 0;

  always @(posedge clk) begin
    shared_q   <= shared_q;
    selected_q <= selected_q;
  end

  assign selected = selected_q;

  reg powered_q = 0;
  reg [`STATE_BITS-1:0] original_state_q = 0, mutant_state_q = 0;

  always @(posedge clk) begin
    powered_q        <= 1;
    original_state_q <= original_d;
    mutant_state_q   <= mutant_d;
  end

  assign original_q = powered_q ? original_state_q : power_up;
  assign mutant_q   = shared_q & original_q | ~shared_q & (powered_q ? mutant_state_q : power_up);
  assign diverges   = shared_q & (original_d ^ mutant_d);
endmodule

`default_nettype wire
