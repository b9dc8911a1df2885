// BLTCON0 and BLTCON1, split into their fields. A line keeps its state in three of them
// (ASH, BSH and SIGN), which is why a second blit carries on where the first stopped.
`default_nettype none
`include "blitsim_regs.vh"

module blt_control (
    input  wire        clk,
    input  wire        rst,
    input  wire        slot_end,
    input  wire        ecs,
    input  wire        reg_we,
    input  wire [ 8:1] reg_addr,
    input  wire [15:0] reg_wdata,
    // Line mode moves on
    input  wire        next_dot,
    input  wire [ 3:0] next_ash,
    input  wire        next_sign,
    // BLTCON0
    output reg  [ 3:0] ash,
    output reg         use_a,
    output reg         use_b,
    output reg         use_c,
    output reg         use_d,
    output reg  [ 7:0] minterm,
    // BLTCON1
    output reg  [ 3:0] bsh,
    output reg         doff,       // never set on OCS
    output reg         line,
    // BLTCON1 in area mode
    output reg         fill,       // EFE or IFE; low in line mode
    output reg         efe,
    output reg         fci,
    output reg         desc,
    // BLTCON1 in line mode
    output reg         sign,
    output wire        sud,
    output reg         sul,
    output wire        aul,
    output wire        sing
);
  wire [8:0] offset = {reg_addr, 1'b0};

  // The same bits by other names
  assign sud  = efe;
  assign aul  = fci;
  assign sing = desc;

  always @(posedge clk)
    if (rst) begin
      {ash, use_a, use_b, use_c, use_d, minterm} <= 0;
      {bsh, doff, line, fill, efe, fci, desc, sign, sul} <= 0;
    end else if (slot_end) begin
      if (next_dot) begin
        ash  <= next_ash;
        bsh  <= bsh - 4'd1;
        sign <= next_sign;
      end
      if (reg_we) begin
        if (offset == `BLITSIM_BLTCON0) begin
          ash   <= reg_wdata[`BLITSIM_ASH];
          use_a <= reg_wdata[`BLITSIM_USEA];
          use_b <= reg_wdata[`BLITSIM_USEB];
          use_c <= reg_wdata[`BLITSIM_USEC];
          use_d <= reg_wdata[`BLITSIM_USED];
        end
        if (offset == `BLITSIM_BLTCON0 || (ecs && offset == `BLITSIM_BLTCON0L))
          minterm <= reg_wdata[`BLITSIM_MINTERM];
        if (offset == `BLITSIM_BLTCON1) begin
          bsh  <= reg_wdata[`BLITSIM_BSH];
          doff <= reg_wdata[`BLITSIM_DOFF] && ecs;
          line <= reg_wdata[`BLITSIM_LINE];
          fill <= (reg_wdata[`BLITSIM_EFE] || reg_wdata[`BLITSIM_IFE]) && !reg_wdata[`BLITSIM_LINE];
          efe  <= reg_wdata[`BLITSIM_EFE];
          fci  <= reg_wdata[`BLITSIM_FCI];
          desc <= reg_wdata[`BLITSIM_DESC];
          sign <= reg_wdata[`BLITSIM_SIGN];
          sul  <= reg_wdata[`BLITSIM_SUL];
        end
      end
    end
endmodule

`default_nettype wire
