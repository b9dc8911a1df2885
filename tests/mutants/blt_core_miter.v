// Can the bench tell a mutant of blt_core from the original? No bit of `differs` may ever be set.
//
// The inputs are arbitrary, but for the ports' protocol:
//   - reset is high for the first two slots at least, and `ecs` does not change;
//   - inputs other than mem_rdata hold for a whole slot, of any number of clocks;
//   - the slot of a register write is not free;
//   - no write to the blitter directly follows another.
// The outputs are compared at the end of each slot, but for what the bench does not compare:
//   - channel, direction and address without an access, and data without a store;
//   - everything, once a write has disturbed a line, which no rule covers.
`default_nettype none
`include "blitsim_regs.vh"

module miter (
    input  wire                   clk,
    input  wire [`STATE_BITS-1:0] power_up,
    input  wire                   slot_end,
    input  wire                   any_ecs,
    input  wire [           29:0] any_inputs,
    input  wire [           15:0] mem_rdata,
    output wire [  `STATE_BITS:0] differs      // {a shared register's bit, ..., the ports}
);
  // The protocol

  reg powered_q = 0, ecs_q = 0, in_slot_q = 0;
  reg [29:0] inputs_q = 0;
  reg [1:0] reset_slots_q = 0;  // a shift register

  wire ecs = powered_q ? ecs_q : any_ecs;
  wire [29:0] inputs = in_slot_q ? inputs_q : any_inputs;
  wire longer_reset, dma_on, any_we;
  wire [2:0] unclaimed;
  wire [8:1] reg_addr;
  wire [15:0] reg_wdata;
  assign {longer_reset, dma_on, unclaimed, any_we, reg_addr, reg_wdata} = inputs;

  reg written_q = 0;  // the previous slot wrote to the blitter
  wire [8:0] offset = {reg_addr, 1'b0};
  wire to_blitter = offset >= `BLITSIM_BLTCON0 && offset <= `BLITSIM_BLTADAT;
  wire reg_we = any_we && !(to_blitter && written_q);
  wire writes_blitter = reg_we && to_blitter;

  reg running_q = 0;  // reset is over. Another would be a power-up from some state.
  wire rst = !running_q && (!reset_slots_q[1] || longer_reset);
  wire [2:0] slot_free = {unclaimed[2:1], unclaimed[0] && !reg_we};

  always @(posedge clk) begin
    powered_q <= 1;
    ecs_q     <= ecs;
    in_slot_q <= !slot_end;
    inputs_q  <= inputs;
    running_q <= !rst;
    if (slot_end) reset_slots_q <= {reset_slots_q[0], 1'b1};
    if (slot_end) written_q <= writes_blitter;
  end

  // The two cores

  wire [`STATE_BITS-1:0] state_q[0:1], state_d[0:1], diverges;
  wire [`SELECTOR_BITS-1:0] selected;
  wire [1:0] mem_req, mem_we, busy, zero, irq;
  wire [1:0] mem_chan[0:1];
  wire [20:1] mem_addr[0:1];
  wire [15:0] mem_wdata[0:1];

  `define PORTS(n) \
      .clk(clk), .rst(rst), .slot_end(slot_end), .ecs(ecs), .dma_on(dma_on), \
      .slot_free(slot_free), .reg_we(reg_we), .reg_addr(reg_addr), .reg_wdata(reg_wdata), \
      .mem_req(mem_req[n]), .mem_we(mem_we[n]), .mem_chan(mem_chan[n]), .mem_addr(mem_addr[n]), \
      .mem_wdata(mem_wdata[n]), .mem_rdata(mem_rdata), .busy(busy[n]), .zero(zero[n]), \
      .irq(irq[n]), .state_q(state_q[n]), .state_d(state_d[n])

  original original (`PORTS(0));
  mutants mutant (`PORTS(1), .selected(selected));

  state_pair state (
      .clk(clk), .power_up(power_up), .original_d(state_d[0]), .mutant_d(state_d[1]),
      .original_q(state_q[0]), .mutant_q(state_q[1]), .diverges(diverges), .selected(selected)
  );

  // A line is disturbed by any write while the original is busy, by LINE being set then, and by
  // LINE being cleared in the cycle after its last slot.

  reg line_q = 0, ended_q = 0, disturbed_q = 0;

  wire writes_bltcon1 = reg_we && offset == `BLITSIM_BLTCON1;
  wire line_d = writes_bltcon1 ? reg_wdata[`BLITSIM_LINE] : line_q;

  always @(posedge clk)
    if (slot_end && !rst) begin
      line_q  <= line_d;
      ended_q <= irq[0];
      if (writes_blitter && busy[0] && (line_q || line_d)) disturbed_q <= 1;
      if (ended_q && line_q && !line_d) disturbed_q <= 1;
    end

  // The comparison

  wire [1:0] access = slot_free[0] ? mem_req : 2'b00;
  wire ports_differ = ^access || ^busy || ^irq || ^zero
      || (access[0] && (^mem_we || mem_chan[0] != mem_chan[1] || mem_addr[0] != mem_addr[1]))
      || (access[0] && mem_we[0] && mem_wdata[0] != mem_wdata[1]);

  assign differs = disturbed_q ? 0 : {diverges, ports_differ && slot_end && !rst};
endmodule

`default_nettype wire
