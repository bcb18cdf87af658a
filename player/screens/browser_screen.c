#include "screens/browser_screen.h"

#include "app/menu.h"
#include "base/files.h"
#include "library/library_config.h"
#include "platform/platform.h"

#include <errno.h>
#include <glib/gi18n.h>

// clang-format off
#define BROWSER_NAMES(NAME, ARRAY) \
    NAME(BROWSER_FOLDER, SKIN_TEXT, "folder", "The path of the open folder.")
// clang-format on

SKIN_ENUM(BROWSER_NAMES, MENU_NAMES_END, BROWSER_NAME_COUNT);
static const SkinName NAMES[BROWSER_NAME_COUNT] = {
    SKIN_COMMON_NAMES, SKIN_TABLE(MENU_NAMES) SKIN_TABLE(BROWSER_NAMES)};

const SkinScene browser_names = {
    .name = "browser",
    .doc = "Choosing a folder or a file.",
    .names = NAMES,
    .name_count = BROWSER_NAME_COUNT,
};

static const double TYPE_AHEAD_S = 1;

typedef struct {
    char *name;  // on disk
    char *shown; // as UTF-8
    char *order;
    bool is_file;
} Entry;

typedef struct {
    Menu menu;
    BrowserSetup setup;
    char *folder, *shown_folder;
    GArray *entries;
    int first_entry; // its row
    GString *prefix; // the letters that were typed just now
    int64_t typed_us;
} Browser;

char *browser_path_from_text(const char *text, const char *folder) {
    g_autofree char *copy = g_strdup(text);
    char *path = g_strstrip(copy);
    size_t length = strlen(path);
    if (length >= 2 && (*path == '"' || *path == '\'') && path[length - 1] == *path) {
        path[length - 1] = '\0';
        path++;
    }
    char *from_address = g_filename_from_uri(path, NULL, NULL);
    if (from_address)
        return from_address;
    if (*path == '~' && (!path[1] || G_IS_DIR_SEPARATOR(path[1])))
        return g_canonicalize_filename(path[1] ? path + 2 : ".", g_get_home_dir());
    if (G_DIR_SEPARATOR == '\\' && g_ascii_isalpha(path[0]) && path[1] == ':') { // "d:" too
        g_autofree char *from_root = g_strdup_printf("%.2s\\%s", path, path + 2);
        return file_absolute_path(from_root);
    }
    return g_canonicalize_filename(path, folder ? folder : g_get_home_dir());
}

static void clear_entry(void *pointer) {
    Entry *entry = pointer;
    g_free(entry->name);
    g_free(entry->shown);
    g_free(entry->order);
}

static int compare_entries(const void *left, const void *right) {
    const Entry *a = left, *b = right;
    return a->is_file != b->is_file ? a->is_file - b->is_file : strcmp(a->order, b->order);
}

static bool is_listed(const char *file, const char *const *extensions) {
    while (extensions && *extensions)
        if (file_has_extension(file, *extensions++))
            return true;
    return false;
}

// NULL, with errno set, if it cannot be read.
static GArray *list_folder(const char *path, const char *const *extensions) {
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    if (!folder)
        return NULL;
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_array_set_clear_func(entries, clear_entry);
    for (const char *name; (name = g_dir_read_name(folder));) {
        g_autofree char *whole = g_build_filename(path, name, NULL);
        Entry entry = {.is_file = !g_file_test(whole, G_FILE_TEST_IS_DIR)};
        if ((entry.is_file && !is_listed(name, extensions)) || platform_is_hidden(whole))
            continue;
        entry.name = g_strdup(name);
        entry.shown = library_path_text(name);
        g_autofree char *folded = g_utf8_casefold(entry.shown, -1);
        entry.order = g_utf8_collate_key_for_filename(folded, -1);
        g_array_append_val(entries, entry);
    }
    g_array_sort(entries, compare_entries);
    return entries;
}

