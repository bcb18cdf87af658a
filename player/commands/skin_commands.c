// The skin author's commands: `skin new`, `check`, `preview`, `eval`, `import` and `reference`.
#include "app/screen_skin.h"
#include "base/error.h"
#include "base/files.h"
#include "commands/command.h"
#include "commands/output.h"
#include "commands/output_guard.h"
#include "commands/session_flags.h"
#include "commands/skin_state_flags.h"
#include "screens/play/play_names.h"
#include "screens/preview/preview_screen.h"
#include "screens/preview/samples.h"
#include "screens/scenes.h"
#include "skin/beatoraja/pack.h"
#include "skin/check.h"
#include "skin/lr2/import.h"
#include "skin/names.h"
#include "skin/reference.h"
#include "skin/skin.h"
#include "video/movie.h"
#include "video/picture.h"

#include <math.h>
#include <string.h>

// ---- skin new ----

#define STARTER                                                                                  \
    "// This is the default play screen until you change it. To see your changes as you save:\n" \
    "//     beatfall skin preview play.skin\n"                                                   \
    "// For another screen, add a file such as result.skin that extends \"default\" too.\n"      \
    "#TITLE \"%s\"\n"                                                                            \
    "#TYPE \"play\"\n"                                                                           \
    "#EXTENDS \"" SKIN_DEFAULT_NAME "\"\n"                                                       \
    "\n"                                                                                         \
    "// A variable takes the place of the default skin's.\n"                                     \
    "$accent = #ff9f43\n"                                                                        \
    "\n"                                                                                         \
    "// Its parts can be removed, changed or replaced. Try one of these:\n"                      \
    "// remove[progress]\n"                                                                      \
    "// change[score] {a: 128}\n"                                                                \
    "// replace[backdrop] { rect {w: 1280, h: 720, color: #2a1630, color2: #0b0d14} }\n"         \
    "\n"                                                                                         \
    "// Your own elements are drawn on top:\n"                                                   \
    "// text(\"{combo} COMBO\") <combo >= 10> {x: 1248, y: 8, h: 16, ax: right, color: $accent}\n"

static char *title_for(const char *folder) {
    g_autofree char *whole = g_canonicalize_filename(folder, NULL);
    return g_strdelimit(g_filename_display_basename(whole), "\"\r\n", ' ');
}

static Status run_skin_new(Invocation *invocation) {
    if (!command_parse(invocation, NULL))
        return STATUS_USAGE;
    const char *folder = invocation->arguments[0];
    g_autofree char *path = g_build_filename(folder, "play.skin", NULL);
    if (!output_guard_allows(invocation, folder, WRITES_FOLDER, NULL) ||
        !output_guard_allows(invocation, path, WRITES_FOLDER, NULL))
        return STATUS_FAILED;
    g_autoptr(GError) error = NULL;
    g_autofree char *existing = skin_find(folder, &play_names, NULL);
    if (existing && !invocation->force) {
        error_set(&error, ERROR_BAD_INPUT,
                  "it already exists, and is left as it is without --force");
        return command_fail(existing, error);
    }
    g_autofree char *title = title_for(folder);
    g_autofree char *text = g_strdup_printf(STARTER, title);
    if (!file_write(path, text, strlen(text), &error))
        return command_fail(path, error);
    g_autoptr(json_t) record = json_pack("{s:o}", "skin", output_string(path));
    output_record(record, invocation->json);
    return STATUS_DONE;
}

// ---- skin check ----

// A video's size is left unknown.
static bool measure_file(const char *path, SkinPicture *measured, GError **error) {
    if (movie_has_extension(path)) {
        g_autoptr(Movie) movie = movie_open(path, false, error);
        measured->width = measured->height = NAN;
        return movie != NULL;
    }
    g_autoptr(Picture) picture = picture_load(path, NULL, error);
    if (!picture)
        return false;
    measured->width = picture->width;
    measured->height = picture->height;
    return true;
}

// Decodes each picture once, as the game would, and keeps only its size.
static bool measure_picture(void *data, const SkinPictureRequest *request, SkinPicture *measured,
                            GError **error) {
    GHashTable *sizes = data;
    const SkinPicture *known = g_hash_table_lookup(sizes, request->path);
    if (known) {
        *measured = *known;
        return true;
    }
    *measured = (SkinPicture){.id = g_hash_table_size(sizes) + 1};
    if (!measure_file(request->path, measured, error))
        return false;
    g_hash_table_insert(sizes, g_strdup(request->path), g_memdup2(measured, sizeof *measured));
    return true;
}

