/* Functional coverage: known cases hit the points that bear their names, and files add up. */
#include <string.h>
#include <zlib.h>

#include "analysis/plan.h"
#include "analysis/play.h"
#include "device/model.h"
#include "support/cmocka.h"
#include "support/command.h"
#include "util/files.h"

static const char blits[] = "chipset ecs\n"
                            "poke $1ffffe $0001\n"
                            "write BLTCON0 $39f0\n"
                            "write BLTCON1 $0002\n"
                            "write.l BLTAFWM $00ffffff\n"
                            "write BLTAPT $000002\n"
                            "write BLTDPT $000004\n"
                            "write BLTAMOD -32768\n"
                            "write BLTSIZE 1<<6|3\n"
                            "wait\n"
                            "show BZERO\n"
                            "write BLTCON0 $2bca\n"
                            "write BLTCON1 $501b\n"
                            "write BLTSIZV 300\n"
                            "write BLTSIZH 2\n"
                            "wait\n";

/* Sprites 0 and 3 meet where plane 1 is clear, and CLXCON asks for set pixels in planes 1 and 2. */
static const char frame[] = "write BPLCON0 $1600\n"
                            "write BPLCON1 $0021\n"
                            "write.l DIWSTRT $808181c1\n"
                            "write.l DDFSTRT $003800d0\n"
                            "write BPL1PT $010000\n"
                            "poke $1000 $8060 $8100 $8000 0\n"
                            "write SPR0PT $001000\n"
                            "write SPR3PT $001000\n"
                            "write DMACON $8120\n"
                            "write CLXCON $20c3\n"
                            "frame poll 4\n";

static Coverage coverage_under(Policy policy, const char *scenario)
{
    Coverage coverage = {0};
    CoverageProbe probe;
    const Subscriber subscriber = coverage_subscriber(&probe, &coverage);
    play(scenario,
         &(EnvSetup){.policy = policy, .subscribers = &subscriber, .subscriber_count = 1});
    return coverage;
}

static Coverage coverage_of(const char *scenario)
{
    return coverage_under(play_strictly(), scenario);
}

static char *scratch_file(void)
{
    return g_build_filename(g_getenv("SCRATCH"), "coverage", NULL);
}

static GString *saved_as(bool (*save)(const Coverage *, const char *, GString *),
                         const Coverage *coverage)
{
    g_autofree char *path = scratch_file();
    GString *text = g_string_new(NULL);
    assert_true(save(coverage, path, text) && files_read(path, text, text));
    return text;
}

static bool load_text(Coverage *into, const GString *text, GString *error)
{
    g_autofree char *path = scratch_file();
    assert_true(files_write(path, text, error));
    return coverage_load(into, path, error);
}

static void assert_points(const char *scenario, const char *const *lines, size_t count)
{
    const Coverage coverage = coverage_of(scenario);
    g_autoptr(GString) text = saved_as(coverage_save, &coverage);
    for (size_t i = 0; i < count; i++) {
        play_assert_contains(text->str, lines[i]);
    }
}

static void assert_summary(const Coverage *coverage, const char *part)
{
    g_autoptr(GString) summary = g_string_new(NULL);
    coverage_append_summary(summary, coverage);
    play_assert_contains(summary->str, part);
}

static void the_plan_names_every_counter_once(void **state)
{
    (void)state;
    g_autoptr(GString) page = g_string_new(NULL);
    assert_true(files_read("docs/test-plan.md", page, page));
    size_t offset = offsetof(Coverage, channels);
    FOR_EACH_GROUP(group, PLAN_VERSION)
    {
        size_t points = 1;
        for (size_t i = 0; i < group_axis_count(group); i++) {
            points *= group->axes[i]->count;
        }
        offset += offset == offsetof(Coverage, unsettled) ? sizeof((Coverage){0}.unsettled) : 0;
        assert_int_equal(group->points, points);
        assert_int_equal(group->offset, offset);
        offset += points * sizeof(uint64_t);
        g_autofree char *name = g_strdup_printf("`%s`", group->name);
        play_assert_contains(page->str, name);
    }
    assert_int_equal(offset, sizeof(Coverage));
}

