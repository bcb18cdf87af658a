// Starting a stage and watching it grow: `stage new` and `stage preview`.
#include "base/error.h"
#include "base/files.h"
#include "commands/output.h"
#include "commands/session_flags.h"
#include "commands/stage_source.h"
#include "commands/stage_starter.h"
#include "screens/scenes.h"
#include "screens/stage_preview/stage_preview_screen.h"

// ---- stage new ----

typedef struct {
    char *path;
    char *bytes;
    size_t size;
} NewFile;

static void new_file_clear(void *data) {
    NewFile *file = data;
    g_free(file->path);
    g_free(file->bytes);
}

// Takes both.
static void add_text(GArray *files, char *path, char *text) {
    NewFile file = {path, text, strlen(text)};
    g_array_append_val(files, file);
}

// Tiled needs the sheets where it can find them, wherever the game is installed.
static bool add_tilesets(GArray *files, const char *folder) {
    for (BundledSheet sheet = 0; sheet < SHEET_COUNT; sheet++) {
        g_autofree char *picture = bundled_sheet_path(sheet);
        g_autofree char *tileset = bundled_tileset_path(sheet);
        const char *sources[] = {picture, tileset};
        for (size_t i = 0; i < G_N_ELEMENTS(sources); i++) {
            g_autoptr(GError) error = NULL;
            NewFile file = {0};
            file.bytes = file_read(sources[i], LIMIT_TEXT_BYTES, &file.size, &error);
            if (!file.bytes) {
                command_fail(sources[i], error);
                return false;
            }
            g_autofree char *name = g_path_get_basename(sources[i]);
            file.path = g_build_filename(folder, STARTER_TILES, name, NULL);
            g_array_append_val(files, file);
        }
    }
    return true;
}

static bool would_lose_work(const NewFile *file) {
    size_t size = 0;
    g_autofree char *bytes = file_read(file->path, file->size, &size, NULL);
    bool is_same = bytes && size == file->size && memcmp(bytes, file->bytes, size) == 0;
    return !is_same && (g_file_test(file->path, G_FILE_TEST_EXISTS) || file_is_link(file->path));
}

// None is written unless all may be.
static Status write_new_files(const Invocation *invocation, const GArray *files) {
    g_autoptr(GError) error = NULL;
    for (guint i = 0; i < files->len; i++) {
        const NewFile *file = &g_array_index(files, NewFile, i);
        if (!output_guard_allows(invocation, file->path, WRITES_FOLDER, NULL))
            return STATUS_FAILED;
        if (!invocation->force && would_lose_work(file)) {
            error_set(&error, ERROR_BAD_INPUT,
                      "it already exists, and is left as it is without --force");
            return command_fail(file->path, error);
        }
    }
    for (guint i = 0; i < files->len; i++) {
        const NewFile *file = &g_array_index(files, NewFile, i);
        if (!file_write(file->path, file->bytes, file->size, &error))
            return command_fail(file->path, error);
    }
    return STATUS_DONE;
}

static Status run_stage_new(Invocation *invocation) {
    g_autofree char *chart_path = NULL;
    const GOptionEntry entries[] = {
        {"chart", 0, 0, G_OPTION_ARG_FILENAME, &chart_path, "The chart that it is for", "FILE"},
        G_OPTION_ENTRY_NULL};
    g_auto(ChartFlags) flags = {0};
    if (!chart_flags_parse(invocation, entries, &flags))
        return STATUS_USAGE;
    if (!chart_path)
        return command_usage_error(invocation, "name the stage's chart with --chart FILE");
    const char *folder = invocation->arguments[0];
    if (!output_guard_allows(invocation, folder, WRITES_FOLDER, NULL))
        return STATUS_FAILED;
    ChartOptions options = chart_flags_repeatable(&flags);
    g_autoptr(Chart) chart = command_load_chart(chart_path, &options, invocation->json);
    if (!chart)
        return STATUS_FAILED;

    g_autofree char *absolute = file_absolute_path(folder);
    g_autofree char *name = g_filename_display_basename(absolute);
    g_autofree char *file_name = g_strconcat(name, ".stage", NULL);
    g_autofree char *stage = g_build_filename(folder, file_name, NULL);
    g_autofree char *map = g_build_filename(folder, STARTER_MAP, NULL);
    g_autofree char *chart_name = stage_source_chart_name(stage, chart_path);
    g_autoptr(GArray) files = g_array_new(FALSE, FALSE, sizeof(NewFile));
    g_array_set_clear_func(files, new_file_clear);
    add_text(files, g_strdup(stage), stage_starter_text(name, chart, chart_name));
    add_text(files, g_strdup(map), stage_starter_map());
    if (!add_tilesets(files, folder) || write_new_files(invocation, files) != STATUS_DONE)
        return STATUS_FAILED;
    g_autoptr(json_t) record =
        json_pack("{so so}", "stage", output_string(stage), "map", output_string(map));
    output_record(record, invocation->json);
    return STATUS_DONE;
}

