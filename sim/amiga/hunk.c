/* The loader of AmigaDOS executables. The hunks go one after another into chip RAM, each behind the
 * two longs that make up a segment list: its size, and a link to the next. */
#include "amiga/program.h"

#include <string.h>

#include "util/strings.h"

enum {
    HUNK_NAME = 0x3e8,
    HUNK_CODE = 0x3e9,
    HUNK_DATA = 0x3ea,
    HUNK_BSS = 0x3eb,
    HUNK_RELOC32 = 0x3ec,
    HUNK_SYMBOL = 0x3f0,
    HUNK_DEBUG = 0x3f1,
    HUNK_END = 0x3f2,
    HUNK_DREL32 = 0x3f7, /* which AmigaDOS reads as the next */
    HUNK_RELOC32SHORT = 0x3fc,

    WITHOUT_MEMORY_FLAGS = 0x3fffffff,
    SEGMENT_BYTES = 8,
    MAX_HUNKS = 1024,
};

typedef struct {
    Program *program;
    const uint8_t *bytes;
    size_t count, position;
    size_t block;      /* where the block being read began */
    const char *cause; /* of the first failure, after which every read gives 0 */

    struct {
        uint32_t address, bytes;
    } hunks[MAX_HUNKS];
    uint32_t hunk_count, begun;
    bool ended; /* the last block was HUNK_END */
} Loader;

static bool require(Loader *loader, bool condition, const char *cause)
{
    if (!condition && !loader->cause) {
        loader->cause = cause;
    }
    return !loader->cause;
}

/* NULL if the file ends first. */
static const uint8_t *take(Loader *loader, uint64_t bytes)
{
    if (!require(loader, bytes <= loader->count - loader->position, "the file is cut short")) {
        return NULL;
    }
    loader->position += bytes;
    return loader->bytes + loader->position - bytes;
}

static uint32_t take_number(Loader *loader, unsigned width)
{
    const uint8_t *bytes = take(loader, width);
    if (!bytes) {
        return 0;
    }
    return width == 4 ? big_endian_long(bytes) : (uint32_t)bytes[0] << 8 | bytes[1];
}

static uint32_t take_long(Loader *loader)
{
    return take_number(loader, 4);
}

static uint8_t *memory_at(const Loader *loader, uint32_t address)
{
    return loader->program->image->data + (address - loader->program->address);
}

static void put_long(const Loader *loader, uint32_t address, uint32_t value)
{
    const uint32_t big_endian = GUINT32_TO_BE(value);
    memcpy(memory_at(loader, address), &big_endian, sizeof big_endian);
}

static void read_header(Loader *loader)
{
    require(loader, take_long(loader) == HUNK_HEADER, "it has no header");
    require(loader, take_long(loader) == 0, "its header names resident libraries");
    take_long(loader); /* the size of the table, which overlays alone make larger */
    require(loader, take_long(loader) == 0, "its first hunk is not number 0");
    const uint32_t last = take_long(loader);
    require(loader, last < MAX_HUNKS, "it has more than 1,024 hunks");

    Program *program = loader->program;
    program->address = PROGRAM_ADDRESS - SEGMENT_BYTES;
    program->entry = PROGRAM_ADDRESS;
    uint64_t end = program->address;
    for (; !loader->cause && loader->hunk_count <= last; loader->hunk_count++) {
        const uint32_t size = take_long(loader);
        /* The top two bits are AllocMem's flags for chip and fast RAM, or say that flags follow. */
        const uint32_t flags = size >> 30 == 3 ? take_long(loader) : size >> 30 << 1;
        const uint32_t bytes = (size & WITHOUT_MEMORY_FLAGS) * 4;
        loader->hunks[loader->hunk_count].address = (uint32_t)end + SEGMENT_BYTES;
        loader->hunks[loader->hunk_count].bytes = bytes;
        if (!(flags & MEMF_CHIP)) {
            const uint32_t start = (uint32_t)end + SEGMENT_BYTES;
            g_array_append_vals(program->any_memory, &(Block){start, start + bytes}, 1);
        }
        end += SEGMENT_BYTES + ((bytes + UINT64_C(7)) & ~UINT64_C(7));
        require(loader, end <= MAX_PROGRAM_BYTES, "its hunks need more than 2 MiB");
    }
    if (loader->cause) {
        return;
    }
    g_byte_array_set_size(program->image, (guint)end - program->address);
    memset(program->image->data, 0, program->image->len);
    for (uint32_t i = 0; i <= last; i++) {
        const uint32_t address = loader->hunks[i].address;
        put_long(loader, address - 8, loader->hunks[i].bytes + SEGMENT_BYTES);
        put_long(loader, address - 4, i < last ? (loader->hunks[i + 1].address - 4) / 4 : 0);
    }
}

