// LR2's numbered timers, options and values, in the names of our play scene.
#pragma once

#include <stdbool.h>

typedef enum {
    IDS_TIMER,
    IDS_OPTION,
    IDS_NUMBER,
    IDS_BARGRAPH,
    IDS_SLIDER,
    IDS_TEXT,
    IDS_BUTTON,
} IdKind;

enum { TIMER_SCENE = 0, TIMER_INPUT_START = 1, TIMER_PLAY = 41, TIMER_JUDGE = 46 };
enum { OPTION_FIRST_GRADE = 241 };

// For an option that is constant here, and a timer that never starts.
#define ID_TRUE "true"
#define ID_FALSE "false"

typedef struct {
    int id;
    const char *one_side;  // an expression
    const char *two_sides; // where it differs in a skin for 10 or 14 keys
    const char *only_if;   // a condition without which a number has no value
    bool is_signed;        // a number that can be negative
    // Options of which exactly one holds have the id of the first of them here.
    int family;
    // An option that changes during a play has the value here that #IF sees at load.
    const char *at_load;
} Lr2Id;

// NULL if there is no counterpart.
const Lr2Id *lr2_id_find(IdKind kind, int id);
const char *lr2_id_expression(const Lr2Id *id, bool has_two_sides);

// Each lane has a timer of these kinds. Returns the name of the row, or NULL.
const char *lr2_id_lane_timer(int id, int *lane);

// One of LR2's own settings that only skins act on, so that it becomes an option of the skin.
typedef struct {
    int first_id;
    const char *title;
    const char *labels[5]; // ends with NULL
} Lr2Setting;

// The setting that an option belongs to, or NULL.
const Lr2Setting *lr2_id_setting(int id);
