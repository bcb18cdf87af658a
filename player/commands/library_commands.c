// The commands of the song library: `scan`, `songs`, `install`, `take-over`.
#include "base/error.h"
#include "base/keys.h"
#include "base/text.h"
#include "base/unix_time.h"
#include "chart/chart.h"
#include "chart/encoding_choices.h"
#include "commands/command.h"
#include "commands/output.h"
#include "commands/player_data.h"
#include "db/scores/summaries.h"
#include "library/chart_query.h"
#include "library/install/install.h"
#include "library/scan.h"
#include "library/stage_ratings.h"
#include "library/table_store.h"
#include "platform/platform.h"
#include "rules/grade.h"
#include "rules/options.h"
#include "screens/library_setup.h"
#include "shmup/field.h"

#define CLEAR_LINE "\r\033[K"

static void show_progress(const ScanProgress *progress, void *unused) {
    fprintf(stderr, CLEAR_LINE "Reading charts: %zu of %zu%s", (size_t)progress->read,
            (size_t)progress->found, progress->has_found_all ? "" : "+");
}

static void print_warnings_within(const Diagnostics *diagnostics, const char *folder) {
    for (size_t i = 0; i < diagnostics_count(diagnostics); i++) {
        const Diagnostic *warning = diagnostics_get(diagnostics, i);
        if (library_path_is_within(warning->place.file, folder))
            command_warn(warning->place.file, "%s", warning->message);
    }
}

// Scans, with progress on a terminal, and prints why if it fails. Warnings are printed only about
// files within `warn_within`, or about all for NULL.
static bool scan_library(const LibraryConfig *config, const char *warn_within, ScanResult *result) {
    platform_keep_freed_memory();
    bool is_terminal = g_log_writer_supports_color(platform_file_descriptor(stderr));
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(GError) error = NULL;
    ScanOptions options = {.on_progress = is_terminal ? show_progress : NULL};
    bool succeeded = scan_run(config, options, result, diagnostics, &error);
    if (is_terminal)
        fputs(CLEAR_LINE, stderr);
    if (warn_within != NULL)
        print_warnings_within(diagnostics, warn_within);
    else
        diagnostics_print(diagnostics, stderr);
    if (!succeeded)
        command_fail(config->database, error);
    return succeeded;
}

// ---- scan ----

// With an encoding a chart may be named too, and is not added to the song folders.
static bool take_path(Settings *settings, const char *path, const char *encoding, GError **error) {
    if (encoding == NULL)
        return library_setup_add_folder(settings, path, error);
    g_autofree char *real = library_real_path(path);
    bool is_chart = chart_has_extension(path) && g_file_test(path, G_FILE_TEST_IS_REGULAR);
    if (!is_chart && !g_file_test(real, G_FILE_TEST_IS_DIR))
        return error_set(error, ERROR_NOT_FOUND, "no such folder or chart");
    return (is_chart || library_setup_add_folder(settings, path, error)) &&
           encoding_choices_set(is_chart ? path : real, ENCODING_FOR_ALL, encoding, error);
}

static Status run_scan(Invocation *invocation) {
    g_autofree char *encoding = NULL;
    const GOptionEntry entries[] = {
        {"encoding", 0, 0, G_OPTION_ARG_STRING, &encoding,
         "Remember the encoding of these folders or charts, such as CP949; auto forgets it",
         "NAME"},
        {0},
    };
    if (!command_parse(invocation, entries))
        return STATUS_USAGE;
    if (encoding != NULL && invocation->argument_count == 0)
        return command_usage_error(invocation, "--encoding needs the folders or charts it is for");
    if (encoding != NULL && !encoding_choices_accept(encoding))
        return command_usage_error(
            invocation, "cannot scan in '%s'; try CP932, CP949, GBK, Big5, CP1252, UTF-8 or auto",
            encoding);
    Status status = STATUS_DONE;
    g_autoptr(Settings) settings = command_load_settings();
    for (char **folder = invocation->arguments; *folder != NULL; folder++) {
        g_autoptr(GError) error = NULL;
        if (!take_path(settings, *folder, encoding, &error))
            status = output_failure(*folder, error, invocation->json);
    }

    g_autoptr(LibraryConfig) config = library_setup_config(settings);
    ScanResult result;
    if (!scan_library(config, NULL, &result))
        return STATUS_FAILED;
    g_autoptr(json_t) record =
        json_pack("{s:I, s:I, s:I, s:I, s:I, s:I}", "charts", (json_int_t)result.charts, "added",
                  (json_int_t)result.added, "updated", (json_int_t)result.updated, "removed",
                  (json_int_t)result.removed, "failed", (json_int_t)result.failed, "unavailable",
                  (json_int_t)result.unavailable);
    output_record(record, invocation->json);
    return status;
}

