#include "simulation/simulated_player.h"

#include "chart/chart_pack.h"
#include "db/scores/transfer.h"
#include "rules/replay.h"
#include "rules/standing.h"
#include "session/stored_chart.h"

#include <math.h>

enum { TAP_US = 45000, JACK_GAP_US = 170000, EASY_NOTES_PER_SECOND = 8 };
#define STUMBLE_MISS_CHANCE 0.6

double normal_deviate(Rng *rng) {
    double radius = sqrt(-2 * log(1 - rng_unit(rng)));
    return radius * cos(2 * G_PI * rng_unit(rng));
}

static double strain_at(const Chart *chart, size_t note, const Habits *habits) {
    size_t second_ago = chart_first_note_from(chart, chart->notes[note].at.time_s - 1);
    return 1 + habits->strain * fmax((double)(note - second_ago) - EASY_NOTES_PER_SECOND, 0);
}

static double pattern_spread_ms(const Sheet *sheet, size_t index, int64_t lane_free_from_us,
                                const Habits *habits) {
    const SheetNote *note = &sheet->notes[index];
    bool chord = (index > 0 && note[-1].time_us == note->time_us) ||
                 (index + 1 < sheet->chart->note_count && note[1].time_us == note->time_us);
    bool jack = note->time_us - lane_free_from_us < JACK_GAP_US;
    LaneSet struck = 0;
    for (size_t i = index - MIN(index, BMS_LANE_COUNT);
         habits->shape && i < MIN(index + BMS_LANE_COUNT, sheet->chart->note_count); i++)
        struck |= sheet->notes[i].time_us == note->time_us ? lane_bit(sheet->notes[i].lane) : 0;
    bool in_shape =
        (habits->shape & lane_bit(note->lane)) && (struck & habits->shape) == habits->shape;
    return in_shape * habits->shape_spread_ms + chord * habits->chord_spread_ms +
           jack * habits->jack_spread_ms + (note->kind != NOTE_PLAIN) * habits->hold_spread_ms;
}

GArray *simulated_keys(const Sheet *sheet, const Habits *habits, Rng *rng) {
    const Chart *chart = sheet->chart;
    GArray *events = g_array_new(FALSE, FALSE, sizeof(KeyEvent));
    int64_t free_from_us[LANE_COUNT] = {0};
    int last_measure = -1;
    bool stumbles = false;
    for (size_t i = 0; i < chart->note_count; i++) {
        const SheetNote *note = &sheet->notes[i];
        double progress = (double)note->time_us / (double)MAX(sheet->end_us, 1);
        if (habits->lets_go_at > 0 && progress > habits->lets_go_at)
            break;
        int measure = (int)chart_measure_at_beat(chart, chart->notes[i].at.beat);
        if (measure != last_measure && habits->stumble_chance > 0)
            stumbles = rng_unit(rng) < habits->stumble_chance;
        last_measure = measure;
        double strain = strain_at(chart, i, habits) + habits->fatigue * progress;
        double miss_chance = measure == habits->weak_measure ? habits->weak_measure_miss_chance
                             : stumbles                      ? STUMBLE_MISS_CHANCE
                                                             : habits->miss_chance * pow(strain, 4);
        if (rng_unit(rng) < miss_chance || note->role != NOTE_JUDGED)
            continue;
        double spread_ms = habits->spread_ms * strain + habits->lane_spread_ms[note->lane] +
                           pattern_spread_ms(sheet, i, free_from_us[note->lane], habits);
        double bias_ms =
            habits->bias_ms + habits->lane_bias_ms[note->lane] + habits->drift_ms * progress;
        double error_ms = bias_ms + spread_ms * normal_deviate(rng);
        int64_t down_us = MAX(note->time_us + llround(error_ms * 1000), free_from_us[note->lane]);
        int64_t end_us = note->end_us;
        if (note_kind_is_charge(note->kind) && habits->release_spread_ms > 0)
            end_us += llround(habits->release_spread_ms * 1000 * normal_deviate(rng));
        int64_t up_us = MAX(down_us + TAP_US / 2 + rng_below(rng, TAP_US / 2), end_us);
        KeyEvent press[] = {{down_us, lane_key(note->lane), true},
                            {up_us, lane_key(note->lane), false}};
        g_array_append_vals(events, press, G_N_ELEMENTS(press));
        free_from_us[note->lane] = up_us + 1;
    }
    g_array_sort(events, key_event_order);
    return events;
}

static PlayRecord record_of(const Judge *judge) {
    const Chart *chart = judge_sheet(judge)->chart;
    const PlayOptions *options = &judge_sheet(judge)->options;
    const Totals *totals = judge_totals(judge);
    PlayRecord record = {
        .source = SCORE_SOURCE_LIVE,
        .chart = stored_chart_record(chart),
        .chart_path = chart->path,
        .rules = RULES_NAMES[options->rules],
        .rules_version = options->rules_version,
        .ln = LN_MODE_NAMES[options->ln],
        .gauge_type = GAUGE_NAMES[judge_gauge(judge).kind],
        .lanes = LANE_OPTION_NAMES[options->lanes],
        .seed = options->seed,
        .assisted = standing_is_assisted(options),
        .device = "keyboard",
        .lamp = LAMP_NAMES[judge_lamp(judge)],
        .ex_score = totals_ex_score(totals),
        .max_ex_score = totals_max_ex_score(totals),
        .pgreat = totals->grades[GRADE_PGREAT],
        .great = totals->grades[GRADE_GREAT],
        .good = totals->grades[GRADE_GOOD],
        .bad = totals->grades[GRADE_BAD],
        .poor = totals->grades[GRADE_POOR],
        .empty_poor = totals->grades[GRADE_EMPTY_POOR],
        .bp = totals_bp(totals),
        .max_combo = totals->max_combo,
        .fast = totals->fast,
        .slow = totals->slow,
        .mean_error_ms = NAN,
        .gauge = judge_gauge(judge).percent,
        .finished = judge_complete(judge),
        .ended_us = MIN(judge_time_us(judge), judge_sheet(judge)->end_us + G_USEC_PER_SEC),
    };
    totals_mean_error_ms(totals, &record.mean_error_ms);
    record.abandoned = !record.finished && !judge_failed(judge, &record.ended_us);
    return record;
}

Lamp simulated_play(ScoreDb *scores, const Chart *chart, const PlayOptions *options,
                    const Habits *habits, int64_t time, Rng *rng) {
    g_autoptr(Sheet) sheet = sheet_new(chart, options);
    g_autoptr(GArray) keys = simulated_keys(sheet, habits, rng);
    int64_t until_us = habits->gives_up_at > 0
                           ? llround((double)sheet->end_us * habits->gives_up_at)
                           : JUDGE_FOREVER;
    g_autoptr(Judge) judge =
        judge_replay(sheet, (const KeyEvent *)(void *)keys->data, keys->len, until_us);

    size_t count = 0;
    const KeyEvent *events = judge_events(judge, &count);
    g_autoptr(GBytes) replay = replay_encode(events, count);
    g_autoptr(GBytes) snapshot = chart_pack(chart);
    g_autofree char *options_text = play_options_to_text(&sheet->options);
    g_autofree char *uid = g_uuid_string_random();
    PlayRecord record = record_of(judge);
    record.uid = uid;
    record.played_at = time;
    record.options = options_text;
    record.replay = replay;
    record.chart_snapshot = snapshot;
    g_autoptr(GError) error = NULL;
    scores_add_plays(scores, &record, 1, &error);
    g_assert_no_error(error);
    return judge_lamp(judge);
}
