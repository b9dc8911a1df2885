#include "stimulus/blits.h"

#include "stimulus/blit_data.h"
#include "stimulus/blit_setup.h"
#include "stimulus/bus.h"
#include "stimulus/values.h"

/* A write to any blitter register but the sizes. */
static void scribble(Draft *draft)
{
    uint16_t reg;
    do {
        reg = BLITREF_BLTCON0 | draft_bits(draft, BLITREF_BLTCON0 - 2);
    } while (!register_is_blitters(reg) || (reg >= BLITREF_BLTSIZE && reg <= BLITREF_BLTSIZH));
    draft_write(draft, reg, values_word(draft));
}

/* BLTBDAT is shifted as it is written, with bits of the word before it coming in. */
static void load_b(Draft *draft)
{
    for (uint32_t loads = draft_count(draft, 2); loads > 0; loads--) {
        if (draft_chance(draft, 70)) {
            draft_write(draft, BLITREF_BLTCON1, draft_word(draft));
        }
        draft_write(draft, BLITREF_BLTBDAT, values_word(draft));
    }
}

static void write_size(Draft *draft, const BlitPlan *plan)
{
    if (!plan->by_bltsizh) {
        draft_write(draft, BLITREF_BLTSIZE, bltsize_of(plan->rows, plan->words));
        return;
    }
    /* The bits above each field are to be ignored. */
    const uint32_t above = draft_chance(draft, 25) ? draft_word(draft) : 0;
    const uint16_t bltsizv = (uint16_t)(above * ECS_MOST_ROWS + plan->rows % ECS_MOST_ROWS);
    const uint16_t bltsizh = (uint16_t)(above * ECS_MOST_WORDS + plan->words % ECS_MOST_WORDS);
    if (plan->rows == draft->latched_rows) {
        draft_write(draft, BLITREF_BLTSIZH, bltsizh);
    } else if (draft_chance(draft, 50)) {
        draft_write_long(draft, BLITREF_BLTSIZV, (uint32_t)bltsizv << WORD_BITS | bltsizh);
    } else {
        draft_write(draft, BLITREF_BLTSIZV, bltsizv);
        if (draft_chance(draft, 20)) {
            bus_write_beside(draft, BLITREF_BLTSIZV);
        }
        draft_write(draft, BLITREF_BLTSIZH, bltsizh);
    }
}

static void write_setup(Draft *draft, const BlitSetup *setup, size_t first, size_t end)
{
    for (const SetupWrite *write = &setup->writes[first]; write < &setup->writes[end]; write++) {
        if (write->is_long) {
            draft_write_long(draft, write->reg, write->value);
        } else {
            draft_write(draft, write->reg, (uint16_t)write->value);
        }
        if (draft_chance(draft, 3)) {
            bus_write_past_blitter(draft);
        } else if (draft_chance(draft, 3)) {
            bus_write_beside(draft, write->reg);
        }
    }
}

static void write_small_size(Draft *draft)
{
    const uint32_t rows = draft_count(draft, 4);
    draft_write(draft, BLITREF_BLTSIZE, bltsize_of(rows, draft_count(draft, 4)));
}

static void idle_up_to(Draft *draft, uint32_t cycles)
{
    const uint32_t chosen = draft_below(draft, cycles + 1);
    if (chosen > 0) {
        case_add_scalar(draft->test, STATEMENT_IDLE, chosen);
    }
}

static void read_status(Draft *draft)
{
    draft_show(draft, draft_chance(draft, 60) ? STATEMENT_BZERO : STATEMENT_BBUSY);
}

/* Registers are used live: with DMA off, what is written after the size still counts. */
static void start_with_dma_off(Draft *draft, const BlitPlan *plan, const BlitSetup *setup)
{
    const size_t before_size = values_index(draft, (uint32_t)setup->count + 1);
    write_setup(draft, setup, 0, before_size);
    bus_stop_blitter(draft);
    if (draft_chance(draft, 15)) {
        write_small_size(draft); /* never runs */
    }
    write_size(draft, plan);
    write_setup(draft, setup, before_size, setup->count);
    if ((draft->test->chipset != BLITREF_OCS) && draft_chance(draft, 15)) {
        draft_write(draft, BLITREF_BLTSIZV, (uint16_t)draft_count(draft, 8)); /* for the next */
    }
    if (draft_chance(draft, 50)) {
        read_status(draft);
    }
    blit_data_store(draft, plan);
    bus_resume_blitter(draft);
}

