// The OCS/ECS blitter. This file wires its units together.
//
//   blt_size <--> blt_sequencer --> blt_channels --> blt_pointers --> mem_addr
//                                        ^
//   blt_control <--> blt_line -----------'
//
//               .-> blt_source_a (blt_shifter) -.
//   mem_rdata --+-> blt_source_b (blt_shifter) -+--> blt_result ----> mem_wdata, zero
//               '-> blt_source_c ---------------'    (blt_minterm, blt_fill)
//
// Inputs hold for a whole bus cycle, and state changes only with slot_end.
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
    // A register write. One to the blitter is never in a free slot, nor directly after another.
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
    output wire        irq         // high in a blit's last slot
);
  wire free = dma_on && slot_free[0];

  // BLTCON0 and BLTCON1
  wire [3:0] ash, bsh;
  wire [7:0] minterm;
  wire use_a, use_b, use_c, use_d, doff;
  wire line, desc, fill, efe, fci, sign, sud, sul, aul, sing;

  // Where the blit is
  wire [3:1] stage;
  wire size_write, restart, starting, word_ends, count;
  wire first_word, last_word, final_word;

  // What the slot does if this cycle is free
  wire fetch_a, fetch_b, fetch_c, store;
  wire fetch = fetch_a || fetch_b || fetch_c;
  wire [3:0] pointer_of, modulo_of;
  wire move, add_word, subtract;

  // Line mode
  wire [3:0] next_ash;
  wire x_moves, x_back, y_moves, y_back, dot_shown, next_dot, next_sign;

  wire [15:0] a, b, c;
  wire [15:0] bus_data = slot_free[0] ? mem_rdata : reg_wdata;

  assign mem_req  = free && (fetch || store);
  assign mem_we   = store;
  assign mem_chan = {fetch_c || store, fetch_b || store};

  blt_control control (
      .clk(clk), .rst(rst), .slot_end(slot_end), .ecs(ecs),
      .reg_we(reg_we), .reg_addr(reg_addr), .reg_wdata(reg_wdata),
      .next_dot(next_dot), .next_ash(next_ash), .next_sign(next_sign),
      .ash(ash), .use_a(use_a), .use_b(use_b), .use_c(use_c), .use_d(use_d), .minterm(minterm),
      .bsh(bsh), .doff(doff), .line(line), .fill(fill), .efe(efe), .fci(fci), .desc(desc),
      .sign(sign), .sud(sud), .sul(sul), .aul(aul), .sing(sing)
  );

  blt_size size (
      .clk(clk), .rst(rst), .slot_end(slot_end), .ecs(ecs),
      .reg_we(reg_we), .reg_addr(reg_addr), .reg_wdata(reg_wdata),
      .size_write(size_write), .restart(restart), .count(count),
      .first_word(first_word), .last_word(last_word), .final_word(final_word)
  );

  blt_sequencer sequencer (
      .clk(clk), .rst(rst), .slot_end(slot_end), .free(free), .restart(restart),
      .line(line), .fill(fill), .use_b(use_b), .use_c(use_c), .use_d(use_d),
      .final_word(final_word), .stage(stage),
      .starting(starting), .word_ends(word_ends), .count(count), .busy(busy), .irq(irq)
  );

  blt_line stepper (
      .clk(clk), .rst(rst), .slot_end(slot_end),
      .restart(restart), .pass_begins(line && free && stage[1]),
      .first_pass(first_word), .last_pass(last_word),
      .use_c(use_c), .ash(ash), .sign(sign), .sud(sud), .sul(sul), .aul(aul), .sing(sing),
      .x_moves(x_moves), .x_back(x_back), .y_moves(y_moves), .y_back(y_back),
      .dot_shown(dot_shown), .next_dot(next_dot), .next_ash(next_ash)
  );

  blt_channels channels (
      .clk(clk), .rst(rst), .slot_end(slot_end),
      .free(free), .stage(stage), .starting(starting), .word_ends(word_ends),
      .first_word(first_word), .last_word(last_word),
      .use_a(use_a), .use_b(use_b), .use_c(use_c), .use_d(use_d),
      .desc(desc), .line(line), .sign(sign),
      .x_moves(x_moves), .x_back(x_back), .y_moves(y_moves), .y_back(y_back),
      .dot_shown(dot_shown),
      .fetch_a(fetch_a), .fetch_b(fetch_b), .fetch_c(fetch_c), .store(store),
      .pointer_of(pointer_of), .move(move), .add_word(add_word), .modulo_of(modulo_of),
      .subtract(subtract)
  );

  blt_pointers pointers (
      .clk(clk), .rst(rst), .slot_end(slot_end),
      .reg_we(reg_we), .reg_addr(reg_addr), .reg_wdata(reg_wdata), .line(line),
      .pointer_of(pointer_of), .move(free && move), .add_word(add_word), .modulo_of(modulo_of),
      .subtract(subtract), .address(mem_addr), .next_sign(next_sign)
  );

  blt_source_a source_a (
      .clk(clk), .rst(rst), .slot_end(slot_end),
      .reg_we(reg_we), .reg_addr(reg_addr), .bus_data(bus_data), .mem_rdata(mem_rdata),
      .size_write(size_write), .free(free), .fetch(fetch_a), .word_ends(word_ends),
      .first_word(first_word), .last_word(last_word), .line(line), .desc(desc), .ash(ash), .a(a)
  );

  blt_source_b source_b (
      .clk(clk), .rst(rst), .slot_end(slot_end),
      .reg_we(reg_we), .reg_addr(reg_addr), .bus_data(bus_data),
      .size_write(size_write), .fetch(free && fetch_b),
      .take_pattern(line && free && stage[3] && (!use_b || (first_word && !last_word))),
      .desc(desc), .bsh(bsh), .b(b)
  );

  blt_source_c source_c (
      .clk(clk), .rst(rst), .slot_end(slot_end),
      .reg_we(reg_we), .reg_addr(reg_addr), .bus_data(bus_data), .fetch(free && fetch_c), .c(c)
  );

  blt_result result (
      .clk(clk), .rst(rst), .slot_end(slot_end),
      .starting(starting), .sources_done(word_ends && !(line && last_word)),
      .first_word(first_word), .fetch(free && fetch),
      .minterm(minterm), .fill(fill), .efe(efe), .fci(fci), .doff(doff),
      .a(a), .b(b), .c(c), .mem_rdata(mem_rdata), .mem_wdata(mem_wdata), .zero(zero)
  );
endmodule

`default_nettype wire