/* Packers leave out HUNK_END between hunks, so it is the content that moves on to the next. */
static void read_content(Loader *loader, bool stored)
{
    const uint32_t bytes = (take_long(loader) & WITHOUT_MEMORY_FLAGS) * 4;
    if (!require(loader, loader->begun < loader->hunk_count,
                 "it has more hunks than it declares")) {
        return;
    }
    const uint32_t hunk = loader->begun++;
    require(loader, bytes <= loader->hunks[hunk].bytes, "a hunk is larger than the header says");
    const uint8_t *content = stored ? take(loader, bytes) : NULL;
    if (content) {
        memcpy(memory_at(loader, loader->hunks[hunk].address), content, bytes);
    }
}

static void read_relocations(Loader *loader, unsigned width)
{
    require(loader, loader->begun > 0, "a relocation comes before any hunk");
    for (uint32_t count; (count = take_number(loader, width)) != 0;) {
        const uint32_t target = take_number(loader, width);
        require(loader, target < loader->hunk_count, "a relocation names a hunk that is not there");
        for (; count > 0 && !loader->cause; count--) {
            const uint64_t offset = take_number(loader, width);
            if (require(loader, offset + 4 <= loader->hunks[loader->begun - 1].bytes,
                        "a relocation lies outside its hunk")) {
                const uint32_t address =
                    loader->hunks[loader->begun - 1].address + (uint32_t)offset;
                const uint32_t value = big_endian_long(memory_at(loader, address));
                put_long(loader, address, value + loader->hunks[target].address);
            }
        }
    }
    take(loader, loader->position % 4);
}

static void read_block(Loader *loader)
{
    loader->block = loader->position;
    const uint32_t type = take_long(loader) & WITHOUT_MEMORY_FLAGS;
    loader->ended = type == HUNK_END;
    switch (type) {
    case HUNK_CODE:
    case HUNK_DATA:
    case HUNK_BSS:
        read_content(loader, type != HUNK_BSS);
        break;
    case HUNK_RELOC32:
    case HUNK_DREL32:
    case HUNK_RELOC32SHORT:
        read_relocations(loader, type == HUNK_RELOC32 ? 4 : 2);
        break;
    case HUNK_SYMBOL:
        for (uint32_t longs; (longs = take_long(loader)) != 0;) {
            take(loader, 4 * (longs & 0xffffff) + 4);
        }
        break;
    case HUNK_NAME:
    case HUNK_DEBUG:
        take(loader, UINT64_C(4) * take_long(loader));
        break;
    default:
        require(loader, type == HUNK_END, "a block is of an unknown type");
    }
}

bool hunk_load(Program *program, const uint8_t *bytes, size_t count, GString *error)
{
    Loader loader = {.program = program, .bytes = bytes, .count = count};
    read_header(&loader);
    /* What follows the last hunk is ignored, as AmigaDOS does: transfers often padded files. */
    while (!loader.cause && !(loader.ended && loader.begun == loader.hunk_count)) {
        read_block(&loader);
    }
    if (loader.cause) {
        append_printable(error, program->path);
        g_string_append_printf(error, ": damaged executable: %s (in the block at byte %zu)",
                               loader.cause, loader.block);
    }
    return !loader.cause;
}
