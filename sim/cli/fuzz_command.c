/* blitsim fuzz: plays generated cases. */
#include "cli/commands.h"

#include "stimulus/generator.h"
#include "run/run.h"

enum {
    DEFAULT_CASES = 10000,
};

static const Case *load(void *context, uint64_t index, uint32_t steps, Case *room)
{
    (void)steps;
    generator_make_case(room, context, index);
    return room;
}

/* No time is spent on a unit of ours when the other is the user's. */
static FeatureSet features_of(const DeviceApi *device)
{
    if (device->users_blitter == device->users_collision) {
        return ALL_FEATURES;
    }
    const FeatureSet collisions = SET_OF(FEATURE_COLLISIONS);
    return device->users_collision ? collisions : ALL_FEATURES & ~collisions;
}

Status command_fuzz(Options *options, Text *error)
{
    (void)error;
    Settings *settings = &options->settings;
    GeneratorOptions generator = {
        .seed = options->seed,
        .features = options->features != 0 ? options->features : features_of(settings->device),
        .unsettled = settings->standard.unsettled || !settings->device->users_blitter,
    };
    const uint64_t without_count = settings->seconds > 0 ? INT64_MAX : DEFAULT_CASES;
    settings->coverage = true;
    return run_cases(settings,
                     &(Source){.count = options->cases != 0 ? options->cases : without_count,
                               .context = &generator,
                               .load = load});
}
