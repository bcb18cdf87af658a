#include "commands/command.h"
#include "screens/restore/score_watch.h"
#include "screens/select/select_screen.h"

static Status run(Invocation *invocation) {
    g_autofree char *skin = NULL;
    const GOptionEntry entries[] = {
        {"skin", 0, 0, G_OPTION_ARG_FILENAME, &skin, "A skin's folder or name", "SKIN"},
        G_OPTION_ENTRY_NULL};
    if (!command_parse(invocation, entries))
        return STATUS_USAGE;
    g_autoptr(GError) error = NULL;
    g_autoptr(App) app = app_new(&(AppOptions){.skin = skin}, &error);
    if (!app)
        return command_fail(NULL, error);
    app_push(app, select_screen_new(app));
    g_autoptr(ScoreWatch) watch = score_watch_new(app);
    while (app_frame(app))
        score_watch_update(watch);
    return app_run(app) ? STATUS_DONE : STATUS_FAILED;
}

const Command select_command = {
    .name = "",
    .arguments = "",
    .summary = "Open song select: the whole game",
    .example = "--skin default",
    .run = run,
};
