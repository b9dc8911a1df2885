// chipset_fpga without and with AGA, on the same pins. Only the chosen one is clocked, and drives
// the outputs.
`default_nettype none

module tops (
    input  wire        chosen,      // a Top of shim.h
    input  wire        clk,
    input  wire        rst,
    input  wire        ecs,
    input  wire        aga,
    input  wire        slot_end,
    input  wire [ 2:0] slot_free,
    input  wire        pix_en,
    input  wire [ 9:0] beam_x,
    input  wire [ 8:0] beam_y,
    input  wire        reg_we,
    input  wire        reg_re,
    input  wire [ 8:1] reg_addr,
    input  wire [63:0] reg_wdata,
    input  wire [15:0] mem_rdata,
    output wire [15:0] reg_rdata,
    output wire        hires,
    output wire        mem_req,
    output wire        mem_we,
    output wire [ 1:0] mem_chan,
    output wire [20:1] mem_addr,
    output wire [15:0] mem_wdata,
    output wire        busy,
    output wire        zero,
    output wire        irq
);
  wire [59:0] outputs[0:1];
  assign {reg_rdata, mem_wdata, mem_addr, mem_chan, mem_req, mem_we, busy, zero, irq, hires} =
      outputs[chosen];

  `define SHARED_PORTS(n) \
      .clk(clk && chosen == n), .rst(rst), .ecs(ecs), .slot_end(slot_end), .slot_free(slot_free), \
      .aga(aga), .pix_en(pix_en), .beam_x(beam_x), .hires(outputs[n][0]), \
      .beam_y(beam_y), .reg_we(reg_we), .reg_re(reg_re), .reg_addr(reg_addr), \
      .mem_rdata(mem_rdata), .reg_rdata(outputs[n][59:44]), .mem_wdata(outputs[n][43:28]), \
      .mem_addr(outputs[n][27:8]), .mem_chan(outputs[n][7:6]), .mem_req(outputs[n][5]), \
      .mem_we(outputs[n][4]), .busy(outputs[n][3]), .zero(outputs[n][2]), .irq(outputs[n][1])

  chipset_fpga without_aga (
      `SHARED_PORTS(0), .reg_wdata(reg_wdata[63:48])
  );

  chipset_fpga #(.AGA(1)) with_aga (
      `SHARED_PORTS(1), .reg_wdata(reg_wdata)
  );
endmodule

`default_nettype wire
