/* A libFuzzer target for the hunk loader and the assembler. Whatever the bytes, each gives a
 * result or a printable error with its place. An executable that loads is also run for a frame. */
#include <stdlib.h>
#include <string.h>

#include "amiga/machine.h"

#define FILE_NAME "empty/fuzz"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool condition)
{
    if (!condition) {
        abort();
    }
}

static void ignore_statement(Host *host, uint32_t line)
{
    (void)host, (void)line;
}

static void ignore_poke(Host *host, uint32_t address, const uint16_t *words, uint32_t count)
{
    (void)host, (void)address, (void)words, (void)count;
}

static void check_cycles(Host *host, const RawCycle *cycles, size_t count)
{
    (void)host;
    for (size_t i = 0; i < count; i++) {
        const unsigned access = cycles[i].flags & RAW_ACCESS;
        require((access & (access - 1)) == 0 && cycles[i].address < BLITREF_ECS_RAM_BYTES);
    }
}

static void run_a_frame(const Program *program)
{
    Host host = {.begin_statement = ignore_statement, .poke = ignore_poke, .cycles = check_cycles};
    g_autoptr(GString) output = g_string_new(NULL);
    const MachineSetup setup = {.program = program, .chipset = BLITREF_AGA, .frames = 1};
    Machine *machine = machine_create(&setup, &host, NULL, output);
    machine_run(machine);
    machine_destroy(machine);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GString) error = g_string_new(NULL);
    g_autoptr(GString) source = g_string_new_len((const char *)data, (gssize)size);
    Program program = {.path = FILE_NAME};
    program_begin(&program);
    const bool is_executable = size >= 4 && big_endian_long(data) == HUNK_HEADER;
    const bool good = is_executable ? hunk_load(&program, data, size, error)
                                    : assemble(&program, source, NULL, error);
    if (good && is_executable) {
        run_a_frame(&program);
    }
    program_free(&program);
    require(good ? error->len == 0 : g_str_has_prefix(error->str, FILE_NAME ":"));
    require(g_utf8_validate(error->str, (gssize)error->len, NULL) && !strchr(error->str, '\033'));
    return 0;
}
