#include "app/app.h"

#include "app/overlay.h"
#include "app/screen.h"
#include "app/shots.h"
#include "base/paths.h"
#include "base/profiles.h"
#include "platform/platform.h"
#include "session/preferences.h"
#include "settings/language.h"
#include "tachi/service.h"

#include <SDL.h>
#include <glib/gi18n.h>
#include <math.h>

struct App {
    const SkinScene *const *scenes;
    AppOptions options;
    Settings *settings;
    const char *system_language, *language;
    Video *video;
    PlatformDesktopGuard *desktop_guard;
    Speaker *speaker;
    Input *input;
    Bindings bindings; // in use
    InputScene input_scene;
    HeldDevice held_device;
    Overlay *overlay;
    Shots *shots;
    MenuSounds *sounds;
    TachiService *tachi;
    DrawList *list;
    AppDrawing drawing;
    bool has_pointer; // when driven: where the last mouse motion left it
    SDL_Point pointer;
    int64_t pointer_moved_us;

    GPtrArray *stack;
    GPtrArray *removed; // screens to free once their function has returned
    Screen *shown;      // the last one whose `show` was called
    bool is_quitting;
    bool has_failed;

    int64_t started_us, time_us;
    int64_t last_frame_us;    // when it was due
    int64_t last_activity_us; // input, or a change of screen
    GByteArray *idle_frame;   // the bytes of the draw list that was painted last, while idle
    bool has_moving_picture;  // in this frame: a video changes while its draw list does not
    bool wants_screenshot;
    bool has_failed_to_save_settings;
    char *next_profile;
};

static void settle_stack(App *app);

static void free_screen(void *pointer) {
    Screen *screen = pointer;
    bool held_a_song = screen->class->song_time != NULL;
    screen_free(screen);
    if (held_a_song)
        platform_return_freed_memory();
}

