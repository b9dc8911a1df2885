// blt_core behind a wrapper with one of the usual slips, or with a constant offset in time.
`include "faults.vh"

module miswired_blitter (`BLITTER_PORTS);
  `FAULT(deaf)              // the register address is taken for a byte offset
  `FAULT(no_strobe)         // any address but 0 is taken for a write
  `FAULT(byte_address)      // a byte address on mem_addr
  `FAULT(swapped_channels)  // A and C change places on mem_chan
  `FAULT(late_read_data)    // read data comes through a register
  `FAULT(inverted_zero)
  `FAULT(inverted_busy)
  `FAULT(late_busy)         // BBUSY falls a slot late
  `FAULT(late_irq)          // the interrupt comes two slots late
  `FAULT(late_start)        // start-up takes one more free slot

  wire        core_req, core_busy, core_zero, core_irq;
  wire [ 1:0] core_chan;
  wire [20:1] core_addr;

  logic [15:0] rdata_q;
  logic [ 1:0] irq_q;
  logic [ 1:0] started_q;  // bit n: the size was written n + 1 slots ago
  logic        busy_q;

  always_ff @(posedge clk)
    if (rst) {rdata_q, irq_q, started_q, busy_q} <= '0;
    else if (slot_end) begin
      rdata_q   <= mem_rdata;
      irq_q     <= {irq_q[0], core_irq};
      started_q <= {started_q[0], `WRITES(BLTSIZE) || ecs && `WRITES(BLTSIZH)};
      busy_q    <= core_busy;
    end

  wire stalled = late_start && started_q[1];

  blt_core core (
      .*, .slot_free(stalled ? 3'b000 : slot_free), .reg_we(no_strobe ? reg_addr != 0 : reg_we),
      .reg_addr(deaf ? reg_addr << 1 : reg_addr), .mem_rdata(late_read_data ? rdata_q : mem_rdata),
      .mem_req(core_req), .mem_chan(core_chan), .mem_addr(core_addr),
      .busy(core_busy), .zero(core_zero), .irq(core_irq)
  );

  assign mem_req = core_req && !stalled;
  assign mem_chan = swapped_channels && !core_chan[0] ? core_chan ^ 2'd2 : core_chan;
  assign mem_addr = byte_address ? core_addr << 1 : core_addr;
  assign busy = (core_busy || late_busy && busy_q) ^ inverted_busy;
  assign zero = core_zero ^ inverted_zero;
  assign irq = late_irq ? irq_q[1] : core_irq;
endmodule
