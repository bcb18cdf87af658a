#include "app/screen_skin.h"

#include "app/skin_sounds.h"
#include "base/file_finder.h"
#include "base/paths.h"
#include "skin/beatoraja/pack.h"
#include "skin/catalog.h"
#include "video/movie.h"

#include <SDL.h>
#include <glib/gi18n.h>

struct ScreenSkin {
    App *app;
    Gallery *gallery;
    SkinHost gallery_host;
    GPtrArray *movies; // the videos among its sources; they loop on the `scene` timer
    SkinSounds *sounds;
    char *path, *key;
    Mode mode;
    GPtrArray *files; // while loading
    Skin *skin;

    // The default skin, for when this one has failed or cannot show the screen.
    ScreenSkin *stand_in;
    bool is_stood_in, has_told_of_failure;

    bool is_ready;           // its script has run, and its pictures are in
    int64_t waited_until_us; // 0 until it starts
};

GStrv screen_skin_folders(void) {
    GStrv folders = g_new0(char *, 3);
    folders[0] = paths_data("skins");
    folders[1] = paths_bundled("skins");
    return folders;
}

static bool load_picture(void *data, const SkinPictureRequest *request, SkinPicture *picture,
                         GError **error) {
    ScreenSkin *skin = data;
    if (!movie_has_extension(request->path))
        return skin->gallery_host.load_picture(skin->gallery_host.data, request, picture, error);
    Movie *movie = movie_open(request->path, true, error);
    if (!movie)
        return false;
    g_ptr_array_add(skin->movies, movie);
    *picture = movie_attach(movie, skin->gallery);
    return true;
}

// With no window, a frame waits for its pictures.
static bool prepare_picture(void *data, const SkinPictureRequest *request) {
    const ScreenSkin *skin = data;
    return movie_has_extension(request->path) ||
           skin->gallery_host.prepare_picture(skin->gallery_host.data, request) ||
           app_is_headless(skin->app);
}

static void prepare_sound(void *data, const char *path) {
    skin_sounds_prepare(((ScreenSkin *)data)->sounds, path);
}

static void play_sound(void *data, const char *path, float volume, bool loops) {
    skin_sounds_play(((ScreenSkin *)data)->sounds, path, volume, loops);
}

static void stop_sound(void *data, const char *path) {
    skin_sounds_stop(((ScreenSkin *)data)->sounds, path);
}

// What is typed into a field is not the skin's to know.
static bool is_key_down(void *data, const char *name) {
    return !app_is_headless(((ScreenSkin *)data)->app) && !SDL_IsTextInputActive() &&
           SDL_GetKeyboardState(NULL)[SDL_GetScancodeFromName(name)];
}

static DrawFontId load_font(void *data, const SkinFontRequest *request) {
    const ScreenSkin *skin = data;
    return skin->gallery_host.load_font(skin->gallery_host.data, request);
}

static float text_width(void *data, const DrawTextStyle *style, const char *utf8) {
    const ScreenSkin *skin = data;
    return video_text_width(app_video(skin->app), style, utf8);
}

static const char *chosen(void *data, const char *title) {
    const ScreenSkin *skin = data;
    return settings_skin_choice(app_settings(skin->app), skin->key, title);
}

static const char *translate(void *data, const char *label) {
    return *label ? _(label) : label;
}

static void depends_on(void *data, const char *path) {
    const ScreenSkin *skin = data;
    if (skin->files)
        g_ptr_array_add(skin->files, g_strdup(path));
}

static ScreenSkin *create(App *app, const char *path, GPtrArray *files) {
    ScreenSkin *skin = g_new0(ScreenSkin, 1);
    skin->app = app;
    skin->gallery = gallery_new(app_video(app));
    skin->gallery_host = gallery_host(skin->gallery);
    skin->movies = g_ptr_array_new_with_free_func((GDestroyNotify)movie_free);
    skin->sounds = skin_sounds_new(app_speaker(app));
    skin->path = g_strdup(path);
    g_auto(GStrv) folders = screen_skin_folders();
    skin->key = skin_key(path, (const char *const *)folders);
    skin->files = files;
    return skin;
}

