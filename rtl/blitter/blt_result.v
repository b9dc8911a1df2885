// Makes D from the sources, and BZERO from every D.
//
// A result is made in the cycle after sources_done, be that cycle free or not, and waits in `d`
// for its slot. BZERO looks at `d` directly, so it is final as soon as the last result is there.
`default_nettype none

module blt_result (
    input  wire        clk,
    input  wire        rst,
    input  wire        slot_end,
    // Where the blit is
    input  wire        set_zero,      // start-up
    input  wire        sources_done,  // a, b and c are valid in the next cycle
    input  wire        first_word,
    // BLTCON0 and BLTCON1
    input  wire [ 7:0] minterm,
    input  wire        efe,
    input  wire        ife,
    input  wire        fci,
    // Data
    input  wire [15:0] a,
    input  wire [15:0] b,
    input  wire [15:0] c,
    output reg  [15:0] d,
    output wire        zero
);
  reg make_q;  // a result is made in this cycle
  reg carry_q;  // of the fill
  reg zero_q;  // BZERO in the previous cycle

  wire [15:0] combined, filled;
  wire carry_out;

  blt_minterm logic_function (.minterm(minterm), .a(a), .b(b), .c(c), .result(combined));

  blt_fill fill (
      .word(combined), .efe(efe), .ife(ife), .carry_in(carry_q),
      .filled(filled), .carry_out(carry_out)
  );

  assign zero = zero_q && d == 0;

  always @(posedge clk)
    if (rst) begin
      make_q  <= 0;
      carry_q <= 0;
      zero_q  <= 0;
      d       <= 0;
    end else if (slot_end) begin
      make_q <= sources_done;
      zero_q <= zero || set_zero;

      if (set_zero) d <= 0;
      else if (make_q) d <= filled;

      if (sources_done && first_word) carry_q <= fci;
      else if (make_q) carry_q <= carry_out;
    end
endmodule

`default_nettype wire
