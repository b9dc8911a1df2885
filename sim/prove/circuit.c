#include "prove/circuit.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Literal left, right;
} Gate;

static Literal add_node(Circuit *circuit, Gate gate)
{
    g_array_append_val(circuit->gates, gate);
    return 2 * (circuit->gates->len - 1);
}

static Gate gate_of(const Circuit *circuit, guint node)
{
    return g_array_index(circuit->gates, Gate, node);
}

static guint hash_gate(const void *gate)
{
    return ((const Gate *)gate)->left * 40503U + ((const Gate *)gate)->right;
}

static gboolean gates_are_equal(const void *one, const void *other)
{
    return memcmp(one, other, sizeof(Gate)) == 0;
}

Circuit *circuit_new(void)
{
    Circuit *circuit = g_new(Circuit, 1);
    *circuit = (Circuit){
        .gates = g_array_new(false, false, sizeof(Gate)),
        .inputs = g_array_new(false, false, sizeof(Literal)),
        .flip_flops = g_array_new(false, false, sizeof(FlipFlop)),
        .ports = g_hash_table_new(g_str_hash, g_str_equal),
        .known_gates = g_hash_table_new_full(hash_gate, gates_are_equal, g_free, NULL),
    };
    add_node(circuit, (Gate){0});
    return circuit;
}

void circuit_free(Circuit *circuit)
{
    g_array_unref(circuit->gates);
    g_array_unref(circuit->inputs);
    g_array_unref(circuit->flip_flops);
    g_hash_table_unref(circuit->ports);
    g_hash_table_unref(circuit->known_gates);
    g_free(circuit);
}

Literal *circuit_new_nodes(const Circuit *circuit)
{
    return g_new0(Literal, circuit->gates->len);
}

/* Building */

Literal circuit_add_input(Circuit *circuit)
{
    const Literal input = add_node(circuit, (Gate){0});
    g_array_append_val(circuit->inputs, input);
    return input;
}

Literal circuit_add_flip_flop(Circuit *circuit)
{
    const FlipFlop flip_flop = {.q = add_node(circuit, (Gate){0}), .name = ""};
    g_array_append_val(circuit->flip_flops, flip_flop);
    return flip_flop.q;
}

Literal circuit_and(Circuit *circuit, Literal left, Literal right)
{
    const Gate gate = {MAX(left, right), MIN(left, right)};
    if (gate.right == 0 || left == (right ^ 1)) {
        return 0;
    }
    if (gate.right == 1 || left == right) {
        return gate.left;
    }
    Literal output = GPOINTER_TO_UINT(g_hash_table_lookup(circuit->known_gates, &gate));
    if (output == 0) {
        output = add_node(circuit, gate);
        g_hash_table_insert(circuit->known_gates, g_memdup2(&gate, sizeof gate),
                            GUINT_TO_POINTER(output));
    }
    return output;
}

Literal circuit_choose(Circuit *circuit, Literal condition, Literal then, Literal otherwise)
{
    if (then == otherwise) {
        return then;
    }
    const Literal first = circuit_and(circuit, condition, then);
    const Literal second = circuit_and(circuit, condition ^ 1, otherwise);
    return circuit_and(circuit, first ^ 1, second ^ 1) ^ 1;
}

void circuit_copy_gates(Circuit *circuit, const Circuit *part, Literal *copies)
{
    for (guint node = 0; node < part->gates->len; node++) {
        const Gate gate = gate_of(part, node);
        if (gate.left != 0) {
            copies[node] =
                circuit_and(circuit, literal_in(copies, gate.left), literal_in(copies, gate.right));
        }
    }
}

bool circuit_find_bit(const Circuit *circuit, const char *port, unsigned bit, Literal *literal)
{
    g_autofree char *name = g_strdup_printf("%s[%u]", port, bit);
    void *found = NULL;
    const bool exists =
        g_hash_table_lookup_extended(circuit->ports, name, NULL, &found) ||
        (bit == 0 && g_hash_table_lookup_extended(circuit->ports, port, NULL, &found));
    *literal = GPOINTER_TO_UINT(found);
    return exists;
}

/* AIGER */

static Literal read_number(char **text)
{
    return (Literal)strtoul(*text, text, 10);
}

/* A line such as "o3 busy", or "l7 busy core.busy_q" with several names for one bit. */
static void read_symbol(Circuit *circuit, char *line, const Literal *outputs)
{
    const char kind = *line++;
    const guint index = read_number(&line);
    g_auto(GStrv) names = g_strsplit(g_strchug(line), " ", -1);
    for (char **name = names; *name != NULL; name++) {
        const char *kept = g_intern_string(*name);
        if (kind == 'l') {
            FlipFlop *flip_flop = circuit_flip_flop(circuit, index);
            flip_flop->name = strlen(kept) > strlen(flip_flop->name) ? kept : flip_flop->name;
        } else {
            const Literal bit =
                kind == 'i' ? g_array_index(circuit->inputs, Literal, index) : outputs[index];
            g_hash_table_insert(circuit->ports, (char *)kept, GUINT_TO_POINTER(bit));
        }
    }
}

