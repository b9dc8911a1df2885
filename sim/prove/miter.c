#include "prove/miter.h"

#include <stdlib.h>
#include <string.h>

enum {
    NO_PARTNER = -1,
    WORD_BITS = 16,
};

/* One of the three parts, as it is copied into the miter. */
typedef struct {
    const Circuit *part;
    Literal *copies; /* for each of its nodes */
    Literal *state;  /* for each of its flip-flops: what it holds, and later what it will hold */
    guint *places;   /* for each of its flip-flops: the miter's, unless it is shared */
} Instance;

/* "core.count_q[3]" without its bit. */
static const char *register_of(const char *name)
{
    const char *end = g_str_has_suffix(name, "]") ? strrchr(name, '[') : NULL;
    g_autofree char *word = g_strndup(name, end != NULL ? (size_t)(end - name) : strlen(name));
    return g_intern_string(word);
}

static const char *without_first_scope(const char *name)
{
    const char *dot = strchr(name, '.');
    return dot != NULL ? dot + 1 : "";
}

/* For each flip-flop of the DUT, the only one of the reference whose name ends as its own does.
 * Either side may be inside a wrapper. A wrong guess costs time, and cannot change the verdict. */
static int *find_partners(const MiterParts *parts)
{
    const Circuit *dut = parts->dut.circuit, *ref = parts->ref.circuit;
    g_autoptr(GHashTable) endings = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < ref->flip_flops->len; i++) {
        const char *name = circuit_flip_flop(ref, i)->name;
        for (name = without_first_scope(name); *name != '\0'; name = without_first_scope(name)) {
            const int partner = g_hash_table_contains(endings, name) ? NO_PARTNER : (int)i;
            g_hash_table_insert(endings, (char *)name, GINT_TO_POINTER(partner));
        }
    }
    for (guint i = 0; i < ref->flip_flops->len; i++) {
        g_hash_table_insert(endings, (char *)circuit_flip_flop(ref, i)->name, GINT_TO_POINTER(i));
    }
    int *partners = g_new0(int, dut->flip_flops->len + 1);
    for (guint i = 0; i < dut->flip_flops->len; i++) {
        const char *name = circuit_flip_flop(dut, i)->name;
        while (*name != '\0' && !g_hash_table_contains(endings, name)) {
            name = without_first_scope(name);
        }
        partners[i] =
            *name != '\0' ? GPOINTER_TO_INT(g_hash_table_lookup(endings, name)) : NO_PARTNER;
    }
    return partners;
}

bool miter_sides_are_related(const MiterParts *parts)
{
    g_autofree int *partners = find_partners(parts);
    guint count = 0;
    for (guint i = 0; i < parts->dut.circuit->flip_flops->len; i++) {
        count += partners[i] != NO_PARTNER;
    }
    return 2 * count > parts->ref.circuit->flip_flops->len;
}

/* Instances */

static Instance instance_of(const Circuit *part)
{
    const guint count = part->flip_flops->len + 1;
    return (Instance){part, circuit_new_nodes(part), g_new0(Literal, count), g_new0(guint, count)};
}

static void instance_free(Instance *instance)
{
    g_free(instance->copies);
    g_free(instance->state);
    g_free(instance->places);
}

static void add_state(Circuit *miter, Instance *instance, guint index)
{
    instance->places[index] = miter->flip_flops->len;
    instance->state[index] = circuit_add_flip_flop(miter);
}

static void copy_logic(Circuit *miter, Instance *instance)
{
    for (guint i = 0; i < instance->part->flip_flops->len; i++) {
        instance->copies[circuit_flip_flop(instance->part, i)->q / 2] = instance->state[i];
    }
    circuit_copy_gates(miter, instance->part, instance->copies);
}

static void take_next_state(Instance *instance)
{
    for (guint i = 0; i < instance->part->flip_flops->len; i++) {
        instance->state[i] = literal_in(instance->copies, circuit_flip_flop(instance->part, i)->d);
    }
}

static void store_state(Circuit *miter, const Instance *instance, guint index)
{
    circuit_flip_flop(miter, instance->places[index])->d = instance->state[index];
}

/* Gives each port of `to` that begins with `prefix` the port of `from` that has the rest of its
 * name, if there is one. */
