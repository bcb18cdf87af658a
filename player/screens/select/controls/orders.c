#include "screens/select/controls/orders.h"

#include <SDL_gamecontroller.h>
#include <SDL_scancode.h>
#include <glib/gi18n.h>

typedef struct {
    const char *label, *help;
    SDL_Scancode keys[2];
    int lane_key, lane_key_with_select; // 1 to 7
    bool has_button;
    SDL_GameControllerButton button;
    // What to show, by Hands, for the controls that input/menu.c or Start and Select handle.
    const char *shown[HANDS_ON_GAMEPAD + 1];
} OrderControls;

#define KEYS(first, second) .keys = {SDL_SCANCODE_##first, SDL_SCANCODE_##second}
#define KEY(only) KEYS(only, UNKNOWN)
#define BUTTON(name, text) \
    .has_button = true, .button = SDL_CONTROLLER_BUTTON_##name, .shown[HANDS_ON_GAMEPAD] = (text)

// clang-format off
static const OrderControls ORDERS[ORDER_COUNT] = {
    [ORDER_DOWN] = {N_("Choose"), .shown = {"↑ ↓", N_("Scratch"), "↑ ↓"}},
    [ORDER_RIGHT] = {N_("Change"), .shown = {"← →", NULL, "← →"}},
    [ORDER_CONFIRM] = {N_("Confirm"), .shown = {"Enter", "1", "A"}},
    [ORDER_BACK] = {N_("Back"), KEY(BACKSPACE), .shown = {"Esc", "2", "B"}},

    [ORDER_NEXT_CHART] = {N_("Chart"), .lane_key = 6, .shown = {"← →", NULL, "← →"}},
    [ORDER_AUTOPLAY] = {N_("Autoplay"), N_("Watch and hear the chart played perfectly."),
        KEYS(A, F5), .lane_key = 5, BUTTON(LEFTSHOULDER, "LB")},
    [ORDER_REPLAY] = {N_("Replay"), N_("Watch your best play of this chart."),
        KEYS(R, F7), .lane_key = 7, BUTTON(RIGHTSHOULDER, "RB")},
    [ORDER_PRACTICE] = {N_("Practice"), N_("Loop any measures at any speed. Nothing is stored."),
        KEYS(P, F6), .lane_key = 3, BUTTON(X, "X")},
    [ORDER_HISTORY] = {N_("History"), N_("Your plays of this chart, and what to practise."),
        KEYS(H, F4), .lane_key_with_select = 3, BUTTON(LEFTSTICK, "LS")},
    [ORDER_SHMUP] = {N_("Shmup"), N_("Fly a shoot-'em-up stage made from this chart."),
        KEYS(G, F9), .lane_key_with_select = 1, BUTTON(Y, "Y")},
    [ORDER_FAVOURITE] = {N_("Favourite"), N_("Adds this chart to Favourites, or takes it out."),
        KEYS(B, F8), .lane_key_with_select = 5, BUTTON(RIGHTSTICK, "RS")},

    [ORDER_SEARCH] = {N_("Search"), N_("Type any part of a title, an artist or a genre."),
        KEYS(SLASH, 0)},
    [ORDER_RANDOM] = {N_("Random pick"), N_("Jumps to any song of this list."),
        KEYS(N, F10), .lane_key_with_select = 7},
    [ORDER_OPTIONS] = {N_("Options"), N_("Scroll speed, gauge, lanes and assists."),
        KEYS(TAB, O), BUTTON(START, "Start"), .shown[HANDS_ON_CONTROLLER] = "Start"},
    [ORDER_FILTERS] = {N_("Sort and filter"), N_("The list's order, and which charts it shows."),
        KEYS(T, 3), .lane_key_with_select = 6},
    [ORDER_MENU] = {N_("Menu"), KEYS(M, 4), BUTTON(BACK, "Back"), .shown[HANDS_ON_CONTROLLER] = "Select"},
    [ORDER_NEXT_MODE] = {N_("Key mode"), KEY(1)},
    [ORDER_NEXT_SORT] = {N_("Sort by"), KEY(2)},
    [ORDER_ENCODING] = {N_("Text encoding"), N_("If this song's title is garbled, read it another way."),
        KEYS(U, 5)},
    [ORDER_USE_ENCODING] = {N_("Text encoding"),
        N_("Choose the title that reads right. It holds for all charts in this song's folder, and for the names of their sounds. Scores stay as they are.")},

    [ORDER_ALL_HISTORY] = {N_("History of all plays"), N_("Every play and run, and your progress.")},
    [ORDER_SETTINGS] = {N_("Settings"), N_("Sound, display, keys, skins and score import."), KEY(F1)},
    [ORDER_ADD_FOLDER] = {N_("Add a song folder"),
        N_("Your songs are played where they are. You can also drop a folder or an archive on the window.")},
    [ORDER_TABLES] = {N_("Difficulty tables"), N_("Add or update tables, with their courses.")},
    [ORDER_RESCAN] = {N_("Scan for new songs"), N_("Reads what has changed in the song folders."), KEY(F2)},
    [ORDER_KEYS] = {N_("Set the keys"), N_("For the keyboard, a controller or a MIDI keyboard."), KEY(6)},
    [ORDER_CALIBRATE] = {N_("Calibrate the timing"),
        N_("Tap along to a beat, so that a hit counts when you hear and see it.")},
    [ORDER_LESSON] = {N_("Play the first lesson"),
        N_("An easy song with slow notes, and the screen explained as you play.")},
    [ORDER_DISMISS] = {N_("Go to the songs"), N_("All of this stays in the menu.")},
    [ORDER_QUIT] = {N_("Quit"), N_("Your scores and settings are saved.")},
};
// clang-format on

