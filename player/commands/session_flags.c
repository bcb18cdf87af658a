#include "commands/session_flags.h"

#include "commands/output.h"
#include "commands/output_guard.h"
#include "rules/input_script.h"
#include "skin/skin.h"

#include <math.h>

enum { MOST_FPS = 100000 };

static bool add_shot(const Invocation *invocation, GArray *shots, const char *text) {
    const char *colon = strchr(text, ':');
    char *end = NULL;
    double time_s = g_ascii_strtod(text, &end);
    Shot shot = {.of_result = g_str_has_prefix(text, "result:"), .time_us = seconds_to_us(time_s)};
    bool has_time = end != text && end == colon && isfinite(time_s);
    if (!colon || colon[1] == '\0' || !(shot.of_result || has_time)) {
        command_usage_error(invocation,
                            "--shot takes SECONDS:FILE.png or result:FILE.png, not '%s'", text);
        return false;
    }
    shot.path = g_strdup(colon + 1);
    g_array_append_val(shots, shot);
    return true;
}

static void clear_shot(void *shot) {
    g_free(((Shot *)shot)->path);
}

bool session_read_shots(const Invocation *invocation, char **texts, GArray **shots,
                        AppOptions *app) {
    *shots = g_array_new(FALSE, FALSE, sizeof(Shot));
    g_array_set_clear_func(*shots, clear_shot);
    for (; texts && *texts; texts++)
        if (!add_shot(invocation, *shots, *texts))
            return false;
    app->shots = (const Shot *)(void *)(*shots)->data;
    app->shot_count = (*shots)->len;
    return true;
}

static char *skin_in_use(const AppOptions *app) {
    if (app->skin || app->headless)
        return g_strdup(app->skin ? app->skin : SKIN_DEFAULT_NAME);
    g_autoptr(Diagnostics) ignored = diagnostics_new(); // the app reports them
    g_autoptr(Settings) settings = settings_load(NULL, ignored);
    return g_strdup(settings_text(settings, SETTING_DISPLAY_SKIN));
}

bool session_guard_shots(const Invocation *invocation, const AppOptions *app,
                         CommandInputs inputs) {
    g_autofree char *skin = app->shot_count > 0 ? skin_in_use(app) : NULL;
    inputs.skin = skin;
    for (size_t i = 0; i < app->shot_count; i++)
        if (!output_guard_allows(invocation, app->shots[i].path, WRITES_PICTURE, &inputs))
            return false;
    return true;
}

static bool read_whole(const Invocation *invocation, const char *option, const char *text,
                       guint64 min, guint64 max, guint64 *value) {
    if (!text || g_ascii_string_to_unsigned(text, 10, min, max, value, NULL))
        return true;
    command_usage_error(invocation, "%s takes a whole number from %" G_GUINT64_FORMAT ", not '%s'",
                        option, min, text);
    return false;
}

static bool choose_source(const Invocation *invocation, bool is_auto, SessionFlags *flags) {
    if (is_auto + (flags->input_path != NULL) + (flags->replay_id != 0) > 1) {
        command_usage_error(invocation, "give only one of --auto, --input and --replay");
        return false;
    }
    if (flags->replay_id == 0 && invocation->argument_count == 0) {
        command_usage_error(invocation, "expected %s", invocation->command->arguments);
        return false;
    }
    if (is_auto)
        flags->source = SOURCE_AUTO;
    else if (flags->input_path)
        flags->source = SOURCE_SCRIPT;
    else if (flags->replay_id != 0)
        flags->source = SOURCE_REPLAY;
    return true;
}

bool session_flags_parse(Invocation *invocation, const GOptionEntry *entries, SessionFlags *flags) {
    gboolean is_auto = FALSE, headless = FALSE, exit_after_song = FALSE;
    g_autofree char *seed = NULL;
    g_autofree char *replay = NULL;
    g_autofree char *fps = NULL;
    g_auto(GStrv) shots = NULL;
    const GOptionEntry shared[] = {
        {"seed", 0, 0, G_OPTION_ARG_STRING, &seed, "The seed of everything random", "N"},
        {"skin", 0, 0, G_OPTION_ARG_FILENAME, &flags->skin,
         "The skin to use: its file, folder or name", "FILE"},
        {"auto", 0, 0, G_OPTION_ARG_NONE, &is_auto,
         "Let the game play by itself; the result is not stored", NULL},
        {"input", 0, 0, G_OPTION_ARG_FILENAME, &flags->input_path,
         "Take the keys from a file with lines of SECONDS KEY down|up", "FILE"},
        {"replay", 0, 0, G_OPTION_ARG_STRING, &replay,
         "Watch the replay of the stored play or run with this id", "ID"},
        {"headless", 0, 0, G_OPTION_ARG_NONE, &headless,
         "Open no window or sound device, and run as fast as it goes", NULL},
        {"fps", 0, 0, G_OPTION_ARG_STRING, &fps,
         "The frames to draw in a second, also with --headless", "N"},
        {"shot", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &shots,
         "Save the frame at song time T, or at 'result'; repeatable", "T:FILE.png"},
        {"exit", 0, 0, G_OPTION_ARG_NONE, &exit_after_song, "Quit when the song ends", NULL},
        G_OPTION_ENTRY_NULL};
    command_add_options(invocation, entries);
    guint64 replay_id = 0, frame_rate = 0;
    if (!chart_flags_parse(invocation, shared, &flags->chart) ||
        !read_whole(invocation, "--seed", seed, 0, G_MAXUINT64, &flags->seed) ||
        !read_whole(invocation, "--replay", replay, 1, G_MAXINT64, &replay_id) ||
        !read_whole(invocation, "--fps", fps, 1, MOST_FPS, &frame_rate))
        return false;
    flags->has_seed = seed != NULL;
    flags->replay_id = (gint64)replay_id;
    flags->app = (AppOptions){.headless = headless,
                              .fps = (int)frame_rate,
                              .skin = flags->skin,
                              .exit_after_song = exit_after_song};
    return session_read_shots(invocation, shots, &flags->shots, &flags->app) &&
           choose_source(invocation, is_auto, flags);
}

void session_flags_clear(SessionFlags *flags) {
    chart_flags_clear(&flags->chart);
    g_clear_pointer(&flags->shots, g_array_unref);
    g_clear_pointer(&flags->input_path, g_free);
    g_clear_pointer(&flags->skin, g_free);
}

bool session_flags_read_input(const SessionFlags *flags, GArray **events, bool json) {
    if (!flags->input_path)
        return true;
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    *events = input_script_load(flags->input_path, diagnostics);
    if (*events)
        diagnostics_print(diagnostics, stderr);
    else
        output_failed_file(flags->input_path, diagnostics, json);
    return *events != NULL;
}
