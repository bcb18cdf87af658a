#include "driver.h"

#include "app/screen.h"
#include "db/scores.h"
#include "screens/scenes.h"
#include "screens/select/select_screen.h"
#include "threads.h"
#include "video/picture.h"

#include <SDL.h>

enum { FPS = 50, ANSWER_FRAMES = 6, PATIENCE_FRAMES = 60 * FPS };

// These two stand in for GLib's, since the screens show dates and the user's drives.
gint64 g_get_real_time(void) {
    return (gint64)DRIVER_NOW * G_USEC_PER_SEC;
}

const gchar *g_get_user_name(void) {
    return "a player without drives";
}

// ---- Time ----

static void run_frames(App *app, int count) {
    for (int i = 0; i < count; i++) {
        threads_wait_until_idle();
        app_frame(app);
    }
}

void driver_wait(App *app, double seconds) {
    run_frames(app, (int)(seconds * FPS + 0.5));
}

static void wait_a_frame_for(App *app, int frames_so_far, const char *what) {
    if (frames_so_far == PATIENCE_FRAMES)
        g_error("\"%s\" never came; %s shows:\n%s", what, driver_scene(app), driver_texts(app));
    run_frames(app, 1);
}

static bool has_song_reached(const App *app, double song_s) {
    const Screen *top = app_top(app);
    int64_t time_us = 0;
    return top && top->class->song_time && top->class->song_time(top, &time_us) &&
           time_us >= seconds_to_us(song_s);
}

void driver_wait_for_song(App *app, double song_s) {
    for (int frames = 0; !has_song_reached(app, song_s); frames++)
        wait_a_frame_for(app, frames, "that time of the song");
}

void driver_wait_for_scene(App *app, const char *scene) {
    for (int frames = 0; !g_str_equal(driver_scene(app), scene); frames++)
        wait_a_frame_for(app, frames, scene);
}

void driver_wait_for_text(App *app, const char *text) {
    for (int frames = 0; !driver_sees(app, text); frames++)
        wait_a_frame_for(app, frames, text);
}

void driver_skip_to_result(App *app) {
    g_assert_cmpint(app_depth(app), >, 1);
    while (!g_str_has_suffix(driver_scene(app), "result"))
        g_assert_true(app_frame(app));
}

void driver_finish_song(App *app) {
    driver_skip_to_result(app);
    app_quit(app);
    g_assert_false(app_frame(app));
}

// ---- Starting ----

App *driver_new(const char *skin) {
    skin = g_intern_string(skin); // the app borrows it
    g_random_set_seed(1);
    App *app =
        app_new(ALL_SCENES,
                &(AppOptions){.headless = true, .is_driven = true, .fps = FPS, .skin = skin}, NULL);
    g_assert_nonnull(app);
    video_begin(app_video(app)); // gives the frame the size that the mouse moves in
    SDL_EventState(SDL_JOYDEVICEADDED, SDL_IGNORE); // the developer's own controllers
    settings_set_on(app_settings(app), SETTING_AUDIO_PREVIEWS, false);
    settings_set_number(app_settings(app), SETTING_AUDIO_MENU_VOLUME, 0);
    settings_set_number(app_settings(app), SETTING_AUDIO_MUSIC_VOLUME, 0);
    return app;
}

App *driver_open(const char *skin) {
    App *app = driver_new(skin);
    settings_set_on(app_settings(app), SETTING_LIBRARY_WELCOMED, true);
    app_push(app, select_screen_new(app));
    driver_wait_for_text(app, "First Light");
    run_frames(app, ANSWER_FRAMES);
    return app;
}

void driver_init(int *argc, char ***argv) {
    g_setenv("TZ", "UTC", TRUE);
    g_setenv("LANGUAGE", "en", TRUE);
    support_init(argc, argv);
}

// ---- Input ----

static void queue(SDL_Event event) {
    g_assert_cmpint(SDL_PushEvent(&event), ==, 1);
}

void driver_send(App *app, SDL_Event event) {
    queue(event);
    run_frames(app, ANSWER_FRAMES);
}

static void queue_key(const char *name, bool down) {
    Control control;
    g_assert_true(control_from_name(name, &control));
    SDL_Scancode scancode = (SDL_Scancode)control.index;
    // Without a window SDL has no keyboard layout to look these up in.
    SDL_Keycode code = name[1] == '\0' ? (guchar)name[0] : SDL_SCANCODE_TO_KEYCODE(control.index);
    if (scancode >= SDL_SCANCODE_RETURN && scancode <= SDL_SCANCODE_SPACE)
        code = (guchar) "\r\033\b\t "[scancode - SDL_SCANCODE_RETURN];
    queue((SDL_Event){.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                              .state = down ? SDL_PRESSED : SDL_RELEASED,
                              .keysym = {.scancode = scancode, .sym = code}}});
}