void blits_start(Draft *draft)
{
    while (draft_chance(draft, 15)) {
        scribble(draft);
    }
    if (draft_chance(draft, 10)) {
        load_b(draft);
    }
    if (draft_chance(draft, 6)) {
        bus_stir_dmacon(draft, 0);
    }

    const BlitPlan plan = blit_plan_choose(draft);
    BlitSetup setup;
    blit_setup_choose(&setup, draft, &plan);
    if (draft->rough_bus && draft_chance(draft, 25)) {
        start_with_dma_off(draft, &plan, &setup);
        return;
    }
    write_setup(draft, &setup, 0, setup.count);
    blit_data_store(draft, &plan);
    if (draft_chance(draft, 5)) {
        read_status(draft); /* the writes must have left BZERO alone */
    }
    write_size(draft, &plan);
}

/* Lets the blit run for a while: to any of its cycles, if it is short. */
static void let_run(Draft *draft)
{
    enum {
        START_AND_END_CYCLES = 6,
        CYCLES_PER_WORD = 3,
        MOST_CYCLES = 200
    };
    const BlitrefBlitterRegs *regs = &draft->blitter.regs;
    const uint32_t cycles = START_AND_END_CYCLES + CYCLES_PER_WORD * regs->rows * regs->words;
    idle_up_to(draft, draft_chance(draft, 20) ? 3 : cycles < MOST_CYCLES ? cycles : MOST_CYCLES);
}

static void interrupt(Draft *draft)
{
    let_run(draft);
    if (draft_chance(draft, 25)) {
        bus_write_past_blitter(draft);
        return;
    }
    bus_stop_blitter(draft);
    idle_up_to(draft, 4);
    if (draft_chance(draft, 30)) {
        draft_show(draft, STATEMENT_BBUSY);
    }
    bus_resume_blitter(draft);
}

static void write_ecs_register(Draft *draft)
{
    if (draft_chance(draft, 40)) {
        draft_write(draft, BLITREF_BLTCON0L, draft_word(draft));
        return;
    }
    draft_write(draft, BLITREF_BLTSIZV, (uint16_t)draft_count(draft, 4));
    if (draft_chance(draft, 60)) {
        draft_write(draft, BLITREF_BLTSIZH, (uint16_t)draft_count(draft, 4));
    }
}

static void write_during_blit(Draft *draft)
{
    do {
        let_run(draft);
        if (draft_chance(draft, 30)) {
            write_small_size(draft);
        } else if (draft_has(draft, FEATURE_ECS) && draft_chance(draft, 15)) {
            write_ecs_register(draft);
        } else if (draft_chance(draft, 30)) {
            const uint16_t control = draft_chance(draft, 50) ? BLITREF_BLTCON0 : BLITREF_BLTCON1;
            draft_write(draft, control, draft_word(draft));
        } else {
            scribble(draft);
        }
    } while (draft_chance(draft, 50));
}

void blits_finish(Draft *draft)
{
    while (draft->rough_bus && draft_chance(draft, 30)) {
        interrupt(draft);
    }
    if (draft_chance(draft, 5)) {
        let_run(draft);
        draft_show(draft, STATEMENT_BBUSY);
    }
    /* Such a write takes a cycle from the blit, so it needs a case with contention. */
    if (draft->rough_bus && draft->options->unsettled && draft_chance(draft, 4)) {
        write_during_blit(draft);
    }
    case_add_scalar(draft->test, STATEMENT_WAIT, 0);
    draft_note_blit_end(draft);
    if (draft_chance(draft, 4)) {
        idle_up_to(draft, 40); /* an idle blitter must stay so */
    }
    if (draft_chance(draft, 20)) {
        read_status(draft);
    }
}
