#include "history/tachi.h"

#include "history/stored_play.h"

#include <math.h>

const char *const TACHI_REASONS[TACHI_REASON_COUNT] = {
    [TACHI_NOT_LIVE] = "not played live in Beatfall",
    [TACHI_UNKNOWN_MODE] = "in neither 7 nor 14 keys",
    [TACHI_OTHER_RULES] = "under beatoraja's rules",
    [TACHI_CHARGE_NOTES] = "with CN or HCN long notes",
    [TACHI_RANDOM_CHART] = "on charts with #RANDOM",
    [TACHI_ASSISTED] = "assisted",
    [TACHI_UNTOUCHED] = "without a note hit",
    [TACHI_IN_COURSE] = "inside courses",
    [TACHI_OTHER_MODE] = "of the other play type (choose with --mode 7k or 14k)",
};

typedef struct {
    const char *ours, *theirs;
} Translation;

static const char *const LAMPS[LAMP_COUNT] = {
    [LAMP_FAILED] = "FAILED",         [LAMP_ASSIST] = "ASSIST CLEAR",
    [LAMP_EASY] = "EASY CLEAR",       [LAMP_NORMAL] = "CLEAR",
    [LAMP_HARD] = "HARD CLEAR",       [LAMP_EXHARD] = "EX HARD CLEAR",
    [LAMP_FULL_COMBO] = "FULL COMBO", [LAMP_PERFECT] = "FULL COMBO",
    [LAMP_MAX] = "FULL COMBO",
};
static const Translation LANES[] = {
    {"normal", "NONRAN"},     {"mirror", "MIRROR"},     {"random", "RANDOM"},
    {"r-random", "R-RANDOM"}, {"s-random", "S-RANDOM"}, {0},
};
static const Translation GAUGES[] = {
    {"easy", "EASY"}, {"normal", "NORMAL"}, {"hard", "HARD"}, {"exhard", "EX-HARD"}, {0},
};
static const Translation DEVICES[] = {
    {"keyboard", "KEYBOARD"},
    {"controller", "BM_CONTROLLER"},
    {"midi", "MIDI"},
    {0},
};

// NULL for what Tachi has no word for; json_pack's "s*" then leaves the key out.
static const char *translate(const Translation *table, const char *ours) {
    while (table->ours && g_strcmp0(table->ours, ours) != 0)
        table++;
    return table->theirs;
}

// TACHI_REASON_COUNT if it is accepted.
static TachiReason reason_against(const PlayRecord *play, Mode mode) {
    if (!g_str_equal(play->source, SCORE_SOURCE_LIVE))
        return TACHI_NOT_LIVE;
    if (g_strcmp0(play->chart.mode, "7k") != 0 && g_strcmp0(play->chart.mode, "14k") != 0)
        return TACHI_UNKNOWN_MODE;
    if (!g_str_equal(play->rules, RULES_NAMES[RULES_LR2]))
        return TACHI_OTHER_RULES;
    if (!g_str_equal(play->ln, LN_MODE_NAMES[LN_MODE_LN]))
        return TACHI_CHARGE_NOTES;
    if (play->random_branches && *play->random_branches)
        return TACHI_RANDOM_CHART;
    if (play->assisted)
        return TACHI_ASSISTED;
    if (play_record_is_untouched(play))
        return TACHI_UNTOUCHED;
    if (lamp_from_name(play->lamp) == NO_LAMP)
        return TACHI_IN_COURSE;
    return g_str_equal(play->chart.mode, mode_name(mode)) ? TACHI_REASON_COUNT : TACHI_OTHER_MODE;
}

static Mode mode_of(const PlayRecord *play) {
    return g_strcmp0(play->chart.mode, mode_name(MODE_14K)) == 0 ? MODE_14K : MODE_7K;
}

bool tachi_takes(const PlayRecord *play) {
    return reason_against(play, mode_of(play)) == TACHI_REASON_COUNT;
}

const char *tachi_play_type(Mode mode) {
    return mode == MODE_7K ? "7K" : mode == MODE_14K ? "14K" : NULL;
}

