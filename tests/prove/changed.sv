// Our blitter and comparer with changes at their ports. Without FAULTY they are harmless.
`default_nettype none
`include "blitsim_regs.vh"

module changed_blitter (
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
  wire [8:0] offset = {reg_addr, 1'b0};
  wire [15:0] result;
  assign mem_wdata = mem_req && mem_we ? result : 16'hdead;

`ifdef FAULTY
  // One word for BLTAFWM is misread after one for BLTAPTL. The ports show it only in a later blit.
  reg armed_q;
  always @(posedge clk)
    if (rst) armed_q <= 0;
    else if (reg_we && offset == `BLITSIM_BLTAPTL) armed_q <= reg_wdata == 16'h7e42;
  wire [15:0] wrong = armed_q && offset == `BLITSIM_BLTAFWM && reg_wdata == 16'h9c35 ? 16'h0f00 : 0;
`else
  wire [15:0] wrong = 0;
`endif

  blt_core core (.reg_wdata(reg_wdata ^ wrong), .mem_wdata(result), .*);
endmodule

// It is a clock later than ours.
module changed_comparer (
    input  wire        clk, rst, pix_en, in_window, dual_pf, reg_we, clx_read,
    input  wire [ 5:0] planes,
    input  wire [ 7:0] sprites,
    input  wire [ 8:1] reg_addr,
    input  wire [15:0] reg_wdata,
    output reg  [15:0] clxdat
);
  wire [15:0] hits;
  always @(posedge clk) clxdat <= hits;

`ifdef FAULTY
  reg [13:0] last_q;
  always @(posedge clk) last_q <= {planes, sprites};
  wire lost = last_q == 14'h2b6d && {planes, sprites} == 14'h15c3;
`else
  wire lost = 0;
`endif

  clx_compare compare (.pix_en(pix_en && !lost), .clxdat(hits), .*);
endmodule

`default_nettype wire
