/* Plays a game frame by frame, and films it: STEM.gif, and its busiest moment as STEM.png and
 * STEM-planes.png. */
#include "demo/demo.h"

#include "demo/game.h"
#include "util/film.h"

enum {
    VERIFY_FRAMES = 64, /* between comparisons of every pixel drawn; the last frame has one too */
    FRAMES_A_PICTURE = 2,
    HUNDREDTHS_A_FRAME = 2,
    MAX_FILMED_FRAMES = 3000, /* a minute */
    STILL_SCALE = 2,
    FRESH_HIT_ACTION = 3,
};

typedef struct {
    Engine *engine;
    const Scene *scene;
    Film *film;
    Picture moving, still, planes;
    int32_t best_action;
} Camera;

static Camera camera_open(Engine *engine, const Scene *scene)
{
    const View view = engine->options->masks ? VIEW_MASKS : VIEW_GAME;
    return (Camera){
        .engine = engine,
        .scene = scene,
        .film = film_new(engine->options->picture_stem, VIEW_COLOURS,
                         FRAMES_A_PICTURE * HUNDREDTHS_A_FRAME),
        .moving = picture_new(engine, scene, view),
        .still = picture_new(engine, scene, view),
        .planes = picture_new(engine, scene, VIEW_PLANES),
        .best_action = -1,
    };
}

/* How much there is to see: the bobs, and the hits of this very frame, which count for more. */
static int32_t action(const Camera *camera)
{
    int32_t total = 0;
    for (size_t i = 0; i < SCENE_FIELDS && camera->scene->fields[i].layer; i++) {
        total += (int32_t)camera->scene->fields[i].layer->bob_count;
    }
    for (size_t i = 0; i < ENGINE_MARKS; i++) {
        total += camera->engine->marks[i].frames_left == ENGINE_MARK_FRAMES ? FRESH_HIT_ACTION : 0;
    }
    return total;
}

/* Returns false if it cannot write; camera_close then says why. */
static bool camera_shoot(Camera *camera)
{
    const Engine *engine = camera->engine;
    if (engine->frame % FRAMES_A_PICTURE != 0 || engine->frame >= MAX_FILMED_FRAMES) {
        return true;
    }
    if (action(camera) >= camera->best_action) {
        camera->best_action = action(camera);
        picture_draw(&camera->still);
        picture_draw(&camera->planes);
    }
    picture_draw(&camera->moving);
    Image image = canvas_image(&camera->moving.canvas);
    picture_palette(&camera->moving, image.palette);
    return film_add(camera->film, &image);
}

static void save_still(Film *film, const char *ending, const Picture *still)
{
    Image image = canvas_enlarge(&still->canvas, STILL_SCALE);
    picture_palette(still, image.palette);
    film_save_still(film, ending, &image);
    image_free(&image);
}

static bool camera_close(const Camera *camera, GString *report, GString *error)
{
    if (camera->best_action >= 0) {
        save_still(camera->film, ".png", &camera->still);
        save_still(camera->film, "-planes.png", &camera->planes);
    }
    return film_close(camera->film, report, error);
}

static void verify_layers(const Scene *scene)
{
    for (size_t i = 0; i < SCENE_FIELDS && scene->fields[i].layer; i++) {
        layer_verify(scene->fields[i].layer);
    }
}

/* Returns false, with the cause in `error`, if a picture could not be written. */
static bool play(Engine *engine, const Game *game, GString *report, GString *error)
{
    const uint32_t frames = engine->options->frames;
    const bool filmed = engine->options->picture_stem != NULL;
    Camera camera = filmed ? camera_open(engine, game->scene) : (Camera){0};
    for (bool writable = true; writable && engine->frame < frames && engine_running(engine);) {
        game->play_frame(game->state);
        if (engine->frame % VERIFY_FRAMES == 0 || engine->frame == frames - 1) {
            verify_layers(game->scene);
        }
        writable = !filmed || *engine->stop || camera_shoot(&camera);
        engine_next_frame(engine);
    }
    return !filmed || camera_close(&camera, report, error);
}

Status demo_play(const DemoOptions *options, const BlitrefChip *chip, const bool *stop,
                 GString *report, GString *problem)
{
    Engine engine;
    engine_open(&engine, options, chip, stop, problem);
    const Game game = options->game == DEMO_MAZE ? maze_start(&engine) : shooter_start(&engine);
    g_autoptr(GString) error = g_string_new(NULL);
    const bool written = play(&engine, &game, report, error);
    if (written) {
        engine_report(&engine, report);
        g_string_append_c(report, '\n');
        methods_report(game.scene->methods, report);
    } else {
        g_string_append_printf(problem, "%s%s", engine.failed ? "; also, " : "", error->str);
    }
    engine_close(&engine);
    return !written ? STATUS_ERROR : engine.failed ? STATUS_FAILED : STATUS_PASSED;
}
