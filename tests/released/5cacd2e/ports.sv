// The documented modules that 84bf4db lacked, each inside the ports that it had.

module released_chipset_fpga (
    input  wire        clk,
    input  wire        rst,
    input  wire        ecs,
    input  wire        aga,
    input  wire        slot_end,
    input  wire  [2:0] slot_free,
    input  wire        pix_en,
    input  wire  [9:0] beam_x,
    input  wire  [8:0] beam_y,
    output wire        hires,
    input  wire        reg_we,
    input  wire        reg_re,
    input  wire  [8:1] reg_addr,
    input  wire [15:0] reg_wdata,
    output wire [15:0] reg_rdata,
    output wire        mem_req,
    output wire        mem_we,
    output wire  [1:0] mem_chan,
    output wire [20:1] mem_addr,
    output wire [15:0] mem_wdata,
    input  wire [15:0] mem_rdata,
    output wire        busy,
    output wire        zero,
    output wire        irq
);
  chipset_fpga unit (.*);
endmodule

module released_chipset_fpga_aga (
    input  wire        clk,
    input  wire        rst,
    input  wire        ecs,
    input  wire        aga,
    input  wire        slot_end,
    input  wire  [2:0] slot_free,
    input  wire        pix_en,
    input  wire  [9:0] beam_x,
    input  wire  [8:0] beam_y,
    output wire        hires,
    input  wire        reg_we,
    input  wire        reg_re,
    input  wire  [8:1] reg_addr,
    input  wire [63:0] reg_wdata,
    output wire [15:0] reg_rdata,
    output wire        mem_req,
    output wire        mem_we,
    output wire  [1:0] mem_chan,
    output wire [20:1] mem_addr,
    output wire [15:0] mem_wdata,
    input  wire [15:0] mem_rdata,
    output wire        busy,
    output wire        zero,
    output wire        irq
);
  chipset_fpga #(.AGA(1)) unit (.*);
endmodule

module released_clx_core_aga (
    input  wire        clk,
    input  wire        rst,
    input  wire        ecs,
    input  wire        aga,
    input  wire        pix_en,
    input  wire  [9:0] beam_x,
    input  wire  [8:0] beam_y,
    output wire        hires,
    input  wire        reg_we,
    input  wire        reg_re,
    input  wire  [8:1] reg_addr,
    input  wire [63:0] reg_wdata,
    output wire [15:0] clxdat
);
  clx_core #(.AGA(1)) unit (.*);
endmodule

module released_clx_compare_aga (
    input  wire        clk,
    input  wire        rst,
    input  wire        aga,
    input  wire        pix_en,
    input  wire  [7:0] planes,
    input  wire  [7:0] sprites,
    input  wire        dual_pf,
    input  wire        in_window,
    input  wire        reg_we,
    input  wire  [8:1] reg_addr,
    input  wire [15:0] reg_wdata,
    input  wire        clx_read,
    output wire [15:0] clxdat
);
  clx_compare_aga unit (.*);
endmodule
