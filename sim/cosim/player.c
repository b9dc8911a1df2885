#include "cosim/player.h"

#include "util/watchdog.h"
#include "cosim/observation.h"
#include "analysis/planes.h"

static bool looks_at_accesses(const Case *test)
{
    for (size_t i = 0; i < test->count; i++) {
        if (test->statements[i].kind == STATEMENT_BUS ||
            test->statements[i].kind == STATEMENT_SLOTS) {
            return true;
        }
    }
    return false;
}

static void store_words(Bench *bench, const Case *test, const Statement *statement)
{
    Rams *rams = bench_rams_to_poke(bench);
    uint32_t noise = statement->memory.value;
    for (uint32_t i = 0; i < statement->memory.count; i++) {
        rams_poke(rams, statement->memory.address + 2 * i,
                  statement_stored_word(test, statement, i, &noise));
    }
}

static void write_register(Bench *bench, const Statement *statement)
{
    WordWrite writes[2];
    const size_t count = statement_word_writes(statement, writes);
    for (size_t i = 0; i < count; i++) {
        bench_write(bench, writes[i].reg, writes[i].value);
    }
}

static void save_picture(Bench *bench, const Case *test, const Statement *statement,
                         const char *folder, Outcome *outcome)
{
    const Rams *rams = bench_rams(bench);
    if (folder == NULL || bench_halted(bench)) {
        return;
    }
    Text path = {0};
    Text error = {0};
    text_printf(&path, "%s/%s", folder, &test->strings[statement->picture.name]);
    watchdog_rest();
    if (!planes_save_png(text_string(&path), &rams->rtl, statement, &error)) {
        outcome_fail(outcome, FAILURE_OUTPUT, text_string(&error));
    }
    text_free(&path);
    text_free(&error);
}

static void play_statement(Bench *bench, const Case *test, const Statement *statement,
                           const PlayOptions *options, Outcome *outcome)
{
    switch (statement->kind) {
    case STATEMENT_POKE:
    case STATEMENT_FILL:
    case STATEMENT_NOISE:
        store_words(bench, test, statement);
        break;
    case STATEMENT_WRITE:
        write_register(bench, statement);
        break;
    case STATEMENT_WAIT:
        bench_wait(bench);
        break;
    case STATEMENT_IDLE:
        bench_idle(bench, statement->scalar);
        break;
    case STATEMENT_FRAME:
        bench_frame(bench, statement->scalar);
        break;
    case STATEMENT_CONTENTION:
        bench_set_contention(bench, statement->contention.kind, statement->contention.percent,
                             statement->contention.seed);
        break;
    case STATEMENT_PICTURE:
        save_picture(bench, test, statement, options->picture_folder, outcome);
        break;
    default:
        observation_play(bench, test, statement, options->shown);
        break;
    }
}

int64_t player_play(Bench *bench, const Case *test, const PlayOptions *options, Outcome *outcome)
{
    const BenchSetup setup = {
        .standard = options->standard,
        .ecs = test->ecs,
        .keeps_accesses = looks_at_accesses(test),
        .waves = options->waves,
        .observers = options->observers,
        .observer_count = options->observer_count,
    };
    bench_begin(bench, &setup, outcome);
    for (size_t i = 0; i < test->count && !bench_halted(bench); i++) {
        bench_next_statement(bench, test->statements[i].line);
        play_statement(bench, test, &test->statements[i], options, outcome);
    }
    return bench_end(bench);
}
