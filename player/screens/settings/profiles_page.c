// The page that adds profiles, and changes to one.
#include "base/profiles.h"
#include "screens/settings/page.h"

#include <glib/gi18n.h>

static void change_to(Menu *menu, const Row *row) {
    app_switch_profile(menu->screen.app, row->key);
}

static bool create(Menu *menu, const char *text, GError **error) {
    g_autofree char *name = g_strstrip(g_strdup(text));
    app_apply_settings(menu->screen.app); // the new profile starts from the saved ones
    menu_refresh(menu);
    return profile_create(name, error);
}

static void type_name(Menu *menu, const Row *row) {
    menu_ask(menu, _("The new profile's name"), "", create);
}

static void create_numbered(Menu *menu, const Row *row) {
    g_autoptr(GError) error = NULL;
    if (!create(menu, row->text, &error))
        app_warn(menu->screen.app, NULL, "%s", error->message);
}

static char *free_name(char **names) {
    for (guint number = g_strv_length(names) + 1;; number++) {
        g_autofree char *name = g_strdup_printf("Player %u", number);
        if (!g_strv_contains((const char *const *)names, name))
            return g_steal_pointer(&name);
    }
}

static void add_rows(Menu *menu, Rows *rows) {
    g_auto(GStrv) names = profile_list();
    for (char **name = names; *name; name++) {
        bool is_in_use = g_str_equal(*name, profile_current());
        rows_add(
            rows,
            (Row){.kind = ROW_ITEM,
                  .label = *name,
                  .key = *name,
                  .text = is_in_use ? _("In use") : NULL,
                  .is_marked = is_in_use,
                  .help = _(
                      "Changing to a profile opens the window anew, with its scores and settings."),
                  .activate = is_in_use ? NULL : change_to,
                  .verb = _("Open")});
    }
    const char *help = _("It starts with no scores, and with the settings that you have now.");
    g_autofree char *numbered = free_name(names);
    rows_add(rows, (Row){.label = _("Add a profile"),
                         .text = numbered,
                         .help = help,
                         .activate = create_numbered,
                         .verb = _("OK")});
    rows_add(rows, (Row){.label = _("Add a profile by name…"),
                         .help = help,
                         .activate = type_name,
                         .verb = _("Type")});
}

const Page PROFILES_PAGE = {
    .name = "profiles",
    .title = N_("Profiles"),
    .help = N_("Each player has their own scores, favourites and settings. Songs, skins and tables "
               "are shared."),
    .add_rows = add_rows,
};
