/* Builds the player with the cross compiler, so that building blitsim does not need one. */
#include "amiga/export/export.h"

#include "util/files.h"
#include "util/resources.h"
#include "util/tool.h"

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
    return tool_require(COMPILER, "gcc-m68k-linux-gnu", error);
}

static bool compile(const char *temporary, const char *binary, GString *error)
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

    g_autoptr(GString) log = g_string_new(NULL);
    const Tool compiler = {.words = (const char *const *)words,
                           .folder = folder->str,
                           .temporary = temporary,
                           .log = log};
    const ToolEnd end = tool_run(&compiler, error);
    if (end == TOOL_FAILED) {
        g_string_append_printf(error, "cannot build the player:\n%s", g_strchomp(log->str));
    }
    return end == TOOL_SUCCEEDED;
}

bool player_build(GString *player, GString *error)
{
    char *folder = temporary_folder_make(error);
    g_autofree char *binary = g_build_filename(folder, "player.bin", NULL);
    const bool built =
        folder != NULL && compile(folder, binary, error) && files_read(binary, player, error);
    temporary_folder_remove(folder);
    return built;
}
