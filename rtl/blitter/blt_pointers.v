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
    // This cycle's pointer, and how it moves. Each vector has a bit for each channel.
    input  wire [ 3:0] pointer_of,
    input  wire        move,
    input  wire        add_word,
    input  wire [ 3:0] modulo_of,
    input  wire        subtract,
    output wire [20:1] address,
    output wire        next_sign     // a line keeps its error term in BLTAPT
);
  localparam A = `BLITSIM_CHAN_A, B = `BLITSIM_CHAN_B, C = `BLITSIM_CHAN_C, D = `BLITSIM_CHAN_D;

  reg [20:1] bltapt_q, bltbpt_q, bltcpt_q, bltdpt_q;
  reg [15:1] bltamod_q, bltbmod_q, bltcmod_q, bltdmod_q;

  // What the previous cycle left to do. The loads have a bit for each channel.
  reg [3:0] load_high_q, load_low_q, load_modulo_q;
  reg moved_q;  // the loads take the sum, and otherwise written_q
  reg [15:0] written_q;
  reg [20:1] base_q;
  reg [15:1] offset_q;
  reg carry_q;

  wire [20:1] sum = base_q + {{5{offset_q[15]}}, offset_q} + {19'd0, carry_q};
  wire [20:1] pointer = {20{pointer_of[A]}} & bltapt_q | {20{pointer_of[B]}} & bltbpt_q
                      | {20{pointer_of[C]}} & bltcpt_q | {20{pointer_of[D]}} & bltdpt_q;
  wire [15:1] modulo = {15{modulo_of[A]}} & bltamod_q | {15{modulo_of[B]}} & bltbmod_q
                     | {15{modulo_of[C]}} & bltcmod_q | {15{modulo_of[D]}} & bltdmod_q;

  assign address   = moved_q && (load_low_q & pointer_of) != 0 ? sum : pointer;
  assign next_sign = bltapt_q[15];

  // The cycle of a write moves no pointer, so one multiplexer serves all four.
  wire [20:1] pointer_d = moved_q ? sum : {written_q[4:0], written_q[15:1]};
  wire [20:1] bltdpt_d = moved_q && line ? bltcpt_q : pointer_d;

  always @(posedge clk)
    if (rst) begin
      {bltapt_q, bltbpt_q, bltcpt_q, bltdpt_q} <= 0;
      {bltamod_q, bltbmod_q, bltcmod_q, bltdmod_q} <= 0;
      {load_high_q, load_low_q, load_modulo_q, moved_q} <= 0;
      {written_q, base_q, offset_q, carry_q} <= 0;
    end else if (slot_end) begin
      // Cycle n + 1
      if (load_high_q[A]) bltapt_q[20:16] <= pointer_d[20:16];
      if (load_high_q[B]) bltbpt_q[20:16] <= pointer_d[20:16];
      if (load_high_q[C]) bltcpt_q[20:16] <= pointer_d[20:16];
      if (load_high_q[D]) bltdpt_q[20:16] <= bltdpt_d[20:16];
      if (load_low_q[A]) bltapt_q[15:1] <= pointer_d[15:1];
      if (load_low_q[B]) bltbpt_q[15:1] <= pointer_d[15:1];
      if (load_low_q[C]) bltcpt_q[15:1] <= pointer_d[15:1];
      if (load_low_q[D]) bltdpt_q[15:1] <= bltdpt_d[15:1];
      if (load_modulo_q[A]) bltamod_q <= written_q[15:1];
      if (load_modulo_q[B]) bltbmod_q <= written_q[15:1];
      if (load_modulo_q[C]) bltcmod_q <= written_q[15:1];
      if (load_modulo_q[D]) bltdmod_q <= written_q[15:1];

      // Cycle n
      moved_q       <= move;
      base_q        <= address;
      offset_q      <= subtract ? ~modulo : modulo;
      carry_q       <= add_word ^ subtract;
      written_q     <= reg_wdata;
      load_high_q   <= move ? pointer_of : 4'd0;
      load_low_q    <= move ? pointer_of : 4'd0;
      load_modulo_q <= 0;
      if (reg_we)
        case ({reg_addr, 1'b0})
          `BLITSIM_BLTAPTH: load_high_q[A] <= 1;
          `BLITSIM_BLTBPTH: load_high_q[B] <= 1;
          `BLITSIM_BLTCPTH: load_high_q[C] <= 1;
          `BLITSIM_BLTDPTH: load_high_q[D] <= 1;
          `BLITSIM_BLTAPTL: load_low_q[A] <= 1;
          `BLITSIM_BLTBPTL: load_low_q[B] <= 1;
          `BLITSIM_BLTCPTL: load_low_q[C] <= 1;
          `BLITSIM_BLTDPTL: load_low_q[D] <= 1;
          `BLITSIM_BLTAMOD: load_modulo_q[A] <= 1;
          `BLITSIM_BLTBMOD: load_modulo_q[B] <= 1;
          `BLITSIM_BLTCMOD: load_modulo_q[C] <= 1;
          `BLITSIM_BLTDMOD: load_modulo_q[D] <= 1;
          default: ;
        endcase
    end

`ifdef BLITSIM_ASSERT
  wire [20:1] distance = {{5{modulo[15]}}, modulo} + add_word;
  reg [20:1] step_q;
  always @(posedge clk) if (slot_end) step_q <= subtract ? -distance : distance;
  always @* begin
    if (!rst && moved_q) assert ({{5{offset_q[15]}}, offset_q} + {19'd0, carry_q} == step_q);
    // What the shared multiplexers rely on. A line can upset its tokens, but has no rule then.
    assert (!(move && reg_we));
    assert (line || (pointer_of & (pointer_of - 4'd1)) == 0);
  end
`endif
endmodule

`default_nettype wire
