// The tables that define the skin language: its elements, parameters, functions, local values and
// directives. The compiler checks skins against them, and the reference page is written from them.
#pragma once

#include "base/text.h"
#include "skin/scene.h"

typedef enum {
    KIND_IMAGE_SOURCE,
    KIND_FONT_SOURCE,
    KIND_IMAGE,
    KIND_RECT,
    KIND_CIRCLE,
    KIND_TRIANGLE,
    KIND_LINE,
    KIND_TEXT,
    KIND_NUMBER,
    KIND_BARGRAPH,
    KIND_SLIDER,
    KIND_GRAPH,
    KIND_GROUP,
    KIND_LIST,
    KIND_BUTTON,
    KIND_AREA,
    KIND_SOUND,
    KIND_CURSOR,
    KIND_MOUSEOVER,
    KIND_NOTE,
    KIND_LANE_HEIGHT,
    KIND_BAR_LINE,
    KIND_GAUGE,
    KIND_JUDGE,
    KIND_BGA,
    KIND_SONGBAR,
    KIND_SONGBAR_CENTER,
    KIND_SONGBAR_TEXT,
    KIND_SONGBAR_LAMP,
    KIND_SONGBAR_LEVEL,
    KIND_COUNT,
} Kind;

// What stands in an element's square brackets.
typedef enum {
    BRACKET_NOTHING,
    BRACKET_NEW_NAME, // of the source or the part that it makes
    BRACKET_PICTURE,
    BRACKET_OPTIONAL_PICTURE,
    BRACKET_FONT,
} Bracket;

typedef struct {
    const char *name;
    Bracket bracket;
    bool holds_elements;
    const char *doc;
} KindSpec;

extern const KindSpec KINDS[KIND_COUNT];
bool kind_from_name(const char *name, Kind *kind);

// Parameters that share a name but not a meaning have a row each.
typedef enum {
    // In braces. Those that most elements read each frame come first.
    PARAM_X,
    PARAM_Y,
    PARAM_W,
    PARAM_H,
    PARAM_AX,
    PARAM_AY,
    PARAM_AX_SHARE, // where a word such as `center` given for `ax` goes
    PARAM_AY_SHARE,
    PARAM_ANGLE,
    PARAM_COLOR,
    PARAM_R,
    PARAM_G,
    PARAM_B,
    PARAM_A,
    PARAM_BLEND,
    PARAM_FILTER,
    PARAM_MIRROR,
    PARAM_COLOR2,
    PARAM_GRADIENT,
    PARAM_RADIUS,
    PARAM_BORDER,
    PARAM_BORDER_COLOR,
    PARAM_THICKNESS,
    PARAM_WEIGHT,
    PARAM_OUTLINE,
    PARAM_OUTLINE_COLOR,
    PARAM_SHADOW_X,
    PARAM_SHADOW_Y,
    PARAM_SHADOW_COLOR,
    PARAM_MARGIN,
    PARAM_OVERFLOW,
    PARAM_LINE_HEIGHT,
    PARAM_SCALE,
    PARAM_CLIP,
    PARAM_ROW_DX,
    PARAM_ROW_DY,
    PARAM_REVEAL,
    PARAM_GAP,
    // In parentheses.
    PARAM_NAME,
    PARAM_TIMER,
    PARAM_FROM,
    PARAM_UNTIL,
    PARAM_SRC_X,
    PARAM_SRC_Y,
    PARAM_SRC_W,
    PARAM_SRC_H,
    PARAM_NX,
    PARAM_NY,
    PARAM_CYCLE,
    PARAM_CELL,
    PARAM_FIT,
    PARAM_PATH,
    PARAM_COLOR_KEY,
    PARAM_FAMILY,
    PARAM_FONT_SIZE,
    PARAM_FONT_WEIGHT,
    PARAM_FONT_TYPE,
    PARAM_FALLBACK,
    PARAM_TEXT,
    PARAM_TEXT_ID,
    PARAM_NUMBER_ID,
    PARAM_DIGITS,
    PARAM_NUMBER_TYPE,
    PARAM_CENTER,
    PARAM_ALIGN,
    PARAM_PAD,
    PARAM_BAR_ID,
    PARAM_BAR_DIRECTION,
    PARAM_SLIDE_DIRECTION,
    PARAM_RANGE,
    PARAM_SERIES_ID,
    PARAM_STYLE,
    PARAM_STACKED,
    PARAM_MIN,
    PARAM_MAX,
    PARAM_LIST_ID,
    PARAM_ROWS,
    PARAM_CENTER_ROW,
    PARAM_SCROLL,
    PARAM_BUTTON_ID,
    PARAM_AREA_ID,
    PARAM_VOLUME,
    PARAM_LOOP,
    PARAM_MX,
    PARAM_MY,
    PARAM_MW,
    PARAM_MH,
    PARAM_LANE,
    PARAM_NOTE_TYPE,
    PARAM_LONG_KIND,
    PARAM_BODY,
    PARAM_LANE_HEIGHT,
    PARAM_LANE_DIRECTION,
    PARAM_GAUGE_TYPE,
    PARAM_GAUGE_VALUE,
    PARAM_GAUGE_BORDER,
    PARAM_CELLS,
    PARAM_ANIMATE,
    PARAM_DX,
    PARAM_DY,
    PARAM_SHOW_BASE,
    PARAM_SHOW_LAYER,
    PARAM_SHOW_MISS,
    PARAM_SONGBAR_TYPE,
    PARAM_SONGBAR_INDEX,
    PARAM_LAMP_TYPE,
    PARAM_DIFFICULTY,
    PARAM_COUNT,
    PARAM_FIRST_IN_PARENTHESES = PARAM_NAME,
} Param;

