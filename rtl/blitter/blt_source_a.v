// Source A: BLTADAT, the masks for the first and the last word of a row, and the shift by ASH.
//
// A is masked and shifted in the slot in which its word ends. With two tokens that slot can also
// fetch A, and then the word is taken straight from the bus.
`default_nettype none
`include "blitsim_regs.vh"

module blt_source_a (
    input  wire        clk,
    input  wire        rst,
    input  wire        slot_end,
    input  wire        reg_we,
    input  wire [ 8:1] reg_addr,
    input  wire [15:0] bus_data,    // fetched if this cycle is free, and otherwise written
    // Where the blit is
    input  wire        size_write,
    input  wire        free,
    input  wire        fetch,       // if this cycle is free
    input  wire        word_ends,
    input  wire        first_word,
    input  wire        last_word,
    // BLTCON0 and BLTCON1
    input  wire        line,
    input  wire        desc,
    input  wire [ 3:0] ash,
    output reg  [15:0] a            // valid in the cycle after word_ends
);
  reg [15:0] bltadat_q, bltafwm_q, bltalwm_q;
  reg [15:0] previous_q;

  wire [15:0] masked = (fetch ? bus_data : bltadat_q) & (first_word ? bltafwm_q : 16'hFFFF)
                                                      & (last_word ? bltalwm_q : 16'hFFFF);
  wire [15:0] shifted;

  // A line's A goes right, with nothing coming in.
  blt_shifter shifter (
      .word(masked), .previous(line ? 16'd0 : previous_q), .amount(ash), .left(desc && !line),
      .shifted(shifted)
  );

  always @(posedge clk)
    if (rst) begin
      a          <= 0;
      previous_q <= 0;
      bltadat_q  <= 0;
      bltafwm_q  <= 0;
      bltalwm_q  <= 0;
    end else if (slot_end) begin
      if (word_ends) begin
        a          <= shifted;
        previous_q <= masked;
      end
      if (size_write) previous_q <= 0;

      if (free && fetch) bltadat_q <= bus_data;
      if (reg_we)
        case ({reg_addr, 1'b0})
          `BLITSIM_BLTADAT: bltadat_q <= bus_data;
          `BLITSIM_BLTAFWM: bltafwm_q <= bus_data;
          `BLITSIM_BLTALWM: bltalwm_q <= bus_data;
          default: ;
        endcase
    end
endmodule

`default_nettype wire
