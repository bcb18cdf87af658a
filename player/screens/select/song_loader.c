#include "screens/select/song_loader.h"

#include "base/error.h"
#include "base/job_queue.h"
#include "base/paths.h"
#include "screens/course/course_screen.h"
#include "screens/course/tour_screen.h"
#include "screens/library_setup.h"
#include "screens/play/play_screen.h"
#include "screens/select/stage_view.h"
#include "screens/shmup/shmup_screen.h"
#include "screens/song/decide_screen.h"
#include "session/ghost.h"
#include "session/preferences.h"

#include <glib/gi18n.h>

#define LESSON_CHART "charts/first-light/beginner.bms"
#define LESSON_STAGE "charts/first-light/lesson.stage"

typedef struct {
    SongLoader *loader;
    LoadPurpose purpose;
    Choice choice;
    const Listing *listing;
    uint64_t seed;
    int64_t best_run_id; // of the chosen stage, or 0

    // From the worker: one of these two, or else why not.
    SessionRequest request;
    GPtrArray *course_charts;
    Diagnostics *diagnostics;
    bool is_loaded;
} Loading;

struct SongLoader {
    App *app;
    JobQueue *worker;
    bool is_busy, is_closing;
    bool has_just_started;
    const RivalReplay *rival_replay;
};

static bool is_rivals(const Loading *loading) {
    return loading->purpose == LOAD_FOR_GHOST || loading->purpose == LOAD_FOR_RIVAL_REPLAY;
}

static bool is_shmup(const Loading *loading) {
    if (is_rivals(loading))
        return loading->request.game == GAME_SHMUP;
    return choice_is_flown(loading->choice) || loading->purpose == LOAD_FOR_SHMUP ||
           loading->purpose == LOAD_FOR_SHMUP_LESSON;
}

static bool is_course(const Loading *loading) {
    return loading->choice.row && loading->choice.row->course;
}

// ---- On the worker ----

static Chart *load_chart(Loading *loading, const char *path) {
    ChartOptions options = {.random_mode = CHART_RANDOM_SEEDED, .seed = loading->seed};
    g_autoptr(GError) error = NULL;
    // A stage is flown on the first branch of every #RANDOM, so that its bests compare.
    g_autoptr(Chart) chart = chart_load(path, is_shmup(loading) ? NULL : &options, NULL, &error);
    if (chart && request_check_chart(chart, &error))
        return g_steal_pointer(&chart);
    diagnostics_add_gerror(loading->diagnostics, path, error);
    return NULL;
}

static bool load_course(Loading *loading) {
    const ListingRow *row = loading->choice.row;
    loading->course_charts = g_ptr_array_new_with_free_func((GDestroyNotify)chart_free);
    for (size_t i = 0; i < row->chart_count; i++) {
        Chart *chart = load_chart(loading, row->charts[i]->path);
        if (!chart)
            return false;
        g_ptr_array_add(loading->course_charts, chart);
    }
    return true;
}

// Under any rules. 0 if there is none.
static int64_t find_best_replay(const LibraryChart *chart, GError **error) {
    g_autoptr(ScoreDb) scores = scores_open_own(error);
    ChartRecord record = {.sha256 = chart->sha256, .md5 = chart->md5};
    ChartBests best = {.replay_ex_score = -1};
    for (int i = 0; scores && i < RULES_COUNT * LN_MODE_COUNT; i++) {
        ChartBests bests;
        if (!scores_chart_bests(scores, &record, RULES_NAMES[i / LN_MODE_COUNT],
                                LN_MODE_NAMES[i % LN_MODE_COUNT], &bests, error))
            return 0;
        if (bests.replay_id != 0 && bests.replay_ex_score > best.replay_ex_score)
            best = bests;
    }
    if (scores && best.replay_id == 0)
        error_set(error, ERROR_NOT_FOUND, _("This chart has no replay of a best score yet."));
    return best.replay_id;
}

