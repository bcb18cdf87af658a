#include "screens/study/transport.h"

#include "screens/song/song_values.h"
#include "screens/study/study_names.h"
#include "screens/study/study_overlay.h"

#include <glib/gi18n.h>

enum {
    SKIP_MS = 2000,
    LONG_SKIP_MS = 15000,
    TURN_MS = 500, // a notch of the turntable,
    JOG_MS = 50,   // and one in a pause
    STEP_MS = 10,
    PRACTISED_MEASURES = 4,
    // A jump to a miss stops this much short of it: to see it come, or in a pause to see it.
    RUN_UP_US = 1200000,
    STILL_RUN_UP_US = 150000,
    SECOND_THOUGHT_US = 600000, // "previous" this soon after landing means the one before
};

static const int PACES[] = {REPLAY_SLOWEST_PERCENT, 50, 75, 100, 125, 150, 200,
                            REPLAY_FASTEST_PERCENT};

static const Session *session_of(const Screen *screen) {
    return ((const SongScreen *)screen)->session;
}

static bool has_started(const Screen *screen, int unused) {
    const SongScreen *song = (const SongScreen *)screen;
    return song->started_us != NOT_YET && !song->skips_result;
}

static bool is_running(const Screen *screen, int unused) {
    return has_started(screen, 0) && session_phase(session_of(screen)) == PHASE_RUNNING;
}

static bool is_past_last_note(const Screen *screen, int unused) {
    const Session *session = session_of(screen);
    return has_started(screen, 0) && session_time_us(session) >= session_survey(session)->last_us;
}

// ---- Moving ----

// It stops short of the end, which would bring the result.
static void seek_to(SongScreen *song, int64_t time_us) {
    int64_t now_us = session_time_us(song->session);
    time_us = MIN(time_us, session_survey(song->session)->last_us - 1);
    if (time_us == now_us)
        return;
    song_screen_seek(song, time_us);
    if (!song->transport.is_paused && !song->transport.is_dragging)
        session_resume(song->session);
}

static void skip(Screen *screen, int by_ms) {
    if (by_ms < 0 || !is_past_last_note(screen, 0))
        seek_to((SongScreen *)screen, session_time_us(session_of(screen)) + by_ms * INT64_C(1000));
}

static void turn(Screen *screen, int way) {
    skip(screen, way * (((SongScreen *)screen)->transport.is_paused ? JOG_MS : TURN_MS));
}

static void go_to_start(Screen *screen, int unused) {
    seek_to((SongScreen *)screen, session_survey(session_of(screen))->start_us);
}

static void go_to_end(Screen *screen, int unused) {
    seek_to((SongScreen *)screen, session_survey(session_of(screen))->last_us - RUN_UP_US);
}

static int64_t run_up_us(const SongScreen *song) {
    return song->transport.is_paused ? STILL_RUN_UP_US : RUN_UP_US;
}

int transport_misses_reached(const SongScreen *song) {
    return (int)survey_misses_until(session_survey(song->session),
                                    session_time_us(song->session) + run_up_us(song));
}

static void go_to_miss(Screen *screen, int way) {
    SongScreen *song = (SongScreen *)screen;
    const Survey *survey = session_survey(song->session);
    int64_t behind_us = session_time_us(song->session) + run_up_us(song) -
                        (song->transport.is_paused ? 1 : SECOND_THOUGHT_US);
    int index =
        way > 0 ? transport_misses_reached(song) : (int)survey_misses_until(survey, behind_us) - 1;
    if (index >= 0 && index < (int)survey->misses_us->len)
        seek_to(song, g_array_index(survey->misses_us, int64_t, index) - run_up_us(song));
}

// ---- Pausing, speed and the rest ----

static bool is_playing(const Screen *screen, int unused) {
    return is_running(screen, 0) && !session_is_paused(session_of(screen));
}

static bool is_standing(const Screen *screen, int unused) {
    return is_running(screen, 0) && session_is_paused(session_of(screen));
}

static bool awaits_device(const Screen *screen, int unused) {
    return ((const SongScreen *)screen)->paused_us != NOT_YET;
}

static void set_paused(Screen *screen, int is_paused) {
    SongScreen *song = (SongScreen *)screen;
    song->transport.is_paused = is_paused;
    if (is_paused)
        session_pause(song->session);
    else
        session_resume(song->session);
}

static void step(Screen *screen, int way) {
    set_paused(screen, true);
    skip(screen, way * STEP_MS);
}

