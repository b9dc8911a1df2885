#include "util/resources.h"

#include <stdlib.h>

#include "util/files.h"

bool resources_find(const char *name, GString *path, GString *error)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    if (program == NULL) {
        return files_fail("find", "the program's own folder", error);
    }
    g_autofree char *folder = g_path_get_dirname(program);
    g_autofree char *built = g_build_filename(folder, "source", name, NULL);
    g_autofree char *installed = g_build_filename(folder, "../share/blitsim", name, NULL);
    g_autofree char *found =
        realpath(g_file_test(built, G_FILE_TEST_EXISTS) ? built : installed, NULL);
    if (found == NULL) {
        return files_fail("find", installed, error);
    }
    g_string_append(path, found);
    return true;
}
