// blt_core with the fault that +fault=NAME picks, to show that the DPI example can fail.
module faulty_core (
    input clk, rst, slot_end, ecs, dma_on, reg_we,
    input [2:0] slot_free,
    input [8:1] reg_addr,
    input [15:0] reg_wdata, mem_rdata,
    output mem_req, mem_we, busy, zero, irq,
    output [1:0] mem_chan,
    output [20:1] mem_addr,
    output [15:0] mem_wdata
);
  string fault;
  initial if (!$value$plusargs("fault=%s", fault)) fault = "";

  wire [20:1] true_addr;
  wire [15:0] true_wdata;
  wire true_zero, true_irq;
  blt_core core (
      .mem_addr(true_addr),
      .mem_wdata(true_wdata),
      .zero(true_zero),
      .irq(true_irq),
      .*
  );

  assign mem_addr = true_addr ^ 20'(fault == "address" && true_addr[8:1] == 0);
  assign mem_wdata = true_wdata ^ 16'(fault == "data" && true_addr[8:1] == 0);
  assign zero = true_zero && fault != "bzero";
  assign irq = true_irq && fault != "irq";
endmodule
