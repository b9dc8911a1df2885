// blt_core with deviations that can be on together. The environment variable FAULTS lists them.
`include "blitsim_regs.vh"

`define DEVIATION(name) \
  reg name = $c1("(getenv(\"FAULTS\") && strstr(getenv(\"FAULTS\"), \"", `"name`", "\"))");

module deviant_blitter (
    input  wire        clk, rst, slot_end, ecs, dma_on,
    input  wire [ 2:0] slot_free,
    input  wire        reg_we,
    input  wire [ 8:1] reg_addr,
    input  wire [15:0] reg_wdata,
    output wire        mem_req, mem_we,
    output wire [ 1:0] mem_chan,
    output wire [20:1] mem_addr,
    output wire [15:0] mem_wdata,
    input  wire [15:0] mem_rdata,
    output wire        busy, zero, irq
);
  `DEVIATION(b_address)   // descending, B is fetched from the next word up
  `DEVIATION(fill_carry)  // an exclusive fill with FCI flips bit 0 of each word
  `DEVIATION(shifted_a)   // with ASH and USEC, an area blit flips bit 7 of each word
  `DEVIATION(shifted_b)   // with BSH and DESC, an area blit flips bit 12 of each word
  `DEVIATION(slow_dots)   // a line with SING loses a slot after each fetch of C
  `DEVIATION(live_bltcon0)  // a write to BLTCON0 during a blit clears USED
  `DEVIATION(line_b)      // a write to BLTBDAT is inverted while LINE is set
  `DEVIATION(late_irq)    // the interrupt comes a cycle late in every blit
  `DEVIATION(dead)        // every output is 0

  logic [15:0] bltcon0_q, bltcon1_q;
  logic stalled_q, irq_q;
  wire core_req, core_busy, core_zero, core_irq;
  wire [20:1] core_addr;
  wire [15:0] core_wdata;

  wire area = !bltcon1_q[`BLITSIM_LINE];
  wire fetches_c = mem_req && slot_free[0] && (mem_chan == `BLITSIM_CHAN_C);

  always_ff @(posedge clk)
    if (rst) begin
      {bltcon0_q, bltcon1_q, stalled_q, irq_q} <= '0;
    end else if (slot_end) begin
      if (reg_we && ({reg_addr, 1'b0} == `BLITSIM_BLTCON0)) bltcon0_q <= reg_wdata;
      if (reg_we && ({reg_addr, 1'b0} == `BLITSIM_BLTCON1)) bltcon1_q <= reg_wdata;
      stalled_q <= slow_dots && !area && bltcon1_q[`BLITSIM_SING] && fetches_c;
      irq_q <= core_irq;
    end

  wire drops_d = live_bltcon0 && core_busy && ({reg_addr, 1'b0} == `BLITSIM_BLTCON0);
  wire inverts_b = line_b && !area && ({reg_addr, 1'b0} == `BLITSIM_BLTBDAT);

  blt_core core (
      .*, .reg_wdata(reg_wdata & ~(16'(drops_d) << `BLITSIM_USED) ^ {16{inverts_b}}),
      .slot_free(stalled_q ? 3'b000 : slot_free), .mem_req(core_req), .mem_addr(core_addr),
      .mem_wdata(core_wdata), .busy(core_busy), .zero(core_zero), .irq(core_irq)
  );

  wire moves_b = b_address && area && bltcon1_q[`BLITSIM_DESC] && (mem_chan == `BLITSIM_CHAN_B);
  wire flips_0 = fill_carry && area && bltcon1_q[`BLITSIM_EFE] && bltcon1_q[`BLITSIM_FCI];
  wire flips_7 = shifted_a && area && (bltcon0_q[`BLITSIM_ASH] != 0) && bltcon0_q[`BLITSIM_USEC];
  wire flips_12 = shifted_b && area && (bltcon1_q[`BLITSIM_BSH] != 0) && bltcon1_q[`BLITSIM_DESC];

  assign mem_req = core_req && !stalled_q && !dead;
  assign mem_addr = core_addr + 20'(moves_b);
  assign mem_wdata = core_wdata ^ {3'd0, flips_12, 4'd0, flips_7, 6'd0, flips_0};
  assign busy = core_busy && !dead;
  assign zero = core_zero && !dead;
  assign irq = (late_irq ? irq_q : core_irq) && !dead;
endmodule
