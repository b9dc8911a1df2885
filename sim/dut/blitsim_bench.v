// What the shim drives: chipset_top, its two clocks, and the model's values for the waves.
//
// Each toggle of a tick input makes one whole clock pulse, so a clock costs one evaluation. The
// inputs are registered on the same pulse, so no logic hangs on a port and has to settle twice.
// device_api.h gives the layout of the input words.

`default_nettype none

`ifndef BLITSIM_CLOCKS_PER_SLOT
`define BLITSIM_CLOCKS_PER_SLOT 1
`endif

// The bench is not the design under test.
// verilator coverage_off
module blitsim_bench (
    // verilator tracing_off
    input  wire        slot_tick,
    input  wire        pixel_tick,
    input  wire        hold_clocks,     // for waves: a clock stays high until the next toggle
    input  wire [30:0] next_slot,
    // verilator lint_off UNUSEDSIGNAL
    input  wire [56:0] next_pixel,      // has gaps between its fields
    // verilator lint_on UNUSEDSIGNAL
    output wire [ 6:0] flags,
    input  wire [15:0] allowed_clxdat,
    input  wire        flag_mismatch,
    // verilator tracing_on

    input  wire        ecs,
    output wire [15:0] reg_rdata,
    output wire [20:0] mem_address,     // in bytes
    output wire [15:0] mem_wdata,
    input  wire [15:0] mem_rdata,
    output wire [15:0] clxdat,

    // verilator lint_off UNUSEDSIGNAL
    // Only the waves read these.
    input  wire [63:0] cycle,
    input  wire [31:0] scenario_line,
    input  wire [ 3:0] model_stage,
    input  wire        model_access,
    input  wire [ 1:0] model_chan,
    input  wire [20:0] model_address,
    input  wire [15:0] model_data,
    input  wire        model_busy,
    input  wire        model_zero,
    input  wire        model_irq,
    input  wire [15:0] model_clxdat,
    // verilator lint_on UNUSEDSIGNAL
    output wire        mismatch
);

    // verilator tracing_off
    reg        slot_tick_q, pixel_tick_q;
    reg [30:0] slot_q;
    reg [25:0] video_q;
    // verilator tracing_on
    reg [10:0] beam_x;
    reg [ 8:0] beam_y;

    initial begin
        {slot_tick_q, pixel_tick_q, video_q, beam_x, beam_y} = 0;
        slot_q = 31'h4000_0000;  // in reset from the first edge on
    end

    wire clk = slot_tick ^ slot_tick_q;
    wire pix_clk = pixel_tick ^ pixel_tick_q;

    always @(posedge clk) begin
        if (!hold_clocks) slot_tick_q <= slot_tick;
        slot_q <= next_slot;
    end

    always @(posedge pix_clk) begin
        if (!hold_clocks) pixel_tick_q <= pixel_tick;
        video_q <= next_pixel[25:0];
        beam_x  <= next_pixel[42:32];
        beam_y  <= next_pixel[56:48];
    end

    wire        rst = slot_q[30];
    wire        slot_end = `BLITSIM_CLOCKS_PER_SLOT == 1 || slot_q[29];
    wire [ 2:0] slot_free = slot_q[28:26];
    wire        reg_re = slot_q[25];
    wire        reg_we = slot_q[24];
    wire [ 8:1] reg_addr = slot_q[23:16];
    wire [15:0] reg_wdata = slot_q[15:0];
    wire        video_re = video_q[25];
    wire        video_we = video_q[24];
    wire [ 8:1] video_addr = video_q[23:16];
    wire [15:0] video_wdata = video_q[15:0];

    wire mem_req, mem_we, busy, zero, irq;
    wire [1:0] mem_chan;

    chipset_top chipset (
        .clk        (clk),
        .rst        (rst),
        .slot_end   (slot_end),
        .ecs        (ecs),
        .slot_free  (slot_free),
        .reg_we     (reg_we),
        .reg_re     (reg_re),
        .reg_addr   (reg_addr),
        .reg_wdata  (reg_wdata),
        .reg_rdata  (reg_rdata),
        .mem_req    (mem_req),
        .mem_we     (mem_we),
        .mem_chan   (mem_chan),
        .mem_addr   (mem_address[20:1]),
        .mem_wdata  (mem_wdata),
        .mem_rdata  (mem_rdata),
        .busy       (busy),
        .zero       (zero),
        .irq        (irq),
        .pix_clk    (pix_clk),
        .beam_x     (beam_x),
        .beam_y     (beam_y),
        .video_we   (video_we),
        .video_re   (video_re),
        .video_addr (video_addr),
        .video_wdata(video_wdata),
        .clxdat     (clxdat)
    );

    assign mem_address[0] = 1'b0;
    assign flags = {zero, mem_we, irq, busy, mem_req, mem_chan};
    assign mismatch = flag_mismatch || (clxdat & ~allowed_clxdat) != 16'd0;

    // verilator lint_off UNUSEDSIGNAL
    // Only the waves read these: each bus without its junk, as the model's values describe it.
    wire [ 8:1] cpu_register = reg_we || reg_re ? reg_addr : 8'd0;
    wire [15:0] cpu_value = reg_we ? reg_wdata : 16'd0;
    wire [ 8:1] video_register = video_we || video_re ? video_addr : 8'd0;
    wire [15:0] video_value = video_we ? video_wdata : 16'd0;
    wire        rtl_access = mem_req && slot_free[0];
    wire [ 2:0] rtl_slot = rtl_access ? {1'b1, mem_chan} : 3'd0;
    wire [ 2:0] model_slot = {model_access, model_chan};
    wire [20:0] rtl_address = rtl_access ? mem_address : 21'd0;
    wire [15:0] rtl_data = !rtl_access ? 16'd0 : mem_we ? mem_wdata : mem_rdata;
    // verilator lint_on UNUSEDSIGNAL

endmodule
// verilator coverage_on

`default_nettype wire