// Adds a row about a skin that loads, or reports one that does not.
static bool check_file(const char *path, const SkinSetup *setup, bool json, json_t *rows) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Skin) skin = skin_check(path, setup, diagnostics);
    if (!skin) {
        output_failed_file(path, diagnostics, json);
        return false;
    }
    diagnostics_print(diagnostics, stderr);
    const SkinInfo *info = skin_info(skin);
    g_autoptr(json_t) row = json_pack(
        "{s:o, s:s, s:i, s:I}", "file", output_string(path), "scene", info->scene->name, "elements",
        info->element_count, "warnings", (json_int_t)diagnostics_warning_count(diagnostics));
    if (json)
        output_record(row, true);
    else
        json_array_append(rows, row);
    return true;
}

// A folder stands for each scene's file in it, or for each skin of a pack of beatoraja's or LR2's.
static bool check_skin(const char *path, const SkinSetup *setup, bool json, json_t *rows) {
    bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    bool passed = true;
    int found = 0;
    for (const SkinScene *const *scene = ALL_SCENES; is_folder && *scene; scene++) {
        g_autofree char *file = skin_find(path, *scene, NULL);
        found += file != NULL;
        if (file && !check_file(file, setup, json, rows))
            passed = false;
    }
    g_auto(GStrv) entries = is_folder && found == 0 ? skin_pack_entries(path) : NULL;
    for (char **entry = entries; entry && *entry; entry++) {
        // A pack has other JSON too, and skins for screens that we draw ourselves.
        g_autoptr(Diagnostics) refusal = diagnostics_new();
        if (skin_is_lr2(*entry) && !lr2_read_modes(*entry, NULL, NULL))
            continue;
        if (!skin_is_lr2(*entry))
            skin_free(skin_load(*entry, setup, refusal));
        const Diagnostic *error = diagnostics_first_error(refusal);
        if (error && error->place.line == 0)
            continue;
        found++;
        passed &= check_file(*entry, setup, json, rows);
    }
    if (found > 0 || !is_folder)
        return found > 0 ? passed : check_file(path, setup, json, rows);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    diagnostics_error(diagnostics, (Place){.file = path},
                      "this folder has no .skin, .luaskin, .json or .lr2skin that draws a screen");
    output_failed_file(path, diagnostics, json);
    return false;
}

static Status run_skin_check(Invocation *invocation) {
    if (!command_parse(invocation, NULL))
        return STATUS_USAGE;
    g_auto(GStrv) folders = screen_skin_folders();
    g_autoptr(GHashTable) sizes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    SkinSetup setup = {.scenes = ALL_SCENES,
                       .host = {.data = sizes, .load_picture = measure_picture},
                       .skin_folders = (const char *const *)folders};

    Status status = STATUS_DONE;
    g_autoptr(json_t) rows = json_array();
    for (char **path = invocation->arguments; *path; path++) {
        if (!check_skin(*path, &setup, invocation->json, rows))
            status = STATUS_FAILED;
    }
    output_table(rows, OUTPUT_TEXT);
    return status;
}

// ---- skin preview ----

typedef struct {
    char *chart, *scene, *state, *mode;
    GStrv shots;
    double start_s;
    gboolean paused;
} PreviewFlags;

static void preview_flags_clear(PreviewFlags *flags) {
    g_free(flags->chart);
    g_free(flags->scene);
    g_free(flags->state);
    g_free(flags->mode);
    g_strfreev(flags->shots);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PreviewFlags, preview_flags_clear)

static bool read_scene(const Invocation *invocation, const char *name, const SkinScene **scene) {
    *scene = name ? scene_find(ALL_SCENES, name) : NULL;
    if (!name || *scene)
        return true;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const SkinScene *const *each = ALL_SCENES; *each; each++)
        g_ptr_array_add(names, (void *)(*each)->name);
    return command_choose(invocation, "--scene", name, (const char *const *)names->pdata,
                          names->len, &(int){0});
}

// A file's own scene; for a folder, play or else the first that it has. NULL if it is no skin.
static const SkinScene *own_scene(const char *skin) {
    g_auto(GStrv) folders = screen_skin_folders();
    SkinSetup setup = {.scenes = ALL_SCENES, .skin_folders = (const char *const *)folders};
    if (g_file_test(skin, G_FILE_TEST_IS_REGULAR))
        return skin_scene_of(skin, &setup);
    const SkinScene *found = NULL;
    for (const SkinScene *const *scene = ALL_SCENES; *scene; scene++) {
        g_autofree char *path = skin_find(skin, *scene, setup.skin_folders);
        path = path ? path : skin_find_foreign(skin, *scene, MODE_7K, &setup);
        if (path && (!found || (*scene)->has_lanes))
            found = *scene;
    }
    return found;
}

