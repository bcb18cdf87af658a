// The main loop. It paces its own frames and polls input between them, so that a key is heard
// and judged without waiting for the next frame.
#include "screens/app/app_private.h"

#include <SDL.h>
#include <glib/gi18n.h>
#include <math.h>

enum {
    POLL_INTERVAL_US = 250,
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
        app->wants_screenshot = true;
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
        Screen *top = app_top(app);
        if (top->class->input)
            top->class->input(top, &happened);
        app_settle_stack(app);
    }
}

// SDL turns SIGINT and SIGTERM into SDL_QUIT, so they too end with every score saved.
static void poll_events(App *app) {
    for (SDL_Event event; app_top(app) && SDL_PollEvent(&event);) {
        Screen *top = app_top(app);
        app->last_activity_us = app->time_us;
        if (event.type == SDL_MOUSEMOTION) {
            app->has_pointer = true;
            app->pointer = (SDL_Point){event.motion.x, event.motion.y};
        }
        if (event.type == SDL_QUIT)
            app_quit(app);
        else if (!take_own_key(app, &event) &&
                 !(top->class->event && top->class->event(top, &event)))
            input_handle(app->input, &event);
        if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT)
            SDL_free(event.drop.file);
        if (event.type == SDL_TEXTEDITING_EXT)
            SDL_free(event.editExt.text);
        app_settle_stack(app);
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
            g_usleep((gulong)MIN(due_us - now_us, POLL_INTERVAL_US));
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
    switch (speaker_update(app->speaker)) {
    case SPEAKER_DEVICE_LOST:
        app_warn(app, NULL, _("The audio device was lost. Waiting for it to come back."));
        break;
    case SPEAKER_DEVICE_BACK:
        app_notify(app, _("The audio device is back."));
        break;
    case SPEAKER_NO_NEWS:
        break;
    }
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

static void draw_for_driver(App *app, Screen *top) {
    top->class->draw(top, app->list);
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
    if (!has_shot && (app->options.headless || !video_is_visible(app->video)))
        return;
    top->class->draw(top, app->list);
    if (!has_shot && is_on_screen_already(app, top))
        return;
    video_begin(app->video);
    video_draw(app->video, app->list);
    if (has_shot)
        shots_take(app->shots, top, app->video);
    if (app->wants_screenshot)
        shots_take_screenshot(app);
    app->wants_screenshot = false;
    if (app->options.headless)
        return;
    if (top->class->draw_over)
        video_draw(app->video, top->class->draw_over(top));
    const DrawList *overlay = overlay_draw(app->overlay);
    if (overlay)
        video_draw(app->video, overlay);
    video_present(app->video);
}

bool app_frame(App *app) {
    app->drawing = (AppDrawing){0};
    app_settle_stack(app);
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
    update_speaker(app);
    if (top->class->update)
        top->class->update(top);
    // A screen that has just been pushed is drawn only after its first update.
    if (top == app_top(app)) {
        bool was_posing = app_after_song(app) == AFTER_SONG_POSE;
        draw(app, top);
        if (was_posing && app_after_song(app) == AFTER_SONG_QUIT)
            app_quit(app);
    }
    app_settle_stack(app);
    return app_top(app) != NULL;
}

bool app_run(App *app) {
    while (app_frame(app))
        continue;
    return shots_finish(app->shots) && !app->has_failed;
}
