/* Gathers the notes of a case, and gives those on writes, unsettled rules and the display. */
#include "analysis/notes.h"

#include <string.h>

/* By the bits of BlitrefBlitterDoubt. NULL where the note on the write's effect says it all. */
static const char *const blitter_doubts[BLITREF_BLITTER_DOUBTS] = {
    "what a write does to a line under way is unsettled, and is not compared; wait first",
    NULL,
    NULL,
    NULL,
    NULL,
    NULL,
    NULL,
    "a modulo written 2 cycles after the size is unsettled; write it before the size",
    "what BLTSIZV does to a blit under way is unsettled; wait first",
    "the fill carry after a write in the middle of a row is unsettled; wait first",
    "a modulo of -32768 with DESC is unsettled: WinUAE adds it; keep modulos above -32768",
    "DOFF (BLTCON1 bit 7) is unsettled: here D stores the word last fetched; clear USED instead",
    "what B holds after a line with USEB is unsettled; write BLTBDAT before this blit",
    "a line with a width other than 2 is unsettled, and can hang Minimig; give it a width of 2",
    "the accesses of a line with USEB on are unsettled; clear USEB and put the pattern in BLTBDAT",
    "how BLTBPT moves in a line with SING is unsettled; clear USEB and put the pattern in BLTBDAT",
    "a line with bit 5 of BLTCON1 set is unsettled; clear it",
    "whether BLTSIZH begins a new row for SING is unsettled; start the line with BLTSIZE",
    "what a line with USEC off leaves in ASH, BLTCPT and BLTDPT is unsettled; write them again",
    NULL, /* BZERO after a line: hardly anyone reads it */
};

/* Each is followed by " is unsettled". */
static const char *const pixel_doubts[BLITREF_DOUBTS] = {
    [BLITREF_DOUBT_LEFT_EDGE] = "in the pixel just left of the window",
    [BLITREF_DOUBT_BORDER] =
        "in the right border, with no planes shown, or left of the first fetched pixel",
    [BLITREF_DOUBT_HIRES] = "in every second hires pixel",
    [BLITREF_DOUBT_FIRST_WORD] = "in the cycle of a line's first BPL1DAT",
    [BLITREF_DOUBT_LATENCY] = "within 4 cycles of a change of CLXCON, CLXCON2 or DBLPF",
    [BLITREF_DOUBT_SPRITE_MATCH] =
        "of a sprite that is armed or moved in the very cycle of its position",
    [BLITREF_DOUBT_MODE_CHANGE] = "just after a change of HIRES, FMODE or the planes in mid-line",
    [BLITREF_DOUBT_TOP_LINES] = "in lines 0 to 25",
    [BLITREF_DOUBT_WINDOW] =
        "in a window that stays open from the line before, or whose DIWHIGH is half undone",
    [BLITREF_DOUBT_AGA] = ("with a sprite's fine position, AGA's fine scroll, HAM on 7 planes, "
                           "FMODE %10, or wide data written by hand"),
    [BLITREF_DOUBT_DMA] = "of data whose DMA met an unsettled rule",
};

static const char *const beam_doubts[BLITREF_NOTES] = {
    [BLITREF_NOTE_SKIPPED_STOP] = "the copper skips a MOVE that would have stopped it",
    [BLITREF_NOTE_FETCH_CUT] = "BPLEN is cleared during the fetch",
    [BLITREF_NOTE_LATE_TOP] = "the window's top is written just before DDFSTRT",
    [BLITREF_NOTE_HALF_WINDOW] = "only one of DIWSTRT and DIWSTOP is written after DIWHIGH",
    [BLITREF_NOTE_FETCH_WRAPS] = "the plane fetch runs into refresh",
    [BLITREF_NOTE_FETCH_CARRIED] = "the start of the fetch depends on what an earlier one left",
    [BLITREF_NOTE_SPRITE_EDGE] = "a write moves an end of the fetch at a sprite's cycle",
    [BLITREF_NOTE_WIDTH_CHANGED] = "the width of a fetch changes while it is in use",
    [BLITREF_NOTE_WIDE_START] = "wide planes are fetched from a cycle that is no multiple of 8",
    [BLITREF_NOTE_TOO_MANY_PLANES] = "there are more planes than the fetch has room for",
    [BLITREF_NOTE_FMODE_2] = "a field of FMODE is %10",
};

static const char *name_of(uint16_t reg)
{
    const char *name = register_name(reg);
    return name != NULL ? name : "an unnamed register";
}

/* The first chipset on which this write does anything. Programs clear the later display registers
 * on any machine, to be safe. */
static BlitrefChipset chipset_needed(uint16_t reg, uint16_t value)
{
    const bool last_planes = (reg >= BLITREF_BPLPTH(7) && reg < BLITREF_BPLCON0) ||
                             reg == BLITREF_BPLDAT(7) || reg == BLITREF_BPLDAT(8);
    if (value != 0 && (last_planes || reg == BLITREF_CLXCON2 || reg == BLITREF_FMODE)) {
        return BLITREF_AGA;
    }
    const bool ecs_display =
        reg == BLITREF_DIWHIGH || (reg == BLITREF_BEAMCON0 && value != BLITREF_BEAMCON0_PAL);
    return blitref_is_ecs_blitter_register(reg) || ecs_display ? BLITREF_ECS : BLITREF_OCS;
}

