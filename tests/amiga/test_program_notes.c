/* The notes that the machine gives on a program, and those that it must not. */
#include <string.h>

#include "support/cmocka.h"
#include "support/command.h"

#include "amiga/rig.h"

/* Lines 1 to 5: copies 400 words from $20000 to $30000. */
#define START_COPY                                                                                 \
    " move.l #$09f00000,bltcon0(a5)\n move.l #-1,bltafwm(a5)\n"                                    \
    " movem.l p(pc),d6-d7\n movem.l d6-d7,bltapt(a5)\n move.w #20<<6|20,bltsize(a5)\n"
#define WAIT ".w btst #6,dmaconr(a5)\n bne.s .w\n"
#define END  "\n rts\np dc.l $20000,$30000\nv ds.l 4\n"

typedef struct {
    const char *source;
    const char *note; /* a part of the only one, or NULL if there must be none */
} Row;

static void check_rows(const char *before, const Row *rows, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        g_autofree char *source = g_strconcat(before, rows[i].source, END, NULL);
        const Rig *rig = rig_run(source);
        const char *output = rig->output->str, *first = strstr(output, ": note: ");
        const bool is_right =
            rows[i].note ? strstr(output, rows[i].note) && !(first && strstr(first + 1, ": note: "))
                         : !*output;
        if (!is_right || rig->ending.kind == END_FAULT) {
            fail_msg("%s\ngot: %s%s", source, output, rig->ending.fault);
        }
    }
}

static void bzero_read_early_is_noted_wherever_it_is_tested(void **state)
{
    (void)state;
    static const Row rows[] = {
        {" btst #13,2(a5)", "test.s:6: note: BZERO"},
        {" moveq #5,d3\n btst d3,$dff002", "test.s:7: note: BZERO"},
        {" move.w #$2000,d3\n and.w 2(a5),d3", "test.s:7: note: BZERO"},
        {" move.b 2(a5),d3\n nop\n move.b d3,d4\n and.b #$20,d4", "test.s:6: note: BZERO"},
        {" move.l 2(a5),d3\n btst #29,d3", "test.s:6: note: BZERO"},
        {" move.w 2(a5),d3\n lsl.w #3,d3\n bcc.s x\n nop\nx", "test.s:6: note: BZERO"},
        {" move.w 2(a5),d3\n lsl.w #2,d3\n smi d0", "test.s:6: note: BZERO"},
        {" move.w 2(a5),d3\n lsl.w #2,d3\n smi v", "test.s:6: note: BZERO"},
        {" move.w 2(a5),-(sp)\n" WAIT " move.w (sp)+,d0\n btst #13,d0", "test.s:6: note: BZERO"},
        {" move.w 2(a5),v\nw move.w 2(a5),d1\n btst #14,d1\n bne.s w\n btst #5,v",
         "test.s:6: note: BZERO"},

        {WAIT " btst #13,2(a5)", NULL},
        {"w move.w 2(a5),d0\n btst #14,d0\n bne.s w\n btst #13,d0", NULL},
        {"w move.w 2(a5),d0\n lsl.w #2,d0\n bcs.s w\n smi d0", NULL},
        {"w move.w 2(a5),d0\n add.w d0,d0\n bmi.s w", NULL},
        {" tst.w 2(a5)\n move.w 2(a5),d0\n" WAIT " moveq #0,d0\n btst #13,d0", NULL},
        {" move.w 2(a5),v\n or.w #$8000,v\n" WAIT " move.w v,dmacon(a5)", NULL},
        {" move.w 2(a5),v\n" WAIT " move.w 2(a5),v\n btst #5,v", NULL},
    };
    check_rows(START_COPY, rows, G_N_ELEMENTS(rows));
}

static void the_cpu_must_keep_off_what_a_blit_has_yet_to_reach(void **state)
{
    (void)state;
    static const Row rows[] = {
        {" tst.w $30000+798\n" WAIT,
         "test.s:6: note: this reads $03031e, which the blit of tests/amiga/test.s:5 has yet to "
         "write"},
        {" move.b d0,$30201\n" WAIT, "test.s:6: note: this writes to $030200"},
        {" move.w d0,$20200\n" WAIT, "has yet to read"},
        {" tst.w $20200\n tst.w $30000+800\n move.w d0,$20000+800\n" WAIT, NULL},
        {" rept 8\n nop\n endr\n clr.w $30000\n clr.w $20000\n" WAIT, NULL},
        {WAIT " clr.w $30000+798\n clr.w $20200\n move.w #20<<6|20,bltsize(a5)\nx\n" WAIT, NULL},
    };
    check_rows(START_COPY, rows, G_N_ELEMENTS(rows));
}

static void a_write_only_register_is_not_to_be_read(void **state)
{
    (void)state;
    static const Row rows[] = {
        {" bset #1,bltcon1+1(a5)", "test.s:1: note: this reads BLTCON1, which is write-only"},
        {" move.w dmacon(a5),d0", "reads DMACON"},
        {" addq.w #1,$dff180", "reads $dff180"},
        {" clr.w bltsize(a5)", "reads BLTSIZE"},
        {" clr.l bltamod(a5)\n st bltafwm(a5)\n tst.w (a5)\n tst.w copjmp1(a5)", NULL},
        {" movem.l (a5),d0-d6\n move.l intenar(a5),d0\n move.w deniseid(a5),d0", NULL},
    };
    check_rows("", rows, G_N_ELEMENTS(rows));
}

