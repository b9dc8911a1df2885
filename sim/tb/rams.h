/* The chip RAM of each device. They are pages that are nearly all zero, so only those in use are
 * cleared and compared. */
#ifndef TB_RAMS_H
#define TB_RAMS_H

#include <stdbool.h>
#include <stdint.h>

#include <blitref/ram.h>

enum {
    MAX_RAMS = 3,
    PAGE_BYTES = 512,
    MAX_PAGES = BLITREF_ECS_RAM_BYTES / PAGE_BYTES,
};

typedef struct {
    uint32_t count;
    uint16_t pages[MAX_PAGES];
    bool holds[MAX_PAGES];
} PageSet;

typedef struct {
    BlitrefRam ram[MAX_RAMS];
    uint32_t count;
    PageSet stored; /* by a device, and not since found to be the same */
    PageSet used;   /* any other that may not be zero */
} Rams;

void rams_create(Rams *rams, uint32_t count);
void rams_destroy(Rams *rams);

/* Zeroes them, and gives them a new size. */
void rams_clear(Rams *rams, uint32_t bytes);

/* Stores in all of them. */
void rams_poke(Rams *rams, uint32_t address, const uint16_t *words, uint32_t count);

/* For a device that may have stored anywhere. */
void rams_mark_all(Rams *rams);

/* Returns a digest of the words in which `one` differs from `other`, or 0 if it does not. `address`
 * gets the lowest. */
uint64_t rams_compare(Rams *rams, const BlitrefRam *one, const BlitrefRam *other,
                      uint32_t *address);

/* Makes `copy` the same as `original`. */
void rams_reconcile(Rams *rams, const BlitrefRam *copy, const BlitrefRam *original);

static inline void page_set_add(PageSet *set, uint32_t page)
{
    if (!set->holds[page]) {
        set->holds[page] = true;
        set->pages[set->count++] = (uint16_t)page;
    }
}

static inline void rams_mark_store(Rams *rams, uint32_t address)
{
    page_set_add(&rams->stored, address / PAGE_BYTES % MAX_PAGES);
}

#endif
