// What scores.db keeps, as plain records. Modes, rule sets, gauges, lane options and lamps go by
// their command-line names ("7k", "lr2", "hard", "s-random", "full_combo"); replays and
// snapshots are opaque bytes.
//
// To save a record, fill one on the stack: everything in it is borrowed. A loaded record owns
// what it points to, and goes to its free function.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

// A count that is not known. Unknown text is NULL, an unknown real NAN, an unknown time 0.
#define SCORE_NONE (-1)

// A chart is known by the hashes of its file, in lower-case hexadecimal. Scores from other
// programs name only one of the two.
typedef struct {
    const char *sha256;
    const char *md5;
    const char *title;
    const char *artist;
    const char *mode;
    int level;            // #PLAYLEVEL, or SCORE_NONE
    const char *subtitle; // NULL if it has none
    // "cn" or "hcn" if the file makes its long notes so whatever the player chose. Never loaded.
    const char *fixed_ln;
} ChartRecord;

// The values of `source`.
#define SCORE_SOURCE_LIVE "live"
#define SCORE_SOURCE_INPUT "input"
#define SCORE_SOURCE_BEATORAJA "beatoraja"

// Every record begins with these members.
typedef struct {
    int64_t id;
    const char *uid;
    int64_t played_at;
} RecordHead;

// One play of a chart, finished or not.
typedef struct {
    int64_t id;        // given by the database
    const char *uid;   // the same in every database that holds this play; NULL gets a new one
    int64_t played_at; // Unix seconds, when it ended; 0 is now
    const char *source;
    ChartRecord chart;
    const char *chart_path; // absolute; where a replay looks for the sounds
    const char *encoding;   // the --encoding that the chart was read with, or NULL

    const char *rules;
    int rules_version;
    const char *ln;              // the mode in effect: "ln" where the setting changes nothing
    const char *gauge_type;      // the gauge that gave the lamp
    const char *lanes;           // the lane option; "random/mirror" where the two sides differ
    const char *lane_order;      // as the result screen shows it, such as "3152746"; or NULL
    const char *options;         // the rules' own text form of every option, to judge it again
    uint64_t seed;               // of the lane shuffle
    const char *random_branches; // each #RANDOM's value, as "2,1,3"; NULL if the chart has none
    bool assisted;               // then only its lamp counts as a best
    double offset_ms;            // the input offset in force; positive makes presses earlier
    const char *device;          // "keyboard", "controller" or "midi"; NULL if there was none

    const char *lamp; // NULL for an untouched play, and for a chart inside a course
    int ex_score, max_ex_score;
    int pgreat, great, good, bad, poor, empty_poor;
    int bp, max_combo, fast, slow;
    double mean_error_ms; // NAN if no note was hit
    double gauge;         // percent, at the end
    bool finished;        // false if the gauge died or the player gave up
    bool abandoned;       // the player gave up
    int64_t ended_us;     // the song time at which judging stopped

    GBytes *replay;         // NULL for an imported play
    GBytes *chart_snapshot; // the resolved chart before any lane option; stored once
} PlayRecord;

// No note was hit, not even for a BAD: the player left, or never came. Such a play stays in the
// history, but sets no lamp and no best, and enters no mean and no finding.
bool play_record_is_untouched(const PlayRecord *play);
// The first release played a keyboard chart, or one of an unknown mode, with 7 keys and a few of
// its notes. Such a play stays in the history and can be judged again, but is no best of that
// chart.
bool play_record_is_misread(const PlayRecord *play);

void play_record_free(PlayRecord *play);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlayRecord, play_record_free)

// One run of a shmup stage. The first fields are as in a play.
typedef struct {
    int64_t id;
    const char *uid;
    int64_t played_at;
    const char *source;
    ChartRecord chart;
    const char *chart_path;
    const char *encoding;

    const char *stage;      // its name
    const char *stage_path; // absolute; NULL for a generated stage
    const char *difficulty;
    int engine_version;
    const char *options; // whatever else the engine needs to run it again, or NULL
    const char *ship;    // NULL before engine version 2, as are the grade and the lamp
    const char *tour;    // the uid of the tour that it is a stage of, or NULL
    uint64_t seed;
    const char *random_branches;
    bool no_fail;
    const char *device;

    int64_t score;
    int hits, grazes, kills, bombs;
    int64_t bullets_fired;
    bool cleared;
    const char *grade, *lamp;
    bool abandoned;
    int64_t ended_us;
    const char *state_hash;

    GBytes *replay;
    GBytes *chart_snapshot;
    GBytes *stage_snapshot; // the stage's text, with all that it includes; stored once
    const char *stage_hash; // run_record_stage_hash(); NULL has it worked out
} RunRecord;

// What records go by: equal for two runs of one chart if they flew the same stage by the same
// rules. It reads `stage_snapshot`, `engine_version`, `difficulty`, `seed` and `random_branches`.
// Free with g_free().
char *run_record_stage_hash(const RunRecord *run);

void run_record_free(RunRecord *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RunRecord, run_record_free)

// One attempt at a course. Its charts are saved as plays of their own.
typedef struct {
    int64_t id;
    const char *uid;
    int64_t played_at;
    const char *source;

    const char *course_key; // stays the same while the course's charts and constraints do
    const char *name;
    const char *table_name; // of the difficulty table that it came from, or NULL
    const char *rules;
    const char *gauge_type;

    const char *lamp;
    const char *trophy; // the best one earned, or NULL
    int ex_score, max_ex_score, bp, max_combo;
    double gauge;
    int charts, charts_cleared;
} CourseRecord;

void course_record_free(CourseRecord *course);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CourseRecord, course_record_free)

// A chart's bests as another program kept them. They may come from several plays.
typedef struct {
    int64_t id;
    const char *uid;
    int64_t played_at; // the last play, or for a log entry its own date; 0 if unknown
    ChartRecord chart;
    const char *origin; // "lr2" or "beatoraja"
    bool is_log_entry;  // the bests as they stood on that date: a point of the progress graph
    const char *rules;
    const char *ln;
    const char *lamp;
    int ex_score, max_ex_score, bp, max_combo, play_count; // each may be SCORE_NONE
} ImportedRecord;

void imported_record_free(ImportedRecord *imported);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ImportedRecord, imported_record_free)

// Records of one kind without their blobs, independent of the database. However many they are, it
// takes little memory: see base/spool.h.
typedef struct RecordList RecordList;

size_t record_list_count(const RecordList *list);
// The record lasts until the next call on this list.
const void *record_list_get(RecordList *list, size_t index);
// One to keep, for its kind's free function.
void *record_list_copy(RecordList *list, size_t index);
void record_list_free(RecordList *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RecordList, record_list_free)