Circuit *circuit_parse(const char *aiger)
{
    enum {
        NODES,
        INPUTS,
        FLIP_FLOPS,
        OUTPUTS,
        GATES,
        COUNTS
    };
    g_auto(GStrv) lines = g_strsplit_set(aiger, "\n", -1);
    char **line = lines;
    char *text = *line++ + strlen("aag");
    guint counts[COUNTS];
    for (size_t i = 0; i < COUNTS; i++) {
        counts[i] = read_number(&text);
    }
    Circuit *circuit = circuit_new();
    g_autofree Literal *nodes = g_new0(Literal, counts[NODES] + 1);
    g_autofree Literal *outputs = g_new0(Literal, counts[OUTPUTS] + 1);
    for (guint i = 0; i < counts[INPUTS]; i++) {
        text = *line++;
        nodes[read_number(&text) / 2] = circuit_add_input(circuit);
    }
    /* One that starts at 1 is kept inverted. */
    char **flip_flop_lines = line;
    for (guint i = 0; i < counts[FLIP_FLOPS]; i++) {
        text = *line++;
        const Literal q = read_number(&text);
        read_number(&text);
        nodes[q / 2] = circuit_add_flip_flop(circuit) ^ (read_number(&text) == 1);
    }
    char **output_lines = line;
    line += counts[OUTPUTS];
    for (guint i = 0; i < counts[GATES]; i++) {
        text = *line++;
        const Literal output = read_number(&text), left = read_number(&text);
        nodes[output / 2] =
            circuit_and(circuit, literal_in(nodes, left), literal_in(nodes, read_number(&text)));
    }
    for (guint i = 0; i < counts[FLIP_FLOPS]; i++) {
        text = flip_flop_lines[i];
        const Literal inverted = literal_in(nodes, read_number(&text)) & 1;
        circuit_flip_flop(circuit, i)->d = literal_in(nodes, read_number(&text)) ^ inverted;
    }
    for (guint i = 0; i < counts[OUTPUTS]; i++) {
        text = output_lines[i];
        outputs[i] = literal_in(nodes, read_number(&text));
    }
    for (; *line != NULL && **line != '\0' && strchr("ilo", **line) != NULL; line++) {
        read_symbol(circuit, *line, outputs);
    }
    return circuit;
}

static void append_delta(GString *aiger, Literal delta)
{
    for (; delta >= 0x80; delta >>= 7) {
        g_string_append_c(aiger, (char)(delta | 0x80));
    }
    g_string_append_c(aiger, (char)delta);
}

void circuit_write(const Circuit *circuit, const GArray *outputs, GString *aiger)
{
    /* The format numbers the inputs first, then the flip-flops, and then the gates. */
    const guint nodes = circuit->gates->len, inputs = circuit->inputs->len;
    const guint flip_flops = circuit->flip_flops->len;
    Literal *numbers = circuit_new_nodes(circuit);
    Literal last = 0;
    for (guint i = 0; i < inputs; i++) {
        numbers[g_array_index(circuit->inputs, Literal, i) / 2] = last += 2;
    }
    for (guint i = 0; i < flip_flops; i++) {
        numbers[circuit_flip_flop(circuit, i)->q / 2] = last += 2;
    }
    g_autoptr(GString) gates = g_string_new(NULL);
    for (guint node = 0; node < nodes; node++) {
        const Gate gate = gate_of(circuit, node);
        if (gate.left != 0) {
            const Literal left = literal_in(numbers, gate.left);
            const Literal right = literal_in(numbers, gate.right);
            numbers[node] = last += 2;
            append_delta(gates, last - MAX(left, right));
            append_delta(gates, MAX(left, right) - MIN(left, right));
        }
    }
    g_string_append_printf(aiger, "aig %u %u %u %u %u\n", nodes - 1, inputs, flip_flops,
                           outputs->len, nodes - 1 - inputs - flip_flops);
    for (guint i = 0; i < flip_flops; i++) {
        g_string_append_printf(aiger, "%u\n",
                               literal_in(numbers, circuit_flip_flop(circuit, i)->d));
    }
    for (guint i = 0; i < outputs->len; i++) {
        g_string_append_printf(aiger, "%u\n",
                               literal_in(numbers, g_array_index(outputs, Literal, i)));
    }
    g_string_append_len(aiger, gates->str, (gssize)gates->len);
    g_free(numbers);
}

/* Simulation */

void circuit_set_port(const Circuit *circuit, Literal *values, const char *port, uint64_t value)
{
    Literal input = 0;
    for (unsigned bit = 0; circuit_find_bit(circuit, port, bit, &input); bit++) {
        values[input / 2] = value >> bit & 1;
    }
}

uint64_t circuit_get_port(const Circuit *circuit, const Literal *values, const char *port)
{
    uint64_t value = 0;
    Literal literal = 0;
    for (unsigned bit = 0; circuit_find_bit(circuit, port, bit, &literal); bit++) {
        value |= (uint64_t)literal_in(values, literal) << bit;
    }
    return value;
}

void circuit_settle(const Circuit *circuit, Literal *values)
{
    for (guint node = 0; node < circuit->gates->len; node++) {
        const Gate gate = gate_of(circuit, node);
        if (gate.left != 0) {
            values[node] = literal_in(values, gate.left) & literal_in(values, gate.right);
        }
    }
}

void circuit_clock(const Circuit *circuit, Literal *values)
{
    const guint count = circuit->flip_flops->len;
    Literal *next = g_new(Literal, count);
    for (guint i = 0; i < count; i++) {
        next[i] = literal_in(values, circuit_flip_flop(circuit, i)->d);
    }
    for (guint i = 0; i < count; i++) {
        values[circuit_flip_flop(circuit, i)->q / 2] = next[i];
    }
    g_free(next);
}
