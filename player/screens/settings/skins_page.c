// Chooses the skin of each screen and key mode, and its options, beside that screen at work.
#include "base/error.h"
#include "screens/browser_screen.h"
#include "screens/preview/scene_demo.h"
#include "screens/scenes.h"
#include "screens/settings/inset.h"
#include "screens/settings/page.h"
#include "settings/labels.h"
#include "skin/catalog.h"

#include <glib/gi18n.h>
#include <math.h>

// The preview joins a song this far in, where there are notes to see.
static const double SKIPPED_SONG_S = 20;

// Loading a skin takes longer than a frame, so it waits for a held key or a drag.
static const double REST_S = 0.15;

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
    Menu *menu;
    int screen; // indexes SCREENS
    int modes_after_7k;

    GArray *catalog; // of SkinEntry; NULL until the first is listed
    GArray *listed;  // the worker's, while it is listing
    bool is_listing, is_installing;
    int64_t visited_us;

    char *names; // the settings that `skin` was loaded under
    ScreenSkin *skin;
    bool has_new_options; // since then
    int64_t changed_us;

    SceneDemo *demo;
    bool has_tried_demo;
    int64_t started_us;
    DrawList *frame;
} SkinsPage;

// ---- The skin that is shown ----

static Mode mode_of(const SkinsPage *page) {
    return (Mode)(MODE_7K + page->modes_after_7k);
}

static const SkinScene *scene_of(const SkinsPage *page) {
    for (const SkinScene *const *scene = ALL_SCENES; *scene; scene++)
        if (g_str_equal((*scene)->name, SCREENS[page->screen].scene))
            return *scene;
    return &settings_names;
}

static SettingId own_setting(const SkinsPage *page) {
    SettingId id = SETTING_DISPLAY_SKIN;
    setting_find_skin(scene_of(page)->name, mode_of(page), &id);
    return id;
}

static void unload(SkinsPage *page) {
    g_clear_pointer(&page->names, g_free);
    g_clear_pointer(&page->skin, screen_skin_free);
    page->has_new_options = false;
}

static void clear_preview(SkinsPage *page) {
    unload(page);
    g_clear_pointer(&page->demo, scene_demo_free);
    g_clear_pointer(&page->frame, draw_list_free);
    page->has_tried_demo = false;
}

static void clear_state(void *state) {
    SkinsPage *page = state;
    clear_preview(page);
    g_clear_pointer(&page->catalog, g_array_unref);
}

static SkinsPage *loaded_page(Menu *menu) {
    SkinsPage *page = page_state(menu);
    App *app = menu->screen.app;
    g_autofree char *names =
        g_strjoin("\n", app_skin(app), settings_text(app_settings(app), own_setting(page)), NULL);
    if (g_strcmp0(page->names, names) != 0) {
        unload(page);
        page->names = g_steal_pointer(&names);
        page->skin = screen_skin_new(app, scene_of(page), mode_of(page));
    }
    return page;
}

// ---- The skins to choose from ----

static void list_skins(void *data) {
    g_auto(GStrv) folders = screen_skin_folders();
    SkinSetup setup = {.scenes = ALL_SCENES, .skin_folders = (const char *const *)folders};
    ((SkinsPage *)data)->listed = skin_catalog_list(&setup);
}

static void take_listed(void *data) {
    SkinsPage *page = data;
    g_clear_pointer(&page->catalog, g_array_unref);
    page->catalog = g_steal_pointer(&page->listed);
    page->is_listing = false;
    menu_refresh(page->menu);
}

static void start_listing(Menu *menu, SkinsPage *page) {
    page->menu = menu;
    page->is_listing = true;
    job_queue_add(page_worker(menu), list_skins, take_listed, page);
}

static guint entry_count(const SkinsPage *page) {
    return page->catalog ? page->catalog->len : 0;
}

static const SkinEntry *entry_at(const SkinsPage *page, guint index) {
    return &g_array_index(page->catalog, SkinEntry, index);
}

static void add_skin_for_all(Menu *menu, const SkinsPage *page, Rows *rows) {
    g_autoptr(GPtrArray) packs = g_ptr_array_new();
    for (guint i = 0; i < entry_count(page); i++)
        g_ptr_array_add(packs, entry_at(page, i)->pack);
    page_add_named_choice(menu, rows, SETTING_DISPLAY_SKIN, packs, SKIN_DEFAULT_NAME);
}

