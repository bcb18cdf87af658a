// Other players' scores. They lie in scores.db apart from the player's own, which they never touch.
//
// A rival has bests, which are only what they claim, and plays and runs with replays, which are
// judged again here: see history/rivals.h.
#pragma once

#include "db/scores/share.h"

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

// The same from a file. A whole one replaces what came from its program before, unless it is the
// older; anything else adds to that.
bool scores_take_share(ScoreDb *scores, const Share *share, const char *name, GError **error);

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

// ---- Replays ----

// These numbers are stored.
typedef enum {
    VERDICT_NONE = 0,
    VERDICT_REFUTED = 1,
    VERDICT_ON_THEIR_NOTES = 2, // it gives its result on the notes that came with it
    VERDICT_ON_OUR_NOTES = 3,   // and those are the notes of our copy of the chart
} Verdict;

typedef struct {
    int64_t id;
    bool is_run;
    Verdict verdict;
    char *uid, *rival, *sha256;
    int64_t score;            // a play's EX score
    char *stage, *difficulty; // of a run
} RivalReplay;

// Whether a replay has not been judged or, with `has_new_charts`, there is any rival.
bool scores_rivals_need_review(ScoreDb *scores, bool has_new_charts);

// The RivalReplays whose verdict may yet change, chart by chart.
GArray *scores_open_verdicts(ScoreDb *scores, GError **error);
bool scores_set_verdicts(ScoreDb *scores, const RivalReplay *replays, size_t count, GError **error);

// The verified RivalReplays of a chart: each rival's best play, under these rules if they have
// one, and then their best run of each stage and difficulty.
GArray *scores_rival_replays(ScoreDb *scores, const char *sha256, const char *rules, const char *ln,
                             GError **error);

// They have what judging takes, and of their chart only the hashes.
PlayRecord *scores_load_rival_play(ScoreDb *scores, int64_t id, GError **error);
RunRecord *scores_load_rival_run(ScoreDb *scores, int64_t id, GError **error);

// ---- Charts ----

// Where the player last played this chart from, or NULL.
char *scores_played_chart_path(ScoreDb *scores, const char *sha256);

// Sets both hashes of the chart that has this one, if it knows it.
typedef bool HashFinder(void *data, const char *hash, ChartRecord *chart);

// Gives bests from LR2 and beatoraja their other hash, from the player's own scores or by `find`,
// which may be NULL. It writes only if there is something to learn.
bool scores_identify_rival_charts(ScoreDb *scores, HashFinder *find, void *data, GError **error);
