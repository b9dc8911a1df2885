#include "build/cache.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "util/files.h"
#include "util/replace.h"

/* An entry is the whole recipe, the object, and a checksum of both. */
typedef uLong Checksum;

typedef void Transfer(const Text *recipe, const char *entry_path, const char *object_path);

static Checksum checksum_of(const Text *text, size_t length)
{
    return crc32_z(0, (const Bytef *)text_string(text), length);
}

static bool read_entry(const Text *recipe, const char *path, Text *object)
{
    Text entry = {0};
    Text ignored = {0};
    bool sound =
        files_read(path, &entry, &ignored) && entry.len > recipe->len + sizeof(Checksum);
    if (sound) {
        const size_t length = entry.len - sizeof(Checksum);
        const Checksum checksum = checksum_of(&entry, length);
        sound = memcmp(entry.str, text_string(recipe), recipe->len) == 0 &&
                memcmp(entry.str + length, &checksum, sizeof checksum) == 0;
        text_append_bytes(object, entry.str + recipe->len, length - recipe->len);
    }
    text_free(&entry);
    text_free(&ignored);
    return sound;
}

static void restore(const Text *recipe, const char *entry_path, const char *object_path)
{
    Text object = {0};
    Text ignored = {0};
    if (read_entry(recipe, entry_path, &object)) {
        replace_file(object_path, &object, &ignored);
    }
    text_free(&object);
    text_free(&ignored);
}

static void keep(const Text *recipe, const char *entry_path, const char *object_path)
{
    Text entry = {0};
    Text ignored = {0};
    text_append_bytes(&entry, text_string(recipe), recipe->len);
    if (!read_entry(recipe, entry_path, &ignored) && files_read(object_path, &entry, &ignored)) {
        const Checksum checksum = checksum_of(&entry, entry.len);
        text_append_bytes(&entry, &checksum, sizeof checksum);
        replace_file(entry_path, &entry, &ignored);
    }
    text_free(&entry);
    text_free(&ignored);
}

static bool find_cache(Text *folder)
{
    const char *cache = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    if (cache != NULL && cache[0] == '/') {
        text_printf(folder, "%s/blitsim", cache);
    } else if (home != NULL && home[0] == '/') {
        text_printf(folder, "%s/.cache/blitsim", home);
    }
    return folder->len > 0;
}

static void transfer_all(Transfer *transfer, const Runtime *runtime, Scratch *scratch)
{
    const Text *recipe = &runtime->recipe;
    Text entry = {0};
    for (size_t i = 0; i < runtime->objects.count && find_cache(&entry); i++) {
        const char *object = runtime->objects.items[i];
        text_printf(&entry, "/%08lx-%s", checksum_of(recipe, recipe->len), object);
        transfer(recipe, entry.str, scratch_path(scratch, object));
        text_clear(&entry);
    }
    text_free(&entry);
}

void cache_restore(const Runtime *runtime, Scratch *scratch)
{
    transfer_all(restore, runtime, scratch);
}

void cache_keep(const Runtime *runtime, Scratch *scratch)
{
    transfer_all(keep, runtime, scratch);
}
