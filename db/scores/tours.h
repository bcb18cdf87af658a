// Tours: a course's charts flown in turn as shmup stages, with the ship's health carried on.
#pragma once

#include "db/scores.h"

// One attempt. Its stages are saved as runs of their own, whose `tour` is this `uid`.
typedef struct {
    int64_t id;
    const char *uid;
    int64_t played_at;
    const char *source;

    const char *course_key;
    const char *name;
    const char *day; // of a daily tour: the player's date, as YYYY-MM-DD; else NULL
    const char *difficulty;
    const char *ship;

    const char *lamp, *grade;
    int64_t score;
    int hits;
    int health; // percent, at the end
    int stages, stages_cleared;
} TourRecord;

void tour_record_free(TourRecord *tour);

// As scores_save_play().
SaveOutcome scores_save_tour(const char *path, const TourRecord *tour);
