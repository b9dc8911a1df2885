#include "analysis/view.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "util/files.h"
#include "util/text.h"
#include "analysis/dump.h"
#include "analysis/filters.h"
#include "analysis/layout.h"

/* GTKWave finds a save file's dump and filters by their place relative to its [savefile] line.
 * That folder need not exist, so the real one, which may move or be hard to quote, is never named.
 */
#define NOMINAL_FOLDER "/blitsim-output"
#define FILTER_FOLDER  "filters"

/* In pixels of the screen. GTKWave's zoom is -log2 of the time between two grid lines. */
enum {
    WINDOW_WIDTH = 1400,
    WINDOW_HEIGHT = 900,
    TREE_WIDTH = 280,
    NAMES_WIDTH = 310,
    LEAD_IN_WIDTH = 500, /* the waves left of the marker */
    MARGIN_WIDTH = 320,  /* the waves left of the first action, where there is no marker */
    GRID_WIDTH = 200,
};

static const struct {
    const char *parts[4]; /* files in waves/, from the top down; then NULL */
    double ns_per_pixel;
} VIEWS[] = {
    [VIEW_AREA] = {{"bench", "blitter", "area"}, 4.0},
    [VIEW_LINE] = {{"bench", "blitter", "line"}, 4.0},
    [VIEW_COLLISION] = {{"bench", "collision"}, 2.0},
};

static void append_header(Text *save, const char *name, const View *view, uint64_t focus_ns)
{
    const double scale = VIEWS[view->kind].ns_per_pixel;
    const double start = view->marker_ns >= 0 ? (double)view->marker_ns - LEAD_IN_WIDTH * scale
                                              : (double)focus_ns - MARGIN_WIDTH * scale;
    text_printf(save, "[dumpfile] \"" NOMINAL_FOLDER "/%s.fst\"\n", name);
    text_printf(save, "[savefile] \"" NOMINAL_FOLDER "/%s.gtkw\"\n", name);
    text_printf(save, "[timestart] %.0f\n", fmax(start, 0));
    text_printf(save, "[size] %d %d\n", WINDOW_WIDTH, WINDOW_HEIGHT);
    text_printf(save, "*%f %" PRId64 "\n", -log2(GRID_WIDTH * scale), view->marker_ns);
    text_append(save, "[treeopen] TOP.\n[treeopen] " DUMP_ROOT "\n");
    text_append(save, "[treeopen] " DUMP_ROOT "chipset.\n");
    text_printf(save, "[sst_width] %d\n[signals_width] %d\n", TREE_WIDTH, NAMES_WIDTH);
}

static bool compose(Text *save, const char *name, const View *view, const Dump *dump, Text *error)
{
    Layout layout = {
        .dump = dump,
        .users_blitter = view->users_blitter,
        .users_collision = view->users_collision,
        .filter_folder = NOMINAL_FOLDER "/" FILTER_FOLDER,
    };
    bool ok = true;
    for (const char *const *part = VIEWS[view->kind].parts; ok && *part != NULL; part++) {
        ok = layout_read(&layout, *part, error);
    }
    append_header(save, name, view, layout.focus_ns);
    text_append(save, text_string(&layout.traces));
    layout_free(&layout);
    return ok;
}

bool view_save(const char *stem, const View *view, Text *error)
{
    const char *slash = strrchr(stem, '/');
    const char *name = slash != NULL ? slash + 1 : stem;
    Text dump_path = {0};
    Text save_path = {0};
    Text filter_folder = {0};
    Text save = {0};
    text_printf(&dump_path, "%s.fst", stem);
    text_printf(&save_path, "%s.gtkw", stem);
    text_printf(&filter_folder, "%.*s" FILTER_FOLDER, (int)(name - stem), stem);

    Dump dump;
    bool ok = dump_open(&dump, text_string(&dump_path), error);
    if (ok) {
        ok = compose(&save, name, view, &dump, error) &&
             filters_save(text_string(&filter_folder), error) &&
             files_write(text_string(&save_path), &save, error);
        dump_close(&dump);
    }
    text_free(&dump_path);
    text_free(&save_path);
    text_free(&filter_folder);
    text_free(&save);
    return ok;
}
