#include "commands/command.h"
#include "commands/output.h"
#include "commands/settings/load_settings.h"

static void print_markdown(void) {
    puts("| Setting | Default | Takes | Meaning |\n|---|---|---|---|");
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        const Setting *setting = setting_get(id);
        g_autofree char *values = setting_describe_values(setting);
        g_autofree char *unit = setting->unit && *setting->unit
                                    ? g_strdup_printf(" (%s)", setting->unit)
                                    : g_strdup("");
        printf("| `%s` | %s | %s%s | %s |\n", setting->key, setting->initial, values, unit,
               setting->help);
    }
}

static Status run(Invocation *invocation) {
    gboolean markdown = FALSE;
    const GOptionEntry entries[] = {
        {"markdown", 0, 0, G_OPTION_ARG_NONE, &markdown, "Print the table of the manual instead",
         NULL},
        {0},
    };
    if (!command_parse(invocation, entries))
        return STATUS_USAGE;
    if (markdown) {
        print_markdown();
        return STATUS_DONE;
    }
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
