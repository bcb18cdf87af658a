#include "db/scores/transfer.h"
#include "history/findings.h"
#include "history/levels.h"
#include "history/lost_stretch.h"
#include "history/next_lamps.h"
#include "history/report.h"
#include "history/verify.h"
#include "sample_scores.h"
#include "simulation/simulated_player.h"

enum { NEW_YEAR = 1767225600, HOUR = 3600, DAY = 24 * HOUR, PLAYERS = 8 };

static const Habits ORDINARY = {.spread_ms = 14, .miss_chance = 0.02};

// Each seed is a player with a chart of their own, and only their plays are analysed.
static Findings *findings_of(Habits habits, int plays, uint64_t seed) {
    g_autoptr(ScoreDb) scores = sample_open();
    g_autoptr(Chart) chart = simulated_chart((ChartRecipe){"Song [A]", "", 7, 40, seed});
    PlayOptions options = play_options_default(chart->mode);
    Rng rng = rng_new(seed);
    for (int i = 0; i < plays; i++)
        simulated_play(scores, chart, &options, &habits, NEW_YEAR + i, &rng);
    return findings_load(scores, &(ScoreFilter){.sha256 = chart->sha256}, NULL);
}

static const Finding *nth(const Findings *findings, guint index) {
    return &g_array_index(findings->list, Finding, index);
}

static void test_late_lane_and_dropped_measure(void) {
    for (int player = 0; player < PLAYERS; player++) {
        Habits habits = ORDINARY;
        habits.lane_bias_ms[player] = 12; // every lane has its turn, the scratch too
        habits.weak_measure = 10 + 3 * player;
        habits.weak_measure_miss_chance = 1;
        g_autoptr(Findings) findings = findings_of(habits, 5, player);

        g_assert_cmpuint(findings->list->len, ==, 2);
        const Finding *lane = nth(findings, 0), *measure = nth(findings, 1);
        g_assert_cmpint(lane->kind, ==, FINDING_LANE_BIAS);
        g_assert_cmpint(lane->lane, ==, player);
        g_assert_cmpfloat_with_epsilon(lane->offset_ms, 12, 3);
        g_assert_cmpint(lane->notes, ==, findings->lanes[MODE_7K][player].notes);
        g_assert_cmpint(measure->kind, ==, FINDING_LOST_MEASURES);
        g_assert_cmpint(measure->first_measure, ==, habits.weak_measure);
        g_assert_cmpint(measure->last_measure, ==, habits.weak_measure);
    }
}

static void test_no_habits(void) {
    for (int player = 0; player < PLAYERS; player++) {
        Habits habits = {.spread_ms = 4 * player, .miss_chance = 0.02 * player};
        g_autoptr(Findings) findings = findings_of(habits, 3 + player / 2, player);
        g_assert_cmpint(findings->notes, >, 1000);
        g_assert_cmpstr(findings->list->len ? nth(findings, 0)->headline : NULL, ==, NULL);
    }
}

static void test_too_little_evidence(void) {
    Habits habits = ORDINARY;
    habits.lane_bias_ms[LANE_SCRATCH] = 25; // on about 40 notes
    habits.weak_measure = 10;
    habits.weak_measure_miss_chance = 1;
    g_autoptr(Findings) findings = findings_of(habits, 1, 1);
    g_assert_cmpuint(findings->list->len, ==, 0);
}

static void test_other_habits(void) {
    g_autoptr(Findings) early = findings_of((Habits){.spread_ms = 14, .bias_ms = -9}, 2, 1);
    g_assert_cmpuint(early->list->len, ==, 1);
    g_assert_cmpstr(nth(early, 0)->headline, ==, "You play 9 ms early");

    g_autoptr(Findings) shaky =
        findings_of((Habits){.spread_ms = 12, .lane_spread_ms[4] = 14}, 3, 2);
    g_assert_cmpuint(shaky->list->len, ==, 1);
    g_assert_cmpstr(nth(shaky, 0)->headline, ==, "Lane 4 is unsteady");

    g_autoptr(Findings) strained = findings_of((Habits){.spread_ms = 12, .strain = 0.25}, 5, 3);
    g_assert_cmpuint(strained->list->len, >, 0);
    const Finding *last = nth(strained, strained->list->len - 1);
    g_assert_cmpstr(last->headline, ==, "Dense passages cost you accuracy");
    g_assert_cmpfloat(accuracy_score_rate(strained->densities[1]), >,
                      accuracy_score_rate(strained->densities[3]));
}

