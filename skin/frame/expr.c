#include "skin/frame/expr.h"

#include "base/maths.h"

#include <math.h>
#include <string.h>

void series_range(const SkinSeries *series, double *min, double *max) {
    *min = series->min;
    *max = series->max;
    if (*min != *max || series->count <= 0)
        return;
    *min = INFINITY;
    *max = -INFINITY;
    for (int i = 0; i < series->count; i++) {
        *min = fmin(*min, series->values[i]);
        *max = fmax(*max, series->values[i]);
    }
}

static double member_value(const SkinValue *value, Member member) {
    if (member == MEMBER_LIST_COUNT)
        return value->list.count;
    if (member == MEMBER_LIST_SELECTED)
        return value->list.selected;
    if (member == MEMBER_SERIES_COUNT)
        return value->series.count;
    double min = 0;
    double max = 0;
    series_range(&value->series, &min, &max);
    return member == MEMBER_SERIES_MIN ? min : max;
}

static double looped_time(const Timeline *timeline, double time, double end) {
    if (!timeline->loops || time <= end)
        return time;
    double into = fmod(time - end, end - timeline->loop_time);
    return into > 0 ? timeline->loop_time + into : end;
}

static double ease(const TimelineKey *key, double progress) {
    const double *points = key->bezier;
    return key->is_bezier ? easing_bezier(points[0], points[1], points[2], points[3], progress)
                          : easing_apply(key->easing, progress);
}

static double timeline_value(const Expr *expr, const Inputs *inputs) {
    const TimelineKey *keys = expr->timeline->keys;
    const Expr *const *values = expr->operands + 1;
    int last = expr->count - 2;
    double time =
        looped_time(expr->timeline, expr_number(expr->operands[0], inputs), keys[last].time);
    if (!(time > keys[0].time))
        return expr_number(values[0], inputs);
    if (time >= keys[last].time)
        return expr_number(values[last], inputs);

    int key = 0;
    while (keys[key + 1].time <= time)
        key++;
    double share =
        ease(&keys[key], (time - keys[key].time) / (keys[key + 1].time - keys[key].time));
    double from = expr_number(values[key], inputs);
    double to = expr_number(values[key + 1], inputs);
    return expr->type == TYPE_COLOR ? color_mix(from, to, share) : maths_lerp(from, to, share);
}

// The scene's time may go back, as in a preview.
static double time_since(const Expr *expr, const Inputs *inputs) {
    if (expr_number(expr->operands[0], inputs) == 0)
        return 0;
    const Since *since = expr->since;
    int row = since->run_count > 1 ? (int)inputs->locals[LOCAL_ROW_INDEX] : 0;
    SinceRun *run = &since->runs[row % since->run_count];
    double now_s = inputs->values[SKIN_SCENE_TIMER].number;
    if (run->held_in + 1 < inputs->frame || run->row != row || run->started_s > now_s)
        *run = (SinceRun){now_s, .row = row};
    run->held_in = inputs->frame;
    return now_s - run->started_s;
}

static double call(const Expr *expr, const Inputs *inputs) {
    double arguments[FUNCTION_MAX_ARGUMENTS] = {0};
    for (int i = 0; i < expr->count; i++)
        arguments[i] = expr_number(expr->operands[i], inputs);
    return expr->function->apply(arguments, expr->count);
}

// Not inlined, so that their buffers stay off the stack of the common cases.
G_GNUC_NO_INLINE static double same_text(const Expr *expr, const Inputs *inputs) {
    TextBuffer left;
    TextBuffer right;
    return strcmp(expr_text(expr->operands[0], inputs, &left),
                  expr_text(expr->operands[1], inputs, &right)) == 0;
}

G_GNUC_NO_INLINE static double measure(const Expr *expr, const Inputs *inputs) {
    double size = expr_number(expr->operands[1], inputs);
    double weight = expr->count > 2 ? expr_number(expr->operands[2], inputs) : 0;
    if (!(size > 0))
        return 0;
    DrawTextStyle style = {.size = (float)MIN(size, LARGEST_TEXT),
                           .weight = weight > 0 ? (int)MIN(weight, HEAVIEST) : 0};
    TextBuffer buffer;
    return host_text_width(inputs->host, &style, expr_text(expr->operands[0], inputs, &buffer));
}

static double arithmetic(Op op, double left, double right) {
    switch (op) {
    case OP_ADD:
        return left + right;
    case OP_SUBTRACT:
        return left - right;
    case OP_MULTIPLY:
        return left * right;
    case OP_DIVIDE:
        return right != 0 ? left / right : 0;
    case OP_REMAINDER:
        return right != 0 ? left - right * floor(left / right) : 0;
    case OP_EQUAL:
        return left == right;
    case OP_NOT_EQUAL:
        return left != right;
    case OP_LESS:
        return left < right;
    case OP_AT_MOST:
        return left <= right;
    case OP_GREATER:
        return left > right;
    default:
        return left >= right;
    }
}

// Whether some operand's truth is `wanted`.
static bool finds(const Expr *expr, const Inputs *inputs, bool wanted) {
    for (int i = 0; i < expr->count; i++) {
        if ((expr_number(expr->operands[i], inputs) != 0) == wanted)
            return true;
    }
    return false;
}

const Expr *expr_chosen(const Expr *expr, const Inputs *inputs) {
    double selector = expr_number(expr->operands[0], inputs);
    if (expr->op == OP_CHOOSE)
        return expr->operands[selector != 0 ? 1 : 2];
    return expr->operands[1 + (selector > 0 ? (int)MIN(selector, expr->count - 2) : 0)];
}

