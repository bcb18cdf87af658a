#include "history/lost_measures.h"

#include "db/scores/views.h"
#include "history/stored_play.h"

enum { LATEST_PLAYS = 10 };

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

void lost_measures_clear(LostMeasures *lost) {
    g_clear_pointer(&lost->misses, g_free);
}

bool lost_measures_worst(const LostMeasures *lost, LostStretch *stretch) {
    return lost_stretch_among(lost->misses, lost->measure_count, false, stretch);
}
