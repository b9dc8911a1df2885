// Gives wishbone_blitter the ports of blt_core. The wrapper is the memory's slave: it acknowledges
// in the last clock of a free slot, and until then the master waits.
module wishbone_wrapper (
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
  wire cyc, stb;
  wire [3:0] sel;
  wire [31:0] data;
  wire write = reg_we && slot_end;

  wishbone_blitter core (
      .clk_i(clk), .rst_i(rst),
      .s_cyc_i(write), .s_stb_i(write), .s_we_i(1'b1), .s_adr_i(reg_addr[8:2]),
      .s_sel_i(reg_addr[1] ? 4'b0011 : 4'b1100), .s_dat_i({2{reg_wdata}}), .s_ack_o(),
      .m_cyc_o(cyc), .m_stb_o(stb), .m_we_o(mem_we), .m_adr_o(mem_addr[20:2]), .m_sel_o(sel),
      .m_tga_o(mem_chan), .m_dat_o(data), .m_dat_i({2{mem_rdata}}),
      .m_ack_i(mem_req && slot_free[0] && slot_end),
      .enable_i(dma_on), .busy_o(busy), .zero_o(zero), .irq_o(irq)
  );

  assign mem_req     = cyc && stb && dma_on;
  assign mem_addr[1] = sel[0];
  assign mem_wdata   = sel[0] ? data[15:0] : data[31:16];
endmodule
