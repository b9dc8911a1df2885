// What the shim drives: the blitter and the collision unit, each on a clock of its own, so that
// nothing is evaluated for the unit that stands still.
//
// Each toggle of a tick input makes one whole clock pulse, so a clock costs one evaluation. The
// pulse ends the clock before, and registers the inputs of the next. So no logic hangs on a port
// and has to settle twice, and after the evaluation the outputs are those just before the next edge.
//
//   slot_tick   ___/"""""""""""\___________/""
//   clk         ___|___________|___________|__
//   reg_addr    ---<  clock 1  ><  clock 2 ><-
//   mem_rdata   --=-----------=-----------=---    = marks the moment in which it is not junk
`default_nettype none

`ifndef BLITSIM_CLOCKS_PER_SLOT
`define BLITSIM_CLOCKS_PER_SLOT 1
`endif

// The bench is not the design under test.
// verilator coverage_off
module blitsim_bench (
    // verilator tracing_off
    input  wire        power,            // low at first, for an asynchronous reset must see an edge
    input  wire [ 1:0] chipset,          // 0 OCS, 1 ECS, 2 AGA
    input  wire        slot_tick,
    input  wire        pixel_tick,
    // The blitter's next clock
    input  wire [ 5:0] next_flags,       // Cycle.flags
    input  wire        next_slot_end,
    input  wire [ 2:0] next_slot_free,
    input  wire [ 8:0] next_reg,
    input  wire [15:0] next_wdata,
    input  wire [15:0] read_data,        // for the clock that the next pulse ends
    output wire [ 6:0] flags,            // Pins.flags
    // The collision unit's next clock
    input  wire [31:0] next_video,       // see PixelClock in shim.cpp
    input  wire [63:0] next_video_wdata,
    // verilator lint_off UNUSEDSIGNAL
    input  wire [10:0] next_denise,      // of a whole Denise: {rst, strobe, rga}
    input  wire [ 5:0] next_phase,
    // verilator lint_on UNUSEDSIGNAL
    // For the waves, which stretch each pulse
    input  wire        hold_clk,
    input  wire        hold_pix_clk,
    input  wire        hold_rdata,
    // verilator tracing_on

    output wire [20:0] mem_address,      // in bytes
    output wire [15:0] mem_wdata,
    output wire        hires,
    output wire [15:0] clxdat,

    // verilator lint_off UNUSEDSIGNAL
    // Only the waves read these, and the shim sets them only for the waves.
    input  wire        mismatch,
    input  wire [63:0] cycle,
    input  wire [31:0] scenario_line,
    input  wire [ 8:1] cpu_register,     // each bus without its junk
    input  wire [15:0] cpu_value,
    input  wire [ 8:1] video_register,
    input  wire [15:0] video_value,
    input  wire [ 8:0] denise_line,
    input  wire [ 7:0] denise_cycle,
    input  wire [ 2:0] rtl_slot,         // there is an access, and its channel
    input  wire [20:0] rtl_address,
    input  wire [15:0] rtl_data,
    input  wire [ 2:0] model_slot,
    input  wire [20:0] model_address,
    input  wire [15:0] model_data,
    input  wire        model_busy,
    input  wire        model_zero,
    input  wire        model_irq,
    input  wire [ 3:0] model_stage,
    input  wire [ 3:0] model_tokens,
    input  wire [ 1:0] model_start,
    input  wire        model_owed,
    input  wire [15:0] model_clxdat
    // verilator lint_on UNUSEDSIGNAL
);
  // Bits of Cycle.flags
  localparam WRITE = 2, DMA_ON = 4, RESET = 5;

  // verilator tracing_off
  reg slot_tick_q = 0, pixel_tick_q = 0, slot_end_q = 0;
  // verilator lint_off UNUSEDSIGNAL
  reg [5:0] flags_q = 1 << RESET;
  reg [8:0] reg_q = 0;
  // verilator lint_on UNUSEDSIGNAL
  wire slot_edge_due = slot_tick != slot_tick_q;

  // A user's clock falls one step after the registers have changed, as it does with waves. A latch
  // that is open while the clock is high would otherwise miss their new values. Our units have none,
  // and the step would cost them a tenth of their speed.
`ifdef BLITSIM_BLITTER
  reg slot_tick_done = 0;
  always @(edge slot_tick_q) slot_tick_done <= slot_tick_q;
`else
  `define BLITSIM_BLITTER blt_core
  wire slot_tick_done = slot_tick_q;
`endif
`ifdef BLITSIM_USERS_PIXEL_CLOCK
  reg pixel_tick_done = 0;
  always @(edge pixel_tick_q) pixel_tick_done <= pixel_tick_q;
`else
  wire pixel_tick_done = pixel_tick_q;