static Status show_preview(const AppOptions *app_options, const PreviewOptions *options) {
    g_autoptr(GError) error = NULL;
    g_autoptr(App) app = app_new(ALL_SCENES, app_options, &error);
    if (!app)
        return command_fail(NULL, error);
    Screen *screen = preview_screen_new(app, options);
    if (!screen)
        return STATUS_FAILED;
    app_push(app, screen);
    return app_run(app) ? STATUS_DONE : STATUS_FAILED;
}

static Status run_skin_preview(Invocation *invocation) {
    g_auto(PreviewFlags) flags = {0};
    g_auto(ChartFlags) chart_flags = {0};
    const GOptionEntry entries[] = {
        {"chart", 0, 0, G_OPTION_ARG_FILENAME, &flags.chart,
         "The chart or stage to play (default: a bundled one)", "FILE"},
        {"scene", 0, 0, G_OPTION_ARG_STRING, &flags.scene,
         "The scene to show, such as play, result or select", "NAME"},
        {"state", 0, 0, G_OPTION_ARG_STRING, &flags.state,
         "Show one of the scene's sample states, such as failing", "NAME"},
        {"mode", 0, 0, G_OPTION_ARG_STRING, &flags.mode,
         "The bundled chart's key mode (default 7k)", "MODE"},
        {"at", 0, 0, G_OPTION_ARG_DOUBLE, &flags.start_s, "Start the preview at this time",
         "SECONDS"},
        {"paused", 0, 0, G_OPTION_ARG_NONE, &flags.paused, "Start the preview paused", NULL},
        {"shot", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &flags.shots,
         "Save the frame at time T, and open no window; repeatable", "T:FILE.png"},
        G_OPTION_ENTRY_NULL,
    };
    PreviewOptions options = {.song.mode = MODE_7K};
    g_autoptr(GArray) shots = NULL;
    AppOptions app = {0};
    if (!chart_flags_parse(invocation, entries, &chart_flags) ||
        !read_scene(invocation, flags.scene, &options.scene) ||
        !session_read_shots(invocation, flags.shots, &shots, &app))
        return STATUS_USAGE;
    g_autofree char *modes = mode_names_text();
    if (flags.mode && !mode_from_name(flags.mode, &options.song.mode))
        return command_usage_error(invocation, "--mode is %s, not '%s'", modes, flags.mode);
    for (size_t i = 0; i < app.shot_count; i++)
        if (app.shots[i].of_result)
            return command_usage_error(invocation, "for the result, give --scene result");

    const char *skin = invocation->arguments[0];
    const SkinScene *own = own_scene(skin);
    if (!own) {
        g_autoptr(GError) error = NULL;
        error_set(&error, ERROR_BAD_INPUT, "there is no such skin; `skin new` starts one");
        return command_fail(skin, error);
    }
    options.scene = options.scene ? options.scene : own;
    g_auto(GStrv) states = samples_states(options.scene);
    if (!command_choose(invocation, "--state", flags.state, (const char *const *)states,
                        g_strv_length(states), &options.state))
        return STATUS_USAGE;

    // A foreign skin's file is for one key mode, which the preview then takes.
    g_autofree char *file =
        skin_is_foreign(skin) ? NULL : screen_skin_find(skin, options.scene, ALL_SCENES);
    options.skin = file && g_file_test(skin, G_FILE_TEST_IS_REGULAR) ? file : skin;
    options.song.path = flags.chart;
    options.song.options = chart_flags_repeatable(&chart_flags);
    options.start_s = flags.start_s > 0 ? flags.start_s : 0;
    options.starts_paused = flags.paused;
    app.headless = app.shot_count > 0;
    AppOptions previewed = app;
    previewed.skin = skin;
    if (!session_guard_shots(invocation, &previewed,
                             (CommandInputs){.song = flags.chart, .chart_flags = &chart_flags}))
        return STATUS_FAILED;
    return show_preview(&app, &options);
}

// ---- skin eval ----

typedef struct {
    GStrv timers, conditions, values, options;
    char *mode;
} EvalFlags;

static void eval_flags_clear(EvalFlags *flags) {
    g_strfreev(flags->timers);
    g_strfreev(flags->conditions);
    g_strfreev(flags->values);
    g_strfreev(flags->options);
    g_free(flags->mode);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EvalFlags, eval_flags_clear)

