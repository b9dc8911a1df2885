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
    output wire [ 3:0] ash,
    output wire        use_a,
    output wire        use_b,
    output wire        use_c,
    output wire        use_d,
    output wire [ 7:0] minterm,
    // BLTCON1
    output reg  [ 3:0] bsh,
    output reg         doff,       // never set on OCS
    output wire        line,
    // BLTCON1 in area mode
    output wire        efe,        // low in line mode
    output wire        ife,        // low in line mode
    output wire        fci,
    output wire        desc,
    // BLTCON1 in line mode
    output reg         sign,
    output wire        sud,
    output wire        sul,
    output wire        aul,
    output wire        sing
);
  reg [15:0] bltcon0_q;
  reg [`BLITSIM_MODE_BITS] mode_q;

  always @(posedge clk)
    if (rst) begin
      bltcon0_q <= 0;
      bsh       <= 0;
      doff      <= 0;
      sign      <= 0;
      mode_q    <= 0;
    end else if (slot_end) begin
      if (reg_we)
        case ({reg_addr, 1'b0})
          `BLITSIM_BLTCON0:  bltcon0_q <= reg_wdata;
          `BLITSIM_BLTCON0L: if (ecs) bltcon0_q[`BLITSIM_MINTERM] <= reg_wdata[`BLITSIM_MINTERM];
          `BLITSIM_BLTCON1: begin
            bsh    <= reg_wdata[`BLITSIM_BSH];
            doff   <= reg_wdata[`BLITSIM_DOFF] && ecs;
            sign   <= reg_wdata[`BLITSIM_SIGN];
            mode_q <= reg_wdata[`BLITSIM_MODE_BITS];
          end
          default: ;
        endcase
      if (next_dot) begin
        bltcon0_q[`BLITSIM_ASH] <= next_ash;
        bsh <= bsh - 4'd1;
        sign <= next_sign;
      end
    end

  assign ash     = bltcon0_q[`BLITSIM_ASH];
  assign use_a   = bltcon0_q[`BLITSIM_USEA];
  assign use_b   = bltcon0_q[`BLITSIM_USEB];
  assign use_c   = bltcon0_q[`BLITSIM_USEC];
  assign use_d   = bltcon0_q[`BLITSIM_USED];
  assign minterm = bltcon0_q[`BLITSIM_MINTERM];

  assign line    = mode_q[`BLITSIM_LINE];
  assign efe     = mode_q[`BLITSIM_EFE] && !line;
  assign ife     = mode_q[`BLITSIM_IFE] && !line;
  assign fci     = mode_q[`BLITSIM_FCI];
  assign desc    = mode_q[`BLITSIM_DESC];
  assign sud     = mode_q[`BLITSIM_SUD];
  assign sul     = mode_q[`BLITSIM_SUL];
  assign aul     = mode_q[`BLITSIM_AUL];
  assign sing    = mode_q[`BLITSIM_SING];
endmodule

`default_nettype wire
