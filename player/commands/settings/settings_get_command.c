#include "base/text.h"
#include "commands/command.h"
#include "commands/output.h"
#include "commands/settings/load_settings.h"

static Status run(Invocation *invocation) {
    if (!command_parse(invocation, NULL))
        return STATUS_USAGE;
    g_autoptr(GError) error = NULL;
    SettingId id = 0;
    if (!setting_find(invocation->arguments[0], &id, &error))
        return command_fail(NULL, error);
    g_autoptr(Settings) settings = command_load_settings();
    if (invocation->json) {
        command_print_setting(settings, id);
        return STATUS_DONE;
    }
    g_auto(GStrv) lines = settings_list(settings, id);
    for (char **line = lines; *line; line++) {
        g_autofree char *safe = text_for_terminal(*line);
        puts(safe);
    }
    return STATUS_DONE;
}

const Command settings_get_command = {
    .name = "settings get",
    .arguments = "KEY",
    .min_arguments = 1,
    .max_arguments = 1,
    .summary = "Print one setting",
    .example = "settings get lane.green_number",
    .run = run,
};
