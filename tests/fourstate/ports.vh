// chipset_top's ports, as the two words of a recording.

`define FOURSTATE_INPUT_BITS 94
`define FOURSTATE_INPUTS(scope) { \
    scope.rst, scope.slot_end, scope.ecs, scope.slot_free, \
    scope.reg_we, scope.reg_re, scope.reg_addr, scope.reg_wdata, scope.mem_rdata, \
    scope.beam_x, scope.beam_y, \
    scope.video_we, scope.video_re, scope.video_addr, scope.video_wdata}

`define FOURSTATE_OUTPUT_BITS 75
`define FOURSTATE_OUTPUTS(scope) { \
    scope.reg_rdata, scope.mem_req, scope.mem_we, scope.mem_chan, scope.mem_addr, scope.mem_wdata, \
    scope.busy, scope.zero, scope.irq, scope.clxdat}
