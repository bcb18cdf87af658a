#include "history/lost_measures.h"

#include "chart/chart_pack.h"
#include "db/scores/views.h"
#include "history/stored_play.h"
#include "history/stored_run.h"

enum { LATEST_PLAYS = 10, LATEST_RUNS = 3 };

LostMeasures lost_measures_load(ScoreDb *scores, const Chart *chart) {
    LostMeasures lost = {.misses = g_new0(int, chart->measure_count),
                         .measure_count = (int)chart->measure_count};
    ScoreFilter filter = {.sha256 = chart->sha256,
                          .with_replay = true,
                          .touched = true,
                          .limited = true,
                          .limit = LATEST_PLAYS};
    g_autoptr(RecordList) plays = scores ? scores_plays(scores, &filter, NULL) : NULL;
    for (size_t i = 0; plays && i < record_list_count(plays); i++) {
        const PlayRecord *record = record_list_get(plays, i);
        g_autoptr(StoredPlay) play = stored_play_load(scores, record->id, NULL);
        if (!play)
            continue;
        lost_stretch_count_misses(play->judge, chart, lost.misses);
        lost.plays++;
    }
    return lost;
}

static void count_hits(LostMeasures *lost, const RunRecord *run, const Chart *chart,
                       const atomic_bool *cancelled) {
    gsize size = 0;
    const void *snapshot =
        run->chart_snapshot ? g_bytes_get_data(run->chart_snapshot, &size) : NULL;
    g_autoptr(Chart) flown = snapshot ? chart_unpack(snapshot, size, NULL) : NULL;
    ShmupResult result;
    if (!flown || !stored_run_fly(run, flown, (Patience){INT64_MAX, cancelled}, &result, NULL))
        return;
    for (int i = 0; i < MIN(result.hits, SHMUP_HITS_LISTED); i++)
        lost->misses[chart_measure_at_beat(chart, result.hit_at[i].beat)]++;
    lost->plays++;
}

LostMeasures lost_measures_load_hits(ScoreDb *scores, const Chart *chart, const char *stage,
                                     Difficulty difficulty, const atomic_bool *cancelled) {
    LostMeasures lost = lost_measures_load(NULL, chart);
    ScoreFilter filter = {.sha256 = chart->sha256};
    g_autoptr(RecordList) runs = scores ? scores_runs(scores, &filter, NULL) : NULL;
    int tried = 0;
    for (size_t i = 0; runs && i < record_list_count(runs) && tried < LATEST_RUNS && !*cancelled;
         i++) {
        const RunRecord *listed = record_list_get(runs, i);
        if (g_strcmp0(listed->stage, stage) != 0 ||
            g_strcmp0(listed->difficulty, DIFFICULTY_NAMES[difficulty]) != 0)
            continue;
        g_autoptr(RunRecord) run = scores_load_run(scores, listed->id, NULL);
        if (run)
            count_hits(&lost, run, chart, cancelled);
        tried++;
    }
    return lost;
}

void lost_measures_clear(LostMeasures *lost) {
    g_clear_pointer(&lost->misses, g_free);
}

bool lost_measures_worst(const LostMeasures *lost, LostStretch *stretch) {
    return lost_stretch_among(lost->misses, lost->measure_count, false, stretch);
}
