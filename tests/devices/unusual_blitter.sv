// Correct blitters, written in ways that a bench could trip over.
`include "faults.vh"

module unusual_blitter (`BLITTER_PORTS);
  `FAULT(falling_edge)  // the outputs are retimed on the falling edge
  `FAULT(high_latch)    // or by a latch that is open while the clock is high
  `FAULT(full_case)     // a one-hot case that is full only after reset
  `FAULT(async_reset)   // a register that only the edge of an active-low reset sets
  `FAULT(ignores_doff)  // differs in an unsettled rule

  // Reset leaves junk in the register whose offset is in the environment variable DIRTY.
  reg [8:0] dirty = 9'($c32("(getenv(\"DIRTY\") ? atoi(getenv(\"DIRTY\")) : 0)"));
  reg was_reset_q = 0;
  always @(posedge clk) was_reset_q <= rst;
  wire soils = dirty != 0 && rst && was_reset_q;

  wire reset_n = !rst;
  wire stopped_clock = clk && !async_reset;
  reg  alive_q;
  always @(posedge stopped_clock or negedge reset_n) if (!reset_n) alive_q <= 1'b1;

  reg [1:0] phase_q, next_phase;
  always @(posedge clk) phase_q <= rst ? 2'b01 : next_phase;
  always @* begin
    next_phase = 2'b01;
    if (full_case)
      case (1'b1)  // synopsys full_case parallel_case
        phase_q[0]: next_phase = 2'b10;
        phase_q[1]: next_phase = 2'b01;
      endcase
  end

  wire [15:0] kept_bits = ignores_doff && `WRITES(BLTCON1) ? 16'hff7f : 16'hffff;
  wire [42:0] outputs;
  reg [42:0] retimed_q, latched_q;

  blt_core core (
      .*, .rst(rst && !soils || !alive_q || phase_q == 0), .reg_we(reg_we || soils),
      .reg_addr(soils ? dirty[8:1] : reg_addr), .reg_wdata(soils ? 16'h5a16 : reg_wdata & kept_bits),
      .mem_req(outputs[42]), .mem_we(outputs[41]), .mem_chan(outputs[40:39]),
      .mem_addr(outputs[38:19]), .mem_wdata(outputs[18:3]),
      .busy(outputs[2]), .zero(outputs[1]), .irq(outputs[0])
  );

  always @(negedge clk) retimed_q <= outputs;
  always_latch if (clk) latched_q = outputs;

  assign {mem_req, mem_we, mem_chan, mem_addr, mem_wdata, busy, zero, irq} =
      falling_edge ? retimed_q : high_latch ? latched_q : outputs;
endmodule
