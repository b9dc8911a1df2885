// The OCS/ECS blitter. This file only wires its units together.
//
//   blt_size <--> blt_sequencer --> blt_channels --> blt_pointers --> mem_addr
//                                        ^
//   blt_control <--> blt_line -----------'
//
//   mem_rdata --> blt_sources ---------> blt_result ----------------> mem_wdata, zero
//                 (blt_shifter)          (blt_minterm, blt_fill)
//
// Inputs hold for a whole slot (one bus cycle), and state changes only with slot_end.
`default_nettype none

module blt_core (
    input  wire        clk,
    input  wire        rst,        // synchronous; zeroes every register
    input  wire        slot_end,   // the last clock of a slot
    input  wire        ecs,
    input  wire        dma_on,     // DMAEN and BLTEN
    // verilator lint_off UNUSED
    input  wire [ 2:0] slot_free,  // bit 0 is this slot; the look-ahead is for other cores
    // verilator lint_on UNUSED
    // A register write, never in a free slot
    input  wire        reg_we,
    input  wire [ 8:1] reg_addr,
    input  wire [15:0] reg_wdata,
    // This slot's access; the others mean nothing without mem_req
    output wire        mem_req,
    output wire        mem_we,
    output wire [ 1:0] mem_chan,   // A-D are 0-3
    output wire [20:1] mem_addr,
    output wire [15:0] mem_wdata,
    input  wire [15:0] mem_rdata,  // valid with slot_end
    // Status
    output wire        busy,       // BBUSY
    output wire        zero,       // BZERO
    output wire        irq         // high in the slot in which BBUSY falls
);
  wire free = dma_on && slot_free[0];

  // BLTCON0 and BLTCON1
  wire [3:0] ash, bsh;
  wire [7:0] minterm;
  wire use_a, use_b, use_c, use_d, doff;
  wire line, desc, efe, ife, fci, sign, sud, sul, aul, sing;

  // Where the blit is
  wire start, load_size, set_zero, next_word, word_done, dot_done;
  wire slot_a, slot_b, slot_c, slot_gap, slot_d, slot_last_d;
  wire first_word, last_word, last_row, d_ready;

  // What this slot does
  wire fetch_a, fetch_b, fetch_c;
  wire [3:0] move;
  wire [1:0] modulo_chan;
  wire add_word, add_modulo, subtract;

  // Line mode
  wire [3:0] next_ash;
  wire x_wraps, x_back, y_steps, y_back, dot_hidden, next_sign;

  wire [15:0] a, b, c;

  blt_control control (
      .clk(clk), .rst(rst), .slot_end(slot_end), .ecs(ecs),
      .reg_we(reg_we), .reg_addr(reg_addr), .reg_wdata(reg_wdata),
      .dot_done(dot_done), .next_ash(next_ash), .next_sign(next_sign),
      .ash(ash), .use_a(use_a), .use_b(use_b), .use_c(use_c), .use_d(use_d), .minterm(minterm),
      .bsh(bsh), .doff(doff), .line(line), .efe(efe), .ife(ife), .fci(fci), .desc(desc),
      .sign(sign), .sud(sud), .sul(sul), .aul(aul), .sing(sing)
  );

  blt_size size (
      .clk(clk), .rst(rst), .slot_end(slot_end), .ecs(ecs),
      .reg_we(reg_we), .reg_addr(reg_addr), .reg_wdata(reg_wdata), .start(start),
      .line(line), .load(load_size), .count(free && slot_a), .next_word(next_word),
      .first_word(first_word), .last_word(last_word), .last_row(last_row)
  );

  blt_sequencer sequencer (
      .clk(clk), .rst(rst), .slot_end(slot_end), .start(start), .free(free),
      .line(line), .fill(efe || ife), .use_b(use_b), .use_c(use_c), .use_d(use_d),
      .final_word(last_word && last_row),
      .slot_a(slot_a), .slot_b(slot_b), .slot_c(slot_c), .slot_gap(slot_gap), .slot_d(slot_d),
      .slot_last_d(slot_last_d), .d_ready(d_ready),
      .load_size(load_size), .set_zero(set_zero), .next_word(next_word), .word_done(word_done),
      .dot_done(dot_done), .busy(busy), .irq(irq)
  );

  blt_line stepper (
      .clk(clk), .rst(rst), .slot_end(slot_end), .start(start), .dot_done(dot_done),
      .ash(ash), .sign(sign), .sud(sud), .sul(sul), .aul(aul), .sing(sing),
      .next_ash(next_ash), .x_wraps(x_wraps), .x_back(x_back), .y_steps(y_steps), .y_back(y_back),
      .dot_hidden(dot_hidden)
  );

  blt_channels channels (
      .free(free), .slot_a(slot_a), .slot_b(slot_b), .slot_c(slot_c), .slot_gap(slot_gap),
      .slot_d(slot_d), .slot_last_d(slot_last_d),
      .d_ready(d_ready), .first_word(first_word), .last_word(last_word),
      .use_a(use_a), .use_b(use_b), .use_c(use_c), .use_d(use_d),
      .doff(doff), .desc(desc), .line(line), .sign(sign),
      .x_wraps(x_wraps), .x_back(x_back), .y_steps(y_steps), .y_back(y_back),
      .dot_hidden(dot_hidden),
      .mem_req(mem_req), .mem_we(mem_we), .chan(mem_chan),
      .fetch_a(fetch_a), .fetch_b(fetch_b), .fetch_c(fetch_c),
      .move(move), .add_word(add_word), .add_modulo(add_modulo), .modulo_chan(modulo_chan),
      .subtract(subtract)
  );

  blt_pointers pointers (
      .clk(clk), .rst(rst), .slot_end(slot_end),
      .reg_we(reg_we), .reg_addr(reg_addr), .reg_wdata(reg_wdata),
      .free(free), .line(line), .chan(mem_chan), .move(move), .add_word(add_word),
      .add_modulo(add_modulo), .modulo_chan(modulo_chan), .subtract(subtract),
      .address(mem_addr), .next_sign(next_sign)
  );

  blt_sources sources (
      .clk(clk), .rst(rst), .slot_end(slot_end),
      .reg_we(reg_we), .reg_addr(reg_addr), .reg_wdata(reg_wdata), .mem_rdata(mem_rdata),
      .start(start), .free(free), .slot_a(slot_a), .slot_c(slot_c),
      .fetch_a(fetch_a), .fetch_b(fetch_b), .fetch_c(fetch_c),
      .first_word(first_word), .last_word(last_word),
      .line(line), .desc(desc), .ash(ash), .bsh(bsh),
      .a(a), .b(b), .c(c)
  );

  blt_result result (
      .clk(clk), .rst(rst), .slot_end(slot_end),
      .set_zero(set_zero), .sources_done(line ? free && slot_c : word_done),
      .first_word(first_word), .minterm(minterm), .efe(efe), .ife(ife), .fci(fci),
      .a(a), .b(b), .c(c), .d(mem_wdata), .zero(zero)
  );
endmodule

`default_nettype wire
