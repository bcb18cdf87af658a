#include "screens/select/launcher.h"

#include "base/error.h"
#include "base/job_queue.h"
#include "base/paths.h"
#include "screens/course/course_screen.h"
#include "screens/library_setup.h"
#include "screens/play/play_screen.h"
#include "screens/shmup/shmup_screen.h"
#include "screens/song/decide_screen.h"
#include "session/preferences.h"

#include <glib/gi18n.h>

#define LESSON_CHART "charts/first-light/beginner.bms"

typedef struct {
    Launcher *launcher;
    LaunchKind kind;
    Choice choice;
    uint64_t seed;

    // From the worker: one of these two, or else why not.
    SessionRequest request;
    GPtrArray *course_charts;
    Diagnostics *diagnostics;
    bool is_loaded;
} Launch;

struct Launcher {
    App *app;
    JobQueue *worker;
    bool is_busy, is_closing;
};

static bool is_flight(const Launch *launch) {
    return launch->choice.stage || launch->kind == LAUNCH_SHMUP;
}

static bool is_course(const Launch *launch) {
    return launch->choice.row && launch->choice.row->course;
}

// ---- On the worker ----

static Chart *load_chart(Launch *launch, const char *path) {
    ChartOptions options = {.random_mode = CHART_RANDOM_SEEDED, .seed = launch->seed};
    g_autoptr(GError) error = NULL;
    g_autoptr(Chart) chart = chart_load(path, &options, NULL, &error);
    if (chart && request_check_chart(chart, &error))
        return g_steal_pointer(&chart);
    diagnostics_add_gerror(launch->diagnostics, path, error);
    return NULL;
}

static bool load_course(Launch *launch) {
    const ListingRow *row = launch->choice.row;
    launch->course_charts = g_ptr_array_new_with_free_func((GDestroyNotify)chart_free);
    for (size_t i = 0; i < row->chart_count; i++) {
        Chart *chart = load_chart(launch, row->charts[i]->path);
        if (!chart)
            return false;
        g_ptr_array_add(launch->course_charts, chart);
    }
    return true;
}

// Under any rules. 0 if there is none.
static int64_t find_best_replay(const LibraryChart *chart, GError **error) {
    g_autofree char *path = scores_default_path();
    g_autoptr(ScoreDb) scores = scores_open(path, error);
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

static bool load_replay(Launch *launch) {
    const LibraryChart *chart = launch->choice.chart;
    g_autoptr(GError) error = NULL;
    int64_t id = find_best_replay(chart, &error);
    if (id != 0 && request_replay_play(&launch->request, id, chart->path, &error))
        return true;
    diagnostics_add_gerror(launch->diagnostics, NULL, error);
    return false;
}

static void load(void *data) {
    Launch *launch = data;
    Choice choice = launch->choice;
    if (is_course(launch)) {
        launch->is_loaded = load_course(launch);
    } else if (is_flight(launch)) {
        const char *path = choice.stage ? choice.stage->path : choice.chart->path;
        launch->is_loaded = request_load_stage(&launch->request, path, library_setup_find_chart,
                                               NULL, launch->diagnostics);
    } else if (launch->kind == LAUNCH_REPLAY) {
        launch->is_loaded = load_replay(launch);
    } else {
        g_autofree char *lesson = paths_bundled(LESSON_CHART);
        launch->request.chart = load_chart(launch, choice.chart ? choice.chart->path : lesson);
        launch->is_loaded = launch->request.chart != NULL;
    }
}

// ---- Back on the frame ----

static void practise_whole_chart(PlayOptions *options, const Chart *chart) {
    options->practice = true;
    options->practice_from =
        chart->note_count > 0 ? (int)chart_measure_at_beat(chart, chart->notes[0].at.beat) : 0;
    options->practice_to = (int)chart->measure_count - 2;
    if (options->gauge_shift == SHIFT_NONE)
        options->gauge_shift = SHIFT_CONTINUE;
}

static Screen *open_play(App *app, Launch *launch) {
    SessionRequest *request = &launch->request;
    if (launch->kind == LAUNCH_LESSON) {
        request->play.options = play_options_default(request->chart->mode);
        request->play.scrolling = SCROLLING_LESSON;
    } else if (launch->kind != LAUNCH_REPLAY) {
        request->play.options = preferences_play_options(app_settings(app), request->chart->mode);
        request->play.options.seed = launch->seed;
        request->source = launch->kind == LAUNCH_AUTOPLAY ? SOURCE_AUTO : SOURCE_LIVE;
    }
    if (launch->kind != LAUNCH_PRACTICE)
        return decide_screen_new(app, request);
    practise_whole_chart(&request->play.options, request->chart);
    return play_screen_new(app, request);
}

static Screen *open_flight(App *app, Launch *launch) {
    const Settings *settings = app_settings(app);
    SessionRequest *request = &launch->request;
    request->source = launch->kind == LAUNCH_AUTOPLAY ? SOURCE_AUTO : SOURCE_LIVE;
    request->run.difficulty = (Difficulty)settings_int(settings, SETTING_SHMUP_DIFFICULTY);
    request->run.options.is_practice = launch->kind == LAUNCH_PRACTICE;
    request->run.options.no_fail =
        request->run.options.is_practice || settings_is_on(settings, SETTING_SHMUP_NO_FAIL);
    return shmup_screen_new(app, request);
}

static Screen *open_screen(App *app, Launch *launch) {
    if (is_course(launch))
        return course_screen_new(app, launch->choice.row, g_steal_pointer(&launch->course_charts),
                                 launch->kind == LAUNCH_AUTOPLAY ? SOURCE_AUTO : SOURCE_LIVE);
    return is_flight(launch) ? open_flight(app, launch) : open_play(app, launch);
}

static void finish(void *data) {
    g_autofree Launch *launch = data;
    Launcher *launcher = launch->launcher;
    launcher->is_busy = false;
    if (!launch->is_loaded)
        app_report(launcher->app, launch->diagnostics);
    else if (!launcher->is_closing)
        app_push(launcher->app, open_screen(launcher->app, launch));
    request_clear(&launch->request);
    g_clear_pointer(&launch->course_charts, g_ptr_array_unref);
    diagnostics_free(launch->diagnostics);
}

Launcher *launcher_new(App *app) {
    Launcher *launcher = g_new(Launcher, 1);
    *launcher = (Launcher){.app = app, .worker = job_queue_new("launcher", JOBS_IN_ORDER)};
    return launcher;
}

void launcher_free(Launcher *launcher) {
    launcher->is_closing = true;
    job_queue_free(launcher->worker);
    g_free(launcher);
}

void launcher_start(Launcher *launcher, LaunchKind kind, Choice choice) {
    g_return_if_fail(!launcher->is_busy);
    Launch *launch = g_new(Launch, 1);
    *launch = (Launch){.launcher = launcher,
                       .kind = kind,
                       .choice = kind == LAUNCH_LESSON ? (Choice){0} : choice,
                       .seed = preferences_fresh_seed(),
                       .diagnostics = diagnostics_new()};
    launcher->is_busy = true;
    job_queue_add(launcher->worker, load, finish, launch);
}

bool launcher_is_busy(const Launcher *launcher) {
    return launcher->is_busy;
}

void launcher_update(Launcher *launcher) {
    job_queue_poll(launcher->worker, false);
}
