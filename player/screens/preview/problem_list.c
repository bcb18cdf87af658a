#include "screens/preview/problem_list.h"

const SkinName PROBLEM_TABLE[PROBLEM_FIELD_COUNT] = {SKIN_TABLE(PROBLEM_FIELDS)};

const char *problem_file_name(const char *path) {
    const char *name = path ? path : "";
    for (const char *at = name; *at; at++)
        if (G_IS_DIR_SEPARATOR(*at))
            name = at + 1;
    return name;
}

static const Diagnostic *problem_in_row(const Diagnostics *problems, int row) {
    for (int severity = SEVERITY_ERROR; severity >= SEVERITY_WARNING; severity--)
        for (size_t i = 0; i < diagnostics_count(problems); i++)
            if ((int)diagnostics_get(problems, i)->severity == severity && row-- == 0)
                return diagnostics_get(problems, i);
    g_assert_not_reached();
}

static void fill_problem(void *data, int row, SkinValue *fields) {
    ProblemList *self = data;
    const Diagnostic *problem = problem_in_row(self->problems, row);
    fields[PROBLEM_IS_ERROR].on = problem->severity == SEVERITY_ERROR;
    fields[PROBLEM_FILE].text = problem_file_name(problem->place.file);
    fields[PROBLEM_LINE].number = problem->place.line;
    fields[PROBLEM_MESSAGE].text = problem->message;
    if (!problem->place.text)
        return;

    const char *rest = problem->place.text;
    for (int cells = 0; *rest && cells < problem->caret; rest = g_utf8_next_char(rest))
        cells += g_unichar_iswide(g_utf8_get_char(rest)) ? 2 : 1;
    g_free(self->quoted);
    self->quoted = g_strchug(g_strndup(problem->place.text, (size_t)(rest - problem->place.text)));
    fields[PROBLEM_BEFORE].text = self->quoted;
    fields[PROBLEM_REST].text = rest;
}

SkinValue problem_list_value(ProblemList *list, const Diagnostics *problems) {
    list->problems = problems;
    return (SkinValue){.list = {.count = (int)diagnostics_count(problems),
                                .selected = -1,
                                .fill_row = fill_problem,
                                .data = list}};
}

void problem_list_clear(ProblemList *list) {
    g_clear_pointer(&list->quoted, g_free);
}