static void refuse(Browser *self, const char *path, const char *cause) {
    g_autofree char *name = g_filename_display_basename(path);
    app_notify(self->menu.screen.app, "%s: %s", name, cause);
}

// Selects the entry called `name`, if there is one.
static void open_folder(Browser *self, const char *path, const char *name) {
    GArray *entries = list_folder(path, self->setup.extensions);
    if (!entries) {
        refuse(self, path, g_strerror(errno));
        return;
    }
    g_free(self->folder);
    self->folder = g_strdup(path);
    g_free(self->shown_folder);
    self->shown_folder = library_path_text(self->folder);
    g_array_unref(self->entries);
    self->entries = entries;
    g_string_truncate(self->prefix, 0);
    menu_jump(&self->menu, 0);
    for (guint i = 0; name && i < entries->len; i++)
        if (g_str_equal(g_array_index(entries, Entry, i).name, name))
            menu_jump(&self->menu, self->first_entry + (int)i);
}

static bool take_path(Browser *self, const char *path, GError **error) {
    App *app = self->menu.screen.app;
    if (self->setup.needs_file && g_file_test(path, G_FILE_TEST_IS_DIR)) {
        open_folder(self, path, NULL);
        return true;
    }
    if (!self->setup.choose(app, self->setup.data, path, error))
        return false;
    app_pop(app);
    return true;
}

static bool take_answer(Menu *menu, const char *text, GError **error) {
    Browser *self = (Browser *)menu;
    g_autofree char *path = browser_path_from_text(text, self->folder);
    return !*text || take_path(self, path, error);
}

static void ask_for_path(Menu *menu, const char *text) {
    menu_ask(menu, _("Type or paste a path"), text, take_answer);
}

static void type_path(Menu *menu, const Row *row) {
    ask_for_path(menu, "");
}

static void choose_row(Menu *menu, const Row *row) {
    g_autoptr(GError) error = NULL;
    if (!take_path((Browser *)menu, row->key, &error))
        refuse((Browser *)menu, row->key, error->message);
}

static void open_row(Menu *menu, const Row *row) {
    g_autofree char *path = g_strdup(row->key);
    open_folder((Browser *)menu, path, NULL);
}

static void go_up(Menu *menu, const Row *row) {
    Browser *self = (Browser *)menu;
    g_autofree char *parent = g_path_get_dirname(self->folder);
    g_autofree char *name = g_path_get_basename(self->folder);
    open_folder(self, parent, name);
}

static void add_entry(Rows *rows, const char *label, const char *path, bool is_file) {
    rows_add(rows, (Row){.kind = ROW_ITEM,
                         .label = label,
                         .key = path,
                         .is_marked = is_file,
                         .activate = is_file ? choose_row : open_row,
                         .verb = is_file ? _("Choose") : _("Open")});
}

static void add_place(Rows *rows, const char *label, const char *path) {
    if (path && g_file_test(path, G_FILE_TEST_IS_DIR))
        add_entry(rows, label, path, false);
}

static void add_places(Rows *rows) {
    rows_add(rows, (Row){.kind = ROW_HEADING, .label = _("PLACES")});
    add_place(rows, _("Home"), g_get_home_dir());
    add_place(rows, _("Downloads"), g_get_user_special_dir(G_USER_DIRECTORY_DOWNLOAD));
    g_auto(GStrv) drives = platform_drives();
    for (char **drive = drives; *drive; drive++) {
        const char *root_name = g_str_equal(*drive, "/") ? _("The whole computer") : *drive;
        add_entry(rows, *g_path_skip_root(*drive) ? _("Drives") : root_name, *drive, false);
    }
}

