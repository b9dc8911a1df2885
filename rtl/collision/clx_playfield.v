// The six planes, with BPLCON0 and BPLCON1.
//
// BPL1DAT is the last word of a fetch group. It is written half-way through a bus cycle, and one
// bus cycle later all six words go into their shifters:
//
//   beam_x   4c+2             4c+6
//            BPL1DAT written  load: the first pixel, if there is no scroll
`default_nettype none
`include "blitsim_regs.vh"

module clx_playfield (
    input  wire        clk,
    input  wire        rst,
    input  wire        reg_we,
    input  wire [ 8:1] reg_addr,
    input  wire [15:0] reg_wdata,
    // The beam
    input  wire        line_start,
    input  wire        pix_en,
    input  wire [ 1:0] phase,       // the hires pixel within the bus cycle
    // BPLCON0
    output reg         hires,
    output reg         dual_pf,
    // The previous pixel
    output wire [ 5:0] planes,
    output reg         begun        // it is not left of this line's first, unscrolled
);
  localparam [1:0] LOAD_PHASE = 2;
  localparam HIRES_PLANES = 4;  // the bus has no time for more

  reg [2:0] depth_q;
  reg [3:0] odd_scroll_q, even_scroll_q;
  reg fetched_q;  // a group is waiting to be loaded

  wire load = fetched_q && phase == LOAD_PHASE;

  always @(posedge clk)
    if (rst) begin
      hires         <= 0;
      depth_q       <= 0;
      dual_pf       <= 0;
      odd_scroll_q  <= 0;
      even_scroll_q <= 0;
    end else if (reg_we)
      case ({reg_addr, 1'b0})
        `BLITSIM_BPLCON0: begin
          hires   <= reg_wdata[`BLITSIM_HIRES];
          depth_q <= reg_wdata[`BLITSIM_BPU];
          dual_pf <= reg_wdata[`BLITSIM_DBLPF];
        end
        `BLITSIM_BPLCON1: begin
          odd_scroll_q  <= reg_wdata[`BLITSIM_PF1H];
          even_scroll_q <= reg_wdata[`BLITSIM_PF2H];
        end
        default: ;
      endcase

  always @(posedge clk)
    if (rst || line_start) begin
      fetched_q <= 0;
      begun     <= 0;
    end else begin
      if (load) begin
        fetched_q <= 0;
        begun     <= 1;
      end
      if (reg_we && {reg_addr, 1'b0} == `BLITSIM_BPL1DAT) fetched_q <= 1;
    end

  // The scroll counts lores pixels, in hires too.
  wire [4:0] odd_delay = {1'b0, odd_scroll_q} << hires;
  wire [4:0] even_delay = {1'b0, even_scroll_q} << hires;
  wire [5:0] pixels;

  genvar n;
  generate
    for (n = 0; n < 6; n = n + 1) begin : plane  // plane n + 1
      localparam DELAY_BITS = n < HIRES_PLANES ? 5 : 4;
      clx_plane #(.INDEX(n), .DELAY_BITS(DELAY_BITS)) shifter (
          .clk(clk), .rst(rst), .reg_we(reg_we), .reg_addr(reg_addr), .reg_wdata(reg_wdata),
          .line_start(line_start), .pix_en(pix_en), .load(load), .pixel(pixels[n]),
          .delay(n % 2 == 0 ? odd_delay[DELAY_BITS-1:0] : even_delay[DELAY_BITS-1:0])
      );
    end
  endgenerate

  assign planes = pixels & ~(6'b111111 << depth_q);
endmodule

`default_nettype wire
