/* Functional coverage: known cases hit the points that bear their names, and files add up. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "util/files.h"
#include "util/memory.h"
#include "analysis/coverage.h"
#include "analysis/plan.h"
#include "support/cmocka.h"
#include "support/observed_play.h"

#define SCRATCH_FILE P_tmpdir "/blitsim-coverage-XXXXXX"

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

static Coverage coverage_of(Bench *bench, const char *scenario)
{
    Coverage coverage = {0};
    CoverageProbe probe;
    Case test = observed_play_read(scenario);
    observed_play(bench, &test, coverage_observer(&probe, &coverage));
    case_free(&test);
    return coverage;
}

static void make_scratch_file(char *path)
{
    const int file = mkstemp(path);
    assert_true(file >= 0);
    close(file);
}

static Text saved_as(bool (*save)(const Coverage *, const char *, Text *), const Coverage *coverage)
{
    char path[] = SCRATCH_FILE;
    Text text = {0}, error = {0};
    make_scratch_file(path);
    assert_true(save(coverage, path, &error) && files_read(path, &text, &error));
    unlink(path);
    return text;
}

static bool load_text(Coverage *into, const Text *text, Text *error)
{
    char path[] = SCRATCH_FILE;
    make_scratch_file(path);
    assert_true(files_write(path, text, error));
    const bool loaded = coverage_load(into, path, error);
    unlink(path);
    return loaded;
}

static void assert_holds(const Text *text, const char *part)
{
    if (strstr(text_string(text), part) == NULL) {
        fail_msg("missing: %s", part);
    }
}

static void assert_points(const Coverage *coverage, const char *const *lines, size_t count)
{
    Text text = saved_as(coverage_save, coverage);
    for (size_t i = 0; i < count; i++) {
        assert_holds(&text, lines[i]);
    }
    text_free(&text);
}

static void the_plan_names_every_counter_once(void **state)
{
    (void)state;
    Text plan = {0}, error = {0}, row = {0};
    assert_true(files_read("docs/test-plan.md", &plan, &error));
    size_t offset = 0;
    for (const Group *group = plan_groups; group->name != NULL; group++) {
        size_t points = 1;
        for (size_t i = 0; i < group_axis_count(group); i++) {
            points *= group->axes[i]->count;
        }
        assert_int_equal(group->points, points);
        assert_int_equal(group->offset, offset);
        offset += points * sizeof(uint64_t);

        text_clear(&row);
        text_printf(&row, "| `%s` | %zu |", group->name, points);
        assert_holds(&plan, text_string(&row));
    }
    assert_int_equal(offset, sizeof(Coverage));
    text_free(&plan);
    text_free(&row);
}

static void blits_hit_their_points(void **state)
{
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
        "\nunsettled situation=lowest-modulo 1\n",
    };
    const Coverage coverage = coverage_of(*state, blits);
    assert_points(&coverage, lines, COUNT_OF(lines));
}

static void a_frame_hits_its_points(void **state)
{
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
    const Coverage coverage = coverage_of(*state, frame);
    assert_points(&coverage, lines, COUNT_OF(lines));
}

static void loading_adds_up(void **state)
{
    const Coverage part = coverage_of(*state, blits);
    Coverage loaded = coverage_of(*state, frame), merged = loaded;
    Text text = saved_as(coverage_save, &part), error = {0};
    for (int i = 0; i < 2; i++) {
        assert_true(load_text(&loaded, &text, &error));
        coverage_merge(&merged, &part);
    }
    assert_memory_equal(&loaded, &merged, sizeof loaded);
    assert_int_equal(loaded.chain[MODE_AREA][MODE_LINE], 2);
    assert_int_equal(loaded.clxdat_alone[9], 1);
    text_free(&text);
}

static void a_damaged_file_is_refused_whole(void **state)
{
    static const struct {
        const char *find, *put, *message;
    } damages[] = {
        {"version 1", "version 2", ":1: expected coverage saved by this version"},
        {"channels=D 0", "channels=X 0", ":3: expected channels fill=none FCI=0 DESC=0 channels=D"},
        {"channels=D 0", "channels=D -1", ":3: expected channels"},
        {"channels=D 0", "channels=D 99999999999999999999", ":3: expected channels"},
        {"sprite-slot 0\n", "sprite-slot 0",
         "expected unsettled situation=sprite-slot and a count"},
        {"sprite-slot 0\n", "sprite-slot 0\n\n", "expected the end of the file"},
    };
    const Coverage coverage = coverage_of(*state, blits), nothing = {0};
    Text good = saved_as(coverage_save, &coverage);
    for (size_t i = 0; i < COUNT_OF(damages); i++) {
        Text bad = {0}, error = {0};
        const char *place = strstr(text_string(&good), damages[i].find);
        text_append_bytes(&bad, good.str, (size_t)(place - good.str));
        text_printf(&bad, "%s%s", damages[i].put, place + strlen(damages[i].find));
        Coverage loaded = {0};
        assert_false(load_text(&loaded, &bad, &error));
        assert_holds(&error, damages[i].message);
        assert_memory_equal(&loaded, &nothing, sizeof loaded);
        text_free(&bad);
        text_free(&error);
    }
    text_free(&good);
}

static void one_hole_shows_everywhere(void **state)
{
    (void)state;
    Coverage coverage;
    memset(&coverage, 0xff, sizeof coverage);
    coverage_merge(&coverage, &(Coverage){.scroll = {{1}}}); /* a full count must not wrap to 0 */
    assert_true(coverage_complete(&coverage));

    coverage.scroll[4][9] = 0;
    assert_false(coverage_complete(&coverage));
    Text summary = {0}, page = saved_as(coverage_save_html, &coverage);
    coverage_append_summary(&summary, &coverage);
    assert_holds(&summary, "(99.9%)\n  holes in scroll (1)\n");
    assert_holds(&page, "Never hit: even=4 odd=9\n");
    text_free(&summary);
    text_free(&page);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_plan_names_every_counter_once),
        cmocka_unit_test(blits_hit_their_points),
        cmocka_unit_test(a_frame_hits_its_points),
        cmocka_unit_test(loading_adds_up),
        cmocka_unit_test(a_damaged_file_is_refused_whole),
        cmocka_unit_test(one_hole_shows_everywhere),
    };
    return cmocka_run_group_tests_name("coverage", tests, observed_play_open, observed_play_close);
}
