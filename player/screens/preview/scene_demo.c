#include "screens/preview/scene_demo.h"

#include "screens/play/play_view.h"
#include "screens/result/result_screen.h"
#include "screens/result/result_view.h"
#include "screens/result/shmup_result_names.h"
#include "screens/shmup/run_view.h"
#include "screens/song/decide_names.h"
#include "screens/song/player_values.h"
#include "screens/song/song_values.h"
#include "session/preferences.h"

#include <math.h>

static const double STILL_SCENE_S = 20, PLAY_LEAD_IN_S = 1, PLAY_TAIL_S = 2;

// How a scene is shown. Anything may be left out.
typedef struct {
    const SkinScene *scene;
    GameKind game;
    void (*open)(SceneDemo *demo); // it has a session, which has been played to its end
    // For a scene in which the song plays:
    DemoTimes (*times)(const SceneDemo *demo, const SkinInfo *skin);
    void (*seek)(SceneDemo *demo, int64_t song_us);

    void (*fill)(SceneDemo *demo, const DemoTimes *times, double time_s);
} DemoKind;

struct SceneDemo {
    App *app;
    const SkinScene *scene;
    const DemoKind *kind;
    Samples *samples;
    SkinValue *values;
    SkinState state;

    SessionRequest request; // until a session takes it
    const Chart *chart;
    SongGraphs graphs;
    WallClock clock;
    Bga *pictures;
    double pictures_loaded;

    Session *session;
    Ending ending;
    int64_t ended_us;
    bool is_playing;       // by the speaker's clock, rather than being sought
    double playing_song_s; // the DemoTimes.song_s that it was started with

    PersonalBest best;
    PlayView *play_view;
    int64_t shown_us; // the song time that `play_view` has seen
    ResultView *result_view;
    RunView *run_view;
};

// ---- A play, and its result ----

static void make_up_best(SceneDemo *demo) {
    int notes = session_rhythm(demo->session)->sheet->counted_notes;
    demo->best.bests = (ChartBests){.lamp = LAMP_NAMES[LAMP_EASY],
                                    .ex_score = notes * 8 / 5,
                                    .bp = notes / 40,
                                    .max_combo = notes / 3,
                                    .plays = 12};
}

static void open_play(SceneDemo *demo) {
    make_up_best(demo);
    demo->play_view = play_view_new(demo->chart, app_settings(demo->app), demo->values);
    demo->shown_us = INT64_MAX;
}

static DemoTimes play_times(const SceneDemo *demo, const SkinInfo *skin) {
    bool fails = demo->ending == ENDING_FAILED;
    DemoTimes times = {.ready_s = MAX(skin->load_end_s, 0)};
    times.start_s = times.ready_s + MAX(skin->ready_s, 0);
    times.song_s = times.start_s + PLAY_LEAD_IN_S;
    times.end_s =
        times.song_s + (fails ? us_to_seconds(demo->ended_us) : song_length_s(demo->chart));
    times.fade_s = times.end_s + (fails ? MAX(skin->close_s, 0) : PLAY_TAIL_S);
    return times;
}

static void seek_play(SceneDemo *demo, int64_t song_us) {
    session_seek(demo->session, song_us);
}

static void fill_play(SceneDemo *demo, const DemoTimes *times, double time_s) {
    const RhythmGame *game = session_rhythm(demo->session);
    int64_t song_us = session_time_us(demo->session);
    if (song_us < demo->shown_us)
        play_view_start(demo->play_view, game->sheet,
                        samples_player(demo->samples) == PLAYER_PERFECT ? SOURCE_AUTO
                                                                        : SOURCE_LIVE);
    demo->shown_us = song_us;
    PlayMoment moment = {game->judge, &demo->best, time_s, song_us, .draw_time_us = song_us};
    play_view_update(demo->play_view, &moment, &demo->state);
    play_view_set_pictures(demo->play_view, bga_frame(demo->pictures, song_us));

    SkinValue *values = demo->values;
    values[PLAY_READY] = skin_timer(time_s - times->ready_s);
    values[PLAY_PLAYING] = skin_timer(time_s - times->start_s);
    values[PLAY_CLOSE] = skin_timer(judge_failed(game->judge, NULL) ? time_s - times->end_s : -1);
    values[PLAY_LOADING].on = time_s < times->ready_s;
    values[PLAY_LOAD].number = time_s < times->ready_s ? time_s / times->ready_s : 1;
}

static void open_play_result(SceneDemo *demo) {
    make_up_best(demo);
    ResultFacts facts = result_facts_of(demo->session, app_settings(demo->app));
    facts.best = &demo->best;
    facts.source = SOURCE_LIVE;
    demo->result_view = result_view_new(&facts);
    memcpy(demo->values, result_view_values(demo->result_view),
           RESULT_NAME_COUNT * sizeof *demo->values);
}

