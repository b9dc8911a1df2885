/* What the files of `blitsim build` share. Each call that fails says why in the error that the
 * Workspace was opened with. */
#ifndef DEVICE_BUILD_STEPS_H
#define DEVICE_BUILD_STEPS_H

#include <stdbool.h>

#include <glib.h>

/* build_workspace.c: the temporary folder, and the tools that run in it. Strings that it returns
 * last until it is closed. */
typedef struct {
    char *folder;
    GStringChunk *strings;
    GPtrArray *aliases, *originals;
    GString *error;
    GString *log; /* of the latest command */
} Workspace;

bool workspace_open(Workspace *work, GString *error);
void workspace_close(Workspace *work);

const char *workspace_printf(Workspace *work, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Verilator and make expand `$` and split at spaces. This gives a name for a readable file or
 * folder that they take as it is: `path` itself, or a link. NULL on failure. */
const char *workspace_alias(Workspace *work, const char *path);

/* The same for one of blitsim's own files, by its name in the source tree. */
const char *workspace_resource(Workspace *work, const char *name);

/* Puts the user's own paths back in the C++ that Verilator wrote, for messages and coverage. */
bool workspace_unalias_code(Workspace *work);

/* Fails, and names the Debian package, unless the program is there. */
bool workspace_require(Workspace *work, const char *program, const char *package);

/* A command holds words that it does not own. `start` may be NULL; words are added up to a NULL. */
GPtrArray *words_new(const GPtrArray *start);
void words_add(GPtrArray *command, ...) G_GNUC_NULL_TERMINATED;

/* Runs a command. What it prints goes to `output`, unless that is NULL;
 * otherwise it is shown only on failure. */
bool workspace_run(Workspace *work, const GPtrArray *command, GString *output);

/* Adds text to the error, with the user's own paths. */
void workspace_quote(const Workspace *work, GString *text);

/* Says that the folder's disk is full, in place of the error, if it is. */
void workspace_blame_full_disk(Workspace *work);

/* build_ports.c */
typedef struct {
    bool eight_planes;
    bool always_compares; /* it has neither pix_en nor in_window */
} ComparerKind;

typedef struct {
    bool has_ecs, has_aga;
    int data_bits;
} DeniseKind;

/* `header` is what Verilator wrote for the module alone. */
bool ports_check_blitter(const char *module, const char *header, GString *error);
bool ports_check_comparer(const char *module, const char *header, ComparerKind *kind,
                          GString *error);
bool ports_check_denise(const char *module, const char *header, DeniseKind *kind, GString *error);

/* formal.c. Prepare before the bench is verilated, and keep the circuits after that. They are those
 * of the modules that are named, or if none is, of ours with the user's files in their place. */
bool formal_prepare(Workspace *work, GPtrArray *verilator, bool has_comparer);
bool formal_keep_circuits(Workspace *work, const GPtrArray *verilator, const char *blitter,
                          const char *comparer, const char *denise, unsigned clocks);

/* build_vhdl.c */
bool vhdl_is_source(const char *path);

/* Has GHDL translate those of the `modules` that are entities, or else the top entity, and adds the
 * Verilog files to `command`. A module may be NULL. */
bool vhdl_translate(Workspace *work, const GPtrArray *sources, const char *const modules[2],
                    GPtrArray *command);

/* build_netlist.c: what GHDL has made of one entity, in three forms, and its warnings. */
typedef struct {
    const GString *verilog, *vhdl, *raw, *log;
} Netlist;

/* Appends Verilog that means what the VHDL does, for the file `path`. */
bool netlist_repair(Workspace *work, const Netlist *netlist, const char *path, GString *verilog);

#endif