static void blits_hit_their_points(void **state)
{
    (void)state;
    static const char *const lines[] = {
        "\nchannels fill=none FCI=0 DESC=1 channels=AD 1\n",
        "\nshift_a masked=first words=more DESC=1 ASH=3 1\n",
        "\nminterm mode=area high=15 low=0 1\n",
        "\nminterm mode=line high=12 low=10 1\n",
        "\noctant SING=1 SIGN=0 USEC=1 octant=6 1\n",
        "\nline_shifts ASH=2 BSH=5 1\n",
        "\nbltsize_words bit=1 1\n",
        "\necs_rows bit=8 1\n",
        "\ncarry channel=D DESC=1 bit=20 1\n",
        "\nwrap chipset=ecs channel=A 1\n",
        "\nwrap chipset=ecs channel=D 0\n",
        "\noverlap source=A DESC=1 apart=1 1\n",
        "\nbzero_word mode=area writes=1 by=last 1\n",
        "\nbzero_pixel mode=area bit=3 1\n",
        "\nchain after=area mode=line 1\n",
        "\nleftover register=BLTDMOD after=reset 1\n",
        "\nleftover register=BLTAMOD after=reset 0\n",
        "\nwrite register=BLTSIZV chipset=ecs busy=0 1\n",
        "\nread of=BZERO set=0 1\n",
        "\nweak_rule rule=lowest-modulo 1\n",
    };
    assert_points(blits, lines, G_N_ELEMENTS(lines));
}

static void a_frame_hits_its_points(void **state)
{
    (void)state;
    static const char *const lines[] = {
        "\nclxdat_alone bit=9 1\n",
        "\nclxdat_bit HIRES=0 DBLPF=1 set=1 bit=9 1\n",
        "\nclxcon_plane match=1 hit=0 plane=2 1\n",
        "\nclxcon_plane match=any hit=0 plane=3 1\n",
        "\nclxcon_sprite counted=1 hit=0 sprite=3 1\n",
        "\nplanes HIRES=0 DBLPF=1 planes=1 1\n",
        "\nscroll even=2 odd=1 1\n",
        "\nframe polled=1 busy=0 hit=1 1\n",
    };
    assert_points(frame, lines, G_N_ELEMENTS(lines));
}

static void live_writes_hit_their_points(void **state)
{
    (void)state;
    static const char *const lines[] = {
        "\nwrite register=BLTDPTL chipset=ocs busy=1 1\n",
        "\nlive_write register=BLTDPTL phase=stage-3 1\n",
        "\nlive_effect effect=last-D-moved 1\n",
    };
    assert_points(COPY "write BLTSIZE 65\nidle 3\nwrite BLTDPTL $3000\nwait", lines,
                  G_N_ELEMENTS(lines));
}

static void the_copper_and_aga_hit_their_points(void **state)
{
    (void)state;
    static const char *const lines[] = {
        "\nmid_frame by=copper register=BPLCON1 1\n",
        "\nmid_frame by=processor register=BPLCON1 0\n",
        "\nmid_frame by=processor register=BPLxMOD 1\n",
        "\nmid_frame_read set=1 1\n",
        "\naga_planes words=4 planes=1 1\n",
        "\naga_sprites words=2 hit=0 1\n",
        "\nclxcon2_plane match=0 hit=1 plane=8 1\n",
    };
    assert_points("chipset aga\n" DISPLAY
                  "write FMODE 7\nwrite CLXCON2 $80\npoke $400 $102 0 -1 -2\nwrite COP1LC $400\n"
                  "write DMACON $8080\nbeam 60\nwrite BPL1MOD 0\nshow CLXDAT\nframe",
                  lines, G_N_ELEMENTS(lines));
}

