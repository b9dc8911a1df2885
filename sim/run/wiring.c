#include "run/wiring.h"

enum {
    ONE_WORD = 1 << 6 | 1,
    LONG_ROW = 1 << 6 | 63,
    COPY_A = 0xf0,
    COPY = BLITREF_USEA | BLITREF_USED | COPY_A,
    NEAR_BYTES = 16,
};

static const uint32_t pointers[BLITREF_CHANNELS] = {0x11000, 0x15000, 0x19000, 0x1d000};

void probe_make_case(Case *test, const char *name, const ProbeBlit *blit)
{
    static const uint16_t source[] = {0x1248, 0x8421, 0x0ff0, 0x3c3c};
    case_start(test, name, BLITREF_OCS);
    case_poke(test, pointers[BLITREF_A], source, G_N_ELEMENTS(source));
    case_add_scalar(test, STATEMENT_IDLE, blit->delay);
    for (int round = 0; round <= blit->twice; round++) {
        case_write(test, BLITREF_BLTCON0, blit->bltcon0);
        case_write(test, BLITREF_BLTCON1, blit->bltcon1);
        case_write_long(test, BLITREF_BLTAFWM, UINT32_MAX);
        case_write(test, BLITREF_BLTADAT, blit->bltadat);
        for (BlitrefChannel channel = 0; channel < BLITREF_CHANNELS; channel++) {
            case_write_long(test, blitref_pointer_register(channel), pointers[channel]);
        }
        case_write(test, BLITREF_BLTSIZE, blit->bltsize);
        case_add_scalar(test, STATEMENT_WAIT, 0);
    }
}

static bool take_result(void *context, const Result *result)
{
    Probe *probe = context;
    probe->failed |= result->failed;
    probe->busy_at_rest |= (result->failed & ASPECT(RULES)) &&
                           result->failures[ASPECT_RULES].symptom.subject == RULE_BUSY_WITHOUT_BLIT;
    return true;
}

static void inspect_blit(void *context, Env *env, Play *play)
{
    Probe *probe = context;
    (void)play;
    probe->dut = env_dut_times(env);
    probe->ref = env_ref_times(env);
    probe->stored = env_dut_ram(env)->words[pointers[BLITREF_D] / 2];
}

Probe probe_blit(const Bench *bench, const ProbeBlit *blit)
{
    Bench own = *bench;
    Case test = {0};
    Probe probe = {0};
    Play play;
    probe_make_case(&test, "probe", blit);
    own.policy.quiet_bus = !blit->junk;
    bench_play(&own,
               &(Stimulus){.test = &test,
                           .setup = {.logs = true, .results = {take_result, &probe}},
                           .inspect = inspect_blit,
                           .context = &probe,
                           .kept_bytes = sizeof probe},
               &play);
    probe.kind = play.outcome.failure.kind;
    case_free(&test);
    return probe;
}

static void advise(GString *advice, const char *words)
{
    g_string_append_printf(advice, "wiring: %s\n", words);
}

static bool is_death(FailureKind kind)
{
    return failure_is_fatal(kind) || kind == FAILURE_STOPPED;
}

/* The channel whose pointer is at or just below an address, or BLITREF_CHANNELS. */
static BlitrefChannel owner(uint32_t address)
{
    BlitrefChannel channel = 0;
    while (channel < BLITREF_CHANNELS && address - pointers[channel] >= NEAR_BYTES) {
        channel++;
    }
    return channel;
}

static void check_addresses(const BlitTimes *times, GString *advice)
{
    for (uint64_t i = 0; i < times->accesses && i < FIRST_ACCESSES; i++) {
        const uint32_t address = times->first_accesses[i].address;
        const BlitrefChannel named = times->first_accesses[i].flags & PIN_CHANNEL;
        if (owner(address / 2) != BLITREF_CHANNELS) {
            advise(advice, "addresses are twice what they should be. mem_addr[20:1] is a word "
                           "address: drop bit 0 of a byte address.");
            return;
        }
        if (owner(address * 2) != BLITREF_CHANNELS) {
            advise(advice, "addresses are half what they should be. mem_addr[20:1] takes the word "
                           "address as it is, not shifted again.");
            return;
        }
        if (owner(address) != BLITREF_CHANNELS && owner(address) != named) {
            g_string_append_printf(
                advice,
                "wiring: channels are swapped: an access at BLT%cPT is marked as %c. "
                "mem_chan is 0 to 3 for A to D.\n",
                'A' + owner(address), 'A' + named);
            return;
        }
    }
}

static bool check_response(const Probe *probe, GString *advice)
{
    const BlitTimes *times = &probe->dut;
    const bool rises = times->at[STREAM_BUSY_RISE].cycles != 0;
    if (probe->busy_at_rest) {
        advise(advice, "busy looks inverted: it is 1 before the first blit.");
    } else if (times->accesses == 0 && !rises) {
        advise(advice,
               "no response to a size write. Check that rst is active high, that the core is "
               "clocked at slot_end, that reg_we, dma_on and slot_free[0] reach it, and that "
               "reg_addr[8:1] is taken as a word address (BLTSIZE is $058, so $2c).");
    } else if (times->accesses == 0) {
        advise(advice,
               "the core starts but makes no access. Check mem_req, dma_on and slot_free[0].");
    } else if (!rises) {
        advise(advice,
               "busy never rises. It must be BBUSY: 1 from the size write to the blit's end.");
    }
    return times->accesses > 0;
}