static SkinSetup setup_for(ScreenSkin *skin, const SkinScene *scene, Mode mode, GStrv folders) {
    return (SkinSetup){
        .scene = scene,
        .scenes = app_scenes(skin->app),
        .mode = mode,
        .host = {skin, load_picture, load_font, text_width, prepare_picture, prepare_sound,
                 play_sound, stop_sound, is_key_down},
        .skin_folders = (const char *const *)folders,
        .data = skin,
        .chosen = chosen,
        .translate = translate,
        .depends_on = depends_on,
    };
}

// One of beatoraja's names most of its files, and makes most of its mistakes, only once it starts.
static bool starts_well(const char *path, SkinSetup setup, Diagnostics *diagnostics) {
    setup.host = (SkinHost){0};
    g_autoptr(Skin) trial = skin_load(path, &setup, diagnostics);
    bool starts = trial && skin_start(trial, NULL);
    if (trial)
        diagnostics_append(diagnostics, skin_problems(trial));
    return starts;
}

ScreenSkin *screen_skin_try(App *app, const char *skin, const SkinScene *scene, Mode mode,
                            GPtrArray *files, Diagnostics *diagnostics) {
    g_auto(GStrv) folders = screen_skin_folders();
    g_autofree char *found =
        skin_find(skin, scene ? scene : app_scenes(app)[0], (const char *const *)folders);
    const char *path = found ? found : skin;
    g_autoptr(ScreenSkin) loaded = create(app, path, files);
    SkinSetup setup = setup_for(loaded, scene, mode, folders);
    if (files && skin_is_beatoraja(path) && !starts_well(path, setup, diagnostics))
        return NULL;
    g_autofree char *storage = paths_data("skin-files");
    setup.storage_folder = files ? NULL : storage;
    loaded->mode = mode;
    loaded->skin = skin_load(path, &setup, diagnostics);
    loaded->files = NULL;
    return loaded->skin ? g_steal_pointer(&loaded) : NULL;
}

char *screen_skin_find(const char *skin, const SkinScene *scene, const SkinScene *const *scenes) {
    g_auto(GStrv) folders = screen_skin_folders();
    SkinSetup setup = {.scenes = scenes, .skin_folders = (const char *const *)folders};
    if (skin_is_lr2(skin) && scene->has_lanes)
        return g_strdup(skin);
    if (skin_is_foreign(skin))
        return skin_find_foreign(skin, scene, MODE_7K, &setup);
    if (!g_file_test(skin, G_FILE_TEST_IS_REGULAR) || skin_scene_of(skin, &setup) == scene)
        return skin_find(skin, scene, setup.skin_folders);
    g_autofree char *folder = g_path_get_dirname(skin);
    char *beside = skin_find(folder, scene, NULL);
    // A file that names no scene passes for a play skin, but `shmup --skin` may be given one too.
    return !beside && scene->takes_untyped_file ? g_strdup(skin) : beside;
}

void screen_skin_add_menu_sounds(const char *skin, GStrvBuilder *sets) {
    static const char *const NAMES[] = {MENU_SOUNDS_FOLDER, "sound", "bgm"};
    g_auto(GStrv) folders = screen_skin_folders();
    g_autofree char *path = g_file_test(skin, G_FILE_TEST_EXISTS) ? g_strdup(skin) : NULL;
    for (char **folder = folders; *folder && !path; folder++) {
        path = g_build_filename(*folder, skin, NULL);
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            g_clear_pointer(&path, g_free);
    }
    if (!path)
        return;
    g_autofree char *home = g_file_test(path, G_FILE_TEST_IS_DIR) ? g_strdup(path)
                            : skin_is_foreign(path)
                                ? skin_pack_root(path, (const char *const *)folders)
                                : g_path_get_dirname(path);
    g_autoptr(FileFinder) finder = file_finder_new(home);
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        g_autofree char *folder = file_finder_find_folder(finder, NAMES[i]);
        if (folder)
            g_strv_builder_add(sets, folder);
    }
}

