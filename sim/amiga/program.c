#include "amiga/program.h"

#include <string.h>
#include <sys/stat.h>

#include "util/files.h"
#include "util/strings.h"

enum {
    HUNK_UNIT = 0x3e7, /* the first long of an object file */
    ELF_MAGIC = 0x7f454c46,
    SMALL_ROM_MAGIC = 0x11114ef9, /* a size code, and JMP */
    LARGE_ROM_MAGIC = 0x11144ef9,
    SMALL_ROM_BYTES = 256 << 10,
    LARGE_ROM_BYTES = 512 << 10,
};

static bool refuse(const Program *program, const char *cause, GString *error)
{
    append_printable(error, program->path);
    g_string_append_printf(error, ": %s", cause);
    return false;
}

static bool has_ending(const Program *program, const char *ending)
{
    const char *dot = strrchr(program->path, '.');
    return dot && g_ascii_strcasecmp(dot, ending) == 0;
}

static bool load_rom(Program *program, const GString *file, GString *error)
{
    if (file->len != SMALL_ROM_BYTES && file->len != LARGE_ROM_BYTES) {
        return refuse(program, "a ROM has 256 or 512 KiB, and this file does not", error);
    }
    g_byte_array_append(program->image, (const uint8_t *)file->str, (guint)file->len);
    program->is_rom = true;
    program->address = ROM_END - (uint32_t)file->len;
    program->entry = big_endian_long(program->image->data + 4);
    return true;
}

static bool load_content(Program *program, const GString *file, const char *const *folders,
                         GString *error)
{
    const uint8_t *bytes = (const uint8_t *)file->str;
    const uint32_t magic = file->len >= 4 ? big_endian_long(bytes) : 0;
    if (file->len == 0) {
        return refuse(program, "the file is empty", error);
    }
    if (magic == HUNK_HEADER) {
        return hunk_load(program, bytes, file->len, error);
    }
    if (has_ending(program, ".s") || has_ending(program, ".asm")) {
        return assemble(program, file, folders, error);
    }
    if (has_ending(program, ".rom") || magic == SMALL_ROM_MAGIC || magic == LARGE_ROM_MAGIC) {
        return load_rom(program, file, error);
    }
    if (magic == HUNK_UNIT || magic == ELF_MAGIC) {
        return refuse(program,
                      "this is an object file: link it as a hunk executable, as with vlink "
                      "-bamigahunk, and run that",
                      error);
    }
    if (has_ending(program, ".adf")) {
        return refuse(program, "this is a disk, and blitsim has no drive: give the program", error);
    }
    if (!has_ending(program, ".bin") && !has_ending(program, ".raw")) {
        return refuse(program,
                      "this is no Amiga executable; the name of a source must end in .s or .asm, "
                      "and that of a raw binary in .bin or .raw",
                      error);
    }
    g_byte_array_append(program->image, bytes, (guint)file->len);
    return true;
}

void program_begin(Program *program)
{
    program->image = g_byte_array_new();
    program->any_memory = g_array_new(false, false, sizeof(Block));
    program->address = program->entry = PROGRAM_ADDRESS;
}

bool program_load(Program *program, const char *const *folders, GString *error)
{
    program_begin(program);
    struct stat status;
    if (stat(program->path, &status) != 0) {
        return files_fail("read", program->path, error);
    }
    if (!S_ISREG(status.st_mode) || status.st_size > MAX_PROGRAM_FILE_BYTES) {
        return refuse(program, "a program is an ordinary file of at most 16 MiB", error);
    }
    files_protect(program->path);
    g_autoptr(GString) file = g_string_new(NULL);
    return files_read_up_to(program->path, MAX_PROGRAM_FILE_BYTES, file, error) &&
           load_content(program, file, folders, error);
}

void program_free(Program *program)
{
    g_clear_pointer(&program->image, g_byte_array_unref);
    g_clear_pointer(&program->lines, g_array_unref);
    g_clear_pointer(&program->any_memory, g_array_unref);
}

void program_locate(const Program *program, uint32_t address, GString *text)
{
    const SourceLine *found = NULL;
    if (program->lines && address - program->address < program->image->len) {
        for (size_t low = 0, high = program->lines->len; low < high;) {
            const size_t middle = (low + high) / 2;
            const SourceLine *line = &g_array_index(program->lines, SourceLine, middle);
            if (line->address <= address) {
                found = line;
                low = middle + 1;
            } else {
                high = middle;
            }
        }
    }
    append_printable(text, found ? found->file : program->path);
    g_string_append_printf(text, found ? ":%u" : ":$%06x", found ? found->line : address);
}
