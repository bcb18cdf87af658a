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

// What a list shows of a play beyond its result. It is all zeros for an import.
typedef struct {
    const char *source, *gauge_type, *lanes;
    int ex_score, bp; // also where they set no best
    int notes;        // that were judged
    int length_s;
    bool finished, abandoned, assisted, untouched, misread, has_lamp, has_replay;
} PlayFacts;

// Its texts and its chart belong to the timeline.
typedef struct {
    int64_t time; // Unix seconds; 0 for an import that has no date
    int64_t id;   // of its play or imported record
    const ChartRecord *chart;
    const char *rules, *ln;
    // Entries of one chart under the same rules and long-note mode compare, and are one series.
    // These are numbered from 0.
    int series;
    int max_combo;
    Standings result; // an assisted play has only a lamp, and an untouched one nothing
    Standings before; // in its series
    bool selected;    // passes the whole filter
    bool is_play;
    PlayFacts play;
} TimelineEntry;

// A clear that is better than any before it, and an EX score that beats an earlier one.
bool timeline_entry_is_new_lamp(const TimelineEntry *entry);
bool timeline_entry_is_new_score(const TimelineEntry *entry);

// Its memory grows with the charts, and not with the plays. It belongs to one thread at a time.
typedef struct {
    size_t count, play_count, series_count;

    // Private.
    Spool *entries;
    GHashTable *charts; // by chart_record_key()
    GStringChunk *texts;
} Timeline;

// Dates, lamps and limits only deselect entries: an earlier best still stands, whether or not it is
// shown.
Timeline *timeline_load(ScoreDb *scores, const ScoreFilter *filter, GError **error);
void timeline_free(Timeline *timeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Timeline, timeline_free)

// The oldest is 0. Go through them in order, forwards or backwards.
TimelineEntry timeline_entry(const Timeline *timeline, size_t index);

enum { SITTING_GAP_S = 2 * 60 * 60 };

// Plays that follow each other with shorter gaps than that.
typedef struct {
    int64_t started_at, ended_at;
    int plays, notes;
    int new_scores;
    size_t first, last; // its entries are among these
} Sitting;

// The Sittings of the selected plays, the newest first.
GArray *timeline_sittings(const Timeline *timeline);
// The TimelineEntry of the last new lamp of each chart in a sitting, the oldest first.
GArray *timeline_new_lamps(const Timeline *timeline, const Sitting *sitting);

// Whether the player is getting better, told from the charts that they came back to: each one's
// latest finished plays against its first. Scores of different charts would not compare.
typedef struct {
    int charts;                     // with two finished plays or more; if 0, the rest means nothing
    double first_rate, latest_rate; // mean score rates, in percent
    double first_bp, latest_bp;
} Growth;

Growth timeline_growth(const Timeline *timeline);

// Unix seconds as a UTC date in a g_date_time_format() format. Free with g_free().
char *timeline_format_time(int64_t time, const char *format);
