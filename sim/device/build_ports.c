/* Checks a user's module against the ports that the bench connects. Verilator itself would pad or
 * cut a vector, and leave a port open, with no more than a warning. */
#include <stdlib.h>
#include <string.h>

#include "device/build_steps.h"

typedef enum {
    INPUT,
    OUTPUT,
    INOUT,
} Direction;

typedef struct {
    const char *name;
    Direction direction;
    int high, low;
    bool is_array; /* or anything else that is no plain vector */
} Port;

// clang-format off
#define VECTOR(direction, name, high, low) {name, direction, high, low, false}
#define WIRE(direction, name)              VECTOR(direction, name, 0, 0)

static const Port register_ports[] = {
    WIRE(INPUT, "clk"), WIRE(INPUT, "rst"),
    WIRE(INPUT, "reg_we"), VECTOR(INPUT, "reg_addr", 8, 1), VECTOR(INPUT, "reg_wdata", 15, 0), {0},
};
static const Port blitter_ports[] = {
    WIRE(INPUT, "slot_end"), WIRE(INPUT, "ecs"), WIRE(INPUT, "dma_on"),
    VECTOR(INPUT, "slot_free", 2, 0),
    WIRE(OUTPUT, "mem_req"), WIRE(OUTPUT, "mem_we"), VECTOR(OUTPUT, "mem_chan", 1, 0),
    VECTOR(OUTPUT, "mem_addr", 20, 1), VECTOR(OUTPUT, "mem_wdata", 15, 0),
    VECTOR(INPUT, "mem_rdata", 15, 0),
    WIRE(OUTPUT, "busy"), WIRE(OUTPUT, "zero"), WIRE(OUTPUT, "irq"), {0},
};
static const Port comparer_ports[] = {
    VECTOR(INPUT, "sprites", 7, 0), WIRE(INPUT, "dual_pf"),
    WIRE(INPUT, "clx_read"), VECTOR(OUTPUT, "clxdat", 15, 0), {0},
};
static const Port six_plane_ports[] = {VECTOR(INPUT, "planes", 5, 0), {0}};
static const Port eight_plane_ports[] = {VECTOR(INPUT, "planes", 7, 0), WIRE(INPUT, "aga"), {0}};
static const Port pixel_ports[] = {WIRE(INPUT, "pix_en"), WIRE(INPUT, "in_window"), {0}};
static const Port denise_ports[] = {
    WIRE(INPUT, "clk"), WIRE(INPUT, "rst"), VECTOR(INPUT, "phase", 5, 0),
    VECTOR(INPUT, "strobe", 1, 0), VECTOR(INPUT, "rga", 8, 1), VECTOR(OUTPUT, "clxdat", 15, 0), {0},
};
static const Port wide_data_ports[] = {VECTOR(INPUT, "db", 63, 0), {0}};
static const Port narrow_data_ports[] = {VECTOR(INPUT, "db", 15, 0), {0}};
static const Port ecs_ports[] = {WIRE(INPUT, "ecs"), {0}};
static const Port aga_ports[] = {WIRE(INPUT, "aga"), {0}};
// clang-format on

static const char *const direction_names[] = {"input", "output", "inout"};

static int width_of(const Port *port)
{
    return abs(port->high - port->low) + 1;
}

static void clear_port(void *port)
{
    g_free((char *)((Port *)port)->name);
}

/* Reads lines such as `VL_IN8(&reg_addr,8,1);`, or `VL_IN8((&name)[2],7,0);` for an array. A name
 * that C++ reserves has __SYM__ before it. */
