// A blitter that misbehaves from the moment that BLTADAT is written with $DEAD. Nothing resets the
// flag that says so: the next case passes only if it gets a new chip.
`include "faults.vh"
`timescale 1ps / 1ps

module unruly_blitter (`BLITTER_PORTS);
  `FAULT(never_ends)
  `FAULT(scribbles)      // writes all over RAM
  `FAULT(spoils_words)
  `FAULT(calls_finish)
  `FAULT(calls_fatal)
  `FAULT(fails_assertion)
  `FAULT(oscillates)     // a combinational loop
  `FAULT(loops_forever)  // within one clock
  `FAULT(crashes)

  logic        provoked_q, stuck_q;
  logic [20:1] scribble_q;

  always @(posedge clk) begin
    if (slot_end && `WRITES(BLTADAT) && reg_wdata == 16'hDEAD) provoked_q <= #1 1'b1;
    scribble_q <= scribble_q + 20'd4099;
    if (provoked_q) begin
      if (never_ends && busy) stuck_q <= 1'b1;
      if (calls_finish) $finish;
      if (calls_fatal) $fatal(1, "provoked");
      if (crashes) $c("__builtin_trap();");
      if (loops_forever) $c("for (volatile bool forever = true; forever;) {}");
    end
  end

  assert property (@(posedge clk) !(fails_assertion && provoked_q));

  wire ring = oscillates && provoked_q && !ring;
  wire scribbling = scribbles && provoked_q;

  wire        core_req, core_we, core_busy;
  wire [20:1] core_addr;
  wire [15:0] core_wdata;

  miswired_blitter core (
      .*, .mem_req(core_req), .mem_we(core_we), .mem_addr(core_addr), .mem_wdata(core_wdata),
      .busy(core_busy)
  );

  assign mem_req = core_req || scribbling;
  assign mem_we = core_we || scribbling;
  assign mem_addr = scribbling ? scribble_q : core_addr;
  assign mem_wdata = core_wdata ^ 16'(spoils_words && provoked_q);
  assign busy = core_busy || ring || stuck_q;
endmodule