/* Junk differs from cycle to cycle, so a copy that takes it in depends on when it starts. */
static void check_read_data(const Bench *bench, const Probe *copy, GString *advice)
{
    const ProbeBlit blit = {.bltcon0 = COPY, .bltsize = ONE_WORD, .delay = 7};
    const Probe later = probe_blit(bench, &blit);
    if (copy->dut.accesses == 2 && later.dut.accesses == 2 && copy->stored != later.stored) {
        advise(advice,
               "read data is taken a slot late, or in another wrong clock. mem_rdata is valid "
               "only at the slot_end edge of the access's own slot.");
    }
}

static void check_zero(const Bench *bench, GString *advice)
{
    ProbeBlit test = {.bltcon0 = COPY_A, .bltsize = ONE_WORD};
    const FailureKind on_zero = probe_blit(bench, &test).kind;
    test.bltadat = UINT16_MAX;
    if (on_zero == FAILURE_BZERO && probe_blit(bench, &test).kind == FAILURE_BZERO) {
        advise(advice, "zero looks inverted. It must be BZERO: 1 when every result was zero.");
    }
}

static void check_strobe(const Bench *bench, GString *advice)
{
    ProbeBlit copy = {.bltcon0 = COPY, .bltsize = LONG_ROW};
    const FailureKind on_quiet = probe_blit(bench, &copy).kind;
    copy.junk = true;
    if (on_quiet == FAILURE_NONE && probe_blit(bench, &copy).kind != FAILURE_NONE) {
        advise(advice, "registers are written without reg_we. While it is low, reg_addr and "
                       "reg_wdata are junk: give the core an unused address then.");
    }
}

static void check_blitter(const Bench *bench, Health *health, GString *advice)
{
    const ProbeBlit all = {.bltcon0 = COPY | BLITREF_USEB | BLITREF_USEC, .bltsize = ONE_WORD + 1};
    const Probe probe = probe_blit(bench, &all);
    if (is_death(probe.kind)) {
        health->dies = true;
        return;
    }
    const Probe copy = probe_blit(bench, &(ProbeBlit){.bltcon0 = COPY, .bltsize = ONE_WORD});
    health->inert_units |= probe.stored == 0 && copy.stored == 0 ? UNIT_BLITTER : 0;
    if (!bench->dut->emulator && check_response(&probe, advice)) {
        check_addresses(&probe.dut, advice);
        check_read_data(bench, &copy, advice);
        check_zero(bench, advice);
        check_strobe(bench, advice);
    }
}

static bool seek_lost_hit(const void *step, const Finding *finding)
{
    return (finding->failure.origin.missing_clxdat & 1) &&
           finding->failure.place.step == *(const size_t *)step;
}

/* One that forgets its hits is not inert, so it is read among them. device/strobe.c has given the
 * advice. */
static void check_denise(Bench *bench, Case *test, Health *health)
{
    Play play;
    case_add(test, (Statement){.kind = STATEMENT_BEAM, .beam = {0x90, 0x80}});
    case_add(test, (Statement){.kind = STATEMENT_CLXDAT, .show = true});
    bench_play(bench, &(Stimulus){.test = test, .seeks = seek_lost_hit, .sought = &test->count},
               &play);
    health->dies |= is_death(play.outcome.failure.kind);
    health->inert_units |= play.found.failure.kind == FAILURE_CLXDAT ? UNIT_COLLISION : 0;
}

/* With CLXCON zero, every pixel of a plane matches. */
static void check_collision_unit(Bench *bench, Health *health, GString *advice)
{
    Case test = {0};
    Play play;
    case_start(&test, "probe", BLITREF_OCS);
    case_write(&test, BLITREF_CLXCON, 0);
    case_write_long(&test, BLITREF_DIWSTRT, 0x908191c1);
    case_write_long(&test, BLITREF_DDFSTRT, 0x003800d0);
    case_write(&test, BLITREF_BPLCON0, 1 << BLITREF_PLANES_POSITION);
    case_write(&test, BLITREF_DMACON, BLITREF_SETCLR | BLITREF_BPLEN);
    if (bench->dut->whole_denise) {
        check_denise(bench, &test, health);
        case_free(&test);
        return;
    }
    case_add_scalar(&test, STATEMENT_FRAME, 0);
    case_add(&test, (Statement){.kind = STATEMENT_CLXDAT, .show = true});
    case_add(&test, (Statement){.kind = STATEMENT_CLXDAT, .show = true});
    bench_play(bench, &(Stimulus){.test = &test}, &play);
    case_free(&test);

    const Failure *failure = &play.outcome.failure;
    health->dies |= is_death(failure->kind);
    if (failure->kind == FAILURE_CLXDAT && !bench->dut->emulator) {
        g_string_append_printf(
            advice,
            "wiring: the simplest frame fails (%s). Check that clxdat[15] is 1, that pixels "
            "count with pix_en and in_window, that writes need reg_we, and that clx_read clears "
            "the rest.\n",
            failure->message);
    }
    health->inert_units |= failure->origin.missing_clxdat & 1 ? UNIT_COLLISION : 0;
}

Health wiring_check(const Settings *settings, GString *advice)
{
    const DeviceType *dut = settings->dut;
    Bench bench = {dut, NULL, policy_make(dut, NULL, LEVEL_RESULTS, false), true, NULL};
    Health health = {0};
    if (dut->users_units & UNIT_BLITTER) {
        check_blitter(&bench, &health, advice);
    }
    if ((dut->users_units & UNIT_COLLISION) && !health.dies) {
        check_collision_unit(&bench, &health, advice);
    }
    return health;
}
