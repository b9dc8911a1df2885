// One sprite: its registers and its shifter. Collisions ask only whether a pixel is opaque, so
// DATA and DATB share the shifter. The vertical position is the DMA's business, and is not kept.
`default_nettype none
`include "blitsim_regs.vh"

module clx_sprite #(
    parameter [8:0] INDEX = 0
) (
    input  wire        clk,
    input  wire        rst,
    input  wire        reg_we,
    input  wire [ 8:1] reg_addr,
    input  wire [15:0] reg_wdata,
    input  wire        line_start,
    input  wire        lores_en,    // a lores pixel begins
    input  wire [ 8:0] beam_h,      // the position of a sprite that begins with it
    output wire        opaque       // in the previous pixel
);
  localparam [8:0] SPRPOS = `BLITSIM_SPR0POS + 9'd8 * INDEX;
  localparam [8:0] SPRCTL = `BLITSIM_SPR0CTL + 9'd8 * INDEX;
  localparam [8:0] SPRDATA = `BLITSIM_SPR0DATA + 9'd8 * INDEX;
  localparam [8:0] SPRDATB = `BLITSIM_SPR0DATB + 9'd8 * INDEX;

  reg [8:0] h_q;
  reg [15:0] data_q, datb_q, shifter_q;
  reg armed_q;

  always @(posedge clk)
    if (rst) begin
      h_q     <= 0;
      data_q  <= 0;
      datb_q  <= 0;
      armed_q <= 0;
    end else if (reg_we)
      case ({reg_addr, 1'b0})
        SPRPOS:  h_q[8:1] <= reg_wdata[`BLITSIM_POS_H];
        SPRCTL: begin
          h_q[0]  <= reg_wdata[`BLITSIM_CTL_H];
          armed_q <= 0;
        end
        SPRDATA: begin
          data_q  <= reg_wdata;
          armed_q <= 1;
        end
        SPRDATB: datb_q <= reg_wdata;
        default: ;
      endcase

  always @(posedge clk)
    if (rst || line_start) shifter_q <= 0;
    else if (lores_en) shifter_q <= armed_q && beam_h == h_q ? data_q | datb_q : shifter_q << 1;

  assign opaque = shifter_q[15];
endmodule

`default_nettype wire
