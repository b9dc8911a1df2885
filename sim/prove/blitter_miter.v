// The legal inputs of two blitters, and the comparison of their outputs. A clock here is a bus
// cycle. miter.h says how the ports are joined, and docs/prove.md lists what is legal.
`default_nettype none
`include "blitsim_regs.vh"

module blitter_miter (
    input  wire        clk,
    // With all of these 0, every legal input can come.
    input  wire        set_settled,      // nothing is compared once a write has disturbed a line
    input  wire        set_playable,     // dma_on follows DMACON, and reset does not return
    input  wire        set_idle_writes,  // no write comes during a blit
    input  wire        set_any_edges,    // BBUSY and the interrupt are not compared
    input  wire        set_ocs,          // so no blit is very large
    input  wire        set_scripted,     // it begins with a write to each register, the size last
    input  wire        set_class,        // the script makes an area blit on a free bus, and no more
    input  wire [ 3:0] set_channels,     // of the class
    input  wire [ 9:0] set_rows,
    input  wire [ 5:0] set_words,

    input  wire        any_rst, any_ecs, any_dma_on, any_free, any_we,
    input  wire [ 8:1] any_addr,
    input  wire [15:0] any_wdata, any_rdata,

    output wire        rst, ecs, dma_on, reg_we,
    output wire [ 2:0] slot_free,
    output wire [ 8:1] reg_addr,
    output reg  [15:0] reg_wdata,
    output wire [15:0] mem_rdata,

    input  wire        dut_mem_req, dut_mem_we, dut_busy, dut_zero, dut_irq,
    input  wire        ref_mem_req, ref_mem_we, ref_busy, ref_zero, ref_irq,
    input  wire [ 1:0] dut_mem_chan, ref_mem_chan,
    input  wire [20:1] dut_mem_addr, ref_mem_addr,
    input  wire [15:0] dut_mem_wdata, ref_mem_wdata,

    output wire        differs,
    output wire        over,             // nothing more will be compared
    // For the scenario of a counterexample
    output wire        taken, fetches, stores,
    output wire [20:0] address
);
  // The script: reset in cycles 0 and 1, and then a write in every other cycle.

  localparam [5:0] SIZE_CYCLE = 40;
  reg [5:0] cycle_q = 0;
  wire scripting = set_scripted && cycle_q <= SIZE_CYCLE;
  wire [8:0] scripted_offset = cycle_q <= 24 ? `BLITSIM_BLTCON0 + cycle_q - 2
                             : cycle_q <= 32 ? `BLITSIM_BLTCMOD + cycle_q - 26
                             : cycle_q <= 38 ? `BLITSIM_BLTCDAT + cycle_q - 34 : `BLITSIM_BLTSIZE;

  always @(posedge clk) if (scripting) cycle_q <= cycle_q + 6'd1;

  // The bus. Reset takes two cycles or more, none of them free.

  reg powered_q = 0, ecs_q = 0, in_reset_q = 0, reset_began_q = 0;
  reg [1:0] free_q = 0;

  wire frees = set_scripted && cycle_q + 2 <= SIZE_CYCLE ? cycle_q[0] : set_class || any_free;
  wire may_reset = !set_playable && !free_q[0] && (in_reset_q || !free_q[1]);

  assign slot_free = {frees, free_q};
  assign rst       = !powered_q || reset_began_q || (may_reset && any_rst);
  assign ecs       = powered_q ? ecs_q : any_ecs && !set_ocs;
  assign mem_rdata = any_rdata;

  always @(posedge clk) begin
    powered_q     <= 1;
    ecs_q         <= ecs;
    in_reset_q    <= rst;
    reset_began_q <= rst && !in_reset_q;
    free_q        <= slot_free[2:1];
  end

  // Writes

  reg written_q = 0;  // the previous cycle wrote to the blitter
  reg [2:0] working_q = 0;  // in each of the last three slots; the last D can come that late
  reg [1:0] dmacon_q = 2'b11;
  reg dma_on_q = 1;

  wire scripted_we = scripting && !cycle_q[0];
  // Cores disagree on whether a word written to BLTBDAT is shifted into the first that is fetched.
  wire skips = set_class && set_channels[2] && scripted_offset == `BLITSIM_BLTBDAT;
  assign reg_addr = scripted_we ? scripted_offset[8:1] : any_addr;
  wire [8:0] offset = {reg_addr, 1'b0};
  wire to_blitter = offset >= `BLITSIM_BLTCON0 && offset <= `BLITSIM_BLTADAT;
  wire may_write = !slot_free[0] && !(to_blitter && written_q) && !(set_idle_writes && |working_q);
  assign reg_we = !rst && (scripting ? scripted_we && !skips : may_write && any_we);
  wire writes_size = reg_we && (offset == `BLITSIM_BLTSIZE || offset == `BLITSIM_BLTSIZH);

  always @* begin
    reg_wdata = any_wdata;
    if (set_class && scripted_we)
      case (offset)
        `BLITSIM_BLTCON0: reg_wdata[`BLITSIM_USEA:`BLITSIM_USED] = set_channels;
        `BLITSIM_BLTCON1: reg_wdata = any_wdata & {4'hf, 12'd1 << `BLITSIM_DESC};
        `BLITSIM_BLTSIZE: reg_wdata = {set_rows, set_words};
        default: ;
      endcase
  end

  wire [1:0] dma_bits = {reg_wdata[`BLITSIM_DMAEN], reg_wdata[`BLITSIM_BLTEN]};
  assign dma_on = set_playable ? dma_on_q || rst : any_dma_on;
  assign taken  = !slot_free[0] || (!set_playable && !dma_on);

  always @(posedge clk) begin
    written_q <= reg_we && to_blitter;
    dma_on_q  <= &dmacon_q || rst;
    if (rst) dmacon_q <= 2'b11;
    else if (reg_we && offset == `BLITSIM_DMACON)
      dmacon_q <= reg_wdata[`BLITSIM_SETCLR] ? dmacon_q | dma_bits : dmacon_q & ~dma_bits;

    if (rst) working_q <= 0;
    else if (writes_size || ref_busy) working_q <= 3'b111;
    else if (dma_on && slot_free[0]) working_q <= working_q >> 1;
  end

  // No rule covers a write while the reference draws a line, LINE being set during a blit, or LINE
  // being cleared in the cycle after a line's last slot.

  reg line_q = 0, disturbed_q = 0, dut_irq_q = 0, ref_irq_q = 0;
  wire line_d = reg_we && offset == `BLITSIM_BLTCON1 ? reg_wdata[`BLITSIM_LINE] : line_q && !rst;

  always @(posedge clk) begin
    line_q <= line_d;
    {dut_irq_q, ref_irq_q} <= rst ? 2'b00 : {dut_irq, ref_irq};
    if (reg_we && to_blitter && ref_busy && (line_q || line_d)) disturbed_q <= 1;
    if (ref_irq_q && line_q && !line_d && !rst) disturbed_q <= 1;
  end

  // The comparison

  wire [20:1] wrap = ecs ? 20'hfffff : 20'h3ffff;
  wire dut_access = dut_mem_req && slot_free[0], ref_access = ref_mem_req && slot_free[0];

  assign fetches = ref_access && !ref_mem_we;
  assign stores  = ref_access && ref_mem_we;
  assign address = {ref_mem_addr & wrap, 1'b0};

  wire access_differs = dut_access != ref_access
      || (ref_access && {dut_mem_we, dut_mem_chan} != {ref_mem_we, ref_mem_chan})
      || (ref_access && (dut_mem_addr & wrap) != address[20:1])
      || (stores && dut_mem_wdata != ref_mem_wdata);
  wire status_differs = dut_busy != ref_busy || (dut_irq && !dut_irq_q) != (ref_irq && !ref_irq_q);

  // A class ends with a look at BZERO, once its blit is over.
  reg ended_q = 0;
  wire ends = set_class && !scripting && working_q == 0;
  always @(posedge clk) if (ends) ended_q <= 1;

  assign over = ended_q || (set_settled && disturbed_q);
  assign differs = !rst && (access_differs || (status_differs && !set_any_edges)
                            || ((ends || !set_class) && dut_zero != ref_zero));
endmodule

`default_nettype wire
