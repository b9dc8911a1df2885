// The size registers, and the counters that tell where in the rectangle a word is.
//
// The counters step early in a word and the flags are taken from them at its end, so no
// comparison lies on a path to the pointers. They wrap, which makes a size of 0 the largest.
// A line is a rectangle one dot wide, whatever its width field says.
`default_nettype none
`include "blitsim_regs.vh"

module blt_size (
    input  wire        clk,
    input  wire        rst,
    input  wire        slot_end,
    input  wire        ecs,
    input  wire        reg_we,
    input  wire [ 8:1] reg_addr,
    input  wire [15:0] reg_wdata,
    output wire        start,       // this write starts a blit
    // From the sequencer
    input  wire        line,
    input  wire        load,        // the cycle after start
    input  wire        count,       // a word's first slot passes
    input  wire        next_word,   // the slot before a word's first passes
    // Valid in all the slots of a word
    output reg         first_word,  // of its row
    output reg         last_word,   // of its row
    output reg         last_row
);
  reg [14:0] rows_q, rows_left_q;
  reg [10:0] words_q, words_left_q;

  wire write_size = reg_we && {reg_addr, 1'b0} == `BLITSIM_BLTSIZE;
  wire write_sizv = reg_we && {reg_addr, 1'b0} == `BLITSIM_BLTSIZV && ecs;
  wire write_sizh = reg_we && {reg_addr, 1'b0} == `BLITSIM_BLTSIZH && ecs;

  assign start = write_size || write_sizh;

  // BLTSIZE's fields are narrower than the counters, so its 0 has to be spelt out.
  wire [9:0] size_rows = reg_wdata[`BLITSIM_SIZE_ROWS];
  wire [5:0] size_words = reg_wdata[`BLITSIM_SIZE_WORDS];

  always @(posedge clk)
    if (rst) begin
      rows_q  <= 0;
      words_q <= 0;
    end else if (slot_end) begin
      if (write_size) begin
        rows_q  <= {4'd0, size_rows == 0, size_rows};
        words_q <= {4'd0, size_words == 0, size_words};
      end
      if (write_sizv) rows_q <= reg_wdata[`BLITSIM_SIZV_ROWS];
      if (write_sizh) words_q <= reg_wdata[`BLITSIM_SIZH_WORDS];
    end

  always @(posedge clk)
    if (rst) begin
      rows_left_q  <= 0;
      words_left_q <= 0;
      first_word   <= 0;
      last_word    <= 0;
      last_row     <= 0;
    end else if (slot_end) begin
      if (load) begin
        rows_left_q  <= rows_q;
        words_left_q <= words_q;
        last_word    <= 1;  // so that the next word is a first
      end else if (count) begin
        words_left_q <= last_word ? words_q : words_left_q - 11'd1;
        if (last_word) rows_left_q <= rows_left_q - 15'd1;
      end
      if (next_word) begin
        first_word <= last_word;
        last_word  <= words_left_q == 1 || line;
        last_row   <= rows_left_q == 1;
      end
    end
endmodule

`default_nettype wire