static void change_pace(Screen *screen, int way) {
    Session *session = ((SongScreen *)screen)->session;
    int index = 0, last = G_N_ELEMENTS(PACES) - 1;
    while (index < last && PACES[index] < session_pace_percent(session))
        index++;
    session_set_pace(session, PACES[CLAMP(index + way, 0, last)]);
}

static void take_over(Screen *screen, int unused) {
    song_screen_take_over((SongScreen *)screen, session_time_us(session_of(screen)));
}

static bool can_take_over(const Screen *screen, int unused) {
    const Session *session = session_of(screen);
    return has_started(screen, 0) &&
           (!is_past_last_note(screen, 0) || session_ending(session) == ENDING_FAILED ||
            session_request(session)->is_abandoned);
}

static void practise_here(Screen *screen, int unused) {
    SongScreen *song = (SongScreen *)screen;
    int measure =
        song_measure_at(song_screen_chart(song), us_to_seconds(session_time_us(song->session)));
    song_screen_set_up_practice(song,
                                (PracticeRange){measure, measure + PRACTISED_MEASURES - 1, 100});
}

static void toggle_hidden(Screen *screen, int unused) {
    Transport *transport = &((SongScreen *)screen)->transport;
    transport->is_hidden = !transport->is_hidden;
}

static void leave(Screen *screen, int unused) {
    SongScreen *song = (SongScreen *)screen;
    if (is_past_last_note(screen, 0))
        session_stop(song->session); // on to the result
    else
        song_screen_leave(song);
}

// Up and down are the turntable of a controller, the speed on a gamepad, and the lane cover on the
// keyboard.
static bool holds_controller(const Screen *screen, int unused) {
    return has_started(screen, 0) && app_held_device(screen->app) == HELD_CONTROLLER;
}

static bool holds_gamepad(const Screen *screen, int unused) {
    return is_running(screen, 0) && app_held_device(screen->app) == HELD_GAMEPAD;
}

#define SEEKS has_started, .repeats = true, .works_in_fade = true
#define ON_PAUSE \
    { ON_KEY(SPACE), ON_ACTION(CONFIRM) }

// Those with a label are shown, in this order; each names its pair's controls too.
// clang-format off
static const ScreenCommand COMMANDS[] = {
    {set_paused, false, {ON_KEY(RETURN)}, .is_enabled = awaits_device},
    {set_paused, true, ON_PAUSE, is_playing, .label = N_("Pause")},
    {set_paused, false, ON_PAUSE, is_standing, .label = N_("Play on")},
    {take_over, 0, {ON_KEY(RETURN), ON_KEY(KP_ENTER), ON_LANE_KEY(7), ON_GAMEPAD(Y)}, can_take_over,
        .works_in_fade = true, .label = N_("Take over"), .hints = {"Enter"}},
    {skip, -SKIP_MS, {ON_ACTION(LEFT), ON_SELECT_AND(2)}, SEEKS},
    {skip, SKIP_MS, {ON_ACTION(RIGHT), ON_SELECT_AND(4)}, SEEKS,
        .label = N_("Seek"), .hints = {"← →", N_("Scratch"), "← →"}},
    {skip, -LONG_SKIP_MS, {ON_SHIFT_KEY(LEFT)}, SEEKS},
    {skip, LONG_SKIP_MS, {ON_SHIFT_KEY(RIGHT)}, SEEKS},
    {turn, -1, {ON_ACTION(UP)}, holds_controller, .repeats = true, .works_in_fade = true},
    {turn, 1, {ON_ACTION(DOWN)}, holds_controller, .repeats = true},
    {go_to_start, 0, {ON_ACTION(FIRST), ON_KEY(BACKSPACE)}, SEEKS},
    {go_to_end, 0, {ON_ACTION(LAST)}, SEEKS},
    {go_to_miss, -1, {ON_KEY(LEFTBRACKET), ON_ACTION(PAGE_UP), ON_LANE_KEY(3)}, SEEKS},
    {go_to_miss, 1, {ON_KEY(RIGHTBRACKET), ON_ACTION(PAGE_DOWN), ON_LANE_KEY(5)}, SEEKS,
        .label = N_("Misses"), .hints = {"PgUp PgDn", "3 5", "LT RT"}},
    {step, -1, {ON_KEY(COMMA), ON_SELECT_AND(5), ON_GAMEPAD(LEFTSHOULDER)}, SEEKS},
    {step, 1, {ON_KEY(PERIOD), ON_SELECT_AND(7), ON_GAMEPAD(RIGHTSHOULDER)}, is_running,
        .repeats = true, .label = N_("Step"), .hints = {", .", "Sel+5 7", "LB RB"}},
    {change_pace, -1, {ON_KEY(MINUS), ON_KEY(KP_MINUS), ON_SELECT_AND(1)}, .is_enabled = is_running},
    {change_pace, 1, {ON_KEY(EQUALS), ON_KEY(KP_PLUS), ON_SELECT_AND(3)}, is_running,
        .label = N_("Speed"), .hints = {"− +", "Sel+1 3", "↑ ↓"}},
    {change_pace, -1, {ON_ACTION(DOWN)}, .is_enabled = holds_gamepad},
    {change_pace, 1, {ON_ACTION(UP)}, .is_enabled = holds_gamepad},
    {practise_here, 0, {ON_KEY(P), ON_SELECT_AND(6), ON_GAMEPAD(RIGHTSTICK)}, has_started,
        .label = N_("Practise here")},
    {toggle_hidden, 0, {ON_KEY(TAB), ON_LANE_KEY(6), ON_GAMEPAD(X)}, has_started, .label = N_("Hide")},
    {leave, 0, {ON_ACTION(BACK)}, .label = N_("Back")},
    {leave, 0, {ON_ACTION(CONFIRM), ON_GAME_KEY(KEY_START)}, .is_enabled = is_past_last_note},
};
// clang-format on

