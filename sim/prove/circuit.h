/* A circuit of AND gates, inverters and flip-flops, as in an AIGER file. It has one clock, and
 * every flip-flop starts at 0. */
#ifndef PROVE_CIRCUIT_H
#define PROVE_CIRCUIT_H

#include <stdbool.h>
#include <stdint.h>

#include <glib.h>

/* Twice the number of a node, plus 1 if it is inverted. Node 0 is the constant 0. */
typedef uint32_t Literal;

typedef struct {
    Literal q, d;
    const char *name; /* such as "core.count_q[3]"; it may be empty */
} FlipFlop;

typedef struct {
    GArray *gates;      /* for each node, its two Literals; 0 and 0 if it is no gate */
    GArray *inputs;     /* Literal */
    GArray *flip_flops; /* FlipFlop */
    GHashTable *ports;  /* from "rst" or "mem_addr[0]" to a Literal; bits count from 0 */
    GHashTable *known_gates;
} Circuit;

Circuit *circuit_new(void);
void circuit_free(Circuit *circuit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Circuit, circuit_free)

/* Reads what Yosys's `write_aiger -ascii -symbols` has written. */
Circuit *circuit_parse(const char *aiger);

/* Appends a binary AIGER file, with these Literals as its outputs. */
void circuit_write(const Circuit *circuit, const GArray *outputs, GString *aiger);

/* A 0 for each node, to be freed: the start of `copies` or of `values`, below. */
Literal *circuit_new_nodes(const Circuit *circuit);

/* Building. A gate that is constant, or is there already, is not added. */

Literal circuit_add_input(Circuit *circuit);
Literal circuit_add_flip_flop(Circuit *circuit); /* its `d` is 0 until it is set */
Literal circuit_and(Circuit *circuit, Literal left, Literal right);
Literal circuit_choose(Circuit *circuit, Literal condition, Literal then, Literal otherwise);

/* Adds a copy of the gates of `part`. `copies` has a Literal of `circuit` for each node of `part`:
 * the caller sets those of the inputs and flip-flops, and this sets the rest. */
void circuit_copy_gates(Circuit *circuit, const Circuit *part, Literal *copies);

/* What a literal stands for, in `copies` or in the values of a simulation. */
static inline Literal literal_in(const Literal *nodes, Literal literal)
{
    return nodes[literal / 2] ^ (literal & 1);
}

static inline FlipFlop *circuit_flip_flop(const Circuit *circuit, guint index)
{
    return &g_array_index(circuit->flip_flops, FlipFlop, index);
}

/* Whether the port has that bit. */
bool circuit_find_bit(const Circuit *circuit, const char *port, unsigned bit, Literal *literal);

/* Simulation. `values` has a 0 or 1 for each node. */

void circuit_set_port(const Circuit *circuit, Literal *values, const char *port, uint64_t value);
uint64_t circuit_get_port(const Circuit *circuit, const Literal *values, const char *port);
void circuit_settle(const Circuit *circuit, Literal *values);
void circuit_clock(const Circuit *circuit, Literal *values);

#endif
