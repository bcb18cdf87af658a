#include "base/error.h"
#include "base/limits.h"
#include "commands/output.h"
#include "commands/playing/session_flags.h"
#include "play/preferences.h"
#include "screens/play/play_screen.h"

#include <math.h>

enum { NOT_GIVEN = -1 };

// What the command line asks for over the player's settings.
typedef struct {
    int rules, gauge, lanes, ln;
    gboolean flip;
    bool has_range;
    int from_measure, to_measure;
    int speed_percent;
} Choices;

static bool read_range(const Invocation *invocation, const char *text, Choices *choices) {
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

static bool parse(Invocation *invocation, SessionFlags *flags, Choices *choices) {
    g_autofree char *rules = NULL;
    g_autofree char *gauge = NULL;
    g_autofree char *lanes = NULL;
    g_autofree char *ln = NULL;
    g_autofree char *range = NULL;
    *choices = (Choices){NOT_GIVEN, NOT_GIVEN, NOT_GIVEN, NOT_GIVEN, .speed_percent = 100};
    const GOptionEntry entries[] = {
        {"rules", 0, 0, G_OPTION_ARG_STRING, &rules, "lr2 (beatoraja for 9 keys) or beatoraja",
         "NAME"},
        {"gauge", 0, 0, G_OPTION_ARG_STRING, &gauge, "normal, assist, easy, hard, exhard or hazard",
         "NAME"},
        {"lanes", 0, 0, G_OPTION_ARG_STRING, &lanes, "normal, mirror, random, r-random or s-random",
         "NAME"},
        {"flip", 0, 0, G_OPTION_ARG_NONE, &choices->flip, "Swap the sides in double play", NULL},
        {"ln", 0, 0, G_OPTION_ARG_STRING, &ln, "Long notes: ln, cn or hcn", "NAME"},
        {"practice", 0, 0, G_OPTION_ARG_STRING, &range, "Loop these measures; not stored",
         "FROM:TO"},
        {"speed", 0, 0, G_OPTION_ARG_INT, &choices->speed_percent,
         "Practise at 50 to 200 percent; not stored", "PERCENT"},
        G_OPTION_ENTRY_NULL};
    if (!session_flags_parse(invocation, entries, flags))
        return false;
    if (choices->speed_percent < PRACTICE_SLOWEST_PERCENT ||
        choices->speed_percent > PRACTICE_FASTEST_PERCENT) {
        command_usage_error(invocation, "--speed takes %d to %d percent", PRACTICE_SLOWEST_PERCENT,
                            PRACTICE_FASTEST_PERCENT);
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

static void apply_choices(const Choices *choices, PlayOptions *options) {
    if (choices->rules != NOT_GIVEN)
        options->rules = choices->rules;
    if (choices->gauge != NOT_GIVEN)
        options->gauge = choices->gauge;
    if (choices->lanes != NOT_GIVEN)
        options->lanes = options->lanes_p2 = choices->lanes;
    if (choices->ln != NOT_GIVEN)
        options->ln = choices->ln;
    options->flip |= choices->flip;
    options->practice = choices->has_range;
    options->practice_from = choices->from_measure;
    options->practice_to = choices->to_measure;
    options->speed_percent = choices->speed_percent;
}

static void print_result(void *data, const PlayResult *result) {
    const Invocation *invocation = data;
    const Totals *totals = &result->totals;
    session_warn_unsaved(result->save_problem);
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
        record, json_pack("{si si sf ss so si sb sb sI}", "bp", totals_bp(totals), "max_combo",
                          totals->max_combo, "gauge", result->gauge, "lamp",
                          LAMP_NAMES[result->lamp], "mean_error_ms", output_number(mean_error_ms),
                          "missing_sounds", result->missing_sounds, "finished",
                          result->ending == ENDING_FINISHED, "untouched",
                          totals_are_untouched(totals), "seed", (json_int_t)result->options.seed));
    output_record(record, invocation->json);
    (void)fflush(stdout);
}

static bool check_chart(const Chart *chart, const Choices *choices, GError **error) {
    size_t last_measure = chart->measure_count - 2;
    if (choices->has_range && (size_t)choices->from_measure > last_measure)
        return error_set(error, ERROR_BAD_INPUT, "there is no measure %d; the last is %zu",
                         choices->from_measure, last_measure);
    if (choices->has_range && chart->measures[choices->from_measure].time_s > LIMIT_CHART_SECONDS)
        return error_set(error, ERROR_LIMIT, "measure %d starts past the limit of %d seconds",
                         choices->from_measure, LIMIT_CHART_SECONDS);
    return play_check_length(chart, error);
}

static Status run(Invocation *invocation) {
    g_auto(SessionFlags) flags = {0};
    Choices choices = {0};
    if (!parse(invocation, &flags, &choices))
        return STATUS_USAGE;
    const char *path = invocation->arguments[0];
    uint64_t seed = flags.has_seed || flags.app.headless ? flags.seed : preferences_fresh_seed();
    g_autoptr(GError) error = NULL;
    g_auto(PlayRequest)
        request = {.source = flags.source, .report = print_result, .report_data = invocation};

    if (flags.source == SOURCE_REPLAY) {
        if (!play_request_replay(&request, flags.replay_id, path, &error))
            return session_fail_replay(path, error, invocation->json);
    } else {
        ChartOptions options = flags.app.headless ? chart_options_repeatable(&flags.chart)
                                                  : chart_options_seeded(&flags.chart, seed);
        request.chart = chart_options_load(path, &options, invocation->json);
        request.encoding = g_strdup(flags.chart.encoding);
        if (!request.chart || !session_flags_read_input(&flags, &request.events, invocation->json))
            return STATUS_FAILED;
        if (!check_chart(request.chart, &choices, &error))
            return session_fail(path, error, invocation->json);
    }
    CommandInputs inputs = {
        .song = request.chart->path, .chart_flags = &flags.chart, .file = flags.input_path};
    if (!session_guard_shots(invocation, &flags.app, inputs))
        return STATUS_FAILED;

    g_autoptr(App) app = app_new(&flags.app, &error);
    if (!app)
        return command_fail(NULL, error);
    if (flags.source != SOURCE_REPLAY) {
        request.options = preferences_play_options(app_settings(app), request.chart->mode);
        request.options.seed = seed;
        apply_choices(&choices, &request.options);
    }
    app_push(app, play_screen_new(app, &request));
    return app_run(app) ? STATUS_DONE : STATUS_FAILED;
}

const Command play_command = {
    .name = "play",
    .arguments = "CHART",
    .max_arguments = 1,
    .summary = "Play a BMS or bmson chart",
    .example = "play song/hyper.bms --gauge hard --lanes random",
    .writes_files = true,
    .run = run,
};