// ---- songs ----

static ScoreSummaries *load_summaries(StageSummaries **stages) {
    g_autofree char *path = scores_default_path();
    g_autoptr(GError) error = NULL;
    g_autoptr(ScoreDb) scores = scores_open_own_if_any(&error);
    ScoreSummaries *summaries = scores != NULL ? scores_load_summaries(scores, &error) : NULL;
    *stages = summaries != NULL ? scores_load_stage_summaries(scores, &error) : NULL;
    if (error != NULL)
        command_warn(path, "%s; lamps are not shown", error->message);
    return summaries;
}

// What the shmup knows of the charts' generated stages, at one difficulty.
typedef struct {
    StageRatings *ratings;
    const StageSummaries *summaries;
    int difficulty;
    bool is_flown;
} Stages;

static StageFacts stage_of(const Stages *stages, const LibraryChart *chart) {
    StageRating known = stage_ratings_of_chart(stages->ratings, chart, stages->difficulty);
    const StageSummary *runs = stage_summaries_of_chart(stages->summaries, chart->sha256);
    return (StageFacts){known.rating, known.is_estimate,
                        stage_summary_at(runs, stages->difficulty)};
}

static const char *lamp_of(ChartFacts facts) {
    return facts.best != NULL ? facts.best->lamp : NULL;
}

static const char *stage_lamp_of(StageFacts stage) {
    return stage.best != NULL ? lamp_name_of_rank(stage.best->lamp_rank) : NULL;
}

static const char *stage_grade_of(StageFacts stage) {
    return stage.best != NULL && stage.best->grade != SCORE_NONE ? DJ_RANK_NAMES[stage.best->grade]
                                                                 : NULL;
}

static json_t *describe_for_people(ChartFacts facts, bool shows_stage) {
    const LibraryChart *chart = facts.chart;
    g_autofree char *title = g_strchomp(g_strjoin(" ", chart->title, chart->subtitle, NULL));
    json_t *row = json_pack("{s:s, s:s, s:s}", "title", title, "artist", chart->artist, "mode",
                            mode_name(chart->mode));
    if (!facts.is_flown)
        json_object_update_new(
            row, json_pack("{s:i, s:s?}", "level", chart->level, "lamp", lamp_of(facts)));
    if (shows_stage)
        json_object_update_new(row, json_pack("{s:o, s:s?, s:s?}", "rating",
                                              json_sprintf("%d%s", facts.stage.rating,
                                                           facts.stage.is_estimate ? "?" : ""),
                                              "stage_grade", stage_grade_of(facts.stage),
                                              "stage_lamp", stage_lamp_of(facts.stage)));
    json_object_set_new(row, "file", output_string(chart->path));
    return row;
}

static json_t *describe_for_scripts(ChartFacts facts) {
    const LibraryChart *chart = facts.chart;
    return json_pack(
        "{s:o, s:s, s:s, s:s, s:s, s:s, s:s, s:i, s:i, s:s?, s:b, s:i, s:b, s:s?, s:s?}", "file",
        output_string(chart->path), "title", chart->title, "subtitle", chart->subtitle, "artist",
        chart->artist, "sha256", chart->sha256, "md5", chart->md5, "mode", mode_name(chart->mode),
        "level", chart->level, "notes", chart->notes, "lamp", lamp_of(facts), "available",
        chart->is_available, "rating", facts.stage.rating, "rating_is_estimate",
        facts.stage.is_estimate, "stage_grade", stage_grade_of(facts.stage), "stage_lamp",
        stage_lamp_of(facts.stage));
}

typedef struct {
    ChartFacts facts;
    double sort_key;
    const char *sort_text;
} Match;

static int compare_matches(const void *left, const void *right) {
    const Match *a = left, *b = right;
    int order = (a->sort_key > b->sort_key) - (a->sort_key < b->sort_key);
    return order != 0 ? order : strcmp(a->sort_text, b->sort_text);
}

