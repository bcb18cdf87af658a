// The numbered timers, options and values of LR2's and beatoraja's skins, each as an expression of
// our own language. beatoraja began with LR2's numbers, so most rows serve both.
#pragma once

#include "base/modes.h"

typedef enum {
    IDS_TIMER,
    IDS_OPTION,
    IDS_NUMBER,
    IDS_BARGRAPH,
    IDS_SLIDER,
    IDS_TEXT,
    IDS_BUTTON, // the cell to show: beatoraja's "index"
    // These are beatoraja's alone.
    IDS_RATE,  // the sliders, and the bargraphs from 100 on
    IDS_FLOAT, // or else a rate
    IDS_EVENT, // the name of a button
    IDS_KIND_COUNT,
} IdKind;

enum { TIMER_SCENE = 0, TIMER_INPUT_START = 1, TIMER_PLAY = 41, TIMER_JUDGE = 46 };
enum { OPTION_FIRST_GRADE = 241, OPTION_NO_JUDGE_DETAIL = 1997 };

// For an option that is constant here, and a timer that never starts.
#define ID_TRUE "true"
#define ID_FALSE "false"
// beatoraja's number that has no value.
#define ID_NONE "-2147483648"

// What song select must have selected for an id to have a value.
typedef enum { OF_ANYTHING, OF_SONG, OF_SCORE } IdSubject;

typedef struct {
    int id;

    // ---- LR2, whose play skins are all that we import ----
    const char *one_side;  // NULL if LR2's skins have no such id
    const char *two_sides; // where it differs in a skin for 10 or 14 keys
    const char *only_if;   // a condition without which a number has no value
    bool is_signed;        // a number that can be negative
    // Options of which exactly one holds have the id of the first of them here.
    int family;
    // An option that changes during a play has the value here that #IF sees at load.
    const char *at_load;

    // ---- beatoraja, which takes `one_side` where it has nothing of its own ----
    bool is_lr2_only;
    int last; // of a run of ids, in which "#" is the place, from 0
    const char *beatoraja;
    const char *play, *select, *result, *course; // where a scene differs; a course is a result too
    IdSubject of;
    const char *back;   // an event's button for a step the other way
    const char *button; // that a slider drags
} ForeignId;

// NULL if there is no counterpart.
const ForeignId *lr2_id_find(IdKind kind, int id);
const char *lr2_id_expression(const ForeignId *id, bool has_two_sides);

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

typedef struct {
    char *expression; // for g_free(); NULL where the id has no value in this scene
    const char *back, *button;
} BeatorajaMeaning;

// False if we know no such id. `scene` is a scene's name. The expression may use names that the
// scene lacks, and then has no value there; and those that beatoraja/properties.c adds.
bool beatoraja_id_find(IdKind kind, int id, const char *scene, BeatorajaMeaning *meaning);