static void a_blit_needs_memory_that_asks_for_chip_ram(void **state)
{
    (void)state;
#define CLEAR_AT_D0                                                                                \
    " move.l d0,bltdpt(a5)\n move.w #$100,bltcon0(a5)\n"                                           \
    " move.w #1<<6|2,bltsize(a5)\n" WAIT " rts\n"
#define ALLOCATE(flags) " moveq #8,d0\n moveq #" flags ",d1\n CALLEXEC AllocMem\n"
    static const Row rows[] = {
        {" move.l #b,d0\n" CLEAR_AT_D0 " bss\nb ds.l 1",
         "test.s:4: note: channel D writes to a sec"},
        {" code\n move.l #v,d0\n" CLEAR_AT_D0, "does not ask for chip RAM"},
        {ALLOCATE("MEMF_PUBLIC") CLEAR_AT_D0, "add MEMF_CHIP"},
        {" move.l #b,d0\n" CLEAR_AT_D0 " section b,bss,chip\nb ds.l 1", NULL},
        {" move.l #v,d0\n" CLEAR_AT_D0, NULL}, /* a routine without sections */
        {ALLOCATE("0") " move.l d0,a1\n CALLEXEC FreeMem\n" ALLOCATE("MEMF_CHIP") CLEAR_AT_D0,
         NULL},
    };
    check_rows("", rows, G_N_ELEMENTS(rows));
}

static void a_program_that_is_cut_off_says_what_it_waits_for(void **state)
{
    (void)state;
    static const Row rows[] = {
        {"w btst #6,$bfe001\n bne.s w", "test.s:1: note: the program waits for the left mouse"},
        {"w move.b $bfe001,d0\n nop\n add.b d0,d0\n bmi.s w", "waits for the left mouse"},
        {"w btst #2,$dff016\n bne.s w", "right mouse button; --right-click"},
        {"w move.w $dff016,d0\n and.w #$400,d0\n bne.s w", "right mouse button"},
        {"w move.w d0,$dff180\n btst #6,$bfe001\n bne.s w", "test.s:2: the program tests the left"},
        {"w btst #7,$bfe001\n bchg #1,$bfe001\n bra.s w", NULL},
        {"w btst #3,$bfed01\n beq.s w", "test.s:1: note: the program waits for a key"},
        {" move.w #$40,dmacon(a5)\n move.w #65,bltsize(a5)\n" WAIT,
         "test.s:2: note: this blit never"},
        {" move.w #$200,dmacon(a5)\n move.w #65,bltsize(a5)", "blitter DMA is off"},
        {" move.l #h,$6c\nw tst.w v\n beq.s w\nh",
         "the handler that tests/amiga/test.s:1 installs"},
        {" bra.s *", NULL},
    };
    check_rows("", rows, G_N_ELEMENTS(rows));
    command_assert_contains(rig_run(" move.b #9,$bfde00\nw btst #0,$bfdd00\n beq.s w")->output->str,
                            "test.s:2: note: the program waits for a timer of a CIA");
    command_assert_contains(rig_run(" move.b #1,$bfdf00\n stop #$2000\n rts")->output->str,
                            "test.s:2: note: the program may be waiting for the interrupt of");
}

static void the_displays_notes_have_a_place(void **state)
{
    (void)state;
#define LIST " move.l #c,cop1lc(a5)\n move.w d0,copjmp1(a5)\n bra.s *\nc dc.w bplcon0,$4200\n"
    static const Row rows[] = {
        {LIST " dc.w $3007,-2\n dc.w bltcon0,0",
         "test.s:6: note: the copper stops on raster line 48"},
        {LIST " dc.w ddfstrt,$30\n dc.w spr7pth,0,spr7ptl,s,-1,-2\ns dc.w $5060,$5100,1,1,0,0",
         "test.s:5: note: sprite 7 loses its DMA"},
        {LIST " dc.w $5041,-2\n dc.w bpl1pth,0,bpl1ptl,0,-1,-2",
         "test.s:6: note: this write is lost"},
        {LIST " dc.w ddfstrt,$30,bpl1pth,0,bpl1ptl,0,-1,-2", NULL},
        /* The list first runs in the middle of the picture. */
        {" move.w #$4200,bplcon0(a5)\nw cmp.b #$50,vhposr(a5)\n bne.s w\n" LIST
         " rept 40\n dc.w bpl1pth,0,bpl1ptl,0\n endr\n dc.w -1,-2",
         NULL},
        {" clr.w $400000", "test.s:1: note: there is no memory at $400000"},
    };
    check_rows("", rows, G_N_ELEMENTS(rows));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bzero_read_early_is_noted_wherever_it_is_tested),
        cmocka_unit_test(the_cpu_must_keep_off_what_a_blit_has_yet_to_reach),
        cmocka_unit_test(a_write_only_register_is_not_to_be_read),
        cmocka_unit_test(a_blit_needs_memory_that_asks_for_chip_ram),
        cmocka_unit_test(a_program_that_is_cut_off_says_what_it_waits_for),
        cmocka_unit_test(the_displays_notes_have_a_place),
    };
    return cmocka_run_group_tests(tests, NULL, rig_free);
}