typedef enum {
    TAKES_NUMBER,
    TAKES_CONSTANT, // a number that is known at load
    TAKES_CONDITION,
    TAKES_COLOR,
    TAKES_TEXT,
    TAKES_WORD,    // one of `words`
    TAKES_LITERAL, // a name or path, taken as written
    TAKES_TIMER,
    TAKES_NUMBER_ID, // these three take a quoted name too
    TAKES_BAR_ID,
    TAKES_TEXT_ID,
    TAKES_SLOT, // one of the scene's names of the kind `slot_kind`
} Takes;

// A list of words ends with a NULL name.
typedef struct {
    const char *name;
    double value;
} Word;

typedef struct {
    const char *name; // NULL for one that cannot be written
    uint32_t kinds;   // bit `1 << kind` for each element that has it
    Takes takes;
    const char *doc;
    double initial;
    const Word *words; // a number may have these too
    SkinNameKind slot_kind;
    bool positional; // may be written without its name
} ParamSpec;

extern const ParamSpec PARAMS[PARAM_COUNT];

static inline bool param_belongs_to(Param param, Kind kind) {
    return (PARAMS[param].kinds >> kind) & 1U;
}

// The values of words.
enum { BLEND_NONE = -1, SIZE_AUTO = -1, LONG_KIND_ANY = -1 };
typedef enum { OVERFLOW_SQUEEZE, OVERFLOW_SHRINK, OVERFLOW_CUT, OVERFLOW_WRAP } Overflow;
typedef enum { FIT_STRETCH, FIT_CONTAIN, FIT_COVER } Fit;
typedef enum { DIRECTION_UP, DIRECTION_DOWN, DIRECTION_LEFT, DIRECTION_RIGHT } Direction;
typedef enum { STYLE_LINE, STYLE_AREA, STYLE_BARS, STYLE_POINTS, STYLE_STEPS } GraphStyle;
typedef enum { SCROLL_STOP, SCROLL_FIXED, SCROLL_WRAP } Scroll;
typedef enum { DIGITS_PLAIN = 10, DIGITS_PADDED = 11, DIGITS_SIGNED = 24 } DigitSet;
typedef enum {
    NOTE_PART_NOTE,
    NOTE_PART_MINE,
    NOTE_PART_BEGIN,
    NOTE_PART_END,
    NOTE_PART_BODY_ON,
    NOTE_PART_BODY_OFF,
    NOTE_PART_COUNT,
} NotePart;
typedef enum {
    GAUGE_PART_NORMAL_ON,
    GAUGE_PART_NORMAL_OFF,
    GAUGE_PART_HARD_ON,
    GAUGE_PART_HARD_OFF,
    GAUGE_PART_EXHARD_ON,
    GAUGE_PART_EXHARD_OFF,
    GAUGE_PART_COUNT,
} GaugePart;
enum { SONGBAR_TYPE_COUNT = 4, LAMP_WORD_FULL_COMBO = 7 };