static void test_next_lamps(void) {
    g_autoptr(ScoreDb) scores = sample_open();
    // The four notes of measure 3 are missed. Of only 32, a second POOR would kill a hard gauge.
    const char *text = "#BPM 120\n#TOTAL 300\n#00111:0101010101010101\n#00212:0101010101010101\n"
                       "#00313:01010101\n#00414:0101010101010101\n#00515:01010101\n";
    g_autoptr(Chart) chart = chart_parse("a.bms", text, strlen(text), NULL, NULL, NULL);
    PlayOptions options = play_options_default(chart->mode);
    options.gauge = GAUGE_EASY;
    Habits habits = {.weak_measure = 3, .weak_measure_miss_chance = 1};
    Rng rng = rng_new(0);
    const struct {
        GaugeKind gauge;
        const char *words;
    } steps[] = {{GAUGE_EASY, "ready for normal"}, {GAUGE_NORMAL, "3 misses from hard"}};
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        options.gauge = steps[i].gauge;
        simulated_play(scores, chart, &options, &habits, NEW_YEAR, &rng);
        g_autoptr(GArray) list = next_lamps_load(scores, NULL, NEXT_LAMPS_USUAL_CHARTS, NULL);
        g_autofree char *words = next_lamp_words(&g_array_index(list, NextLamp, 0));
        g_assert_cmpstr(words, ==, steps[i].words);
    }
    simulated_play(scores, chart, &options, &(Habits){0}, NEW_YEAR, &rng);
    g_autoptr(GArray) none = next_lamps_load(scores, NULL, NEXT_LAMPS_USUAL_CHARTS, NULL);
    g_assert_cmpuint(none->len, ==, 0);
}

static void test_lost_stretch(void) {
    g_autoptr(Chart) chart = simulated_chart((ChartRecipe){"Song", "", 9, 24, 1});
    const GaugeKind gauges[] = {GAUGE_NORMAL, GAUGE_HAZARD};
    Rng rng = rng_new(0);
    for (size_t i = 0; i < G_N_ELEMENTS(gauges); i++) {
        PlayOptions options = play_options_default(chart->mode);
        options.gauge = gauges[i];
        g_autoptr(Sheet) sheet = sheet_new(chart, &options);
        g_autoptr(GArray) keys = simulated_keys(
            sheet, &(Habits){.weak_measure = 7, .weak_measure_miss_chance = 1}, &rng);
        g_autoptr(Judge) judge =
            judge_replay(sheet, &g_array_index(keys, KeyEvent, 0), keys->len, JUDGE_FOREVER);
        LostStretch lost;
        g_assert_true(lost_stretch_of(judge, &lost));
        g_assert_cmpint(lost.first_measure, ==, 7);
        g_assert_cmpint(lost.last_measure, <=, 8); // its first press may take a dropped note
    }
}

static void save_at(int64_t time, const char *lamp, int ex_score, int bp) {
    PlayRecord play = sample_play(lamp, ex_score, bp, 1);
    play.played_at = time;
    sample_save(play);
}

