/* Plays scenarios on the models alone: the conformance cases, or the files given as arguments. */
#include <glob.h>
#include <string.h>
#include <zlib.h>

#include <blitref/collision.h>

#include "model/rig.h"
#include "scenario/reader.h"
#include "util/noise.h"

enum {
    CONFORMANCE_CASES = 1639,
    CONFORMANCE_VALUES = 7321,
};

typedef struct {
    Rig rig;
    BlitrefCollision collision;
    size_t cases, values, wrong_values;
} Player;

static void write_word(Player *player, uint16_t reg, uint16_t value)
{
    rig_write(&player->rig, reg, value);
    blitref_collision_write(&player->collision, reg, value);
    const uint16_t needed = BLITREF_DMAEN | BLITREF_BLTEN;
    rig_tick(&player->rig,
             (blitref_beam_peek(&player->collision.beam, BLITREF_DMACON) & needed) == needed);
}

static void write_register(Player *player, const Statement *statement)
{
    uint16_t reg = statement->write.reg;
    if (statement->write.is_long) {
        write_word(player, reg, (uint16_t)(statement->write.value >> 16));
        reg += 2;
    }
    write_word(player, reg, (uint16_t)statement->write.value);
}

static uint16_t *word_of(const Player *player, const Statement *statement, uint32_t index)
{
    return blitref_ram_word(&player->rig.ram, statement->memory.address + 2 * index);
}

static void store(Player *player, const Case *test, const Statement *statement)
{
    uint32_t seed = statement->memory.value;
    for (uint32_t i = 0; i < statement->memory.count; i++) {
        *word_of(player, statement, i) = statement->kind == STATEMENT_NOISE
                                             ? noise_word(&seed, statement->memory.draws)
                                             : test->words[statement->memory.payload + i];
    }
}

static bool memory_holds(const Player *player, const Statement *statement, const uint16_t *words)
{
    for (uint32_t i = 0; i < statement->memory.count; i++) {
        if (*word_of(player, statement, i) != words[i]) {
            return false;
        }
    }
    return true;
}

static uint32_t memory_crc(const Player *player, const Statement *statement)
{
    uLong crc = 0;
    for (uint32_t i = 0; i < statement->memory.count; i++) {
        const uint16_t word = *word_of(player, statement, i);
        crc = crc32(crc, (const uint8_t[]){(uint8_t)(word >> 8), (uint8_t)word}, 2);
    }
    return (uint32_t)crc;
}

static bool holds(Player *player, const Case *test, const Statement *expect)
{
    const BlitLog *log = &player->rig.log;
    switch (expect->kind) {
    case STATEMENT_BZERO:
        return blitref_blitter_zero(&player->rig.blitter) == expect->scalar;
    case STATEMENT_CLXDAT:
        return blitref_collision_read(&player->collision) == expect->scalar;
    case STATEMENT_MEM:
        return memory_holds(player, expect, &test->words[expect->memory.payload]);
    case STATEMENT_CRC:
        return memory_crc(player, expect) == expect->memory.value;
    case STATEMENT_BUS:
        return log->bus_crc == expect->scalar;
    case STATEMENT_SLOTS:
        return strcmp(text_string(&log->slots), &test->strings[expect->scalar]) == 0;
    case STATEMENT_TIMING:
        return log->first_access == expect->timing.lead && log->done == expect->timing.busy;
    default:
        fail_msg("%s:%u: the conformance cases have no such statement", test->file, expect->line);
        return false;
    }
}

static void play_statement(Player *player, const Case *test, const Statement *statement)
{
    switch (statement->kind) {
    case STATEMENT_POKE:
    case STATEMENT_NOISE:
        store(player, test, statement);
        break;
    case STATEMENT_WRITE:
        write_register(player, statement);
        break;
    case STATEMENT_WAIT:
        rig_run(&player->rig);
        break;
    case STATEMENT_FRAME:
        blitref_collision_frame(&player->collision, &player->rig.ram);
        break;
    default:
        player->values++;
        if (!holds(player, test, statement)) {
            print_error("%s:%u: the model differs in %s\n", test->file, statement->line,
                        test->name);
            player->wrong_values++;
        }
    }
}

static void play_file(Player *player, const char *path)
{
    CaseList list = {0};
    Text error = {0};
    if (!reader_read_file(&list, path, &error)) {
        fail_msg("%s", text_string(&error));
    }
    for (const Case *test = list.cases; test < list.cases + list.count; test++) {
        rig_start(&player->rig, test->ecs, case_ram_bytes(test));
        blitref_collision_reset(&player->collision);
        write_word(player, BLITREF_DMACON, BLITREF_SETCLR | BLITREF_DMAEN | BLITREF_BLTEN);
        for (size_t i = 0; i < test->count; i++) {
            play_statement(player, test, &test->statements[i]);
        }
        player->cases++;
    }
    case_list_free(&list);
}

/* The list of paths ends with NULL. */
static Player play_files(char *const *paths)
{
    Player player = {0};
    for (; *paths; paths++) {
        play_file(&player, *paths);
    }
    rig_free(&player.rig);
    print_message("%zu cases, %zu expected values\n", player.cases, player.values);
    assert_int_equal(player.wrong_values, 0);
    return player;
}

static void gives_every_conformance_value(void **state)
{
    (void)state;
    glob_t files;
    assert_int_equal(glob("tests/conformance/*.blit", 0, NULL, &files), 0);
    const Player player = play_files(files.gl_pathv);
    globfree(&files);
    assert_int_equal(player.cases, CONFORMANCE_CASES);
    assert_int_equal(player.values, CONFORMANCE_VALUES);
}

static void gives_every_value_of_the_files_named(void **state)
{
    assert_true(play_files(*state).values > 0);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest conformance[] = {cmocka_unit_test(gives_every_conformance_value)};
    const struct CMUnitTest named[] = {
        cmocka_unit_test_prestate(gives_every_value_of_the_files_named, argv + 1),
    };
    return argc > 1 ? cmocka_run_group_tests_name("model scenarios", named, NULL, NULL)
                    : cmocka_run_group_tests_name("model conformance", conformance, NULL, NULL);
}