static const char *chosen(void *data, const char *title) {
    size_t length = strlen(title);
    for (char **option = data; option && *option; option++) {
        if (strncmp(*option, title, length) == 0 && (*option)[length] == '=')
            return *option + length + 1;
    }
    return NULL;
}

static void add_element_row(void *rows, const SkinElementView *view) {
    json_t *cell = view->has_cell ? json_array() : json_null();
    for (size_t i = 0; view->has_cell && i < G_N_ELEMENTS(view->cell); i++)
        json_array_append_new(cell, output_number(view->cell[i]));
    json_array_append_new(
        rows, json_pack("{s:s, s:i, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "kind", view->kind,
                        "line", view->line, "x", output_number(view->x), "y",
                        output_number(view->y), "w", output_number(view->w), "h",
                        output_number(view->h), "a", output_number(view->a), "src", cell, "text",
                        output_string(view->text), "file", output_string(view->file)));
}

static Status evaluate(const char *path, SkinSetup setup, SkinStateFlags *given, bool json) {
    setup.scene = skin_state_flags_extend(given, skin_scene_of(path, &setup));
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Skin) skin = skin_load(path, &setup, diagnostics);
    if (!skin) {
        output_failed_file(path, diagnostics, json);
        return STATUS_FAILED;
    }
    diagnostics_print(diagnostics, stderr);
    g_autoptr(json_t) rows = json_array();
    skin_inspect(skin, &(SkinState){.values = skin_state_flags_values(given)}, add_element_row,
                 rows);
    output_table(rows, json ? OUTPUT_JSON : OUTPUT_TEXT);
    return STATUS_DONE;
}

static Status run_skin_eval(Invocation *invocation) {
    g_auto(EvalFlags) flags = {0};
    const GOptionEntry entries[] = {
        {"timer", 0, 0, G_OPTION_ARG_STRING_ARRAY, &flags.timers,
         "Run a timer, this many seconds after its start; repeatable", "NAME=ELAPSED"},
        {"on", 0, 0, G_OPTION_ARG_STRING_ARRAY, &flags.conditions,
         "Make a condition hold; repeatable", "CONDITION"},
        {"value", 0, 0, G_OPTION_ARG_STRING_ARRAY, &flags.values,
         "Set one of the scene's numbers or texts; repeatable", "NAME=N"},
        {"option", 0, 0, G_OPTION_ARG_STRING_ARRAY, &flags.options,
         "Choose for one of the skin's #OPTIONs or #FILEs; repeatable", "TITLE=LABEL"},
        {"mode", 0, 0, G_OPTION_ARG_STRING, &flags.mode,
         "The key mode to evaluate the skin in (default 7k)", "MODE"},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(SkinStateFlags) given = skin_state_flags_new();
    if (!command_parse(invocation, entries) ||
        !skin_state_flags_read(given, invocation, SKIN_TIMER, flags.timers) ||
        !skin_state_flags_read(given, invocation, SKIN_FLAG, flags.conditions) ||
        !skin_state_flags_read(given, invocation, SKIN_NUMBER, flags.values))
        return STATUS_USAGE;

    g_auto(GStrv) folders = screen_skin_folders();
    SkinSetup setup = {.scenes = ALL_SCENES,
                       .mode = MODE_7K,
                       .skin_folders = (const char *const *)folders,
                       .data = flags.options,
                       .chosen = chosen};
    g_autofree char *modes = mode_names_text();
    if (flags.mode && !mode_from_name(flags.mode, &setup.mode))
        return command_usage_error(invocation, "--mode is %s, not '%s'", modes, flags.mode);
    return evaluate(invocation->arguments[0], setup, given, invocation->json);
}

// ---- skin import ----

enum { LARGEST_SIDE = 16384 };

static bool read_canvas(const char *text, Lr2Canvas *canvas) {
    g_auto(GStrv) sides = g_strsplit_set(text, "xX", -1);
    guint64 width = 0;
    guint64 height = 0;
    bool is_size = g_strv_length(sides) == 2 &&
                   g_ascii_string_to_unsigned(sides[0], 10, 1, LARGEST_SIDE, &width, NULL) &&
                   g_ascii_string_to_unsigned(sides[1], 10, 1, LARGEST_SIDE, &height, NULL);
    *canvas = (Lr2Canvas){(int)width, (int)height};
    return is_size;
}

// A skin can be within the limits of an import and still be past those of a skin.
static bool loads(const char *path, Diagnostics *diagnostics) {
    g_autoptr(Diagnostics) found = diagnostics_new();
    g_autoptr(Skin) skin =
        skin_load(path, &(SkinSetup){.scene = &play_names, .mode = MODE_7K}, found);
    if (!skin)
        diagnostics_append(diagnostics, found);
    return skin != NULL;
}

static Status run_skin_import(Invocation *invocation) {
    g_autofree char *folder = NULL;
    g_autofree char *resolution = NULL;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &folder, "The folder to write the skin into",
         "DIR"},
        {"resolution", 0, 0, G_OPTION_ARG_STRING, &resolution,
         "The screen that the skin was drawn for, where the guess is wrong", "WxH"},
        G_OPTION_ENTRY_NULL,
    };
    if (!command_parse(invocation, entries))
        return STATUS_USAGE;
    if (!folder || !*folder)
        return command_usage_error(invocation, "-o DIR is needed");
    Lr2Canvas canvas = {0};
    if (resolution && !read_canvas(resolution, &canvas))
        return command_usage_error(invocation, "--resolution is a size such as 1280x720, not '%s'",
                                   resolution);
    if (!output_guard_allows(invocation, folder, WRITES_FOLDER, NULL))
        return STATUS_FAILED;

    const char *file = invocation->arguments[0];
    g_autofree char *path = g_build_filename(folder, LR2_IMPORT_SKIN, NULL);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Lr2Import) import = lr2_import(file, canvas, diagnostics);
    if (!import || !lr2_import_save(import, folder, invocation->force, diagnostics) ||
        !loads(path, diagnostics)) {
        output_failed_file(file, diagnostics, invocation->json);
        return STATUS_FAILED;
    }
    diagnostics_print(diagnostics, stderr);
    Lr2Summary summary = lr2_import_summary(import);
    g_autoptr(json_t) record =
        json_pack("{s:o, s:i, s:i, s:o, s:I}", "skin", output_string(path), "converted",
                  summary.converted, "skipped", summary.skipped, "resolution",
                  json_sprintf("%dx%d", summary.canvas.width, summary.canvas.height), "warnings",
                  (json_int_t)diagnostics_warning_count(diagnostics));
    output_record(record, invocation->json);
    return STATUS_DONE;
}

