#include "tb/rams.h"

#include <string.h>

#include <glib.h>

#include "tb/result.h"

static uint16_t *page_words(const BlitrefRam *ram, uint32_t page)
{
    return blitref_ram_word(ram, page * PAGE_BYTES);
}

static uint32_t take_page(PageSet *set)
{
    const uint32_t page = set->pages[--set->count];
    set->holds[page] = false;
    return page;
}

static void forget_stores(Rams *rams)
{
    while (rams->stored.count > 0) {
        page_set_add(&rams->used, take_page(&rams->stored));
    }
}

void rams_create(Rams *rams, uint32_t count)
{
    rams->count = count;
    for (uint32_t i = 0; i < count; i++) {
        rams->ram[i] = (BlitrefRam){g_malloc0(BLITREF_ECS_RAM_BYTES), BLITREF_ECS_RAM_BYTES};
    }
}

void rams_destroy(Rams *rams)
{
    for (uint32_t i = 0; i < rams->count; i++) {
        g_free(rams->ram[i].words);
    }
}

void rams_clear(Rams *rams, uint32_t bytes)
{
    forget_stores(rams);
    while (rams->used.count > 0) {
        const uint32_t page = take_page(&rams->used);
        for (uint32_t i = 0; i < rams->count; i++) {
            memset(page_words(&rams->ram[i], page), 0, PAGE_BYTES);
        }
    }
    for (uint32_t i = 0; i < rams->count; i++) {
        rams->ram[i].bytes = bytes;
    }
}

void rams_poke(Rams *rams, uint32_t address, const uint16_t *words, uint32_t count)
{
    while (count > 0) {
        address &= rams->ram[0].bytes - 2;
        const uint32_t in_page = MIN(count, (PAGE_BYTES - address % PAGE_BYTES) / 2);
        for (uint32_t i = 0; i < rams->count; i++) {
            memcpy(blitref_ram_word(&rams->ram[i], address), words, in_page * sizeof *words);
        }
        page_set_add(&rams->used, address / PAGE_BYTES);
        address += 2 * in_page;
        words += in_page;
        count -= in_page;
    }
}

void rams_mark_all(Rams *rams)
{
    for (uint32_t address = 0; address < rams->ram[0].bytes; address += PAGE_BYTES) {
        rams_mark_store(rams, address);
    }
}

uint64_t rams_compare(Rams *rams, const BlitrefRam *one, const BlitrefRam *other, uint32_t *address)
{
    uint64_t digest = 0;
    *address = UINT32_MAX;
    for (uint32_t i = 0; i < rams->stored.count; i++) {
        const uint32_t page = rams->stored.pages[i];
        const uint16_t *words = page_words(one, page);
        const uint16_t *others = page_words(other, page);
        const uint32_t count = memcmp(words, others, PAGE_BYTES) != 0 ? PAGE_BYTES / 2 : 0;
        for (uint32_t word = 0; word < count; word++) {
            if (words[word] != others[word]) {
                *address = MIN(*address, page * PAGE_BYTES + 2 * word);
                digest += digest_of(page * PAGE_BYTES + 2 * word, words[word]);
            }
        }
    }
    if (*address == UINT32_MAX) {
        forget_stores(rams);
        return 0;
    }
    return digest | 1;
}

void rams_reconcile(Rams *rams, const BlitrefRam *copy, const BlitrefRam *original)
{
    for (uint32_t i = 0; i < rams->stored.count; i++) {
        const uint32_t page = rams->stored.pages[i];
        memcpy(page_words(copy, page), page_words(original, page), PAGE_BYTES);
    }
    forget_stores(rams);
}