static void test_sittings_and_levels(void) {
    save_at(NEW_YEAR, "failed", 1000, 90);
    save_at(NEW_YEAR + 2 * HOUR - 1, "easy", 1200, 50);
    save_at(NEW_YEAR + 4 * HOUR - 1, "easy", 1100, 60);
    save_at(NEW_YEAR + 2 * DAY, "normal", 1500, 30);
    save_at(NEW_YEAR + 2 * DAY + 60, "hard", 1400, 10);
    g_autoptr(ScoreDb) scores = sample_open();
    g_autoptr(Timeline) timeline = timeline_load(scores, &(ScoreFilter){0}, NULL);
    g_autoptr(GArray) sittings = timeline_sittings(timeline);
    g_autoptr(GString) told = g_string_new(NULL);
    for (guint i = 0; i < sittings->len; i++) {
        const Sitting *sitting = &g_array_index(sittings, Sitting, i);
        g_string_append_printf(told, "%d plays, %d better", sitting->plays, sitting->new_scores);
        g_autoptr(GArray) lamps = timeline_new_lamps(timeline, sitting);
        for (guint lamp = 0; lamp < lamps->len; lamp++)
            g_string_append_printf(
                told, ", %s", LAMP_NAMES[g_array_index(lamps, TimelineEntry, lamp).result.lamp]);
        g_string_append(told, "; ");
    }
    g_assert_cmpstr(told->str, ==,
                    "2 plays, 1 better, hard; 1 plays, 0 better; 2 plays, 1 better, easy; ");
    Growth growth = timeline_growth(timeline);
    g_assert_true(growth.first_rate == 55 && growth.latest_rate == 72.5 && growth.latest_bp == 20);

    g_autoptr(Levels) levels = levels_new();
    Level *level = levels_add(levels, "Demo", "d1");
    levels_add_chart(levels, level, SAMPLE_SHA256, SAMPLE_MD5);
    levels_add_chart(levels, level, "", "not played");
    levels_measure(levels, timeline);
    g_assert_cmpuint(level->points->len, ==, 3);
    LevelPoint first = g_array_index(level->points, LevelPoint, 0), now = level_now(level);
    g_assert_true(first.lamps[LAMP_EASY] == 1 && first.score_rate == 60 && first.bp == 50);
    g_assert_true(now.lamps[LAMP_HARD] == 1 && now.score_rate == 75 && now.bp == 10);
    g_assert_true(level->charts == 2 && level_point_played(now) == 1);
    g_assert_cmpstr(((Level *)levels->list->pdata[1])->table, ==, "7k levels");

    // What came before the dates shown still counts as the best to beat.
    g_autoptr(Timeline) later = timeline_load(scores, &(ScoreFilter){.since = "2026-01-03"}, NULL);
    g_assert_false(timeline_entry(later, 2).selected);
    g_assert_cmpint(timeline_entry(later, 3).before.lamp, ==, LAMP_EASY);
}

static Levels *levels_of(ScoreDb *scores) {
    g_autoptr(Timeline) timeline = timeline_load(scores, &(ScoreFilter){0}, NULL);
    Levels *levels = levels_new();
    levels_add_chart(levels, levels_add(levels, "Demo", "d1"), SAMPLE_SHA256, SAMPLE_MD5);
    levels_add_chart(levels, levels_add(levels, "Demo", "d2"), "", SAMPLE_MD5);
    levels_measure(levels, timeline);
    return levels;
}

// The chart is under two levels, and counts in both.
static void test_stray_dates(void) {
    enum { DAYS = 5, SPRING_2020 = 1585699200 };
    for (int day = 0; day < DAYS; day++)
        for (int play = 0; play < 2; play++)
            save_at(SPRING_2020 + day * DAY + play, "easy", 1000 + 100 * day, 50 - day);
    save_at(946684800, "failed", 500, 200);              // 2000
    save_at(SPRING_2020 - 400 * DAY, "failed", 600, 90); // a clock with the wrong year
    save_at(4070908800, "hard", 1000, 60);               // 2099
    g_autoptr(ScoreDb) scores = sample_open();
    g_autoptr(Levels) levels = levels_of(scores);
    for (int i = 0; i < 2; i++) {
        const Level *level = levels->list->pdata[i];
        g_assert_cmpuint(level->points->len, ==, DAYS);
        for (int day = 0; day < DAYS; day++) {
            LevelPoint point = g_array_index(level->points, LevelPoint, day);
            g_assert_cmpint(point.time, ==, SPRING_2020 + (day + 1) * DAY - 1);
            g_assert_cmpfloat(point.bp, ==, 50 - day);
        }
        g_assert_cmpint(level_now(level).lamps[LAMP_HARD], ==, 1);
    }

    g_autoptr(Levels) for_report = levels_new();
    g_autofree char *page = report_html(scores, &(ScoreFilter){0}, for_report, NULL, NULL);
    assert_contains(page, "1 April 2020 to 5 April 2020");
    assert_contains(page, "Notes a day.");
    assert_contains(page, ">1 Apr</text>");
}

static void test_levels_pass_over_a_long_break(void) {
    for (int day = 0; day < 6; day++)
        save_at(NEW_YEAR - (day < 3 ? 3000 : 300) * DAY + day * DAY, "easy", 1000, 50 - day);
    g_autoptr(ScoreDb) scores = sample_open();
    g_autoptr(Levels) levels = levels_of(scores);
    g_assert_cmpuint(levels->all->points->len, ==, 6);
    for (int day = 0; day < 6; day++)
        g_assert_cmpfloat(g_array_index(levels->all->points, LevelPoint, day).bp, ==, 50 - day);
}

