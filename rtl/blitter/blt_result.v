// Makes the result from the sources, and BZERO from every result.
//
// The chip makes a result in the slot in which its word ends. Here it is made in the next cycle,
// free or not, and goes to the ports at once. No register that it needs can have changed by then,
// because a slot is never the cycle of a write.
`default_nettype none

module blt_result (
    input  wire        clk,
    input  wire        rst,
    input  wire        slot_end,
    // What happens in this cycle
    input  wire        starting,
    input  wire        sources_done,  // a, b and c are valid in the next cycle
    input  wire        first_word,
    input  wire        fetch,         // by any source
    // BLTCON0 and BLTCON1
    input  wire [ 7:0] minterm,
    input  wire        fill,
    input  wire        efe,
    input  wire        fci,
    input  wire        doff,
    // Data
    input  wire [15:0] a,
    input  wire [15:0] b,
    input  wire [15:0] c,
    input  wire [15:0] mem_rdata,
    output wire [15:0] mem_wdata,
    output wire        zero
);
  reg make_q;  // a result is made in this cycle
  reg [15:0] result_q;
  reg [15:0] fetched_q;  // with DOFF nothing drives the bus, which keeps this word
  reg carry_q;  // of the fill
  reg zero_q;  // BZERO in the previous cycle

  wire [15:0] combined, filled;
  wire carry_out;

  blt_minterm logic_function (.minterm(minterm), .a(a), .b(b), .c(c), .result(combined));

  blt_fill filler (
      .word(combined), .fill(fill), .exclusive(efe), .carry_in(carry_q),
      .filled(filled), .carry_out(carry_out)
  );

  assign mem_wdata = doff ? fetched_q : make_q ? filled : result_q;

  // If bit 0 comes out clear there is no carry into bit 1, and the fill leaves the next set bit
  // set. So this is `filled != 0` without the wait for the fill.
  wire not_zero = filled[0] || combined[15:1] != 0;
  assign zero = starting || (zero_q && !(make_q && not_zero));
`ifdef BLITSIM_ASSERT
  always @* assert (not_zero == (filled != 0));
`endif

  always @(posedge clk)
    if (rst) begin
      result_q  <= 0;
      carry_q   <= 0;
      zero_q    <= 0;
      make_q    <= 0;
      fetched_q <= 0;
    end else if (slot_end) begin
      if (first_word) carry_q <= fci;
      else if (make_q && fill) carry_q <= carry_out;

      if (make_q) result_q <= filled;
      if (fetch) fetched_q <= mem_rdata;
      zero_q <= zero;
      make_q <= sources_done;
    end
endmodule

`default_nettype wire
