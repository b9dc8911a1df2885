#include "amiga/program_notes.h"

#include "amiga/taint.h"
#include "analysis/commentary.h"
#include "scenario/registers.h"

enum {
    LAST_FRAMES = 8, /* of a run, in which it is watched for what it waits for */
    LAST_READABLE = INTREQR,
    NO_OP = 0x1fe,
    LEVEL_3_VECTOR = 0x6c,
    LEVEL_3_INTERRUPTS = 0x0070, /* the copper, the vertical blank and the blitter */
};

/* What a program may test or wait for. */
typedef enum {
    INPUT_LEFT_BUTTON,
    INPUT_RIGHT_BUTTON,
    INPUT_CIA, /* a timer, or the keyboard */
    INPUTS,
    EARLY_BZERO = INPUTS,
} Input;

/* The CPU's latest access to a word of chip RAM during a blit. */
typedef struct {
    uint32_t blit; /* its number */
    uint32_t instruction : 31, is_write : 1;
} Touch;

struct ProgramNotes {
    const Program *program;
    const Chips *chips;
    const M68k *cpu;
    const GArray *any_memory;
    Commentary commentary;
    Notes *given;
    TaintTracker tracker;

    uint32_t writer[REGISTER_WORDS]; /* the place of the latest write to each register */
    uint32_t set_up_until;           /* the frame after the CPU last started the copper or DMA */

    uint32_t blit, blit_place; /* the latest */
    uint32_t channels_seen;    /* in that blit */
    Touch *touches;

    uint64_t last_write; /* the cycle of the CPU's latest, to chip RAM or a register */
    uint32_t timer_place, handler_place; /* where one was started or installed, or 0 */
    struct {
        uint32_t instruction; /* the latest to look at it in the last frames, or 0 */
        uint64_t since;
    } inputs[INPUTS];
};

static void append_place(void *context, uint32_t address, GString *text)
{
    program_locate(((const ProgramNotes *)context)->program, address, text);
}

ProgramNotes *program_notes_create(const Program *program, const Chips *chips, const M68k *cpu,
                                   const GArray *any_memory, GString *output)
{
    ProgramNotes *notes = g_new(ProgramNotes, 1);
    *notes = (ProgramNotes){
        .program = program,
        .chips = chips,
        .cpu = cpu,
        .any_memory = any_memory,
        .commentary = {.out = output, .append_place = append_place, .context = notes},
        .given = notes_new(&notes->commentary),
        .touches = g_new0(Touch, chips->ram.bytes / M68K_WORD),
    };
    return notes;
}

static Touch *touch_at(const ProgramNotes *notes, uint32_t address)
{
    return &notes->touches[(address & (notes->chips->ram.bytes - 1)) / M68K_WORD];
}

/* The CPU. */

static bool is_in_last_frames(const Chips *chips)
{
    return chips->frames + LAST_FRAMES >= chips->max_frames;
}

static void see_input(ProgramNotes *notes, Input input, uint32_t instruction)
{
    if (notes->inputs[input].instruction == 0) {
        notes->inputs[input].since = notes->chips->now;
    }
    notes->inputs[input].instruction = instruction;
}

void program_notes_step(ProgramNotes *notes, M68k *cpu, unsigned level)
{
    if (!notes || notes->program->is_rom) {
        m68k_step(cpu, level);
        return;
    }
    taint_begin_step(&notes->tracker, cpu);
    m68k_step(cpu, level);
    TaintSource tested[MAX_TAINTS];
    for (size_t i = taint_end_step(&notes->tracker, cpu, level, tested); i-- > 0;) {
        if (tested[i].kind == EARLY_BZERO) {
            notes_give(notes->given, tested[i].instruction, 0, EARLY_BZERO_NOTE);
        } else {
            see_input(notes, tested[i].kind, tested[i].instruction);
        }
    }
}

void program_notes_library_call(ProgramNotes *notes)
{
    if (notes) {
        taint_clear_d0(&notes->tracker);
    }
}

