#include "skin/frame/expr.h"

#include <math.h>
#include <string.h>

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
