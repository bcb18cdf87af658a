// Takes records out of scores.db, and the bests with them. Nothing is destroyed: they first go into
// a small scores.db in a folder beside it, and importing that file brings them back.
//
// The database remembers their uids. So a restore leaves them out, and so does importing another
// program's scores again, unless they went with that whole import.
#pragma once

#include "db/scores.h"

#define FORGOTTEN_FOLDER "forgotten"

typedef enum {
    FORGET_PLAYS,
    FORGET_RUNS,
    FORGET_COURSES,
    FORGET_TOURS,
    FORGET_IMPORTED_BESTS,
    FORGET_IMPORTS, // all their records, but for those that another import brought too
} ForgetKind;

typedef struct {
    int64_t count;  // of records
    int64_t shared; // stay, since another import brought them too
    char *kept_in;  // the file that has them now; NULL if there were none
} Forgotten;

void forgotten_clear(Forgotten *forgotten);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Forgotten, forgotten_clear)

// All or nothing: an unknown id is an error. `forgotten` starts zeroed.
bool scores_forget(ScoreDb *scores, ForgetKind kind, const int64_t *ids, size_t count,
                   Forgotten *forgotten, GError **error);
