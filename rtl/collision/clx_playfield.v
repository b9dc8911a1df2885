// The planes: BPLCON0, BPLCON1 and FMODE, which decide when each plane's shifter is loaded.
//
// A write to BPL1DAT makes every plane hold its word, and leaves the odd and the even planes
// waiting. Each half loads at the end of the first lores pixel in which x minus its scroll is a
// multiple of the period. That is the lores pixels of one fetch: 16 for each word, or 8 in hires.
// So the scroll is compared with the beam, and is no delay. With a scroll of 1:
//
//   x                $7E  $7F  $80  $81  $82  $83
//   BPL1DAT written        1
//   waiting           0    0    1    1    0    0
//   load                             1
//   pixel out         -    -    -    -   1st  2nd
//
// A plane beyond BPLCON0's count is never loaded, so its shifter runs out to 0.
`default_nettype none
`include "blitsim_regs.vh"

module clx_playfield #(
    parameter PLANES = 6,
    parameter WIDTH = 16
) (
    input  wire              clk,
    input  wire              rst,
    input  wire              aga,        // there are planes 7 and 8, and FMODE
    input  wire              reg_we,
    input  wire [       8:1] reg_addr,
    input  wire [ WIDTH-1:0] reg_wdata,
    // The beam
    input  wire              step,       // a pixel ends
    input  wire              lores_end,  // so does a lores pixel
    input  wire [       5:0] x,          // in lores pixels
    // BPLCON0
    output reg               hires,
    output reg               dual_pf,
    // This pixel
    output wire [PLANES-1:0] planes
);
  // verilator lint_off UNUSEDSIGNAL
  wire [15:0] reg_word = reg_wdata[WIDTH-1-:16];
  // verilator lint_on UNUSEDSIGNAL

  reg [3:0] count_q;  // of planes
  reg [5:0] odd_scroll_q, even_scroll_q;
  reg [1:0] fmode_q;  // a fetch has 1, 2, 2 or 4 words
  reg odd_waiting_q, even_waiting_q;

  // The period is a power of two, so it divides x - scroll if their low bits are the same.
  wire [5:0] period_mask = {&fmode_q, |fmode_q, 4'b1111} >> hires;
  wire odd_load = odd_waiting_q && lores_end && ((x ^ odd_scroll_q) & period_mask) == 0;
  wire even_load = even_waiting_q && lores_end && ((x ^ even_scroll_q) & period_mask) == 0;

  // A count of more planes than can be fetched is taken as 0.
  wire [3:0] most = hires && fmode_q == 0 ? 4'd4 : 4'd8;
  wire [7:0] shown = count_q > most ? 8'd0 : ~(8'hff << count_q) & {aga, aga, 6'h3f};
  // verilator lint_off UNUSEDSIGNAL
  wire [7:0] loads = shown & (8'h55 & {8{odd_load}} | 8'haa & {8{even_load}});
  // verilator lint_on UNUSEDSIGNAL

  always @(posedge clk)
    if (rst) begin
      odd_waiting_q  <= 0;
      even_waiting_q <= 0;
    end else if (reg_we && {reg_addr, 1'b0} == `BLITSIM_BPL1DAT) begin
      odd_waiting_q  <= 1;
      even_waiting_q <= 1;
    end else begin
      if (odd_load) odd_waiting_q <= 0;
      if (even_load) even_waiting_q <= 0;
    end

  always @(posedge clk)
    if (rst) begin
      hires         <= 0;
      count_q       <= 0;
      dual_pf       <= 0;
      odd_scroll_q  <= 0;
      even_scroll_q <= 0;
      fmode_q       <= 0;
    end else if (reg_we)
      case ({reg_addr, 1'b0})
        `BLITSIM_BPLCON0: begin
          hires   <= reg_word[`BLITSIM_HIRES];
          count_q <= {aga && reg_word[`BLITSIM_BPU3], reg_word[`BLITSIM_BPU]};
          dual_pf <= reg_word[`BLITSIM_DBLPF];
        end
        `BLITSIM_BPLCON1: begin
          odd_scroll_q  <= {reg_word[`BLITSIM_PF1H_HIGH], reg_word[`BLITSIM_PF1H]};
          even_scroll_q <= {reg_word[`BLITSIM_PF2H_HIGH], reg_word[`BLITSIM_PF2H]};
        end
        `BLITSIM_FMODE: if (aga) fmode_q <= reg_word[`BLITSIM_BPL_WORDS];
        default: ;
      endcase

  genvar n;
  generate
    for (n = 0; n < PLANES; n = n + 1) begin : plane  // plane n + 1
      clx_plane #(.INDEX(n), .WIDTH(WIDTH)) shifter (
          .clk(clk), .rst(rst),
          .reg_we(reg_we), .reg_addr(reg_addr), .reg_wdata(reg_wdata), .step(step),
          .load(loads[n]), .pixel(planes[n])
      );
    end
  endgenerate

`ifdef BLITSIM_ASSERT
  wire [6:0] period = (fmode_q == 0 ? 7'd16 : fmode_q == 3 ? 7'd64 : 7'd32) >> hires;
  wire odd_due = odd_waiting_q && (7'd64 + x - odd_scroll_q) % period == 7'd0;
  wire even_due = even_waiting_q && (7'd64 + x - even_scroll_q) % period == 7'd0;
  integer i;
  always @*
    for (i = 0; i < 8; i = i + 1)  // plane i + 1
      assert (loads[i] == (lores_end && (i % 2 == 0 ? odd_due : even_due)
                           && i < count_q && count_q <= most && (i < 6 || aga)));
`endif
endmodule

`default_nettype wire
