// The body shared by the claims about the whole blitter: a blt_core, `dut`, whose inputs may be
// anything in every clock. It is assumed only that the first clock resets it, and that the cycle
// of a register write is not free. Before that reset its state is arbitrary.

(* anyseq *) wire rst, slot_end, dma_on, reg_we;
(* anyconst *) wire ecs;
(* anyseq *) wire [2:0] slot_free;
(* anyseq *) wire [8:1] reg_addr;
(* anyseq *) wire [15:0] reg_wdata, mem_rdata;

wire mem_req, mem_we, busy, zero, irq;
wire [1:0] mem_chan;
wire [20:1] mem_addr;
wire [15:0] mem_wdata;

blt_core dut (.*);

reg was_reset = 0;
always @(posedge clk) was_reset <= 1;

always @* begin
  assume (was_reset || rst);
  assume (!(reg_we && slot_free[0]));
end

wire free = dma_on && slot_free[0];
wire [8:0] offset = {reg_addr, 1'b0};
wire size_write = reg_we && (offset == `BLITSIM_BLTSIZE || ecs && offset == `BLITSIM_BLTSIZH);

// The control registers as they were written.
reg [15:0] bltcon0, bltcon1;
always @(posedge clk)
  if (rst) {bltcon0, bltcon1} <= 0;
  else if (slot_end && reg_we) begin
    if (offset == `BLITSIM_BLTCON0) bltcon0 <= reg_wdata;
    if (offset == `BLITSIM_BLTCON1) bltcon1 <= reg_wdata;
  end

wire line = bltcon1[`BLITSIM_LINE];
wire doff = ecs && bltcon1[`BLITSIM_DOFF];

// How far the latest blit has come, as the ports show it.
reg size_written;  // in the previous cycle
reg waiting;  // for its first start-up slot
reg pending;  // from two cycles after the size write until the interrupt
reg [2:0] idle_slots;  // that have passed since the cycle in which BBUSY fell

localparam [2:0] DRAIN_SLOTS = 6;
wire first_slot = waiting && free;
wire drained = !busy && !pending && idle_slots == DRAIN_SLOTS;

always @(posedge clk)
  if (rst) begin
    {size_written, waiting, pending} <= 0;
    idle_slots <= DRAIN_SLOTS;
  end else if (slot_end) begin
    size_written <= size_write;
    waiting <= size_written || (waiting && !free);
    pending <= size_written || (pending && !irq);
    if (pending) idle_slots <= 0;
    else if (free && idle_slots != DRAIN_SLOTS) idle_slots <= idle_slots + 1;
  end
