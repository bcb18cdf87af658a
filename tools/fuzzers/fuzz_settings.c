// Any bytes as the settings file. A change that is saved into it must be read back, and must leave
// the other values as they were.
#include "fuzzers/fuzzer.h"
#include "settings/settings.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *path = fuzzer_write_file("settings.ini", data, size);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Settings) settings = settings_load(path, diagnostics);
    settings_step(settings, (SettingId)(size % SETTING_COUNT), 1);
    settings_list_add(settings, SETTING_LIBRARY_FOLDERS, "/曲", NULL);
    if (!settings_save(settings, NULL))
        return 0;
    g_autoptr(Settings) again = settings_load(path, diagnostics);
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        g_assert_cmpstr(settings_text(again, id), ==, settings_text(settings, id));
    return 0;
}
