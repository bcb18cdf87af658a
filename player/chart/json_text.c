#include "chart/json_text.h"

#include "base/error.h"
#include "base/limits.h"

#include <string.h>

enum { ESCAPE_LENGTH = sizeof "\\u0000" - 1 };

// A JSON value takes far more memory than its text, so they are counted first.
static bool is_within_limit(const char *text, GError **error) {
    size_t count = 0;
    if (strlen(text) > LIMIT_JSON_VALUES)
        for (; *text != '\0'; text++)
            count += *text == ',' || *text == '{' || *text == '[';
    return count <= LIMIT_JSON_VALUES ||
           error_set(error, ERROR_LIMIT, "the file has more than the limit of %d JSON values",
                     LIMIT_JSON_VALUES);
}

// The UTF-16 unit of the \u escape at `at`, or -1 if there is none.
static int escaped_unit(const char *at) {
    if (at[0] != '\\' || at[1] != 'u')
        return -1;
    int unit = 0;
    for (int i = 2; i < ESCAPE_LENGTH; i++) {
        if (!g_ascii_isxdigit(at[i]))
            return -1;
        unit = unit << 4 | g_ascii_xdigit_value(at[i]);
    }
    return unit;
}

static bool is_high_surrogate(int unit) {
    return unit >= 0xD800 && unit <= 0xDBFF;
}

static bool is_low_surrogate(int unit) {
    return unit >= 0xDC00 && unit <= 0xDFFF;
}

// JSON allows a NUL and half a surrogate pair, which no UTF-8 C string holds.
// Their stand-ins are as long, so an error's column stays right.
static char *replace_odd_escapes(const char *text) {
    char *copy = g_strdup(text);
    for (char *at = strchr(copy, '\\'); at != NULL && at[1] != '\0'; at = strchr(at + 2, '\\')) {
        int unit = escaped_unit(at);
        if (is_high_surrogate(unit) && is_low_surrogate(escaped_unit(at + ESCAPE_LENGTH)))
            at += ESCAPE_LENGTH;
        else if (unit == 0 || is_high_surrogate(unit) || is_low_surrogate(unit))
            memcpy(at, unit == 0 ? "\\u0020" : "\\uFFFD", ESCAPE_LENGTH);
    }
    return copy;
}

json_t *json_text_parse(const char *text, int *line, int *column, GError **error) {
    if (!is_within_limit(text, error))
        return NULL;
    json_error_t problem;
    g_autofree char *plain = replace_odd_escapes(text);
    json_t *root = json_loads(plain, JSON_DECODE_INT_AS_REAL, &problem);
    if (root != NULL)
        return root;
    g_autofree char *cause = g_utf8_make_valid(problem.text, -1);
    error_set(error, ERROR_BAD_INPUT, "not valid JSON: %s", cause);
    if (line != NULL)
        *line = MAX(problem.line, 0);
    if (column != NULL)
        *column = MAX(problem.column, 1);
    return NULL;
}

cJSON *json_text_parse_quickly(const char *text, int *line, int *column, GError **error) {
    if (!is_within_limit(text, error))
        return NULL;
    g_autofree char *plain = replace_odd_escapes(text);
    cJSON *root = cJSON_ParseWithOpts(plain, NULL, true);
    if (root != NULL)
        return root;
    // cJSON names no cause.
    json_t *sound = json_text_parse(text, line, column, error);
    if (sound != NULL)
        error_set(error, ERROR_LIMIT, "the JSON is nested too deeply, or has too long a number");
    json_decref(sound);
    return NULL;
}