void driver_queue_keys(const char *keys) {
    g_auto(GStrv) names = g_strsplit(keys, " ", -1);
    for (char **name = names; *name; name++) {
        bool holds = **name == '+', releases = **name == '-';
        if (!releases)
            queue_key(*name + holds, true);
        if (!holds)
            queue_key(*name + releases, false);
    }
}

void driver_press(App *app, const char *keys) {
    g_auto(GStrv) names = g_strsplit(keys, " ", -1);
    for (char **name = names; *name; name++) {
        driver_queue_keys(*name);
        run_frames(app, ANSWER_FRAMES);
    }
}

void driver_press_at_once(App *app, const char *keys) {
    driver_queue_keys(keys);
    run_frames(app, ANSWER_FRAMES);
}

SDL_Joystick *driver_plug_gamepad(App *app) {
    g_assert_cmpint(SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER), ==, 0);
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_DPAD_RIGHT + 1, 0);
    // The driver overlooks real ones.
    input_handle(app_input(app), &(SDL_Event){.jdevice = {SDL_JOYDEVICEADDED, .which = index}});
    driver_wait(app, 0.1);
    return SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
}

void driver_press_gamepad(App *app, SDL_Joystick *pad, const char *controls) {
    g_auto(GStrv) names = g_strsplit(controls, " ", -1);
    for (char **name = names; *name; name++)
        for (int down = 1; down >= 0; down--) {
            SDL_GameControllerButton button = SDL_GameControllerGetButtonFromString(*name);
            if (button != SDL_CONTROLLER_BUTTON_INVALID)
                SDL_JoystickSetVirtualButton(pad, button, (uint8_t)down);
            else
                SDL_JoystickSetVirtualAxis(pad, SDL_GameControllerGetAxisFromString(*name),
                                           down ? INT16_MAX : INT16_MIN);
            driver_wait(app, 0.1);
        }
}

void driver_type(App *app, const char *text) {
    SDL_Event event = {.text = {.type = SDL_TEXTINPUT}};
    g_assert_cmpuint(strlen(text), <, sizeof event.text.text);
    g_strlcpy(event.text.text, text, sizeof event.text.text);
    driver_send(app, event);
}

void driver_drop(App *app, const char *name) {
    g_autofree char *path = support_scratch_path(name);
    SDL_Event event = {.type = SDL_DROPFILE};
    g_assert_cmpint(SDL_asprintf(&event.drop.file, "%s", path), >, 0); // the app frees it
    driver_send(app, event);
    run_frames(app, ANSWER_FRAMES);
}

void driver_point(App *app, DrawPoint point, uint32_t buttons) {
    SDL_MouseMotionEvent motion = {
        .type = SDL_MOUSEMOTION, .state = buttons, .x = (int)point.x, .y = (int)point.y};
    driver_send(app, (SDL_Event){.motion = motion});
}

static void queue_button(DrawPoint point, uint8_t button, uint8_t clicks, bool down) {
    queue((SDL_Event){.button = {.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                 .state = down ? SDL_PRESSED : SDL_RELEASED,
                                 .button = button,
                                 .clicks = clicks,
                                 .x = (int)point.x,
                                 .y = (int)point.y}});
}

void driver_click(App *app, DrawPoint point, uint8_t button, uint8_t clicks) {
    driver_point(app, point, 0);
    queue_button(point, button, clicks, true);
    queue_button(point, button, clicks, false);
    run_frames(app, ANSWER_FRAMES);
}

void driver_hold_button(App *app, DrawPoint point) {
    driver_point(app, point, 0);
    queue_button(point, SDL_BUTTON_LEFT, 1, true);
    run_frames(app, ANSWER_FRAMES);
}

void driver_click_text(App *app, const char *text) {
    driver_click(app, driver_find(app, text), SDL_BUTTON_LEFT, 1);
}

void driver_turn_wheel(App *app, int notches_up) {
    driver_send(app, (SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .y = notches_up}});
}

void driver_choose_from_menu(App *app, const char *label) {
    driver_press(app, "m");
    driver_wait(app, 0.2); // it slides in
    if (!driver_sees(app, label)) {
        driver_press(app, "end");
        driver_wait(app, 0.2);
    }
    driver_click_text(app, label);
    driver_point(app, DRIVER_CORNER, 0);
}

// ---- What can be seen ----

const char *driver_scene(const App *app) {
    const SkinScene *scene = app_drawing(app).scene;
    return scene ? scene->name : "";
}

