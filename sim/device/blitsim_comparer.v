// Stands where clx_core has its comparer, and fits a user's there. `blitsim build` defines:
//
//   BLITSIM_COMPARER          the user's module
//   BLITSIM_EIGHT_PLANES      it has the ports of clx_compare_aga, not those of clx_compare
//   BLITSIM_ALWAYS_COMPARES   it has neither pix_en nor in_window
`default_nettype none
`include "blitsim_regs.vh"

// verilator coverage_off
module blitsim_comparer (
    input  wire        clk,
    input  wire        rst,
    input  wire        aga,
    input  wire        pix_en,
    input  wire [ 7:0] planes,
    input  wire [ 7:0] sprites,
    input  wire        dual_pf,
    input  wire        in_window,
    input  wire        reg_we,
    input  wire [ 8:1] reg_addr,
    input  wire [15:0] reg_wdata,
    input  wire        clx_read,
    output wire [15:0] clxdat
);
`ifdef BLITSIM_ALWAYS_COMPARES
  // A clock without a pixel in the window gets one that hits nothing: it has no sprite, and each
  // plane is the opposite of what CLXCON asks for. That needs a plane that is looked at. So where
  // CLXCON enables none, the unit is told to look at plane 1, which then matches in every real pixel.
  // For the same reason, the first two clocks after reset write CLXCON and read CLXDAT.
  reg [1:0] starting_q = 0;
  reg [5:0] wanted_q = 0;
  reg none_enabled_q = 0;

  wire writes_zero = !rst && starting_q[0];
  wire unit_we = reg_we || writes_zero;
  localparam [8:0] CLXCON = `BLITSIM_CLXCON;
  wire [8:1] unit_addr = writes_zero ? CLXCON[8:1] : reg_addr;
  wire [15:0] value = writes_zero ? 16'd0 : reg_wdata;
  wire writes_clxcon = unit_we && {unit_addr, 1'b0} == `BLITSIM_CLXCON;
  wire enables_none = writes_clxcon && value[`BLITSIM_ENBP] == 0;
  wire [15:0] unit_wdata = value | {9'd0, enables_none, 6'd0};
  wire unit_read = clx_read || starting_q[1];

  always @(posedge clk) begin
    starting_q <= rst ? 2'b01 : starting_q << 1;
    if (writes_clxcon) {none_enabled_q, wanted_q} <= {enables_none, value[`BLITSIM_MVBP]};
  end

  wire is_real = pix_en && in_window;
  wire [7:0] unit_sprites = is_real ? sprites : 8'd0;
  wire [7:0] unit_planes = !is_real ? {2'b00, ~wanted_q}
                         : {planes[7:1], none_enabled_q ? wanted_q[0] : planes[0]};
`else
  wire unit_we = reg_we, unit_read = clx_read;
  wire [8:1] unit_addr = reg_addr;
  wire [15:0] unit_wdata = reg_wdata;
  wire [7:0] unit_sprites = sprites, unit_planes = planes;

  // While the shim waits for hits to get through, the unit is given pixels outside the window, since
  // its pipeline may move only with pix_en.
  wire filler = blitsim_bench.drain && !pix_en;
`endif

  `BLITSIM_COMPARER unit (
`ifndef BLITSIM_ALWAYS_COMPARES
      .pix_en(pix_en || filler), .in_window(in_window && !filler),
`endif
`ifdef BLITSIM_EIGHT_PLANES
      .aga(aga), .planes(unit_planes),
`else
      .planes(unit_planes[5:0]),
`endif
      .clk(clk), .rst(rst), .sprites(unit_sprites), .dual_pf(dual_pf),
      .reg_we(unit_we), .reg_addr(unit_addr), .reg_wdata(unit_wdata),
      .clx_read(unit_read), .clxdat(clxdat)
  );
endmodule
// verilator coverage_on

`default_nettype wire
