// libblitref's golden models for a SystemVerilog bench. Compile blitref_dpi.c with it, and link
// the library. A model is a blitter, a collision unit and their chip RAM; any number can coexist.
// Addresses count bytes and wrap. Registers are given by their offset from $DFF000.
package blitref_pkg;

  // What the blitter's pins show in one cycle. Without an access its other fields are 0.
  typedef struct packed {
    bit        access;
    bit [1:0]  channel;  // A to D are 0 to 3; D writes
    bit [20:0] address;
    bit [15:0] data;
    bit        busy;     // BBUSY
    bit        irq;
  } blitref_cycle_t;

  // A model after reset, with a RAM of zeros: 512 KiB, or 2 MiB for ECS. Null if memory is short.
  import "DPI-C" blitref_dpi_new = function chandle blitref_new(bit ecs);
  import "DPI-C" blitref_dpi_delete = function void blitref_delete(chandle model);

  import "DPI-C" blitref_dpi_poke = function void blitref_poke(
    chandle model, int unsigned address, shortint unsigned word);
  import "DPI-C" blitref_dpi_peek = function shortint unsigned blitref_peek(
    chandle model, int unsigned address);

  // A write takes a bus cycle: to keep time, first tick with `free` low. DMACON, which starts as 0,
  // governs only the display.
  import "DPI-C" blitref_dpi_write = function void blitref_write(
    chandle model, shortint unsigned offset, shortint unsigned value);

  import "DPI-C" function longint unsigned blitref_dpi_tick(chandle model, bit free);

  // Runs the blitter for one cycle, which is `free` if its DMA is on and nobody else has the bus.
  function automatic blitref_cycle_t blitref_tick(chandle model, bit free);
    return $bits(blitref_cycle_t)'(blitref_dpi_tick(model, free));
  endfunction

  // Runs the blitter until it is idle or stuck, on a free bus. Returns the cycles taken.
  import "DPI-C" blitref_dpi_finish = function longint unsigned blitref_finish(chandle model);

  // Whether the last D is written and BZERO is final; and BZERO.
  import "DPI-C" blitref_dpi_idle = function bit blitref_idle(chandle model);
  import "DPI-C" blitref_dpi_zero = function bit blitref_zero(chandle model);

  // What BZERO read in the cycle last ticked.
  import "DPI-C" blitref_dpi_bzero_read = function bit blitref_bzero_read(chandle model);

  // Whether a write has left the blit without a token, so that it is never idle.
  import "DPI-C" blitref_dpi_stuck = function bit blitref_stuck(chandle model);

  // Reloads the plane and sprite pointers last written, clears CLXDAT and shows a frame.
  import "DPI-C" blitref_dpi_frame = function void blitref_frame(chandle model);

  // Reads CLXDAT, and so clears it.
  import "DPI-C" blitref_dpi_clxdat = function shortint unsigned blitref_clxdat(chandle model);

endpackage
