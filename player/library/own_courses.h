// The courses that the player makes. They are my-courses.json in the data folder, which is a
// table's header like any other: it is listed as one, and can be edited or given to a friend.
#pragma once

#include "library/table.h"

#include <jansson.h>

// A course as a header has it, with no name and no charts yet.
json_t *own_course_new(void);
void own_course_add_chart(json_t *course, const LibraryChart *chart);
const char *own_course_name(const json_t *course);
size_t own_course_chart_count(const json_t *course);

bool own_courses_is_table(const LibraryConfig *config, const Table *table);

// Both also store the table anew.
bool own_courses_add(const LibraryConfig *config, json_t *course, GError **error);
bool own_courses_remove(const LibraryConfig *config, const char *name, GError **error);
