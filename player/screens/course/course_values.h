// A course as skins see it, in song select and on the course screen.
#pragma once

#include "library/listing.h"
#include "rules/course.h"
#include "skin/scene.h"

// clang-format off
#define COURSE_CHART_FIELDS(NAME, ARRAY) \
    NAME(COURSE_CHART_TITLE, SKIN_TEXT, "title", "The chart's title, or words that say that it is not known.") \
    NAME(COURSE_CHART_SUBTITLE, SKIN_TEXT, "subtitle", "The chart's subtitle.") \
    NAME(COURSE_CHART_LEVEL, SKIN_NUMBER, "level", "The chart's level; in a tour, its stage's rating.") \
    NAME(COURSE_CHART_IS_ESTIMATE, SKIN_FLAG, "estimate", "That rating has not been measured yet.") \
    NAME(COURSE_CHART_DIFFICULTY, SKIN_NUMBER, "difficulty", "The chart's difficulty: 0 not known, 1 beginner to 5 insane.") \
    NAME(COURSE_CHART_IS_MISSING, SKIN_FLAG, "missing", "The chart is not in the library.") \
    NAME(COURSE_CHART_IS_PLAYED, SKIN_FLAG, "played", "The chart has been played in this attempt.") \
    NAME(COURSE_CHART_IS_CLEARED, SKIN_FLAG, "cleared", "The gauge lasted through the chart.") \
    NAME(COURSE_CHART_EX_SCORE, SKIN_NUMBER, "ex_score", "The chart's EX score in this attempt.") \
    NAME(COURSE_CHART_MISS_COUNT, SKIN_NUMBER, "miss_count", "The chart's BP in this attempt; in a tour, the hits taken.") \
    NAME(COURSE_CHART_GAUGE, SKIN_NUMBER, "gauge", "The gauge at the chart's end, in percent; in a tour, the ship's health.") \
    NAME(COURSE_CHART_SCORE, SKIN_NUMBER, "score", "In a tour, the stage's score in this attempt.") \
    NAME(COURSE_CHART_GRADE, SKIN_NUMBER, "dj_level", "In a tour, the stage's grade in this attempt, 0 F to 7 AAA.") \
    NAME(COURSE_CHART_LAMP, SKIN_NUMBER, "lamp", "In a tour, the stage's lamp in this attempt, 1 failed to 9 max.")

#define TROPHY_FIELDS(NAME, ARRAY) \
    NAME(TROPHY_NAME, SKIN_TEXT, "name", "The trophy's name.") \
    NAME(TROPHY_MISS_RATE, SKIN_NUMBER, "miss_rate", "The most BP that the trophy allows, in percent of the notes.") \
    NAME(TROPHY_SCORE_RATE, SKIN_NUMBER, "score_rate", "The least EX score that the trophy needs, in percent.") \
    NAME(TROPHY_IS_EARNED, SKIN_FLAG, "earned", "The trophy has been earned.")

// For inside a scene's list of names. Their constants start with `prefix`.
#define SHARED_COURSE_NAMES(NAME, prefix) \
    NAME(prefix##_CONSTRAINTS, SKIN_TEXT, "constraints", "The course's constraints, in words.") \
    NAME(prefix##_CHARTS, SKIN_LIST, "course_charts", "The course's charts. During an attempt, the next to be played is selected.", SKIN_FIELDS(COURSE_CHART_TABLE)) \
    NAME(prefix##_TROPHIES, SKIN_LIST, "trophies", "The course's trophies, as this attempt has earned them or, in song select, any attempt.", SKIN_FIELDS(TROPHY_TABLE))
// clang-format on

SKIN_ENUM(COURSE_CHART_FIELDS, 0, COURSE_CHART_FIELD_COUNT);
SKIN_ENUM(TROPHY_FIELDS, 0, TROPHY_FIELD_COUNT);
extern const SkinName COURSE_CHART_TABLE[COURSE_CHART_FIELD_COUNT],
    TROPHY_TABLE[TROPHY_FIELD_COUNT];

#define COURSE_BREAK_S 5.0 // before each chart

// Unknown ones are passed over.
CourseConstraints course_constraints_of(const TableCourse *course);

// Such as "Mirror allowed · Fixed scroll speed"; "" for none.
char *course_constraints_text(const TableCourse *course);

// Fills the fields that the library knows of the course's chart at `index`.
void course_values_chart(const ListingRow *row, int index, SkinValue *fields);
// The same of a tour.
void course_values_stage(const Listing *listing, const ListingRow *row, int index,
                         SkinValue *fields);

// 1 for bronze, 2 for silver and 3 for gold; 0 for a trophy of another name.
int course_trophy_medal(const TableTrophy *trophy);
void course_values_trophy(const TableTrophy *trophy, bool is_earned, SkinValue *fields);
