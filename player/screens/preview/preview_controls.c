#include "screens/names/preview_names.h"
#include "screens/preview/preview_private.h"

#include <SDL.h>
#include <string.h>

static bool find_pointer(const PreviewScreen *self, DrawPoint *point) {
    Video *video = app_video(self->screen.app);
    int x = 0, y = 0;
    SDL_GetMouseState(&x, &y);
    *point = video_canvas_point(video, self->controls_list, x, y);
    return SDL_GetMouseFocus() == video_window(video);
}

bool preview_controls_hit(const PreviewScreen *self, SkinHit *hit) {
    DrawPoint point = {0};
    return find_pointer(self, &point) && skin_hit(screen_skin_get(self->controls), point, hit);
}

bool preview_controls_are_wanted(const PreviewScreen *self) {
    const float edge = 0.975f;
    DrawPoint point = {0};
    return preview_controls_hit(self, &(SkinHit){0}) ||
           (find_pointer(self, &point) && point.y > edge * self->controls_list->height);
}

// Errors come first.
static const Diagnostic *problem_in_row(const Diagnostics *problems, int row) {
    for (int severity = SEVERITY_ERROR; severity >= SEVERITY_WARNING; severity--)
        for (size_t i = 0; i < diagnostics_count(problems); i++)
            if ((int)diagnostics_get(problems, i)->severity == severity && row-- == 0)
                return diagnostics_get(problems, i);
    g_assert_not_reached();
}

static void fill_problem(void *data, int row, SkinValue *fields) {
    PreviewScreen *self = data;
    const Diagnostic *problem = problem_in_row(self->watched.problems, row);
    const char *file = problem->place.file ? problem->place.file : "";
    const char *separator = strrchr(file, G_DIR_SEPARATOR);
    fields[PREVIEW_PROBLEM_IS_ERROR].on = problem->severity == SEVERITY_ERROR;
    fields[PREVIEW_PROBLEM_FILE].text = separator ? separator + 1 : file;
    fields[PREVIEW_PROBLEM_LINE].number = problem->place.line;
    fields[PREVIEW_PROBLEM_MESSAGE].text = problem->message;
    if (!problem->place.text)
        return;

    const char *rest = problem->place.text;
    for (int cells = 0; *rest && cells < problem->caret; rest = g_utf8_next_char(rest))
        cells += g_unichar_iswide(g_utf8_get_char(rest)) ? 2 : 1;
    g_free(self->quoted);
    self->quoted = g_strchug(g_strndup(problem->place.text, (size_t)(rest - problem->place.text)));
    fields[PREVIEW_PROBLEM_BEFORE].text = self->quoted;
    fields[PREVIEW_PROBLEM_REST].text = rest;
}

static SkinValue timer_since(const PreviewScreen *self, int64_t since_us) {
    return skin_timer(since_us ? app_seconds_since(self->screen.app, since_us) : -1);
}

const DrawList *preview_controls_draw(Screen *screen) {
    PreviewScreen *self = (PreviewScreen *)screen;
    const WatchedSkin *watched = &self->watched;
    SkinValue values[PREVIEW_NAME_COUNT] = {
        [SKIN_SCENE_TIMER] = timer_since(self, screen->opened_us),
        [PREVIEW_RELOADED] = timer_since(self, self->reloaded_us),
        [PREVIEW_TOUCHED] = timer_since(self, self->touched_us),
        [PREVIEW_PAUSED] = {.on = self->playhead.is_paused},
        [PREVIEW_TIME] = {.number = self->playhead.time_s},
        [PREVIEW_LENGTH] = {.number = self->times.length_s},
        [PREVIEW_SCENE_NAME] = {.text = self->options.scene->name},
        [PREVIEW_STATE] = {.text = rehearsal_state(self->rehearsal)},
        [PREVIEW_MODE] = {.text = mode_name(watched->mode)},
        [PREVIEW_STANDING_IN] = {.on = watched->is_standing_in},
        [PREVIEW_BROKEN] = {.on = diagnostics_error_count(watched->problems) > 0},
        [PREVIEW_PROBLEMS] = {.list = {.count = (int)diagnostics_count(watched->problems),
                                       .selected = -1,
                                       .fill_row = fill_problem,
                                       .data = self}},
        [PREVIEW_ELEMENT] = {.text = self->probe.place},
        [PREVIEW_ELEMENT_VALUES] = {.text = self->probe.values},
        [PREVIEW_ELEMENT_DETAIL] = {.text = self->probe.detail},
        [PREVIEW_ELEMENT_DEPTH] = {.number = self->probe.depth + 1},
        [PREVIEW_ELEMENT_COUNT] = {.number = self->probe.count},
    };
    SkinState state = {.values = values};
    state.has_pointer = find_pointer(self, &state.pointer);
    skin_draw(screen_skin_get(self->controls), &state, self->controls_list);
    return self->controls_list;
}