// ---- What still reaches the game ----

// The gestures for scroll speed and covers go on working, but a controller's only with Start held.
static bool is_for_lanes(const Screen *screen, const InputEvent *event) {
    bool is_keyboard = event->control.device == DEVICE_KEYBOARD;
    if (event->type == INPUT_ACTION)
        return is_keyboard && (event->action == ACTION_UP || event->action == ACTION_DOWN);
    bool is_start_or_release =
        event->type == INPUT_KEY && (!event->down || event->key == KEY_START);
    return is_keyboard || is_start_or_release || input_is_down(app_input(screen->app), KEY_START);
}

static void input(Screen *screen, const InputEvent *event) {
    if (screen->class->scene->has_lanes && is_for_lanes(screen, event))
        ((SongScreen *)screen)->game_class->input(screen, event);
}

// ---- The mouse ----

// The pointer may leave the graph: above or below it still counts, and past an end is that end.
static void drag(SongScreen *song, float x) {
    DrawPoint pressed = song->transport.pressed;
    SkinHit hit = {0};
    bool is_on_graph = study_overlay_hit(song->overlay, (DrawPoint){x, pressed.y}, &hit) &&
                       hit.button == STUDY_SEEK;
    double share = is_on_graph ? hit.within.x : (float)(x > pressed.x);
    seek_to(song, (int64_t)(share * (double)session_survey(song->session)->end_us));
}

static void click(SongScreen *song, DrawPoint point) {
    SkinHit hit = {0};
    if (!study_overlay_hit(song->overlay, point, &hit))
        return;
    const ScreenCommand *command =
        hit.list == STUDY_CONTROLS ? study_overlay_control(song->overlay, hit.row) : NULL;
    if (command && screen_command_is_enabled(command, &song->screen)) {
        command->run(&song->screen, command->argument);
    } else if (hit.button == STUDY_SEEK) {
        song->transport.is_dragging = true;
        song->transport.pressed = point;
        drag(song, point.x);
    }
}

static void mouse(Screen *screen, const MouseEvent *event) {
    SongScreen *song = (SongScreen *)screen;
    Transport *transport = &song->transport;
    if (event->type == MOUSE_WHEEL) {
        song->game_class->mouse(screen, event);
    } else if (event->type == MOUSE_PRESS && has_started(screen, 0)) {
        click(song, event->point);
    } else if (transport->is_dragging && event->type == MOUSE_MOVE && event->is_held) {
        drag(song, event->point.x);
    } else if (transport->is_dragging) {
        transport->is_dragging = false;
        set_paused(screen, transport->is_paused);
    }
}

// A 5-key or a shmup layout would leave some of the controls without a key.
static void show(Screen *screen) {
    SongScreen *song = (SongScreen *)screen;
    Mode mode = song_screen_chart(song)->mode;
    song->game_class->show(screen);
    bool is_whole = screen->class->scene->has_lanes && mode_info(mode)->family != FAMILY_5K;
    app_use_keys(screen->app, (Layout)(is_whole ? mode : MODE_7K), INPUT_IN_MENU);
}

void transport_install(ScreenClass *class) {
    class->commands = COMMANDS;
    class->command_count = G_N_ELEMENTS(COMMANDS);
    class->input = input;
    class->mouse = mouse;
    class->show = show;
}