static GArray *find_matches(const Catalog *catalog, const ChartQuery *query,
                            const ScoreSummaries *summaries, const Chances *chances,
                            const Stages *stages) {
    ListingSort sort = chart_query_sort(query, LISTING_SORT_TITLE);
    GArray *matches = g_array_new(false, false, sizeof(Match));
    for (size_t i = 0; i < catalog->chart_count; i++) {
        const LibraryChart *chart = &catalog->charts[i];
        ChartFacts facts = {
            .chart = chart,
            .best = summaries ? score_summaries_find(summaries, chart->sha256, chart->md5) : NULL,
            .chances = chances ? chances_of_chart(chances, chart) : NULL,
            .stage = stage_of(stages, chart),
            .is_flown = stages->is_flown};
        Match match = {facts, chart_sort_key(facts, sort),
                       sort == LISTING_SORT_ARTIST ? chart->artist_key : ""};
        if (chart_query_matches(query, facts))
            g_array_append_val(matches, match);
    }
    g_array_sort(matches, compare_matches);
    return matches;
}

static void print_matches(const GArray *matches, bool shows_stages, bool json) {
    g_autoptr(json_t) rows = json_array();
    for (guint i = 0; i < matches->len; i++) {
        ChartFacts facts = g_array_index(matches, Match, i).facts;
        if (json) {
            g_autoptr(json_t) record = describe_for_scripts(facts);
            output_record(record, true);
        } else {
            json_array_append_new(rows, describe_for_people(facts, shows_stages));
        }
    }
    output_table(rows, OUTPUT_TEXT);
}

static Status run_songs(Invocation *invocation) {
    gboolean is_flown = FALSE;
    g_autofree char *difficulty_name = NULL;
    const GOptionEntry entries[] = {
        {"shmup", 0, 0, G_OPTION_ARG_NONE, &is_flown,
         "Take levels, lamps and bests as those of each chart's shmup stage", NULL},
        {"difficulty", 0, 0, G_OPTION_ARG_STRING, &difficulty_name,
         "The stages' difficulty: easy, standard (the default) or hyper", "NAME"},
        {0},
    };
    int difficulty = DIFFICULTY_STANDARD;
    if (!command_parse(invocation, entries) ||
        !command_choose(invocation, "--difficulty", difficulty_name, DIFFICULTY_NAMES,
                        DIFFICULTY_COUNT, &difficulty))
        return STATUS_USAGE;
    g_autoptr(LibraryConfig) config = command_library_config();
    g_autoptr(GError) error = NULL;
    g_autoptr(Catalog) catalog = scan_load_catalog(config, &error);
    if (catalog == NULL)
        return command_fail(config->database, error);

    g_autofree char *text = g_strjoinv(" ", invocation->arguments);
    g_autoptr(GPtrArray) tables = *text ? table_store_load(config, NULL) : g_ptr_array_new();
    g_autoptr(ChartQuery) query = chart_query_parse(text, catalog, tables, unix_now(), &error);
    if (query == NULL)
        return command_usage_error(invocation, "%s", error->message);
    g_autoptr(ScoreDb) scores =
        chart_query_asks_rivals(query) ? scores_open_own_if_any(NULL) : NULL;
    g_autoptr(RivalSummaries) rivals =
        scores ? scores_load_rival_summaries(scores, NULL, NULL) : NULL;
    chart_query_set_rivals(query, rivals);
    if (chart_query_warning(query) != NULL)
        command_warn("songs", "%s", chart_query_warning(query));

    g_autoptr(StageSummaries) runs = NULL;
    g_autoptr(ScoreSummaries) summaries = load_summaries(&runs);
    g_autoptr(StageRatings) ratings = stage_ratings_new(config, NULL, NULL);
    stage_ratings_read(ratings);
    g_autoptr(Chances) chances =
        chart_query_asks_chances(query) ? chances_load(config, catalog, tables, summaries) : NULL;
    g_autoptr(GArray) matches = find_matches(catalog, query, summaries, chances,
                                             &(Stages){ratings, runs, difficulty, is_flown});
    print_matches(matches, is_flown || difficulty_name || chart_query_asks_stages(query),
                  invocation->json);
    if (catalog->chart_count == 0 && !invocation->json)
        puts("The library is empty. Add a song folder with `beatfall scan DIR`.");
    return STATUS_DONE;
}

// ---- install ----

