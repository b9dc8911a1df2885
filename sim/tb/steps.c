#include "tb/steps.h"

#include <string.h>

enum {
    MAX_MARKS = 1 << 14,
    MAX_PAYLOAD_BYTES = 16 << 20,
};

void steps_create(Steps *steps, void (*play)(void *, const Steps *, uint32_t), void *player)
{
    steps->play = play;
    steps->player = player;
    steps->marks = g_array_new(false, false, sizeof(Mark));
    steps->limit = steps->held[0] = steps->held[1] = MAX_BATCH;
}

void steps_destroy(Steps *steps)
{
    g_array_unref(steps->marks);
}

Mark *steps_mark(Steps *steps, MarkKind kind, Moment moment, const void *payload, size_t bytes)
{
    /* Only statements that take no time can pile up so. The bus is then taken to be free. */
    if (steps->marks->len >= MAX_MARKS || steps->payload_bytes > MAX_PAYLOAD_BYTES) {
        steps_play(steps);
        if (steps->marks->len >= MAX_MARKS || steps->payload_bytes > MAX_PAYLOAD_BYTES) {
            steps_release(steps);
            steps_play(steps);
        }
    }
    g_array_set_size(steps->marks, steps->marks->len + 1);
    Mark *mark = &g_array_index(steps->marks, Mark, steps->marks->len - 1);
    mark->kind = kind;
    mark->position = steps->count;
    mark->moment = moment;
    mark->written = steps->written;
    mark->payload = g_memdup2(payload, bytes);
    steps->written = 0;
    steps->payload_bytes += bytes;
    return mark;
}

void steps_note_taken(Steps *steps)
{
    for (uint32_t back = 0; back < NOTICE_CYCLES && steps->held[back] < MAX_BATCH; back++) {
        steps->cycles[steps->held[back]].slot_free &= (uint8_t)(ALL_FREE - (2U << back));
    }
}

void steps_release(Steps *steps)
{
    steps->held[0] = steps->held[1] = MAX_BATCH;
}

#define KEEP_THE_REST(array) memmove(array, (array) + played, steps->count * sizeof *(array))

void steps_play(Steps *steps)
{
    const uint32_t played = MIN(steps->count, MIN(steps->held[0], steps->held[1]));
    steps->play(steps->player, steps, played);

    steps->count -= played;
    steps->limit = MAX_BATCH;
    KEEP_THE_REST(steps->cycles);
    KEEP_THE_REST(steps->expected);
    KEEP_THE_REST(steps->moments);
    KEEP_THE_REST(steps->insights);
    for (uint32_t back = 0; back < NOTICE_CYCLES; back++) {
        steps->held[back] -= steps->held[back] < MAX_BATCH ? played : 0;
    }
    guint done = 0;
    for (guint i = 0; i < steps->marks->len; i++) {
        Mark *mark = &g_array_index(steps->marks, Mark, i);
        if (mark->position > played) {
            mark->position -= played;
        } else {
            g_free(mark->payload);
            done++;
        }
    }
    g_array_remove_range(steps->marks, 0, done);
    steps->payload_bytes = played > 0 || steps->marks->len == 0 ? 0 : steps->payload_bytes;
}
