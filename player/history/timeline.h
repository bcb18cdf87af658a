// A player's plays and imports in the order that they happened, each with the bests that stood
// before it. Progress graphs, sittings and levels are all read off it.
#pragma once

#include "db/scores/views.h"
#include "history/stored_play.h"

// Bests; each is SCORE_NONE, or NO_LAMP, until something sets it.
typedef struct {
    int lamp;
    int ex_score, max_ex_score;
    int bp;
} Standings;

#define NO_STANDINGS ((Standings){NO_LAMP, SCORE_NONE, SCORE_NONE, SCORE_NONE})

Standings standings_best_of(Standings one, Standings other);
// Percent of the maximum EX score, or NAN.
double standings_score_rate(Standings standings);

typedef struct {
    int64_t time;           // Unix seconds; 0 for an import that has no date
    const PlayRecord *play; // one of these two is set
    const ImportedRecord *import;
    const ChartRecord *chart;
    const char *rules, *ln;
    Standings result; // an assisted play has only a lamp, and an untouched one nothing
    Standings before; // of this chart, under these rules and this long-note mode
    bool selected;    // passes the whole filter
} TimelineEntry;

// A clear that is better than any before it, and an EX score that beats an earlier one.
bool timeline_entry_is_new_lamp(const TimelineEntry *entry);
bool timeline_entry_is_new_score(const TimelineEntry *entry);

typedef struct {
    // The oldest first. Dates, lamps and limits only deselect entries: an earlier best still
    // stands, whether or not it is shown.
    TimelineEntry *entries;
    size_t count;
    GPtrArray *plays, *imports; // own the records
} Timeline;

Timeline *timeline_load(ScoreDb *scores, const ScoreFilter *filter, GError **error);
void timeline_free(Timeline *timeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Timeline, timeline_free)

enum { SITTING_GAP_S = 2 * 60 * 60 };

// Plays that follow each other with shorter gaps than that.
typedef struct {
    int64_t started_at, ended_at;
    int plays, notes;
    int new_scores;
    GPtrArray *new_lamps; // TimelineEntry; the last for each chart
} Sitting;

// The Sittings of the selected plays, the newest first. They borrow from `timeline`.
GArray *timeline_sittings(const Timeline *timeline);

// Whether the player is getting better, told from the charts that they came back to: each one's
// latest finished plays against its first. Scores of different charts would not compare.
typedef struct {
    int charts;                     // with two finished plays or more; if 0, the rest means nothing
    double first_rate, latest_rate; // mean score rates, in percent
    double first_bp, latest_bp;
} Growth;

Growth timeline_growth(const Timeline *timeline);

// Equal for the entries whose scores compare. Free with g_free().
char *timeline_entry_key(const TimelineEntry *entry);

// Unix seconds as a UTC date in a g_date_time_format() format. Free with g_free().
char *timeline_format_time(int64_t time, const char *format);
