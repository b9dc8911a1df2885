#include "run/wiring.h"

#include "run/probe.h"

enum {
    ONE_WORD = 1 << 6 | 1,
    LONG_ROW = 1 << 6 | 63,
    COPY_A = 0xf0,
    ALL_CHANNELS = BLITREF_USEA | BLITREF_USEB | BLITREF_USEC | BLITREF_USED,
    NEAR_BYTES = 16,
};

static void advise(Text *advice, const char *words)
{
    text_printf(advice, "wiring: %s\n", words);
}

static bool died(const Probe *probe)
{
    const FailureKind kind = probe->outcome.failure.kind;
    return failure_is_fatal(kind) || kind == FAILURE_STOPPED;
}

/* The channel whose pointer is at or just below an address, or BLITREF_CHANNELS. */
static BlitrefChannel owner(uint32_t address)
{
    BlitrefChannel channel = 0;
    while (channel < BLITREF_CHANNELS && address - probe_pointer(channel) >= NEAR_BYTES) {
        channel++;
    }
    return channel;
}

static void check_addresses(const Probe *probe, Text *advice)
{
    for (uint64_t i = 0; i < probe->counts.accesses && i < FIRST_ACCESSES; i++) {
        const uint32_t address = probe->accesses[i].address;
        const BlitrefChannel named = probe->accesses[i].flags & BLITREF_CYCLE_CHANNEL;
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
            text_printf(advice,
                        "wiring: channels are swapped: an access at BLT%cPT is marked as %c. "
                        "mem_chan is 0 to 3 for A to D.\n",
                        'A' + owner(address), 'A' + named);
            return;
        }
    }
}

static bool check_response(const Probe *probe, Text *advice)
{
    const BlitCounts *counts = &probe->counts;
    const bool busy_moved = counts->busy_cycles != 0 && counts->busy_cycles != counts->cycles;
    if (counts->accesses == 0 && !busy_moved) {
        advise(advice,
               "no response to a size write. Check that rst is active high, that the core is "
               "clocked at slot_end, that reg_we, dma_on and slot_free[0] reach it, and that "
               "reg_addr[8:1] is taken as a word address (BLTSIZE is $058, so $2c).");
    } else if (counts->accesses == 0) {
        advise(advice,
               "the core starts but makes no access. Check mem_req, dma_on and slot_free[0].");
    } else if (busy_moved && probe->outcome.failure.kind == FAILURE_HANG &&
               counts->times.busy_rise > counts->times.first_access) {
        advise(advice, "busy looks inverted: it is 0 during a blit and 1 after it.");
    } else if (counts->busy_cycles == 0) {
        advise(advice,
               "busy never rises. It must be BBUSY: 1 from the size write to the blit's end.");
    }
    return counts->accesses > 0;
}

/* Junk differs from cycle to cycle, so a copy that takes it in depends on when it starts. */
static void check_read_data(const DeviceApi *device, Text *advice)
{
    ProbeBlit copy = {.bltcon0 = BLITREF_USEA | BLITREF_USED | COPY_A, .bltsize = ONE_WORD};
    const Probe early = probe_blit(device, &copy, LEVEL_RESULTS);
    copy.delay = 7;
    const Probe late = probe_blit(device, &copy, LEVEL_RESULTS);
    if (early.counts.accesses == 2 && late.counts.accesses == 2 &&
        early.accesses[1].data != late.accesses[1].data) {
        advise(advice,
               "read data is taken a slot late, or in another wrong clock. mem_rdata is valid "
               "only at the slot_end edge of the access's own slot.");
    }
}

static void check_zero(const DeviceApi *device, Text *advice)
{
    ProbeBlit test = {.bltcon0 = COPY_A, .bltsize = ONE_WORD};
    const FailureKind on_zero = probe_blit(device, &test, LEVEL_RESULTS).outcome.failure.kind;
    test.bltadat = UINT16_MAX;
    const FailureKind on_ones = probe_blit(device, &test, LEVEL_RESULTS).outcome.failure.kind;
    if (on_zero == FAILURE_BZERO && on_ones == FAILURE_BZERO) {
        advise(advice, "zero looks inverted. It must be BZERO: 1 when every result was zero.");
    }
}

static void check_strobe(const DeviceApi *device, Text *advice)
{
    ProbeBlit copy = {.bltcon0 = BLITREF_USEA | BLITREF_USED | COPY_A, .bltsize = LONG_ROW};
    const FailureKind on_quiet = probe_blit(device, &copy, LEVEL_RESULTS).outcome.failure.kind;
    copy.junk = true;
    const FailureKind on_junk = probe_blit(device, &copy, LEVEL_RESULTS).outcome.failure.kind;
    if (on_quiet == FAILURE_NONE && on_junk != FAILURE_NONE) {
        advise(advice, "registers are written without reg_we. While it is low, reg_addr and "
                       "reg_wdata are junk: give the core an unused address then.");
    }
}

static bool check_blitter(const DeviceApi *device, Text *advice)
{
    const ProbeBlit blit = {.bltcon0 = ALL_CHANNELS | COPY_A, .bltsize = ONE_WORD + 1};
    const Probe probe = probe_blit(device, &blit, LEVEL_RESULTS);
    if (died(&probe)) {
        return false;
    }
    if (check_response(&probe, advice)) {
        check_addresses(&probe, advice);
        check_read_data(device, advice);
        check_zero(device, advice);
        check_strobe(device, advice);
    }
    return true;
}

/* With CLXCON zero, every pixel of a plane matches. */
static bool check_collision_unit(const DeviceApi *device, Text *advice)
{
    Case test = {0};
    case_start(&test, "probe", false);
    case_write(&test, BLITREF_CLXCON, 0);
    case_write_long(&test, BLITREF_DIWSTRT, 0x908191c1);
    case_write_long(&test, BLITREF_DDFSTRT, 0x003800d0);
    case_write(&test, BLITREF_BPLCON0, 1 << BLITREF_PLANES_POSITION);
    case_write(&test, BLITREF_DMACON, BLITREF_SETCLR | BLITREF_BPLEN);
    case_add_scalar(&test, STATEMENT_FRAME, 0);
    case_add_scalar(&test, STATEMENT_CLXDAT, BLITREF_CLXDAT_EMPTY | 1);
    case_add_scalar(&test, STATEMENT_CLXDAT, BLITREF_CLXDAT_EMPTY);
    const Probe probe = probe_play(device, &test, (Standard){.level = LEVEL_RESULTS});
    case_free(&test);
    if (probe.outcome.failure.kind == FAILURE_CLXDAT) {
        text_printf(
            advice,
            "wiring: the simplest frame fails (%s). Check that clxdat[15] is 1, that pixels "
            "count with pix_en and in_window, that writes need reg_we, and that clx_read clears "
            "the rest.\n",
            probe.outcome.failure.message);
    }
    return !died(&probe);
}

bool wiring_check(const DeviceApi *device, Text *advice)
{
    return (!device->users_blitter || check_blitter(device, advice)) &&
           (!device->users_collision || check_collision_unit(device, advice));
}
