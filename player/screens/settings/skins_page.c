// Chooses the skin, and the options and files of each of its screens, beside that screen at work.
#include "base/error.h"
#include "screens/browser_screen.h"
#include "screens/preview/scene_demo.h"
#include "screens/scenes.h"
#include "screens/settings/inset.h"
#include "screens/settings/page.h"
#include "settings/labels.h"

#include <glib/gi18n.h>
#include <math.h>

// The preview joins a song this far in, where there are notes to see.
static const double SKIPPED_SONG_S = 20;

static const struct {
    const char *scene, *label;
} SCREENS[] = {
    {"play", N_("Playing")},
    {"result", N_("Result")},
    {"select", N_("Song list")},
    {"decide", N_("Song title")},
    {"course", N_("Course")},
    {"shmup", N_("Shmup")},
    {"shmup_result", N_("Shmup result")},
    {"history", N_("History")},
    {"levels", N_("Levels")},
    {"settings", N_("Settings")},
    {"keyconfig", N_("Key config")},
    {"calibration", N_("Calibration")},
    {"browser", N_("Folder browser")},
};

typedef struct {
    int screen; // indexes SCREENS
    int modes_after_7k;
    char *name; // that `skin` was loaded under
    ScreenSkin *skin;
    SceneDemo *demo;
    bool has_tried_demo;
    int64_t started_us;
    DrawList *frame;
} SkinsPage;

static Mode mode_of(const SkinsPage *page) {
    return (Mode)(MODE_7K + page->modes_after_7k);
}

static const SkinScene *scene_of(const SkinsPage *page) {
    for (const SkinScene *const *scene = ALL_SCENES; *scene; scene++)
        if (g_str_equal((*scene)->name, SCREENS[page->screen].scene))
            return *scene;
    return &settings_names;
}

static void unload(SkinsPage *page) {
    g_clear_pointer(&page->name, g_free);
    g_clear_pointer(&page->skin, screen_skin_free);
}

static void clear_state(void *state) {
    SkinsPage *page = state;
    unload(page);
    g_clear_pointer(&page->demo, scene_demo_free);
    g_clear_pointer(&page->frame, draw_list_free);
    page->has_tried_demo = false;
}

static SkinsPage *loaded_page(Menu *menu) {
    SkinsPage *page = page_state(menu);
    App *app = menu->screen.app;
    if (g_strcmp0(page->name, app_skin(app)) != 0) {
        unload(page);
        page->name = g_strdup(app_skin(app));
        page->skin = screen_skin_new(app, scene_of(page), mode_of(page));
    }
    return page;
}

static bool has_a_screen(const char *path) {
    for (const SkinScene *const *scene = ALL_SCENES; *scene; scene++) {
        g_autofree char *file = skin_find(path, *scene, NULL);
        if (file)
            return true;
    }
    return false;
}

static int compare_names(const void *a, const void *b) {
    return g_ascii_strcasecmp(*(char *const *)a, *(char *const *)b);
}

static GPtrArray *skin_names(void) {
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) folders = screen_skin_folders();
    for (char **folder = folders; *folder; folder++) {
        g_autoptr(GDir) entries = g_dir_open(*folder, 0, NULL);
        for (const char *name; entries && (name = g_dir_read_name(entries));) {
            g_autofree char *path = g_build_filename(*folder, name, NULL);
            if (g_utf8_validate(name, -1, NULL) && has_a_screen(path))
                g_ptr_array_add(names, g_strdup(name));
        }
    }
    g_ptr_array_sort(names, compare_names);
    return names;
}

static bool use_folder(App *app, void *menu, const char *path, GError **error) {
    if (!has_a_screen(path))
        return error_set(error, ERROR_NOT_FOUND, _("There is no skin there."));
    page_changed(menu, SETTING_DISPLAY_SKIN);
    return settings_set(app_settings(app), SETTING_DISPLAY_SKIN, path, error);
}

static void browse(Menu *menu, const Row *row) {
    BrowserSetup setup = {.title = _("Use a skin from a folder"),
                          .help = _("Choose the folder that holds play.skin. It is used in place."),
                          .choose = use_folder,
                          .data = menu};
    app_push(menu->screen.app, browser_screen_new(menu->screen.app, &setup));
}

static void set_screen(Menu *menu, const Row *row, double value) {
    SkinsPage *page = page_state(menu);
    clear_state(page);
    page->screen = (int)value;
}

static void set_mode(Menu *menu, const Row *row, double value) {
    SkinsPage *page = page_state(menu);
    clear_state(page);
    page->modes_after_7k = (int)value - MODE_7K;
}

static void enlarge(Menu *menu, const Row *row) {
    page_enlarge_preview(menu);
}