/* A 68000 reads before it writes in CLR and Scc. That matters only if each write starts a blit. */
static void check_readable(ProgramNotes *notes, uint16_t reg)
{
    const unsigned opcode = notes->cpu->opcode;
    const bool overwrites = (opcode & 0xff00) == 0x4200 || (opcode & 0xf0c0) == 0x50c0;
    if (reg <= LAST_READABLE || reg == DENISEID || reg == BLITREF_COPJMP1 ||
        reg == BLITREF_COPJMP2 || reg == NO_OP || (overwrites && !blitref_starts_blit(reg, true))) {
        return;
    }
    char number[sizeof "$dff000"];
    g_snprintf(number, sizeof number, "$%06x", REGISTER_BASE + reg);
    notes_give(notes->given, notes->chips->instruction, 0,
               "this reads %s, which is write-only: a real Amiga gives rubbish and stores it in "
               "the register; %s",
               register_name(reg) ? register_name(reg) : number,
               overwrites ? "use MOVE" : "keep a copy of its value, and write it with MOVE");
}

static void see_register_read(ProgramNotes *notes, CpuAccess access, TaintAccess *followed)
{
    const uint16_t reg = access.address & (REGISTER_SPACE - 2);
    const unsigned shift = access.size == M68K_WORD ? 0 : access.address % 2 ? 16 : 8;
    check_readable(notes, reg);
    if (reg == BLITREF_DMACONR && (access.value & BLITREF_BBUSY >> shift)) {
        followed->flipped = (uint16_t)(BLITREF_BZERO >> shift);
        followed->kind = EARLY_BZERO;
    } else if (reg == POTGOR && is_in_last_frames(notes->chips)) {
        followed->flipped = (uint16_t)(POTGOR_RIGHT_BUTTON >> shift);
        followed->kind = INPUT_RIGHT_BUTTON;
    }
}

static void see_cia(ProgramNotes *notes, CpuAccess access, TaintAccess *followed)
{
    const uint32_t instruction = notes->chips->instruction;
    const unsigned reg = access.address >> 8 & (CIA_REGISTERS - 1);
    if (access.kind == ACCESS_WRITE && reg >= CIA_CONTROL_A && (access.value & CIA_TIMER_START)) {
        notes->timer_place = instruction;
        notes_give(notes->given, instruction, 0,
                   "this starts a timer of a CIA, and blitsim's never run");
    } else if (access.kind == ACCESS_WRITE || !is_in_last_frames(notes->chips)) {
        return;
    } else if (reg == CIA_PORT_A && (access.address % 2 || access.size == M68K_WORD)) {
        followed->flipped = CIA_LEFT_BUTTON;
        followed->kind = INPUT_LEFT_BUTTON;
    } else if (reg >= CIA_SERIAL || (reg >= CIA_TIMERS && reg < CIA_COUNTER_LOW)) {
        see_input(notes, INPUT_CIA, instruction);
    }
}

static void see_chip_ram(ProgramNotes *notes, CpuAccess access)
{
    const Chips *chips = notes->chips;
    const bool is_write = access.kind == ACCESS_WRITE;
    Touch *touch = touch_at(notes, access.address);
    if (chips->golden.blitter.busy && (is_write || touch->blit != notes->blit)) {
        *touch = (Touch){notes->blit, chips->instruction & M68K_ADDRESS_MASK, is_write};
    }
    if (is_write && access.address == LEVEL_3_VECTOR) {
        notes->handler_place = chips->instruction;
    }
}

/* A ROM has to probe for memory, and makes mistakes on purpose. */
void program_notes_access(ProgramNotes *notes, CpuAccess access)
{
    if (!notes || (notes->program->is_rom && access.region != REGION_CIA)) {
        return;
    }
    TaintAccess followed = {
        .address = access.address,
        .value = access.value,
        .in_ram = access.region == REGION_CHIP || access.region == REGION_SLOW,
    };
    if (access.kind == ACCESS_FETCH) {
        taint_add_access(&notes->tracker, followed);
        return;
    }
    if (access.region == REGION_CHIP) {
        see_chip_ram(notes, access);
    } else if (access.region == REGION_CUSTOM && access.kind == ACCESS_READ) {
        see_register_read(notes, access, &followed);
    } else if (access.region == REGION_CIA) {
        see_cia(notes, access, &followed);
    } else if (access.region == REGION_NONE) {
        notes_give(notes->given, notes->chips->instruction, 0, "there is no memory at $%06x",
                   access.address);
    }
    if (access.kind == ACCESS_WRITE &&
        (access.region == REGION_CHIP || access.region == REGION_CUSTOM)) {
        notes->last_write = notes->chips->now;
    }
    taint_add_access(&notes->tracker, followed);
}