static void add_to_setup(BlitSetup *setup, const Event *write)
{
    setup->ever |= register_bit(write->reg);
    setup->fresh |= register_bit(write->reg);
    setup->value[register_index(write->reg)] = write->value;
}

/* The effects of one write come over several cycles, so its notes wait for the next. */
static void note_effects(Notes *notes)
{
    /* By the bits of BlitrefWriteEffect. The blit's name goes between the halves. */
    static const char *const halves[BLITREF_WRITE_EFFECTS][2] = {
        {"it takes effect in the middle of ", ""},
        {"this write is lost, because ", " moves that pointer in the next cycle"},
        {"the next access of ", " still adds the old modulo"},
        {"the next access of ", " still moves in the old direction"},
        {"a result of ", " is never stored"},
        {"the last D of ", " is never stored"},
        {"the last D of ", " goes to the new BLTDPT"},
        {"the last D of ", " is stored only after the next has started"},
        {"the change of channels makes ", " skip some of its work"},
        {"the change of channels makes ", " work on two words at once"},
        {"the blit is stuck: the change of channels stops ",
         ", and BBUSY stays 1 until the next size write"},
        {"it cuts ", " short"},
    };
    const uint32_t line = notes->chip.line_of[notes->chip.live_reg / 2];
    uint32_t effects = notes->chip.live_effects;
    notes->chip.live_effects = 0;
    if ((effects & BLITREF_EFFECT_STUCK) != 0) {
        effects &= ~(uint32_t)BLITREF_EFFECT_TOKEN_LOST;
    }
    /* Once BBUSY has fallen, a write that does nothing in particular is correct. */
    if (effects != BLITREF_EFFECT_LIVE || !notes->chip.live_under_bbusy) {
        effects &= ~(uint32_t)BLITREF_EFFECT_LIVE;
    }
    for (; effects != 0; effects &= effects - 1) {
        const unsigned effect = (unsigned)__builtin_ctz(effects);
        notes_give(notes, line, effect,
                   "%s is written while the blitter is busy: %sthe blit of %s%s; wait first",
                   name_of(notes->chip.live_reg), halves[effect][0],
                   notes_place(notes, notes->chip.live_blit), halves[effect][1]);
    }
}

static void follow_write(Notes *notes, const Event *write)
{
    const BlitrefChipset needed = chipset_needed(write->reg, write->value);
    if (blitref_is_blitter_register(write->reg, true)) {
        note_effects(notes);
    }
    notes->chip.line_of[write->reg / 2 % REGISTER_WORDS] = write->line;
    if ((int)needed > write->chipset) {
        notes_give(notes, write->line, write->reg,
                   "%s is an %s register, so this write is ignored%s; choose `%schipset %s`",
                   name_of(write->reg), needed == BLITREF_AGA ? "AGA" : "ECS",
                   write->reg == BLITREF_BLTSIZH ? " and no blit runs" : "",
                   notes->commentary->append_place != NULL ? "--" : "", chipset_names[needed]);
        return;
    }
    if (!blitref_is_blitter_register(write->reg, true)) {
        return;
    }
    notes->chip.live_reg = write->reg;
    notes->chip.live_blit = notes->chip.latest.line;
    notes->chip.live_under_bbusy = write->chips->blitter.busy;
    add_to_setup(&notes->chip.next, write);
    if (write_starts_blit(write)) {
        notes->chip.previous = notes->chip.latest;
        notes->chip.latest = notes->chip.next;
        notes->chip.latest.line = write->line;
        notes->chip.latest.running = true;
        notes->chip.next.fresh = 0;
    } else if (notes->chip.latest.running && !write->busy) {
        add_to_setup(&notes->chip.latest, write); /* the blit still waits for its DMA */
        notes->chip.next.fresh = 0;
    }
}

/* A blit that a size write cuts short ends after the next has begun. */
static void end_blit(Notes *notes, const Event *event)
{
    const bool earlier =
        notes->chip.previous.running && notes->chip.previous.line == event->blit->line;
    BlitSetup *setup = earlier ? &notes->chip.previous : &notes->chip.latest;
    notes_check_blit(notes, setup, event->blit, event->chips->ram.bytes);
    setup->running = notes->chip.previous.running = false;
}

static void note_blitter_doubts(Notes *notes, uint32_t line, uint32_t doubts)
{
    for (unsigned doubt = 0; doubt < BLITREF_BLITTER_DOUBTS; doubt++) {
        if ((doubts & SET_OF(doubt)) != 0 && blitter_doubts[doubt] != NULL) {
            notes_give(notes, line, doubt, "%s", blitter_doubts[doubt]);
        }
    }
}

static const char *unmodelled_mode(uint16_t reg)
{
    switch (reg) {
    case BLITREF_BPLCON0:
        return "superhires or interlace";
    case BLITREF_BEAMCON0:
        return "NTSC or a programmed beam";
    case BLITREF_FMODE:
        return "scan doubling";
    default:
        return "a mode";
    }
}

