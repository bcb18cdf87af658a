#include "game.h"

#include "app/screen.h"
#include "base/hash.h"
#include "screens/scenes.h"
#include "screens/select/select_screen.h"
#include "screens/select/view/select_view.h"

static const char *keep(GString *text) {
    const char *kept = g_intern_string(text->str);
    g_string_free(text, TRUE);
    return kept;
}

const char *game_write_chart(const char *name, const char *headers) {
    g_autofree char *path = g_build_filename("songs", name, NULL);
    g_autofree char *text = g_strconcat("#BPM 240\n", headers, "\n#00119:01010101\n", NULL);
    g_free(support_write(path, text));
    char sha256[SHA256_HEX_SIZE];
    hash_sha256(text, strlen(text), sha256);
    return g_intern_string(sha256);
}

Game *game_open(bool welcomes) {
    Game *game = g_new(Game, 1);
    *game = (Game){.app = app_new(ALL_SCENES, &(AppOptions){.headless = true, .fps = 20}, NULL),
                   .input = input_new(),
                   .frame = draw_list_new()};
    input_set_debounce_ms(game->input, 0);
    input_set_scene(game->input, INPUT_IN_SONG_LIST);
    Settings *settings = app_settings(game->app);
    g_autofree char *folder = support_scratch_path("songs");
    if (g_file_test(folder, G_FILE_TEST_IS_DIR))
        g_assert_true(settings_list_add(settings, SETTING_LIBRARY_FOLDERS, folder, NULL));
    settings_set_on(settings, SETTING_LIBRARY_WELCOMED, !welcomes);
    settings_set_on(settings, SETTING_AUDIO_PREVIEWS, false);
    game->select = (SelectScreen *)select_screen_new(game->app);
    app_push(game->app, &game->select->screen);
    game_settle(game);
    return game;
}

void game_close(Game *game) {
    app_free(game->app);
    input_free(game->input);
    draw_list_free(game->frame);
    g_free(game);
}

static bool is_busy(const Game *game) {
    const SelectScreen *select = game->select;
    return app_top(game->app) == &select->screen &&
           (!library_status(select->library).is_settled || launcher_is_busy(select->launcher) ||
            encoding_picker_is_busy(select->encoding_picker) || select->waiting_count > 0);
}

void game_settle(Game *game) {
    int64_t deadline_us = g_get_monotonic_time() + 120 * G_TIME_SPAN_SECOND;
    // A frame that finds the library settled may yet take a notice that sets it going again.
    for (int calm_frames = 0; calm_frames < 2 && app_frame(game->app);) {
        g_assert_cmpint(g_get_monotonic_time(), <, deadline_us);
        calm_frames = is_busy(game) ? 0 : calm_frames + 1;
        g_usleep(500);
    }
}

void game_finish_song(Game *game) {
    g_assert_cmpint(app_depth(game->app), >, 1);
    g_assert_true(app_run(game->app));
}

void game_strike(Game *game, int64_t song_us, Lane lane) {
    Screen *top = NULL;
    for (int64_t now_us = INT64_MIN; now_us < song_us;) {
        g_assert_true(app_frame(game->app));
        top = app_top(game->app);
        if (!top->class->song_time || !top->class->song_time(top, &now_us))
            now_us = INT64_MIN;
    }
    InputEvent press = {
        .type = INPUT_KEY, .key = (Key)lane, .down = true, .system_us = app_time_us(game->app)};
    screen_take_input(top, &press);
}

void game_send(Game *game, SDL_Event event) {
    Screen *top = app_top(game->app);
    if (!screen_take_event(top, &event))
        input_handle(game->input, &event);
    for (InputEvent happened; input_next(game->input, &happened);)
        if ((top = app_top(game->app)) && !happened.is_repeat)
            screen_take_input(top, &happened);
}

static void send_key(Game *game, const char *name, bool down) {
    Control control;
    g_assert_true(control_from_name(name, &control));
    SDL_Scancode scancode = (SDL_Scancode)control.index;
    SDL_Keycode code = name[1] == '\0' ? (guchar)name[0] : SDL_SCANCODE_TO_KEYCODE(control.index);
    if (scancode >= SDL_SCANCODE_RETURN && scancode <= SDL_SCANCODE_TAB)
        code = (guchar) "\r\033\b\t"[scancode - SDL_SCANCODE_RETURN];
    if (app_top(game->app))
        game_send(game, (SDL_Event){.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                                            .state = down ? SDL_PRESSED : SDL_RELEASED,
                                            .keysym = {.scancode = scancode, .sym = code}}});
}

void game_press(Game *game, const char *keys) {
    g_auto(GStrv) names = g_strsplit(keys, " ", -1);
    for (char **name = names; *name; name++) {
        bool holds = **name == '+', releases = **name == '-';
        if (!releases)
            send_key(game, *name + holds, true);
        if (!holds)
            send_key(game, *name + releases, false);
    }
    game_settle(game);
}

void game_type(Game *game, const char *text) {
    SDL_Event event = {.text = {.type = SDL_TEXTINPUT}};
    g_strlcpy(event.text.text, text, sizeof event.text.text);
    game_send(game, event);
    game_settle(game);
}

SkinValue game_value(Game *game, int name) {
    game->select->screen.class->draw(&game->select->screen, game->frame);
    return select_view_update(game->select->view)[name];
}

const char *game_rows(Game *game, int list, int field) {
    SkinList rows = game_value(game, list).list;
    SkinNameKind kind = select_names.names[list].fields[field].kind;
    GString *text = g_string_new(NULL);
    for (int row = 0; row < rows.count; row++) {
        SkinValue fields[SELECT_ROW_FIELD_COUNT] = {0};
        rows.fill_row(rows.data, row, fields);
        g_string_append(text, row > 0 ? "|" : "");
        if (kind == SKIN_TEXT)
            g_string_append(text, fields[field].text ? fields[field].text : "");
        else
            g_string_append_printf(text, "%g",
                                   kind == SKIN_FLAG ? fields[field].on : fields[field].number);
    }
    return keep(text);
}

const char *game_query(const char *sql) {
    g_autofree char *path = scores_default_path();
    scores_close(scores_open(path, NULL));
    g_autoptr(Database) db = database_open(path, DATABASE_WRITE, 0, NULL);
    g_autoptr(Query) query = database_query(db, sql, NULL);
    GString *row = g_string_new(NULL);
    bool has_row = query_next(query);
    g_assert_true(database_check(db, NULL));
    for (int i = 0; has_row && i < query_column_count(query); i++)
        g_string_append_printf(row, "%s%s", i > 0 ? "|" : "",
                               query_text(query, i) ? query_text(query, i) : "");
    return keep(row);
}
