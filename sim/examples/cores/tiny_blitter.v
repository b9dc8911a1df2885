// A blitter of another design than blt_core, to show how a core is put under test.
//
// One state machine does one thing at a time, with no regard for the real chip's slots: a step that
// needs no bus takes a clock, so it wants several clocks to a bus cycle. It has area mode and fill,
// but no line mode and no ECS registers.
//
//   IDLE -> START -> FETCH_A -> FETCH_B -> FETCH_C -> STORE -> COMBINE -> LAST_STORE -> IDLE
//                       ^-----------------------------------------'
//
// STORE writes the result of the word before. Software can see that when a source overlaps the
// destination, so even a core without a pipeline has to keep one result back.
`default_nettype none

module tiny_blitter (
    input  wire        clock,
    input  wire        reset_n,
    // Registers
    input  wire        write,       // for one clock
    input  wire [ 8:0] offset,      // from $DFF000
    input  wire [15:0] value,
    // Memory
    input  wire        grant,       // the bus is ours in this clock, asked for or not
    output wire        request,
    output wire [ 1:0] channel,     // A-D are 0-3; D is a write
    output wire [20:0] address,     // in bytes
    input  wire [15:0] read_data,   // valid with grant
    output reg  [15:0] write_data,
    // Status
    output wire        running,
    output reg         nonzero,
    output reg         finished     // from the end of a blit until the next starts
);
  localparam [8:0] BLTCON0 = 9'h040, BLTCON1 = 9'h042, BLTAFWM = 9'h044, BLTALWM = 9'h046,
                   BLTCPTH = 9'h048, BLTCPTL = 9'h04A, BLTBPTH = 9'h04C, BLTBPTL = 9'h04E,
                   BLTAPTH = 9'h050, BLTAPTL = 9'h052, BLTDPTH = 9'h054, BLTDPTL = 9'h056,
                   BLTSIZE = 9'h058, BLTCMOD = 9'h060, BLTBMOD = 9'h062, BLTAMOD = 9'h064,
                   BLTDMOD = 9'h066, BLTCDAT = 9'h070, BLTBDAT = 9'h072, BLTADAT = 9'h074;
  localparam [1:0] A = 0, B = 1, C = 2, D = 3;

  // The low two bits of a state that uses the bus are its channel.
  localparam [2:0] FETCH_A = 0, FETCH_B = 1, FETCH_C = 2, STORE = 3,
                   COMBINE = 4, IDLE = 5, START = 6, LAST_STORE = 7;

  reg [ 2:0] state;
  reg [ 3:0] ash, bsh;
  reg [ 3:0] uses;  // A is bit 3
  reg [ 7:0] minterm;
  reg        efe, ife, fci, desc;
  reg [15:0] first_mask, last_mask;
  reg [20:1] pointer[0:3];
  reg [15:1] modulo[0:3];
  reg [15:0] a_data, previous_a, held_b, previous_b, c_data;
  reg [ 5:0] width, column;  // a width of 0 is 64
  reg [ 9:0] rows_left;      // 0 is 1024
  reg        carry;          // of the fill
  reg        has_result;     // write_data holds a word of this blit

  function [15:0] shifted(input [15:0] word, input [15:0] previous, input [3:0] by);
    shifted = desc ? word << by | previous >> 5'd16 - by : word >> by | previous << 5'd16 - by;
  endfunction

  wire first_column = column == 0;
  wire last_column = column + 6'd1 == width;

  // The result of this word
  wire [15:0] masked_a = a_data & (first_column ? first_mask : 16'hFFFF)
                                & (last_column ? last_mask : 16'hFFFF);
  wire [15:0] shifted_a = shifted(masked_a, previous_a, ash);
  reg  [15:0] result;
  reg         next_carry, combined;
  integer     i;

  always @* begin
    next_carry = first_column ? fci : carry;
    for (i = 0; i < 16; i = i + 1) begin
      combined   = minterm[{shifted_a[i], held_b[i], c_data[i]}];
      result[i]  = efe ? combined ^ next_carry : combined || ife && next_carry;
      next_carry = next_carry ^ combined;
    end
  end

  // This state's access. D is a word behind, so its row has ended when the next has begun.
  wire uses_bus = state <= STORE || state == LAST_STORE;
  wire ends_row = channel == D ? first_column : last_column;
  wire [20:1] step = 20'd1 + (ends_row ? {{5{modulo[channel][15]}}, modulo[channel]} : 20'd0);

  assign channel = state[1:0];
  assign request = uses_bus && uses[~channel] && (channel != D || has_result);
  assign address = {pointer[channel], 1'b0};
  assign running = state != IDLE;

  task load_b(input [15:0] word);
    {held_b, previous_b} <= {shifted(word, previous_b, bsh), word};
  endtask

  task write_register;
    case (offset)
      BLTCON0: {ash, uses, minterm} <= value;
      BLTCON1: {bsh, efe, ife, fci, desc} <= {value[15:12], value[4:1]};
      BLTAFWM: first_mask <= value;
      BLTALWM: last_mask <= value;
      BLTAPTH: pointer[A][20:16] <= value[4:0];
      BLTBPTH: pointer[B][20:16] <= value[4:0];
      BLTCPTH: pointer[C][20:16] <= value[4:0];
      BLTDPTH: pointer[D][20:16] <= value[4:0];
      BLTAPTL: pointer[A][15:1] <= value[15:1];
      BLTBPTL: pointer[B][15:1] <= value[15:1];
      BLTCPTL: pointer[C][15:1] <= value[15:1];
      BLTDPTL: pointer[D][15:1] <= value[15:1];
      BLTAMOD: modulo[A] <= value[15:1];
      BLTBMOD: modulo[B] <= value[15:1];
      BLTCMOD: modulo[C] <= value[15:1];
      BLTDMOD: modulo[D] <= value[15:1];
      BLTADAT: a_data <= value;
      BLTBDAT: load_b(value);
      BLTCDAT: c_data <= value;
      BLTSIZE: begin
        {rows_left, width} <= value;
        {column, previous_a, previous_b, has_result, finished} <= 0;
        state <= START;
      end
      default: ;
    endcase
  endtask

  task use_bus;
    begin
      pointer[channel] <= desc ? pointer[channel] - step : pointer[channel] + step;
      if (state == FETCH_A) a_data <= read_data;
      if (state == FETCH_B) load_b(read_data);
      if (state == FETCH_C) c_data <= read_data;
    end
  endtask

  task combine;
    begin
      {write_data, has_result, carry, previous_a} <= {result, 1'b1, next_carry, masked_a};
      nonzero <= nonzero || result != 0;
      column  <= last_column ? 6'd0 : column + 6'd1;
      if (last_column) rows_left <= rows_left - 10'd1;
      state <= last_column && rows_left == 1 ? LAST_STORE : FETCH_A;
    end
  endtask

  // The other registers have no reset: like an FPGA, blitsim powers them up as zero.
  always @(posedge clock)
    if (!reset_n) {state, nonzero, finished} <= {IDLE, 1'b1, 1'b0};
    else if (write) write_register;
    else if (state == START && grant) {state, nonzero} <= {FETCH_A, 1'b0};
    else if (state == COMBINE) combine;
    else if (uses_bus && (grant || !request)) begin
      if (request) use_bus;
      if (state == LAST_STORE) {state, finished} <= {IDLE, 1'b1};
      else state <= state + 3'd1;
    end
endmodule

`default_nettype wire
