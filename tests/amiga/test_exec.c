/* `blitsim exec`, as a user runs it. */
#include "support/cmocka.h"
#include "support/command.h"
#include "support/manual.h"

#include "amiga/rig.h"
#include "util/image.h"

#define HIT_TEST  "sim/examples/hit-test.s"
#define ASTEROIDS "sim/examples/asteroids.s"

static char *in_scratch(const char *name)
{
    return g_build_filename(g_getenv("SCRATCH"), name, NULL);
}

/* Assembles the source, and pads it with zeros to `bytes`. */
static void write_binary(const char *name, const char *source, size_t bytes)
{
    const Rig *rig = rig_assemble(source);
    assert_string_equal(rig->error->str, "");
    g_autoptr(GString) content =
        g_string_new_len((char *)rig->program.image->data, rig->program.image->len);
    while (content->len < bytes) {
        g_string_append_c(content, '\0');
    }
    g_autofree char *path = in_scratch(name);
    assert_true(g_file_set_contents(path, content->str, (gssize)content->len, NULL));
}

static void a_routine_gives_the_per_pixel_truth(void **state)
{
    (void)state;
    static const uint16_t half_ball[] = {0x07e0, 0x1ff8, 0x3ffc, 0x7ffe,
                                         0x7ffe, 0xffff, 0xffff, 0xffff};
    unsigned touching = 0;
    for (unsigned place = 0; place < 48 * 48; place++) {
        bool touches = false;
        for (unsigned pixel = 0; pixel < 16 * 16; pixel++) {
            const unsigned row = pixel / 16, column = pixel % 16;
            touches |= (half_ball[MIN(row, 15 - row)] << column & 0x8000) &&
                       place % 48 + column - 28 < 8 && place / 48 + row - 28 < 8;
        }
        touching += touches;
    }
    g_autofree char *answer = g_strdup_printf("D0 = $%08x\n", touching);
    const CommandResult result = command_blitsim("exec " HIT_TEST " --junit $SCRATCH/junit.xml");
    command_assert_status(result, 0);
    command_assert_contains(result.out, answer);
    command_assert_contains(result.out, "2,304 blits");
    command_assert_lacks(result.out, "note:");
    assert_true(command_file_exists("junit.xml"));

    g_autofree char *page = NULL;
    assert_true(g_file_get_contents("docs/programs.md", &page, NULL, NULL));
    manual_assert_shown(page, result.out);
}

static void bzero_read_too_early_is_wrong_and_gets_a_note(void **state)
{
    (void)state;
    const CommandResult result = command_blitsim("exec sim/examples/too-early.s");
    command_assert_status(result, 0);
    command_assert_contains(result.out, "D0 = $00000010");
    command_assert_contains(result.out, "too-early.s:18: note: BZERO");
}

/* With no plane enabled in CLXCON, a sprite collides wherever it is compared. */
static void an_unsettled_collision_is_noted_where_clxdat_is_read(void **state)
{
    (void)state;
    command_write_file("edge.s", " move.l #$2c81f4c1,diwstrt(a5)\n move.l #$00600000,spr0pos(a5)\n"
                                 " move.w #-1,spr0data(a5)\nr move.w clxdat(a5),d0\n bra.s r\n");
    command_assert_contains(command_blitsim("exec $SCRATCH/edge.s --frames 2").out,
                            "edge.s:4: note: a collision in the right border, with no planes");
}

static unsigned count_pixels(const char *name, uint32_t rgb)
{
    g_autofree char *path = in_scratch(name);
    g_autoptr(GString) error = g_string_new(NULL);
    uint8_t opacity[IMAGE_COLOURS];
    Image image;
    assert_true(image_load_png(path, 1 << 20, &image, opacity, error));
    unsigned count = 0;
    for (uint32_t i = 0; i < image.width * (image.height - 22); i++) { /* without the caption */
        const Colour colour = image.palette[image.pixels[i]];
        count += (uint32_t)(colour.red << 16 | colour.green << 8 | colour.blue) == rgb;
    }
    image_free(&image);
    return count;
}

