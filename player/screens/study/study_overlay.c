#include "screens/study/study_overlay.h"

#include "screens/play/score_names.h"
#include "screens/song/song_values.h"
#include "screens/study/study_names.h"
#include "screens/study/transport.h"

#include <math.h>

static const SkinName PRESS_TABLE[PRESS_FIELD_COUNT] = {SKIN_TABLE(PRESS_FIELDS)};
static const SkinName CONTROL_TABLE[CONTROL_FIELD_COUNT] = {SKIN_TABLE(CONTROL_FIELDS)};
static const SkinName NAMES[STUDY_NAME_COUNT] = {SKIN_COMMON_NAMES, SKIN_TABLE(STUDY_NAMES)};

const SkinScene study_names = {
    .name = "study",
    .doc =
        "Drawn over a replay, a take-over, practice and a ghost battle, whichever skin those have.",
    .names = NAMES,
    .name_count = STUDY_NAME_COUNT,
};

enum {
    MOST_MARKS = 160,
    MOST_LOOKED_AT = 1024, // presses
    MOST_CONTROLS = 12,
    MISS_SLICES = 160,
    COUNT_FROM = 3,
    STRIKES_SHOWN_US = 1400000, // half of it past, and half to come
};

// Two places along a lane that every skin shows, from which the rest follow.
static const float NEAR = 0.25F, FAR = 0.75F;
static const double FIND_EVERY_S = 0.5; // a skin may move its lanes

typedef struct {
    const Press *press;
    double position, due_position;
} Mark;

// From the screen's canvas to the overlay's.
typedef struct {
    float scale;
    DrawPoint shift;
} Mapping;

struct StudyOverlay {
    SongScreen *song;
    ScreenSkin *skin;
    DrawList *list;
    Mapping mapping;

    // On the screen's canvas.
    DrawRect near[LANE_COUNT], far[LANE_COUNT], field;
    int64_t found_us;

    Mark marks[MOST_MARKS];
    float misses[MISS_SLICES];
    const ScreenCommand *controls[MOST_CONTROLS];
    int control_count;
    char *key_name; // of the row being drawn
    PassList passes;
};

StudyOverlay *study_overlay_new(SongScreen *song) {
    StudyOverlay *overlay = g_new0(StudyOverlay, 1);
    overlay->song = song;
    overlay->skin = screen_skin_new(song->screen.app, &study_names, song_screen_chart(song)->mode);
    overlay->list = draw_list_new();
    overlay->found_us = NOT_YET;
    const SkinInfo *info = screen_skin_info(overlay->skin);
    draw_list_clear(overlay->list, info->width, info->height);
    return overlay;
}

void study_overlay_free(StudyOverlay *overlay) {
    if (!overlay)
        return;
    screen_skin_free(overlay->skin);
    draw_list_free(overlay->list);
    g_free(overlay->key_name);
    g_free(overlay);
}

// ---- The skin beneath ----

// Each canvas is fitted to the window on its own.
static Mapping find_mapping(App *app, const DrawList *to) {
    enum { SPAN = 1000 };
    const Video *video = app_video(app);
    DrawPoint from_0 = video_canvas_point(video, app_canvas(app), 0, 0);
    DrawPoint from_1 = video_canvas_point(video, app_canvas(app), SPAN, 0);
    DrawPoint to_0 = video_canvas_point(video, to, 0, 0);
    DrawPoint to_1 = video_canvas_point(video, to, SPAN, 0);
    float scale = from_1.x > from_0.x ? (to_1.x - to_0.x) / (from_1.x - from_0.x) : 1;
    return (Mapping){scale, {to_0.x - from_0.x * scale, to_0.y - from_0.y * scale}};
}

static DrawPoint mapped(Mapping mapping, DrawPoint point) {
    return (DrawPoint){mapping.shift.x + point.x * mapping.scale,
                       mapping.shift.y + point.y * mapping.scale};
}

static void keep_largest_area(void *data, const SkinElementView *view) {
    DrawRect *largest = data;
    if (g_str_equal(view->kind, "area") &&
        view->bounds.w * view->bounds.h > largest->w * largest->h)
        *largest = view->bounds;
}

