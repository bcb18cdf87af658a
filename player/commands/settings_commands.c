// The commands of the settings: the window, `settings list`, `get` and `set`, and the profiles.
#include "base/profiles.h"
#include "base/text.h"
#include "commands/command.h"
#include "commands/output.h"
#include "commands/player_data.h"
#include "input/bindings.h"
#include "library/library_config.h"
#include "rules/lane_order.h"
#include "screens/scenes.h"
#include "screens/settings/settings_screen.h"

static void print_setting(const Settings *settings, SettingId id) {
    g_autofree char *key = setting_key_in_mode(id, settings_mode(settings));
    g_autoptr(json_t) record =
        json_pack("{ss ss}", "key", key, "value", settings_text(settings, id));
    output_record(record, true);
}

// ---- settings ----

static Status run_settings(Invocation *invocation) {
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
    g_autoptr(App) app = app_new(ALL_SCENES, &(AppOptions){0}, &error);
    if (!app)
        return command_fail(NULL, error);
    app_push(app, settings_screen_new(app, NULL, page));
    return app_finish(g_steal_pointer(&app)) ? STATUS_DONE : STATUS_FAILED;
}

// ---- settings list ----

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

static json_t *setting_row(const Settings *settings, SettingId id, Mode mode, bool is_json) {
    const Setting *setting = setting_get(id);
    g_autofree char *key = setting_key_in_mode(id, mode);
    g_autofree char *values = setting_describe_values(setting);
    json_t *row = json_pack("{ss ss ss}", "key", key, "value",
                            settings_text_in_mode(settings, id, mode), "default", setting->initial);
    if (is_json)
        json_object_set_new(row, "values", json_string(values));
    json_object_set_new(row, "help", json_string(setting->help));
    return row;
}

static Status run_settings_list(Invocation *invocation) {
    gboolean markdown = FALSE;
    const GOptionEntry entries[] = {
        {"markdown", 0, 0, G_OPTION_ARG_NONE, &markdown,
         "Print the manual's table of settings, as Markdown", NULL},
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
        json_array_append_new(rows, setting_row(settings, id, SETTING_ALL_MODES, invocation->json));
        for (Mode mode = 0; mode < MODE_COUNT; mode++)
            if (!g_str_equal(settings_text_in_mode(settings, id, mode),
                             settings_text(settings, id)))
                json_array_append_new(rows, setting_row(settings, id, mode, invocation->json));
    }
    output_table(rows, invocation->json ? OUTPUT_JSON : OUTPUT_TEXT);
    return STATUS_DONE;
}

// ---- settings get ----

static Status run_settings_get(Invocation *invocation) {
    if (!command_parse(invocation, NULL))
        return STATUS_USAGE;
    g_autoptr(GError) error = NULL;
    SettingId id = 0;
    Mode mode = SETTING_ALL_MODES;
    if (!setting_find_in_mode(invocation->arguments[0], &id, &mode, &error))
        return command_fail(NULL, error);
    g_autoptr(Settings) settings = command_load_settings();
    settings_use_mode(settings, mode);
    if (invocation->json) {
        print_setting(settings, id);
        return STATUS_DONE;
    }
    g_auto(GStrv) lines = settings_list(settings, id);
    for (char **line = lines; *line; line++) {
        g_autofree char *safe = text_for_terminal(*line);
        puts(safe);
    }
    return STATUS_DONE;
}

// ---- settings set ----

// To the table, keys are only text.
static bool check_keys(SettingId id, const char *value, GError **error) {
    Bindings bindings = {0};
    return id < SETTING_KEYS_5K || id > SETTING_KEYS_SHMUP ||
           bindings_parse(&bindings, (Layout)(id - SETTING_KEYS_5K), value, error);
}

// And so is a lane order.
static bool check_order(SettingId id, Mode mode, const char *value, GError **error) {
    LaneOrder order = {0};
    return id != SETTING_PLAY_ORDER ||
           (lane_order_parse(value, &order, error) &&
            (mode == SETTING_ALL_MODES || lane_order_check(&order, mode, error)));
}