// Those that draw the screen that is shown.
static GPtrArray *suitable_entries(const SkinsPage *page) {
    GPtrArray *suitable = g_ptr_array_new();
    for (guint i = 0; i < entry_count(page); i++) {
        const SkinEntry *entry = entry_at(page, i);
        if (entry->scene == scene_of(page) &&
            (!entry->scene->has_lanes || entry->modes & 1U << mode_of(page)))
            g_ptr_array_add(suitable, (void *)entry);
    }
    return suitable;
}

// The least that tells it from the others.
static char *label_of(const SkinEntry *entry, const GPtrArray *others) {
    bool shares_pack = false, shares_title = false;
    for (guint i = 0; i < others->len; i++) {
        const SkinEntry *other = others->pdata[i];
        if (other != entry && g_str_equal(other->pack, entry->pack)) {
            shares_pack = true;
            shares_title |= g_str_equal(other->title, entry->title);
        }
    }
    if (!shares_pack || !entry->is_foreign)
        return g_strdup(entry->pack);
    return shares_title ? g_strdup(entry->name) : g_strjoin(": ", entry->pack, entry->title, NULL);
}

static bool use_for_screen(Menu *menu, const char *name, GError **error) {
    SettingId id = own_setting(page_state(menu));
    page_changed(menu, SETTING_DISPLAY_SKIN);
    return settings_set(app_settings(menu->screen.app), id, name, error);
}

// The row's key is what the setting held when the row was made, if that is not in the catalog.
static void set_own_skin(Menu *menu, const Row *row, double value) {
    g_autoptr(GPtrArray) entries = suitable_entries(page_state(menu));
    guint index = (guint)value;
    const SkinEntry *entry = index > 0 && index <= entries->len ? entries->pdata[index - 1] : NULL;
    use_for_screen(menu, entry ? entry->name : index > 0 && row->key ? row->key : "", NULL);
}

static void add_own_skin(Menu *menu, const SkinsPage *page, Rows *rows) {
    const char *chosen = settings_text(app_settings(menu->screen.app), own_setting(page));
    g_autoptr(GPtrArray) entries = suitable_entries(page);
    g_autoptr(GPtrArray) labels = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    g_ptr_array_add(labels, g_strdup(_("As for all screens")));
    Row row = {.kind = ROW_CHOICE,
               .label = _("This screen's skin"),
               .help = _(setting_get(own_setting(page))->help),
               .set = set_own_skin};
    for (guint i = 0; i < entries->len; i++) {
        const SkinEntry *entry = entries->pdata[i];
        row.value = g_str_equal(entry->name, chosen) ? labels->len : row.value;
        g_ptr_array_add(labels, label_of(entry, entries));
    }
    if (*chosen && row.value == 0) {
        row.key = chosen;
        row.value = labels->len;
        g_ptr_array_add(labels, g_strdup(chosen));
    }
    row.choices = (char **)labels->pdata;
    rows_add(rows, row);
}

// ---- Adding a skin ----

static bool has_a_screen(const char *path) {
    for (const SkinScene *const *scene = ALL_SCENES; *scene; scene++) {
        g_autofree char *file = skin_find(path, *scene, NULL);
        if (file)
            return true;
    }
    return skin_catalog_is_pack(path, &(SkinSetup){.scenes = ALL_SCENES});
}

static bool use_folder(App *app, void *menu, const char *path, GError **error) {
    if (!has_a_screen(path))
        return error_set(error, ERROR_NOT_FOUND, _("There is no skin there."));
    page_changed(menu, SETTING_DISPLAY_SKIN);
    return settings_set(app_settings(app), SETTING_DISPLAY_SKIN, path, error);
}

static void browse(Menu *menu, const Row *row) {
    BrowserSetup setup = {.title = _("Use a skin from a folder"),
                          .help = _("Choose the skin's or the pack's folder. It is used in place."),
                          .choose = use_folder,
                          .data = menu};
    app_push(menu->screen.app, browser_screen_new(menu->screen.app, &setup));
}

static bool install(App *app, void *menu, const char *path, GError **error) {
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return error_set(error, ERROR_NOT_FOUND, _("There is no such file or folder."));
    library_install(page_library(menu), path);
    ((SkinsPage *)page_state(menu))->is_installing = true;
    return true;
}

