// A whole Denise round clx_core, for `blitsim build --denise whole_denise --clocks-per-slot 4`.
//
// Each clock is a hires pixel. As on the chip, the beam is counted from the strobe, and the kind of
// strobe tells whether the line is blank.
module whole_denise #(
`ifdef STROBE_CYCLE
    parameter [7:0] STROBE_CYCLE = `STROBE_CYCLE
`else
    parameter [7:0] STROBE_CYCLE = 226  // in which Agnus is taken to send it
`endif
) (
    input  wire        clk, rst, ecs, aga,
    input  wire [ 5:0] phase,
    input  wire [ 1:0] strobe,
    input  wire [ 8:1] rga,
    input  wire [63:0] db,
    output reg  [15:0] clxdat
);
  localparam [1:0] STRHOR = 3;
  localparam [7:0] LAST_CYCLE = 226;
  localparam [8:1] CLXDAT = 8'h07, NO_ACCESS = 8'hff;

  reg [7:0] cycle_q;
  reg shown_q, announced_q;  // this line is not blank; nor was that of the latest strobe

  wire cycle_ends = phase == 3;
  wire [7:0] cycle = strobe != 0 ? STROBE_CYCLE : cycle_q;
  wire announced = strobe != 0 ? strobe == STRHOR : announced_q;

  // A strobe late in a line is that of the next.
  wire shown = STROBE_CYCLE <= LAST_CYCLE / 2 || cycle == 0 ? announced : shown_q;

  always @(posedge clk)
    if (cycle_ends) begin
      cycle_q     <= cycle == LAST_CYCLE ? 8'd0 : cycle + 8'd1;
      announced_q <= announced;
      shown_q     <= shown;
    end

  // The pixels of cycle 0 follow those of cycle 226.
  wire [9:0] beam_x = {cycle == 0 ? LAST_CYCLE + 8'd1 : cycle, phase[1:0]};
  wire reads = cycle_ends && rga == CLXDAT;
  wire writes = cycle_ends && rga != CLXDAT && rga != NO_ACCESS;
  wire [15:0] hits;

  clx_core #(.AGA(1)) core (
      .clk(clk), .rst(rst), .ecs(ecs), .aga(aga),
      .pix_en(1'b1), .beam_x(beam_x), .beam_y(shown ? 9'd26 : 9'd0), .hires(),
      .reg_we(writes), .reg_re(reads), .reg_addr(rga), .reg_wdata(db), .clxdat(hits)
  );

  always @(posedge clk) if (reads) clxdat <= hits;
endmodule
