#include "model/definition.h"

#include <string.h>

#define REG(view, name) ((view).words[BLITREF_##name / 2])

enum {
    OLDEST = 6,
    NEVER = 0x100,
};

static bool bit(unsigned value, unsigned number)
{
    return value >> number & 1;
}

static bool exists(const Definition *d, unsigned reg)
{
    const bool aga_only = (reg >= 0xf8 && reg < 0x100) || reg == 0x11c || reg == 0x11e ||
                          reg == BLITREF_CLXCON2 || reg == BLITREF_FMODE;
    return aga_only ? d->chipset == BLITREF_AGA
                    : reg < 0x200 && (reg != BLITREF_DIWHIGH || d->chipset != BLITREF_OCS);
}

static void store(View *view, unsigned reg, unsigned value)
{
    if (reg == BLITREF_DMACON) {
        value = bit(value, 15) ? REG(*view, DMACON) | value : REG(*view, DMACON) & ~value;
    } else if (reg == BLITREF_CLXCON) {
        REG(*view, CLXCON2) = 0;
    } else if (reg == BLITREF_DIWSTRT || reg == BLITREF_DIWSTOP || reg == BLITREF_DIWHIGH) {
        view->diwhigh_counts = reg == BLITREF_DIWHIGH;
    }
    view->words[reg / 2] = (uint16_t)value;
}

static bool dma_on(const View *view, unsigned channel)
{
    return (REG(*view, DMACON) & BLITREF_DMAEN) && (REG(*view, DMACON) & channel);
}

static BlitrefEdges window_of(const View *view)
{
    const unsigned start = REG(*view, DIWSTRT), stop = REG(*view, DIWSTOP);
    const unsigned high = view->diwhigh_counts ? REG(*view, DIWHIGH)
                          : bit(stop, 15)      ? 0x2000
                                               : 0x2100;
    return (BlitrefEdges){
        (uint16_t)(start % 256 + 256 * bit(high, 5)), (uint16_t)(stop % 256 + 256 * bit(high, 13)),
        (uint16_t)(start / 256 + 256 * (high & 7)), (uint16_t)(stop / 256 + (high & 0x700))};
}

static unsigned width(const View *view, unsigned position)
{
    return (const unsigned[]){1, 2, 2, 4}[REG(*view, FMODE) >> position & 3];
}

static unsigned count_of(const Definition *d, const View *view, unsigned instead_of_seven)
{
    const unsigned bplcon0 = REG(*view, BPLCON0);
    const bool aga = d->chipset == BLITREF_AGA;
    const unsigned count = (bplcon0 >> 12 & 7) + 8U * (aga && bit(bplcon0, 4));
    if (count > (bit(bplcon0, 15) && width(view, 0) == 1 ? 4 : 8)) {
        return 0;
    }
    return count == 7 && !aga ? instead_of_seven : count;
}

/* The bus. */

static int channel_of(unsigned reg)
{
    if (reg >= 0xe0 && reg < 0x100) {
        return (int)(reg - 0xe0) / 4;
    }
    return reg >= 0x120 && reg < 0x140 ? (int)(reg - 0x100) / 4 : -1;
}

static void store_half(uint32_t *pointer, unsigned reg, uint32_t value)
{
    *pointer =
        reg & 2 ? (*pointer & 0xffff0000) | (value & 0xfffe) : (*pointer & 0xffff) | value << 16;
}

static bool follow_sprite(Definition *d, unsigned n)
{
    const uint16_t *words = &d->sprite_dma.words[BLITREF_SPRPOS(n) / 2];
    const bool stops = d->line == words[1] / 256U + 256 * bit(words[1], 1);
    d->active[n] |= d->line == words[0] / 256U + 256 * bit(words[1], 2);
    d->active[n] &= d->line > 25 && !stops;
    return d->line == 25 || (d->line > 25 && stops);
}

