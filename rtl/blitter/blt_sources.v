// The three sources on their way to the minterm: data registers, A's masks, and the shifts.
//
// A is shifted in the cycle after its slot, and B in the cycle after it is loaded, be that cycle
// free or not. No cycle is both A's slot and a load of B, so one shifter does for the two.
//
//   slot      A        B         C         A
//   loaded    BLTADAT  BLTBDAT   BLTCDAT
//   shifted            a         b
//   used                                   a, b, c
`default_nettype none
`include "blitsim_regs.vh"

module blt_sources (
    input  wire        clk,
    input  wire        rst,
    input  wire        slot_end,
    input  wire        reg_we,
    input  wire [ 8:1] reg_addr,
    input  wire [15:0] reg_wdata,
    input  wire [15:0] mem_rdata,
    // Where the blit is
    input  wire        start,
    input  wire        free,
    input  wire        slot_a,
    input  wire        slot_c,
    input  wire        fetch_a,
    input  wire        fetch_b,
    input  wire        fetch_c,
    input  wire        first_word,
    input  wire        last_word,
    // BLTCON0 and BLTCON1
    input  wire        line,
    input  wire        desc,
    input  wire [ 3:0] ash,
    input  wire [ 3:0] bsh,
    // All three are valid from the cycle after slot C until the next slot A has passed
    output reg  [15:0] a,
    output reg  [15:0] b,
    output reg  [15:0] c            // BLTCDAT
);
  reg [15:0] bltafwm_q, bltalwm_q, bltadat_q, bltbdat_q;
  reg [15:0] previous_a_q, previous_b_q;
  reg shift_a_q, shift_b_q;  // whose turn it is in the shifter

  wire [15:0] data_d = reg_we ? reg_wdata : mem_rdata;

  always @(posedge clk)
    if (rst) begin
      bltafwm_q <= 0;
      bltalwm_q <= 0;
      bltadat_q <= 0;
      bltbdat_q <= 0;
      c         <= 0;
      shift_a_q <= 0;
      shift_b_q <= 0;
    end else if (slot_end) begin
      shift_a_q <= free && slot_a;
      shift_b_q <= free && fetch_b;
      if (reg_we)
        case ({reg_addr, 1'b0})
          `BLITSIM_BLTAFWM: bltafwm_q <= reg_wdata;
          `BLITSIM_BLTALWM: bltalwm_q <= reg_wdata;
          `BLITSIM_BLTADAT: bltadat_q <= data_d;
          `BLITSIM_BLTBDAT: begin
            bltbdat_q <= data_d;
            shift_b_q <= 1;
          end
          `BLITSIM_BLTCDAT: c <= data_d;
          default: ;
        endcase
      if (free) begin
        if (fetch_a) bltadat_q <= data_d;
        if (fetch_b) bltbdat_q <= data_d;
        if (fetch_c) c <= data_d;
      end
    end

  // A line's A has only the first mask and goes right, with nothing coming in.
  wire [15:0] masked_a = bltadat_q & (first_word ? bltafwm_q : 16'hFFFF)
                                   & (last_word && !line ? bltalwm_q : 16'hFFFF);
  wire [15:0] shifted;

  blt_shifter shifter (
      .word(shift_b_q ? bltbdat_q : masked_a),
      .previous(shift_b_q ? previous_b_q : previous_a_q),
      .amount(shift_b_q ? bsh : ash),
      .left(desc && (shift_b_q || !line)),
      .shifted(shifted)
  );

  always @(posedge clk)
    if (rst) begin
      a            <= 0;
      b            <= 0;
      previous_a_q <= 0;
      previous_b_q <= 0;
    end else if (slot_end) begin
      if (shift_a_q) a <= shifted;

      if (line && free && slot_c) b <= {16{bltbdat_q[bsh]}};  // the line's pattern
      else if (shift_b_q) b <= shifted;

      if (start) begin
        previous_a_q <= 0;
        previous_b_q <= 0;
      end else begin
        if (shift_a_q && !line) previous_a_q <= masked_a;
        if (shift_b_q) previous_b_q <= bltbdat_q;
      end
    end
endmodule

`default_nettype wire
