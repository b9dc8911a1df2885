// Replays one case of a recording, from standard input, on units that power up as all X. What the
// protocol calls junk is X too. After reset every output must be what it was in Verilator, and so
// neither X nor Z.
`default_nettype none
`include "ports.vh"

module replay_blitter;
  reg clk = 0, rst, slot_end, ecs, dma_on, reg_we;
  reg [2:0] slot_free;
  reg [8:1] reg_addr;
  reg [15:0] reg_wdata, mem_rdata;
  wire mem_req, mem_we;
  wire reading = mem_req && !mem_we && slot_free[0] && slot_end;

  blt_core unit (
      .clk(clk), .rst(rst), .slot_end(slot_end), .ecs(ecs), .dma_on(dma_on), .slot_free(slot_free),
      .reg_we(reg_we), .reg_addr(reg_we ? reg_addr : 8'bx), .reg_wdata(reg_we ? reg_wdata : 16'bx),
      .mem_req(mem_req), .mem_we(mem_we), .mem_rdata(reading ? mem_rdata : 16'bx)
  );
endmodule

module replay_collision;
  reg clk = 0, rst, ecs, aga, pix_en, reg_we, reg_re;
  reg [9:0] beam_x;
  reg [8:0] beam_y;
  reg [8:1] reg_addr;
  reg [63:0] reg_wdata;

  clx_core #(.AGA(1)) unit (
      .clk(clk), .rst(rst), .ecs(ecs), .aga(aga),
      .pix_en(pix_en), .beam_x(beam_x), .beam_y(beam_y), .reg_we(reg_we), .reg_re(reg_re),
      .reg_addr(reg_we || reg_re ? reg_addr : 8'bx), .reg_wdata(reg_we ? reg_wdata : 64'bx)
  );
endmodule

module replay;
  localparam STDIN = 32'h8000_0000;

  replay_blitter blitter ();
  replay_collision collision ();

  reg is_pixel;
  reg [`FOURSTATE_BITS-1:0] inputs, expected, outputs;
  integer clocks = 0, compared = 0;

  initial begin
    while ($fscanf(STDIN, "%b %h %h\n", is_pixel, inputs, expected) == 3) begin
      if (is_pixel) `COLLISION_INPUTS(collision) = inputs;
      else `BLITTER_INPUTS(blitter) = inputs;
      #1 clocks = clocks + 1;
      outputs = is_pixel ? `COLLISION_OUTPUTS(collision.unit) : `BLITTER_OUTPUTS(blitter.unit);
      if (!(is_pixel ? collision.rst : blitter.rst)) begin
        if (outputs !== expected)
          $fatal(1, "clock %0d: the outputs are\n%0b in Icarus\n%0b in Verilator", clocks, outputs,
                 expected);
        compared = compared + 1;
      end
      {collision.clk, blitter.clk} = {is_pixel, !is_pixel};
      #1 {collision.clk, blitter.clk} = 0;
    end
    if (!$feof(STDIN) || compared == 0) $fatal(1, "a bad recording after clock %0d", clocks);
    $display("%0d", compared);
    $finish;
  end
endmodule

`default_nettype wire
