#include "cosim/rams.h"

#include <stdlib.h>
#include <string.h>

#include "util/memory.h"

static uint16_t *page_words(const BlitrefRam *ram, uint32_t page)
{
    return blitref_ram_word(ram, page * RAM_PAGE_BYTES);
}

static uint32_t take_page(PageSet *set)
{
    const uint32_t page = set->pages[--set->count];
    set->holds[page] = false;
    return page;
}

void rams_create(Rams *rams)
{
    rams->rtl = (BlitrefRam){memory_allocate(BLITREF_ECS_RAM_BYTES, 1), BLITREF_ECS_RAM_BYTES};
    rams->model = (BlitrefRam){memory_allocate(BLITREF_ECS_RAM_BYTES, 1), BLITREF_ECS_RAM_BYTES};
}

void rams_destroy(Rams *rams)
{
    free(rams->rtl.words);
    free(rams->model.words);
}

void rams_clear(Rams *rams, uint32_t bytes)
{
    while (rams->blitted.count > 0) {
        page_set_add(&rams->used, take_page(&rams->blitted));
    }
    while (rams->used.count > 0) {
        const uint32_t page = take_page(&rams->used);
        memset(page_words(&rams->rtl, page), 0, RAM_PAGE_BYTES);
        memset(page_words(&rams->model, page), 0, RAM_PAGE_BYTES);
    }
    rams->rtl.bytes = rams->model.bytes = bytes;
}

void rams_poke(Rams *rams, uint32_t address, uint16_t word)
{
    *blitref_ram_word(&rams->rtl, address) = word;
    *blitref_ram_word(&rams->model, address) = word;
    page_set_add(&rams->used, (address & (rams->rtl.bytes - 1)) / RAM_PAGE_BYTES);
}

bool rams_find_difference(Rams *rams, uint32_t *address)
{
    uint32_t lowest = RAM_PAGES;
    while (rams->blitted.count > 0) {
        const uint32_t page = take_page(&rams->blitted);
        page_set_add(&rams->used, page);
        if (page < lowest && memcmp(page_words(&rams->rtl, page), page_words(&rams->model, page),
                                    RAM_PAGE_BYTES) != 0) {
            lowest = page;
        }
    }
    if (lowest == RAM_PAGES) {
        return false;
    }
    *address = lowest * RAM_PAGE_BYTES;
    while (*blitref_ram_word(&rams->rtl, *address) == *blitref_ram_word(&rams->model, *address)) {
        *address += 2;
    }
    return true;
}