double expr_number(const Expr *expr, const Inputs *inputs) {
    switch (expr->op) {
    case OP_CONSTANT:
        return expr->number;
    case OP_IS_ON:
        return inputs_value(inputs, expr->slot)->on;
    case OP_ELAPSED: {
        const SkinValue *timer = inputs_value(inputs, expr->slot);
        return timer->on ? timer->number : 0;
    }
    case OP_NUMBER:
        return inputs_value(inputs, expr->slot)->number;
    case OP_HAS_PICTURE:
        return inputs_value(inputs, expr->slot)->picture.id != 0;
    case OP_MEMBER:
        return member_value(inputs_value(inputs, expr->slot), expr->member);
    case OP_LOCAL:
        return inputs->locals[expr->local];
    case OP_NEGATE:
        return -expr_number(expr->operands[0], inputs);
    case OP_NOT:
        return expr_number(expr->operands[0], inputs) == 0;
    case OP_ALL:
        return !finds(expr, inputs, false);
    case OP_ANY:
        return finds(expr, inputs, true);
    case OP_CHOOSE:
    case OP_PICK:
        return expr_number(expr_chosen(expr, inputs), inputs);
    case OP_CALL:
        return call(expr, inputs);
    case OP_TIMELINE:
        return timeline_value(expr, inputs);
    case OP_SINCE:
        return time_since(expr, inputs);
    case OP_SAME_TEXT:
        return same_text(expr, inputs);
    case OP_TEXT_WIDTH:
        return measure(expr, inputs);
    default:
        return arithmetic(expr->op, expr_number(expr->operands[0], inputs),
                          expr_number(expr->operands[1], inputs));
    }
}

enum { SECONDS_PER_MINUTE = 60, USUAL_DECIMALS = 2, NUMBER_SIZE = 64 };

// Past this a double no longer holds whole numbers exactly.
static const double LARGEST_EXACT = 9e15;

void text_buffer_clear(TextBuffer *buffer) {
    buffer->length = 0;
    buffer->text[0] = '\0';
}

void text_buffer_append(TextBuffer *buffer, const char *text, size_t length) {
    size_t room = TEXT_BUFFER_SIZE - 1 - buffer->length;
    if (length > room)
        length = (size_t)(g_utf8_find_prev_char(text, text + room + 1) - text);
    memcpy(buffer->text + buffer->length, text, length);
    buffer->length += length;
    buffer->text[buffer->length] = '\0';
}

// Numbers are written from their last digit to their first. The C library is not used, since it
// follows the locale and may allocate.
static char *prepend_digits(char *at, uint64_t value, int least, bool thousands) {
    for (int written = 0; value > 0 || written < least; written++, value /= 10) {
        if (thousands && written > 0 && written % 3 == 0)
            *--at = ',';
        *--at = (char)('0' + value % 10);
    }
    return at;
}

static char *prepend_decimals(char *at, uint64_t fraction, int decimals, bool trim) {
    for (; trim && decimals > 0 && fraction % 10 == 0; fraction /= 10)
        decimals--;
    if (decimals == 0)
        return at;
    at = prepend_digits(at, fraction, decimals, false);
    *--at = '.';
    return at;
}

static void append_number(TextBuffer *buffer, double value, NumberFormat format) {
    bool as_needed = format.decimals == DECIMALS_AS_NEEDED;
    int decimals = !as_needed ? format.decimals : format.clock ? 0 : USUAL_DECIMALS;
    uint64_t unit = 1;
    for (int i = 0; i < decimals; i++)
        unit *= 10;
    double scaled = isnan(value) ? 0 : MIN(fabs(value) * (double)unit, LARGEST_EXACT);
    uint64_t units = (uint64_t)(format.clock ? floor(scaled) : round(scaled));

    char text[NUMBER_SIZE];
    char *end = text + sizeof text;
    char *at = prepend_decimals(end, units % unit, decimals, as_needed);
    uint64_t whole = units / unit;
    if (format.clock) {
        at = prepend_digits(at, whole % SECONDS_PER_MINUTE, 2, false);
        *--at = ':';
        whole /= SECONDS_PER_MINUTE;
    }
    at = prepend_digits(at, whole, MAX(format.digits, 1), format.thousands);
    if (value < 0 && units > 0)
        *--at = '-';
    else if (format.sign)
        *--at = '+';
    text_buffer_append(buffer, at, (size_t)(end - at));
}

// A screen may pass on a file's name, which need not be UTF-8.
static void append_valid(TextBuffer *buffer, const char *text) {
    const char *end = text;
    g_utf8_validate(text, -1, &end);
    text_buffer_append(buffer, text, (size_t)(end - text));
}

static void append(const Expr *expr, const Inputs *inputs, TextBuffer *buffer) {
    if (expr->op == OP_CONSTANT) {
        text_buffer_append(buffer, expr->text, strlen(expr->text));
    } else if (expr->op == OP_TEXT) {
        const char *text = inputs_value(inputs, expr->slot)->text;
        append_valid(buffer, text ? text : "");
    } else if (expr->op == OP_FORMAT) {
        append_number(buffer, expr_number(expr->operands[0], inputs), expr->format);
    } else if (expr->op == OP_JOIN) {
        for (int i = 0; i < expr->count; i++)
            append(expr->operands[i], inputs, buffer);
    } else {
        append(expr_chosen(expr, inputs), inputs, buffer);
    }
}

const char *expr_text(const Expr *expr, const Inputs *inputs, TextBuffer *buffer) {
    if (expr->op == OP_CONSTANT)
        return expr->text;
    text_buffer_clear(buffer);
    append(expr, inputs, buffer);
    return buffer->text;
}

float host_text_width(const SkinHost *host, const DrawTextStyle *style, const char *text) {
    if (host->text_width)
        return host->text_width(host->data, style, text);
    return (float)text_width(text) * style->size / 2;
}
