// Gives tiny_blitter the ports of blt_core.
module tiny_wrapper (
    input  wire        clk, rst, slot_end, ecs, dma_on,
    input  wire [ 2:0] slot_free,
    input  wire        reg_we,
    input  wire [ 8:1] reg_addr,
    input  wire [15:0] reg_wdata, mem_rdata,
    output wire        mem_req, mem_we, busy, zero, irq,
    output wire [ 1:0] mem_chan,
    output wire [20:1] mem_addr,
    output wire [15:0] mem_wdata
);
  wire request, nonzero;
  wire [20:0] address;

  tiny_blitter core (
      .clock(clk), .reset_n(!rst),
      .write(reg_we && slot_end), .offset({reg_addr, 1'b0}), .value(reg_wdata),
      .grant(slot_end && slot_free[0] && dma_on), .request(request), .channel(mem_chan),
      .address(address), .read_data(mem_rdata), .write_data(mem_wdata),
      .running(busy), .nonzero(nonzero), .finished(irq)
  );

  assign mem_req  = request && dma_on;
  assign mem_we   = mem_chan == 2'd3;
  assign mem_addr = address[20:1];
  assign zero     = !nonzero;
endmodule
