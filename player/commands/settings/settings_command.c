#include "commands/command.h"
#include "screens/settings/settings_screen.h"

static Status run(Invocation *invocation) {
    g_autofree char *page_name = NULL;
    const GOptionEntry entries[] = {
        {"page", 0, 0, G_OPTION_ARG_STRING, &page_name,
         "The page to open, such as folders, keys, sound or skins", "NAME"},
        {0},
    };
    const char *names[SETTINGS_PAGE_COUNT];
    for (SettingsPage page = 0; page < SETTINGS_PAGE_COUNT; page++)
        names[page] = settings_page_name(page);
    int page = SETTINGS_OVERVIEW;
    if (!command_parse(invocation, entries) ||
        !command_choose(invocation, "--page", page_name, names, SETTINGS_PAGE_COUNT, &page))
        return STATUS_USAGE;

    g_autoptr(GError) error = NULL;
    g_autoptr(App) app = app_new(&(AppOptions){0}, &error);
    if (!app)
        return command_fail(NULL, error);
    app_push(app, settings_screen_new(app, NULL, page));
    return app_run(app) ? STATUS_DONE : STATUS_FAILED;
}

const Command settings_command = {
    .name = "settings",
    .arguments = "",
    .summary = "Open the settings window",
    .example = "settings --page sound",
    .run = run,
};