// Each test's home folder has a random path, which a skin may also have cut short.
static const char *shown_text(const DrawList *list, const DrawItem *item) {
    const char *text = draw_list_text(list, &item->text);
    return g_path_is_absolute(text) && g_str_has_suffix(text, "/home") ? "/home" : text;
}

static bool is_visible_text(const DrawItem *item) {
    return item->kind == DRAW_TEXT && item->text.color.a > 0;
}

const char *driver_texts(const App *app) {
    g_autoptr(GString) lines = g_string_new(NULL);
    for (int layer = 0; layer < APP_LAYER_COUNT; layer++) {
        const DrawList *list = app_drawing(app).layers[layer];
        for (size_t i = 0; list && i < list->count; i++) {
            if (is_visible_text(&list->items[i]))
                g_string_append_printf(lines, "%s\n", shown_text(list, &list->items[i]));
        }
    }
    return g_intern_string(lines->str);
}

bool driver_sees(const App *app, const char *lines) {
    g_autofree char *all = g_strconcat("\n", driver_texts(app), NULL);
    g_autofree char *wanted = g_strconcat("\n", lines, "\n", NULL);
    return strstr(all, wanted) != NULL;
}

DrawPoint driver_find(const App *app, const char *text) {
    for (int layer = 0; layer < APP_LAYER_COUNT - 1; layer++) { // not among the messages
        const DrawList *list = app_drawing(app).layers[layer];
        for (size_t i = list ? list->count : 0; i-- > 0;) {
            const DrawText *drawn = &list->items[i].text;
            if (is_visible_text(&list->items[i]) && g_str_equal(draw_list_text(list, drawn), text))
                return (DrawPoint){drawn->at.x + (0.5F - drawn->align) * drawn->style.size / 2,
                                   drawn->at.y + drawn->style.size / 2};
        }
    }
    g_error("\"%s\" is not among:\n%s", text, driver_texts(app));
}

SkinValue driver_value(App *app, int name) {
    run_frames(app, 1);
    return app_top(app)->values[name];
}

const char *driver_rows(App *app, int list, int field) {
    SkinList rows = driver_value(app, list).list;
    const SkinName *name = &app_top(app)->class->scene->names[list];
    SkinNameKind kind = name->fields[field].kind;
    g_autoptr(GString) text = g_string_new(NULL);
    for (int row = 0; row < rows.count; row++) {
        g_autofree SkinValue *fields = g_new0(SkinValue, name->field_count);
        rows.fill_row(rows.data, row, fields);
        g_string_append(text, row > 0 ? "|" : "");
        if (kind == SKIN_TEXT)
            g_string_append(text, fields[field].text ? fields[field].text : "");
        else
            g_string_append_printf(text, "%g",
                                   kind == SKIN_FLAG ? fields[field].on : fields[field].number);
    }
    return g_intern_string(text->str);
}

static void paint_layer(Video *video, const DrawList *list) {
    g_autofree DrawItem *items = g_memdup2(list->items, list->count * sizeof *items);
    g_autoptr(GString) texts = g_string_new(NULL);
    for (size_t i = 0; i < list->count; i++) {
        if (items[i].kind != DRAW_TEXT)
            continue;
        const char *text = shown_text(list, &items[i]);
        items[i].text.offset = (uint32_t)texts->len;
        g_string_append_len(texts, text, (gssize)strlen(text) + 1);
    }
    DrawList copy = *list;
    copy.items = items;
    copy.texts = texts;
    video_draw(video, &copy);
}

Picture *driver_paint(App *app) {
    video_begin(app_video(app));
    for (int layer = 0; layer < APP_LAYER_COUNT; layer++)
        if (app_drawing(app).layers[layer])
            paint_layer(app_video(app), app_drawing(app).layers[layer]);
    Picture *picture = video_capture(app_video(app), NULL);
    g_assert_nonnull(picture);
    return picture;
}

const char *driver_query(const char *sql) {
    threads_wait_until_idle();
    g_autofree char *path = scores_default_path();
    scores_close(scores_open(path, NULL));
    g_autoptr(Database) db = database_open(path, DATABASE_WRITE, 0, NULL);
    g_autoptr(Query) query = database_query(db, sql, NULL);
    g_autoptr(GString) row = g_string_new(NULL);
    bool has_row = query_next(query);
    g_assert_true(database_check(db, NULL));
    for (int i = 0; has_row && i < query_column_count(query); i++)
        g_string_append_printf(row, "%s%s", i > 0 ? "|" : "",
                               query_text(query, i) ? query_text(query, i) : "");
    return g_intern_string(row->str);
}
