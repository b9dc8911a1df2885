#include "analysis/plan.h"

#define LABELS(...) ((const char *const[]){__VA_ARGS__})
#define NAMED(name, ...)                                                                           \
    (&(const Axis){name, G_N_ELEMENTS(LABELS(__VA_ARGS__)), LABELS(__VA_ARGS__), 0})
#define NUMBERED(name, first, last) (&(const Axis){name, (last) - (first) + 1, NULL, first})
#define BIT(name)                   NUMBERED(name, 0, 1)
#define DIGIT(name)                 NUMBERED(name, 0, 15)
#define POINTS(member)              (sizeof((Coverage){0}.member) / sizeof(uint64_t))
/* clang-format off */
#define GROUP_OF(first, last, member, purpose, ...) \
    {#member, offsetof(Coverage, member), POINTS(member), first, last, purpose, {__VA_ARGS__}}
/* clang-format on */
#define GROUP(...)                GROUP_OF(1, PLAN_VERSION, __VA_ARGS__)
#define GROUP_SINCE(version, ...) GROUP_OF(version, PLAN_VERSION, __VA_ARGS__)

#define MODES "area", "fill", "line"
#define REGISTERS_BEFORE_SIZES                                                                     \
    "BLTCON0", "BLTCON1", "BLTAFWM", "BLTALWM", "BLTCPTH", "BLTCPTL", "BLTBPTH", "BLTBPTL",        \
        "BLTAPTH", "BLTAPTL", "BLTDPTH", "BLTDPTL"
#define REGISTERS_AFTER_SIZES                                                                      \
    "BLTCMOD", "BLTBMOD", "BLTAMOD", "BLTDMOD", "BLTCDAT", "BLTBDAT", "BLTADAT"
#define MODE    NAMED("mode", MODES)
#define CHANNEL NAMED("channel", "A", "B", "C", "D")
#define CHIPSET NAMED("chipset", "ocs", "ecs")
#define CHANNELS                                                                                   \
    NAMED("channels", "none", "D", "C", "CD", "B", "BD", "BC", "BCD", "A", "AD", "AC", "ACD",      \
          "AB", "ABD", "ABC", "ABCD")
#define CLXDAT_BIT NUMBERED("bit", 0, BLITREF_CLXDAT_BITS - 1)
#define REGISTER                                                                                   \
    NAMED("register", REGISTERS_BEFORE_SIZES, "BLTSIZE", "BLTCON0L", "BLTSIZV", "BLTSIZH",         \
          REGISTERS_AFTER_SIZES)
#define MATCH               NAMED("match", "any", "0", "1")
#define WIDTH               NAMED("words", "1", "2", "4")
#define VALUE               NAMED("value", "zero", "same")
#define EDGES(name, member) (&(const Axis){name, POINTS(member), edge_sizes, 0})

static const char *const edge_sizes[] = {
    "1",    "2",    "3",    "4",    "5",    "7",     "8",     "9",     "15",    "16",    "17",
    "31",   "32",   "33",   "63",   "64",   "65",    "127",   "128",   "129",   "255",   "256",
    "257",  "511",  "512",  "513",  "1023", "1024",  "1025",  "2047",  "2048",  "2049",  "4095",
    "4096", "4097", "8191", "8192", "8193", "16383", "16384", "16385", "32767", "32768",
};

static const Group groups[] = {
    GROUP(channels, "Area blits: every set of channels in every mode and direction",
          NAMED("fill", "none", "IFE", "EFE", "both"), BIT("FCI"), BIT("DESC"), CHANNELS),
    GROUP(shift_a, "Area blits: A's shift against its masks and the width",
          NAMED("masked", "neither", "first", "last", "both"), NAMED("words", "1", "2", "more"),
          BIT("DESC"), DIGIT("ASH")),
    GROUP(shift_b, "Area blits: B's shift, fetched or held", BIT("USEB"), BIT("DESC"),
          DIGIT("BSH")),
    GROUP(minterm, "Every minterm in every mode, by its two hexadecimal digits", MODE,
          DIGIT("high"), DIGIT("low")),
    GROUP(octant, "Lines of several dots: the octant is SUD, SUL and AUL", BIT("SING"), BIT("SIGN"),
          BIT("USEC"), NUMBERED("octant", 0, 7)),
    GROUP(line_channels, "Lines with any channels and width", NAMED("words", "2", "other"),
          CHANNELS),
    GROUP(line_shifts, "Lines: the first pixel against the start of the pattern", DIGIT("ASH"),
          DIGIT("BSH")),
    GROUP(bltsize_rows, "The highest bit of the rows, with BLTSIZE", NUMBERED("bit", 0, 10)),
    GROUP(bltsize_words, "The highest bit of the words, with BLTSIZE", NUMBERED("bit", 0, 6)),
    GROUP(ecs_rows, "The highest bit of the rows, with BLTSIZH", NUMBERED("bit", 0, 15)),
    GROUP(ecs_words, "The highest bit of the words, with BLTSIZH", NUMBERED("bit", 0, 11)),
    GROUP(rectangle, "The rows of an area blit against its words",
          NAMED("rows", "1-15", "16-127", "more"), NAMED("words", "1-3", "4-31", "more")),
    GROUP(carry, "The highest bit of a pointer that an area blit changes", CHANNEL, BIT("DESC"),
          NUMBERED("bit", 1, COVERED_POINTER_BITS)),
    GROUP(modulo, "Modulos, in area blits of several rows", CHANNEL, BIT("DESC"),
          NAMED("modulo", "lowest", "negative", "zero", "positive", "highest")),
    GROUP(wrap, "A channel reaches both the first and the last word of RAM", CHIPSET, CHANNEL),
    GROUP(overlap, "D starts within two words of a source", NAMED("source", "A", "B", "C"),
          BIT("DESC"), NAMED("apart", "-2", "-1", "0", "1", "2")),
    GROUP(bzero_word, "The words or dots that clear BZERO, of three or more", MODE, BIT("writes"),
          NAMED("by", "none", "first", "middle", "last", "several")),
    GROUP(bzero_pixel, "A single pixel clears BZERO", MODE, DIGIT("bit")),
    GROUP(bzero_shift, "BZERO both ways at each shift of a fetched A", BIT("USED"), BIT("BZERO"),
          DIGIT("ASH")),
    GROUP(stall, "Each stage meets a cycle that is not free, in a blit with or without a pause",
          NAMED("stage", "start-1", "start-2", "start-3", "area-A", "area-B", "area-C", "area-D",
                "line-open", "line-B", "line-C", "line-gap", "line-D", "line-close", "drain",
                "last-D"),
          BIT("paused")),
    GROUP(chain, "Each mode follows each mode", NAMED("after", MODES), MODE),
    GROUP(leftover, "An area blit uses a register as reset or the blit before left it",
          NAMED("register", REGISTERS_BEFORE_SIZES, REGISTERS_AFTER_SIZES),
          NAMED("after", "reset", MODES)),
    GROUP(write, "Each register is written, between blits and during one", REGISTER, CHIPSET,
          BIT("busy")),
    GROUP(clxdat_alone, "A frame sets one bit of CLXDAT and no other", CLXDAT_BIT),
    GROUP(clxdat_bit, "Each bit of CLXDAT both ways, in frames with some collision", BIT("HIRES"),
          BIT("DBLPF"), BIT("set"), CLXDAT_BIT),
    GROUP(clxcon_plane, "Each plane's part in CLXCON, against the playfields' collision", MATCH,
          BIT("hit"), NUMBERED("plane", 1, BLITREF_PLANES)),
    GROUP(clxcon_sprite,
          "Each odd sprite's part in CLXCON, against its group's hits on the playfields",
          BIT("counted"), BIT("hit"), NAMED("sprite", "1", "3", "5", "7")),
    GROUP(planes, "Frames with every number of planes", BIT("HIRES"), BIT("DBLPF"),
          NUMBERED("planes", 0, 7)),
    GROUP(scroll, "Frames with some collision, at every pair of scrolls", DIGIT("even"),
          DIGIT("odd")),
    GROUP(frame, "Frames in which CLXDAT is polled, or a blit runs", BIT("polled"), BIT("busy"),
          BIT("hit")),
    GROUP(read, "Real reads, which find the flag or some collision, or not",
          NAMED("of", "BZERO", "CLXDAT"), BIT("set")),
    GROUP_OF(1, 1, unsettled, "Each situation in which other implementations differ",
             NAMED("situation", "write-during-blit", "busy-bus-timing", "line-without-A",
                   "line-with-B", "line-width", "B-after-line", "DOFF", "lowest-modulo",
                   "BLTSIZH-start", "left-edge", "border", "hires-pixel", "sprite-slot")),
    GROUP_SINCE(
        2, live_write, "Each register is written in each phase of an area blit", REGISTER,
        NAMED("phase", "start-up", "stage-1", "stage-2", "stage-3", "stage-4", "drain", "last-D")),
    GROUP_SINCE(2, live_effect, "Each thing that a write can do to a blit",
                NAMED("effect", "any", "write-lost", "old-modulo", "old-direction", "D-dropped",
                      "last-D-dropped", "last-D-moved", "last-D-after-size", "token-lost",
                      "token-doubled", "stuck", "restarted")),
    GROUP_SINCE(2, weak_rule, "Each unsettled rule of the blitter is applied",
                NAMED("rule", "tokens", "restart", "D-in-start-up", "line-drops-D", "lost-pointer",
                      "old-modulo", "early-modulo", "live-BLTSIZV", "fill-carry", "lowest-modulo",
                      "DOFF", "B-after-line", "line-width", "line-second-B", "line-SING-B",
                      "line-bit-5", "line-row", "line-without-C", "line-BZERO")),
    GROUP_SINCE(2, mid_frame, "Each kind of register is written in a frame with some collision",
                NAMED("by", "processor", "copper"),
                NAMED("register", "blitter", "copper", "window", "fetch", "DMACON", "CLXCON",
                      "BPLxPT", "BPLCON0", "BPLCON1", "BPLxMOD", "SPRxPT", "sprite")),
    GROUP_SINCE(2, mid_frame_read, "CLXDAT is read while the beam runs", BIT("set")),
    GROUP_SINCE(2, aga_planes,
                "AGA frames with some collision: the width of a fetch against the planes", WIDTH,
                NUMBERED("planes", 1, BLITREF_AGA_PLANES)),
    GROUP_SINCE(2, aga_sprites, "AGA frames: the width of the sprites against their hits", WIDTH,
                BIT("hit")),
    GROUP_SINCE(2, clxcon2_plane, "Each plane's part in CLXCON2, against the playfields' collision",
                MATCH, BIT("hit"), NUMBERED("plane", BLITREF_PLANES + 1, BLITREF_AGA_PLANES)),
    GROUP_SINCE(3, edge_rows, "Rows or dots at and beside each power of two, with BLTSIZE",
                BIT("LINE"), EDGES("rows", edge_rows[0])),
    GROUP_SINCE(3, edge_words, "Words at and beside each power of two, with BLTSIZE",
                EDGES("words", edge_words)),
    GROUP_SINCE(3, ecs_edge_rows, "Rows or dots at and beside each power of two, with BLTSIZH",
                BIT("LINE"), EDGES("rows", ecs_edge_rows[0])),
    GROUP_SINCE(3, ecs_edge_words, "Words at and beside each power of two, with BLTSIZH",
                EDGES("words", ecs_edge_words)),
    GROUP_SINCE(3, long_line, "Drawn lines of over 1,023 dots", NAMED("by", "BLTSIZE", "BLTSIZH"),
                BIT("SING"), NUMBERED("octant", 0, 7)),
    GROUP_SINCE(3, aga_blit, "Blits on AGA, while other DMA is narrow or wide", MODE, BIT("wide")),
    GROUP_SINCE(3, rewrite, "Each register of the blitter is given 0, and its last value again",
                VALUE, REGISTER),
    GROUP_SINCE(3, display_rewrite,
                "Each kind of the display's registers is cleared, and given its last value again",
                VALUE,
                NAMED("register", "DIWSTRT", "DIWSTOP", "DIWHIGH", "DDFSTRT", "DDFSTOP", "CLXCON",
                      "CLXCON2", "BPLCON0", "BPLCON1", "FMODE", "BPLxDAT", "SPRxPOS", "SPRxCTL",
                      "SPRxDATA", "SPRxDATB")),
    GROUP_SINCE(3, priority, "Frames with some collision, under what must not bear on it",
                BIT("HAM"), BIT("PF2PRI"), NAMED("sprites", "behind", "in-front")),
};

const Group *plan_next(const Group *group, int version)
{
    for (group = group != NULL ? group + 1 : groups; group < groups + G_N_ELEMENTS(groups);
         group++) {
        if (group->first_version <= version && version <= group->last_version) {
            return group;
        }
    }
    return NULL;
}

size_t group_axis_count(const Group *group)
{
    size_t count = 0;
    while (group->axes[count] != NULL) {
        count++;
    }
    return count;
}

size_t group_points_hit(const Group *group, const Coverage *coverage)
{
    size_t hit = 0;
    for (size_t point = 0; point < group->points; point++) {
        hit += group_counters(group, coverage)[point] != 0;
    }
    return hit;
}

void axis_append_label(GString *text, const Axis *axis, size_t value)
{
    if (axis->labels != NULL) {
        g_string_append(text, axis->labels[value]);
    } else {
        g_string_append_printf(text, "%zu", axis->first + value);
    }
}

void group_append_point(GString *text, const Group *group, size_t point, size_t axes)
{
    size_t stride = group->points;
    for (size_t i = 0; i < axes; i++) {
        const Axis *axis = group->axes[i];
        stride /= axis->count;
        g_string_append_printf(text, "%s%s=", i > 0 ? " " : "", axis->name);
        axis_append_label(text, axis, point / stride % axis->count);
    }
}
