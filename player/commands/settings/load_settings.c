#include "commands/settings/load_settings.h"

#include "commands/output.h"

Settings *command_load_settings(void) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    Settings *settings = settings_load(NULL, diagnostics);
    diagnostics_print(diagnostics, stderr);
    return settings;
}

void command_print_setting(const Settings *settings, SettingId id) {
    g_autoptr(json_t) record =
        json_pack("{ss ss}", "key", setting_get(id)->key, "value", settings_text(settings, id));
    output_record(record, true);
}
