/* The machine on the models alone: its bus, its interrupts, its stubs and its faults. */
#include "support/cmocka.h"
#include "support/command.h"

#include "amiga/rig.h"

/* Starts a blit of 1,024 words with these channels, and then runs 20 NOPs. Returns the cycles that
 * it took, and whether the blit was still running. */
static uint32_t cycles_of_nops(unsigned dmacon, unsigned bltcon0, bool *busy)
{
    g_autofree char *source = g_strdup_printf(
        " move.w #%u,dmacon(a5)\n move.w #%u,bltcon0(a5)\n move.l #$10000,bltdpt(a5)\n"
        " move.w vhposr(a5),d0\n swap d0\n move.w #64<<6|16,bltsize(a5)\n rept 20\n nop\n endr\n"
        " move.w dmaconr(a5),d1\n move.w vhposr(a5),d0\n add.w d1,d1\n bpl.s x\n bset #15,d0\nx "
        "rts",
        BLITREF_SETCLR | dmacon, bltcon0);
    const uint32_t d0 = rig_d0(source);
    *busy = d0 & 0x8000;
    return ((d0 >> 8 & 0x7f) - (d0 >> 24)) * BLITREF_CYCLES_PER_LINE + (d0 & 0xff) -
           (d0 >> 16 & 0xff);
}

static void the_cpu_and_the_blitter_share_the_bus(void **state)
{
    (void)state;
    enum {
        ACCESSES = 31,
        ALL_CHANNELS = 0x0f00,
        D_ALONE = 0x0100
    };
    bool busy = false;
    /* D alone leaves every second slot empty, and the CPU has those even under BLTPRI. */
    uint32_t cycles = cycles_of_nops(BLITREF_BLTPRI, D_ALONE, &busy);
    assert_true(busy && cycles >= 2 * ACCESSES && cycles < 2 * ACCESSES + 6);
    /* Each access is refused three times: five cycles, and not two. */
    cycles = cycles_of_nops(0, ALL_CHANNELS, &busy);
    assert_true(busy && cycles > 5 * (ACCESSES - 8) && cycles <= 5 * ACCESSES);
    cycles = cycles_of_nops(BLITREF_BLTPRI, ALL_CHANNELS, &busy);
    assert_true(!busy && cycles > 4 * 1024);
}

static unsigned count_cycles(const Rig *rig, uint8_t flags)
{
    unsigned count = 0;
    for (guint i = 0; i < rig->cycles->len; i++) {
        count += (g_array_index(rig->cycles, RawCycle, i).flags & flags) == flags;
    }
    return count;
}

static void the_host_hears_of_dmaconr_only_after_a_blit(void **state)
{
    (void)state;
    const Rig *rig = rig_run(" move.w #9<<6,bltsize(a5)\nw btst #6,2(a5)\n bne.s w\n rts");
    assert_int_equal(count_cycles(rig, RAW_READ), 1);
}

static void the_host_gets_stores_and_only_the_lines_that_matter(void **state)
{
    (void)state;
    const Rig *rig = rig_run(" move.w #$1234,$8000\n move.b #$56,$88001\n bra.s *");
    assert_int_equal(rig->ending.kind, END_OUT_OF_FRAMES);
    assert_int_equal(rig->ending.frames, 20);
    assert_int_equal(count_cycles(rig, RAW_BEAM), 0);
    assert_int_equal(count_cycles(rig, RAW_STORE), 2);
    guint last = rig->cycles->len - 1;
    while (!(g_array_index(rig->cycles, RawCycle, last).flags & RAW_STORE)) {
        last--;
    }
    assert_int_equal(g_array_index(rig->cycles, RawCycle, last).address, 0x8000);
    assert_int_equal(g_array_index(rig->cycles, RawCycle, last).data >> BLITREF_FIRST_WORD, 0x1256);

    /* Lines 0 and 1, the frame's end, and the next line. */
    rig = rig_run(" move.w #0,clxcon(a5)\n bra.s *");
    assert_int_equal(count_cycles(rig, RAW_BEAM), 4 * BLITREF_CYCLES_PER_LINE);
}

static void interrupts_come_from_the_beam_the_copper_and_the_blitter(void **state)
{
    (void)state;
    assert_int_equal(rig_d0(" move.l #h,$6c\n move.l #c,cop1lc(a5)\n move.w #$8070,intena(a5)\n"
                            " move.w #65,bltsize(a5)\n rept 3\n stop #$2000\n endr\n rts\n"
                            "h move.w intreqr(a5),d1\n move.w d1,intreq(a5)\n lsl.l #8,d0\n"
                            " or.b d1,d0\n rte\nc dc.w $5001,$fffe,intreq,$8010,$ffff,$fffe"),
                     0x402010);
    /* The system's own handler acknowledges it. */
    assert_int_equal(rig_d0(" move.w #$a000,intena(a5)\n move.w #$a000,intreq(a5)\n nop\n"
                            " move.w intreqr(a5),d0\n rts"),
                     0);
}

