#include "run/offsets.h"

#include <stdlib.h>

#include "util/memory.h"
#include "run/summary.h"
#include "run/probe.h"

enum {
    FEWEST_PROBES = 3, /* that must make the right accesses; a core may lack fill and lines */
};

static const ProbeBlit blits[] = {
    {.bltcon0 = 0x09f0, .bltsize = 2 << 6 | 2},
    {.bltcon0 = 0x0fca, .bltsize = 2 << 6 | 3},
    {.bltcon0 = 0x0aa0, .bltsize = 1 << 6 | 4},
    {.bltcon0 = 0x05cc, .bltsize = 5 << 6 | 1},
    {.bltcon0 = 0x09f0, .bltcon1 = BLITREF_IFE | BLITREF_DESC, .bltsize = 1 << 6 | 3},
    {.bltcon0 = 0x0bca, .bltcon1 = BLITREF_LINE, .bltsize = 4 << 6 | 2, .bltadat = 0x8000},
};

Offsets offsets_measure(const DeviceApi *device)
{
    Offsets common = {0};
    uint32_t measured = 0;
    bool irq_is_constant = true;
    for (size_t i = 0; i < COUNT_OF(blits); i++) {
        const Probe probe = probe_blit(device, &blits[i], LEVEL_ORDER);
        const BlitTimes *rtl = &probe.counts.times;
        const BlitTimes *model = &probe.model_times;
        if (probe.outcome.failure.kind != FAILURE_NONE) {
            continue;
        }
        const Offsets these = {
            .start = (int32_t)(rtl->first_access - model->first_access),
            .busy_rise = (int32_t)(rtl->busy_rise - model->busy_rise),
            .busy_fall = (int32_t)(rtl->busy_fall - model->busy_fall),
            .irq = (int32_t)(rtl->irq - model->irq),
        };
        common = measured++ == 0 ? these : common;
        irq_is_constant &= probe.counts.interrupts == 1 && these.irq == common.irq;
        if (these.start != common.start || rtl->last_access - model->last_access != common.start ||
            these.busy_rise != common.busy_rise || these.busy_fall != common.busy_fall) {
            return (Offsets){0};
        }
    }
    common.irq = irq_is_constant ? common.irq : 0;
    return measured >= FEWEST_PROBES ? common : (Offsets){0};
}

bool offsets_any(const Offsets *offsets)
{
    return (offsets->start | offsets->busy_rise | offsets->busy_fall | offsets->irq) != 0;
}

void offsets_append(Text *text, const Offsets *offsets)
{
    const struct {
        const char *what;
        int32_t cycles;
    } parts[] = {
        {"the start of the accesses", offsets->start},
        {"the rise of BBUSY", offsets->busy_rise},
        {"the fall of BBUSY", offsets->busy_fall},
        {"the interrupt", offsets->irq},
    };
    const char *separator = "";
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i].cycles != 0) {
            text_printf(text, "%s%s is ", separator, parts[i].what);
            summary_append_count(text, (uint64_t)abs(parts[i].cycles), "cycle");
            text_append(text, parts[i].cycles > 0 ? " late" : " early");
            separator = ", ";
        }
    }
}

void offsets_make_example(Case *test)
{
    Case probe = {0};
    probe_make_blit(&probe, &blits[0]);
    free(probe.name);
    probe.name = memory_copy_string("constant-offset");
    case_free(test);
    *test = probe;
}