static void browse_to_install(Menu *menu, const Row *row) {
    static const char *const EXTENSIONS[] = {".zip",  ".rar",     ".7z",      ".lzh",
                                             ".skin", ".luaskin", ".lr2skin", NULL};
    BrowserSetup setup = {.title = _("Install a skin"),
                          .help = _("Choose its archive or its folder."),
                          .extensions = EXTENSIONS,
                          .choose = install,
                          .data = menu};
    app_push(menu->screen.app, browser_screen_new(menu->screen.app, &setup));
}

static void take_text(Menu *menu, const char *text) {
    g_autofree char *path = browser_path_from_text(text, NULL);
    g_autoptr(GError) error = NULL;
    if (!install(menu->screen.app, menu, path, &error))
        app_notify(menu->screen.app, "%s", error->message);
}

// ---- The skin's options ----

static const char *translated(const char *label) {
    return *label ? _(label) : label;
}

static void set_option(Menu *menu, const Row *row, double value) {
    SkinsPage *page = loaded_page(menu);
    const SkinInfo *info = screen_skin_info(page->skin);
    if (row->id >= info->choice_count) // it has failed since the row was made
        return;
    const SkinChoice *choice = &info->choices[row->id];
    g_auto(GStrv) candidates = skin_choice_candidates(choice);
    if (!choice->is_number && value >= g_strv_length(candidates)) // or a file has gone
        return;
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(number, sizeof number, "%.10g", value + 0.0);
    settings_set_skin_choice(app_settings(menu->screen.app), screen_skin_key(page->skin),
                             choice->title, choice->is_number ? number : candidates[(int)value]);
    page_changed(menu, SETTING_DISPLAY_SKIN);
    page->has_new_options = true;
    page->changed_us = app_time_us(menu->screen.app);
}

static void add_number(Rows *rows, Row row, const SkinChoice *choice, const char *chosen) {
    row.kind = ROW_NUMBER;
    row.min = choice->min;
    row.max = choice->max;
    row.step = choice->step > 0 ? choice->step : 1;
    row.value = fmin(fmax(g_ascii_strtod(chosen, NULL), row.min), row.max);
    row.initial = choice->initial ? g_ascii_strtod(choice->initial, NULL) : row.min;
    g_autofree char *text = g_strdup_printf("%g", row.value);
    row.text = text;
    rows_add(rows, row);
}

// By its exact spelling or, as a file's name may be, in another case. -1 if it is absent.
static int index_among(GStrv candidates, const char *wanted) {
    int alike = -1;
    for (int i = 0; wanted && candidates[i]; i++) {
        if (g_str_equal(candidates[i], wanted))
            return i;
        alike = g_ascii_strcasecmp(candidates[i], wanted) == 0 ? i : alike;
    }
    return alike;
}

static void add_choice(Rows *rows, Row row, const SkinChoice *choice, const char *chosen) {
    g_auto(GStrv) candidates = skin_choice_candidates(choice);
    guint count = g_strv_length(candidates);
    g_autofree const char **labels = g_new0(const char *, count + 1);
    for (guint i = 0; i < count; i++)
        labels[i] = choice->labels ? translated(candidates[i]) : candidates[i];
    int index = index_among(candidates, chosen), initial = index_among(candidates, choice->initial);
    index = index >= 0 ? index : index_among(candidates, choice->chosen);
    row.kind = ROW_CHOICE;
    row.choices = (char **)labels;
    row.value = MAX(index, 0);
    row.initial = MAX(initial, 0);
    row.has_no_default = !choice->labels && initial < 0;
    rows_add(rows, row);
}

// The settings are ahead of the skin until that is loaded again.
static void add_options(Menu *menu, const SkinsPage *page, Rows *rows) {
    const SkinInfo *info = screen_skin_info(page->skin);
    if (info->choice_count == 0)
        page_add_heading(rows, _("THIS SCREEN HAS NO OPTIONS"));
    for (int i = 0; i < info->choice_count; i++) {
        const SkinChoice *choice = &info->choices[i];
        if (i == 0 || g_strcmp0(choice->group, choice[-1].group) != 0)
            page_add_heading(rows, choice->group && *choice->group ? translated(choice->group)
                                                                   : _("OPTIONS"));
        const char *stored = settings_skin_choice(app_settings(menu->screen.app),
                                                  screen_skin_key(page->skin), choice->title);
        Row row = {.label = translated(choice->title),
                   .help = _("Remembered for this skin."),
                   .id = i,
                   .set = set_option};
        (choice->is_number ? add_number : add_choice)(
            rows, row, choice, stored && page->has_new_options ? stored : choice->chosen);
    }
}