static void add_rows(Menu *menu, Rows *rows) {
    Browser *self = (Browser *)menu;
    if (!self->setup.needs_file)
        rows_add(rows, (Row){.label = _("Use this folder"),
                             .key = self->folder,
                             .activate = choose_row,
                             .verb = _("Choose")});
    rows_add(rows,
             (Row){.label = _("Type or paste a path…"), .activate = type_path, .verb = _("Type")});
    if (*g_path_skip_root(self->folder))
        rows_add(rows, (Row){.label = _("Up one folder"), .activate = go_up, .verb = _("Open")});
    self->first_entry = rows_count(rows);
    for (guint i = 0; i < self->entries->len; i++) {
        const Entry *entry = &g_array_index(self->entries, Entry, i);
        g_autofree char *path = g_build_filename(self->folder, entry->name, NULL);
        add_entry(rows, entry->shown, path, entry->is_file);
    }
    add_places(rows);
}

static bool type_ahead(Menu *menu, char letter) {
    Browser *self = (Browser *)menu;
    App *app = self->menu.screen.app;
    if (app_seconds_since(app, self->typed_us) > TYPE_AHEAD_S)
        g_string_truncate(self->prefix, 0);
    self->typed_us = app_time_us(app);
    g_string_append_c(self->prefix, letter);
    for (guint i = 0; i < self->entries->len; i++) {
        const char *name = g_array_index(self->entries, Entry, i).name;
        if (g_ascii_strncasecmp(name, self->prefix->str, self->prefix->len) == 0) {
            menu_jump(&self->menu, self->first_entry + (int)i);
            break;
        }
    }
    return true;
}

static void close_folder(Screen *screen, int argument) {
    go_up((Menu *)screen, NULL);
}

static void ask_to_type(Screen *screen, int argument) {
    type_path((Menu *)screen, NULL);
}

static const ScreenCommand COMMANDS[] = {
    {close_folder, .on = {ON_KEY(BACKSPACE)}, .is_enabled = menu_takes_commands},
    {ask_to_type, .on = {ON_CONTROL_KEY(L)}, .is_enabled = menu_takes_commands},
};

static bool input(Menu *menu, const InputEvent *event) {
    if (event->type != INPUT_ACTION || event->is_repeat)
        return false;
    const Row *row = menu_selected(menu);
    if (event->action == ACTION_LEFT)
        go_up(menu, row);
    else if (event->action == ACTION_RIGHT && row->activate == open_row)
        open_row(menu, row);
    else
        return false;
    return true;
}

static void fill(Menu *menu, SkinValue *values) {
    const Browser *self = (Browser *)menu;
    values[MENU_TITLE].text = self->setup.title;
    values[MENU_HELP].text = self->setup.help;
    values[BROWSER_FOLDER].text = self->shown_folder;
    if (!menu->question)
        values[MENU_BACK_ACTION].text = _("Cancel");
}

static void clear(Menu *menu) {
    Browser *self = (Browser *)menu;
    g_free(self->folder);
    g_free(self->shown_folder);
    g_array_unref(self->entries);
    g_string_free(self->prefix, TRUE);
}

Screen *browser_screen_new(App *app, const BrowserSetup *setup) {
    static const MenuClass CLASS = {.scene = &browser_names,
                                    .add_rows = add_rows,
                                    .fill = fill,
                                    .clear = clear,
                                    SCREEN_COMMANDS(COMMANDS),
                                    .character = type_ahead,
                                    .input = input,
                                    .take_text = ask_for_path};
    Browser *self = g_new0(Browser, 1);
    Screen *screen = menu_init(&self->menu, &CLASS, app);
    self->setup = *setup;
    self->folder = g_strdup(G_DIR_SEPARATOR_S);
    self->entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    self->prefix = g_string_new(NULL);
    g_autofree char *home = browser_path_from_text("~", NULL);
    open_folder(self, g_file_test(home, G_FILE_TEST_IS_DIR) ? home : G_DIR_SEPARATOR_S, NULL);
    // The home folder is seldom the one that is wanted, so Enter must not take it by accident.
    menu_jump(&self->menu, self->first_entry);
    return screen;
}