// A colour is held in a double, as 0xRRGGBBAA.
typedef enum { TYPE_NUMBER, TYPE_COLOR, TYPE_TEXT } Type;

DrawColor color_unpack(double color);
DrawColor color_between(DrawColor from, DrawColor to, double share);
double color_mix(double from, double to, double share);

// Rounds and clamps to 0..255.
static inline uint8_t color_channel(double value) {
    return (uint8_t)(value >= 255 ? 255 : value > 0 ? value + 1.0 / 2 : 0);
}

enum { FUNCTION_MAX_ARGUMENTS = 4 };

typedef struct {
    const char *name;
    const char *usage;
    const char *doc;
    // A letter for each argument: n number, c colour, t text, l list, b condition; a capital if
    // it is optional.
    const char *arguments;
    Type result;
    // NULL for the few that work on more than numbers, which the compiler knows by name.
    double (*apply)(const double *arguments, int count);
} FunctionSpec;

extern const FunctionSpec FUNCTIONS[]; // ends with a NULL name
const FunctionSpec *function_from_name(const char *name);

// Live values that the language itself provides.
typedef enum {
    LOCAL_HOVER,
    LOCAL_POINTER_X,
    LOCAL_POINTER_Y,
    LOCAL_ROW_INDEX,
    LOCAL_ROW_SELECTED,
    LOCAL_ROW_OFFSET,
    LOCAL_NOTE_LONG,
    LOCAL_NOTE_MINE,
    LOCAL_NOTE_HELD,
    LOCAL_NOTE_MISSED,
    LOCAL_NOTE_CN,
    LOCAL_NOTE_HCN,
    LOCAL_NOTE_RECOVERING,
    LOCAL_NOTE_LENGTH,
    LOCAL_NOTE_POSITION,
    LOCAL_POINT_INDEX,
    LOCAL_POINT_X,
    LOCAL_POINT_VALUE,
    LOCAL_COUNT,
} Local;

typedef struct {
    const char *name;
    Kind within; // KIND_COUNT: anywhere
    const char *doc;
    bool is_condition;
} LocalSpec;

extern const LocalSpec LOCALS[LOCAL_COUNT];

// What can follow a list's or a series's name and a dot.
typedef enum {
    MEMBER_LIST_COUNT,
    MEMBER_LIST_SELECTED,
    MEMBER_SERIES_COUNT,
    MEMBER_SERIES_MIN,
    MEMBER_SERIES_MAX,
    MEMBER_COUNT,
} Member;

typedef struct {
    const char *name;
    SkinNameKind of;
    const char *doc;
} MemberSpec;

extern const MemberSpec MEMBERS[MEMBER_COUNT];

typedef enum {
    DIRECTIVE_IF,
    DIRECTIVE_ELSEIF,
    DIRECTIVE_ELSE,
    DIRECTIVE_ENDIF,
    DIRECTIVE_DEFINE,
    DIRECTIVE_UNDEF,
    DIRECTIVE_INCLUDE,
    DIRECTIVE_EXTENDS,
    DIRECTIVE_OPTION,
    DIRECTIVE_NUMBER,
    DIRECTIVE_FILE,
    DIRECTIVE_TITLE,
    DIRECTIVE_AUTHOR,
    DIRECTIVE_TYPE,
    DIRECTIVE_MODES,
    DIRECTIVE_RESOLUTION,
    DIRECTIVE_STARTINPUT,
    DIRECTIVE_LOADEND,
    DIRECTIVE_READY,
    DIRECTIVE_FADEOUT,
    DIRECTIVE_CLOSE,
    DIRECTIVE_SCENETIME,
    DIRECTIVE_COUNT,
} Directive;

typedef struct {
    const char *name;
    const char *usage;
    const char *doc;
} WordSpec;

extern const WordSpec DIRECTIVES[DIRECTIVE_COUNT];

// The statements with which a skin alters the one that it extends.
typedef enum { EDIT_REMOVE, EDIT_REPLACE, EDIT_CHANGE, EDIT_BEFORE, EDIT_AFTER, EDIT_COUNT } Edit;

extern const WordSpec EDITS[EDIT_COUNT];

// The other statements and the variables that are always there. Each list ends with a NULL name.
extern const WordSpec STATEMENTS[];
extern const WordSpec BUILT_IN_VARIABLES[];