static void widen(DrawRect *field, DrawRect box) {
    if (box.w == 0)
        return;
    float right = field->w > 0 ? fmaxf(field->x + field->w, box.x + box.w) : box.x + box.w;
    field->x = field->w > 0 ? fminf(field->x, box.x) : box.x;
    field->w = right - field->x;
}

static void find_field(StudyOverlay *overlay) {
    Screen *screen = &overlay->song->screen;
    Skin *skin = screen_skin_get(screen->skin);
    overlay->found_us = app_time_us(screen->app);
    overlay->field = (DrawRect){0};
    if (!screen->class->scene->has_lanes) {
        skin_inspect(skin, &screen->state, keep_largest_area, &overlay->field);
        return;
    }
    skin_find_notes(skin, &screen->state, NEAR, overlay->near);
    skin_find_notes(skin, &screen->state, FAR, overlay->far);
    for (Lane lane = 0; lane < LANE_COUNT; lane++) {
        if (!mode_has_lane(song_screen_chart(overlay->song)->mode, lane))
            continue;
        widen(&overlay->field, overlay->near[lane]);
        widen(&overlay->field, overlay->far[lane]);
        overlay->field.y = fmaxf(overlay->field.y, overlay->near[lane].y);
    }
}

// It costs two frames of the skin, which a player who is hitting notes must not pay.
static bool should_find_field(const StudyOverlay *overlay) {
    const SongScreen *song = overlay->song;
    App *app = song->screen.app;
    bool has_time = song_screen_is_watching(song) || app_seconds_since(app, song->started_us) < 1;
    return !screen_skin_is_loading(song->screen.skin) &&
           (overlay->found_us == NOT_YET ||
            (has_time && app_seconds_since(app, overlay->found_us) >= FIND_EVERY_S));
}

// ---- Presses ----

static DrawPoint place_in_lane(const StudyOverlay *overlay, Lane lane, double position) {
    DrawRect near = overlay->near[lane], far = overlay->far[lane];
    float share = ((float)position - NEAR) / (FAR - NEAR);
    return mapped(overlay->mapping, (DrawPoint){near.x + near.w / 2 + (far.x - near.x) * share,
                                                near.y + near.h / 2 + (far.y - near.y) * share});
}

static void describe_press(const Press *press, SkinValue *fields) {
    fields[PRESS_GRADE].number = press->grade;
    fields[PRESS_ERROR].number = press->error_us / 1000.0;
    fields[PRESS_IS_RELEASE].on = press->kind == PRESS_UP;
    fields[PRESS_IS_MISSED].on = press->kind == PRESS_MISSED;
}

static void fill_press(void *data, int row, SkinValue *fields) {
    const StudyOverlay *overlay = data;
    const Mark *mark = &overlay->marks[row];
    const Press *press = mark->press;
    DrawRect near = overlay->near[press->lane], far = overlay->far[press->lane];
    DrawPoint place = place_in_lane(overlay, press->lane, mark->position);
    DrawPoint due = place_in_lane(overlay, press->lane, mark->due_position);
    fields[PRESS_X].number = place.x;
    fields[PRESS_Y].number = place.y;
    fields[PRESS_DUE_X].number = due.x;
    fields[PRESS_DUE_Y].number = due.y;
    fields[PRESS_W].number = near.w * overlay->mapping.scale;
    fields[PRESS_H].number = near.h * overlay->mapping.scale;
    fields[PRESS_ACROSS].on = fabsf(far.x - near.x) > fabsf(far.y - near.y);
    describe_press(press, fields);
}

