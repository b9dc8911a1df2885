// The example Denise, with a fault in what it is told or in what it answers.
`include "faults.vh"

module faulty_denise (
    input  wire        clk, rst, ecs, aga,
    input  wire [ 5:0] phase,
    input  wire [ 1:0] strobe,
    input  wire [ 8:1] rga,
    input  wire [63:0] db,
    output reg  [15:0] clxdat
);
  `FAULT(opens_late)
  `FAULT(closes_early)
  `FAULT(no_window)
  `FAULT(no_diwhigh)
  `FAULT(swapped_scrolls)
  `FAULT(short_scroll)
  `FAULT(even_positions)
  `FAULT(left_half_only)
  `FAULT(no_datb)
  `FAULT(narrow_sprites)
  `FAULT(three_hires_planes)
  `FAULT(hires_scroll_doubled)
  `FAULT(no_ensp7)
  `FAULT(no_dblpf)
  `FAULT(never_clears)
  `FAULT(forgets)
  `FAULT(late_answer)
  `FAULT(no_bit_15)
  `FAULT(late_data)
  `FAULT(early_data)
  `FAULT(late_sprites)

  // The example takes its strobe in cycle 226. Delayed, it must come that many cycles sooner.
  int strobe_delay = $c32("(getenv(\"STROBE_DELAY\") ? atoi(getenv(\"STROBE_DELAY\")) : 0)");

  wire cycle_ends = phase == 3;
  wire reg_we = 1'b1;
  wire [8:1] reg_addr = early_data ? rga_q : rga;
  wire reads = `WRITES(CLXDAT);
  wire is_sprite = reg_addr[8:6] == 3'b101;
  wire is_pos = is_sprite && reg_addr[2:1] == 0;

  reg [8:1] rga_q;
  reg [63:0] db_q;
  reg [15:0][1:0] strobes_q;
  reg [15:0] answer_q[3], earlier_q;
  reg hires_q;

  reg [8:1] told_rga;
  reg [15:0] word;
  reg [47:0] rest;
  wire [15:0] answer;

  always @* begin
    told_rga = reg_addr;
    {word, rest} = late_data ? db_q : db;
    if (`WRITES(DIWSTRT)) word[7:0] = no_window ? 8'h02 : word[7:0] + opens_late;
    if (`WRITES(DIWSTOP)) word[7:0] = no_window ? 8'hc7 : word[7:0] - closes_early;
    if (`WRITES(DIWHIGH) && no_diwhigh) told_rga = 8'hff;
    if (`WRITES(BPLCON1) && swapped_scrolls) word[7:0] = {word[3:0], word[7:4]};
    if (`WRITES(BPLCON1) && short_scroll) word[3] = 0;
    if (`WRITES(BPLCON1) && hires_scroll_doubled && hires_q) word[7:0] = word[7:0] << 1 & 8'hee;
    if (`WRITES(BPLCON0) && three_hires_planes && word[15:12] == 4'hc) word[15:12] = 4'hb;
    if (`WRITES(BPLCON0) && no_dblpf) word[10] = 0;
    if (`WRITES(CLXCON) && no_ensp7) word[15] = 0;
    if (is_pos && late_sprites) word[7:0] = word[7:0] + 1;
    if (is_pos && reg_addr[5:3] == 2 && left_half_only) word[7] = 0;
    if (is_sprite && reg_addr[5:1] == {3'd4, 2'd1} && even_positions) word[0] = 0;
    if (is_sprite && reg_addr[5:1] == {3'd6, 2'd3} && no_datb) {word, rest} = 0;
    if (is_sprite && narrow_sprites) rest = 0;
    if (forgets && reg_addr == 8'hff && denise.cycle[2:0] == 0 && !reads) told_rga = 8'h07;

    clxdat = late_answer ? answer_q[2] : answer;
    if (never_clears) clxdat |= earlier_q;
    if (no_bit_15) clxdat[15] = 0;
  end

  always @(posedge clk)
    if (cycle_ends) begin
      {rga_q, db_q} <= {rga, db};
      strobes_q <= {strobes_q[14:0], strobe};
      answer_q <= '{answer, answer_q[0], answer_q[1]};
      earlier_q <= rst ? 0 : earlier_q | answer;
      if (`WRITES(BPLCON0)) hires_q <= db[63];
    end

  // As from an Agnus: a strobe in every line, beside which only a fetch that overruns has the bus.
  int since_strobe;
  always @(posedge clk)
    if (rst) since_strobe <= 226;
    else if (cycle_ends) begin
      since_strobe <= strobe != 0 ? 0 : since_strobe + 1;
      assert ((strobe != 0) == (since_strobe == 226));
      if ($c1("getenv(\"ONE_ACCESS\") != 0")) assert (strobe == 0 || rga == 8'hff || rga[8:4] == 5'h11);
    end

  whole_denise denise (
      .clk, .rst, .ecs, .aga, .phase, .strobe(strobe_delay == 0 ? strobe : strobes_q[strobe_delay-1]),
      .rga(told_rga), .db({word, rest}), .clxdat(answer)
  );
endmodule