static void fill_play_result(SceneDemo *demo, const DemoTimes *times, double time_s) {
    demo->values[RESULT_REVEAL].number = result_screen_reveal(time_s);
}

// ---- A run, and its result ----

static void open_run_at(SceneDemo *demo, int64_t song_us) {
    demo->run_view =
        run_view_new(demo->session, app_video(demo->app), app_settings(demo->app), NULL);
    run_view_seek(demo->run_view, song_us);
}

// Filling loads the field's pictures, which may give warnings.
static void open_run(SceneDemo *demo) {
    open_run_at(demo, INT64_MIN);
    run_view_fill_all(demo->run_view, demo->values);
}

static DemoTimes run_times(const SceneDemo *demo, const SkinInfo *skin) {
    DemoTimes times = {.start_s = MAX(skin->load_end_s, 0)};
    times.song_s =
        times.start_s - us_to_seconds(shmup_start_us(session_shmup(demo->session)->shmup));
    times.end_s = times.song_s + us_to_seconds(demo->ended_us);
    times.fade_s = times.end_s + MAX(skin->close_s, 0);
    return times;
}

static void seek_run(SceneDemo *demo, int64_t song_us) {
    run_view_seek(demo->run_view, song_us);
}

static void fill_run(SceneDemo *demo, const DemoTimes *times, double time_s) {
    SkinValue *values = demo->values;
    if (demo->is_playing)
        run_view_look(demo->run_view);
    run_view_fill_all(demo->run_view, values);
    values[SHMUP_STARTED] = skin_timer(time_s - times->start_s);
    values[SHMUP_ENDED] = skin_timer(time_s - times->end_s);
    values[SHMUP_LOADING].on = time_s < times->start_s;
    values[SHMUP_LOAD_PROGRESS].number = time_s < times->start_s ? time_s / times->start_s : 1;
}

static void open_run_result(SceneDemo *demo) {
    open_run_at(demo, demo->ended_us);
    run_view_fill_run(demo->run_view, demo->values);
}

static void fill_run_result(SceneDemo *demo, const DemoTimes *times, double time_s) {
    demo->values[SHMUP_RESULT_REVEAL].number = result_screen_reveal(time_s);
}

// ---- Any scene ----

static void fill_decide(SceneDemo *demo, const DemoTimes *times, double time_s) {
    demo->values[DECIDE_LOAD].number = MIN(time_s / times->fade_s, 1);
}

static const DemoKind KINDS[] = {
    {&play_names, GAME_RHYTHM, open_play, play_times, seek_play, fill_play},
    {&shmup_names, GAME_SHMUP, open_run, run_times, seek_run, fill_run},
    {&result_names, GAME_RHYTHM, open_play_result, .fill = fill_play_result},
    {&shmup_result_names, GAME_SHMUP, open_run_result, .fill = fill_run_result},
    {&decide_names, .fill = fill_decide},
};
static const DemoKind STILL = {0};

static const DemoKind *kind_of(const SkinScene *scene) {
    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++)
        if (KINDS[i].scene == scene)
            return &KINDS[i];
    return &STILL;
}

// Whether the scene has one of the names that scenes share, and so the rest of its list.
static bool has_name(const SkinScene *scene, int name) {
    return name < scene->name_count &&
           g_strcmp0(scene->names[name].name, decide_names.names[name].name) == 0;
}

static bool shows_song(const SkinScene *scene) {
    return has_name(scene, SONG_BACKBMP);
}

static void fill_options(SceneDemo *demo) {
    PlayOptions options = preferences_play_options(app_settings(demo->app), demo->chart->mode);
    options.battle = false;
    g_autoptr(Sheet) sheet = sheet_new(demo->chart, &options);
    player_values_set_sheet(demo->values, sheet);
}

// A stage that cannot be laid out leaves the scene still.
static void open_session(SceneDemo *demo, bool is_heard, Diagnostics *diagnostics) {
    Speaker *speaker = is_heard && demo->kind->seek ? app_speaker(demo->app) : NULL;
    demo_song_set_player(&demo->request, samples_player(demo->samples));
    demo->session = session_new(&demo->request, speaker, app_settings(demo->app));
    diagnostics_clear(session_diagnostics(demo->session)); // missing sounds are no skin's concern
    if (session_wait_for_game(demo->session)) {
        session_seek(demo->session, INT64_MAX);
        demo->ending = session_result(demo->session)->ending;
        demo->ended_us = session_result(demo->session)->ended_us;
        demo->kind->open(demo);
    } else {
        demo->kind = &STILL;
    }
    if (diagnostics)
        diagnostics_append(diagnostics, session_diagnostics(demo->session));
}