static void sizes_and_rewrites_hit_their_points(void **state)
{
    (void)state;
    static const char *const lines[] = {
        "\nedge_rows LINE=0 rows=17 1\n",
        "\nedge_words words=63 1\n",
        "\nedge_rows LINE=1 rows=1024 1\n",
        "\necs_edge_rows LINE=0 rows=5 1\n",
        "\necs_edge_words words=2048 1\n",
        "\nlong_line by=BLTSIZE SING=0 octant=4 1\n",
        "\naga_blit mode=area wide=0 1\n",
        "\naga_blit mode=line wide=1 1\n",
        "\nrewrite value=zero register=BLTSIZH 1\n",
        "\nrewrite value=same register=BLTAPTL 1\n",
        "\nrewrite value=same register=BLTDPTL 0\n",
        "\ndisplay_rewrite value=same register=CLXCON 1\n",
        "\ndisplay_rewrite value=zero register=SPRxDATB 1\n",
        "\ndisplay_rewrite value=zero register=BPLCON1 0\n",
        "\npriority HAM=0 PF2PRI=1 sprites=behind 1\n",
    };
    assert_points(
        "chipset aga\n" COPY "write BLTSIZE 17<<6|63\nwait\nwrite FMODE 3\n"
        "write BLTAPT $1000\nwrite BLTDPT $3000\nwrite BLTSIZV 5\nwrite BLTSIZH 0\nwait\n" LINE
        "write BLTSIZE 2\nwait\nwrite FMODE 0\n" DISPLAY "write CLXCON $0041\n"
        "write SPR1DATB 1\nwrite SPR1DATB 0\nwrite BPLCON1 0\nwrite BPLCON2 $40\nframe",
        lines, G_N_ELEMENTS(lines));
}

static Policy policy_for_users(uint8_t unit)
{
    DeviceType dut = golden_device;
    dut.users_units = unit;
    return policy_make(&dut, NULL, LEVEL_CYCLES, false);
}

static void only_what_was_checked_counts(void **state)
{
    (void)state;
    const Policy blitter = policy_for_users(UNIT_BLITTER);
    const Policy collision = policy_for_users(UNIT_COLLISION);
    const Coverage nothing[] = {
        coverage_under(blitter, frame),
        coverage_under(collision, blits),
        coverage_under(blitter, "chipset ecs\n" COPY "write BLTCON1 $80\n" START),
        coverage_of(LINE "write BLTSIZE 9<<6|2\nidle 9\nwrite BLTCMOD 2\nwait"),
        coverage_under(blitter, LINE "write BLTCON0 $0fca\n" START),
        coverage_under(collision, DISPLAY "write BPLCON0 $9200\nfill $10000 12000 $5555\nframe"),
        coverage_of(COPY),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(nothing); i++) {
        assert_summary(&nothing[i], "coverage: 0 of");
    }
    assert_int_equal(coverage_under(blitter, COPY START).minterm[MODE_AREA][15][0], 1);
}

static void loading_adds_up(void **state)
{
    (void)state;
    const Coverage part = coverage_of(blits);
    Coverage loaded = coverage_of(frame);
    g_autoptr(GString) text = saved_as(coverage_save, &part);
    assert_true(load_text(&loaded, text, text));
    g_string_replace(g_string_prepend(text, "\xef\xbb\xbf"), "\n", " \r\n\r\n", 0);
    assert_true(load_text(&loaded, text, text));
    assert_int_equal(loaded.chain[MODE_AREA][MODE_LINE], 2);
    assert_int_equal(loaded.clxdat_alone[9], 1);
}

static Coverage load_whole(const char *packed_path)
{
    g_autoptr(GString) old = g_string_new(NULL);
    gzFile packed = gzopen(packed_path, "r");
    for (int byte; (byte = gzgetc(packed)) >= 0;) {
        g_string_append_c(old, (char)byte);
    }
    gzclose(packed);
    Coverage coverage = {0};
    assert_true(load_text(&coverage, old, old));
    g_autoptr(GString) again = saved_as(coverage_save, &coverage);
    assert_string_equal(again->str, old->str);
    return coverage;
}

