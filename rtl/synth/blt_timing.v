// blt_core with a register on every port, so that the paths from its inputs and to its outputs
// count towards the clock.
`default_nettype none

module blt_timing (
    input  wire        clk,
    input  wire [47:0] inputs,
    output reg  [42:0] outputs
);
  reg rst, slot_end, ecs, dma_on, reg_we;
  reg [2:0] slot_free;
  reg [8:1] reg_addr;
  reg [15:0] reg_wdata, mem_rdata;

  wire mem_req, mem_we, busy, zero, irq;
  wire [1:0] mem_chan;
  wire [20:1] mem_addr;
  wire [15:0] mem_wdata;

  always @(posedge clk) begin
    {rst, slot_end, ecs, dma_on, slot_free, reg_we, reg_addr, reg_wdata, mem_rdata} <= inputs;
    outputs <= {mem_req, mem_we, mem_chan, mem_addr, mem_wdata, busy, zero, irq};
  end

  blt_core core (
      .clk(clk), .rst(rst), .slot_end(slot_end), .ecs(ecs), .dma_on(dma_on), .slot_free(slot_free),
      .reg_we(reg_we), .reg_addr(reg_addr), .reg_wdata(reg_wdata),
      .mem_req(mem_req), .mem_we(mem_we), .mem_chan(mem_chan), .mem_addr(mem_addr),
      .mem_wdata(mem_wdata), .mem_rdata(mem_rdata),
      .busy(busy), .zero(zero), .irq(irq)
  );
endmodule

`default_nettype wire