// The file of the player's skin for this scene. For a skin that is not there at all, what they
// called it, so that they are told. NULL takes the default skin.
static char *wanted_skin(App *app, const SkinScene *scene, Mode mode) {
    const char *chosen_name = app_scene_skin(app, scene, mode);
    if (g_str_equal(chosen_name, SKIN_DEFAULT_NAME))
        return NULL;
    g_auto(GStrv) folders = screen_skin_folders();
    SkinSetup setup = {.skin_folders = (const char *const *)folders};
    g_autofree char *name = skin_catalog_path(chosen_name, setup.skin_folders);
    char *path = skin_is_foreign(name) ? NULL : screen_skin_find(name, scene, app_scenes(app));
    path = path ? path : skin_find_foreign(name, scene, mode, &setup);
    bool is_for_all = chosen_name == app_skin(app);
    if (path || (!scene->has_lanes && is_for_all))
        return path;
    g_autofree char *installed = g_build_filename(folders[0], name, NULL);
    if (skin_is_foreign(name)) { // broken, or for another mode: loading it will say which
        setup.scenes = app_scenes(app);
        return !is_for_all || skin_scene_of(name, &setup) == scene ? g_strdup(name) : NULL;
    }
    bool exists = g_file_test(name, G_FILE_TEST_IS_DIR | G_FILE_TEST_IS_REGULAR) ||
                  g_file_test(installed, G_FILE_TEST_IS_DIR);
    return exists ? NULL : g_strdup(name);
}

// The player's skin for this scene, or NULL if it has none or that is broken.
static ScreenSkin *try_players_skin(App *app, const SkinScene *scene, Mode mode) {
    g_autofree char *path = wanted_skin(app, scene, mode);
    if (!path)
        return NULL;
    const char *name = skin_is_foreign(path) ? path : app_scene_skin(app, scene, mode);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(ScreenSkin) skin = screen_skin_try(app, path, scene, mode, NULL, diagnostics);
    app_report(app, diagnostics);
    if (!skin) {
        app_warn(app, name, _("This skin cannot be used, so the default one takes over."));
    } else if (scene->has_lanes && !(screen_skin_info(skin)->modes & (1U << mode))) {
        app_warn(app, name, _("This skin is not made for %s, so the default one takes over."),
                 mode_name(mode));
        return NULL;
    }
    return g_steal_pointer(&skin);
}

static ScreenSkin *load_default(App *app, const SkinScene *scene, Mode mode) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autofree char *bundled = paths_bundled("skins/" SKIN_DEFAULT_NAME);
    ScreenSkin *skin = screen_skin_try(app, bundled, scene, mode, NULL, diagnostics);
    app_report(app, diagnostics);
    if (skin)
        return skin;
    // The installation is damaged. A blank screen still lets a song end and be saved.
    skin = create(app, bundled, NULL);
    SkinSetup setup = setup_for(skin, scene, mode, NULL);
    skin->skin = skin_load_bytes(bundled, "", 0, &setup, diagnostics);
    return skin;
}

ScreenSkin *screen_skin_new(App *app, const SkinScene *scene, Mode mode) {
    ScreenSkin *skin = try_players_skin(app, scene, mode);
    return skin ? skin : load_default(app, scene, mode);
}

void screen_skin_free(ScreenSkin *skin) {
    if (!skin)
        return;
    screen_skin_free(skin->stand_in);
    g_clear_pointer(&skin->skin, skin_free);
    skin_sounds_free(skin->sounds);
    g_ptr_array_unref(skin->movies);
    gallery_free(skin->gallery);
    g_free(skin->path);
    g_free(skin->key);
    g_free(skin);
}

Skin *screen_skin_get(ScreenSkin *skin) {
    return skin->is_stood_in ? skin->stand_in->skin : skin->skin;
}

