// A self-checking bench made with blitref_pkg. It runs random blits on a busy bus, and compares a
// core with the model in every cycle. Define CORE to test another module with blt_core's ports.
`ifndef CORE
`define CORE blt_core
`endif

module blitter_bench;
  import blitref_pkg::*;

  localparam int Blits = 2000;
  localparam int RamWords = 256 * 1024;
  localparam bit [8:0] BLTCON0 = 9'h040, BLTSIZE = 9'h058, BLTADAT = 9'h074;

  bit clk = 0, rst = 1, reg_we = 0;
  bit [2:0] slot_free = '1;
  bit [8:1] reg_addr;
  bit [15:0] reg_wdata;
  logic mem_req, mem_we, busy, zero, irq;
  logic [1:0] mem_chan;
  logic [20:1] mem_addr;
  logic [15:0] mem_wdata, mem_rdata;

  `CORE core (
      .slot_end(1'b1),
      .ecs(1'b0),
      .dma_on(1'b1),
      .*
  );

  // The core has a RAM of its own, so that its mistakes cannot reach the model.
  bit [15:0] ram[RamWords];
  wire [17:0] ram_index = 18'(mem_addr);
  wire access = mem_req && slot_free[0];
  assign mem_rdata = ram[ram_index];

  chandle model;
  int cycles = 0;

  function automatic blitref_cycle_t core_pins();
    blitref_cycle_t pins = '0;
    if (access) begin
      pins.access = 1;
      pins.channel = mem_chan;
      pins.address = 21'({ram_index, 1'b0});
      pins.data = mem_we ? mem_wdata : mem_rdata;
    end
    pins.busy = busy;
    pins.irq  = irq;
    return pins;
  endfunction

  function automatic string describe(blitref_cycle_t pins);
    string text = $sformatf("busy %b, irq %b", pins.busy, pins.irq);
    if (!pins.access) return {"no access, ", text};
    return $sformatf("%c at $%h = $%h, %s", "A" + 8'(pins.channel), pins.address, pins.data, text);
  endfunction

  // One cycle. The core is told two cycles ahead whether the bus will be free.
  task automatic run_cycle(bit free_later);
    blitref_cycle_t expected = blitref_tick(model, slot_free[0]);
    blitref_cycle_t seen;
    #1 seen = core_pins();
    if (seen != expected)
      $fatal(1, "cycle %0d: core: %s; model: %s", cycles, describe(seen), describe(expected));
    clk = 1;
    #1 clk = 0;
    if (seen.access && seen.channel == 3) ram[18'(seen.address>>1)] = seen.data;
    slot_free = {free_later, slot_free[2:1]};
    cycles++;
  endtask

  task automatic write_register(bit [8:0] offset, bit [15:0] value);
    while (slot_free[0]) run_cycle(0);
    {reg_we, reg_addr, reg_wdata} = {1'b1, offset[8:1], value};
    run_cycle(1);
    blitref_write(model, 16'(offset), value);
    reg_we = 0;
  endtask

  task automatic run_random_blit();
    for (bit [8:0] offset = BLTCON0; offset <= BLTADAT; offset += 2) begin
      if (offset != BLTSIZE) write_register(offset, 16'($urandom));
    end
    write_register(BLTSIZE, {10'($urandom_range(1, 4)), 6'($urandom_range(1, 4))});
    while (!blitref_idle(model)) run_cycle($urandom_range(99) < 70);
    if (zero != blitref_zero(model))
      $fatal(1, "cycle %0d: core: BZERO %b; model: BZERO %b", cycles, zero, !zero);
  endtask

  initial begin
    model = blitref_new(0);
    foreach (ram[i]) begin
      ram[i] = 16'($urandom);
      blitref_poke(model, 2 * i, ram[i]);
    end
    repeat (4) #1 clk = !clk;
    rst = 0;

    repeat (Blits) run_random_blit();
    $display("%0d blits passed in %0d cycles", Blits, cycles);
    blitref_delete(model);
    $finish;
  end
endmodule