const char *tachi_lamp_name(const char *theirs) {
    for (int lamp = 0; lamp < LAMP_COUNT; lamp++)
        if (theirs && g_strcmp0(LAMPS[lamp], theirs) == 0)
            return LAMP_NAMES[lamp];
    return NULL;
}

Mode tachi_usual_mode(RecordList *plays) {
    Mode mode = MODE_7K;
    for (size_t i = 0; i < record_list_count(plays); i++) {
        TachiReason reason = reason_against(record_list_get(plays, i), MODE_7K);
        if (reason == TACHI_REASON_COUNT)
            return MODE_7K;
        if (reason == TACHI_OTHER_MODE)
            mode = MODE_14K;
    }
    return mode;
}

// A pair in double play.
static json_t *lane_option(const PlayRecord *play, Mode mode) {
    g_auto(GStrv) sides = g_strsplit(play->lanes ? play->lanes : "", "/", 2);
    const char *first = translate(LANES, sides[0]);
    const char *second = first && sides[1] ? translate(LANES, sides[1]) : first;
    if (!first || !second)
        return NULL;
    return mode == MODE_14K ? json_pack("[ss]", first, second) : json_string(first);
}

static json_t *score_of(const PlayRecord *play, Mode mode) {
    json_t *judgements =
        json_pack("{si si si si si}", "pgreat", play->pgreat, "great", play->great, "good",
                  play->good, "bad", play->bad, "poor", play->poor + play->empty_poor);
    json_t *optional = json_pack(
        "{si si so* si si}", "bp", play->bp, "maxCombo", play->max_combo, "gauge",
        isnan(play->gauge) ? NULL : json_real(round(CLAMP(play->gauge, 0, 100) * 100) / 100),
        "fast", play->fast, "slow", play->slow);
    json_t *meta = json_pack("{so* ss* ss*}", "random", lane_option(play, mode), "gauge",
                             translate(GAUGES, play->gauge_type), "inputDevice",
                             translate(DEVICES, play->device));
    return json_pack("{ss ss si ss sI so so so}", "matchType", "bmsChartHash", "identifier",
                     chart_record_key(&play->chart), "score", play->ex_score, "lamp",
                     LAMPS[lamp_from_name(play->lamp)], "timeAchieved",
                     (json_int_t)play->played_at * 1000, "judgements", judgements, "optional",
                     optional, "scoreMeta", meta);
}

TachiBatch tachi_batch(RecordList *plays, Mode mode) {
    TachiBatch batch = {.mode = mode, .plays = plays, .accepted = spool_new()};
    for (size_t i = record_list_count(plays); i-- > 0;) {
        TachiReason reason = reason_against(record_list_get(plays, i), mode);
        if (reason == TACHI_REASON_COUNT)
            spool_add(batch.accepted, &i, sizeof i);
        else
            batch.left_out[reason]++;
    }
    batch.count = spool_count(batch.accepted);
    return batch;
}

void tachi_batch_clear(TachiBatch *batch) {
    g_clear_pointer(&batch->accepted, spool_free);
}

static json_t *heading_of(Mode mode) {
    return json_pack("{s{ss ss ss}}", "meta", "game", "bms", "playtype", tachi_play_type(mode),
                     "service", "beatfall");
}

json_t *tachi_document(const GPtrArray *plays) {
    Mode mode = mode_of(plays->pdata[0]);
    json_t *document = heading_of(mode), *scores = json_array();
    for (guint i = 0; i < plays->len; i++)
        json_array_append_new(scores, score_of(plays->pdata[i], mode));
    json_object_set_new(document, "scores", scores);
    return document;
}

json_t *tachi_batch_heading(const TachiBatch *batch) {
    return heading_of(batch->mode);
}

json_t *tachi_batch_score(const TachiBatch *batch, size_t index) {
    const size_t *play = spool_get(batch->accepted, index);
    return score_of(record_list_get(batch->plays, *play), batch->mode);
}
