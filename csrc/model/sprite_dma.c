/* Sprite DMA: which registers each sprite reads in its two cycles of a line. */
#include "agnus.h"

enum {
    LINE_BIT_8 = 0x100,
};

static void follow_sprite(BlitrefSpriteDma *dma, unsigned sprite, unsigned line)
{
    const uint8_t member = (uint8_t)(1U << sprite);
    const bool stops = line == LAST_BLANK_LINE || line == dma->stop_line[sprite];
    dma->reloading &= (uint8_t)~member;
    if (line < LAST_BLANK_LINE || stops) {
        dma->active &= (uint8_t)~member;
        dma->reloading |= line < LAST_BLANK_LINE ? 0 : member;
    } else if (line == dma->first_line[sprite]) {
        dma->active |= member;
    }
}

void blitref_sprite_dma_follow_line(BlitrefBeam *beam)
{
    for (unsigned sprite = 0; sprite < BLITREF_SPRITES; sprite++) {
        follow_sprite(&beam->sprites, sprite, beam->line);
    }
}

void blitref_sprite_dma_write(BlitrefBeam *beam, unsigned reg, uint16_t value)
{
    BlitrefSpriteDma *dma = &beam->sprites;
    const unsigned sprite = sprite_of(reg);
    uint16_t *first_line = &dma->first_line[sprite];
    if (reg == BLITREF_SPRPOS(sprite)) {
        *first_line = (*first_line & LINE_BIT_8) | value >> 8;
    } else {
        *first_line = (*first_line & 0xff) | (value & BLITREF_SV8 ? LINE_BIT_8 : 0);
        dma->stop_line[sprite] = value >> 8 | (value & BLITREF_EV8 ? LINE_BIT_8 : 0);
    }
    follow_sprite(dma, sprite, beam->line);
}

unsigned blitref_sprite_dma_request(BlitrefBeam *beam)
{
    BlitrefSpriteDma *dma = &beam->sprites;
    const unsigned offset = beam->cycle - (unsigned)FIRST_SPRITE_CYCLE;
    const unsigned sprite = offset / CYCLES_PER_SPRITE;
    unsigned reg = 0;
    if (offset % CYCLES_PER_SPRITE != 0) {
        reg = dma->second_reg;
        dma->second_reg = 0;
    } else if ((dma->reloading | dma->active) >> sprite & 1) {
        reg = dma->reloading >> sprite & 1 ? BLITREF_SPRPOS(sprite) : BLITREF_SPRDATA(sprite);
        dma->second_reg = (uint16_t)(reg + WORD_BYTES);
    }
    return dma_enabled(dma->dmacon, BLITREF_SPREN) ? reg : 0;
}

void blitref_sprite_dma_read(BlitrefBeam *beam, const BlitrefRam *ram, unsigned reg,
                             BlitrefAccess *access)
{
    const unsigned sprite = sprite_of(reg), channel = BLITREF_SPRITE_CHANNELS + sprite;
    const unsigned field = (beam->planes.fmode & BLITREF_FMODE_SPRITES) >> FMODE_SPRITES_POSITION;
    const uint64_t data = channel_read(beam, ram, channel, fmode_words(field), 0);
    const uint64_t first_word = (uint64_t)ALL_ONES << BLITREF_FIRST_WORD;

    access->owner = BLITREF_OWNER_SPRITE;
    access->reg = (uint16_t)reg;
    access->data = is_sprite_data(reg) ? data : data & first_word;
    if (field == FMODE_UNSETTLED) {
        note_unsettled(beam, BLITREF_NOTE_FMODE_2, 1U << channel);
    }
}

void blitref_sprite_dma_lose(BlitrefBeam *beam, unsigned reg)
{
    const unsigned sprite = sprite_of(reg);
    note_in_cycle(beam, beam->cycle, BLITREF_NOTE_SPRITE_LOST, sprite);
    if (beam->notes.sprite_lost_on[sprite] == 0) {
        beam->notes.sprite_lost_on[sprite] = beam->line;
    }
}

unsigned blitref_sprite_dma_next_work(const BlitrefBeam *beam)
{
    const BlitrefSpriteDma *dma = &beam->sprites;
    if (dma->second_reg != 0) {
        return beam->cycle | 1U;
    }
    if (beam->cycle >= SPRITE_CYCLES_END || !dma_enabled(dma->dmacon, BLITREF_SPREN)) {
        return NO_CYCLE;
    }
    const unsigned since = beam->cycle > FIRST_SPRITE_CYCLE ? beam->cycle - FIRST_SPRITE_CYCLE : 0;
    const unsigned passed = (since + CYCLES_PER_SPRITE - 1) / CYCLES_PER_SPRITE;
    const unsigned due = (unsigned)(dma->reloading | dma->active) >> passed << passed;
    return due == 0 ? NO_CYCLE : FIRST_SPRITE_CYCLE + CYCLES_PER_SPRITE * first_member(due);
}

bool blitref_sprite_dma_may_use(const BlitrefBeam *beam, unsigned later_line)
{
    const BlitrefSpriteDma *dma = &beam->sprites;
    if (!dma_enabled(dma->dmacon, BLITREF_SPREN) || later_line < LAST_BLANK_LINE) {
        return false;
    }
    bool due = dma->active != 0 || later_line == LAST_BLANK_LINE;
    for (unsigned sprite = 0; sprite < BLITREF_SPRITES; sprite++) {
        due |= later_line == dma->first_line[sprite] || later_line == dma->stop_line[sprite];
    }
    return due;
}
