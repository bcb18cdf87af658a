#include "screens/preview/watched_skin.h"

// One of beatoraja's or LR2's is for a single scene. The other scenes are elsewhere in its pack.
static char *find_file(const WatchedSkin *self) {
    g_auto(GStrv) folders = screen_skin_folders();
    SkinSetup setup = {.scenes = app_scenes(self->app),
                       .skin_folders = (const char *const *)folders};
    bool is_elsewhere =
        skin_is_foreign(self->wanted) && skin_scene_of(self->wanted, &setup) != self->scene;
    char *path = is_elsewhere ? NULL : skin_find(self->wanted, self->scene, setup.skin_folders);
    return path ? path : skin_find_foreign(self->wanted, self->scene, self->mode, &setup);
}

static void load(WatchedSkin *self) {
    g_autofree char *path = find_file(self);
    const char *file = path ? path : self->wanted;
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    bool is_folder = g_file_test(self->wanted, G_FILE_TEST_IS_DIR);
    // An editor may take the file away for a moment as it saves.
    bool stands_in = !path && (!self->skin || self->is_standing_in);
    if (!path)
        g_ptr_array_add(files, is_folder
                                   ? g_strdup_printf("%s/%s.skin", self->wanted, self->scene->name)
                                   : g_strdup(self->wanted));

    diagnostics_clear(self->problems);
    ScreenSkin *skin = screen_skin_try(self->app, stands_in ? SKIN_DEFAULT_NAME : file, self->scene,
                                       self->mode, files, self->problems);
    diagnostics_print(self->problems, stderr);
    self->is_standing_in = stands_in;
    if (skin) {
        screen_skin_free(self->skin);
        self->skin = skin;
    }
    g_ptr_array_add(files, NULL);
    file_watch_free(self->watch);
    self->watch = file_watch_new((const char *const *)files->pdata);
}

void watched_skin_open(WatchedSkin *self, App *app, const char *wanted, const SkinScene *scene,
                       Mode mode) {
    watched_skin_clear(self);
    self->problems = diagnostics_new();
    self->app = app;
    self->wanted = g_strdup(wanted);
    self->scene = scene;
    self->mode = mode;
    load(self);
}

void watched_skin_clear(WatchedSkin *self) {
    screen_skin_free(self->skin);
    g_clear_pointer(&self->problems, diagnostics_free);
    file_watch_free(self->watch);
    g_free(self->wanted);
    *self = (WatchedSkin){0};
}

bool watched_skin_update(WatchedSkin *self) {
    if (!file_watch_poll(self->watch))
        return false;
    load(self);
    return true;
}