static void reach_fetch(const Definition *d, View *fetch, const BlitrefAccess *write, unsigned age)
{
    const unsigned reg = write->reg, value = (unsigned)(write->data >> 48);
    const unsigned ddf = value & (d->chipset == BLITREF_OCS ? 0xfc : 0xfe);
    const bool modulo = reg == BLITREF_BPL1MOD || reg == BLITREF_BPL2MOD;
    const bool cuts_early = d->rival == RIVAL_FETCH_CUT && reg == BLITREF_DMACON && value < 0x8000;
    if (reg == BLITREF_DDFSTRT) {
        REG(*fetch, DDFSTRT) = (uint16_t)(age == 4 ? NEVER : age == 5 ? ddf : REG(*fetch, DDFSTRT));
    } else if (reg == BLITREF_DDFSTOP) {
        REG(*fetch, DDFSTOP) = (uint16_t)(age == 6 ? ddf : REG(*fetch, DDFSTOP));
    } else if ((reg != BLITREF_NO_WRITE && age == (modulo ? 2 : 4)) || (cuts_early && age == 3)) {
        store(fetch, reg, value);
    }
}

static void age_writes(Definition *d, const BlitrefAccess *newest)
{
    memmove(&d->recent[2], &d->recent[1], (OLDEST - 1) * sizeof *newest);
    d->recent[1] = *newest;
    for (unsigned age = OLDEST; age > 1; age--) {
        reach_fetch(d, &d->fetch, &d->recent[age], age);
    }
    const BlitrefAccess *two = &d->recent[2], *three = &d->recent[3];
    if (channel_of(two->reg) >= 0) {
        store_half(&d->pointer[channel_of(two->reg)], two->reg, (uint32_t)(two->data >> 48));
    }
    if (three->reg != BLITREF_NO_WRITE) {
        store(&d->sprite_dma, three->reg, (unsigned)(three->data >> 48));
    }
}

static void read_channel(Definition *d, BlitrefAccess *access, unsigned channel, unsigned reg)
{
    const bool plane = channel < 8;
    access->owner = plane ? BLITREF_OWNER_PLANES : BLITREF_OWNER_SPRITE;
    access->reg = (uint16_t)reg;
    for (unsigned i = 0; i < width(&d->fetch, plane ? 0 : 2); i++, d->pointer[channel] += 2) {
        const uint64_t word = *blitref_ram_word(&d->ram, d->pointer[channel]);
        access->data |= plane || i == 0 || reg & 4 ? word << (48 - 16 * i) : 0;
    }
    if (channel_of(d->recent[1].reg) == (int)channel) {
        d->recent[1].reg = BLITREF_NO_WRITE;
    }
}

static bool lines_open(const Definition *d, const View *fetch)
{
    const BlitrefEdges window = window_of(fetch);
    return d->line != window.bottom && (d->lines_open || d->line == window.top);
}

static void sequence_fetch(Definition *d)
{
    const unsigned c = d->cycle, start = REG(d->fetch, DDFSTRT), stop = REG(d->fetch, DDFSTOP);
    d->lines_open = lines_open(d, &d->fetch);
    const bool enabled = d->lines_open && dma_on(&d->fetch, BLITREF_BPLEN);
    d->stop_seen |= d->running && (c == stop || c == 0xd8);
    d->permit |= c == 0x18;
    d->flag = c == start || (d->flag && c != stop);
    const bool ready = enabled && d->flag && c >= 0x18 && c < 0xd8;
    const bool starts = d->chipset == BLITREF_OCS
                            ? c == start && enabled && d->was_enabled && d->permit
                            : ready && !d->was_ready;
    if (starts && !d->running) {
        d->running = true;
        d->stop_seen = d->last_unit = false;
        d->phase = 0;
    }
    d->running &= enabled;
    d->was_enabled = enabled;
    d->was_ready = ready;
}

static void fetch_plane(Definition *d, BlitrefAccess *access)
{
    const unsigned w = width(&d->fetch, 0);
    const bool hires = bit(REG(d->fetch, BPLCON0), 15), twice = hires && w == 1;
    if (d->phase >= (twice ? 8 : hires ? 4 * w : 8 * w)) {
        d->phase = 0;
        d->last_unit = d->stop_seen;
    }
    const unsigned phase = d->phase++;
    const unsigned plane = phase < 8 ? (unsigned)(twice ? "42314231" : "84627351")[phase] - '0' : 9;
    if (plane <= count_of(d, &d->fetch, 4)) {
        read_channel(d, access, plane - 1, BLITREF_BPLDAT(plane));
        const unsigned modulo = plane % 2 ? REG(d->fetch, BPL1MOD) : REG(d->fetch, BPL2MOD);
        if (d->last_unit && !(twice && phase < 4)) {
            d->pointer[plane - 1] += (modulo & 0x7ffe) - (modulo & 0x8000);
        }
    }
    if (d->last_unit && phase == 7) {
        d->running = d->permit = false;
    }
}

