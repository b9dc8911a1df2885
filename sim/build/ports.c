#include "build/ports.h"

#include <stdlib.h>
#include <string.h>

#include "util/memory.h"

typedef enum {
    INPUT,
    OUTPUT,
    INOUT
} Direction;

typedef struct {
    char name[80];
    long high, low;
    Direction direction;
    bool is_array; /* or anything else that is no plain vector */
} Port;

// clang-format off
#define VECTOR(direction, name, high, low) {name, high, low, direction, false}
#define WIRE(direction, name)              VECTOR(direction, name, 0, 0)
// clang-format on

static const Port blitter_ports[] = {
    WIRE(INPUT, "clk"),
    WIRE(INPUT, "rst"),
    WIRE(INPUT, "slot_end"),
    WIRE(INPUT, "ecs"),
    WIRE(INPUT, "dma_on"),
    VECTOR(INPUT, "slot_free", 2, 0),
    WIRE(INPUT, "reg_we"),
    VECTOR(INPUT, "reg_addr", 8, 1),
    VECTOR(INPUT, "reg_wdata", 15, 0),
    WIRE(OUTPUT, "mem_req"),
    WIRE(OUTPUT, "mem_we"),
    VECTOR(OUTPUT, "mem_chan", 1, 0),
    VECTOR(OUTPUT, "mem_addr", 20, 1),
    VECTOR(OUTPUT, "mem_wdata", 15, 0),
    VECTOR(INPUT, "mem_rdata", 15, 0),
    WIRE(OUTPUT, "busy"),
    WIRE(OUTPUT, "zero"),
    WIRE(OUTPUT, "irq"),
};

static const Port collision_ports[] = {
    WIRE(INPUT, "clk"),
    WIRE(INPUT, "rst"),
    WIRE(INPUT, "pix_en"),
    VECTOR(INPUT, "planes", 5, 0),
    VECTOR(INPUT, "sprites", 7, 0),
    WIRE(INPUT, "dual_pf"),
    WIRE(INPUT, "in_window"),
    WIRE(INPUT, "reg_we"),
    VECTOR(INPUT, "reg_addr", 8, 1),
    VECTOR(INPUT, "reg_wdata", 15, 0),
    WIRE(INPUT, "clx_read"),
    VECTOR(OUTPUT, "clxdat", 15, 0),
};

typedef struct {
    const char *our_module;
    const Port *ports;
    size_t count;
} Interface;

static const Interface interfaces[UNITS] = {
    [UNIT_BLITTER] = {"blt_core", blitter_ports, COUNT_OF(blitter_ports)},
    [UNIT_COLLISION] = {"clx_compare", collision_ports, COUNT_OF(collision_ports)},
};

static const char *const direction_names[] = {"input", "output", "inout"};

static long width_of(const Port *port)
{
    return labs(port->high - port->low) + 1;
}

/* Reads a line such as `VL_IN8(&reg_addr,8,1);`, or `VL_IN8((&name)[2],7,0);` for an array. */
static bool parse_port(const char *line, Port *port)
{
    static const char keyword_mark[] = "__SYM__"; /* before a name that C++ reserves */
    line += strspn(line, " ");
    const bool is_out = strncmp(line, "VL_OUT", strlen("VL_OUT")) == 0;
    const bool is_in = strncmp(line, "VL_IN", strlen("VL_IN")) == 0;
    const bool is_unpacked = strncmp(line, "VlUnpacked<", strlen("VlUnpacked<")) == 0;
    const char *name = strchr(line, '&');
    if (!(is_in || is_out || is_unpacked) || name++ == NULL) {
        return false;
    }
    name += strncmp(name, keyword_mark, strlen(keyword_mark)) == 0 ? strlen(keyword_mark) : 0;
    const size_t length = strcspn(name, ",);");
    *port = (Port){
        .direction = is_out ? OUTPUT : (strstr(line, "VL_INOUT") == line ? INOUT : INPUT),
        .is_array = name[length] != ',',
    };
    memcpy(port->name, name, length < sizeof port->name ? length : sizeof port->name - 1);
    if (!port->is_array) {
        char *end = NULL;
        port->high = strtol(name + length + 1, &end, 10);
        port->low = *end == ',' ? strtol(end + 1, NULL, 10) : 0;
    }
    return true;
}

static const Port *find_port(const Port *ports, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++) {
        if (strcmp(ports[i].name, name) == 0) {
            return &ports[i];
        }
    }
    return NULL;
}

/* `found` is the user's port of the same name, or NULL. */
static void compare_port(const Port *wanted, const Port *found, Text *faults)
{
    const char *name = wanted->name;
    if (found == NULL) {
        text_printf(faults, "\n  the port %s is missing", name);
    } else if (found->is_array) {
        text_printf(faults, "\n  the port %s is an array", name);
    } else if (found->direction != wanted->direction) {
        text_printf(faults, "\n  the port %s is an %s", name, direction_names[found->direction]);
    } else if (width_of(found) != width_of(wanted)) {
        text_printf(faults, "\n  the port %s is %ld bit%s wide, not %ld", name, width_of(found),
                    width_of(found) == 1 ? "" : "s", width_of(wanted));
    } else {
        return;
    }
    text_printf(faults, ": declare it as `%s ", direction_names[wanted->direction]);
    if (width_of(wanted) > 1) {
        text_printf(faults, "[%ld:%ld] ", wanted->high, wanted->low);
    }
    text_printf(faults, "%s`", name);
}

bool ports_check(Unit unit, const char *module, const char *header, Text *error)
{
    const Interface *wanted = &interfaces[unit];
    Words lines = {0};
    words_split(&lines, header, "\n");
    Port *ports = memory_allocate(lines.count, sizeof *ports);
    size_t count = 0;
    for (size_t i = 0; i < lines.count; i++) {
        count += parse_port(lines.items[i], &ports[count]);
    }

    Text faults = {0};
    for (size_t i = 0; i < wanted->count; i++) {
        compare_port(&wanted->ports[i], find_port(ports, count, wanted->ports[i].name), &faults);
    }
    for (size_t i = 0; i < count; i++) {
        if (find_port(wanted->ports, wanted->count, ports[i].name) == NULL) {
            text_printf(&faults, "\n  the port %s is extra: nothing would be connected to it",
                        ports[i].name);
        }
    }
    const bool fits = faults.len == 0;
    if (!fits) {
        text_printf(error, "the module %s must have exactly the ports of %s, but%s", module,
                    wanted->our_module, text_string(&faults));
    }
    text_free(&faults);
    free(ports);
    words_free(&lines);
    return fits;
}
