#include "commands/command.h"
#include "commands/settings/load_settings.h"
#include "input/bindings.h"
#include "library/places.h"

// To the table, keys are only text.
static bool check_keys(SettingId id, const char *value, GError **error) {
    Bindings bindings = {0};
    return id < SETTING_KEYS_5K || id > SETTING_KEYS_SHMUP ||
           bindings_parse(&bindings, (Layout)(id - SETTING_KEYS_5K), value, error);
}

// The name of a folder that exists is meant to the letter, whatever bytes and blanks it has.
static bool set_value(Settings *settings, SettingId id, const char *value, GError **error) {
    bool is_folder = id == SETTING_LIBRARY_FOLDERS && g_path_is_absolute(value) &&
                     g_file_test(value, G_FILE_TEST_IS_DIR);
    g_autofree char *spelling = is_folder ? library_folder_spelling(value) : NULL;
    return settings_set(settings, id, spelling ? spelling : value, error);
}

static Status run(Invocation *invocation) {
    // So that a negative offset is a value, not an option.
    g_option_context_set_ignore_unknown_options(invocation->options, TRUE);
    if (!command_parse(invocation, NULL))
        return STATUS_USAGE;
    g_autoptr(Settings) settings = command_load_settings();
    g_autoptr(GError) error = NULL;
    SettingId id = 0;
    if (!setting_find(invocation->arguments[0], &id, &error) ||
        !check_keys(id, invocation->arguments[1], &error) ||
        !set_value(settings, id, invocation->arguments[1], &error))
        return command_fail(NULL, error);
    if (!settings_save(settings, &error))
        return command_fail(settings_path(settings), error);
    if (invocation->json)
        command_print_setting(settings, id);
    return STATUS_DONE;
}

const Command settings_set_command = {
    .name = "settings set",
    .arguments = "KEY VALUE",
    .min_arguments = 2,
    .max_arguments = 2,
    .summary = "Change one setting",
    .example = "settings set lane.green_number 290",
    .run = run,
};
