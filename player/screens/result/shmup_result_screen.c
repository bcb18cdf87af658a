#include "screens/result/shmup_result_screen.h"

#include "screens/result/result_screen.h"
#include "screens/result/shmup_result_names.h"
#include "screens/song/song_values.h"

static const SkinName NAMES[SHMUP_RESULT_NAME_COUNT] = {
    SKIN_COMMON_NAMES, SKIN_TABLE(SONG_NAMES) SKIN_TABLE(RUN_NAMES) SKIN_TABLE(SHMUP_RESULT_NAMES)};

const SkinScene shmup_result_names = {
    .name = "shmup_result",
    .doc = "The result of a shmup run.",
    .names = NAMES,
    .name_count = SHMUP_RESULT_NAME_COUNT,
};

_Static_assert((int)SHMUP_RESULT_HITS == (int)SHMUP_HITS_LISTED, "skins see every listed hit");

typedef struct {
    ResultScreen result;
    SongGraphs graphs;
    char *retry_key, *leave_key;
    double trouble_from_s, trouble_until_s;
} ShmupResultScreen;

static bool can_retry(const Screen *screen, int unused) {
    return result_screen_is_open(screen, 0) &&
           session_can_retry(((const ResultScreen *)screen)->song->session);
}

static void retry(Screen *screen, int unused) {
    result_screen_retry(screen, NULL);
}

static bool has_trouble(const SongScreen *song) {
    return session_result(song->session)->run.totals.hits > 0 && song_screen_can_practise(song);
}

static bool can_practise(const Screen *screen, int unused) {
    return result_screen_is_open(screen, 0) && has_trouble(((const ResultScreen *)screen)->song);
}

static void practise(Screen *screen, int unused) {
    const ShmupResultScreen *self = (ShmupResultScreen *)screen;
    const Chart *chart = song_screen_chart(self->result.song);
    result_screen_practise(screen, song_measure_at(chart, self->trouble_from_s),
                           song_measure_at(chart, self->trouble_until_s));
}

static const ScreenCommand COMMANDS[] = {
    {practise, .on = {ON_KEY(P), ON_LANE_KEY(3), ON_GAMEPAD(X), ON_BUTTON(SHMUP_RESULT_PRACTISE)},
     .is_enabled = can_practise},
    {result_screen_leave,
     .on = {ON_ACTION(CONFIRM), ON_ACTION(BACK), ON_GAME_KEY(KEY_START), ON_BUTTON(RUN_LEAVE)},
     .is_enabled = result_screen_is_open},
    {retry, .on = {ON_KEY(R), ON_KEY(BACKSPACE), ON_GAME_KEY(KEY_SELECT), ON_BUTTON(RUN_RETRY)},
     .is_enabled = can_retry},
};

static void fill(Screen *screen, SkinValue *values) {
    values[SHMUP_RESULT_REVEAL].number = result_screen_reveal(screen_seconds(screen));
}

static void clear(Screen *screen) {
    ShmupResultScreen *self = (ShmupResultScreen *)screen;
    g_free(self->retry_key);
    g_free(self->leave_key);
}

static void compare_with_bests(const Session *session, SkinValue *values) {
    const SessionResult *result = session_result(session);
    const StageBests *bests = session_stage_bests(session);
    values[SHMUP_RESULT_SAVE_PROBLEM].text = result->save_problem;
    if (!bests)
        return;
    const bool counts = session_is_stored(session) && !session_shmup(session)->options.no_fail;
    values[SHMUP_RESULT_NEW_BEST].on = counts && result->run.totals.score > MAX(bests->score, 0);
    values[SHMUP_RESULT_FIRST_CLEAR].on = counts && result->run.totals.cleared && !bests->cleared;
    values[SHMUP_RESULT_HAS_FEWEST_HITS].on = bests->hits != SCORE_NONE;
    values[SHMUP_RESULT_FEWEST_HITS].number = MAX(bests->hits, 0);
    values[SHMUP_RESULT_RUNS].number = bests->runs + (result->id != 0);
}

// The stretch with the most hits; of equals, the first. It starts before the volleys that hit.
static void find_trouble(ShmupResultScreen *self, const Session *session, SkinValue *values) {
    const double widest_s = 8;
    const double run_up_s = 3;
    const double run_out_s = 1;
    const ShmupResult *totals = &session_result(session)->run.totals;
    const Moment *hits = totals->hit_at;
    const double length_s = MAX(values[SONG_LENGTH].number, 1);
    const int count = MIN(totals->hits, SHMUP_HITS_LISTED);
    int worst_first = 0;
    int worst_last = 0;
    for (int first = 0, last = 0; last < count; last++) {
        values[SHMUP_RESULT_HIT_AT + last].number = share_clamp(hits[last].time_s / length_s);
        while (hits[last].time_s - hits[first].time_s > widest_s)
            first++;
        if (last - first > worst_last - worst_first) {
            worst_first = first;
            worst_last = last;
        }
    }
    const double from_s = MAX(hits[worst_first].time_s - run_up_s, 0);
    const double until_s = MIN(hits[worst_last].time_s + run_out_s, length_s);
    self->trouble_from_s = from_s;
    self->trouble_until_s = until_s;
    values[SHMUP_RESULT_HAS_TROUBLE].on = has_trouble(self->result.song);
    values[SHMUP_RESULT_TROUBLE_FROM].number = share_clamp(from_s / length_s);
    values[SHMUP_RESULT_TROUBLE_TO].number = share_clamp(until_s / length_s);
}

static void name_keys(ShmupResultScreen *self, SkinValue *values) {
    const Input *input = app_input(self->result.screen.app);
    const DeviceKind device = input ? input_device_last(input) : DEVICE_KEYBOARD;
    const bool types = device == DEVICE_KEYBOARD;
    self->retry_key =
        types ? g_strdup("R") : bindings_label(input_bindings(input), KEY_SELECT, device);
    self->leave_key =
        types ? g_strdup("Enter") : bindings_label(input_bindings(input), KEY_START, device);
    static const char *const PRACTISE_KEYS[HELD_DEVICE_COUNT] = {
        [HELD_KEYBOARD] = "P", [HELD_CONTROLLER] = "3", [HELD_GAMEPAD] = "X"};
    values[SHMUP_RESULT_PRACTISE_KEY].text =
        PRACTISE_KEYS[app_held_device(self->result.screen.app)];
    values[SHMUP_RESULT_RETRY_KEY].text = self->retry_key;
    values[SHMUP_RESULT_LEAVE_KEY].text = self->leave_key;
}

Screen *shmup_result_screen_new(SongScreen *song, const RunView *view) {
    static const ScreenClass CLASS = {
        .scene = &shmup_result_names,
        SCREEN_COMMANDS(COMMANDS),
        RESULT_SCREEN_FUNCTIONS,
        .update = result_screen_update,
        .fill = fill,
        .clear = clear,
    };
    ShmupResultScreen *self = g_new0(ShmupResultScreen, 1);
    Screen *screen = result_screen_init(&self->result, &CLASS, song);
    song_values_fill(screen->values, song_screen_chart(song), &self->graphs);
    song_values_set_stills(screen->values, song_screen_pictures(song));
    run_view_fill_run(view, screen->values);
    compare_with_bests(song->session, screen->values);
    find_trouble(self, song->session, screen->values);
    name_keys(self, screen->values);
    if (session_result(song->session)->ending != ENDING_ABANDONED)
        app_play_sound(screen->app, session_result(song->session)->run.totals.cleared
                                        ? MENU_SOUND_CLEAR
                                        : MENU_SOUND_FAIL);
    return screen;
}