/* The chips. */

static bool holds(const GArray *blocks, uint32_t address)
{
    for (guint i = 0; i < blocks->len; i++) {
        const Block *block = &g_array_index(blocks, Block, i);
        if (address >= block->start && address < block->end) {
            return true;
        }
    }
    return false;
}

/* Only a channel's first word counts, since its last may lie beyond the data, masked out. */
static void check_chip_ram(ProgramNotes *notes, BlitrefChannel channel, uint32_t address)
{
    const bool is_section = holds(notes->program->any_memory, address);
    if (is_section || holds(notes->any_memory, address)) {
        notes_give(notes->given, notes->blit_place, channel,
                   "channel %c %s %s that does not ask for chip RAM, so this fails on an Amiga "
                   "with fast or slow RAM; %s",
                   'A' + channel, channel == BLITREF_D ? "writes to" : "reads",
                   is_section ? "a section" : "memory from an AllocMem",
                   is_section ? "use data_c or bss_c" : "add MEMF_CHIP");
    }
}

/* The order of the two accesses matters if either is a write. */
static void check_race(ProgramNotes *notes, BlitrefChannel channel, uint32_t address)
{
    const BlitrefBlitter *blitter = &notes->chips->golden.blitter;
    Touch *touch = touch_at(notes, address);
    if (touch->blit != notes->blit || (!touch->is_write && channel != BLITREF_D)) {
        return;
    }
    const bool is_masked_out = channel <= BLITREF_B && blitter->regs.bltalwm == 0 &&
                               blitref_blitter_words_left(blitter) <= 1;
    if (!is_masked_out) {
        touch->blit = 0;
        notes_give(notes->given, touch->instruction, 0,
                   "this %s $%06x, which the blit of %s has yet to %s; wait first",
                   touch->is_write ? "writes to" : "reads", address,
                   notes_place(notes->given, notes->blit_place),
                   channel == BLITREF_D ? "write" : "read");
    }
}

/* A frame in which the CPU starts the display is no whole one, and may rightly lose a fetch. */
static void check_beam(ProgramNotes *notes)
{
    const BlitrefBeam *beam = &notes->chips->golden.beam;
    const uint32_t seen = beam->notes.seen;
    const bool is_set_up = notes->chips->frames >= notes->set_up_until;
    if (is_set_up && (seen >> BLITREF_NOTE_SPRITE_LOST & 1)) {
        const unsigned sprite = beam->notes.first[BLITREF_NOTE_SPRITE_LOST].detail;
        notes_give(notes->given, notes->writer[BLITREF_DDFSTRT / 2], sprite, SPRITE_LOST_NOTE,
                   sprite, beam->notes.first[BLITREF_NOTE_SPRITE_LOST].line);
    }
    if (is_set_up && (seen >> BLITREF_NOTE_POINTER_LOST & 1)) {
        const uint16_t reg = beam->notes.first[BLITREF_NOTE_POINTER_LOST].detail;
        notes_give(notes->given, notes->writer[reg / 2], reg, POINTER_LOST_NOTE,
                   beam->notes.first[BLITREF_NOTE_POINTER_LOST].line, register_name(reg));
    }
    if (seen >> BLITREF_NOTE_COPPER_STOPPED & 1) {
        notes_give(notes->given, blitref_beam_copper_address(beam) - M68K_LONG, 0,
                   COPPER_STOPPED_NOTE, beam->notes.first[BLITREF_NOTE_COPPER_STOPPED].line,
                   beam->notes.first[BLITREF_NOTE_COPPER_STOPPED].detail);
    }
}

