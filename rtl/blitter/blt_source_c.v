// Source C: BLTCDAT, which has neither a mask nor a shift.
`default_nettype none
`include "blitsim_regs.vh"

module blt_source_c (
    input  wire        clk,
    input  wire        rst,
    input  wire        slot_end,
    input  wire        reg_we,
    input  wire [ 8:1] reg_addr,
    input  wire [15:0] bus_data,  // fetched or written
    input  wire        fetch,     // in this cycle
    output reg  [15:0] c
);
  wire load = fetch || (reg_we && {reg_addr, 1'b0} == `BLITSIM_BLTCDAT);

  always @(posedge clk)
    if (rst) c <= 0;
    else if (slot_end && load) c <= bus_data;
endmodule

`default_nettype wire