// The terminal gets the sound library's own words, which are English.
static void warn_of_audio_problem(App *app) {
    SpeakerStatus status = speaker_status(app->speaker);
    if (!status.problem)
        return;
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    diagnostics_warn(diagnostics, (Place){0}, "%s", status.problem);
    diagnostics_print(diagnostics, stderr);
    g_autofree char *message =
        status.state == SPEAKER_DEVICE
            ? g_strdup_printf(_("The sound is not as chosen in the settings: %s"), status.problem)
            : g_strdup(_("No audio device can be opened, so the game is silent."));
    overlay_add_notice(app->overlay, message, true);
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
    platform_survive_lost_readers();
    platform_quit_with_terminal();
    app->started_us = app->time_us = speaker_system_time_us(app->speaker);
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

App *app_new(const SkinScene *const *scenes, const AppOptions *options, GError **error) {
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
    app->scenes = scenes;
    app->options = *options;
    app->settings = g_steal_pointer(&settings);
    app->system_language = system_language;
    app->language = language;
    app->video = video;
    app->desktop_guard = platform_desktop_guard_new();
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
    app->sounds = menu_sounds_new(app->speaker);
    app->tachi = tachi_service_new();
    video_on_display_loss(video, end_without_display, app);
    app_report(app, diagnostics);
    app_apply_settings(app);
    return app;
}

void app_free(App *app) {
    if (!app)
        return;
    app_quit(app);
    settle_stack(app);
    save_settings(app);
    g_clear_pointer(&app->stack, g_ptr_array_unref);
    g_clear_pointer(&app->removed, g_ptr_array_unref);
    tachi_service_free(app->tachi);
    shots_free(app->shots);
    overlay_free(app->overlay);
    menu_sounds_free(app->sounds);
    g_free(app->next_profile);
    draw_list_free(app->list);
    g_byte_array_unref(app->idle_frame);
    if (app->input)
        input_free(app->input);
    speaker_free(app->speaker);
    platform_desktop_guard_free(app->desktop_guard);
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

void app_switch_profile(App *app, const char *name) {
    g_free(app->next_profile);
    app->next_profile = g_strdup(name);
    app_quit(app);
}

bool app_finish(App *app) {
    bool is_done = app_run(app);
    g_autofree char *profile = g_steal_pointer(&app->next_profile);
    app_free(app);
    return (!profile || profile_use(profile, NULL)) && is_done;
}

void app_mark_failed(App *app) {
    app->has_failed = true;
}

int app_depth(const App *app) {
    return (int)app->stack->len;
}

// Frees removed screens and shows the new top one.
static void settle_stack(App *app) {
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
        if (app->shown && app->shown->skin)
            screen_skin_suspend(app->shown->skin);
        app->shown = top;
        app->last_activity_us = app->time_us;
        save_settings(app);
        app_use_keys(app, (Layout)MODE_7K, INPUT_IN_MENU);
        if (!app->options.headless)
            input_use_threads(app->input,
                              top->class->is_real_time ? video_window(app->video) : NULL);
        screen_show(top);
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
    app->bindings = app_bindings(app, layout);
    app->input_scene = scene;
    if (!app->input)
        return;
    if (layout == LAYOUT_SHMUP) {
        const Bindings seven = app_bindings(app, (Layout)MODE_7K);
        const Bindings nine = app_bindings(app, (Layout)MODE_9K);
        const FlightLanes lanes = flight_lanes_of(&app->bindings, &seven, &nine);
        input_set_flight_lanes(app->input, &lanes);
    }
    input_set_bindings(app->input, &app->bindings);
    input_set_scene(app->input, scene);
}

InputScene app_input_scene(const App *app) {
    return app->input_scene;
}

bool app_key_is_free(const App *app, SDL_Scancode scancode) {
    Control control = {.device = DEVICE_KEYBOARD, .kind = CONTROL_KEY, .index = (int)scancode};
    Key key = KEY_COUNT;
    return app->input_scene == INPUT_IN_MENU || !bindings_find(&app->bindings, control, &key);
}

HeldDevice app_held_device(const App *app) {
    return app->held_device;
}

void app_set_held_device(App *app, HeldDevice device) {
    app->held_device = device;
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

// The player's sound sets come first, then those of song select's skin and of the skin for
// all screens, then ours.
static void choose_menu_sounds(App *app) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_auto(GStrv) sets = g_strsplit(settings_text(app->settings, SETTING_AUDIO_SOUND_SET), ";", -1);
    g_autofree char *installed = paths_data(MENU_SOUND_SETS_FOLDER);
    for (char **set = sets; *set; set++) {
        g_autofree char *folder = g_canonicalize_filename(g_strstrip(*set), installed);
        if (**set)
            g_strv_builder_add(builder, folder);
    }
    const char *select_skin = settings_text(app->settings, SETTING_SKINS_SELECT);
    if (*select_skin && !app->options.skin)
        screen_skin_add_menu_sounds(select_skin, builder);
    screen_skin_add_menu_sounds(app_skin(app), builder);
    g_autofree char *ours = paths_bundled("skins/" SKIN_DEFAULT_NAME "/" MENU_SOUNDS_FOLDER);
    g_strv_builder_add(builder, ours);
    g_auto(GStrv) folders = g_strv_builder_end(builder);
    menu_sounds_use(app->sounds, (const char *const *)folders);
}

void app_apply_settings(App *app) {
    apply_language(app);
    choose_menu_sounds(app);
    save_settings(app);
    preferences_apply_volumes(app->settings, app->speaker);
    if (app->options.headless)
        return;
    bool fullscreen = settings_is_on(app->settings, SETTING_DISPLAY_FULLSCREEN);
    if (fullscreen != video_is_fullscreen(app->video))
        video_set_fullscreen(app->video, fullscreen);
    video_set_vsync(app->video, settings_is_on(app->settings, SETTING_DISPLAY_VSYNC));
    input_set_debounce_ms(app->input, settings_int(app->settings, SETTING_KEYS_DEBOUNCE));
    input_set_turntables(
        app->input,
        (TurntableSetup){
            .kind = (TurntableKind)settings_int(app->settings, SETTING_KEYS_TURNTABLE_KIND),
            .threshold = settings_int(app->settings, SETTING_KEYS_TURNTABLE_THRESHOLD),
            .is_reversed = settings_is_on(app->settings, SETTING_KEYS_TURNTABLE_REVERSED)});
}

void app_reopen_audio(App *app) {
    if (app->options.headless)
        return;
    DeviceChoice choice = preferences_device(app->settings);
    menu_sounds_silence(app->sounds);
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

TachiService *app_tachi(App *app) {
    return app->tachi;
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

double app_uptime_s(const App *app) {
    return app_seconds_since(app, app->started_us);
}

int64_t app_time_us(const App *app) {
    return app->time_us;
}

double app_seconds_since(const App *app, int64_t since_us) {
    return since_us == NOT_YET ? -1 : us_to_seconds(app->time_us - since_us);
}

SkinValue app_timer(const App *app, int64_t since_us) {
    return skin_timer(app_seconds_since(app, since_us));
}

const char *app_scene_skin(const App *app, const SkinScene *scene, Mode mode) {
    SettingId id = 0;
    bool has_own = !app->options.skin && setting_find_skin(scene->name, mode, &id) &&
                   *settings_text(app->settings, id);
    return has_own ? settings_text(app->settings, id) : app_skin(app);
}

const SkinScene *const *app_scenes(const App *app) {
    return app->scenes;
}

const DrawList *app_canvas(const App *app) {
    return app->list;
}

bool app_pointer(const App *app, const DrawList *canvas, DrawPoint *point) {
    if (app->options.headless ? !app->has_pointer : SDL_GetMouseFocus() != video_window(app->video))
        return false;
    SDL_Point mouse = app->pointer;
    if (!app->options.headless)
        SDL_GetMouseState(&mouse.x, &mouse.y);
    *point = video_canvas_point(app->video, canvas, mouse.x, mouse.y);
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

void app_take_screenshot(App *app) {
    app->wants_screenshot = true;
}

void app_play_sound(App *app, MenuSound sound) {
    menu_sounds_play(app->sounds, sound);
}

void app_play_music(App *app) {
    menu_sounds_play_music(app->sounds);
}

void app_note_moving_picture(App *app) {
    app->has_moving_picture = true;
}

void app_count_bullets(App *app, size_t count) {
    overlay_count_bullets(app->overlay, count);
}

// ---- The main loop ----

// It paces its own frames, and polls between them for what the input threads leave to it.

enum {
    POLL_INTERVAL_US = 1000,
    HEADLESS_FPS = 60,
    IDLE_AFTER_US = 10 * G_USEC_PER_SEC,
    IDLE_FPS = 15,
    MENU_WAKE_MS = 8, // MIDI and a turntable coming to rest send SDL no event
};

static bool take_own_key(App *app, const SDL_Event *event) {
    if (event->type != SDL_KEYDOWN || event->key.repeat)
        return false;
    switch (event->key.keysym.scancode) {
    case SDL_SCANCODE_F3:
        overlay_toggle_figures(app->overlay);
        return true;
    case SDL_SCANCODE_F11:
        settings_step(app->settings, SETTING_DISPLAY_FULLSCREEN, 1);
        app_apply_settings(app);
        return true;
    case SDL_SCANCODE_F12:
        app_take_screenshot(app);
        return true;
    default:
        return false;
    }
}

static void deliver_input(App *app) {
    for (InputEvent happened; app_top(app) && input_next(app->input, &happened);) {
        app->last_activity_us = app->time_us;
        if (happened.type == INPUT_PLUGGED && input_pad_name(app->input, happened.control.pad))
            app_notify(app, _("%s is connected."),
                       input_pad_name(app->input, happened.control.pad));
        if (happened.type == INPUT_UNPLUGGED)
            app_notify(app, _("A controller was unplugged."));
        screen_take_input(app_top(app), &happened);
        settle_stack(app);
    }
}

// SDL turns SIGINT and SIGTERM into SDL_QUIT, so they too end with every score saved.
static void poll_events(App *app) {
    for (SDL_Event event; app_top(app) && SDL_PollEvent(&event);) {
        Screen *top = app_top(app);
        app->last_activity_us = app->time_us;
        if (event.type == SDL_MOUSEMOTION) {
            app->has_pointer = true;
            app->pointer_moved_us = app->time_us;
            app->pointer = (SDL_Point){event.motion.x, event.motion.y};
        }
        if (event.type == SDL_QUIT)
            app_quit(app);
        else if (!take_own_key(app, &event) && !screen_take_event(top, &event))
            input_handle(app->input, &event);
        if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT)
            SDL_free(event.drop.file);
        if (event.type == SDL_TEXTEDITING_EXT)
            SDL_free(event.editExt.text);
        settle_stack(app);
        deliver_input(app);
    }
    deliver_input(app);
}

static bool is_real_time(const App *app) {
    return app_top(app) && app_top(app)->class->is_real_time;
}

static bool is_idle(const App *app) {
    return !is_real_time(app) && app->time_us - app->last_activity_us > IDLE_AFTER_US;
}

static int64_t frame_interval_us(const App *app) {
    int fps =
        app->options.fps > 0 ? app->options.fps : settings_int(app->settings, SETTING_DISPLAY_FPS);
    if (app->options.headless)
        return G_USEC_PER_SEC / (fps > 0 ? fps : HEADLESS_FPS);
    bool is_seen = video_is_visible(app->video);
    if (is_idle(app) || (!is_seen && !is_real_time(app)))
        return G_USEC_PER_SEC / IDLE_FPS;
    if (fps == 0 && is_seen && video_has_vsync(app->video))
        return 0; // presenting does the waiting
    return G_USEC_PER_SEC / (fps > 0 ? fps : video_refresh_hz(app->video));
}

static void wait_for_frame(App *app) {
    for (;;) {
        poll_events(app);
        // Input may have ended the idling, so the interval is worked out each time.
        int64_t due_us = app->last_frame_us + frame_interval_us(app);
        int64_t now_us = g_get_monotonic_time();
        if (now_us >= due_us || !app_top(app)) {
            // Frames keep to their grid, unless they have fallen a whole one behind.
            app->last_frame_us = now_us - due_us < due_us - app->last_frame_us ? due_us : now_us;
            return;
        }
        if (is_real_time(app))
            platform_sleep_us(MIN(due_us - now_us, POLL_INTERVAL_US));
        else
            SDL_WaitEventTimeout(NULL, (int)CLAMP((due_us - now_us) / 1000, 1, MENU_WAKE_MS));
    }
}

// A frame falls on each shot's very time, so that the frame rate does not change the picture.
static void advance_virtual_clock(App *app) {
    int64_t step_us = frame_interval_us(app);
    int64_t to_shot_us = shots_song_us_to_next(app->shots, app_top(app));
    if (to_shot_us > 0)
        step_us =
            (int64_t)MIN((double)step_us, ceil((double)to_shot_us / speaker_speed(app->speaker)));
    speaker_advance(app->speaker, step_us);
}

static void update_speaker(App *app) {
    static const char *const LOST = N_("The audio device was lost. Waiting for it to come back.");
    switch (speaker_update(app->speaker)) {
    case SPEAKER_DEVICE_LOST:
        app_warn(app, NULL, "%s", _(LOST));
        break;
    case SPEAKER_DEVICE_BACK:
        overlay_withdraw_notice(app->overlay, _(LOST));
        app_notify(app, _("The audio device is back."));
        warn_of_audio_problem(app);
        break;
    case SPEAKER_DEVICE_CHANGED:
        app_notify(app, _("The sound now goes to %s."), speaker_status(app->speaker).device);
        warn_of_audio_problem(app);
        break;
    case SPEAKER_QUEUE_GREW:
        app_notify(app, _("To keep the sound from breaking up, %.0f ms of it is now queued."),
                   speaker_status(app->speaker).queue_ms);
        break;
    case SPEAKER_NO_NEWS:
        break;
    }
}

static void update_menu_sounds(App *app) {
    if (!app->input || app->options.exit_after_song || is_real_time(app)) {
        menu_sounds_silence(app->sounds);
        return;
    }
    MenuVolumes volumes = {settings_number(app->settings, SETTING_AUDIO_MENU_VOLUME) / 100,
                           settings_number(app->settings, SETTING_AUDIO_MUSIC_VOLUME) / 100};
    menu_sounds_update(app->sounds, volumes);
    app_report(app, menu_sounds_problems(app->sounds));
}

// Any event, such as the window being uncovered, ends the idling and so brings a fresh frame.
// Padding in the items can at worst make two equal frames seem to differ.
static bool is_on_screen_already(App *app, const Screen *top) {
    const DrawList *list = app->list;
    GByteArray *last = app->idle_frame;
    size_t item_bytes = list->count * sizeof *list->items;
    bool is_still = is_idle(app) && !app->has_moving_picture && !top->class->draw_over &&
                    overlay_is_blank(app->overlay);
    app->has_moving_picture = false;
    if (is_still && last->len > 0 && last->len == item_bytes + list->texts->len &&
        memcmp(last->data, (const void *)list->items, item_bytes) == 0 &&
        memcmp(last->data + item_bytes, list->texts->str, list->texts->len) == 0)
        return true;
    g_byte_array_set_size(last, 0);
    if (is_still) {
        g_byte_array_append(last, (const guint8 *)list->items, (guint)item_bytes);
        g_byte_array_append(last, (const guint8 *)list->texts->str, (guint)list->texts->len);
    }
    return false;
}

static void take_screenshot(App *app) {
    shots_take_screenshot(app->shots, app);
    app_play_sound(app, MENU_SOUND_SCREENSHOT);
    app->wants_screenshot = false;
}

static void draw_for_driver(App *app, Screen *top) {
    screen_draw(top, app->list);
    if (app->wants_screenshot) {
        video_begin(app->video);
        video_draw(app->video, app->list);
        take_screenshot(app);
    }
    app->drawing.layers[0] = app->list;
    app->drawing.layers[1] = top->class->draw_over ? top->class->draw_over(top) : NULL;
    app->drawing.layers[2] = overlay_draw(app->overlay);
}

static void draw(App *app, Screen *top) {
    if (app->options.is_driven) {
        draw_for_driver(app, top);
        return;
    }
    bool has_shot = shots_are_due(app->shots, top);
    bool is_seen = has_shot || (!app->options.headless && video_is_visible(app->video));
    if (is_seen || (top->skin &&
                    (screen_skin_has_script(top->skin) || screen_skin_info(top->skin)->remembers)))
        screen_draw(top, app->list);
    if (!is_seen || (!has_shot && is_on_screen_already(app, top)))
        return;
    video_begin(app->video);
    video_draw(app->video, app->list);
    if (has_shot)
        shots_take(app->shots, top, app->video);
    if (app->wants_screenshot)
        take_screenshot(app);
    if (app->options.headless)
        return;
    if (top->class->draw_over)
        video_draw(app->video, top->class->draw_over(top));
    const DrawList *overlay = overlay_draw(app->overlay);
    if (overlay)
        video_draw(app->video, overlay);
    video_present(app->video);
}

static PlatformAttention attention(const App *app) {
    if (app->options.headless || !SDL_GetKeyboardFocus())
        return PLATFORM_AWAY;
    return is_real_time(app) ? PLATFORM_PLAYING : PLATFORM_IN_MENU;
}

// It would cover notes. Moving the mouse brings it back, for a lane cover or the pause menu.
static void hide_resting_pointer(const App *app) {
    enum { RESTING_US = 1000000 };
    bool is_hidden = is_real_time(app) && app->time_us - app->pointer_moved_us > RESTING_US;
    if (!app->options.headless)
        SDL_ShowCursor(is_hidden ? SDL_DISABLE : SDL_ENABLE);
}

static void update_tachi(App *app) {
    if (!app->input || is_real_time(app))
        return;
    tachi_service_update(app->tachi, app->time_us);
    g_autofree char *notice = tachi_service_take_notice(app->tachi);
    if (notice)
        overlay_add_notice(app->overlay, notice, true);
}

bool app_frame(App *app) {
    app->drawing = (AppDrawing){0};
    settle_stack(app);
    if (app->options.is_driven)
        poll_events(app);
    if (!app->options.headless)
        wait_for_frame(app);
    else if (app_top(app))
        advance_virtual_clock(app);
    Screen *top = app_top(app);
    if (!top)
        return false;

    app->time_us = speaker_system_time_us(app->speaker);
    platform_desktop_guard_set(app->desktop_guard, attention(app));
    hide_resting_pointer(app);
    update_speaker(app);
    shots_update(app->shots);
    update_tachi(app);
    screen_update(top);
    update_menu_sounds(app);
    // A screen that has just been pushed is drawn only after its first update.
    if (top == app_top(app)) {
        bool was_posing = app_after_song(app) == AFTER_SONG_POSE;
        draw(app, top);
        if (was_posing && app_after_song(app) == AFTER_SONG_QUIT)
            app_quit(app);
    }
    settle_stack(app);
    return app_top(app) != NULL;
}

bool app_run(App *app) {
    while (app_frame(app))
        continue;
    return shots_finish(app->shots) && !app->has_failed;
}
