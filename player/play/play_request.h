// Everything that a rhythm play is made from.
#pragma once

#include "play/session.h"
#include "rules/grade.h"
#include "rules/options.h"

// The speeds that sounds can be loaded for.
enum { PRACTICE_SLOWEST_PERCENT = 50, PRACTICE_FASTEST_PERCENT = 200 };

// One attempt, once it is over and, if it is kept, on the disk.
typedef struct {
    const Chart *chart;
    PlayOptions options; // as they applied
    Ending ending;
    Totals totals;
    double gauge;         // percent
    GaugeKind gauge_kind; // the one shown at the end
    PlayCarry carry;      // for a course's next chart
    Lamp lamp;
    int missing_sounds;
    int64_t id;               // in scores.db; 0 if it is not there
    const char *save_problem; // a sentence for the player if it should be there and is not
} PlayResult;

typedef struct {
    Chart *chart;
    char *encoding; // the --encoding that it was read with, or NULL
    PlayOptions options;
    Scrolling scrolling;
    KeySource source;
    GArray *events;       // KeyEvents in time order, of a script or a replay
    bool is_abandoned;    // a replay of a play that was given up,
    int64_t abandoned_us; // at this song time

    // Optional. Told of each attempt, also of one that is cut short by closing the window.
    void (*report)(void *data, const PlayResult *result);
    void *report_data;
} PlayRequest;

// Frees the chart, the encoding and the events.
void play_request_clear(PlayRequest *request);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlayRequest, play_request_clear)

// Refuses a chart that is too long to play, as a tempo near 0 can make it.
bool play_check_length(const Chart *chart, GError **error);

// Fills a zeroed request with the replay of stored play `id`. `chart_path` is where its chart is
// now, or NULL to look where it was. It works even if the chart is gone.
bool play_request_replay(PlayRequest *request, int64_t id, const char *chart_path, GError **error);
