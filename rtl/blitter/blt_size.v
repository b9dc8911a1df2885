// The size registers, and the counters that tell where in the rectangle a word is.
//
// The counters are loaded in the cycle after the size write, so a slot in that cycle still belongs
// to the old blit. They wrap, which makes a size of 0 the largest. The word counter runs one word
// ahead, so that last_word comes straight from a register.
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
    output wire        size_write,  // this write starts a blit
    output reg         restart,     // the cycle after size_write
    input  wire        count,       // a word ends
    // The word that is under way. In a line, a row is a dot and a word is one pass of it.
    output reg         first_word,  // of its row
    output reg         last_word,   // of its row
    output wire        final_word   // of the blit
);
  reg [14:0] height_q, rows_left_q;
  reg [10:0] width_q;
  reg [10:0] next_word_q;  // its place in the row, from 1

  wire write_size = reg_we && {reg_addr, 1'b0} == `BLITSIM_BLTSIZE;
  wire write_sizv = reg_we && {reg_addr, 1'b0} == `BLITSIM_BLTSIZV && ecs;
  wire write_sizh = reg_we && {reg_addr, 1'b0} == `BLITSIM_BLTSIZH && ecs;

  assign size_write = write_size || write_sizh;
  assign final_word = last_word && rows_left_q == 1;

  // BLTSIZE's fields are narrower than the counters, so its 0 has to be spelt out.
  wire [9:0] size_rows = reg_wdata[`BLITSIM_SIZE_ROWS];
  wire [5:0] size_words = reg_wdata[`BLITSIM_SIZE_WORDS];

  always @(posedge clk)
    if (rst) begin
      rows_left_q <= 0;
      next_word_q <= 0;
      first_word  <= 0;
      last_word   <= 0;
      height_q    <= 0;
      width_q     <= 0;
      restart     <= 0;
    end else if (slot_end) begin
      if (restart || (count && last_word)) begin
        rows_left_q <= restart ? height_q : rows_left_q - 15'd1;
        next_word_q <= 2;
        first_word  <= 1;
        last_word   <= width_q == 1;
      end else if (count) begin
        first_word  <= 0;
        last_word   <= width_q == next_word_q;
        next_word_q <= next_word_q + 11'd1;
      end

      if (write_size || write_sizv)
        height_q <= write_size ? {4'd0, size_rows == 0, size_rows} : reg_wdata[`BLITSIM_SIZV_ROWS];
      if (size_write)
        width_q <= write_size ? {4'd0, size_words == 0, size_words} : reg_wdata[`BLITSIM_SIZH_WORDS];
      restart <= size_write;
    end

`ifdef BLITSIM_ASSERT
  reg [10:0] words_done_q;  // in this row
  reg sized_q;
  wire [10:0] last_place = width_q - 11'd1;
  always @(posedge clk)
    if (rst) sized_q <= 0;
    else begin
      if (slot_end && restart) sized_q <= 1;
      if (slot_end && (restart || count))
        words_done_q <= restart || words_done_q == last_place ? 11'd0 : words_done_q + 11'd1;
      if (sized_q && !restart) begin
        assert (words_done_q <= last_place);
        assert (next_word_q == words_done_q + 11'd2);
        assert (first_word == (words_done_q == 0));
        assert (last_word == (words_done_q == last_place));
      end
    end
`endif
endmodule

`default_nettype wire
