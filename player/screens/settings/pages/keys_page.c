#include "screens/settings/key_words.h"
#include "screens/settings/page.h"

#include <glib/gi18n.h>

static void open_keyconfig(Menu *menu, const Row *row) {
    App *app = menu->screen.app;
    page_apply_changes(menu);
    app_push(app, keyconfig_screen_new(app, (Layout)(row->id - SETTING_KEYS_5K)));
}

static void add_rows(Menu *menu, Rows *rows) {
    for (Layout layout = 0; layout < LAYOUT_COUNT; layout++) {
        Bindings bindings = app_bindings(menu->screen.app, layout);
        Row row = page_setting_row(SETTING_KEYS_5K + layout);
        row.text = key_words_preset(layout_preset(layout, key_words_find_preset(&bindings)));
        row.help = _("Choose a preset, or bind keys, buttons, turntables and MIDI notes.");
        row.activate = open_keyconfig;
        row.verb = _("Open");
        rows_add(rows, row);
    }
    page_add_section(menu, rows, "keys.");
}

const Page KEYS_PAGE = {
    .name = "keys",
    .title = N_("Keys, controllers"),
    .help = N_("Each key mode has its own keys. Controllers can be plugged in at any time."),
    .add_rows = add_rows,
    .add_facts = key_words_add_pads,
};
