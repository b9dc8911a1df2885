/* The bytes that a pass makes, and where they lie. */
#include "amiga/devpac/pass.h"

enum {
    MAX_SECTIONS = 1000,
    SECTION_ALIGNMENT = 8, /* as AllocMem's */
};

static void free_section(gpointer entry)
{
    Section *section = entry;
    g_free(section->key);
    g_byte_array_unref(section->bytes);
    g_free(section);
}

static uint32_t address_after(uint32_t address, const Section *section)
{
    return (address + section->bytes->len + SECTION_ALIGNMENT - 1) & -(uint32_t)SECTION_ALIGNMENT;
}

static Section *add_section(Pass *pass)
{
    const guint index = pass->sections->len;
    const Section *last = index > 0 ? pass->sections->pdata[index - 1] : NULL;
    Section *section = g_new0(Section, 1);
    section->bytes = g_byte_array_new();
    section->address = !last ? PROGRAM_ADDRESS
                       : index < pass->addresses->len
                           ? g_array_index(pass->addresses, uint32_t, index)
                           : address_after(last->address, last);
    g_ptr_array_add(pass->sections, section);
    return section;
}

static gboolean has_key(gconstpointer section, gconstpointer key)
{
    return g_str_equal(((const Section *)section)->key, key);
}

void section_enter(Pass *pass, const char *name, const char *type, bool asks_for_chip_ram)
{
    g_autofree char *key = g_strconcat(type, " ", name, NULL);
    guint index = 0;
    if (g_ptr_array_find_with_equal_func(pass->sections, key, has_key, &index)) {
        pass->section = pass->sections->pdata[index];
    } else if (pass->sections->len == MAX_SECTIONS) {
        pass_fail(pass, "there are more than 1,000 sections");
    } else {
        /* The section that a source starts in gives way to its first own, if it is still empty. */
        if (pass->has_sections || pass->bytes > 0 || pass->sections->len == 0) {
            pass->section = add_section(pass);
        }
        g_free(pass->section->key);
        pass->section->key = g_steal_pointer(&key);
        pass->section->is_code = same_word(type, "code");
    }
    pass->section->asks_for_chip_ram |= asks_for_chip_ram;
}

void sections_begin_pass(Pass *pass)
{
    g_clear_pointer(&pass->sections, g_ptr_array_unref);
    pass->sections = g_ptr_array_new_with_free_func(free_section);
    pass->bytes = 0;
    pass->has_sections = pass->has_org = false;
    pass->program->entry = 0;
    g_array_set_size(pass->program->lines, 0);
    section_enter(pass, "code", "code", false);
}

void sections_end_pass(Pass *pass)
{
    g_array_set_size(pass->addresses, 0);
    uint32_t address = pass->program->address = ((Section *)pass->sections->pdata[0])->address;
    for (guint i = 0; i < pass->sections->len; i++) {
        const Section *section = pass->sections->pdata[i];
        pass->changed |= section->address != address;
        g_array_append_val(pass->addresses, address);
        address = address_after(address, section);
    }
}

static gint by_address(gconstpointer one, gconstpointer other)
{
    const uint32_t a = ((const SourceLine *)one)->address, b = ((const SourceLine *)other)->address;
    return (a > b) - (a < b);
}

static void pad_image(const Program *program, uint32_t end)
{
    while (program->address + program->image->len < end) {
        g_byte_array_append(program->image, &(const uint8_t){0}, 1);
    }
}

void sections_finish(const Pass *pass)
{
    Program *program = pass->program;
    uint32_t end = 0;
    for (guint i = 0; i < pass->sections->len; i++) {
        const Section *section = pass->sections->pdata[i];
        end = section->address + section->bytes->len;
        pad_image(program, section->address);
        g_byte_array_append(program->image, section->bytes->data, section->bytes->len);
        /* A routine without sections has not said where it is to go. */
        if (pass->has_sections && !pass->has_org && !section->asks_for_chip_ram) {
            g_array_append_vals(program->any_memory, &(Block){section->address, end}, 1);
        }
    }
    pad_image(program, end + end % 2);
    program->entry = program->entry ? program->entry : program->address;
    g_array_sort(program->lines, by_address);
}

/* Returns room for that many more bytes, or NULL if there are none or the program is too large. */
static uint8_t *extend(Pass *pass, uint64_t count)
{
    pass->bytes += count;
    if (count == 0 || pass->bytes > MAX_PROGRAM_BYTES) {
        return NULL;
    }
    const SourceLine line = {pass->at.file, pass->at.line, next_address(pass)};
    g_array_append_val(pass->program->lines, line);
    GByteArray *bytes = pass->section->bytes;
    g_byte_array_set_size(bytes, bytes->len + (guint)count);
    return bytes->data + bytes->len - count;
}

void emit(Pass *pass, uint32_t value, unsigned bytes, uint64_t count)
{
    uint8_t *room = extend(pass, bytes * count);
    for (uint64_t i = 0; room && i < bytes * count; i++) {
        room[i] = (uint8_t)(value >> 8 * (bytes - 1 - (i & (bytes - 1))));
    }
}

void emit_bytes(Pass *pass, const char *bytes, size_t count)
{
    uint8_t *room = extend(pass, count);
    if (room) {
        memcpy(room, bytes, count);
    }
}

void place_label(Pass *pass, const char *label, bool even)
{
    emit(pass, 0, 1, even ? next_address(pass) % 2 : 0);
    if (*label) {
        symbol_define(pass, label, SYMBOL_LABEL, (Value){(int32_t)next_address(pass), true, 1});
    }
}