static void the_copper_can_blit(void **state)
{
    (void)state;
    assert_int_equal(rig_d0(" move.w #2,copcon(a5)\n move.l #c,cop1lc(a5)\n tst.w copjmp1(a5)\n"
                            "w move.w $8000,d0\n beq.s w\n rts\n"
                            "c dc.w bltcon0,$01ff,bltdptl,$8000,bltsize,65,$ffff,$fffe"),
                     0xffff);
}

static uint32_t inputs_of(uint64_t seed)
{
    const Rig *rig = rig_run_with("x move.w joy1dat(a5),d1\n move.b $bfe001,d2\n eor.b d2,d1\n"
                                  " rol.l #1,d0\n add.w d1,d0\n bra.s x",
                                  (MachineSetup){.seed = seed, .frames = 40});
    return rig->ending.d0;
}

static void the_joystick_follows_the_seed(void **state)
{
    (void)state;
    assert_int_equal(inputs_of(1), inputs_of(1));
    assert_int_not_equal(inputs_of(1), inputs_of(2));
}

static void the_stubs_do_their_work(void **state)
{
    (void)state;
    static const struct {
        const char *source;
        uint32_t d0;
    } rows[] = {
        {" move.l #$8000,d0\n moveq #2,d1\n CALLEXEC AllocMem\n rts", 0x1018},
        {" move.l #$80000,d0\n moveq #2,d1\n CALLEXEC AllocMem\n rts", 0},
        {" moveq #8,d0\n moveq #4,d1\n CALLEXEC AllocMem\n rts", 0xc00000},
        {" moveq #8,d0\n lea $70000,a1\n CALLEXEC AllocAbs\n rts", 0x70000},
        {" moveq #8,d0\n lea *,a1\n CALLEXEC AllocAbs\n rts", 0},
        {" bsr.s a\n move.l d0,a1\n st (a1)\n CALLEXEC FreeMem\n bsr.s a\n move.b (a1),d0\n rts\n"
         "a moveq #8,d0\n move.l #MEMF_CLEAR,d1\n CALLEXEC AllocMem\n rts",
         0x400},
        {" lea x,a0\n lea y,a1\n moveq #3,d0\n CALLEXEC CopyMem\n move.l y,d0\n rts\n"
         "x dc.l $11223344\ny dc.l 0",
         0x11223300},
        {" move.l 4.w,a6\n move #0,sr\n lea s,a5\n jsr _LVOSupervisor(a6)\n swap d0\n"
         " move sr,d0\n and.w #$ff00,d0\n rts\ns move sr,d0\n rte",
         0x20000000},
        {" lea n,a1\n CALLEXEC OldOpenLibrary\n move.l d0,a6\n jsr _LVOWaitTOF(a6)\n"
         " jsr _LVOWaitTOF(a6)\n moveq #0,d0\n move.b $bfe801,d0\n rts\nn GRAFNAME",
         2},
        {" move.w #$01ff,bltcon0(a5)\n move.l #$10000,bltdpt(a5)\n move.w #64<<6,bltsize(a5)\n"
         " lea n,a1\n CALLEXEC OldOpenLibrary\n move.l d0,a6\n jsr _LVOWaitBlit(a6)\n"
         " move.l $11ffc,d0\n rts\nn GRAFNAME",
         0xffffffff},
        {" CALLEXEC SuperState\n CALLEXEC UserState\n lea n,a1\n CALLEXEC OpenResource\n"
         " tst.l d0\n sne d0\n ext.w d0\n ext.l d0\n rts\nn dc.b 'ciaa.resource',0",
         0xffffffff},
        {" lea n,a0\n CALLEXEC OpenDevice\n rts\nn dc.b 'input.device',0", 0xffffffff},
        {" move.l #t,$80\n trap #0\n rts\nt moveq #9,d0\n rte", 9},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        assert_int_equal(rig_d0(rows[i].source), rows[i].d0);
    }
}