// ---- skin reference ----

static Status run_skin_reference(Invocation *invocation) {
    if (!command_parse(invocation, NULL))
        return STATUS_USAGE;
    g_autofree char *page = skin_reference(ALL_SCENES);
    g_autoptr(json_t) record = json_pack("{s:s}", "markdown", page);
    if (invocation->json)
        output_record(record, true);
    else
        fputs(page, stdout);
    return STATUS_DONE;
}

const Command SKIN_COMMANDS[] = {
    {
        .name = "skin new",
        .arguments = "DIR",
        .min_arguments = 1,
        .max_arguments = 1,
        .summary = "Start a skin that extends the default one",
        .example = "skin new my-skin",
        .writes_files = true,
        .run = run_skin_new,
    },
    {
        .name = "skin check",
        .arguments = "SKIN…",
        .min_arguments = 1,
        .max_arguments = ANY_NUMBER,
        .takes_paths = true,
        .summary = "Report every problem of a skin's file or folder, in each key mode and option",
        .example = "skin check my-skin/play.skin",
        .run = run_skin_check,
    },
    {
        .name = "skin preview",
        .arguments = "SKIN",
        .min_arguments = 1,
        .max_arguments = 1,
        .summary = "Show a skin on autoplay, and load it again whenever it is saved",
        .example = "skin preview my-skin --scene result",
        .writes_files = true,
        .run = run_skin_preview,
    },
    {
        .name = "skin eval",
        .arguments = "SKIN",
        .min_arguments = 1,
        .max_arguments = 1,
        .summary = "Print where each element of a skin is, in a state that you give",
        .example = "skin eval play.skin --timer scene=1.6 --on auto --value gauge=80",
        .run = run_skin_eval,
    },
    {
        .name = "skin import",
        .arguments = "FILE.lr2skin",
        .min_arguments = 1,
        .max_arguments = 1,
        .summary =
            "Turn a play skin of LR2's into one of ours, and list what could not be carried over",
        .example = "skin import LR2files/Theme/Plain/Play/play_7.lr2skin -o plain",
        .writes_files = true,
        .run = run_skin_import,
    },
    {
        .name = "skin reference",
        .arguments = "",
        .summary = "Print every element, parameter and name of the skin language, as Markdown",
        .example = "skin reference",
        .run = run_skin_reference,
    },
    {0},
};