// The name of a folder that exists is meant to the letter, whatever bytes and blanks it has.
static bool set_value(Settings *settings, SettingId id, const char *value, GError **error) {
    bool is_folder = id == SETTING_LIBRARY_FOLDERS && g_path_is_absolute(value) &&
                     g_file_test(value, G_FILE_TEST_IS_DIR);
    g_autofree char *spelling = is_folder ? library_folder_spelling(value) : NULL;
    return settings_set(settings, id, spelling ? spelling : value, error);
}

static Status run_settings_set(Invocation *invocation) {
    // So that a negative offset is a value, not an option.
    g_option_context_set_ignore_unknown_options(invocation->options, TRUE);
    if (!command_parse(invocation, NULL))
        return STATUS_USAGE;
    g_autoptr(Settings) settings = command_load_settings();
    g_autoptr(GError) error = NULL;
    SettingId id = 0;
    Mode mode = SETTING_ALL_MODES;
    if (!setting_find_in_mode(invocation->arguments[0], &id, &mode, &error))
        return command_fail(NULL, error);
    settings_use_mode(settings, mode);
    if (!check_keys(id, invocation->arguments[1], &error) ||
        !check_order(id, mode, invocation->arguments[1], &error) ||
        !set_value(settings, id, invocation->arguments[1], &error))
        return command_fail(NULL, error);
    if (!settings_save(settings, &error))
        return command_fail(settings_path(settings), error);
    if (invocation->json)
        print_setting(settings, id);
    return STATUS_DONE;
}

// ---- profiles ----

static Status run_profiles_list(Invocation *invocation) {
    if (!command_parse(invocation, NULL))
        return STATUS_USAGE;
    g_auto(GStrv) names = profile_list();
    g_autoptr(json_t) rows = json_array();
    for (char **name = names; *name; name++)
        json_array_append_new(rows, json_pack("{ss sb}", "name", *name, "in_use",
                                              g_str_equal(*name, profile_current())));
    output_table(rows, invocation->json ? OUTPUT_JSON : OUTPUT_TEXT);
    return STATUS_DONE;
}

static Status run_profiles_add(Invocation *invocation) {
    if (!command_parse(invocation, NULL))
        return STATUS_USAGE;
    g_autoptr(GError) error = NULL;
    if (!profile_create(invocation->arguments[0], &error))
        return command_fail(NULL, error);
    g_autoptr(json_t) record = json_pack("{ss}", "name", invocation->arguments[0]);
    if (invocation->json)
        output_record(record, true);
    return STATUS_DONE;
}

const Command SETTINGS_COMMANDS[] = {
    {
        .name = "profiles list",
        .arguments = "",
        .summary = "List the players of this machine",
        .example = "profiles list",
        .run = run_profiles_list,
    },
    {
        .name = "profiles add",
        .arguments = "NAME",
        .min_arguments = 1,
        .max_arguments = 1,
        .summary = "Add a player, for `beatfall --profile NAME`",
        .example = "profiles add guest",
        .run = run_profiles_add,
    },
    {
        .name = "settings",
        .arguments = "",
        .summary = "Open the settings window",
        .example = "settings --page sound",
        .run = run_settings,
    },
    {
        .name = "settings list",
        .arguments = "",
        .summary = "List every setting with its value",
        .example = "settings list",
        .run = run_settings_list,
    },
    {
        .name = "settings get",
        .arguments = "KEY",
        .min_arguments = 1,
        .max_arguments = 1,
        .summary = "Print one setting",
        .example = "settings get lane.green_number",
        .run = run_settings_get,
    },
    {
        .name = "settings set",
        .arguments = "KEY VALUE",
        .min_arguments = 2,
        .max_arguments = 2,
        .summary = "Change one setting",
        .example = "settings set lane.green_number 290",
        .run = run_settings_set,
    },
    {0},
};
