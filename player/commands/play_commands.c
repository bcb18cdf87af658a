// The commands that open the game: song select, `play` and `shmup`.
#include "base/error.h"
#include "base/limits.h"
#include "base/profiles.h"
#include "commands/command.h"
#include "commands/output.h"
#include "commands/output_guard.h"
#include "commands/session_flags.h"
#include "db/scores.h"
#include "library/table_store.h"
#include "screens/library_setup.h"
#include "screens/play/play_screen.h"
#include "screens/restore/score_watch.h"
#include "screens/scenes.h"
#include "screens/select/select_screen.h"
#include "screens/shmup/shmup_screen.h"
#include "session/preferences.h"

#include <glib/gi18n.h>
#include <math.h>

enum { NOT_GIVEN = -1 };

// About `file` if one was given, else about the database.
static Status fail_replay(const char *file, const GError *error, bool json) {
    g_autofree char *database = scores_default_path();
    return output_failure(file && error->domain != DATABASE_ERROR ? file : database, error, json);
}

// What the player must know about a play or run that could not go into the database.
static void warn_unsaved(const char *problem) {
    g_autofree char *database = scores_default_path();
    if (problem)
        command_warn(database, "%s", problem);
}

// ---- no command: song select ----

static Status run_select(Invocation *invocation) {
    g_autofree char *skin = NULL;
    const GOptionEntry entries[] = {
        {"skin", 0, 0, G_OPTION_ARG_FILENAME, &skin, "The skin to use: its folder or name", "SKIN"},
        G_OPTION_ENTRY_NULL};
    if (!command_parse(invocation, entries))
        return STATUS_USAGE;
    g_autoptr(GError) error = NULL;
    g_autoptr(App) app = app_new(ALL_SCENES, &(AppOptions){.skin = skin}, &error);
    if (!app)
        return command_fail(NULL, error);
    app_push(app, select_screen_new(app));
    if (!g_str_equal(profile_current(), PROFILE_FIRST))
        app_notify(app, _("Profile: %s"), profile_current());
    ScoreWatch *watch = score_watch_new(app);
    while (app_frame(app))
        score_watch_update(watch);
    score_watch_free(watch);
    return app_finish(g_steal_pointer(&app)) ? STATUS_DONE : STATUS_FAILED;
}

// ---- play ----

// What the command line asks for over the player's settings.
typedef struct {
    int rules, gauge, lanes, ln;
    gboolean flip, battle;
    LaneOrder order;
    bool has_range;
    int from_measure, to_measure;
    int speed_percent;
} PlayFlags;

static bool read_range(const Invocation *invocation, const char *text, PlayFlags *choices) {
    if (!text)
        return true;
    g_auto(GStrv) ends = g_strsplit(text, ":", 2);
    guint64 from = 0, to = 0;
    if (g_strv_length(ends) != 2 ||
        !g_ascii_string_to_unsigned(ends[0], 10, 0, G_MAXINT, &from, NULL) ||
        !g_ascii_string_to_unsigned(ends[1], 10, from, G_MAXINT, &to, NULL)) {
        command_usage_error(invocation, "--practice takes two measures such as 16:23, not '%s'",
                            text);
        return false;
    }
    choices->has_range = true;
    choices->from_measure = (int)from;
    choices->to_measure = (int)to;
    return true;
}

