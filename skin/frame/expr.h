// A compiled expression: a tree with its names resolved and its constants folded.
#pragma once

#include "base/easing.h"
#include "skin/language.h"

typedef enum {
    OP_CONSTANT,
    // These read the value at `slot`.
    OP_IS_ON,
    OP_ELAPSED,
    OP_NUMBER,
    OP_TEXT,
    OP_HAS_PICTURE,
    OP_MEMBER,
    OP_LOCAL,
    // These work on `operands`.
    OP_NEGATE,
    OP_NOT,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_EQUAL,
    OP_NOT_EQUAL,
    OP_LESS,
    OP_AT_MOST,
    OP_GREATER,
    OP_AT_LEAST,
    OP_ALL,
    OP_ANY,
    OP_CHOOSE,   // a condition, then two values
    OP_PICK,     // an index, then the items
    OP_CALL,     // the arguments
    OP_TIMELINE, // the time, then each key's value
    OP_SINCE,    // the condition
    OP_JOIN,
    OP_FORMAT,
    OP_SAME_TEXT,
    OP_TEXT_WIDTH,
} Op;

// One of the scene's values, or one of the current row's.
typedef struct {
    int index; // NO_SLOT for none
    bool in_row;
} Slot;

typedef struct {
    double time;
    Easing easing;
    bool is_bezier;
    double bezier[4];
} TimelineKey;

typedef struct {
    const TimelineKey *keys; // by time
    bool loops;
    double loop_time;
} Timeline;

enum { DECIMALS_AS_NEEDED = -1, MAX_DECIMALS = 9, MAX_DIGITS = 18 };

typedef struct {
    int decimals;
    int digits; // the least before the point
    bool sign, thousands, clock;
} NumberFormat;

// What an OP_SINCE remembers. It has started anew unless its condition held in the frame before.
typedef struct {
    double started_s; // on the scene's timer
    uint64_t held_in; // a frame's number
    int row;
} SinceRun;

typedef struct {
    SinceRun *runs; // one or, in a list, one for each row in view
    int run_count;
} Since;

typedef struct Expr Expr;
struct Expr {
    Op op;
    Type type;
    int count;
    int cost;  // operations to evaluate it, at most
    int depth; // of the tree
    union {
        double number;
        const char *text;
        struct {
            Slot slot;
            Member member;
        };
        Local local;
        const FunctionSpec *function;
        const Timeline *timeline;
        const Since *since;
        NumberFormat format;
    };
    const Expr *operands[];
};

// What is zeroed then did not happen in the frame before the first.
enum { FIRST_FRAME = 2 };

// What expressions read.
typedef struct {
    const SkinValue *values;
    const SkinValue *row;
    double locals[LOCAL_COUNT];
    const SkinHost *host;
    uint64_t frame; // counts up from FIRST_FRAME
} Inputs;

static inline const SkinValue *inputs_value(const Inputs *inputs, Slot slot) {
    return &(slot.in_row ? inputs->row : inputs->values)[slot.index];
}

enum { LARGEST_TEXT = 4096, HEAVIEST = 900 };

// Longer text is cut at a character.
enum { TEXT_BUFFER_SIZE = 1024 };

typedef struct {
    size_t length;
    char text[TEXT_BUFFER_SIZE];
} TextBuffer;

// For numbers, conditions and colours.
double expr_number(const Expr *expr, const Inputs *inputs);

// The result may be in `buffer`.
const char *expr_text(const Expr *expr, const Inputs *inputs, TextBuffer *buffer);

// The operand that an OP_CHOOSE or OP_PICK stands for now.
const Expr *expr_chosen(const Expr *expr, const Inputs *inputs);

void text_buffer_clear(TextBuffer *buffer);
void text_buffer_append(TextBuffer *buffer, const char *text, size_t length);

// The host's measure, or an estimate if it has none.
float host_text_width(const SkinHost *host, const DrawTextStyle *style, const char *text);

// The bottom and the top of a series's graph.
void series_range(const SkinSeries *series, double *min, double *max);
