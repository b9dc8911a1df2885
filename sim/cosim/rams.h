/* The RTL's chip RAM and the model's. Only the pages that were written are compared and cleared. */
#ifndef COSIM_RAMS_H
#define COSIM_RAMS_H

#include <stdbool.h>
#include <stdint.h>

#include <blitref/ram.h>

enum {
    RAM_PAGE_BYTES = 256,
    RAM_PAGES = BLITREF_ECS_RAM_BYTES / RAM_PAGE_BYTES,
};

typedef struct {
    bool holds[RAM_PAGES];
    uint16_t pages[RAM_PAGES];
    uint32_t count;
} PageSet;

typedef struct {
    BlitrefRam rtl, model;
    PageSet used;    /* in this case */
    PageSet blitted; /* since the last comparison */
} Rams;

void rams_create(Rams *rams);
void rams_destroy(Rams *rams);

/* Zeroes both, and sets their size. */
void rams_clear(Rams *rams, uint32_t bytes);

/* Stores a word in both. */
void rams_poke(Rams *rams, uint32_t address, uint16_t word);

/* Finds the lowest address at which blits have made the two differ since the last call. */
bool rams_find_difference(Rams *rams, uint32_t *address);

static inline void page_set_add(PageSet *set, uint32_t page)
{
    if (!set->holds[page]) {
        set->holds[page] = true;
        set->pages[set->count++] = (uint16_t)page;
    }
}

/* Either blitter has written at a wrapped address. */
static inline void rams_mark_blitted(Rams *rams, uint32_t address)
{
    page_set_add(&rams->blitted, address / RAM_PAGE_BYTES);
}

#endif
