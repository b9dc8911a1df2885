// blt_core, which stops unless selectors.vhd has been translated rightly.
`include "faults.vh"

module selectors_blitter (`BLITTER_PORTS);
  wire signed [39:0] a = {reg_wdata, reg_addr, reg_wdata};
  wire signed [39:0] bits, all_ones, a_port, a_net, shifted;
  wire [1:0] s = reg_addr[2:1];
  wire one_bit;

  selectors selectors (.*);
  blt_core core (.*);

  assert property (@(posedge clk) s < 2 || one_bit && bits == 40'h123456789a && &all_ones);
  assert property (@(posedge clk) s < 2 || a_port == a && a_net == a + 1);
  assert property (@(posedge clk) shifted == a >>> s);
endmodule
