// The ports of both units, as the words of a recording.

`define FOURSTATE_BITS 128

`define BLITTER_INPUTS(scope) { \
    scope.rst, scope.slot_end, scope.ecs, scope.dma_on, scope.slot_free, \
    scope.reg_we, scope.reg_addr, scope.reg_wdata, scope.mem_rdata}

`define BLITTER_OUTPUTS(scope) { \
    scope.mem_req, scope.mem_we, scope.mem_chan, scope.mem_addr, scope.mem_wdata, \
    scope.busy, scope.zero, scope.irq}

`define COLLISION_INPUTS(scope) { \
    scope.rst, scope.ecs, scope.aga, scope.pix_en, scope.beam_x, scope.beam_y, \
    scope.reg_we, scope.reg_re, scope.reg_addr, scope.reg_wdata}

`define COLLISION_OUTPUTS(scope) {scope.hires, scope.clxdat}