static GArray *parse_ports(const char *header)
{
    g_autoptr(GRegex) declaration = g_regex_new(
        "^ *(VL_INOUT|VL_OUT|VL_IN|VlUnpacked<)[^&\n]*& ?(?:__SYM__)?(\\w+)(?:,(-?\\d+),(-?\\d+))?",
        G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    GArray *ports = g_array_new(false, false, sizeof(Port));
    g_array_set_clear_func(ports, clear_port);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(declaration, header, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_auto(GStrv) parts = g_match_info_fetch_all(match);
        Port port = {.name = g_strdup(parts[2]), .is_array = parts[3] == NULL};
        port.direction = g_str_equal(parts[1], "VL_OUT")     ? OUTPUT
                         : g_str_equal(parts[1], "VL_INOUT") ? INOUT
                                                             : INPUT;
        if (!port.is_array) {
            port.high = (int)strtol(parts[3], NULL, 10);
            port.low = (int)strtol(parts[4], NULL, 10);
        }
        g_array_append_val(ports, port);
    }
    return ports;
}

static Port *find_port(GArray *ports, const char *name)
{
    for (guint i = 0; i < ports->len; i++) {
        if (g_str_equal(g_array_index(ports, Port, i).name, name)) {
            return &g_array_index(ports, Port, i);
        }
    }
    return NULL;
}

/* `found` is the user's port of the same name, or NULL. */
static void compare_port(const Port *wanted, const Port *found, GString *faults)
{
    const char *name = wanted->name;
    if (found == NULL) {
        g_string_append_printf(faults, "\n  the port %s is missing", name);
    } else if (found->is_array) {
        g_string_append_printf(faults, "\n  the port %s is an array", name);
    } else if (found->direction != wanted->direction) {
        g_string_append_printf(faults, "\n  the port %s is an %s", name,
                               direction_names[found->direction]);
    } else if (width_of(found) != width_of(wanted)) {
        g_string_append_printf(faults, "\n  the port %s is %d bit%s wide, not %d", name,
                               width_of(found), width_of(found) == 1 ? "" : "s", width_of(wanted));
    } else {
        return;
    }
    g_string_append_printf(faults, ": declare it as `%s ", direction_names[wanted->direction]);
    if (width_of(wanted) > 1) {
        g_string_append_printf(faults, "[%d:%d] ", wanted->high, wanted->low);
    }
    g_string_append_printf(faults, "%s`", name);
}

/* Uses up `ports`. The groups end with NULL. */
static bool check_ports(const char *module, GArray *ports, const char *our_module,
                        const Port *const *groups, GString *error)
{
    g_autoptr(GString) faults = g_string_new(NULL);
    for (; *groups != NULL; groups++) {
        for (const Port *wanted = *groups; wanted->name != NULL; wanted++) {
            const Port *found = find_port(ports, wanted->name);
            compare_port(wanted, found, faults);
            if (found != NULL) {
                g_array_remove_index(ports, (guint)(found - &g_array_index(ports, Port, 0)));
            }
        }
    }
    for (guint i = 0; i < ports->len; i++) {
        g_string_append_printf(faults, "\n  the port %s is extra: nothing would be connected to it",
                               g_array_index(ports, Port, i).name);
    }
    if (faults->len > 0) {
        g_string_append_printf(error, "the module %s must have exactly the ports of %s, but%s",
                               module, our_module, faults->str);
    }
    return faults->len == 0;
}

bool ports_check_blitter(const char *module, const char *header, GString *error)
{
    g_autoptr(GArray) ports = parse_ports(header);
    const Port *const groups[] = {register_ports, blitter_ports, NULL};
    return check_ports(module, ports, "blt_core", groups, error);
}

bool ports_check_comparer(const char *module, const char *header, ComparerKind *kind,
                          GString *error)
{
    g_autoptr(GArray) ports = parse_ports(header);
    const Port *planes = find_port(ports, "planes");
    kind->eight_planes = find_port(ports, "aga") != NULL ||
                         (planes != NULL && width_of(planes) == width_of(eight_plane_ports));
    kind->always_compares =
        find_port(ports, "pix_en") == NULL && find_port(ports, "in_window") == NULL;
    const Port *const groups[] = {register_ports,
                                  kind->eight_planes ? eight_plane_ports : six_plane_ports,
                                  comparer_ports, kind->always_compares ? NULL : pixel_ports, NULL};
    return check_ports(module, ports, kind->eight_planes ? "clx_compare_aga" : "clx_compare",
                       groups, error);
}

bool ports_check_denise(const char *module, const char *header, DeniseKind *kind, GString *error)
{
    g_autoptr(GArray) ports = parse_ports(header);
    const Port *db = find_port(ports, "db");
    kind->has_aga = find_port(ports, "aga") != NULL;
    kind->has_ecs = find_port(ports, "ecs") != NULL;
    const bool narrow = !kind->has_aga && db != NULL && width_of(db) == width_of(narrow_data_ports);
    const Port *data = narrow ? narrow_data_ports : wide_data_ports;
    const Port none[] = {{0}};
    const Port *const groups[] = {denise_ports, data, kind->has_ecs ? ecs_ports : none,
                                  kind->has_aga ? aga_ports : none, NULL};
    kind->data_bits = width_of(data);
    return check_ports(module, ports, "a whole Denise", groups, error);
}
