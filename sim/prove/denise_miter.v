// The inputs of two whole Denises, and the comparison of what their reads return. A clock here is a
// bus cycle. miter.h says how the ports are joined.
//
// Any access and any strobe may come in any cycle, which is more than Agnus does.
`default_nettype none
`include "blitsim_regs.vh"

module denise_miter (
    input  wire        clk,
    input  wire        set_ecs, set_aga,  // both have that input

    input  wire        any_rst, any_ecs, any_aga,
    input  wire [ 1:0] any_strobe,
    input  wire [ 8:1] any_rga,
    input  wire [63:0] any_db,

    output wire        rst, ecs, aga,
    output wire [ 1:0] strobe,
    output wire [ 8:1] rga,
    output wire [63:0] db,

    input  wire [15:0] dut_after_clxdat, ref_after_clxdat,

    output wire        differs,
    output wire        over  // nothing more will be compared
);
  reg powered_q = 0, ecs_q = 0, aga_q = 0, in_reset_q = 0, reset_began_q = 0;
  reg [1:0] reads_q = 0;  // in each of the last two cycles

  assign rst    = !powered_q || reset_began_q || any_rst;
  assign ecs    = set_ecs && (powered_q ? ecs_q : any_ecs);
  assign aga    = set_aga && (ecs || !set_ecs) && (powered_q ? aga_q : any_aga);
  assign strobe = rst ? 2'd0 : any_strobe;
  assign rga    = rst ? 8'hff : any_rga;
  assign db     = any_db;

  wire reads = {rga, 1'b0} == `BLITSIM_CLXDAT;

  always @(posedge clk) begin
    {powered_q, ecs_q, aga_q} <= {1'b1, ecs, aga};
    in_reset_q    <= rst;
    reset_began_q <= rst && !in_reset_q;
    reads_q       <= rst ? 2'd0 : {reads_q[0], reads};
  end

  assign over    = 0;
  assign differs = !rst && reads_q[1] && dut_after_clxdat != ref_after_clxdat;
endmodule

`default_nettype wire