// ---- stage preview ----

static Status show_preview(const AppOptions *app_options, const StagePreviewOptions *options) {
    g_autoptr(GError) error = NULL;
    // A stage with an error opens, to be mended. One that is not there is a slip of the hand.
    if (!file_check_regular(options->path, &error))
        return command_fail(options->path, error);
    if (chart_has_extension(options->path)) {
        error_set(&error, ERROR_BAD_INPUT,
                  "this is a chart; `stage new` or `stage generate` makes a stage of it");
        return command_fail(options->path, error);
    }
    g_autoptr(App) app = app_new(ALL_SCENES, app_options, &error);
    if (!app)
        return command_fail(NULL, error);
    Screen *screen = stage_preview_screen_new(app, options);
    if (!screen)
        return STATUS_FAILED;
    app_push(app, screen);
    return app_run(app) ? STATUS_DONE : STATUS_FAILED;
}

static Status run_stage_preview(Invocation *invocation) {
    g_autofree char *pattern = NULL;
    g_auto(GStrv) shot_texts = NULL;
    gboolean is_paused = FALSE, shows_hitboxes = FALSE, is_headless = FALSE;
    double from_beat = 0;
    const GOptionEntry entries[] = {
        {"from", 0, 0, G_OPTION_ARG_DOUBLE, &from_beat, "Start on this beat", "BEAT"},
        {"paused", 0, 0, G_OPTION_ARG_NONE, &is_paused, "Start the preview paused", NULL},
        {"pattern", 0, 0, G_OPTION_ARG_STRING, &pattern, "Show this pattern alone", "NAME"},
        {"hitboxes", 0, 0, G_OPTION_ARG_NONE, &shows_hitboxes, "Show the hit circles", NULL},
        {"shot", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &shot_texts,
         "Save the frame at song time T, and open no window; repeatable", "T:FILE.png"},
        {"headless", 0, 0, G_OPTION_ARG_NONE, &is_headless, "Open no window or sound device", NULL},
        G_OPTION_ENTRY_NULL};
    g_auto(StageFlags) flags = {0};
    g_autoptr(GArray) shots = NULL;
    AppOptions app = {0};
    if (!stage_flags_parse(invocation, entries, &flags) ||
        !session_read_shots(invocation, shot_texts, &shots, &app))
        return STATUS_USAGE;
    if (!(from_beat >= 0 && from_beat <= LIMIT_CHART_NUMBER))
        return command_usage_error(invocation, "--from takes a beat from 0 up");
    for (size_t i = 0; i < app.shot_count; i++)
        if (app.shots[i].of_result || app.shots[i].time_us > seconds_to_us(LIMIT_STAGE_SECONDS))
            return command_usage_error(invocation, "--shot takes a time within the stage");
    app.headless = is_headless || app.shot_count > 0;
    const StagePreviewOptions options = {.path = invocation->arguments[0],
                                         .chart = chart_flags_repeatable(&flags.chart),
                                         .difficulty = flags.difficulty,
                                         .seed = flags.seed,
                                         .pattern = pattern,
                                         .from_beat = from_beat,
                                         .starts_paused = is_paused,
                                         .shows_hitboxes = shows_hitboxes};
    if (!session_guard_shots(invocation, &app,
                             (CommandInputs){.song = options.path, .chart_flags = &flags.chart}))
        return STATUS_FAILED;
    return show_preview(&app, &options);
}

const Command STAGE_WORKBENCH_COMMANDS[] = {
    {
        .name = "stage new",
        .arguments = "DIR",
        .min_arguments = 1,
        .max_arguments = 1,
        .summary = "Start a stage for a chart, with a map for Tiled",
        .example = "stage new battery --chart song/hyper.bms",
        .writes_files = true,
        .run = run_stage_new,
    },
    {
        .name = "stage preview",
        .arguments = "STAGE",
        .min_arguments = 1,
        .max_arguments = 1,
        .summary = "Show a stage on its song's timeline, and again on each save",
        .example = "stage preview song/comet.stage --from 64",
        .writes_files = true,
        .run = run_stage_preview,
    },
    {0},
};