static bool load_replay(Loading *loading) {
    const LibraryChart *chart = loading->choice.chart;
    g_autoptr(GError) error = NULL;
    bool is_run = is_shmup(loading);
    int64_t id = is_run ? loading->best_run_id : find_best_replay(chart, &error);
    if (id != 0 && (is_run ? request_replay_run : request_replay_play)(&loading->request, id,
                                                                       chart->path, &error))
        return true;
    diagnostics_add_gerror(loading->diagnostics, NULL, error);
    return false;
}

// A song's stages lie together, so any of them says where the pictures of a rival's are.
static const char *stage_path_near(Choice choice) {
    const GPtrArray *stages = choice.row->song ? choice.row->song->stages : NULL;
    const LibraryStage *stage = choice.stage || !stages ? choice.stage : stages->pdata[0];
    return stage ? stage->path : NULL;
}

static bool load_rivals(Loading *loading) {
    const RivalReplay *replay = loading->loader->rival_replay;
    OwnFiles files = {loading->choice.chart->path, stage_path_near(loading->choice)};
    g_autoptr(GError) error = NULL;
    if (loading->purpose == LOAD_FOR_GHOST ? ghost_race(&loading->request, replay, files, &error)
                                           : ghost_watch(&loading->request, replay, files, &error))
        return true;
    diagnostics_add_gerror(loading->diagnostics, NULL, error);
    return false;
}

static void load(void *data) {
    Loading *loading = data;
    Choice choice = loading->choice;
    if (is_course(loading)) {
        loading->is_loaded = load_course(loading);
    } else if (is_rivals(loading)) {
        loading->is_loaded = load_rivals(loading);
    } else if (loading->purpose == LOAD_FOR_REPLAY) {
        loading->is_loaded = load_replay(loading);
    } else if (is_shmup(loading)) {
        g_autofree char *lesson = paths_bundled(LESSON_STAGE);
        const char *path = choice.stage   ? choice.stage->path
                           : choice.chart ? choice.chart->path
                                          : lesson;
        loading->is_loaded = request_load_stage(&loading->request, path, library_setup_find_chart,
                                                NULL, loading->diagnostics);
    } else {
        g_autofree char *lesson = paths_bundled(LESSON_CHART);
        loading->request.chart = load_chart(loading, choice.chart ? choice.chart->path : lesson);
        loading->is_loaded = loading->request.chart != NULL;
    }
}

// ---- Back on the frame ----

static void practise_whole_chart(PlayOptions *options, const Chart *chart) {
    options->practice = true;
    options->practice_from =
        chart->note_count > 0 ? (int)chart_measure_at_beat(chart, chart->notes[0].at.beat) : 0;
    options->practice_to = (int)chart->measure_count - 2;
}

static Screen *open_play(App *app, Loading *loading) {
    SessionRequest *request = &loading->request;
    if (loading->purpose == LOAD_FOR_LESSON) {
        request->play.options = play_options_default(request->chart->mode);
        request->play.scrolling = SCROLLING_LESSON;
    } else if (request->source != SOURCE_REPLAY) {
        request->play.options = preferences_play_options(app_settings(app), request->chart->mode);
        request->play.options.seed = loading->seed;
        request->source = loading->purpose == LOAD_FOR_AUTOPLAY ? SOURCE_AUTO : SOURCE_LIVE;
        ghost_fit_options(request);
    }
    const ListingRow *row = loading->choice.row;
    ChartOrigin origin = chart_origin_in_tables(loading->listing->tables, row ? row->table : NULL,
                                                request->chart->sha256, request->chart->md5);
    if (loading->purpose != LOAD_FOR_PRACTICE)
        return decide_screen_new(app, request, origin);
    practise_whole_chart(&request->play.options, request->chart);
    Screen *screen = play_screen_new(app, request);
    ((SongScreen *)screen)->origin = origin;
    return screen;
}