SceneDemo *scene_demo_new(App *app, const DemoOptions *options, Diagnostics *diagnostics) {
    g_autoptr(SceneDemo) demo = g_new0(SceneDemo, 1);
    demo->app = app;
    demo->scene = options->scene;
    demo->kind = kind_of(options->scene);
    demo->state.values = demo->values = g_new0(SkinValue, options->scene->name_count);
    demo->samples = samples_new(options->scene, options->state, diagnostics);
    if (!demo_song_load(&demo->request, demo->kind->game, &options->song, diagnostics))
        return NULL;
    demo->chart = demo->request.chart;
    if (shows_song(demo->scene))
        song_values_fill(demo->values, demo->chart, &demo->graphs);
    if (has_name(demo->scene, OPTION_FLIP))
        fill_options(demo);
    if (demo->kind->open)
        open_session(demo, options->is_heard, diagnostics);
    BgaOptions pictures = {.stills_only = demo->scene != &play_names,
                           .waits = app_is_headless(app)};
    demo->pictures = bga_new(app_video(app), demo->chart, pictures, diagnostics);
    return g_steal_pointer(&demo);
}

void scene_demo_free(SceneDemo *demo) {
    if (!demo)
        return;
    scene_demo_stop(demo);
    play_view_free(demo->play_view);
    result_view_free(demo->result_view);
    run_view_free(demo->run_view);
    g_clear_pointer(&demo->pictures, bga_free);
    session_free(demo->session);
    request_clear(&demo->request);
    samples_free(demo->samples);
    g_free(demo->values);
    g_free(demo);
}

const char *scene_demo_state(const SceneDemo *demo) {
    return samples_state(demo->samples);
}

const Chart *scene_demo_chart(const SceneDemo *demo) {
    return demo->chart;
}

DemoTimes scene_demo_times(const SceneDemo *demo, const SkinInfo *skin) {
    DemoTimes times = {.song_s = NAN, .fade_s = STILL_SCENE_S};
    if (demo->kind->times)
        times = demo->kind->times(demo, skin);
    else if (demo->scene == &decide_names && skin->scene_time_s > skin->fade_out_s)
        times.fade_s = skin->scene_time_s - skin->fade_out_s;
    times.length_s = times.fade_s + MAX(skin->fade_out_s, 0);
    return times;
}

static void seek(SceneDemo *demo, const DemoTimes *times, double time_s) {
    demo->kind->seek(demo, seconds_to_us(MAX(time_s, times->start_s) - times->song_s));
    session_update(demo->session);
}

SkinState *scene_demo_at(SceneDemo *demo, const SkinInfo *skin, double time_s) {
    DemoTimes times = scene_demo_times(demo, skin);
    if (demo->pictures_loaded < 1)
        demo->pictures_loaded = bga_load(demo->pictures, NULL);
    if (shows_song(demo->scene) && demo->scene != &play_names)
        song_values_set_stills(demo->values, bga_frame(demo->pictures, 0));
    if (has_name(demo->scene, OPTION_FLIP)) {
        player_values_set_settings(demo->values, app_settings(demo->app));
        player_values_set_clock(demo->values, &demo->clock, demo->app);
    }
    if (demo->kind->seek && !demo->is_playing)
        seek(demo, &times, time_s);
    if (demo->kind->fill)
        demo->kind->fill(demo, &times, time_s);
    demo->values[SKIN_SCENE_TIMER] = skin_timer(time_s);
    demo->values[SKIN_FADE_OUT_TIMER] = skin_timer(time_s - times.fade_s);
    samples_apply(demo->samples, time_s, demo->values);
    return &demo->state;
}

double scene_demo_play(SceneDemo *demo, const SkinInfo *skin, double time_s) {
    if (!demo->kind->seek)
        return time_s;
    DemoTimes times = scene_demo_times(demo, skin);
    // A saved skin may have a longer or a shorter entrance, and a lost device pauses the song.
    if (times.song_s != demo->playing_song_s || session_is_paused(demo->session))
        scene_demo_stop(demo);
    if (demo->is_playing) {
        session_update(demo->session);
        return times.song_s + us_to_seconds(session_time_us(demo->session));
    }
    if (time_s >= times.start_s) {
        seek(demo, &times, time_s);
        session_resume(demo->session);
        demo->is_playing = !session_is_paused(demo->session);
        demo->playing_song_s = times.song_s;
    }
    return time_s;
}

void scene_demo_stop(SceneDemo *demo) {
    if (demo->is_playing)
        session_seek(demo->session, session_time_us(demo->session));
    demo->is_playing = false;
}