static bool ocs_starts_next(const Definition *d)
{
    View next = d->fetch;
    for (unsigned age = OLDEST - 1; age > 0; age--) {
        reach_fetch(d, &next, &d->recent[age], age + 1);
    }
    return d->chipset == BLITREF_OCS && d->cycle + 1 == REG(next, DDFSTRT) && d->was_enabled &&
           lines_open(d, &next) && dma_on(&next, BLITREF_BPLEN) &&
           (d->permit || d->cycle + 1 == 0x18);
}

static void fetch_sprites(Definition *d, bool fetch_was_running, BlitrefAccess *access)
{
    for (unsigned n = 0; n < BLITREF_SPRITES; n++) {
        const bool reloads = follow_sprite(d, n), first = d->cycle == 0x15 + 4 * n;
        if (first) {
            d->sprite_job = reloads ? BLITREF_SPRPOS(n) : d->active[n] ? BLITREF_SPRDATA(n) : 0;
        }
        if ((first || d->cycle == 0x17 + 4 * n) && d->sprite_job != 0 &&
            dma_on(&d->sprite_dma, BLITREF_SPREN) && !fetch_was_running &&
            access->owner == BLITREF_OWNER_NOBODY && !ocs_starts_next(d)) {
            read_channel(d, access, 8 + n, d->sprite_job + (first ? 0 : 2));
        }
    }
}

static bool reached(const Definition *d, bool bbusy)
{
    const unsigned mask = (d->second | 0x8000) & 0xfffe;
    const unsigned position = d->line % 256 * 256 + (d->cycle == 225 ? 0 : d->cycle + 2);
    return (position & mask) >= (d->first & mask) && (bit(d->second, 15) || !bbusy);
}

static const char *copper_move(Definition *d, BlitrefAccess *access)
{
    const unsigned reg = d->first & 0x1fe, danger = d->chipset == BLITREF_OCS ? 0x40 : 0;
    const bool forbidden = reg < (bit(REG(d->now, COPCON), 1) ? danger : 0x80);
    if (!d->skipped && !forbidden) {
        access->reg = (uint16_t)reg;
        access->data = (uint64_t)d->second << 48;
    }
    return forbidden && (!d->skipped || d->rival == RIVAL_SKIPPED_STOP) ? "" : "FS";
}

/* Jump, First word, First word with a skip's test (K), Second word; pause, test. */
static void copper_turn(Definition *d, bool bbusy, BlitrefAccess *access)
{
    const char turn = *d->turns;
    access->owner = turn >= 'A' && turn <= 'Z' ? BLITREF_OWNER_COPPER : BLITREF_OWNER_NOBODY;
    bool too_soon = false;
    for (unsigned age = 1; age <= 2 && (d->line > 0 || age <= d->cycle); age++) {
        too_soon |= (d->recent[age].reg | 2) == BLITREF_COPJMP2;
    }
    if (turn == '\0' || d->cycle == 224 || too_soon || (turn == 't' && !reached(d, bbusy))) {
        return;
    }
    d->turns++;
    if (turn == 'J') {
        const uint16_t *words = &d->now.words[d->jump_from / 2];
        d->copper_address = (uint32_t)words[0] << 16 | words[1];
    } else if (turn == 'F' || turn == 'K') {
        d->skipped = turn == 'K' && reached(d, bbusy);
        d->first = *blitref_ram_word(&d->ram, d->copper_address);
    } else if (turn == 'S') {
        d->second = *blitref_ram_word(&d->ram, d->copper_address + 2);
        d->copper_address += 4;
        d->turns = !bit(d->first, 0) ? copper_move(d, access) : bit(d->second, 0) ? "ppKS" : "ptFS";
    }
}

BlitrefAccess definition_share_bus(Definition *d, bool bbusy)
{
    const unsigned c = d->cycle;
    BlitrefAccess access = {
        .reg = BLITREF_NO_WRITE, .line = (uint16_t)d->line, .cycle = (uint8_t)c};
    const bool was_running = d->running;
    sequence_fetch(d);
    if (d->running) {
        fetch_plane(d, &access);
    }
    if (access.owner == BLITREF_OWNER_NOBODY && (c == 226 || c == 1 || c == 3 || c == 5)) {
        access.owner = BLITREF_OWNER_REFRESH;
    }
    fetch_sprites(d, was_running, &access);
    if (access.owner == BLITREF_OWNER_NOBODY && (c % 2 == 0 || c == 225) &&
        dma_on(&d->now, BLITREF_COPEN)) {
        copper_turn(d, bbusy, &access);
    }
    return access;
}

