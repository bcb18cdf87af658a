// Everything that a shmup run is made from.
#pragma once

#include "play/session.h"
#include "shmup/shmup.h"

// One attempt, once it is over and, if it is kept, on the disk.
typedef struct {
    const Chart *chart;
    const char *stage; // its name
    Difficulty difficulty;
    Ending ending;
    ShmupResult totals;
    int64_t id;               // in scores.db; 0 if it is not there
    const char *save_problem; // a sentence for the player if it should be there and is not
} RunResult;

typedef struct {
    Chart *chart;
    char *encoding;
    Stage *stage;     // NULL to generate one from the chart
    char *stage_path; // of the file to reload when it is saved, or NULL
    Difficulty difficulty;
    uint64_t seed;
    ShmupOptions options;
    KeySource source;
    GArray *events;       // KeyEvents in time order, of a script or a replay
    bool is_abandoned;    // a replay of a run that was given up,
    int64_t abandoned_us; // at this song time

    // Optional. Told of each attempt, also of one that is cut short by closing the window.
    void (*report)(void *data, const RunResult *result);
    void *report_data;
} RunRequest;

// Frees the chart, the stage, the events and the strings.
void run_request_clear(RunRequest *request);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RunRequest, run_request_clear)

// Finds a chart by its SHA-256, as the song library can. Returns its path or NULL.
typedef char *(*ChartLocator)(const char *sha256);

// Fills in the chart and the stage from a stage file or, for a stage to be generated, a chart.
// `locate`, which may be NULL, is asked for a chart that is not near its stage.
bool run_request_load(RunRequest *request, const char *path, ChartLocator locate,
                      const ChartOptions *options, Diagnostics *diagnostics);

// Fills a request with the replay of stored run `id`. It works even if its files are gone.
bool run_request_replay(RunRequest *request, int64_t id, GError **error);
