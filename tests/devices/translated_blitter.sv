// blt_core, which stops unless translated.vhd does what translated_bench.vhd has printed.
`include "faults.vh"

module translated_blitter (`BLITTER_PORTS);
  localparam STEPS = 500, RESULTS = 32;

  struct packed {
    logic [15:0] a, b;
    logic [RESULTS-1:0][39:0] y;
  } steps[STEPS], now = '0;
  initial $readmemh("simulated.hex", steps);

  int step = 0;
  wire [RESULTS-1:0][39:0] y;

  translated translated (.clk, .a(now.a), .b(now.b), .trip(`WRITES(BLTAFWM) ? reg_wdata : 16'd0), .y);
  blt_core core (.*);

  always @(posedge clk)
    if (!rst && step < STEPS) begin
      for (int i = 0; i < RESULTS; i++)
        if (y[i] != steps[step].y[i]) $fatal(1, "step %0d: r(%0d) is %h, not %h", step, i, y[i], steps[step].y[i]);
      step <= step + 1;
      now  <= steps[step+1];
    end
endmodule