void program_notes_cycle(ProgramNotes *notes, const BlitrefBusCycle *cycle, uint32_t place)
{
    if (!notes) {
        return;
    }
    const BlitrefBeam *beam = &notes->chips->golden.beam;
    if (beam->notes.seen) {
        check_beam(notes);
    }
    if ((cycle->blitter.flags & BLITREF_CYCLE_ACCESS) && !notes->program->is_rom) {
        const BlitrefChannel channel = cycle->blitter.flags & BLITREF_CYCLE_CHANNEL;
        if (!(notes->channels_seen & SET_OF(channel))) {
            notes->channels_seen |= SET_OF(channel);
            check_chip_ram(notes, channel, cycle->blitter.address);
        }
        check_race(notes, channel, cycle->blitter.address);
    }
    const uint16_t reg = cycle->access.reg;
    if (reg == BLITREF_NO_WRITE || place == 0) {
        return;
    }
    notes->writer[reg / 2] = place;
    if (blitref_starts_blit(reg, beam->chipset != BLITREF_OCS)) {
        notes->blit++;
        notes->blit_place = place;
        notes->channels_seen = 0;
    } else if (cycle->access.owner == BLITREF_OWNER_NOBODY &&
               (reg == BLITREF_COPJMP1 || reg == BLITREF_COPJMP2 ||
                (reg == BLITREF_DMACON &&
                 (cycle->access.data >> BLITREF_FIRST_WORD & (DISPLAY_DMA | BLITREF_DMAEN))))) {
        notes->set_up_until = notes->chips->frames + 1;
    }
}

/* The end. */

/* A game that looks at a button in each frame is not waiting, and has made no mistake. */
static void note_button(ProgramNotes *notes, Input input, const char *side, const char *option)
{
    const uint32_t instruction = notes->inputs[input].instruction;
    if (instruction && notes->last_write <= notes->inputs[input].since) {
        notes_give(notes->given, instruction, input,
                   "the program waits for the %s mouse button; %s N presses it in frame N", side,
                   option);
    } else if (instruction) {
        GString *output = notes->commentary.out;
        append_place(notes, instruction, output);
        g_string_append_printf(output,
                               ": the program tests the %s mouse button; %s N presses it in "
                               "frame N.\n",
                               side, option);
    }
}

static void note_waiting(ProgramNotes *notes)
{
    const Chips *chips = notes->chips;
    const uint32_t at_cia = notes->inputs[INPUT_CIA].instruction;
    const uint64_t frame_cycles = (uint64_t)BLITREF_CYCLES_PER_LINE * BLITREF_LINES_PER_FRAME;
    note_button(notes, INPUT_LEFT_BUTTON, "left", "--click");
    note_button(notes, INPUT_RIGHT_BUTTON, "right", "--right-click");
    if (at_cia && notes->last_write <= notes->inputs[INPUT_CIA].since) {
        notes_give(notes->given, at_cia, 0, "the program waits for %s",
                   notes->timer_place ? "a timer of a CIA, and blitsim's never run"
                                      : "a key or a CIA's timer, and blitsim has neither");
    } else if (chips->now - notes->last_write < frame_cycles ||
               notes->inputs[INPUT_LEFT_BUTTON].instruction) {
        return;
    } else if (notes->timer_place) {
        notes_give(notes->given, chips->instruction, 0,
                   "the program may be waiting for the interrupt of the CIA's timer that %s starts",
                   notes_place(notes->given, notes->timer_place));
    } else if (notes->handler_place &&
               (!(chips->intena & INTENA_MASTER) || !(chips->intena & LEVEL_3_INTERRUPTS))) {
        notes_give(notes->given, chips->instruction, 0,
                   "the program may be waiting for the handler that %s installs, but INTENA "
                   "enables no interrupt of level 3; write $c020 to it for the vertical blank",
                   notes_place(notes->given, notes->handler_place));
    }
}

void program_notes_finish(ProgramNotes *notes, bool is_cut_off)
{
    if (!notes) {
        return;
    }
    const BlitrefChips *golden = &notes->chips->golden;
    if (golden->blitter.busy && (golden->dmacon & BLITTER_DMA) != BLITTER_DMA) {
        notes_give(notes->given, notes->blit_place, 0,
                   "this blit never ends, since blitter DMA is off; write $8240 to DMACON");
    }
    if (is_cut_off) {
        note_waiting(notes);
    }
    notes_print(notes->given);
    notes_free(notes->given);
    g_free(notes->touches);
    g_free(notes);
}
