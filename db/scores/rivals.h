// Other players' scores. They lie in scores.db apart from the player's own, which they never touch.
//
// A rival has bests, which are only what they claim, and plays and runs with replays, which are
// judged again here: see history/rivals.h.
#pragma once

#include "db/scores.h"

// The values of `origin`. Each source's bests are kept apart, so that one can be renewed alone.
#define RIVAL_ORIGIN_BEATFALL "beatfall"
#define RIVAL_ORIGIN_TACHI "tachi"

// One hash, the lamp and each count may be unknown.
typedef struct {
    const char *sha256, *md5;
    const char *rules, *ln;
    const char *lamp;
    int ex_score, max_ex_score, bp, max_combo;
} RivalBest;

// Adds the rival, or replaces the bests that they have from this `origin`. Letter case makes no
// other name. `address` says where a server keeps them, or is NULL. Bests that make no sense are
// left out.
bool scores_put_rival(ScoreDb *scores, const char *name, const char *address, const char *origin,
                      const RivalBest *bests, size_t count, GError **error);

// With all their scores and replays. An unknown name is an error.
bool scores_remove_rival(ScoreDb *scores, const char *name, GError **error);

typedef struct {
    int64_t id;
    char *name;
    char *address;      // or NULL
    int64_t changed_at; // Unix seconds
    int64_t bests, verified_bests;
    int64_t runs, verified_runs;
    int64_t refuted; // replays that do not give what they claim
} Rival;

// By name. The array owns them.
GPtrArray *scores_list_rivals(ScoreDb *scores, GError **error);

// A stranger's name as one line of valid text, no longer than a list can show. NULL if nothing is
// left of it.
char *rival_name_clean(const char *name);