/* The pixels. */

static unsigned put_out(uint64_t *shifters, unsigned count)
{
    unsigned bits = 0;
    for (unsigned i = 0; i < count; i++) {
        bits |= (unsigned)(shifters[i] >> 63) << i;
        shifters[i] <<= 1;
    }
    return bits;
}

static uint16_t hits_of(const Definition *d, unsigned planes, unsigned sprites)
{
    const unsigned clxcon = REG(d->now, CLXCON), clxcon2 = REG(d->now, CLXCON2);
    const unsigned wrong = ((planes ^ clxcon) & clxcon >> 6 & 0x3f) |
                           ((planes >> 6 ^ clxcon2) & clxcon2 >> 6 & 3) << 6;
    const bool even = !(wrong & 0xaa);
    const bool odd = !(wrong & 0x55) && (even || (REG(d->now, BPLCON0) & BLITREF_DBLPF));
    unsigned groups = 0;
    for (unsigned g = 0; g < 4; g++) {
        groups |= (unsigned)((sprites >> 4 * g & (bit(clxcon, 12 + g) ? 15 : 3)) != 0) << g;
    }
    unsigned hits = (odd && even) | (odd ? groups << 1 : 0) | (even ? groups << 5 : 0);
    static const unsigned PAIRS[] = {0x3, 0x5, 0x9, 0x6, 0xa, 0xc};
    for (unsigned pair = 0; pair < 6; pair++) {
        hits |= (groups & PAIRS[pair]) == PAIRS[pair] ? 0x200U << pair : 0;
    }
    return (uint16_t)hits;
}

static void record(Definition *d, unsigned hits, unsigned x)
{
    for (unsigned i = 0; hits >> i != 0; i++) {
        if (bit(hits, i)) {
            d->last_hit[i] = (BlitrefPlace){(uint16_t)d->line, (uint16_t)x};
            d->first_hit[i] = bit(d->hits, i) ? d->first_hit[i] : d->last_hit[i];
        }
    }
    d->hits |= (uint16_t)hits;
}

static unsigned show_sprites(Definition *d, unsigned x)
{
    for (unsigned n = 0; n < BLITREF_SPRITES; n++) {
        const uint16_t *words = &d->now.words[BLITREF_SPRPOS(n) / 2];
        if (d->matched[n]) {
            memcpy(&d->sprites[2 * n], &d->wide[BLITREF_SPRDATA(n) / 2], sizeof(uint64_t[2]));
        }
        d->matched[n] = d->armed[n] && x == words[0] % 256U * 2 + words[1] % 2;
    }
    return put_out(d->sprites, 2 * BLITREF_SPRITES);
}

static void load_planes(Definition *d, unsigned x, bool hires)
{
    const unsigned count = count_of(d, &d->now, 6);
    for (unsigned even = 0; even < 2; even++) {
        const unsigned bits = REG(d->now, BPLCON1) >> 4 * even;
        const unsigned scroll = bits % 16 + (d->chipset == BLITREF_AGA ? (bits >> 10 & 3) * 16 : 0);
        if (d->waiting[even] && (x - scroll) % ((hires ? 8 : 16) * width(&d->now, 0)) == 0) {
            d->waiting[even] = false;
            for (unsigned plane = even; plane < count; plane += 2) {
                d->planes[plane] = d->held[plane];
            }
        }
    }
}