const SkinInfo *screen_skin_info(const ScreenSkin *skin) {
    return skin_info(skin->has_told_of_failure ? skin->stand_in->skin : skin->skin);
}

const char *screen_skin_key(const ScreenSkin *skin) {
    return skin->key;
}

bool screen_skin_has_script(const ScreenSkin *skin) {
    return skin_problems(skin->skin) && !skin_has_failed(skin->skin);
}

// Packs that play well in beatoraja are full of small flaws, so only a failure reaches the window.
static void report_problems(ScreenSkin *skin) {
    Diagnostics *problems = skin_problems(skin->skin);
    if (!problems || diagnostics_count(problems) == 0)
        return;
    if (skin_has_failed(skin->skin))
        app_report(skin->app, problems);
    else
        diagnostics_print(problems, stderr);
    diagnostics_clear(problems);
}

// With no window, a frame waits for the pictures.
static void prepare(ScreenSkin *skin, const SkinState *state) {
    if (app_is_headless(skin->app))
        skin_start(skin->skin, state);
    skin->is_ready = skin_prepare(skin->skin, state);
    report_problems(skin);
}

int64_t screen_skin_start(ScreenSkin *skin, const SkinState *state) {
    if (skin->is_ready || !screen_skin_has_script(skin) || !skin_can_show(skin->skin, state)) {
        skin->waited_until_us = 0;
        return 0;
    }
    int64_t before_us = skin->waited_until_us ? skin->waited_until_us : g_get_monotonic_time();
    prepare(skin, state);
    skin->waited_until_us = g_get_monotonic_time();
    return skin->waited_until_us - before_us;
}

bool screen_skin_is_loading(const ScreenSkin *skin) {
    return !skin->is_ready && !skin->is_stood_in && screen_skin_has_script(skin) &&
           !app_is_headless(skin->app);
}

void screen_skin_suspend(ScreenSkin *skin) {
    skin_sounds_suspend(skin->sounds);
}

// Says whether the stand-in is to draw this frame.
static bool choose_stand_in(ScreenSkin *skin, const SkinState *state) {
    bool has_failed = skin_has_failed(skin->skin);
    skin->is_stood_in = has_failed || !skin_can_show(skin->skin, state);
    if (skin->is_stood_in && !skin->stand_in)
        skin->stand_in = load_default(skin->app, skin_info(skin->skin)->scene, skin->mode);
    if (has_failed && !skin->has_told_of_failure) {
        skin->has_told_of_failure = true;
        skin_sounds_suspend(skin->sounds);
        app_warn(skin->app, skin->path,
                 _("This skin cannot be used, so the default one takes over."));
    }
    return skin->is_stood_in;
}

void screen_skin_draw_still(ScreenSkin *skin, const SkinState *state, DrawList *list) {
    if (!choose_stand_in(skin, state) && screen_skin_is_loading(skin) && !skin->waited_until_us)
        prepare(skin, state); // for those who do not call screen_skin_start()
    if (screen_skin_is_loading(skin)) {
        draw_list_clear(list, skin_info(skin->skin)->width, skin_info(skin->skin)->height);
        app_note_moving_picture(skin->app);
    } else if (!choose_stand_in(skin, state)) {
        skin_draw(skin->skin, state, list);
        report_problems(skin);
        for (guint i = 0; i < skin->movies->len; i++)
            movie_show(skin->movies->pdata[i], state->values[SKIN_SCENE_TIMER].number,
                       app_is_headless(skin->app));
        if (skin->movies->len > 0)
            app_note_moving_picture(skin->app);
    }
    if (choose_stand_in(skin, state))
        screen_skin_draw_still(skin->stand_in, state, list);
}

void screen_skin_draw(ScreenSkin *skin, SkinState *state, DrawList *list) {
    state->has_pointer = app_pointer(skin->app, list, &state->pointer);
    screen_skin_draw_still(skin, state, list);
    skin_sounds_update((skin->is_stood_in ? skin->stand_in : skin)->sounds);
    app_note_scene(skin->app, skin_info(skin->skin)->scene, list);
}
