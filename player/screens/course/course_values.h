// A course as skins see it, in song select and on the course screen.
#pragma once

#include "library/listing.h"
#include "rules/course.h"
#include "skin/scene.h"

// Unknown ones are passed over.
CourseConstraints course_constraints_of(const TableCourse *course);

// Such as "Mirror allowed · Fixed scroll speed"; "" for none.
char *course_constraints_text(const TableCourse *course);

// Fills the fields that the library knows of the course's chart at `index`.
void course_values_chart(const ListingRow *row, int index, SkinValue *fields);

void course_values_trophy(const TableTrophy *trophy, bool is_earned, SkinValue *fields);
