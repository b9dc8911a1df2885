/* Builds the player with the cross compiler, so that building blitsim does not need one. */
#include "amiga/export/export.h"

#include <glib/gstdio.h>

#include "util/files.h"
#include "util/resources.h"

#define COMPILER "m68k-linux-gnu-gcc"

/* The last three keep the compiler from merging bytes into words, which may be at odd addresses,
 * and from turning memset() into a call of itself. */
#define COMPILER_FLAGS                                                                             \
    "-m68000 -mpcrel -O2 -std=c11 -ffreestanding -nostdlib -static -Wl,--build-id=none "           \
    "-I../../.. -Tplayer.ld start.S main.c play.c chips.c screen.c text.c "                        \
    "-fno-delete-null-pointer-checks "                                                             \
    "-fno-store-merging -fno-expensive-optimizations -fno-tree-loop-distribute-patterns"

bool player_can_build(GString *error)
{
    g_autofree char *found = g_find_program_in_path(COMPILER);
    if (found == NULL) {
        g_string_append(error, "cannot find " COMPILER ", which builds the player: install the "
                               "package gcc-m68k-linux-gnu");
    }
    return found != NULL;
}

static bool compile(const char *binary, GString *error)
{
    g_autoptr(GString) folder = g_string_new(NULL);
    if (!resources_find("sim/amiga/export/player", folder, error)) {
        return false;
    }
    g_auto(GStrv) flags = g_strsplit(COMPILER_FLAGS, " ", -1);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, COMPILER, "-I../../../../csrc/include", "-o", binary, NULL);
    g_strv_builder_addv(builder, (const char **)flags);
    g_auto(GStrv) words = g_strv_builder_end(builder);

    g_autofree char *complaints = NULL;
    g_autoptr(GError) failure = NULL;
    int status = 0;
    if (!g_spawn_sync(folder->str, words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, &complaints,
                      &status, &failure)) {
        g_string_append(error, failure->message);
        return false;
    }
    if (status != 0) {
        g_string_append_printf(error, "cannot build the player:\n%s", g_strchomp(complaints));
    }
    return status == 0;
}

bool player_build(GString *player, GString *error)
{
    g_autoptr(GError) failure = NULL;
    g_autofree char *folder = g_dir_make_tmp("blitsim-XXXXXX", &failure);
    if (folder == NULL) {
        g_string_append(error, failure->message);
        return false;
    }
    g_autofree char *binary = g_canonicalize_filename("player.bin", folder);
    const bool built = compile(binary, error) && files_read(binary, player, error);
    g_remove(binary);
    g_rmdir(folder);
    return built;
}
