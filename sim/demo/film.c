#include "demo/film.h"

enum {
    FRAMES_A_PICTURE = 2,
    HUNDREDTHS_A_FRAME = 2,
    LONGEST_FILM = 3000, /* frames: a minute */
    STILL_SCALE = 2,
};

static Text path_of(const Film *film, const char *ending)
{
    Text path = {0};
    text_printf(&path, "%s%s", film->stem, ending);
    return path;
}

bool film_open(Film *film, Stage *stage, const Game *game, const char *stem, Text *error)
{
    const Scene *scene = game->scene;
    *film = (Film){.stage = stage, .game = game, .stem = stem, .best_action = -1};
    film->picture = stage_canvas(stage, scene->width, scene->height);
    for (View view = 0; view < VIEWS; view++) {
        film->stills[view] = stage_canvas(stage, scene->width, scene->height);
    }
    Image model = canvas_image(&film->picture);
    monitor_palette(scene, model.palette);
    Text path = path_of(film, ".gif");
    film->gif = gif_open(text_string(&path), &model, MONITOR_COLOURS,
                         FRAMES_A_PICTURE * HUNDREDTHS_A_FRAME, error);
    text_free(&path);
    return film->gif;
}

/* How much there is to see: the bobs, and the hits of this very frame, which count for more. */
static int32_t action(const Film *film)
{
    int32_t total = 0;
    for (size_t i = 0; i < SCENE_FIELDS && film->game->scene->fields[i].layer; i++) {
        total += (int32_t)film->game->scene->fields[i].layer->bob_count;
    }
    for (size_t i = 0; i < STAGE_MARKS; i++) {
        total += film->stage->marks[i].frames_left == STAGE_MARK_FRAMES ? 3 : 0;
    }
    return total;
}

bool film_shoot(Film *film)
{
    Stage *stage = film->stage;
    if (stage->frame % FRAMES_A_PICTURE != 0 || stage->frame >= LONGEST_FILM) {
        return true;
    }
    if (action(film) >= film->best_action) {
        film->best_action = action(film);
        for (View view = 0; view < VIEWS; view++) {
            monitor_show(stage, film->game->scene, view, &film->stills[view]);
        }
    }
    monitor_show(stage, film->game->scene, VIEW_GAME, &film->picture);
    return gif_add(film->gif, film->picture.pixels);
}

static void name_file(const Film *film, const char *ending, Text *report)
{
    text_append(report, "wrote ");
    text_append_printable(report, film->stem);
    text_printf(report, "%s\n", ending);
}

static bool save_still(const Film *film, View view, Text *report, Text *error)
{
    const char *ending = view == VIEW_GAME ? ".png" : "-planes.png";
    Image image = canvas_enlarge(&film->stills[view], STILL_SCALE);
    monitor_palette(film->game->scene, image.palette);
    Text path = path_of(film, ending);
    const bool saved = image_save_png(text_string(&path), &image, error);
    if (saved) {
        name_file(film, ending, report);
    }
    text_free(&path);
    image_free(&image);
    return saved;
}

bool film_close(Film *film, Text *report, Text *error)
{
    if (film->best_action < 0) { /* no frame was played, but a GIF needs a picture */
        gif_add(film->gif, film->picture.pixels);
    }
    if (!gif_close(film->gif, error)) {
        return false;
    }
    name_file(film, ".gif", report);
    return save_still(film, VIEW_GAME, report, error) &&
           save_still(film, VIEW_PLANES, report, error);
}
