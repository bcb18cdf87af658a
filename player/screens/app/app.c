#include "screens/app/app_private.h"

#include "base/heap.h"
#include "screens/app/hangup.h"
#include "session/preferences.h"
#include "settings/language.h"

#include <SDL.h>
#include <glib/gi18n.h>

static void free_screen(void *pointer) {
    Screen *screen = pointer;
    bool held_a_song = screen->class->song_time != NULL;
    screen->class->free(screen);
    if (held_a_song)
        heap_return_freed_memory();
}

static void warn_of_audio_problem(App *app) {
    const char *problem = speaker_status(app->speaker).problem;
    if (problem)
        app_warn(app, NULL, "%s", problem);
}

static void check_bindings(App *app) {
    for (Layout layout = 0; layout < LAYOUT_COUNT; layout++) {
        g_autoptr(GError) error = NULL;
        Bindings bindings = {0};
        const char *text = settings_text(app->settings, SETTING_KEYS_5K + layout);
        if (!bindings_parse(&bindings, layout, text, &error))
            app_warn(app, settings_path(app->settings), "%s: %s",
                     setting_get(SETTING_KEYS_5K + layout)->key, error->message);
    }
}

static void open_devices(App *app) {
    enum { HIRAGANA_A = 0x3042 };
    DeviceChoice choice = preferences_device(app->settings);
    app->speaker = app->options.starts_silent ? speaker_new_silent(SPEAKER_DEFAULT_RATE_HZ)
                                              : speaker_open(&choice);
    app->input = input_new();
    hangup_ends_gently();
    app->time_us = speaker_system_time_us(app->speaker);
    if (!app->options.starts_silent)
        warn_of_audio_problem(app);
    check_bindings(app);
    if (!video_has_character(app->video, HIRAGANA_A))
        app_warn(app, NULL,
                 _("No font has Japanese letters, so such titles show as boxes. "
                   "Install one, such as Noto Sans CJK."));
}

static Video *open_video(const AppOptions *options, const Settings *settings, GError **error) {
    VideoOptions video = {
        .headless = options->headless,
        .width = settings_int(settings, SETTING_DISPLAY_WIDTH),
        .height = settings_int(settings, SETTING_DISPLAY_HEIGHT),
        .fullscreen = settings_is_on(settings, SETTING_DISPLAY_FULLSCREEN),
        .vsync = settings_is_on(settings, SETTING_DISPLAY_VSYNC),
    };
    return video_new(&video, error);
}

static const char *chosen_language(const Settings *settings, const char *system_language) {
    const Setting *setting = setting_get(SETTING_DISPLAY_LANGUAGE);
    int choice = settings_int(settings, SETTING_DISPLAY_LANGUAGE);
    return choice > 0 ? setting->choices[choice] : system_language;
}

static void save_settings(App *app) {
    g_autoptr(GError) error = NULL;
    bool saved = settings_save(app->settings, &error);
    if (!saved && !app->has_failed_to_save_settings)
        app_warn(app, settings_path(app->settings), _("The settings cannot be saved: %s"),
                 error->message);
    app->has_failed_to_save_settings = !saved;
}

static void rescue_screen(Screen *screen) {
    if (screen->class->rescue)
        screen->class->rescue(screen);
}

// In the order in which they would be freed: a play reports to the course beneath it.
static G_GNUC_NORETURN void end_without_display(void *data) {
    App *app = data;
    for (guint i = 0; app->removed && i < app->removed->len; i++)
        rescue_screen(app->removed->pdata[i]);
    for (guint i = app->stack ? app->stack->len : 0; i-- > 0;)
        rescue_screen(app->stack->pdata[i]);
    settings_save(app->settings, NULL);
    (void)fflush(stdout);
    (void)fputs("beatfall: error: the connection to the display was lost\n", stderr);
    _Exit(EXIT_FAILURE); // the graphics driver's own ending would call on the display again
}