static bool parse_play(Invocation *invocation, SessionFlags *flags, PlayFlags *choices) {
    g_autofree char *rules = NULL;
    g_autofree char *gauge = NULL;
    g_autofree char *lanes = NULL;
    g_autofree char *ln = NULL;
    g_autofree char *range = NULL;
    g_autofree char *order = NULL;
    *choices = (PlayFlags){NOT_GIVEN, NOT_GIVEN, NOT_GIVEN, NOT_GIVEN, .speed_percent = 100};
    const GOptionEntry entries[] = {
        {"rules", 0, 0, G_OPTION_ARG_STRING, &rules,
         "The rule set: lr2 (beatoraja for 9k, 24k, 48k) or beatoraja", "NAME"},
        {"gauge", 0, 0, G_OPTION_ARG_STRING, &gauge,
         "The gauge: normal, assist, easy, hard, exhard or hazard", "NAME"},
        {"lanes", 0, 0, G_OPTION_ARG_STRING, &lanes,
         "The lane option: normal, mirror, random, r-random, s-random, or an assist such as spiral",
         "NAME"},
        {"order", 0, 0, G_OPTION_ARG_STRING, &order, "Random with this lane order, such as 3614257",
         "LANES"},
        {"battle", 0, 0, G_OPTION_ARG_NONE, &choices->battle,
         "Play a single chart on both sides; the play is not stored", NULL},
        {"flip", 0, 0, G_OPTION_ARG_NONE, &choices->flip, "Swap the sides in double play", NULL},
        {"ln", 0, 0, G_OPTION_ARG_STRING, &ln, "How long notes are judged: ln, cn or hcn", "NAME"},
        {"practice", 0, 0, G_OPTION_ARG_STRING, &range,
         "Loop these measures; each pass goes into the practice log, and sets no best", "FROM:TO"},
        {"speed", 0, 0, G_OPTION_ARG_INT, &choices->speed_percent,
         "Practise at 50 to 200 percent speed; the play is not stored", "PERCENT"},
        G_OPTION_ENTRY_NULL};
    if (!session_flags_parse(invocation, entries, flags))
        return false;
    if (choices->speed_percent < PRACTICE_SLOWEST_PERCENT ||
        choices->speed_percent > PRACTICE_FASTEST_PERCENT) {
        command_usage_error(invocation, "--speed takes %d to %d percent", PRACTICE_SLOWEST_PERCENT,
                            PRACTICE_FASTEST_PERCENT);
        return false;
    }
    g_autoptr(GError) error = NULL;
    if (order && !lane_order_parse(order, &choices->order, &error)) {
        command_usage_error(invocation, "%s", error->message);
        return false;
    }
    return command_choose(invocation, "--rules", rules, RULES_NAMES, RULES_COUNT,
                          &choices->rules) &&
           command_choose(invocation, "--gauge", gauge, GAUGE_NAMES, GAUGE_CHOICE_COUNT,
                          &choices->gauge) &&
           command_choose(invocation, "--lanes", lanes, LANE_OPTION_NAMES, LANES_COUNT,
                          &choices->lanes) &&
           command_choose(invocation, "--ln", ln, LN_MODE_NAMES, LN_MODE_COUNT, &choices->ln) &&
           read_range(invocation, range, choices);
}

static void apply_choices(const PlayFlags *choices, Mode mode, PlayOptions *options) {
    if (choices->rules != NOT_GIVEN)
        options->rules = choices->rules;
    if (choices->gauge != NOT_GIVEN)
        options->gauge = choices->gauge;
    if (choices->lanes != NOT_GIVEN)
        options->lanes = options->lanes_p2 = choices->lanes;
    if (choices->lanes != NOT_GIVEN || choices->order.counts[0] || choices->order.counts[1])
        play_options_fix_order(options, &choices->order, mode);
    options->battle |= choices->battle && play_options_battle_mode(mode) != mode;
    if (choices->ln != NOT_GIVEN)
        options->ln = choices->ln;
    options->flip |= choices->flip;
    options->practice = choices->has_range;
    options->practice_from = choices->from_measure;
    options->practice_to = choices->to_measure;
    options->speed_percent = choices->speed_percent;
}

static void print_play_result(void *data, const SessionResult *result) {
    const Invocation *invocation = data;
    const Totals *totals = &result->play.totals;
    warn_unsaved(result->save_problem);
    double mean_error_ms = 0;
    if (!totals_mean_error_ms(totals, &mean_error_ms))
        mean_error_ms = NAN;
    g_autoptr(json_t) record = json_pack(
        "{so so si si si ss}", "id", result->id ? json_integer(result->id) : json_null(), "title",
        output_string(result->chart->header.title), "notes", totals->notes, "ex_score",
        totals_ex_score(totals), "max_ex_score", totals_max_ex_score(totals), "rank",
        DJ_RANK_NAMES[dj_rank_of(totals_ex_score(totals), totals_max_ex_score(totals))]);
    for (Grade grade = 0; grade < GRADE_COUNT; grade++)
        json_object_set_new(record, GRADE_NAMES[grade], json_integer(totals->grades[grade]));
    json_object_update_new(
        record,
        json_pack("{si si sf ss so si sb sb sI}", "bp", totals_bp(totals), "max_combo",
                  totals->max_combo, "gauge", result->play.gauge, "lamp",
                  LAMP_NAMES[result->play.lamp], "mean_error_ms", output_number(mean_error_ms),
                  "missing_sounds", result->missing_sounds, "finished",
                  result->ending == ENDING_FINISHED, "untouched", totals_are_untouched(totals),
                  "seed", (json_int_t)result->play.options.seed));
    output_record(record, invocation->json);
    (void)fflush(stdout);
}

