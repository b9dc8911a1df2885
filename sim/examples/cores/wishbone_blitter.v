// tiny_blitter as it might sit in a system on a chip: a 32-bit, big-endian Wishbone master, with a
// Wishbone slave for its registers. Both use classic cycles.
`default_nettype none

module wishbone_blitter (
    input  wire        clk_i,
    input  wire        rst_i,
    // Slave. It takes writes of one word, without wait states.
    input  wire        s_cyc_i, s_stb_i, s_we_i,
    input  wire [ 8:2] s_adr_i,
    input  wire [ 3:0] s_sel_i,
    input  wire [31:0] s_dat_i,
    output wire        s_ack_o,
    // Master
    output reg         m_cyc_o,
    output wire        m_stb_o, m_we_o,
    output wire [20:2] m_adr_o,
    output wire [ 3:0] m_sel_o,
    output wire [ 1:0] m_tga_o,  // the channel, as an address tag
    output wire [31:0] m_dat_o,
    input  wire [31:0] m_dat_i,
    input  wire        m_ack_i,
    // Status
    input  wire        enable_i,
    output wire        busy_o, zero_o, irq_o
);
  wire request, nonzero;
  wire [20:0] address;
  wire [15:0] write_data;
  wire writes_low_word = s_sel_i == 4'b0011;

  tiny_blitter blitter (
      .clock(clk_i), .reset_n(!rst_i),
      .write(s_ack_o && s_we_i), .offset({s_adr_i, writes_low_word, 1'b0}),
      .value(writes_low_word ? s_dat_i[15:0] : s_dat_i[31:16]),
      .grant(request ? m_ack_i : enable_i), .request(request), .channel(m_tga_o), .address(address),
      .read_data(address[1] ? m_dat_i[15:0] : m_dat_i[31:16]), .write_data(write_data),
      .running(busy_o), .nonzero(nonzero), .finished(irq_o)
  );

  // A cycle that has begun stays until it is acknowledged.
  always @(posedge clk_i) m_cyc_o <= !rst_i && (m_cyc_o ? !m_ack_i : request && enable_i);

  assign s_ack_o = s_cyc_i && s_stb_i;
  assign m_stb_o = m_cyc_o;
  assign m_we_o  = m_tga_o == 2'd3;
  assign m_adr_o = address[20:2];
  assign m_sel_o = address[1] ? 4'b0011 : 4'b1100;
  assign m_dat_o = {2{write_data}};
  assign zero_o  = !nonzero;
endmodule

`default_nettype wire
