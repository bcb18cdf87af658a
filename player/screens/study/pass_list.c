#include "screens/study/pass_list.h"

#include <math.h>

const SkinName PASS_NAME_TABLE[PASS_FIELD_COUNT] = {SKIN_TABLE(PASS_FIELDS)};

static bool beats_earlier_ones(const PassLog *log, int index) {
    const Pass *pass = pass_log_at(log, index);
    bool has_rival = false;
    for (int i = index + 1; i < pass_log_count(log); i++) {
        const Pass *earlier = pass_log_at(log, i);
        if (earlier->from_measure != pass->from_measure ||
            earlier->to_measure != pass->to_measure ||
            earlier->speed_percent != pass->speed_percent)
            continue;
        if (earlier->score >= pass->score)
            return false;
        has_rival = true;
    }
    return has_rival;
}

static void fill_pass(void *data, int row, SkinValue *fields) {
    const PassList *passes = data;
    const Pass *pass = pass_log_at(passes->log, row);
    fields[PASS_FROM].number = pass->from_measure;
    fields[PASS_TO].number = pass->to_measure;
    fields[PASS_SPEED].number = pass->speed_percent;
    fields[PASS_SCORE].number = (double)pass->score;
    fields[PASS_RATE].number =
        pass->max_score == SCORE_NONE ? -1 : 100 * (double)pass->score / MAX(pass->max_score, 1);
    fields[PASS_MISSES].number = pass->misses;
    fields[PASS_HAS_ERROR].on = !isnan(pass->mean_error_ms);
    fields[PASS_MEAN_ERROR].number = isnan(pass->mean_error_ms) ? 0 : pass->mean_error_ms;
    fields[PASS_IS_NEW].on = pass->is_new;
    fields[PASS_IS_ALIKE].on = pass->from_measure == passes->range.from_measure &&
                               pass->to_measure == passes->range.to_measure;
    fields[PASS_IS_BEST].on = beats_earlier_ones(passes->log, row);
}

SkinList pass_list_show(PassList *passes) {
    return (SkinList){.count = passes->log ? pass_log_count(passes->log) : 0,
                      .selected = -1,
                      .fill_row = fill_pass,
                      .data = passes};
}
