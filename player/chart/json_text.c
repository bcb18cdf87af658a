#include "chart/json_text.h"

#include "base/error.h"
#include "base/limits.h"

// A JSON value takes far more memory than its text, so they are counted first.
static size_t count_values(const char *text) {
    size_t count = 0;
    for (; *text != '\0'; text++)
        count += *text == ',' || *text == '{' || *text == '[';
    return count;
}

json_t *json_text_parse(const char *text, int *line, int *column, GError **error) {
    if (count_values(text) > LIMIT_JSON_VALUES) {
        error_set(error, ERROR_LIMIT, "the file has more than the limit of %d JSON values",
                  LIMIT_JSON_VALUES);
        return NULL;
    }
    json_error_t problem;
    json_t *root = json_loads(text, JSON_DECODE_INT_AS_REAL, &problem);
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
