#include "screens/history/history_progress.h"

#include <math.h>

enum { RATE_STEP = 5 }; // the axis ends on multiples of this

static bool is_same_chart(HistoryRow one, HistoryRow other) {
    return g_str_equal(chart_record_key(history_row_chart(one)),
                       chart_record_key(history_row_chart(other)));
}

// A run whose stage was lost has no hash, and compares with nothing.
static bool is_same_stage(const RunRecord *one, const RunRecord *other) {
    return one == other || (one->stage_hash && g_strcmp0(one->stage_hash, other->stage_hash) == 0);
}

static GArray *attempts_like(const HistoryList *list, HistoryRow chosen) {
    GArray *attempts = g_array_new(FALSE, FALSE, sizeof(HistoryRow));
    for (guint i = list->runs->len; chosen.run && i-- > 0;) {
        HistoryRow row = {.run = list->runs->pdata[i]};
        if (is_same_chart(row, chosen) && is_same_stage(row.run, chosen.run))
            g_array_append_val(attempts, row);
    }
    for (size_t i = 0; !chosen.run && i < list->timeline->count; i++) {
        HistoryRow row = {.entry = &list->entries[i]};
        if (row.entry->series == chosen.entry->series &&
            (row.entry == chosen.entry || !row.entry->play.untouched))
            g_array_append_val(attempts, row);
    }
    return attempts;
}

// NAN for a play that sets no score.
static double height_of(HistoryRow row) {
    return row.run ? (double)row.run->score : standings_score_rate(row.entry->result);
}

static void fill_bests(const GArray *attempts, SkinValue *values) {
    double lamp = 0, score = SCORE_NONE, misses = NAN;
    for (guint i = 0; i < attempts->len; i++) {
        HistoryRow row = g_array_index(attempts, HistoryRow, i);
        lamp = fmax(lamp, history_row_lamp(row));
        if (!row.run || !row.run->no_fail)
            score = fmax(score, row.run ? (double)row.run->score : row.entry->result.ex_score);
        if (row.run ? row.run->cleared : row.entry->result.bp != SCORE_NONE)
            misses = fmin(misses, row.run ? row.run->hits : row.entry->result.bp);
    }
    values[HISTORY_BEST_LAMP].number = lamp;
    values[HISTORY_BEST_SCORE].number = score;
    values[HISTORY_BEST_MISS_COUNT].number = isnan(misses) ? -1 : misses;
    values[HISTORY_ATTEMPT_COUNT].number = attempts->len;
}

// Plays that ended early would squeeze the others together, so they lie on the bottom edge.
static void choose_axis(HistoryProgress *progress, int count) {
    float high = fmaxf(progress->bests[count - 1], 0), low = high;
    for (int i = 0; i < count; i++) {
        const TimelineEntry *entry = progress->rows[i].entry;
        if (entry && (!entry->is_play || entry->play.finished))
            low = fminf(low, progress->scores[i]);
    }
    if (progress->rows[0].run) {
        float step = powf(10, floorf(log10f(fmaxf(high, 10)))) / 5;
        progress->low = 0;
        progress->high = (floorf(high / step) + 1) * step;
    } else {
        progress->high = fminf((floorf(high / RATE_STEP) + 1) * RATE_STEP, 100);
        progress->low = fmaxf((ceilf(low / RATE_STEP) - 1) * RATE_STEP, 0);
    }
    for (int i = 0; i < count; i++) {
        progress->scores[i] = fmaxf(progress->scores[i], progress->low);
        progress->bests[i] = fmaxf(progress->bests[i], progress->low);
    }
}

static void fill_dot(void *data, int index, SkinValue *fields) {
    const HistoryProgress *progress = data;
    HistoryRow row = progress->rows[index];
    fields[HISTORY_DOT_X].number = progress->positions[index];
    fields[HISTORY_DOT_Y].number =
        (progress->scores[index] - progress->low) / (progress->high - progress->low);
    fields[HISTORY_DOT_LAMP].number = history_row_lamp(row);
    fields[HISTORY_DOT_IMPORTED].on = history_row_replay_id(row) == 0;
}

void history_progress_fill(HistoryProgress *progress, const HistoryList *list, HistoryRow chosen,
                           SkinValue *values, GStringChunk *texts) {
    g_autoptr(GArray) attempts = attempts_like(list, chosen);
    const HistoryRow *all = &g_array_index(attempts, HistoryRow, 0);
    int total = (int)attempts->len, place = 0;
    while (!history_rows_are_same(all[place], chosen))
        place++;
    int count = MIN(total, HISTORY_MOST_DOTS);
    int first = CLAMP(place - count / 2, 0, total - count);

    double best = NAN;
    for (int i = 0; i < first + count; i++) {
        best = fmax(best, height_of(all[i]));
        if (i < first)
            continue;
        progress->rows[i - first] = all[i];
        progress->scores[i - first] = (float)height_of(all[i]);
        progress->bests[i - first] = (float)best;
        progress->positions[i - first] = count > 1 ? (float)(i - first) / (float)(count - 1) : 0.5F;
    }
    choose_axis(progress, count);

    fill_bests(attempts, values);
    values[HISTORY_ATTEMPTS].list = (SkinList){
        .count = count, .selected = place - first, .fill_row = fill_dot, .data = progress};
    values[HISTORY_PROGRESS].series =
        (SkinSeries){progress->scores, progress->positions, count, progress->low, progress->high};
    values[HISTORY_BEST_PROGRESS].series =
        (SkinSeries){progress->bests, progress->positions, count, progress->low, progress->high};
    values[HISTORY_PROGRESS_LOW].number = progress->low;
    values[HISTORY_PROGRESS_HIGH].number = progress->high;
    values[HISTORY_FIRST_DATE].text = history_row_date(all[first], "%F", texts);
    values[HISTORY_LAST_DATE].text = history_row_date(all[first + count - 1], "%F", texts);
}
