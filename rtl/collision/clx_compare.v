// The comparer of OCS and ECS: clx_compare_aga with six planes and no CLXCON2.
`default_nettype none

module clx_compare (
    input  wire        clk,
    input  wire        rst,
    // A pixel
    input  wire        pix_en,
    input  wire [ 5:0] planes,     // plane 1 is bit 0
    input  wire [ 7:0] sprites,    // opaque or not
    input  wire        dual_pf,
    input  wire        in_window,
    // Registers, in any clock. A write counts from the next.
    input  wire        reg_we,
    input  wire [ 8:1] reg_addr,
    input  wire [15:0] reg_wdata,
    input  wire        clx_read,   // clears CLXDAT, but for the hits of this very clock
    output wire [15:0] clxdat
);
  clx_compare_aga compare (
      .clk(clk), .rst(rst), .aga(1'b0), .pix_en(pix_en), .planes({2'b00, planes}),
      .sprites(sprites), .dual_pf(dual_pf), .in_window(in_window),
      .reg_we(reg_we), .reg_addr(reg_addr), .reg_wdata(reg_wdata),
      .clx_read(clx_read), .clxdat(clxdat)
  );
endmodule

`default_nettype wire
