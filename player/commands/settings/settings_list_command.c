#include "commands/command.h"
#include "commands/output.h"
#include "commands/settings/load_settings.h"

static Status run(Invocation *invocation) {
    if (!command_parse(invocation, NULL))
        return STATUS_USAGE;
    g_autoptr(Settings) settings = command_load_settings();
    g_autoptr(json_t) rows = json_array();
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        const Setting *setting = setting_get(id);
        g_autofree char *values = setting_describe_values(setting);
        json_t *row = json_pack("{ss ss ss}", "key", setting->key, "value",
                                settings_text(settings, id), "default", setting->initial);
        if (invocation->json)
            json_object_set_new(row, "values", json_string(values));
        json_object_set_new(row, "help", json_string(setting->help));
        json_array_append_new(rows, row);
    }
    output_table(rows, invocation->json ? OUTPUT_JSON : OUTPUT_TEXT);
    return STATUS_DONE;
}

const Command settings_list_command = {
    .name = "settings list",
    .arguments = "",
    .summary = "List every setting with its value",
    .example = "settings list",
    .run = run,
};
