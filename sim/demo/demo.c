#include "demo/demo.h"

#include "demo/film.h"

enum {
    VERIFY_FRAMES = 64, /* between comparisons of every pixel drawn; the last frame has one too */
};

static void verify_layers(const Scene *scene)
{
    for (size_t i = 0; i < SCENE_FIELDS && scene->fields[i].layer; i++) {
        layer_verify(scene->fields[i].layer);
    }
}

static void play(Stage *stage, const Game *game, Film *film)
{
    const uint32_t frames = stage->options->frames;
    for (bool filming = true; filming && stage->frame < frames && stage_running(stage);) {
        game->play_frame(game->state);
        if (stage->frame % VERIFY_FRAMES == 0 || stage->frame == frames - 1) {
            verify_layers(game->scene);
        }
        filming = !film || *stage->stop || film_shoot(film);
        stage_next_frame(stage);
    }
}

/* Returns false, with the cause in `error`, if a picture could not be written. */
static bool play_and_film(Stage *stage, const Game *game, Text *report, Text *error)
{
    Film film;
    if (!stage->options->picture_stem) {
        play(stage, game, NULL);
        return true;
    }
    if (!film_open(&film, stage, game, stage->options->picture_stem, error)) {
        return false;
    }
    play(stage, game, &film);
    return film_close(&film, report, error);
}

Status demo_play(const DemoOptions *options, const BlitrefChip *chip, const bool *stop,
                 Text *report, Text *problem)
{
    Stage stage;
    Text picture_error = {0};
    stage_open(&stage, options, chip, stop, problem);
    const Game game = options->game == DEMO_MAZE ? maze_start(&stage) : shooter_start(&stage);
    const bool written = play_and_film(&stage, &game, report, &picture_error);
    if (written) {
        stage_report(&stage, report);
        text_append(report, "\n");
        methods_report(game.methods, report);
    } else {
        text_printf(problem, "%s%s", stage.failed ? "; also, " : "", text_string(&picture_error));
    }
    text_free(&picture_error);
    stage_close(&stage);
    return !written ? STATUS_ERROR : stage.failed ? STATUS_FAILED : STATUS_PASSED;
}