static void test_untouched_plays_count_nowhere(void) {
    g_autoptr(ScoreDb) scores = sample_open();
    g_autoptr(Chart) chart = simulated_chart((ChartRecipe){"Song", "", 9, 24, 1});
    PlayOptions options = play_options_default(chart->mode);
    Rng rng = rng_new(0);
    for (int i = 0; i < 4; i++)
        simulated_play(scores, chart, &options, &(Habits){.miss_chance = 1, .gives_up_at = 0.1 * i},
                       NEW_YEAR + i, &rng);
    g_autoptr(Findings) findings = findings_load(scores, &(ScoreFilter){0}, NULL);
    g_assert_cmpint(findings->plays, ==, 0);
    g_autoptr(Levels) levels = levels_of(scores);
    g_assert_cmpuint(levels->list->len, ==, 0);
    g_assert_cmpint(levels->all->charts, ==, 0);
}

static void test_verify(void) {
    g_autoptr(ScoreDb) scores = sample_open();
    g_autoptr(Chart) chart = simulated_chart((ChartRecipe){"Song [A]", "", 9, 16, 1});
    Rng rng = rng_new(5);
    enum { PLAYS = 24 };
    for (int i = 0; i < PLAYS; i++) {
        PlayOptions options = play_options_default(chart->mode);
        options.rules = i % RULES_COUNT;
        options.gauge = rng_below(&rng, GAUGE_CHOICE_COUNT);
        options.lanes = rng_below(&rng, LANES_COUNT);
        options.ln = rng_below(&rng, LN_MODE_COUNT);
        options.seed = rng_next(&rng);
        Habits habits = {.spread_ms = 40, .miss_chance = 0.05, .gives_up_at = i % 3 ? 0 : 0.5};
        simulated_play(scores, chart, &options, &habits, NEW_YEAR, &rng);
    }
    g_autofree char *path = scores_default_path();
    sample_run_sql(path, "UPDATE play SET ex_score = ex_score + 1 WHERE id = 2;"
                         "UPDATE play SET lamp = 'max' WHERE id = 3;"
                         "UPDATE blob SET data = x'00' WHERE id = (SELECT replay_id FROM play "
                         "WHERE id = 4)");
    g_auto(Verification) verification = {0};
    g_assert_true(verify_scores(scores, &(ScoreFilter){0}, &verification, NULL));
    g_assert_cmpint(verification.plays, ==, PLAYS);
    g_assert_cmpuint(verification.problems->len, ==, 3);
    assert_contains(verification.problems->pdata[0], "play 2 (Song [A]): ex_score is stored as");
    assert_contains(verification.problems->pdata[1], "lamp is stored as max");
    assert_contains(verification.problems->pdata[2], "damaged");
}

static void test_size_of_a_play(void) {
    g_autoptr(ScoreDb) scores = sample_open();
    g_autoptr(Chart) chart = simulated_chart((ChartRecipe){"Long", "", 12, 100, 1});
    g_assert_cmpuint(chart->note_count, >=, 2000);
    PlayOptions options = play_options_default(chart->mode);
    options.lanes = LANES_RANDOM;
    Rng rng = rng_new(1);
    g_autofree char *path = scores_default_path();
    gsize size_before = 0;
    for (int i = 0; i < 10; i++) {
        options.seed = i;
        simulated_play(scores, chart, &options, &(Habits){.spread_ms = 20}, NEW_YEAR, &rng);
        g_autoptr(GBytes) file = sample_file_bytes(path);
        if (i > 0)
            g_assert_cmpuint(g_bytes_get_size(file) - size_before, <, 20000);
        size_before = g_bytes_get_size(file);
    }
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/findings/late-lane-and-dropped-measure", test_late_lane_and_dropped_measure);
    g_test_add_func("/findings/no-habits", test_no_habits);
    g_test_add_func("/findings/too-little-evidence", test_too_little_evidence);
    g_test_add_func("/findings/other-habits", test_other_habits);
    g_test_add_func("/findings/lost-stretch", test_lost_stretch);
    g_test_add_func("/findings/next-lamps", test_next_lamps);
    g_test_add_func("/findings/sittings-and-levels", test_sittings_and_levels);
    g_test_add_func("/findings/stray-dates", test_stray_dates);
    g_test_add_func("/findings/long-break", test_levels_pass_over_a_long_break);
    g_test_add_func("/findings/untouched", test_untouched_plays_count_nowhere);
    g_test_add_func("/findings/verify", test_verify);
    g_test_add_func("/findings/size-of-a-play", test_size_of_a_play);
    return g_test_run();
}
