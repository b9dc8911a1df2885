// Replays one case of a recording, from standard input, on a chipset_top that powers up as all X.
// After reset every output must be what it was in Verilator, and so neither X nor Z.
`default_nettype none
`include "ports.vh"

module replay;
  localparam STDIN = 32'h8000_0000;

  reg clk = 0, pix_clk = 0;
  reg rst, slot_end, ecs, reg_we, reg_re, video_we, video_re;
  reg [2:0] slot_free;
  reg [8:1] reg_addr, video_addr;
  reg [15:0] reg_wdata, mem_rdata, video_wdata;
  reg [10:0] beam_x;
  reg [8:0] beam_y;
  wire mem_req, mem_we;

  // Data that the protocol calls junk is X.
  wire reading = mem_req && !mem_we && slot_free[0] && slot_end;

  chipset_top chipset (
      .clk(clk), .rst(rst), .slot_end(slot_end), .ecs(ecs), .slot_free(slot_free),
      .reg_we(reg_we), .reg_re(reg_re), .reg_addr(reg_addr), .reg_wdata(reg_we ? reg_wdata : 16'bx),
      .mem_req(mem_req), .mem_we(mem_we), .mem_rdata(reading ? mem_rdata : 16'bx),
      .pix_clk(pix_clk), .beam_x(beam_x), .beam_y(beam_y),
      .video_we(video_we), .video_re(video_re), .video_addr(video_addr),
      .video_wdata(video_we ? video_wdata : 16'bx)
  );

  reg is_pixel;
  reg [`FOURSTATE_INPUT_BITS-1:0] inputs;
  reg [`FOURSTATE_OUTPUT_BITS-1:0] expected;
  wire [`FOURSTATE_OUTPUT_BITS-1:0] outputs = `FOURSTATE_OUTPUTS(chipset);
  integer clocks = 0, compared = 0;

  initial begin
    while ($fscanf(STDIN, "%b %h %h\n", is_pixel, inputs, expected) == 3) begin
      `FOURSTATE_INPUTS(replay) = inputs;
      #1 clocks = clocks + 1;
      if (!rst) begin
        if (outputs !== expected)
          $fatal(1, "clock %0d: the outputs are\n%b in Icarus\n%b in Verilator", clocks, outputs,
                 expected);
        compared = compared + 1;
      end
      {pix_clk, clk} = {is_pixel, !is_pixel};
      #1 {pix_clk, clk} = 0;
    end
    if (!$feof(STDIN) || compared == 0) $fatal(1, "a bad recording after clock %0d", clocks);
    $display("%0d", compared);
    $finish;
  end
endmodule

`default_nettype wire
