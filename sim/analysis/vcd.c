#include "analysis/vcd.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "util/child.h"

static bool start_converter(Vcd *vcd, const char *fst_path, int output)
{
    char *const command[] = {"fst2vcd", "-f", (char *)fst_path, NULL};
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    const int cause = posix_spawnp(&vcd->converter, command[0], &files, NULL, command, environ);
    posix_spawn_file_actions_destroy(&files);
    return cause == 0;
}

bool vcd_open(Vcd *vcd, const char *fst_path)
{
    *vcd = (Vcd){0};
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return false;
    }
    vcd->stream = fdopen(ends[0], "r");
    const bool started = vcd->stream != NULL && start_converter(vcd, fst_path, ends[1]);
    close(ends[1]);
    if (vcd->stream == NULL) {
        close(ends[0]);
    } else if (!started) {
        fclose(vcd->stream);
    }
    return started;
}

char *vcd_next_line(Vcd *vcd)
{
    if (getline(&vcd->line, &vcd->capacity, vcd->stream) < 0) {
        return NULL;
    }
    vcd->line[strcspn(vcd->line, "\n")] = '\0';
    return vcd->line;
}

void vcd_close(Vcd *vcd)
{
    kill(vcd->converter, SIGKILL);
    child_wait(vcd->converter);
    fclose(vcd->stream);
    free(vcd->line);
}