// Returns the row to print, or NULL once it has reported a failure.
static json_t *install(Settings *settings, const char *path, bool json) {
    g_autoptr(LibraryConfig) config = library_setup_config(settings);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_auto(InstallResult) result = {0};
    g_autoptr(GError) error = NULL;
    atomic_bool is_interrupted = false;
    PlatformInterruption *interruption = platform_hold_interruption(&is_interrupted);
    bool succeeded = install_run(config, path, &is_interrupted, &result, diagnostics, &error);
    platform_release_interruption(interruption);
    diagnostics_print(diagnostics, stderr);
    if (!succeeded || (result.kind == INSTALL_SONG_FOLDER &&
                       !library_setup_add_folder(settings, result.destination, &error))) {
        output_failure(path, error, json);
        return NULL;
    }

    g_autoptr(LibraryConfig) new_config = library_setup_config(settings);
    ScanResult scanned = {0};
    if (result.kind != INSTALL_SKIN && !scan_library(new_config, result.destination, &scanned))
        return NULL;
    size_t charts = result.kind == INSTALL_SONG_FOLDER ? scanned.added : result.charts;
    return json_pack("{s:o, s:s, s:I, s:I, s:I, s:o}", "file", output_string(path), "kind",
                     install_kind_name(result.kind), "charts", (json_int_t)charts, "skins",
                     (json_int_t)result.skins, "new_files", (json_int_t)result.new_files,
                     "destination", output_string(result.destination));
}

static Status run_install(Invocation *invocation) {
    if (!command_parse(invocation, NULL))
        return STATUS_USAGE;
    g_autoptr(Settings) settings = command_load_settings();
    g_autoptr(json_t) rows = json_array();
    Status status = STATUS_DONE;
    for (char **path = invocation->arguments; *path != NULL; path++) {
        g_autoptr(json_t) row = install(settings, *path, invocation->json);
        if (row == NULL)
            status = STATUS_FAILED;
        else if (invocation->json)
            output_record(row, true);
        else
            json_array_append(rows, row);
    }
    output_table(rows, OUTPUT_TEXT);
    return status;
}

// ---- take-over ----

static const char *const TAKEN_FIELDS[TAKEN_KIND_COUNT] = {
    [TAKEN_SONG_FOLDERS] = "song_folders",
    [TAKEN_SCORES] = "scores",
    [TAKEN_TABLES] = "tables",
    [TAKEN_FAVOURITES] = "favourites",
    [TAKEN_SKIN_PACKS] = "skin_packs",
    [TAKEN_SCREEN_SKINS] = "screen_skins",
    [TAKEN_SKIN_OPTIONS] = "skin_options",
    [TAKEN_MENU_SOUNDS] = "menu_sounds",
};

static json_t *describe_takeover(const char *path, const Takeover *takeover, size_t charts) {
    json_t *record =
        json_pack("{s:o, s:s, s:o, s:I}", "file", output_string(path), "program", takeover->program,
                  "player", output_string(takeover->player), "charts", (json_int_t)charts);
    json_t *known = json_object(), *names = json_object(), *problems = json_array();
    for (TakenKind kind = 0; kind < TAKEN_KIND_COUNT; kind++) {
        const Taken *taken = &takeover->taken[kind];
        json_t *list = json_array();
        for (guint i = 0; i < taken->names->len; i++)
            json_array_append_new(list, output_string(taken->names->pdata[i]));
        json_object_set_new(record, TAKEN_FIELDS[kind], json_integer((json_int_t)taken->added));
        json_object_set_new(known, TAKEN_FIELDS[kind], json_integer((json_int_t)taken->known));
        json_object_set_new(names, TAKEN_FIELDS[kind], list);
    }
    for (size_t i = 0; i < diagnostics_count(takeover->problems); i++) {
        const Diagnostic *problem = diagnostics_get(takeover->problems, i);
        json_array_append_new(problems,
                              json_pack("{s:o, s:o}", "name", output_string(problem->place.file),
                                        "cause", output_string(problem->message)));
    }
    json_object_set_new(record, "known", known);
    json_object_set_new(record, "names", names);
    json_object_set_new(record, "problems", problems);
    return record;
}

static void print_takeover(const Takeover *takeover, size_t charts) {
    g_autofree char *player = takeover->player ? text_for_terminal(takeover->player) : NULL;
    printf("From %s%s%s:\n", takeover->program, player ? ", as " : "", player ? player : "");
    for (TakenKind kind = 0; kind < TAKEN_KIND_COUNT; kind++) {
        const Taken *taken = &takeover->taken[kind];
        g_autofree char *label = g_strdelimit(g_strdup(TAKEN_FIELDS[kind]), "_", ' ');
        printf("  %-14s%zu new", label, taken->added);
        if (taken->known > 0)
            printf(", %zu here already", taken->known);
        putchar('\n');
        for (guint i = 0; i < taken->names->len; i++) {
            g_autofree char *name = text_for_terminal(taken->names->pdata[i]);
            printf("    %s\n", name);
        }
    }
    printf("Charts in the library: %zu\n", charts);
}

