#include "run/waves.h"

#include "util/files.h"
#include "analysis/view.h"

bool waves_prepare(const char *stem, Text *path, Text *error)
{
    /* Verilator's writer reports no errors, so a byte is written here to find them. */
    Text probe = {0};
    text_append(&probe, "\n");
    text_printf(path, "%s.fst", stem);
    const bool writable = files_write(text_string(path), &probe, error);
    text_free(&probe);
    return writable;
}

bool waves_finish(const char *stem, const DeviceApi *device, FeatureSet features, int64_t marker_ns,
                  Text *error)
{
    View view = {VIEW_AREA, device->users_blitter, device->users_collision, marker_ns};
    if (features & SET_OF(FEATURE_COLLISIONS)) {
        view.kind = VIEW_COLLISION;
    } else if (features & SET_OF(FEATURE_LINE)) {
        view.kind = VIEW_LINE;
    }
    return view_save(stem, &view, error);
}

void waves_append_command(Text *text, const char *stem)
{
    Text view = {0};
    text_printf(&view, "%s.gtkw", stem);
    text_append(text, "  waves:   gtkwave ");
    text_append_shell_word(text, text_string(&view));
    text_append(text, "\n");
    text_free(&view);
}
