// All that a player can ask of song select, and the controls that ask for it. One table gives the
// keys, the menu's items and the hints on screen, so they cannot disagree.
#pragma once

#include "input/bindings.h"
#include "input/event.h"

typedef enum {
    ORDER_UP, // these ten are in the order of MenuAction
    ORDER_DOWN,
    ORDER_LEFT,
    ORDER_RIGHT,
    ORDER_PAGE_UP,
    ORDER_PAGE_DOWN,
    ORDER_FIRST,
    ORDER_LAST,
    ORDER_CONFIRM,
    ORDER_BACK,

    ORDER_NEXT_CHART,
    ORDER_AUTOPLAY,
    ORDER_REPLAY,
    ORDER_PRACTICE,
    ORDER_HISTORY,
    ORDER_SHMUP,
    ORDER_FAVOURITE,

    ORDER_SEARCH,
    ORDER_RANDOM,
    ORDER_OPTIONS,
    ORDER_FILTERS,
    ORDER_MENU,
    ORDER_NEXT_MODE,
    ORDER_NEXT_SORT,
    ORDER_ENCODING,
    ORDER_USE_ENCODING, // the panel's selected one

    ORDER_ALL_HISTORY,
    ORDER_SETTINGS,
    ORDER_ADD_FOLDER,
    ORDER_TABLES,
    ORDER_RESCAN,
    ORDER_KEYS,
    ORDER_CALIBRATE,
    ORDER_LESSON,
    ORDER_DISMISS,
    ORDER_QUIT,
    ORDER_COUNT,
    ORDER_NONE = ORDER_COUNT,
} Order;

// What the player is holding.
typedef enum { HANDS_ON_KEYBOARD, HANDS_ON_CONTROLLER, HANDS_ON_GAMEPAD } Hands;

// These two are in the player's language. `help` is "" for most.
const char *order_label(Order order);
const char *order_help(Order order);

// Each returns ORDER_NONE for a control that gives none. A key that plays a lane gives no order of
// its own, so every order with a letter has a second key.
Order order_of_scancode(int scancode, const Bindings *bindings);
Order order_of_lane_key(Key key, bool with_select);
Order order_of_gamepad_button(int button);

// The control to name on screen, or "" if those hands have none.
char *order_control_label(Order order, Hands hands, const Bindings *bindings);