static void a_game_is_pictured_in_its_own_colours(void **state)
{
    (void)state;
    CommandResult result = command_blitsim("exec " ASTEROIDS " --frames 2 --no-pictures");
    command_assert_status(result, 0);
    command_assert_contains(result.out, "Cut off after 2 frames, at " ASTEROIDS ":");
    assert_false(command_file_exists("out/asteroids.gif"));

    result = command_blitsim("exec " ASTEROIDS " --frames 40");
    command_assert_status(result, 0);
    command_assert_lacks(result.out, "note:");
    assert_true(command_file_exists("out/asteroids.gif"));
    assert_true(count_pixels("out/asteroids+hit.png", 0xff00ff) > 0);
    assert_true(count_pixels("out/asteroids+last.png", 0xaa8866) > 10000); /* the rocks */
    assert_true(count_pixels("out/asteroids+last.png", 0x112244) > 10000); /* the copper's sky */
    assert_true(count_pixels("out/asteroids+last.png", 0xffcc33) > 0);     /* the ship */
}

/* Sprite 2 lies on sprite 0 in one frame, which is not among the GIF's. */
static void a_hit_of_one_frame_is_pictured(void **state)
{
    (void)state;
    command_write_file("once.s",
                       " move.l #c,cop1lc(a5)\nw cmp.b #53,$bfe801\n bne.s w\n"
                       " move.b #$60,t+1\nx cmp.b #54,$bfe801\n bne.s x\n"
                       " move.b #$90,t+1\n bra.s *\n"
                       "c dc.w bplcon0,$1200,spr0pth,0,spr0ptl,s,spr2pth,0,spr2ptl,t,-1,-2\n"
                       "s dc.w $6060,$6100,-1,0,0,0\nt dc.w $6090,$6100,-1,0,0,0\n");
    command_assert_status(command_blitsim("exec $SCRATCH/once.s --frames 60"), 0);
    assert_int_equal(count_pixels("out/once+hit.png", 0xff00ff), 16 * 4);
}

/* Colour n is $n0 + $101, every pixel has the colour number `planes`, and sprites 0 and 1 make a
 * bar of their colours 1 and 2. */