static void faults_have_a_place_and_a_cause(void **state)
{
    (void)state;
    static const char *const rows[][2] = {
        {" nop\n illegal\n rts", "illegal instruction: a 68000 has no opcode $4afc"},
        {" move.l #*,$2c\n dc.w $f200\n rts", "no opcode $f200"},
        {" nop\n move.w $8001,d0\n rts",
         "address error: a word, a long or code at the odd address $008001"},
        {" nop\n jmp $8001", "odd address $008001"},
        {" nop\n divu d0,d1\n rts", "division by zero, with no handler in the vector at $14"},
        {" nop\n trap #1\n rts", "TRAP, with no handler in the vector at $84"},
        {" move #0,sr\n reset\n rts", "privilege violation"},
        {" nop\n jsr -552(a0)\n rts", "a jump to $fffdd8, where there is no code"},
        {" nop\n jsr (a0)\n rts", "a jump to $000000"},
        {" nop\n nop", "is an RTS missing?"},
        {" nop\n CALLEXEC DoIO\n rts", "blitsim lacks DoIO at -456 of exec.library"},
        {" lea n,a0\n CALLEXEC OpenDevice\nn dc.b 'trackdisk.device',0", "lacks OpenDevice"},
        {" move.l 4.w,a6\n jsr -1002(a6)\n rts", "lacks the call at -1002 of exec.library"},
        {" bsr.s o\n jsr -72(a6)\no lea n,a1\n CALLEXEC OpenLibrary\n move.l d0,a6\n rts\n"
         "n dc.b 'intuition.library',0",
         "CloseWindow at -72 of intuition.library"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        const Rig *rig = rig_run(rows[i][0]);
        assert_int_equal(rig->ending.kind, END_FAULT);
        command_assert_contains(rig->ending.fault, rows[i][1]);
        g_autoptr(GString) place = g_string_new(NULL);
        program_locate(&rig->program, rig->ending.instruction, place);
        assert_string_equal(place->str, "tests/amiga/test.s:2");
    }
}

static void the_machine_starts_as_amigaos_leaves_it(void **state)
{
    (void)state;
#define FRAMES "w cmp.b #2,$bfe801\n bne.s w\n"
#define COPPER_RAN                                                                                 \
    FRAMES " clr.w d0\n move.w #$10,intreq(a5)\nx cmp.b #4,$bfe801\n bne.s x\n"                    \
           " moveq #$10,d0\n and.w intreqr(a5),d0\n rts\nc dc.w intreq,$8010,-1,-2"
    static const struct {
        const char *source;
        uint32_t d0;
    } rows[] = {
        {" move.w dmaconr(a5),d0\n and.w #$7ff,d0\n rts", 0x3e0},
        {" move.l #c,cop2lc(a5)\n" COPPER_RAN, 0x10},
        {" move.l 4,a0\n move.l 156(a0),a0\n move.l #c,gb_LOFlist(a0)\n" COPPER_RAN, 0x10},
        {" move.l #c,cop2lc(a5)\n move.l #e,cop1lc(a5)\n" COPPER_RAN "\ne dc.w -1,-2", 0},
        /* Sprites 0 and 4 meet in the window, which the program does not set. */
        {" move.l #c,cop1lc(a5)\n" FRAMES " move.w clxdat(a5),d0\n and.w #$7e00,d0\n rts\n"
         "c dc.w bplcon0,$1200,spr0pth,0,spr0ptl,s,spr4pth,0,spr4ptl,s,-1,-2\n"
         "s dc.w $fed8,$ff00,$8000,0,0,0",
         0x400},
        /* Even in the first frame, the window is closed above its top. */
        {" move.w #$1200,bplcon0(a5)\nw cmp.b #$2b,vhposr(a5)\n bne.s w\n move.w clxdat(a5),d0\n"
         " and.w #1,d0\n rts",
         0},
        /* Sprites that it leaves alone do not wander into what lies above the empty one. */
        {" lea $400,a0\nf move.l #$60607000,(a0)+\n cmp.w #$1000,a0\n bne.s f\n"
         " move.w #$1200,bplcon0(a5)\nw cmp.b #18,$bfe801\n bne.s w\n move.w clxdat(a5),d0\n"
         " and.w #$7ffe,d0\n rts",
         0},
        {" move.l 4,a0\n move.w VBlankFrequency(a0),d0\n rts", 0x3232},
        {" move.l 4,a0\n move.l MaxLocMem(a0),d0\n add.w AttnFlags(a0),d0\n rts", 0x80000},
        {" lea n,a1\n CALLEXEC OpenLibrary\n move.l (a6),a6\n sub.l (a6),d0\n rts\nn GRAFNAME", 0},
        {" CALLEXEC Disable\n CALLEXEC Disable\n CALLEXEC Enable\n move.w intenar(a5),d0\n swap "
         "d0\n"
         " CALLEXEC Enable\n move.w intenar(a5),d0\n rts",
         0x4000},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        assert_int_equal(rig_d0(rows[i].source), rows[i].d0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cpu_and_the_blitter_share_the_bus),
        cmocka_unit_test(the_host_hears_of_dmaconr_only_after_a_blit),
        cmocka_unit_test(the_host_gets_stores_and_only_the_lines_that_matter),
        cmocka_unit_test(interrupts_come_from_the_beam_the_copper_and_the_blitter),
        cmocka_unit_test(the_copper_can_blit),
        cmocka_unit_test(the_joystick_follows_the_seed),
        cmocka_unit_test(the_stubs_do_their_work),
        cmocka_unit_test(faults_have_a_place_and_a_cause),
        cmocka_unit_test(the_machine_starts_as_amigaos_leaves_it),
    };
    return cmocka_run_group_tests(tests, NULL, rig_free);
}
