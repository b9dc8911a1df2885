// What each slot does: its access to chip RAM, and its use of the one pointer adder.
//
//   slot     area mode                     line mode
//   A        fetch A                       BLTAPT += BLTBMOD if SIGN, else BLTAMOD
//   B        fetch B                       fetch B; BLTBPT += BLTBMOD
//   C        fetch C, or else store D      fetch C; BLTCPT takes the x step
//   GAP                                    BLTCPT takes the y step
//   D        store D, if C was fetched     store D; BLTDPT = BLTCPT
//   LAST_D   store D
//
// In area mode each access moves its pointer by a word, and by the modulo too at a row's end.
`default_nettype none
`include "blitsim_regs.vh"

module blt_channels (
    // Where the blit is
    input  wire       free,
    input  wire       slot_a,
    input  wire       slot_b,
    input  wire       slot_c,
    input  wire       slot_gap,
    input  wire       slot_d,
    input  wire       slot_last_d,
    input  wire       d_ready,
    input  wire       first_word,
    input  wire       last_word,
    // BLTCON0 and BLTCON1
    input  wire       use_a,
    input  wire       use_b,
    input  wire       use_c,
    input  wire       use_d,
    input  wire       doff,
    input  wire       desc,
    input  wire       line,
    input  wire       sign,
    // From blt_line
    input  wire       x_wraps,
    input  wire       x_back,
    input  wire       y_steps,
    input  wire       y_back,
    input  wire       dot_hidden,
    // The bus
    output wire       mem_req,
    output wire       mem_we,
    output wire [1:0] chan,
    // What the slot will do when it passes: see blt_sources and blt_pointers
    output wire       fetch_a,
    output wire       fetch_b,
    output wire       fetch_c,
    output wire [3:0] move,
    output wire       add_word,
    output wire       add_modulo,
    output wire [1:0] modulo_chan,
    output wire       subtract
);
  wire store_word = use_d && (slot_last_d || d_ready && (use_c ? slot_d : slot_c));
  wire store_dot = slot_d && use_c && !dot_hidden;
  wire store = (line ? store_dot : store_word) && !doff;

  assign fetch_a = slot_a && use_a && !line;
  assign fetch_b = slot_b && use_b;
  assign fetch_c = slot_c && use_c;

  assign chan = slot_a                                ? `BLITSIM_CHAN_A
              : slot_b                                ? `BLITSIM_CHAN_B
              : slot_c && (use_c || line) || slot_gap ? `BLITSIM_CHAN_C
              :                                         `BLITSIM_CHAN_D;
  assign mem_we = chan == `BLITSIM_CHAN_D;
  assign mem_req = free && (fetch_a || fetch_b || fetch_c || store);

  wire move_a = slot_a && use_a;
  wire move_c = line ? slot_c && x_wraps || slot_gap && y_steps : fetch_c;
  wire move_d = line ? slot_d : store_word;
  assign move = {move_d, move_c, fetch_b, move_a};

  // D runs a word behind, so its row ends while the sources' next one begins.
  wire row_ends = mem_we ? first_word : last_word;

  assign add_word    = !line || slot_c;
  assign add_modulo  = line ? !slot_c && !slot_d : row_ends;
  assign modulo_chan = line && slot_a && sign ? `BLITSIM_CHAN_B : chan;
  assign subtract    = line ? slot_c && x_back || slot_gap && y_back : desc;
endmodule

`default_nettype wire
