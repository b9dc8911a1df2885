// Checks the calls of blitref_pkg that the example leaves out, then runs the example.
module dpi_test;
  import blitref_pkg::*;

  localparam shortint unsigned BLTCON0 = 'h040, BLTSIZE = 'h058, DMACON = 'h096, BPLCON0 = 'h100;
  localparam shortint unsigned DIWSTRT = 'h08e, DIWSTOP = 'h090, DDFSTRT = 'h092, DDFSTOP = 'h094;

  function automatic void check(string what, longint unsigned seen, longint unsigned expected);
    if (seen != expected) $fatal(1, "%s is $%0h, not $%0h", what, seen, expected);
  endfunction

  initial begin
    automatic chandle ocs = blitref_new(0);
    automatic chandle ecs = blitref_new(1);

    blitref_poke(ocs, 'h80010, 'h1234);
    blitref_poke(ecs, 'h80010, 'h5678);
    check("a wrapped OCS word", 64'(blitref_peek(ocs, 'h10)), 'h1234);
    check("the same ECS word", 64'(blitref_peek(ecs, 'h10)), 0);

    blitref_write(ocs, BLTCON0, 'h01ff);
    blitref_write(ocs, BLTSIZE, 'h0043);
    check("the other model's idle", 64'(blitref_idle(ecs)), 1);
    check("the count of cycles", blitref_finish(ocs), 11);
    check("the last word", 64'(blitref_peek(ocs, 4)), 'hffff);
    check("BZERO", 64'(blitref_zero(ocs)), 0);

    // USEB goes while the token is at stage 2.
    blitref_write(ocs, BLTCON0, 'h0dff);
    blitref_write(ocs, BLTSIZE, 'h0043);
    for (int cycle = 1; cycle <= 5; cycle++) void'(blitref_tick(ocs, cycle != 5));
    check("stuck, before the write", 64'(blitref_stuck(ocs)), 0);
    blitref_write(ocs, BLTCON0, 'h09ff);
    void'(blitref_finish(ocs));
    check("stuck", 64'(blitref_stuck(ocs)), 1);

    blitref_write(ecs, DMACON, 'h8300);
    blitref_write(ecs, BPLCON0, 'h1000);
    blitref_write(ecs, DIWSTRT, 'h2c81);
    blitref_write(ecs, DIWSTOP, 'h2cc1);
    blitref_write(ecs, DDFSTRT, 'h0038);
    blitref_write(ecs, DDFSTOP, 'h00d0);
    blitref_frame(ecs);
    check("CLXDAT", 64'(blitref_clxdat(ecs)), 'h8001);
    check("CLXDAT, read again", 64'(blitref_clxdat(ecs)), 'h8000);

    blitref_delete(ocs);
    blitref_delete(ecs);
    if ($test$plusargs("fault=null")) blitref_frame(null);
  end

  blitter_bench example ();
endmodule
