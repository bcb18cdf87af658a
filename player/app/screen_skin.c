#include "app/screen_skin.h"

#include "base/paths.h"
#include "video/movie.h"

#include <glib/gi18n.h>

struct ScreenSkin {
    App *app;
    Gallery *gallery;
    SkinHost gallery_host;
    GPtrArray *movies; // the videos among its sources; they loop on the `scene` timer
    char *key;
    GPtrArray *files; // while loading
    Skin *skin;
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

// "default/play" for skins/default/play.skin, so that choices follow a skin that is moved.
static char *key_of(const char *path) {
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *folder = g_path_get_dirname(absolute);
    g_autofree char *folder_name = g_path_get_basename(folder);
    g_autofree char *name = g_path_get_basename(absolute);
    return g_strdup_printf("%s/%.*s", folder_name, (int)strcspn(name, "."), name);
}

static ScreenSkin *create(App *app, const char *path, GPtrArray *files) {
    ScreenSkin *skin = g_new0(ScreenSkin, 1);
    skin->app = app;
    skin->gallery = gallery_new(app_video(app));
    skin->gallery_host = gallery_host(skin->gallery);
    skin->movies = g_ptr_array_new_with_free_func((GDestroyNotify)movie_free);
    skin->key = key_of(path);
    skin->files = files;
    return skin;
}

static SkinSetup setup_for(ScreenSkin *skin, const SkinScene *scene, Mode mode, GStrv folders) {
    return (SkinSetup){
        .scene = scene,
        .scenes = app_scenes(skin->app),
        .mode = mode,
        .host = {skin, load_picture, load_font, text_width},
        .skin_folders = (const char *const *)folders,
        .data = skin,
        .chosen = chosen,
        .translate = translate,
        .depends_on = depends_on,
    };
}

ScreenSkin *screen_skin_try(App *app, const char *skin, const SkinScene *scene, Mode mode,
                            GPtrArray *files, Diagnostics *diagnostics) {
    g_auto(GStrv) folders = screen_skin_folders();
    g_autofree char *found =
        skin_find(skin, scene ? scene : app_scenes(app)[0], (const char *const *)folders);
    const char *path = found ? found : skin;
    g_autoptr(ScreenSkin) loaded = create(app, path, files);
    SkinSetup setup = setup_for(loaded, scene, mode, folders);
    loaded->skin = skin_load(path, &setup, diagnostics);
    loaded->files = NULL;
    return loaded->skin ? g_steal_pointer(&loaded) : NULL;
}

char *screen_skin_find(const char *skin, const SkinScene *scene, const SkinScene *const *scenes) {
    g_auto(GStrv) folders = screen_skin_folders();
    SkinSetup setup = {.scenes = scenes, .skin_folders = (const char *const *)folders};
    if (!g_file_test(skin, G_FILE_TEST_IS_REGULAR) || skin_scene_of(skin, &setup) == scene)
        return skin_find(skin, scene, setup.skin_folders);
    g_autofree char *folder = g_path_get_dirname(skin);
    char *beside = skin_find(folder, scene, NULL);
    // A file that names no scene passes for a play skin, but `shmup --skin` may be given one too.
    return !beside && scene->takes_untyped_file ? g_strdup(skin) : beside;
}

// The player's skin for this scene, or NULL if it has none or that is broken.
static ScreenSkin *try_players_skin(App *app, const SkinScene *scene, Mode mode) {
    const char *name = app_skin(app);
    g_auto(GStrv) folders = screen_skin_folders();
    g_autofree char *path = screen_skin_find(name, scene, app_scenes(app));
    if (g_str_equal(name, SKIN_DEFAULT_NAME) || (!path && !scene->has_lanes))
        return NULL;
    g_autofree char *installed = g_build_filename(folders[0], name, NULL);
    if (!path && (g_file_test(name, G_FILE_TEST_IS_DIR | G_FILE_TEST_IS_REGULAR) ||
                  g_file_test(installed, G_FILE_TEST_IS_DIR)))
        return NULL;

    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(ScreenSkin) skin =
        screen_skin_try(app, path ? path : name, scene, mode, NULL, diagnostics);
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

ScreenSkin *screen_skin_new(App *app, const SkinScene *scene, Mode mode) {
    ScreenSkin *skin = try_players_skin(app, scene, mode);
    if (skin)
        return skin;
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autofree char *bundled = paths_bundled("skins/" SKIN_DEFAULT_NAME);
    skin = screen_skin_try(app, bundled, scene, mode, NULL, diagnostics);
    app_report(app, diagnostics);
    if (skin)
        return skin;
    // The installation is damaged. A blank screen still lets a song end and be saved.
    skin = create(app, bundled, NULL);
    SkinSetup setup = setup_for(skin, scene, mode, NULL);
    skin->skin = skin_load_bytes(bundled, "", 0, &setup, diagnostics);
    return skin;
}

void screen_skin_free(ScreenSkin *skin) {
    if (!skin)
        return;
    g_clear_pointer(&skin->skin, skin_free);
    g_ptr_array_unref(skin->movies);
    gallery_free(skin->gallery);
    g_free(skin->key);
    g_free(skin);
}

Skin *screen_skin_get(ScreenSkin *skin) {
    return skin->skin;
}

const SkinInfo *screen_skin_info(const ScreenSkin *skin) {
    return skin_info(skin->skin);
}

const char *screen_skin_key(const ScreenSkin *skin) {
    return skin->key;
}

void screen_skin_draw(ScreenSkin *skin, SkinState *state, DrawList *list) {
    for (guint i = 0; i < skin->movies->len; i++)
        movie_show(skin->movies->pdata[i], state->values[SKIN_SCENE_TIMER].number,
                   app_is_headless(skin->app));
    if (skin->movies->len > 0)
        app_note_moving_picture(skin->app);
    state->has_pointer = app_pointer(skin->app, list, &state->pointer);
    skin_draw(skin->skin, state, list);
    app_note_scene(skin->app, skin_info(skin->skin)->scene, list);
}
