// A page of the settings screen, and what pages may ask of that screen. Their `menu` is the screen.
#pragma once

#include "app/menu.h"
#include "base/job_queue.h"
#include "screens/settings/settings_screen.h"

// clang-format off
#define SETTINGS_NAMES(NAME, ARRAY) \
    NAME(SETTINGS_PAGES, SKIN_LIST, "pages", "The pages. The keys steer them unless `focused`.", MENU_LABELS) \
    NAME(SETTINGS_PAGE_TURNED, SKIN_TIMER, "page_turned", "Since the open page was turned to.") \
    NAME(SETTINGS_PAGE_KEY, SKIN_TEXT, "page_key", "The key that turns the page.") \
    NAME(SETTINGS_HAS_PREVIEW, SKIN_FLAG, "has_preview", "The page shows a skin.") \
    NAME(SETTINGS_LARGE_PREVIEW, SKIN_FLAG, "large_preview", "The player asked to see the page's skin large.") \
    NAME(SETTINGS_PREVIEW, SKIN_AREA, "preview", "Where the page's skin is drawn.") \
    NAME(SETTINGS_ENLARGE, SKIN_BUTTON, "enlarge", "Shows the page's skin large, or small again.") \
    NAME(SETTINGS_HAS_LANE, SKIN_FLAG, "has_lane", "The page sets up the lane, as `cover`, `lift`, `hidden` and `visible_time` say.") \
    NAME(SETTINGS_COVER, SKIN_NUMBER, "cover", "The covered share of the lane, 0 to 1.") \
    NAME(SETTINGS_LIFT, SKIN_NUMBER, "lift", "The share of the lane by which the judge line is raised.") \
    NAME(SETTINGS_HIDDEN, SKIN_NUMBER, "hidden", "The hidden share of the lane, above the judge line.") \
    NAME(SETTINGS_VISIBLE_TIME, SKIN_NUMBER, "visible_time", "How long a note is in view at 150 BPM, in milliseconds.")
// clang-format on

SKIN_ENUM(SETTINGS_NAMES, MENU_NAMES_END, SETTINGS_NAME_COUNT);
extern const SkinScene settings_names;

typedef struct {
    const char *name;
    const char *title, *help; // marked for translation
    void (*add_rows)(Menu *menu, Rows *rows);

    // The rest may be left out.
    void (*add_facts)(Menu *menu, Rows *facts);
    void (*update)(Menu *menu); // each frame that the page is open
    void (*changed)(Menu *menu, SettingId id);
    void (*fill)(Menu *menu, SkinValue *values);
    void (*take_text)(Menu *menu, const char *text);
    size_t state_size;         // see page_state()
    void (*stop)(void *state); // the screen closes, and is about to wait for the page's jobs
    void (*clear_state)(void *state);
} Page;

extern const Page FOLDERS_PAGE, TABLES_PAGE, IMPORT_PAGE, KEYS_PAGE, TIMING_PAGE, SOUND_PAGE,
    DISPLAY_PAGE, SKINS_PAGE, PLAY_PAGE, LANE_PAGE, ASSISTS_PAGE, SHMUP_PAGE, TACHI_PAGE,
    PROFILES_PAGE, RIVALS_PAGE;

// The open page's own memory. It starts zeroed, and lasts as long as the screen.
void *page_state(Menu *menu);

void page_turn_to(Menu *menu, SettingsPage page);
// With the import page open: imports a database as the player's own.
bool import_page_start(Menu *menu, const char *path, bool is_lr2oraja, GError **error);

// When the open page was turned to.
int64_t page_opened_us(Menu *menu);

Library *page_library(Menu *menu);
void page_scores_changed(Menu *menu);
// Its jobs are finished before any page's state is cleared.
JobQueue *page_worker(Menu *menu);

// Call after changing a setting. It is saved and takes effect once the player's hand rests.
void page_changed(Menu *menu, SettingId id);
// Has that happen now.
void page_apply_changes(Menu *menu);

// Fills the screen with the page's preview until the next key.
void page_enlarge_preview(Menu *menu);

// A row with a setting's name and help, and its id in `id`.
Row page_setting_row(SettingId id);
// Each switch, choice and number of a section of the table, such as "play.".
void page_add_section(Menu *menu, Rows *rows, const char *section);
void page_add_heading(Rows *rows, const char *label);

// A choice for a setting that is text: its default, then `names`, and its value if that is neither.
void page_add_named_choice(Menu *menu, Rows *rows, SettingId id, const GPtrArray *names,
                           const char *default_label);
