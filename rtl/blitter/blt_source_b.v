// Source B: BLTBDAT, and the held B, which is shifted by BSH as BLTBDAT is loaded.
//
// The previous word is what BLTBDAT holds until that load, so it needs no register of its own.
`default_nettype none
`include "blitsim_regs.vh"

module blt_source_b (
    input  wire        clk,
    input  wire        rst,
    input  wire        slot_end,
    input  wire        reg_we,
    input  wire [ 8:1] reg_addr,
    input  wire [15:0] bus_data,      // fetched or written
    // What happens in this cycle
    input  wire        size_write,
    input  wire        fetch,
    input  wire        take_pattern,  // a line's B is sixteen copies of bit BSH
    // BLTCON1
    input  wire        desc,
    input  wire [ 3:0] bsh,
    output reg  [15:0] b
);
  reg [15:0] bltbdat_q;
  reg has_previous_q;  // B was loaded since the size write

  wire load = fetch || (reg_we && {reg_addr, 1'b0} == `BLITSIM_BLTBDAT);
  wire [15:0] shifted;

  blt_shifter shifter (
      .word(bus_data), .previous(has_previous_q ? bltbdat_q : 16'd0), .amount(bsh), .left(desc),
      .shifted(shifted)
  );

  // A pattern of zeros uses the flip-flops' reset, which saves a multiplexer a bit.
  always @(posedge clk)
    if (rst || (slot_end && take_pattern && !bltbdat_q[bsh])) b <= 0;
    else if (slot_end && (take_pattern || load)) b <= take_pattern ? 16'hFFFF : shifted;

  always @(posedge clk)
    if (rst) begin
      bltbdat_q      <= 0;
      has_previous_q <= 0;
    end else if (slot_end) begin
      if (load) begin
        bltbdat_q      <= bus_data;
        has_previous_q <= 1;
      end
      if (size_write) has_previous_q <= 0;
    end

`ifdef BLITSIM_ASSERT
  reg [15:0] plain_b_q, previous_q;
  always @(posedge clk)
    if (rst) {plain_b_q, previous_q} <= 0;
    else begin
      if (slot_end && load) {plain_b_q, previous_q} <= {shifted, bus_data};
      if (slot_end && take_pattern) plain_b_q <= {16{bltbdat_q[bsh]}};
      if (slot_end && size_write) previous_q <= 0;
      assert (b == plain_b_q);
      assert (previous_q == (has_previous_q ? bltbdat_q : 16'd0));
    end
`endif
endmodule

`default_nettype wire