static SkinList list_presses(StudyOverlay *overlay, const Survey *survey) {
    SongScreen *song = overlay->song;
    guint first = survey_presses_before(survey, session_draw_time_us(song->session));
    guint end = MIN(survey->presses->len, first + MOST_LOOKED_AT);
    int count = 0;
    for (guint i = first; song->class->find_in_lane && i < end && count < MOST_MARKS; i++) {
        Mark mark = {.press = &g_array_index(survey->presses, Press, i)};
        Lane lane = mark.press->lane;
        if (overlay->near[lane].w == 0 || overlay->far[lane].w == 0 ||
            !song->class->find_in_lane(song, mark.press->time_us, &mark.position))
            continue;
        if (!song->class->find_in_lane(song, mark.press->due_us, &mark.due_position))
            mark.due_position = mark.position;
        overlay->marks[count++] = mark;
    }
    return (SkinList){.count = count, .selected = -1, .fill_row = fill_press, .data = overlay};
}

static void fill_strike(void *data, int row, SkinValue *fields) {
    const Mark *mark = &((const StudyOverlay *)data)->marks[row];
    fields[PRESS_X].number = mark->position;
    fields[PRESS_DUE_X].number = mark->due_position;
    fields[PRESS_ACROSS].on = true;
    describe_press(mark->press, fields);
}

// A strike has no lane, and is best judged after the event: so those just past stay in view.
static SkinList list_strikes(StudyOverlay *overlay, const Survey *survey) {
    int64_t from_us = session_draw_time_us(overlay->song->session) - STRIKES_SHOWN_US / 2;
    guint first = survey_presses_before(survey, from_us);
    int count =
        (int)MIN(survey_presses_before(survey, from_us + STRIKES_SHOWN_US) - first, MOST_MARKS);
    for (int i = 0; i < count; i++) {
        const Press *press = &g_array_index(survey->presses, Press, first + i);
        overlay->marks[i] = (Mark){press, (double)(press->time_us - from_us) / STRIKES_SHOWN_US,
                                   (double)(press->due_us - from_us) / STRIKES_SHOWN_US};
    }
    return (SkinList){.count = count, .selected = -1, .fill_row = fill_strike, .data = overlay};
}

// ---- The rest ----

static void fill_control(void *data, int row, SkinValue *fields) {
    StudyOverlay *overlay = data;
    g_free(overlay->key_name);
    overlay->key_name = screen_command_hint(overlay->controls[row], overlay->song->screen.app);
    fields[CONTROL_FIELD_KEY].text = overlay->key_name;
    fields[CONTROL_FIELD_LABEL].text = screen_command_label(overlay->controls[row]);
}

static SkinList list_controls(StudyOverlay *overlay) {
    const Screen *screen = &overlay->song->screen;
    overlay->control_count = 0;
    for (size_t i = 0; i < screen->class->command_count; i++) {
        const ScreenCommand *command = &screen->class->commands[i];
        if (command->label && screen_command_is_enabled(command, screen) &&
            overlay->control_count < MOST_CONTROLS)
            overlay->controls[overlay->control_count++] = command;
    }
    return (SkinList){
        .count = overlay->control_count, .selected = -1, .fill_row = fill_control, .data = overlay};
}

static SkinSeries mark_misses(StudyOverlay *overlay, const Survey *survey) {
    guint before = 0;
    for (int slice = 0; slice < MISS_SLICES; slice++) {
        guint until = slice == MISS_SLICES - 1
                          ? survey->misses_us->len
                          : survey_misses_until(survey, survey->end_us * (slice + 1) / MISS_SLICES);
        overlay->misses[slice] = (float)(until > before);
        before = until;
    }
    return (SkinSeries){.values = overlay->misses, .count = MISS_SLICES, .max = 1};
}

static void fill_replay(StudyOverlay *overlay, const Survey *survey, SkinValue *values) {
    const SongScreen *song = overlay->song;
    values[STUDY_HIDDEN].on = song->transport.is_hidden;
    values[STUDY_PAUSED].on = song->transport.is_paused;
    values[STUDY_SPEED].number = session_pace_percent(song->session);
    values[STUDY_LENGTH].number = us_to_seconds(survey->end_us);
    values[STUDY_GAUGE].series =
        (SkinSeries){survey->levels, survey->positions, survey->point_count, .max = 100};
    values[STUDY_BORDER].number = survey->border;
    values[STUDY_MISSES].series = mark_misses(overlay, survey);
    values[STUDY_MISS_COUNT].number = survey->misses_us->len;
    values[STUDY_MISS_NUMBER].number = transport_misses_reached(song);
    if (values[STUDY_SHMUP].on)
        values[STUDY_STRIKES].list = list_strikes(overlay, survey);
    else
        values[STUDY_PRESSES].list = list_presses(overlay, survey);
    values[STUDY_HAS_STRIKES].on = values[STUDY_SHMUP].on && survey->presses->len > 0;
}

