// Which channel has the slot, and how its pointer moves.
//
//   stage   area mode   line mode
//   1       fetch A     first pass: BLTAPT gains a modulo; a later one: BLTCPT takes the y step
//   2       fetch B     fetch B; last pass: BLTBPT gains BLTBMOD
//   3       fetch C     fetch C; first pass: BLTCPT takes the x step
//                       last pass, instead: store the dot; BLTDPT follows BLTCPT
//
// In area mode D has no stage of its own. It is owed from two cycles after a word ends, and takes
// the first slot in which no source asks for the bus and stage 1 has no token. If several tokens
// make two sources ask at once, C fetches.
`default_nettype none
`include "blitsim_regs.vh"

module blt_channels (
    input  wire       clk,
    input  wire       rst,
    input  wire       slot_end,
    // Where the blit is
    input  wire       free,
    input  wire [3:1] stage,
    input  wire       starting,
    input  wire       word_ends,
    input  wire       first_word,
    input  wire       last_word,
    // BLTCON0 and BLTCON1
    input  wire       use_a,
    input  wire       use_b,
    input  wire       use_c,
    input  wire       use_d,
    input  wire       desc,
    input  wire       line,
    input  wire       sign,
    // From blt_line
    input  wire       line_moves,
    input  wire       line_back,
    input  wire       dot_shown,
    // What the slot does if this cycle is free
    output wire       fetch_a,
    output wire       fetch_b,
    output wire       fetch_c,
    output wire       store,
    output wire [1:0] chan,
    output wire       move,         // the channel's pointer; see blt_pointers for the rest
    output wire       add_word,
    output wire       add_modulo,
    output wire [1:0] modulo_chan,
    output wire       subtract
);
  reg [2:1] ended_q;  // a word ended this many cycles ago
  reg owed_q;
  reg late_desc_q;  // the pointers see DESC a cycle after the shifters

  wire asks_a = stage[1] && use_a && !line;
  wire asks_b = stage[2] && use_b;
  wire asks_c = stage[3] && use_c;

  wire owed = owed_q && use_d && !line;
  wire store_word = owed && !stage[1] && !asks_b && !asks_c;
  wire dot_slot = line && stage[3] && last_word;

  assign fetch_a = asks_a && !asks_b && !asks_c;
  assign fetch_b = asks_b && !asks_a && !asks_c;
  assign fetch_c = (asks_c && !dot_slot) || (asks_a && asks_b);
  assign store   = store_word || (dot_slot && use_c && dot_shown);

  wire error_slot = stage[1] && first_word;
  wire [1:0] line_chan = asks_b && !asks_c ? `BLITSIM_CHAN_B
                       : stage[3]          ? (last_word ? `BLITSIM_CHAN_D : `BLITSIM_CHAN_C)
                       : first_word        ? `BLITSIM_CHAN_A
                       :                     `BLITSIM_CHAN_C;
  wire [1:0] area_chan = asks_c || (asks_a && asks_b) ? `BLITSIM_CHAN_C
                       : asks_a                       ? `BLITSIM_CHAN_A
                       : asks_b                       ? `BLITSIM_CHAN_B
                       :                                `BLITSIM_CHAN_D;
  assign chan = line ? line_chan : area_chan;

  // D runs a word behind, so its row ends while the sources' next one begins.
  wire row_ends = asks_a || asks_b || asks_c ? last_word : first_word;

  assign move        = line ? line_moves : asks_a || asks_b || asks_c || store_word;
  assign add_word    = !line || stage[3];
  assign add_modulo  = line ? !stage[3] : row_ends;
  assign modulo_chan = line && error_slot && sign ? `BLITSIM_CHAN_B : chan;
  assign subtract    = line ? line_back : late_desc_q;

  always @(posedge clk)
    if (rst) begin
      owed_q      <= 0;
      ended_q     <= 0;
      late_desc_q <= 0;
    end else if (slot_end) begin
      // Of words that end in successive cycles, only the first owes a D.
      owed_q      <= ended_q == 2'b01 || (owed && !starting && !(free && store_word));
      ended_q     <= {ended_q[1], word_ends};
      late_desc_q <= desc;
    end
endmodule

`default_nettype wire
