/* Plays a game frame by frame, and films it: STEM.gif, and its busiest moment as STEM.png and
 * STEM-planes.png. */
#include "demo/demo.h"

#include "demo/view.h"
#include "util/gif.h"
#include "util/strings.h"

enum {
    VERIFY_FRAMES = 64, /* between comparisons of every pixel drawn; the last frame has one too */
    FRAMES_A_PICTURE = 2,
    HUNDREDTHS_A_FRAME = 2,
    MAX_FILMED_FRAMES = 3000, /* a minute */
    STILL_SCALE = 2,
    FRESH_HIT_ACTION = 3,
};

typedef struct {
    Stage *stage;
    const Scene *scene;
    Gif *gif;
    Picture moving, still, planes;
    int32_t best_action;
} Film;

static char *film_path(const Film *film, const char *ending)
{
    return g_strconcat(film->stage->options->picture_stem, ending, NULL);
}

static bool film_open(Film *film, Stage *stage, const Scene *scene, GString *error)
{
    const View view = stage->options->masks ? VIEW_MASKS : VIEW_GAME;
    *film = (Film){
        .stage = stage,
        .scene = scene,
        .moving = picture_new(stage, scene, view),
        .still = picture_new(stage, scene, view),
        .planes = picture_new(stage, scene, VIEW_PLANES),
        .best_action = -1,
    };
    Image model = canvas_image(&film->moving.canvas);
    picture_palette(&film->moving, model.palette);
    g_autofree char *path = film_path(film, ".gif");
    film->gif = gif_open(path, &model, VIEW_COLOURS, FRAMES_A_PICTURE * HUNDREDTHS_A_FRAME, error);
    return film->gif != NULL;
}

/* How much there is to see: the bobs, and the hits of this very frame, which count for more. */
static int32_t action(const Film *film)
{
    int32_t total = 0;
    for (size_t i = 0; i < SCENE_FIELDS && film->scene->fields[i].layer; i++) {
        total += (int32_t)film->scene->fields[i].layer->bob_count;
    }
    for (size_t i = 0; i < STAGE_MARKS; i++) {
        total += film->stage->marks[i].frames_left == STAGE_MARK_FRAMES ? FRESH_HIT_ACTION : 0;
    }
    return total;
}

/* Returns false if it cannot write; film_close then says why. */
static bool film_shoot(Film *film)
{
    Stage *stage = film->stage;
    if (stage->frame % FRAMES_A_PICTURE != 0 || stage->frame >= MAX_FILMED_FRAMES) {
        return true;
    }
    if (action(film) >= film->best_action) {
        film->best_action = action(film);
        picture_draw(&film->still);
        picture_draw(&film->planes);
    }
    picture_draw(&film->moving);
    return gif_add(film->gif, film->moving.canvas.pixels);
}

static void name_file(const char *path, GString *report)
{
    g_string_append(report, "wrote ");
    append_printable(report, path);
    g_string_append_c(report, '\n');
}

static bool save_still(const Film *film, const Picture *still, GString *report, GString *error)
{
    Image image = canvas_enlarge(&still->canvas, STILL_SCALE);
    picture_palette(still, image.palette);
    g_autofree char *path = film_path(film, still->view == VIEW_PLANES ? "-planes.png" : ".png");
    const bool saved = image_save_png(path, &image, error);
    if (saved) {
        name_file(path, report);
    }
    image_free(&image);
    return saved;
}

static bool film_close(Film *film, GString *report, GString *error)
{
    if (film->best_action < 0) { /* no frame was played, but a GIF needs a picture */
        gif_add(film->gif, film->moving.canvas.pixels);
    }
    if (!gif_close(film->gif, error)) {
        return false;
    }
    g_autofree char *path = film_path(film, ".gif");
    name_file(path, report);
    return save_still(film, &film->still, report, error) &&
           save_still(film, &film->planes, report, error);
}

static void verify_layers(const Scene *scene)
{
    for (size_t i = 0; i < SCENE_FIELDS && scene->fields[i].layer; i++) {
        layer_verify(scene->fields[i].layer);
    }
}

/* Returns false, with the cause in `error`, if a picture could not be written. */
static bool play(Stage *stage, const Game *game, GString *report, GString *error)
{
    const uint32_t frames = stage->options->frames;
    const bool filmed = stage->options->picture_stem != NULL;
    Film film = {0};
    if (filmed && !film_open(&film, stage, game->scene, error)) {
        return false;
    }
    for (bool writable = true; writable && stage->frame < frames && stage_running(stage);) {
        game->play_frame(game->state);
        if (stage->frame % VERIFY_FRAMES == 0 || stage->frame == frames - 1) {
            verify_layers(game->scene);
        }
        writable = !filmed || *stage->stop || film_shoot(&film);
        stage_next_frame(stage);
    }
    return !filmed || film_close(&film, report, error);
}

Status demo_play(const DemoOptions *options, const BlitrefChip *chip, const bool *stop,
                 GString *report, GString *problem)
{
    Stage stage;
    stage_open(&stage, options, chip, stop, problem);
    const Game game = options->game == DEMO_MAZE ? maze_start(&stage) : shooter_start(&stage);
    g_autoptr(GString) error = g_string_new(NULL);
    const bool written = play(&stage, &game, report, error);
    if (written) {
        stage_report(&stage, report);
        g_string_append_c(report, '\n');
        methods_report(game.scene->methods, report);
    } else {
        g_string_append_printf(problem, "%s%s", stage.failed ? "; also, " : "", error->str);
    }
    stage_close(&stage);
    return !written ? STATUS_ERROR : stage.failed ? STATUS_FAILED : STATUS_PASSED;
}
