#include "stimulus/values.h"

#include <stdlib.h>

#include "util/memory.h"

enum {
    POINTER_BITS = 21
};

static uint16_t one_pixel(Draft *draft)
{
    return (uint16_t)(1U << draft_below(draft, WORD_BITS));
}

uint16_t values_word(Draft *draft)
{
    if (draft_chance(draft, 55)) {
        return draft_word(draft);
    }
    const uint16_t inversion = draft_chance(draft, 50) ? UINT16_MAX : 0;
    if (draft_chance(draft, 30)) {
        return inversion;
    }
    const uint16_t pixel = one_pixel(draft);
    const uint16_t run = pixel - 1;
    return (draft_chance(draft, 50) ? pixel : run) ^ inversion;
}

uint32_t values_index(Draft *draft, uint32_t count)
{
    if (draft_chance(draft, 60)) {
        return draft_below(draft, count);
    }
    return draft_chance(draft, 50) ? 0 : count - 1;
}

uint32_t values_length(Draft *draft, uint32_t most)
{
    if (draft_chance(draft, 65)) {
        return draft_count(draft, most);
    }
    uint32_t power = most;
    while (power > 2 && draft_chance(draft, 70)) {
        power /= 2;
    }
    const uint32_t length = power + (uint32_t)draft_between(draft, -1, 1);
    return length < most ? length : most;
}

static int32_t even_modulo(Draft *draft, uint32_t words)
{
    static const int32_t edges[] = {INT16_MIN, INT16_MIN + 2, INT16_MAX - 1, -2, 2};
    if (draft_chance(draft, 15)) {
        return 0;
    }
    if (draft_chance(draft, 30)) {
        return 2 * draft_between(draft, -8, 8);
    }
    if (draft_chance(draft, 25)) {
        return 2 * draft_between(draft, -64, 160); /* those of real screens */
    }
    if (draft_chance(draft, 12)) {
        return -2 * (int32_t)(words * draft_count(draft, 2)); /* the same row again; upside down */
    }
    if (draft_chance(draft, 12)) {
        return edges[draft_below(draft, COUNT_OF(edges))];
    }
    if (draft_chance(draft, 20)) {
        const int32_t power = 2 * one_pixel(draft);
        return draft_chance(draft, 50) ? power : -power;
    }
    return 2 * draft_word(draft);
}

uint16_t values_modulo(Draft *draft, uint32_t words)
{
    const uint16_t modulo = (uint16_t)even_modulo(draft, words);
    return modulo | draft_chance(draft, 10);
}

uint32_t values_pointer(Draft *draft, int32_t travel)
{
    uint32_t pointer = (uint32_t)random_next(&draft->random);
    if (draft_chance(draft, 45)) {
        /* A boundary at which the carry runs up to exactly this bit, or off the top. */
        const uint32_t bit = UINT32_C(1) << draft_between(draft, 2, POINTER_BITS);
        const uint32_t boundary = (pointer & ~(bit - 1)) | bit;
        const uint32_t distance = values_index(draft, (uint32_t)abs(travel) + 1);
        pointer = travel < 0 ? boundary + distance : boundary - distance;
    }
    /* Now and then the bits that do not address RAM stay. */
    return draft_chance(draft, 20) ? pointer : pointer & (case_ram_bytes(draft->test) - 2);
}

uint16_t values_register(Draft *draft)
{
    uint16_t reg;
    do {
        reg = draft_bits(draft, REGISTER_SPACE - 2);
    } while (register_is_read_only(reg));
    return reg;
}