static void fill_ghost(const SkinValue *play, SkinValue *values) {
    values[STUDY_RIVAL_NAME] = play[RIVAL_NAME];
    values[STUDY_GHOST_JUDGE] = play[RIVAL_JUDGE];
    values[STUDY_GHOST_GRADE] = play[RIVAL_GRADE];
    values[STUDY_GHOST_STOPPED] = play[RIVAL_HAS_STOPPED];
    values[STUDY_EX_DIFF] = play[SCORE_EX_DIFF];
}

static void fill(StudyOverlay *overlay, SkinValue *values) {
    const SongScreen *song = overlay->song;
    const Session *session = song->session;
    const Chart *chart = song_screen_chart(song);
    double time_s = us_to_seconds(session_time_us(session));
    values[SKIN_SCENE_TIMER] = app_timer(song->screen.app, song->screen.opened_us);
    values[SKIN_FADE_OUT_TIMER] = app_timer(song->screen.app, song->screen.leaving_us);
    values[STUDY_SHMUP].on = session_request(session)->game == GAME_SHMUP;
    values[STUDY_HELD_DEVICE].number = app_held_device(song->screen.app);
    values[STUDY_TIME].number = MAX(time_s, 0);
    values[STUDY_MEASURE].number = song_measure_at(chart, time_s);
    DrawPoint field = mapped(overlay->mapping, (DrawPoint){overlay->field.x, overlay->field.y});
    values[STUDY_FIELD_X].number = field.x;
    values[STUDY_FIELD_Y].number = field.y;
    values[STUDY_FIELD_W].number = overlay->field.w * overlay->mapping.scale;
    values[STUDY_CONTROLS].list = list_controls(overlay);

    values[STUDY_WATCHING].on = song_screen_is_watching(song) && song->started_us != NOT_YET;
    if (values[STUDY_WATCHING].on)
        fill_replay(overlay, session_survey(session), values);

    values[STUDY_TAKEN_OVER].on = session_request(session)->source == SOURCE_TAKE_OVER;
    values[STUDY_HAND_OVER].number = us_to_seconds(session_hand_over_us(session));
    values[STUDY_COUNT].number =
        COUNT_FROM * (values[STUDY_HAND_OVER].number - time_s) / us_to_seconds(COUNT_IN_US);

    values[STUDY_GHOST].on = song_screen_has_unseen_ghost(song);
    if (values[STUDY_GHOST].on)
        fill_ghost(song->screen.values, values);

    values[STUDY_PRACTISING].on = song_screen_is_practising(song);
    overlay->passes = (PassList){song->passes, practice_range_of(session)};
    values[STUDY_PASSES].list = pass_list_show(&overlay->passes);
}

const DrawList *study_overlay_draw(StudyOverlay *overlay) {
    if (should_find_field(overlay))
        find_field(overlay);
    overlay->mapping = find_mapping(overlay->song->screen.app, overlay->list);
    SkinValue values[STUDY_NAME_COUNT] = {0};
    fill(overlay, values);
    screen_skin_draw(overlay->skin, &(SkinState){.values = values}, overlay->list);
    return overlay->list;
}

bool study_overlay_hit(const StudyOverlay *overlay, DrawPoint point, SkinHit *hit) {
    return skin_hit(screen_skin_get(overlay->skin), mapped(overlay->mapping, point), hit);
}

const ScreenCommand *study_overlay_control(const StudyOverlay *overlay, int row) {
    return row >= 0 && row < overlay->control_count ? overlay->controls[row] : NULL;
}
