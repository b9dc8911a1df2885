#include "amiga/rig.h"

#include "support/cmocka.h"

static Rig rig;

int rig_free(void **state)
{
    (void)state;
    if (rig.error) {
        program_free(&rig.program);
        g_string_free(rig.error, true);
        g_string_free(rig.output, true);
        g_array_unref(rig.cycles);
    }
    rig = (Rig){0};
    return 0;
}

const Rig *rig_assemble(const char *source)
{
    rig_free(NULL);
    rig = (Rig){
        .program = {.path = "tests/amiga/test.s"},
        .error = g_string_new(NULL),
        .output = g_string_new(NULL),
        .cycles = g_array_new(false, false, sizeof(RawCycle)),
    };
    program_begin(&rig.program);
    g_autoptr(GString) text = g_string_new(source);
    const bool good = assemble(&rig.program, text, NULL, rig.error);
    assert_int_equal(good, rig.error->len == 0);
    return &rig;
}

static void ignore_statement(Host *host, uint32_t line)
{
    (void)host, (void)line;
}

static void ignore_poke(Host *host, uint32_t address, const uint16_t *words, uint32_t count)
{
    (void)host, (void)address, (void)words, (void)count;
}

static void keep_cycles(Host *host, const RawCycle *cycles, size_t count)
{
    (void)host;
    g_array_append_vals(rig.cycles, cycles, (guint)count);
}

const Rig *rig_run_with(const char *source, MachineSetup setup)
{
    assert_string_equal(rig_assemble(source)->error->str, "");
    setup.program = &rig.program;
    setup.frames = setup.frames ? setup.frames : 20;
    Host host = {.begin_statement = ignore_statement, .poke = ignore_poke, .cycles = keep_cycles};
    Machine *machine = machine_create(&setup, &host, NULL, rig.output);
    rig.ending = machine_run(machine);
    machine_destroy(machine);
    return &rig;
}

const Rig *rig_run(const char *source)
{
    return rig_run_with(source, (MachineSetup){0});
}

uint32_t rig_d0(const char *source)
{
    rig_run(source);
    assert_string_equal(rig.ending.fault, "");
    assert_int_equal(rig.ending.kind, END_RETURNED);
    return rig.ending.d0;
}
