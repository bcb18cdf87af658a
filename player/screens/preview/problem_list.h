// The errors and warnings of a file that is being edited, as a list for a skin.
#pragma once

#include "base/diagnostics.h"
#include "skin/scene.h"

// clang-format off
#define PROBLEM_FIELDS(NAME, ARRAY) \
    NAME(PROBLEM_IS_ERROR, SKIN_FLAG, "error", "The problem is an error, and not a warning.") \
    NAME(PROBLEM_FILE, SKIN_TEXT, "file", "The name of the file that has the problem.") \
    NAME(PROBLEM_LINE, SKIN_NUMBER, "line", "The problem's line; 0 for the whole file.") \
    NAME(PROBLEM_MESSAGE, SKIN_TEXT, "message", "What is wrong.") \
    NAME(PROBLEM_BEFORE, SKIN_TEXT, "before", "The line, up to the problem.") \
    NAME(PROBLEM_REST, SKIN_TEXT, "rest", "The line, from the problem on.")
// clang-format on

SKIN_ENUM(PROBLEM_FIELDS, 0, PROBLEM_FIELD_COUNT);

extern const SkinName PROBLEM_TABLE[PROBLEM_FIELD_COUNT];

// Start from zeros.
typedef struct {
    const Diagnostics *problems;
    char *quoted; // a problem's line, up to its column
} ProblemList;

// Errors come first. The value borrows both arguments.
SkinValue problem_list_value(ProblemList *list, const Diagnostics *problems);
void problem_list_clear(ProblemList *list);

// The last part of a path, which it borrows; "" for NULL.
const char *problem_file_name(const char *path);
