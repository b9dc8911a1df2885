#include "tb/collisions.h"

void collisions_begin(CollisionBoard *board, const Policy *policy, ResultSink sink,
                      Outcome *outcome)
{
    board->sink = sink;
    board->result.policy = policy;
    board->result.outcome = outcome;
    board->result.is_read = true;
    board->polls = 0;
    result_open(&board->result, 0);
}

void collisions_reset(CollisionBoard *board)
{
    board->required_next = board->allowed_next = board->seen_bits = board->held_bits = 0;
}

void collisions_end_line(CollisionBoard *board, uint16_t dut, uint64_t start)
{
    for (uint32_t fresh = dut & ~board->seen_bits; fresh != 0; fresh &= fresh - 1) {
        board->seen_in[g_bit_nth_lsf(fresh, -1)] = start;
    }
    board->seen_bits |= dut;
}

void collisions_end_frame(CollisionBoard *board, uint16_t golden)
{
    const uint16_t bits = golden | board->seen_bits;
    for (uint32_t fresh = bits & ~board->held_bits; fresh != 0; fresh &= fresh - 1) {
        board->held_in[g_bit_nth_lsf(fresh, -1)] = board->result.outcome->playing.step;
    }
    board->held_bits |= bits;
}

static HitClass class_of(int bit)
{
    return bit == 0   ? HIT_PLAYFIELDS
           : bit <= 8 ? HIT_SPRITE_AND_PLAYFIELD
           : bit < 15 ? HIT_SPRITES
                      : HIT_BIT_15;
}

static void report(CollisionBoard *board, const ClxdatRead *read, uint16_t dut, uint16_t wrong)
{
    Result *result = &board->result;
    const uint16_t missing = wrong & ~dut;
    const int bit = g_bit_nth_lsf(missing != 0 ? missing : wrong, -1);
    Failure failure = result_mismatch(
        result, ASPECT_CLXDAT,
        (Symptom){.kind = FAILURE_CLXDAT, .subject = (uint8_t)class_of(bit), .more = missing == 0},
        read->in_frame ? words_make("CLXDAT as %s in line %u", read->asked ? "read" : "polled",
                                    read->beam_line)
                       : words_make("CLXDAT %s", read->asked ? "as read" : "after the frame"),
        words_make("$%04x", dut), words_make("$%04x", dut ^ wrong));
    failure.origin.missing_clxdat = missing;
    failure.origin.step = board->held_bits >> bit & 1 ? board->held_in[bit] : failure.place.step;
    if (missing == 0) {
        failure.origin.wrong_clxdat = wrong;
        failure.origin.time.cycle = board->seen_bits >> bit & 1 ? board->seen_in[bit]
                                    : read->in_frame            ? read->line_start
                                                                : failure.origin.time.cycle;
    } else if (bit < BLITREF_CLXDAT_BITS && (read->value >> bit & 1)) {
        failure.origin.time.cycle = read->first_hit[bit] / 2;
        failure.origin.pixel = (uint8_t)(read->first_hit[bit] % 2 * 2);
    }
    result_report(result, ASPECT_CLXDAT, &failure);
}

static void count_frames(Result *result, const ClxdatRead *read)
{
    Tally *tally = &result->outcome->tally;
    tally->frames += read->frames;
    tally->partial_frames += read->partial_frames;
    tally->colliding_frames += read->colliding_frames;
    if (read->checked && (read->frames > 0 || read->in_frame)) {
        result->burst = (Burst){.blits = 1, .features = SET_OF(FEATURE_COLLISIONS)};
    }
}

void collisions_end(CollisionBoard *board)
{
    if (board->polls > 0) {
        result_close(&board->result, board->sink);
        result_open(&board->result, board->result.number + 1);
        board->polls = 0;
    }
}

void collisions_read(CollisionBoard *board, const ClxdatRead *read, uint16_t dut, uint16_t ref)
{
    Result *result = &board->result;
    /* In a unit with a pipeline, a hit that is still on its way may meet new controls. */
    const uint16_t required =
        (ref & ~(read->young | read->doubtful)) | (read->new_controls ? 0 : board->required_next);
    const uint16_t allowed = ref | read->doubtful | board->allowed_next;
    const uint16_t wrong = (required & ~dut) | (dut & ~allowed);
    board->fully_compared = (read->doubtful | read->young | board->allowed_next) == 0;
    board->required_next = ((read->young & ~dut) | read->late) & ~read->doubtful;
    board->allowed_next = read->recent | read->young | read->late;
    board->polls++;
    result->digests[ASPECT_CLXDAT] += dut != ref || wrong != 0 ? digest_of(board->polls, dut) : 0;
    if (result_awaits(result, ASPECT_CLXDAT)) {
        result->place = read->place;
        if (wrong != 0) {
            report(board, read, dut, wrong);
        }
    }
    count_frames(result, read);
    board->seen_bits = board->held_bits = 0;
    if (!read->polled) {
        collisions_end(board);
    }
}
