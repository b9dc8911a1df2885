// The documented modules, each inside the ports that it had. `.*` fails on a port that was added or
// resized, and the lint on one that was dropped or turned round.

module released_blt_core (
    input  wire        clk,
    input  wire        rst,
    input  wire        slot_end,
    input  wire        ecs,
    input  wire        dma_on,
    input  wire [ 2:0] slot_free,
    input  wire        reg_we,
    input  wire [ 8:1] reg_addr,
    input  wire [15:0] reg_wdata,
    output wire        mem_req,
    output wire        mem_we,
    output wire [ 1:0] mem_chan,
    output wire [20:1] mem_addr,
    output wire [15:0] mem_wdata,
    input  wire [15:0] mem_rdata,
    output wire        busy,
    output wire        zero,
    output wire        irq
);
  blt_core unit (.*);
endmodule

module released_clx_compare (
    input  wire        clk,
    input  wire        rst,
    input  wire        pix_en,
    input  wire [ 5:0] planes,
    input  wire [ 7:0] sprites,
    input  wire        dual_pf,
    input  wire        in_window,
    input  wire        reg_we,
    input  wire [ 8:1] reg_addr,
    input  wire [15:0] reg_wdata,
    input  wire        clx_read,
    output wire [15:0] clxdat
);
  clx_compare unit (.*);
endmodule