static void note_beam(Notes *notes, uint32_t line, const BlitrefNotes *beam)
{
    for (unsigned sprite = 0; sprite < BLITREF_SPRITES; sprite++) {
        if (beam->sprite_lost_on[sprite] != 0) {
            notes_give(notes, line, sprite, SPRITE_LOST_NOTE, sprite, beam->sprite_lost_on[sprite]);
        }
    }
    for (uint32_t seen = beam->seen; seen != 0; seen &= seen - 1) {
        const unsigned kind = (unsigned)__builtin_ctz(seen);
        const uint16_t reg = beam->first[kind].detail;
        const uint32_t written = notes->chip.line_of[reg / 2 % REGISTER_WORDS];
        const int raster_line = beam->first[kind].line;
        if (kind == BLITREF_NOTE_NOT_MODELLED) {
            notes_give(
                notes, written, reg,
                "%s asks for %s, which is not modelled, so CLXDAT may differ from the chip's",
                name_of(reg), unmodelled_mode(reg));
        } else if (kind == BLITREF_NOTE_POINTER_LOST) {
            notes_give(notes, written, reg, POINTER_LOST_NOTE, raster_line, name_of(reg));
        } else if (kind == BLITREF_NOTE_COPPER_STOPPED) {
            notes_give(notes, line, 0, COPPER_STOPPED_NOTE, raster_line, reg);
        } else if (beam_doubts[kind] != NULL) {
            notes_give(notes, line, kind,
                       "on raster line %d, %s; what the chip then does is unsettled", raster_line,
                       beam_doubts[kind]);
        }
    }
}

static void note_collision_doubts(Notes *notes, uint32_t line, uint32_t doubts)
{
    for (unsigned doubt = 0; doubt < BLITREF_DOUBTS; doubt++) {
        if ((doubts & SET_OF(doubt)) != 0 && pixel_doubts[doubt] != NULL) {
            notes_give(
                notes, line, doubt,
                "a collision %s is unsettled, so other implementations may give another CLXDAT",
                pixel_doubts[doubt]);
        }
    }
}

static void note_frame(Notes *notes, const Event *frame)
{
    notes->chip.frame_shown = true;
    note_beam(notes, frame->line, &frame->chips->beam.notes);
    if (notes->commentary->append_place == NULL) {
        note_collision_doubts(notes, frame->line, frame->set);
    }
}

/* In a program a doubt matters only where CLXDAT is read. The first read holds what the display
 * did while it was being set up. */
static void note_clxdat_read(Notes *notes, const Event *read)
{
    const BlitrefLineHits *hits = read->hits;
    if (notes->commentary->append_place == NULL) {
        if (!notes->chip.frame_shown && !read->in_frame) {
            notes_give(notes, read->line, 0,
                       "CLXDAT is read, but no frame has been shown, so nothing can have collided; "
                       "put a `frame` first");
        }
    } else if (notes->chip.clxdat_reads++ > 0) {
        for (unsigned doubt = 0; doubt < BLITREF_DOUBTS; doubt++) {
            note_collision_doubts(notes, read->line,
                                  hits->doubtful[doubt] & ~hits->certain ? SET_OF(doubt) : 0);
        }
    }
}

static void note_assignment(Notes *notes, const Case *test)
{
    if (test != NULL && test->assignment.line != 0) {
        notes_give(notes, test->assignment.line, 0,
                   "this defines a constant and does not write %s; use `write %s VALUE`",
                   name_of(test->assignment.reg), name_of(test->assignment.reg));
    }
}

static void notify(void *context, const Event *event)
{
    Notes *notes = context;
    switch (event->kind) {
    case EVENT_CASE:
        note_assignment(notes, notes->commentary->test);
        break;
    case EVENT_RESET:
        note_effects(notes);
        memset(&notes->chip, 0, sizeof notes->chip);
        break;
    case EVENT_WRITE:
        follow_write(notes, event);
        break;
    case EVENT_EFFECTS:
        notes->chip.live_effects |= event->set;
        break;
    case EVENT_UNSETTLED:
        note_blitter_doubts(notes, event->line, event->set);
        break;
    case EVENT_BLIT:
        end_blit(notes, event);
        break;
    case EVENT_BZERO:
        if (event->busy) {
            notes_give(notes, event->line, 0, EARLY_BZERO_NOTE);
        }
        break;
    case EVENT_FRAME:
        note_frame(notes, event);
        break;
    case EVENT_CLXDAT:
        note_clxdat_read(notes, event);
        break;
    case EVENT_END:
        note_effects(notes);
        note_beam(notes, event->line, &event->chips->beam.notes);
        notes_print(notes);
        break;
    default:
        break;
    }
}

Subscriber notes_subscriber(const Commentary *commentary)
{
    return (Subscriber){notify, notes_new(commentary)};
}

void commentary_free(Subscriber subscriber)
{
    if (subscriber.notify == notify) {
        notes_free(subscriber.context);
    } else {
        g_free(subscriber.context);
    }
}