`endif
  // verilator tracing_on

  // The blitter

  reg ecs = 0;
  reg [2:0] slot_free = 0;
  reg [15:0] reg_wdata = 0;
  wire clk = slot_tick != slot_tick_done || hold_clk;

  always @(posedge clk) begin
    slot_tick_q <= slot_tick;
    ecs         <= chipset != 0;
    flags_q     <= next_flags;
    slot_end_q  <= next_slot_end;
    slot_free   <= next_slot_free;
    reg_q       <= next_reg;
    reg_wdata   <= next_wdata;
  end

  wire rst = power && flags_q[RESET];
  wire slot_end = `BLITSIM_CLOCKS_PER_SLOT == 1 || slot_end_q;
  wire dma_on = flags_q[DMA_ON];
  wire reg_we = flags_q[WRITE] && !slot_free[0];  // a write that shares a slot is another chip's
  wire [8:1] reg_addr = reg_q[8:1];
  wire [15:0] mem_rdata = slot_edge_due || hold_rdata ? read_data : ~read_data;
  wire mem_req, mem_we, busy, zero, irq;
  wire [1:0] mem_chan;

  `BLITSIM_BLITTER blitter (
      .clk(clk), .rst(rst), .slot_end(slot_end), .ecs(ecs), .dma_on(dma_on), .slot_free(slot_free),
      .reg_we(reg_we), .reg_addr(reg_addr), .reg_wdata(reg_wdata),
      .mem_req(mem_req), .mem_we(mem_we), .mem_chan(mem_chan), .mem_addr(mem_address[20:1]),
      .mem_wdata(mem_wdata), .mem_rdata(mem_rdata),
      .busy(busy), .zero(zero), .irq(irq)
  );

  assign mem_address[0] = 1'b0;
  assign flags = {zero, mem_we, irq, busy, mem_req && slot_free[0], mem_chan};

`ifdef BLITSIM_DENISE
  // A whole Denise. Its clock rests high: the inputs change, it falls, and it rises. So after the
  // evaluation the outputs are those just after the edge.

  // verilator tracing_off
  reg denise_rst_q = 1;
  reg [1:0] chipset_q = 0;
  // verilator tracing_on
  reg [5:0] phase = 0;
  reg [1:0] strobe = 0;
  reg [8:1] rga = 8'hff;
  reg [63:0] db = 0;
  wire denise_clk = pixel_tick_q == pixel_tick_done && !hold_pix_clk;
  wire denise_rst = power && denise_rst_q;

  always @(edge pixel_tick) begin
    pixel_tick_q <= pixel_tick;
    chipset_q    <= chipset;
    phase        <= next_phase;
    db           <= next_video_wdata;
    {denise_rst_q, strobe, rga} <= next_denise;
  end

  `BLITSIM_DENISE denise (
`ifdef BLITSIM_DENISE_ECS
      .ecs(chipset_q != 0),
`endif
`ifdef BLITSIM_DENISE_AGA
      .aga(chipset_q == 2),
`endif
      .clk(denise_clk), .rst(denise_rst), .phase(phase), .strobe(strobe), .rga(rga),
      .db(db[63-:`BLITSIM_DENISE_BITS]), .clxdat(clxdat)
  );

  assign hires = 1'b0;
`else
  // The collision unit

  // verilator tracing_off
  reg [31:0] video_q = 1 << 30;
  // verilator tracing_on
  reg [1:0] chipset_q = 0;
  reg [63:0] video_wdata = 0;
  wire pix_clk = pixel_tick != pixel_tick_done || hold_pix_clk;

  always @(posedge pix_clk) begin
    pixel_tick_q <= pixel_tick;
    chipset_q    <= chipset;
    video_q      <= next_video;
    video_wdata  <= next_video_wdata;
  end

  wire [9:0] beam_x = video_q[9:0];
  wire [8:0] beam_y = video_q[18:10];
  wire [8:1] video_addr = video_q[26:19];
  wire pix_en = video_q[27];
  wire video_we = video_q[28];
  wire video_re = video_q[29];
  wire pix_rst = power && video_q[30];
  // verilator lint_off UNUSEDSIGNAL
  wire drain = video_q[31];  // for blitsim_comparer
  // verilator lint_on UNUSEDSIGNAL

  clx_core #(.AGA(1)) collision (
      .clk(pix_clk), .rst(pix_rst), .ecs(chipset_q != 0), .aga(chipset_q == 2),
      .pix_en(pix_en), .beam_x(beam_x), .beam_y(beam_y), .hires(hires),
      .reg_we(video_we), .reg_re(video_re), .reg_addr(video_addr), .reg_wdata(video_wdata),
      .clxdat(clxdat)
  );
`endif
endmodule
// verilator coverage_on

`default_nettype wire