const char *order_label(Order order) {
    return _(ORDERS[order].label);
}

const char *order_help(Order order) {
    return ORDERS[order].help ? _(ORDERS[order].help) : "";
}

static Control key_control(int scancode) {
    return (Control){.device = DEVICE_KEYBOARD, .kind = CONTROL_KEY, .index = scancode};
}

static bool is_free(int scancode, const Bindings *bindings) {
    Key key = KEY_COUNT;
    return scancode != SDL_SCANCODE_UNKNOWN &&
           !bindings_find(bindings, key_control(scancode), &key);
}

Order order_of_scancode(int scancode, const Bindings *bindings) {
    for (Order order = 0; order < ORDER_COUNT && is_free(scancode, bindings); order++)
        if ((int)ORDERS[order].keys[0] == scancode || (int)ORDERS[order].keys[1] == scancode)
            return order;
    return ORDER_NONE;
}

Order order_of_lane_key(Key key, bool with_select) {
    Lane lane = LANE_SCRATCH;
    int number = key_to_lane(key, &lane) ? lane_number(lane) : 0;
    for (Order order = 0; order < ORDER_COUNT && number > 0; order++)
        if ((with_select ? ORDERS[order].lane_key_with_select : ORDERS[order].lane_key) == number)
            return order;
    return ORDER_NONE;
}

Order order_of_gamepad_button(int button) {
    for (Order order = 0; order < ORDER_COUNT; order++)
        if (ORDERS[order].has_button && (int)ORDERS[order].button == button)
            return order;
    return ORDER_NONE;
}

char *order_control_label(Order order, Hands hands, const Bindings *bindings) {
    const OrderControls *controls = &ORDERS[order];
    if (controls->shown[hands])
        return g_strdup(_(controls->shown[hands]));
    if (hands == HANDS_ON_CONTROLLER && controls->lane_key)
        return g_strdup_printf("%d", controls->lane_key);
    if (hands == HANDS_ON_CONTROLLER && controls->lane_key_with_select)
        return g_strdup_printf("Sel+%d", controls->lane_key_with_select);
    for (size_t i = 0; i < G_N_ELEMENTS(controls->keys) && hands == HANDS_ON_KEYBOARD; i++)
        if (is_free((int)controls->keys[i], bindings))
            return control_label(key_control((int)controls->keys[i]));
    return g_strdup("");
}
