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
    input  wire [15:0] mem_rdata,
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
  reg has_previous_q;  // a word has ended since the size write

  wire [15:0] masked = (fetch ? mem_rdata : bltadat_q) & (first_word ? bltafwm_q : 16'hFFFF)
                                                       & (last_word ? bltalwm_q : 16'hFFFF);
  wire [15:0] shifted;

  // A line's A goes right, with nothing coming in.
  blt_shifter shifter (
      .word(masked), .previous(has_previous_q && !line ? previous_q : 16'd0),
      .amount(ash), .left(desc && !line), .shifted(shifted)
  );

  always @(posedge clk)
    if (rst) begin
      a              <= 0;
      previous_q     <= 0;
      has_previous_q <= 0;
      bltadat_q      <= 0;
      bltafwm_q      <= 0;
      bltalwm_q      <= 0;
    end else if (slot_end) begin
      a <= shifted;
      if (word_ends) begin
        previous_q     <= masked;
        has_previous_q <= 1;
      end
      if (size_write) has_previous_q <= 0;

      if ((free && fetch) || (reg_we && {reg_addr, 1'b0} == `BLITSIM_BLTADAT)) bltadat_q <= bus_data;
      if (reg_we && {reg_addr, 1'b0} == `BLITSIM_BLTAFWM) bltafwm_q <= bus_data;
      if (reg_we && {reg_addr, 1'b0} == `BLITSIM_BLTALWM) bltalwm_q <= bus_data;
    end
endmodule

`default_nettype wire