static void connect(Instance *to, const char *prefix, const Instance *from)
{
    GHashTableIter ports;
    g_hash_table_iter_init(&ports, to->part->ports);
    for (void *name, *input, *output; g_hash_table_iter_next(&ports, &name, &input);) {
        if (g_str_has_prefix(name, prefix) &&
            g_hash_table_lookup_extended(from->part->ports, (char *)name + strlen(prefix), NULL,
                                         &output)) {
            to->copies[GPOINTER_TO_UINT(input) / 2] =
                literal_in(from->copies, GPOINTER_TO_UINT(output));
        }
    }
}

static void give_frame_inputs(Circuit *miter, Instance *frame, const char *settings)
{
    g_autoptr(GList) names =
        g_list_sort(g_hash_table_get_keys(frame->part->ports), (GCompareFunc)strcmp);
    for (const GList *name = names; name != NULL; name = name->next) {
        if (g_str_has_prefix(name->data, "any_")) {
            const void *input = g_hash_table_lookup(frame->part->ports, name->data);
            frame->copies[GPOINTER_TO_UINT(input) / 2] = circuit_add_input(miter);
        }
    }
    g_auto(GStrv) words = g_strsplit(settings, " ", -1);
    for (char **word = words; *word != NULL; word++) {
        g_auto(GStrv) parts = g_strsplit(*word, "=", 2);
        if (g_strv_length(parts) == 2) {
            g_autofree char *port = g_strconcat("set_", parts[0], NULL);
            circuit_set_port(frame->part, frame->copies, port, strtoull(parts[1], NULL, 10));
        }
    }
}

/* `junk` is what mem_rdata holds in each clock before the last. It grows as needed. */
static void run_clocks(Circuit *miter, Instance *side, unsigned clocks, const Instance *frame,
                       bool resets, GArray *junk)
{
    for (unsigned clock = 0; clock < clocks; clock++) {
        const bool is_last = clock + 1 == clocks;
        connect(side, "", frame);
        circuit_set_port(side->part, side->copies, "rst", resets);
        circuit_set_port(side->part, side->copies, "phase", clock);
        circuit_set_port(side->part, side->copies, "slot_end", is_last);
        Literal input = 0;
        for (unsigned bit = 0; !is_last && circuit_find_bit(side->part, "mem_rdata", bit, &input);
             bit++) {
            const guint index = clock * WORD_BITS + bit;
            if (index == junk->len) {
                g_array_append_vals(junk, &(Literal){circuit_add_input(miter)}, 1);
            }
            side->copies[input / 2] = g_array_index(junk, Literal, index);
        }
        copy_logic(miter, side);
        take_next_state(side);
    }
}

static Literal frame_output(const Instance *frame, const char *name)
{
    return literal_in(frame->copies,
                      GPOINTER_TO_UINT(g_hash_table_lookup(frame->part->ports, name)));
}

/* Reset gets a copy of its own. Otherwise it would stand between each clock and the next, and two
 * sides with unequal clocks would have no gate in common. The outputs are those without reset. */
static void run_side(Circuit *miter, Instance *side, unsigned clocks, const Instance *frame,
                     GArray *junk)
{
    const guint count = side->part->flip_flops->len;
    Instance reset = instance_of(side->part);
    memcpy(reset.state, side->state, count * sizeof *reset.state);
    run_clocks(miter, &reset, clocks, frame, true, junk);
    run_clocks(miter, side, clocks, frame, false, junk);
    const Literal rst = frame_output(frame, "rst");
    for (guint i = 0; i < count; i++) {
        side->state[i] = circuit_choose(miter, rst, reset.state[i], side->state[i]);
    }
    instance_free(&reset);
}

/* In the first clock each flip-flop shows a free input, and partners show the same one. */
static void power_up_anyhow(Circuit *miter, Instance *dut, Instance *ref, const int *partners)
{
    const Literal powered = circuit_add_flip_flop(miter);
    circuit_flip_flop(miter, miter->flip_flops->len - 1)->d = 1;
    Literal *first = g_new0(Literal, ref->part->flip_flops->len + 1);
    for (guint i = 0; i < ref->part->flip_flops->len; i++) {
        first[i] = circuit_add_input(miter);
        ref->state[i] = circuit_choose(miter, powered, ref->state[i], first[i]);
    }
    for (guint i = 0; i < dut->part->flip_flops->len; i++) {
        const Literal own =
            partners[i] != NO_PARTNER ? first[partners[i]] : circuit_add_input(miter);
        dut->state[i] = circuit_choose(miter, powered, dut->state[i], own);
    }
    g_free(first);
}

