// The words that a skin may use on one screen, and their values in one frame.
//
// A screen lists its names, a line for each. The list gives both an enum and a table of SkinName.
// Each frame the screen fills an array of SkinValue, indexed by that enum. A zeroed value is off,
// 0, empty or absent.
//
//     #define CLOCK_NAMES(NAME, ARRAY) NAME(CLOCK_HOUR, SKIN_NUMBER, "hour", "0 to 23.")
//     SKIN_ENUM(CLOCK_NAMES, SKIN_FIRST_NAME, CLOCK_NAME_COUNT);
//     static const SkinName NAMES[CLOCK_NAME_COUNT] = {SKIN_COMMON_NAMES, SKIN_TABLE(CLOCK_NAMES)};
//
//     values[CLOCK_HOUR].number = 7;
#pragma once

#include "base/keys.h"
#include "skin/host.h"

// The kind of a name says which fields of its SkinValue count.
typedef enum {
    SKIN_TIMER,   // `on`, and in `number` the time since it started
    SKIN_FLAG,    // `on`
    SKIN_NUMBER,  // `number`
    SKIN_TEXT,    // `text`
    SKIN_SERIES,  // `series`, for `graph`
    SKIN_LIST,    // `list`, for `list`
    SKIN_PICTURE, // `picture`, as in `image[stagefile]`
    SKIN_AREA,    // `area`: the skin says where, and the screen draws
    SKIN_BUTTON,  // no value: skin_hit() reports it
} SkinNameKind;

typedef struct SkinName SkinName;
struct SkinName {
    SkinNameKind kind;
    const char *name; // names of different kinds may be the same
    const char *doc;  // a sentence for the reference page

    // Makes it a row of `count` values, written `name[0]`; the enum leaves room for them.
    int count;
    // For a row that is indexed by lane: "on" also gives it the names scr_on, key1_on to key9_on,
    // scr2_on and key11_on to key17_on.
    const char *lane_suffix;
    // A second spelling.
    const char *alias;
    // For a number from 0 to 1: what `bargraph` and `slider` also call it in their `id`.
    const char *bar_id;

    // For a list: what each row has, written `row.name`. Anything but a list.
    const SkinName *fields;
    int field_count;
};

// A list of names is a macro that calls its two parameters:
//     NAME(constant, kind, spelling, doc, any other fields of SkinName)
//     ARRAY(constant, count, kind, spelling, doc, ...)
// Scenes share a list by numbering their own names from its `end`, and putting both in their table.

// Numbers the list's constants from `first`. `end` becomes the next free number.
// NOLINTBEGIN(bugprone-macro-parentheses): `end` is declared here
#define SKIN_ENUM(list, first, end) \
    enum { end##_BEFORE_FIRST = (first)-1, list(SKIN_ENUM_NAME, SKIN_ENUM_ARRAY) end }
// NOLINTEND(bugprone-macro-parentheses)
#define SKIN_ENUM_NAME(id, ...) id,
#define SKIN_ENUM_ARRAY(id, length, ...) id, id##_LAST_SLOT = (id) + (length)-1,

// The list's entries, for between the braces of a table. It ends with a comma.
#define SKIN_TABLE(list) list(SKIN_TABLE_NAME, SKIN_TABLE_ARRAY)
#define SKIN_TABLE_NAME(id, kind, spelling, ...) [id] = {kind, spelling, .doc = __VA_ARGS__},
#define SKIN_TABLE_ARRAY(id, length, ...) SKIN_TABLE_NAME(id, __VA_ARGS__, .count = (length))

// For a SKIN_LIST: the table of what each row has.
#define SKIN_FIELDS(table) .fields = (table), .field_count = sizeof(table) / sizeof *(table)

enum { SKIN_SCENE_TIMER, SKIN_FADE_OUT_TIMER, SKIN_FIRST_NAME };

// The start of every scene's table.
#define SKIN_COMMON_NAMES                                                          \
    [SKIN_SCENE_TIMER] = {SKIN_TIMER, "scene", .doc = "Since the screen opened."}, \
    [SKIN_FADE_OUT_TIMER] = {SKIN_TIMER, "fade_out", .doc = "Since the screen began to leave."}

typedef struct {
    const char *name;  // for #TYPE, and the file `NAME.skin` in a skin's folder
    const char *alias; // another spelling for #TYPE, or NULL
    const char *doc;
    const SkinName *names;
    int name_count;
    bool has_lanes;          // notes fall here, so `skin check` looks for lanes that are not drawn
    bool takes_untyped_file; // a lone file that names no scene may be meant for this one
} SkinScene;

typedef struct SkinValue SkinValue;

// Points for a graph. The arrays are borrowed.
typedef struct {
    const float *values;
    const float *positions; // across, 0 to 1 and rising; NULL spreads the points evenly
    int count;
    float min, max; // the range of the vertical axis; when equal, that of the values
} SkinSeries;

typedef struct {
    int count;
    int selected; // -1 for none
    float slide;  // rows by which the view trails the selection while it scrolls; 0 at rest
    // Called for visible rows only, with `fields` zeroed. What they point to must last until the
    // next call.
    void (*fill_row)(void *data, int row, SkinValue *fields);
    void *data;
    // Optional. Called after that, but only by a skin that uses a row's pictures: they cost more.
    void (*fill_row_pictures)(void *data, int row, SkinValue *fields);
} SkinList;

typedef struct {
    // Appends the screen's own items at this point of the drawing order, clipped to `rect`.
    void (*draw)(void *data, DrawList *list, DrawRect rect);
    void *data;
} SkinArea;

struct SkinValue {
    bool on;
    union {
        SkinList list; // the largest comes first, so that {0} clears them all
        double number;
        const char *text; // UTF-8, borrowed; NULL is empty
        SkinSeries series;
        SkinPicture picture;
        SkinArea area;
    };
};

// A timer that started `elapsed` ago. It is off while that is negative or not a number.
static inline SkinValue skin_timer(double elapsed) {
    bool on = elapsed >= 0;
    return (SkinValue){.on = on, .number = on ? elapsed : 0};
}

typedef enum { SKIN_NOTE_PLAIN, SKIN_NOTE_LONG, SKIN_NOTE_MINE } SkinNoteKind;
typedef enum { SKIN_LONG_LN, SKIN_LONG_CN, SKIN_LONG_HCN } SkinLongKind;

// Positions are shares of the lane's height: 0 on the judge line and 1 where notes enter. A note
// below 0 waits on the line.
typedef struct {
    SkinNoteKind kind;
    float position;
    float end;   // of a long note
    bool held;   // a long note that is being held
    bool missed; // a long note that was missed or let go
    SkinLongKind long_kind;
    bool recovering; // an HCN that was missed or let go, and is held again
} SkinNote;

typedef struct {
    const SkinNote *notes; // the visible ones
    int count;
} SkinLane;

// Everything that one frame is drawn from. All of it is borrowed.
typedef struct {
    const SkinValue *values; // one for each of the scene's names
    SkinLane lanes[LANE_COUNT];
    const float *bar_lines; // positions, as for notes
    int bar_line_count;
    bool has_pointer;
    DrawPoint pointer; // on the canvas
} SkinState;