static bool check_chart(const Chart *chart, const PlayFlags *choices, GError **error) {
    size_t last_measure = chart->measure_count - 2;
    if (choices->has_range && (size_t)choices->from_measure > last_measure)
        return error_set(error, ERROR_BAD_INPUT, "there is no measure %d; the last is %zu",
                         choices->from_measure, last_measure);
    if (choices->has_range && chart->measures[choices->from_measure].time_s > LIMIT_CHART_SECONDS)
        return error_set(error, ERROR_LIMIT, "measure %d starts past the limit of %d seconds",
                         choices->from_measure, LIMIT_CHART_SECONDS);
    return request_check_chart(chart, error);
}

// A skin may show the chart's level. Headless, one is drawn only for a shot.
static GPtrArray *tables_for_skin(const AppOptions *options) {
    g_autoptr(LibraryConfig) config = library_config_new(NULL);
    g_autoptr(Diagnostics) ignored = diagnostics_new();
    bool draws = !options->headless || options->shot_count > 0;
    return draws ? table_store_load(config, ignored) : g_ptr_array_new();
}

static Status run_play(Invocation *invocation) {
    g_auto(SessionFlags) flags = {0};
    PlayFlags choices = {0};
    if (!parse_play(invocation, &flags, &choices))
        return STATUS_USAGE;
    const char *path = invocation->arguments[0];
    uint64_t seed = flags.has_seed || flags.app.headless ? flags.seed : preferences_fresh_seed();
    g_autoptr(GError) error = NULL;
    g_auto(SessionRequest)
        request = {.source = flags.source, .report = print_play_result, .report_data = invocation};

    if (flags.source == SOURCE_REPLAY) {
        if (!request_replay_play(&request, flags.replay_id, path, &error))
            return fail_replay(path, error, invocation->json);
    } else {
        ChartOptions options = flags.app.headless ? chart_flags_repeatable(&flags.chart)
                                                  : chart_flags_seeded(&flags.chart, seed);
        request.chart = command_load_chart(path, &options, invocation->json);
        request.encoding = g_strdup(flags.chart.encoding);
        if (!request.chart || !session_flags_read_input(&flags, &request.events, invocation->json))
            return STATUS_FAILED;
        if (!check_chart(request.chart, &choices, &error) ||
            !lane_order_check(&choices.order, request.chart->mode, &error))
            return output_failure(path, error, invocation->json);
    }
    CommandInputs inputs = {
        .song = request.chart->path, .chart_flags = &flags.chart, .file = flags.input_path};
    if (!session_guard_shots(invocation, &flags.app, inputs))
        return STATUS_FAILED;

    g_autoptr(GPtrArray) tables = tables_for_skin(&flags.app);
    g_autoptr(App) app = app_new(ALL_SCENES, &flags.app, &error);
    if (!app)
        return command_fail(NULL, error);
    if (flags.source != SOURCE_REPLAY) {
        request.play.options = preferences_play_options(app_settings(app), request.chart->mode);
        request.play.options.seed = seed;
        apply_choices(&choices, request.chart->mode, &request.play.options);
    }
    ChartOrigin origin =
        chart_origin_in_tables(tables, NULL, request.chart->sha256, request.chart->md5);
    Screen *screen = play_screen_new(app, &request);
    ((SongScreen *)screen)->origin = origin;
    app_push(app, screen);
    return app_run(app) ? STATUS_DONE : STATUS_FAILED;
}

// ---- shmup ----

static bool parse_shmup(Invocation *invocation, SessionFlags *flags, int *difficulty, int *ship,
                        ShmupOptions *options) {
    g_autofree char *difficulty_name = NULL;
    g_autofree char *ship_name = NULL;
    gboolean no_fail = FALSE;
    double from_beat = NAN;
    const GOptionEntry entries[] = {
        {"difficulty", 0, 0, G_OPTION_ARG_STRING, &difficulty_name,
         "The stage's difficulty: easy, standard or hyper", "NAME"},
        {"ship", 0, 0, G_OPTION_ARG_STRING, &ship_name, "The ship: chord, echo or forte", "NAME"},
        {"no-fail", 0, 0, G_OPTION_ARG_NONE, &no_fail, "Keep flying when the ship's health is gone",
         NULL},
        {"from", 0, 0, G_OPTION_ARG_DOUBLE, &from_beat,
         "Fly once from this beat to the end; the run is not stored", "BEAT"},
        G_OPTION_ENTRY_NULL};
    if (!session_flags_parse(invocation, entries, flags))
        return false;
    if (from_beat < 0 || isinf(from_beat)) {
        command_usage_error(invocation, "--from takes a beat from 0 on");
        return false;
    }
    *options = (ShmupOptions){.no_fail = no_fail,
                              .is_practice = !isnan(from_beat),
                              .from_beat = isnan(from_beat) ? 0 : from_beat};
    return command_choose(invocation, "--difficulty", difficulty_name, DIFFICULTY_NAMES,
                          DIFFICULTY_COUNT, difficulty) &&
           command_choose(invocation, "--ship", ship_name, SHIP_NAMES, SHIP_COUNT, ship);
}

