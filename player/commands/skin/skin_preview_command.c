#include "base/error.h"
#include "commands/playing/session_flags.h"
#include "screens/app/screen_skin.h"
#include "screens/names/scenes.h"
#include "screens/preview/preview_screen.h"
#include "screens/preview/samples.h"
#include "skin/names.h"

typedef struct {
    char *chart, *scene, *state, *mode;
    GStrv shots;
    double start_s;
    gboolean paused;
} Flags;

static void flags_clear(Flags *flags) {
    g_free(flags->chart);
    g_free(flags->scene);
    g_free(flags->state);
    g_free(flags->mode);
    g_strfreev(flags->shots);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Flags, flags_clear)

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
        if (path && (!found || (*scene)->has_lanes))
            found = *scene;
    }
    return found;
}

static Status show(const AppOptions *app_options, const PreviewOptions *options) {
    g_autoptr(GError) error = NULL;
    g_autoptr(App) app = app_new(app_options, &error);
    if (!app)
        return command_fail(NULL, error);
    Screen *screen = preview_screen_new(app, options);
    if (!screen)
        return STATUS_FAILED;
    app_push(app, screen);
    return app_run(app) ? STATUS_DONE : STATUS_FAILED;
}

static Status run(Invocation *invocation) {
    g_auto(Flags) flags = {0};
    g_auto(ChartFlags) chart_flags = {0};
    const GOptionEntry entries[] = {
        {"chart", 0, 0, G_OPTION_ARG_FILENAME, &flags.chart,
         "The chart or stage to play (default: a bundled one)", "FILE"},
        {"scene", 0, 0, G_OPTION_ARG_STRING, &flags.scene, "Such as play, result or select",
         "NAME"},
        {"state", 0, 0, G_OPTION_ARG_STRING, &flags.state,
         "One of the scene's sample states, such as failing", "NAME"},
        {"mode", 0, 0, G_OPTION_ARG_STRING, &flags.mode,
         "The bundled chart's key mode (default 7k)", "MODE"},
        {"at", 0, 0, G_OPTION_ARG_DOUBLE, &flags.start_s, "Start at this time", "SECONDS"},
        {"paused", 0, 0, G_OPTION_ARG_NONE, &flags.paused, "Start paused", NULL},
        {"shot", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &flags.shots,
         "Save the frame at a time, and open no window; repeatable", "T:FILE.png"},
        G_OPTION_ENTRY_NULL,
    };
    PreviewOptions options = {.song.mode = MODE_7K};
    g_autoptr(GArray) shots = NULL;
    AppOptions app = {0};
    if (!chart_options_parse(invocation, entries, &chart_flags) ||
        !read_scene(invocation, flags.scene, &options.scene) ||
        !session_read_shots(invocation, flags.shots, &shots, &app))
        return STATUS_USAGE;
    if (flags.mode && !mode_from_name(flags.mode, &options.song.mode))
        return command_usage_error(invocation, "--mode is 5k, 7k, 9k, 10k or 14k, not '%s'",
                                   flags.mode);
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

    g_autofree char *file = screen_skin_find(skin, options.scene);
    options.skin = file && g_file_test(skin, G_FILE_TEST_IS_REGULAR) ? file : skin;
    options.song.path = flags.chart;
    options.song.options = chart_options_repeatable(&chart_flags);
    options.start_s = flags.start_s > 0 ? flags.start_s : 0;
    options.starts_paused = flags.paused;
    app.headless = app.shot_count > 0;
    AppOptions previewed = app;
    previewed.skin = skin;
    if (!session_guard_shots(invocation, &previewed,
                             (CommandInputs){.song = flags.chart, .chart_flags = &chart_flags}))
        return STATUS_FAILED;
    return show(&app, &options);
}

const Command skin_preview_command = {
    .name = "skin preview",
    .arguments = "SKIN",
    .min_arguments = 1,
    .max_arguments = 1,
    .summary = "Show a skin on autoplay, and load it again whenever it is saved",
    .example = "skin preview my-skin --scene result",
    .writes_files = true,
    .run = run,
};
