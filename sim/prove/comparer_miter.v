// The legal inputs of two comparers, and the comparison of what their reads return. miter.h says
// how the ports are joined, and docs/prove.md lists what is legal.
//
// A comparer may take up to 8 clocks over a pixel, and may move only with pix_en. So a pixel or a
// write has *settled* once 8 pixels outside the window have followed it.
`default_nettype none
`include "blitsim_regs.vh"

module comparer_miter (
    input  wire        clk,
    input  wire        set_aga,      // both have eight planes
    input  wire        set_in_step,  // a pixel's hits reach the same read in both
    // CLXCON is written and CLXDAT read before the first pixel, and writes and pixels settle before
    // each other. A change of dual_pf counts as a write.
    input  wire        set_settled,
    // The clocks from a read to the later of the two answers, and from each side's answer to that
    input  wire [ 3:0] set_latency, set_dut_delay, set_ref_delay,

    input  wire        any_rst, any_aga, any_pix_en, any_in_window, any_dual_pf, any_we, any_read,
    input  wire [ 7:0] any_planes, any_sprites,
    input  wire [ 8:1] any_addr,
    input  wire [15:0] any_wdata,

    output wire        rst, aga, pix_en, in_window, dual_pf, reg_we, clx_read,
    output wire [ 7:0] planes, sprites,
    output wire [ 8:1] reg_addr,
    output wire [15:0] reg_wdata,

    input  wire [15:0] dut_clxdat, ref_clxdat,

    output wire        differs,
    output wire        over,         // nothing more will be compared
    output wire [15:0] dut_answer, ref_answer
);
  localparam LAG = 8;

  // Reset takes 9 clocks or more, and 8 idle ones follow it.

  reg powered_q = 0, aga_q = 0;
  reg [4:0] age_q = 0;
  wire running = age_q == 2 * LAG + 1;
  wire resets_again = running && any_rst;
  assign rst = age_q <= LAG || resets_again;
  assign aga = set_aga && (powered_q ? aga_q : any_aga);

  always @(posedge clk) begin
    powered_q <= 1;
    aga_q     <= aga;
    if (resets_again) age_q <= 1;
    else if (!running && !(age_q == LAG && any_rst)) age_q <= age_q + 5'd1;
  end

  // Pixels, writes and reads

  reg [LAG-1:0] pixels_q = 0, writes_q = 0;  // that have not settled
  reg [LAG:1] reads_q = 0, last_reads_q = 0, trusted_reads_q = 0;  // in each of the last clocks
  reg dual_pf_q = 0, clxcon_written_q = 0, cleared_q = 0;

  wire active = running && !rst;
  wire may_write = active && !(set_settled && pixels_q != 0);
  wire trusted = !set_settled || cleared_q;

  assign reg_we    = may_write && any_we;
  assign reg_addr  = any_addr;
  assign reg_wdata = any_wdata;
  assign dual_pf   = may_write ? any_dual_pf : dual_pf_q;
  assign clx_read  = active && any_read && !reg_we && !reads_q[1];

  wire writes = reg_we || dual_pf != dual_pf_q;
  wire may_collide = active && trusted && !(set_settled && (writes || writes_q != 0));

  assign pix_en    = any_pix_en || (!rst && !running);
  assign in_window = any_in_window && (may_collide || !pix_en);
  assign planes    = any_planes & {aga, aga, 6'h3f};
  assign sprites   = any_sprites;

  wire pixel = pix_en && in_window;
  wire [LAG:0] reads = {reads_q, clx_read};
  wire [LAG:0] trusted_reads = {trusted_reads_q, clx_read && trusted};
  wire [LAG:0] last_reads = {last_reads_q, set_in_step || (!pixel && pixels_q == 0)};

  always @(posedge clk) begin
    pixels_q         <= rst ? 0 : pixels_q >> pix_en | {pixel, 7'd0};
    writes_q         <= rst ? 0 : writes_q >> pix_en | {writes, 7'd0};
    reads_q          <= reads[LAG-1:0];
    trusted_reads_q  <= rst ? 0 : trusted_reads[LAG-1:0];
    last_reads_q     <= last_reads[LAG-1:0];
    dual_pf_q        <= dual_pf;
    clxcon_written_q <= !rst && (clxcon_written_q || (reg_we && {reg_addr, 1'b0} == `BLITSIM_CLXCON));
    cleared_q        <= !rst && (cleared_q || (clx_read && clxcon_written_q && writes_q == 0));
  end

  // The comparison. Unless the two are in step, a hit may come with a later read in one of them, so
  // the answers are joined up to a read before which all pixels have settled.

  reg [16*LAG-1:0] dut_history_q = 0, ref_history_q = 0;
  reg [15:0] dut_joined_q = 0, ref_joined_q = 0;
  wire [16*LAG+15:0] dut_history = {dut_history_q, dut_clxdat};
  wire [16*LAG+15:0] ref_history = {ref_history_q, ref_clxdat};
  wire answered = !rst && trusted_reads[set_latency];
  wire compared = answered && last_reads[set_latency];

  assign dut_answer = dut_history[16*set_dut_delay+:16] | (set_in_step ? 16'd0 : dut_joined_q);
  assign ref_answer = ref_history[16*set_ref_delay+:16] | (set_in_step ? 16'd0 : ref_joined_q);

  always @(posedge clk) begin
    dut_history_q <= dut_history[16*LAG-1:0];
    ref_history_q <= ref_history[16*LAG-1:0];
    if (rst || compared) {dut_joined_q, ref_joined_q} <= 0;
    else if (answered) {dut_joined_q, ref_joined_q} <= {dut_answer, ref_answer};
  end

  assign over    = 0;
  assign differs = compared && dut_answer != ref_answer;
endmodule

`default_nettype wire
