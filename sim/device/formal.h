/* The circuits that `blitsim prove` works on. Each is AIGER text, with the names of its ports and
 * registers, as Yosys makes it. */
#ifndef DEVICE_FORMAL_H
#define DEVICE_FORMAL_H

#include <stdbool.h>

#include <glib.h>

typedef enum {
    CIRCUIT_BLITTER,
    CIRCUIT_COMPARER,  /* with the ports of clx_compare_aga, whatever the user's are */
    CIRCUIT_COLLISION, /* clx_core, in a device that names no unit */
    CIRCUIT_DENISE,
    CIRCUIT_KINDS,
} CircuitKind;

/* "blitter" */
const char *formal_kind_name(CircuitKind kind);

/* Each appends a circuit to `aiger`, and returns whether there is one. */

/* The one that `build --formal` has kept in a device, and its clocks in a bus cycle. It is an error
 * if the device has none of any kind. */
bool formal_find_circuit(const char *device_path, CircuitKind kind, GString *aiger,
                         unsigned *clocks, GString *error);

/* That of our own RTL, and that of the kind's miter in sim/prove. */
bool formal_make_ours(CircuitKind kind, GString *aiger, GString *error);
bool formal_make_miter(CircuitKind kind, GString *aiger, GString *error);

#endif