static void files_of_older_versions_open_whole(void **state)
{
    (void)state;
    const Coverage second = load_whole("tests/analysis/version-2.cov.gz");
    Coverage coverage = load_whole("tests/analysis/version-1.cov.gz");
    assert_summary(&second, "624 of 3213");
    assert_summary(&coverage, "1463 of 2966");

    const Coverage recent = coverage_of(blits);
    const uint64_t chains = coverage.chain[MODE_AREA][MODE_LINE];
    coverage_merge(&coverage, &recent);
    assert_int_equal(coverage.chain[MODE_AREA][MODE_LINE], chains + 1);
    assert_summary(&coverage, "version 1");
    g_autoptr(GString) merged = saved_as(coverage_save, &coverage);
    play_assert_contains(merged->str, "\nlive_effect effect=stuck 0\n");
}

static void a_damaged_file_is_refused_whole(void **state)
{
    (void)state;
    static const struct {
        const char *find, *put, *message;
    } damages[] = {
        {"version 3", "version 4", "coverage:1: "},
        {"channels=D 0", "channels=X 0", "coverage:3: "},
        {"channels=D 0", "channels=D -1", "coverage:3: "},
        {"channels=D 0", "channels=D 99999999999999999999", "coverage:3: "},
        {"HAM=1 PF2PRI=1 sprites=in-front 0\n", "HAM=1", "HAM=1 PF2PRI=1 sprites=in-front"},
        {"HAM=1 PF2PRI=1 sprites=in-front 0\n", "HAM=1 PF2PRI=1 sprites=in-front 0\n0", "end"},
    };
    const Coverage coverage = coverage_of(blits);
    for (size_t i = 0; i < G_N_ELEMENTS(damages); i++) {
        g_autoptr(GString) text = saved_as(coverage_save, &coverage);
        g_autoptr(GString) error = g_string_new(NULL);
        g_string_replace(text, damages[i].find, damages[i].put, 1);
        Coverage loaded = {0};
        assert_false(load_text(&loaded, text, error));
        play_assert_contains(error->str, damages[i].message);
        assert_summary(&loaded, "coverage: 0 of");
    }
}

static void one_hole_shows_everywhere(void **state)
{
    (void)state;
    Coverage coverage;
    memset(&coverage, 0xff, sizeof coverage);
    coverage.versions = 0;
    coverage_merge(&coverage, &(Coverage){.scroll = {{1}}}); /* a full count must not wrap to 0 */
    assert_true(coverage_complete(&coverage));

    coverage.scroll[4][9] = 0;
    assert_false(coverage_complete(&coverage));
    assert_summary(&coverage, "(99.9%)\n  holes in scroll (1)\n");
    g_autoptr(GString) page = saved_as(coverage_save_html, &coverage);
    play_assert_contains(page->str, "Never hit: even=4 odd=9\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_plan_names_every_counter_once),
        cmocka_unit_test(blits_hit_their_points),
        cmocka_unit_test(a_frame_hits_its_points),
        cmocka_unit_test(live_writes_hit_their_points),
        cmocka_unit_test(the_copper_and_aga_hit_their_points),
        cmocka_unit_test(sizes_and_rewrites_hit_their_points),
        cmocka_unit_test(only_what_was_checked_counts),
        cmocka_unit_test(loading_adds_up),
        cmocka_unit_test(files_of_older_versions_open_whole),
        cmocka_unit_test(a_damaged_file_is_refused_whole),
        cmocka_unit_test(one_hole_shows_everywhere),
    };
    return cmocka_run_group_tests_name("coverage", tests, command_make_scratch,
                                       command_remove_scratch);
}
