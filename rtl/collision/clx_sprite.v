// One sprite: its registers and its shifter. Collisions ask only whether a pixel is opaque, so
// DATA and DATB share the shifter. The vertical position is the DMA's business, and is not kept.
`default_nettype none
`include "blitsim_regs.vh"

module clx_sprite #(
    parameter [8:0] INDEX = 0,
    parameter WIDTH = 16
) (
    input  wire             clk,
    input  wire             rst,
    input  wire             reg_we,
    input  wire [      8:1] reg_addr,
    input  wire [WIDTH-1:0] reg_wdata,
    input  wire             lores_end,  // a lores pixel ends
    input  wire [      8:0] x,
    output wire             opaque
);
  localparam [8:0] SPRPOS = `BLITSIM_SPR0POS + 9'd8 * INDEX;
  localparam [8:0] SPRCTL = `BLITSIM_SPR0CTL + 9'd8 * INDEX;
  localparam [8:0] SPRDATA = `BLITSIM_SPR0DATA + 9'd8 * INDEX;
  localparam [8:0] SPRDATB = `BLITSIM_SPR0DATB + 9'd8 * INDEX;

  // verilator lint_off UNUSEDSIGNAL
  wire [15:0] reg_word = reg_wdata[WIDTH-1-:16];
  // verilator lint_on UNUSEDSIGNAL

  reg [8:0] h_q;
  reg [WIDTH-1:0] data_q, datb_q, shifter_q;
  reg armed_q, matched_q;

  // The pixel after a match comes straight from the data, while the shifter takes the rest.
  wire [WIDTH-1:0] row = matched_q ? data_q | datb_q : shifter_q;
  assign opaque = row[WIDTH-1];

  always @(posedge clk)
    if (rst) begin
      shifter_q <= 0;
      matched_q <= 0;
    end else if (lores_end) begin
      shifter_q <= row << 1;
      matched_q <= armed_q && x == h_q;
    end

  always @(posedge clk)
    if (rst) begin
      h_q     <= 0;
      data_q  <= 0;
      datb_q  <= 0;
      armed_q <= 0;
    end else if (reg_we && reg_addr[8:3] == SPRPOS[8:3])
      case (reg_addr[2:1])
        SPRPOS[2:1]: h_q[8:1] <= reg_word[`BLITSIM_POS_H];
        SPRCTL[2:1]: begin
          h_q[0]  <= reg_word[`BLITSIM_CTL_H];
          armed_q <= 0;
        end
        SPRDATA[2:1]: begin
          data_q  <= reg_wdata;
          armed_q <= 1;
        end
        SPRDATB[2:1]: datb_q <= reg_wdata;
      endcase
endmodule

`default_nettype wire
