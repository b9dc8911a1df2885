// Stands between clx_core and blitsim_comparer in a device from `build --formal`, so that
// `blitsim prove` can give the comparer any inputs in any clock, which our shifters cannot.
//
// It does so by a write to $1FE with a fourth word, which no scenario's write has. The fields are
// those of `input_fields` in sim/prove/comparer.c.
`default_nettype none

// verilator coverage_off
module blitsim_replay (
    input  wire        clk, rst, aga, pix_en, dual_pf, in_window, reg_we, clx_read,
    input  wire [ 7:0] planes, sprites,
    input  wire [ 8:1] reg_addr,
    input  wire [15:0] reg_wdata,
    output wire [15:0] clxdat
);
  // verilator tracing_off
  wire [63:0] words = blitsim_bench.video_wdata;
  wire replaying = reg_we && reg_addr == 8'hff && words[0];
  wire [46:0] inputs = replaying ? words[47:1]
      : {reg_wdata, reg_addr, sprites, planes, clx_read, reg_we, in_window, dual_pf, pix_en, aga, rst};
  // verilator tracing_on

  blitsim_comparer unit (
      .clk(clk), .rst(inputs[0]), .aga(inputs[1]), .pix_en(inputs[2]), .dual_pf(inputs[3]),
      .in_window(inputs[4]), .reg_we(inputs[5]), .clx_read(inputs[6]), .planes(inputs[14:7]),
      .sprites(inputs[22:15]), .reg_addr(inputs[30:23]), .reg_wdata(inputs[46:31]), .clxdat(clxdat)
  );
endmodule
// verilator coverage_on

`default_nettype wire