App *app_new(const AppOptions *options, GError **error) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Settings) settings =
        options->headless ? settings_new() : settings_load(NULL, diagnostics);
    const char *system_language = language_of_system();
    const char *language = chosen_language(settings, system_language);
    language_use(language);
    Video *video = open_video(options, settings, error);
    if (!video)
        return NULL;

    App *app = g_new0(App, 1);
    app->options = *options;
    app->settings = g_steal_pointer(&settings);
    app->system_language = system_language;
    app->language = language;
    app->video = video;
    app->list = draw_list_new();
    app->idle_frame = g_byte_array_new();
    app->stack = g_ptr_array_new();
    app->removed = g_ptr_array_new_with_free_func(free_screen);
    app->shots = shots_new(options->shots, options->shot_count);
    app->overlay = overlay_new(app);
    if (options->headless)
        app->speaker = speaker_new_virtual(SPEAKER_DEFAULT_RATE_HZ);
    else
        open_devices(app);
    if (options->is_driven) {
        app->input = input_new();
        input_set_clock(app->input, &app->time_us);
        input_set_debounce_ms(app->input, 0);
    }
    video_on_display_loss(video, end_without_display, app);
    app_report(app, diagnostics);
    app_apply_settings(app);
    return app;
}

void app_free(App *app) {
    if (!app)
        return;
    app_quit(app);
    app_settle_stack(app);
    save_settings(app);
    g_clear_pointer(&app->stack, g_ptr_array_unref);
    g_clear_pointer(&app->removed, g_ptr_array_unref);
    overlay_free(app->overlay);
    shots_free(app->shots);
    draw_list_free(app->list);
    g_byte_array_unref(app->idle_frame);
    if (app->input)
        input_free(app->input);
    speaker_free(app->speaker);
    video_free(app->video);
    settings_free(app->settings);
    g_free(app);
}

Screen *app_top(const App *app) {
    return app->stack->len > 0 && !app->is_quitting ? app->stack->pdata[app->stack->len - 1] : NULL;
}

void app_push(App *app, Screen *screen) {
    screen->opened_us = app->time_us;
    g_ptr_array_add(app->stack, screen);
}

void app_pop(App *app) {
    if (app->stack->len > 0)
        g_ptr_array_add(app->removed, g_ptr_array_steal_index(app->stack, app->stack->len - 1));
}

void app_replace(App *app, Screen *screen) {
    app_pop(app);
    app_push(app, screen);
}

void app_quit(App *app) {
    app->is_quitting = true;
}

void app_mark_failed(App *app) {
    app->has_failed = true;
}

int app_depth(const App *app) {
    return (int)app->stack->len;
}

void app_settle_stack(App *app) {
    for (;;) {
        while (app->is_quitting && app->stack->len > 0)
            app_pop(app);
        while (app->removed->len > 0) {
            if (app->removed->pdata[0] == app->shown)
                app->shown = NULL;
            g_ptr_array_remove_index(app->removed, 0);
        }
        Screen *top = app_top(app);
        if (!top || top == app->shown)
            return;
        app->shown = top;
        app->last_activity_us = app->time_us;
        save_settings(app);
        app_use_keys(app, (Layout)MODE_7K, INPUT_IN_MENU);
        if (top->class->show)
            top->class->show(top);
    }
}

AfterSong app_after_song(const App *app) {
    if (!app->options.exit_after_song && app->input)
        return AFTER_SONG_WAIT;
    return shots_want_result(app->shots) ? AFTER_SONG_POSE : AFTER_SONG_QUIT;
}

bool app_awaits_shots(const App *app) {
    return shots_are_waiting(app->shots);
}

Bindings app_bindings(const App *app, Layout layout) {
    Bindings bindings = {0};
    bindings_parse(&bindings, layout, settings_text(app->settings, SETTING_KEYS_5K + layout), NULL);
    return bindings;
}

void app_use_keys(App *app, Layout layout, InputScene scene) {
    if (!app->input)
        return;
    Bindings bindings = app_bindings(app, layout);
    input_set_bindings(app->input, &bindings);
    input_set_scene(app->input, scene);
}