static void show_pixel(Definition *d, unsigned x, BlitrefDot dots[2])
{
    const BlitrefEdges window = window_of(&d->now);
    d->columns_open &= !(d->rival == RIVAL_WINDOW_CLOSES && x == 2);
    d->columns_open = x != window.right && (d->columns_open || x == window.left);
    d->past_right = x == window.right || (d->past_right && x != 15 && x != window.left);
    d->started &= x != 15;
    const bool open = d->columns_open || (d->rival == RIVAL_LEFT_EDGE && x + 1 == window.left) ||
                      (d->rival == RIVAL_BORDER && d->past_right);
    const bool compared = open && d->started && (d->line > 25 || d->rival == RIVAL_TOP_LINES);
    const bool hires = bit(REG(d->now, BPLCON0), 15);
    const bool ham_7 = count_of(d, &d->now, 6) == 7 && (REG(d->now, BPLCON0) & BLITREF_HAM);
    const unsigned sprites = show_sprites(d, x);
    for (unsigned half = 0; half <= hires; half++) {
        const unsigned planes =
            put_out(d->planes, 8) & (d->rival == RIVAL_HAM_7 && ham_7 ? 63 : 255);
        const bool counts = compared && !(half == 1 && d->rival == RIVAL_HIRES);
        dots[1] = dots[half] =
            (BlitrefDot){(uint8_t)planes, compared ? BLITREF_DOT_COMPARED : 0, (uint16_t)sprites,
                         counts ? hits_of(d, planes, sprites) : 0};
        record(d, dots[half].hits, x);
    }
    load_planes(d, x, hires);
}

static void take_write(Definition *d, const BlitrefAccess *write)
{
    const unsigned reg = write->reg, value = (unsigned)(write->data >> 48);
    store(&d->now, reg, value);
    d->wide[reg / 2] = write->data;
    if (reg == BLITREF_BPLDAT(1)) {
        memcpy(d->held, &d->wide[reg / 2], sizeof d->held);
        d->waiting[0] = d->waiting[1] = d->started = true;
    } else if (reg >= 0x140 && reg < 0x180 && (reg % 8 == 2 || reg % 8 == 4)) {
        d->armed[(reg - 0x140) / 8] = reg % 8 == 4;
    } else if (reg == BLITREF_COPJMP1 || reg == BLITREF_COPJMP2) {
        d->turns = "JFS";
        d->jump_from = reg == BLITREF_COPJMP1 ? BLITREF_COP1LCH : BLITREF_COP2LCH;
    } else if (channel_of(reg) >= 0 && write->owner == BLITREF_OWNER_NOBODY) {
        store_half(&d->given_pointer[channel_of(reg)], reg, value);
    }
}

static void return_to_top(Definition *d)
{
    d->line = d->cycle = 0;
    d->lines_open = false;
    d->turns = "JFS";
    d->jump_from = BLITREF_COP1LCH;
}

void definition_end_cycle(Definition *d, const BlitrefAccess *access)
{
    BlitrefAccess write = *access;
    write.reg = exists(d, write.reg) ? write.reg : BLITREF_NO_WRITE;
    if (d->rival == RIVAL_EARLY_CONTROL && write.reg == BLITREF_CLXCON) {
        take_write(d, &write);
    }
    d->started |= d->rival == RIVAL_FIRST_WORD && write.reg == BLITREF_BPLDAT(1);
    for (unsigned n = 0; d->rival == RIVAL_EARLY_MATCH && n < BLITREF_SPRITES; n++) {
        d->armed[n] |= write.reg == BLITREF_SPRDATA(n);
    }
    for (unsigned i = 0; i < 2; i++) {
        show_pixel(d, (d->cycle == 0 ? 454 : 2 * d->cycle) + i, &d->dots[2 * i]);
    }
    if (write.reg != BLITREF_NO_WRITE) {
        take_write(d, &write);
    }
    if (++d->cycle == BLITREF_CYCLES_PER_LINE) {
        d->cycle = 0;
        if (++d->line == BLITREF_LINES_PER_FRAME) {
            return_to_top(d);
        }
    }
    age_writes(d, &write);
}

static void complete_writes(Definition *d)
{
    for (unsigned i = 0; i < OLDEST; i++) {
        age_writes(d, &(BlitrefAccess){.reg = BLITREF_NO_WRITE});
    }
}

void definition_set(Definition *d, uint16_t reg, uint16_t value)
{
    const BlitrefAccess write = {.reg = reg, .data = (uint64_t)value << 48};
    if (exists(d, reg)) {
        take_write(d, &write);
        age_writes(d, &write);
        complete_writes(d);
    }
}

void definition_begin_frame(Definition *d)
{
    complete_writes(d);
    memcpy(d->pointer, d->given_pointer, sizeof d->pointer);
    d->hits = 0;
    return_to_top(d);
}

void definition_reset(Definition *d, BlitrefChipset chipset, Rival rival, BlitrefRam ram)
{
    *d = (Definition){.chipset = chipset, .rival = rival, .ram = ram};
    definition_begin_frame(d);
}