static Screen *open_shmup(App *app, Loading *loading) {
    const Settings *settings = app_settings(app);
    SessionRequest *request = &loading->request;
    if (request->source == SOURCE_REPLAY)
        return shmup_screen_new(app, request);
    if (loading->purpose == LOAD_FOR_SHMUP_LESSON) {
        request->source = SOURCE_LIVE;
        request->run.difficulty = DIFFICULTY_EASY;
        return shmup_screen_new(app, request);
    }
    request->source = loading->purpose == LOAD_FOR_AUTOPLAY ? SOURCE_AUTO : SOURCE_LIVE;
    if (!request->ghost.keys)
        request->run.difficulty = (Difficulty)settings_int(settings, SETTING_SHMUP_DIFFICULTY);
    request->run.options.ship = (ShipKind)settings_int(settings, SETTING_SHMUP_SHIP);
    request->run.options.is_practice = loading->purpose == LOAD_FOR_PRACTICE;
    request->run.options.no_fail =
        request->run.options.is_practice || settings_is_on(settings, SETTING_SHMUP_NO_FAIL);
    return shmup_screen_new(app, request);
}

static Screen *open_course(App *app, Loading *loading) {
    const ListingRow *row = loading->choice.row;
    GPtrArray *charts = g_steal_pointer(&loading->course_charts);
    KeySource source = loading->purpose == LOAD_FOR_AUTOPLAY ? SOURCE_AUTO : SOURCE_LIVE;
    return row->is_flown ? tour_screen_new(app, loading->listing, row, charts, source)
                         : course_screen_new(app, row, loading->listing->tables, charts, source);
}

static Screen *open_screen(App *app, Loading *loading) {
    if (is_course(loading))
        return open_course(app, loading);
    Screen *screen = is_shmup(loading) ? open_shmup(app, loading) : open_play(app, loading);
    SongScreen *song = (SongScreen *)screen;
    if (loading->purpose == LOAD_FOR_PRACTICE)
        song_screen_set_up_practice(song, practice_range_of(song->session));
    return screen;
}

static void finish(void *data) {
    g_autofree Loading *loading = data;
    SongLoader *loader = loading->loader;
    loader->is_busy = false;
    if (!loading->is_loaded)
        app_report(loader->app, loading->diagnostics);
    else if (!loader->is_closing)
        app_push(loader->app, open_screen(loader->app, loading));
    request_clear(&loading->request);
    g_clear_pointer(&loading->course_charts, g_ptr_array_unref);
    diagnostics_free(loading->diagnostics);
}

SongLoader *song_loader_new(App *app) {
    SongLoader *loader = g_new(SongLoader, 1);
    *loader = (SongLoader){.app = app, .worker = job_queue_new("song-loader", JOBS_IN_ORDER)};
    return loader;
}

void song_loader_free(SongLoader *loader) {
    loader->is_closing = true;
    job_queue_free(loader->worker);
    g_free(loader);
}

void song_loader_start(SongLoader *loader, LoadPurpose purpose, Choice choice,
                       const Listing *listing) {
    g_return_if_fail(!loader->is_busy);
    Loading *loading = g_new(Loading, 1);
    *loading = (Loading){.loader = loader,
                         .purpose = purpose,
                         .choice = purpose == LOAD_FOR_LESSON ? (Choice){0} : choice,
                         .listing = listing,
                         .seed = preferences_fresh_seed(),
                         .best_run_id = stage_view_best_run(listing, choice),
                         .diagnostics = diagnostics_new()};
    loader->is_busy = loader->has_just_started = true;
    job_queue_add(loader->worker, load, finish, loading);
}

void song_loader_use_rival(SongLoader *loader, const RivalReplay *replay) {
    loader->rival_replay = replay;
}

bool song_loader_is_busy(const SongLoader *loader) {
    return loader->is_busy;
}

// Not in the frame that started it, or a race would decide in which frame a small song opens.
void song_loader_update(SongLoader *loader) {
    if (!loader->has_just_started)
        job_queue_poll(loader->worker, false);
    loader->has_just_started = false;
}