static void ask_for_player(Takeover *takeover, const char *path, const char *wanted) {
    g_autofree char *names = g_strjoinv(", ", takeover->players);
    Place place = {.file = path};
    if (!wanted)
        diagnostics_error(takeover->problems, place,
                          "%u players are here: %s; choose one with --player NAME",
                          g_strv_length(takeover->players), names);
    else
        diagnostics_error(takeover->problems, place, "there is no player '%s' here%s%s", wanted,
                          *names ? "; choose with --player from: " : "", names);
}

static Status run_take_over(Invocation *invocation) {
    g_autofree char *rules_name = NULL;
    g_autofree char *player = NULL;
    const GOptionEntry entries[] = {
        {"player", 0, 0, G_OPTION_ARG_STRING, &player,
         "The player to take over, where there are several", "NAME"},
        {"rules", 0, 0, G_OPTION_ARG_STRING, &rules_name,
         "What beatoraja's scores were played under: beatoraja, or lr2 for LR2oraja", "RULES"},
        {0},
    };
    int rules = -1;
    if (!command_parse(invocation, entries) ||
        !command_choose(invocation, "--rules", rules_name, RULES_NAMES, RULES_COUNT, &rules))
        return STATUS_USAGE;
    const char *path = invocation->arguments[0];
    g_autoptr(Settings) settings = command_load_settings();
    g_autoptr(LibraryConfig) config = library_setup_config(settings);
    atomic_bool is_interrupted = false;
    PlatformInterruption *interruption = platform_hold_interruption(&is_interrupted);
    g_autoptr(Takeover) takeover = library_setup_take_over(
        config, path, player, rules < 0 ? NULL : RULES_NAMES[rules], &is_interrupted);
    takeover_apply(takeover, settings);
    g_autoptr(GError) error = NULL;
    if (!settings_save(settings, &error))
        diagnostics_add_gerror(takeover->problems, settings_path(settings), error);
    platform_release_interruption(interruption);

    if (takeover->players)
        ask_for_player(takeover, path, player);
    if (!takeover->program || takeover->players) {
        output_failed_file(path, takeover->problems, invocation->json);
        return STATUS_FAILED;
    }
    diagnostics_print(takeover->problems, stderr);
    g_autoptr(LibraryConfig) new_config = library_setup_config(settings);
    ScanResult scanned = {0};
    bool is_scanned = scan_library(new_config, NULL, &scanned);
    g_autoptr(json_t) record = describe_takeover(path, takeover, scanned.charts);
    if (invocation->json)
        output_record(record, true);
    else
        print_takeover(takeover, scanned.charts);
    return is_scanned && !diagnostics_first_error(takeover->problems) ? STATUS_DONE : STATUS_FAILED;
}

const Command LIBRARY_COMMANDS[] = {
    {
        .name = "scan",
        .arguments = "[DIR…]",
        .max_arguments = ANY_NUMBER,
        .takes_paths = true,
        .summary = "Add song folders, and bring the library up to date with all of them",
        .example = "scan ~/bms",
        .run = run_scan,
    },
    {
        .name = "songs",
        .arguments = "[QUERY…]",
        .max_arguments = ANY_NUMBER,
        .summary = "Search the library by words, table levels, lamps and more",
        .example = "songs 'table:sl5 lamp<hard bp<=30'",
        .run = run_songs,
    },
    {
        .name = "install",
        .arguments = "ARCHIVE…",
        .min_arguments = 1,
        .max_arguments = ANY_NUMBER,
        .takes_paths = true,
        .summary = "Install songs, extra charts, skins or stages from archives, folders or files",
        .example = "install ~/Downloads/pack.zip",
        .run = run_install,
    },
    {
        .name = "take-over",
        .arguments = "DIR",
        .min_arguments = 1,
        .max_arguments = 1,
        .summary = "Take over the song folders, scores, tables and skins of LR2 or beatoraja",
        .example = "take-over ~/games/beatoraja --player player1",
        .run = run_take_over,
    },
    {0},
};
