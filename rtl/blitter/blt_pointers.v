// The four pointers and their modulos, in words, round one adder that takes two cycles.
//
//   cycle   n                                         n + 1
//           the pointer is on the bus, and goes to    the sum goes back to the pointer, and is
//           the adder's registers with its modulo     forwarded if the channel has this slot too
//
// The modulo is the adder's second operand and the word is its carry in:
//
//   pointer + modulo + word
//   pointer - modulo - word  =  pointer + ~modulo + !word
//
// Register writes arrive a cycle late too. So an access in the cycle after a write uses the old
// pointer, and its sum then replaces what was written: the write is lost, as in the chip.
`default_nettype none
`include "blitsim_regs.vh"

module blt_pointers (
    input  wire        clk,
    input  wire        rst,
    input  wire        slot_end,
    input  wire        reg_we,
    input  wire [ 8:1] reg_addr,
    input  wire [15:0] reg_wdata,
    input  wire        line,
    // This cycle's pointer, and how it moves
    input  wire [ 1:0] chan,
    input  wire        move,
    input  wire        add_word,
    input  wire        add_modulo,
    input  wire [ 1:0] modulo_chan,
    input  wire        subtract,
    output wire [20:1] address,
    output wire        next_sign     // a line keeps its error term in BLTAPT
);
  reg [20:1] bltapt_q, bltbpt_q, bltcpt_q, bltdpt_q;
  reg [15:1] bltamod_q, bltbmod_q, bltcmod_q, bltdmod_q;

  // The previous cycle's write
  reg late_we_q;
  reg [8:1] late_addr_q;
  reg [15:0] late_wdata_q;

  // The previous cycle's move
  reg moving_q;
  reg [1:0] moving_chan_q;
  reg [20:1] base_q;
  reg [15:1] offset_q;
  reg carry_q;

  wire [20:1] sum = base_q + {{5{offset_q[15]}}, offset_q} + {19'd0, carry_q};

  assign address = moving_q && moving_chan_q == chan ? sum
                 : chan == `BLITSIM_CHAN_A           ? bltapt_q
                 : chan == `BLITSIM_CHAN_B           ? bltbpt_q
                 : chan == `BLITSIM_CHAN_C           ? bltcpt_q
                 :                                     bltdpt_q;
  assign next_sign = bltapt_q[15];

  wire [15:1] modulo = !add_modulo                    ? 15'd0
                     : modulo_chan == `BLITSIM_CHAN_A ? bltamod_q
                     : modulo_chan == `BLITSIM_CHAN_B ? bltbmod_q
                     : modulo_chan == `BLITSIM_CHAN_C ? bltcmod_q
                     :                                  bltdmod_q;

  // The cycle of a write moves no pointer, so one multiplexer serves all four.
  wire [20:1] pointer_d = moving_q ? sum : {late_wdata_q[4:0], late_wdata_q[15:1]};

  always @(posedge clk)
    if (rst) begin
      {bltapt_q, bltbpt_q, bltcpt_q, bltdpt_q} <= 0;
      {bltamod_q, bltbmod_q, bltcmod_q, bltdmod_q} <= 0;
      {late_we_q, late_addr_q, late_wdata_q} <= 0;
      {moving_q, moving_chan_q, base_q, offset_q, carry_q} <= 0;
    end else if (slot_end) begin
      if (moving_q)
        case (moving_chan_q)
          `BLITSIM_CHAN_A: bltapt_q <= pointer_d;
          `BLITSIM_CHAN_B: bltbpt_q <= pointer_d;
          `BLITSIM_CHAN_C: bltcpt_q <= pointer_d;
          `BLITSIM_CHAN_D: bltdpt_q <= line ? bltcpt_q : pointer_d;
        endcase
      if (late_we_q)
        case ({late_addr_q, 1'b0})
          `BLITSIM_BLTAPTH: bltapt_q[20:16] <= pointer_d[20:16];
          `BLITSIM_BLTBPTH: bltbpt_q[20:16] <= pointer_d[20:16];
          `BLITSIM_BLTCPTH: bltcpt_q[20:16] <= pointer_d[20:16];
          `BLITSIM_BLTDPTH: bltdpt_q[20:16] <= pointer_d[20:16];
          `BLITSIM_BLTAPTL: bltapt_q[15:1] <= pointer_d[15:1];
          `BLITSIM_BLTBPTL: bltbpt_q[15:1] <= pointer_d[15:1];
          `BLITSIM_BLTCPTL: bltcpt_q[15:1] <= pointer_d[15:1];
          `BLITSIM_BLTDPTL: bltdpt_q[15:1] <= pointer_d[15:1];
          `BLITSIM_BLTAMOD: bltamod_q <= late_wdata_q[15:1];
          `BLITSIM_BLTBMOD: bltbmod_q <= late_wdata_q[15:1];
          `BLITSIM_BLTCMOD: bltcmod_q <= late_wdata_q[15:1];
          `BLITSIM_BLTDMOD: bltdmod_q <= late_wdata_q[15:1];
          default: ;
        endcase

      late_we_q    <= reg_we;
      late_addr_q  <= reg_addr;
      late_wdata_q <= reg_wdata;

      moving_q      <= move;
      moving_chan_q <= chan;
      base_q        <= address;
      offset_q      <= subtract ? ~modulo : modulo;
      carry_q       <= add_word ^ subtract;
    end
endmodule

`default_nettype wire