static void add_output(Miter *miter, const Instance *frame, Literal differs, const char *name)
{
    const Literal output = circuit_and(miter->circuit, differs, frame_output(frame, "over") ^ 1);
    if (output != 0 || name == NULL) {
        g_array_append_val(miter->outputs, output);
        g_ptr_array_add(miter->registers, (char *)name);
    }
}

Miter *miter_new(const MiterParts *parts, const char *settings, GHashTable *unshared)
{
    Circuit *circuit = circuit_new();
    Miter *miter = g_new(Miter, 1);
    *miter = (Miter){circuit, g_array_new(false, false, sizeof(Literal)), g_ptr_array_new()};
    Instance frame = instance_of(parts->frame);
    Instance dut = instance_of(parts->dut.circuit), ref = instance_of(parts->ref.circuit);
    int *partners = find_partners(parts);
    bool *shared = g_new0(bool, dut.part->flip_flops->len + 1);

    for (guint i = 0; i < frame.part->flip_flops->len; i++) {
        add_state(circuit, &frame, i);
    }
    for (guint i = 0; i < ref.part->flip_flops->len; i++) {
        add_state(circuit, &ref, i);
    }
    for (guint i = 0; i < dut.part->flip_flops->len; i++) {
        shared[i] =
            unshared != NULL && partners[i] != NO_PARTNER &&
            !g_hash_table_contains(unshared, register_of(circuit_flip_flop(dut.part, i)->name));
        if (shared[i]) {
            dut.state[i] = ref.state[partners[i]];
        } else {
            add_state(circuit, &dut, i);
        }
    }
    if (parts->any_power_up) {
        power_up_anyhow(circuit, &dut, &ref, partners);
    }

    /* The frame is copied once for the sides' inputs, and again when their outputs are there. */
    g_autoptr(GArray) junk = g_array_new(false, false, sizeof(Literal));
    give_frame_inputs(circuit, &frame, settings);
    copy_logic(circuit, &frame);
    run_side(circuit, &ref, parts->ref.clocks, &frame, junk);
    run_side(circuit, &dut, parts->dut.clocks, &frame, junk);
    connect(&frame, "ref_", &ref);
    connect(&frame, "dut_", &dut);
    if (circuit_find_bit(frame.part, "dut_after_clxdat", 0, &(Literal){0})) {
        copy_logic(circuit, &ref);
        copy_logic(circuit, &dut);
        connect(&frame, "ref_after_", &ref);
        connect(&frame, "dut_after_", &dut);
    }
    copy_logic(circuit, &frame);
    take_next_state(&frame);

    add_output(miter, &frame, frame_output(&frame, "differs"), NULL);
    for (guint i = 0; i < frame.part->flip_flops->len; i++) {
        store_state(circuit, &frame, i);
    }
    for (guint i = 0; i < ref.part->flip_flops->len; i++) {
        store_state(circuit, &ref, i);
    }
    for (guint i = 0; i < dut.part->flip_flops->len; i++) {
        if (shared[i]) {
            const Literal other = ref.state[partners[i]];
            add_output(miter, &frame, circuit_choose(circuit, dut.state[i], other ^ 1, other),
                       register_of(circuit_flip_flop(dut.part, i)->name));
        } else {
            store_state(circuit, &dut, i);
        }
    }
    GHashTableIter ports;
    g_hash_table_iter_init(&ports, frame.part->ports);
    for (void *name; g_hash_table_iter_next(&ports, &name, NULL);) {
        g_hash_table_insert(circuit->ports, name, GUINT_TO_POINTER(frame_output(&frame, name)));
    }
    g_free(partners);
    g_free(shared);
    instance_free(&frame);
    instance_free(&dut);
    instance_free(&ref);
    return miter;
}

void miter_free(Miter *miter)
{
    circuit_free(miter->circuit);
    g_array_unref(miter->outputs);
    g_ptr_array_unref(miter->registers);
    g_free(miter);
}

void miter_apply(const Miter *miter, Literal *values, const char *inputs)
{
    const Circuit *circuit = miter->circuit;
    for (guint i = 0; i < circuit->inputs->len; i++) {
        values[g_array_index(circuit->inputs, Literal, i) / 2] = inputs[i] == '1';
    }
    circuit_settle(circuit, values);
}