static void set_option(Menu *menu, const Row *row, double value) {
    SkinsPage *page = loaded_page(menu);
    const SkinChoice *choice = &screen_skin_info(page->skin)->choices[row->id];
    g_auto(GStrv) candidates = skin_choice_candidates(choice);
    if (value >= g_strv_length(candidates)) // a file has gone since the row was made
        return;
    settings_set_skin_choice(app_settings(menu->screen.app), screen_skin_key(page->skin),
                             choice->title, candidates[(int)value]);
    page_changed(menu, SETTING_DISPLAY_SKIN);
    unload(page);
}

static const char *translated(const char *label) {
    return *label ? _(label) : label;
}

static void add_option(Rows *rows, const SkinChoice *choice, int id) {
    g_auto(GStrv) candidates = skin_choice_candidates(choice);
    guint count = g_strv_length(candidates);
    g_autofree const char **labels = g_new0(const char *, count + 1);
    Row row = {.kind = ROW_CHOICE,
               .label = translated(choice->title),
               .help = _("Remembered for this skin."),
               .id = id,
               .choices = (char **)labels,
               .has_no_default = !choice->labels,
               .set = set_option};
    for (guint i = 0; i < count; i++) {
        labels[i] = choice->labels ? translated(candidates[i]) : candidates[i];
        if (g_ascii_strcasecmp(candidates[i], choice->chosen) == 0)
            row.value = i;
    }
    rows_add(rows, row);
}

static void add_view_rows(const SkinsPage *page, Rows *rows) {
    const char *screens[G_N_ELEMENTS(SCREENS) + 1] = {0}, *modes[MODE_COUNT + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(SCREENS); i++)
        screens[i] = _(SCREENS[i].label);
    for (Mode mode = 0; mode < MODE_COUNT; mode++)
        modes[mode] = setting_choice_label(mode_name(mode));
    rows_add(rows, (Row){.kind = ROW_CHOICE,
                         .label = _("Screen"),
                         .help = _("The screen to show and to set options for."),
                         .choices = (char **)screens,
                         .value = page->screen,
                         .has_no_default = true,
                         .set = set_screen});
    if (scene_of(page)->has_lanes)
        rows_add(rows, (Row){.kind = ROW_CHOICE,
                             .label = _("Key mode"),
                             .help = _("The key mode to show."),
                             .choices = (char **)modes,
                             .value = mode_of(page),
                             .has_no_default = true,
                             .set = set_mode});
    rows_add(rows, (Row){.label = _("See it large"), .activate = enlarge, .verb = _("Open")});
}

static void add_rows(Menu *menu, Rows *rows) {
    const SkinsPage *page = loaded_page(menu);
    const SkinInfo *info = screen_skin_info(page->skin);
    g_autoptr(GPtrArray) names = skin_names();
    page_add_named_choice(menu, rows, SETTING_DISPLAY_SKIN, names, SKIN_DEFAULT_NAME);
    rows_add(rows, (Row){.label = _("Use a skin from a folder…"),
                         .help = _("To install one instead, drop it on the song list."),
                         .activate = browse,
                         .verb = _("Browse")});
    add_view_rows(page, rows);
    page_add_heading(rows, info->choice_count > 0 ? _("OPTIONS") : _("THIS SCREEN HAS NO OPTIONS"));
    for (int i = 0; i < info->choice_count; i++)
        add_option(rows, &info->choices[i], i);
}

static void update(Menu *menu) {
    SkinsPage *page = page_state(menu);
    if (page->has_tried_demo)
        return;
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    page->has_tried_demo = true;
    page->demo = scene_demo_new(menu->screen.app,
                                &(DemoOptions){scene_of(page), .song = {.mode = mode_of(page)}},
                                diagnostics);
    page->frame = draw_list_new();
    page->started_us = app_time_us(menu->screen.app);
    app_report(menu->screen.app, diagnostics);
}

static void draw_preview(void *menu, DrawList *list, DrawRect box) {
    SkinsPage *page = loaded_page(menu);
    if (!page->demo)
        return;
    const SkinInfo *info = screen_skin_info(page->skin);
    DemoTimes times = scene_demo_times(page->demo, info);
    double first_s = isnan(times.song_s) ? 0 : times.song_s + SKIPPED_SONG_S;
    double elapsed_s = app_seconds_since(((Menu *)menu)->screen.app, page->started_us);
    double time_s = fmod(first_s + elapsed_s, times.length_s);
    skin_draw(screen_skin_get(page->skin), scene_demo_at(page->demo, info, time_s), page->frame);
    inset_draw(list, box, page->frame);
}

static void fill(Menu *menu, SkinValue *values) {
    values[SETTINGS_HAS_PREVIEW].on = true;
    values[SETTINGS_PREVIEW].area = (SkinArea){draw_preview, menu};
}

const Page SKINS_PAGE = {
    .name = "skins",
    .title = N_("Skins"),
    .help = N_("Every screen is drawn by a skin, and a skin may have options of its own."),
    .add_rows = add_rows,
    .update = update,
    .fill = fill,
    .state_size = sizeof(SkinsPage),
    .clear_state = clear_state,
};
