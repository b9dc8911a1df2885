// chipset_fpga with a register on every port, so that the paths from its inputs and to its outputs
// count towards the clock. With AGA, reg_wdata is shifted in 16 bits at a time, to save pins.
`default_nettype none

module fpga_timing #(
    parameter AGA = 0
) (
    input  wire        clk,
    input  wire [52:0] inputs,
    input  wire [15:0] word,
    output reg  [59:0] outputs
);
  localparam WIDTH = AGA != 0 ? 64 : 16;

  reg rst, ecs, aga, slot_end, pix_en, reg_we, reg_re;
  reg [2:0] slot_free;
  reg [9:0] beam_x;
  reg [8:0] beam_y;
  reg [8:1] reg_addr;
  reg [15:0] mem_rdata;
  reg [WIDTH-1:0] reg_wdata;

  wire hires, mem_req, mem_we, busy, zero, irq;
  wire [1:0] mem_chan;
  wire [20:1] mem_addr;
  wire [15:0] mem_wdata, reg_rdata;

  always @(posedge clk) begin
    {rst, ecs, aga, slot_end, slot_free, pix_en, beam_x, beam_y, reg_we, reg_re, reg_addr,
     mem_rdata} <= inputs;
    reg_wdata <= reg_wdata << 16;
    reg_wdata[15:0] <= word;
    outputs <= {hires, reg_rdata, mem_req, mem_we, mem_chan, mem_addr, mem_wdata, busy, zero, irq};
  end

  chipset_fpga #(.AGA(AGA)) chipset (
      .clk(clk), .rst(rst), .ecs(ecs), .aga(aga), .slot_end(slot_end), .slot_free(slot_free),
      .pix_en(pix_en), .beam_x(beam_x), .beam_y(beam_y), .hires(hires),
      .reg_we(reg_we), .reg_re(reg_re), .reg_addr(reg_addr), .reg_wdata(reg_wdata),
      .reg_rdata(reg_rdata),
      .mem_req(mem_req), .mem_we(mem_we), .mem_chan(mem_chan), .mem_addr(mem_addr),
      .mem_wdata(mem_wdata), .mem_rdata(mem_rdata),
      .busy(busy), .zero(zero), .irq(irq)
  );
endmodule

`default_nettype wire