static void apply_language(App *app) {
    const char *language = chosen_language(app->settings, app->system_language);
    if (g_str_equal(language, app->language))
        return;
    app->language = language;
    language_use(language);
    overlay_free(app->overlay);
    app->overlay = overlay_new(app);
}

void app_apply_settings(App *app) {
    apply_language(app);
    save_settings(app);
    preferences_apply_volumes(app->settings, app->speaker);
    if (app->options.headless)
        return;
    bool fullscreen = settings_is_on(app->settings, SETTING_DISPLAY_FULLSCREEN);
    if (fullscreen != video_is_fullscreen(app->video))
        video_set_fullscreen(app->video, fullscreen);
    video_set_vsync(app->video, settings_is_on(app->settings, SETTING_DISPLAY_VSYNC));
    input_set_debounce_ms(app->input, settings_int(app->settings, SETTING_KEYS_DEBOUNCE));
}

void app_reopen_audio(App *app) {
    if (app->options.headless)
        return;
    DeviceChoice choice = preferences_device(app->settings);
    speaker_reopen(app->speaker, &choice);
    preferences_apply_volumes(app->settings, app->speaker);
    warn_of_audio_problem(app);
}

bool app_is_headless(const App *app) {
    return app->options.headless;
}

Video *app_video(App *app) {
    return app->video;
}

Speaker *app_speaker(App *app) {
    return app->speaker;
}

Input *app_input(App *app) {
    return app->input;
}

Settings *app_settings(App *app) {
    return app->settings;
}

const char *app_skin(const App *app) {
    return app->options.skin ? app->options.skin
                             : settings_text(app->settings, SETTING_DISPLAY_SKIN);
}

int64_t app_time_us(const App *app) {
    return app->time_us;
}

double app_seconds_since(const App *app, int64_t since_us) {
    return us_to_seconds(app->time_us - since_us);
}

bool app_pointer(const App *app, DrawPoint *point) {
    if (app->options.headless ? !app->has_pointer : SDL_GetMouseFocus() != video_window(app->video))
        return false;
    SDL_Point mouse = app->pointer;
    if (!app->options.headless)
        SDL_GetMouseState(&mouse.x, &mouse.y);
    *point = video_canvas_point(app->video, app->list, mouse.x, mouse.y);
    return true;
}

AppDrawing app_drawing(const App *app) {
    return app->drawing;
}

void app_note_scene(App *app, const SkinScene *scene, const DrawList *list) {
    if (list == app->list)
        app->drawing.scene = scene;
}

void app_notify(App *app, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    overlay_add_notice(app->overlay, message, false);
}

void app_warn(App *app, const char *file, const char *format, ...) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    va_list arguments;
    va_start(arguments, format);
    diagnostics_add_valist(diagnostics, SEVERITY_WARNING, (Place){.file = file}, format, arguments);
    va_end(arguments);
    app_report(app, diagnostics);
}

void app_report(App *app, Diagnostics *diagnostics) {
    if (diagnostics_count(diagnostics) == 0)
        return;
    diagnostics_print(diagnostics, stderr);
    const Diagnostic *first = diagnostics_first_error(diagnostics);
    if (!first)
        first = diagnostics_get(diagnostics, 0);
    g_autoptr(GString) message = g_string_new(NULL);
    if (first->place.file) {
        g_autofree char *name = g_filename_display_basename(first->place.file);
        g_string_append(message, name);
        if (first->place.line > 0)
            g_string_append_printf(message, ":%d", first->place.line);
        g_string_append(message, ": ");
    }
    g_string_append(message, first->message);
    overlay_add_notice(app->overlay, message->str, true);
    diagnostics_clear(diagnostics);
}

void app_note_moving_picture(App *app) {
    app->has_moving_picture = true;
}

void app_count_bullets(App *app, size_t count) {
    overlay_count_bullets(app->overlay, count);
}