// ---- The page ----

static void set_screen(Menu *menu, const Row *row, double value) {
    SkinsPage *page = page_state(menu);
    clear_preview(page);
    page->screen = (int)value;
}

static void set_mode(Menu *menu, const Row *row, double value) {
    SkinsPage *page = page_state(menu);
    clear_preview(page);
    page->modes_after_7k = (int)value - MODE_7K;
}

static void enlarge(Menu *menu, const Row *row) {
    page_enlarge_preview(menu);
}

static void add_view_rows(const SkinsPage *page, Rows *rows) {
    const char *screens[G_N_ELEMENTS(SCREENS) + 1] = {0}, *modes[MODE_COUNT + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(SCREENS); i++)
        screens[i] = _(SCREENS[i].label);
    for (Mode mode = 0; mode < MODE_COUNT; mode++)
        modes[mode] = setting_choice_label(mode_name(mode));
    rows_add(rows, (Row){.kind = ROW_CHOICE,
                         .label = _("Screen"),
                         .help = _("The screen to choose a skin and its options for."),
                         .choices = (char **)screens,
                         .value = page->screen,
                         .has_no_default = true,
                         .set = set_screen});
    if (scene_of(page)->has_lanes)
        rows_add(rows, (Row){.kind = ROW_CHOICE,
                             .label = _("Key mode"),
                             .help = _("Each key mode may have a skin of its own."),
                             .choices = (char **)modes,
                             .value = mode_of(page),
                             .has_no_default = true,
                             .set = set_mode});
}

static void add_rows(Menu *menu, Rows *rows) {
    const SkinsPage *page = loaded_page(menu);
    add_skin_for_all(menu, page, rows);
    rows_add(rows, (Row){.label = _("Install a skin…"),
                         .help = _("One of ours, or a pack for beatoraja or LR2. You can also drop "
                                   "its archive or its folder on the window."),
                         .activate = browse_to_install,
                         .verb = _("Browse")});
    rows_add(rows, (Row){.label = _("Use a skin from a folder…"),
                         .help = _("For all screens, and without copying it."),
                         .activate = browse,
                         .verb = _("Browse")});
    page_add_heading(rows, _("EACH SCREEN"));
    add_view_rows(page, rows);
    add_own_skin(menu, page, rows);
    rows_add(rows, (Row){.label = _("See it large"), .activate = enlarge, .verb = _("Open")});
    add_options(menu, page, rows);
}

static void update(Menu *menu) {
    SkinsPage *page = page_state(menu);
    bool has_installed =
        page->is_installing && library_status(page_library(menu)).pending_jobs == 0;
    // While another page was open, a takeover may have brought packs.
    bool is_new_visit = !page->catalog || page->visited_us != page_opened_us(menu);
    if (!page->is_listing && (is_new_visit || has_installed)) {
        page->visited_us = page_opened_us(menu);
        page->is_installing &= !has_installed;
        start_listing(menu, page);
    }
    if (page->has_new_options && app_seconds_since(menu->screen.app, page->changed_us) >= REST_S) {
        unload(page);
        menu_refresh(menu);
    }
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
    SkinsPage *page = page_state(menu);
    if (!page->demo || !page->skin)
        return;
    const SkinInfo *info = screen_skin_info(page->skin);
    DemoTimes times = scene_demo_times(page->demo, info);
    double first_s = isnan(times.song_s) ? 0 : times.song_s + SKIPPED_SONG_S;
    double elapsed_s = app_seconds_since(((Menu *)menu)->screen.app, page->started_us);
    double time_s = fmod(first_s + elapsed_s, times.length_s);
    screen_skin_draw_still(page->skin, scene_demo_at(page->demo, info, time_s), page->frame);
    inset_draw(list, box, page->frame);
}

static void fill(Menu *menu, SkinValue *values) {
    values[SETTINGS_HAS_PREVIEW].on = true;
    values[SETTINGS_PREVIEW].area = (SkinArea){draw_preview, menu};
}

const Page SKINS_PAGE = {
    .name = "skins",
    .title = N_("Skins"),
    .help = N_("Every screen is drawn by a skin: one of ours, of beatoraja's or of LR2's. Mix them "
               "as you like."),
    .add_rows = add_rows,
    .update = update,
    .fill = fill,
    .take_text = take_text,
    .state_size = sizeof(SkinsPage),
    .clear_state = clear_state,
};