static void print_shmup_result(void *data, const SessionResult *result) {
    const Invocation *invocation = data;
    const ShmupResult *totals = &result->run.totals;
    warn_unsaved(result->save_problem);
    g_autoptr(json_t) record = json_pack(
        "{so so ss ss sI si si si si sb sI ss si si si si si si ss? ss}", "id",
        result->id ? json_integer(result->id) : json_null(), "stage",
        output_string(result->run.stage), "difficulty", DIFFICULTY_NAMES[result->run.difficulty],
        "ship", totals->ship, "score", (json_int_t)totals->score, "hits", totals->hits, "grazes",
        totals->grazes, "kills", totals->kills, "bombs", totals->bombs, "cleared", totals->cleared,
        "bullets_fired", (json_int_t)totals->bullets_fired, "state_hash", totals->state_hash,
        "notes", totals->notes, "pgreat", totals->pgreat, "great", totals->great, "good",
        totals->good, "missed", totals->missed, "strays", totals->strays, "grade",
        totals->notes > 0 ? DJ_RANK_NAMES[totals->grade] : NULL, "lamp", LAMP_NAMES[totals->lamp]);
    output_record(record, invocation->json);
    (void)fflush(stdout);
}

static bool load_stage(const Invocation *invocation, const SessionFlags *flags,
                       SessionRequest *request) {
    const char *path = invocation->arguments[0];
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    ChartOptions options = chart_flags_repeatable(&flags->chart);
    if (!request_load_stage(request, path, library_setup_find_chart, &options, diagnostics)) {
        output_failed_file(path, diagnostics, invocation->json);
        return false;
    }
    diagnostics_print(diagnostics, stderr);
    return session_flags_read_input(flags, &request->events, invocation->json);
}

static Status run_shmup(Invocation *invocation) {
    g_auto(SessionFlags) flags = {0};
    g_auto(SessionRequest) request = {.report = print_shmup_result, .report_data = invocation};
    int difficulty = NOT_GIVEN;
    int ship = NOT_GIVEN;
    if (!parse_shmup(invocation, &flags, &difficulty, &ship, &request.run.options))
        return STATUS_USAGE;
    request.source = flags.source;
    request.run.seed = flags.seed;

    g_autoptr(GError) error = NULL;
    bool is_replay = flags.source == SOURCE_REPLAY;
    if (is_replay && !request_replay_run(&request, flags.replay_id, NULL, &error))
        return fail_replay(NULL, error, invocation->json);
    if (!is_replay && !load_stage(invocation, &flags, &request))
        return STATUS_FAILED;
    CommandInputs inputs = {.song = is_replay ? request.chart->path : invocation->arguments[0],
                            .chart_flags = &flags.chart,
                            .stage = is_replay ? request.run.stage : NULL,
                            .file = flags.input_path};
    if (!session_guard_shots(invocation, &flags.app, inputs))
        return STATUS_FAILED;

    g_autoptr(App) app = app_new(ALL_SCENES, &flags.app, &error);
    if (!app)
        return command_fail(NULL, error);
    if (!is_replay) {
        const Settings *settings = app_settings(app);
        request.run.difficulty =
            difficulty == NOT_GIVEN ? settings_int(settings, SETTING_SHMUP_DIFFICULTY) : difficulty;
        request.run.options.ship =
            ship == NOT_GIVEN ? settings_int(settings, SETTING_SHMUP_SHIP) : ship;
        request.run.options.no_fail |= settings_is_on(settings, SETTING_SHMUP_NO_FAIL);
    }
    app_push(app, shmup_screen_new(app, &request));
    return app_run(app) ? STATUS_DONE : STATUS_FAILED;
}

const Command PLAY_COMMANDS[] = {
    {
        .name = "",
        .arguments = "",
        .summary = "Open song select: the whole game",
        .example = "--skin default",
        .run = run_select,
    },
    {
        .name = "play",
        .arguments = "CHART",
        .max_arguments = 1,
        .summary = "Play a BMS or bmson chart",
        .example = "play song/hyper.bms --gauge hard --lanes random",
        .writes_files = true,
        .run = run_play,
    },
    {
        .name = "shmup",
        .arguments = "STAGE|CHART",
        .max_arguments = 1,
        .summary = "Fly a stage, or the one generated from a chart",
        .example = "shmup song/comet.stage --difficulty hyper",
        .writes_files = true,
        .run = run_shmup,
    },
    {0},
};
