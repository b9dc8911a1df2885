/* Proves mutants with the miter and the code of `blitsim prove`, and no device:
 *
 *     prove-mutant MODULE CIRCUIT.aag NUMBER CLOCKS SECONDS
 *
 * The circuit is the module's with all its mutants in it. It prints the verdict. */
#include <stdio.h>
#include <stdlib.h>

#include "prove/proof.h"
#include "util/files.h"
#include "util/status.h"

/* A copy in which the input `selected` is a constant, so that the other mutants are gone. */
static Circuit *select_mutant(const Circuit *all, uint64_t number)
{
    Circuit *one = circuit_new();
    g_autofree Literal *copies = circuit_new_nodes(all);
    for (guint i = 0; i < all->inputs->len; i++) {
        copies[g_array_index(all->inputs, Literal, i) / 2] = circuit_add_input(one);
    }
    for (guint i = 0; i < all->flip_flops->len; i++) {
        copies[circuit_flip_flop(all, i)->q / 2] = circuit_add_flip_flop(one);
    }
    circuit_set_port(all, copies, "selected", number);
    circuit_copy_gates(one, all, copies);
    for (guint i = 0; i < all->flip_flops->len; i++) {
        circuit_flip_flop(one, i)->d = literal_in(copies, circuit_flip_flop(all, i)->d);
        circuit_flip_flop(one, i)->name = circuit_flip_flop(all, i)->name;
    }
    GHashTableIter ports;
    g_hash_table_iter_init(&ports, all->ports);
    for (void *name, *bit; g_hash_table_iter_next(&ports, &name, &bit);) {
        g_hash_table_insert(one->ports, name,
                            GUINT_TO_POINTER(literal_in(copies, GPOINTER_TO_UINT(bit))));
    }
    return one;
}

int main(int argc, char **argv)
{
    enum {
        MODULE = 1,
        CIRCUIT,
        NUMBER,
        CLOCKS,
        SECONDS,
        ARGUMENTS
    };
    if (argc != ARGUMENTS) {
        return STATUS_ERROR;
    }
    const CircuitKind kind =
        g_str_equal(argv[MODULE], "blt_core") ? CIRCUIT_BLITTER : CIRCUIT_COLLISION;
    g_autoptr(GString) mutants = g_string_new(NULL);
    g_autoptr(GString) miter = g_string_new(NULL);
    g_autoptr(GString) error = g_string_new(NULL);
    if (files_read(argv[CIRCUIT], mutants, error) && formal_make_miter(kind, miter, error)) {
        g_autoptr(Circuit) all = circuit_parse(mutants->str);
        g_autoptr(Circuit) frame = circuit_parse(miter->str);
        g_autoptr(Circuit) mutant = select_mutant(all, strtoull(argv[NUMBER], NULL, 10));
        g_autoptr(Circuit) original = select_mutant(all, 0);
        const unsigned clocks = (unsigned)strtoul(argv[CLOCKS], NULL, 10);
        /* The simulated mutants power up at random too. */
        const Problem problem = {
            .kind = kind,
            .parts = {frame, {mutant, clocks}, {original, clocks}, .any_power_up = true},
            .settings = "settled=1",
            .seconds = strtod(argv[SECONDS], NULL),
            .jobs = 1,
        };
        const ProofResult result = proof_run(&problem, error);
        puts(proof_verdict_name(result.verdict));
        g_free(result.counterexample);
    }
    fputs(error->str, stderr);
    return error->len == 0 ? STATUS_PASSED : STATUS_ERROR;
}
