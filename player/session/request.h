// Everything that a session is made from, and what it reports back. An attempt at the rhythm game
// is called a play, and one at the shmup a run.
#pragma once

#include "db/scores/records.h"
#include "rules/trace.h"
#include "shmup/shmup.h"

typedef enum { GAME_RHYTHM, GAME_SHMUP, GAME_COUNT } GameKind;

// Where the keys come from. Nothing else differs between these.
typedef enum {
    SOURCE_LIVE,
    SOURCE_AUTO,      // not stored
    SOURCE_SCRIPT,    // --input
    SOURCE_REPLAY,    // not stored again
    SOURCE_DEMO,      // made-up keys, or else autoplay's: scores.db is not even read
    SOURCE_TAKE_OVER, // a replay's up to some moment, and live ones from there; not stored
} KeySource;

// Whether somebody is playing.
static inline bool key_source_is_live(KeySource source) {
    return source == SOURCE_LIVE || source == SOURCE_TAKE_OVER;
}

static inline bool key_source_is_stored(KeySource source) {
    return source == SOURCE_LIVE || source == SOURCE_SCRIPT;
}

// What decides how fast a play's notes fall.
typedef enum {
    SCROLLING_AS_SET, // the lane settings
    SCROLLING_LESSON, // slowly, with nothing covered; the skin explains the screen
    SCROLLING_FIXED,  // a course's no_speed: hi-speed 1, with nothing covered
} Scrolling;

enum { LESSON_GREEN_NUMBER = 700 };

// The speeds that sounds can be loaded for.
enum { PRACTICE_SLOWEST_PERCENT = 50, PRACTICE_FASTEST_PERCENT = 200 };

typedef enum {
    ENDING_NONE,
    ENDING_FINISHED, // reached the end, cleared or not
    ENDING_FAILED,   // the gauge or the ship died
    ENDING_ABANDONED,
} Ending;

typedef struct {
    PlayOptions options; // as they applied
    Totals totals;
    double gauge;         // percent
    GaugeKind gauge_kind; // the one shown at the end
    PlayCarry carry;      // for a course's next chart
    Lamp lamp;
    PlayTrace trace;
} PlayResult;

typedef struct {
    const char *stage; // its name
    Difficulty difficulty;
    ShmupOptions options;
    ShmupResult totals;
} RunResult;

// One attempt, once it is over and, if it is kept, on the disk.
typedef struct {
    const Chart *chart;
    Ending ending;
    int64_t ended_us; // song time
    int missing_sounds;
    int64_t id;               // in scores.db; 0 if it is not there
    const char *save_problem; // a sentence for the player if it should be there and is not
    union {
        PlayResult play;
        RunResult run;
    };
} SessionResult;

typedef struct {
    GameKind game;
    Chart *chart;
    char *encoding; // the --encoding that it was read with, or NULL
    KeySource source;
    GArray *events;       // KeyEvents in time order, of a script, a replay or a demo
    bool is_abandoned;    // a replay of an attempt that was given up,
    int64_t abandoned_us; // at this song time

    struct {
        PlayOptions options;
        Scrolling scrolling;
    } play;
    struct {
        Stage *stage;     // NULL to generate one from the chart
        char *stage_path; // of the file to reload when it is saved, or NULL
        Difficulty difficulty;
        uint64_t seed;
        ShmupOptions options;
        const char *tour; // borrowed: the uid of the tour that it is a stage of, or NULL
    } run;

    char *rival; // whose replay or ghost it is; else NULL
    // A rival's attempt to play against: see ghost.h. All zeros is none.
    struct {
        int64_t play_id;
        PlayOptions play;

        GArray *keys; // of a run
        ShmupOptions run;
        int64_t score, until_us;
    } ghost;

    // Optional. Told of each attempt, also of one that is cut short by closing the window.
    void (*report)(void *data, const SessionResult *result);
    void *report_data;
} SessionRequest;

// Frees the chart, the stage, the events and the strings.
void request_clear(SessionRequest *request);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SessionRequest, request_clear)

// Refuses a chart that is too long to play, as a tempo near 0 can make it.
bool request_check_chart(const Chart *chart, GError **error);

// Finds a chart by its SHA-256, as the song library can. Returns its path or NULL.
typedef char *(*ChartLocator)(const char *sha256);

// Makes it a run of a stage file, or of the stage that is generated from a chart. `locate`, which
// may be NULL, is asked for a chart that is not near its stage.
bool request_load_stage(SessionRequest *request, const char *path, ChartLocator locate,
                        const ChartOptions *options, Diagnostics *diagnostics);

// These make it the replay of stored play or run `id`, which works even if its files are gone.
// `chart_path` is where the chart is now, or NULL to look where it was.
bool request_replay_play(SessionRequest *request, int64_t id, const char *chart_path,
                         GError **error);
bool request_replay_run(SessionRequest *request, int64_t id, const char *chart_path,
                        GError **error);
// The same for a record that is loaded.
bool request_from_play(SessionRequest *request, const PlayRecord *play, const char *chart_path,
                       GError **error);
bool request_from_run(SessionRequest *request, const RunRecord *run, const char *chart_path,
                      GError **error);
