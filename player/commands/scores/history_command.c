#include "commands/output_guard.h"
#include "commands/scores/score_options.h"
#include "screens/history/history_screen.h"
#include "screens/history/levels_screen.h"
#include "skin/skin.h"

static Status run(Invocation *invocation) {
    g_auto(ChartFlags) flags = {0};
    g_autofree char *skin = NULL;
    g_autofree char *picture = NULL;
    gboolean levels = FALSE;
    const GOptionEntry entries[] = {
        {"levels", 0, 0, G_OPTION_ARG_NONE, &levels, "Show lamps, BP and score rate by level",
         NULL},
        {"skin", 0, 0, G_OPTION_ARG_FILENAME, &skin, "A skin's file, folder or name", "FILE"},
        {"picture", 0, 0, G_OPTION_ARG_FILENAME, &picture,
         "Save the screen as a picture, with no window", "FILE.png"},
        {0},
    };
    if (!chart_options_parse(invocation, entries, &flags))
        return STATUS_USAGE;
    const char *name = invocation->arguments[0];
    if (levels && name)
        return command_usage_error(invocation, "--levels takes no chart");
    CommandInputs inputs = {
        .song = name, .chart_flags = &flags, .skin = skin ? skin : SKIN_DEFAULT_NAME};
    if (picture && !output_guard_allows(invocation, picture, WRITES_PICTURE, &inputs))
        return STATUS_FAILED;
    g_auto(ScoreSelection) selection = {.scores = score_options_open_database()};
    if (!selection.scores ||
        (name && score_selection_set_chart(&selection, name, &flags) != STATUS_DONE))
        return STATUS_FAILED;

    Shot shot = {.of_result = true, .path = picture};
    AppOptions options = {
        .headless = picture != NULL, .skin = skin, .shots = &shot, .shot_count = picture != NULL};
    g_autoptr(GError) error = NULL;
    g_autoptr(App) app = app_new(&options, &error);
    if (!app)
        return command_fail(NULL, error);
    app_push(app, levels ? levels_screen_new(app)
                         : history_screen_new(app, name ? &selection.chart : NULL));
    return app_run(app) ? STATUS_DONE : STATUS_FAILED;
}

const Command history_command = {
    .name = "history",
    .arguments = "[CHART]",
    .max_arguments = 1,
    .summary = "Open the history screen: past plays, progress and replays",
    .example = "history song/another.bms",
    .writes_files = true,
    .run = run,
};
