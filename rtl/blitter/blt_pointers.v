// The four pointers and their modulos, in words, around one adder.
//
// The modulo is the adder's second operand and the word is its carry in:
//
//   pointer + modulo + word
//   pointer - modulo - word  =  pointer + ~modulo + !word
`default_nettype none
`include "blitsim_regs.vh"

module blt_pointers (
    input  wire        clk,
    input  wire        rst,
    input  wire        slot_end,
    input  wire        reg_we,
    input  wire [ 8:1] reg_addr,
    input  wire [15:0] reg_wdata,
    // This slot's sum
    input  wire        free,
    input  wire        line,
    input  wire [ 1:0] chan,         // whose pointer is on the bus and goes into the adder
    input  wire [ 3:0] move,         // by channel: this pointer takes the sum
    input  wire        add_word,
    input  wire        add_modulo,
    input  wire [ 1:0] modulo_chan,
    input  wire        subtract,
    output wire [20:1] address,
    output wire        next_sign     // a line keeps its error term in BLTAPT
);
  reg [20:1] bltapt_q, bltbpt_q, bltcpt_q, bltdpt_q;
  reg [15:1] bltamod_q, bltbmod_q, bltcmod_q, bltdmod_q;

  wire is_d = chan == `BLITSIM_CHAN_D;
  wire [20:1] source_pointer = chan == `BLITSIM_CHAN_A ? bltapt_q
                             : chan == `BLITSIM_CHAN_B ? bltbpt_q
                             :                           bltcpt_q;
  wire [15:1] modulo = !add_modulo                    ? 15'd0
                     : modulo_chan == `BLITSIM_CHAN_A ? bltamod_q
                     : modulo_chan == `BLITSIM_CHAN_B ? bltbmod_q
                     : modulo_chan == `BLITSIM_CHAN_C ? bltcmod_q
                     :                                  bltdmod_q;

  assign address   = is_d ? bltdpt_q : source_pointer;
  assign next_sign = bltapt_q[15];

  // In line mode BLTDPT follows BLTCPT.
  wire [20:1] base = is_d && !line ? bltdpt_q : source_pointer;
  wire [15:1] offset = subtract ? ~modulo : modulo;
  wire [20:1] sum = base + {{5{offset[15]}}, offset} + {19'd0, add_word ^ subtract};

  // A write is never in a free slot, so one multiplexer serves all four pointers.
  wire [20:1] pointer_d = reg_we ? {reg_wdata[4:0], reg_wdata[15:1]} : sum;

  always @(posedge clk)
    if (rst) begin
      bltapt_q  <= 0;
      bltbpt_q  <= 0;
      bltcpt_q  <= 0;
      bltdpt_q  <= 0;
      bltamod_q <= 0;
      bltbmod_q <= 0;
      bltcmod_q <= 0;
      bltdmod_q <= 0;
    end else if (slot_end) begin
      if (reg_we)
        case ({reg_addr, 1'b0})
          `BLITSIM_BLTAPTH: bltapt_q[20:16] <= pointer_d[20:16];
          `BLITSIM_BLTBPTH: bltbpt_q[20:16] <= pointer_d[20:16];
          `BLITSIM_BLTCPTH: bltcpt_q[20:16] <= pointer_d[20:16];
          `BLITSIM_BLTDPTH: bltdpt_q[20:16] <= pointer_d[20:16];
          `BLITSIM_BLTAPTL: bltapt_q[15:1] <= pointer_d[15:1];
          `BLITSIM_BLTBPTL: bltbpt_q[15:1] <= pointer_d[15:1];
          `BLITSIM_BLTCPTL: bltcpt_q[15:1] <= pointer_d[15:1];
          `BLITSIM_BLTDPTL: bltdpt_q[15:1] <= pointer_d[15:1];
          `BLITSIM_BLTAMOD: bltamod_q <= reg_wdata[15:1];
          `BLITSIM_BLTBMOD: bltbmod_q <= reg_wdata[15:1];
          `BLITSIM_BLTCMOD: bltcmod_q <= reg_wdata[15:1];
          `BLITSIM_BLTDMOD: bltdmod_q <= reg_wdata[15:1];
          default: ;
        endcase
      if (free) begin
        if (move[`BLITSIM_CHAN_A]) bltapt_q <= pointer_d;
        if (move[`BLITSIM_CHAN_B]) bltbpt_q <= pointer_d;
        if (move[`BLITSIM_CHAN_C]) bltcpt_q <= pointer_d;
        if (move[`BLITSIM_CHAN_D]) bltdpt_q <= pointer_d;
      end
    end
endmodule

`default_nettype wire
