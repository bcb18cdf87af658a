// The ratings of shmup stages. Measuring one takes a search through the stage, so that is done in
// the background, and only for those that are asked for:
//
//   a stage file        has none until then. It is measured once in a sitting, and its hash, which
//                       its bests go by, is read first.
//   a generated stage   has an estimate until then, which costs nothing. What is measured is kept
//   in
//                       the cache folder, for as long as the release stays the same.
//
// Any thread may call these, and only stage_ratings_read() waits.
#pragma once

#include "library/library_config.h"

typedef struct StageRatings StageRatings;

typedef struct {
    int rating; // 0 while it is not known, and for a stage that has none
    bool is_estimate;
    char hash[65]; // of a file; "" until it is known, and for a broken one
} StageRating;

// Calls `on_change`, which may be NULL, on a thread of its own after each thing that it has learnt.
StageRatings *stage_ratings_new(const LibraryConfig *config, void (*on_change)(void *data),
                                void *data);
// From then on it learns nothing more, and calls nobody.
void stage_ratings_stop(StageRatings *ratings);
void stage_ratings_free(StageRatings *ratings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StageRatings, stage_ratings_free)

// Takes in what earlier sittings have measured. Only the first call does anything.
void stage_ratings_read(StageRatings *ratings);
// Whether nothing is being worked out.
bool stage_ratings_are_settled(const StageRatings *ratings);

// What is known so far of a file. Asking starts the work.
StageRating stage_ratings_of_file(StageRatings *ratings, const LibraryStage *stage,
                                  const LibraryChart *chart, int difficulty);
// A file, or with NULL any, may have changed. It is read again when it is next asked for, and
// measured if it has.
void stage_ratings_doubt(StageRatings *ratings, const char *path);

// What is known of the stage that is generated from a chart. Asking starts nothing.
StageRating stage_ratings_of_chart(StageRatings *ratings, const LibraryChart *chart,
                                   int difficulty);
// Starts to measure that stage, unless it has been tried or other work is under way.
void stage_ratings_measure(StageRatings *ratings, const LibraryChart *chart, int difficulty);