static void modes_and_priorities_decide_the_colours(void **state)
{
    (void)state;
    static const struct {
        unsigned bplcon0, bplcon2, planes, spr1ctl;
        uint32_t playfield, sprite; /* 0 if it is hidden */
    } rows[] = {
        {0x3200, 0x24, 005, 0, 0x115511, 0x221111},
        {0x3200, 0x04, 005, 0, 0x115511, 0},
        {0x3200, 0x24, 005, BLITREF_ATTACH, 0x115511, 0x229911},
        {0x6200, 0x24, 046, 0, 0x003300, 0x221111}, /* half bright */
        {0x6a00, 0x24, 046, 0, 0x660011, 0x221111}, /* HAM changes the red of colour 0 */
        {0x4600, 0x24, 016, 0, 0x112211, 0x221111}, /* dual playfield */
        {0x4600, 0x60, 016, 0, 0x11bb11, 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *source = g_strdup_printf(
            " lea $10000,a0\n move.w #10240/4-1,d0\nf move.l #-1,(a0)+\n dbra d0,f\n"
            " move.w #DMAF_SPRITE,dmacon(a5)\n move.l #c,cop1lc(a5)\n rts\n"
            "c dc.w diwstrt,$2c81,diwstop,$2cc1,ddfstrt,$38,ddfstop,$d0,bplcon0,%u,bplcon2,%u\n"
            "n set 0\n rept 32\n dc.w color+2*n,n*16+$101\n iflt n-6\n"
            " dc.w bplpt+4*n,2-(%u>>n&1),bplpt+4*n+2,0\n endc\nn set n+1\n endr\n"
            " dc.w clxcon,$0fea\n" /* which no pixel meets */
            " dc.w spr0pos,$60,spr0data,-1,spr1pos,$60,spr1ctl,%u,spr1datb,-1,spr1data,0,-1,-2\n",
            rows[i].bplcon0, rows[i].bplcon2, rows[i].planes, rows[i].spr1ctl);
        command_write_file("mode.s", source);
        command_assert_status(command_blitsim("exec $SCRATCH/mode.s"), 0);
        const unsigned bar = rows[i].sprite ? 16 * 256 * 4 : 0;
        assert_int_equal(count_pixels("out/mode+last.png", rows[i].playfield), 640 * 512 - bar);
        assert_true(!bar || count_pixels("out/mode+last.png", rows[i].sprite) == bar);
    }
}

static void assert_fails_and_replays(const char *fault, const char *program, const char *level,
                                     const char *message)
{
    g_autofree char *dut =
        g_strconcat("--dut $BLITSIM_BUILD/devices/faulty.so --level ", level, NULL);
    CommandResult result =
        command_shell("rm -rf $SCRATCH/out; FAULT=%s $BLITSIM exec %s %s --out $SCRATCH/out", fault,
                      program, dut);
    command_assert_status(result, 1);
    command_assert_contains(result.out, message);
    command_assert_status(command_shell("test $(cat $SCRATCH/out/*.blit | wc -l) -lt 100"), 0);
    result = command_shell("FAULT=%s $BLITSIM run $SCRATCH/out/*.blit %s --out $SCRATCH/again",
                           fault, dut);
    command_assert_status(result, 1);
    command_assert_contains(result.out, message);
    command_assert_status(command_shell("$BLITSIM run $SCRATCH/out/*.blit --out $SCRATCH/again"),
                          0);
}

static void a_cores_fault_becomes_a_short_scenario(void **state)
{
    (void)state;
    assert_fails_and_replays("wrong_bzero", HIT_TEST, "cycles", "BZERO");
    assert_fails_and_replays("wrong_word", ASTEROIDS, "results", "wrong memory");

    /* For two frames a sprite meets the even planes, which match since none is enabled. One
     * program reads CLXDAT all the time, and the other only long afterwards. */
    static const char *const waits[] = {"move.w clxdat(a5),d0\n cmp.b #7", "cmp.b #7"};
    for (size_t i = 0; i < G_N_ELEMENTS(waits); i++) {
        g_autofree char *source =
            g_strdup_printf(" move.l #$808184c1,diwstrt(a5)\n move.l #$003800d0,ddfstrt(a5)\n "
                            "move.w #$1200,bplcon0(a5)\n move.w #DMAF_SPRITE,dmacon(a5)\n"
                            "w cmp.b #5,$bfe801\n bne.s w\n move.l #$00600000,spr0pos(a5)\n move.w "
                            "#-1,spr0data(a5)\n"
                            "x %s,$bfe801\n bne.s x\n clr.w spr0ctl(a5)\n"
                            "y cmp.b #20,$bfe801\n bne.s y\n move.w clxdat(a5),d0\n rts\n",
                            waits[i]);
        command_write_file("late.s", source);
        assert_fails_and_replays("wrong_clxdat", "$SCRATCH/late.s", "order", "CLXDAT");
    }
}

static void a_sound_core_passes_at_each_level(void **state)
{
    (void)state;
    static const char *const levels[] = {"results", "order", "cycles"};
    for (size_t i = 0; i < G_N_ELEMENTS(levels); i++) {
        command_assert_status(
            command_shell("LATE_PIXELS=1 $BLITSIM exec " ASTEROIDS " --frames 8 --level %s "
                          "--dut $BLITSIM_BUILD/devices/faulty.so --out $SCRATCH/out",
                          levels[i]),
            0);
    }
    /* Its blits take longer than the program waits. */
    command_assert_status(
        command_shell("FAULT=late_access $BLITSIM exec " HIT_TEST " --level order "
                      "--dut $BLITSIM_BUILD/devices/faulty.so --out $SCRATCH/out"),
        0);
}

/* The program's only blit comes in frame 30. */
static void waves_are_short_unless_frames_are_given(void **state)
{
    (void)state;
    command_write_file("w.s",
                       "w cmp.b #30,$bfe801\n bne.s w\n move.w #99<<6|60,bltsize(a5)\n rts\n");
    const CommandResult result = command_blitsim("exec $SCRATCH/w.s --waves");
    command_assert_contains(result.out, "The waves end after 25 frames");
    command_assert_contains(result.out, "1 blit");
    command_shell("cp $SCRATCH/out/w.fst $SCRATCH/short.fst");
    command_assert_lacks(command_blitsim("exec $SCRATCH/w.s --waves --frames 40").out, "waves end");
    command_assert_status(
        command_shell("cd $SCRATCH; test $(wc -c <out/w.fst) -gt $((2 * $(wc -c <short.fst)))"), 0);
}

/* The second run's files are smaller than the first's. */
static void a_run_replaces_the_files_of_the_last(void **state)
{
    (void)state;
    command_blitsim("exec " ASTEROIDS " --frames 1 --waves");
    command_write_file("asteroids.s", " rts\n");
    for (int run = 0; run < 2; run++) {
        command_assert_contains(command_blitsim("exec $SCRATCH/asteroids.s --waves").out,
                                "out/asteroids.gtkw");
    }
}

static void no_program_needs_another_tool(void **state)
{
    (void)state;
    write_binary("raw.bin", " moveq #7,d0\n rts", 0);
    write_binary("hunks",
                 " dc.l $3f3,0,1,0,0,2,$3e9,2\n move.l #2,d0\n rts\n dc.l $3ec,1,0,2,0,$3f2", 0);
    command_assert_contains(
        command_shell("PATH= $BLITSIM exec $SCRATCH/raw.bin --out $SCRATCH/out").out,
        "D0 = $00000007");
    command_assert_contains(
        command_shell("PATH= $BLITSIM exec $SCRATCH/hunks --out $SCRATCH/out").out,
        "D0 = $00001002");
    command_assert_status(command_shell("PATH= $BLITSIM exec " HIT_TEST " --out $SCRATCH/out"), 0);
}

static CommandResult run_rom(const char *ending)
{
    /* It prints "o" while the ROM hides RAM, and "k" if it then finds that RAM dirty. */
    g_autofree char *source =
        g_strdup_printf(" dc.l $11144ef9,$f80008\n lea $dff030,a0\n cmp.w #$1114,0\n bne.s x\n "
                        "move.w #$100|'o',(a0)\n"
                        " move.b #3,$bfe201\n move.b #2,$bfe001\n cmp.w #$1114,0\n beq.s x\n tst.l "
                        "$8000\n beq.s x\n"
                        " move.w #$100|'k',(a0)\n move.w #$11b,(a0)\n move.w #$10a,(a0)\nx %s",
                        ending);
    write_binary("test.rom", source, 512 << 10);
    return command_blitsim("exec $SCRATCH/test.rom --frames 3");
}

static void a_rom_must_stop_with_zero(void **state)
{
    (void)state;
    const CommandResult result = run_rom("stop #$2700");
    command_assert_status(result, 0);
    command_assert_contains(result.out, "ok\\x1b\n");
    command_assert_status(run_rom("moveq #1,d0\n stop #$2700"), 1);
    command_assert_status(run_rom("bra.s *"), 1);
}

static void included_files_come_only_from_the_folders_given(void **state)
{
    (void)state;
    command_shell(
        "mkdir -p $SCRATCH/game/Gfx $SCRATCH/other; cd $SCRATCH; printf abcd >game/Gfx/Ship;"
        "printf ' nop\\n move.l x,d0\\n' >other/part.i; ln -s ../other/part.i game/link.i");
    command_write_file("game/a.s",
                       " incdir 'df0:gfx/'\n include PART.I\n rts\nx incbin \"ship\"\n");
    command_write_file("game/b.s", " include link.i\n include ../other/part.i\nx rts\n");
    command_assert_contains(command_blitsim("exec $SCRATCH/game/a.s -I $SCRATCH/other").out,
                            "D0 = $61626364");
    const CommandResult result = command_blitsim("exec $SCRATCH/game/b.s");
    command_assert_status(result, 2);
    command_assert_contains(result.err, "b.s:1: cannot find 'link.i'");
    command_assert_contains(result.err, "b.s:2: cannot find");
}

static void a_path_of_the_authors_disk_is_found_from_its_end(void **state)
{
    (void)state;
    command_shell("mkdir -p $SCRATCH/Demo $SCRATCH/gfx; cd $SCRATCH; printf ab >Demo/one; "
                  "printf cd >gfx/two; printf xx >Demo/two");
    command_write_file("Demo/a.s", " move.l x,d0\n rts\nx incbin 'Work:src/demo/one'\n"
                                   " incbin 'Work:src/gfx/two'\n");
    command_assert_contains(command_blitsim("exec $SCRATCH/Demo/a.s").err,
                            "a.s:4: cannot find 'Work:src/gfx/two'");
    command_assert_contains(command_blitsim("exec $SCRATCH/Demo/a.s -I $SCRATCH").out, "$61626364");
    command_assert_contains(command_blitsim("exec $SCRATCH/Demo/a.s -I $SCRATCH/gfx").out,
                            "$61626364");
}

/* D0 gets the frame, from 0, in which each wait ends. */
static void clicks_press_and_release_the_buttons(void **state)
{
    (void)state;
    command_write_file("clicks.s", "wait macro\n.w\\@ btst \\2,\\3\n \\1.s .w\\@\n lsl.l #8,d0\n"
                                   " move.b $bfe801,d0\n endm\n wait bne,#6,$bfe001\n"
                                   " wait beq,#6,$bfe001\n wait bne,#2,$dff016\n"
                                   " wait bne,#6,$bfe001\n rts\n");
    command_assert_contains(
        command_blitsim("exec $SCRATCH/clicks.s --click 17 --right-click 2 --click 3").out,
        "D0 = $02060610");
    const CommandResult result = command_blitsim("exec $SCRATCH/clicks.s --click 3 --frames 20");
    command_assert_contains(result.out, "clicks.s:9: note: the program waits for the right");
    command_assert_lacks(result.out, "left");
    command_assert_status(command_blitsim("exec $SCRATCH/clicks.s --click soon"), 2);
}

/* The reader takes two lines and goes, so the run ends early only if it prints as it goes. */
static void explanations_are_not_kept_until_the_end(void **state)
{
    (void)state;
    command_write_file("loop.s", "l move.w #65,bltsize(a5)\n moveq #99,d0\n dbf d0,*\n bra.s l\n");
    const CommandResult result =
        command_shell("timeout 60 $BLITSIM exec $SCRATCH/loop.s -v --frames 1000000 --out "
                      "$SCRATCH/out | head -2");
    command_assert_contains(result.out, "loop.s:1: area blit");
}

static void bad_programs_are_never_a_pass(void **state)
{
    (void)state;
    command_write_file("illegal.s", " nop\n illegal\n");
    command_write_file("large.s", " rts\n ds.b 600000\n");
    command_write_file("notes.txt", "Nu");
    command_write_file("short.rom", "Nu");
    command_write_file("empty.bin", "");
    write_binary("odd.bin", " nop\n tst.w 1.w", 0);
    write_binary("cut", " dc.l $3f3,0,1,0,0,2,$3e9,2", 0);
    static const char *const rows[][2] = {
        {"illegal.s", "illegal.s:2: illegal instruction"},
        {"odd.bin", "odd.bin:$001002: address error"},
        {"cut", "cut: damaged executable: the file is cut short (in the block at byte 24)"},
        {"large.s", "--chipset ecs has 2 MiB"},
        {"large.s --chipset aaa", "--chipset takes"},
        {"large.s two", "give one program"},
        {"notes.txt", "no Amiga executable"},
        {"short.rom", "256 or 512 KiB"},
        {"empty.bin", "the file is empty"},
        {"missing.s", "cannot read"},
        {".", "an ordinary file"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        const CommandResult result = command_blitsim("exec $SCRATCH/%s", rows[i][0]);
        command_assert_status(result, 2);
        command_assert_contains(result.err, rows[i][1]);
        command_assert_lacks(result.out, "1 passed");
    }
    command_assert_status(command_blitsim("exec $SCRATCH/large.s --chipset ECS"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        COMMAND_TEST(a_routine_gives_the_per_pixel_truth),
        COMMAND_TEST(bzero_read_too_early_is_wrong_and_gets_a_note),
        COMMAND_TEST(an_unsettled_collision_is_noted_where_clxdat_is_read),
        COMMAND_TEST(a_game_is_pictured_in_its_own_colours),
        COMMAND_TEST(a_hit_of_one_frame_is_pictured),
        COMMAND_TEST(modes_and_priorities_decide_the_colours),
        COMMAND_TEST(a_cores_fault_becomes_a_short_scenario),
        COMMAND_TEST(a_sound_core_passes_at_each_level),
        COMMAND_TEST(waves_are_short_unless_frames_are_given),
        COMMAND_TEST(a_run_replaces_the_files_of_the_last),
        COMMAND_TEST(no_program_needs_another_tool),
        COMMAND_TEST(a_rom_must_stop_with_zero),
        COMMAND_TEST(included_files_come_only_from_the_folders_given),
        COMMAND_TEST(a_path_of_the_authors_disk_is_found_from_its_end),
        COMMAND_TEST(clicks_press_and_release_the_buttons),
        COMMAND_TEST(explanations_are_not_kept_until_the_end),
        COMMAND_TEST(bad_programs_are_never_a_pass),
    };
    return cmocka_run_group_tests(tests, NULL, rig_free);
}
